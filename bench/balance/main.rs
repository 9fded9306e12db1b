//! Measures the aims in `docs/balance.md` by playing whole games.
//!
//! `cargo bench -p turnpike-engine --bench balance -- --help`

mod denials;
mod games;
mod tricks;
mod units;

use std::{fs, path::Path};

use clap::{Parser, ValueEnum};
use serde_json::Value;
use turnpike_engine::{
    bot::Level,
    model::World,
    scenario::{Format, Scenario},
};

use self::games::{Player, Series};

const SAMPLES: [&str; 6] =
    ["border-raid", "four-crowns", "river-trade", "iron-road", "river-line", "two-roads"];

#[derive(Parser)]
struct Arguments {
    /// What to measure [default: all but `show`]
    aims: Vec<Aim>,
    /// A sample's id, or the full path of a scenario in TOML [default: every sample]
    #[arg(long, short)]
    scenario: Vec<String>,
    #[arg(long, short, default_value_t = 200)]
    games: usize,
    /// Only the trick of this name. With `show`, it takes the first seat
    #[arg(long, short)]
    trick: Option<String>,
    /// Cargo passes this
    #[arg(long, hide = true)]
    bench: bool,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum Aim {
    /// The computer against itself: seats, lengths, lines of orders and time
    Seats,
    /// Each sparring script, and the easy level, against the computer
    Tricks,
    /// A faction without barges, rails or pontoons
    Denials,
    /// The best buy in each situation, and mixed armies
    Units,
    /// Prints the orders and battles of the game numbered by --games
    Show,
}

fn main() {
    let Arguments { mut aims, scenario, games, trick, .. } = Arguments::parse();
    if aims.is_empty() {
        aims = vec![Aim::Seats, Aim::Tricks, Aim::Denials, Aim::Units];
    }
    let names = if scenario.is_empty() { SAMPLES.map(String::from).into() } else { scenario };
    let mut challengers =
        Vec::from_iter(tricks::ALL.map(|(name, script)| (name, Player::Script(script))));
    challengers.push(("easy", Player::Computer(Level::Easy)));
    challengers.retain(|(name, _)| trick.as_deref().is_none_or(|only| only == *name));
    for name in names {
        let sample = format!("{}/../../config/samples/{name}.toml", env!("CARGO_MANIFEST_DIR"));
        let text = fs::read_to_string(if Path::new(&name).is_absolute() { &name } else { &sample });
        let scenario: Value = toml::from_str(&text.expect("no such scenario")).expect("not TOML");
        let world = load(&scenario);
        if aims.contains(&Aim::Seats) {
            println!("{name}: {}", Series::among_equals(&world, games).of_seats(&world));
        }
        for &(trick, player) in challengers.iter().filter(|_| aims.contains(&Aim::Tricks)) {
            let series = Series::in_each_seat(|_| world.clone(), &world, player, games);
            println!("{name}, {trick}: {}", series.of_the_challenger());
        }
        if let Some((what, deny)) = denials::of(&name).filter(|_| aims.contains(&Aim::Denials)) {
            let denied = |faction: &str| load(&deny(scenario.clone(), faction));
            let series = Series::in_each_seat(denied, &world, Player::Computer(Level::Hard), games);
            println!("{name}, without {what}: {}", series.of_the_challenger());
        }
        if aims.contains(&Aim::Show) {
            games::show(&world, trick.as_ref().map(|_| challengers[0].1), games);
        }
    }
    if aims.contains(&Aim::Units) {
        units::measure();
    }
}

fn load(scenario: &Value) -> World {
    Scenario::load(scenario.to_string().as_bytes(), Format::Json)
        .expect("an invalid scenario")
        .world
}
