//! Choosing among plans by playing each ahead, on a world made from the computer's own view.

use std::cmp::Reverse;

use super::{general::General, survey::Survey, temper::Temper, ways::Ways};
use crate::{
    model::{FactionId, Rulings, World},
    turn::{Orders, resolve},
    view::View,
};

/// Only so many rivals get orders, so that the work is the same in any company.
const MOST_RIVALS: usize = 2;
/// In gold. A later plan must beat an earlier by this much, since one lucky battle proves little.
const DOUBT: i64 = 60;
/// In places. A second turn ahead costs several times as much as the first, so only a small map
/// gets it.
const SMALL_MAP: usize = 40;

pub(super) fn best_plan(survey: &Survey, mut plans: Vec<String>, seed: &str) -> String {
    let mut rivals = Vec::from_iter(survey.rivals.keys().copied());
    rivals.sort_by_key(|rival| Reverse(survey.rivals[rival]));
    rivals.truncate(MOST_RIVALS);
    plans.dedup();
    if plans.len() == 1 || rivals.is_empty() {
        return plans.into_iter().next().unwrap_or_default();
    }
    let (world, rulings) =
        (survey.view.imagined(|place| survey.militia(place)), Rulings::approving());
    let sketches = |world: &World, factions: &[FactionId], temper| -> Orders {
        let sketch = |&faction| {
            (
                faction,
                sketch(&View::ruled(world, Some(faction), &rulings), faction, survey.ways, temper),
            )
        };
        factions.iter().filter(|&&faction| world.board.is_playing(faction)).map(sketch).collect()
    };
    let everybody = [&rivals[..], &[survey.faction]].concat();
    let guesses = Temper::FEARED.map(|temper| sketches(&world, &rivals, temper));
    let is_small = world.setting().map.places.ids().len() <= SMALL_MAP;
    let outcome = |plan: &String, trial: usize| {
        let (mut orders, seed) = (guesses[trial].clone(), format!("{seed} foreseen {trial}"));
        orders.insert(survey.faction, plan.clone());
        let mut after = resolve(&world, &orders, &rulings, &seed).world;
        if is_small && after.board.conclusion.is_none() {
            after = resolve(&after, &sketches(&after, &everybody, Temper::STRIKE), &rulings, &seed)
                .world;
        }
        lead(survey, &after)
    };
    let weighed = plans.into_iter().zip(0..).map(|(plan, rank)| {
        let leads = Vec::from_iter((0..guesses.len()).map(|trial| outcome(&plan, trial)));
        // The worst case counts twice.
        (leads.iter().chain(leads.iter().min()).sum::<i64>() - rank * DOUBT, plan)
    });
    weighed.max().map(|(_, plan)| plan).unwrap_or_default()
}

/// A faction's marches and battles, without its trade or its spending.
fn sketch(view: &View, faction: FactionId, ways: &Ways, temper: Temper) -> String {
    let survey = Survey::of(view, faction, ways);
    let mut general = General::mustered(&survey);
    general.campaign(temper);
    general.lines
}

/// How far the computer's team is ahead of as many average rivals.
fn lead(survey: &Survey, world: &World) -> i64 {
    let fortunes = survey.stakes.fortunes(world);
    let rivals =
        Vec::from_iter(survey.view.board.contenders().filter(|&other| survey.is_rival(other)));
    let team = survey.view.setting().team(survey.faction);
    let [ours, theirs] =
        [team, &rivals].map(|side| side.iter().map(|&one| fortunes[one]).sum::<i64>());
    ours - theirs * team.len() as i64 / rivals.len().max(1) as i64
}
