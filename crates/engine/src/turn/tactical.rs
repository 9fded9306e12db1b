//! T1, T8: the parts of a turn that only a campaign on two scales has.

use std::collections::{BTreeMap, BTreeSet};

use super::{Host, Stations, Turn, field::Conquests};
use crate::{
    FactionId, PlaceId, View,
    army::Army,
    board::Ground,
    event::Event,
    movement::{Hindrance, Planner, Stop},
    orders::{BridgeWork, Intent, Passage},
    rules::Trait,
    rulings::Rulings,
    tactical::{Field, Location, Marcher, Shifts, Spot},
};

impl Turn<'_> {
    /// A1, T1: what a location is to a faction when the turn begins. A spot belongs to whoever stands on it.
    pub(super) fn ground(&self, faction: FactionId, at: Location) -> Ground {
        if !self.setting.is_tactical() {
            return self.board.ground(faction, at.place);
        }
        self.ground_under(faction, self.start.armies_at(at.place).filter(|army| army.spot == at.spot))
            .unwrap_or(Ground::Unowned)
    }

    /// What a spot is to a faction while these armies stand on it, if any of them counts.
    pub(super) fn ground_under<'x>(
        &self,
        faction: FactionId,
        armies: impl Iterator<Item = &'x Army>,
    ) -> Option<Ground> {
        let claim = |army: &Army| match self.board.friends(faction, army.faction) {
            true => Some(Ground::Friendly),
            false => army.is_in_the_field().then_some(Ground::Enemy),
        };
        armies.filter_map(claim).max_by_key(|&ground| ground == Ground::Enemy)
    }

    /// Plans count on a side's river transports staying put. Where one moves after all, they are made again.
    pub(super) fn recall_ferries(&mut self, rulings: &Rulings) {
        let is_ferry =
            |army: &Army| self.setting.is_tactical() && army.has_unit_with(Trait::RiverTransport, self.setting);
        let squares: BTreeSet<_> =
            self.start.armies().iter().filter(|army| is_ferry(army)).map(|army| army.at).collect();
        self.ferries = self.stationed(|host| is_ferry(&host.army) && host.march().is_none());

        let mut views = BTreeMap::new();
        for index in self.stationed(|host| host.march().is_some() && squares.contains(&host.army.at)).armies() {
            let Host { army, intent: Intent::March(march), .. } = &self.hosts[index] else { continue };
            let view =
                views.entry(army.faction).or_insert_with(|| View::ruled(self.start, Some(army.faction), rulings));
            let marcher = Marcher::with_ferries(view, army, self.ferries_of(army));
            let (planner, end) = (Planner::new(view, army).sneaking(march.sneaking), march.journey.path.end_location());
            let journey = match march.passage {
                Passage::Shift => marcher.shift(end.spot, planner.allowance(), planner.can_be_barred()),
                Passage::Steps if march.travelling => marcher.travel_to(march.goal),
                Passage::Steps => marcher.march_to(end.place),
                _ => continue,
            };
            match (journey, &mut self.hosts[index].intent) {
                (Ok(journey), Intent::March(march)) => march.journey = journey,
                (_, intent) => *intent = Intent::Fail { to: None, reason: Hindrance::FerryGone },
            }
        }
    }

    /// After everybody else has moved, each pursuer makes for wherever its quarry has ended. Where pursuers chase
    /// each other, chance picks who closes first.
    pub(super) fn give_chase(&mut self, in_the_field: &Stations) {
        for (place, mut pursuers) in self.stationed(|host| host.march().is_some()).places() {
            self.seed.dice("chase", &[self.setting.map.places.key(place)]).shuffle(&mut pursuers);
            while !pursuers.is_empty() {
                let has_stopped = |&index: &usize| self.quarry_of(index).is_none_or(|quarry| quarry.march().is_none());
                let index = pursuers.remove(pursuers.iter().position(has_stopped).unwrap_or(0));
                self.pursue(index, in_the_field);
            }
        }
    }

    fn pursue(&mut self, index: usize, in_the_field: &Stations) {
        let Host { army, .. } = &self.hosts[index];
        let allowance =
            self.hosts[index].march().and_then(|march| march.passage.quarry()).map_or(0, |(_, allowance)| allowance);
        let field = Field::new(&self.start.board, army.at, self.ferries_of(army));
        let shifts = Shifts::new(&field, army.location(), &self.setting.rules.tactical, &|_| false);
        let quarry = self.quarry_of(index).filter(|quarry| quarry.army.at == army.at && quarry.army.is_in_the_field());
        let Some(path) = quarry.and_then(|quarry| shifts.path_to(quarry.army.spot)) else {
            let (army, faction, at) =
                (army.id.clone(), self.setting.faction_key(army.faction), self.setting.place_key(army.at));
            self.events.push(Event::Failed { army, faction, at, to: None, reason: Hindrance::QuarryGone });
            self.hosts[index].intent = Intent::Defend;
            return;
        };
        if let Intent::March(march) = &mut self.hosts[index].intent {
            march.journey = path.within(allowance, self.setting);
        }
        let now = self.stationed(|host| host.holds_the_field() && host.army.at == self.hosts[index].army.at);
        if let Some((steps, by)) = self.bar(&self.hosts[index], &now) {
            self.hosts[index].stop_after(steps, Stop::Barred { by: self.setting.faction_key(by) });
        }
        // It means to fight, so it stays out of any fort.
        self.hosts[index].met = true;
        self.arrive(index, 2, in_the_field);
    }

    /// F5, N3, N5: forts and searches belong to the whole square, so an army that sallies, attacks from hiding or is
    /// found fights on the spot of the enemy there: one that shares its own, or else the largest.
    pub(super) fn close_with_the_enemy(&mut self, index: usize, in_the_field: &Stations) {
        let army = &self.hosts[index].army;
        let enemy = self
            .enemies_at(in_the_field, army.at, army.faction)
            .max_by_key(|enemy| (enemy.spot == army.spot, enemy.numbers(), enemy.spot));
        if let Some(spot) = enemy.map(|enemy| enemy.spot) {
            self.hosts[index].army.spot = spot;
        }
    }

    /// T1: a square passes to a faction whose side is master of it.
    pub(super) fn squares_taken(&self) -> Conquests {
        let in_the_field = self.stationed(|host| host.army.is_in_the_field());
        let taker = |(place, _)| {
            let mut masters = self.masters_of(&in_the_field, place);
            self.seed.dice("square", &[self.setting.map.places.key(place)]).shuffle(&mut masters);
            Some((place, masters.into_iter().find(|&faction| !self.board.is_friendly(faction, place))?))
        };
        in_the_field.places().filter_map(taker).collect()
    }

    /// T1: the factions with combat units in a square, if they are all of one side. An unbeaten militia is such a unit.
    pub(super) fn masters_of(&self, in_the_field: &Stations, place: PlaceId) -> Vec<FactionId> {
        let combatants = in_the_field.at(place).filter(|&host| self.hosts[host].army.is_combatant(self.setting));
        let present: Vec<FactionId> = self.by_faction(combatants).into_keys().collect();
        let militia = self.board.places[place].owner.filter(|_| self.locals[place].defence > 0);
        let is_one_side = present.iter().chain(&militia).all(|&a| present.iter().all(|&b| self.board.friends(a, b)));
        if is_one_side { present } else { Vec::new() }
    }

    /// T8: a bridge is laid or removed once the battles are over, but never from under an army.
    pub(super) fn work_on_bridges(&mut self) {
        for index in self.stationed(|host| matches!(host.intent, Intent::Bridge(_)) && !host.army.is_empty()).armies() {
            let Host { army, intent: Intent::Bridge(BridgeWork { at, lay }), .. } = &self.hosts[index] else {
                continue;
            };
            let (id, faction, place) =
                (army.id.clone(), self.setting.faction_key(army.faction), self.setting.place_key(at.place));
            let is_in_use =
                |at: Location| self.hosts.iter().any(|host| host.army.location() == at && !host.army.is_empty());
            if !lay && is_in_use(*at) {
                self.events.push(Event::Failed {
                    army: id,
                    faction,
                    at: place,
                    to: None,
                    reason: Hindrance::BridgeInUse,
                });
                continue;
            }
            let changed = if *lay { self.board.pontoons.insert(*at) } else { self.board.pontoons.remove(at) };
            if changed {
                self.events.push(Event::Bridge { faction, at: place, spot: at.spot, laid: *lay });
            }
        }
    }

    /// The spots of the river transports that wait for an army's side in its square.
    pub(super) fn ferries_of(&self, army: &Army) -> Vec<Spot> {
        let ferries = self.ferries.at(army.at).map(|index| &self.hosts[index].army);
        ferries.filter(|ferry| self.board.friends(ferry.faction, army.faction)).map(|ferry| ferry.spot).collect()
    }

    fn quarry_of(&self, pursuer: usize) -> Option<&Host> {
        let (quarry, _) = self.hosts[pursuer].march()?.passage.quarry()?;
        self.hosts.iter().find(|host| host.army.id == *quarry)
    }
}
