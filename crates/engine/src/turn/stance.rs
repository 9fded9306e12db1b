//! F1 to F4: which side of the walls an army is on, and which of its orders stand.

use super::{Entrance, Turn, TurnArmy, event::Event};
use crate::{
    model::{ArmiesByPlace, FactionId, PlaceId, StandingOrder},
    orders::{Intent, Task},
};

impl Turn<'_> {
    /// Puts the armies that stay where their orders say, before anybody moves.
    pub(super) fn take_stances(&mut self) {
        for TurnArmy { army, intent, .. } in &mut self.armies {
            let earlier = army.standing_order.take();
            // The checker has ended any shuttle that an order replaces.
            let shuttle = earlier.filter(|order| matches!(order, StandingOrder::Shuttle(_)));
            match intent {
                Intent::Work(Task::Fortify) => army.standing_order = Some(StandingOrder::Fortify),
                Intent::Defend
                | Intent::Shuttle(..)
                | Intent::Storm
                | Intent::Sally
                | Intent::AttackHere
                | Intent::Work(_)
                | Intent::Bridge(_) => {}
                Intent::Patrol => {
                    (army.inside, army.hidden, army.standing_order) =
                        (false, false, Some(StandingOrder::Patrol))
                }
                Intent::March(march) => {
                    army.standing_order =
                        march.travelling.then_some(StandingOrder::Travel(march.goal))
                }
                Intent::Fail { to, reason } => {
                    // A traveller waits for the way to open.
                    army.standing_order =
                        earlier.filter(|&order| Some(order) == to.map(StandingOrder::Travel));
                    self.events.push(Event::Failed {
                        army: army.id.clone(),
                        faction: self.setting.faction_key(army.faction),
                        at: self.setting.place_key(army.at),
                        to: to.map(|place| self.setting.place_key(place)),
                        reason: reason.clone(),
                    });
                }
            }
            army.standing_order = shuttle.or(army.standing_order);
        }
        self.take_shelter();
    }

    /// N3, F5: attacks out of hiding or from a fort come with the second wave, so they bar no road
    /// and shut no gate.
    pub(super) fn break_cover(&mut self) {
        let attackers =
            self.stationed(|one| matches!(one.intent, Intent::Sally | Intent::AttackHere));
        if attackers.is_empty() {
            return;
        }
        let in_the_field = self.stationed(TurnArmy::holds_the_field);
        for index in attackers.armies() {
            self.close_with_the_enemy(index, &in_the_field);
            let one = &mut self.armies[index];
            (one.army.inside, one.army.hidden, one.entrance) = (false, false, Entrance::Attacking);
        }
    }

    /// Armies that mean to defend go into a friendly fort, as does a sally that finds nobody to
    /// fight.
    pub(super) fn take_shelter(&mut self) {
        let is_at_a_fort =
            |one: &TurnArmy| one.holds_the_field() && self.board.places[one.army.at].fort.is_some();
        let at_a_fort = self.stationed(is_at_a_fort);
        if at_a_fort.is_empty() {
            return;
        }
        let in_the_field = self.obstructing(is_at_a_fort);
        for index in at_a_fort.armies() {
            let TurnArmy { army, intent, .. } = &self.armies[index];
            self.armies[index].army.inside =
                matches!(
                    intent,
                    Intent::Defend | Intent::Fail { .. } | Intent::Sally | Intent::Work(_)
                ) && self.gate_is_open(&in_the_field, army.at, army.faction);
        }
    }

    /// F1: whether a place has a friendly fort with no enemy standing before it.
    pub(super) fn gate_is_open(
        &self,
        in_the_field: &ArmiesByPlace,
        place: PlaceId,
        faction: FactionId,
    ) -> bool {
        self.board.has_friendly_fort(faction, place)
            && self.enemies_at(in_the_field, place, faction).next().is_none()
    }
}
