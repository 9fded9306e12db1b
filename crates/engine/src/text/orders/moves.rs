//! Moves of every kind.

use super::Meanings;
use crate::{
    model::{Board, Fog, Setting},
    orders::{March, MoveRefusal, MoveWarning, Passage},
    rules::Journey,
    text::{phrases::by_way_of, reasons::why_stopped},
};

pub(super) const MOVE_HELP: Meanings = &[
    ("move", "by the cheapest way, or by these steps; add “and patrol” to stay outside a fort"),
    ("travel", "over as many turns as it takes"),
    ("attack", "move openly, even if stealthy"),
];

pub(super) fn move_refusal(refusal: &MoveRefusal, setting: &Setting) -> String {
    match refusal {
        MoveRefusal::NoDestination { verb } => {
            format!("say where: `{verb} to PLACE`, by its id or name")
        }
        MoveRefusal::TravelAndPatrol => {
            "`travel` can't end in a patrol; order that once the army is near".to_owned()
        }
        MoveRefusal::NoDiagonals => {
            "there are no diagonal steps in this campaign; use N, E, S or W".to_owned()
        }
        MoveRefusal::NoEastOrWestSide => {
            "a hex has no east or west side; use N, NE, SE, S, SW or NW".to_owned()
        }
        MoveRefusal::StepOffTheMap { from } => {
            let map = if setting.rules.fog == Fog::Explored {
                "the map that you know"
            } else {
                "the map"
            };
            format!("this leads off {map} from {}", setting.map.label(*from))
        }
    }
}

pub(super) fn move_warning(warning: &MoveWarning, setting: &Setting) -> String {
    match warning {
        MoveWarning::StopsShort { at, stop } => {
            format!("it will stop at {}: {}", setting.map.label(*at), why_stopped(stop, setting))
        }
        MoveWarning::MayBeBarred { at, by } => {
            let (at, by) = (setting.map.label(*at), &setting.factions[*by].name);
            format!("an army of {by} will stop it at {at}, unless that army leaves first")
        }
        MoveWarning::GainsUnstealthyTroops => {
            "it gains unstealthy troops on a later line, so it will move openly".to_owned()
        }
        MoveWarning::ShedsTroopsTooLate => {
            "it will move openly; to sneak, give the troops away on an earlier line".to_owned()
        }
        MoveWarning::PartyTakesNothing => format!(
            "by itself it is a party, which takes no place: that needs troops worth {}",
            setting.rules.land.party
        ),
        MoveWarning::EndsInHiding => {
            "it will end in hiding, where it can't patrol; use `attack` to go openly".to_owned()
        }
        MoveWarning::AttacksWithoutPatrolling => {
            "it attacks where it hides, and won't patrol until it is ordered to next turn"
                .to_owned()
        }
    }
}

/// To follow the army's id. `None` if it gets nowhere.
pub(super) fn move_effect(march: &March, board: &Board) -> Option<String> {
    let (Journey { path, stop }, mut steps) = (&march.journey, &march.journey.path.steps[..]);
    let is_a_march = board.setting.is_tactical() && matches!(march.passage, Passage::Steps);
    let verb = match &march.passage {
        Passage::Chase { quarry, .. } => {
            let too_far = if stop.is_some() {
                ", which is out of its reach unless it comes nearer"
            } else {
                ""
            };
            return Some(format!("goes after {quarry}{too_far}"));
        }
        _ if steps.is_empty() => return None,
        Passage::Steps if is_a_march => "marches",
        Passage::Steps => "moves",
        Passage::Shift => {
            steps = &steps[steps.len() - 1..];
            "shifts"
        }
        Passage::River(_) => "follows the river",
        Passage::Barge(_) => "goes by barge",
    };
    let entered = steps.iter().map(|step| board.label_at(step.location()));
    let mut text =
        format!("{} {}", if march.sneaking { "sneaks" } else { verb }, by_way_of(entered));
    if !is_a_march {
        text += &format!(", at a cost of {}", path.cost());
    }
    if march.travelling && march.goal != path.end() {
        text += &format!(", and goes on towards {} next turn", board.setting.map.label(march.goal));
    }
    Some(text + if march.then_patrol { ", and patrols there" } else { "" })
}
