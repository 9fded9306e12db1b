//! Worlds in files and in store: scenarios, rulings, the GM's edits and the stored form.
//!
//! A [`Scenario`] is the file, key for key, and becomes a world only by validation. The faults of a
//! file are for its author rather than for players, so they are worded here.

mod battle_rulings;
mod courses;
mod document;
mod edit;
pub mod limits;
mod line;
mod newcomer;
mod presets;
mod rulings;
mod save;
mod schema;
mod stored;
mod tables;
mod toml_text;
mod validate;

use serde::{Deserialize, Serialize};

use self::tables::RouteSpec;
pub use self::{
    courses::CourseKind,
    document::{Document, Fault, Format, LARGEST_FILE},
    edit::Edit,
    line::{CourseSpec, Line},
    newcomer::Newcomer,
    presets::preset_defaults,
    rulings::load_rulings,
    stored::{Opening, Snapshot, Unreadable},
    tables::{ArmySpec, BorderSpec, FactionSpec, MapSpec, PlaceSpec, VillageSpec},
    validate::Valid,
};
use crate::model::{
    Conclusion, Edition, Key, Keyed, MapKind, Preset, Season, Unit, Version, Victory, is_default,
    one,
};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, schemars::JsonSchema)]
#[serde(deny_unknown_fields)]
#[schemars(bound = "Armies: schemars::JsonSchema + Default + Serialize")]
pub struct Scenario<Armies = Keyed<ArmySpec>> {
    pub format: Version,
    pub name: String,
    #[serde(default, skip_serializing_if = "is_default")]
    pub tag: Option<Key>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub description: Option<String>,
    #[serde(default = "one::<u32>")]
    pub turn: u32,
    pub rules: RulesSpec,
    pub map: MapSpec,
    #[serde(default, skip_serializing_if = "is_default")]
    pub seasons: Vec<Season>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub victory: Victory,
    /// Written once the campaign is over.
    #[serde(default, skip_serializing_if = "is_default")]
    pub result: Option<Conclusion>,
    #[serde(default)]
    pub places: Keyed<PlaceSpec>,
    #[serde(default, skip_serializing_if = "Keyed::is_empty")]
    pub units: Keyed<Unit>,
    #[serde(default)]
    pub factions: Keyed<FactionSpec>,
    #[serde(default)]
    pub armies: Armies,
    #[serde(default, skip_serializing_if = "Keyed::is_empty")]
    pub villages: Keyed<VillageSpec>,
    #[serde(default, skip_serializing_if = "Keyed::is_empty")]
    pub routes: Keyed<RouteSpec>,
}

impl Scenario {
    /// An empty map of provinces.
    pub fn new(name: String, preset: Preset, edition: Edition) -> Self {
        Self {
            format: Version,
            name,
            tag: None,
            description: None,
            turn: 1,
            rules: RulesSpec::new(preset, edition),
            map: MapSpec {
                kind: MapKind::Provinces,
                rows: Vec::new(),
                legend: Keyed::default(),
                rivers: Vec::new(),
                roads: Vec::new(),
                rails: Vec::new(),
                courses: Vec::new(),
                planes: Vec::new(),
                borders: Vec::new(),
            },
            seasons: Vec::new(),
            victory: Victory::default(),
            result: None,
            places: Keyed::default(),
            units: Keyed::default(),
            factions: Keyed::default(),
            armies: Keyed::default(),
            villages: Keyed::default(),
            routes: Keyed::default(),
        }
    }

    /// Parses and validates a file, giving each fault and warning its line.
    pub fn load(bytes: &[u8], format: Format) -> Result<Valid, Vec<Fault>> {
        let document = Document::new(bytes, format).map_err(|fault| vec![fault])?;
        match document.parse::<Self>().map_err(|fault| vec![fault])?.validate() {
            Ok(valid) => Ok(Valid { warnings: document.locate(valid.warnings), ..valid }),
            Err(faults) => Err(document.locate(faults)),
        }
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct RulesSpec {
    pub preset: Preset,
    /// Any part of the rules.
    #[serde(flatten)]
    pub overrides: serde_json::Map<String, serde_json::Value>,
}
