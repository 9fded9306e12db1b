use std::collections::BTreeSet;

use roxmltree::Document;
use turnpike_engine::{
    model::{Edition, World},
    scenario::{Format, Scenario},
};
use turnpike_maps::{Arrow, Atlas, legend, samples};

use crate::support::{arrow, count, of_class, parse, sheets, view, words, world};

fn load(toml: &str) -> World {
    Scenario::load(toml.as_bytes(), Format::Toml).expect("the scenario should be valid").world
}

fn river_trade() -> World {
    load(samples::ALL[2].in_edition(Edition::First))
}

/// `tables` goes on from inside `[map]`.
fn prairie(width: usize, height: usize, tables: &str) -> World {
    let rows = vec!["p".repeat(width); height];
    load(&format!(
        "format = 1\nname = 'Test'\n[rules]\npreset = 'waterways'\n\
         [map]\nkind = 'hexes'\nrows = {rows:?}\nlegend = {{ p = 'prairie' }}\n{tables}"
    ))
}

fn along(world: &World, path: &[&str], sides: &[&str]) -> Arrow {
    let grid = world.setting().map.grid.as_ref().expect("the map should be a grid");
    let sides =
        sides.iter().map(|side| grid.find_side(side).expect("the side should exist")).collect();
    Arrow { sides, ..arrow(world, path, false) }
}

fn values<'a>(svg: &'a Document, class: &str, attribute: &str) -> Vec<&'a str> {
    of_class(svg, class).iter().filter_map(|node| node.attribute(attribute)).collect()
}

/// The points of path data, or the one that a transform starts by moving to.
fn points(text: &str) -> Vec<[f64; 2]> {
    let numbers = text.split(|c: char| !c.is_ascii_digit() && c != '.' && c != '-');
    numbers.filter_map(|number| number.parse().ok()).collect::<Vec<f64>>().as_chunks().0.to_vec()
}

fn position(svg: &Document, attribute: &str, value: &str) -> [f64; 2] {
    let node = svg.descendants().find(|node| node.attribute(attribute) == Some(value));
    points(node.and_then(|node| node.attribute("transform")).expect("it should be drawn"))[0]
}

#[test]
fn every_water_side_can_be_picked_once_even_on_the_edge() {
    let svg = sheets(&river_trade(), "red", &[]).remove(0);
    let svg = parse(&svg);
    let sides = values(&svg, "water", "data-side");
    assert_eq!(sides.len(), sides.iter().collect::<BTreeSet<_>>().len());
    let titles: Vec<_> = of_class(&svg, "water").into_iter().flat_map(words).collect();
    for title in ["0301/N: river", "0105/SW: river", "0302/SE: river", "0606/NE: coast"] {
        assert!(titles.contains(&title.to_owned()), "{title}");
    }
    assert!(
        !sides.contains(&"0202/N") && !sides.contains(&"0807/N"),
        "dry land and open water have no water sides"
    );
    assert_eq!(
        ["place", "ford", "bridge", "pass"].map(|class| of_class(&svg, class).len()),
        [154, 4, 2, 2]
    );
}

#[test]
fn a_village_stands_in_its_hex_and_nearest_to_its_own_side() {
    for (side, beyond) in [
        ("N", "0201"),
        ("NE", "0302"),
        ("SE", "0303"),
        ("S", "0203"),
        ("SW", "0103"),
        ("NW", "0102"),
    ] {
        let tables = format!(
            "rivers = ['0202/{side}']\n[factions]\nred = {{}}\n[villages]\nv = {{ faction = \
             'red', at = '0202' }}"
        );
        let svg = sheets(&prairie(3, 3, &tables), "gm", &[]).remove(0);
        let svg = parse(&svg);
        let [x, y] = position(&svg, "data-village", "v");
        let mut hexes = values(&svg, "place", "data-place");
        hexes.sort_by_key(|hex| {
            let [u, v] = position(&svg, "data-place", hex);
            (x - u).hypot(y - v) as i64
        });
        assert_eq!(hexes[..2], ["0202", beyond]);
    }
}

#[test]
fn villages_are_on_province_maps_too_and_their_names_stay_text() {
    const TEXT: &str = "<script>&";
    let world = world(&format!(
        "[places]\n1 = {{}}\n[factions]\nred = {{}}\n\
         [villages]\nv = {{ name = '{TEXT}', faction = 'red', at = 1, meeting_house = true }}"
    ));
    let svg = sheets(&world, "red", &[]).remove(0);
    assert_eq!([count(&svg, "meeting-house"), svg.matches("<script").count()], [1, 0]);
    assert_eq!(values(&parse(&svg), "village", "data-name"), [TEXT]);
}

#[test]
fn a_player_sees_no_rival_routes_and_tells_fleets_from_armies() {
    let world = river_trade();
    let [red, gm] = ["red", "gm"].map(|reader| sheets(&world, reader, &[]).remove(0));
    assert_eq!(
        [&red, &gm].map(|svg| [count(svg, "approved"), count(svg, "proposed")]),
        [[2, 0], [4, 1]]
    );
    assert_eq!(values(&parse(&red), "fleet", "data-army"), ["red-1", "red-4"]);
    assert_eq!(count(&gm, "fleet"), 4);
    let key = words(parse(&legend(&view(&world, "red"))).root());
    let has = |entry: &str| key.iter().any(|one| one == entry);
    assert!(
        ["coast", "village", "approved route", "fleet"].into_iter().all(has)
            && !has("proposed route")
    );
}

#[test]
fn routes_on_the_same_water_keep_apart_whichever_way_they_run() {
    let route = |(id, ends)| format!("{id} = {{ faction = '{id}', {ends} }}\n");
    let (down, up) = ("from = 'top', to = 'foot'", "from = 'foot', to = 'top'");
    let tables = format!(
        "rivers = ['0101/SE', '0102/NE', '0102/SE']\n[factions]\na = {{}}\nb = {{}}\nc = {{}}\n[villages]\n\
         top = {{ faction = 'a', at = '0101' }}\nfoot = {{ faction = 'a', at = '0202' }}\n[routes]\n{}",
        [("a", down), ("b", down), ("c", up)].map(route).concat()
    );
    let svg = sheets(&prairie(3, 3, &tables), "gm", &[]).remove(0);
    let svg = parse(&svg);
    let line = |route: &roxmltree::Node| {
        points(route.first_element_child().unwrap().attribute("d").unwrap())
    };
    let lines: Vec<_> = of_class(&svg, "route").iter().map(line).collect();
    for [a, b] in [[0, 1], [0, 2], [1, 2]] {
        assert!(
            lines[a].iter().all(|[x, y]| lines[b].iter().all(|[u, v]| (x - u).hypot(y - v) > 4.0))
        );
    }
}

#[test]
fn the_overlay_is_what_a_sheet_has_for_its_orders() {
    let world = river_trade();
    let sides = ["0302/SE", "0303/NE", "0303/SE"];
    let arrows = [
        along(&world, &["0302", "0403"], &sides),
        along(&world, &[], &sides),
        along(&world, &[], &sides[..1]),
    ];
    let overlay = Atlas::of(world.setting()).overlay(&view(&world, "red"), &arrows).remove(0);
    assert!(sheets(&world, "red", &arrows)[0].contains(&overlay));
    assert_eq!(
        ["arrow", "proposal"].map(|class| count(&format!("<g>{overlay}</g>"), class)),
        [1, 2]
    );
}

#[test]
fn an_excerpt_is_small_and_self_contained_however_large_the_map() {
    let world = prairie(200, 150, "rivers = ['100100/NE', '100100/SE', '001001/S']");
    let (atlas, view) = (Atlas::of(world.setting()), view(&world, "gm"));
    let excerpt = atlas.excerpt(&view, &[along(&world, &[], &["100100/NE", "100100/SE"])], "r7");
    let svg = parse(&excerpt);
    let hexes = values(&svg, "place", "data-place");
    assert!(hexes.contains(&"100100") && hexes.len() < 40 && excerpt.len() < 15_000);
    let ids: Vec<_> = svg.descendants().filter_map(|node| node.attribute("id")).collect();
    assert!(ids.iter().all(|id| id.starts_with("r7-")));
    assert!(
        svg.descendants()
            .filter_map(|node| node.attribute("href"))
            .all(|href| ids.contains(&&href[1..]))
    );
    assert_eq!(atlas.excerpt(&view, &[Arrow::default()], "r8"), "");
    assert!(atlas.draw(&view, &[])[0].svg.len() < 200 * 30_000);
}
