//! D1: where despatches set out from and are bound for, and the way between.

use crate::model::{Army, Board, Border, FactionId, Feature, PlaceId, Search, Setting};

/// What a step costs against an enemy force passed, so that danger only chooses among the shortest
/// ways.
const STEP: i32 = 1_000;

/// Where a faction's first commander is, or else its first fort, or else anything of its own.
/// `armies` are its own.
pub(crate) fn headquarters<'a>(
    board: &Board,
    faction: FactionId,
    armies: impl Iterator<Item = &'a Army> + Clone,
) -> Option<PlaceId> {
    let first = |is_meant: fn(&Army) -> bool| {
        armies.clone().filter(|army| is_meant(army)).min_by_key(|army| &army.id).map(|army| army.at)
    };
    let find =
        |is_meant: &dyn Fn(PlaceId) -> bool| board.places.indices().find(|&place| is_meant(place));
    first(|army| army.commander.is_some())
        .or_else(|| find(&|place| board.places[place].fort == Some(faction)))
        .or_else(|| first(|army| !army.is_empty()))
        .or_else(|| {
            find(&|place| {
                board.places[place].owner == Some(faction) || board.has_seat(faction, place)
            })
        })
}

/// The places that a courier enters, the goal last. He crosses any border that isn't impassable.
pub(crate) fn way_of_a_courier(
    setting: &Setting,
    [from, goal]: [PlaceId; 2],
    is_dangerous: impl Fn(PlaceId) -> bool,
) -> Option<Vec<PlaceId>> {
    let is_open = |border: &&Border| {
        let beyond = setting.terrain(border.to);
        let is_a_pass = border.features.has(Feature::Pass) && beyond.pass.is_some();
        !border.features.has(Feature::Impassable) && (!beyond.impassable || is_a_pass)
    };
    let mut search = Search::new([from]);
    while let Some((place, cost)) = search.settle() {
        if place == goal {
            let mut way = Vec::from_iter(search.way_back(goal).map(|(place, _)| place));
            way.pop();
            way.reverse();
            return Some(way);
        }
        for &Border { to, .. } in setting.map.borders(place).iter().filter(is_open) {
            search.offer(place, to, cost + STEP + i32::from(is_dangerous(to)));
        }
    }
    None
}
