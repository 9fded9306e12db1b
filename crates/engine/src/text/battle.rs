//! B4: a battle in words, round by round.

use std::collections::BTreeMap;
use std::fmt::{self, Display};

use super::{
    names::{ArmyNames, side_names, unit_name},
    phrases::{about, faction_name, place_name, say},
};
use crate::{
    model::{Key, Setting, Stage, World, on_spot},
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
    for (side, (_, name)) in sides.into_iter().enumerate() {
        let lost = losses(battle, side);
        lines.push(match lost.is_empty() {
            true => say!("Losses of {name}: none."),
            false => {
                let each = lost.iter().map(|&(squad, lost)| troops(battle, squad, lost, setting));
                say!("Losses of {name}: {}.", listed(each, "and"))
            }
        });
    }
    lines
}

/// A side's dead, with the first squad of each unit type. Each commander stands alone.
fn losses(battle: &Battle, side: usize) -> Vec<(&SquadAccount, u64)> {
    let (mut totals, mut positions) = (Vec::new(), BTreeMap::new());
    for squad in battle.squads_of(side).filter(|squad| squad.lost > 0) {
        let next = totals.len();
        let position =
            if squad.commander { next } else { *positions.entry(&squad.unit).or_insert(next) };
        totals.extend((position == next).then_some((squad, 0)));
        totals[position].1 += squad.lost;
    }
    totals
}

/// What the ground, the walls and hunger did, where they did anything. `before` is the world that
/// the turn began with.
pub(super) fn circumstances(battle: &Battle, before: &World) -> Vec<String> {
    let setting = before.setting();
    let Some(place) = setting.map.places.find(&battle.at).filter(|_| !battle.is_ruled()) else {
        return Vec::new();
    };
    let (names, cover) = (side_names(battle, setting), setting.terrain(place).cover);
    let ground = match battle.stage {
        Stage::Field => (cover > 0).then(|| {
            say!("The {} added {cover} to the defence of {}.", setting.terrain_key(place), names[1])
        }),
        Stage::Storm => Some(match setting.rules.battle.walls_after(before.locals[place].siege) {
            0 => "The walls were worn away, and protected nobody.".to_owned(),
            walls => say!("The walls added {walls} to the protection of {}.", names[1]),
        }),
    };
    let is_hungry = |side: &usize| battle.squads_of(*side).any(|squad| squad.hungry);
    let morale = setting.rules.supply.hunger_morale;
    let hunger = (0..2).filter(is_hungry).map(|side| {
        say!("Hunger took {morale} off the morale of the unfed troops of {}.", names[side])
    });
    ground.into_iter().chain(hunger).collect()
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
