//! What happened in a turn, in order. Events leave the engine as JSON, so they carry ids rather than indices.

mod waterways;

use serde::{Deserialize, Serialize};

pub use self::waterways::{CargoMoved, RouteEnd, RouteNamed, VillageDeed, WayHome};
use crate::{
    Key,
    movement::{Hindrance, Stop},
    scenario::{SquadSpec, is_default},
    words::vocabulary,
};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(tag = "kind", rename_all = "kebab-case")]
pub enum Event {
    /// W6.
    Bonus {
        army: Key,
        faction: Key,
        points: u16,
    },
    /// G6: a line of orders was skipped.
    Refused {
        faction: Key,
        line: usize,
        text: String,
        reason: String,
    },
    /// G9: troops changed armies; `detached` when `to` is a new one.
    Gave {
        army: Key,
        faction: Key,
        to: Key,
        unit: Key,
        count: u64,
        detached: bool,
    },
    /// G6: an order that had become illegal. With `to`, it is a failed arrow.
    Failed {
        army: Key,
        faction: Key,
        at: Key,
        to: Option<Key>,
        reason: Hindrance,
    },
    Moved(Moved),
    /// An army that was to move got no farther than its own place.
    Halted {
        army: Key,
        faction: Key,
        at: Key,
        to: Key,
        stopped: Stop,
    },
    /// A6: two factions' armies came head-on between two places, and fought `at` one or else passed each other.
    Meeting {
        factions: [Key; 2],
        between: [Key; 2],
        at: Option<Key>,
    },
    /// N5.
    Found {
        army: Key,
        faction: Key,
        at: Key,
        by: Key,
    },
    Battle(Battle),
    /// What a bystander learns of a battle. Only reports hold this.
    BattleSeen {
        at: Key,
        attacker: Key,
        defender: Key,
        winner: Key,
    },
    Retreated(Retreated),
    /// A7, or F5 when a place returns to its fort's holder.
    Captured {
        at: Key,
        by: Key,
        from: Option<Key>,
    },
    /// F5.
    FortTaken {
        at: Key,
        by: Key,
        from: Key,
    },
    /// W2.
    Cargo {
        army: Key,
        faction: Key,
        amount: u64,
        moved: CargoMoved,
    },
    /// W2: what a fleet lost, beyond the battle's own dead, for want of vessels.
    Wrecked {
        army: Key,
        faction: Key,
        at: Key,
        cargo: u64,
        commander: Option<Key>,
        squads: Vec<SquadSpec>,
    },
    /// C2, A7. `faction` owns it afterwards, or did last.
    Village {
        village: Key,
        name: String,
        faction: Key,
        at: Key,
        deed: VillageDeed,
    },
    /// W10.
    RouteProposed {
        #[serde(flatten)]
        route: RouteNamed,
    },
    RouteApproved {
        #[serde(flatten)]
        route: RouteNamed,
        amended: bool,
        note: Option<String>,
    },
    /// W11, W13, W15.
    RouteEnded {
        #[serde(flatten)]
        route: RouteNamed,
        reason: RouteEnd,
        note: Option<String>,
    },
    /// W14.
    Stranded {
        army: Key,
        faction: Key,
        at: Key,
        way_home: Option<WayHome>,
    },
    /// A ruling named a route that nobody had or proposed, or amended it in a way that can't be.
    RouteRulingUnused {
        route: Key,
    },
    /// B5: a ruling, or its losses for one army or faction, matched no battle.
    RulingUnused {
        at: Key,
        winner: Key,
        losses_of: Option<Key>,
    },
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Moved {
    pub army: Key,
    pub faction: Key,
    pub from: Key,
    /// The places entered.
    pub path: Vec<Key>,
    pub cost: i32,
    /// A1: 1 or 2.
    pub wave: u8,
    #[serde(default, skip_serializing_if = "is_default")]
    pub sneaking: bool,
    /// W8: for a journey by barge, the water sides travelled. Its `path` has only the villages' hexes.
    #[serde(default, skip_serializing_if = "is_default")]
    pub sides: Vec<Key>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub stopped: Option<Stop>,
}

vocabulary! {
    Stage, "stage" { Field = "field", Storm = "storm" }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Battle {
    pub at: Key,
    pub stage: Stage,
    pub attacker: Key,
    pub defender: Key,
    pub winner: Key,
    pub armies: Vec<Key>,
    pub ending: Ending,
    pub squads: Vec<SquadAccount>,
    pub rounds: Vec<Round>,
    /// V1: in a report, the faction whose counts and losses are rounded.
    #[serde(default, skip_serializing_if = "is_default")]
    pub rounded: Option<Key>,
}

/// How the loser lost.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Ending {
    Routed,
    Destroyed,
    /// The attacker had not won when the rounds ran out.
    Withdrew,
    /// B5.
    Ruled,
}

/// A squad, a commander or a militia in one battle.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct SquadAccount {
    pub faction: Key,
    /// `None` for a place's militia.
    pub army: Option<Key>,
    pub unit: Key,
    #[serde(default, skip_serializing_if = "is_default")]
    pub commander: bool,
    pub count: u64,
    pub lost: u64,
    /// The round, counted from 1, in which its morale failed.
    #[serde(default, skip_serializing_if = "is_default")]
    pub broke: Option<usize>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Round {
    /// Only ranged squads struck.
    #[serde(default, skip_serializing_if = "is_default")]
    pub volley: bool,
    pub attacker_lost: u64,
    pub defender_lost: u64,
}

/// R: what became of one part of a beaten army.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Retreated {
    pub army: Key,
    pub faction: Key,
    pub from: Key,
    pub to: Option<Key>,
    pub smart: bool,
    pub fate: Fate,
    /// The id under which this part lives on, if it does.
    pub now: Option<Key>,
    pub commander: Option<Key>,
    pub squads: Vec<SquadSpec>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Fate {
    Escaped,
    IntoFort,
    EnemyGround,
    EnemyArmy,
    NowhereToGo,
    /// R8.
    CaughtInFort,
}

impl Fate {
    pub fn is_fatal(self) -> bool {
        !matches!(self, Self::Escaped | Self::IntoFort)
    }
}
