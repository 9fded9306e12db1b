//! Cheapest paths from one place.

use std::{
    collections::BTreeMap,
    hash::{Hash, Hasher},
};

use super::{
    mover::{Gait, Mover},
    pricing::head_start,
    reasons::Obstacle,
};
use crate::model::{Board, Border, Path, PlaceId, Search, Step};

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
        hasher.write_u64(
            u64::from(self.place.raw()) << 16 | (self.gait as u64) << 8 | u64::from(self.at_sea),
        );
    }
}

impl Position {
    /// Takes one step, giving the new position and the cost.
    pub fn step(
        self,
        mover: &Mover,
        board: &Board,
        border: Border,
    ) -> Result<(Self, i32), Obstacle> {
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

pub(super) struct Pathfinder<'a> {
    pub board: &'a Board,
    pub mover: &'a Mover,
    pub from: PlaceId,
    /// No part of a path may cost more (S4).
    pub budget: i32,
    /// G8: paths lead up to these places, but not through them.
    pub is_barred: &'a dyn Fn(PlaceId) -> bool,
}

impl Pathfinder<'_> {
    /// The lowest cost of each other place where a move can end.
    pub fn costs(&self) -> BTreeMap<PlaceId, i32> {
        let mut costs = BTreeMap::new();
        for (Position { place, at_sea, .. }, cost) in self.explore(None).costs() {
            if at_sea == 0 && place != self.from {
                costs.entry(place).and_modify(|lowest| *lowest = cost.min(*lowest)).or_insert(cost);
            }
        }
        costs
    }

    pub fn path_to(&self, goal: PlaceId) -> Option<Path> {
        let search = self.explore(Some(goal));
        let gaits = [Gait::Walk, Gait::Sail, Gait::Fleet, Gait::Landed];
        let ashore = gaits.into_iter().map(|gait| Position { place: goal, gait, at_sea: 0 });
        let (_, end) =
            ashore.filter_map(|position| Some((search.cost(position)?, position))).min()?;
        Path::retracing(search.way_back(end).map(|(position, spent)| position.reached(spent)))
    }

    /// Whether any way leads there, at any cost and past any bar. It need not be the cheapest, so
    /// on a grid this heads straight for the goal.
    pub fn leads_to(&self, goal: PlaceId) -> bool {
        let map = &self.board.setting.map;
        let mut search = self.setting_out();
        while let Some((here, _)) = search.settle() {
            if here.place == goal && here.at_sea == 0 {
                return true;
            }
            for &border in map.borders(here.place) {
                if let Ok((next, _)) = here.step(self.mover, self.board, border) {
                    let left = map.grid.as_ref().map_or(0, |grid| grid.distance(next.place, goal));
                    search.offer_ranked(here, next, 0, left);
                }
            }
        }
        false
    }

    fn setting_out(&self) -> Search<Position> {
        let gaits = self.mover.gaits(self.board.setting.terrain(self.from));
        Search::new(gaits.iter().map(|&gait| Position { place: self.from, gait, at_sea: 0 }))
    }

    /// Explores until the budget is spent, or until the cheapest way to `goal` is known.
    fn explore(&self, goal: Option<PlaceId>) -> Search<Position> {
        let setting = &*self.board.setting;
        let gaits = self.mover.gaits(setting.terrain(self.from));
        // On a grid, distance rules out most places before they are priced.
        let least = self.mover.least_price(setting, gaits);
        let bearing = setting.map.grid.as_ref().zip(goal).filter(|_| least > 0);
        let least_from = |place| bearing.map(|(grid, goal)| least * grid.distance(place, goal));
        let mut search = self.setting_out();
        while let Some((here, spent)) = search.settle() {
            let ashore = here.at_sea == 0;
            if ashore && Some(here.place) == goal {
                break;
            }
            if ashore && here.place != self.from && (self.is_barred)(here.place) {
                continue;
            }
            for &border in setting.map.borders(here.place) {
                let rest = least_from(border.to);
                if rest.is_some_and(|rest| least + rest > self.budget - spent) {
                    continue;
                }
                let Ok((next, cost)) = here.step(self.mover, self.board, border) else { continue };
                let Some(total) = spent.checked_add(cost).filter(|&total| total <= self.budget)
                else {
                    continue;
                };
                if let Some(rest) = rest {
                    search.offer_towards_a_goal((here, spent), next, total, rest);
                } else {
                    let rank = total.saturating_sub(head_start(setting, next.place));
                    search.offer_ranked(here, next, total, rank);
                }
            }
        }
        search
    }
}
