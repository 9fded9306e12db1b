//! Where everything lies on a sheet, whatever a scenario says or leaves out. Nothing here knows how
//! it will look.
//!
//! Each plane is scaled so that a typical place is [`PLACE`] wide, and so symbols have one size on
//! every map.

mod arrange;
mod cells;
pub mod courses;
mod explored;
pub mod graph;
pub mod polygon;
mod sides;
pub mod tiling;

use std::collections::BTreeMap;

use kurbo::{Point, Rect, Vec2};
use turnpike_engine::model::{Map, PlaceId, Setting};

pub use self::sides::Side;
use self::{
    graph::Graph,
    polygon::{Ring, Spot},
    tiling::Tiling,
};

pub const PLACE: f64 = 100.0;
/// The radius of the disc that stands for a place with no outline, among places that have one.
const INSET: f64 = 24.0;

/// One plane.
#[derive(Clone, Debug)]
pub struct Layout {
    pub frame: Rect,
    /// From the units of the scenario's centres and outlines to the sheet's.
    pub scale: f64,
    /// How far apart the map's repeats lie: 0 along an axis on which it doesn't wrap.
    pub period: Vec2,
    pub cells: BTreeMap<PlaceId, Cell>,
    /// `None` for provinces, which each have a shape of their own.
    pub tiling: Option<Tiling>,
    /// It has only what a faction has explored, so the map may go on past any edge.
    pub is_partial: bool,
}

#[derive(Clone, Debug)]
pub struct Cell {
    pub rings: Vec<Ring>,
    pub centre: Spot,
    /// The middles of its other parts, such as one across the seam.
    pub outliers: Vec<Spot>,
    pub sides: Vec<Side>,
    /// It lies on top of other cells.
    pub inset: bool,
}

impl Layout {
    /// One for each plane, in order.
    pub fn all(setting: &Setting) -> Vec<Self> {
        let map = &setting.map;
        if let Some(grid) = &map.grid {
            return vec![Tiling::of(grid).layout(grid, map.places.ids())];
        }
        let on = |plane| {
            map.places
                .ids()
                .filter(|&place| map.places[place].shape.plane == plane)
                .collect::<Vec<_>>()
        };
        (0..map.planes.len().max(1)).map(|plane| Self::of_provinces(setting, &on(plane))).collect()
    }

    /// One plane's. Of a grid, which may be vast, it has only the cells near some points.
    pub fn near(setting: &Setting, plane: usize, points: &[Point]) -> Option<Self> {
        let Some(grid) = &setting.map.grid else {
            return Self::all(setting).into_iter().nth(plane);
        };
        let (tiling, area) =
            (Tiling::of(grid), polygon::bounds(points)?.inflate(2.0 * PLACE, 2.0 * PLACE));
        let places = setting
            .map
            .places
            .ids()
            .filter(|&place| area.contains(tiling.centre(grid.cell(place))));
        Some(tiling.layout(grid, places))
    }

    fn of_provinces(setting: &Setting, places: &[PlaceId]) -> Self {
        let map = &setting.map;
        let given = |&place: &PlaceId| Given::of(map, place);
        let (given, graph): (Vec<_>, _) = (places.iter().map(given).collect(), graph(map, places));
        let (cells, scale) = if given.iter().filter(|given| !given.spots.is_empty()).count() * 2
            > places.len()
        {
            // Cave walls are often many and small, and have nothing written on them.
            let entered =
                places.iter().zip(&given).filter(|(place, _)| !setting.terrain(**place).impassable);
            let widths = entered
                .map(|(_, given)| given.rings.iter().map(polygon::area).fold(0.0, f64::max).sqrt());
            let scale = PLACE / median(widths).unwrap_or(PLACE);
            (outlined(given, &graph, scale), scale)
        } else {
            let (centres, scale) =
                arrange::centres(&graph, given.iter().map(|given| given.centre).collect());
            let cell = |(ring, centre)| Cell::new(vec![ring], centre, &[]);
            let rings = cells::around(&centres, &graph).into_iter();
            (rings.zip(centres).map(cell).map(Cell::recentred).collect(), scale)
        };
        let mut cells: BTreeMap<_, _> = places.iter().copied().zip(cells).collect();
        let frame = polygon::bounds(cells.values().flat_map(|cell| &cell.rings).flatten());
        let period = sides::find(&mut cells, map);
        Self {
            frame: frame.unwrap_or(Rect::new(0.0, 0.0, PLACE, PLACE)),
            scale,
            period,
            cells,
            tiling: None,
            is_partial: false,
        }
    }

    /// The repeat of `point` that is nearest to `near`. It lies off the sheet if the way there is
    /// across the seam.
    pub fn repeat_near(&self, point: Point, near: Point) -> Point {
        let shift = |gap: f64, period: f64| {
            if period > 0.0 { (gap / period).round() * period } else { 0.0 }
        };
        point
            + Vec2::new(
                shift(near.x - point.x, self.period.x),
                shift(near.y - point.y, self.period.y),
            )
    }
}

impl Cell {
    fn new(rings: Vec<Ring>, at: Point, spots: &[Spot]) -> Self {
        let centre = Spot { at, room: polygon::room(at, &rings) };
        let is_elsewhere = |spot: &&Spot| {
            !rings.iter().any(|ring| polygon::holds(ring, at) && polygon::holds(ring, spot.at))
        };
        let outliers = spots.iter().filter(is_elsewhere).copied().collect();
        Self { rings, centre, outliers, sides: Vec::new(), inset: false }
    }

    /// A cell grows lopsidedly about its centre, and its name looks better in the middle.
    fn recentred(self) -> Self {
        Self { centre: polygon::climb(self.centre.at, &self.rings), ..self }
    }

    /// The longest side that it shares with another place.
    pub fn side_with(&self, other: PlaceId) -> Option<&Side> {
        let shared = self.sides.iter().filter(|side| side.beyond == Some(other));
        shared.max_by(|a, b| polygon::length(&a.line).total_cmp(&polygon::length(&b.line)))
    }
}

/// What a scenario says of a place's shape. An outline that encloses nothing has no spots.
struct Given {
    rings: Vec<Ring>,
    spots: Vec<Spot>,
    centre: Option<Point>,
}

impl Given {
    fn of(map: &Map, place: PlaceId) -> Self {
        let shape = &map.places[place].shape;
        let rings = polygon::rings(&shape.outline);
        let spots = polygon::spots(&rings);
        Self {
            centre: shape.centre.map(polygon::point).or(spots.first().map(|spot| spot.at)),
            rings,
            spots,
        }
    }
}

fn outlined(given: Vec<Given>, graph: &Graph, scale: f64) -> Vec<Cell> {
    let scaled = |point: Point| (point.to_vec2() * scale).to_point();
    let centres =
        arrange::fill_in(graph, given.iter().map(|given| given.centre.map(scaled)).collect());
    let cell = |(given, centre): (Given, Point)| {
        if given.spots.is_empty() {
            return Cell {
                inset: true,
                ..Cell::new(vec![polygon::disc(centre, INSET)], centre, &[])
            };
        }
        let rings =
            given.rings.into_iter().map(|ring| ring.into_iter().map(scaled).collect()).collect();
        let spots =
            given.spots.iter().map(|spot| Spot { at: scaled(spot.at), room: spot.room * scale });
        Cell::new(rings, centre, &spots.collect::<Vec<_>>())
    };
    given.into_iter().zip(centres).map(cell).collect()
}

/// The borders among some places, each numbered by its position in the sorted list.
fn graph(map: &Map, places: &[PlaceId]) -> Graph {
    let edges = places.iter().enumerate().flat_map(|(from, &place)| {
        let neighbours =
            map.borders(place).iter().filter_map(|border| places.binary_search(&border.to).ok());
        neighbours.filter(move |&to| from < to).map(move |to| [from, to])
    });
    Graph::new(places.len(), edges)
}

/// Of the lengths above 0.
fn median(lengths: impl Iterator<Item = f64>) -> Option<f64> {
    let mut lengths: Vec<_> = lengths.filter(|&length| length > 0.0).collect();
    lengths.sort_by(f64::total_cmp);
    lengths.get(lengths.len() / 2).copied()
}
