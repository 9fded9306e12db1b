//! What can be wrong with any line, or with a name in it.

use crate::{
    model::{Board, Setting},
    orders::{
        LARGEST_ORDERS, LONGEST_LINE, LineRefusal, LineWarning, MOST_ACTIONS, MOST_LINES,
        NameRefusal,
    },
    text::{phrases::extent, reasons::hindrance},
    words::{alternatives, list},
};

pub(super) fn line_refusal(refusal: &LineRefusal, board: &Board) -> String {
    match refusal {
        LineRefusal::OrdersTooLong => {
            format!(
                "orders are limited to {MOST_LINES} lines and {} KiB, so none was read",
                LARGEST_ORDERS >> 10
            )
        }
        LineRefusal::WrongTurn { meant } => format!(
            "these orders are for turn {meant}, but this is turn {}, so none was taken; if you \
             mean them, change the number",
            board.turn
        ),
        LineRefusal::AfterEnd => "this comes after `END`; move it above".to_owned(),
        LineRefusal::LineTooLong => format!("a line is limited to {LONGEST_LINE} characters"),
        LineRefusal::NoArmyNamed { verb, example } => {
            format!("start with the army's id, as in `{example} {verb} …`")
        }
        LineRefusal::NoVerb { army } => format!("say what it should do, such as `{army} defend`"),
        LineRefusal::UnknownOrder(unknown) => unknown.to_string(),
        LineRefusal::NoFaction => "the GM has no faction".to_owned(),
        LineRefusal::ArmyIsEmptied { army } => {
            format!("{army} gives away all its troops, and so ceases to be")
        }
        LineRefusal::SeveralLines => "give one order at a time".to_owned(),
        LineRefusal::NotInForce { verb } => format!("this campaign's rules have no `{verb}`"),
        LineRefusal::NoOrder => "that is no order".to_owned(),
    }
}

pub(super) fn line_warning(warning: &LineWarning, setting: &Setting) -> String {
    match warning {
        LineWarning::OtherCampaign => {
            format!(
                "this campaign is `{}`; make sure that these orders are meant for it",
                setting.tag
            )
        }
        LineWarning::TooFewToHold => format!(
            "troops that cost under {} gold are a party, which takes no place and storms no \
             fort, so this will fail unless more join them",
            setting.rules.land.party
        ),
        LineWarning::RecruitsStayBehind { army, at } => format!(
            "{army} won't end the turn at {}, so these recruits will stay there as an army of \
             their own",
            setting.map.label(*at)
        ),
        LineWarning::ShuttleWaits(reason) => {
            format!("it will wait for now: {}", hindrance(reason, setting))
        }
        LineWarning::Skipped => {
            format!(
                "this is skipped: only an army's last {MOST_ACTIONS} moves and stances are read"
            )
        }
        LineWarning::ReplacesLine { line } => {
            format!("this replaces line {line}: an army has one move or stance a turn")
        }
        LineWarning::SpoiltByTransfers(reason) => {
            format!(
                "after the transfers on other lines this will fail: {}",
                hindrance(reason, setting)
            )
        }
    }
}

pub(super) fn name_refusal(refusal: &NameRefusal) -> String {
    let did_you_mean =
        |nearest: &Option<String>| nearest.as_ref().map(|name| format!("; did you mean `{name}`?"));
    match refusal {
        NameRefusal::UnknownArmy { typed, nearest, own } => {
            let all = (!own.is_empty()).then(|| format!("; you have {}", list(own, "and")));
            format!(
                "you have no army `{typed}`{}",
                all.or(did_you_mean(nearest)).unwrap_or_default()
            )
        }
        NameRefusal::UnknownPlace { typed, nearest } => {
            let advice =
                did_you_mean(nearest).unwrap_or("; use an id or a name from the map".to_owned());
            format!("there is no place `{typed}`{advice}")
        }
        NameRefusal::PlaceNotKnown { typed } => format!("you know of no place `{typed}`"),
        NameRefusal::PlaceOffTheGrid { typed, size } => {
            format!("there is no place `{typed}`; {}", extent(*size))
        }
        NameRefusal::SeveralPlacesNamed => {
            "`to` takes one place; for a list of steps write `move`, then the places".to_owned()
        }
        NameRefusal::AmbiguousPlace { count, ids } => {
            format!("{count} places have this name; use its id: {}", alternatives(ids))
        }
        NameRefusal::AmbiguousVillage { typed, count, ids } => {
            format!("{count} villages are called {typed}; use an id: {}", alternatives(ids))
        }
        NameRefusal::UnknownVillage(unknown)
        | NameRefusal::UnknownUnit(unknown)
        | NameRefusal::UnknownFaction(unknown) => unknown.to_string(),
        NameRefusal::NoNumberOfTroops => {
            "give a number from 1 up, or `all`, and then the unit type".to_owned()
        }
        NameRefusal::NumberIsSplit => "write the number without commas or spaces".to_owned(),
    }
}
