//! What is wrong with a world as a game, though the rules allow it.

use std::collections::BTreeSet;

use turnpike_engine::{
    model::{FactionId, Victory, World},
    text::victory_conditions,
    words::list,
};

use crate::{
    colours::{Palette, are_alike},
    geometry::graph::UNREACHABLE,
    realms::footpaths,
};

/// Among more factions than this, some colours must be alike, and emblems tell them apart.
const MOST_COLOURS: usize = 12;

pub fn advice(world: &World) -> Vec<String> {
    let setting = world.setting();
    let players = Vec::from_iter(setting.players());
    if players.is_empty() {
        return vec!["There is no faction to play. Add some under Factions.".to_owned()];
    }
    let has_armies = BTreeSet::from_iter(world.armies().iter().map(|army| army.faction));
    let unarmed = players.iter().filter(|player| !has_armies.contains(player));
    let unarmed = Vec::from_iter(unarmed.map(|&player| &setting.factions[player].name).take(10));
    let unarmed = (!unarmed.is_empty())
        .then(|| format!("There is no army on the map for {}.", list(&unarmed, "or")));
    [unarmed, unwinnable(world, &players), alike_colours(world, &players)]
        .into_iter()
        .flatten()
        .collect()
}

fn unwinnable(world: &World, players: &[FactionId]) -> Option<String> {
    let setting = world.setting();
    if victory_conditions(setting, None).is_empty() {
        return Some(
            "Nobody can win, since there is no condition of victory. Set one under Name, \
            rules and victory."
                .to_owned(),
        );
    }
    let ways = || players.iter().flat_map(|&player| setting.ways_to_win(player));
    // Those who can cross water may get anywhere.
    let is_afoot = world.armies().iter().all(|army| !army.is_fleet(setting));
    if !is_afoot
        || world.armies().is_empty()
        || ways().any(|way| way.turn.is_some() || way.trade.is_some())
    {
        return None;
    }
    let (paths, armies) = (
        footpaths(world.board()),
        world.armies().iter().filter(|army| players.contains(&army.faction)),
    );
    let steps = paths.steps_from(armies.clone().map(|army| army.at.index()));
    let from_one = paths.steps_from(armies.clone().take(1).map(|army| army.at.index()));
    let land =
        Vec::from_iter(setting.map.places.ids().filter(|&place| setting.terrain(place).is_land()));
    let reached = land.iter().filter(|place| steps[place.index()] != UNREACHABLE).count();
    let can_all_meet = armies.clone().all(|army| from_one[army.at.index()] != UNREACHABLE);
    let is_possible = |way: &Victory| {
        let goals = way.hold.iter().filter_map(|key| setting.map.places.find(key));
        let within_reach = goals.filter(|goal| steps[goal.index()] != UNREACHABLE).count();
        way.last_standing && can_all_meet
            || way.share.is_some_and(|share| 100 * reached >= usize::from(share) * land.len())
            || !way.hold.is_empty() && within_reach >= way.hold_count.unwrap_or(way.hold.len())
    };
    let advice = "It may be that nobody can win, since the armies can't walk to all that they must \
        take. Add a bridge or a ford, or a last turn.";
    (!ways().any(is_possible)).then(|| advice.to_owned())
}

fn alike_colours(world: &World, players: &[FactionId]) -> Option<String> {
    let (setting, players) =
        (world.setting(), Some(players).filter(|all| all.len() <= MOST_COLOURS)?);
    let palette = Palette::of(setting);
    let mut pairs = players
        .iter()
        .flat_map(|&one| players.iter().map(move |&other| [one, other]))
        .filter(|[a, b]| a < b);
    let pair = pairs.find(|&[a, b]| are_alike(&palette.get(a).colour, &palette.get(b).colour))?;
    let [one, other] = pair.map(|faction| &setting.factions[faction].name);
    Some(format!("{one} and {other} have nearly the same colour. Change one under Factions."))
}
