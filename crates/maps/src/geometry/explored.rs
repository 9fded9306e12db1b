//! V1: the part of a sheet that a faction has explored, laid out as if there were no more.

use std::collections::BTreeMap;

use kurbo::{Point, Vec2};
use turnpike_engine::model::{Map, PlaceId};

use super::{Cell, Layout, polygon};

/// Outlines nearer to each other than this leave no gap.
const LEAST_GAP: f64 = 1.0;

impl Layout {
    /// With only the places known on a faction's own map; `None` if it knows none here.
    pub fn explored(&self, map: &Map) -> Option<Self> {
        let is_known = |place: &PlaceId| map.places[*place].known;
        let known = self.cells.iter().filter(|(place, _)| is_known(place));
        let mut cells: BTreeMap<_, _> = known.map(|(&place, cell)| (place, cell.clone())).collect();
        let period = Vec2::new(
            unwrap(&mut cells, self.period.x, Vec2::new(1.0, 0.0)),
            unwrap(&mut cells, self.period.y, Vec2::new(0.0, 1.0)),
        );
        for side in cells.values_mut().flat_map(|cell| &mut cell.sides) {
            let extent = polygon::bounds(&side.line).unwrap_or_default();
            side.beyond = side.beyond.filter(is_known);
            side.on_seam &=
                if extent.width() < extent.height() { period.x > 0.0 } else { period.y > 0.0 };
        }
        let frame = polygon::bounds(cells.values().flat_map(|cell| &cell.rings).flatten())?;
        // Coordinates would tell how far off the map's corner is. On a grid, the ids do that
        // anyway.
        let shift = self.tiling.map_or(-frame.origin().to_vec2(), |_| Vec2::ZERO);
        cells.values_mut().for_each(|cell| cell.shift(|_| shift));
        Some(Self { frame: frame + shift, period, cells, is_partial: true, ..*self })
    }
}

/// Joins up what the seam cuts in two, and returns the period that is left: none, until the cells
/// go all the way round.
fn unwrap(cells: &mut BTreeMap<PlaceId, Cell>, period: f64, axis: Vec2) -> f64 {
    if period <= 0.0 {
        return 0.0;
    }
    let along = |at: Point| at.to_vec2().dot(axis);
    let bounds = cells.values().flat_map(|cell| &cell.rings).filter_map(polygon::bounds);
    let mut spans: Vec<_> =
        bounds.map(|ring| [along(ring.origin()), along(Point::new(ring.x1, ring.y1))]).collect();
    spans.sort_by(|a, b| a[0].total_cmp(&b[0]));
    let Some(&[first, _]) = spans.first() else { return 0.0 };
    let (mut reached, mut widest) = (first, [first; 2]);
    for [start, end] in spans.into_iter().chain([[first + period; 2]]) {
        if start - reached > widest[1] - widest[0] {
            widest = [reached, start];
        }
        reached = reached.max(end);
    }
    if widest[1] - widest[0] < LEAST_GAP {
        return period;
    }
    let cut = widest[0].midpoint(widest[1]);
    cells
        .values_mut()
        .for_each(|cell| cell.shift(|at| if along(at) < cut { period * axis } else { Vec2::ZERO }));
    0.0
}

impl Cell {
    fn shift(&mut self, by: impl Fn(Point) -> Vec2) {
        let lines = self.rings.iter_mut().chain(self.sides.iter_mut().map(|side| &mut side.line));
        let spots = self.outliers.iter_mut().chain([&mut self.centre]).map(|spot| &mut spot.at);
        lines.flatten().chain(spots).for_each(|at| *at += by(*at));
    }
}
