//! V1: what `explored` fog keeps off the map, and the signs of sieges, patrols and goals.

use turnpike_engine::{
    model::World,
    scenario::{Format, Scenario},
};
use turnpike_maps::{Atlas, legend};

use crate::support::{arrow, count, of_class, parse, sheets, view, words};

/// Red sees 1 and 2 of a row of four. Place 5 is below a gate in 2.
const PROVINCES: &str = r#"
rules = { preset = "half-step", fog = "explored" }
victory = { hold = [2, 4] }
factions = { red = {}, blue = {} }
armies.home = { faction = "red", at = 1, commander = "captain" }
[map]
kind = "provinces"
planes = [{ name = "Above", width = 400, height = 100 }, { name = "Below", width = 100, height = 100 }]
borders = [{ between = [1, 2] }, { between = [2, 3], features = ["river"] }, { between = [3, 4] }, { between = [2, 5] }]
[places]
1 = { owner = "red", centre = [0, 0] }
2 = { centre = [100, 0] }
3 = { centre = [200, 0], name = "Oxley", terrain = "forest" }
4 = { centre = [300, 0], owner = "blue", fort = "blue" }
5 = { terrain = "cave", plane = 2 }
"#;

/// Red sees the first two hexes.
const HEXES: &str = r#"
rules = { preset = "waterways", fog = "explored" }
map = { kind = "hexes", rows = ["..f.."], legend = { "." = "prairie", f = "forest", o = "ocean" } }
factions = { red = {}, blue = {} }
armies.home = { faction = "red", at = "0101", commander = "chief" }
places.0401 = { name = "Oxley", owner = "blue" }
villages.far = { name = "Farthing", faction = "blue", at = "0501" }
"#;

fn world(tables: &str) -> World {
    Scenario::load(format!("format = 1\nname = 'Test'\n{tables}").as_bytes(), Format::Toml)
        .expect("valid")
        .world
}

/// The sheets, overlay, an excerpt and the legend.
fn everything(tables: &str, reader: &str, path: &[&str]) -> String {
    let world = world(tables);
    let (atlas, view, arrows) =
        (Atlas::of(world.setting()), view(&world, reader), [arrow(&world, path, false)]);
    let (drawn, overlay) = (atlas.draw(&view, &arrows), atlas.overlay(&view, &arrows));
    format!("{drawn:?}{overlay:?}{}{}", atlas.excerpt(&view, &arrows[..1], "x"), legend(&view))
}

fn assert_only_the_gm_notices(tables: &str, path: &[&str], changes: &[(&str, &str)]) {
    for (old, new) in changes {
        let changed = tables.replace(old, new);
        assert!(
            everything(tables, "red", path) == everything(&changed, "red", path),
            "red notices {new}"
        );
        assert!(
            everything(tables, "gm", path) != everything(&changed, "gm", path),
            "nobody notices {new}"
        );
    }
}

#[test]
fn an_unseen_province_changes_no_byte() {
    let changes = [
        ("forest", "sea"),
        ("forest", "cave-wall"),
        ("Oxley", "Eel Marsh"),
        ("name = \"Oxley\"", "owner = 'blue'"),
        (", fort = \"blue\"", ", snow = true"),
        ("river", "pass"),
        ("Below", "Hell"),
        ("[map]", "villages.far = { name = 'Farthing', faction = 'blue', at = 3 }\n[map]"),
    ];
    assert_only_the_gm_notices(PROVINCES, &["1", "2"], &changes);
}

#[test]
fn an_unseen_hex_changes_no_byte() {
    let changes = [
        ("..f..", "..o.."),
        ("..f..", "..f..oo"),
        ("Oxley", "Eel Marsh"),
        (", owner = \"blue\"", ""),
        ("at = \"0501\"", "at = '0301'"),
    ];
    assert_only_the_gm_notices(HEXES, &["0101", "0201"], &changes);
}

#[test]
fn only_known_places_and_planes_are_drawn() {
    for tables in [PROVINCES, HEXES] {
        let [svg] = &sheets(&world(tables), "red", &[])[..] else {
            panic!("there should be one sheet")
        };
        assert_eq!(
            ["place", "unexplored", "gate", "river"].map(|class| count(svg, class)),
            [2, 1, 0, 0]
        );
        assert_eq!(count(&sheets(&world(tables), "gm", &[])[0], "unexplored"), 0);
    }
}

#[test]
fn what_is_known_on_both_sides_of_a_seam_is_drawn_in_one_piece() {
    let ring = |length: u32| {
        let mut tables =
            "rules = { preset = 'half-step', fog = 'explored' }\nfactions.red = {}\n".to_owned();
        for id in 1..=length {
            let (left, right, owner) =
                (id * 100, id * 100 + 100, if id == 1 { ", owner = 'red'" } else { "" });
            tables += &format!(
                "places.{id} = {{ outline = ['{left},0 {right},0 {right},100 \
                 {left},100']{owner} }}\n"
            );
        }
        let borders: String = (1..=length)
            .map(|id| format!("{{ between = [{id}, {}] }},", id % length + 1))
            .collect();
        sheets(
            &world(&format!("{tables}map = {{ kind = 'provinces', borders = [{borders}] }}")),
            "red",
            &[],
        )
        .remove(0)
    };
    for svg in [ring(5), ring(9)] {
        assert_eq!(parse(&svg).root_element().attribute("viewBox"), Some("-70 -70 440 240"));
        assert_eq!(["place", "seam", "link"].map(|class| count(&svg, class)), [3, 0, 0]);
    }
}

#[test]
fn a_remembered_place_is_dimmed_and_dated() {
    let world = world(&format!(
        "turn = 7\n{}",
        PROVINCES.replace("red = {}", "red = { explored = { 3 = { turn = 4 } } }")
    ));
    let svg = &sheets(&world, "red", &[])[0];
    assert_eq!(
        words(of_class(&parse(svg), "place")[2]),
        ["Oxley (3): forest, last seen in turn 4"]
    );
    assert_eq!(count(svg, "remembered"), 1);
}

#[test]
fn sieges_patrols_and_places_to_hold_have_signs() {
    let signs = |tables: &str, reader| {
        let world = world(tables);
        let (svg, legend) = (&sheets(&world, reader, &[])[0], legend(&view(&world, reader)));
        ["siege", "patrol", "goal"].map(|class| {
            assert_eq!(count(svg, class).min(1), count(&legend, class));
            count(svg, class)
        })
    };
    assert_eq!(signs(PROVINCES, "red"), [0, 0, 1]);
    assert_eq!(signs(&PROVINCES.replace("at = 1,", "at = 1, patrol = true,"), "red"), [0, 1, 1]);
    assert_eq!(signs(&PROVINCES.replace("at = 1,", "at = 4,"), "red"), [1, 0, 2]);
    let lurking = PROVINCES
        .replace("at = 1, commander = \"captain\"", "at = 4, commander = 'scout', hidden = true");
    assert_eq!(signs(&lurking, "gm"), [0, 0, 2]);
}

#[test]
fn a_plane_is_found_among_the_sheets_of_one_who_knows_no_earlier_plane() {
    let below = PROVINCES.replace(", { between = [2, 5] }", "").replace("at = 1,", "at = 5,");
    let world = world(&below.replace("owner = \"red\", ", ""));
    let sheets = |reader| {
        [0, 1, 2].map(|plane| Atlas::of(world.setting()).sheet_of(&view(&world, reader), plane))
    };
    assert_eq!([sheets("red"), sheets("gm")], [[None, Some(0), None], [Some(0), Some(1), None]]);
}
