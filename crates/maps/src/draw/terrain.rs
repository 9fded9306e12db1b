//! Each terrain's colour and motif.

use std::collections::BTreeSet;

use turnpike_engine::model::{PlaceId, Setting, TerrainId};

const GRASS: &str = "M-2.5 2-3.3-.6M0 2V-1.6M2.5 2 3.3-.6";
const TREE: &str = "M0-6 3-1.5H1.6L4.2 3H-4.2L-1.6-1.5H-3ZM0 3V5.5";
const HILLS: &str = "M-7 2.5Q-2.5-5.5 2.5 2.5M1 0Q4-3.5 7.5 2.5";
const PEAK: &str = "M-7 4-1.5-5 1.5 0 3.2-2 7 4M-1.5-5-.5 0-2 3";
const REEDS: &str = "M-6 2H6M-3.5 4.2H3M0 2V-4M-2 2-3.5-2.5M2 2 3.5-2.5";
const DUNES: &str = "M-6 1Q-2-3 1 0T6 0M-3 3.5h.1M1 4h.1M4 3h.1";
const WAVES: &str = "M-7 0q1.75-2.6 3.5 0t3.5 0 3.5 0 3.5 0";
const ARCH: &str = "M-5.5 3H-3.5C-4-5 4-5 3.5 3H5.5";
const MUSHROOM: &str = "M-4.5 0C-4-6 4-6 4.5 0ZM-1 0V4H1V0";
const CRYSTAL: &str = "M0-5.5 3-1 0 5-3-1ZM-3-1H3";
const DRIP: &str = "M0-5C5 2 2 4 0 4S-5 2 0-5";
const ROCK: &str = "M-6 2-2-3M-2 3 3-3M2 4 6-1";
const TUSSOCKS: &str = "M-5 2H5M-2.5 2-3.2 0M0 2V-.6M2.5 2 3.2 0M-6-2h.1M5.5-2.5h.1";
const BUSH: &str = "M-4.5 3C-7.5 0-4-2.5-2.5-1.3C-2-5 3-4.5 2.8-1C6-2 7 2 4.5 3Z";
const PALM: &str = "M0 5.5Q1.2 1 0-2.5M0-2.5Q-3.5-5-6-.5Q-3-2.6 0-2.5Q3.5-5 6-.5Q3-2.6 \
     0-2.5Q-1-6-4-5.5M0-2.5Q1-6 4-5.5";
const CRAGS: &str = "M-7 3-4.5-2-1-3.5 2 3M.6 0 3.5-1.8 7 3M-3 0-2 2";
const WOODED_HILL: &str =
    "M-7.5 4.5Q0-3.5 7.5 4.5M-2.5-6-.3-1.2H-4.7ZM3-4.6 5-.2H1ZM-2.5-1.2V.8M3-.2V1.2";
const SNOWY_HILL: &str = "M-7 3Q0-9 7 3M-3.8-1.2-2 0 0-1.4 2 0 3.8-1.2";
const SUMMIT: &str =
    "M-7 4.5-1-6.5 2-1.2 3.4-3 7.3 4.5M-3.4-2.1-2-1-.8-2.4.6-.8 2-1.2M-.6 0-1.6 3.5";
const RIPPLES: &str = "M-5-1H2M-1.5 1.6H5";

/// Name, fill, ink and motif.
type Style = (&'static str, &'static str, &'static str, &'static str);

/// What the motifs of these terrains are filled with. The others are only outlined.
const WASHES: &[(&str, &str)] = &[
    ("brush", "#b9bd7c"),
    ("hill", "#cbb476"),
    ("grassy-hills", "#bfcd7d"),
    ("rocky-hills", "#c4ad8c"),
    ("forest-hills", "#8fa86b"),
    ("snowy-hills", "#ffffff"),
    ("low-mountains", "#cdbba0"),
    ("high-mountains", "#eeeae6"),
];
const SEA: Style = ("sea", "#a3c9de", "#76a7c4", WAVES);
const WALL: Style = ("cave-wall", "#4d4742", "#5f5852", ROCK);
const STYLES: &[Style] = &[
    ("plains", "#e6e2b0", "#bfba7e", GRASS),
    ("forest", "#a9c48c", "#78995f", TREE),
    ("highlands", "#d6bf92", "#a88f60", HILLS),
    ("mountain", "#bfb5a8", "#8a7f71", PEAK),
    ("swamp", "#a9bda6", "#738e76", REEDS),
    ("waste", "#f0d3a0", "#c9a468", DUNES),
    ("cave", "#c9beb4", "#9d9085", ARCH),
    ("cave-forest", "#a5b59a", "#76886b", MUSHROOM),
    ("crystal-cave", "#c5b8d6", "#9684b0", CRYSTAL),
    ("drip-cave", "#a5babb", "#728f92", DRIP),
    ("prairie", "#e9e5b4", "#c4bf82", GRASS),
    ("tundra", "#dbe0d2", "#a3ad9c", TUSSOCKS),
    ("brush", "#d5d39a", "#999c5c", BUSH),
    ("desert", "#f3d9a4", "#cfa865", DUNES),
    ("jungle", "#86b88a", "#4f8759", PALM),
    ("grassy-hills", "#d0dc98", "#92a355", HILLS),
    ("rocky-hills", "#d9c5a3", "#9a8160", CRAGS),
    ("forest-hills", "#a9b87e", "#667f47", WOODED_HILL),
    ("snowy-hills", "#e8edf0", "#97a8b6", SNOWY_HILL),
    ("low-mountains", "#bda88a", "#84704f", PEAK),
    ("high-mountains", "#a39a94", "#625954", SUMMIT),
    ("grassland", "#dfe6ae", "#b2bd7a", GRASS),
    ("hill", "#d9c68f", "#a58f55", HILLS),
    ("open", "#e9e5b4", "#c4bf82", GRASS),
    ("marsh", "#b3c7b0", "#738e76", REEDS),
    ("hills", "#dccb9c", "#b59f6c", HILLS),
    ("lake", "#a9d3ea", "#7fb4d4", RIPPLES),
    ("ocean", "#86b6d8", "#5f97c0", WAVES),
    SEA,
    WALL,
];
/// For the terrains that a scenario adds.
const SPARE: &[Style] = &[
    ("", "#dfc3b8", "#b8958a", "M-3 0H3M0-3V3"),
    ("", "#c8d8b0", "#9ab07c", "M-2.5 0a2.5 2.5 0 1 0 5 0a2.5 2.5 0 1 0-5 0"),
    ("", "#d3d6d9", "#a1a7ad", "M-4 2 0-2 4 2"),
    ("", "#e8cf86", "#bfa352", "M-4-2H4M-4 2H4"),
    ("", "#b9d6cb", "#85ad9e", "M-2.5-2.5h5v5h-5Z"),
];

pub struct Look {
    pub terrain: TerrainId,
    pub name: String,
    pub fill: &'static str,
    pub ink: &'static str,
    pub motif: &'static str,
    pub wash: &'static str,
    /// How much the motif is enlarged in a grid cell: the higher the ground, the more.
    pub relief: f64,
}

/// The looks of the terrains that some places have.
pub fn looks(setting: &Setting, places: impl Iterator<Item = PlaceId>) -> Vec<Look> {
    looks_of(setting, places.map(|place| setting.map.places[place].terrain).collect())
}

/// The look of every terrain, to paint from.
pub fn swatches(setting: &Setting) -> Vec<Look> {
    looks_of(setting, setting.terrains.ids().collect())
}

fn looks_of(setting: &Setting, used: BTreeSet<TerrainId>) -> Vec<Look> {
    let look = |terrain| {
        let &(name, fill, ink, motif) = style(setting, terrain);
        let wash = WASHES.iter().find(|wash| wash.0 == name).map_or("none", |wash| wash.1);
        let relief = f64::from(27 + 7 * setting.terrains[terrain].elevation.clamp(0, 3)) / 20.0;
        Look {
            terrain,
            name: setting.terrains.key(terrain).to_string(),
            fill,
            ink,
            motif,
            wash,
            relief,
        }
    };
    used.into_iter().map(look).collect()
}

fn style(setting: &Setting, id: TerrainId) -> &'static Style {
    let known =
        |id| STYLES.iter().find(|style| setting.terrains.key(id).eq_ignore_ascii_case(style.0));
    let added_before =
        || setting.terrains.ids().filter(|&other| other < id && known(other).is_none()).count();
    match (&setting.terrains[id], known(id)) {
        (_, Some(style)) => style,
        (terrain, _) if terrain.sea => &SEA,
        (terrain, _) if terrain.impassable => &WALL,
        _ => &SPARE[added_before() % SPARE.len()],
    }
}
