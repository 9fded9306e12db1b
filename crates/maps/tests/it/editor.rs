//! Strokes of the editor, and the text that it gives back.

use serde_json::{Value, json};
use turnpike_engine::{
    model::{Edition, Feature},
    scenario::Scenario,
};
use turnpike_maps::{
    Blank,
    editor::{Draft, Inspection, Stroke},
    samples,
};

fn sample(id: &str) -> Scenario {
    toml::from_str(
        samples::ALL.iter().find(|sample| sample.id == id).unwrap().in_edition(Edition::First),
    )
    .unwrap()
}

fn after(scenario: Scenario, stroke: &Value) -> Result<Scenario, String> {
    serde_json::from_value::<Stroke>(stroke.clone()).unwrap().apply(scenario)
}

fn edited(id: &str, strokes: &[Value]) -> Scenario {
    strokes.iter().try_fold(sample(id), after).unwrap()
}

/// With one faction, `red`.
fn bare(preset: &str, map: Value, places: Value) -> Scenario {
    let rules = json!({"preset": preset, "terrain": {"sea": {"cost": 3, "sea": true}}});
    let file = json!({"format": 1, "name": "Test", "rules": rules, "map": map, "places": places, "factions": {"red": {}}});
    serde_json::from_value(file).unwrap()
}

fn squares(rows: &[&str]) -> Scenario {
    bare(
        "road-and-rail",
        json!({"kind": "squares", "rows": rows, "legend": {"g": "grassland", "s": "sea"}}),
        json!({}),
    )
}

fn has(scenario: &Scenario, between: [&str; 2], feature: Feature) -> bool {
    let world = scenario.validate().unwrap().world;
    let [from, to] = between.map(|id| world.setting().map.places.find(id).unwrap());
    world.setting().map.border(from, to).unwrap().features.has(feature)
}

#[test]
fn every_sample_and_a_game_in_progress_survive_a_round_trip_unchanged() {
    for sample in
        samples::ALL.iter().flat_map(|one| [sample(one.id), toml::from_str(one.toml).unwrap()])
    {
        let played = Scenario::of(
            &turnpike_engine::bot::play_turn(&sample.validate().unwrap().world, "seed").world,
        );
        for mut scenario in [sample, played] {
            scenario.description = Some("Two\nlines, \"\"\" and a \\".to_owned());
            let same_name = Stroke::Set {
                path: vec!["name".to_owned()],
                value: Some(scenario.name.clone().into()),
            };
            let text = same_name.apply(scenario.clone()).unwrap().to_toml().unwrap();
            assert_eq!(toml::from_str::<Scenario>(&text).unwrap(), scenario);
        }
    }
}

#[test]
fn a_brush_paints_a_place_and_its_neighbours() {
    let scenario = edited(
        "river-line",
        &[json!({"tool": "terrain", "at": "A5", "radius": 1, "terrain": "marsh"})],
    );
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
    let scenario = edited(
        "river-line",
        &[range("G1", "G2"), range("G2", "G4"), json!({"tool": "crossing", "at": "G2"})],
    );
    assert!(
        scenario
            .to_toml()
            .unwrap()
            .contains(r#"{ kind = "range", through = "G1 G2 G3 G4", crossings = "G2" }"#)
    );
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
    let Inspection { world, flaws } = Inspection::of(&edited(
        "iron-road",
        &[raze.clone(), json!({"tool": "fort", "at": "A1", "faction": "red"})],
    ));
    assert!(
        world.is_some()
            && flaws.iter().any(|flaw| !flaw.is_warning && flaw.at.as_deref() == Some("B2"))
    );
    assert!(edited("iron-road", &[raze, json!({"tool": "clear", "at": "B2"})]).validate().is_ok());
}

#[test]
fn removing_a_feature_keeps_the_border_and_finds_its_every_entry() {
    let twice = json!([{"between": [1, 2], "features": ["road"]}, {"between": [2, 1], "features": ["river", "road"]}]);
    for (key, entries, feature) in [
        ("roads", json!(["1 2 3"]), Feature::Road),
        ("rails", json!(["3 2 1"]), Feature::Rail),
        ("borders", twice.clone(), Feature::River),
        ("borders", twice, Feature::Road),
    ] {
        let scenario = bare(
            "half-step",
            json!({"kind": "provinces", key: entries}),
            json!({"1": {}, "2": {}, "3": {}}),
        );
        let toggle = json!({"tool": "border", "at": "1", "to": "2", "feature": feature});
        assert!(!has(&after(scenario, &toggle).unwrap(), ["1", "2"], feature), "{key} {feature:?}");
    }
}

#[test]
fn a_line_crosses_the_sea_only_where_there_is_no_way_by_land() {
    let road = json!({"tool": "line", "at": "A1", "to": "C1", "feature": "road"});
    let round = after(squares(&["gsg", "ggg"]), &road).unwrap();
    assert!(has(&round, ["A2", "B2"], Feature::Road) && !has(&round, ["A1", "B1"], Feature::Road));
    assert!(has(&after(squares(&["gsg", "gsg"]), &road).unwrap(), ["A1", "B1"], Feature::Road));
    let river = after(
        squares(&["gss", "ggg"]),
        &json!({"tool": "course", "at": "A1", "to": "C1", "kind": "river"}),
    );
    assert_eq!(river.unwrap().map.courses[0].through.places().len(), 5);
}

#[test]
fn a_terrain_is_painted_only_if_the_rules_have_it() {
    let paint = |terrain| {
        after(squares(&["gg"]), &json!({"tool": "terrain", "at": "A1", "terrain": terrain}))
    };
    assert!(paint("hil").unwrap_err().contains("did you mean `hill`?"));
    assert_eq!(paint("Sea"), Ok(squares(&["sg"])));
}

#[test]
fn a_village_of_any_name_gets_an_id() {
    for name in ["Saint Mary in the Hollow of the White Hazel", "?!", "Åby"] {
        let villages = ["A1", "B1"]
            .map(|at| json!({"tool": "village", "at": at, "faction": "red", "name": name}));
        assert!(
            villages.iter().try_fold(squares(&["gg"]), after).unwrap().validate().is_ok(),
            "{name}"
        );
    }
}

#[test]
fn letter_case_tells_no_two_ids_apart() {
    let strokes = [
        json!({"tool": "army", "at": "A1", "faction": "red", "commander": "colonel", "unit": "infantry", "count": 1}),
        json!({"tool": "army", "at": "A1", "faction": "Red", "unit": "cavalry", "count": 3}),
        json!({"tool": "fort", "at": "A1", "faction": "red"}),
        json!({"tool": "fort", "at": "A1", "faction": "RED"}),
    ];
    let scenario = strokes.iter().try_fold(squares(&["gg"]), after).unwrap();
    assert!(scenario.armies.0.len() == 1 && scenario.places.0[0].1.fort.is_none());

    let mut trade = sample("river-trade");
    let (village, at) = trade
        .villages
        .iter()
        .map(|(id, village)| (id.to_uppercase(), village.at.clone()))
        .next()
        .unwrap();
    let route = json!({"faction": "red", "from": village, "to": village});
    trade.routes.0 = vec![("loop".into(), serde_json::from_value(route).unwrap())];
    assert!(after(trade, &json!({"tool": "clear", "at": at})).unwrap().routes.is_empty());
}

#[test]
fn any_number_of_faults_leaves_a_map_to_work_on() {
    let crowded = |owner: fn(usize) -> String| {
        let places = (1..=2_000).map(|id| (id.to_string(), json!({"owner": owner(id)})));
        let mut scenario = bare("half-step", json!({"kind": "provinces"}), places.collect());
        scenario
            .places
            .0
            .push(("home".into(), serde_json::from_value(json!({"owner": "red"})).unwrap()));
        scenario
    };
    let world = Inspection::of(&crowded(|_| "gone".to_owned())).world.unwrap();
    assert_eq!(world.board().places.iter().filter(|place| place.owner.is_some()).count(), 1);
    assert!(
        after(
            crowded(|id| format!("gone{id}")),
            &json!({"tool": "name", "at": "1", "name": "Ashford"})
        )
        .is_ok()
    );

    let mut strays = squares(&["gg"]);
    let army = |id| {
        serde_json::from_value(
            json!({"faction": "red", "at": format!("Z{id}"), "commander": "colonel"}),
        )
    };
    strays.armies = (0..1_200).map(|id| (format!("a{id}").into(), army(id).unwrap())).collect();
    assert!(Inspection::of(&strays).world.is_some());
}

fn blank(preset: &str) -> Scenario {
    serde_json::from_value::<Blank>(json!({"preset": preset, "width": 6, "height": 6}))
        .unwrap()
        .scenario()
        .unwrap()
}

fn drawn(scenario: Scenario, strokes: &[Value]) -> Scenario {
    let mut draft = Draft::new(scenario.clone());
    for stroke in strokes {
        assert_eq!(
            draft.apply(serde_json::from_value(stroke.clone()).unwrap()),
            Ok(true),
            "{stroke}"
        );
    }
    assert_eq!(
        draft.scenario,
        strokes.iter().try_fold(scenario, after).unwrap(),
        "one at a time, they came to something else"
    );
    draft.scenario
}

fn warnings(scenario: &Scenario) -> String {
    Inspection::of(scenario).flaws.into_iter().map(|flaw| flaw.text).collect()
}

#[test]
fn a_drag_paints_each_place_and_a_fill_stops_at_other_terrain() {
    let wall = json!({"tool": "terrain", "at": "B1", "through": ["B2"], "terrain": "hill"});
    let fill = json!({"tool": "terrain", "at": "C1", "fill": true, "terrain": "sea"});
    assert_eq!(drawn(squares(&["gggg", "gggg"]), &[wall, fill]).map.rows, ["ghss", "ghss"]);
}

#[test]
fn a_wavering_line_gives_an_unbroken_river_that_villages_face_and_roads_bridge() {
    let village = |at: &str| json!({"tool": "village", "at": at, "faction": "red", "name": at});
    let points = json!([[250, 100], [235, 300], [240, 280], [238, 620]]);
    let road =
        json!({"tool": "line", "at": "0203", "through": ["0303"], "to": "0403", "feature": "road"});
    let route = json!({"tool": "set", "path": ["routes", "down"], "value": {"faction": "red", "from": "0202", "to": "0305"}});
    let scenario = drawn(
        blank("waterways"),
        &[
            village("0202"),
            json!({"tool": "river", "points": points}),
            village("0305"),
            road,
            route,
        ],
    );
    assert!(has(&scenario, ["0203", "0303"], Feature::Bridge));

    let dried =
        after(scenario, &json!({"tool": "border", "at": "0203", "to": "0303", "feature": "river"}))
            .unwrap();
    assert!(!dried.to_toml().unwrap().contains("bridge"));
}

#[test]
fn clearing_leaves_nothing_unseen() {
    let set = |key, value| json!({"tool": "set", "path": ["places", "A1", key], "value": value});
    let ford = json!({"tool": "border", "at": "A1", "to": "B1", "feature": "ford"});
    let clear = json!({"tool": "clear", "at": "A1"});
    assert_eq!(
        drawn(
            squares(&["gg"]),
            &[set("income", 30), set("harvest", 9), ford, clear.clone(), clear]
        ),
        squares(&["gg"])
    );
}

#[test]
fn resizing_moves_everything_with_its_place_and_drops_what_is_cut_off() {
    let resize = |width: usize, height: usize| json!({"tool": "resize", "width": width, "height": height, "west": true, "north": true});
    for id in ["river-trade", "iron-road", "river-line"] {
        let (width, height) = (sample(id).map.rows[0].len(), sample(id).map.rows.len());
        let grown = edited(id, &[resize(width + 100, height + 1)]);
        assert_eq!(grown.validate().unwrap().world.armies().len(), sample(id).armies.0.len());
        let back = after(grown, &resize(width, height)).unwrap();
        assert_eq!(
            Scenario::of(&back.validate().unwrap().world).armies,
            Scenario::of(&sample(id).validate().unwrap().world).armies
        );
        assert!(Inspection::of(&edited(id, &[resize(width - 2, height - 2)])).world.is_some());
    }
}

#[test]
fn provinces_are_put_on_an_empty_sheet_and_border_those_that_they_touch() {
    let province = |x: i32| json!({"tool": "province", "point": [x, 0]});
    let scenario = drawn(
        blank("half-step"),
        &[json!({"tool": "remove-every-province"}), province(0), province(200), province(100)],
    );
    assert_eq!(crate::support::borders(&scenario), ["1-3", "2-3"]);
    let fewer = after(scenario, &json!({"tool": "remove-provinces", "at": "3"})).unwrap();
    assert_eq!((fewer.places.0.len(), fewer.map.borders.len()), (2, 0));
}

#[test]
fn a_faction_goes_with_all_that_it_has_and_new_starts_can_be_found() {
    for id in ["border-raid", "river-trade", "iron-road"] {
        let first = sample(id).factions.0[0].0.clone();
        edited(id, &[json!({"tool": "set", "path": ["factions", first]})]).validate().expect(id);
        let world =
            edited(id, &[json!({"tool": "starts", "factions": 2})]).validate().expect(id).world;
        assert_eq!(
            (world.setting().players().count(), world.board().villages.len()),
            (2, sample(id).villages.0.len())
        );
    }
}

#[test]
fn a_world_that_makes_no_game_is_warned_of() {
    let set = |path: Value, value: Value| json!({"tool": "set", "path": path, "value": value});
    let start = |at, faction| json!({"tool": "start", "at": at, "faction": faction});
    let sound = drawn(blank("road-and-rail"), &[start("A1", "red"), start("F6", "blue")]);
    assert_eq!(warnings(&sound), "");
    let strait = json!({"tool": "terrain", "at": "C1", "through": ["C2", "C3", "C4", "C5", "C6"], "terrain": "sea"});
    for (strokes, warning) in [
        (vec![set(json!(["victory"]), Value::Null)], "Nobody can win"),
        (vec![strait], "can't walk"),
        (
            vec![
                set(json!(["factions", "red"]), Value::Null),
                set(json!(["factions", "blue"]), Value::Null),
            ],
            "no faction",
        ),
        (
            ["red", "blue"]
                .map(|id| set(json!(["factions", id, "colour"]), json!("#336699")))
                .into(),
            "nearly the same colour",
        ),
    ] {
        assert!(warnings(&drawn(sound.clone(), &strokes)).contains(warning), "{warning}");
    }
    assert_eq!(
        warnings(&drawn(
            sound.clone(),
            &[set(json!(["factions", "red", "colour"]), json!("#2458b4"))]
        )),
        ""
    );
    assert_eq!(
        after(sound, &set(json!(["name"]), Value::Null)).unwrap_err(),
        "the name can't be left empty"
    );
}

#[test]
fn a_line_cannot_be_made_to_search_the_map_again_and_again() {
    let row = "g".repeat(40);
    let line = json!({"tool": "line", "at": "A1", "through": ["AN40", "A1"], "to": "AN40", "feature": "road"});
    assert!(after(squares(&[&*row; 40]), &line).unwrap_err().contains("a way between them"));
}

#[test]
fn a_new_province_leaves_alone_the_neighbours_that_were_kept_apart() {
    let places =
        json!({"1": {"centre": [0, 0]}, "2": {"centre": [100, 0]}, "3": {"centre": [200, 0]}});
    let scenario = drawn(
        bare("half-step", json!({"kind": "provinces"}), places),
        &[json!({"tool": "province", "point": [300, 0]})],
    );
    assert_eq!(crate::support::borders(&scenario), ["3-4"]);
}
