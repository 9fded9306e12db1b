//! P, M: goods, supply and trade in words.

use std::fmt::{self, Display};

use super::{names::own_title, phrases::labelled, report::Told};
use crate::{
    model::{Goods, Keyed, Setting},
    rules::{FORECAST_TURNS, Forecast},
    view::View,
    words::listed,
};

/// `20 food and 5 timber`.
pub fn goods_listed(goods: &Goods, setting: &Setting) -> String {
    listed(goods.iter().map(|(good, amount)| format!("{amount} {}", setting.good_key(good))), "and")
        .to_string()
}

/// The same from a report, or `nothing`.
pub(super) fn amounts(goods: &Keyed<u64>) -> String {
    let all = listed(goods.iter().map(|(good, amount)| format!("{amount} {good}")), "and");
    if goods.is_empty() { "nothing".to_owned() } else { all.to_string() }
}

/// What a store or a hold has: its named goods, and the rest of its total as plain cargo.
pub(super) fn contents(goods: &Keyed<u64>, total: u64) -> String {
    let plain = total - goods.iter().map(|(_, amount)| amount).sum::<u64>();
    amounts(&goods.0.iter().cloned().chain((plain > 0).then(|| ("cargo".into(), plain))).collect())
}

/// `1 turn`, `2 turns`.
pub(super) fn turns(count: impl Into<u64>) -> String {
    match count.into() {
        1 => "1 turn".to_owned(),
        count => format!("{count} turns"),
    }
}

/// From hundredths of a turn.
pub(super) fn rations(hundredths: u16) -> impl Display {
    fmt::from_fn(move |f| match (hundredths / 100, hundredths % 100 / 10) {
        (0, 0) => f.write_str("No rations"),
        (1, 0) => f.write_str("Rations for 1 turn"),
        (whole, 0) => write!(f, "Rations for {whole} turns"),
        (whole, tenths) => write!(f, "Rations for {whole}.{tenths} turns"),
    })
}

/// To follow the army's id.
pub(super) fn shuttling(from: impl Display, to: impl Display, with_food: bool) -> String {
    match with_food {
        true => format!("carries food from {from} to {to}"),
        false => format!("shuttles between {from} and {to}"),
    }
}

/// P5: how an army will be fed, and for how long.
pub(super) fn forecast(facts: Forecast, view: &View) -> Told<Forecast> {
    let board = view.board;
    let (army, place) = (own_title(&facts.army, view).to_string(), labelled(&facts.at, board));
    let means = match (facts.forage, facts.source.as_ref().map(|source| labelled(source, board))) {
        (100, _) => "lives off the land".to_owned(),
        (0, Some(source)) => format!("is fed from {source}"),
        (_, Some(source)) => format!("forages, and is fed from {source}"),
        (0, None) => "has no supply".to_owned(),
        (share, None) => format!("has no supply, and the land feeds only {share}% of it"),
    };
    let outlook = match facts.turns {
        None => format!("which will do for {FORECAST_TURNS} turns or more"),
        Some(0) => "so some of it will starve this turn".to_owned(),
        Some(left) => format!("so it has food for {}, and then starves", turns(left)),
    };
    let summary = format!("At {place}, {army} {means}, {outlook}.");
    Told { cites: Some("P5".into()), ..Told::new(facts, summary) }
}

pub(super) fn provisions(faction: &str, eaten: u64, made: &Keyed<u64>) -> String {
    match eaten {
        0 => format!("The stores of {faction} gained {}.", amounts(made)),
        _ => {
            format!("The stores of {faction} gave out {eaten} food, and gained {}.", amounts(made))
        }
    }
}

pub(super) fn countdown(faction: &str, turns_left: Option<u8>) -> String {
    match turns_left {
        Some(left) => {
            format!("{faction} holds enough to win, and will if it still does in {}.", turns(left))
        }
        None => format!("{faction} no longer holds enough to win, so its count has stopped."),
    }
}
