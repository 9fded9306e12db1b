//! Worldographer, Text Mapper and Azgaar's generator, and files that we know but can't read.

use std::io::Write;

use serde_json::{Value, json};
use turnpike_engine::scenario::Scenario;
use turnpike_maps::{Import, MapFile, Refusal, Wishes, dominions, import};

use crate::support::{borders, place, world_of};

fn read(name: &str, bytes: &[u8]) -> Result<Import, Refusal> {
    import(MapFile { name, bytes }, &|_| None, Wishes::default())
}

fn terrain(scenario: &Scenario, id: &str) -> String {
    let world = world_of(scenario);
    world.setting().terrain_key(world.setting().map.places.find(id).unwrap()).to_string()
}

fn with(scenario: &Scenario, feature: &str) -> Vec<String> {
    borders(scenario).into_iter().filter(|border| border.contains(feature)).collect()
}

/// Three columns of two hexes.
fn wxx(orientation: &str, rest: &str) -> Vec<u8> {
    let text = format!(
        "\u{feff}<?xml version='1.1' encoding='utf-16'?>\n<map hexOrientation='{orientation}'>\
         <terrainmap>Classic/Hills Forest Mixed\t1\tFlat Farmland\t0\tClassic/Water Sea\t2</terrainmap>\
         <tiles viewLevel='WORLD' tilesWide='3' tilesHigh='2'><tilerow>\n1\t900\tZ\n0\t1\tZ\n</tilerow>\
         <tilerow>\n0\t1\tZ\n0\t1\tZ\n</tilerow><tilerow>\n0\t1\tZ\n2\t-5\tZ\n</tilerow></tiles>{rest}</map>"
    );
    let mut packed = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::fast());
    packed.write_all(&Vec::from_iter(text.encode_utf16().flat_map(u16::to_be_bytes))).unwrap();
    packed.finish().unwrap()
}

#[test]
fn worldographer_gives_terrain_towns_names_and_rivers_and_keeps_the_gm_s_secrets() {
    let rest = "<features><feature type='Classic/Settlement Village'><location viewLevel='WORLD' x='375' y='600'/>\
        <label><location viewLevel='WORLD' x='0' y='0'/>Pike &amp; Eel</label></feature>\
        <feature type='Natural Reef'><location viewLevel='WORLD' x='150' y='450'/></feature></features>\
        <labels><label isGMOnly='true'><location viewLevel='WORLD' x='150' y='150'/>Hoard</label></labels>\
        <shapes><shape type='Path' tags='river'><p x='300' y='150'/><p x='225' y='300'/><p x='300' y='450'/></shape>\
        <shape type='Polygon'/></shapes>";
    let Import { scenario, warnings, .. } = read("Vale.WXX", &wxx("COLUMNS", rest)).unwrap();
    assert_eq!(
        ["0101", "0102", "0302"].map(|id| terrain(&scenario, id)),
        ["forest-hills", "prairie", "ocean"]
    );
    let village = &scenario.villages.0[0].1;
    assert_eq!((village.name.as_deref(), &*village.at), (Some("Pike & Eel"), "0202"));
    assert_eq!(with(&scenario, "river"), ["0101-0201 river", "0102-0201 river"]);
    assert!(!scenario.to_toml().unwrap().contains("Hoard"));
    for said in
        ["`hills-forest-mixed` as forest-hills", "for the GM only: 1", "a river or a road: 1"]
    {
        assert!(warnings.concat().contains(said), "{warnings:?}");
    }
}

#[test]
fn worldographer_s_pointy_hexes_are_turned_with_their_towns() {
    let rest = "<features><feature type='Settlement City'><location viewLevel='WORLD' x='150' y='150'/></feature></features>";
    let scenario = read("vale.wxx", &wxx("ROWS", rest)).unwrap().scenario;
    assert_eq!(terrain(&scenario, &scenario.villages.0[0].1.at), "forest-hills");
}

const VALLEY: &str = "# A valley\n0101 light-green fir-forest\n0102 mountain cave \"Old Hole\" 20\n0103 empty\n\
    0201 plain\n0202 swamp village name=“Eel End”\n0203 zebra\n0301 plain\n0302 plain\n0303 plain\n\
    0101-0301 trail\n0201-0203 river\n0101-0303 border\nriver path attributes stroke=\"blue\"\ninclude https://example.org/a.txt\n";

#[test]
fn text_mapper_gives_terrain_towns_and_lines_however_it_was_saved() {
    let Import { scenario, warnings, .. } = read("valley.txt", VALLEY.as_bytes()).unwrap();
    assert_eq!(
        ["0101", "0102", "0103", "0202"].map(|id| terrain(&scenario, id)),
        ["forest", "low-mountains", "prairie", "swamp"]
    );
    assert_eq!(place(&scenario, "0102").name.as_deref(), Some("Old Hole"));
    assert!(scenario.villages.0[0].1.side.is_some() && with(&scenario, "river").len() >= 3);
    assert_eq!(with(&scenario, "road").len(), 2);
    assert!(
        warnings.concat().contains("`zebra`") && warnings.concat().contains("no river or road: 1")
    );
    for variant in [
        VALLEY.replace('\n', "\r\n\r\n"),
        format!("\u{feff}{VALLEY}"),
        VALLEY.replace("plain", "PLAIN"),
        VALLEY.replace(" plain", "\tplain"),
    ] {
        assert_eq!(read("valley.txt", variant.as_bytes()).unwrap().scenario, scenario);
    }
}

/// Three cells by three, as their corners, neighbours and heights. The first is sea, and the last a mountain.
fn cells() -> impl Iterator<Item = (i64, [i64; 4], Vec<i64>, i64)> {
    (0..9_i64).map(|cell| {
        let corner = cell / 3 * 4 + cell % 3;
        let neighbours = (0..9_i64)
            .filter(|other| (other / 3 - cell / 3).abs() + (other % 3 - cell % 3).abs() == 1)
            .collect();
        (
            cell,
            [corner, corner + 1, corner + 5, corner + 4],
            neighbours,
            [5, 20, 20, 20, 20, 20, 20, 20, 80][cell as usize],
        )
    })
}

#[test]
fn azgaar_s_two_forms_give_the_same_land_and_its_json_the_rest() {
    let full = json!({"info": {"mapName": "Mones"}, "pack": {
        "cells": Value::from_iter(cells().map(|(i, v, c, h)| json!({"i": i, "v": v, "c": c, "h": h, "biome": 9}))),
        "vertices": Value::from_iter((0..16).map(|corner| json!({"p": [corner % 4 * 10, corner / 4 * 10]}))),
        "burgs": [{}, {"i": 1, "cell": 4, "name": "Searing"}, {"i": 2, "cell": 5, "name": "Gone", "removed": true}],
        "provinces": [0, {"i": 1, "center": 2, "name": "Char"}],
        "rivers": [{"cells": [7, 4, 1, -1]}],
        "routes": [{"group": "roads", "points": [[0, 0, 3], [0, 0, 4], [0, 0, 5]]}],
    }});
    let shape = |(id, corners, neighbors, h): (i64, [i64; 4], Vec<i64>, i64)| {
        let ring = Vec::from_iter(
            corners.iter().chain(&corners[..1]).map(|corner| [corner % 4, -(corner / 4)]),
        );
        let in_feet = (h - 18).pow(2) as f64 * 3.281;
        let properties = json!({"id": id, "height": in_feet, "biome": 9, "type": if h < 20 { "ocean" } else { "island" }, "neighbors": neighbors});
        json!({"geometry": {"coordinates": [ring]}, "properties": properties})
    };
    let geojson = json!({"features": Value::from_iter(cells().map(shape))});
    let [full, bare] =
        [full, geojson].map(|file| read("a.json", file.to_string().as_bytes()).unwrap().scenario);
    for scenario in [&full, &bare] {
        assert_eq!(["0", "1", "8"].map(|id| terrain(scenario, id)), ["sea", "forest", "mountain"]);
        assert_eq!(scenario.map.borders.len(), 12);
    }
    assert_eq!(
        (&*full.name, full.villages.0.len(), place(&full, "2").name.as_deref()),
        ("Mones", 1, Some("Char"))
    );
    assert_eq!(with(&full, "road"), ["3-4 road", "4-5 river road bridge"]);
}

#[test]
fn a_file_that_we_know_but_cannot_read_is_named_with_what_to_do() {
    for (name, text, advice) in [
        ("a.hxm", "", "save it as .wxx"),
        ("a.json", r#"{"tilewidth": 8}"#, "save it as .tmx"),
        ("a.json", r#"{"info": {}, "pack": {}}"#, "choose Full"),
        ("a.geojson", r#"{"features": [{"geometry": {"coordinates": [[1, 2]]}}]}"#, "choose Cells"),
        ("a.ods", "", ".xlsx"),
        ("a.wxx", "<map/>", "no Worldographer map"),
    ] {
        assert!(
            format!("{:?}", read(name, text.as_bytes()).unwrap_err()).contains(advice),
            "{name}"
        );
    }
    let saved = MapFile {
        name: "a.map",
        bytes: b"1.97.05|File can be loaded in azgaar.github.io/Fantasy-Map-Generator|2024",
    };
    assert!(dominions::import(&[saved], None).unwrap_err().to_string().contains("export to JSON"));
}
