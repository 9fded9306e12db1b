//! The computer player. It has a faction's [`View`] and writes orders as text, exactly as a person
//! does. It remembers nothing from one turn to the next.
//!
//! It surveys what it can see, and sees to its trade and its villages. Then it draws up a campaign
//! in each of a few tempers, plays each ahead on a world made from its view, and keeps the best.

mod advance;
mod boats;
mod chokes;
mod columns;
mod foresight;
mod general;

mod larder;
mod marching;
mod might;
mod mustering;
mod objectives;
mod settling;
mod simulation;
mod spending;
mod stakes;
mod survey;
mod temper;
mod trade;
mod ways;

pub use self::simulation::{Deeds, Playout, play_out, play_turn};
use self::{foresight::best_plan, general::General, survey::Survey, temper::Temper, ways::Ways};
use crate::{model::Seed, view::View};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Level {
    /// For a first game. It doesn't look ahead, attacks only at long odds, and keeps a small army.
    Easy,
    Hard,
}

/// The same view and seed give the same orders.
pub fn orders(view: &View, level: Level, seed: &str) -> String {
    let Some(faction) = view.faction else { return String::new() };
    let mut dice = Seed { text: seed, turn: view.board.turn }
        .dice("computer", &[view.setting().factions.key(faction)]);
    let ways = Ways::of(view.board, faction);
    let mut survey = Survey::of(view, faction, &ways);
    survey.add_whims(&mut dice);
    if level == Level::Hard {
        survey.add_chokes();
    }
    let mut general = General::mustered(&survey);
    general.run_trade(level);
    general.build();
    let plan = |&temper: &Temper| {
        let mut general = general.clone();
        general.campaign(temper);
        general.spend(level);
        general.lines
    };
    match level {
        Level::Easy => plan(&Temper::TIMID),
        Level::Hard => best_plan(&survey, Vec::from_iter(Temper::ALL.iter().map(plan)), seed),
    }
}
