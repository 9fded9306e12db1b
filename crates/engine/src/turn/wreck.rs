//! W2: what becomes of a fleet's passengers and cargo when it loses vessels. M6: plunder.

use super::{Turn, contingent::Contingent, event::Event};
use crate::{
    model::{Army, CargoMoved, SquadSpec},
    rules::{Jetsam, Mover, founder, jettison, lighten},
};

impl Turn<'_> {
    pub(super) fn carriers<'h>(&self, slots: impl IntoIterator<Item = &'h usize>) -> Vec<usize> {
        slots
            .into_iter()
            .copied()
            .filter(|&slot| self.armies[slot].army.is_carrier(self.setting))
            .collect()
    }

    /// M6: the winners take the goods that they have room for.
    pub(super) fn plunder(&mut self, victors: &Contingent, vanquished: &Contingent) {
        if !self.setting.rules.market.plunder {
            return;
        }
        for loser in vanquished.slots.iter().copied() {
            let mut goods = std::mem::take(&mut self.armies[loser].army.cargo);
            let moved = CargoMoved::Plundered { from: self.armies[loser].army.id.clone() };
            for &winner in victors.slots.iter().filter(|_| !goods.is_empty()).collect::<Vec<_>>() {
                let taken = self.armies[winner].army.load_from(&mut goods, self.setting);
                let Army { id, faction, .. } = self.armies[winner].army.clone();
                self.log_cargo(&id, faction, &taken, &moved);
            }
            self.armies[loser].army.cargo = goods;
        }
    }

    /// After a battle. On open water what no longer fits goes down. At a bank or a coast everybody
    /// gets ashore, and the cargo is lost only with the last vessel.
    pub(super) fn count_the_wrecks(&mut self, fleets: &[usize]) {
        for &index in fleets {
            let (army, setting) = (&mut self.armies[index].army, self.setting);
            let swims = !army.is_fleet(setting)
                && Mover::of(army, setting).enter(setting.terrain(army.at)).is_ok();
            let jetsam = if setting.terrain(army.at).sea && !swims {
                founder(army, setting)
            } else if army.is_fleet(setting) {
                continue;
            } else {
                jettison(army, setting)
            };
            self.log_jetsam(index, jetsam);
        }
    }

    /// An overloaded fleet can't move, so before it retreats it gives up what it must.
    pub(super) fn lighten(&mut self, index: usize) {
        if self.armies[index].army.is_overloaded(self.setting) {
            let jetsam = lighten(&mut self.armies[index].army, self.setting);
            self.log_jetsam(index, jetsam);
        }
    }

    fn log_jetsam(&mut self, index: usize, Jetsam { cargo, commander, squads }: Jetsam) {
        if cargo == 0 && commander.is_none() && squads.is_empty() {
            return;
        }
        let (army, setting) = (&self.armies[index].army, self.setting);
        self.events.push(Event::Wrecked {
            army: army.id.clone(),
            faction: setting.faction_key(army.faction),
            at: setting.place_key(army.at),
            cargo,
            commander: commander.map(|unit| setting.units.key(unit).clone()),
            squads: squads.iter().map(|squad| SquadSpec::of(squad, setting)).collect(),
        });
    }
}
