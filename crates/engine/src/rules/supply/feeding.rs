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
    camps: Vec<Camp>,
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
    appetite: u64,
    camp: usize,
}

/// Where and how some eaters stand, which is all that decides what they can draw on.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Footing {
    faction: FactionId,
    at: Location,
    is_besieged: bool,
    is_hidden: bool,
}

struct Camp {
    footing: Footing,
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
        let (mut eaters, mut camps) = (Vec::with_capacity(armies.len()), Vec::new());
        let mut pitched = HashMap::default();
        for (index, army) in armies.iter().enumerate() {
            let (faction, appetite) = (army.faction, army.appetite(setting));
            if appetite == 0 || !eats(board, faction) {
                continue;
            }
            let (at, is_hidden) = (army.location(), army.hidden);
            let footing = Footing { faction, at, is_besieged: is_besieged(army), is_hidden };
            let camp = *pitched.entry(footing).or_insert_with(|| {
                camps.push(Camp { footing, sources: Vec::new() });
                camps.len() - 1
            });
            let rations = army.rations.min(setting.full_rations());
            let (unfed, foraged, fed_by) = Default::default();
            eaters.push(Eater { army: index, rations, unfed, foraged, fed_by, appetite, camp });
        }
        let pastures = pastures(board, &eaters, &camps);
        let mut feeding = Self { board, sources, eaters, lines, camps, pastures };
        feeding.lay_lines();
        feeding
    }

    fn lay_lines(&mut self) {
        let mut camps = HashMap::<_, Few<usize>>::default();
        for (index, Camp { footing, .. }) in self.camps.iter().enumerate() {
            camps.entry((footing.faction, footing.at.place)).or_default().push(index);
        }
        // Sources that stand together share their lines.
        let mut by_origin = HashMap::<_, Few<usize>>::default();
        for (index, &FoodSource { holder, at, is_shut_in, .. }) in self.sources.iter().enumerate() {
            let side = std::iter::once(&holder).chain(&self.board.allies[holder]);
            for &faction in side.filter(|&&faction| eats(self.board, faction)) {
                by_origin.entry((faction, at, is_shut_in)).or_default().push(index);
            }
        }
        for ((faction, at, is_shut_in), sources) in by_origin {
            let reached = match is_shut_in {
                true => vec![Reached { place: at.place, cost: 0, spots: None }],
                false => self.lines.from(at, faction),
            };
            for Reached { place, cost, spots } in reached {
                for &camp in camps.get(&(faction, place)).into_iter().flatten() {
                    let camp = &mut self.camps[camp];
                    let is_served = spots.is_none_or(|spots| spots.contains(camp.footing.at.spot));
                    if is_served && camp.footing.is_besieged == is_shut_in {
                        camp.sources.extend(sources.iter().map(|&source| (cost, source)));
                    }
                }
            }
        }
        let rank =
            |&(cost, source): &(i32, usize)| (cost, Reverse(self.sources[source].food), source);
        self.camps.iter_mut().for_each(|camp| camp.sources.sort_unstable_by_key(rank));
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
        let mut hungry = Vec::from_iter((0..wants.len()).filter(|&eater| wants[eater] > 0));
        let (mut queues, mut drawn_on) = (vec![Vec::new(); self.sources.len()], Vec::new());
        while !hungry.is_empty() {
            hungry.retain(|&eater| {
                let mut sources = self.camps[self.eaters[eater].camp].sources.iter();
                let nearest = sources.find(|&&(_, source)| left.stocks[source] > 0);
                let Some(&(_, source)) = nearest else { return false };
                drawn_on.extend(queues[source].is_empty().then_some(source));
                queues[source].push(eater);
                self.eaters[eater].fed_by.get_or_insert(source);
                true
            });
            for source in drawn_on.drain(..) {
                divide(&mut left.stocks[source], &queues[source], wants);
                queues[source].clear();
            }
            hungry.retain(|&eater| wants[eater] > 0);
        }
    }
}

fn pastures(board: &Board, eaters: &[Eater], camps: &[Camp]) -> Vec<Pasture> {
    let (mut pastures, mut grounds) = (Vec::new(), HashMap::default());
    let mut pasture_of = |Footing { faction, at, is_besieged, is_hidden }| {
        // V2: a faction in hiding has a place's forage to itself, or its share would give it away.
        let ground = (!is_besieged).then_some((at.place, is_hidden.then_some(faction)))?;
        Some(*grounds.entry(ground).or_insert_with(|| {
            let forage = forage(board, at.place) * u64::from(A_TURN);
            pastures.push(Pasture { forage, foragers: Vec::new() });
            pastures.len() - 1
        }))
    };
    let by_camp = Vec::from_iter(camps.iter().map(|camp| pasture_of(camp.footing)));
    for (index, eater) in eaters.iter().enumerate() {
        if let Some(pasture) = by_camp[eater.camp] {
            pastures[pasture].foragers.push(index);
        }
    }
    pastures
}

/// Shares a stock among some eaters, in proportion to what each wants.
fn divide(stock: &mut u64, eaters: &[usize], wants: &mut [u64]) {
    if *stock == 0 {
        return;
    }
    let claims = eaters.iter().map(|&eater| wants[eater]);
    if let Some(left) = claims.clone().try_fold(*stock, u64::checked_sub) {
        *stock = left;
        return eaters.iter().for_each(|&eater| wants[eater] = 0);
    }
    for (&eater, share) in eaters.iter().zip(share_out(*stock, &Vec::from_iter(claims))) {
        (wants[eater], *stock) = (wants[eater] - share, *stock - share);
    }
}
