//! Whole games between computer players, so that a GM can judge a scenario's balance.

use std::collections::BTreeMap;

use serde::Serialize;

use super::Level;
use crate::{
    model::{Conclusion, Key, Rulings, World},
    turn::{Event, Orders, Outcome, resolve},
    view::View,
};

/// How a game went.
pub struct Playout {
    /// `None` if nobody had won when the turns ran out.
    pub conclusion: Option<Conclusion>,
    pub deeds: BTreeMap<Key, Deeds>,
}

/// What one faction did in a whole game.
#[derive(Clone, Copy, Debug, Default, Serialize)]
pub struct Deeds {
    /// The gold that it took in sales.
    pub traded: u64,
    /// In soldiers.
    pub starved: u64,
    pub recruited: u64,
}

/// One turn with the computer in every seat, and a GM who approves everything.
pub fn play_turn(world: &World, seed: &str) -> Outcome {
    let rulings = Rulings::approving();
    let orders = |faction| {
        (faction, super::orders(&View::ruled(world, Some(faction), &rulings), Level::Hard, seed))
    };
    resolve(world, &world.board.contenders().map(orders).collect::<Orders>(), &rulings, seed)
}

pub fn play_out(world: &World, seed: &str, turns: u32) -> Playout {
    let (mut world, mut deeds) = (world.clone(), BTreeMap::<_, Deeds>::new());
    for _ in 0..turns {
        let outcome = play_turn(&world, seed);
        for event in outcome.events {
            match event {
                Event::Sold { faction, gold, .. } => {
                    deeds.entry(faction).or_default().traded += gold
                }
                Event::Recruited { faction, count, .. } => {
                    deeds.entry(faction).or_default().recruited += count
                }
                Event::Hungry { faction, lost, .. } => {
                    deeds.entry(faction).or_default().starved +=
                        lost.iter().map(|squad| squad.count).sum::<u64>();
                }
                _ => {}
            }
        }
        world = outcome.world;
        if world.board.conclusion.is_some() {
            break;
        }
    }
    Playout { conclusion: world.board.conclusion, deeds }
}
