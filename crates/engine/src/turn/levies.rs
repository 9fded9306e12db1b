//! C1: income, recruiting and raising defence.

use std::collections::BTreeSet;

use foldhash::HashSet;
use index_vec::IndexVec;

use super::{Turn, TurnArmy, event::Event};
use crate::{
    model::{ArmiesByPlace, Army, FactionId, Location, PlaceId, Series, Squad, joined},
    orders::{Intent, Levy, LevyKind},
    rules::{income, recruits_at},
};

impl Turn<'_> {
    pub(super) fn collect_income(&mut self) {
        let mut incomes: IndexVec<FactionId, u64> =
            self.setting.factions.ids().map(|_| 0).collect();
        for (place, holding) in self.board.places.iter_enumerated() {
            let earners = holding
                .owner
                .into_iter()
                .chain(self.board.villages_at(place).map(|village| village.faction));
            for faction in BTreeSet::from_iter(earners) {
                incomes[faction] += income(&self.board, faction, place, self.locals[place].unrest);
            }
        }
        for faction in
            Vec::from_iter(self.board.contenders().filter(|&faction| incomes[faction] > 0))
        {
            self.earn(faction, incomes[faction]);
            self.events.push(Event::Income {
                faction: self.setting.faction_key(faction),
                amount: incomes[faction],
            });
        }
    }

    /// Commanders first, so that the troops raised in a place can fall in behind them.
    pub(super) fn raise_levies(&mut self) {
        let levies = self.faction_orders.iter().flat_map(|orders| &orders.levies);
        let sites = HashSet::from_iter(levies.map(|levy| levy.at));
        let in_the_field = self.in_the_way_at(|place| sites.contains(&place));
        let veterans = self.armies.len();
        for faction in self.setting.factions.ids() {
            let mut levies = std::mem::take(&mut self.faction_orders[faction].levies);
            levies.sort_by_key(|levy| !matches!(levy.kind, LevyKind::Commander(_)));
            for levy in levies {
                let (key, at) =
                    (self.setting.faction_key(faction), self.setting.place_key(levy.at));
                let unit = levy.unit().map(|unit| self.setting.units.key(unit).clone());
                let Levy { count, cost, .. } = levy;
                let event = match self.raise(faction, &levy, &in_the_field, veterans) {
                    None => Event::LevyFailed { faction: key, at, unit, count },
                    Some(army) => {
                        self.realms[faction].treasury -= cost;
                        let commander = matches!(levy.kind, LevyKind::Commander(_));
                        match army.zip(unit) {
                            Some((army, unit)) => Event::Recruited {
                                army: self.armies[army].army.id.clone(),
                                faction: key,
                                at,
                                unit,
                                commander,
                                count,
                                cost,
                            },
                            None => Event::DefenceRaised { faction: key, at, count, cost },
                        }
                    }
                };
                self.events.push(event);
            }
        }
    }

    /// `None` if it can't be raised; otherwise, for recruits, the army that they are in.
    fn raise(
        &mut self,
        faction: FactionId,
        levy: &Levy,
        in_the_field: &ArmiesByPlace,
        veterans: usize,
    ) -> Option<Option<usize>> {
        if self.enemies_at(in_the_field, levy.at, faction).next().is_some() {
            return None;
        }
        match &levy.kind {
            LevyKind::Defence => {
                let defence = &mut self.locals[levy.at].defence;
                (self.board.places[levy.at].owner == Some(faction))
                    .then(|| *defence = defence.saturating_add(levy.count as u16))?;
                Some(None)
            }
            _ if !recruits_at(&self.board, faction, levy.at) => None,
            &LevyKind::Commander(unit) => {
                let index = self.muster_army(faction, levy.at)?;
                let rations =
                    self.draw_rations(faction, levy.at, self.setting.units[unit].appetite());
                let army = &mut self.armies[index].army;
                (army.commander, army.rations) = (Some(unit), rations);
                Some(Some(index))
            }
            LevyKind::Troops(unit, wanted) => {
                let squad =
                    [Squad { unit: *unit, count: levy.count, morale_bonus: 0, skirmish: false }];
                let can_take = |army: &Army| {
                    let is_there = army.faction == faction
                        && army.at == levy.at
                        && !army.hidden
                        && !army.is_empty();
                    is_there && joined(&army.squads, &squad).is_some()
                };
                let (is_vessel, is_carrier) =
                    (self.setting.units[*unit].is_vessel(), self.setting.units[*unit].is_carrier());
                // The army named, else one raised this turn, else a garrison with no commander;
                // carriers only of their like.
                let rank = |index: usize, army: &Army| match wanted {
                    Some(id) if *id == army.id => Some(0),
                    _ if (army.is_fleet(self.setting), army.is_carrier(self.setting))
                        != (is_vessel, is_carrier) =>
                    {
                        None
                    }
                    _ if index >= veterans => Some(1),
                    _ => (army.commander.is_none() && army.standing_order.is_none()).then_some(2),
                };
                let there = self.armies.iter().enumerate().filter(|(_, one)| can_take(&one.army));
                let best =
                    there.filter_map(|(index, one)| Some((rank(index, &one.army)?, index))).min();
                let index =
                    best.map(|(_, index)| index).or_else(|| self.muster_army(faction, levy.at))?;
                let rations = self.draw_rations(
                    faction,
                    levy.at,
                    levy.count * self.setting.units[*unit].appetite(),
                );
                self.armies[index].army.take_in(&squad, rations, self.setting)?;
                Some(Some(index))
            }
        }
    }

    /// A new, empty army, unless the faction is at its cap.
    fn muster_army(&mut self, faction: FactionId, at: PlaceId) -> Option<usize> {
        let armies = self
            .armies
            .iter()
            .filter(|one| one.army.faction == faction && !one.army.is_empty())
            .count();
        if armies >= usize::from(self.setting.rules.economy.army_cap) {
            return None;
        }
        let id = self.musters[faction].next(Series::Army, self.setting.factions.key(faction));
        let inside = self.board.has_friendly_fort(faction, at);
        let army = Army {
            inside,
            ..Army::new(
                id,
                faction,
                Location { place: at, spot: self.setting.tactical_map(at).heart() },
            )
        };
        self.armies.push(TurnArmy::new(army, Intent::Defend));
        Some(self.armies.len() - 1)
    }
}
