//! B4: a battle in words, round by round.

use super::wording::{about, faction, on_spot, place};
use crate::{
    Key,
    board::Setting,
    event::{Battle, Ending, SquadAccount, Stage},
    words::list,
};

pub(super) fn headline(battle: &Battle, setting: &Setting) -> String {
    let [attacker, defender, winner] =
        [&battle.attacker, &battle.defender, &battle.winner].map(|key| faction(key, setting));
    let loser = if battle.winner == battle.attacker { defender } else { attacker };
    let rounds = match battle.rounds.len() {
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
        on_spot(place(&battle.at, setting), battle.spot)
    )
}

pub(super) fn account(battle: &Battle, setting: &Setting) -> Vec<String> {
    let figure = |side: &Key, number| about(number, battle.rounded.as_ref() != Some(side));
    let sides = [&battle.attacker, &battle.defender];
    let squads_of = |side: &Key| battle.squads.iter().filter(|squad| squad.faction == *side).collect::<Vec<_>>();
    let troops = |squad: &SquadAccount, number| {
        if squad.commander {
            format!("commander ({})", squad.unit)
        } else {
            format!("{} {}", figure(&squad.faction, number), squad.unit)
        }
    };
    let mut lines = Vec::new();

    for side in sides {
        for army in squads_of(side).chunk_by(|a, b| a.army == b.army) {
            let members: Vec<_> = army.iter().map(|squad| troops(squad, squad.count)).collect();
            lines.push(format!("{}, {}: {}.", faction(side, setting), army_of(army[0]), list(&members, "and")));
        }
    }
    for (round, number) in battle.rounds.iter().zip(1..) {
        let lost = |side: &Key, number| match number {
            0 => format!("{} lost none", faction(side, setting)),
            _ => format!("{} lost {}", faction(side, setting), figure(side, number)),
        };
        let broke = battle.squads.iter().filter(|squad| squad.broke == Some(number));
        let broke: Vec<_> = broke.map(|squad| format!("{} ({})", squad.unit, army_of(squad))).collect();
        lines.push(format!(
            "Round {number}{}: {}, {}.{}",
            if round.volley { ", at a distance" } else { "" },
            lost(sides[0], round.attacker_lost),
            lost(sides[1], round.defender_lost),
            if broke.is_empty() { String::new() } else { format!(" Broke and ran: {}.", list(&broke, "and")) },
        ));
    }
    for side in sides {
        let losses: Vec<_> =
            squads_of(side).into_iter().filter(|squad| squad.lost > 0).map(|squad| troops(squad, squad.lost)).collect();
        let losses = if losses.is_empty() { "none".to_owned() } else { list(&losses, "and") };
        lines.push(format!("Losses of {}: {losses}.", faction(side, setting)));
    }
    lines
}

fn army_of(squad: &SquadAccount) -> &str {
    squad.army.as_deref().unwrap_or("local defence")
}
