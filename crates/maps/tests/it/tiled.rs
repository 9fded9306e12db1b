//! Tiled's maps.

use std::path::Path;

use crate::support::{borders, png};
use turnpike_engine::scenario::Scenario;
use turnpike_maps::{MapFile, Refusal, Wishes, import};

const SQUARES: &str = r#"orientation="orthogonal""#;
const TILESET: &str = r#"<tileset name="land" tilewidth="8" tileheight="8" tilecount="2" columns="0"><tile id="0" type="Prairie"/></tileset>"#;

fn map(layout: &str) -> String {
    format!(
        r#"<map version="1.10" {layout} width="2" height="2" tilewidth="8" tileheight="8"><tileset firstgid="1" source="../land.tsx"/>
        <layer id="1" name="Land" width="2" height="2"><data encoding="csv">1,2,1,0</data></layer></map>"#
    )
}

fn hexes(axis: &str, index: &str) -> String {
    map(&format!(
        r#"orientation="hexagonal" hexsidelength="4" staggeraxis="{axis}" staggerindex="{index}""#
    ))
}

fn read(text: &str, terrains: &[(&str, &str)]) -> Result<Scenario, Refusal> {
    let terrains =
        terrains.iter().map(|&(name, terrain)| (name.to_owned(), terrain.to_owned())).collect();
    let file = MapFile { name: "isle.tmx", bytes: text.as_bytes() };
    import(file, &|_| Some(TILESET.into()), Wishes { terrains, ..Wishes::default() })
        .map(|import| import.scenario)
}

#[test]
fn the_gm_is_asked_once_for_the_tiles_that_are_not_terrains() {
    let Err(Refusal::Unmapped(legend)) = read(&hexes("x", "odd"), &[]) else {
        panic!("nothing was asked")
    };
    assert_eq!(legend.unknown(), ["tile-1"]);
    assert_eq!(read(&hexes("x", "odd"), &[("Tile 1", "Lake")]).unwrap().map.rows, ["pl", "pv"]);
}

#[test]
fn hexes_staggered_the_other_way_keep_their_neighbours() {
    let world = read(&hexes("x", "even"), &[("tile-1", "lake")]).unwrap().validate().unwrap().world;
    let map = &world.setting().map;
    let touch =
        |a, b| map.border(map.places.find(a).unwrap(), map.places.find(b).unwrap()).is_some();
    // In Tiled the first column is the lower one.
    assert!(touch("0201", "0302") && !touch("0202", "0301"));
}

#[test]
fn a_layer_may_be_in_base64() {
    let text =
        hexes("x", "odd").replace(r#"csv">1,2,1,0"#, r#"base64"> AQAAAAEAAAABAAAAAQAAAA== "#);
    assert_eq!(read(&text, &[]).unwrap().map.rows, ["pp", "pp"]);
}

#[test]
fn what_cannot_be_represented_or_is_past_a_limit_is_refused_by_name() {
    for (text, cause) in [
        (map(r#"orientation="isometric""#), "isometric"),
        (map(r#"orientation="orthogonal" infinite="1""#), "infinite"),
        (map(SQUARES).replace("<layer", &format!("{}<layer", "<group>".repeat(10_000))), "nested"),
        (map(SQUARES).replace("1,2,1,0", "1"), "only 1 of its 4 tiles"),
        (
            map(SQUARES).replace(r#"csv">1,2,1,0"#, r#"base64">AQAAAAEAAAABAAAA"#),
            "only 3 of its 4 tiles",
        ),
        (
            map(SQUARES)
                .replace(r#"csv">1,2,1,0"#, r#"base64" compression="zlib">eJxjZGBgAAAACAAC"#),
            "only 1 of its 4 tiles",
        ),
    ] {
        let refusal = format!("{:?}", read(&text, &[]).unwrap_err());
        assert!(refusal.contains(cause), "{refusal}");
    }
}

#[test]
fn every_kind_of_hex_keeps_its_neighbours() {
    // Lakes are in the first hex and in the last, which touch only where the first line is the shifted one.
    for (axis, index) in [("x", "odd"), ("x", "even"), ("y", "odd"), ("y", "even")] {
        let text = hexes(axis, index).replace("1,2,1,0", "2,1,1,2");
        let world = read(&text, &[("tile-1", "lake")]).unwrap().validate().unwrap().world;
        let setting = world.setting();
        let lakes =
            Vec::from_iter(setting.map.places.ids().filter(|&place| setting.terrain(place).sea));
        assert_eq!(
            setting.map.border(lakes[0], lakes[1]).is_some(),
            index == "even",
            "{axis} {index}"
        );
    }
}

#[test]
fn a_turned_hex_a_zstd_layer_and_a_tileset_without_a_count_are_read() {
    let (plain, own) = (
        hexes("x", "odd").replace("1,2,1,0", "1,1,1,1"),
        TILESET.replace(r#" tilecount="2""#, r#" firstgid="1""#),
    );
    for text in [
        plain.replace("1,1,1,1", "268435457,1,4026531841,1"),
        plain.replace(
            r#"csv">1,1,1,1"#,
            r#"base64" compression="zstd">KLUv/SAQgQAAAQAAAAEAAAABAAAAAQAAAA=="#,
        ),
        plain.replace(r#"<tileset firstgid="1" source="../land.tsx"/>"#, &own),
    ] {
        assert_eq!(read(&text, &[]).unwrap().map.rows, ["pp", "pp"], "{text}");
    }
}

#[test]
fn a_layer_of_roads_lies_on_the_ground() {
    let roads = r#"</layer><layer name="Roads" width="2" height="2"><data encoding="csv">7,8,0,1</data></layer>"#;
    let scenario =
        read(&hexes("x", "odd").replace("1,2,1,0", "1,1,1,1").replace("</layer>", roads), &[])
            .unwrap();
    assert_eq!(scenario.map.rows, ["pp", "pp"]);
    assert_eq!(borders(&scenario), ["0101-0201 road"]);
}

#[test]
fn a_tile_is_guessed_from_its_picture_s_name_and_shown_and_the_gm_has_the_last_word() {
    let tileset = TILESET
        .replace("</tileset>", r#"<tile id="1"><image source="art/Ocean2.png"/></tile></tileset>"#);
    let lend = |path: &Path| {
        Some(if path.ends_with("art/Ocean2.png") {
            png(8, |_, _| [0, 0, 255])
        } else {
            tileset.clone().into()
        })
    };
    let text = hexes("x", "odd");
    let made =
        import(MapFile { name: "isle.tmx", bytes: text.as_bytes() }, &lend, Wishes::default())
            .unwrap();
    assert_eq!(made.warnings, ["guessed `tile-1` (Ocean2.png) as ocean"]);
    assert!(made.legend.names[1].picture.is_some());
    let wishes =
        Wishes { terrains: [("tile-1".to_owned(), "lake".to_owned())].into(), ..Wishes::default() };
    let made = import(MapFile { name: "isle.tmx", bytes: text.as_bytes() }, &lend, wishes).unwrap();
    assert_eq!(made.scenario.map.rows, ["pl", "pv"]);
}
