//! B: what tells in a battle, and the GM's rulings.

use turnpike_engine::{
    rules::Ending,
    turn::{Event, Outcome},
};

use crate::game::{Game, Sample, army, battles, numbers, state};

const SEEDS: usize = 500;

/// Blue's b1 attacks red's r1 at 2. Blue's soldiers are `raider`, so that they can differ from
/// red's `foot`.
fn attack(blue: u64, red: u64, change: &str) -> Game {
    let raiders = army("b1", "blue", 3, blue).replace("foot", "raider");
    let order = "units.raider.move = 14\norders.blue = 'b1 move to 2'";
    Game::new(&[&raiders, &army("r1", "red", 2, red), order, change])
}

fn blue_wins(sample: &Sample) -> usize {
    sample.percent(|turn| &*battles(turn)[0].winner == "blue")
}

fn odds(blue: u64, red: u64, change: &str) -> usize {
    blue_wins(&attack(blue, red, change).sample_of(SEEDS))
}

fn mean(sample: &Sample, figure: impl Fn(&Outcome) -> u64) -> u64 {
    sample.0.iter().map(figure).sum::<u64>() / sample.0.len() as u64
}

fn lost(turn: &Outcome, faction: &str) -> u64 {
    battles(turn)[0]
        .squads
        .iter()
        .filter(|squad| &*squad.faction == faction)
        .map(|squad| squad.lost)
        .sum()
}

#[test]
fn equal_sides_are_near_even_at_any_size_and_fight_a_few_rounds() {
    for size in [1, 5, 50, 1_000_000_000] {
        let sample = attack(size, size, "").sample_of(SEEDS);
        assert!((41..=59).contains(&blue_wins(&sample)), "{size}: {}%", blue_wins(&sample));
        assert!(
            (3..=6).contains(&mean(&sample, |turn| battles(turn)[0].rounds.len() as u64)),
            "{size}"
        );
    }
}

#[test]
fn a_tenth_more_is_an_edge_and_twice_as_many_nearly_certain() {
    assert!((54..=75).contains(&odds(110, 100, "")));
    assert!((80..=98).contains(&odds(150, 100, "")));
    assert!(odds(200, 100, "") >= 95);
}

#[test]
fn quality_morale_range_and_commanders_each_tell() {
    for advantage in [
        "units.raider.attack = 13",
        "units.raider.defence = 13",
        "units.raider.protection = 10",
        "units.raider.hit_points = 14",
        "units.raider.morale = 15",
        "units.raider.ranged = true",
        "units.raider.leadership = 4",
        "armies.b1.squads = [{ unit = 'raider', count = 49, morale_bonus = 4 }]",
    ] {
        assert!(odds(50, 50, advantage) >= 56, "{advantage}");
    }
}

#[test]
fn rough_ground_helps_the_defender_and_water_hinders_a_poor_amphibian() {
    assert!(odds(50, 50, "places.2.terrain = 'mountain'") <= 42);
    let under_water = "places.2.terrain = 'sea'\nunits = { raider.traits = ['poor-amphibian'], foot.traits = \
         ['aquatic'] }";
    assert!(odds(50, 50, under_water) <= 30);
}

#[test]
fn walls_help_until_a_long_siege_wears_them_down() {
    let storm = |siege| {
        let fort = format!("places.2 = {{ owner = 'blue', fort = 'red', siege = {siege} }}");
        odds(
            50,
            50,
            &(fort + "\narmies = { b1.at = 2, r1.inside = true }\norders.blue = 'b1 storm'"),
        )
    };
    let [fresh, worn, ruined] = [0, 3, 5].map(storm);
    assert!(
        fresh <= 20 && fresh < worn && worn < ruined && ruined >= 41,
        "{fresh} {worn} {ruined}"
    );
}

#[test]
fn a_siege_is_counted_while_it_lasts() {
    let mut game = attack(5, 5, "places.2.fort = 'red'");
    let mut counts = Vec::new();
    for order in ["b1 move to 2", "", "", "b1 move to 3"] {
        game.orders.insert(game.faction("blue"), order.to_owned());
        game.world = game.play("").world;
        counts.push(state(&game.world)["places"]["2"]["siege"].as_u64().unwrap_or(0));
    }
    assert_eq!(counts, [0, 1, 2, 0]);
}

#[test]
fn cutting_an_army_into_more_squads_gains_little() {
    for squads in [4, 20] {
        let cut =
            vec![format!("{{ unit = 'raider', count = {} }}", 100 / squads); squads].join(", ");
        assert!(
            (42..=70).contains(&odds(101, 101, &format!("armies.b1.squads = [{cut}]"))),
            "{squads}"
        );
    }
}

#[test]
fn an_army_of_the_roster_beats_a_militia_cheaply_and_the_militia_goes_with_the_place() {
    let invasion = "
        orders.blue = 'b1 move to 2'
        [armies.b1]
        faction = 'blue'
        at = 3
        commander = 'captain'
        squads = [{ unit = 'light-infantry', count = 40 }, { unit = 'archer', count = 20 }]";
    for defence in [15, 25] {
        let sample =
            Game::new(&[invasion, &format!("places.2.defence = {defence}")]).sample_of(SEEDS);
        assert!(blue_wins(&sample) >= 99);
        assert!(mean(&sample, |turn| lost(turn, "blue")) <= 4);
        assert_eq!(state(&sample.0[0].world)["places"]["2"].get("defence"), None);
    }
}

#[test]
fn every_battle_ends_with_somebody_holding_the_field() {
    let most =
        "attack = 65535, defence = 65535, protection = 65535, hit_points = 65535, morale = 65535";
    let stalemate = attack(
        1_000_000_000,
        1,
        &format!("units = {{ raider = {{ {most} }}, foot = {{ {most} }} }}"),
    );
    let turn = stalemate.play("");
    let battle = battles(&turn)[0];
    assert_eq!(
        (battle.ending, battle.rounds.len(), &*battle.winner),
        (Ending::Withdrew, 20, "red")
    );

    let slaughter = attack(
        1_000_000_000,
        1_000_000_000,
        "rules.battle = { harm = 65535, hit = 100, rout = 100 }",
    );
    let both_die = attack(1, 1, "rules.battle.harm = 65535");
    for game in [slaughter, both_die] {
        assert!(game.sample_of(20).always(|turn| {
            let winner = if &*battles(turn)[0].winner == "red" { "r1" } else { "b1" };
            numbers(turn, winner) > 0
        }));
    }
}

#[test]
fn a_ruling_on_one_battle_changes_no_other() {
    let two_battles = |ruling: &str| {
        let elsewhere = "map.borders = [{ between = [2, 3] }, { between = [1, 4] }]\norders.green = 'g1 \
             move to 1'";
        let layers =
            [&army("r2", "red", 1, 30), &army("g1", "green", 4, 30), elsewhere, ruling].join("\n");
        attack(30, 30, &layers).sample_of(20).0
    };
    for (free, ruled) in
        two_battles("").iter().zip(&two_battles("rulings.battles.1.winner = 'green'"))
    {
        assert_eq!(
            (battles(free)[0].ending == Ending::Ruled, battles(ruled)[0].ending),
            (false, Ending::Ruled)
        );
        assert_eq!(battles(free)[1], battles(ruled)[1]);
    }
}

fn ruled(losses: &str) -> Outcome {
    let squads =
        "armies.b1.squads = [{ unit = 'raider', count = 30 }, { unit = 'archer', count = 10 }]";
    attack(
        1,
        21,
        &format!("{squads}\nrulings.battles.2 = {{ winner = 'blue', losses = {{ {losses} }} }}"),
    )
    .play("")
}

#[test]
fn ruled_losses_fall_on_an_army_a_faction_or_a_unit_type() {
    let losses =
        |turn: Outcome| battles(&turn)[0].squads.iter().map(|squad| squad.lost).collect::<Vec<_>>();
    assert_eq!(losses(ruled("")), [0, 0, 0, 0, 0]);
    assert_eq!(losses(ruled("b1 = 8, red = 20")), [0, 6, 2, 0, 20]);
    assert_eq!(losses(ruled("B1 = { archer = 99, commander = 1 }, r1 = 99")), [1, 0, 10, 1, 20]);
    assert_eq!(numbers(&ruled("b1 = 8"), "b1"), 33);
}

#[test]
fn a_ruling_or_a_loss_that_matches_nothing_is_reported() {
    let unused = |at: &str, losses_of: Option<&str>| Event::RulingUnused {
        at: at.into(),
        winner: Some("blue".into()),
        losses_of: losses_of.map(Into::into),
    };
    assert_eq!(ruled("b9 = 1").events.last(), Some(&unused("2", Some("b9"))));
    assert_eq!(
        attack(1, 1, "rulings.battles.4.winner = 'blue'").play("").events.last(),
        Some(&unused("4", None))
    );
}
