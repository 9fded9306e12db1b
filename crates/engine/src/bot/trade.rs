//! M4, W10: the computer's shuttles, and the routes that they need.

use std::{cmp::Reverse, collections::BTreeSet};

use super::{Level, general::General, larder::heart_of, might::usual_troops, ways::ONE_TURN};
use crate::{
    model::{
        Army, Board, Good, Goods, Key, Location, PlaceId, Shuttle, Squad, Trait, Unit, UnitId,
        Waters,
    },
    orders::quoted,
    rules::{Network, can_raise, harvest, prices, worth_carrying},
};

/// So that the work is the same in a realm of any size: the villages that are paired up, the pairs
/// whose way is looked for, and the shuttles begun in a turn.
pub(super) const MOST_MARKETS: usize = 24;
const MOST_TRIED: usize = 12;
const MOST_BEGUN: usize = 2;
/// In gold a turn.
const LEAST_GAIN: u64 = 25;
const LONGEST_HAUL: i32 = 3 * ONE_TURN;

/// The villages whose wares are carried off already, and the markets that get each ware.
#[derive(Default)]
pub(super) struct Ledger {
    pub sellers: BTreeSet<PlaceId>,
    pub buyers: BTreeSet<(PlaceId, Good)>,
}

impl Ledger {
    pub fn of<'a>(board: &Board, carriers: impl IntoIterator<Item = &'a Army>) -> Self {
        let mut ledger = Self::default();
        carriers
            .into_iter()
            .filter_map(Army::shuttle)
            .for_each(|shuttle| ledger.enter(board, shuttle));
        ledger
    }

    fn enter(&mut self, board: &Board, Shuttle { from, to, with_food, .. }: Shuttle) {
        for [maker, market] in [[from, to], [to, from]].into_iter().filter(|_| !with_food) {
            let ware =
                board.villages_at(maker).next().and_then(|village| village.makes(&board.setting));
            if ware.is_some_and(|ware| self.buyers.insert((market, ware))) {
                self.sellers.insert(maker);
            }
        }
    }
}

/// What a shuttle would take: so many of a unit type.
#[derive(Clone, Copy)]
struct Haulage {
    unit: UnitId,
    count: u64,
}

impl General<'_> {
    pub fn run_trade(&mut self, level: Level) {
        self.name_sides();
        self.part_barges_from_boats();
        let depot = self.hungry_depot();
        let carriers = std::mem::take(&mut self.carriers);
        let (running, idle): (Vec<_>, _) =
            carriers.into_iter().partition(|carrier| self.runs_well(carrier, depot));
        let (board, mut ledger) = (self.view.board, Ledger::of(self.view.board, &running));
        self.carriers = idle;
        let is_drawn_on = |place| {
            running.iter().filter_map(Army::shuttle).any(|one| one.with_food && one.from == place)
        };
        let convoys = depot
            .map(|depot| self.convoys(depot))
            .into_iter()
            .flatten()
            .filter(|convoy| !is_drawn_on(convoy.from));
        let mut left = MOST_BEGUN
            - usize::from(
                Vec::from_iter(convoys.take(MOST_TRIED))
                    .into_iter()
                    .any(|convoy| self.begin(convoy, self.gold)),
            );
        let mut pairs = self.pairs(&ledger, level, running.len());
        let survey = self.survey;
        let whim = |pair: &[(PlaceId, Good, u64); 2]| {
            pair.iter().map(|&(place, ..)| survey.places[place].whim).sum::<u64>()
        };
        for _ in 0..MOST_TRIED {
            pairs.retain(|pair| self.gain(pair, &ledger) >= LEAST_GAIN && left > 0);
            let Some(best) = (0..pairs.len())
                .max_by_key(|&index| (self.gain(&pairs[index], &ledger), whim(&pairs[index])))
            else {
                break;
            };
            let pair @ [(from, ..), (to, ..)] = pairs.swap_remove(best);
            let shuttle = Shuttle { from, to, with_food: false, returning: true };
            if self.begin(shuttle, self.gain(&pair, &ledger) * self.turns_ahead() / 3) {
                ledger.enter(board, shuttle);
                left -= 1;
            }
        }
        self.run_boats();
        for stray in self
            .carriers
            .extract_if(.., |carrier| carrier.standing_order.is_some())
            .collect::<Vec<_>>()
        {
            self.write(format_args!("{} defend", stray.id));
        }
    }

    /// W11: no route can reach a village until it has a side.
    fn name_sides(&mut self) {
        let Some(waters) = Waters::of(self.setting).filter(|_| self.setting.has_goods()) else {
            return;
        };
        for village in
            self.survey.villages().filter(|village| village.side.is_none()).take(MOST_BEGUN)
        {
            if let Some(side) = waters.water_sides(village.at).first() {
                self.write(format_args!("village {} side {}", quoted(&village.id), side.word()));
            }
        }
    }

    /// W7: a new barge joins any fleet that lies there, and can't use a route until it leaves.
    fn part_barges_from_boats(&mut self) {
        let setting = self.setting;
        for index in 0..self.carriers.len() {
            let mut fleet = self.carriers[index].clone();
            let barges = fleet
                .squads
                .iter()
                .find(|squad| setting.units[squad.unit].traits.has(Trait::Barge))
                .copied();
            let barges = barges.filter(|_| !fleet.is_flotilla(setting) && fleet.cargo.is_empty());
            let flotilla =
                barges.and_then(|Squad { unit, count, .. }| self.detach(&mut fleet, unit, count));
            self.carriers[index] = fleet;
            self.carriers.extend(flotilla);
        }
    }

    fn runs_well(&self, carrier: &Army, depot: Option<PlaceId>) -> bool {
        let (board, faction) = (self.view.board, carrier.faction);
        let Some(Shuttle { from, to, with_food, .. }) = carrier.shuttle() else { return false };
        let pays = |from, to| !worth_carrying(board, faction, from, to).is_empty();
        let is_wanted = if with_food {
            depot.is_none_or(|depot| depot == to)
        } else {
            pays(from, to) || pays(to, from)
        };
        is_wanted
            && [from, to]
                .iter()
                .all(|&end| board.has_seat(faction, end) && self.can_get_to(carrier, end))
    }

    /// For a flotilla, by routes that have at least been proposed.
    fn can_get_to(&self, carrier: &Army, place: PlaceId) -> bool {
        let board = self.view.board;
        match board.villages_at(place).next() {
            _ if carrier.at == place => true,
            Some(village) if carrier.is_flotilla(self.setting) => {
                village.meeting_house
                    && Network::hoped_for(board, &self.view.routes)
                        .call_towards(carrier, village)
                        .is_some()
            }
            _ => {
                !carrier.is_fleet(self.setting)
                    && self.distance(carrier.location(), place).is_some()
            }
        }
    }

    fn distance(&self, from: Location, to: PlaceId) -> Option<i32> {
        self.survey.ways.to(from, false, LONGEST_HAUL).from(heart_of(to, self.setting))
    }

    /// The store nearest the main body, if that is short of food.
    fn hungry_depot(&self) -> Option<PlaceId> {
        let army = &self.idle[self.main_body().filter(|_| self.setting.rules.supply.on)?].army;
        let mouths: u64 = self.idle.iter().map(|column| column.army.appetite(self.setting)).sum();
        let mut depots = self
            .survey
            .supply
            .feeding(army.at)
            .filter(|&place| self.view.board.has_seat(army.faction, place));
        let has_a_convoy =
            self.carriers.iter().filter_map(Army::shuttle).any(|shuttle| shuttle.with_food);
        let is_short = has_a_convoy || army.rations < self.setting.full_rations();
        depots.next().filter(|_| is_short && 4 * self.larder.spare(army.at) < 3 * mouths)
    }

    /// From the stores whose harvest goes to waste, the richest first.
    fn convoys(&self, to: PlaceId) -> Vec<Shuttle> {
        let (board, feeding) = (self.view.board, Vec::from_iter(self.survey.supply.feeding(to)));
        let full = self
            .view
            .stores
            .iter()
            .filter(|(depot, goods)| goods.amount(Good::FOOD) >= depot.most_food(self.setting));
        let mut rear = Vec::from_iter(full.filter_map(|(depot, _)| {
            Some((Reverse(harvest(board, depot)), board.whereabouts(depot)?.0))
        }));
        rear.sort_unstable();
        let rear = rear.into_iter().filter(|(_, from)| !feeding.contains(from) && *from != to);
        rear.map(|(_, from)| Shuttle { from, to, with_food: true, returning: true }).collect()
    }

    /// Each two markets, as their places, their wares and what the other pays for that.
    fn pairs(
        &self,
        ledger: &Ledger,
        level: Level,
        running: usize,
    ) -> Vec<[(PlaceId, Good, u64); 2]> {
        let mut markets =
            Vec::from_iter(self.survey.villages().filter(|village| village.meeting_house));
        markets.sort_by_key(|village| ledger.sellers.contains(&village.at));
        markets.truncate(if level == Level::Easy && running > 0 { 0 } else { MOST_MARKETS });
        let markets = Vec::from_iter(markets.into_iter().filter_map(|village| {
            Some((
                village.at,
                village.makes(self.setting)?,
                Goods::from_iter(prices(self.view.board, village)),
            ))
        }));
        let mut pairs = Vec::new();
        for (index, (here, ours, we_pay)) in markets.iter().enumerate() {
            for (there, theirs, they_pay) in
                markets[..index].iter().filter(|(there, ..)| there != here)
            {
                pairs.push([
                    (*here, *ours, they_pay.amount(*ours)),
                    (*there, *theirs, we_pay.amount(*theirs)),
                ]);
            }
        }
        pairs
    }

    /// In gold a turn.
    fn gain(&self, &[a, b]: &[(PlaceId, Good, u64); 2], ledger: &Ledger) -> u64 {
        let figures = &self.setting.rules.market;
        let leg = |(maker, ware, price), (market, ..): (PlaceId, Good, u64)| {
            let is_new =
                !ledger.sellers.contains(&maker) && !ledger.buyers.contains(&(market, ware));
            u64::from(is_new) * price * u64::from(figures.output.min(figures.demand))
        };
        leg(a, b) + leg(b, a)
    }

    /// Gives a shuttle an idle carrier, or buys one for next turn. Returns false if there is no
    /// way, or none that is worth its price.
    fn begin(&mut self, shuttle: Shuttle, worth: u64) -> bool {
        let Some(Haulage { unit, count }) =
            self.by_barge(shuttle).or_else(|| self.by_wagon(shuttle))
        else {
            return false;
        };
        let (setting, Shuttle { from, to, with_food, .. }) = (self.setting, shuttle);
        let suits = |carrier: &Army| {
            [carrier.is_fleet(setting), carrier.is_flotilla(setting)]
                == [setting.units[unit].is_vessel(); 2]
                && !self.view.is_besieged(carrier)
                && (carrier.at == to || self.can_get_to(carrier, from))
        };
        let Some(index) = self.carriers.iter().position(suits) else {
            let pays = count * u64::from(setting.units[unit].cost) <= worth;
            if pays {
                self.buy_carriers(unit, count, from);
            }
            return pays;
        };
        let mut carrier = self.carriers.remove(index);
        let spare = (carrier.cargo.is_empty() && carrier.standing_order.is_none())
            .then(|| self.detach(&mut carrier, unit, count))
            .flatten();
        let id = spare.as_ref().unwrap_or(&carrier).id.clone();
        let [from, to] = if carrier.at == to && !with_food { [to, from] } else { [from, to] }
            .map(|end| self.survey.name(end));
        self.write(format_args!(
            "{id} shuttle {from} to {to}{}",
            if with_food { " with food" } else { "" }
        ));
        self.carriers.extend(spare.map(|_| carrier));
        true
    }

    pub fn buy_carriers(&mut self, unit: UnitId, count: u64, at: PlaceId) {
        let can_be_raised = self.survey.is_a_site(at)
            && self.has_room_for_an_army()
            && count <= self.setting.rules.economy.recruits.into()
            && self.carriers_bought.iter().all(|&(other, _)| other != at);
        if can_be_raised && self.pay(count * u64::from(self.setting.units[unit].cost)) {
            self.write(format_args!(
                "recruit {count} {} at {}",
                self.survey.unit(unit),
                self.survey.name(at)
            ));
            self.carriers_bought.push((at, count));
            self.armies += 1;
        }
    }

    /// The carrier of some kind that holds the most for its price, among those that it has or could
    /// raise.
    pub fn best_carrier(
        &self,
        at: PlaceId,
        is_of_the_kind: impl Fn(&Unit) -> bool,
    ) -> Option<UnitId> {
        let setting = self.setting;
        let units = setting.units.iter().filter(|&(id, unit)| {
            is_of_the_kind(unit)
                && unit.room() > 0
                && can_raise(setting, self.survey.faction, id, at).is_ok()
        });
        // It would need a commander too, which costs more than it is worth.
        let best = units
            .filter(|_| !setting.rules.commanders_needed)
            .max_by_key(|(_, unit)| unit.room() * 100 / u64::from(unit.cost));
        best.map(|(id, _)| id)
    }

    /// Proposes a route if there is none yet.
    fn by_barge(&mut self, shuttle @ Shuttle { from, to, .. }: Shuttle) -> Option<Haulage> {
        let (view, board) = (self.view, self.view.board);
        let unit = self.best_carrier(from, |unit| unit.traits.has(Trait::Barge))?;
        let harbour = |place| {
            board
                .villages_at(place)
                .next()
                .filter(|village| village.meeting_house && village.faction == self.survey.faction)
        };
        let (a, b) = (harbour(from)?, harbour(to)?);
        let mut flotilla = Army::new(Key::default(), a.faction, heart_of(from, self.setting));
        flotilla.squads.push(Squad { unit, count: 1, morale_bonus: 0, skirmish: false });
        let is_joined = view.routes.iter().any(|route| route.joins(&a.id, &b.id))
            || Network::of(view).voyage(&flotilla, std::slice::from_ref(&b.id)).is_ok();
        if !is_joined {
            Waters::of(self.setting)?.route(a, b, &[]).ok()?;
            self.write(format_args!("route {} to {}", quoted(&a.id), quoted(&b.id)));
        }
        Some(self.haulage(unit, shuttle, ONE_TURN))
    }

    fn by_wagon(&self, shuttle: Shuttle) -> Option<Haulage> {
        let unit = self.best_carrier(shuttle.from, |unit| unit.traits.has(Trait::Wagon))?;
        let can_carry = shuttle.with_food || !self.setting.rules.market.wares_by_water;
        let distance = can_carry
            .then(|| self.distance(heart_of(shuttle.from, self.setting), shuttle.to))??;
        let [usual, own] = [usual_troops(self.setting), &self.setting.units[unit]]
            .map(|unit| i32::from(unit.movement).max(1));
        Some(self.haulage(
            unit,
            shuttle,
            if self.setting.is_tactical() { distance } else { distance * usual / own },
        ))
    }

    /// Enough to carry all that is made in the time of a round trip.
    fn haulage(&self, unit: UnitId, shuttle: Shuttle, distance: i32) -> Haulage {
        let (setting, turns) = (
            self.setting,
            2 * u64::from(distance.unsigned_abs().div_ceil(ONE_TURN.unsigned_abs())),
        );
        let load = match shuttle.with_food {
            true => (turns * u64::from(setting.map.places[shuttle.from].harvest))
                .min(setting.rules.supply.fort_store.into()),
            false => turns * u64::from(setting.rules.market.output),
        };
        Haulage { unit, count: load.div_ceil(setting.units[unit].room()).max(1) }
    }
}
