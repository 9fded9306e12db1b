//! C1: what a place can still raise, whether or not it can be paid for.

use super::{draft::Draft, suggestions::Suggestion};
use crate::model::{Army, PlaceId, UnitId};

/// More unit types than this can be typed.
const MOST_TYPES: usize = 100;

pub(crate) struct Recruitable {
    pub unit: UnitId,
    /// How many the draft raises there already, and how many more it could.
    pub ordered: u64,
    pub most: u64,
    /// The order, with its number as the blank.
    pub troops: Suggestion,
    /// The price of one as a commander, and the order if it would be taken.
    pub commander: (u64, Option<String>),
}

impl Draft<'_> {
    /// The cheapest first. With an army, they would join it.
    pub(crate) fn recruitable(&self, place: PlaceId, army: Option<&Army>) -> Vec<Recruitable> {
        let (suggest, setting) = (self.suggestions(), self.view.setting());
        let (figures, gold) = (&setting.rules.economy, self.gold_left());
        let here = self.levies().iter().filter(|levy| levy.at == place && levy.unit().is_some());
        let room =
            u64::from(figures.recruits).saturating_sub(here.clone().map(|levy| levy.count).sum());
        let mut units = Vec::from_iter(suggest.raisable(place).take(MOST_TYPES));
        units.sort_by_key(|&unit| setting.units[unit].cost);
        let entry = |unit: UnitId| {
            let (cost, leader) =
                (u64::from(setting.units[unit].cost), suggest.commander(unit, place).order());
            Recruitable {
                unit,
                ordered: here
                    .clone()
                    .filter(|levy| levy.unit() == Some(unit))
                    .map(|levy| levy.count)
                    .sum(),
                most: room.min(gold / cost.max(1)),
                troops: suggest.recruits(unit, place, army),
                commander: (
                    cost + u64::from(figures.commander_cost),
                    Some(leader).filter(|order| self.try_order(order).is_ok()),
                ),
            }
        };
        units.into_iter().map(entry).collect()
    }
}
