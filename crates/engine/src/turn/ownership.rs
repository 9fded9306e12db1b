//! A7, F5, F6: who owns each place when the turn ends.

use super::{Turn, event::Event, field::Conquests};
use crate::model::{ArmiesByPlace, Army, FactionId, PlaceId, Trait};

impl Turn<'_> {
    pub(super) fn settle_ownership(&mut self, conquests: Conquests) {
        let conquests = self.scale.conquests(self, conquests);
        let in_the_field = self.in_the_way_at_forts();
        for place in self.setting.map.places.ids() {
            let holding = self.board.places[place];
            let mut owner = conquests.get(&place).copied().or(holding.owner);
            if let Some(holder) = holding.fort {
                let besieged = self.enemies_at(&in_the_field, place, holder).next().is_some();
                let wear = if self.start.is_besieged(place) {
                    self.wear(&in_the_field, place, holder)
                } else {
                    0
                };
                let siege = &mut self.locals[place].siege;
                *siege = if besieged { siege.saturating_add(wear) } else { 0 };
                // F5: the place goes back to the fort's holder, even if it was an ally who lifted
                // the siege.
                let is_friend =
                    |owner: Option<_>| owner.is_some_and(|owner| self.board.friends(owner, holder));
                if !(besieged || (is_friend(holding.owner) && is_friend(owner))) {
                    owner = Some(holder);
                }
            }
            if let Some(taker) = owner.filter(|_| owner != holding.owner) {
                self.board.places[place].owner = owner;
                let local = &mut self.locals[place];
                (local.defence, local.building) = (0, 0);
                // C1: a place that goes back to its fort's holder is only liberated.
                if holding.owner.is_some() && holding.fort != owner {
                    local.unrest =
                        local.unrest.saturating_add(self.setting.rules.economy.conquest_unrest);
                }
                let (by, from) = (
                    self.setting.faction_key(taker),
                    holding.owner.map(|id| self.setting.faction_key(id)),
                );
                self.events.push(Event::Captured { at: self.setting.place_key(place), by, from });
            }
        }
    }

    /// F5, B7: how many turns' worth a turn of siege takes off the walls.
    fn wear(&self, in_the_field: &ArmiesByPlace, place: PlaceId, holder: FactionId) -> u16 {
        const MOST_BY_ENGINES: u64 = 2;
        let members = self.enemies_at(in_the_field, place, holder).flat_map(Army::members);
        let engines: u64 = members
            .filter(|&(unit, _)| self.setting.units[unit].traits.has(Trait::Siege))
            .map(|(_, count)| count)
            .sum();
        1 + engines
            .checked_div(self.setting.rules.tactics.siege_train.into())
            .unwrap_or(0)
            .min(MOST_BY_ENGINES) as u16
    }
}
