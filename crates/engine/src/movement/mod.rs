//! Where an army can go and what it costs (G7, G8, H), worked out from what its faction knows.

mod mover;
mod planner;
mod pricing;
mod reach;
mod search;

use serde::{Deserialize, Serialize};

pub(crate) use self::mover::Mover;
pub use self::{planner::Planner, reach::Reach};
use crate::{Key, PlaceId, map::Direction};

#[derive(Clone, Debug)]
pub struct Path {
    pub from: PlaceId,
    pub steps: Vec<Step>,
}

#[derive(Clone, Copy, Debug)]
pub struct Step {
    pub to: PlaceId,
    /// The cost so far. Signed, since a step downhill can give points (S4).
    pub spent: i32,
    /// H10, W12: the army is sailing past this place, so it can't stop here.
    pub afloat: bool,
}

impl Path {
    pub fn end(&self) -> PlaceId {
        self.steps.last().map_or(self.from, |step| step.to)
    }

    pub fn cost(&self) -> i32 {
        self.steps.last().map_or(0, |step| step.spent)
    }

    /// The start, then each place entered.
    pub fn places(&self) -> impl Iterator<Item = PlaceId> {
        std::iter::once(self.from).chain(self.steps.iter().map(|step| step.to))
    }
}

/// How far an army gets this turn, and why no farther.
#[derive(Clone, Debug)]
pub struct Journey {
    pub path: Path,
    pub stop: Option<Stop>,
}

/// Why a move ended before its goal.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(tag = "kind", rename_all = "kebab-case")]
pub enum Stop {
    /// G7.
    OutOfPoints {
        next: Key,
        cost: i32,
        left: i32,
    },
    /// G8.
    Barred {
        by: Key,
    },
    /// A6.
    Met {
        by: Key,
    },
    /// W5: the river meets a lake or ocean.
    RiverMouth,
    /// W5: no side of the next hex carries the river on.
    RiverEnds,
    /// W5: the next hex on the bank can't be entered.
    BankClosed {
        next: Key,
    },
    EdgeOfMap,
}

/// Why an army may not take a step.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Obstacle {
    NoBorder,
    ImpassableBorder,
    ImpassableTerrain,
    River,
    Pass,
    Sea,
    Land,
    LongPassage,
    EndsAtSea,
    /// W2.
    FleetOnLand,
    Landed,
}

/// G6: why an order can't be carried out at all.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(tag = "kind", rename_all = "kebab-case")]
pub enum Hindrance {
    NoCommander,
    Immobile,
    Besieged,
    AlreadyThere,
    Closed {
        from: Key,
        to: Key,
        obstacle: Obstacle,
    },
    TooFar {
        cost: i32,
        allowance: i32,
    },
    Barred {
        at: Key,
        by: Key,
    },
    NoWay,
    NotHidden,
    StormInHiding,
    PatrolInHiding,
    NotBesieged,
    NoEnemyFort,
    /// W2 to W4.
    Overloaded {
        load: u64,
        capacity: u64,
    },
    NotAFleet,
    NoBankToFollow,
    TwoStretches {
        sides: Vec<Direction>,
    },
    NoRiverOnSide {
        side: Direction,
        sides: Vec<Direction>,
    },
    /// W7 to W12. Villages go by their names.
    MixedFleet {
        unit: Key,
    },
    NotAtAVillage,
    NoMeetingHouse {
        village: String,
    },
    NoRoute {
        from: String,
        to: String,
    },
    VoyageTooLong {
        cost: i32,
        allowance: i32,
    },
    AwaitsApproval {
        cost: i32,
    },
    /// C2.
    WorkInHiding,
    CannotFound {
        reason: String,
    },
    VillageHere {
        village: String,
    },
    NoVillageHere,
    NotYourVillage {
        village: String,
    },
    HasMeetingHouse {
        village: String,
    },
    PlaceLost,
}
