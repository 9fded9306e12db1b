//! M5: gold, troops and goods that pass between factions.

use std::collections::BTreeMap;

use super::{Turn, TurnArmy, event::Event};
use crate::{
    model::{
        Army, FactionId, Goods, Key, Keyed, LARGEST_CARGO, LARGEST_TREASURY, Series, SquadSpec,
    },
    orders::{Gift, Handover, Intent, Payment},
    rules::Hindrance,
};

impl Turn<'_> {
    pub(super) fn make_gifts(&mut self) {
        for payer in self.setting.factions.ids() {
            for Payment { to, amount } in std::mem::take(&mut self.faction_orders[payer].payments) {
                self.realms[payer].treasury -= amount;
                self.earn(to, amount);
                let [faction, to] = [payer, to].map(|one| self.setting.faction_key(one));
                self.events.push(Event::Paid { faction, to, amount });
            }
        }
        let mut gifts = Vec::from_iter(
            self.undertakings.extract_if(.., |one| matches!(one, Handover::Gift { .. })),
        );
        // One gift can make or take the room for another, and no faction is to come first.
        if gifts.len() > 1 {
            self.seed.dice("gifts", &[]).shuffle(&mut gifts);
        }
        let slots = if gifts.is_empty() { BTreeMap::new() } else { self.slots() };
        for gift in gifts {
            let Handover::Gift { army, ally, gift } = gift else { continue };
            match (*gift, slots.get(&army)) {
                (Gift::Troops { to, troops }, _) => {
                    self.give_troops(army, ally, slots.get(&to).copied(), troops)
                }
                (Gift::Goods { to, goods }, Some(&giver)) if let Some(&taker) = slots.get(&to) => {
                    self.give_goods(giver, ally, to, &goods, |turn, offered| {
                        turn.armies[taker].army.load_from(offered, turn.setting)
                    });
                }
                (Gift::Stored { depot, goods }, Some(&giver)) => {
                    let at = self.setting.place_key(self.armies[giver].army.at);
                    self.give_goods(giver, ally, at, &goods, |turn, offered| {
                        let store = turn.stores.entry(depot).or_default();
                        let taken =
                            offered.take(LARGEST_CARGO.saturating_sub(store.total()), |_| true);
                        store.add_all(&taken);
                        taken
                    });
                }
                (Gift::Goods { .. } | Gift::Stored { .. }, _) => {}
            }
        }
    }

    pub(super) fn earn(&mut self, faction: FactionId, gold: u64) {
        let treasury = &mut self.realms[faction].treasury;
        *treasury = LARGEST_TREASURY.min(treasury.saturating_add(gold));
    }

    /// An army's move was planned without them, so only one that stays takes them in.
    fn give_troops(&mut self, army: Key, ally: FactionId, taker: Option<usize>, mut troops: Army) {
        let (setting, faction) = (self.setting, self.setting.faction_key(troops.faction));
        let is_able = |one: &&mut TurnArmy| {
            one.march().is_none() && !one.army.hidden && !one.army.is_fleet(setting)
        };
        let taker = taker.map(|slot| &mut self.armies[slot]).filter(is_able);
        let squads = SquadSpec::all(&troops.squads, setting);
        if let Some(to) = taker.and_then(|one| {
            one.army.take_in(&troops.squads, troops.rations, setting).map(|()| one.army.id.clone())
        }) {
            self.events.push(Event::Gift {
                army,
                faction,
                ally: setting.faction_key(ally),
                to,
                squads,
                goods: Keyed::default(),
            });
            return;
        }
        troops.id = self.musters[troops.faction].next(Series::Army, &faction);
        let detached = |SquadSpec { unit, count, .. }| Event::Gave {
            army: army.clone(),
            faction: faction.clone(),
            to: troops.id.clone(),
            unit,
            count,
            detached: true,
        };
        self.events.extend(squads.into_iter().map(detached));
        self.events.push(self.failure(&troops, Hindrance::AllyCannotTakeTroops));
        self.armies.push(TurnArmy::new(troops, Intent::Defend));
    }

    /// `take` moves what it has room for out of the goods that it is offered, and returns that.
    fn give_goods(
        &mut self,
        giver: usize,
        ally: FactionId,
        to: Key,
        goods: &Goods,
        take: impl FnOnce(&mut Self, &mut Goods) -> Goods,
    ) {
        let (mut offered, cargo) = (Goods::default(), &mut self.armies[giver].army.cargo);
        goods.iter().for_each(|(good, amount)| offered.add_all(&cargo.take_of(good, amount)));
        let taken = take(self, &mut offered);
        let giver = &mut self.armies[giver].army;
        giver.cargo.add_all(&offered);
        let [faction, ally] = [giver.faction, ally].map(|one| self.setting.faction_key(one));
        let goods = taken
            .iter()
            .map(|(good, amount)| (self.setting.good_key(good).into(), amount))
            .collect();
        self.events.push(Event::Gift {
            army: giver.id.clone(),
            faction,
            ally,
            to,
            squads: Vec::new(),
            goods,
        });
    }
}
