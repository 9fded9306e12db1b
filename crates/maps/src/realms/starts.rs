//! Choosing where factions start: far apart, with like room to grow, and able to reach each other
//! on foot.

use std::cmp::Reverse;

use turnpike_engine::model::{Board, Border, Feature, PlaceId};

use super::evenness::evenness;
use crate::geometry::graph::{Graph, UNREACHABLE};

const MOST_FACTIONS: usize = 100;
/// On a larger map, the search keeps to this many provinces, spread over it.
const MOST_CANDIDATES: usize = 400;
/// Each candidate keeps its steps to every place, so a vast map gets fewer.
const MOST_STEPS: usize = 20_000_000;
/// Fairness alone would settle for starts that are all equally close, so they are spread out first.
const PASSES: [Aim; 6] =
    [Aim::Distance, Aim::Distance, Aim::Distance, Aim::Fairness, Aim::Fairness, Aim::Fairness];
const LEAST_GAP: i64 = 2;
/// A start's room is the land within this many steps.
const NEARBY: u32 = 2;

/// What a map's author says about starting in a province. The later of two marks wins.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Mark {
    Allowed,
    Good,
    Named,
    Forbidden,
}

pub(super) struct Starts {
    pub places: Vec<PlaceId>,
    /// For every place, the steps on foot to the nearest start.
    pub steps: Vec<u32>,

    pub evenness: usize,
}

#[derive(Clone, Copy)]
enum Aim {
    Distance,
    Fairness,
}

struct Candidate {
    place: PlaceId,
    mark: Mark,
    room: i64,
    /// The steps to each candidate. Neighbours are 1 apart even if the border is closed.
    gaps: Vec<i64>,
}

/// Compared field by field: what the author asked for outweighs anything but starts that touch.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Merit {
    crowded: Reverse<usize>,
    named: usize,
    good: usize,
    balance: i64,
}

pub fn check_count(factions: usize) -> Result<(), String> {
    match factions {
        1..=MOST_FACTIONS => Ok(()),
        _ => Err(format!("ask for 1 to {MOST_FACTIONS} factions, not {factions}")),
    }
}

/// A place without a mark is no start.
pub(super) fn choose(
    board: &Board,
    mark: impl Fn(PlaceId) -> Option<Mark>,
    count: usize,
) -> Result<Starts, String> {
    check_count(count)?;
    let footpaths = footpaths(board);
    let allowed = |&node: &usize| {
        let place = PlaceId::new(node);
        Some((
            place,
            mark(place).filter(|&mark| {
                mark != Mark::Forbidden && board.setting.terrain(place).is_land()
            })?,
        ))
    };
    let mut lands: Vec<Vec<_>> =
        footpaths.parts().iter().map(|part| part.iter().filter_map(allowed).collect()).collect();
    lands.sort_by_key(|land| Reverse(land.len()));
    let most = lands.first().map_or(0, Vec::len);
    if most < count {
        return Err(format!(
            "there is no room for {count} factions: starts must be on land, allowed by the map and \
             joined on foot, and the most such places is {most}"
        ));
    }
    // An islet with a marked start is no place for a whole campaign.
    let roomy =
        lands.into_iter().take_while(|land| land.len() >= count && land.len() * 4 >= most).take(4);
    let best = roomy
        .filter_map(|land| best_of(&candidates(board, &footpaths, land), count))
        .min_by(|a, b| b.0.cmp(&a.0));
    let (_, mut places) = best.filter(|(merit, _)| merit.crowded.0 == 0).ok_or_else(|| {
        format!(
            "there is no room for {count} factions: some would start as neighbours; ask for fewer"
        )
    })?;
    places.sort();
    let steps = footpaths.steps_from(places.iter().map(|place| place.index()));
    Ok(Starts { evenness: evenness(board, &footpaths, &places, &steps), steps, places })
}

/// The borders that plain infantry can cross (G1, H7 to H9).
pub fn footpaths(board: &Board) -> Graph {
    let (map, rules) = (&board.setting.map, &board.setting.rules);
    let is_open = |&(from, Border { to, features }): &(PlaceId, Border)| {
        let frozen = board.is_frozen(from, to);
        let thawed =
            [from, to].iter().all(|&place| board.places[place].heat >= rules.pass_opens_at);
        [from, to].iter().all(|&place| board.setting.terrain(place).is_land())
            && !features.has(Feature::Impassable)
            && (!features.has(Feature::River)
                || features.has(Feature::Bridge)
                || features.has(Feature::Ford)
                || frozen)
            && (!features.has(Feature::Pass) || thawed)
    };
    let open =
        map.all_borders().filter(is_open).map(|(from, border)| [from.index(), border.to.index()]);
    Graph::new(map.places.ids().len(), open)
}

/// The best marked of a land's provinces, and among equals the farthest from those already taken.
fn candidates(board: &Board, footpaths: &Graph, mut land: Vec<(PlaceId, Mark)>) -> Vec<Candidate> {
    let mut nearest = vec![UNREACHABLE; footpaths.len()];
    let mut taken = Vec::new();
    while taken.len() < (MOST_STEPS / footpaths.len()).clamp(MOST_FACTIONS, MOST_CANDIDATES) {
        let worth = |&index: &usize| {
            let (place, mark) = land[index];
            (nearest[place.index()] > 1, mark, nearest[place.index()])
        };
        let Some(index) = (0..land.len()).max_by_key(worth) else { break };
        let (place, mark) = land.swap_remove(index);
        let steps = footpaths.steps_from([place.index()]);
        nearest.iter_mut().zip(&steps).for_each(|(nearest, &steps)| *nearest = steps.min(*nearest));
        taken.push((place, mark, steps));
    }
    let candidate = |(place, mark, steps): &(PlaceId, Mark, Vec<u32>)| {
        let gap = |to: PlaceId| {
            board.setting.map.border(*place, to).map_or(steps[to.index()].into(), |_| 1)
        };
        // Next door counts twice.
        let room = steps.iter().map(|&steps| i64::from((NEARBY + 1).saturating_sub(steps))).sum();
        Candidate {
            place: *place,
            mark: *mark,
            room,
            gaps: taken.iter().map(|other| gap(other.0)).collect(),
        }
    };
    taken.iter().map(candidate).collect()
}

/// From each of a few first choices, adds starts until there are enough, then moves each in turn to
/// a better place.
fn best_of(candidates: &[Candidate], count: usize) -> Option<(Merit, Vec<PlaceId>)> {
    let attempt = |first| {
        let (mut chosen, mut merit) = (vec![first], None);
        while chosen.len() < count {
            chosen.push(best_addition(candidates, &chosen, Aim::Distance)?.1);
        }
        for aim in PASSES.into_iter().flat_map(|aim| std::iter::repeat_n(aim, count)) {
            chosen.remove(0);
            let (latest, addition) = best_addition(candidates, &chosen, aim)?;
            chosen.push(addition);
            merit = Some(latest);
        }
        Some((merit?, chosen.into_iter().map(|index| candidates[index].place).collect()))
    };
    let attempts = (MOST_FACTIONS / count).min(candidates.len());
    (0..attempts).filter_map(attempt).max_by(|a, b| a.0.cmp(&b.0))
}

fn best_addition(candidates: &[Candidate], chosen: &[usize], aim: Aim) -> Option<(Merit, usize)> {
    let nearest = |one: usize| {
        chosen.iter().filter(|&&other| other != one).map(|&other| candidates[one].gaps[other]).min()
    };
    let gaps: Vec<_> = chosen.iter().map(|&one| nearest(one).unwrap_or(i64::MAX)).collect();
    let with = |new: usize| {
        // A lone start has no rival, and so is not crowded.
        let own_gap = nearest(new).unwrap_or(LEAST_GAP);
        let old = chosen
            .iter()
            .zip(&gaps)
            .map(|(&one, &gap)| (&candidates[one], gap.min(candidates[one].gaps[new])));
        let merit = merit(old.chain([(&candidates[new], own_gap)]));
        match aim {
            Aim::Distance => (Merit { balance: own_gap, ..merit }, new),
            Aim::Fairness => (merit, new),
        }
    };
    (0..candidates.len()).filter(|new| !chosen.contains(new)).map(with).max()
}

/// Rates a set of starts, each with the steps to its nearest rival. The worst placed counts most,
/// and any lead over it counts against the set.
fn merit<'a>(starts: impl Iterator<Item = (&'a Candidate, i64)>) -> Merit {
    let (mut crowded, mut named, mut good) = (0, 0, 0);
    let [mut least_gap, mut least_room] = [i64::MAX; 2];
    let [mut most_gap, mut most_room, mut all_gaps, mut count] = [0; 4];
    for (start, gap) in starts {
        crowded += usize::from(gap < LEAST_GAP);
        named += usize::from(start.mark == Mark::Named);
        good += usize::from(start.mark == Mark::Good);
        (least_gap, most_gap) = (least_gap.min(gap), most_gap.max(gap));
        (least_room, most_room) = (least_room.min(start.room), most_room.max(start.room));
        (all_gaps, count) = (all_gaps + gap, count + 1);
    }
    let spacing = 40 * least_gap + 30 * all_gaps / count.max(1) - 25 * (most_gap - least_gap);
    let room = 6 * least_room - 10 * (most_room - least_room);
    Merit { crowded: Reverse(crowded), named, good, balance: spacing + room }
}
