//! B4: a battle in words, round by round.

use std::fmt::{self, Display};

use super::{
    names::{ArmyNames, side_names, unit_name},
    phrases::{about, faction_name, place_name, say},
};
use crate::{
    model::{Key, Setting, Stage, on_spot},
    rules::Ending,
    turn::{Battle, SquadAccount},
    words::listed,
};

pub fn battle_headline(battle: &Battle, setting: &Setting) -> String {
    let [attacker, defender] = &side_names(battle, setting);
    let (winner, loser) =
        if battle.winner == battle.attacker { (attacker, defender) } else { (defender, attacker) };
    let rounds = match battle.rounds.iter().filter(|round| !round.pursuit).count() {
        1 => "1 round".to_owned(),
        rounds => format!("{rounds} rounds"),
    };
    let ending = match battle.ending {
        Ending::Routed => format!("{winner} won; {loser} routed after {rounds}"),
        Ending::Destroyed => {
            format!("{winner} won; the force of {loser} was destroyed in {rounds}")
        }
        Ending::Withdrew => format!("{winner} won; {loser} gave up after {rounds}"),
        Ending::Ruled => format!("{winner} won; the GM ruled it so"),
        Ending::Drawn => "the GM ruled it a draw".to_owned(),
    };
    let deed = match battle.stage {
        Stage::Field => format!("attacked {defender}"),
        Stage::Storm => format!("stormed the fort of {defender}"),
    };
    format!(
        "Battle at {}: {attacker} {deed}, and {ending}.",
        on_spot(place_name(&battle.at, setting), battle.spot)
    )
}

pub(super) fn battle_account(battle: &Battle, setting: &Setting, names: &ArmyNames) -> Vec<String> {
    let side_names = side_names(battle, setting);
    let sides = [(&battle.attacker, &side_names[0]), (&battle.defender, &side_names[1])];
    let mut lines = Vec::from_iter(roll_call(battle, setting, names));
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
        let broke = broke.map(|squad| {
            fmt::from_fn(|f| {
                write!(
                    f,
                    "{} ({})",
                    unit_name(&squad.unit, squad.count, setting),
                    army_of(squad, names)
                )
            })
        });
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
        let bereaved = battle.squads.iter().filter(|squad| {
            battle.side_of(&squad.faction) == battle.side_of(side) && squad.lost > 0
        });
        lines.push(match bereaved.clone().next() {
            None => say!("Losses of {name}: none."),
            Some(_) => {
                let losses = bereaved.map(|squad| troops(battle, squad, squad.lost, setting));
                say!("Losses of {name}: {}.", listed(losses, "and"))
            }
        });
    }
    lines
}

/// The squads of each army and militia, the attacker's first.
pub(super) fn by_army(battle: &Battle) -> impl Iterator<Item = &[SquadAccount]> {
    battle.squads.chunk_by(|a, b| (&a.army, &a.faction) == (&b.army, &b.faction))
}

/// A line for each army.
fn roll_call(
    battle: &Battle,
    setting: &Setting,
    names: &ArmyNames,
) -> impl Iterator<Item = String> {
    by_army(battle).map(|army| {
        let members = army.iter().map(|squad| troops(battle, squad, squad.count, setting));
        let hunger = if army[0].hungry { ", hungry" } else { "" };
        say!(
            "{}, {}{hunger}: {}.",
            faction_name(&army[0].faction, setting),
            army_of(&army[0], names),
            listed(members, "and")
        )
    })
}

pub(super) fn troops(
    battle: &Battle,
    squad: &SquadAccount,
    number: u64,
    setting: &Setting,
) -> impl Display {
    fmt::from_fn(move |f| match (squad.commander, unit_name(&squad.unit, number, setting)) {
        (true, unit) => write!(f, "commander ({unit})"),
        (false, unit) => write!(f, "{} {unit}", figure(battle, &squad.faction, number)),
    })
}

fn figure(battle: &Battle, faction: &Key, number: u64) -> impl Display {
    about(
        number,
        battle
            .rounded
            .as_ref()
            .is_none_or(|enemy| battle.side_of(enemy) != battle.side_of(faction)),
    )
}

fn army_of<'a>(squad: &'a SquadAccount, names: &'a ArmyNames) -> &'a str {
    squad.army.as_ref().map_or("local defence", |id| names.name(id).unwrap_or(id))
}
