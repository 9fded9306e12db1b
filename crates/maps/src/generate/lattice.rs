//! The places of a map to be, numbered row by row: where they lie, which touch, and the corners
//! where they meet.

use std::collections::BTreeMap;

use kurbo::Point;
use turnpike_engine::model::{Cell, Direction, Key, MapKind, Size};

use super::Dice;
use crate::geometry::graph::Graph;

const PROVINCE_WIDTH: f64 = 130.0;

/// Two neighbours, the lower number first.
pub type Pair = [usize; 2];

pub fn pair(a: usize, b: usize) -> Pair {
    [a.min(b), a.max(b)]
}

pub struct Lattice {
    pub size: Size,
    /// Neighbours are about 1 apart.
    pub centres: Vec<Point>,
    pub graph: Graph,
    /// The places round each corner, in order.
    pub corners: Vec<Vec<usize>>,
    /// For each border, the corners at its ends. One that reaches the rim has only one.
    pub borders: BTreeMap<Pair, Vec<usize>>,
}

impl Lattice {
    pub fn new(kind: MapKind, [width, height]: [u16; 2], dice: &mut Dice) -> Self {
        let size = Size { kind, width: width.into(), height: height.into() };
        let cells = Vec::from_iter(
            (1..=size.height)
                .flat_map(|row| (1..=size.width).map(move |column| Cell { column, row })),
        );
        let mut centre = |&Cell { column, row }: &Cell| {
            let staggered =
                Point::new(0.87 * f64::from(column), f64::from(row) - f64::from(column % 2) / 2.0);
            match kind {
                MapKind::Squares => Point::new(column.into(), row.into()),
                MapKind::Hexes => staggered,
                // Provinces are hexes pushed out of line, but not so far that others would touch.
                MapKind::Provinces => {
                    staggered + (0.4 * (dice.fraction() - 0.5), 0.4 * (dice.fraction() - 0.5))
                }
            }
        };
        let centres = cells.iter().map(&mut centre).collect();
        let number = |cell| size.position(cell);
        let around = |cell @ Cell { column, row }| match kind {
            MapKind::Squares => vec![
                [(0, 0), (1, 0), (1, 1), (0, 1)]
                    .map(|(east, south)| Cell { column: column + east, row: row + south })
                    .into(),
            ],
            _ => [Direction::SE, Direction::SW]
                .map(|side| vec![cell, cell.beyond(Direction::S), cell.beyond(side)])
                .into(),
        };
        let corners: Vec<Vec<usize>> = cells
            .iter()
            .copied()
            .flat_map(around)
            .filter_map(|cells| cells.into_iter().map(number).collect())
            .collect();
        let mut borders: BTreeMap<_, Vec<_>> = BTreeMap::new();
        for (corner, places) in corners.iter().enumerate() {
            for (&a, &b) in places.iter().zip(places.iter().cycle().skip(1)) {
                borders.entry(pair(a, b)).or_default().push(corner);
            }
        }
        Self {
            size,
            centres,
            graph: Graph::new(cells.len(), borders.keys().copied()),
            corners,
            borders,
        }
    }

    pub fn number(&self, cell: Cell) -> Option<usize> {
        self.size.position(cell)
    }

    pub fn cell(&self, place: usize) -> Cell {
        Cell { column: place as i32 % self.size.width + 1, row: place as i32 / self.size.width + 1 }
    }

    /// As a scenario gives a province's.
    pub fn centre(&self, place: usize) -> [i32; 2] {
        [self.centres[place].x, self.centres[place].y].map(|along| (along * PROVINCE_WIDTH) as i32)
    }

    pub fn key(&self, place: usize) -> Key {
        if self.size.kind == MapKind::Provinces {
            (place + 1).to_string().into()
        } else {
            self.size.key(self.cell(place))
        }
    }

    /// The steps to the nearest edge of the map.
    pub fn depth(&self, place: usize) -> i32 {
        let Cell { column, row } = self.cell(place);
        (column - 1).min(row - 1).min(self.size.width - column).min(self.size.height - row)
    }
}
