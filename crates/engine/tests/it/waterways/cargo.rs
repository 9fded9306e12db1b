//! W2, C1: what a fleet carries, and what it loses with its vessels.

use serde_json::json;
use turnpike_engine::{scenario::Scenario, turn::Outcome};

use super::{army, assert_refused, assert_warned, events, play, river};
use crate::game::{Game, numbers, state};

fn harbour() -> Game {
    let (f1, f2) = (army("f1", "red", "0311", "2 boat"), army("f2", "red", "0311", "1 barge"));
    let (a1, afloat) = (
        army("a1", "red", "0311", "30 warrior, 20 archer"),
        army("f3", "red", "0301", "2 boat, 30 warrior"),
    );
    river(&[
        &f1,
        &f2,
        &a1,
        &afloat,
        "villages.ashford.cargo = 100\narmies.f3.cargo = 5\narmies.a1.commander = 'chief'",
    ])
}

fn cargo(outcome: &Outcome, army: &str) -> u64 {
    outcome.world.army(army).unwrap().cargo.total()
}

#[test]
fn troops_and_cargo_are_loaded_before_the_move() {
    let outcome =
        play(&harbour(), "f1 follow river right\nf1 load 25 warriors from a1\nf1 load cargo");
    assert_eq!(
        (numbers(&outcome, "f1"), cargo(&outcome, "f1"), numbers(&outcome, "a1")),
        (27, 15, 26)
    );
    let state = state(&outcome.world);
    assert_eq!(
        (&state["villages"]["ashford"]["cargo"], &state["armies"]["f1"]["at"]),
        (&json!(85), &json!("0305"))
    );
}

#[test]
fn cargo_is_given_unloaded_and_dumped() {
    let outcome = play(
        &harbour(),
        "f1 load 40 cargo\nf1 give 10 cargo to f2\nf1 unload 7 cargo\nf1 dump 3 cargo",
    );
    assert_eq!((cargo(&outcome, "f1"), cargo(&outcome, "f2")), (20, 10));
    assert_eq!(state(&outcome.world)["villages"]["ashford"]["cargo"], 67);
}

#[test]
fn unloaded_troops_can_march_that_turn_and_the_commander_does_not_board() {
    let outcome = play(&harbour(), "f2 load a1\nf2 unload troops\nred-1 move NW");
    assert_eq!(["a1", "f2", "red-1"].map(|id| numbers(&outcome, id)), [1, 1, 50]);
    assert_eq!(state(&outcome.world)["armies"]["red-1"]["at"], "0210");
    assert_warned(&harbour(), "f2 load a1", "the commander of a1 stays behind");
}

#[test]
fn cargo_goes_with_the_last_vessel_and_the_report_says_so() {
    let outcome = play(&harbour(), "f1 load 9 cargo\nf1 give all boat to f2");
    assert_eq!(cargo(&outcome, "f2"), 9);
    assert_eq!(events(&outcome, "cargo")[1]["moved"], json!({ "kind": "given", "to": "f2" }));
}

#[test]
fn what_cannot_be_carried_is_refused_with_the_reason() {
    for (text, message) in [
        ("f1 load a1", "f1 has room for 40, not 50"),
        ("f1 load 41 cargo", "f1 has room for 40, not 41"),
        ("f1 load 18446744073709551615 cargo", "Ashford has only 100 cargo"),
        ("f1 load 18446744073709551615 warrior from a1", "room for 40"),
        ("f1 load 5 warrior", "add `from ARMY`"),
        ("f1 dump all cargo", "f1 has no cargo"),
        ("f1 load 5 cargo\nf1 give 5 cargo to a1", "a1 has room for 0"),
        ("a1 load 5 cargo", "a1 has no vessels"),
        ("f3 unload troops", "this is open water"),
        ("f3 detach 1 boat", "this is open water"),
        ("f3 unload cargo", "only in your own villages"),
        (
            "a1 give all warrior to f1\na1 give all archer to f1\nf1 move NE",
            "overloaded, with 50 aboard and room for 40",
        ),
    ] {
        assert_refused(&harbour(), text, message);
    }
}

/// Four boats with a chief, 45 soldiers and 30 cargo lose some boats. Gives the cargo, boats and
/// numbers left.
fn after_losing(boats: u64, at: &str, winner: &str) -> Option<(u64, u64, u64)> {
    let (own, enemy) =
        (army("f1", "red", at, "4 boat, 30 warrior, 15 archer"), army("b1", "blue", at, "9 boat"));
    let ruling =
        format!("rulings.battles.{at} = {{ winner = '{winner}', losses.f1.boat = {boats} }}");
    let game = river(&[&own, &enemy, &ruling, "armies.f1 = { cargo = 30, commander = 'chief' }"]);
    let world = play(&game, "").world;
    world
        .army("f1")
        .map(|fleet| (fleet.cargo.total(), fleet.capacity(world.setting()) / 20, fleet.numbers()))
}

#[test]
fn on_open_water_what_no_longer_fits_is_lost_cargo_first() {
    assert_eq!(after_losing(0, "0301", "red"), Some((30, 4, 50)));
    assert_eq!(after_losing(1, "0301", "red"), Some((14, 3, 49)));
    assert_eq!(after_losing(2, "0301", "red"), Some((0, 2, 42)));
    assert_eq!(after_losing(4, "0301", "red"), None);
}

#[test]
fn at_a_bank_everybody_gets_ashore() {
    assert_eq!(after_losing(3, "0307", "red"), Some((30, 1, 47)));
    assert_eq!(after_losing(4, "0307", "red"), Some((0, 0, 46)));
}

#[test]
fn a_beaten_fleet_that_is_overloaded_drops_cargo_and_then_its_vessels() {
    assert_eq!(after_losing(1, "0307", "blue"), Some((14, 3, 49)));
    assert_eq!(after_losing(2, "0307", "blue"), Some((0, 0, 46)));
}

#[test]
fn vessels_caught_in_a_stormed_fort_take_their_cargo_with_them() {
    for at in ["0307", "0301"] {
        let game = river(&[
            &army("f1", "red", at, "20 timid, 10 punt, 20 timid"),
            &army("f2", "red", at, "99 hulk"),
            &army("b1", "blue", at, "200 longship"),
            &format!("places.{at} = {{ owner = 'red', fort = 'red' }}"),
            "armies = { f1 = { inside = true, cargo = 10 }, f2.inside = true }
             units.timid = { move = 9, morale = 0, hit_points = 4 }
             units.punt = { move = 9, morale = 0, hit_points = 9, capacity = 5, traits = ['vessel'] }
             units.hulk = { move = 9, morale = 99, hit_points = 9999, traits = ['vessel'] }
             rules.retreat = { squad = 50, second_try = 0 }
             orders.blue = 'b1 storm'",
        ]);
        let sample = game.sample_of(40);
        assert!(sample.always(|outcome| Scenario::of(&outcome.world).validate().is_ok()));
        assert!(sample.percent(|outcome| !events(outcome, "wrecked").is_empty()) > 0);
    }
}
