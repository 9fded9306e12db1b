//! The `map` and `places` tables.

use std::collections::BTreeMap;

use index_vec::IndexVec;

use super::{audit::Audit, borders, grid, tactical};
use crate::{
    model::{
        Catalog, Cell, Faction, FactionId, Grid, Holding, Key, Local, Map, MapKind, Place, PlaceId,
        Rules, Shape, Size, Terrain, TerrainId,
    },
    scenario::{
        Scenario,
        limits::MOST_PLANES,
        tables::{MapSpec, PlaceSpec},
    },
    text::extent,
};

const MOST_PLACES: usize = 1_000_000;
const FARTHEST_POINT: u32 = 1_000_000;

pub(crate) fn read(
    scenario: &Scenario,
    rules: &Rules,
    terrains: &Catalog<TerrainId, Terrain>,
    factions: &Catalog<FactionId, Faction>,
    audit: &mut Audit,
) -> (Map, IndexVec<PlaceId, Holding>, IndexVec<PlaceId, Local>) {
    audit.table(&["places"], &scenario.places, MOST_PLACES);
    check_planes(&scenario.map, audit);
    let drawing = grid::drawing(&scenario.map, terrains, audit);
    let blank = PlaceSpec::default();
    let (specs, mut grid) = match drawing {
        Some((size, drawing)) => {
            let (specs, cells) = cells(size, scenario, &blank, audit);
            (specs, Some(Grid::new(size, drawing, cells)))
        }
        None => (scenario.places.iter().map(|(key, spec)| (key.clone(), spec)).collect(), None),
    };
    let default =
        audit.find(&["rules", "default_terrain"], "terrain", terrains, &rules.default_terrain);

    if rules.tactical.maps && scenario.map.kind != MapKind::Squares {
        audit.fault(&["map", "kind"], "the `two-scale` rules need a map of `squares`");
    }
    let two_scales =
        grid.as_ref().filter(|grid| rules.tactical.maps && grid.size.kind == MapKind::Squares);
    let courses = tactical::courses(&scenario.map, two_scales, &specs, audit);
    let places = specs.map(|id, key, spec| {
        if let Some(name) = &spec.name {
            audit.name(&["places", key, "name"], name);
        }
        let own = spec
            .terrain
            .as_ref()
            .and_then(|own| audit.find(&["places", key, "terrain"], "terrain", terrains, own));
        let drawn = || grid.as_ref()?.drawn_terrain(id);
        let terrain = own.or_else(drawn).or(default).unwrap_or(TerrainId::new(0));
        let elevation = spec.elevation.unwrap_or(terrains[terrain].elevation);
        let income = spec.income.unwrap_or(terrains[terrain].income);
        Place {
            known: true,
            name: spec.name.clone(),
            terrain,
            elevation,
            income,
            harvest: spec.harvest.unwrap_or(terrains[terrain].harvest),
            shape: shape(key, spec, &scenario.map, audit),
            tactical: tactical::map(
                key,
                spec,
                two_scales.map(|grid| (grid, id)),
                &courses,
                terrains[terrain].crags,
                audit,
            ),
        }
    });
    let (holdings, locals) =
        specs.iter().map(|(id, spec)| state(specs.key(id), spec, factions, audit)).unzip();
    let borders = borders::read(&scenario.map, &places, grid.as_mut(), rules.diagonals, audit);
    let map = Map::new(scenario.map.kind, places, scenario.map.planes.clone(), grid, borders);
    tactical::check_edges(&map, audit);
    (map, holdings, locals)
}

/// A place for each cell, with whatever the file has to say of it.
fn cells<'a>(
    size: Size,
    scenario: &'a Scenario,
    blank: &'a PlaceSpec,
    audit: &mut Audit,
) -> (Catalog<PlaceId, &'a PlaceSpec>, IndexVec<PlaceId, Cell>) {
    let mut listed: BTreeMap<_, _> =
        scenario.places.iter().map(|(key, spec)| (key.to_uppercase(), (key, spec))).collect();
    let cells: Catalog<PlaceId, Cell> = size.cells().map(|cell| (size.key(cell), cell)).collect();
    let specs = cells.map(|_, key, _| listed.remove(&**key).map_or(blank, |(_, spec)| spec));
    for (key, _) in listed.values() {
        audit.fault(&["places", key], format!("there is no such place; {}", extent(size)));
    }
    (specs, cells.iter().map(|(_, &cell)| cell).collect())
}

fn state(
    key: &Key,
    spec: &PlaceSpec,
    factions: &Catalog<FactionId, Faction>,
    audit: &mut Audit,
) -> (Holding, Local) {
    let mut faction = |field, id: &Option<Key>| {
        audit.find(&["places", key, field], "faction", factions, id.as_ref()?)
    };
    let (owner, fort) = (faction("owner", &spec.owner), faction("fort", &spec.fort));
    if spec.defence > 0 && spec.owner.is_none() {
        let advice = "a militia fights for its place's owner, so this one won't; give the place \
             to an independent faction";
        audit.warn(&["places", key, "defence"], advice);
    }
    let local = Local {
        defence: spec.defence,
        unrest: spec.unrest,
        siege: spec.siege,
        building: spec.building,
    };
    (Holding { owner, fort, heat: spec.heat, snow: spec.snow }, local)
}

fn shape(key: &Key, spec: &PlaceSpec, map: &MapSpec, audit: &mut Audit) -> Shape {
    let (plane, planes) = (usize::from(spec.plane.unwrap_or(1)), map.planes.len().max(1));
    if !(1..=planes).contains(&plane) {
        audit.fault(
            &["places", key, "plane"],
            format!("planes are numbered from 1 to {planes}, as in `map.planes`"),
        );
    }
    let points = spec.outline.iter().flat_map(|ring| &ring.0).chain(&spec.centre);
    if points.flatten().any(|coordinate| coordinate.unsigned_abs() > FARTHEST_POINT) {
        audit.fault(
            &["places", key],
            format!("a centre or outline must lie within {FARTHEST_POINT} of 0,0"),
        );
    }
    Shape { plane: plane.saturating_sub(1), centre: spec.centre, outline: spec.outline.clone() }
}

fn check_planes(map: &MapSpec, audit: &mut Audit) {
    if map.planes.len() > MOST_PLANES {
        audit.fault(&["map", "planes"], format!("a map has at most {MOST_PLANES} planes"));
    }
    for (index, plane) in map.planes.iter().enumerate() {
        let path = ["map", "planes", &index.to_string()];
        audit.name(&path, &plane.name);
        if plane.width == 0 || plane.height == 0 {
            audit.fault(&path, "a plane's width and height are at least 1");
        }
    }
}
