//! M2, M3: each market buys from all who sell there at once.

use std::collections::BTreeMap;

use super::{Turn, event::Event};
use crate::{
    model::{Army, Depot, Good, Goods, Key, LARGEST_TREASURY, Village, share_out},
    orders::Handover,
    rules::prices,
};

impl Turn<'_> {
    pub(super) fn hold_markets(&mut self) {
        if !self.setting.rules.market.on {
            return;
        }
        let (start, mut offers) = (self.start, self.offers());
        for market in start.board.villages.iter().filter(|village| village.meeting_house) {
            let (offers, depot) =
                (offers.remove(&market.id).unwrap_or_default(), Depot::Village(market.id.clone()));
            let has_wares = self.stores.get(&depot).is_some_and(|store| {
                store
                    .iter()
                    .any(|(good, _)| good.is_ware() && Some(good) != market.makes(self.setting))
            });
            if has_wares || !offers.is_empty() {
                for (ware, price) in prices(&start.board, market) {
                    self.buy(market, &offers, ware, price);
                }
            }
        }
    }

    /// For each market, what the army in each slot offers.
    fn offers(&self) -> BTreeMap<Key, BTreeMap<usize, Goods>> {
        let (mut offers, slots) =
            (BTreeMap::<_, BTreeMap<_, Goods>>::new(), std::cell::LazyCell::new(|| self.slots()));
        for undertaking in &self.undertakings {
            if let Handover::Sale { army, market, wares } = undertaking
                && let Some(&slot) = slots.get(army)
            {
                offers.entry(market.clone()).or_default().entry(slot).or_default().add_all(wares);
            }
        }
        offers
    }

    fn buy(&mut self, market: &Village, offers: &BTreeMap<usize, Goods>, ware: Good, price: u64) {
        // A later line may have unloaded what was offered. The market's own store has no slot.
        let of_armies = offers.iter().map(|(&slot, wares)| {
            (Some(slot), wares.amount(ware).min(self.armies[slot].army.cargo.amount(ware)))
        });
        let depot = Depot::Village(market.id.clone());
        let mut sellers = Vec::from_iter(
            of_armies
                .chain([(None, self.stores.get(&depot).map_or(0, |store| store.amount(ware)))]),
        );
        sellers.retain(|&(_, amount)| amount > 0);
        if sellers.len() > 1 {
            self.seed
                .dice(
                    "market",
                    &[self.setting.map.places.key(market.at), self.setting.good_key(ware)],
                )
                .shuffle(&mut sellers);
        }
        let (slots, claims): (Vec<_>, Vec<_>) = sellers.into_iter().unzip();
        for (slot, amount) in
            slots.into_iter().zip(share_out(self.setting.rules.market.demand.into(), &claims))
        {
            let (seller, army, goods) = match slot.map(|slot| &mut self.armies[slot].army) {
                Some(Army { id, faction, cargo, .. }) => (*faction, Some(id.clone()), cargo),
                None => (market.faction, None, self.stores.entry(depot.clone()).or_default()),
            };
            let gold = goods.take_of(ware, amount).total() * price;
            self.earn(seller, gold);
            self.board.progress[seller].sales =
                LARGEST_TREASURY.min(self.board.progress[seller].sales + gold);
            let (faction, at, good) = (
                self.setting.faction_key(seller),
                self.setting.place_key(market.at),
                self.setting.good_key(ware).into(),
            );
            self.events.extend((amount > 0).then_some(Event::Sold {
                faction,
                army,
                at,
                good,
                amount,
                gold,
            }));
        }
    }
}
