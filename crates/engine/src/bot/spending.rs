//! The computer's recruits and militia.

use std::{cmp::Reverse, collections::BTreeSet};

use super::{
    Level,
    general::{Duty, General},
    might::{usual_troops, worth},
    mustering::GUARD,
    survey::{Outlook, WORTH_KEEPING},
    ways::ONE_TURN,
};
use crate::{
    model::{Army, PlaceId, TacticsFigures, Trait, Traits, Unit, UnitId},
    rules::{can_raise, forage, income},
};

/// It saves until it can raise this many at once, and gives a commander no fewer than this many.
const SMALLEST_LEVY: u64 = 5;
const SMALLEST_COMMAND: u64 = 25;
const MOST_MILITIAS_RAISED: usize = 2;
/// The mouths that it raises at a site beyond what can be fed there, since they soon march off.
const OVERDRAFT: u64 = 15;
const ENGINEERS: u64 = 3;
/// At the easy level it stops recruiting once its armies are worth so many turns' income.
const EASY_ARMY: u64 = 4;

/// B7: what a unit type is bought for.
#[derive(Clone, Copy, PartialEq)]
enum Role {
    Line,
    Shot,
    Horse,
    Siege,
}

impl Role {
    fn of(unit: &Unit) -> Self {
        match unit {
            _ if unit.traits.has(Trait::Siege) => Self::Siege,
            _ if unit.ranged => Self::Shot,
            _ if unit.traits.has(Trait::Mounted) => Self::Horse,
            _ => Self::Line,
        }
    }

    /// The percentage of an army's price that should go on it, under these rules.
    fn share(self, tactics: &TacticsFigures) -> u64 {
        match self {
            Self::Line => 50,
            Self::Shot if tactics.screen > 0 => 32,
            Self::Horse if tactics.pursuit > 0 => 12,
            Self::Siege if tactics.siege_train > 0 => 6,
            _ => 0,
        }
    }
}

impl General<'_> {
    pub fn spend(&mut self, level: Level) {
        let mut sites = Vec::from_iter(
            self.view.estates.iter().copied().filter(|&place| self.survey.is_a_site(place)),
        );
        if let Some(front) = self.front.filter(|_| sites.len() > 1) {
            let bearings = self.survey.ways.to(front, false, i32::MAX);
            sites.sort_by_key(|&site| {
                (
                    self.survey.places[site].threat
                        > self.posted(site) + self.survey.places[site].militia,
                    bearings.cost_from(site).unwrap_or(i32::MAX),
                )
            });
        }
        self.raise_militia(self.gold / 4, true);
        let mut mouths = self.mouths_to_spare();
        let is_content =
            level == Level::Easy && self.strength_in_gold() > EASY_ARMY * self.income();
        let mut engineers = self.engineers().filter(|_| !self.has_engineers());
        for site in sites.into_iter().filter(|_| !is_content) {
            let levy = engineers.take().map(|unit| (unit, ENGINEERS));
            let Some((unit, most)) =
                levy.or_else(|| self.most_wanted(site).map(|unit| (unit, u64::MAX)))
            else {
                continue;
            };
            let appetite = self.setting.units[unit].appetite().max(1);
            let count = self.recruit(
                unit,
                most.min(mouths.min(self.larder.spare(site).saturating_add(OVERDRAFT)) / appetite),
                site,
                levy.is_some(),
            );
            mouths -= count * appetite;
        }
        if mouths < SMALLEST_COMMAND && level == Level::Hard {
            self.raise_militia(self.gold / 2, false);
        }
    }

    fn income(&self) -> u64 {
        self.view
            .estates
            .iter()
            .map(|&place| income(self.view.board, self.survey.faction, place, 0))
            .sum()
    }

    fn strength_in_gold(&self) -> u64 {
        self.view.armies.iter().map(|army| army.fighting_worth(self.setting)).sum()
    }

    /// P2: how many more it could keep, with the forage of the places where it has armies.
    fn mouths_to_spare(&self) -> u64 {
        if !self.setting.rules.supply.on {
            return u64::MAX;
        }
        let camps = BTreeSet::from_iter(self.view.armies.iter().map(|army| army.at));
        let forage: u64 = camps.into_iter().map(|camp| forage(self.view.board, camp)).sum();
        let appetite = self.view.armies.iter().map(|army| army.appetite(self.setting)).sum();
        (self.survey.supply.total() + forage).saturating_sub(appetite)
    }

    /// Returns how many it raises, which is none if it had better save.
    fn recruit(&mut self, unit: UnitId, most: u64, site: PlaceId, is_urgent: bool) -> u64 {
        let (setting, figures) = (self.setting, &self.setting.rules.economy);
        let takes_them = |duty: &&Duty| {
            let army = &duty.column.army;
            duty.to == site
                && !(army.hidden || army.is_carrier(setting))
                && (!setting.rules.commanders_needed
                    || (army.commander.is_some()
                        && army.shared_traits(setting) == Traits::default()))
        };
        let leader = self
            .duties
            .iter()
            .filter(takes_them)
            .max_by_key(|duty| duty.column.power)
            .map(|duty| duty.column.army.id.clone());
        let each = u64::from(setting.units[unit].cost);
        let is_wanted =
            leader.is_none() && self.needs_a_commander(site, most.min(self.gold / each));
        let commander = setting.units.find(&figures.usual_commander).filter(|&commander| {
            is_wanted && can_raise(setting, self.survey.faction, commander, site).is_ok()
        });
        let officer = commander.map_or(0, |unit| {
            u64::from(setting.units[unit].cost) + u64::from(figures.commander_cost)
        });

        let room = u64::from(figures.recruits)
            .saturating_sub(u64::from(commander.is_some()) + self.raised_at(site));
        let count = (self.gold.saturating_sub(officer) / each).min(most).min(room);
        let least = if is_urgent { 1 } else { SMALLEST_LEVY };
        if count < least.min(room).max(1) || (leader.is_none() && !self.has_room_for_an_army()) {
            return 0;
        }
        let place = self.survey.name(site);
        if let Some(commander) = commander {
            self.write(format_args!(
                "recruit commander {} at {place}",
                self.survey.unit(commander)
            ));
        }
        let joining = leader.map(|army| format!(" for {army}")).unwrap_or_default();
        self.write(format_args!("recruit {count} {} at {place}{joining}", self.survey.unit(unit)));
        (self.gold, self.armies) = (self.gold - officer - count * each, self.armies + 1);
        count
    }

    /// G3: whether enough would then wait in a place, with nobody on the way to fetch them.
    fn needs_a_commander(&self, site: PlaceId, recruits: u64) -> bool {
        let waiting =
            self.view.armies.iter().filter(|army| army.at == site && army.commander.is_none());
        let is_coming = |duty: &Duty| {
            duty.column.army.squads.is_empty()
                && self.survey.ways.to_any([site], false, 2 * ONE_TURN).cost_from(duty.to).is_some()
        };
        self.setting.rules.commanders_needed
            && waiting.map(Army::numbers).sum::<u64>() + recruits >= GUARD + SMALLEST_COMMAND
            && !self.duties.iter().any(is_coming)
    }

    fn raised_at(&self, site: PlaceId) -> u64 {
        self.carriers_bought.iter().filter(|&&(at, _)| at == site).map(|(_, count)| count).sum()
    }

    /// The most fighting for the money, in the role that its armies are shortest of.
    fn most_wanted(&self, site: PlaceId) -> Option<UnitId> {
        let setting = self.setting;
        let shortfall = |role: Role| {
            let members = self
                .view
                .armies
                .iter()
                .flat_map(|army| &army.squads)
                .map(|squad| (&setting.units[squad.unit], squad.count));
            let held = members.filter(|(unit, _)| Role::of(unit) == role && !unit.is_carrier());
            let price: u64 = held.map(|(unit, count)| count * u64::from(unit.cost)).sum();
            // A whole levy goes on one type, so a small part is not worth topping up.
            Reverse(
                (price + self.gold.min(400) / 2)
                    .checked_div(role.share(&setting.rules.tactics))
                    .unwrap_or(u64::MAX),
            )
        };
        let shortfalls = [Role::Line, Role::Shot, Role::Horse, Role::Siege].map(shortfall);
        // A march takes a turn at any pace (T1).
        let pace = if setting.is_tactical() { 1 } else { usual_troops(setting).movement };
        let suitable = setting.units.iter().filter(|&(id, unit)| {
            unit.movement >= pace
                && !unit.is_carrier()
                && !unit.traits.has_any(&[Trait::Undisciplined, Trait::Hq])
                && can_raise(setting, self.survey.faction, id, site).is_ok()
        });
        let best = suitable.max_by_key(|(_, unit)| {
            (shortfalls[Role::of(unit) as usize], worth(unit, setting) * 100 / u64::from(unit.cost))
        });
        best.map(|(id, _)| id)
    }

    /// T8: the unit type that lays pontoons, on a map with a river to cross.
    pub fn engineers(&self) -> Option<UnitId> {
        let home = *self.view.estates.iter().find(|&&place| self.survey.is_a_site(place))?;
        let is_one = |&unit: &UnitId| {
            self.setting.units[unit].traits.has(Trait::Pontoon)
                && can_raise(self.setting, self.survey.faction, unit, home).is_ok()
        };
        self.setting.units.ids().find(is_one).filter(|_| self.survey.ways.has_a_gap())
    }

    /// F6: a militia is cheap and eats nothing. The places most at stake get it first.
    fn raise_militia(&mut self, mut budget: u64, only_under_threat: bool) {
        let (view, figures) = (self.view, &self.setting.rules.economy);
        let lacking = |place| {
            u64::from(figures.most_defence)
                .saturating_sub(view.scene(place).map_or(0, |scene| scene.defence))
        };
        let need = |place: PlaceId| {
            let Outlook { stake, threat, whim, .. } = self.survey.places[place];
            let is_due = stake >= WORTH_KEEPING
                && (threat > 0) == only_under_threat
                && view.board.places[place].owner == Some(self.survey.faction);
            is_due.then(|| (Reverse((stake + whim) * lacking(place)), place))
        };
        let mut places = Vec::from_iter(view.estates.iter().copied().filter_map(need));
        places.sort_unstable();
        for (_, place) in places.into_iter().take(MOST_MILITIAS_RAISED) {
            let count = lacking(place).min(budget / u64::from(figures.defence_cost).max(1));
            let cost = count * u64::from(figures.defence_cost);
            if count >= SMALLEST_LEVY && self.pay(cost) {
                self.write(format_args!("raise {count} defence at {}", self.survey.name(place)));
                budget -= cost;
            }
        }
    }
}
