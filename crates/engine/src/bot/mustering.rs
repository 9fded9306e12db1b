//! The computer's first business: troops go ashore, join up, and leave a guard in each fort.

use std::cmp::Reverse;

use super::{columns::Column, general::General, survey::Survey};
use crate::{
    model::{Army, Squad},
    rules::are_on_one_bank,
};

/// An empty fort falls without a battle (F5). Recruits may swell a guard to twice this before it
/// marches off and leaves a new one.
pub(super) const GUARD: u64 = 10;
/// Where armies need commanders, a smaller army gives up its own.
const SMALL_ARMY: u64 = 15;

impl<'a> General<'a> {
    pub fn mustered(survey: &'a Survey<'a>) -> Self {
        let mut general = Self::new(survey);
        let mut armies = Vec::new();
        for army in survey.view.armies {
            armies.extend(general.troops_of(army.clone()));
        }
        armies.sort_by_key(|army| (army.at, army.commander.is_none(), Reverse(army.numbers())));
        for together in armies.chunk_by(|a, b| a.at == b.at) {
            let mut together = together.to_vec();
            let is_guarded = general.keep_the_guard(&mut together);
            let mut together = general.merge(together);
            if !is_guarded {
                general.leave_a_guard(&mut together);
            }
            general.idle.extend(together.into_iter().map(|army| Column::of(survey, army)));
        }
        general
    }

    /// The part of an army that is free to fight. Any carriers are set aside.
    fn troops_of(&mut self, mut army: Army) -> Option<Army> {
        let setting = self.setting;
        let is_passenger = |squad: &Squad| !setting.units[squad.unit].is_carrier();
        if army.is_fortifying() && self.view.board.is_friendly(army.faction, army.at) {
            self.larder.feed(&army, army.at);
            return None;
        }
        if army.is_carrier(setting) && !army.squads.iter().any(is_passenger) {
            self.carriers.push(army);
            return None;
        }
        let can_land = army.is_fleet(setting)
            && !setting.terrain(army.at).sea
            && !setting.rules.commanders_needed;
        if !can_land || !self.has_room_for_an_army() {
            return Some(army);
        }
        self.write(format_args!("{} unload troops", army.id));
        let squads = army.lose(|squad| if is_passenger(squad) { squad.count } else { 0 });
        let troops = Army { squads, ..self.offshoot(&army) };
        self.carriers.push(army);
        Some(troops)
    }

    /// Returns whether these armies' place needs no new guard.
    fn keep_the_guard(&mut self, together: &mut Vec<Army>) -> bool {
        let Some(&Army { at, faction, .. }) = together.first() else { return true };
        if self.view.board.places[at].fort != Some(faction)
            || self.view.enemies_in_the_way(at).next().is_some()
        {
            return true;
        }
        let is_guard = |army: &Army| {
            army.inside
                && army.commander.is_none()
                && (GUARD / 2..=2 * GUARD).contains(&army.numbers())
                && !army.is_carrier(self.setting)
        };
        let Some(guard) = together.iter().rposition(is_guard).map(|index| together.remove(index))
        else {
            return false;
        };
        self.larder.feed(&guard, at);
        true
    }

    fn leave_a_guard(&mut self, together: &mut [Army]) {
        let setting = self.setting;
        for army in together.iter_mut().filter(|army| !army.hidden && !army.is_carrier(setting)) {
            let spared = army.squads.iter().filter(|squad| squad.count >= GUARD);
            let cheapest =
                spared.map(|squad| squad.unit).min_by_key(|&unit| setting.units[unit].cost);
            if let Some(guard) = cheapest.and_then(|unit| self.detach(army, unit, GUARD)) {
                return self.larder.feed(&guard, guard.at);
            }
        }
    }

    /// Those with commanders, and then the larger, come first.
    fn merge(&mut self, together: Vec<Army>) -> Vec<Army> {
        let mut kept: Vec<Army> = Vec::new();
        for mut army in together {
            let merged =
                kept.iter_mut().find_map(|leader| Some((self.merged(leader, &army)?, leader)));
            if let Some((merged, leader)) = merged {
                self.write(format_args!("{} merge into {}", army.id, leader.id));
                *leader = merged;
                army.squads.clear();
            }
            kept.extend((!army.is_empty()).then_some(army));
        }
        kept
    }

    /// `None` if they can't join, or are better apart.
    fn merged(&self, leader: &Army, army: &Army) -> Option<Army> {
        let (view, setting) = (self.view, self.setting);
        let can_join = (leader.hidden, view.is_besieged(leader))
            == (army.hidden, view.is_besieged(army))
            && !(army.squads.is_empty() || leader.is_carrier(setting) || army.is_carrier(setting))
            && are_on_one_bank(view, army, leader);
        let mut merged = can_join.then(|| leader.clone())?;
        merged.take_in(&army.squads, army.rations, setting)?;
        // An army that needs a commander can't be split again, so it keeps its size and its gifts.
        let is_worse = setting.rules.commanders_needed
            && ((army.commander.is_some() && army.numbers() >= SMALL_ARMY)
                || merged.shared_traits(setting) != leader.shared_traits(setting));
        (!is_worse).then_some(merged)
    }

    /// W9: a flotilla without a trade offers a passage to the troops beside it.
    pub fn offer_ferries(&mut self) {
        let (view, setting) = (self.view, self.setting);
        for flotilla in self
            .carriers
            .iter()
            .filter(|carrier| carrier.is_flotilla(setting) && carrier.standing_order.is_none())
        {
            let fits = |column: &&mut Column| {
                let army = &column.army;
                army.at == flotilla.at
                    && army.commander.is_none()
                    && !(army.hidden || army.is_carrier(setting))
                    && army.numbers() <= flotilla.room(setting)
                    && view.enemies_in_the_way(army.at).next().is_none()
            };
            if let Some(column) = self.idle.iter_mut().find(fits) {
                column.add_ferry(view, flotilla);
            }
        }
    }
}
