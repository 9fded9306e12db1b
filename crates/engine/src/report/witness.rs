//! V1, V2: which events a faction learns of, and how exactly.

use crate::{
    FactionId, Key, View,
    event::{Battle, Event, Moved},
    rules::Fog,
    view::rounded,
};

/// A place counts as seen if it was in sight when the turn began or when it ended.
pub(super) fn witnessed<'a>(
    events: impl Iterator<Item = &'a Event>,
    reader: FactionId,
    before: &'a View,
    after: &'a View,
) -> impl Iterator<Item = Event> {
    let setting = after.setting();
    let own = setting.factions.key(reader);
    let no_fog = after.fog == Fog::None;
    let is_own = move |faction: &Key| own == faction;
    let is_ally = |faction: &Key| setting.factions.find(faction).is_some_and(|other| before.is_friend(other));
    let saw =
        move |at: &Key| setting.map.places.find(at).is_some_and(|at| before.scene(at).or(after.scene(at)).is_some());

    events.filter_map(move |event| {
        let known = match event {
            Event::Battle(battle) if !no_fog => return battle_as_seen(battle, is_own, saw(&battle.at)),
            Event::Battle(_) | Event::BattleSeen { .. } => no_fog,
            Event::Bonus { faction, .. }
            | Event::Refused { faction, .. }
            | Event::Gave { faction, .. }
            | Event::Failed { faction, .. }
            | Event::Halted { faction, .. }
            | Event::Cargo { faction, .. }
            | Event::Income { faction, .. }
            | Event::Recruited { faction, .. }
            | Event::DefenceRaised { faction, .. }
            | Event::LevyFailed { faction, .. }
            | Event::Wrecked { faction, .. }
            | Event::Stranded { faction, .. }
            | Event::Moved(Moved { faction, .. }) => is_own(faction),
            Event::Retreated(part) => is_own(&part.faction) || no_fog,
            Event::Alliance { faction, with, .. } => is_own(faction) || is_own(with),
            Event::Season { .. } | Event::Out { .. } | Event::Ended(_) => true,
            Event::Meeting { factions, .. } => factions.iter().any(is_own),
            Event::Found { faction, by, at, .. } => is_own(faction) || is_own(by) || (is_ally(by) && saw(at)),
            Event::Bridge { faction, at, .. } => is_own(faction) || saw(at),
            Event::Captured { at, .. } => saw(at),
            Event::FortTaken { at, from, .. } => is_own(from) || saw(at),
            // Whoever held it when the turn began hears what became of it.
            Event::Village { village, faction, at, .. } => {
                let was_own = before.board.village(village).is_some_and(|one| Some(one.faction) == after.faction);
                is_own(faction) || was_own || saw(at)
            }
            Event::RouteProposed { route } => is_own(&route.faction),
            // Allies hear of the routes that serve them, but not the GM's notes.
            Event::RouteApproved { route, .. } | Event::RouteEnded { route, .. } if !is_own(&route.faction) => {
                let mut served = before.routes.iter().chain(&after.routes);
                return served.any(|known| known.id == route.route).then(|| without_note(event));
            }
            Event::RouteApproved { .. } | Event::RouteEnded { .. } => true,
            Event::RulingUnused { .. } | Event::RouteRulingUnused { .. } => false,
        };
        known.then(|| event.clone())
    })
}

fn without_note(event: &Event) -> Event {
    let mut event = event.clone();
    if let Event::RouteApproved { note, .. } | Event::RouteEnded { note, .. } = &mut event {
        *note = None;
    }
    event
}

/// A side gets the whole account with the enemy's figures rounded, and a bystander only the result.
fn battle_as_seen(battle: &Battle, is_own: impl Fn(&Key) -> bool, in_sight: bool) -> Option<Event> {
    let Battle { at, attacker, defender, winner, .. } = battle;
    let attacking = is_own(attacker);
    if !attacking && !is_own(defender) {
        let (at, attacker, defender, winner) = (at.clone(), attacker.clone(), defender.clone(), winner.clone());
        return in_sight.then_some(Event::BattleSeen { at, attacker, defender, winner });
    }
    let enemy = if attacking { defender } else { attacker };
    let mut seen = Battle { rounded: Some(enemy.clone()), ..battle.clone() };
    for squad in seen.squads.iter_mut().filter(|squad| squad.faction == *enemy) {
        (squad.count, squad.lost) = (rounded(squad.count), rounded(squad.lost));
    }
    for round in &mut seen.rounds {
        let lost = if attacking { &mut round.defender_lost } else { &mut round.attacker_lost };
        *lost = rounded(*lost);
    }
    Some(Event::Battle(Box::new(seen)))
}
