//! The `borders`, `roads`, `rails` and `rivers` of a map, and the borders that a grid needn't list.

use std::collections::BTreeMap;

use super::Audit;
use crate::{
    Catalog, Key, PlaceId,
    map::{Compass, Direction, Feature, Features, Grid, MapKind, Place},
    scenario::MapSpec,
};

/// Each border once, its lower place first.
type Borders = BTreeMap<(PlaceId, PlaceId), Features>;

/// A border listed twice has the features of both entries.
pub(super) fn read(
    map: &MapSpec,
    places: &Catalog<PlaceId, Place>,
    grid: Option<&mut Grid>,
    diagonals: bool,
    audit: &mut Audit,
) -> Borders {
    let mut borders = Borders::new();
    let mut join = |path: &[&str], ends: &[Key], features: &[Feature], audit: &mut Audit| {
        let ends: Vec<_> = ends.iter().map(|end| audit.find(path, "place", places, end)).collect();
        match ends[..] {
            [Some(a), Some(b)] if let Some(grid) = grid.as_deref().filter(|grid| !grid.touches(a, b, diagonals)) => {
                let at_a_corner =
                    if grid.touches(a, b, true) { ", except at a corner, and `rules.diagonals` is off" } else { "" };
                audit.fault(path, format!("{} and {} don't touch{at_a_corner}", grid.describe(a), grid.describe(b)));
            }
            [Some(a), Some(b)] if a != b => {
                let known = borders.entry(pair(a, b)).or_default();
                *known = features.iter().copied().fold(*known, Features::with);
            }
            [None, _] | [_, None] => {}
            _ => audit.fault(path, "a border lies between two different places"),
        }
    };
    for (index, border) in map.borders.iter().enumerate() {
        join(&["map", "borders", &index.to_string(), "between"], &border.between, &border.features, audit);
    }
    for (key, lines, feature) in [("roads", &map.roads, Feature::Road), ("rails", &map.rails, Feature::Rail)] {
        for (index, line) in lines.iter().enumerate() {
            let (path, stops) = (["map", key, &index.to_string()], line.places());
            if stops.len() < 2 {
                audit.fault(&path, r#"a line runs through two places or more, as in "A1 A2 B2""#);
            }
            stops.windows(2).for_each(|ends| join(&path, ends, &[feature], audit));
        }
    }
    match grid {
        Some(grid) if map.kind == MapKind::Hexes => complete_hexes(grid, map, &mut borders, audit),
        Some(grid) => complete_squares(grid, map, diagonals, &mut borders, audit),
        None => {}
    }
    borders
}

/// Also makes `rivers` and the borders' features agree.
fn complete_hexes(grid: &mut Grid, map: &MapSpec, borders: &mut Borders, audit: &mut Audit) {
    for (index, side) in map.rivers.iter().enumerate() {
        match grid.find_side(side) {
            Ok(side) => drop(grid.rivers.insert(side)),
            Err(reason) => audit.fault(&["map", "rivers", &index.to_string()], reason),
        }
    }
    let listed = borders.iter().filter(|(_, features)| features.has(Feature::River));
    let listed: Vec<_> = listed.filter_map(|(&(a, b), _)| grid.side_between(a, b)).collect();
    grid.rivers.extend(listed);
    for here in grid.size.cells().filter_map(|cell| grid.place(cell)) {
        for direction in [Direction::NE, Direction::SE, Direction::S] {
            let Some(there) = grid.beyond(here, direction) else { continue };
            let features = borders.entry(pair(here, there)).or_default();
            if grid.rivers.contains(&grid.side(here, direction)) {
                *features = features.with(Feature::River);
            }
        }
    }
}

/// S2: a diagonal step can't slip through a river or a wall that closes both ways round its corner.
fn complete_squares(grid: &Grid, map: &MapSpec, diagonals: bool, borders: &mut Borders, audit: &mut Audit) {
    if !map.rivers.is_empty() {
        audit.fault(
            &["map", "rivers"],
            r#"this lists hex sides; between squares, give a border `features = ["river"]`"#,
        );
    }
    let ways =
        [Compass::E, Compass::S, Compass::NE, Compass::SE].into_iter().filter(|way| diagonals || !way.is_diagonal());
    for here in grid.size.cells().filter_map(|cell| grid.place(cell)) {
        for (way, there) in ways.clone().filter_map(|way| Some((way, grid.towards(here, way)?))) {
            let (east, south) = way.offset();
            let round = [(east, 0), (0, south)].map(|half| grid.towards(here, Compass::of_offset(half)?));
            let has = |a, b, feature| borders.get(&pair(a, b)).is_some_and(|features| features.has(feature));
            let closes = |feature, by: PlaceId| has(here, by, feature) || has(by, there, feature);
            let walled = round.iter().all(|by| by.is_some_and(|by| closes(Feature::Impassable, by)));
            let wet = round
                .iter()
                .all(|by| by.is_some_and(|by| closes(Feature::River, by) || closes(Feature::Impassable, by)));
            let features = borders.entry(pair(here, there)).or_default();
            if wet {
                *features = features.with(if walled { Feature::Impassable } else { Feature::River });
            }
        }
    }
}

fn pair(a: PlaceId, b: PlaceId) -> (PlaceId, PlaceId) {
    (a.min(b), a.max(b))
}
