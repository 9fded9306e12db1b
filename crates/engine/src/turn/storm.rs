//! F5, R8: besiegers storm a fort.

use super::{
    Turn,
    contingent::Contingent,
    event::{Event, Fate},
};
use crate::{
    model::{Army, FactionId, Few, Location, PlaceId, Spot, Stage},
    orders::Intent,
    rules::{Hindrance, Post},
};

impl Turn<'_> {
    pub(super) fn storm_forts(&mut self) {
        let garrisons = self.stationed(|one| one.army.inside);
        for (place, slots) in self
            .stationed(|one| one.holds_the_field() && matches!(one.intent, Intent::Storm))
            .places()
        {
            let mut stormers = self.contingents(place, slots, None);
            for party in
                Vec::from_iter(stormers.extract_if(.., |stormer| !self.is_a_force(stormer)))
            {
                let failures = party.slots.iter().map(|&slot| {
                    self.failure(&self.armies[slot].army, Hindrance::PartyCannotStorm)
                });
                self.events.extend(Vec::from_iter(failures));
            }
            self.shuffle(&mut stormers, "stormers", fort(place), None);
            let garrison = Vec::from_iter(garrisons.at(place));
            if let Some(taker) =
                stormers.into_iter().find(|stormer| self.storm(place, stormer, &garrison))
            {
                self.take_fort(place, self.taker(&taker), &garrison);
            }
        }
    }

    /// Fights the garrison's teams one at a time. Returns whether the fort fell.
    fn storm(&mut self, place: PlaceId, stormer: &Contingent, garrison: &[usize]) -> bool {
        let mut defenders = self.contingents(place, self.still_inside(place, garrison), None);
        defenders.retain(|contingent| !self.board.friends(contingent.faction, stormer.faction));
        self.shuffle(&mut defenders, "garrison", fort(place), Some(stormer.faction));
        let fleets = self.carriers(defenders.iter().flat_map(|contingent| &contingent.slots));
        let mut broken = Vec::new();
        for defender in defenders {
            let clash = self.clash(fort(place), Stage::Storm, stormer, &defender);
            let loser = if clash.attacker_won { &defender } else { stormer };
            if clash.retreat_to.is_some() {
                self.send_off(loser, &clash);
                let in_the_field = self.unbeaten_in_the_way();
                for &slot in &loser.slots {
                    self.withdraw(slot, &in_the_field);
                }
            }
            broken.extend(clash.broken);
            if !clash.attacker_won || !self.is_alive(stormer) {
                self.hide_in_fort(place, stormer, &broken);
                self.count_the_wrecks(&fleets);
                return false;
            }
        }
        true
    }

    /// R8: in a fort that holds, a squad that broke lives only if it is smart. Commanders always
    /// are.
    fn hide_in_fort(&mut self, place: PlaceId, stormer: &Contingent, broken: &[Post]) {
        let (figures, attacker) =
            (&self.setting.rules.retreat, self.setting.factions.key(stormer.faction));
        let mut dice = self.seed.dice("hiding", &[self.setting.map.places.key(place), attacker]);
        // Backwards, so that removing a squad doesn't move those still to come.
        for &post in broken.iter().rev() {
            let Post::Squad { army: slot, squad: position } = post else { continue };
            let army = &self.armies[slot].army;
            let squad = army.squads[position];
            let second_tries =
                usize::from(self.is_native(squad.unit, place)) + usize::from(squad.count == 1);
            let smart = dice.percent(figures.squad)
                || (0..second_tries).any(|_| dice.percent(figures.second_try));
            let part = Army { commander: None, squads: Few::from([squad]), ..army.clone() };
            let (to, fate) = if smart {
                (Some(army.location()), Fate::IntoFort)
            } else {
                (None, Fate::CaughtInFort)
            };
            self.events.push(self.retreat_account(army, &part, to, smart, fate));
            if !smart {
                self.armies[slot].army.squads.remove(position);
            }
        }
    }

    fn take_fort(&mut self, place: PlaceId, taker: FactionId, garrison: &[usize]) {
        for slot in self.still_inside(place, garrison) {
            let army = &self.armies[slot].army;
            if !self.board.friends(army.faction, taker) {
                self.events.push(self.retreat_account(army, army, None, false, Fate::CaughtInFort));
                let army = &mut self.armies[slot].army;
                (army.commander, army.squads) = (None, Few::new());
            }
        }
        if let Some(holder) = self.board.places[place].fort.replace(taker) {
            let [by, from] = [taker, holder].map(|faction| self.setting.faction_key(faction));
            self.events.push(Event::FortTaken { at: self.setting.place_key(place), by, from });
        }
    }

    /// Those of a garrison who are neither dead nor, by a ruling, gone.
    fn still_inside(&self, place: PlaceId, garrison: &[usize]) -> Vec<usize> {
        let is_there = |army: &Army| !army.is_empty() && army.inside && army.at == place;
        garrison.iter().copied().filter(|&slot| is_there(&self.armies[slot].army)).collect()
    }
}

/// On two scales a fort belongs to its whole square, so any one spot serves to name its dice.
fn fort(place: PlaceId) -> Location {
    Location { place, spot: Spot::CENTRE }
}
