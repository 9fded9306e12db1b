//! Fitting another program's hexes to ours, which are flat-topped with every second column lower.

use kurbo::Point;
use turnpike_engine::model::MapKind;

use super::sketch::Sketch;
use crate::geometry::tiling::Tiling;

/// A map of hexes as its file has it, counted from 0.
#[derive(Clone, Copy)]
pub struct Hexes {
    pub width: usize,
    pub height: usize,
    /// Its rows are staggered, and not its columns. A quarter turn clockwise makes it flat-topped.
    pub is_pointy: bool,
    /// It is the second column that is lower, or the second row that is to the right.
    pub shifts_odd: bool,
}

impl Hexes {
    pub fn sketch(self) -> Result<Sketch, String> {
        let rows = self.turned(self.width, self.height).1;
        let mut sketch =
            Sketch::grid(Some(MapKind::Hexes), self.lines().saturating_add(self.margin()), rows)?;
        let changes = [
            (
                self.is_pointy,
                "its hexes are pointy-topped, so it was turned a quarter clockwise, and its north \
                 is now east",
            ),
            (
                self.margin() > 0,
                "it has an empty column added in the west, so that each hex keeps its neighbours",
            ),
        ];
        sketch.warnings.extend(
            changes.into_iter().filter(|&(is_so, _)| is_so).map(|(_, change)| change.to_owned()),
        );
        Ok(sketch)
    }

    /// Its number in the sketch.
    pub fn place(self, x: usize, y: usize) -> usize {
        let (line, along) = self.turned(x, y);
        along * (self.lines() + self.margin()) + self.column(line as f64) as usize
    }

    /// On our sheet, from a distance in hexes from the middle of a first hex that is not shifted.
    pub fn point(self, x: f64, y: f64) -> Point {
        let (line, along) = self.turned(x, y);
        Tiling::Hexes.point(self.column(line), along)
    }

    /// The place that has such a point, roughly. `None` off the map.
    pub fn place_at(self, x: f64, y: f64) -> Option<usize> {
        let (line, along) = self.turned(x, y);
        let shift = if (line.round() % 2.0 == 1.0) == self.shifts_odd { 0.5 } else { 0.0 };
        let (x, y) = self.turned(line.round(), (along - shift).round());
        let is_inside =
            (0.0..self.width as f64).contains(&x) && (0.0..self.height as f64).contains(&y);
        is_inside.then(|| self.place(x as usize, y as usize))
    }

    /// Across the staggered lines, and along one.
    fn turned<T>(self, x: T, y: T) -> (T, T) {
        if self.is_pointy { (y, x) } else { (x, y) }
    }

    fn lines(self) -> usize {
        self.turned(self.width, self.height).0
    }

    fn margin(self) -> usize {
        let is_reversed = self.is_pointy && self.lines().is_multiple_of(2);
        usize::from(self.shifts_odd == is_reversed)
    }

    fn column(self, line: f64) -> f64 {
        self.margin() as f64 + if self.is_pointy { self.lines() as f64 - 1.0 - line } else { line }
    }
}
