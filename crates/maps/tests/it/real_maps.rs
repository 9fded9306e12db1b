//! Maps by other people, which the project can't include. `TURNPIKE_REAL_MAPS` names the folder
//! that has them.

use std::{
    env, fs,
    path::{Path, PathBuf},
};

use turnpike_engine::bot::play_turn;
use turnpike_engine::{model::Feature, scenario::Scenario};
use turnpike_maps::{MapFile, Refusal, Wishes, dominions, import};

use crate::support::{count, place, sheets, world_of};

/// For each plane: provinces, borders, unbridged rivers, bridges, passes, roads and impassable
/// borders.
const MAPS: [(&str, [[usize; 7]; 2]); 2] = [
    ("MapNuke3v3v3", [[144, 432, 18, 0, 21, 9, 21], [144, 432, 1, 0, 0, 0, 381]]),
    ("smackdown_2_finals2", [[200, 600, 27, 6, 31, 22, 25], [365, 1_095, 0, 0, 0, 0, 0]]),
];

fn counts(scenario: &Scenario, plane: Option<u8>) -> [usize; 7] {
    let borders = scenario.map.borders.iter();
    let within: Vec<_> = borders
        .filter(|border| border.between.iter().all(|end| place(scenario, end).plane == plane))
        .collect();
    let with = |feature| within.iter().filter(|border| border.features.contains(&feature)).count();
    [
        scenario.places.iter().filter(|(_, place)| place.plane == plane).count(),
        within.len(),
        with(Feature::River) - with(Feature::Bridge),
        with(Feature::Bridge),
        with(Feature::Pass),
        with(Feature::Road),
        with(Feature::Impassable),
    ]
}

#[test]
#[ignore = "needs the maps in TURNPIKE_REAL_MAPS"]
fn real_maps_import_whole() {
    let folder = PathBuf::from(
        env::var_os("TURNPIKE_REAL_MAPS").expect("set TURNPIKE_REAL_MAPS to the maps' folder"),
    );
    for (map, expected) in MAPS {
        let names = [format!("{map}.map"), format!("{map}_plane2.map")];
        let contents =
            names.each_ref().map(|name| fs::read(folder.join("dominions").join(name)).unwrap());
        let files: Vec<_> =
            names.iter().zip(&contents).map(|(name, bytes)| MapFile { name, bytes }).collect();
        let scenario = dominions::import(&files, Some(6)).unwrap().scenario;
        assert_eq!([None, Some(2)].map(|plane| counts(&scenario, plane)), expected, "{map}");
        assert!(scenario.places.iter().all(|(_, place)| !place.outline.is_empty()));
        assert!(toml::to_string(&scenario).unwrap().len() < 500_000);
        let drawn: Vec<_> = sheets(&world_of(&scenario), "red", &[])
            .iter()
            .map(|svg| count(svg, "place"))
            .collect();
        assert_eq!(drawn, expected.map(|[provinces, ..]| provinces));
    }
}

fn files_in(folder: &Path) -> Vec<PathBuf> {
    let paths = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    paths.flat_map(|path| if path.is_dir() { files_in(&path) } else { vec![path] }).collect()
}

#[test]
#[ignore = "needs the maps in TURNPIKE_REAL_MAPS"]
fn real_maps_import_whole_from_other_programs_and_play_a_turn() {
    let mut paths = files_in(Path::new(
        &env::var_os("TURNPIKE_REAL_MAPS").expect("set TURNPIKE_REAL_MAPS to the maps' folder"),
    ));
    paths.retain(|path| {
        ["tmx", "wxx", "txt", "json", "geojson"]
            .iter()
            .any(|kind| path.extension() == Some(kind.as_ref()))
    });
    assert!(paths.len() >= 10);
    for path in paths {
        let (bytes, name) = (fs::read(&path).unwrap(), path.to_str().unwrap());
        let lend = |tileset: &Path| fs::read(path.parent()?.join(tileset)).ok();
        let attempt = |terrains| {
            import(
                MapFile { name: path.file_name().unwrap().to_str().unwrap(), bytes: &bytes },
                &lend,
                Wishes { terrains, factions: Some(2), ..Wishes::default() },
            )
        };
        let made = attempt([].into()).or_else(|refusal| match refusal {
            Refusal::Unmapped(legend) => attempt(
                legend
                    .unknown()
                    .into_iter()
                    .map(|name| (name.to_owned(), "nothing".to_owned()))
                    .collect(),
            ),
            fault => Err(fault),
        });
        assert_eq!(
            play_turn(&world_of(&made.expect(name).scenario), "seed").world.turn(),
            2,
            "{name}"
        );
    }
}
