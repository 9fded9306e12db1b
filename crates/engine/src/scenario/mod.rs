//! The scenario file, key for key. It becomes a [`World`](crate::World) only through [`Scenario::validate`].

mod save;
mod validate;

use serde::{Deserialize, Serialize};

pub(crate) use self::validate::Audit;
pub use self::{save::Snapshot, validate::Valid};
use crate::{
    Key, Keyed,
    document::{Document, Fault, Format},
    map::{Direction, Feature, MapKind, Plane, Point, Ring},
    rules::{Preset, Unit},
    waterways::RouteStatus,
};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Scenario {
    pub format: Version,
    pub name: String,
    #[serde(default, skip_serializing_if = "is_default")]
    pub tag: Option<Key>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub description: Option<String>,
    #[serde(default = "one")]
    pub turn: u32,
    pub rules: RulesSpec,
    pub map: MapSpec,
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
                planes: Vec::new(),
                borders: Vec::new(),
            },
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

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct MapSpec {
    pub kind: MapKind,
    #[serde(default, skip_serializing_if = "is_default")]
    pub rows: Vec<String>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub legend: Keyed<Key>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub rivers: Vec<Key>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub planes: Vec<Plane>,
    #[serde(default)]
    pub borders: Vec<BorderSpec>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct BorderSpec {
    /// Two places. Not an array, since TOML would then drop a third in silence.
    pub between: Vec<Key>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub features: Vec<Feature>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct PlaceSpec {
    #[serde(skip_serializing_if = "is_default")]
    pub name: Option<String>,
    #[serde(skip_serializing_if = "is_default")]
    pub terrain: Option<Key>,
    #[serde(skip_serializing_if = "is_default")]
    pub owner: Option<Key>,
    #[serde(skip_serializing_if = "is_default")]
    pub fort: Option<Key>,
    #[serde(skip_serializing_if = "is_default")]
    pub defence: u16,
    #[serde(skip_serializing_if = "is_default")]
    pub unrest: u16,
    #[serde(skip_serializing_if = "is_default")]
    pub siege: u16,
    #[serde(skip_serializing_if = "is_default")]
    pub heat: i8,
    #[serde(skip_serializing_if = "is_default")]
    pub snow: bool,
    #[serde(skip_serializing_if = "is_default")]
    pub elevation: Option<i8>,
    /// Counted from 1.
    #[serde(skip_serializing_if = "is_default")]
    pub plane: Option<u8>,
    #[serde(skip_serializing_if = "is_default")]
    pub centre: Option<Point>,
    #[serde(skip_serializing_if = "is_default")]
    pub outline: Vec<Ring>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct FactionSpec {
    #[serde(skip_serializing_if = "is_default")]
    pub name: Option<String>,
    #[serde(skip_serializing_if = "is_default")]
    pub colour: Option<String>,
    #[serde(skip_serializing_if = "is_default")]
    pub independent: bool,
    #[serde(skip_serializing_if = "is_default")]
    pub allies: Vec<Key>,
    /// The numbers in the last ids given to a new army, village and route.
    #[serde(skip_serializing_if = "is_default")]
    pub mustered: u32,
    #[serde(skip_serializing_if = "is_default")]
    pub founded: u32,
    #[serde(skip_serializing_if = "is_default")]
    pub proposed: u32,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct ArmySpec {
    pub faction: Key,
    pub at: Key,
    #[serde(default, skip_serializing_if = "is_default")]
    pub commander: Option<Key>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub squads: Vec<SquadSpec>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub cargo: u64,
    #[serde(default, skip_serializing_if = "is_default")]
    pub inside: bool,
    #[serde(default, skip_serializing_if = "is_default")]
    pub hidden: bool,
    #[serde(default, skip_serializing_if = "is_default")]
    pub patrol: bool,
    #[serde(default, skip_serializing_if = "is_default")]
    pub travel: Option<Key>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct SquadSpec {
    pub unit: Key,
    #[serde(default = "one")]
    pub count: u64,
    #[serde(default, skip_serializing_if = "is_default")]
    pub morale_bonus: i8,
    #[serde(default, skip_serializing_if = "is_default")]
    pub skirmish: bool,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct VillageSpec {
    #[serde(default, skip_serializing_if = "is_default")]
    pub name: Option<String>,
    pub faction: Key,
    pub at: Key,
    #[serde(default, skip_serializing_if = "is_default")]
    pub side: Option<Direction>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub meeting_house: bool,
    #[serde(default, skip_serializing_if = "is_default")]
    pub cargo: u64,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct RouteSpec {
    pub faction: Key,
    pub from: Key,
    pub to: Key,
    #[serde(default = "proposed")]
    pub status: RouteStatus,
    /// Without them, the shortest chain.
    #[serde(default, skip_serializing_if = "is_default")]
    pub sides: Vec<Key>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub replaces: Option<Key>,
}

fn proposed() -> RouteStatus {
    RouteStatus::Proposed
}

pub(crate) fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}

fn one<T: From<u8>>() -> T {
    1.into()
}
