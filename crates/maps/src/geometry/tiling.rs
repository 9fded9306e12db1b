//! Where the cells of a grid lie. Every corner has whole coordinates, so cells that touch agree
//! exactly.

use std::collections::BTreeMap;

use kurbo::{Point, Vec2};
use turnpike_engine::{
    model,
    model::{Compass, Direction, Grid, MapKind, PlaceId},
};

use super::{
    Cell, Layout, Side,
    polygon::{self, Spot},
};

/// From a hex's centre to its east corner, and to its south side.
const HEX: Vec2 = Vec2::new(64.0, 55.0);

/// A side of a square: 8 for each spot of its tactical map.
pub const SQUARE: f64 = 120.0;

/// The shape that all the cells of a grid have.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Tiling {
    Hexes,
    Squares,
}

impl Tiling {
    pub fn of(grid: &Grid) -> Self {
        if grid.size.kind == MapKind::Squares { Self::Squares } else { Self::Hexes }
    }

    /// One cell about the origin.
    pub fn outline(self) -> Vec<Point> {
        self.edges(model::Cell { column: 1, row: 1 })
            .iter()
            .map(|(_, [from, _])| from.to_point())
            .collect()
    }

    pub fn layout(self, grid: &Grid, places: impl Iterator<Item = PlaceId>) -> Layout {
        let room = polygon::room(Point::ORIGIN, &[self.outline()]);
        let cell = |place| {
            let (at, edges) = (self.centre(grid.cell(place)), self.edges(grid.cell(place)));
            let side = |&(beyond, ends): &(model::Cell, [Vec2; 2])| Side {
                line: ends.map(|end| at + end).into(),
                beyond: grid.place(beyond),
                on_seam: false,
            };
            let rings = vec![edges.iter().map(|&(_, [from, _])| at + from).collect()];
            let sides = edges.iter().map(side).collect();
            (
                place,
                Cell {
                    rings,
                    centre: Spot { at, room },
                    outliers: Vec::new(),
                    sides,
                    inset: false,
                },
            )
        };
        let cells: BTreeMap<_, _> = places.map(cell).collect();
        let frame = polygon::bounds(cells.values().flat_map(|cell| &cell.rings).flatten())
            .unwrap_or_default();
        Layout {
            frame,
            scale: 1.0,
            period: Vec2::ZERO,
            cells,
            tiling: Some(self),
            is_partial: false,
        }
    }

    /// So many columns and rows from the centre of the first cell, as if no column were lower.
    pub fn point(self, columns: f64, rows: f64) -> Point {
        let pitch = if self == Self::Squares {
            Vec2::splat(SQUARE)
        } else {
            Vec2::new(1.5 * HEX.x, 2.0 * HEX.y)
        };
        self.centre(model::Cell { column: 1, row: 1 }) + (columns * pitch.x, rows * pitch.y)
    }

    pub fn centre(self, model::Cell { column, row }: model::Cell) -> Point {
        match self {
            Self::Squares => Point::new(SQUARE * f64::from(column), SQUARE * f64::from(row)),
            Self::Hexes => Point::new(
                1.5 * HEX.x * f64::from(column),
                HEX.y * f64::from(2 * row - column.rem_euclid(2)),
            ),
        }
    }

    /// Clockwise, each with the cell beyond it.
    fn edges(self, cell: model::Cell) -> Vec<(model::Cell, [Vec2; 2])> {
        match self {
            Self::Hexes => {
                Direction::ALL.iter().map(|&way| (cell.beyond(way), hex_edge(way))).collect()
            }
            Self::Squares => [Compass::N, Compass::E, Compass::S, Compass::W]
                .map(|way| (cell.towards(way), square_edge(way)))
                .into(),
        }
    }
}

fn square_edge(way: Compass) -> [Vec2; 2] {
    let (east, south) = way.offset();
    let middle = Vec2::new(east.into(), south.into()) * SQUARE / 2.0;
    [middle - middle.turn_90(), middle + middle.turn_90()]
}

fn hex_edge(direction: Direction) -> [Vec2; 2] {
    const CORNERS: [(f64, f64); 6] =
        [(-0.5, -1.0), (0.5, -1.0), (1.0, 0.0), (0.5, 1.0), (-0.5, 1.0), (-1.0, 0.0)];
    [direction, direction.turned(1)]
        .map(|way| CORNERS[way as usize])
        .map(|(x, y)| Vec2::new(x * HEX.x, y * HEX.y))
}

/// The two corners of a hex side.
pub fn ends(side: model::Side) -> [Point; 2] {
    let [(hex, direction), _] = side.banks();
    hex_edge(direction).map(|end| Tiling::Hexes.centre(hex) + end)
}

pub fn middle(side: model::Side) -> Point {
    let [from, to] = ends(side);
    from.midpoint(to)
}

/// A line along a chain of hex sides: the middle of each, and the corners between. A lone side gets
/// its middle half.
pub fn course(chain: &[model::Side]) -> Vec<Point> {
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
