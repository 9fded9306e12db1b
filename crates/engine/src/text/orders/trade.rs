//! Selling, and shuttles.

use super::Meanings;
use crate::{
    model::{Army, Board, Goods, Key, Shuttle},
    orders::TradeRefusal,
    rules::{prices, worth_carrying},
    text::goods::shuttling,
    words::listed,
};

pub(super) const TRADE_HELP: Meanings = &[
    (
        "shuttle",
        "go to and fro between two of your stores, with what sells at the other end, or with food",
    ),
    ("sell", "at a friendly meeting house; wares unloaded at your own sell by themselves"),
];

pub(super) fn trade_refusal(refusal: &TradeRefusal) -> String {
    match refusal {
        TradeRefusal::ShuttleUsage => {
            "write it as `shuttle A to B`, and add `with food` to carry food".to_owned()
        }
        TradeRefusal::ShuttleGoesNowhere => {
            "a shuttle runs between two different places".to_owned()
        }
        TradeRefusal::SellUsage => "write it as `sell 10 WARE`, or `sell all`".to_owned(),
        TradeRefusal::NoMarketHere => {
            "wares sell only at a meeting house of yours or of an ally's".to_owned()
        }
        TradeRefusal::MarketBuysNone { market } => {
            format!("{market} buys only the wares that it doesn't make")
        }
    }
}

pub(super) fn sale_effect(market: &Key, wares: &Goods, board: &Board) -> String {
    let prices = board.village(market).map(|market| prices(board, market)).unwrap_or_default();
    let offers = prices.iter().filter(|&&(ware, _)| wares.amount(ware) > 0);
    let offers = offers.map(|&(ware, price)| {
        format!("{} {} at {price} each", wares.amount(ware), board.setting.good_key(ware))
    });
    let (market, demand) = (board.village_name(market), board.setting.rules.market.demand);
    format!("offers {} in {market}, which buys {demand} of a ware in a turn", listed(offers, "and"))
}

/// With what it will load at each end.
pub(super) fn shuttle_effect(shuttle: Shuttle, army: &Army, board: &Board) -> String {
    let [from, to] = [shuttle.from, shuttle.to].map(|end| board.label(end));
    let mut wares = worth_carrying(board, army.faction, shuttle.from, shuttle.to);
    wares.extend(worth_carrying(board, army.faction, shuttle.to, shuttle.from));
    let is_idle =
        !shuttle.with_food && !wares.iter().any(|&ware| army.can_carry(ware, &board.setting));
    shuttling(from, to, shuttle.with_food)
        + if is_idle { ", though no ware that it can carry sells better at either end" } else { "" }
}
