//! Cheapest paths from one place.

use std::{
    cmp::Reverse,
    collections::{BTreeMap, BinaryHeap},
    hash::{Hash, Hasher},
};

use foldhash::{HashMap, HashMapExt};

use super::{
    Obstacle, Path, Step,
    mover::{Gait, Mover},
    pricing::head_start,
};
use crate::{Few, PlaceId, board::Board, map::Border};

/// Room for so many positions is made at once.
const USUAL_REACH: usize = 100;

/// Where an army is part-way through a move.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Position {
    pub place: PlaceId,
    pub gait: Gait,
    /// H10: how many sea places in a row it has sailed over, this one included.
    pub at_sea: u8,
}

/// In one piece, since a search does little but look positions up.
impl Hash for Position {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        hasher.write_u64(u64::from(self.place.raw()) << 16 | (self.gait as u64) << 8 | u64::from(self.at_sea));
    }
}

impl Position {
    /// Takes one step, giving the new position and the cost.
    pub fn step(self, mover: &Mover, board: &Board, border: Border) -> Result<(Self, i32), Obstacle> {
        mover.cross(board, self.place, border, self.gait)?;
        let afloat = self.gait == Gait::Sail && board.setting.terrain(border.to).sea;
        if afloat && self.at_sea >= board.setting.rules.sea_passage {
            return Err(Obstacle::LongPassage);
        }
        let lands = self.gait == Gait::Fleet && !board.setting.terrain(border.to).sea;
        let next = Self {
            place: border.to,
            gait: if lands { Gait::Landed } else { self.gait },
            at_sea: if afloat { self.at_sea + 1 } else { 0 },
        };
        Ok((next, mover.price(board, self.place, border, self.gait)))
    }

    pub fn reached(self, spent: i32) -> Step {
        Step { afloat: self.at_sea > 0, ..Step::to(self.place, spent) }
    }
}

pub(super) struct Search<'a> {
    pub board: &'a Board,
    pub mover: &'a Mover,
    pub from: PlaceId,
    /// No part of a path may cost more (S4).
    pub budget: i32,
    /// G8: paths lead up to these places, but not through them.
    pub is_barred: &'a dyn Fn(PlaceId) -> bool,
}

/// For each position reached, its lowest cost and the position before it.
pub(super) struct Tree {
    from: PlaceId,
    /// Never read in its own order.
    best: HashMap<Position, (i32, Option<Position>)>,
}

impl Search<'_> {
    /// Explores until the budget is spent, or until the cheapest way to `goal` is known.
    pub fn explore(&self, goal: Option<PlaceId>) -> Tree {
        let setting = &*self.board.setting;
        let mut best = HashMap::with_capacity(USUAL_REACH);
        let mut frontier = BinaryHeap::with_capacity(USUAL_REACH);
        let gaits = self.mover.gaits(setting.terrain(self.from));
        // On a grid, distance rules out most places before they are priced.
        let (least, bound) = (self.mover.least_price(setting, gaits), setting.map.grid.as_ref().zip(goal));
        let least_by_way_of = |place| bound.map_or(0, |(grid, goal)| least * (1 + grid.distance(place, goal)));
        for &gait in gaits {
            let start = Position { place: self.from, gait, at_sea: 0 };
            best.insert(start, (0, None));
            frontier.push(Reverse((i32::MIN, 0_i32, start)));
        }
        while let Some(Reverse((_, spent, here))) = frontier.pop() {
            let ashore = here.at_sea == 0;
            if ashore && Some(here.place) == goal {
                break;
            }
            let outdated = best.get(&here).is_some_and(|&(lowest, _)| lowest < spent);
            if outdated || (ashore && here.place != self.from && (self.is_barred)(here.place)) {
                continue;
            }
            for &border in setting.map.borders(here.place) {
                if least > 0 && least_by_way_of(border.to) > self.budget - spent {
                    continue;
                }
                let Ok((next, cost)) = here.step(self.mover, self.board, border) else { continue };
                let Some(total) = spent.checked_add(cost).filter(|&total| total <= self.budget) else { continue };
                if best.get(&next).is_none_or(|&(lowest, _)| total < lowest) {
                    best.insert(next, (total, Some(here)));
                    frontier.push(Reverse((total.saturating_sub(head_start(setting, next.place)), total, next)));
                }
            }
        }
        Tree { from: self.from, best }
    }

    pub fn path_to(&self, goal: PlaceId) -> Option<Path> {
        self.explore(Some(goal)).path_to(goal)
    }
}

impl Tree {
    /// The lowest cost of each other place where a move can end.
    pub fn costs(&self) -> BTreeMap<PlaceId, i32> {
        let ends = self.best.keys().map(|position| position.place).filter(|&place| place != self.from);
        ends.filter_map(|place| Some((place, self.cheapest_at(place)?.0))).collect()
    }

    fn path_to(&self, goal: PlaceId) -> Option<Path> {
        let mut here = self.cheapest_at(goal)?.1;
        let mut steps = Few::new();
        while let Some(&(spent, Some(before))) = self.best.get(&here) {
            steps.push(here.reached(spent));
            here = before;
        }
        steps.reverse();
        Some(Path { steps, ..Path::at(self.from) })
    }

    fn cheapest_at(&self, place: PlaceId) -> Option<(i32, Position)> {
        let ashore =
            [Gait::Walk, Gait::Sail, Gait::Fleet, Gait::Landed].map(|gait| Position { place, gait, at_sea: 0 });
        ashore.into_iter().filter_map(|position| Some((self.best.get(&position)?.0, position))).min()
    }
}
