//! N5, N6, F4: patrols and strong militias look for hidden armies, and patrols lower unrest.

use super::{Entrance, Turn, TurnArmy, event::Event};
use crate::{
    model::{Army, FactionId, Trait, Unit},
    orders::Intent,
};

/// The move figure of a searcher who counts as one.
const USUAL_PACE: u128 = 20;
/// In thousandths: nobody is certain to be found, or to be missed.
const CHANCE: std::ops::RangeInclusive<u128> = 10..=950;

impl TurnArmy {
    fn is_on_patrol(&self) -> bool {
        self.holds_the_field() && matches!(self.intent, Intent::Patrol)
    }
}

impl Turn<'_> {
    pub(super) fn search(&mut self) {
        let needs_a_leader =
            self.setting.rules.tactics.led_searches && self.setting.rules.commanders_needed;
        let on_patrol = self.stationed(|one| {
            one.is_on_patrol() && (one.army.commander.is_some() || !needs_a_leader)
        });
        for index in self.stationed(|one| one.army.hidden).armies() {
            let army = &self.armies[index].army;
            let patrols = self
                .enemies_at(&on_patrol, army.at, army.faction)
                .map(|patrol| (self.patrol_strength(patrol), patrol.faction));
            let searchers: Vec<_> = patrols.chain(self.militia_search(army)).collect();
            let Some(&(_, finder)) = searchers.iter().max() else { continue };
            let (at, faction) =
                (self.setting.place_key(army.at), self.setting.faction_key(army.faction));
            let chance =
                self.chance_to_find(army, searchers.iter().map(|(strength, _)| strength).sum());
            if self.seed.dice("search", &[&at, &army.id]).per_mille(chance) {
                self.events.push(Event::Found {
                    army: army.id.clone(),
                    faction,
                    at,
                    by: self.setting.faction_key(finder),
                });
                (self.armies[index].army.hidden, self.armies[index].entrance) =
                    (false, Entrance::Found);
                self.close_with_the_enemy(index, &on_patrol);
            }
        }
    }

    /// F4: patrols calm a friendly place by so much for each searcher, rounded up.
    pub(super) fn calm_unrest(&mut self) {
        for (place, patrols) in self.stationed(TurnArmy::is_on_patrol).places() {
            let armies = patrols.iter().map(|&slot| &self.armies[slot].army);
            let at_home = armies.filter(|army| self.board.is_friendly(army.faction, place));
            let strength: u128 = at_home.map(|army| self.patrol_strength(army)).sum();
            let calmed = (strength * u128::from(self.setting.rules.search.calming))
                .div_ceil(100 * USUAL_PACE);
            let unrest = &mut self.locals[place].unrest;
            *unrest = unrest.saturating_sub(calmed.try_into().unwrap_or(u16::MAX));
        }
    }

    /// In twentieths of a searcher.
    fn patrol_strength(&self, army: &Army) -> u128 {
        let squad = |(unit, count)| {
            let unit: &Unit = &self.setting.units[unit];
            let flight =
                if unit.traits.has(Trait::Flying) { self.setting.rules.search.flying } else { 0 };
            u128::from(count)
                * (u128::from(unit.movement)
                    + u128::from(flight)
                    + USUAL_PACE * u128::from(unit.patrol))
        };
        army.members().map(squad).sum()
    }

    fn militia_search(&self, hidden: &Army) -> Option<(u128, FactionId)> {
        let owner = self.board.places[hidden.at]
            .owner
            .filter(|&owner| !self.board.friends(owner, hidden.faction))?;
        let defence = self.locals[hidden.at].defence;
        let pace = self.setting.units[self.setting.militia].movement;
        (defence > 0 && defence >= self.setting.rules.search.least_defence)
            .then(|| (u128::from(defence) * u128::from(pace), owner))
    }

    /// `exposure / (exposure + stealth)`, where exposure is the searchers times `(numbers + 9) /
    /// 10`.
    fn chance_to_find(&self, army: &Army, strength: u128) -> u64 {
        let stealth = army.units(self.setting).map(|unit| unit.stealth).min().unwrap_or(0);
        let exposure = strength.min(u64::MAX.into()) * (u128::from(army.numbers()) + 9);
        let chance = 1000 * exposure / (exposure + u128::from(stealth) * 10 * USUAL_PACE).max(1);
        chance.clamp(*CHANCE.start(), *CHANCE.end()) as u64
    }
}
