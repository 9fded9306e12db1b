//! Alliances, and resigning.

use super::Meanings;
use crate::{
    model::{FactionId, Setting},
    orders::{DiplomacyEffect, DiplomacyRefusal, DiplomacyWarning},
};

pub(super) const DIPLOMACY_HELP: Meanings = &[
    ("alliance", "with no army's id; also “accept”, “withdraw” and “leave”"),
    ("resign", "leave the campaign"),
];

pub(super) fn diplomacy_refusal(refusal: &DiplomacyRefusal, setting: &Setting) -> String {
    let name = |faction: FactionId| &setting.factions[faction].name;
    match *refusal {
        DiplomacyRefusal::AllianceUsage => {
            "write it as `alliance offer FACTION`; also `accept`, `withdraw` and `leave`".to_owned()
        }
        DiplomacyRefusal::ResignUsage => {
            "to leave the campaign, write `resign for good`".to_owned()
        }
        DiplomacyRefusal::OwnFaction => "that is your own faction".to_owned(),
        DiplomacyRefusal::NotAllied(other) => format!("you are not allied with {}", name(other)),
        DiplomacyRefusal::TeamIsForGood(other) => {
            format!("{} is of your team, and so your ally for good", name(other))
        }
        DiplomacyRefusal::AlreadyAllied(other) => {
            format!("you are already allied with {}; `alliance leave` ends that", name(other))
        }
        DiplomacyRefusal::NoOfferToWithdraw(other) => {
            format!("you have no standing offer to {}", name(other))
        }
        DiplomacyRefusal::NobodyToAnswer(other) => {
            format!("{} has no player to answer", name(other))
        }
    }
}

pub(super) fn diplomacy_warning(warning: &DiplomacyWarning, setting: &Setting) -> String {
    match *warning {
        DiplomacyWarning::ResigningIsFinal => {
            "once the turn has run, this can't be taken back".to_owned()
        }
        DiplomacyWarning::NoOfferToAccept(other) => {
            format!(
                "{} has made no offer yet, so this counts as yours",
                setting.factions[other].name
            )
        }
    }
}

pub(super) fn diplomacy_effect(effect: DiplomacyEffect, setting: &Setting) -> String {
    let name = |faction: FactionId| &setting.factions[faction].name;
    match effect {
        DiplomacyEffect::Offers(other) => format!("Offers {} an alliance.", name(other)),
        DiplomacyEffect::Accepts(other) => {
            format!("Accepts the offer of {}: you are allies from the next turn on.", name(other))
        }
        DiplomacyEffect::Withdraws(other) => format!("Withdraws the offer to {}.", name(other)),
        DiplomacyEffect::Leaves(other) => {
            format!("Leaves the alliance with {}, from the next turn on.", name(other))
        }
        DiplomacyEffect::Resigns => "You resign when this turn ends.".to_owned(),
    }
}
