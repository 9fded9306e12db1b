//! C4, C5: alliances made and left, factions that are out, and the end of the campaign.

use std::collections::BTreeSet;

use super::{Outcome, Turn, event::Event};
use crate::{
    model::{Board, Conclusion, FactionId, FactionStatus, How, Overture, World},
    rules::{judge, with_their_teams},
};

impl Turn<'_> {
    /// Withdrawals count before acceptances, so nobody is bound by an offer taken back in the same
    /// turn.
    pub(super) fn settle_alliances(&mut self) {
        for own in self.setting.factions.ids() {
            for (other, overture) in std::mem::take(&mut self.faction_orders[own].overtures) {
                let offers = &mut self.realms[own].offers;
                let was_offered = offers.contains(&other);
                offers.retain(|&one| one != other);
                match overture {
                    Overture::Offered => {
                        offers.insert(offers.partition_point(|&one| one < other), other)
                    }
                    Overture::Left => {
                        self.set_allied(own, other, Overture::Left);
                        continue;
                    }
                    Overture::Withdrawn | Overture::Formed => {}
                }
                if !(was_offered && overture == Overture::Offered) {
                    self.announce(own, other, overture);
                }
            }
        }
        for own in self.setting.factions.ids() {
            for other in self.realms[own].offers.clone() {
                if self.realms[other].offers.contains(&own) {
                    self.set_allied(own, other, Overture::Formed);
                }
            }
        }
        // A former ally is put out of the fort, and fights or besieges it next turn.
        for one in &mut self.armies {
            one.army.inside &= self.board.has_friendly_fort(one.army.faction, one.army.at);
        }
    }

    /// A faction is eliminated by losing the last of its armies, places, forts and villages.
    pub(super) fn count_the_fallen(&mut self) {
        let holders = |board: &Board| {
            let places =
                board.places.iter().flat_map(|holding| [holding.owner, holding.fort]).flatten();
            places
                .chain(board.villages.iter().map(|village| village.faction))
                .collect::<BTreeSet<_>>()
        };
        let mut alive = holders(&self.board);
        if !self.start.board.contenders().all(|faction| alive.contains(&faction)) {
            let armies = self.armies.iter().map(|one| &one.army);
            alive.extend(armies.filter(|army| !army.is_empty()).map(|army| army.faction));
        }
        alive.extend(self.start.reinforcements.iter().map(|army| army.faction));
        let had_land = holders(&self.start.board);
        for faction in self.start.board.contenders() {
            let had_something =
                had_land.contains(&faction) || !self.start.armies_of(faction).is_empty();
            let status = match self.faction_orders[faction].resigns {
                true => FactionStatus::Resigned,
                false if had_something && !alive.contains(&faction) => FactionStatus::Eliminated,
                false => continue,
            };
            self.board.statuses[faction] = status;
            self.realms[faction].offers.clear();
            self.realms.iter_mut().for_each(|realm| realm.offers.retain(|&one| one != faction));
            for one in self.armies.iter_mut().filter(|one| one.army.faction == faction) {
                one.army.standing_order = None;
            }
            self.events.push(Event::Out { faction: self.setting.faction_key(faction), status });
        }
    }

    pub(super) fn judge(&mut self) {
        if self.board.conclusion.is_none() {
            self.board.conclusion = judge(&self.board);
            self.events.extend(self.board.conclusion.clone().map(Event::Ended));
        }
    }

    /// J2: an alliance that one member makes or leaves binds its team, which could not otherwise
    /// fight as one.
    fn set_allied(&mut self, a: FactionId, b: FactionId, overture: Overture) {
        let (setting, is_formed) = (self.setting, overture == Overture::Formed);
        for (&a, &b) in
            setting.team(a).iter().flat_map(|a| setting.team(b).iter().map(move |b| (a, b)))
        {
            for (own, other) in [(a, b), (b, a)] {
                let allies = &mut self.board.allies[own];
                allies.retain(|&one| one != other);
                allies.extend(is_formed.then_some(other));
                allies.sort_unstable();
                self.realms[own].offers.retain(|&one| !is_formed || one != other);
            }
            self.announce(a, b, overture);
        }
    }

    fn announce(&mut self, own: FactionId, other: FactionId, overture: Overture) {
        let [faction, with] = [own, other].map(|faction| self.setting.faction_key(faction));
        self.events.push(Event::Alliance { faction, with, overture });
    }
}

/// The GM, or a vote, ends the campaign in place of its open turn, in which nothing moves. With no
/// winners it is a draw.
pub fn conclude(world: &World, how: How, winners: &[FactionId]) -> Outcome {
    let winners = with_their_teams(&world.board, winners);
    let conclusion = Conclusion { turn: world.turn() - 1, how, winners };
    let mut world = world.clone();
    world.board.conclusion = Some(conclusion.clone());
    world.board.turn += 1;
    world.reinforcements.clear();
    Outcome { world, events: vec![Event::Ended(conclusion)] }
}
