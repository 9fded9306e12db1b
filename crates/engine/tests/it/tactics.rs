//! B6 to B8, N7, P4: the second edition's odds.

use turnpike_engine::{
    model::World,
    turn::{Event, Orders, Outcome, resolve},
};

use crate::game::{Game, assert_near, battles};

/// Blue's `b` in 3 attacks red's `r` in 2. Each has the preset's own troops, and nobody needs a
/// commander.
fn battle(red: &str, blue: &str, more: &[&str]) -> Game {
    let army = |id: &str, faction: &str, at: u8, troops: &str| {
        let squad = |squad: &str| {
            let (count, unit) = squad.split_once(' ').unwrap();
            format!("{{ unit = '{unit}', count = {count} }}")
        };
        format!(
            "armies.{id} = {{ faction = '{faction}', at = {at}, squads = [{}] }}",
            Vec::from_iter(troops.split(", ").map(squad)).join(", ")
        )
    };
    let (red, blue) = (army("r", "red", 2, red), army("b", "blue", 3, blue));
    let base = [
        "rules = { preset = 'waterways', edition = 2 }",
        "orders.blue = 'b move to 2'",
        &red,
        &blue,
    ];
    Game::new(&[&base[..], more].concat())
}

fn blue_wins(game: &Game) -> usize {
    game.sample_of(200).percent(|outcome| &*battles(outcome)[0].winner == "blue")
}

fn losses(outcome: &Outcome, unit: &str) -> u64 {
    battles(outcome)[0]
        .squads
        .iter()
        .filter(|squad| &*squad.unit == unit)
        .map(|squad| squad.lost)
        .sum()
}

#[test]
fn dividing_a_force_into_pairs_changes_nothing() {
    let pairs = vec!["2 archer"; 50].join(", ");
    let [whole, divided] =
        ["100 archer", &pairs].map(|red| battle(red, "90 warrior", &[]).sample_of(20).0);
    assert!(whole.iter().any(|outcome| losses(outcome, "archer") > 10));
    for (whole, divided) in whole.iter().zip(&divided) {
        assert_eq!(losses(whole, "archer"), losses(divided, "archer"));
    }
}

#[test]
fn archers_are_deadly_behind_a_line_and_weak_without_one() {
    assert!(blue_wins(&battle("100 warrior", "60 warrior, 40 archer", &[])) > 60);
    assert!(blue_wins(&battle("100 warrior", "100 archer", &[])) < 40);
    let game = battle("20 warrior", "60 warrior, 40 archer", &[]);
    assert!(game.sample_of(20).always(|outcome| losses(outcome, "archer") == 0));
}

#[test]
fn a_charge_needs_open_ground() {
    let on = |terrain| {
        blue_wins(&battle("100 warrior", "72 rider", &[&format!("places.2.terrain = '{terrain}'")]))
    };
    assert!(on("prairie") > 50 && on("forest") < 30, "{} {}", on("prairie"), on("forest"));
}

#[test]
fn only_faster_troops_pursue() {
    let pursues = |blue| {
        battle("40 warrior", blue, &[])
            .sample_of(20)
            .percent(|outcome| battles(outcome)[0].rounds.iter().any(|round| round.pursuit))
    };
    assert_eq!([pursues("100 warrior"), pursues("50 rider")], [0, 100]);
}

#[test]
fn the_faster_an_army_the_likelier_it_avoids_battle() {
    let gets_away = |red| {
        battle(red, "100 warrior", &["orders.red = 'r avoid battle'"])
            .sample()
            .percent(|outcome| battles(outcome).is_empty())
    };
    assert_near(gets_away("20 warrior"), 60);
    assert_near(gets_away("20 rider"), 90);
}

#[test]
fn where_armies_need_commanders_a_patrol_without_one_finds_nobody() {
    let finds = |commander| {
        let layers = [
            "rules.edition = 2",
            "armies.r = { faction = 'red', at = 2, patrol = true, squads = [{ unit = 'foot', \
             count = 50 }] }",
            "armies.b = { faction = 'blue', at = 2, hidden = true, commander = 'scout' }",
            commander,
        ];
        Game::new(&layers).sample_of(50).percent(|outcome| {
            outcome.events.iter().any(|event| matches!(event, Event::Found { .. }))
        })
    };
    assert!(finds("") == 0 && finds("armies.r.commander = 'foot'") > 10);
}

fn wait(game: &Game, turns: usize) -> World {
    (0..turns).fold(game.world.clone(), |world, _| {
        resolve(&world, &Orders::new(), &game.rulings, "wait").world
    })
}

#[test]
fn an_army_cut_off_for_four_turns_loses_to_two_thirds_of_its_size() {
    let game = battle(
        "150 warrior",
        "100 warrior",
        &["places = { 2.terrain = 'desert', 3 = { fort = 'blue', harvest = 20 } }"],
    );
    assert!(blue_wins(&game) < 10);
    assert!(blue_wins(&Game { world: wait(&game, 4), ..game }) > 70);
}

#[test]
fn siege_engines_wear_walls_down_and_hunger_empties_a_fort() {
    let siege = [
        "places.2 = { owner = 'blue', fort = 'red' }",
        "places.3 = { fort = 'blue', harvest = 20 }",
        "armies = { r.inside = true, b.at = 2 }",
    ];
    let worn = |blue| {
        crate::game::state(&wait(&battle("200 warrior", blue, &siege), 1))["places"]["2"]["siege"]
            .clone()
    };
    assert_eq!([worn("50 warrior"), worn("50 warrior, 4 ram")], [1, 2]);
    let game = battle("200 warrior", "50 warrior", &siege);
    let garrison = |turns| wait(&game, turns).army("r").map_or(0, |army| army.numbers());
    assert!(garrison(3) == 200 && garrison(12) < 20, "{} {}", garrison(3), garrison(12));
}
