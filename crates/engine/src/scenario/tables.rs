//! The tables of a scenario file.

use serde::{Deserialize, Serialize};

use super::line::{CourseSpec, Line};
use crate::model::{
    Direction, FactionStatus, Feature, Few, Key, Keyed, MapKind, Plane, Point, Ring, RouteStatus,
    ShuttleSpec, Spot, SquadSpec, Victory, is_default,
};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, schemars::JsonSchema)]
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
    pub roads: Vec<Line>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub rails: Vec<Line>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub courses: Vec<CourseSpec>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub planes: Vec<Plane>,
    #[serde(default)]
    pub borders: Vec<BorderSpec>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, schemars::JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct BorderSpec {
    /// Two places. Not an array, since TOML would then drop a third in silence.
    pub between: Vec<Key>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub features: Vec<Feature>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, schemars::JsonSchema)]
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
    #[serde(skip_serializing_if = "is_default")]
    pub income: Option<u16>,
    #[serde(skip_serializing_if = "is_default")]
    pub harvest: Option<u16>,
    /// P1: its fort's store. Without the key it is full of food.
    #[serde(skip_serializing_if = "is_default")]
    pub goods: Option<Keyed<u64>>,
    /// L2: the turns of work that have gone into a fort.
    #[serde(skip_serializing_if = "is_default")]
    pub building: u8,
    /// Counted from 1.
    #[serde(skip_serializing_if = "is_default")]
    pub plane: Option<u8>,
    #[serde(skip_serializing_if = "is_default")]
    pub centre: Option<Point>,
    #[serde(skip_serializing_if = "is_default")]
    pub outline: Vec<Ring>,
    /// T: 15 rows of 15 characters.
    #[serde(skip_serializing_if = "is_default")]
    pub tactical: Vec<String>,
    #[serde(skip_serializing_if = "is_default")]
    pub pontoons: Vec<Spot>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, schemars::JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct FactionSpec {
    #[serde(skip_serializing_if = "is_default")]
    pub name: Option<String>,
    #[serde(skip_serializing_if = "is_default")]
    pub colour: Option<String>,
    #[serde(skip_serializing_if = "is_default")]
    pub independent: bool,
    /// J2: factions with the same one are allies for good.
    #[serde(skip_serializing_if = "is_default")]
    pub team: Option<Key>,
    /// J1: for its own player alone.
    #[serde(skip_serializing_if = "is_default")]
    pub briefing: Option<String>,
    /// J1: further ways for it, and so for its team, to win.
    #[serde(skip_serializing_if = "is_default")]
    pub victory: Victory,
    /// J6: the last turn for which its borders are closed, both ways.
    #[serde(skip_serializing_if = "is_default")]
    pub peace_until: u32,
    /// D1: those that are on their way.
    #[serde(skip_serializing_if = "is_default")]
    pub despatches: Keyed<DespatchSpec>,
    #[serde(skip_serializing_if = "is_default")]
    pub allies: Vec<Key>,
    #[serde(skip_serializing_if = "is_default")]
    pub offers: Vec<Key>,
    #[serde(skip_serializing_if = "is_default")]
    pub treasury: u64,
    #[serde(rename = "standing", skip_serializing_if = "is_default")]
    pub status: FactionStatus,
    #[serde(skip_serializing_if = "is_default")]
    pub explored: Keyed<SeenSpec>,
    /// J1: the only unit types that it can recruit.
    #[serde(skip_serializing_if = "is_default")]
    pub recruits: Option<Vec<Key>>,
    /// M3: the gold that it has taken in sales.
    #[serde(skip_serializing_if = "is_default")]
    pub sales: u64,
    /// L4: for how many turns running it has held enough to win.
    #[serde(skip_serializing_if = "is_default")]
    pub held: u8,
    /// The numbers in the last ids given to a new army, village and route.
    #[serde(skip_serializing_if = "is_default")]
    pub mustered: u32,
    #[serde(skip_serializing_if = "is_default")]
    pub founded: u32,
    #[serde(skip_serializing_if = "is_default")]
    pub proposed: u32,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, schemars::JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct ArmySpec {
    #[serde(default, skip_serializing_if = "is_default")]
    pub name: Option<Box<str>>,
    pub faction: Key,
    pub at: Key,
    /// J1: the first turn in which it is on the map.
    #[serde(default, skip_serializing_if = "is_default")]
    pub arrives: u32,
    #[serde(default, skip_serializing_if = "is_default")]
    pub spot: Option<Spot>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub commander: Option<Key>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub squads: Few<SquadSpec>,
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
    #[serde(default, skip_serializing_if = "is_default")]
    pub goods: Keyed<u64>,
    /// P4: in hundredths of a turn. Without the key they are full.
    #[serde(default, skip_serializing_if = "is_default")]
    pub rations: Option<u16>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub avoiding: bool,
    #[serde(default, skip_serializing_if = "is_default")]
    pub shuttle: Option<Box<ShuttleSpec>>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub fortifying: bool,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, schemars::JsonSchema)]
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
    /// P1: its store. Without the key it is full of food.
    #[serde(default, skip_serializing_if = "is_default")]
    pub goods: Option<Keyed<u64>>,
    /// M1: what it makes, if not its terrain's ware.
    #[serde(default, skip_serializing_if = "is_default")]
    pub ware: Option<Key>,
    /// L2: the turns until its yield is full.
    #[serde(default, skip_serializing_if = "is_default")]
    pub growing: u8,
    #[serde(default, skip_serializing_if = "is_default")]
    pub cargo: u64,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, schemars::JsonSchema)]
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

/// V1: a place as a faction remembers it.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, schemars::JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct SeenSpec {
    pub turn: u32,
    #[serde(skip_serializing_if = "is_default")]
    pub owner: Option<Key>,
    #[serde(skip_serializing_if = "is_default")]
    pub fort: Option<Key>,
    #[serde(skip_serializing_if = "is_default")]
    pub heat: i8,
    #[serde(skip_serializing_if = "is_default")]
    pub snow: bool,
    #[serde(skip_serializing_if = "is_default")]
    pub villages: Keyed<VillageSpec>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, schemars::JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct DespatchSpec {
    pub to: Key,
    /// The turn that it bears.
    pub written: u32,
    /// Where its courier is.
    pub at: Key,
}
