//! Whole games of each sample, with the computer in every seat.

use std::{collections::BTreeSet, fs};

use serde_json::{Value, json};
use turnpike_engine::{
    bot::{self, Level, play_turn},
    model::{Rulings, Stage, World},
    turn::{self, Event, Moved, VillageDeed},
    view::View,
};

use super::{
    accounts::assert_accounted_for,
    campaign::{Played, load},
    replay::bytes,
    secrecy::assert_nothing_leaks,
};
use crate::game::{Game, merged, state, table};

fn sample(folder: &str, id: &str) -> Value {
    table(
        &fs::read_to_string(format!(
            "{}/../../config/{folder}/{id}.toml",
            env!("CARGO_MANIFEST_DIR")
        ))
        .unwrap(),
    )
}

/// Plays to the end, checking every turn, and expects these deeds. It does so again under
/// `explored` fog, and in the first edition, for a few turns.
fn play(id: &str, deeds: &[&str]) {
    let (rulings, mut seen) = (Rulings::approving(), BTreeSet::new());
    for (folder, fog, turns) in [
        ("samples", "armies", u32::MAX),
        ("samples", "explored", 6),
        ("first-edition", "armies", 6),
    ] {
        let mut world = load(&merged(sample(folder, id), json!({ "rules": { "fog": fog } })));
        let last_turn = world.setting().victory.turn.unwrap();
        while world.board().conclusion.is_none() && world.turn() <= turns {
            assert!(world.turn() <= last_turn);
            let orders = |faction| {
                (
                    faction,
                    bot::orders(&View::ruled(&world, Some(faction), &rulings), Level::Hard, fog),
                )
            };
            let orders = world.board().contenders().map(orders).collect();
            let outcome = turn::resolve(&world, &orders, &rulings, fog);
            let refused: Vec<_> =
                outcome.events.iter().filter(|one| matches!(one, Event::Refused { .. })).collect();
            assert!(refused.is_empty(), "{refused:?}");
            assert_eq!(bytes(&play_turn(&load(&state(&world)), fog)), bytes(&outcome));
            assert_in_order(&outcome.world);
            seen.extend(
                outcome.events.iter().filter_map(|event| deed(event, &world, &outcome.world)),
            );

            let played = Played { before: world, orders, outcome };
            assert_accounted_for(&played);
            // It has the computer think four times over.
            if played.before.turn().is_multiple_of(4) {
                assert_nothing_leaks(&played);
            }
            world = played.outcome.world;
        }
    }
    assert!(deeds.iter().all(|deed| seen.contains(deed)), "only {seen:?}");
}

/// Nobody is in an enemy's fort, and no enemies larger than parties are left facing each other in
/// the field.
fn assert_in_order(world: &World) {
    let (board, armies) = (world.board(), world.armies());
    let in_the_field =
        || armies.iter().filter(|army| !army.inside && !army.hidden && army.numbers() >= 13);
    for army in armies {
        assert!(army.numbers() > 0 && !(army.inside && army.hidden), "{army:?}");
        assert!(!army.inside || board.places[army.at].fort == Some(army.faction), "{army:?}");
    }
    for army in in_the_field() {
        assert!(
            in_the_field()
                .all(|other| other.location() != army.location() || other.faction == army.faction),
            "{army:?}"
        );
    }
}

fn deed(event: &Event, before: &World, after: &World) -> Option<&'static str> {
    let has_fort =
        |at| after.board().places[before.setting().map.places.find(at).unwrap()].fort.is_some();
    match event {
        Event::Captured { at, .. } => Some(if has_fort(at) { "besieges" } else { "expands" }),
        Event::Battle(battle) if battle.stage == Stage::Storm => Some("storms"),
        Event::Battle(battle) if battle.spot.is_some() => Some("fights on a spot"),
        Event::Recruited { unit, .. } if ["archer", "rifles", "jaeger"].contains(&&**unit) => {
            Some("mixes troops")
        }
        Event::Recruited { .. } => Some("recruits"),
        Event::Village { deed: VillageDeed::Founded, .. } => Some("settles"),
        Event::RouteApproved { .. } => Some("proposes routes"),
        Event::Bonus { .. } => Some("asks for the bonus"),
        Event::Sold { .. } => Some("trades"),
        Event::Bridge { laid: true, .. } => Some("lays a pontoon"),
        Event::Moved(Moved { sides, .. }) if !sides.is_empty() => Some("uses routes"),
        Event::Moved(Moved { wave: 1, .. }) => Some("reinforces"),
        _ => None,
    }
}

#[test]
fn border_raid() {
    play(
        "border-raid",
        &["expands", "recruits", "mixes troops", "reinforces", "besieges", "storms"],
    );
}

#[test]
fn four_crowns() {
    play(
        "four-crowns",
        &["expands", "recruits", "mixes troops", "reinforces", "besieges", "storms"],
    );
}

#[test]
fn river_trade() {
    play(
        "river-trade",
        &[
            "expands",
            "recruits",
            "settles",
            "proposes routes",
            "uses routes",
            "trades",
            "asks for the bonus",
        ],
    );
}

#[test]
fn iron_road() {
    play("iron-road", &["expands", "recruits", "mixes troops", "reinforces", "settles"]);
}

#[test]
fn river_line() {
    play(
        "river-line",
        &["expands", "recruits", "reinforces", "fights on a spot", "lays a pontoon"],
    );
}

#[test]
fn the_easy_level_loses_from_either_seat() {
    let (opening, rulings) = (load(&sample("samples", "border-raid")), Rulings::approving());
    for gentle in opening.board().contenders() {
        let mut world = opening.clone();
        while world.board().conclusion.is_none() {
            let orders = |faction| {
                let level = if faction == gentle { Level::Easy } else { Level::Hard };
                (faction, bot::orders(&View::ruled(&world, Some(faction), &rulings), level, ""))
            };
            world = turn::resolve(
                &world,
                &world.board().contenders().map(orders).collect(),
                &rulings,
                "",
            )
            .world;
        }
        assert!(
            !world
                .board()
                .conclusion
                .as_ref()
                .unwrap()
                .winners
                .contains(&world.setting().faction_key(gentle))
        );
    }
}

#[test]
fn the_computer_cuts_off_an_army_that_it_could_not_beat() {
    let game = Game::new(&["
        rules = { preset = 'waterways', edition = 2, fog = 'none', land.no_founding = true }
        map.borders = [{ between = [3, 2] }, { between = [2, 4] }, { between = [1, 2] }]
        places = { 2.owner = 'green', 3 = { fort = 'blue', harvest = 20, defence = 400 }, 4 = { owner = 'blue', terrain = 'desert' } }
        units.post.move = 0
        armies.b = { faction = 'blue', at = 4, squads = [{ unit = 'post', count = 200 }] }
        armies.r = { faction = 'red', at = 1, squads = [{ unit = 'warrior', count = 10 }] }"]);
    let orders = |level| bot::orders(&View::of(&game.world, game.faction("red")), level, "");
    assert_eq!(orders(Level::Hard), "r attack 2\n");
}

#[test]
fn the_computer_leaves_a_guard_in_its_fort() {
    let mut world = load(&sample("samples", "border-raid"));
    for _ in 0..2 {
        world = play_turn(&world, "").world;
    }
    for (place, _) in
        world.board().places.iter_enumerated().filter(|(_, holding)| holding.fort.is_some())
    {
        assert!(
            world
                .armies()
                .iter()
                .any(|army| army.at == place && army.inside && army.commander.is_none())
        );
    }
}
