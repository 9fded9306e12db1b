//! Which places are images of each other, on a map that is the same from every seat.

use std::collections::BTreeSet;

use turnpike_engine::model::{Cell, MapKind};

use super::lattice::{Lattice, Pair, pair};

/// For each way of turning or reflecting the map, where it takes each place. The first leaves it
/// be.
pub struct Symmetry(Vec<Vec<Option<usize>>>);

impl Symmetry {
    /// A half turn for two seats, two mirrors for four, and nothing for any other number.
    pub fn of(lattice: &Lattice, seats: usize) -> Self {
        let (width, height) = (lattice.size.width, lattice.size.height);
        let is_staggered = lattice.size.kind != MapKind::Squares;
        // A mirror must take high columns to high ones, so it may leave the last column over.
        let mirrored = if is_staggered && seats == 4 { (width - 1) | 1 } else { width };
        let is_high = |column: i32| i32::from(is_staggered && column % 2 == 1);
        let image = |place, (across, down): (bool, bool)| {
            let Cell { column, row } = lattice.cell(place);
            let to = if across { mirrored + 1 - column } else { column };
            let turned = match (is_staggered, is_high(column) + is_high(to)) {
                (true, 0) => height - row,
                _ => height + 1 - row,
            };
            lattice.number(Cell { column: to, row: if down { turned } else { row } })
        };
        let flips: &[_] = match seats {
            2 => &[(false, false), (true, true)],
            4 => &[(false, false), (true, true), (true, false), (false, true)],
            _ => &[(false, false)],
        };
        let is_covered = |&place: &usize| flips.iter().all(|&flip| image(place, flip).is_some());
        let images = |&flip| {
            let places = 0..lattice.centres.len();
            places.map(|place| image(Some(place).filter(is_covered)?, flip)).collect()
        };
        Self(flips.iter().map(images).collect())
    }

    pub fn seats(&self) -> usize {
        self.0.len()
    }

    /// False for the hexes along a ragged edge, which have no image and so must be out of play.
    pub fn covers(&self, place: usize) -> bool {
        self.0[0][place].is_some()
    }

    /// The place itself is among them, and one on a mirror is there twice.
    pub fn images(&self, place: usize) -> impl Iterator<Item = usize> {
        self.0.iter().filter_map(move |images| images[place])
    }

    pub fn borders(&self, [a, b]: Pair) -> impl Iterator<Item = Pair> {
        self.0.iter().filter_map(move |images| Some(pair(images[a]?, images[b]?)))
    }

    /// The one that stands for all its images.
    pub fn original(&self, place: usize) -> usize {
        self.images(place).min().unwrap_or(place)
    }

    pub fn original_border(&self, border: Pair) -> Pair {
        self.borders(border).min().unwrap_or(border)
    }

    /// Gives every place the value of its original.
    pub fn spread<T: Copy>(&self, values: &[T]) -> Vec<T> {
        (0..values.len()).map(|place| values[self.original(place)]).collect()
    }

    /// Lines through places, with their images, and with no stretch drawn twice.
    pub fn lines<'l>(&self, lines: impl IntoIterator<Item = &'l Vec<usize>>) -> Vec<Vec<usize>> {
        let (mut all, mut drawn) = (Vec::new(), BTreeSet::new());
        for line in lines {
            for images in &self.0 {
                let image = Vec::from_iter(line.iter().filter_map(|&place| images[place]));
                let pieces = image.chunk_by(|&from, &to| drawn.insert(pair(from, to)));
                all.extend(pieces.filter(|piece| piece.len() > 1).map(Vec::from));
            }
        }
        all
    }
}
