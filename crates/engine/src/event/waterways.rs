//! The parts of the events of section W.

use serde::{Deserialize, Serialize};

use crate::Key;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(tag = "kind", rename_all = "kebab-case")]
pub enum CargoMoved {
    Loaded { village: Key },
    Unloaded { village: Key },
    Given { to: Key },
    Dumped,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(tag = "kind", rename_all = "kebab-case")]
pub enum VillageDeed {
    Founded,
    MeetingHouse,
    Captured { from: Key },
    Abandoned,
    Razed,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct RouteNamed {
    pub route: Key,
    pub faction: Key,
    pub from: Key,
    pub to: Key,
    /// The villages' names, since one may be gone by the time this is read.
    pub between: [String; 2],
    pub cost: i32,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(tag = "kind", rename_all = "kebab-case")]
pub enum RouteEnd {
    Dropped,
    Replaced,
    Rejected,
    Revoked,
    VillageGone { village: String },
    SideChanged { village: String },
}

/// W14: how following the river gets a flotilla to a village of its side.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct WayHome {
    pub village: String,
    /// What to write after the army's id.
    pub order: String,
    pub cost: i32,
    /// The village is on the other bank, one crossing farther.
    pub across: bool,
}
