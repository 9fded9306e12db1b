//! W2, W7: what makes an army a fleet, and what it carries.

use crate::{
    Few, UnitId,
    army::{Army, Squad},
    board::Setting,
    rules::Trait,
};

/// What a fleet has had to give up.
#[derive(Default)]
pub(crate) struct Jetsam {
    pub cargo: u64,
    pub commander: Option<UnitId>,
    pub squads: Few<Squad>,
}

impl Army {
    pub fn is_fleet(&self, setting: &Setting) -> bool {
        self.units(setting).any(|unit| unit.is_vessel())
    }

    /// W7: the first of its vessels that is not a barge.
    pub(crate) fn other_than_barge(&self, setting: &Setting) -> Option<UnitId> {
        let mut units = self.members().map(|(unit, _)| unit);
        units.find(|&unit| setting.units[unit].is_vessel() && !setting.units[unit].traits.has(Trait::Barge))
    }

    pub(crate) fn is_flotilla(&self, setting: &Setting) -> bool {
        self.is_fleet(setting) && self.other_than_barge(setting).is_none()
    }

    pub fn capacity(&self, setting: &Setting) -> u64 {
        self.members().map(|(unit, count)| count * setting.units[unit].room()).fold(0, u64::saturating_add)
    }

    /// Its passengers at 1 each, and its cargo.
    pub fn load(&self, setting: &Setting) -> u64 {
        let passengers = self.members().filter(|&(unit, _)| !setting.units[unit].is_vessel());
        passengers.map(|(_, count)| count).sum::<u64>() + self.cargo
    }

    pub(crate) fn is_overloaded(&self, setting: &Setting) -> bool {
        self.is_fleet(setting) && self.excess(setting) > 0
    }

    fn excess(&self, setting: &Setting) -> u64 {
        self.load(setting).saturating_sub(self.capacity(setting))
    }

    /// On open water, after losing vessels: what no longer fits goes down. The cargo goes first, then the
    /// passengers, each squad losing its share, and the commander last.
    pub(crate) fn founder(&mut self, setting: &Setting) -> Jetsam {
        let mut lost = self.jettison(setting);
        let mut excess = self.excess(setting);
        let is_passenger = |unit| !setting.units[unit].is_vessel();
        let mut aboard: u64 =
            self.squads.iter().filter(|squad| is_passenger(squad.unit)).map(|squad| squad.count).sum();
        for squad in self.squads.iter_mut().filter(|squad| is_passenger(squad.unit)) {
            let share =
                (u128::from(excess.min(aboard)) * u128::from(squad.count)).div_ceil(aboard.max(1).into()) as u64;
            (excess, aboard, squad.count) = (excess - share, aboard - squad.count, squad.count - share);
            lost.squads.extend((share > 0).then_some(Squad { count: share, ..*squad }));
        }
        self.squads.retain(|squad| squad.count > 0);
        lost.commander = self.commander.take_if(|&mut unit| excess > 0 && is_passenger(unit));
        lost
    }

    /// Beaten at the water's edge: it drops the cargo that doesn't fit, and if the troops still don't, it leaves
    /// its vessels and flees on foot.
    pub(crate) fn lighten(&mut self, setting: &Setting) -> Jetsam {
        let mut lost = self.jettison(setting);
        if self.is_overloaded(setting) {
            lost.commander = self.commander.take_if(|&mut unit| setting.units[unit].is_vessel());
            (lost.squads, self.squads) =
                self.squads.iter().copied().partition(|squad| setting.units[squad.unit].is_vessel());
        }
        lost
    }

    /// Drops the cargo that doesn't fit.
    pub(crate) fn jettison(&mut self, setting: &Setting) -> Jetsam {
        let cargo = self.excess(setting).min(self.cargo);
        self.cargo -= cargo;
        Jetsam { cargo, ..Jetsam::default() }
    }
}
