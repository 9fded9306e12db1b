//! Measures how fair generated worlds are, by playing whole games on each. See `docs/balance.md`.
//!
//! `cargo bench -p turnpike-maps --bench fairness -- --help`

use std::ops::RangeInclusive;

use clap::Parser;
use rayon::prelude::*;
use turnpike_engine::{bot::play_out, model::Preset};
use turnpike_maps::{Recipe, generate};

/// More than any generated world lasts.
const TURNS: u32 = 50;

#[derive(Parser)]
struct Arguments {
    /// [default: all]
    #[arg(long, short)]
    preset: Vec<Preset>,
    #[arg(long, short, default_values_t = [2, 4])]
    factions: Vec<usize>,
    /// Worlds are made from the seeds 1 to this
    #[arg(long, short, default_value_t = 10)]
    seeds: u32,
    /// On each world
    #[arg(long, short, default_value_t = 60)]
    games: usize,
    #[arg(long)]
    asymmetric: bool,
    /// Cargo passes this
    #[arg(long, hide = true)]
    bench: bool,
}

fn main() {
    let Arguments { preset, factions, seeds, games, asymmetric, .. } = Arguments::parse();
    for preset in if preset.is_empty() { Preset::ALL.into() } else { preset } {
        for &factions in &factions {
            let is_fair = |&seed: &u32| {
                let symmetric = asymmetric.then_some(false);
                let shares = shares(
                    Recipe {
                        preset,
                        factions,
                        seed,
                        symmetric,
                        width: None,
                        height: None,
                        roads: None,
                    },
                    games,
                );
                println!("  seed {seed}: {shares:?}");
                shares.iter().all(|share| aim(factions).contains(share))
            };
            let fair = (1..=seeds).filter(is_fair).count();
            println!("{}, {factions} factions: {fair} of {seeds} worlds are fair", preset.word());
        }
    }
}

/// The percentage of the games that a seat may win.
fn aim(factions: usize) -> RangeInclusive<usize> {
    if factions == 2 { 0..=70 } else { 40 / factions..=180 / factions }
}

fn shares(recipe: Recipe, games: usize) -> Vec<usize> {
    let world = generate(recipe).expect("no world").validate().expect("an invalid world").world;
    let winners =
        |game: usize| play_out(&world, &game.to_string(), TURNS).conclusion.map(|end| end.winners);
    let winners: Vec<_> = (0..games).into_par_iter().filter_map(winners).flatten().collect();
    let share = |seat| {
        let id = world.setting().faction_key(seat);
        100 * winners.iter().filter(|&winner| *winner == id).count() / games
    };
    world.setting().players().map(share).collect()
}
