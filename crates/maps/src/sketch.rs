//! A grid from another tool, whose cells have that tool's names until the GM says which terrain
//! each is.

use std::collections::{BTreeMap, BTreeSet};

use turnpike_engine::{
    model::{Edition, Key, MapKind, Preset},
    scenario::{Scenario, preset_defaults},
    words::{as_id, excerpt, unknown},
};

use crate::{grid, landscape::Landscape};

/// What a cell with nothing in it is called, and the terrain that it gets unless it is given
/// another.
pub const EMPTY: &str = "empty";
const VOID: &str = "void";
pub const MOST_ROWS: usize = 999;
const MOST_NAMES: usize = 500;

pub struct Sketch {
    /// `None` if the file doesn't say, and the preset decides.
    pub kind: Option<MapKind>,
    pub rows: Vec<Vec<String>>,
    pub warnings: Vec<String>,
}

#[derive(Debug, PartialEq)]
pub enum Refusal {
    /// These names are no terrains, and the GM has yet to choose one of `terrains` for each.
    Unmapped {
        names: Vec<String>,
        terrains: Vec<Key>,
    },
    Fault(String),
}

impl From<String> for Refusal {
    fn from(cause: String) -> Self {
        Self::Fault(cause)
    }
}

impl Sketch {
    /// `choices` gives a terrain for each name that isn't one already.
    pub fn scenario(
        &self,
        title: &str,
        preset: Option<Preset>,
        choices: &BTreeMap<String, String>,
    ) -> Result<Scenario, Refusal> {
        let names = BTreeSet::from_iter(self.rows.iter().flatten().map(String::as_str));
        if names.len() > MOST_NAMES {
            return Err(format!(
                "it has {} kinds of cell, and a map of terrain may have {MOST_NAMES}",
                names.len()
            )
            .into());
        }
        let preset = preset.unwrap_or_else(|| self.likeliest_preset(&names));
        let terrains = Vec::from_iter(
            preset_defaults(preset, Edition::Second).0.terrain.into_keys().chain([VOID.into()]),
        );
        let choices: BTreeMap<_, _> = [(EMPTY, VOID)]
            .into_iter()
            .chain(choices.iter().map(|(name, terrain)| (&**name, &**terrain)))
            .map(|(name, terrain)| (label(name), terrain))
            .collect();
        let (mut meanings, mut unmapped) = (BTreeMap::new(), BTreeSet::new());
        for name in names {
            let choice = choices.get(&label(name)).copied().filter(|choice| !choice.is_empty());
            match (
                terrains.iter().find(|terrain| ***terrain == label(choice.unwrap_or(name))),
                choice,
            ) {
                (Some(terrain), _) => drop(meanings.insert(name, &**terrain)),
                (None, Some(choice)) => {
                    return Err(unknown(
                        "terrain",
                        choice,
                        terrains.iter().map(|terrain| &**terrain),
                    )
                    .into());
                }
                (None, None) => drop(unmapped.insert(label(name))),
            }
        }
        if !unmapped.is_empty() {
            return Err(Refusal::Unmapped { names: unmapped.into_iter().collect(), terrains });
        }
        let mut scenario = Scenario::new(excerpt(title), preset, Edition::Second);
        let usual = Some(Landscape::of(preset).kind).filter(|&kind| kind != MapKind::Provinces);
        scenario.map.kind = self.kind.or(usual).unwrap_or(MapKind::Squares);
        grid::write_rows(
            &mut scenario.map,
            self.rows.iter().map(|row| row.iter().map(|name| meanings[&**name])),
        );
        if meanings.values().any(|&terrain| terrain == VOID) {
            let void = serde_json::json!({VOID: {"cost": 1, "impassable": true}});
            scenario.rules.overrides.insert("terrain".to_owned(), void);
        }
        Ok(scenario)
    }

    /// Of the presets for this kind of grid, the first that knows the most of the names.
    fn likeliest_preset(&self, names: &BTreeSet<&str>) -> Preset {
        let fits = |kind| self.kind.map_or(kind != MapKind::Provinces, |own| own == kind);
        let known = |preset: &Preset| {
            let terrains = preset_defaults(*preset, Edition::Second).0.terrain;
            (
                names.iter().filter(|name| terrains.contains_key(&Key::from(label(name)))).count(),
                *preset == Preset::RoadAndRail,
            )
        };
        Preset::ALL
            .iter()
            .rev()
            .copied()
            .filter(|&preset| fits(Landscape::of(preset).kind))
            .max_by_key(known)
            .unwrap_or(Preset::RoadAndRail)
    }
}

/// Letter case and spacing don't tell two names apart, but signs such as `^` and `~` do.
fn label(name: &str) -> String {
    let is_words = name.chars().all(|letter| letter.is_alphanumeric() || " -_".contains(letter));
    excerpt(
        &Some(as_id(name))
            .filter(|id| is_words && !id.is_empty())
            .unwrap_or_else(|| name.trim().to_lowercase()),
    )
}
