//! J and D: what teams, rulings and couriers do over many seeds, and who is told.

use serde_json::json;
use turnpike_engine::{
    text,
    turn::{Event, Outcome},
};

use crate::game::{Game, army, assert_near, at, battles, numbers};

const SECOND_EDITION: &str = "rules = { edition = 2, supply.on = false }";
const TEAM: &str = "factions = { red.team = 'West', green.team = 'West' }";

/// How often two corps of 12,000, from 1 and from 4, take 2 from blue's 18,000.
fn two_corps_win(second: &str, bond: &str) -> usize {
    let armies = [
        army("r1", "red", 1, 12_000),
        army("x1", second, 4, 12_000),
        army("b1", "blue", 2, 18_000),
    ];
    let orders = match second {
        "red" => r#"orders.red = "r1 move to 2\nx1 move to 2""#,
        _ => "orders = { red = 'r1 move to 2', green = 'x1 move to 2' }",
    };
    let land = format!("places = {{ 2.owner = 'blue', 4.owner = '{second}' }}");
    let game = Game::new(&[SECOND_EDITION, bond, &land, &armies.join("\n"), orders]);
    game.sample().percent(|turn| at(turn, "b1") != "2")
}

#[test]
fn two_corps_of_a_team_do_as_well_as_one_player_s() {
    let under_one_player = two_corps_win("red", "");
    assert_near(two_corps_win("green", TEAM), under_one_player);
    let as_allies =
        two_corps_win("green", "factions = { red.allies = ['green'], green.allies = ['red'] }");
    assert!(as_allies + 30 < under_one_player, "{as_allies}% against {under_one_player}%");
}

#[test]
fn a_ruled_retreat_never_costs_more_than_was_ruled() {
    let ruling = "
        orders.blue = 'b1 move to 2'
        rulings.battles.2 = { winner = 'blue', retreat_to = '1', losses.red = 500 }";
    let armies = [army("r1", "red", 2, 12_000), army("b1", "blue", 3, 18_000)].join("\n");
    let sample = Game::new(&[SECOND_EDITION, &armies, ruling]).sample_of(100);
    assert!(sample.always(|turn| battles(turn).len() == 1));
    assert!(sample.always(|turn| (at(turn, "r1"), numbers(turn, "r1")) == ("1", 11_500)));
}

/// Red, at 1, writes to green, at 4. The only way is through 2, where blue has so many soldiers.
fn despatch_past(soldiers: u64, layer: &str) -> Game {
    let post = "
        rules.couriers = 2
        places.2.owner = 'blue'
        rulings.despatches.one = { from = 'red', to = 'green' }";
    let armies =
        [army("r1", "red", 1, 20), army("g1", "green", 4, 20), army("b1", "blue", 2, soldiers)];
    Game::new(&[SECOND_EDITION, TEAM, post, &armies.join("\n"), layer])
}

fn is_taken(turn: &Outcome) -> bool {
    turn.events.iter().any(|event| matches!(event, Event::Despatch { captor: Some(_), .. }))
}

#[test]
fn a_force_takes_half_of_the_couriers_who_pass_it_and_a_party_none() {
    assert_near(despatch_past(50, "").sample().percent(is_taken), 50);
    assert_eq!(despatch_past(3, "").sample_of(50).percent(is_taken), 0);
}

#[test]
fn only_whoever_gets_a_despatch_hears_of_it() {
    let readers = |risk: u8| {
        let game = despatch_past(50, &format!("rules.courier_risk = {risk}"));
        let is_told = |faction: &&str| {
            let told = game.report(faction).events;
            told.iter().any(|told| matches!(told.facts, Event::Despatch { .. }))
        };
        Vec::from_iter(["red", "green", "blue"].into_iter().filter(is_told))
    };
    assert_eq!(readers(0), ["green"]);
    assert_eq!(readers(100), ["blue"]);
}

#[test]
fn without_shared_sight_a_team_mate_s_armies_and_what_they_see_are_unknown() {
    let far_apart = "
        places.5.owner = 'green'
        map.borders = [{ between = [1, 2] }, { between = [2, 3] }, { between = [3, 4] },
                       { between = [4, 5] }]
        armies.g1 = { faction = 'green', at = 4, commander = 'foot', name = 'Far Corps' }
        armies.b1 = { faction = 'blue', at = 5, commander = 'foot' }";
    let red_knows_of = |shared: bool| {
        let sight = format!("rules.shared_sight = {shared}");
        let report = json!(Game::new(&[SECOND_EDITION, TEAM, far_apart, &sight]).report("red"));
        ["\"g1\"", "Far Corps", "\"b1\""].map(|word| report.to_string().contains(word))
    };
    assert_eq!(red_knows_of(true), [true; 3]);
    assert_eq!(red_knows_of(false), [false; 3]);
}

#[test]
fn a_faction_s_briefing_and_aims_are_its_own() {
    let secret = "
        places.3.name = 'Ashby'
        factions.red = { briefing = 'Cross by night.', victory.hold = ['3'] }";
    let game = Game::new(&[SECOND_EDITION, secret]);
    let told = |faction| {
        let (setting, reader) = (game.world.setting(), Some(game.faction(faction)));
        let briefing = text::briefing_for(setting, reader).unwrap_or_default();
        let aims = text::victory_conditions(setting, reader).concat();
        [briefing.contains("by night"), aims.contains("Ashby")]
    };
    assert_eq!([told("red"), told("blue")], [[true; 2], [false; 2]]);
}
