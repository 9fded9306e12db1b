//! What troops are worth in a fight, as one figure that can be added up.

use crate::model::{Army, Setting, Trait, Unit};

/// A soldier with the default figures has a power of 100, and costs 10.
pub(super) const POWER_PER_GOLD: u64 = 10;

/// In the line. The root keeps quality on the same scale as numbers.
fn alone(unit: &Unit) -> u64 {
    let toughness = u64::from(unit.hit_points.get()) * (10 + u64::from(unit.protection)) * 2 / 3;
    let skill = (u64::from(unit.attack) + u64::from(unit.defence)).max(12) * 10 - 100;
    (toughness * skill).isqrt() * (20 + u64::from(unit.morale.min(30))) / 30
}

/// In its proper place. B7: behind a line, little but the aim of ranged troops counts.
pub(super) fn worth(unit: &Unit, setting: &Setting) -> u64 {
    match unit.ranged && setting.rules.tactics.screen > 0 {
        true => (alone(unit) + 10 * u64::from(unit.attack)) / 2,
        false if unit.traits.has(Trait::Charge) => {
            alone(unit) * (1_000 + u64::from(setting.rules.tactics.charge)) / 1_000
        }
        false => alone(unit),
    }
}

pub(super) fn power(army: &Army, setting: &Setting) -> u64 {
    let of = |is_ranged: bool| {
        let members = army.members().map(|(unit, count)| (&setting.units[unit], count));
        let fighters = members.filter(|(unit, _)| unit.ranged == is_ranged && !unit.is_baggage());
        // Bounded so that sums and percentages of it can't overflow.
        fighters
            .map(|(unit, count)| count.saturating_mul(worth(unit, setting)))
            .fold(0, u64::saturating_add)
            .min(1 << 36)
    };
    let (line, shot) = (of(false), of(true));
    let unshielded =
        if setting.rules.tactics.screen > 0 { shot.saturating_sub(2 * line) } else { 0 };
    let power = line + shot - unshielded / 2;
    if army.is_hungry(setting) { power * 4 / 5 } else { power }
}

pub(super) fn militia_power(strength: u64, setting: &Setting) -> u64 {
    strength * worth(&setting.units[setting.militia], setting)
}

/// What plain troops are, whose pace sets the computer's sense of distance.
pub(super) fn usual_troops(setting: &Setting) -> &Unit {
    &setting.units
        [setting.units.find(&setting.rules.economy.usual_troops).unwrap_or(setting.militia)]
}
