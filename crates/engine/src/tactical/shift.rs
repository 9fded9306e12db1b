//! T2: moving within one tactical map.

use std::{
    cmp::Reverse,
    collections::{BTreeMap, BinaryHeap},
};

use super::{Field, Footing, Location, Spot};
use crate::{
    Few,
    map::Compass,
    movement::{Path, Step},
    rules::Tactical,
};

/// The cheapest way from one spot to every other that can be reached at all.
pub(crate) struct Shifts<'a> {
    field: &'a Field,
    from: Location,
    best: BTreeMap<Spot, (i32, Option<Spot>)>,
}

impl Field {
    /// The spots that one step leads to: never into a river, nor diagonally between two that are river or mountain.
    pub(crate) fn steps(&self, from: Spot) -> impl Iterator<Item = Spot> {
        Compass::ALL.iter().filter_map(move |&way| {
            let to = from.towards(way)?;
            let flanks = [Spot { column: to.column, ..from }, Spot { row: to.row, ..from }];
            let slips_between = way.is_diagonal() && flanks.iter().all(|&flank| !self.map.at(flank).is_clear());
            (!self.map.at(to).is_river() && !slips_between).then_some(to)
        })
    }
}

impl<'a> Shifts<'a> {
    /// G8: paths lead up to the spots that are barred, but not through them.
    pub fn new(field: &'a Field, from: Location, figures: &Tactical, is_barred: &dyn Fn(Spot) -> bool) -> Self {
        let mut best = BTreeMap::from([(from.spot, (0, None))]);
        let mut frontier = BinaryHeap::from([Reverse((0, from.spot))]);
        while let Some(Reverse((spent, here))) = frontier.pop() {
            for next in field.steps(here).filter(|_| here == from.spot || !is_barred(here)) {
                let cost = if field.map.at(next) == Footing::Mountain { figures.mountain } else { figures.spot };
                let total = spent + i32::from(cost.get());
                // Of ways that cost the same, the one that comes most directly.
                let directness = |before: Option<Spot>| before.map(|before| before.distance(next));
                let known = best.get(&next).map(|&(lowest, before)| (lowest, directness(before)));
                if known.is_none_or(|known| (total, directness(Some(here))) < known) {
                    best.insert(next, (total, Some(here)));
                    frontier.push(Reverse((total, next)));
                }
            }
        }
        Self { field, from, best }
    }

    /// Each other spot where a shift can end, with its cost.
    pub fn costs(&self) -> impl Iterator<Item = (Spot, i32)> {
        let ends =
            self.best.iter().filter(|(spot, _)| **spot != self.from.spot && !self.field.ferried.contains(**spot));
        ends.map(|(&spot, &(cost, _))| (spot, cost))
    }

    pub fn path_to(&self, goal: Spot) -> Option<Path> {
        self.best.get(&goal).filter(|_| !self.field.ferried.contains(goal))?;
        let (mut steps, mut here) = (Few::new(), goal);
        while let Some(&(spent, Some(before))) = self.best.get(&here) {
            steps.push(Step { to: self.from.place, spot: here, spent, afloat: self.field.ferried.contains(here) });
            here = before;
        }
        steps.reverse();
        Some(Path { from: self.from.place, spot: self.from.spot, steps })
    }
}
