//! Trying a turn beforehand, on a world made only of what one faction knows, so that it can tell
//! nothing new.

use std::collections::BTreeMap;

use serde::Serialize;

use super::{
    menu::Menu, narrator::Narrator, orders::refusal, phrases::labelled,
    position::describe_sighting, report::Report,
};
use crate::{
    model::{FactionId, Key, Rulings, World},
    orders::{Draft, Refusal, quoted},
    turn::{Event, Orders, resolve},
    view::{Sighting, View},
    words::{fold, unknown},
};

/// Guesses are offered for this many armies, the largest first.
const MOST_GUESSED: usize = 30;

/// Another faction's army, and what a player might expect of it.
#[derive(Debug, Serialize, schemars::JsonSchema)]
pub struct Rival {
    pub army: Key,
    pub summary: String,
    /// Each order, without the army's id, and the same in words.
    pub guesses: Vec<(String, String)>,
}

pub struct Rehearsal {
    world: World,
    faction: Option<FactionId>,
}

impl Rehearsal {
    pub fn of(view: &View) -> Self {
        let militia = |place| view.scene(place).map_or(0, |scene| scene.defence);
        Self { world: view.imagined(militia), faction: view.faction }
    }

    pub fn rivals(&self, view: &View) -> Vec<Rival> {
        let mut seen =
            Vec::from_iter(view.sightings().filter(|seen| view.board.is_playing(seen.faction)));
        seen.retain(|seen| !view.setting().factions[seen.faction].independent);
        seen.sort_by_key(|seen| std::cmp::Reverse(seen.numbers));
        let rival = |seen: &Sighting| Rival {
            army: seen.id.clone(),
            summary: describe_sighting(seen, view),
            guesses: self.guesses(seen),
        };
        seen.into_iter().take(MOST_GUESSED).map(rival).collect()
    }

    /// Its stances and pursuits, and then each place that it could reach.
    fn guesses(&self, seen: &Sighting) -> Vec<(String, String)> {
        let theirs = View::of(&self.world, seen.faction);
        let Ok(menu) = Menu::of(&Draft::new(&theirs, ""), Some(&seen.id), None, None) else {
            return Vec::new();
        };
        let is_a_deed = |words: &str| {
            ["patrol", "storm", "sally"].contains(&words) || words.starts_with("attack ")
        };
        let deeds = menu.choices.iter().filter_map(|choice| {
            let words = choice.order.split_once(' ').filter(|(_, words)| is_a_deed(words))?.1;
            Some((words.to_owned(), choice.effect.clone()))
        });
        let moves = menu.places.keys().map(|place| {
            (
                format!("attack {}", quoted(place)),
                format!("It goes to {}.", labelled(place, theirs.board)),
            )
        });
        deeds.chain(moves).collect()
    }

    /// Plays the faction's orders against one for each other army that `guesses` names, by id. The
    /// rest stay, and the GM approves everything.
    pub fn play(
        &self,
        text: &str,
        guesses: &BTreeMap<String, String>,
        seed: &str,
    ) -> Result<Report, String> {
        if guesses.len() > MOST_GUESSED {
            return Err(format!("guess the orders of at most {MOST_GUESSED} armies"));
        }
        let mut orders = Orders::from_iter(self.faction.map(|own| (own, text.to_owned())));
        let others = self.world.armies().iter().filter(|army| Some(army.faction) != self.faction);
        for (typed, order) in guesses.iter().filter(|(_, order)| !order.trim().is_empty()) {
            let army = others.clone().find(|army| fold(&army.id) == fold(typed));
            let army = army.ok_or_else(|| {
                unknown("army in sight called", typed, others.clone().map(|army| &*army.id))
            })?;
            let (theirs, line) =
                (View::of(&self.world, army.faction), format!("{} {order}", army.id));
            let refused = |why: Box<Refusal>| {
                format!("{typed} couldn't do that: {}", refusal(&why, theirs.board))
            };
            Draft::new(&theirs, "").with(&line).map_err(refused)?;
            *orders.entry(army.faction).or_default() += &(line + "\n");
        }
        let outcome = resolve(&self.world, &orders, &Rulings::approving(), seed);
        let mut report = Narrator::new(&self.world, &outcome).report(self.faction);
        // In this world the others have no money, and no armies out of sight.
        report.events.retain(|told| {
            !matches!(told.facts, Event::Out { .. } | Event::Ended(_) | Event::Countdown { .. })
        });
        Ok(Report { template: String::new(), ..report })
    }
}
