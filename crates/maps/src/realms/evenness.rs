//! How alike some starts are in what decides a campaign.

use turnpike_engine::model::{Board, PlaceId};

use crate::geometry::graph::{Graph, UNREACHABLE};

/// What a start has in the land that is nearer to it than to any other.
#[derive(Clone, Copy, Default)]
struct Prospects {
    land: f64,
    wealth: f64,
    food: f64,
    /// The towns by water, from which goods go cheaply.
    trade: f64,
    /// The ways by which a rival can walk in.
    frontier: f64,
    /// In steps to where the nearest rival's land begins.
    distance: f64,
}

/// In percent: what the worst-off start has of the best-off's, averaged over all that counts.
/// `steps` are those from each place to the nearest start.
pub fn evenness(board: &Board, footpaths: &Graph, starts: &[PlaceId], steps: &[u32]) -> usize {
    let all = prospects(board, footpaths, starts, steps);
    let ratio = |of: fn(&Prospects) -> f64| {
        let [least, most] =
            [f64::min, f64::max].map(|pick| all.iter().map(of).reduce(pick).unwrap_or(0.0));
        if most > 0.0 { least / most } else { 1.0 }
    };
    let percent = 30.0 * ratio(|one| one.wealth)
        + 25.0 * ratio(|one| one.land)
        + 15.0 * ratio(|one| one.food)
        + 10.0 * (ratio(|one| one.trade) + ratio(|one| one.frontier) + ratio(|one| one.distance));
    percent as usize
}

fn prospects(
    board: &Board,
    footpaths: &Graph,
    starts: &[PlaceId],
    steps: &[u32],
) -> Vec<Prospects> {
    let mut outwards = Vec::from_iter((0..steps.len()).filter(|&node| steps[node] != UNREACHABLE));
    outwards.sort_by_key(|&node| steps[node]);
    let mut nearest = vec![0; steps.len()];
    for &node in &outwards {
        nearest[node] =
            match footpaths.neighbours(node).iter().find(|&&other| steps[other] < steps[node]) {
                Some(&inner) => nearest[inner],
                None => starts.iter().position(|start| start.index() == node).unwrap_or_default(),
            };
    }
    let mut all = vec![Prospects::default(); starts.len()];
    // Inwards, so that the last frontier met is the nearest.
    for &node in outwards.iter().rev() {
        let (id, own, steps) =
            (PlaceId::new(node), &mut all[nearest[node]], f64::from(steps[node]));
        let (place, terrain) = (&board.setting.map.places[id], board.setting.terrain(id));
        // What is near is won sooner, and so yields for longer.
        let worth = 1.0 / (3.0 + steps);
        own.land += 1.0;
        own.wealth += worth * f64::from(place.income);
        own.food += worth * f64::from(place.harvest);
        if place.income > terrain.income && board.setting.is_waterside(id) {
            own.trade += worth;
        }
        for _ in footpaths.neighbours(node).iter().filter(|&&other| nearest[other] != nearest[node])
        {
            (own.frontier, own.distance) = (own.frontier + 1.0, steps + 1.0);
        }
    }
    all
}
