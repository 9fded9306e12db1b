//! T1, T8: the steps of a turn that only a campaign on two scales has: ferries, pursuits and
//! bridges.

use std::collections::{BTreeMap, BTreeSet};

use super::{Turn, TurnArmy, event::Event};
use crate::{
    model::{ArmiesByPlace, Army, Location, Rulings, Spot},
    orders::{BridgeWork, Intent, Passage},
    rules::{Field, Hindrance, Journey, Marcher, Planner, Shifts},
    view::View,
};

impl Turn<'_> {
    /// Plans count on a side's river transports staying put. Where one moves after all, they are
    /// made again.
    pub(super) fn recall_ferries(&mut self, rulings: &Rulings) {
        let is_ferry = |army: &Army| self.scale.is_ferry(army, self.setting);
        let squares: BTreeSet<_> =
            self.start.armies().iter().filter(|army| is_ferry(army)).map(|army| army.at).collect();
        self.ferries = self.stationed(|one| is_ferry(&one.army) && one.march().is_none());

        let mut views = BTreeMap::new();
        for index in
            self.stationed(|one| one.march().is_some() && squares.contains(&one.army.at)).armies()
        {
            let TurnArmy { army, intent: Intent::March(march), .. } = &self.armies[index] else {
                continue;
            };
            let view = views
                .entry(army.faction)
                .or_insert_with(|| View::ruled(self.start, Some(army.faction), rulings));
            let marcher = Marcher::with_ferries(view, army, self.ferries_of(army));
            let (planner, end) = (
                Planner::new(view, army).sneaking(march.sneaking),
                march.journey.path.end_location(),
            );
            let journey = match march.passage {
                Passage::Shift => {
                    marcher.shift(end.spot, planner.allowance(), planner.can_be_barred())
                }
                Passage::Steps if march.travelling => marcher.travel_to(march.goal),
                Passage::Steps => marcher.march_to(end.place),
                _ => continue,
            };
            match (journey, &mut self.armies[index].intent) {
                (Ok(journey), Intent::March(march)) => march.journey = journey,
                (_, intent) => *intent = Intent::Fail { to: None, reason: Hindrance::FerryGone },
            }
        }
    }

    /// After everybody else has moved, each pursuer makes for wherever its quarry has ended. Where
    /// pursuers chase each other, chance picks who closes first.
    pub(super) fn give_chase(&mut self, in_the_field: &ArmiesByPlace) {
        for (place, mut pursuers) in self.stationed(|one| one.march().is_some()).places() {
            self.seed.dice("chase", &[self.setting.map.places.key(place)]).shuffle(&mut pursuers);
            while !pursuers.is_empty() {
                let has_stopped = |&index: &usize| {
                    self.quarry_of(index).is_none_or(|quarry| quarry.march().is_none())
                };
                let index = pursuers.remove(pursuers.iter().position(has_stopped).unwrap_or(0));
                self.pursue(index, in_the_field);
            }
        }
    }

    fn pursue(&mut self, index: usize, in_the_field: &ArmiesByPlace) {
        let TurnArmy { army, .. } = &self.armies[index];
        let allowance = self.armies[index]
            .march()
            .and_then(|march| march.quarry())
            .map_or(0, |(_, allowance)| allowance);
        let field = Field::new(&self.start.board, army.at, self.ferries_of(army));
        let shifts = Shifts::new(&field, army.location(), &self.setting.rules.tactical, &|_| false);
        let quarry = self
            .quarry_of(index)
            .filter(|quarry| quarry.army.at == army.at && quarry.army.is_in_the_field());
        let Some(path) = quarry.and_then(|quarry| shifts.path_to(quarry.army.spot)) else {
            self.events.push(self.failure(army, Hindrance::QuarryGone));
            self.armies[index].intent = Intent::Defend;
            return;
        };
        if let Intent::March(march) = &mut self.armies[index].intent {
            march.journey = Journey::along(path, allowance, self.setting);
        }
        let now = self
            .obstructing(|one| one.holds_the_field() && one.army.at == self.armies[index].army.at);
        self.stop_where_barred(index, &now);
        // It means to fight, so it stays out of any fort.
        self.armies[index].met = true;
        self.arrive(index, 2, in_the_field);
    }

    /// F5, N3, N5: forts and searches belong to the whole square, so an army that sallies, attacks
    /// from hiding or is found fights on the spot of the enemy there: one that shares its own, or
    /// else the largest.
    pub(super) fn close_with_the_enemy(&mut self, index: usize, in_the_field: &ArmiesByPlace) {
        let army = &self.armies[index].army;
        let enemy = self
            .enemies_at(in_the_field, army.at, army.faction)
            .max_by_key(|enemy| (enemy.spot == army.spot, enemy.numbers(), enemy.spot));
        if let Some(spot) = enemy.map(|enemy| enemy.spot) {
            self.armies[index].army.spot = spot;
        }
    }

    /// T8: a bridge is laid or removed once the battles are over, but never from under an army.
    pub(super) fn work_on_bridges(&mut self) {
        for index in self
            .stationed(|one| matches!(one.intent, Intent::Bridge(_)) && !one.army.is_empty())
            .armies()
        {
            let TurnArmy { army, intent: Intent::Bridge(BridgeWork { at, lay }), .. } =
                &self.armies[index]
            else {
                continue;
            };
            let (faction, place) =
                (self.setting.faction_key(army.faction), self.setting.place_key(at.place));
            let is_in_use = |at: Location| {
                self.armies.iter().any(|one| one.army.location() == at && !one.army.is_empty())
            };
            if !lay && is_in_use(*at) {
                self.events.push(self.failure(army, Hindrance::BridgeInUse));
                continue;
            }
            let changed =
                if *lay { self.board.pontoons.insert(*at) } else { self.board.pontoons.remove(at) };
            if changed {
                self.events.push(Event::Bridge { faction, at: place, spot: at.spot, laid: *lay });
            }
        }
    }

    /// The spots of the river transports that wait for an army's side in its square.
    pub(super) fn ferries_of(&self, army: &Army) -> Vec<Spot> {
        let ferries = self.ferries.at(army.at).map(|index| &self.armies[index].army);
        ferries
            .filter(|ferry| self.board.friends(ferry.faction, army.faction))
            .map(|ferry| ferry.spot)
            .collect()
    }

    fn quarry_of(&self, pursuer: usize) -> Option<&TurnArmy> {
        let (quarry, _) = self.armies[pursuer].march()?.quarry()?;
        self.armies.iter().find(|one| one.army.id == *quarry)
    }
}
