use std::path::PathBuf;

use anyhow::{Result, anyhow, ensure};
use rayon::prelude::*;
use serde::Serialize;
use turnpike_engine::{
    bot::{Deeds, Playout, play_out},
    model::{Conclusion, How, Key, Keyed, Victory, World},
    scenario::Scenario,
    text,
};

use crate::files;

/// Plays a scenario out with computer players, and prints who won, how soon and how often, and how
/// much each side traded, starved and recruited
///
/// A scenario that doesn't say how it is won is played to the last side standing.
#[derive(clap::Args)]
#[command(after_help = "Example: turnpike simulate raid.toml --games 200")]
pub struct Simulate {
    /// A .toml or .json scenario
    scenario: PathBuf,
    /// How many games to play
    #[arg(long, default_value_t = 100, value_name = "N",
        value_parser = clap::value_parser!(u32).range(1..=100_000))]
    games: u32,
    /// After this many turns a game counts as unfinished
    #[arg(long, default_value_t = 100, value_name = "N",
        value_parser = clap::value_parser!(u32).range(1..=10_000))]
    turns: u32,
    /// The source of the dice; the same seed gives the same games
    #[arg(long, value_name = "TEXT", default_value = "", hide_default_value = true)]
    seed: String,
    /// Prints JSON instead of a table
    #[arg(long)]
    json: bool,
}

#[derive(Serialize)]
struct Tally {
    games: u32,
    /// A shared win counts for each winner.
    factions: Keyed<Share>,
    /// By the way that they ended.
    endings: Keyed<Share>,
    draws: usize,
    unfinished: usize,
    /// For each faction, the average of a game.
    deeds: Keyed<Deeds>,
}

#[derive(Serialize)]
struct Share {
    games: usize,
    median_turn: Option<u32>,
}

impl Simulate {
    pub fn execute(self) -> Result<()> {
        let world = winnable(files::unfinished_world(&self.scenario)?)?;
        ensure!(
            world.board().contenders().next().is_some(),
            "{} has no faction to play",
            self.scenario.display()
        );
        let progress = files::progress(self.games as usize, "Games");
        let play = |game| {
            let result = play_out(&world, &format!("{} {game}", self.seed), self.turns);
            progress.inc(1);
            result
        };
        let results: Vec<_> = (0..self.games).into_par_iter().map(play).collect();
        drop(progress);
        let tally = Tally::of(&world, self.games, &results);
        files::print(&if self.json {
            serde_json::to_string(&tally)? + "\n"
        } else {
            tally.table(self.turns)
        })
    }
}

fn winnable(world: World) -> Result<World> {
    if !text::victory_conditions(world.setting(), None).is_empty() {
        return Ok(world);
    }
    let mut scenario = Scenario::of(&world);
    scenario.victory = Victory { last_standing: true, ..Victory::default() };
    Ok(scenario
        .validate()
        .map_err(|faults| anyhow!("the scenario could not be rebuilt: {faults:?}"))?
        .world)
}

impl Tally {
    fn of(world: &World, games: u32, playouts: &[Playout]) -> Self {
        let results = Vec::from_iter(playouts.iter().filter_map(|game| game.conclusion.as_ref()));
        let deeds = |faction: Key| {
            let average = |figure: fn(&Deeds) -> u64| {
                playouts.iter().filter_map(|game| game.deeds.get(&faction)).map(figure).sum::<u64>()
                    / u64::from(games)
            };
            let [traded, starved, recruited] = [
                average(|one| one.traded),
                average(|one| one.starved),
                average(|one| one.recruited),
            ];
            (faction, Deeds { traded, starved, recruited })
        };
        let share = |counts: &dyn Fn(&Conclusion) -> bool| {
            let mut turns: Vec<_> =
                results.iter().filter(|result| counts(result)).map(|result| result.turn).collect();
            turns.sort_unstable();
            Share { games: turns.len(), median_turn: turns.get(turns.len() / 2).copied() }
        };
        let factions = Vec::from_iter(
            world.board().contenders().map(|faction| world.setting().faction_key(faction)),
        );
        let endings =
            How::ALL.iter().map(|&how| (Key::from(how.word()), share(&|result| result.how == how)));
        Self {
            games,
            deeds: factions.iter().cloned().map(deeds).collect(),
            factions: factions
                .iter()
                .map(|key| (key.clone(), share(&|result| result.winners.contains(key))))
                .collect(),
            endings: endings.filter(|(_, share)| share.games > 0).collect(),
            draws: share(&|result| result.winners.is_empty()).games,
            unfinished: games as usize - results.len(),
        }
    }

    fn table(&self, turns: u32) -> String {
        let mut text = String::new();
        for (heading, rows) in [("Winner", &self.factions), ("Ending", &self.endings)] {
            text += &format!("{heading:<16}{:>7}{:>7}{:>13}\n", "Games", "Share", "Median turn");
            for (key, Share { games, median_turn }) in rows.iter() {
                let (percent, turn) = (
                    100.0 * *games as f64 / f64::from(self.games),
                    median_turn.map_or("-".to_owned(), |turn| turn.to_string()),
                );
                text += &format!("{key:<16}{games:>7}{percent:>6.0}%{turn:>13}\n");
            }
            text.push('\n');
        }
        text += &format!("{:<16}{:>7}{:>9}{:>11}\n", "In a game", "Traded", "Starved", "Recruited");
        for (key, Deeds { traded, starved, recruited }) in self.deeds.iter() {
            text += &format!("{key:<16}{traded:>7}{starved:>9}{recruited:>11}\n");
        }
        text + &format!(
            "\nOf {} games, {} were drawn and {} were unfinished after {turns} turns.\n",
            self.games, self.draws, self.unfinished
        )
    }
}
