use std::collections::BTreeSet;

use turnpike_engine::model::World;
use turnpike_maps::{Atlas, colour, legend};

use crate::support::{arrow, count, of_class, parse, sheets, view, words, world};

/// Red sees places 1 to 3, and its ally's place 5 below a gate.
const CAMPAIGN: &str = r#"
planes = [{ name = "Above", width = 400, height = 100 }, { name = "Below", width = 100, height = 100 }]
borders = [
  { between = [1, 2], features = ["river", "bridge", "road"] },
  { between = [2, 3], features = ["pass"] },
  { between = [3, 4], features = ["impassable"] },
  { between = [1, 5] },
]
[places]
1 = { name = "Ashford", owner = "red", fort = "red", centre = [0, 0] }
2 = { terrain = "forest", owner = "red", centre = [100, 0] }
3 = { owner = "blue", snow = true, centre = [200, 0] }
4 = { owner = "blue", defence = 77, centre = [300, 0] }
5 = { terrain = "cave", owner = "green", plane = 2 }
[factions]
red = { allies = ["green"] }
green = { allies = ["red"] }
blue = {}
[armies]
home = { faction = "red", at = 1, commander = "captain", inside = true }
friend = { faction = "green", at = 5, squads = [{ unit = "archer", count = 37 }] }
foe = { faction = "blue", at = 3, squads = [{ unit = "archer", count = 37 }] }
lurker = { faction = "blue", at = 2, commander = "scout", hidden = true }
reserve = { faction = "blue", at = 4, commander = "captain" }
"#;

/// Each counter as its class, army and number.
fn counters(world: &World, reader: &str) -> Vec<String> {
    let on_sheet = |svg: &String| {
        let svg = parse(svg);
        let describe = |node: roxmltree::Node| {
            let [class, army] =
                ["class", "data-army"].map(|name| node.attribute(name).unwrap_or_default());
            format!("{class}: {army} {}", words(node)[1])
        };
        of_class(&svg, "counter").into_iter().map(describe).collect::<Vec<_>>()
    };
    sheets(world, reader, &[]).iter().flat_map(on_sheet).collect()
}

#[test]
fn each_plane_is_a_sheet_with_its_own_places() {
    fn is_shareable<T: Send + Sync>(value: T) -> T {
        value
    }
    let world = world(CAMPAIGN);
    let drawn = is_shareable(Atlas::of(world.setting())).draw(&view(&world, "red"), &[]);
    assert_eq!(drawn.iter().map(|sheet| &sheet.name).collect::<Vec<_>>(), ["Above", "Below"]);
    let (above, below) = (parse(&drawn[0].svg), parse(&drawn[1].svg));
    let places = of_class(&above, "place");
    assert_eq!(
        places.iter().filter_map(|place| place.attribute("data-place")).collect::<Vec<_>>(),
        ["1", "2", "3", "4"]
    );
    assert_eq!(words(places[0]), ["Ashford (1): plains, owned by red, fort held by red"]);
    assert_eq!([&above, &below].map(|svg| words(of_class(svg, "gate")[0])), [["to 5"], ["to 1"]]);
    for sign in ["river", "bridge", "road", "pass", "barrier", "fort", "snow", "unseen"] {
        assert_eq!([&above, &below].map(|svg| of_class(svg, sign).len()), [1, 0], "{sign}");
    }
}

#[test]
fn a_player_sees_only_what_the_faction_knows() {
    let known = world(CAMPAIGN);
    assert_eq!(
        counters(&known, "red"),
        ["counter own: home 1", "counter sighted: foe ~40", "counter allied: friend 37"]
    );
    assert_eq!(counters(&known, "gm").len(), 5);
    let secrets_changed = CAMPAIGN.split("lurker").next().unwrap().replace("77", "5");
    let other = world(&secrets_changed);
    assert_eq!(sheets(&known, "red", &[]), sheets(&other, "red", &[]));
    assert_eq!(legend(&view(&known, "red")), legend(&view(&other, "red")));
}

#[test]
fn counters_in_one_place_never_overlap_and_many_are_one_stack() {
    for (armies, counters) in [(2, 2), (3, 3), (4, 4), (12, 2), (60, 2)] {
        let extra: String = (1..armies)
            .map(|n| format!("a{n} = {{ faction = 'red', at = 1, commander = 'scout' }}\n"))
            .collect();
        let svg = sheets(&world(&format!("{CAMPAIGN}{extra}")), "red", &[]).remove(0);
        let svg = parse(&svg);
        let last_transform = |node: &roxmltree::Node| {
            let parts = node.attribute("transform").unwrap().split(['(', ')', ' ']);
            *parts
                .filter_map(|part| part.parse::<f64>().ok())
                .collect::<Vec<_>>()
                .last_chunk::<3>()
                .unwrap()
        };
        let spots: Vec<_> = of_class(&svg, "own").iter().map(last_transform).collect();
        // The one that is in the fort stays apart.
        assert_eq!(
            (spots.len(), of_class(&svg, "stack").len()),
            (counters, usize::from(armies > 4))
        );
        for (index, [x, y, scale]) in spots.iter().enumerate() {
            assert!(
                spots[..index]
                    .iter()
                    .all(|[u, v, _]| (x - u).abs() > 34.0 * scale || (y - v).abs() > 21.0 * scale)
            );
        }
    }
}

#[test]
fn arrows_follow_their_paths_through_gates() {
    let world = world(CAMPAIGN);
    let arrows = [
        (&["2", "1", "5"][..], false),
        (&["2", "3"], true),
        (&["1"], true),
        (&["1"], false),
        (&[], false),
    ];
    let drawn = sheets(&world, "red", &arrows.map(|(path, failed)| arrow(&world, path, failed)));
    assert_eq!(
        drawn.iter().map(|svg| [count(svg, "arrow"), count(svg, "failed")]).collect::<Vec<_>>(),
        [[3, 2], [1, 0]]
    );
}

#[test]
fn sheets_and_legend_can_share_a_page_under_a_strict_policy() {
    let world = world(CAMPAIGN);
    let drawn = sheets(&world, "blue", &[arrow(&world, &["3", "2"], true)]);
    let page = format!("<main>{}{}</main>", drawn.concat(), legend(&view(&world, "blue")));
    let (page, mut ids) = (parse(&page), BTreeSet::new());
    for node in page.descendants() {
        assert!(
            !["style", "script"].contains(&node.tag_name().name()) && !node.has_attribute("style")
        );
        assert!(node.attribute("id").is_none_or(|id| ids.insert(id)), "an id is used twice");
    }
    for value in
        page.descendants().flat_map(|node| node.attributes()).map(|attribute| attribute.value())
    {
        if let Some(target) = value.trim_start_matches("url(").strip_prefix("#map") {
            assert!(
                ids.contains(format!("map{}", target.trim_end_matches(')')).as_str()),
                "{value}"
            );
        }
    }
    assert!(
        of_class(&page, "map")
            .iter()
            .all(|svg| svg.has_attribute("viewBox") && !svg.has_attribute("width"))
    );
}

#[test]
fn users_text_stays_text() {
    const TEXT: &str = r#""><svg onload=x><script>&"#;
    let world = world(&format!(
        "planes = [{{ name = '{TEXT}', width = 9, height = 9 }}]\n[rules.terrain]\n'<script>' = {{ cost = 1 }}\n\
         [factions]\nred = {{ name = '{TEXT}' }}\n\
         [places]\n\"'><script>\" = {{ name = '{TEXT}', terrain = '<script>', owner = 'red' }}\n\
         [armies]\na = {{ faction = 'red', at = \"'><script>\", commander = 'scout' }}"
    ));
    for markup in [sheets(&world, "red", &[]).remove(0), legend(&view(&world, "red"))] {
        assert!(!markup.contains("<script") && !markup.contains("<svg onload"));
        assert!(words(parse(&markup).root()).iter().any(|text| text.contains(TEXT)));
    }
}

#[test]
fn the_legend_has_only_what_the_map_uses() {
    let world = world(
        "borders = [{ between = [1, 2], features = ['road'] }]\n[places]\n1 = {}\n2 = { terrain \
         = 'sea' }",
    );
    assert_eq!(words(parse(&legend(&view(&world, "gm"))).root()), ["plains", "sea", "road"]);
}

#[test]
fn a_faction_has_its_chosen_colour_or_one_that_no_other_has() {
    let many: String = (0..100).map(|n| format!("f{n} = {{}}\n")).collect();
    let world = world(&format!(
        "[factions]\nown = {{ colour = '#2458B3' }}\nred = {{}}\nfree = {{ independent = true \
         }}\n{many}"
    ));
    let setting = world.setting();
    let of = |id| colour(setting, setting.factions.find(id).unwrap());
    assert_eq!(["own", "red", "free"].map(of), ["#2458B3", "#c0392b", "#9a9486"]);
    assert_eq!(
        setting
            .factions
            .ids()
            .map(|id| colour(setting, id).to_lowercase())
            .collect::<BTreeSet<_>>()
            .len(),
        103
    );
}
