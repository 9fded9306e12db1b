//! Where the cells of a grid lie. Every corner has whole coordinates, so cells that touch agree exactly.

use std::collections::BTreeMap;

use kurbo::{Point, Vec2};
use turnpike_engine::{
    PlaceId,
    map::{self, Direction, Grid},
};

use super::{
    Cell, Layout, Side,
    polygon::{self, Spot},
};

/// From a hex's centre to its east corner, and to its south side.
const HEX: Vec2 = Vec2::new(64.0, 55.0);

/// The shape that all the cells of a grid have.
#[derive(Clone, Copy, Debug)]
pub enum Tiling {
    Hexes,
}

impl Tiling {
    /// One cell about the origin.
    pub fn outline(self) -> Vec<Point> {
        self.edges().map(|(_, [from, _])| from.to_point()).collect()
    }

    pub fn layout(self, grid: &Grid, places: impl Iterator<Item = PlaceId>) -> Layout {
        let room = polygon::room(Point::ORIGIN, &[self.outline()]);
        let cell = |place| {
            let at = self.centre(grid.cell(place));
            let side = |(direction, ends): (Direction, [Vec2; 2])| Side {
                line: ends.map(|end| at + end).into(),
                beyond: grid.beyond(place, direction),
                on_seam: false,
            };
            let rings = vec![self.edges().map(|(_, [from, _])| at + from).collect()];
            let sides = self.edges().map(side).collect();
            (place, Cell { rings, centre: Spot { at, room }, outliers: Vec::new(), sides, inset: false })
        };
        let cells: BTreeMap<_, _> = places.map(cell).collect();
        let frame = polygon::bounds(cells.values().flat_map(|cell| &cell.rings).flatten()).unwrap_or_default();
        Layout { frame, period: Vec2::ZERO, cells, tiling: Some(self), is_partial: false }
    }

    fn centre(self, map::Cell { column, row }: map::Cell) -> Point {
        match self {
            Self::Hexes => {
                Point::new(1.5 * HEX.x * f64::from(column), HEX.y * f64::from(2 * row - column.rem_euclid(2)))
            }
        }
    }

    /// Clockwise, each with the way that it faces.
    fn edges(self) -> impl Iterator<Item = (Direction, [Vec2; 2])> {
        match self {
            Self::Hexes => Direction::ALL.iter().map(|&direction| (direction, hex_edge(direction))),
        }
    }
}

fn hex_edge(direction: Direction) -> [Vec2; 2] {
    const CORNERS: [(f64, f64); 6] = [(-0.5, -1.0), (0.5, -1.0), (1.0, 0.0), (0.5, 1.0), (-0.5, 1.0), (-1.0, 0.0)];
    [direction, direction.turned(1)].map(|way| CORNERS[way as usize]).map(|(x, y)| Vec2::new(x * HEX.x, y * HEX.y))
}

/// The two corners of a hex side.
pub fn ends(side: map::Side) -> [Point; 2] {
    let [(hex, direction), _] = side.banks();
    hex_edge(direction).map(|end| Tiling::Hexes.centre(hex) + end)
}

pub fn middle(side: map::Side) -> Point {
    let [from, to] = ends(side);
    from.midpoint(to)
}

/// A line along a chain of hex sides: the middle of each, and the corners between. A lone side gets its middle half.
pub fn course(chain: &[map::Side]) -> Vec<Point> {
    if let &[only] = chain {
        return ends(only).map(|end| end.midpoint(middle(only))).into();
    }
    let steps = chain.array_windows().flat_map(|&[from, to]| {
        let corner = ends(from).into_iter().find(|corner| from != to && ends(to).contains(corner));
        corner.into_iter().chain([middle(to)])
    });
    let mut points: Vec<_> = chain.first().copied().map(middle).into_iter().chain(steps).collect();
    points.dedup();
    points
}
