//! A3 to A5, A7: who fights whom in each place, and who holds it afterwards.

use std::collections::BTreeMap;

use super::{Entrance, Host, Turn, clash::Party};
use crate::{FactionId, PlaceId, board::Ground, event::Stage, tactical::Location};

/// The places that change hands by A7, and to whom.
pub(super) type Conquests = BTreeMap<PlaceId, FactionId>;

impl Turn<'_> {
    pub(super) fn field_battles(&mut self) -> Conquests {
        let mut conquests = Conquests::new();
        for (place, mut hosts) in self.stationed(Host::holds_the_field).places() {
            hosts.sort_by_key(|&host| self.hosts[host].army.spot);
            let spots: Vec<_> = hosts.chunk_by(|&a, &b| self.hosts[a].army.spot == self.hosts[b].army.spot).collect();
            for hosts in spots {
                let holders = self.contest(self.hosts[hosts[0]].army.location(), hosts);
                // A5: of allies who hold it together, the first to arrive takes it.
                if let Some(taker) = holders.iter().find(|party| !self.board.is_friendly(party.faction, place)) {
                    conquests.insert(place, taker.faction);
                }
            }
        }
        conquests
    }

    /// Each faction comes on in turn and fights those of the holders that are hostile to it. Returns those left.
    fn contest(&mut self, at: Location, hosts: &[usize]) -> Vec<Party> {
        let mut holders: Vec<Party> = Vec::new();
        for newcomer in self.order_of_arrival(at, hosts) {
            let mut foes: Vec<_> =
                holders.iter().filter(|held| !self.board.friends(held.faction, newcomer.faction)).cloned().collect();
            self.shuffle(&mut foes, "defenders", at, Some(newcomer.faction));
            let mut stands = true;
            for foe in foes {
                // N5: an army that is found is attacked, even though it is the newcomer.
                let found = !newcomer.militia
                    && newcomer.hosts.iter().all(|&host| self.hosts[host].entrance == Entrance::Found);
                let (attacker, defender) = if found { (&foe, &newcomer) } else { (&newcomer, &foe) };
                let loser =
                    if self.clash(at, Stage::Field, attacker, defender).attacker_won { defender } else { attacker };
                // F6: on two scales a square can outlast its militia, which would otherwise rise again every turn.
                if loser.militia && self.setting.is_tactical() {
                    self.locals[at.place].defence = 0;
                }
                for &host in &loser.hosts {
                    self.hosts[host].beaten = true;
                }
                holders.retain(|held| held.faction != loser.faction && self.is_alive(held));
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

    /// The owner's side, then others who were there already, then the attackers; in random order within each.
    fn order_of_arrival(&self, at: Location, hosts: &[usize]) -> Vec<Party> {
        let (place, mut factions) = (at.place, self.by_faction(hosts.iter().copied()));
        let owner = self.board.places[place].owner;
        let militia = owner.filter(|_| self.locals[place].defence > 0);
        if let Some(owner) = militia {
            factions.entry(owner).or_default();
        }
        let party = |(faction, hosts)| Party { faction, hosts, militia: militia == Some(faction) };
        let mut parties: Vec<_> = factions.into_iter().map(party).collect();
        self.shuffle(&mut parties, "arrival", at, None);
        parties.sort_by_key(|party| {
            let was_there = party.hosts.iter().any(|&host| self.hosts[host].entrance == Entrance::Standing);
            (!party.militia && self.ground(party.faction, at) != Ground::Friendly, !was_there)
        });
        parties
    }

    pub(super) fn shuffle(&self, parties: &mut [Party], purpose: &str, at: Location, against: Option<FactionId>) {
        if parties.len() > 1 {
            let against = against.map_or("", |faction| self.setting.factions.key(faction));
            self.seed.dice(purpose, &[&self.setting.location_key(at), against]).shuffle(parties);
        }
    }

    /// A ruling can cost even the winner every soldier.
    pub(super) fn is_alive(&self, party: &Party) -> bool {
        party.militia || party.hosts.iter().any(|&host| !self.hosts[host].army.is_empty())
    }
}
