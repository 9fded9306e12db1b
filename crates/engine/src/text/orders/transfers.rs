//! Troops that change armies.

use super::Meanings;
use crate::{
    model::{Key, LARGEST_CARGO, LARGEST_SQUAD, MOST_SQUADS, Setting, Squad, SquadSpec, UnitId},
    orders::{TransferRefusal, TransferWarning},
    text::{names::soldiers, phrases::troops_of},
    words::listed,
};

pub(super) const TRANSFER_HELP: Meanings = &[
    ("give", "before anybody moves"),
    ("detach", "leave troops, or the slow squads, as a new army"),
    ("merge", "give it every squad"),
    ("disband", "send troops home, so that they eat no more"),
];

pub(super) fn transfer_refusal(refusal: &TransferRefusal, setting: &Setting) -> String {
    match refusal {
        TransferRefusal::GiveUsage => {
            "write it as `give 10 archer to ARMY`, or `give all archer to ARMY`".to_owned()
        }
        TransferRefusal::DetachUsage => {
            "write it as `detach 10 archer`, `detach all archer` or `detach slowest`".to_owned()
        }
        TransferRefusal::DisbandUsage => {
            "write it as `disband 10 archer`, or `disband all`".to_owned()
        }
        TransferRefusal::WouldLoseCargo { army } => {
            format!("{army} could no longer carry its goods; `unload` or `dump` them first")
        }
        TransferRefusal::MergeUsage => "write it as `merge into ARMY`".to_owned(),
        TransferRefusal::NoSlowSquad { army } => format!("no squad slows {army} down"),
        TransferRefusal::NothingToMerge { army } => {
            format!("{army} has no squads, and a commander stays an army of one")
        }
        TransferRefusal::AtArmyCap => {
            format!(
                "a faction has at most {} armies; `merge` some first",
                setting.rules.economy.army_cap
            )
        }
        TransferRefusal::GivesToItself => "an army can't give troops to itself".to_owned(),
        TransferRefusal::InAnotherPlace { taker, here, there } => {
            let [here, there] = [here, there].map(|&place| setting.map.label(place));
            format!("{taker} is at {there}, not {here}, and troops change armies before any move")
        }
        TransferRefusal::ThroughWalls => {
            "nothing passes through the walls of a besieged fort".to_owned()
        }
        TransferRefusal::OnAnotherBank { taker } => {
            format!("{taker} is on another bank, and troops change armies before any move")
        }
        TransferRefusal::TooManySquads => {
            format!("an army has at most {MOST_SQUADS} squads, each of at most {LARGEST_SQUAD}")
        }
        TransferRefusal::TooMuchCargoAboard => {
            format!("a fleet carries at most {LARGEST_CARGO} cargo")
        }
        TransferRefusal::WouldSink { army } => {
            format!("this is open water, and {army} would not have the vessels for its load")
        }
        TransferRefusal::TooFewTroops { army, unit, present } => {
            format!(
                "{army} has {} {} in its squads",
                only(*present),
                setting.unit_name(*unit, *present)
            )
        }
    }
}

/// `only 3`, or `no`.
pub(super) fn only(present: u64) -> String {
    if present == 0 { "no".to_owned() } else { format!("only {present}") }
}

pub(super) fn transfer_warning(warning: &TransferWarning) -> String {
    match warning {
        TransferWarning::ComesOutOfHiding { army } => {
            format!("these troops are not stealthy, so {army} comes out of hiding")
        }
        TransferWarning::CommanderStaysAlone { army } => {
            format!("the commander of {army} stays, as an army of one")
        }
        TransferWarning::CommanderStaysAshore { army } => {
            format!(
                "the commander of {army} stays behind; to go along, `give` the vessels to \
                 {army} instead"
            )
        }
    }
}

pub(super) fn transfer_effect(
    troops: &[(UnitId, u64)],
    to: &Key,
    detached: bool,
    setting: &Setting,
) -> String {
    let troops = listed(
        troops.iter().map(|&(unit, count)| soldiers(count, setting.units.key(unit), setting)),
        "and",
    );
    if detached {
        format!("detaches {troops} as the new army {to}")
    } else {
        format!("gives {troops} to {to}")
    }
}

pub(super) fn disbanding_effect(
    commander: Option<UnitId>,
    squads: &[Squad],
    setting: &Setting,
) -> String {
    format!(
        "sends home {}",
        troops_of(
            commander.map(|unit| setting.units.key(unit)),
            &SquadSpec::all(squads, setting),
            setting
        )
    )
}
