//! W14: which flotillas have been left without routes, and whether the river can take them home.

use std::collections::BTreeSet;

use super::{Bank, Hand, Network, Waters};
use crate::{
    PlaceId,
    army::Army,
    board::Board,
    event::{Event, WayHome},
    map::Direction,
};

/// An event if routes led away from a flotilla's place `before` some ended, and none do `after`.
pub(crate) fn stranded(flotilla: &Army, before: &Network, after: &Network) -> Option<Event> {
    let (board, setting) = (after.board, &after.board.setting);
    let is_cut_off = || before.leads_away_from(flotilla.at) && !after.leads_away_from(flotilla.at);
    (flotilla.is_flotilla(setting) && is_cut_off()).then(|| Event::Stranded {
        army: flotilla.id.clone(),
        faction: setting.faction_key(flotilla.faction),
        at: setting.place_key(flotilla.at),
        way_home: way_home(board, flotilla),
    })
}

/// The cheapest way along a bank to another village of the flotilla's side, on that bank or just across.
fn way_home(board: &Board, flotilla: &Army) -> Option<WayHome> {
    let ways = Hand::ALL.iter().flat_map(|&hand| {
        let banks = Bank::all(board, flotilla, hand);
        let name_the_side = banks.len() > 1;
        banks.into_iter().filter_map(move |bank| along(board, flotilla, bank, bank.words(name_the_side)))
    });
    ways.min_by_key(|way| way.cost)
}

fn along(board: &Board, flotilla: &Army, mut bank: Bank, order: String) -> Option<WayHome> {
    let waters = Waters::of(&board.setting)?;
    let home_at = |place: PlaceId| {
        board
            .villages_at(place)
            .find(|village| place != flotilla.at && board.friends(village.faction, flotilla.faction))
    };
    let (mut spent, mut passed) = (0_i32, BTreeSet::new());
    // A river can run in a ring.
    while passed.insert((bank.place, bank.exit())) {
        let (next, cost) = bank.next().ok()?;
        (bank, spent) = (next, spent.saturating_add(cost));
        let rivers = Direction::ALL.iter().filter(|&&side| waters.is_river(waters.grid.side(bank.place, side)));
        let across = rivers.filter_map(|&side| waters.grid.beyond(bank.place, side));
        if let Some(village) = home_at(bank.place).or_else(|| across.into_iter().find_map(home_at)) {
            let order = format!("{order} to {}", board.setting.place_key(bank.place));
            return Some(WayHome {
                village: village.name.clone(),
                order,
                cost: spent,
                across: village.at != bank.place,
            });
        }
    }
    None
}
