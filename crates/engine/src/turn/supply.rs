//! P2 to P4, M1: armies eat or starve, and stores are filled.

use super::{Turn, event::Event};
use crate::{
    model::{Depot, FactionId, Good, Goods, LARGEST_CARGO, Parties, PlaceId, SquadSpec},
    rules::{Eater, Feeding, FoodSource, Keeper, harvest},
};

/// One faction's turn, in goods.
#[derive(Default)]
pub(super) struct Provisions {
    /// The food that left its stores and carriers.
    eaten: u64,
    made: Goods,
}

impl Turn<'_> {
    pub(super) fn feed_armies(&mut self) {
        if !self.setting.rules.supply.on {
            return;
        }
        let (sources, eaters) = {
            let armies = Vec::from_iter(self.armies.iter().map(|one| &one.army));
            let parties = Parties::among(armies.iter().copied(), self.setting);
            let mut feeding =
                Feeding::new(&self.board, &armies, &self.stores, |army| parties.obstructs(army));
            feeding.serve();
            (feeding.sources, feeding.eaters)
        };
        for FoodSource { keeper, holder, food, .. } in sources {
            let goods = match keeper {
                Keeper::Store(depot) => self.stores.entry(depot).or_default(),
                Keeper::Army(slot) => &mut self.armies[slot].army.cargo,
            };
            let eaten = goods.take_of(Good::FOOD, goods.amount(Good::FOOD) - food).total();
            self.provisions.entry(holder).or_default().eaten += eaten;
        }
        for Eater { army, rations, unfed, .. } in eaters {
            self.armies[army].army.rations = rations;
            if self.armies[army].army.is_hungry(self.setting) || unfed > 0 {
                self.starve(army, unfed);
            }
        }
    }

    /// `unfed` is in thousandths of the army. Its commander is the last to go without.
    fn starve(&mut self, index: usize, unfed: u64) {
        let (setting, army) = (self.setting, &mut self.armies[index].army);
        let (at, toll) =
            (setting.place_key(army.at), unfed * u64::from(setting.rules.supply.hunger_loss) / 100);
        let mut dice = self.seed.dice("hunger", &[&at, &army.id]);
        let lost = army.lose(|squad| {
            if setting.units[squad.unit].appetite() > 0 {
                dice.part_of(squad.count, toll)
            } else {
                0
            }
        });
        let (army, faction, lost) =
            (army.id.clone(), setting.faction_key(army.faction), SquadSpec::all(&lost, setting));
        self.events.push(Event::Hungry { army, faction, at, lost });
    }

    /// Harvests and wares come with income. Then the new villages grow.
    pub(super) fn fill_stores(&mut self) {
        if self.setting.has_goods() {
            let in_the_way = self.in_the_way_at_forts();
            let depots =
                self.setting.map.places.ids().flat_map(|place| self.board.depots_at(place));
            for (depot, holder) in Vec::from_iter(depots) {
                let is_besieged = matches!(
                    depot,
                    Depot::Fort(place) if !self.gate_is_open(&in_the_way, place, holder)
                );
                let yields = if is_besieged || self.setting.factions[holder].independent {
                    Vec::new()
                } else {
                    self.yields(&depot)
                };
                let store = self.stores.entry(depot).or_default();
                for (good, amount, most) in yields {
                    let made = amount
                        .min(most.saturating_sub(store.amount(good)))
                        .min(LARGEST_CARGO.saturating_sub(store.total()));
                    store.add(good, made);
                    self.provisions.entry(holder).or_default().made.add(good, made);
                }
            }
        }
        self.board
            .villages
            .iter_mut()
            .for_each(|village| village.growing = village.growing.saturating_sub(1));
    }

    /// Each kind that a store gains, with how much, and how much of it the store keeps.
    fn yields(&self, depot: &Depot) -> Vec<(Good, u64, u64)> {
        let (setting, figures) = (self.setting, &self.setting.rules.market);
        let food = setting
            .rules
            .supply
            .on
            .then(|| (Good::FOOD, harvest(&self.board, depot), depot.most_food(setting)));
        let village = if let Depot::Village(id) = depot { self.board.village(id) } else { None };
        let ware = village.and_then(|village| {
            Some((
                village.makes(setting)?,
                village.grown(figures.output, setting),
                figures.store.into(),
            ))
        });
        food.into_iter().chain(ware).collect()
    }

    /// P4: the rations that some recruits get from their faction's stores in a place.
    pub(super) fn draw_rations(&mut self, faction: FactionId, at: PlaceId, appetite: u64) -> u16 {
        let (full, one_food) = (self.setting.full_rations(), self.setting.one_food());
        let (wanted, mut drawn) = ((appetite * u64::from(full)).div_ceil(one_food), 0);
        for (depot, _) in
            self.board.depots_at(at).filter(|&(_, holder)| holder == faction && wanted > 0)
        {
            drawn +=
                self.stores.entry(depot).or_default().take_of(Good::FOOD, wanted - drawn).total();
        }
        if drawn > 0 {
            self.provisions.entry(faction).or_default().eaten += drawn;
        }
        (drawn * one_food).checked_div(appetite).map_or(full, |each| each.min(full.into()) as u16)
    }

    pub(super) fn report_provisions(&mut self) {
        for (faction, Provisions { eaten, made }) in std::mem::take(&mut self.provisions) {
            if eaten > 0 || !made.is_empty() {
                let (faction, made) =
                    (self.setting.faction_key(faction), self.setting.goods_spec(&made));
                self.events.push(Event::Provisions { faction, eaten, made });
            }
        }
    }
}
