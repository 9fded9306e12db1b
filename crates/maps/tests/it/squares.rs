//! Squares, their roads and slopes, and their tactical maps.

use turnpike_engine::{
    model::{Edition, World},
    scenario::{Format, Scenario},
};
use turnpike_maps::{legend, samples, tactical_map};

use crate::support::{count, of_class, parse, sheets, view};

fn sample(id: &str, more: &str) -> World {
    let toml = samples::ALL
        .iter()
        .find(|sample| sample.id == id)
        .expect("there should be such a sample")
        .in_edition(Edition::First);
    Scenario::load(format!("{toml}\n{more}").as_bytes(), Format::Toml)
        .expect("it should be valid")
        .world
}

#[test]
fn roads_are_blue_and_rails_red_and_high_ground_is_marked() {
    let world = sample("iron-road", "");
    let svg = sheets(&world, "red", &[]).remove(0);
    assert_eq!([count(&svg, "place"), count(&svg, "height")], [96, 34]);
    assert!(count(&svg, "scarp") > 0 && legend(&view(&world, "red")).contains("elevation"));
    let svg = parse(&svg);
    let stroke = |class| of_class(&svg, class)[0].attribute("stroke");
    assert_eq!([stroke("road"), stroke("rail")], [Some("#1f3fa8"), Some("#b8200f")]);
}

#[test]
fn a_tactical_map_shades_the_bank_and_marks_the_ways_out() {
    let armies = "[armies.a]\nfaction = 'red'\nat = 'D2'\nspot = '1-7'\ncommander = 'general'
        [armies.x]\nfaction = 'blue'\nat = 'D2'\nspot = '13-7'\ncommander = 'general'
        [armies.spy]\nfaction = 'blue'\nat = 'D2'\nspot = '13-9'\ncommander = 'jaeger'\nhidden = true";
    let world = sample("river-line", armies);
    let army = world.army("a").expect("it was just added");
    let svg = tactical_map(&view(&world, "red"), army.at, Some(army), &[]);
    assert_eq!([count(&svg, "spot"), count(&svg, "counter"), count(&svg, "crossing")], [225, 2, 1]);
    assert!((75..140).contains(&count(&svg, "bank")));
    let svg = parse(&svg);
    let open =
        Vec::from_iter(of_class(&svg, "open").iter().filter_map(|exit| exit.attribute("data-way")));
    assert_eq!(open, ["N", "S", "SW", "W", "NW"]);
}
