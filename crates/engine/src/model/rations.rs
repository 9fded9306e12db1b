//! P2, P4: what an army eats, and what it carries for that.

use super::{
    army::{Army, Squad, joined},
    setting::Setting,
    unit::{Trait, Unit},
};

/// Rations are counted in hundredths of a turn. Since that is the same for every soldier of an
/// army, they divide with it by themselves.
pub(crate) const A_TURN: u16 = 100;
/// Not nothing, or one fed soldier who joined a starving army would hearten all of it.
pub(crate) const HUNGRY_BELOW: u16 = A_TURN / 4;

impl Setting {
    pub(crate) fn full_rations(&self) -> u16 {
        if self.rules.supply.on { u16::from(self.rules.supply.rations) * A_TURN } else { 0 }
    }

    /// In hundredths of what one soldier on foot eats in a turn, which is how food is shared.
    pub(crate) fn one_food(&self) -> u64 {
        u64::from(self.rules.supply.soldiers_per_food.max(1)) * u64::from(A_TURN)
    }
}

impl Unit {
    /// A soldier on foot has 1.
    pub(crate) fn appetite(&self) -> u64 {
        match self.is_vessel() || self.is_baggage() {
            true => 0,
            false => 1 + u64::from(self.traits.has(Trait::Mounted)),
        }
    }
}

impl Army {
    /// For how many soldiers on foot it eats.
    pub fn appetite(&self, setting: &Setting) -> u64 {
        self.members().map(|(unit, count)| count * setting.units[unit].appetite()).sum()
    }

    pub fn is_hungry(&self, setting: &Setting) -> bool {
        self.rations < HUNGRY_BELOW.min(setting.full_rations()) && self.appetite(setting) > 0
    }

    /// Takes in some squads, who bring their own rations. `None`, and no change, if that would pass
    /// a limit.
    pub(crate) fn take_in(
        &mut self,
        squads: &[Squad],
        rations: u16,
        setting: &Setting,
    ) -> Option<()> {
        let before = self.appetite(setting);
        self.squads = joined(&self.squads, squads)?;
        let after = self.appetite(setting);
        let carried = before * u64::from(self.rations) + (after - before) * u64::from(rations);
        self.rations = carried.checked_div(after).map_or(rations, |each| each as u16);
        Some(())
    }
}
