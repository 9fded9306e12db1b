//! What happened in a turn, in order. Events leave the engine as JSON, so they carry ids rather
//! than indices.

mod battle;
mod gist;
mod moved;
mod reason;
mod waterways;

use serde::{Deserialize, Serialize};

pub use self::{
    battle::{Battle, Fate, Retreated, SquadAccount},
    gist::{Audience, Topic},
    moved::Moved,
    reason::Reason,
    waterways::{VillageDeed, WayHome},
};
use crate::{
    model::{
        CargoMoved, Conclusion, FactionStatus, Key, Keyed, Overture, RouteEnd, RouteNamed, Spot,
        SquadSpec, is_default,
    },
    rules::{Hindrance, Stop},
    view::RouteNews,
};

/// Whatever is larger than a move is boxed, since a turn is mostly moves.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, schemars::JsonSchema)]
#[serde(tag = "kind", rename_all = "kebab-case")]
pub enum Event {
    /// W6: the GM gave an army more points.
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
        #[schemars(with = "String")]
        reason: Reason,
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
    /// A6: two factions' armies came head-on between two places, and fought `at` one or else passed
    /// each other.
    Meeting {
        factions: [Key; 2],
        between: [Key; 2],
        at: Option<Key>,
    },
    /// N5: searchers found a hidden army.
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
        #[serde(default, skip_serializing_if = "is_default")]
        drawn: bool,
    },
    Retreated(Box<Retreated>),
    /// A7: a place changed hands. Also F5, when a place returns to its fort's holder.
    Captured {
        at: Key,
        by: Key,
        from: Option<Key>,
    },
    /// F5: a fort was stormed.
    FortTaken {
        at: Key,
        by: Key,
        from: Key,
    },
    /// W2: a fleet took on cargo, or parted with some.
    Cargo {
        army: Key,
        faction: Key,
        amount: u64,
        /// Its kind, unless it is plain cargo.
        #[serde(default, skip_serializing_if = "is_default")]
        good: Option<Key>,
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
    /// C2, A7: something became of a village. `faction` owns it afterwards, or did last.
    Village {
        village: Key,
        name: String,
        faction: Key,
        at: Key,
        deed: VillageDeed,
    },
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
    RouteEnded {
        #[serde(flatten)]
        route: Box<RouteNamed>,
        reason: RouteEnd,
        note: Option<String>,
    },
    /// W14: no route leads on from where a flotilla lies.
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
    Alliance {
        faction: Key,
        with: Key,
        overture: Overture,
    },
    /// C5: a faction resigned, or was eliminated.
    Out {
        faction: Key,
        #[serde(rename = "standing")]
        status: FactionStatus,
    },
    Ended(Conclusion),
    /// L2: troops went home, or `settled` in a new village.
    Disbanded {
        army: Key,
        faction: Key,
        commander: Option<Key>,
        squads: Vec<SquadSpec>,
        settled: Option<String>,
    },
    /// L2: on a village, a meeting house or a fort.
    Spent {
        faction: Key,
        at: Key,
        cost: u64,
    },
    /// L2: a turn's work on a fort, which stands once no turns are left.
    Fortified {
        faction: Key,
        at: Key,
        turns_left: u8,
    },
    /// L3: a village made unowned land its faction's.
    Claimed {
        faction: Key,
        at: Key,
    },
    /// L4: a faction holds enough to win or, with no turns left to tell, has ceased to.
    Countdown {
        faction: Key,
        turns_left: Option<u8>,
    },
    /// P2, M1: the food that a faction's stores and carriers gave out, and the goods that its
    /// stores gained.
    Provisions {
        faction: Key,
        eaten: u64,
        made: Keyed<u64>,
    },
    /// P4: an army has no rations left.
    Hungry {
        army: Key,
        faction: Key,
        at: Key,
        lost: Vec<SquadSpec>,
    },
    /// M3: from an army, or else from the market's own store.
    Sold {
        faction: Key,
        army: Option<Key>,
        at: Key,
        good: Key,
        amount: u64,
        gold: u64,
    },
    Paid {
        faction: Key,
        to: Key,
        amount: u64,
    },
    /// M5: `to` is an ally's army, or the place of its store.
    Gift {
        army: Key,
        faction: Key,
        ally: Key,
        to: Key,
        squads: Vec<SquadSpec>,
        goods: Keyed<u64>,
    },
    /// B8: an army fell back before a battle, and `lost` some to pursuit.
    Avoided {
        army: Key,
        faction: Key,
        at: Key,
        by: Key,
        lost: Vec<SquadSpec>,
    },
    /// J1: a reinforcement has come onto the map.
    Arrived {
        army: Key,
        faction: Key,
        at: Key,
    },
    /// D1, D2: a despatch reached the faction that it was for or, with a `captor`, an enemy.
    Despatch {
        despatch: Key,
        from: Key,
        to: Key,
        /// The turn that it bears.
        written: u32,
        at: Key,
        #[serde(default, skip_serializing_if = "is_default")]
        captor: Option<Key>,
    },
    /// Its courier had nobody to find, or no way there.
    DespatchLost {
        despatch: Key,
    },
    /// B5: a ruling, or its losses for one army or faction, matched no battle. A draw has no
    /// `winner`.
    RulingUnused {
        at: Key,
        winner: Option<Key>,
        losses_of: Option<Key>,
    },
}

impl Event {
    /// Whether two events tell of the same thing, however a refusal in them is worded.
    pub fn has_the_facts_of(&self, other: &Self) -> bool {
        match (self, other) {
            (
                Self::Refused { faction, line, text, .. },
                Self::Refused { faction: theirs, line: their_line, text: their_text, .. },
            ) => (faction, line, text) == (theirs, their_line, their_text),
            _ => self == other,
        }
    }
}

impl From<RouteNews> for Event {
    fn from(news: RouteNews) -> Self {
        match news {
            RouteNews::Proposed(route) => Self::RouteProposed { route: route.into() },
            RouteNews::Approved { route, amended, note } => {
                Self::RouteApproved { route: route.into(), amended, note }
            }
            RouteNews::Ended { route, reason, note } => {
                Self::RouteEnded { route: route.into(), reason, note }
            }
        }
    }
}
