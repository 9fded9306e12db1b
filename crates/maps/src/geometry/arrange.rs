//! Finding centres for places that have none, and keeping centres apart.

use std::collections::HashMap;

use kurbo::{Point, Vec2};
use rstar::RTree;

use super::{
    PLACE,
    graph::{Graph, UNREACHABLE},
    median, polygon,
};

const GOLDEN_ANGLE: f64 = 2.399_963;
/// Bounds the time that laying out takes: the number of times that a spring is pulled.
const EFFORT: usize = 4_000_000;
/// Each place has a spring to this many of the places nearest to it.
const NEARBY: usize = 18;

/// A centre for each place, about [`PLACE`] apart. Those given are kept if at least half of the
/// places have one. Also returns how much those were enlarged.
pub fn centres(graph: &Graph, given: Vec<Option<Point>>) -> (Vec<Point>, f64) {
    let are_kept = given.iter().flatten().count() * 2 >= given.len();
    let known = if are_kept {
        given
    } else {
        levelled(relaxed(&connected(graph))).into_iter().map(Some).collect()
    };
    let scale = 1.05 * PLACE / spacing(known.iter().flatten().copied()).unwrap_or(PLACE);
    let scaled = known.into_iter().map(|centre| centre.map(|at| (at.to_vec2() * scale).to_point()));
    (spread(fill_in(graph, scaled.collect())), if are_kept { scale } else { 1.0 })
}

/// Puts each place that has no centre among its neighbours, or below the map if none of them has
/// one either.
pub fn fill_in(graph: &Graph, mut centres: Vec<Option<Point>>) -> Vec<Point> {
    let frame = polygon::bounds(centres.iter().flatten()).unwrap_or_default();
    let known = (0..graph.len()).filter(|&node| centres[node].is_some());
    for node in graph.flood(known, &mut vec![UNREACHABLE; graph.len()]) {
        let near: Vec<_> =
            graph.neighbours(node).iter().filter_map(|&other| centres[other]).collect();
        centres[node] = centres[node].or_else(|| {
            let middle = mean(&near);
            let outwards =
                Vec2::from_angle((middle - frame.center()).atan2() + (node as f64).sin() / 2.0);
            Some(if near.len() > 1 { middle } else { middle + PLACE * outwards })
        });
    }
    let (columns, mut strays) = ((frame.width() / PLACE) as usize + 1, 0);
    let mut below = || {
        let (column, row) = (strays % columns, strays / columns);
        strays += 1;
        Point::new(frame.x0 + PLACE * column as f64, frame.y1 + PLACE * (row as f64 + 1.5))
    };
    centres.into_iter().map(|centre| centre.unwrap_or_else(&mut below)).collect()
}

/// The usual distance to the second nearest other point, which a few close pairs don't sway.
fn spacing(points: impl Iterator<Item = Point>) -> Option<f64> {
    let mut points: Vec<_> = points.map(|at| [at.x, at.y]).collect();
    points.sort_by(|a, b| a[0].total_cmp(&b[0]).then(a[1].total_cmp(&b[1])));
    points.dedup();
    let tree = RTree::bulk_load(points.clone());
    let reach = |&at| {
        tree.nearest_neighbor_iter_with_distance_2(at)
            .take(3)
            .last()
            .map(|(_, squared)| squared.sqrt())
    };
    median(points.iter().filter_map(reach))
}

/// Moves a centre that is on top of an earlier one outwards along a spiral, until it is clear.
fn spread(centres: Vec<Point>) -> Vec<Point> {
    const CLEARANCE: f64 = 0.5 * PLACE;
    let mut placed = RTree::new();
    // Centres in the same square go on along one spiral, so a heap of them doesn't take quadratic
    // time.
    let mut turns: HashMap<_, f64> = HashMap::new();
    let place = |wanted: Point| {
        let turn =
            turns.entry([wanted.x, wanted.y].map(|along| (along / CLEARANCE) as i64)).or_default();
        let mut at = wanted;
        while placed.locate_within_distance([at.x, at.y], CLEARANCE * CLEARANCE).next().is_some() {
            *turn += 1.0;
            at = wanted + CLEARANCE * turn.sqrt() * Vec2::from_angle(*turn * GOLDEN_ANGLE);
        }
        placed.insert([at.x, at.y]);
        at
    };
    centres.into_iter().map(place).collect()
}

/// Ties a graph's separate parts together in a grid, so that they are laid out side by side.
fn connected(graph: &Graph) -> Graph {
    let (parts, mut whole) = (graph.parts(), graph.clone());
    let columns = parts.len().isqrt() + 1;
    for (index, part) in parts.iter().enumerate() {
        let (left, above) = ((index % columns > 0).then(|| index - 1), index.checked_sub(columns));
        for other in left.into_iter().chain(above) {
            parts[other]
                .last()
                .zip(part.first())
                .into_iter()
                .for_each(|(&a, &b)| whole.join([a, b]));
        }
    }
    whole
}

/// Sparse stress majorisation: distances on the sheet are made to match steps in the graph, which
/// must be connected. Each node is held by its nearest nodes, and by a few far-flung pivots that
/// stand for all the rest.
fn relaxed(graph: &Graph) -> Vec<Point> {
    let nodes = graph.len();
    let pivots = pivots(graph, (40_000 / nodes.max(1)).max(8).min(nodes));
    let share = nodes as f64 / pivots.len().max(1) as f64;
    let springs_of = |node| {
        let near = nearest(graph, node);
        let far = pivots.iter().filter(|(pivot, _)| near.iter().all(|(other, _)| other != pivot));
        let far = far
            .map(|(pivot, steps)| (*pivot, f64::from(steps[node]), share.min(steps[node].into())));
        let springs = near.iter().skip(1).map(|&(other, steps)| (other, steps, 1.0)).chain(far);
        springs
            .map(|(other, length, weight)| (other, length, weight / (length * length)))
            .collect::<Vec<_>>()
    };
    let springs: Vec<_> = (0..nodes).map(springs_of).collect();
    let mut points: Vec<_> = (0..nodes).map(|node| first_guess(&pivots, node)).collect();
    for _ in 0..(EFFORT / springs.iter().map(Vec::len).sum::<usize>().max(1)).clamp(3, 200) {
        for (node, springs) in springs.iter().enumerate().filter(|(_, springs)| !springs.is_empty())
        {
            let (mut pull, mut total) = (Vec2::ZERO, 0.0);
            for &(other, length, weight) in springs {
                let apart = points[node] - points[other];
                pull += weight
                    * (points[other].to_vec2() + apart * (length / apart.length().max(1e-9)));
                total += weight;
            }
            points[node] = (pull / total).to_point();
        }
    }
    points
}

/// Nodes that are each as far as can be from those before, with their steps to every node.
fn pivots(graph: &Graph, count: usize) -> Vec<(usize, Vec<u32>)> {
    let mut remoteness = graph.steps_from((0..graph.len()).take(1));
    let pivot = |index| {
        let node = (0..graph.len()).max_by_key(|&node| remoteness[node])?;
        let steps = graph.steps_from([node]);
        for (least, &steps) in remoteness.iter_mut().zip(&steps) {
            *least = if index == 0 { steps } else { steps.min(*least) };
        }
        Some((node, steps))
    };
    (0..count).filter_map(pivot).collect()
}

/// The node itself, then those nearest to it, with their steps.
fn nearest(graph: &Graph, node: usize) -> Vec<(usize, f64)> {
    let (mut found, mut next) = (vec![(node, 0.0)], 0);
    while let Some(&(from, steps)) = found.get(next).filter(|_| found.len() <= NEARBY) {
        for &to in graph.neighbours(from).iter().take(NEARBY) {
            if found.iter().all(|&(other, _)| other != to) {
                found.push((to, steps + 1.0));
            }
        }
        next += 1;
    }
    found
}

/// How far a node lies between the first two pivots and between the next two, nudged so that no two
/// coincide.
fn first_guess(pivots: &[(usize, Vec<u32>)], node: usize) -> Point {
    let steps = |pivot: usize| pivots.get(pivot).map_or(0.0, |(_, steps)| f64::from(steps[node]));
    Point::new((steps(0) - steps(1)) / 2.0, (steps(2) - steps(3)) / 2.0)
        + 0.3 * Vec2::from_angle(node as f64 * GOLDEN_ANGLE)
}

/// Turns a layout so that its long axis lies across the page.
fn levelled(points: Vec<Point>) -> Vec<Point> {
    let middle = mean(&points);
    let doubled = |at: Vec2| Vec2::new(at.x * at.x - at.y * at.y, 2.0 * at.x * at.y);
    let axis =
        Vec2::from_angle(points.iter().map(|&at| doubled(at - middle)).sum::<Vec2>().atan2() / 2.0);
    points
        .into_iter()
        .map(|at| Point::new(axis.dot(at - middle), axis.cross(at - middle)))
        .collect()
}

fn mean(points: &[Point]) -> Point {
    (points.iter().map(|at| at.to_vec2()).sum::<Vec2>() / points.len().max(1) as f64).to_point()
}
