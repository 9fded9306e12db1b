//! Fitting a line that was drawn freehand to the places and borders of a sheet.

use std::collections::HashMap;

use kurbo::{Point, Rect};
use rstar::{RTree, primitives::GeomWithData};
use turnpike_engine::model::PlaceId;

use super::{Layout, PLACE, graph::Graph, polygon};

const STEP: f64 = PLACE / 8.0;
/// A longer line is followed in longer steps.
const MOST_STEPS: f64 = 100_000.0;
/// In sides. A line that comes back to a corner so soon has only wavered.
const WAVER: usize = 4;

type Points<T> = RTree<GeomWithData<[f64; 2], T>>;

pub struct Courses {
    frame: Rect,
    centres: Points<PlaceId>,
    /// Where sides meet, as nodes of `sides`.
    corners: Points<usize>,
    sides: Graph,
    /// The places on the two banks of each side, by its corners.
    banks: HashMap<[usize; 2], [PlaceId; 2]>,
}

impl Courses {
    pub fn of(layout: &Layout) -> Self {
        let (mut corners, mut edges, mut banks) = (HashMap::new(), Vec::new(), HashMap::new());
        for (&place, cell) in &layout.cells {
            for side in cell.sides.iter().filter(|side| !side.on_seam) {
                let [first, .., last] = side.line[..] else { continue };
                let [from, to] = [first, last].map(|at| {
                    let next = corners.len();
                    *corners.entry([at.x, at.y].map(|along| along.round() as i64)).or_insert(next)
                });
                edges.push([from, to]);
                banks.extend(
                    side.beyond.into_iter().flat_map(|other| {
                        [[from, to], [to, from]].map(|ends| (ends, [place, other]))
                    }),
                );
            }
        }
        let mut corners = Vec::from_iter(corners);
        corners.sort_unstable();
        let centres = layout
            .cells
            .iter()
            .map(|(&place, cell)| GeomWithData::new([cell.centre.at.x, cell.centre.at.y], place));
        let located = corners
            .iter()
            .map(|&(at, corner)| GeomWithData::new(at.map(|along| along as f64), corner));
        Self {
            frame: layout.frame,
            centres: RTree::bulk_load(centres.collect()),
            corners: RTree::bulk_load(located.collect()),
            sides: Graph::new(corners.len(), edges),
            banks,
        }
    }

    /// The places that a line goes through, as a road does.
    pub fn places(&self, line: &[Point]) -> Vec<PlaceId> {
        self.nearest(&self.centres, line)
    }

    /// The unbroken chain of borders that is nearest to a line, as a river's.
    pub fn borders(&self, line: &[Point]) -> Vec<[PlaceId; 2]> {
        let mut chain = Vec::<usize>::new();
        for goal in self.nearest(&self.corners, line) {
            let way = chain.last().map_or_else(Vec::new, |&from| self.between(from, goal));
            for corner in way.into_iter().chain([goal]) {
                let back = chain.iter().rev().take(WAVER).position(|&earlier| earlier == corner);
                chain.truncate(chain.len() - back.map_or(0, |back| back + 1));
                chain.push(corner);
            }
        }
        chain.array_windows().filter_map(|ends| self.banks.get(ends).copied()).collect()
    }

    /// The corners on a short way between two, leaving out both.
    fn between(&self, from: usize, to: usize) -> Vec<usize> {
        let nearer = |&corner: &usize| {
            (0..WAVER).find_map(|steps| {
                let near = self.sides.within(to, steps);
                self.sides.neighbours(corner).iter().copied().find(|next| near.contains(next))
            })
        };
        std::iter::successors(nearer(&from), nearer).take_while(|&corner| corner != to).collect()
    }

    fn nearest<T: Copy + PartialEq>(&self, among: &Points<T>, line: &[Point]) -> Vec<T> {
        let Rect { x0, y0, x1, y1 } = self.frame;
        let line = Vec::from_iter(
            line.iter().map(|at| Point::new(at.x.clamp(x0, x1), at.y.clamp(y0, y1))),
        );
        let step = STEP.max(polygon::length(&line) / MOST_STEPS);
        let points = line.array_windows().flat_map(|&[from, to]| {
            let steps = (from.distance(to) / step).ceil();
            (0..steps as u32).map(move |taken| from.lerp(to, f64::from(taken) / steps))
        });
        let found = points
            .chain(line.last().copied())
            .filter_map(|at| Some(among.nearest_neighbor([at.x, at.y])?.data));
        let mut found = Vec::from_iter(found);
        found.dedup();
        found
    }
}
