//! A7, C2, W11, W13, W14: villages change hands, come and go, and take their routes with them.

use std::collections::BTreeSet;

use super::{
    Turn,
    event::{Event, VillageDeed, WayHome},
};
use crate::{
    model::{Army, Board, FactionId, Key, MOST_VILLAGES, Route, RouteEnd, Routes, Series, Village},
    orders::{Intent, Task, spell_river_order},
    rules::{Hindrance, Network, RiverHome, can_found, is_stranded, river_home},
};

impl Turn<'_> {
    pub(super) fn settle_villages(&mut self) {
        let (board_before, routes_before) = (self.board.clone(), self.routes.clone());
        self.capture_villages();
        self.do_work();
        for (faction, id, side) in std::mem::take(&mut self.named_sides) {
            if let Some(village) =
                self.board.village_mut(&id).filter(|village| village.faction == faction)
            {
                village.side = Some(side);
            }
        }
        self.stores.retain(|depot, _| self.board.whereabouts(depot).is_some());
        self.end_routes(&board_before);
        self.find_the_stranded(&board_before, routes_before);
    }

    fn end_routes(&mut self, board_before: &Board) {
        for route in std::mem::take(&mut self.routes) {
            match self.why_ended(&route, board_before) {
                Some(reason) => self.events.push(Event::RouteEnded {
                    route: route.named(board_before).into(),
                    reason,
                    note: None,
                }),
                None => self.routes.push(route),
            }
        }
    }

    fn find_the_stranded(&mut self, board_before: &Board, mut routes_before: Vec<Route>) {
        // A route that the GM revoked strands a flotilla too, so those of the turn's start count as
        // well.
        routes_before.extend_from_slice(&self.start.routes);
        let left: BTreeSet<_> = self.routes.iter().map(|route| &route.id).collect();
        let bereft: BTreeSet<_> = routes_before
            .iter()
            .filter(|old| !left.contains(&old.id))
            .map(|old| old.faction)
            .collect();
        if bereft.is_empty() {
            return;
        }
        let [routes_before, routes_after] = [routes_before, self.routes.clone()].map(Routes::from);
        for faction in self
            .setting
            .factions
            .ids()
            .filter(|&one| bereft.iter().any(|&owner| self.board.friends(owner, one)))
        {
            let before = Network::serving(faction, board_before, &routes_before);
            let after = Network::serving(faction, &self.board, &routes_after);
            let armies =
                self.armies.iter().map(|one| &one.army).filter(|army| army.faction == faction);
            let stranded = armies.filter(|army| is_stranded(army, &before, &after));
            self.events.extend(stranded.map(|flotilla| stranding(flotilla, &self.board)));
        }
    }

    /// An enemy's village goes to the place's owner, if the place has just changed hands or its
    /// owner's side holds it.
    fn capture_villages(&mut self) {
        for (index, occupier) in self.scale.occupiers(self).into_iter().enumerate() {
            let Village { faction, at, .. } = self.board.villages[index];
            let owner = self.board.places[at].owner;
            let has_fallen = occupier.is_some() || owner != self.start.board.places[at].owner;
            if let Some(taker) = owner
                .filter(|&owner| has_fallen && !self.board.friends(owner, faction))
                .or(occupier)
            {
                self.board.villages[index].faction = taker;
                let deed = VillageDeed::Captured { from: self.setting.faction_key(faction) };
                self.events.push(self.village_event(&self.board.villages[index], deed));
            }
        }
    }

    fn do_work(&mut self) {
        let workers =
            self.stationed(|one| matches!(one.intent, Intent::Work(_)) && !one.army.is_empty());
        let mut sites = Vec::from_iter(workers.places());
        // Where two would found a village in one place or side by side, no id is favoured.
        if self.setting.rules.land.villages_apart {
            self.seed.dice("sites", &[]).shuffle(&mut sites);
        }
        for (place, mut slots) in sites {
            self.seed.dice("work", &[self.setting.map.places.key(place)]).shuffle(&mut slots);
            for index in slots {
                let Intent::Work(task) = self.armies[index].intent.clone() else { continue };
                if let Err(reason) = self.work(index, task) {
                    self.events.push(self.failure(&self.armies[index].army, reason));
                }
            }
        }
    }

    fn work(&mut self, index: usize, task: Task) -> Result<(), Hindrance> {
        let Army { faction, at, .. } = self.armies[index].army;
        if !self.board.is_friendly(faction, at) {
            return Err(Hindrance::PlaceLost);
        }
        // The checker has set this aside, unless the work on a fort has been lost since.
        let cost = task.cost(self.setting, self.locals[at].building);
        let promised: u64 = self.faction_orders[faction].levies.iter().map(|levy| levy.cost).sum();
        if self.realms[faction].treasury < promised + cost {
            return Err(Hindrance::CannotPay { cost });
        }
        if let Some(event) = self.carry_out(task, index)? {
            self.events.push(event);
            self.pay_for_work(faction, at, cost);
        }
        Ok(())
    }

    fn carry_out(&mut self, task: Task, index: usize) -> Result<Option<Event>, Hindrance> {
        let Army { faction, at, .. } = self.armies[index].army;
        let (village, deed) = match task {
            Task::Found { name, side } => {
                can_found(&self.board, &self.armies[index].army)?;
                if self.board.villages.len() >= MOST_VILLAGES {
                    return Err(Hindrance::CannotFound);
                }
                let id =
                    self.musters[faction].next(Series::Village, self.setting.factions.key(faction));
                let growing = self.setting.rules.land.growth.saturating_sub(1);
                let village = Village { growing, ..Village::new(id, name, faction, at, side) };
                self.settle(index, &village);
                self.board.add_village(village.clone());
                (village, VillageDeed::Founded)
            }
            Task::Build(id) => {
                let village = self.own_village(&id, faction)?;
                if std::mem::replace(&mut village.meeting_house, true) {
                    return Err(Hindrance::HasMeetingHouse { village: village.name.clone() });
                }
                (village.clone(), VillageDeed::MeetingHouse)
            }
            Task::Fortify => return Ok(self.fortify(index)),
            Task::Abandon(id) => (self.remove_village(&id, faction)?, VillageDeed::Abandoned),
            Task::Raze(id) => (self.remove_village(&id, faction)?, VillageDeed::Razed),
        };
        Ok(Some(self.village_event(&village, deed)))
    }

    fn remove_village(&mut self, id: &Key, faction: FactionId) -> Result<Village, Hindrance> {
        let village = self.own_village(id, faction)?.clone();
        self.board.remove_village(id);
        Ok(village)
    }

    fn own_village(&mut self, id: &Key, faction: FactionId) -> Result<&mut Village, Hindrance> {
        match self.board.village_mut(id) {
            Some(village) if village.faction == faction => Ok(village),
            Some(village) => Err(Hindrance::NotYourVillage { village: village.name.clone() }),
            None => Err(Hindrance::NoVillageHere),
        }
    }

    /// W11, W13: a route lasts while both its villages stand on the sides where it ends.
    fn why_ended(&self, route: &Route, before: &Board) -> Option<RouteEnd> {
        [(&route.from, route.sides.first()), (&route.to, route.sides.last())].into_iter().find_map(
            |(id, end)| {
                let village = before.village_name(id);
                match self.board.village(id) {
                    None => Some(RouteEnd::VillageGone { village }),
                    Some(still) => {
                        (still.side.as_ref() != end).then_some(RouteEnd::SideChanged { village })
                    }
                }
            },
        )
    }

    fn village_event(&self, village: &Village, deed: VillageDeed) -> Event {
        let (faction, at) =
            (self.setting.faction_key(village.faction), self.setting.place_key(village.at));
        Event::Village {
            village: village.id.clone(),
            name: village.name.clone(),
            faction,
            at,
            deed,
        }
    }
}

fn stranding(flotilla: &Army, board: &Board) -> Event {
    let way_home = river_home(board, flotilla).map(|RiverHome { village, order, cost }| WayHome {
        village: village.name.clone(),
        order: spell_river_order(order, &board.setting),
        cost,
        across: order.to != Some(village.at),
    });
    let (faction, at) =
        (board.setting.faction_key(flotilla.faction), board.setting.place_key(flotilla.at));
    Event::Stranded { army: flotilla.id.clone(), faction, at, way_home }
}
