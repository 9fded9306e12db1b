//! A3 to A5, A7: who fights whom in each place, and who holds it afterwards.

use std::collections::BTreeMap;

use super::{Entrance, Turn, TurnArmy, clash::Clash, contingent::Contingent};
use crate::model::{FactionId, Ground, Location, PlaceId, Stage};

/// The places that change hands by A7, and to whom.
pub(super) type Conquests = BTreeMap<PlaceId, FactionId>;

impl Turn<'_> {
    pub(super) fn field_battles(&mut self) -> Conquests {
        let mut conquests = Conquests::new();
        for (place, mut slots) in self.stationed(TurnArmy::holds_the_field).places() {
            slots.sort_by_key(|&slot| self.armies[slot].army.spot);
            let spots: Vec<_> = slots
                .chunk_by(|&a, &b| self.armies[a].army.spot == self.armies[b].army.spot)
                .collect();
            for slots in spots {
                let holders = self.contest(self.armies[slots[0]].army.location(), slots);
                // A5: of allies who hold it together, the first to arrive takes it.
                let takes = |holder: &&Contingent| {
                    !self.board.is_friendly(holder.faction, place) && self.is_a_force(holder)
                };
                if let Some(taker) = holders.iter().find(takes) {
                    conquests.insert(place, self.taker(taker));
                }
            }
        }
        conquests
    }

    /// Each team comes on in turn and fights those of the holders that are hostile to it.
    /// Returns those left.
    fn contest(&mut self, at: Location, slots: &[usize]) -> Vec<Contingent> {
        let mut holders: Vec<Contingent> = Vec::new();
        for newcomer in self.order_of_arrival(at, slots) {
            let mut foes: Vec<_> = holders
                .iter()
                .filter(|held| !self.board.friends(held.faction, newcomer.faction))
                .cloned()
                .collect();
            self.shuffle(&mut foes, "defenders", at, Some(newcomer.faction));
            let mut stands = true;
            for foe in foes {
                // N5: an army that is found is attacked, even though it is the newcomer.
                let found = !newcomer.militia
                    && newcomer
                        .slots
                        .iter()
                        .all(|&slot| self.armies[slot].entrance == Entrance::Found);
                let (attacker, defender) =
                    if found { (&foe, &newcomer) } else { (&newcomer, &foe) };
                let clash = self.clash(at, Stage::Field, attacker, defender);
                let loser = match clash {
                    Clash { is_drawn: true, .. } => &newcomer,
                    Clash { attacker_won: true, .. } => defender,
                    Clash { .. } => attacker,
                };
                self.send_off(loser, &clash);
                if loser.militia && self.scale.disbands_beaten_militia() {
                    self.locals[at.place].defence = 0;
                }
                // J5: where both came to take the place, a draw gives it to neither.
                let also_leaves = Some(&foe).filter(|foe| clash.is_drawn && self.all_attacked(foe));
                also_leaves.iter().for_each(|foe| self.send_off(foe, &clash));
                for side in also_leaves.into_iter().chain([loser]) {
                    side.slots.iter().for_each(|&slot| self.armies[slot].beaten = true);
                    holders.retain(|held| held.faction != side.faction && self.is_alive(held));
                }
                stands = loser.faction != newcomer.faction && self.is_alive(&newcomer);
                if !stands {
                    break;
                }
            }
            if stands {
                holders.push(newcomer);
            }
        }
        holders
    }

    fn all_attacked(&self, side: &Contingent) -> bool {
        !side.militia
            && side.slots.iter().all(|&slot| self.armies[slot].entrance == Entrance::Attacking)
    }

    /// The owner's side, then others who were there already, then the attackers; in random order
    /// within each.
    fn order_of_arrival(&self, at: Location, slots: &[usize]) -> Vec<Contingent> {
        let militia =
            self.board.places[at.place].owner.filter(|_| self.locals[at.place].defence > 0);
        let mut contingents = self.contingents(at.place, slots.iter().copied(), militia);
        self.shuffle(&mut contingents, "arrival", at, None);
        contingents.sort_by_key(|contingent| {
            let was_there = contingent
                .slots
                .iter()
                .any(|&slot| self.armies[slot].entrance == Entrance::Present);
            (
                !contingent.militia
                    && self.scale.ground(self, contingent.faction, at) != Ground::Friendly,
                !was_there,
            )
        });
        contingents
    }

    pub(super) fn shuffle(
        &self,
        contingents: &mut [Contingent],
        purpose: &str,
        at: Location,
        against: Option<FactionId>,
    ) {
        if contingents.len() > 1 {
            let against = against.map_or("", |faction| self.setting.factions.key(faction));
            self.seed
                .dice(purpose, &[&self.setting.location_key(at), against])
                .shuffle(contingents);
        }
    }
}
