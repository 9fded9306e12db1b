//! One side's blows in one round.
//!
//! Each side's squads are drawn up in a line in random order, and the two lines are stretched to
//! the same length. A squad strikes the squads opposite it, in proportion to how much of it faces
//! each. That makes fewer engagements than there are squads, and cutting an army into more or fewer
//! squads gains little.

use super::side::{BattleSide, Fighter};
use crate::model::{BattleFigures, Dice, Trait};

/// However uneven the match, some blows land and some miss.
const HIT_CHANCE: std::ops::RangeInclusive<i32> = 3..=95;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Phase {
    Volley,
    FirstClash,
    Melee,
}

/// B7: what a round does to one body's blows.
struct Blows {
    count: u128,
    /// Taken off its attack.
    handicap: i32,
    /// In percent.
    force: u128,
}

/// The harm done to each of the targets' fighters.
pub(super) fn harm(
    strikers: &BattleSide,
    targets: &BattleSide,
    phase: Phase,
    figures: &BattleFigures,
    dice: &mut Dice,
) -> Vec<u128> {
    let tactics = &strikers.setting.rules.tactics;
    let is_screened = tactics.screen > 0 && targets.is_screened_from(strikers);
    let is_pressed = tactics.pressed > 0
        && phase != Phase::Volley
        && !strikers.is_screened_from(targets)
        && targets.has_a_line();
    let can_charge = phase == Phase::FirstClash
        && strikers.terrain.cover == 0
        && !(strikers.is_storm || targets.is_storm);
    let strikes = |index: usize| phase != Phase::Volley || strikers.fighters[index].unit.ranged;
    let is_reached = |index: usize| {
        targets.is_exposed(index) && (!is_screened || targets.fighters[index].is_in_the_line())
    };
    let (front, strength) = line(strikers, strikes, dice);
    let (facing, exposed) = line(targets, is_reached, dice);
    let mut harm = vec![0; targets.fighters.len()];

    // Both lines are `strength * exposed` long.
    let mut facing = facing.into_iter().map(|(index, count)| (index, count * strength)).peekable();
    for (striker, count) in front {
        let striker = &strikers.fighters[striker];
        let mut width = count * exposed;
        while let Some((target, room)) = facing.peek_mut().filter(|_| width > 0) {
            let shared = width.min(*room);
            let mut blows = shared / exposed;
            if !striker.unit.ranged {
                blows = blows.min(shared / strength * u128::from(figures.frontage.get()));
            }
            let handicap =
                if is_pressed && striker.unit.ranged { tactics.pressed.into() } else { 0 };
            let charge = if can_charge && striker.unit.traits.has(Trait::Charge) {
                tactics.charge.into()
            } else {
                0
            };
            let blows = Blows { count: blows, handicap, force: 100 + charge };
            harm[*target] +=
                engage(striker, blows, &targets.fighters[*target], targets, figures, dice);
            (width, *room) = (width - shared, *room - shared);
            facing.next_if(|&(_, room)| room == 0);
        }
    }
    harm
}

/// The standing fighters that take part, with their strength, and the total.
fn line(
    side: &BattleSide,
    takes_part: impl Fn(usize) -> bool,
    dice: &mut Dice,
) -> (Vec<(usize, u128)>, u128) {
    let fighting = side.fighters.iter().map(Fighter::fighting).enumerate();
    let mut line: Vec<_> =
        fighting.filter(|&(index, count)| count > 0 && takes_part(index)).collect();
    dice.shuffle(&mut line);
    let total = line.iter().map(|(_, count)| count).sum();
    (line, total)
}

fn engage(
    striker: &Fighter,
    blows: Blows,
    target: &Fighter,
    side: &BattleSide,
    figures: &BattleFigures,
    dice: &mut Dice,
) -> u128 {
    let scattered = if target.skirmish && striker.unit.ranged { figures.skirmish_cover } else { 0 };
    let attack = i32::from(striker.unit.attack) - striker.handicap - blows.handicap + dice.roll();
    let defence = i32::from(target.unit.defence) - target.handicap
        + i32::from(side.cover)
        + i32::from(scattered)
        + dice.roll();
    let chance = i32::from(figures.hit) + i32::from(figures.hit_per_point) * (attack - defence);
    let chance = u128::from(chance.clamp(*HIT_CHANCE.start(), *HIT_CHANCE.end()).unsigned_abs());
    let walls = if striker.unit.traits.has(Trait::Siege) { 0 } else { side.walls };
    let armour = 10 + u128::from(target.unit.protection) + u128::from(walls);
    blows.count * chance * u128::from(figures.harm) * blows.force / (100 * 100 * armour)
}
