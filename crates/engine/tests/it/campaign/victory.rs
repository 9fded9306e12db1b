//! C5: the ways to win, and factions that leave or join.

use serde_json::json;
use turnpike_engine::{
    model::How,
    scenario::{Edit, Newcomer},
    text,
    turn::conclude,
    view::View,
};

use super::events;
use crate::game::{Game, army, at, battles, state};

/// Red takes blue's only place in turn 1, and green's in turn 3. Returns the result as `TURN HOW
/// WINNERS`.
fn result(layer: &str) -> Option<String> {
    let mut game = Game::new(&[&army("r1", "red", 2, 9), layer]);
    ["r1 move to 3", "r1 move to 2", "r1 move to 4"].iter().find_map(|order| {
        let end = game.turn(&[("red", order)]).world.board().conclusion.clone()?;
        let winners: Vec<_> = end.winners.iter().map(|winner| &**winner).collect();
        Some(format!("{} {} {}", end.turn, end.how.word(), winners.join(" ")))
    })
}

#[test]
fn each_condition_ends_the_campaign_when_it_is_met() {
    for (layer, expected) in [
        ("", None),
        ("victory.hold = [1, 3, 4]", Some("3 hold red")),
        ("victory = { hold = [1, 3, 4], hold_count = 2 }", Some("1 hold red")),
        ("victory.hold = [1, 4]\nplaces.4.fort = 'green'", None),
        ("victory.share = 75", Some("1 share red")),
        ("victory.share = 76", Some("3 share red")),
        ("victory.share = 75\nplaces.5.terrain = 'sea'", Some("1 share red")),
        ("victory.last_standing = true", Some("3 last-standing red")),
        (
            "victory.last_standing = true\nfactions.green.independent = true",
            Some("1 last-standing red"),
        ),
        (
            "victory.last_standing = true\nfactions = { red.allies = ['green'], green.allies = \
             ['red'] }",
            Some("1 last-standing green red"),
        ),
        ("victory.turn = 2", Some("2 score red")),
        ("victory.turn = 2\nplaces.4.fort = 'green'", Some("2 score green")),
        (
            "victory.turn = 2\nplaces.4.fort = 'green'\nrules.score.fort = 2",
            Some("2 score green red"),
        ),
    ] {
        assert_eq!(result(layer).as_deref(), expected, "{layer}");
    }
}

#[test]
fn a_faction_is_eliminated_only_when_it_has_nothing_left() {
    let standing = |layer: &str| {
        let mut game = Game::new(&[&army("r1", "red", 2, 9), layer]);
        game.turn(&[("red", "r1 move to 3")]);
        game.world.board().is_playing(game.faction("blue"))
    };
    let in_hiding = "armies.b1 = { faction = 'blue', at = 1, commander = 'scout', hidden = true }";
    assert!(!standing("") && standing("places.3.fort = 'blue'") && standing(in_hiding));
}

#[test]
fn a_faction_that_resigns_gives_no_more_orders_but_still_defends() {
    let mut game = Game::new(&[
        &army("r1", "red", 2, 9),
        &army("b1", "blue", 3, 9),
        "factions.blue.offers = ['red']",
    ]);
    game.assert_refuses("resign", "resign for good");
    assert_eq!(events(&game.turn(&[("red", "resign for good")]), "out")[0]["standing"], "resigned");
    assert!(game.saved("/factions/blue/offers").is_null());
    assert_eq!(at(&game.turn(&[("red", "r1 move to 1")]), "r1"), "2");
    assert_eq!(battles(&game.turn(&[("blue", "b1 move to 2")])).len(), 1);
}

#[test]
fn it_is_a_draw_when_everybody_resigns() {
    let mut game = Game::new(&["victory.last_standing = true"]);
    game.turn(&["red", "blue", "green"].map(|faction| (faction, "resign for good")));
    assert_eq!(game.saved("/result/winners"), json!([]));
}

#[test]
fn the_gm_ends_a_campaign_which_moves_nobody_and_lifts_the_fog() {
    let game = Game::new(&[
        "turn = 5\nrules.fog = 'explored'",
        &army("b1", "blue", 4, 14),
        "armies.b1.travel = 2",
    ]);
    let outcome = conclude(&game.world, How::Gm, &[game.faction("red")]);
    let ended = Game::of_case(&state(&outcome.world)).unwrap();
    assert_eq!(ended.saved("/result"), json!({ "turn": 4, "how": "gm", "winners": ["red"] }));
    assert_eq!(at(&outcome, "b1"), "4");
    assert_eq!(
        View::of(&ended.world, ended.faction("red")).sightings().next().unwrap().numbers,
        14
    );
    let draw = conclude(&game.world, How::Gm, &[]).world;
    assert!(text::result(draw.board().conclusion.as_ref().unwrap(), draw.board()).contains("draw"));
}

const FRONTIER: &str = "
    places = { 5 = {}, 6 = {} }
    map.borders = [{ between = [1, 2] }, { between = [2, 5] }, { between = [5, 6] }]
    factions = { red.treasury = 900, blue.treasury = 50, green.treasury = 10 }";

fn admit(game: &Game, id: &str, at: Option<&str>) -> Result<Game, String> {
    let newcomer = Newcomer { id: id.into(), at: at.map(Into::into), ..Newcomer::default() };
    let world = Edit::AddFaction(newcomer).settled(&game.world)?.apply(&game.world)?.world;
    Ok(Game::of_case(&state(&world)).unwrap())
}

#[test]
fn a_newcomer_starts_in_a_free_place_with_a_fort_and_middling_means() {
    let game = Game::new(&[FRONTIER]);
    for (wanted, home) in [(None, "6"), (Some("5"), "5")] {
        let mut game = admit(&game, "amber", wanted).unwrap();
        assert_eq!(game.saved("/armies/amber-1/at"), home);
        assert_eq!(game.saved("/factions/amber/treasury"), 50);
        let turn = game.turn(&[("amber", &format!("recruit 5 archer at {home}"))]);
        assert_eq!(events(&turn, "recruited")[0]["army"], "amber-2");
    }
}

#[test]
fn a_newcomer_needs_a_new_id_and_room() {
    let game = Game::new(&[FRONTIER]);
    assert!(["red", "RED", "two words"].iter().all(|id| admit(&game, id, None).is_err()));
    assert!(admit(&game, "amber", Some("77")).is_err());
    assert!(admit(&game, "amber", Some("1")).is_err_and(|reason| reason.contains("no free land")));
    assert!(
        admit(&Game::new(&[]), "amber", None)
            .is_err_and(|reason| reason.contains("no place is left"))
    );
}

#[test]
fn a_newcomer_gets_land_for_a_middling_income_and_some_turns_of_peace() {
    let wealth = "
        places = { 1.income = 20, 2.income = 20, 3.income = 40, 4.income = 40 }";
    let lands = "
        places = { 5.income = 0, 6.income = 25, 7.income = 25, 8.income = 1 }
        map.borders = [{ between = [1, 2] }, { between = [2, 5] }, { between = [5, 6] },
                       { between = [6, 7] }, { between = [2, 8] }]";
    let game = admit(&Game::new(&[wealth, lands]), "amber", None).unwrap();
    for place in ["6", "7"] {
        assert_eq!(game.saved(&format!("/places/{place}/owner")), "amber");
    }
    assert_eq!(game.saved("/factions/amber/peace_until"), 3);
}

#[test]
fn a_newcomer_whom_the_first_release_stored_starts_where_it_did_then() {
    let stored = json!({ "kind": "add-faction", "id": "amber", "name": null, "at": "1" });
    let edit: Edit = serde_json::from_value(stored).unwrap();
    let world = state(&edit.replay(&Game::new(&[FRONTIER]).world).unwrap().world);
    assert_eq!(world["armies"]["amber-1"]["at"], "6");
    assert!(world["factions"]["amber"].get("peace_until").is_none());
}
