//! W2: what a fleet gives up when it has too few vessels for its load.

use crate::model::{Army, Few, Setting, Squad, UnitId};

/// What a fleet has had to give up.
#[derive(Default)]
pub(crate) struct Jetsam {
    pub cargo: u64,
    pub commander: Option<UnitId>,
    pub squads: Few<Squad>,
}

/// On open water, after losing vessels: what no longer fits goes down. The cargo goes first, then
/// the passengers, each squad losing its share, and the commander last.
pub(crate) fn founder(fleet: &mut Army, setting: &Setting) -> Jetsam {
    let mut lost = jettison(fleet, setting);
    let mut excess = fleet.excess(setting);
    if !fleet.is_fleet(setting) {
        // Wagons don't float.
        (excess, lost.cargo) =
            (fleet.numbers(), lost.cargo + std::mem::take(&mut fleet.cargo).total());
    }
    let is_passenger = |unit| !setting.units[unit].is_vessel();
    let mut aboard: u64 =
        fleet.squads.iter().filter(|squad| is_passenger(squad.unit)).map(|squad| squad.count).sum();
    for squad in fleet.squads.iter_mut().filter(|squad| is_passenger(squad.unit)) {
        let share = (u128::from(excess.min(aboard)) * u128::from(squad.count))
            .div_ceil(aboard.max(1).into()) as u64;
        (excess, aboard, squad.count) = (excess - share, aboard - squad.count, squad.count - share);
        lost.squads.extend((share > 0).then_some(Squad { count: share, ..*squad }));
    }
    fleet.squads.retain(|squad| squad.count > 0);
    lost.commander = fleet.commander.take_if(|&mut unit| excess > 0 && is_passenger(unit));
    lost
}

/// Beaten at the water's edge: it drops the cargo that doesn't fit, and if the troops still don't,
/// it leaves its vessels and flees on foot.
pub(crate) fn lighten(fleet: &mut Army, setting: &Setting) -> Jetsam {
    let mut lost = jettison(fleet, setting);
    if fleet.is_overloaded(setting) {
        lost.commander = fleet.commander.take_if(|&mut unit| setting.units[unit].is_vessel());
        (lost.squads, fleet.squads) =
            fleet.squads.iter().copied().partition(|squad| setting.units[squad.unit].is_vessel());
    }
    lost
}

/// Drops the cargo that doesn't fit.
pub(crate) fn jettison(fleet: &mut Army, setting: &Setting) -> Jetsam {
    let cargo = fleet.shed(setting).total();
    Jetsam { cargo, ..Jetsam::default() }
}
