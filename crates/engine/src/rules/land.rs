//! L2, L3: where a village can stand, and the land that it makes its own.

use super::movement::Hindrance;
use crate::model::{Army, Board, FactionId, PlaceId, Village};

/// A place and its neighbours.
fn surroundings(board: &Board, place: PlaceId) -> impl Iterator<Item = PlaceId> {
    std::iter::once(place).chain(board.setting.map.neighbours(place))
}

pub(crate) fn villages_around(board: &Board, place: PlaceId) -> impl Iterator<Item = &Village> {
    surroundings(board, place).flat_map(|near| board.villages_at(near))
}

/// L2: whether the villages that stand already leave room for one in a place.
pub(crate) fn has_room_for_a_village(board: &Board, place: PlaceId) -> Result<(), Hindrance> {
    let Some(village) = villages_around(board, place).next() else { return Ok(()) };
    match village.at == place {
        true => Err(Hindrance::VillageHere { village: village.name.clone() }),
        false if board.setting.rules.land.villages_apart => {
            Err(Hindrance::VillageTooNear { village: village.name.clone() })
        }
        false => Ok(()),
    }
}

/// L2: whether an army can found a village where it stands.
pub(crate) fn can_found(board: &Board, army: &Army) -> Result<(), Hindrance> {
    let figures = &board.setting.rules.land;
    match has_room_for_a_village(board, army.at) {
        _ if figures.no_founding => Err(Hindrance::NoFounding),
        Ok(()) if army.rank_and_file(&board.setting) < figures.settlers.into() => {
            Err(Hindrance::TooFewSettlers { needed: figures.settlers })
        }
        verdict => verdict,
    }
}

/// L3: whether a faction's team owns a place, and that counts towards its victory.
pub(crate) fn counts_for(board: &Board, faction: FactionId, place: PlaceId) -> bool {
    let team = board.setting.team(faction);
    let is_settled = || {
        surroundings(board, place).any(|near| team.iter().any(|&mate| board.has_seat(mate, near)))
    };
    board.places[place].owner.is_some_and(|owner| team.contains(&owner))
        && (!board.setting.rules.land.settled_only || is_settled())
}

/// L3: the players whose villages would claim a place. None if a rival's would too.
pub(crate) fn claimants(board: &Board, place: PlaceId) -> Vec<FactionId> {
    let mut factions = Vec::from_iter(villages_around(board, place).map(|village| village.faction));
    factions.sort_unstable();
    factions.dedup();
    let is_one_side = factions.iter().all(|&a| factions.iter().all(|&b| board.friends(a, b)));
    factions.retain(|&faction| is_one_side && !board.setting.factions[faction].independent);
    factions
}
