//! The JSON and GeoJSON of Azgaar's Fantasy Map Generator. Each of its cells becomes a province.

use std::collections::{BTreeSet, HashMap};

use kurbo::Point;
use serde::{Deserialize, de::DeserializeOwned};
use serde_json::Value;
use turnpike_engine::{
    model::{Feature, Key, Ring},
    scenario::{BorderSpec, PlaceSpec},
    words::excerpt,
};

use super::{
    legend::TOWN,
    sketch::{Ground, Sketch},
};
use crate::geometry::polygon;

/// On its scale of heights from 0 to 100.
const SHORE: f64 = 20.0;
const HILLS: f64 = 50.0;
const MOUNTAINS: f64 = 70.0;
/// A GeoJSON file has only their numbers.
const BIOMES: [&str; 13] = [
    "Marine",
    "Hot desert",
    "Cold desert",
    "Savanna",
    "Grassland",
    "Tropical seasonal forest",
    "Temperate deciduous forest",
    "Tropical rainforest",
    "Temperate rainforest",
    "Taiga",
    "Tundra",
    "Glacier",
    "Wetland",
];
/// The width of the usual cell, in a scenario's whole numbers.
const CELL: f64 = 100.0;
const MOST_CELLS: usize = 200_000;
const MOST_CORNERS: usize = 100;

/// What the two forms have in common.
struct Patch<'a> {
    id: i64,
    outline: Vec<Point>,
    neighbours: &'a [i64],
    height: f64,
    biome: usize,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Full {
    #[serde(default)]
    info: Value,
    pack: Pack,
    #[serde(default)]
    biomes_data: Value,
}

/// The lists of `Value` start with a stand-in for "none", and keep entries that were removed.
#[derive(Default, Deserialize)]
#[serde(default)]
struct Pack {
    cells: Vec<Cell>,
    vertices: Vec<Vertex>,
    burgs: Vec<Value>,
    provinces: Vec<Value>,
    states: Vec<Value>,
    markers: Vec<Value>,
    rivers: Vec<River>,
    routes: Vec<Route>,
}

#[derive(Deserialize)]
struct Cell {
    i: i64,
    v: Vec<usize>,
    c: Vec<i64>,
    h: f64,
    #[serde(default)]
    biome: usize,
    /// Before version 1.99, which has `routes` instead.
    #[serde(default)]
    road: f64,
}

#[derive(Deserialize)]
struct Vertex {
    p: [f64; 2],
}

#[derive(Deserialize)]
struct River {
    #[serde(default)]
    cells: Vec<i64>,
}

#[derive(Deserialize)]
struct Route {
    group: String,
    /// Each is x, y and a cell.
    points: Vec<Vec<f64>>,
}

#[derive(Deserialize)]
struct Collection {
    features: Vec<Shape>,
}

#[derive(Deserialize)]
struct Shape {
    geometry: Polygon,
    properties: Properties,
}

#[derive(Deserialize)]
struct Polygon {
    coordinates: Vec<Vec<[f64; 2]>>,
}

#[derive(Deserialize)]
struct Properties {
    id: i64,
    height: f64,
    biome: usize,
    #[serde(rename = "type", default)]
    kind: String,
    neighbors: Vec<i64>,
}

/// A sketch, and where each cell is in it.
struct Provinces {
    sketch: Sketch,
    places: HashMap<i64, (usize, Point)>,
}

pub fn read_json(text: &str) -> Result<Sketch, String> {
    let advice = "in Azgaar's generator, export to JSON and choose Full";
    let Full { info, pack, biomes_data } = parse(text, advice)?;
    let corner =
        |&vertex: &usize| pack.vertices.get(vertex).map(|Vertex { p: [x, y] }| Point::new(*x, *y));
    let patches = pack.cells.iter().map(|cell| Patch {
        id: cell.i,
        outline: cell.v.iter().filter_map(corner).collect(),
        neighbours: &cell.c,
        height: cell.h,
        biome: cell.biome,
    });
    let biome =
        |number: usize| biomes_data["name"][number].as_str().or(BIOMES.get(number).copied());
    let Provinces { mut sketch, places } = to_sketch(&Vec::from_iter(patches), biome, advice)?;
    sketch.title = info["mapName"].as_str().map(str::to_owned);

    let named = |entry: &Value, cell: &str| {
        Some((places.get(&entry[cell].as_i64()?)?.0, entry["name"].as_str()?.to_owned()))
    };
    for (place, name) in not_removed(&pack.burgs).filter_map(|burg| named(burg, "cell")) {
        sketch.put(place, TOWN)?;
        sketch.label(place, &name);
    }
    for (place, name) in
        not_removed(&pack.provinces).filter_map(|province| named(province, "center"))
    {
        sketch.label(place, &name);
    }
    for cell in pack.cells.iter().filter(|cell| cell.road > 0.0 && cell.h >= SHORE) {
        sketch.put(places[&cell.i].0, Feature::Road.word())?;
    }
    let line = |cells: &[i64]| cells.iter().filter_map(|cell| Some(places.get(cell)?.1)).collect();
    let (roads, lanes): (Vec<_>, Vec<_>) =
        pack.routes.iter().partition(|route| route.group != "searoutes");
    let stops = |route: &Route| {
        Vec::from_iter(route.points.iter().filter_map(|point| Some(*point.get(2)? as i64)))
    };
    sketch.lines.extend(pack.rivers.iter().map(|river| (Feature::River, line(&river.cells))));
    sketch.lines.extend(roads.into_iter().map(|road| (Feature::Road, line(&stops(road)))));
    sketch.dropped(lanes.len(), "sea routes");
    sketch.dropped(not_removed(&pack.states).count(), "states, with their borders and armies");
    sketch.dropped(pack.markers.len(), "markers");
    Ok(sketch)
}

pub fn read_geojson(text: &str) -> Result<Sketch, String> {
    let advice = "in Azgaar's generator, export to GeoJSON and choose Cells";
    let Collection { features } = parse(text, advice)?;
    let is_water = |cell: &Properties| matches!(&*cell.kind, "ocean" | "lake") || cell.biome == 0;
    // Its heights are (h - 18)² in metres, feet or fathoms, and the lowest land has an h of 20.
    let land = features.iter().map(|shape| &shape.properties).filter(|cell| !is_water(cell));
    let unit = land
        .map(|cell| cell.height / 4.0)
        .reduce(f64::min)
        .filter(|unit| (0.5..3.5).contains(unit))
        .unwrap_or(1.0);
    let patches = features.iter().map(|Shape { geometry, properties: cell }| Patch {
        id: cell.id,
        outline: geometry
            .coordinates
            .iter()
            .take(1)
            .flat_map(|ring| ring.iter().skip(1))
            .map(|&[east, north]| Point::new(east, -north))
            .collect(),
        neighbours: &cell.neighbors,
        height: if is_water(cell) {
            0.0
        } else {
            SHORE.max(18.0 + (cell.height / unit).sqrt().round())
        },
        biome: cell.biome,
    });
    let mut sketch =
        to_sketch(&Vec::from_iter(patches), |number| BIOMES.get(number).copied(), advice)?.sketch;
    sketch.warnings.push(
        "GeoJSON has no names, towns, rivers or roads; for those, export the full JSON".to_owned(),
    );
    Ok(sketch)
}

fn parse<T: DeserializeOwned>(text: &str, advice: &str) -> Result<T, String> {
    serde_json::from_str(text).map_err(|error| {
        format!("it has no cells that can be read ({}); {advice}", excerpt(&error.to_string()))
    })
}

fn not_removed(entries: &[Value]) -> impl Iterator<Item = &Value> {
    entries.iter().filter(|entry| entry["i"].as_i64() > Some(0) && entry["removed"] != true)
}

fn to_sketch<'b>(
    patches: &[Patch],
    biome: impl Fn(usize) -> Option<&'b str>,
    advice: &str,
) -> Result<Provinces, String> {
    if patches.len() > MOST_CELLS
        || patches
            .iter()
            .any(|patch| patch.outline.len().max(patch.neighbours.len()) > MOST_CORNERS)
    {
        return Err(format!("a map may have {MOST_CELLS} cells, of {MOST_CORNERS} sides each"));
    }
    let frame = polygon::bounds(patches.iter().flat_map(|patch| &patch.outline))
        .filter(|frame| frame.area().is_normal());
    let frame = frame.ok_or_else(|| format!("it has no cells; {advice}"))?;
    let scale = CELL * (patches.len() as f64 / frame.area()).sqrt();
    let (mut specs, mut places) = (Vec::new(), HashMap::new());
    for (index, patch) in patches.iter().enumerate() {
        let mut outline = Vec::from_iter(
            patch.outline.iter().map(|&at| ((at - frame.origin()) * scale).round().to_point()),
        );
        outline.dedup();
        let middle = outline.iter().map(|at| at.to_vec2()).sum::<kurbo::Vec2>()
            / outline.len().max(1) as f64;
        let ring = (outline.len() >= 3)
            .then(|| Ring(outline.iter().map(|at| [at.x as i32, at.y as i32]).collect()));
        places.insert(patch.id, (index, middle.to_point()));
        specs.push((
            key(patch.id),
            PlaceSpec { outline: ring.into_iter().collect(), ..PlaceSpec::default() },
        ));
    }
    let pairs = patches.iter().flat_map(|patch| {
        patch.neighbours.iter().map(|&other| [patch.id.min(other), patch.id.max(other)])
    });
    let pairs = BTreeSet::from_iter(
        pairs.filter(|[a, b]| a != b && places.contains_key(a) && places.contains_key(b)),
    );
    let borders = pairs
        .into_iter()
        .map(|ends| BorderSpec { between: ends.map(key).into(), features: Vec::new() })
        .collect();
    let mut sketch = Sketch::new(Ground::Provinces { places: specs, borders }, patches.len());
    sketch.is_lenient = true;
    for (place, patch) in patches.iter().enumerate() {
        let name = match patch.height {
            ..SHORE => "sea",
            SHORE..HILLS => biome(patch.biome).unwrap_or("plains"),
            HILLS..MOUNTAINS => "highlands",
            _ => "mountain",
        };
        sketch.put(place, name)?;
    }
    Ok(Provinces { sketch, places })
}

fn key(cell: i64) -> Key {
    cell.to_string().into()
}
