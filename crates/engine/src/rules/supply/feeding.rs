//! P2 to P4: one turn's meal for every army at once.
//!
//! Food is counted here in hundredths of what one soldier on foot eats in a turn.

use std::cmp::Reverse;

use foldhash::HashMap;

use super::{
    eats, forage,
    lines::{Lines, Reached},
};
use crate::model::{
    A_TURN, Army, Board, Depot, FactionId, Few, Good, HUNGRY_BELOW, Location, Stores, share_out,
};

/// Who can draw on what, and how much each has.
pub(crate) struct Feeding<'a> {
    board: &'a Board,
    pub sources: Vec<FoodSource>,
    pub eaters: Vec<Eater>,
    pub(super) lines: Lines<'a>,
    pastures: Vec<Pasture>,
}

pub(crate) struct FoodSource {
    pub keeper: Keeper,
    pub holder: FactionId,
    pub at: Location,
    /// It is behind the walls of a besieged fort.
    pub is_shut_in: bool,
    /// In whole food.
    pub food: u64,
}

/// An army is known by its position in the list that was given.
pub(crate) enum Keeper {
    Store(Depot),
    Army(usize),
}

pub(crate) struct Eater {
    pub army: usize,
    pub rations: u16,
    /// After a meal, in thousandths of the army: those who had nothing, and those whom the land
    /// fed.
    pub unfed: u64,
    pub foraged: u64,
    /// The first source that gave it anything.
    pub fed_by: Option<usize>,
    pub is_besieged: bool,
    at: Location,
    appetite: u64,
    /// Each source that a line joins it to, with the line's cost, nearest first.
    sources: Vec<(i32, usize)>,
}

/// Eaters who share the forage of a place.
struct Pasture {
    forage: u64,
    foragers: Vec<usize>,
}

/// What is left in the course of a meal.
struct Left {
    forage: Vec<u64>,
    stocks: Vec<u64>,
}

impl<'a> Feeding<'a> {
    pub fn new(
        board: &'a Board,
        armies: &[&Army],
        stores: &Stores,
        obstructs: impl Fn(&Army) -> bool,
    ) -> Self {
        let (setting, lines) = (&*board.setting, Lines::new(board, armies, obstructs));
        let is_besieged = |army: &Army| army.inside && lines.is_held_against(army.faction, army.at);
        let stores = stores.iter().filter_map(|(depot, goods)| {
            let (place, holder) = board.whereabouts(depot)?;
            let is_shut_in =
                matches!(depot, Depot::Fort(_)) && lines.is_held_against(holder, place);
            let at = Location { place, spot: setting.tactical_map(place).heart() };
            Some(FoodSource {
                keeper: Keeper::Store(depot.clone()),
                holder,
                at,
                is_shut_in,
                food: goods.amount(Good::FOOD),
            })
        });
        let carriers = armies.iter().enumerate().map(|(index, army)| FoodSource {
            keeper: Keeper::Army(index),
            holder: army.faction,
            at: army.location(),
            is_shut_in: is_besieged(army),
            // One that died this turn still has its cargo.
            food: if army.is_empty() { 0 } else { army.cargo.amount(Good::FOOD) },
        });
        let sources = stores.chain(carriers.filter(|carrier| carrier.food > 0)).collect();
        let eater = |(index, army): (usize, &&Army)| Eater {
            army: index,
            rations: army.rations.min(setting.full_rations()),
            unfed: 0,
            foraged: 0,
            fed_by: None,
            is_besieged: is_besieged(army),
            at: army.location(),
            appetite: army.appetite(setting),
            sources: Vec::new(),
        };
        let eaters =
            armies.iter().enumerate().filter(|(_, army)| eats(board, army.faction)).map(eater);
        let eaters = Vec::from_iter(eaters.filter(|eater| eater.appetite > 0));
        let pastures = pastures(board, &eaters, armies);
        let mut feeding = Self { board, sources, eaters, lines, pastures };
        feeding.lay_lines(armies);
        feeding
    }

    fn lay_lines(&mut self, armies: &[&Army]) {
        let mut camps = HashMap::<_, Few<usize>>::default();
        for (index, eater) in self.eaters.iter().enumerate() {
            camps.entry((armies[eater.army].faction, eater.at.place)).or_default().push(index);
        }
        for (index, source) in self.sources.iter().enumerate() {
            let side = std::iter::once(&source.holder).chain(&self.board.allies[source.holder]);
            for &faction in side.filter(|&&faction| eats(self.board, faction)) {
                let within_the_walls =
                    || vec![Reached { place: source.at.place, cost: 0, spots: None }];
                let reached = if source.is_shut_in {
                    within_the_walls()
                } else {
                    self.lines.from(source.at, faction)
                };
                for Reached { place, cost, spots } in reached {
                    for &camper in camps.get(&(faction, place)).into_iter().flatten() {
                        let eater = &mut self.eaters[camper];
                        let is_served = spots.is_none_or(|spots| spots.contains(eater.at.spot));
                        if is_served && eater.is_besieged == source.is_shut_in {
                            eater.sources.push((cost, index));
                        }
                    }
                }
            }
        }
        for eater in &mut self.eaters {
            eater.sources.sort_by_key(|&(cost, source)| (cost, Reverse(self.sources[source].food)));
        }
    }

    /// Everybody eats before anybody refills. A source hands out whole food, so what is left of one
    /// is lost.
    pub fn serve(&mut self) {
        let (one_food, full) = (self.board.setting.one_food(), self.board.setting.full_rations());
        let mut left = Left {
            forage: self.pastures.iter().map(|pasture| pasture.forage).collect(),
            stocks: self
                .sources
                .iter()
                .map(|source| source.food.saturating_mul(one_food))
                .collect(),
        };
        let meals =
            Vec::from_iter(self.eaters.iter().map(|eater| eater.appetite * u64::from(A_TURN)));
        let mut wants = meals.clone();
        self.forage(&mut wants, &mut left);
        for ((eater, meal), want) in self.eaters.iter_mut().zip(&meals).zip(&wants) {
            (eater.foraged, eater.fed_by) = (1000 * (meal - want) / meal, None);
        }
        self.draw(&mut wants, &mut left);
        let had_a_meal = Vec::from_iter(wants.iter().map(|&want| want == 0));
        for ((eater, meal), want) in self.eaters.iter_mut().zip(&meals).zip(&mut wants) {
            let carried = eater.appetite * u64::from(eater.rations);
            eater.unfed = 1000 * want.saturating_sub(carried) / meal;
            *want = eater.appetite * u64::from(full) - carried.saturating_sub(*want);
        }
        self.forage(&mut wants, &mut left);
        self.draw(&mut wants, &mut left);
        for ((eater, want), had_a_meal) in self.eaters.iter_mut().zip(wants).zip(had_a_meal) {
            // Or an army that the land just feeds would be hungry for ever.
            let scraps = if had_a_meal { HUNGRY_BELOW.min(full) } else { 0 };
            eater.rations = scraps.max(full - want.div_ceil(eater.appetite) as u16);
        }
        for (source, stock) in self.sources.iter_mut().zip(left.stocks) {
            source.food = stock / one_food;
        }
    }

    fn forage(&self, wants: &mut [u64], left: &mut Left) {
        for (pasture, stock) in self.pastures.iter().zip(&mut left.forage) {
            divide(stock, &pasture.foragers, wants);
        }
    }

    /// All draw at once on their nearest source that has anything, and then on the next.
    fn draw(&mut self, wants: &mut [u64], left: &mut Left) {
        let mut hungry = Vec::from_iter(0..wants.len());
        let mut queues = vec![Vec::new(); self.sources.len()];
        while !hungry.is_empty() {
            hungry.retain(|&index| {
                let mut sources = self.eaters[index].sources.iter().filter(|_| wants[index] > 0);
                let nearest = sources.find(|&&(_, source)| left.stocks[source] > 0);
                nearest.inspect(|&&(_, source)| queues[source].push(index)).is_some()
            });
            for (source, queue) in queues.iter_mut().enumerate() {
                divide(&mut left.stocks[source], queue, wants);
                queue
                    .drain(..)
                    .for_each(|index| _ = self.eaters[index].fed_by.get_or_insert(source));
            }
        }
    }
}

fn pastures(board: &Board, eaters: &[Eater], armies: &[&Army]) -> Vec<Pasture> {
    // V2: a faction in hiding has a place's forage to itself, or its share would give it away.
    let ground = |&eater: &usize| {
        let army = armies[eaters[eater].army];
        (army.at, army.hidden.then_some(army.faction))
    };
    let mut foragers = Vec::from_iter((0..eaters.len()).filter(|&one| !eaters[one].is_besieged));
    foragers.sort_by_cached_key(ground);
    let pasture = |together: &[usize]| Pasture {
        forage: forage(board, ground(&together[0]).0) * u64::from(A_TURN),
        foragers: together.into(),
    };
    foragers.chunk_by(|a, b| ground(a) == ground(b)).map(pasture).collect()
}

/// Shares a stock among some eaters, in proportion to what each wants.
fn divide(stock: &mut u64, eaters: &[usize], wants: &mut [u64]) {
    if *stock == 0 {
        return;
    }
    let claims = Vec::from_iter(eaters.iter().map(|&eater| wants[eater]));
    for (&eater, share) in eaters.iter().zip(share_out(*stock, &claims)) {
        (wants[eater], *stock) = (wants[eater] - share, *stock - share);
    }
}
