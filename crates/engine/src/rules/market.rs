//! M2: what wares fetch at a meeting house.

use crate::model::{Board, FactionId, Good, PlaceId, Search, Village};

/// The price of each ware that a village's market buys. None if it has no meeting house.
pub fn prices(board: &Board, market: &Village) -> Vec<(Good, u64)> {
    if market.meeting_house { prices_with_a_market(board, market) } else { Vec::new() }
}

/// The same as they would be if it had one.
pub(crate) fn prices_with_a_market(board: &Board, market: &Village) -> Vec<(Good, u64)> {
    let (setting, figures) = (&*board.setting, &board.setting.rules.market);
    let is_friendly = |village: &&Village| board.friends(village.faction, market.faction);
    let mut unpriced =
        Vec::from_iter(setting.wares().filter(|&ware| Some(ware) != market.makes(setting)));
    let (least, most) =
        (u64::from(figures.least_price), u64::from(figures.most_price.max(figures.least_price)));
    let (mut search, mut prices) = (Search::new([market.at]), Vec::new());
    while let Some((place, distance)) = search.settle().filter(|_| !unpriced.is_empty()) {
        let price = least + u64::from(distance.unsigned_abs());
        if price >= most {
            break;
        }
        for made in board
            .villages_at(place)
            .filter(is_friendly)
            .filter_map(|village| village.makes(setting))
        {
            prices.extend(unpriced.extract_if(.., |ware| *ware == made).map(|ware| (ware, price)));
        }
        search.offer_steps(place, setting.map.neighbours(place));
    }
    let is_made = |ware| {
        board
            .villages
            .iter()
            .filter(is_friendly)
            .any(|village| village.makes(setting) == Some(ware))
    };
    prices
        .extend(unpriced.into_iter().map(|ware| (ware, if is_made(ware) { most } else { least })));
    prices.sort_unstable();
    prices
}

/// M3: the market in a place at which a faction can sell.
pub(crate) fn market_at(board: &Board, faction: FactionId, place: PlaceId) -> Option<&Village> {
    board
        .villages_at(place)
        .find(|village| village.meeting_house && board.friends(faction, village.faction))
}

/// M4: the wares that fetch more in one place than in another, the dearest first.
pub(crate) fn worth_carrying(
    board: &Board,
    faction: FactionId,
    from: PlaceId,
    to: PlaceId,
) -> Vec<Good> {
    let prices_at = |place| {
        market_at(board, faction, place).map(|market| prices(board, market)).unwrap_or_default()
    };
    let (here, mut there) = (prices_at(from), prices_at(to));
    there.retain(|&(ware, price)| here.iter().all(|&(same, less)| same != ware || less < price));
    there.sort_by_key(|&(_, price)| std::cmp::Reverse(price));
    there.into_iter().map(|(ware, _)| ware).collect()
}
