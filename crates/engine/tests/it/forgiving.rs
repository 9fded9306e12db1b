//! Orders as mail programs and word processors leave them, and what stands outside their block.

use turnpike_engine::{
    model::{EngineVersion, Rulings},
    turn::{self, Event},
};

use crate::game::{Game, army};

/// Place 3's name is decomposed, as a Mac saves it.
const TOWNS: &str = r#"
    name = "Border raid"
    map.borders = [{ between = [1, 2] }, { between = [1, 3] }, { between = [1, 4] }]
    [places]
    1.name = "Ashford"
    2.name = "Besan\u00e7on"
    3.name = "Ale\u0301ria"
    4.name = "Star*"
"#;

fn game() -> Game {
    Game::new(&[TOWNS, &army("a1", "red", 1, 9), &army("a2", "red", 2, 9)])
}

#[track_caller]
fn assert_reads_as(typed: &str, clean: &str) {
    let (receipt, wanted) = (game().check("red", typed), game().check("red", clean));
    assert_eq!((&receipt.refused[..], &receipt.warnings[..]), (&[][..], &[][..]), "{typed}");
    assert_eq!(receipt.accepted.len(), wanted.accepted.len(), "{typed}");
    assert_eq!(receipt.accepted[0].effect, wanted.accepted[0].effect, "{typed}");
}

#[test]
fn bullets_numbers_emphasis_and_invisible_characters_are_read_past() {
    for typed in [
        "- a1 move to 2",
        "  •\ta1 move to 2",
        "1. a1 move to 2",
        "(12) a1 move to 2",
        "*1.* a1 move to *2*.",
        "**a1 move to 2**",
        "* a1 move to _2_",
        "\u{200e}a1 mo\u{ad}ve to\u{202c} 2\u{200d}",
        "a1 move to Besanc\u{327}on",
        "*ORDERS border-raid 1*\na1 move to “*Besançon*”\n*END*",
    ] {
        assert_reads_as(typed, "a1 move to 2");
    }
}

#[test]
fn a_name_is_found_however_the_map_itself_spells_it() {
    assert_reads_as("a1 move to Al\u{e9}ria", "a1 move to 3");
    assert_reads_as("a1 move to Ale\u{301}ria", "a1 move to 3");
    assert_reads_as("a1 move to Star*", "a1 move to 4");
}

#[test]
fn a_whole_edited_report_gives_the_orders_of_its_block() {
    let played =
        Game::new(&[TOWNS, &army("a1", "red", 1, 9), "orders.red = \"a1 move to 2\\na1 dance\""]);
    let report = played.report("red").text(&["Orders are due on Friday.".to_owned()]);
    assert!(report.contains("    a1 dance") && report.contains("- a1 moved"), "{report}");
    assert_reads_as(
        &report.replace("border-raid 2", "border-raid 1").replace("a1 defend", "a1 patrol"),
        "a1 patrol",
    );
}

#[test]
fn an_order_above_the_block_is_read_and_one_below_it_is_named() {
    let text = "Dear GM,\na1 patrol\na2 ptarol\nORDERS\nEND\nrecruit 5 foot at 1\na9 move to 2\nRaise \
         a glass!";
    let receipt = game().check("red", text);
    assert_eq!(Vec::from_iter(receipt.accepted.iter().map(|order| order.line)), [2]);
    assert_eq!(Vec::from_iter(receipt.refused.iter().map(|remark| remark.line)), [3, 6, 7]);
}

#[test]
fn two_villages_cannot_be_founded_under_one_name() {
    let receipt = game().check("red", "a2 found village Newton\na1 found village newton");
    assert_eq!((receipt.accepted.len(), receipt.refused[0].line), (1, 2));
    assert!(receipt.refused[0].reason.starts_with("line 1 founds a village called"));
    let thrice = "a1 found village Newton\na2 found village Newton\na2 found village Newton";
    assert_eq!(game().check("red", thrice).accepted.len(), 1);
    assert_eq!(
        game().check("red", "a2 found village Newton\na2 defend\na1 found village Newton").refused,
        []
    );
}

#[test]
fn a_destructive_order_is_suggested_only_for_one_wrong_letter() {
    let reason = |text| game().check("red", text).refused.remove(0).reason;
    assert_eq!(reason("a1 tame Wolf Clan"), "there is no order `tame`; did you mean `name`?");
    assert!(reason("a1 rase village").ends_with("did you mean `raze`?"));
}

#[test]
fn a_turn_of_an_earlier_engine_is_read_as_it_was_then() {
    let game = game();
    let text = "Hello\nORDERS\n- a1 patrol\na1 name X\na1 found village N\na2 found village \
         N\nEND\nresign for good";
    let refused = |engine| -> Vec<_> {
        let orders = [(game.faction("red"), text.to_owned())].into();
        let events =
            turn::resolve_as(EngineVersion(engine), &game.world, &orders, &Rulings::default(), "")
                .events
                .into_iter();
        events
            .filter_map(
                |event| if let Event::Refused { line, .. } = event { Some(line) } else { None },
            )
            .collect()
    };
    assert_eq!(refused(2), [1, 3, 4]);
    assert_eq!(refused(3), [6, 8]);
}

#[test]
fn an_order_is_dropped_unless_the_new_set_repeats_or_replaces_it() {
    let (old, new) =
        ("a1 detach 2 foot # scouts\na1 move to 2\na2 patrol\na2 dance", "- A1 defend\na2 ptarol");
    let game = game();
    let left_out = game.check("red", old).dropped(old, (new, &game.check("red", new)));
    assert_eq!(left_out, ["a1 detach 2 foot", "a2 patrol"]);
}
