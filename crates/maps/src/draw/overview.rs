//! A map from far off: a few long paths in place of thousands of places.

use std::collections::{BTreeMap, BTreeSet};

use askama::Template;
use kurbo::Point;
use turnpike_engine::model::{Feature, Key, PlaceId};

use super::{Arrow, Canvas, backdrop::Piece, counters, svg, terrain};
use crate::{
    colours::Colours,
    geometry::{Cell, tiling},
};

/// Sizes are worked out for a picture this many pixels wide.
const PIXELS: f64 = 1_200.0;
/// Of the markers in a square this many pixels wide, only the first is drawn.
const MARKER: f64 = 20.0;

#[derive(Template)]
#[template(path = "map/overview.svg", whitespace = "minimize")]
struct Overview<'a> {
    name: &'a str,
    view_box: String,
    paper: String,
    backdrop: Option<Piece>,
    pixel: f64,
    /// Each fill, and where.
    terrains: Vec<(&'static str, String)>,
    realms: Vec<(String, String)>,
    unseen: String,
    rivers: String,
    roads: String,
    rails: String,
    road_colour: &'static str,
    orders: String,
    markers: Vec<Marker>,
}

struct Marker {
    /// `None` for a fort.
    army: Option<Key>,
    at: Key,
    is_own: bool,
    title: String,
    colours: Colours,
    transform: String,
}

pub fn draw(canvas: Canvas, name: &str, arrows: &[Arrow], backdrop: Option<Piece>) -> String {
    let Canvas { view, setting, palette, window, .. } = canvas;
    let cells: BTreeMap<_, _> = canvas.cells().collect();
    let pixel = svg::number(window.width().max(window.height()) / PIXELS);
    let mut grounds = regions(canvas, &cells, |place| Some(setting.map.places[place].terrain));
    let looks = terrain::looks(setting, cells.keys().copied());
    let player = |place: PlaceId| {
        view.board.places[place].owner.filter(|&owner| !setting.factions[owner].independent)
    };
    let realms = regions(canvas, &cells, player).into_iter();
    let overview = Overview {
        name,
        view_box: svg::view_box(window),
        paper: svg::rectangle(window),
        backdrop,
        pixel,
        terrains: looks
            .iter()
            .filter_map(|look| Some((look.fill, grounds.remove(&look.terrain)?)))
            .collect(),
        realms: realms.map(|(owner, outline)| (palette.get(owner).colour, outline)).collect(),
        unseen: regions(canvas, &cells, |place| view.scene(place).is_none().then_some(()))
            .into_values()
            .collect(),
        rivers: rivers(canvas),
        roads: ways(canvas, &cells, Feature::Road),
        rails: ways(canvas, &cells, Feature::Rail),
        orders: canvas.orders(arrows),
        road_colour: if canvas.has_slopes() { "#1f3fa8" } else { "#7a5a33" },
        markers: markers(canvas, &cells, pixel),
    };
    overview.to_string()
}

/// The outline of all the places of each kind. On a grid, the sides between two of a kind are left
/// out.
fn regions<K: Ord + Copy>(
    canvas: Canvas,
    cells: &BTreeMap<PlaceId, &Cell>,
    kind_of: impl Fn(PlaceId) -> Option<K>,
) -> BTreeMap<K, String> {
    let kinds = cells.iter().filter_map(|(&place, &cell)| Some((kind_of(place)?, cell)));
    let mut outlines: BTreeMap<_, String> = BTreeMap::new();
    let mut edges: BTreeMap<_, BTreeSet<_>> = BTreeMap::new();
    for (kind, cell) in kinds {
        if canvas.layout.tiling.is_none() {
            outlines.entry(kind).or_default().extend(cell.rings.iter().map(|ring| svg::ring(ring)));
            continue;
        }
        let is_alike = |other| kind_of(other) == Some(kind) && cells.contains_key(&other);
        let outer = cell.sides.iter().filter(|side| !side.beyond.is_some_and(is_alike));
        let whole = |at: Point| [at.x as i32, at.y as i32];
        edges
            .entry(kind)
            .or_default()
            .extend(outer.map(|side| (whole(side.line[0]), whole(side.line[1]))));
    }
    outlines.extend(edges.into_iter().map(|(kind, edges)| (kind, traced(edges))));
    outlines
}

/// Joins clockwise edges end to start, into rings.
fn traced(mut edges: BTreeSet<([i32; 2], [i32; 2])>) -> String {
    let mut path = String::new();
    while let Some(&(mut here, _)) = edges.first() {
        path += &format!("M{} {}l", here[0], here[1]);
        while let Some(&edge @ (_, to)) =
            edges.range((here, [i32::MIN; 2])..=(here, [i32::MAX; 2])).next()
        {
            edges.remove(&edge);
            path += &format!("{} {} ", to[0] - here[0], to[1] - here[1]);
            here = to;
        }
    }
    path
}

fn rivers(canvas: Canvas) -> String {
    let sides = canvas
        .setting
        .map
        .grid
        .iter()
        .flat_map(|grid| &grid.rivers)
        .map(|&side| tiling::ends(side));
    sides.filter(|ends| canvas.shows(ends)).map(|ends| svg::line(&ends)).collect()
}

/// Only a grid's, since a province's may cross the seam.
fn ways(canvas: Canvas, cells: &BTreeMap<PlaceId, &Cell>, way: Feature) -> String {
    let mut path = String::new();
    for (&place, cell) in cells.iter().filter(|_| canvas.layout.tiling.is_some()) {
        let onward = canvas
            .setting
            .map
            .borders(place)
            .iter()
            .filter(|border| border.to > place && border.features.has(way));
        let ends = onward.filter_map(|border| canvas.layout.cells.get(&border.to));
        path.extend(ends.map(|other| svg::line(&[cell.centre.at, other.centre.at])));
    }
    path
}

/// The reader's own armies have first claim to the room, and are drawn on top.
fn markers(canvas: Canvas, cells: &BTreeMap<PlaceId, &Cell>, pixel: f64) -> Vec<Marker> {
    let Canvas { view, setting, palette, .. } = canvas;
    let armies = counters::known(view).map(|army| (Some(army.id), army.faction, army.at));
    let forts =
        cells.keys().filter_map(|&place| Some((None, view.board.places[place].fort?, place)));
    let mut taken = BTreeSet::new();
    let marker = |(army, faction, place): (Option<&Key>, _, _)| {
        let at = cells.get(&place)?.centre.at;
        taken.insert([at.x, at.y].map(|along| (along / (MARKER * pixel)) as i32)).then(|| Marker {
            army: army.cloned(),
            at: setting.place_key(place),
            is_own: view.faction == Some(faction),
            title: format!(
                "{} of {}, in {}",
                army.map_or("Fort", |id| id),
                setting.factions[faction].name,
                setting.map.label(place)
            ),
            colours: palette.get(faction),
            transform: svg::scaled(at, 1.3 * pixel),
        })
    };
    let mut markers: Vec<_> = armies.chain(forts).filter_map(marker).collect();
    markers.reverse();
    markers
}
