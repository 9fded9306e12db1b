//! What the GM decided for one turn: bonuses (W6), routes (W10, W15) and battles (B5).

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::{
    catalog::{FactionId, PlaceId, UnitId},
    key::Key,
    tactical::{Location, Spot},
};
use crate::words::vocabulary;

/// Rulings that have been checked against a world.
#[derive(Clone, Debug, Default)]
pub struct Rulings {
    pub terms: Terms,
    pub(crate) bonuses: BTreeMap<Key, u16>,
    /// By the subject of a request, or the id of a route.
    pub(crate) decisions: BTreeMap<FactionId, BTreeMap<String, Decision>>,
    pub(crate) battles: Vec<BattleRuling>,
    /// D1: those written in this turn, each with its sender and its receiver.
    pub despatches: BTreeMap<Key, [FactionId; 2]>,
}

vocabulary! {
    /// What a faction can ask of the GM.
    RequestKind, "kind of request" { Route = "route", Bonus = "bonus" }
}

vocabulary! {
    /// Whether a battle is fought in the field or for a fort.
    Stage, "stage" { Field = "field", Storm = "storm" }
}

vocabulary! {
    /// What becomes of a request that the GM doesn't decide.
    Fallback, "choice" {
        /// It is approved as soon as it is made.
        Automatic = "automatic",
        /// It is approved at the deadline.
        Pass = "pass",
        /// It is turned down at the deadline.
        Lapse = "lapse",
        /// The turn doesn't run until it is decided.
        Hold = "hold",
        /// The turn runs without it, and a route is still there to be decided in the next.
        Wait = "wait",
    }
}

/// The engine acts only on [`Fallback::Automatic`], and tells players of the rest: deadlines are
/// the server's.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Terms {
    pub routes: Fallback,
    pub bonuses: Fallback,
}

/// The rulebook's: nothing happens without the GM.
impl Default for Terms {
    fn default() -> Self {
        Self { routes: Fallback::Wait, bonuses: Fallback::Lapse }
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Decision {
    pub verdict: Verdict,
    /// For the player.
    pub note: Option<String>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Verdict {
    Approve,
    /// Of a route in force, this revokes it.
    Reject,
    /// Approves a route, but by way of these sides.
    Via(Vec<String>),
    /// Approves a river bonus, but of this many points.
    Points(u16),
}

impl Rulings {
    /// Those of a GM who approves every route and bonus.
    pub fn approving() -> Self {
        Self {
            terms: Terms { routes: Fallback::Automatic, bonuses: Fallback::Automatic },
            ..Self::default()
        }
    }

    /// `subject` is that of a request, or of a route in force.
    pub fn decide(&mut self, faction: FactionId, subject: String, decision: Decision) {
        self.decisions.entry(faction).or_default().insert(subject, decision);
    }

    /// The routes that a file ruled on by id. Unlike a subject, an id is one word.
    pub(crate) fn routes_named(&self) -> impl Iterator<Item = &str> {
        self.decisions
            .values()
            .flat_map(BTreeMap::keys)
            .map(String::as_str)
            .filter(|subject| !subject.contains(' '))
    }
}

#[derive(Clone, Debug)]
pub(crate) struct BattleRuling {
    pub at: PlaceId,
    /// `None` declares a draw.
    pub winner: Option<FactionId>,
    /// Factions that must be on the battle's sides, no two on the same. The winner is one of them.
    pub between: Vec<FactionId>,
    /// J5: where the loser goes.
    pub retreat_to: Option<Withdrawal>,
    pub stage: Option<Stage>,
    pub spot: Option<Spot>,
    pub losses: Vec<Loss>,
}

/// What a ruling's losses call a place's militia. No id can be two words.
pub const LOCAL_DEFENCE: &str = "local defence";

#[derive(Clone, Debug)]
pub(crate) struct Loss {
    /// An army's id, or else a faction's. Left as typed, since the army may be one that this turn's
    /// orders detach.
    pub of: Key,
    pub kind: LossKind,
    pub count: u64,
}

#[derive(Clone, Copy, Debug)]
pub(crate) enum LossKind {
    Any,
    Commander,
    Unit(UnitId),
}

/// J5: a way off the field that costs nothing.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Withdrawal {
    To(Location),
    IntoTheFort,
}
