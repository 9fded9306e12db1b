//! P: how many mouths the computer can feed where. A mouth is one soldier on foot.

use foldhash::HashMap;

use crate::{
    model::{A_TURN, Army, Board, FactionId, Good, Location, PlaceId, Setting},
    rules::{Lines, Reached, forage, harvest},
    view::{Sighting, View},
};

/// What is in a store is spread over so many turns.
const TURNS_OF_STOCK: u64 = 5;

/// Its stores and carriers, and where their lines reach.
#[derive(Default)]
pub(super) struct Supply {
    /// The mouths that each source can keep.
    sources: Vec<u64>,
    /// The sources of each place, nearest first, each with its line's cost and its own place.
    serving: HashMap<PlaceId, Vec<(i32, usize, PlaceId)>>,
}

impl Supply {
    pub fn of(view: &View, faction: FactionId) -> Self {
        let (board, setting, mut supply) = (view.board, view.setting(), Self::default());
        if !setting.rules.supply.on {
            return supply;
        }
        let enemies =
            view.sightings().filter(|seen| !seen.is_party && !view.is_friend(seen.faction));
        let enemies = Vec::from_iter(enemies.map(Sighting::guess));
        let lines = Lines::new(board, &Vec::from_iter(&enemies), |_| true);
        let stores = view.stores.iter().filter_map(|(depot, goods)| {
            let (place, _) = board.whereabouts(depot)?;
            Some((heart_of(place, setting), harvest(board, depot), goods.amount(Good::FOOD)))
        });
        let carriers =
            view.armies.iter().map(|army| (army.location(), 0, army.cargo.amount(Good::FOOD)));
        for (at, harvest, stock) in stores.chain(carriers.filter(|&(.., stock)| stock > 0)) {
            let per_food = u64::from(setting.rules.supply.soldiers_per_food);
            for Reached { place, cost, .. } in lines.from(at, faction) {
                let serving = supply.serving.entry(place).or_default();
                if serving.last().is_none_or(|&(_, source, _)| source != supply.sources.len()) {
                    serving.push((cost, supply.sources.len(), at.place));
                }
            }
            supply.sources.push(
                harvest * per_food + stock.saturating_sub(harvest) * per_food / TURNS_OF_STOCK,
            );
        }
        supply.serving.values_mut().for_each(|serving| serving.sort_unstable());
        supply
    }

    /// All the mouths that it can keep, without any forage.
    pub fn total(&self) -> u64 {
        self.sources.iter().sum()
    }

    /// The places whose stores and carriers feed a place, nearest first.
    pub fn feeding(&self, place: PlaceId) -> impl Iterator<Item = PlaceId> {
        self.serving.get(&place).into_iter().flatten().map(|&(.., from)| from)
    }
}

pub(super) fn heart_of(place: PlaceId, setting: &Setting) -> Location {
    Location { place, spot: setting.tactical_map(place).heart() }
}

/// What is left of the supply, once some armies have been given their places.
#[derive(Clone)]
pub(super) struct Larder<'a> {
    board: &'a Board,
    supply: &'a Supply,
    left: Vec<u64>,
    foraged: HashMap<PlaceId, u64>,
}

impl<'a> Larder<'a> {
    pub fn new(board: &'a Board, supply: &'a Supply) -> Self {
        Self { board, supply, left: supply.sources.clone(), foraged: HashMap::default() }
    }

    pub fn spare(&self, place: PlaceId) -> u64 {
        if !self.board.setting.rules.supply.on {
            return u64::MAX / 8;
        }
        let sources = self.supply.serving.get(&place).into_iter().flatten();
        self.forage_left(place) + sources.map(|&(_, source, _)| self.left[source]).sum::<u64>()
    }

    /// The mouths of an army that would go without in a place, within so many turns.
    pub fn unfed(&self, army: &Army, place: PlaceId, turns: u64) -> u64 {
        let appetite = army.appetite(&self.board.setting);
        let carried = appetite * u64::from(army.rations) / u64::from(A_TURN) / turns;
        appetite.saturating_sub(self.spare(place) + carried)
    }

    pub fn feed(&mut self, army: &Army, place: PlaceId) {
        let mut mouths = army.appetite(&self.board.setting);
        let foraged = mouths.min(self.forage_left(place));
        *self.foraged.entry(place).or_default() += foraged;
        mouths -= foraged;
        for &(_, source, _) in self.supply.serving.get(&place).into_iter().flatten() {
            let drawn = mouths.min(self.left[source]);
            (mouths, self.left[source]) = (mouths - drawn, self.left[source] - drawn);
        }
    }

    fn forage_left(&self, place: PlaceId) -> u64 {
        forage(self.board, place) - self.foraged.get(&place).unwrap_or(&0)
    }
}
