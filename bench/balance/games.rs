//! Playing a series of games on every core, and summing it up.

use std::{
    collections::BTreeMap,
    time::{Duration, Instant},
};

use rayon::prelude::*;
use turnpike_engine::{
    bot::{self, Level},
    model::{Conclusion, FactionId, How, Key, Rulings, World},
    text::Narrator,
    turn::{Event, Orders, Outcome, resolve},
    view::View,
};

/// For a scenario without a last turn.
const LONGEST_GAME: u32 = 60;

#[derive(Clone, Copy)]
pub enum Player {
    Computer(Level),
    Script(fn(&View) -> String),
}

#[derive(Default)]
struct Game {
    challenger: Option<Key>,
    conclusion: Option<Conclusion>,
    /// How many factions the first winner's team has.
    team_size: usize,
    /// For each of the computer's turns.
    lines: Vec<usize>,
    thinking: Duration,
    refused: usize,
}

pub struct Series(Vec<Game>);

fn play(
    world: &World,
    challenger: Option<(FactionId, Player)>,
    number: usize,
    mut watch: impl FnMut(&World, &Orders, &Outcome),
) -> Game {
    let (mut world, rulings, seed) = (world.clone(), Rulings::approving(), number.to_string());
    let mut game = Game {
        challenger: challenger.map(|(seat, _)| world.setting().faction_key(seat)),
        ..Game::default()
    };
    while world.board().conclusion.is_none() && world.turn() <= LONGEST_GAME {
        let mut orders = Orders::new();
        for faction in world.board().contenders() {
            let (view, start) = (View::ruled(&world, Some(faction), &rulings), Instant::now());
            let text =
                match challenger.filter(|&(seat, _)| world.setting().are_one_team(seat, faction)) {
                    Some((_, Player::Script(script))) => script(&view),
                    Some((_, Player::Computer(level))) => bot::orders(&view, level, &seed),
                    None => {
                        let text = bot::orders(&view, Level::Hard, &seed);
                        game.thinking += start.elapsed();
                        game.lines.push(text.lines().count());
                        text
                    }
                };
            orders.insert(faction, text);
        }
        let outcome = resolve(&world, &orders, &rulings, &seed);
        game.refused +=
            outcome.events.iter().filter(|event| matches!(event, Event::Refused { .. })).count();
        watch(&world, &orders, &outcome);
        world = outcome.world;
    }
    let (conclusion, setting) = (world.board().conclusion.clone(), world.setting());
    let winner = conclusion.as_ref().and_then(|end| setting.factions.find(end.winners.first()?));
    Game { conclusion, team_size: winner.map_or(1, |one| setting.team(one).len()), ..game }
}

pub fn show(world: &World, challenger: Option<Player>, number: usize) {
    play(
        world,
        world.board().contenders().next().zip(challenger),
        number,
        |world, orders, outcome| {
            println!("== Turn {}", world.turn());
            for (&faction, text) in orders {
                let (view, setting) = (View::of(world, faction), world.setting());
                let armies = view.armies.iter().map(|army| {
                    format!("{} {}@{}", army.id, army.numbers(), setting.place_key(army.at))
                });
                let (gold, sales) = (view.treasury, world.board().progress[faction].sales);
                println!(
                    "{gold} gold, {sales} sold: {}\n  > {}",
                    Vec::from_iter(armies).join(", "),
                    text.replace('\n', "; ")
                );
            }
            for told in Narrator::new(world, outcome).report(None).events {
                if matches!(
                    told.facts,
                    Event::Battle(_)
                        | Event::Refused { .. }
                        | Event::Failed { .. }
                        | Event::Hungry { .. }
                        | Event::FortTaken { .. }
                        | Event::Countdown { .. }
                        | Event::Ended(_)
                ) {
                    println!("  {}", told.summary);
                }
            }
        },
    );
}

impl Series {
    pub fn among_equals(world: &World, games: usize) -> Self {
        Self(
            (0..games)
                .into_par_iter()
                .map(|number| play(world, None, number, |_, _, _| {}))
                .collect(),
        )
    }

    /// The challenger takes each seat in turn, with its whole team, in the world that is made for that seat.
    pub fn in_each_seat(
        world_for: impl Fn(&str) -> World,
        usual: &World,
        challenger: Player,
        games: usize,
    ) -> Self {
        let seats = Vec::from_iter(
            usual
                .board()
                .contenders()
                .map(|seat| (seat, world_for(&usual.setting().faction_key(seat)))),
        );
        let game = |number: usize| {
            let (seat, world) = &seats[number % seats.len()];
            play(world, Some((*seat, challenger)), number, |_, _, _| {})
        };
        Self((0..games).into_par_iter().map(game).collect())
    }

    /// A win that is shared with other teams counts in part.
    fn share(&self, is_the_winner: impl Fn(&Game, &Key) -> bool) -> f64 {
        let won = |game: &Game| {
            let winners = game.conclusion.as_ref().map_or(&[][..], |end| &end.winners);
            let has_won = winners.iter().any(|winner| is_the_winner(game, winner));
            if has_won { game.team_size as f64 / winners.len() as f64 } else { 0.0 }
        };
        100.0 * self.0.iter().map(won).sum::<f64>() / self.0.len() as f64
    }

    fn percent(&self, test: impl Fn(&Conclusion) -> bool) -> usize {
        100 * self.ends().filter(|end| test(end)).count() / self.0.len()
    }

    fn ends(&self) -> impl Iterator<Item = &Conclusion> {
        self.0.iter().filter_map(|game| game.conclusion.as_ref())
    }

    fn endings(&self) -> String {
        let mut endings = BTreeMap::<_, usize>::new();
        self.ends().for_each(|end| *endings.entry(end.how.word()).or_default() += 1);
        format!(
            "median turn {}, endings {endings:?}",
            median(self.ends().map(|end| end.turn as usize))
        )
    }

    pub fn of_the_challenger(&self) -> String {
        format!(
            "wins {:.0}%; {}",
            self.share(|game, winner| game.challenger.as_ref() == Some(winner)),
            self.endings()
        )
    }

    pub fn of_seats(&self, world: &World) -> String {
        let seats = world.board().contenders().map(|seat| world.setting().faction_key(seat));
        let shares = Vec::from_iter(
            seats.map(|seat| format!("{seat} {:.0}%", self.share(|_, winner| *winner == seat))),
        );
        let lines = self.0.iter().flat_map(|game| game.lines.iter().copied());
        let thinking = self.0.iter().map(|game| game.thinking).sum::<Duration>()
            / lines.clone().count().max(1) as u32;
        format!(
            "{}; {}% last 12 to 30 turns, {}% end before the limit, {}; median {} lines, {thinking:.1?} a turn, {} refused",
            shares.join(", "),
            self.percent(|end| (12..=30).contains(&end.turn)),
            self.percent(
                |end| end.how != How::Score && Some(end.turn) != world.setting().victory.turn
            ),
            self.endings(),
            median(lines),
            self.0.iter().map(|game| game.refused).sum::<usize>(),
        )
    }
}

fn median(figures: impl Iterator<Item = usize>) -> usize {
    let mut figures = Vec::from_iter(figures);
    figures.sort_unstable();
    figures.get(figures.len() / 2).copied().unwrap_or(0)
}
