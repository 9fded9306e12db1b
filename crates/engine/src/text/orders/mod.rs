//! What the checker has to say, in words: a file for each family of orders, as in `orders`.

mod cargo;
mod diplomacy;
mod gifts;
mod levies;
mod lines;
mod manoeuvres;
mod moves;
mod naming;
mod postures;
mod routes;
mod stances;
mod trade;
mod transfers;
mod voyages;
mod works;

pub(crate) use self::stances::intent_effect;
use self::{
    cargo::{CARGO_HELP, cargo_effect, cargo_refusal},
    diplomacy::{DIPLOMACY_HELP, diplomacy_effect, diplomacy_refusal, diplomacy_warning},
    gifts::{GIFT_HELP, gift_effect, gift_refusal, payment_effect},
    levies::{LEVY_HELP, levy_effect, levy_refusal},
    lines::{line_refusal, line_warning, name_refusal},
    manoeuvres::{MANOEUVRE_HELP, manoeuvre_refusal},
    moves::{MOVE_HELP, move_refusal, move_warning},
    naming::{NAMING_HELP, naming_refusal},
    postures::{POSTURE_HELP, formation_effect, posture_refusal, refuge_effect},
    routes::{ROUTE_HELP, route_effect, route_refusal, route_warning},
    stances::{STANCE_HELP, stance_refusal},
    trade::{TRADE_HELP, sale_effect, trade_refusal},
    transfers::{
        TRANSFER_HELP, disbanding_effect, transfer_effect, transfer_refusal, transfer_warning,
    },
    voyages::{VOYAGE_HELP, voyage_refusal, voyage_warning},
    works::{WORK_HELP, work_refusal, work_warning},
};
use super::{
    names::{own_title, titled},
    reasons::hindrance_with_advice,
    waters::water_fault,
};
use crate::{
    model::{Board, Setting},
    orders::{Effect, Handover, Refusal, Verb, Warning, verbs},
    view::View,
};

/// Each of a family's verbs, with what it does in a few words.
type Meanings = &'static [(&'static str, &'static str)];

/// The verbs that are of use in a campaign: the ways to write each, and what it does.
pub fn help(setting: &Setting) -> Vec<(String, &'static str)> {
    let listed = verbs().filter(|verb| verb.applies_to(setting) && !verb.forms.is_empty());
    listed.map(|verb| (verb.forms.join(", "), meaning(verb).unwrap_or_default())).collect()
}

pub fn meaning(verb: &Verb) -> Option<&'static str> {
    const ALL: [Meanings; 14] = [
        NAMING_HELP,
        TRADE_HELP,
        GIFT_HELP,
        POSTURE_HELP,
        MOVE_HELP,
        STANCE_HELP,
        VOYAGE_HELP,
        CARGO_HELP,
        WORK_HELP,
        TRANSFER_HELP,
        MANOEUVRE_HELP,
        ROUTE_HELP,
        LEVY_HELP,
        DIPLOMACY_HELP,
    ];
    ALL.into_iter().flatten().find(|(word, _)| *word == verb.word).map(|&(_, meaning)| meaning)
}

/// With what to do about it. `board` is the one that the line was checked on.
pub fn refusal(refusal: &Refusal, board: &Board) -> String {
    match refusal {
        Refusal::Line(why) => line_refusal(why, board),
        Refusal::Name(why) => name_refusal(why),
        Refusal::Hindered(why) => hindrance_with_advice(why, &board.setting),
        Refusal::Water(why) => water_fault(why),
        Refusal::Move(why) => move_refusal(why, &board.setting),
        Refusal::Stance(why) => stance_refusal(why),
        Refusal::Voyage(why) => voyage_refusal(why),
        Refusal::Manoeuvre(why) => manoeuvre_refusal(why),
        Refusal::Transfer(why) => transfer_refusal(why, &board.setting),
        Refusal::Cargo(why) => cargo_refusal(why, &board.setting),
        Refusal::Trade(why) => trade_refusal(why),
        Refusal::Gift(why) => gift_refusal(why),
        Refusal::Posture(why) => posture_refusal(why, &board.setting),
        Refusal::Naming(why) => naming_refusal(why),
        Refusal::Work(why) => work_refusal(why, &board.setting),
        Refusal::Route(why) => route_refusal(why),
        Refusal::Levy(why) => levy_refusal(why, board),
        Refusal::Diplomacy(why) => diplomacy_refusal(why, &board.setting),
    }
}

pub(super) fn warning(warning: &Warning, board: &Board) -> String {
    match warning {
        Warning::Line(what) => line_warning(what, &board.setting),
        Warning::Move(what) => move_warning(what, &board.setting),
        Warning::Voyage(what) => voyage_warning(what, &board.setting),
        Warning::Transfer(what) => transfer_warning(what),
        Warning::Work(what) => work_warning(what),
        Warning::Route(what) => route_warning(what),
        Warning::Diplomacy(what) => diplomacy_warning(what, &board.setting),
    }
}

/// What a line will do and cost, as a sentence.
pub(super) fn effect(effect: &Effect, view: &View) -> String {
    let board = view.board;
    match effect {
        Effect::Action { army, intent } => {
            let caution = if army.avoiding { ", avoiding battle" } else { "" };
            format!(
                "{} {}{caution}.",
                titled(&army.id, army.name.as_deref()),
                intent_effect(intent, army, board)
            )
        }
        Effect::Handover(handover) => {
            format!("{} {}.", own_title(handover.army(), view), handover_effect(handover, board))
        }
        Effect::Payment(payment, left) => payment_effect(*payment, *left, &board.setting),
        Effect::Route(effect) => route_effect(effect),
        Effect::Levy(levy, left) => levy_effect(levy, *left, board),
        Effect::Diplomacy(effect) => diplomacy_effect(*effect, &board.setting),
    }
}

/// To follow the army's id.
fn handover_effect(handover: &Handover, board: &Board) -> String {
    let setting = &*board.setting;
    match handover {
        Handover::Troops { to, troops, detached, .. } => {
            transfer_effect(troops, to, *detached, setting)
        }
        Handover::Cargo { goods, moved, .. } => cargo_effect(goods, moved, board),
        Handover::Disbanded { commander, squads, .. } => {
            disbanding_effect(*commander, squads, setting)
        }
        Handover::Sale { market, wares, .. } => sale_effect(market, wares, board),
        Handover::Gift { gift, .. } => gift_effect(gift, board),
        Handover::Formation { unit, skirmish, .. } => formation_effect(*unit, *skirmish, setting),
        Handover::Name { name, .. } => format!("is now called {name}"),
        Handover::Refuge { at, .. } => refuge_effect(*at, board),
    }
}
