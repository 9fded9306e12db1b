use turnpike_engine::{
    model::{Edition, Rulings, World},
    scenario::{Format, Scenario},
    turn::{self, Event, Orders},
};
use turnpike_maps::samples;

use crate::support::{count, sheets};

fn load(sample: &samples::Sample) -> World {
    let valid =
        Scenario::load(sample.toml.as_bytes(), Format::Toml).expect("a sample should be valid");
    assert!(valid.warnings.is_empty(), "{:?}", valid.warnings);
    valid.world
}

fn play(world: &World, red_orders: &str) -> turn::Outcome {
    let red = world.setting().factions.find("red").expect("a sample should have red");
    turn::resolve(world, &Orders::from([(red, red_orders.to_owned())]), &Rulings::default(), "test")
}

#[test]
fn samples_are_valid_described_and_drawn_just_as_their_borders_run() {
    assert_eq!(
        samples::ALL.iter().map(|sample| sample.id).collect::<Vec<_>>(),
        ["border-raid", "four-crowns", "river-trade", "iron-road", "river-line", "two-roads"]
    );
    for sample in samples::ALL {
        let world = load(sample);
        assert!(*world.setting().tag == *sample.id && world.setting().description.is_some());
        let svg = sheets(&world, "gm", &[]).remove(0);
        assert_eq!([count(&svg, "link"), count(&svg, "barrier")], [0, 0], "{}", sample.id);
    }
}

#[test]
fn border_raid_can_open_with_a_battle() {
    let events = play(&load(&samples::ALL[0]), "red-1 move to Eastbridge").events;
    assert!(events.iter().any(|event| matches!(event, Event::Battle { .. })));
}

#[test]
fn in_four_crowns_armies_sail_dive_fly_and_sneak() {
    let orders = "red-2 move to Storm Head\nred-3 move to Ember Bay\nred-4 move to Eagle Crag\nred-5 \
         move to Raven Gap";
    let events = play(&load(&samples::ALL[1]), orders).events;
    assert_eq!(
        events.iter().filter(|event| matches!(event, Event::Moved { .. })).count(),
        4,
        "{events:#?}"
    );
}

#[test]
fn in_river_trade_razing_the_middle_village_strands_a_flotilla() {
    let first_edition = samples::ALL[2].in_edition(Edition::First);
    let mut world = Scenario::load(first_edition.as_bytes(), Format::Toml).unwrap().world;
    for order in [
        "red-3 found village Newhaven side S",
        "route Newhaven to Ashford",
        "red-1 barge to Millbrook",
    ] {
        world = play(&world, order).world;
    }
    assert!(world.board().villages.iter().any(|village| village.name == "Newhaven"));
    let events = play(&world, "red-2 raze village").events;
    assert!(events.iter().any(|event| matches!(event, Event::Stranded { .. })), "{events:#?}");
}

#[test]
fn the_map_shows_stores_prices_shuttles_and_supply_only_to_their_owner() {
    let world = play(&load(&samples::ALL[2]), "red-1 shuttle Ashford to Millbrook").world;
    let [red, blue] = ["red", "blue"].map(|reader| sheets(&world, reader, &[]).remove(0));
    assert_eq!([&red, &blue].map(|svg| count(svg, "shuttle")), [1, 0]);
    assert_eq!([&red, &blue].map(|svg| count(svg, "prices")), [3, 3]);
    assert!(count(&red, "supply") > 10 && count(&sheets(&world, "gm", &[])[0], "supply") == 0);
    let ashford = |svg: &str| {
        svg.split("Ashford (ashford)").nth(1).unwrap().split('<').next().unwrap().to_owned()
    };
    assert!(
        ashford(&red).ends_with("makes iron; has 10 iron and 20 food; pays for cloth 8, timber 7"),
        "{}",
        ashford(&red)
    );
    assert!(ashford(&blue).ends_with("makes iron"));
}
