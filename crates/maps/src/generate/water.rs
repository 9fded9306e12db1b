//! Rivers. Rain falls everywhere and drains to the sea, and wherever enough has gathered there is a
//! river.

use std::{
    cmp::Reverse,
    collections::{BTreeMap, BTreeSet, BinaryHeap},
};

use super::{
    lattice::{Lattice, Pair, pair},
    relief::{Relief, Zone},
    symmetry::Symmetry,
};
use crate::geometry::graph::Graph;

/// How many corners, or squares, must drain through one to make a river.
const CORNERS_A_RIVER: u32 = 9;
const SQUARES_A_RIVER: u32 = 4;
/// On a map of more places than this it takes more, so that rivers are longer and not only more.
const USUAL_PLACES: f64 = 400.0;

#[derive(Default)]
pub struct Rivers {
    /// The borders that they run along.
    pub sides: BTreeSet<Pair>,
    /// On two scales instead: the squares that each runs through, to the sea or to the river that
    /// it joins.
    pub courses: Vec<Vec<usize>>,
}

impl Rivers {
    pub fn flow(
        lattice: &Lattice,
        relief: &Relief,
        symmetry: &Symmetry,
        through_squares: bool,
    ) -> Self {
        let is_sea = |place: usize| relief.zone(place) == Zone::Sea;
        let scale = (lattice.centres.len() as f64 / USUAL_PLACES).max(1.0).powf(0.4);
        let scaled = |usual: u32| (f64::from(usual) * scale) as u32;
        if through_squares {
            let downstream =
                drain(&lattice.graph, &relief.gullies, is_sea, scaled(SQUARES_A_RIVER));
            return Self { courses: symmetry.lines(&courses(&downstream)), ..Self::default() };
        }
        let inner = lattice.borders.iter().filter(|(_, ends)| ends.len() == 2);
        let borders: BTreeMap<_, _> =
            inner.map(|(&border, ends)| (pair(ends[0], ends[1]), border)).collect();
        let mean = |places: &Vec<usize>| {
            places.iter().map(|&place| relief.gullies[place]).sum::<f64>() / places.len() as f64
        };
        let heights = Vec::from_iter(lattice.corners.iter().map(mean));
        let is_shore = |corner: usize| lattice.corners[corner].iter().any(|&place| is_sea(place));
        let enough = CORNERS_A_RIVER * lattice.corners.len() as u32 / lattice.centres.len() as u32;
        let reaches = drain(
            &Graph::new(heights.len(), borders.keys().copied()),
            &heights,
            is_shore,
            scaled(enough.max(5)),
        );
        Self {
            sides: reaches
                .iter()
                .flat_map(|(&from, &to)| symmetry.borders(borders[&pair(from, to)]))
                .collect(),
            ..Self::default()
        }
    }
}

/// Where the water goes next, from each node that has gathered enough. Flooding upwards from the
/// outlets gives each node its lowest way out, so a hollow fills and spills over, and no river ends
/// inland.
fn drain(
    graph: &Graph,
    heights: &[f64],
    is_outlet: impl Fn(usize) -> bool,
    enough: u32,
) -> BTreeMap<usize, usize> {
    let lowest_first = |node: usize| Reverse(((heights[node] * 1e9) as u64, node));
    let mut is_reached = Vec::from_iter((0..graph.len()).map(&is_outlet));
    let mut shore: BinaryHeap<_> =
        (0..graph.len()).filter(|&node| is_outlet(node)).map(lowest_first).collect();
    let mut upstream = Vec::new();
    while let Some(Reverse((_, node))) = shore.pop() {
        for &above in graph.neighbours(node) {
            if !std::mem::replace(&mut is_reached[above], true) {
                upstream.push((above, node));
                shore.push(lowest_first(above));
            }
        }
    }
    let mut gathered = vec![1; graph.len()];
    for &(above, below) in upstream.iter().rev() {
        gathered[below] += gathered[above];
    }
    upstream.into_iter().filter(|&(above, _)| gathered[above] >= enough).collect()
}

fn courses(downstream: &BTreeMap<usize, usize>) -> Vec<Vec<usize>> {
    let (fed, mut drawn) = (BTreeSet::from_iter(downstream.values()), BTreeSet::new());
    let course = |&source: &usize| {
        let onward =
            |&square: &usize| drawn.insert(square).then(|| downstream.get(&square).copied())?;
        std::iter::successors(Some(source), onward).collect()
    };
    downstream.keys().filter(|square| !fed.contains(square)).map(course).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn streams_run_downhill_and_join() {
        let valley = Graph::new(5, [[0, 1], [1, 2], [2, 3], [2, 4], [3, 4]]);
        let downstream = drain(&valley, &[0.0, 0.1, 0.2, 0.5, 0.6], |node| node == 0, 1);
        assert_eq!(courses(&downstream), [vec![3, 2, 1, 0], vec![4, 2]]);
    }
}
