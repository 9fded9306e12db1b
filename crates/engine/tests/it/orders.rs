//! Orders as people type them, what they are told about slips, and the limits.

use serde_json::{Value, json};
use turnpike_engine::orders::{LARGEST_ORDERS, LONGEST_LINE, MOST_LINES};

use crate::game::{Game, at};

const MARCHES: &str = r#"
    name = "Border raid"
    turn = 12
    map.borders = [
      { between = [1, 2] }, { between = [2, 3] }, { between = [2, 4], features = ["river"] }, { between = [1, 5] },
    ]
    [places]
    1.name = "Ashford"
    2.name = "King's Lynn"
    3.name = "Newton"
    4.name = "Newton"
    5.name = "3"
    6 = {}
    [armies]
    a1 = { faction = "red", at = 1, commander = "marshal", squads = [{ unit = "light-infantry", count = 20 }] }
    a2 = { faction = "red", at = 1, commander = "scout" }
    b1 = { faction = "blue", at = 3, commander = "captain" }
"#;

fn game() -> Game {
    Game::new(&[MARCHES])
}

#[test]
fn the_way_an_order_is_typed_changes_nothing() {
    let game = game();
    for text in [
        "a1 move to 2",
        "A1 MOVE TO king's lynn.",
        "\u{feff}  a1\tmove\u{a0}to “King’s Lynn”.\r\n\r\n",
        "a1: move to Kings Lynn # at last",
        "a1 move ‘King’s Lynn’",
        "a1 move to place 2",
        "a1 move to King's Lynn (2)",
        "Orders Border Raid 12\ra1 move 2\rEnd.\rSent from my phone\rOrders by phone: 555",
    ] {
        let receipt = game.check("red", text);
        assert_eq!((&receipt.refused[..], &receipt.warnings[..]), (&[][..], &[][..]), "{text}");
        assert_eq!(
            receipt.accepted[0].effect, "a1 moves to King's Lynn, at a cost of 6.",
            "{text}"
        );
    }
    for text in [
        "a1 give 5 light-infantry to a2",
        "a1 give 5 Light Infantry to A2.",
        "a1 give 5 light–infantrys to a2",
    ] {
        assert_eq!(game.check("red", text).accepted[0].effect, "a1 gives 5 light infantry to a2.");
    }
}

#[test]
fn an_id_wins_over_a_name() {
    assert_eq!(
        game().check("red", "a2 move King's Lynn, 3").accepted[0].arrow,
        ["1", "2", "3"].map(Into::into)
    );
}

#[test]
fn a_refusal_points_at_the_word_and_says_what_to_do() {
    let game = game();
    for (line, word, advice) in [
        ("a1 mvoe to 2", "mvoe", "did you mean `move`?"),
        ("a1 move to Ashfrod", "Ashfrod", "did you mean `Ashford`?"),
        ("a1 move 2 Atlantis", "Atlantis", "use an id or a name from the map"),
        ("a1 move to Newton", "Newton", "use its id: `3` or `4`"),
        ("a1 move to Ashford (2)", "Ashford (2)", "there is no place"),
        ("a1 move to 2 3", "2 3", "for a list of steps write `move`"),
        ("a1 move 3", "3", "list every step, or use `move to`"),
        (
            "a1 move to 3",
            "3",
            "costs 16, and its allowance is 14; use `travel to`, or leave its slow squads",
        ),
        ("a1 move to 4", "4", "the river between King's Lynn and Newton (4)"),
        ("a1 travel to 6", "6", "no way leads there"),
        ("a1 move", "move", "say where"),
        ("a1", "a1", "such as `a1 defend`"),
        ("move to 2", "move", "start with the army's id"),
        ("a3 defend", "a3", "you have a1 and a2"),
        ("a1 defend the bridge", "the bridge", "start a comment with `#`"),
        ("a1 give 21 light-infantry to a2", "21 light-infantry", "has only 20"),
        ("a1 give 5 archre to a2", "archre", "did you mean `archer`?"),
        ("a1 give 1,000 archer to a2", "1,000", "without commas"),
        ("a1 give 0 archer to a2", "0 archer", "a number from 1 up"),
        ("a1 storm", "storm", "no enemy fort"),
        ("ORDERS border-raid 11", "11", "this is turn 12"),
    ] {
        let receipt = game.check("red", &format!("# first\n{line}"));
        let [remark] = &receipt.refused[..] else { panic!("{line}: {receipt:?}") };
        assert_eq!((remark.line, remark.parts()[1]), (2, word), "{line}");
        assert!(remark.reason.contains(advice), "{line}: {}", remark.reason);
        assert!(!receipt.is_taken());
    }
}

#[test]
fn an_order_that_may_surprise_gets_a_warning() {
    for (change, text, warning) in [
        ("", "a1 move 2 3", "it will stop at King's Lynn: the next step costs 10"),
        ("", "a1 patrol\na1 defend", "this replaces line 1"),
        ("", "a2 move to 2\na1 give 1 light-infantry to a2", "it will move openly"),
        ("", "a2 move to 3\na1 give 1 light-infantry to a2", "this will fail"),
        ("", "a2 move to 3 and patrol", "where it can't patrol"),
        ("", "ORDERS other-war 12", "this campaign is `border-raid`"),
        ("armies.a2.hidden = true", "a1 give 1 light-infantry to a2", "a2 comes out of hiding"),
        ("armies.b1.at = 2", "a2 attack 2 3", "will stop it at King's Lynn"),
    ] {
        let receipt = Game::new(&[MARCHES, change]).check("red", text);
        assert!(
            receipt.refused.is_empty() && receipt.warnings[0].reason.contains(warning),
            "{text}: {receipt:?}"
        );
    }
}

#[test]
fn a_diagnostic_shows_the_line() {
    insta::assert_snapshot!(game().check("red", "\na1 move to Ashfrod").diagnostics("red.txt")[0], @r"
    error: there is no place `Ashfrod`; did you mean `Ashford`?
     --> red.txt:2:12
      |
    2 | a1 move to Ashfrod
      |            ^^^^^^^
    ");
}

#[test]
fn v2_an_enemy_army_gets_the_same_answer_as_none() {
    let reason =
        |id: &str| game().check("red", &format!("{id} defend")).refused[0].reason.replace(id, "ID");
    assert_eq!(reason("b1"), reason("b7"));
}

#[test]
fn only_a_framed_empty_set_is_taken() {
    let taken = |text| game().check("red", text).is_taken();
    assert_eq!(
        ["", "# nothing", "ORDERS border-raid 12\nEND", "END\na1 defend"].map(taken),
        [false, false, true, false]
    );
}

#[test]
fn text_past_a_limit_is_refused() {
    let game = game();
    let reasons = |text: String| {
        game.check("red", &text).refused.into_iter().map(|remark| remark.reason).collect::<Vec<_>>()
    };
    let too_much =
        vec!["orders are limited to 10000 lines and 512 KiB, so none was read".to_owned()];
    assert_eq!(too_much, reasons("a1 defend\n".repeat(MOST_LINES + 1)));
    assert_eq!(too_much, reasons(" ".repeat(LARGEST_ORDERS + 1)));
    assert_eq!(
        vec!["a line is limited to 2000 characters"],
        reasons(format!("a1 move{}", " 2".repeat(LONGEST_LINE)))
    );
}

/// A row of named places, with a1 at one end.
fn long_road(places: usize) -> Game {
    let borders: Vec<_> =
        (1..places).map(|place| json!({ "between": [place - 1, place] })).collect();
    let place = |id: usize| (id.to_string(), json!({ "name": format!("Milestone {id}") }));
    let case = json!({
        "rules": { "preset": "half-step" },
        "map": { "kind": "provinces", "borders": borders },
        "places": Value::from_iter((0..places).map(place)),
        "factions": { "red": {} },
        "armies": { "a1": { "faction": "red", "at": 0, "commander": "captain" } },
    });
    Game::of_case(&case).unwrap()
}

/// Without the limits that this counts, each line would cost a pass over the map, and the test
/// would take minutes.
#[test]
fn a_flood_of_lines_on_a_big_map_is_little_work() {
    let mut game = long_road(5_000);
    let slips =
        game.check("red", &("a1 move to Milestnoe 7\n".repeat(MOST_LINES - 1) + "a1 patrol"));
    assert_eq!((slips.refused.len(), slips.accepted.len()), (MOST_LINES - 1, 1));
    assert_eq!(
        slips.refused.iter().filter(|remark| remark.reason.contains("did you mean")).count(),
        10
    );

    let flood = "a1 move to 4999\na1 travel to 4999\n".repeat(MOST_LINES / 2);
    let skipped = game
        .check("red", &flood)
        .warnings
        .into_iter()
        .filter(|remark| remark.reason.contains("skipped"));
    assert_eq!(skipped.count(), MOST_LINES - 5);
    game.orders.insert(game.faction("red"), flood);
    assert_eq!(at(&game.play(""), "a1"), "2");
}

#[test]
fn travel_goes_on_until_it_arrives() {
    let mut game = long_road(6);
    game.orders.insert(game.faction("red"), "a1 travel to 5".to_owned());
    for expected in ["2", "4", "5", "5"] {
        let outcome = game.play("");
        assert_eq!(at(&outcome, "a1"), expected);
        assert_eq!(outcome.world.armies()[0].standing_order.is_some(), expected != "5");
        (game.world, game.orders) = (outcome.world, Default::default());
    }
}
