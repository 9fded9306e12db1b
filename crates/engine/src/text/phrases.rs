//! The parts that many sentences share.

use std::fmt::{self, Display};

use super::names::{soldiers, unit_name};
use crate::{
    model::{Board, Cell, Direction, Key, RouteNamed, Setting, Size, SquadSpec},
    words::listed,
};

/// As `format!`, but with room for a usual sentence from the start. Growing into it takes longer
/// than writing it.
macro_rules! say {
    ($($sentence:tt)+) => {{
        let mut text = String::with_capacity(80);
        std::fmt::Write::write_fmt(&mut text, format_args!($($sentence)+)).ok();
        text
    }};
}
pub(super) use say;

pub(crate) fn place_name<'a>(key: &'a Key, setting: &'a Setting) -> &'a str {
    setting.map.places.find(key).map_or(key, |place| setting.map.label(place))
}

/// A place by its village, if it has no name of its own.
pub(crate) fn labelled<'a>(key: &'a Key, board: &'a Board) -> &'a str {
    board.setting.map.places.find(key).map_or(key, |place| board.label(place))
}

pub(crate) fn faction_name<'a>(key: &'a Key, setting: &'a Setting) -> &'a str {
    setting.factions.find(key).map_or(key, |faction| &setting.factions[faction].name)
}

/// `to C by way of A and B`, from the places entered.
pub(crate) fn by_way_of(
    entered: impl DoubleEndedIterator<Item: Display> + ExactSizeIterator + Clone,
) -> impl Display {
    fmt::from_fn(move |f| {
        let mut passed = entered.clone();
        match passed.next_back() {
            None => f.write_str("nowhere"),
            Some(end) if passed.len() == 0 => write!(f, "to {end}"),
            Some(end) => write!(f, "to {end} by way of {}", listed(passed, "and")),
        }
    })
}

/// `commander (captain) with 30 archer and 10 knight`.
pub(crate) fn troops_of(
    commander: Option<&Key>,
    squads: &[SquadSpec],
    setting: &Setting,
) -> impl Display {
    let each = squads.iter().map(|squad| soldiers(squad.count, &squad.unit, setting));
    let all = listed(each, "and");
    fmt::from_fn(move |f| match commander.map(|unit| unit_name(unit, 1, setting)) {
        Some(commander) if squads.is_empty() => write!(f, "commander ({commander}) alone"),
        Some(commander) => write!(f, "commander ({commander}) with {all}"),
        None => all.fmt(f),
    })
}

/// `route from A to B`.
pub(crate) fn route_between(RouteNamed { between: [from, to], .. }: &RouteNamed) -> String {
    format!("route from {from} to {to}")
}

/// A figure that may have been rounded. Below 10 rounding changes nothing.
pub(crate) fn about(number: u64, exact: bool) -> impl Display {
    fmt::from_fn(
        move |f| if exact || number < 10 { number.fmt(f) } else { write!(f, "about {number}") },
    )
}

/// Says which ids a grid has.
pub(crate) fn extent(size: Size) -> String {
    let (first, last) = (Cell { column: 1, row: 1 }, Cell { column: size.width, row: size.height });
    format!("the map runs from `{}` to `{}`, column then row", size.key(first), size.key(last))
}

/// `NE or SE`.
pub(crate) fn either_side(sides: &[Direction]) -> String {
    listed(sides.iter().map(|side| side.word()), "or").to_string()
}
