//! J1: the armies that come onto the map for the next turn.

use super::{Turn, TurnArmy, event::Event};
use crate::{
    model::{Army, FactionStatus},
    orders::Intent,
};

impl Turn<'_> {
    /// One that finds an enemy there fights it in that turn.
    pub(super) fn bring_reinforcements(&mut self) {
        let is_due = |army: &&Army| {
            army.arrives == self.start.turn() + 1
                && self.start.board.statuses[army.faction] == FactionStatus::Playing
        };
        for army in self.start.reinforcements.iter().filter(is_due) {
            let inside = army.inside && self.board.has_friendly_fort(army.faction, army.at);
            let (faction, at) =
                (self.setting.faction_key(army.faction), self.setting.place_key(army.at));
            self.events.push(Event::Arrived { army: army.id.clone(), faction, at });
            self.armies
                .push(TurnArmy::new(Army { arrives: 0, inside, ..army.clone() }, Intent::Defend));
        }
    }
}
