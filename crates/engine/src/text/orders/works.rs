//! Work on villages.

use super::Meanings;
use crate::{
    model::{Army, Board, Setting, Waters},
    orders::{LONGEST_VILLAGE_NAME, Task, WorkRefusal, WorkWarning},
    text::{goods::turns, phrases::either_side},
    words::list,
};

pub(super) const WORK_HELP: Meanings = &[
    ("found", "where the army stands; by the water, add “side SE” for the side that it is on"),
    ("build", "in your village, so that flotillas can start and stop there"),
    ("fortify", "where the army stands; it goes on until the fort is done"),
    ("abandon", "give up your own"),
    ("raze", "destroy the one where the army stands"),
];

pub(super) fn work_refusal(refusal: &WorkRefusal, setting: &Setting) -> String {
    match refusal {
        WorkRefusal::NoVillageName => "give it a name: `found village NAME`".to_owned(),
        WorkRefusal::WorkCostsTooMuch { cost, left } => {
            format!("this costs {cost}, and your other lines leave {left}")
        }
        WorkRefusal::BuildUsage if setting.rules.land.fort_turns > 0 => {
            "write it as `build meeting house` or `build fort`".to_owned()
        }
        WorkRefusal::BuildUsage => "write it as `build meeting house`".to_owned(),
        WorkRefusal::NoLandForVillage { at } => {
            format!("no village can stand on {}", setting.terrain_key(*at))
        }
        WorkRefusal::UnfitVillageName => format!(
            "a village's name starts with a letter, and has up to {LONGEST_VILLAGE_NAME} \
             letters, digits, spaces and hyphens"
        ),
        WorkRefusal::VillageNameTaken { name } => {
            format!("`{name}` already means something else in an order; choose another name")
        }
        WorkRefusal::VillageFoundedTwice { name, line } => {
            format!("line {line} founds a village called `{name}` already; choose another name")
        }
    }
}

pub(super) fn work_warning(warning: &WorkWarning) -> String {
    match warning {
        WorkWarning::SideNotNamed { village, wet } => {
            format!(
                "no route can reach {village} until its side is named; add `side` and {}",
                either_side(wet)
            )
        }
        WorkWarning::RoutesEndWithVillage { routes } => {
            format!("the routes that end there go with it: {}", list(routes, "and"))
        }
    }
}

pub(super) fn work_effect(task: &Task, army: &Army, board: &Board) -> String {
    let figures = &board.setting.rules.land;
    let price = |cost| if cost > 0 { format!(", for {cost}") } else { String::new() };
    match task {
        Task::Found { name, side } => {
            let facing = Waters::of(&board.setting)
                .zip(*side)
                .and_then(|(waters, side)| waters.facing(army.at, side));
            let side =
                facing.map(|side| format!(", on its {} side", side.word())).unwrap_or_default();
            let settlers = if figures.settlers > 0 {
                format!(", where {} of its soldiers settle", figures.settlers)
            } else {
                String::new()
            };
            format!(
                "founds {name} at {}{side}{}{settlers}",
                board.setting.map.label(army.at),
                price(figures.village_cost)
            )
        }
        Task::Build(id) => format!(
            "builds a meeting house in {}{}",
            board.village_name(id),
            price(figures.meeting_house_cost)
        ),
        Task::Fortify => format!(
            "works on a fort at {}, which takes {} in all{}",
            board.label(army.at),
            turns(figures.fort_turns),
            price(figures.fort_cost)
        ),
        Task::Abandon(id) => format!("abandons {}", board.village_name(id)),
        Task::Raze(id) => format!("razes {}", board.village_name(id)),
    }
}
