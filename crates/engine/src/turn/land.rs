//! L2 to L4: what building costs, the land that villages claim, and the count towards victory.

use std::collections::BTreeSet;

use super::{Turn, event::Event};
use crate::{
    model::{Army, FactionId, PlaceId, SquadSpec, Village},
    rules::{claimants, holds_enough},
};

impl Turn<'_> {
    /// For work that has been done.
    pub(super) fn pay_for_work(&mut self, faction: FactionId, at: PlaceId, cost: u64) {
        if cost > 0 {
            self.realms[faction].treasury -= cost;
            let (faction, at) = (self.setting.faction_key(faction), self.setting.place_key(at));
            self.events.push(Event::Spent { faction, at, cost });
        }
    }

    /// The cheapest of an army's soldiers stay in a new village.
    pub(super) fn settle(&mut self, index: usize, village: &Village) {
        let (setting, army) = (self.setting, &mut self.armies[index].army);
        let mut units = Vec::from_iter(
            army.squads
                .iter()
                .map(|squad| squad.unit)
                .filter(|&unit| !setting.units[unit].is_carrier()),
        );
        units.sort_by_key(|&unit| setting.units[unit].cost);
        let (mut wanted, mut settlers) = (u64::from(setting.rules.land.settlers), Vec::new());
        for unit in units {
            settlers.extend(army.lose(|squad| {
                let count = if squad.unit == unit { wanted.min(squad.count) } else { 0 };
                wanted -= count;
                count
            }));
        }
        if !settlers.is_empty() {
            let (faction, squads) =
                (setting.faction_key(army.faction), SquadSpec::all(&settlers, setting));
            self.events.push(Event::Disbanded {
                army: army.id.clone(),
                faction,
                commander: None,
                squads,
                settled: Some(village.name.clone()),
            });
        }
    }

    /// A turn's work on a fort. A second army on the same site adds nothing.
    pub(super) fn fortify(&mut self, index: usize) -> Option<Event> {
        let Army { faction, at, .. } = self.armies[index].army;
        if self.board.places[at].fort.is_some() {
            self.armies[index].army.standing_order = None;
            return None;
        }
        if !self.building_sites.insert(at) {
            return None;
        }
        // An ally's labour doesn't make the fort its own.
        let (holder, building) = (self.board.places[at].owner, &mut self.locals[at].building);
        *building = building.saturating_add(1);
        let turns_left = self.setting.rules.land.fort_turns.saturating_sub(*building);
        if turns_left == 0 {
            (*building, self.board.places[at].fort, self.armies[index].army.standing_order) =
                (0, holder, None);
        }
        Some(Event::Fortified {
            faction: self.setting.faction_key(faction),
            at: self.setting.place_key(at),
            turns_left,
        })
    }

    pub(super) fn claim_land(&mut self) {
        if !self.setting.rules.land.claims {
            return;
        }
        let (map, in_the_field) =
            (&self.setting.map, self.stationed(|one| one.army.is_in_the_field()));
        let near = self
            .board
            .villages
            .iter()
            .flat_map(|village| map.neighbours(village.at).chain([village.at]));
        let is_free = |&place: &PlaceId| {
            self.board.places[place].owner.is_none() && self.setting.terrain(place).is_land()
        };
        for place in BTreeSet::from_iter(near.filter(is_free)) {
            let mut claimants = claimants(&self.board, place);
            claimants
                .retain(|&faction| self.enemies_at(&in_the_field, place, faction).next().is_none());
            if let Some(faction) =
                self.seed.dice("claim", &[map.places.key(place)]).pick(&claimants)
            {
                self.board.places[place].owner = Some(faction);
                (self.locals[place].defence, self.locals[place].building) = (0, 0);
                self.events.push(Event::Claimed {
                    faction: self.setting.faction_key(faction),
                    at: self.setting.place_key(place),
                });
            }
        }
    }

    pub(super) fn count_down(&mut self) {
        let needed = self.setting.rules.land.hold_turns;
        for faction in Vec::from_iter(
            self.board.contenders().filter(|_| needed > 0 && self.board.conclusion.is_none()),
        ) {
            let before = self.board.progress[faction].held;
            let held = holds_enough(&self.board, faction).map_or(0, |_| before.saturating_add(1));
            self.board.progress[faction].held = held;
            // J2: a team has one count.
            let speaks_for_its_team = self.setting.team(faction).iter().find(|&&mate| {
                self.board.is_playing(mate) && !self.setting.factions[mate].independent
            }) == Some(&faction);
            if held != before && held < needed && speaks_for_its_team {
                let turns_left = (held > 0).then_some(needed - held);
                self.events.push(Event::Countdown {
                    faction: self.setting.faction_key(faction),
                    turns_left,
                });
            }
        }
    }
}
