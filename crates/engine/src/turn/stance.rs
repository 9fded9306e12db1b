//! F1 to F4: which side of the walls an army is on, and which of its orders stand.

use super::{Entrance, Host, Turn};
use crate::{army::StandingOrder, event::Event, orders::Intent};

impl Turn<'_> {
    /// Puts the armies that stay where their orders say, before anybody moves.
    pub(super) fn take_stances(&mut self) {
        for Host { army, intent, entrance, .. } in &mut self.hosts {
            let earlier = army.standing.take();
            match intent {
                Intent::Defend | Intent::Storm => {}
                Intent::Patrol => {
                    (army.inside, army.hidden, army.standing) = (false, false, Some(StandingOrder::Patrol))
                }
                Intent::Sally | Intent::AttackHere => {
                    (army.inside, army.hidden, *entrance) = (false, false, Entrance::Attacking)
                }
                Intent::March(march) => army.standing = march.travelling.then_some(StandingOrder::Travel(march.goal)),
                Intent::Fail { to, reason } => {
                    // A traveller waits for the way to open.
                    army.standing = earlier.filter(|&order| Some(order) == to.map(StandingOrder::Travel));
                    self.events.push(Event::Failed {
                        army: army.id.clone(),
                        faction: self.setting.faction_key(army.faction),
                        at: self.setting.place_key(army.at),
                        to: to.map(|place| self.setting.place_key(place)),
                        reason: reason.clone(),
                    });
                }
            }
        }
        self.take_shelter();
    }

    /// Armies that mean to defend go into a friendly fort, unless enemies stand before it.
    pub(super) fn take_shelter(&mut self) {
        let in_the_field = self.stationed(Host::holds_the_field);
        for &index in in_the_field.values().flatten() {
            let Host { army, intent, .. } = &self.hosts[index];
            self.hosts[index].army.inside = matches!(intent, Intent::Defend | Intent::Fail { .. })
                && self.board.has_friendly_fort(army.faction, army.at)
                && self.enemies_at(&in_the_field, army.at, army.faction).next().is_none();
        }
    }
}
