//! Strokes of the editor, and the text that it gives back.

use serde_json::{Value, json};
use turnpike_engine::{map::Feature, scenario::Scenario};
use turnpike_maps::{
    editor::{Inspection, Stroke},
    samples,
};

fn sample(id: &str) -> Scenario {
    toml::from_str(samples::ALL.iter().find(|sample| sample.id == id).unwrap().toml).unwrap()
}

fn edited(id: &str, strokes: &[Value]) -> Scenario {
    strokes.iter().fold(sample(id), |scenario, stroke| {
        serde_json::from_value::<Stroke>(stroke.clone()).unwrap().apply(scenario).unwrap()
    })
}

fn has(scenario: &Scenario, between: [&str; 2], feature: Feature) -> bool {
    let world = scenario.validate().unwrap().world;
    let [from, to] = between.map(|id| world.setting().map.places.find(id).unwrap());
    world.setting().map.border(from, to).unwrap().features.has(feature)
}

#[test]
fn every_sample_and_a_game_in_progress_survive_a_round_trip_unchanged() {
    for sample in samples::ALL.iter().map(|one| sample(one.id)) {
        let played =
            turnpike_engine::simulation::play_turn(&sample.validate().unwrap().world, "seed").world.to_scenario();
        for mut scenario in [sample, played] {
            scenario.description = Some("Two\nlines, \"\"\" and a \\".to_owned());
            let same_name = Stroke::Set { path: vec!["name".to_owned()], value: Some(scenario.name.clone().into()) };
            let text = same_name.apply(scenario.clone()).unwrap().to_toml().unwrap();
            assert_eq!(toml::from_str::<Scenario>(&text).unwrap(), scenario);
        }
    }
}

#[test]
fn a_brush_paints_a_place_and_its_neighbours() {
    let scenario = edited("river-line", &[json!({"tool": "terrain", "at": "A5", "radius": 1, "terrain": "marsh"})]);
    assert_eq!(scenario.map.rows[2..], [".......", "m......", "mm..m.h"]);
}

#[test]
fn a_feature_is_removed_however_the_file_gave_it() {
    for (id, [at, to], feature) in [
        ("river-trade", ["0105", "0106"], Feature::River),
        ("iron-road", ["C3", "D3"], Feature::Rail),
        ("border-raid", ["5", "6"], Feature::Bridge),
    ] {
        let toggle = json!({"tool": "border", "at": at, "to": to, "feature": feature});
        assert!(!has(&edited(id, std::slice::from_ref(&toggle)), [at, to], feature), "{id}");
        assert!(has(&edited(id, &[toggle.clone(), toggle]), [at, to], feature), "{id}");
    }
}

#[test]
fn lines_and_courses_take_the_shortest_way() {
    assert!(has(
        &edited("iron-road", &[json!({"tool": "line", "at": "A1", "to": "D1", "feature": "rail"})]),
        ["B1", "C1"],
        Feature::Rail
    ));
    let range = |at, to| json!({"tool": "course", "at": at, "to": to, "kind": "range"});
    let scenario =
        edited("river-line", &[range("G1", "G2"), range("G2", "G4"), json!({"tool": "crossing", "at": "G2"})]);
    assert!(scenario.to_toml().unwrap().contains(r#"{ kind = "range", through = "G1 G2 G3 G4", crossings = "G2" }"#));
}

#[test]
fn one_figure_of_a_preset_unit_can_be_set_and_a_season_added() {
    let set = |path: Value, value: Value| json!({"tool": "set", "path": path, "value": value});
    let scenario = edited(
        "iron-road",
        &[
            set(json!(["units", "cavalry", "cost"]), json!(99)),
            set(json!(["seasons", "0"]), json!({"name": "Mud", "turns": 2})),
        ],
    );
    let cavalry = &scenario.units.0.last().unwrap().1;
    assert_eq!((cavalry.cost, cavalry.movement, &*scenario.seasons[0].name), (99, 20, "Mud"));
}

#[test]
fn a_fault_shows_at_its_place_and_the_rest_is_still_drawn_and_edited() {
    let raze = json!({"tool": "fort", "at": "B2", "faction": "red"});
    let Inspection { world, flaws } =
        Inspection::of(&edited("iron-road", &[raze.clone(), json!({"tool": "fort", "at": "A1", "faction": "red"})]));
    assert!(world.is_some() && flaws.iter().any(|flaw| !flaw.is_warning && flaw.at.as_deref() == Some("B2")));
    assert!(edited("iron-road", &[raze, json!({"tool": "clear", "at": "B2"})]).validate().is_ok());
}
