//! B7, B8: faster troops run down those who flee.

use super::side::{BattleSide, Fighter};
use crate::model::share_out;

/// Returns how many were caught. Commanders get away, and so does at least half of the rest.
pub(crate) fn pursue(pursuers: &BattleSide, fugitives: &mut BattleSide) -> u64 {
    let is_fresh = |fighter: &&Fighter| fighter.broke.is_none() && fighter.lost < fighter.count;
    let riders = pursuers
        .fighters
        .iter()
        .filter(is_fresh)
        .filter(|one| !one.is_commander() && !one.unit.is_carrier());
    let fastest = riders.clone().map(|rider| rider.unit.movement).max().unwrap_or(0);
    let is_caught = |fighter: &Fighter| {
        fighter.unit.movement < fastest && !fighter.is_commander() && !fighter.unit.is_vessel()
    };
    let catchable =
        |fighter: &Fighter| if is_caught(fighter) { fighter.count - fighter.lost } else { 0 };
    let slowest = fugitives
        .fighters
        .iter()
        .filter(|one| catchable(one) > 0)
        .map(|one| one.unit.movement)
        .min();
    let faster =
        riders.filter(|rider| slowest.is_some_and(|slowest| rider.unit.movement > slowest));
    let strength: u64 = faster.map(|rider| rider.count - rider.lost).sum();
    let caught = strength.saturating_mul(pursuers.setting.rules.tactics.pursuit.into()) / 100;
    let slower = Vec::from_iter(fugitives.fighters.iter().map(catchable));
    let shares = share_out(caught.min(slower.iter().sum::<u64>() / 2), &slower);
    fugitives.fighters.iter_mut().zip(&shares).for_each(|(fighter, share)| fighter.lost += share);
    shares.iter().sum()
}
