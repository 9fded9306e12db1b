//! The scenario file, key for key. It becomes a [`World`](crate::World) only through [`Scenario::validate`].

mod line;
mod save;
mod schema;
mod tables;
mod text;
mod validate;

use serde::{Deserialize, Serialize};

pub(crate) use self::validate::Audit;
pub use self::{
    line::{CourseSpec, Line},
    save::Snapshot,
    tables::*,
    validate::Valid,
};
use crate::{
    Key, Keyed,
    campaign::{Conclusion, Season, Victory},
    document::{Document, Fault, Format},
    map::MapKind,
    rules::{Preset, Unit},
};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, schemars::JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Scenario {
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
    pub armies: Keyed<ArmySpec>,
    #[serde(default, skip_serializing_if = "Keyed::is_empty")]
    pub villages: Keyed<VillageSpec>,
    #[serde(default, skip_serializing_if = "Keyed::is_empty")]
    pub routes: Keyed<RouteSpec>,
}

impl Scenario {
    /// An empty map of provinces.
    pub fn new(name: String, preset: Preset) -> Self {
        Self {
            format: Version,
            name,
            tag: None,
            description: None,
            turn: 1,
            rules: RulesSpec { preset, overrides: serde_json::Map::new() },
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

/// The `format` key. There is one version so far.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(try_from = "u32", into = "u32")]
pub struct Version;

impl TryFrom<u32> for Version {
    type Error = String;

    fn try_from(number: u32) -> Result<Self, String> {
        match number {
            1 => Ok(Self),
            _ => Err(format!("this Turnpike reads format 1, not {number}; a newer release may read it")),
        }
    }
}

impl From<Version> for u32 {
    fn from(_: Version) -> Self {
        1
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct RulesSpec {
    pub preset: Preset,
    /// Any part of [`Rules`](crate::rules::Rules).
    #[serde(flatten)]
    pub overrides: serde_json::Map<String, serde_json::Value>,
}

pub(crate) fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}

fn one<T: From<u8>>() -> T {
    1.into()
}
