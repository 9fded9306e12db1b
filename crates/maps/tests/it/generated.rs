//! Worlds made from a seed.

use std::collections::BTreeSet;

use rayon::prelude::*;
use turnpike_engine::model::Search;
use turnpike_engine::{
    bot::play_out,
    model::{Feature, Preset, Rulings, World},
    scenario::{Format, Scenario},
    turn::{Orders, resolve},
};
use turnpike_maps::{Recipe, generate};

fn recipe(preset: Preset, seed: u32) -> Recipe {
    Recipe {
        preset,
        width: None,
        height: None,
        factions: 2 + seed as usize % 3,
        seed,
        roads: None,
        symmetric: None,
    }
}

fn check_and_play(seeds: std::ops::Range<u32>) {
    for &preset in Preset::ALL {
        seeds.clone().into_par_iter().for_each(|seed| {
            let case = format!("{preset:?} {seed}");
            let text = generate(recipe(preset, seed)).expect(&case).to_toml().unwrap();
            let valid = Scenario::load(text.as_bytes(), Format::Toml).expect(&case);
            assert!(valid.warnings.is_empty(), "{case}: {:?}", valid.warnings);
            // A whole game takes seconds, so most get only an opening.
            let is_whole = seed.is_multiple_of(25);
            let game = play_out(&valid.world, "seed", if is_whole { 40 } else { 3 });
            assert_eq!(game.conclusion.is_some(), is_whole, "{case}");
            let at_home = resolve(&valid.world, &Orders::new(), &Rulings::default(), "seed").world;
            let rations =
                |world: &World| Vec::from_iter(world.armies().iter().map(|one| one.rations));
            assert_eq!(rations(&at_home), rations(&valid.world), "{case} starts out of supply");
        });
    }
}

#[test]
fn generated_maps_pass_the_check_and_can_be_played_out() {
    check_and_play(0..2);
}

#[test]
#[ignore = "makes 400 worlds"]
fn so_do_those_of_a_hundred_seeds() {
    check_and_play(2..100);
}

#[test]
fn a_seed_gives_one_map_and_another_seed_another() {
    let [first, again, other] =
        [3, 3, 6].map(|seed| generate(recipe(Preset::Waterways, seed)).unwrap());
    assert!(first == again && first.map != other.map);
    assert!(
        !first.map.rivers.is_empty() && !first.map.roads.is_empty() && !first.villages.is_empty()
    );
}

#[test]
fn any_shape_gives_a_valid_map_or_a_reason() {
    for (&preset, [width, height]) in Preset::ALL
        .iter()
        .flat_map(|preset| [[4, 4], [4, 60], [101, 5], [3, 9]].map(|size| (preset, size)))
    {
        match generate(Recipe { width: Some(width), height: Some(height), ..recipe(preset, 0) }) {
            Ok(scenario) => assert!(scenario.validate().is_ok(), "{preset:?} {width} {height}"),
            Err(reason) => {
                assert!(reason.contains("no room") || reason.contains("from 4 to 999"), "{reason}")
            }
        }
    }
}

#[test]
fn only_provinces_lack_roads_unless_asked_and_nothing_else_changes() {
    for &preset in Preset::ALL {
        let [usual, mut with, without] = [None, Some(true), Some(false)]
            .map(|roads| generate(Recipe { roads, ..recipe(preset, 1) }).unwrap());
        assert!(
            with != without && usual == *if preset == Preset::HalfStep { &without } else { &with },
            "{preset:?}"
        );
        (with.map.roads, with.map.rails) = Default::default();
        with.map
            .borders
            .iter_mut()
            .for_each(|border| border.features.retain(|&feature| feature != Feature::Road));
        assert!(with == without, "{preset:?}");
    }
}

#[test]
fn a_symmetric_map_offers_each_seat_the_same_at_every_distance() {
    for (&preset, factions, width) in Preset::ALL
        .iter()
        .flat_map(|preset| [(preset, 2, 14), (preset, 2, 15), (preset, 4, 15), (preset, 4, 16)])
    {
        let world = generate(Recipe { factions, width: Some(width), ..recipe(preset, 1) })
            .unwrap()
            .validate()
            .unwrap()
            .world;
        let setting = world.setting();
        let is_in_play = |place| setting.terrain(place).is_land();
        let outlook = |faction| {
            let start = world.armies().iter().find(|army| army.faction == faction).unwrap().at;
            let (mut search, mut seen) = (Search::new([start]), Vec::new());
            while let Some((place, steps)) = search.settle() {
                let features =
                    setting.map.borders(place).iter().flat_map(|border| border.features.iter());
                let features = Vec::from_iter(BTreeSet::from_iter(features));
                seen.push((
                    steps,
                    setting.terrain_key(place),
                    setting.map.places[place].income,
                    features,
                ));
                search.offer_steps(
                    place,
                    setting.map.neighbours(place).filter(|&next| is_in_play(next)),
                );
            }
            seen.sort();
            seen
        };
        let all = Vec::from_iter(setting.players().map(outlook));
        assert!(
            all.len() == factions && all.iter().all(|one| *one == all[0]),
            "{preset:?} {factions} {width}"
        );
    }
    assert!(
        generate(Recipe { factions: 3, symmetric: Some(true), ..recipe(Preset::Waterways, 1) })
            .unwrap_err()
            .contains("two or four")
    );
}
