//! What a player's page is made of: menus, cards, goals, trials, and the words of a report.

use std::collections::BTreeMap;

use serde_json::json;
use turnpike_engine::{
    orders::Draft,
    report::Phase,
    text::{ArmyCard, Goal, Menu, Receipt, Rehearsal, Report},
    view::View,
};

use crate::game::{Game, army};

fn red(game: &Game) -> View<'_> {
    View::of(&game.world, game.faction("red"))
}

fn words(report: &Report) -> String {
    let lines =
        report.events.iter().flat_map(|told| [&told.summary].into_iter().chain(&told.details));
    Vec::from_iter(lines.map(String::as_str)).join("\n")
}

#[track_caller]
fn assert_tells(game: &Game, part: &str) {
    let told = words(&game.report("red"));
    assert!(told.contains(part), "expected {part:?} in:\n{told}");
}

#[test]
fn troops_have_proper_plurals_which_orders_can_use() {
    let game = Game::new(&["armies.r1 = { faction = 'red', at = 1, commander = 'captain', squads = [
        { unit = 'archer', count = 1 }, { unit = 'lizardman', count = 2 }, { unit = 'harpy', count = 3 },
        { unit = 'light-infantry', count = 4 }, { unit = 'great-eagle', count = 5 }] }"]);
    let (view, order) = (red(&game), "r1 detach 2 lizardmen");
    assert_eq!(game.check("red", order).refused, []);
    assert_eq!(
        ArmyCard::all(&Draft::new(&view, ""), &Receipt::default())[0].troops,
        "commander (captain) with 1 archer, 2 lizardmen, 3 harpies, 4 light infantry and 5 \
         great eagles"
    );
}

#[test]
fn a_card_has_an_army_s_order_in_words() {
    let game =
        Game::new(&[&army("r1", "red", 1, 9), &army("r2", "red", 1, 9), "places.2.name = 'Oxley'"]);
    let view = red(&game);
    let cards = ArmyCard::all(&Draft::new(&view, "r2 move to 2"), &Receipt::default());
    assert!(!cards[0].has_orders && cards[0].order.starts_with("No orders"));
    assert!(cards[1].has_orders && cards[1].order.starts_with("It moves to Oxley"));
}

#[test]
fn the_table_of_recruits_counts_what_is_ordered_and_what_is_left() {
    let game = Game::new(&["places.1.fort = 'red'\nfactions.red.treasury = 100"]);
    let view = red(&game);
    let menu =
        Menu::of(&Draft::new(&view, "recruit 7 archer at 1"), None, Some("1"), None).unwrap();
    let row = |name| menu.recruits.iter().find(|row| row.name == name).unwrap();
    assert_eq!((menu.gold_left, row("archers").ordered, row("archers").most), (30, 7, 3));
    assert_eq!((row("griffins").cost, row("griffins").most), (34, 0));
    assert!(menu.recruits.is_sorted_by_key(|row| row.cost));
}

#[test]
fn recruits_for_an_army_that_will_be_elsewhere_are_warned_of() {
    let game = Game::new(&[
        "places.1.fort = 'red'\nfactions.red.treasury = 100",
        &army("r1", "red", 1, 9),
        &army("r2", "red", 2, 9),
    ]);
    for (army, order, is_warned) in [
        ("r1", "", false),
        ("r1", "r1 move to 2", true),
        ("r2", "", true),
        ("r2", "r2 move to 1", false),
    ] {
        let receipt = game.check("red", &format!("recruit 5 archer at 1 for {army}\n{order}"));
        assert_eq!(receipt.warnings.len(), usize::from(is_warned), "{army}, {order}");
    }
}

#[test]
fn an_enemy_s_place_has_what_is_known_of_it_and_the_odds() {
    let game = Game::new(&[&army("r1", "red", 2, 200), &army("b1", "blue", 3, 14)]);
    let view = red(&game);
    let menu = Menu::of(&Draft::new(&view, ""), None, Some("3"), None).unwrap();
    assert!(menu.sighted[0].contains("about 10 strong"));
    assert_eq!(menu.odds, ["r1 would win a battle there 100% of the time."]);
}

#[test]
fn each_goal_has_how_every_side_stands() {
    let game = Game::new(&[
        "victory = { hold = ['2', '3'], share = 75, turn = 9 }\nplaces.3.fort = 'blue'",
    ]);
    let goals = json!(Goal::all(&red(&game)));
    let standing = |goal: usize| {
        json!([
            goals[goal]["target"],
            goals[goal]["sides"][0]["figure"],
            goals[goal]["sides"][0]["name"]
        ])
    };
    assert_eq!(
        [0, 1, 2].map(standing),
        [json!([2, 1, "blue"]), json!([3, 2, "red"]), json!([null, 4, "blue"])]
    );
}

#[test]
fn a_trial_meets_the_guesses_and_refuses_one_that_can_t_be() {
    let game = Game::new(&[&army("r1", "red", 2, 90), &army("b1", "blue", 3, 9)]);
    let rehearsal = Rehearsal::of(&red(&game));
    let against = |army: &str, order: &str| {
        let guesses = BTreeMap::from([(army.to_owned(), order.to_owned())]);
        rehearsal.play("r1 defend", &guesses, "").map(|report| words(&report).contains("Battle at"))
    };
    let (guess, _) = rehearsal
        .rivals(&red(&game))
        .remove(0)
        .guesses
        .into_iter()
        .find(|(order, _)| order == "attack 2")
        .unwrap();
    assert_eq!([against("b1", ""), against("b1", &guess)], [Ok(false), Ok(true)]);
    assert!(against("b1", "patrol\nresign for good").is_err() && against("b9", "patrol").is_err());
}

#[test]
fn in_a_replay_the_loser_is_on_the_field_until_the_retreats() {
    let battle = "orders.blue = 'b1 move to 2'
        rulings.battles.2 = { winner = 'blue', retreat_to = '1', losses.red = 5 }";
    let game = Game::new(&[&army("r1", "red", 2, 20), &army("b1", "blue", 3, 30), battle]);
    let report = game.report("red");
    let after = |phase| {
        let (moment, places) =
            (report.moment(phase, &red(&game)), &game.world.setting().map.places);
        let view = moment.in_view(red(&game));
        let enemy = view.sightings().next().map(|seen| places.key(seen.at).to_string());
        json!([
            places.key(view.armies[0].at),
            view.armies[0].numbers(),
            enemy,
            moment.attacks.len()
        ])
    };
    assert_eq!(after(Phase::Start), json!(["2", 20, "3", 0]));
    assert_eq!(after(Phase::SecondWave), json!(["2", 20, "2", 1]));
    assert_eq!(after(Phase::Battles), json!(["2", 15, "2", 1]));
    assert_eq!(after(Phase::Retreats), json!(["1", 15, "2", 1]));
    assert_eq!(
        [Phase::Battles, Phase::Retreats, Phase::FirstWave].map(|phase| report.during(phase).len()),
        [1, 1, 0]
    );
}

#[test]
fn a_replay_has_no_army_after_it_went_home_or_before_it_was_raised() {
    let orders = "
        rules = { edition = 2, supply.on = false }
        places.3.fort = 'blue'
        factions.blue.treasury = 100
        orders = { red = 'r1 disband all', blue = 'recruit 5 archer at 3' }";
    let game = Game::new(&[&army("r1", "red", 2, 9), orders]);
    let report = game.report("red");
    assert_eq!(report.position.sightings.len(), 1);
    for phase in [Phase::SecondWave, Phase::Retreats] {
        let moment = report.moment(phase, &red(&game));
        let view = moment.in_view(red(&game));
        assert_eq!((view.armies.len(), view.sightings().count()), (0, 0));
    }
}

#[test]
fn an_account_says_what_the_ground_did_and_adds_up_the_losses_of_a_kind() {
    let armies =
        [army("r1", "red", 2, 20), army("r2", "red", 2, 20), army("b1", "blue", 3, 30)].join("\n");
    let attack = "places.3.terrain = 'forest'\norders.red = \"r1 move to 3\\nr2 move to 3\"";
    assert_tells(&Game::new(&[&armies, attack]), "The forest added 1 to the defence of blue.");
    let ruling = "rulings.battles.3 = { winner = 'red', losses = { r1 = 5, r2 = 1 } }";
    assert_tells(&Game::new(&[&armies, attack, ruling]), "Losses of red: 6 foot.");
}

#[test]
fn an_acceptance_is_not_told_as_an_offer() {
    let game = Game::new(&["factions.blue.offers = ['red']\norders.red = 'alliance accept blue'"]);
    assert!(!words(&game.report("red")).contains("offered"));
    assert_tells(&game, "are now allies");
}

#[test]
fn a_traveller_that_turns_back_says_why() {
    let ring = "
        places = { 3.owner = 'red', 4.owner = 'red', 5 = {}, 6 = {}, 7 = {} }
        map.borders = [{ between = [2, 3], features = ['impassable'] }, { between = [3, 4] }, { between = [1, 2] },
                       { between = [1, 5] }, { between = [5, 6] }, { between = [6, 7] }, { between = [7, 4] }]
        units.foot.move = 6
        orders.red = 'r1 travel to 4'";
    assert_tells(&Game::new(&[&army("r1", "red", 2, 9), ring]), "because it can't cross from");
}

#[test]
fn the_result_names_the_places_and_a_report_every_owner() {
    let far = "places = { 1.name = 'Ashford', 2.name = 'Oxley', 9.owner = 'green' }\nvictory.hold = \
         ['1', '2']";
    assert_tells(&Game::new(&[far]), "by holding Ashford and Oxley");
    assert_eq!(
        json!(Game::new(&["places.9.owner = 'green'"]).report("red"))["owners"]["9"],
        "green"
    );
}
