//! The whole truth of a campaign between two turns.

use std::sync::OnceLock;

use index_vec::IndexVec;

use super::{
    armies_by_place::ArmiesByPlace,
    army::Army,
    board::Board,
    catalog::{FactionId, PlaceId},
    goods::Stores,
    muster::Muster,
    party::Parties,
    realm::Realm,
    route::Route,
    setting::Setting,
};
use crate::words::fold;

/// Made only by validating a scenario or by resolving a turn.
#[derive(Clone, Debug)]
pub struct World {
    pub(crate) board: Board,
    pub(crate) locals: IndexVec<PlaceId, Local>,
    pub(crate) musters: IndexVec<FactionId, Muster>,
    pub(crate) realms: IndexVec<FactionId, Realm>,
    /// V1: under `explored` fog, each faction's own board, made when it is first asked for.
    pub(crate) known_boards: IndexVec<FactionId, OnceLock<Board>>,
    /// Sorted by faction, then id.
    pub(crate) routes: Vec<Route>,
    pub(crate) stores: Stores,
    /// The places where each faction has the land, a fort or a village, in order.
    pub(crate) estates: IndexVec<FactionId, Vec<PlaceId>>,
    /// Sorted by faction, then id.
    armies: Vec<Army>,
    /// J1: the armies that have yet to arrive, in the same order.
    pub(crate) reinforcements: Vec<Army>,
    by_place: ArmiesByPlace,
    pub(crate) parties: Parties,
}

/// The state of a place that only those nearby know.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Local {
    /// F6: the strength of the militia.
    pub defence: u16,
    pub unrest: u16,
    /// F5: for how many turns the fort has been besieged.
    pub siege: u16,
    /// L2: the turns of work that have gone into a fort.
    pub building: u8,
}

impl World {
    pub(crate) fn new(
        board: Board,
        locals: IndexVec<PlaceId, Local>,
        musters: IndexVec<FactionId, Muster>,
        realms: IndexVec<FactionId, Realm>,
        mut armies: Vec<Army>,
        mut routes: Vec<Route>,
        stores: Stores,
    ) -> Self {
        armies.sort_unstable_by(|a, b| (a.faction, &a.id).cmp(&(b.faction, &b.id)));
        let reinforcements = armies.extract_if(.., |army| army.arrives > 0).collect();
        routes.sort_by(|a, b| (a.faction, &a.id).cmp(&(b.faction, &b.id)));
        let by_place = armies.iter().map(|army| army.at).enumerate().collect();
        let parties = Parties::among(armies.iter(), &board.setting);
        let known_boards = realms.iter().map(|_| OnceLock::new()).collect();
        let mut estates: IndexVec<FactionId, Vec<_>> = realms.iter().map(|_| Vec::new()).collect();
        for place in board.places.indices() {
            for holder in board.holders(place) {
                if estates[holder].last() != Some(&place) {
                    estates[holder].push(place);
                }
            }
        }
        Self {
            estates,
            board,
            locals,
            musters,
            realms,
            known_boards,
            routes,
            stores,
            armies,
            reinforcements,
            by_place,
            parties,
        }
    }

    pub fn setting(&self) -> &Setting {
        &self.board.setting
    }

    pub fn board(&self) -> &Board {
        &self.board
    }

    /// The turn to be played next.
    pub fn turn(&self) -> u32 {
        self.board.turn
    }

    pub fn armies(&self) -> &[Army] {
        &self.armies
    }

    pub fn routes(&self) -> &[Route] {
        &self.routes
    }

    /// Finds an id in any letter case.
    pub fn army(&self, typed: &str) -> Option<&Army> {
        let exact = self.armies.iter().find(|army| &*army.id == typed);
        let folded = fold(typed);
        exact.or_else(|| self.armies.iter().find(|army| fold(&army.id) == folded))
    }

    pub(crate) fn armies_of(&self, faction: FactionId) -> &[Army] {
        let start = self.armies.partition_point(|army| army.faction < faction);
        &self.armies[start..self.armies.partition_point(|army| army.faction <= faction)]
    }

    /// F5: whether enemies of a fort's holder stand before it.
    pub(crate) fn is_besieged(&self, place: PlaceId) -> bool {
        let besieges = |holder, army: &Army| {
            army.is_in_the_field()
                && self.parties.obstructs(army)
                && !self.board.friends(holder, army.faction)
        };
        self.board.places[place]
            .fort
            .is_some_and(|holder| self.armies_at(place).any(|army| besieges(holder, army)))
    }

    pub(crate) fn armies_by_place(&self) -> impl Iterator<Item = &Army> {
        self.by_place.armies().map(|index| &self.armies[index])
    }

    pub fn armies_at(&self, place: PlaceId) -> impl Iterator<Item = &Army> {
        self.by_place.at(place).map(|index| &self.armies[index])
    }
}
