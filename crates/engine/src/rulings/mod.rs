//! What the GM decided for one turn: bonuses (W6), routes (W10, W15) and battles (B5).

mod file;
mod routes;

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::{FactionId, Key, PlaceId, UnitId, event::Stage, tactical::Spot, words::vocabulary};

/// Rulings that have been checked against a world.
#[derive(Clone, Debug, Default)]
pub struct Rulings {
    pub terms: Terms,
    pub(crate) bonuses: BTreeMap<Key, u16>,
    /// By the subject of a request, or the id of a route.
    decisions: BTreeMap<FactionId, BTreeMap<String, Decision>>,
    pub(crate) battles: Vec<BattleRuling>,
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

/// The engine acts only on [`Fallback::Automatic`], and tells players of the rest: deadlines are the server's.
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

/// The part of the rulings that concerns one faction, and that it may know.
#[derive(Debug, Default)]
pub(crate) struct Decided {
    pub terms: Terms,
    pub bonuses: BTreeMap<Key, u16>,
    decisions: BTreeMap<String, Decision>,
}

impl Rulings {
    /// `subject` is that of a [`Request`](crate::orders::Request), or of a route in force.
    pub fn decide(&mut self, faction: FactionId, subject: String, decision: Decision) {
        self.decisions.entry(faction).or_default().insert(subject, decision);
    }

    pub(crate) fn concerning<'a>(&self, faction: FactionId, armies: impl Iterator<Item = &'a Key>) -> Decided {
        let bonuses = armies.filter_map(|army| Some((army.clone(), *self.bonuses.get(army)?))).collect();
        Decided { terms: self.terms, bonuses, decisions: self.decisions.get(&faction).cloned().unwrap_or_default() }
    }

    /// The routes that a file ruled on by id. Unlike a subject, an id is one word.
    pub(crate) fn routes_named(&self) -> impl Iterator<Item = &str> {
        self.decisions.values().flat_map(BTreeMap::keys).map(String::as_str).filter(|subject| !subject.contains(' '))
    }
}

impl Decided {
    /// W6: the points granted for a river order, or `None` while it waits for the GM.
    pub fn river_bonus(&self, subject: &str, usual: u16) -> Option<u16> {
        match self.decisions.get(subject).map(|decision| &decision.verdict) {
            Some(Verdict::Reject) => Some(0),
            Some(&Verdict::Points(points)) => Some(points),
            Some(_) => Some(usual),
            None => (self.terms.bonuses == Fallback::Automatic).then_some(usual),
        }
    }
}

#[derive(Clone, Debug)]
pub(crate) struct BattleRuling {
    pub at: PlaceId,
    pub winner: FactionId,
    pub against: Option<FactionId>,
    pub stage: Option<Stage>,
    pub spot: Option<Spot>,
    pub losses: Vec<Loss>,
}

#[derive(Clone, Debug)]
pub(crate) struct Loss {
    /// An army's id, or else a faction's. Left as typed, since the army may be one that this turn's orders detach.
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
