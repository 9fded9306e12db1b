//! B4: a battle in words, round by round.

use std::fmt::{self, Display};

use super::phrases::{about, faction_name, place_name, say};
use crate::{
    model::{Key, Setting, Stage, on_spot},
    rules::Ending,
    turn::{Battle, SquadAccount},
    words::listed,
};

pub(super) fn battle_headline(battle: &Battle, setting: &Setting) -> String {
    let [attacker, defender, winner] =
        [&battle.attacker, &battle.defender, &battle.winner].map(|key| faction_name(key, setting));
    let loser = if battle.winner == battle.attacker { defender } else { attacker };
    let rounds = match battle.rounds.iter().filter(|round| !round.pursuit).count() {
        1 => "1 round".to_owned(),
        rounds => format!("{rounds} rounds"),
    };
    let ending = match battle.ending {
        Ending::Routed => format!("{loser} routed after {rounds}"),
        Ending::Destroyed => format!("the force of {loser} was destroyed in {rounds}"),
        Ending::Withdrew => format!("{loser} gave up after {rounds}"),
        Ending::Ruled => "the GM ruled it so".to_owned(),
    };
    let deed = match battle.stage {
        Stage::Field => format!("attacked {defender}"),
        Stage::Storm => format!("stormed the fort of {defender}"),
    };
    format!(
        "Battle at {}: {attacker} {deed}, and {winner} won; {ending}.",
        on_spot(place_name(&battle.at, setting), battle.spot)
    )
}

pub(super) fn battle_account(battle: &Battle, setting: &Setting) -> Vec<String> {
    let sides =
        [&battle.attacker, &battle.defender].map(|side| (side, faction_name(side, setting)));
    let mut lines = Vec::from_iter(roll_call(battle, setting));
    for (round, number) in battle.rounds.iter().zip(1..) {
        let lost = |(side, name), number| {
            fmt::from_fn(move |f| match number {
                0 => write!(f, "{name} lost none"),
                _ => write!(f, "{name} lost {}", figure(battle, side, number)),
            })
        };
        let range = if round.volley { ", at a distance" } else { "" };
        let [attacker, defender] =
            [lost(sides[0], round.attacker_lost), lost(sides[1], round.defender_lost)];
        let broke = battle.squads.iter().filter(|squad| squad.broke == Some(number));
        let broke =
            broke.map(|squad| fmt::from_fn(|f| write!(f, "{} ({})", squad.unit, army_of(squad))));
        lines.push(match broke.clone().next() {
            _ if round.pursuit => say!("In the pursuit, {attacker}, {defender}."),
            None => say!("Round {number}{range}: {attacker}, {defender}."),
            Some(_) => say!(
                "Round {number}{range}: {attacker}, {defender}. Broke and ran: {}.",
                listed(broke, "and")
            ),
        });
    }
    for (side, name) in sides {
        let bereaved =
            battle.squads.iter().filter(|squad| squad.faction == *side && squad.lost > 0);
        lines.push(match bereaved.clone().next() {
            None => say!("Losses of {name}: none."),
            Some(_) => {
                let losses = bereaved.map(|squad| troops(battle, squad, squad.lost));
                say!("Losses of {name}: {}.", listed(losses, "and"))
            }
        });
    }
    lines
}

/// B5: what two players need to fight a battle on a tabletop: a heading, and a line for each army
/// with its numbers.
pub fn order_of_battle(battle: &Battle, setting: &Setting) -> Vec<String> {
    let [attacker, defender] =
        [&battle.attacker, &battle.defender].map(|key| faction_name(key, setting));
    let deed = match battle.stage {
        Stage::Field => "attacks",
        Stage::Storm => "storms the fort of",
    };
    let terrain = setting
        .map
        .places
        .find(&battle.at)
        .map(|at| format!(" The terrain is {}.", setting.terrain_key(at)));
    let field = on_spot(place_name(&battle.at, setting), battle.spot);
    let heading =
        format!("At {field}, {attacker} {deed} {defender}.{}", terrain.unwrap_or_default());
    [heading].into_iter().chain(roll_call(battle, setting)).collect()
}

/// A line for each army, the attacker's first.
fn roll_call(battle: &Battle, setting: &Setting) -> impl Iterator<Item = String> {
    battle.squads.chunk_by(|a, b| (&a.army, &a.faction) == (&b.army, &b.faction)).map(|army| {
        let members = army.iter().map(|squad| troops(battle, squad, squad.count));
        say!(
            "{}, {}: {}.",
            faction_name(&army[0].faction, setting),
            army_of(&army[0]),
            listed(members, "and")
        )
    })
}

fn troops(battle: &Battle, squad: &SquadAccount, number: u64) -> impl Display {
    fmt::from_fn(move |f| match squad.commander {
        true => write!(f, "commander ({})", squad.unit),
        false => write!(f, "{} {}", figure(battle, &squad.faction, number), squad.unit),
    })
}

fn figure(battle: &Battle, side: &Key, number: u64) -> impl Display {
    about(number, battle.rounded.as_ref() != Some(side))
}

fn army_of(squad: &SquadAccount) -> &str {
    squad.army.as_deref().unwrap_or("local defence")
}
