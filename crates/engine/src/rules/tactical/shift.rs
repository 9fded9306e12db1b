//! T2: moving within one tactical map.

use super::field::Field;
use crate::model::{Footing, Location, Path, Search, Spot, Step, TacticalFigures};

/// The cheapest way from one spot to every other that can be reached at all.
pub(crate) struct Shifts<'a> {
    field: &'a Field,
    from: Location,
    search: Search<Spot>,
}

impl<'a> Shifts<'a> {
    /// G8: paths lead up to the spots that are barred, but not through them.
    pub fn new(
        field: &'a Field,
        from: Location,
        figures: &TacticalFigures,
        is_barred: &dyn Fn(Spot) -> bool,
    ) -> Self {
        let mut search = Search::new([from.spot]);
        while let Some((here, spent)) = search.settle() {
            for next in field.steps(here).filter(|_| here == from.spot || !is_barred(here)) {
                let cost = if field.map.at(next) == Footing::Mountain {
                    figures.mountain
                } else {
                    figures.spot
                };
                // Of ways that cost the same, the one that comes most directly.
                search.offer_breaking_ties(here, next, spent + i32::from(cost.get()), |before| {
                    before.distance(next)
                });
            }
        }
        Self { field, from, search }
    }

    /// Each other spot where a shift can end, with its cost.
    pub fn costs(&self) -> impl Iterator<Item = (Spot, i32)> {
        let is_an_end =
            |&(spot, _): &(Spot, i32)| spot != self.from.spot && !self.field.ferried.contains(spot);
        self.search.costs().into_iter().filter(is_an_end)
    }

    pub fn path_to(&self, goal: Spot) -> Option<Path> {
        let ferried = &self.field.ferried;
        let step = |(spot, spent)| Step {
            to: self.from.place,
            spot,
            spent,
            afloat: ferried.contains(spot),
        };
        Path::retracing(self.search.way_back(goal).map(step)).filter(|_| !ferried.contains(goal))
    }
}
