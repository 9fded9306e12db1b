//! C3: seasons freeze rivers and open passes.

use crate::game::{Game, army, at};

const YEAR: &str = "
    seasons = [{ name = 'Autumn' }, { name = 'Winter', turns = 2, heat = -1 }, { name = 'Summer', heat = 1 }]
    map.borders = [{ between = [1, 2], features = ['river'] }, { between = [2, 3], features = ['pass'] }]";

#[test]
fn rivers_freeze_and_passes_open_year_after_year() {
    let mut game = Game::new(&[YEAR, &army("r1", "red", 2, 1)]);
    for [river, pass] in [[false, false], [true, false], [true, false], [false, true]].repeat(2) {
        assert_eq!(
            ["r1 move to 1", "r1 move to 3"].map(|text| game.check("red", text).refused.is_empty()),
            [river, pass]
        );
        assert_eq!(game.saved("/places/2/snow") == true, river);
        game.turn(&[]);
    }
}

#[test]
fn a_traveller_waits_for_the_ice() {
    let mut game = Game::new(&[YEAR, &army("r1", "red", 2, 1), "armies.r1.travel = 1"]);
    assert_eq!(at(&game.turn(&[]), "r1"), "2");
    assert!(game.position("red").contains("It is Winter until turn 3"));
    assert_eq!(at(&game.turn(&[]), "r1"), "1");
}
