//! What belongs to a faction apart from its armies and places: its money, offers and memories.

use std::collections::BTreeMap;

use super::{
    board::{Board, Holding},
    catalog::{FactionId, PlaceId},
    key::Key,
    village::Village,
};
use crate::words::vocabulary;

pub(crate) const LARGEST_TREASURY: u64 = 1_000_000_000_000_000;

vocabulary! {
    /// Whether a faction is still in the game. Everybody knows this.
    #[derive(Default)]
    FactionStatus, "standing" {
        #[default]
        Playing = "playing",
        /// Its armies stay where they are and defend, like independents.
        Resigned = "resigned",
        /// It has nothing left.
        Eliminated = "eliminated",
    }
}

/// What only a faction itself knows of its affairs.
#[derive(Clone, Debug, Default)]
pub(crate) struct Realm {
    pub treasury: u64,
    /// C4: those to whom it has offered an alliance, sorted.
    pub offers: Vec<FactionId>,
    /// V1: under `explored` fog, each place as it was last seen.
    pub memory: BTreeMap<PlaceId, Recollection>,
    /// D1: those of its despatches that are on their way, which not even it can see.
    pub despatches: Vec<Despatch>,
}

/// A message with its courier. What it says is no business of the engine's.
#[derive(Clone, Debug)]
pub(crate) struct Despatch {
    pub id: Key,
    pub to: FactionId,
    pub written: u32,
    pub at: PlaceId,
}

/// A place as it was when it was last seen.
#[derive(Clone, Debug)]
pub(crate) struct Recollection {
    pub turn: u32,
    pub holding: Holding,
    pub villages: Vec<Village>,
}

impl Recollection {
    pub fn of(board: &Board, place: PlaceId) -> Self {
        Self {
            turn: board.turn,
            holding: board.places[place],
            villages: board.villages_at(place).cloned().collect(),
        }
    }
}

vocabulary! {
    /// C4: a step towards an alliance, or away from one.
    Overture, "overture" {
        Offered = "offered",
        Withdrawn = "withdrawn",
        Formed = "formed",
        Left = "left",
    }
}
