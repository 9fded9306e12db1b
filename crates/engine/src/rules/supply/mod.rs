//! P: feeding armies from the land and along supply lines.

mod feeding;
mod forecast;
mod lines;

pub use self::forecast::{FORECAST_TURNS, Forecast, reach_of_supply};
pub(crate) use self::{
    feeding::{Eater, Feeding, FoodSource, Keeper},
    lines::{Lines, Reached},
};
use crate::model::{Board, Depot, FactionId, FactionStatus, PlaceId};

/// P2: the food that a store gains in a turn, unless it is full or besieged.
pub(crate) fn harvest(board: &Board, depot: &Depot) -> u64 {
    match depot {
        &Depot::Fort(place) => board.setting.map.places[place].harvest.into(),
        Depot::Village(id) => board
            .village(id)
            .map_or(0, |village| village.grown(village_harvest(board, village.at), &board.setting)),
    }
}

/// When it is fully grown. A place's own figure goes to its fort, if it has one, so that a village
/// doesn't double it.
pub(crate) fn village_harvest(board: &Board, place: PlaceId) -> u16 {
    match board.places[place].fort {
        Some(_) => board.setting.terrain(place).harvest,
        None => board.setting.map.places[place].harvest,
    }
}

/// P2: how many soldiers on foot a place feeds for nothing.
pub fn forage(board: &Board, place: PlaceId) -> u64 {
    u64::from(board.setting.terrain(place).forage) / if board.places[place].snow { 2 } else { 1 }
}

/// Independents and factions that have resigned live on nothing.
pub(crate) fn eats(board: &Board, faction: FactionId) -> bool {
    let is_in = !board.setting.factions[faction].independent
        && board.statuses[faction] == FactionStatus::Playing;
    board.setting.rules.supply.on && is_in
}
