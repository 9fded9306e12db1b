//! B6: a side's squads of one unit type fight as one body, so that dividing them gains nothing.

use std::collections::BTreeMap;

use super::side::BattleSide;
use crate::model::share_out;

/// For each body, the positions of its squads.
pub(super) struct Bodies(Vec<Vec<usize>>);

impl Bodies {
    /// Also gives the side as it fights, with a fighter for each body.
    pub fn of<'a>(side: &BattleSide<'a>) -> (Self, BattleSide<'a>) {
        let mut bodies = BTreeMap::<_, Vec<_>>::new();
        for (index, fighter) in side.fighters.iter().enumerate() {
            bodies
                .entry((fighter.unit_id, fighter.is_commander(), fighter.skirmish))
                .or_default()
                .push(index);
        }
        let body = |squads: &Vec<usize>| {
            let (mut body, squads) = (
                side.fighters[squads[0]].clone(),
                squads.iter().map(|&squad| &side.fighters[squad]),
            );
            body.count = squads.clone().map(|squad| squad.count).sum();
            let morale: i128 =
                squads.map(|squad| i128::from(squad.morale) * i128::from(squad.count)).sum();
            body.morale =
                (morale + i128::from(body.count / 2)).div_euclid(body.count.into()) as i32;
            body
        };
        let drawn_up = BattleSide { fighters: bodies.values().map(body).collect(), ..*side };
        (Self(bodies.into_values().collect()), drawn_up)
    }

    /// Shares each body's losses among its squads.
    pub fn dismiss(self, drawn_up: &BattleSide, side: &mut BattleSide) {
        for (squads, body) in self.0.into_iter().zip(&drawn_up.fighters) {
            let counts = Vec::from_iter(squads.iter().map(|&squad| side.fighters[squad].count));
            for (squad, lost) in squads.into_iter().zip(share_out(body.lost, &counts)) {
                (side.fighters[squad].lost, side.fighters[squad].broke) = (lost, body.broke);
            }
        }
    }
}
