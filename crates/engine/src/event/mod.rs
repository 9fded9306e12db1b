//! What happened in a turn, in order. Events leave the engine as JSON, so they carry ids rather than indices.

mod battle;
mod waterways;

use serde::{Deserialize, Serialize};

pub use self::{
    battle::{Battle, Ending, Fate, Retreated, Round, SquadAccount, Stage},
    waterways::{CargoMoved, RouteEnd, RouteNamed, VillageDeed, WayHome},
};
use crate::{
    Few, Key,
    campaign::{Conclusion, Standing},
    movement::{Hindrance, Stop},
    scenario::{SquadSpec, is_default},
    tactical::Spot,
    words::vocabulary,
};

/// Whatever is larger than a move is boxed, since a turn is mostly moves.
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
        #[serde(default, skip_serializing_if = "is_default")]
        rule: Option<String>,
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
    Battle(Box<Battle>),
    /// What a bystander learns of a battle. Only reports hold this.
    BattleSeen {
        at: Key,
        attacker: Key,
        defender: Key,
        winner: Key,
    },
    Retreated(Box<Retreated>),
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
        route: Box<RouteNamed>,
    },
    RouteApproved {
        #[serde(flatten)]
        route: Box<RouteNamed>,
        amended: bool,
        note: Option<String>,
    },
    /// W11, W13, W15.
    RouteEnded {
        #[serde(flatten)]
        route: Box<RouteNamed>,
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
    /// T8: a pontoon bridge was laid, or else removed.
    Bridge {
        faction: Key,
        at: Key,
        spot: Spot,
        laid: bool,
    },
    /// C1.
    Income {
        faction: Key,
        amount: u64,
    },
    Recruited {
        army: Key,
        faction: Key,
        at: Key,
        unit: Key,
        commander: bool,
        count: u64,
        cost: u64,
    },
    DefenceRaised {
        faction: Key,
        at: Key,
        count: u64,
        cost: u64,
    },
    /// Recruits, or without a `unit` defence, that could not be raised and were not paid for.
    LevyFailed {
        faction: Key,
        at: Key,
        unit: Option<Key>,
        count: u64,
    },
    /// C3: the season of the next turn.
    Season {
        name: String,
    },
    /// C4.
    Alliance {
        faction: Key,
        with: Key,
        overture: Overture,
    },
    /// C5.
    Out {
        faction: Key,
        standing: Standing,
    },
    Ended(Conclusion),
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
    pub path: Few<Key>,
    /// On two scales, the spot where it began and each one entered. A shift enters no place.
    #[serde(default, skip_serializing_if = "is_default")]
    pub spots: Vec<Spot>,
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
    Overture, "overture" { Offered = "offered", Withdrawn = "withdrawn", Formed = "formed", Left = "left" }
}
