//! P1: goods, and the stores that hold them.

use std::collections::BTreeMap;

use super::{
    board::Board,
    catalog::{FactionId, PlaceId},
    key::{Key, Keyed},
    setting::Setting,
};
use crate::words::fold;

/// A kind of goods: plain cargo, food, or one of the setting's wares.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Good(u8);

impl Good {
    /// W2: it fills a hold, and is good for nothing.
    pub const PLAIN: Self = Self(0);
    /// The last, since goods are given up in this order.
    pub const FOOD: Self = Self(u8::MAX);

    pub fn is_ware(self) -> bool {
        self != Self::PLAIN && self != Self::FOOD
    }
}

/// So much of each kind. Sorted, and without any kind that has run out.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Goods(Vec<(Good, u64)>);

impl Goods {
    pub fn of(good: Good, amount: u64) -> Self {
        Self::from_iter([(good, amount)])
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn total(&self) -> u64 {
        self.iter().map(|(_, amount)| amount).fold(0, u64::saturating_add)
    }

    pub fn amount(&self, good: Good) -> u64 {
        self.iter().find(|&(kind, _)| kind == good).map_or(0, |(_, amount)| amount)
    }

    pub fn iter(&self) -> impl Iterator<Item = (Good, u64)> + Clone {
        self.0.iter().copied()
    }

    pub(crate) fn add(&mut self, good: Good, amount: u64) {
        match self.0.binary_search_by_key(&good, |&(kind, _)| kind) {
            Ok(at) => self.0[at].1 = self.0[at].1.saturating_add(amount),
            Err(at) if amount > 0 => self.0.insert(at, (good, amount)),
            Err(_) => {}
        }
    }

    pub(crate) fn add_all(&mut self, more: &Self) {
        more.iter().for_each(|(good, amount)| self.add(good, amount));
    }

    /// Takes out so much, or all that there is, of the kinds that are wanted.
    pub(crate) fn take(&mut self, mut most: u64, is_wanted: impl Fn(Good) -> bool) -> Self {
        let mut taken = Self::default();
        for (good, amount) in self.0.iter_mut().filter(|(good, _)| is_wanted(*good)) {
            let part = most.min(*amount);
            (most, *amount) = (most - part, *amount - part);
            taken.add(*good, part);
        }
        self.0.retain(|&(_, amount)| amount > 0);
        taken
    }

    pub(crate) fn take_of(&mut self, good: Good, most: u64) -> Self {
        self.take(most, |kind| kind == good)
    }
}

impl FromIterator<(Good, u64)> for Goods {
    fn from_iter<I: IntoIterator<Item = (Good, u64)>>(amounts: I) -> Self {
        let mut goods = Self::default();
        amounts.into_iter().for_each(|(good, amount)| goods.add(good, amount));
        goods
    }
}

/// What has a store. The store belongs to whoever holds it, whoever owns the place.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Depot {
    Village(Key),
    Fort(PlaceId),
}

impl Depot {
    /// P2: what harvests bring it up to.
    pub(crate) fn most_food(&self, setting: &Setting) -> u64 {
        let figures = &setting.rules.supply;
        if matches!(self, Self::Fort(_)) { figures.fort_store } else { figures.village_store }
            .into()
    }
}

pub type Stores = BTreeMap<Depot, Goods>;

impl Setting {
    /// Whether there is any other kind than plain cargo.
    pub fn has_goods(&self) -> bool {
        self.rules.supply.on || self.rules.market.on
    }

    pub fn wares(&self) -> impl Iterator<Item = Good> + use<> {
        (1..u8::MAX).take(self.wares.len()).map(Good)
    }

    /// The wares, and food if armies eat.
    pub fn goods(&self) -> impl Iterator<Item = Good> + use<> {
        self.wares().chain(self.rules.supply.on.then_some(Good::FOOD))
    }

    pub fn good_key(&self, good: Good) -> &str {
        match good {
            Good::PLAIN => "cargo",
            Good::FOOD => "food",
            Good(ware) => &self.wares[usize::from(ware) - 1],
        }
    }

    pub fn good_named(&self, typed: &str) -> Option<Good> {
        let typed = fold(typed);
        self.goods().find(|&good| fold(self.good_key(good)) == typed)
    }

    /// As files and reports list them. Plain cargo has a key of its own there.
    pub fn goods_spec(&self, goods: &Goods) -> Keyed<u64> {
        let named = goods.iter().filter(|&(good, _)| good != Good::PLAIN);
        named.map(|(good, amount)| (self.good_key(good).into(), amount)).collect()
    }
}

impl Board {
    /// Each with its holder, the villages first.
    pub fn depots_at(&self, place: PlaceId) -> impl Iterator<Item = (Depot, FactionId)> {
        let villages =
            self.villages_at(place).map(|one| (Depot::Village(one.id.clone()), one.faction));
        let fort = self.places[place].fort.filter(|_| self.setting.has_goods());
        villages.chain(fort.map(|holder| (Depot::Fort(place), holder)))
    }

    pub fn depot_name(&self, depot: &Depot) -> String {
        match depot {
            Depot::Village(id) => self.village_name(id),
            &Depot::Fort(place) => self.label(place).to_owned(),
        }
    }

    /// Its place and its holder, if it still stands.
    pub fn whereabouts(&self, depot: &Depot) -> Option<(PlaceId, FactionId)> {
        match depot {
            Depot::Village(id) => self.village(id).map(|village| (village.at, village.faction)),
            &Depot::Fort(place) => Some((place, self.places[place].fort?)),
        }
    }
}

/// Divides an amount in proportion to some claims, none of which gets more than it is. The earlier
/// get what is left over from rounding.
pub(crate) fn share_out(amount: u64, claims: &[u64]) -> Vec<u64> {
    let mut claimed: u128 = claims.iter().copied().map(u128::from).sum();
    let mut left = claimed.min(amount.into());
    let share = |&claim: &u64| {
        let share = (left * u128::from(claim)).div_ceil(claimed.max(1));
        (left, claimed) = (left - share, claimed - u128::from(claim));
        share as u64
    };
    claims.iter().map(share).collect()
}
