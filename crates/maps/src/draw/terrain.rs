//! Each terrain's colour and motif.

use std::collections::BTreeSet;

use turnpike_engine::{PlaceId, TerrainId, board::Setting};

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

/// Name, fill, ink and motif.
type Style = (&'static str, &'static str, &'static str, &'static str);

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
}

/// The looks of the terrains that some places have.
pub fn looks(setting: &Setting, places: impl Iterator<Item = PlaceId>) -> Vec<Look> {
    let used: BTreeSet<_> = places.map(|place| setting.map.places[place].terrain).collect();
    let look = |terrain| {
        let &(_, fill, ink, motif) = style(setting, terrain);
        Look { terrain, name: setting.terrains.key(terrain).to_string(), fill, ink, motif }
    };
    used.into_iter().map(look).collect()
}

fn style(setting: &Setting, id: TerrainId) -> &'static Style {
    let known = |id| STYLES.iter().find(|style| setting.terrains.key(id).eq_ignore_ascii_case(style.0));
    let added_before = || setting.terrains.ids().filter(|&other| other < id && known(other).is_none()).count();
    match (&setting.terrains[id], known(id)) {
        (_, Some(style)) => style,
        (terrain, _) if terrain.sea => &SEA,
        (terrain, _) if terrain.impassable => &WALL,
        _ => &SPARE[added_before() % SPARE.len()],
    }
}
