//! J5: leaving the field where the GM has ruled, with no further loss.

use super::{Entrance, Turn, TurnArmy, clash::Clash, contingent::Contingent, event::Fate};
use crate::{
    model::{ArmiesByPlace, StandingOrder, Withdrawal},
    orders::Intent,
};

impl Turn<'_> {
    /// Notes where a side goes after a battle, if a ruling says.
    pub(super) fn send_off(&mut self, side: &Contingent, clash: &Clash) {
        for &slot in &side.slots {
            let TurnArmy { army, intent, came_from, .. } = &self.armies[slot];
            let back = || match intent {
                Intent::Sally => Withdrawal::IntoTheFort,
                _ => Withdrawal::To(came_from.unwrap_or(army.location())),
            };
            let way = if clash.is_drawn { Some(back()) } else { clash.retreat_to };
            self.withdrawals.extend(way.map(|way| (slot, way)));
        }
    }

    /// Returns whether a ruling had anywhere for the army to go.
    pub(super) fn withdraw(&mut self, slot: usize, in_the_field: &ArmiesByPlace) -> bool {
        let Some(way) = self.withdrawals.remove(&slot) else { return false };
        let TurnArmy { army, intent, entrance, .. } = &self.armies[slot];
        let (to, fate) = match way {
            _ if army.is_empty() => return true,
            Withdrawal::IntoTheFort if self.board.has_friendly_fort(army.faction, army.at) => {
                (army.location(), Fate::IntoFort)
            }
            Withdrawal::IntoTheFort => return false,
            Withdrawal::To(to) if to == army.location() => {
                let came_from_hiding =
                    matches!(intent, Intent::AttackHere) || *entrance == Entrance::Found;
                self.armies[slot].army.hidden = came_from_hiding;
                return true;
            }
            Withdrawal::To(to) => (to, Fate::Escaped),
        };
        let inside =
            fate == Fate::IntoFort || self.gate_is_open(in_the_field, to.place, army.faction);
        self.events.push(self.retreat_account(army, army, Some(to), true, fate));
        let TurnArmy { army, intent, beaten, .. } = &mut self.armies[slot];
        (army.at, army.spot, army.inside) = (to.place, to.spot, inside);
        army.standing_order.take_if(|order| !matches!(order, StandingOrder::Shuttle(_)));
        (*intent, *beaten) = (Intent::Defend, true);
        true
    }
}
