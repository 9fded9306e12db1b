//! T1: where a turn on two scales differs from one on a plain map. The other steps ask this, and
//! not which it is.

use super::{Turn, field::Conquests, retreat::Aftermath};
use crate::{
    model::{
        ArmiesByPlace, Army, Board, Border, Correction, FactionId, Ground, Holding, Location,
        PlaceId, Setting, Trait, Village,
    },
    rules::{Field, Mover, bank_steps},
};

use std::collections::BTreeSet;

pub(super) trait Scale {
    /// A1: what a location is to a faction when the turn begins.
    fn ground(&self, turn: &Turn, faction: FactionId, at: Location) -> Ground;

    /// R5: the same once the battles in the field are over.
    fn ground_after(
        &self,
        turn: &Turn,
        aftermath: &Aftermath,
        faction: FactionId,
        at: Location,
    ) -> Ground;

    /// R5: where a beaten army could step to.
    fn ways_out(&self, board: &Board, army: &Army) -> Vec<Location>;

    /// F6: whether a militia is gone once it is beaten, even if its place doesn't change hands.
    fn disbands_beaten_militia(&self) -> bool;

    /// A7: the places that change hands, given those that were won in the field.
    fn conquests(&self, turn: &Turn, won: Conquests) -> Conquests;

    /// A7: for each village, the enemy of its owner who holds the place.
    fn occupiers(&self, turn: &Turn) -> Vec<Option<FactionId>>;

    /// T8: whether an army makes a crossing for its side while it stays put.
    fn is_ferry(&self, army: &Army, setting: &Setting) -> bool;
}

pub(super) fn scale_of(setting: &Setting) -> &'static dyn Scale {
    if setting.is_tactical() { &TwoScales } else { &OneScale }
}

/// Armies meet in places, and whoever wins there holds the place.
struct OneScale;

impl Scale for OneScale {
    fn ground(&self, turn: &Turn, faction: FactionId, at: Location) -> Ground {
        turn.board.ground(faction, at.place)
    }

    /// F5: a place with a fort is its holder's, once no besieger is left.
    fn ground_after(
        &self,
        turn: &Turn,
        aftermath: &Aftermath,
        faction: FactionId,
        at: Location,
    ) -> Ground {
        let Holding { owner, fort, .. } = turn.board.places[at.place];
        let is_relieved = |&holder: &FactionId| {
            turn.engine.has(Correction::RelievedFortIsSafe)
                && turn.gate_is_open(&aftermath.in_the_field, at.place, holder)
        };
        turn.board.ground_of(
            faction,
            fort.filter(is_relieved).or(aftermath.conquests.get(&at.place).copied()).or(owner),
        )
    }

    fn ways_out(&self, board: &Board, army: &Army) -> Vec<Location> {
        let (mover, along_a_bank) = (Mover::of(army, &board.setting), bank_steps(board, army));
        let is_open = |border: &&Border| {
            mover.may_step(board, army.at, **border).is_ok() || along_a_bank.contains(&border.to)
        };
        let open = board.setting.map.borders(army.at).iter().filter(is_open);
        open.map(|border| Location { place: border.to, spot: army.spot }).collect()
    }

    fn disbands_beaten_militia(&self) -> bool {
        false
    }

    fn conquests(&self, _: &Turn, won: Conquests) -> Conquests {
        won
    }

    fn occupiers(&self, turn: &Turn) -> Vec<Option<FactionId>> {
        let in_the_field =
            turn.obstructing(|one| turn.board.has_a_village(one.army.at) && one.holds_the_field());
        let occupier = |village: &Village| {
            let enemy = turn.enemies_at(&in_the_field, village.at, village.faction).next()?;
            Some(turn.foremost(enemy.faction, &in_the_field, village.at))
        };
        turn.board.villages.iter().map(occupier).collect()
    }

    fn is_ferry(&self, _: &Army, _: &Setting) -> bool {
        false
    }
}

/// Armies meet on spots. Enemies can share a square, and the beaten stay in it.
struct TwoScales;

impl Scale for TwoScales {
    /// A spot belongs to whoever stands on it.
    fn ground(&self, turn: &Turn, faction: FactionId, at: Location) -> Ground {
        let armies = turn.start.armies_at(at.place).filter(|army| army.spot == at.spot);
        let armies = armies.filter(|army| {
            turn.board.friends(faction, army.faction) || turn.start.parties.obstructs(army)
        });
        ground_under(&turn.board, faction, armies).unwrap_or(Ground::Unowned)
    }

    fn ground_after(
        &self,
        turn: &Turn,
        aftermath: &Aftermath,
        faction: FactionId,
        at: Location,
    ) -> Ground {
        ground_under(&turn.board, faction, aftermath.armies_on(at, turn))
            .unwrap_or_else(|| self.ground(turn, faction, at))
    }

    fn ways_out(&self, board: &Board, army: &Army) -> Vec<Location> {
        Field::new(board, army.at, [])
            .steps(army.spot)
            .map(|spot| Location { place: army.at, spot })
            .collect()
    }

    /// A square can outlast its militia, which would otherwise rise again every turn.
    fn disbands_beaten_militia(&self) -> bool {
        true
    }

    /// A square passes to a faction whose side is master of it.
    fn conquests(&self, turn: &Turn, _: Conquests) -> Conquests {
        let in_the_field = turn.in_the_way();
        let taker = |(place, _)| {
            let mut masters = masters_of(turn, &in_the_field, place);
            turn.seed.dice("square", &[turn.setting.map.places.key(place)]).shuffle(&mut masters);
            let master =
                masters.into_iter().find(|&faction| !turn.board.is_friendly(faction, place))?;
            Some((place, turn.foremost(master, &in_the_field, place)))
        };
        in_the_field.places().filter_map(taker).collect()
    }

    fn occupiers(&self, turn: &Turn) -> Vec<Option<FactionId>> {
        if !turn.engine.has(Correction::VillageFallsToMaster) {
            return OneScale.occupiers(turn);
        }
        let in_the_field = turn.in_the_way();
        let occupier = |village: &Village| {
            let mut masters = masters_of(turn, &in_the_field, village.at).into_iter();
            let master = masters.find(|&master| !turn.board.friends(master, village.faction))?;
            Some(turn.foremost(master, &in_the_field, village.at))
        };
        turn.board.villages.iter().map(occupier).collect()
    }

    fn is_ferry(&self, army: &Army, setting: &Setting) -> bool {
        army.has_unit_with(Trait::RiverTransport, setting)
    }
}

/// What a spot is to a faction while these armies stand on it, if any of them counts.
fn ground_under<'a>(
    board: &Board,
    faction: FactionId,
    armies: impl Iterator<Item = &'a Army>,
) -> Option<Ground> {
    let claim = |army: &Army| match board.friends(faction, army.faction) {
        true => Some(Ground::Friendly),
        false => army.is_in_the_field().then_some(Ground::Enemy),
    };
    armies.filter_map(claim).max_by_key(|&ground| ground == Ground::Enemy)
}

/// The factions with combat units in a square, if they are all of one side. An unbeaten militia is
/// such a unit.
fn masters_of(turn: &Turn, in_the_field: &ArmiesByPlace, place: PlaceId) -> Vec<FactionId> {
    let combatants =
        in_the_field.at(place).filter(|&slot| turn.armies[slot].army.is_combatant(turn.setting));
    let present =
        Vec::from_iter(BTreeSet::from_iter(combatants.map(|slot| turn.armies[slot].army.faction)));
    let militia = turn.board.places[place].owner.filter(|_| turn.locals[place].defence > 0);
    let is_one_side =
        present.iter().chain(&militia).all(|&a| present.iter().all(|&b| turn.board.friends(a, b)));
    if is_one_side { present } else { Vec::new() }
}
