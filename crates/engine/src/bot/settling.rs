//! L2: the computer's villages, meeting houses and forts.

use super::{
    columns::Column,
    general::General,
    might::usual_troops,
    stakes::{FOOD, SHARE},
    survey::Outlook,
    trade::{Ledger, MOST_MARKETS},
    ways::ONE_TURN,
};
use crate::{
    model::{Direction, Goods, Ground, PlaceId, Search, Side, Village, Waters},
    rules::{counts_for, has_room_for_a_village, prices_with_a_market, village_harvest},
};

/// A village must pay for itself within so many turns, and before the campaign ends.
const HORIZON: u32 = 12;
/// In gold a turn: what a store is worth to a main body that has none.
const FORWARD_STORE: u64 = 40;
const MOST_HOUSES: usize = 2;
/// A new fort is at least so far from anywhere that it can recruit already.
const FORTS_APART: i32 = 2 * ONE_TURN;

const STEMS: [&str; 12] = [
    "Alder", "Birch", "Brook", "Fern", "Hazel", "Heath", "Marsh", "Mill", "Oak", "Reed", "Stone",
    "Thorn",
];
const ENDINGS: [&str; 7] = ["by", "field", "ham", "ley", "stead", "ton", "wick"];

/// What a village would do for trade, worked out once for all sites.
struct Prospects<'a> {
    /// Each of its markets, with its prices and the places near enough to lower them.
    markets: Vec<(&'a Village, Goods, Search<PlaceId>)>,
    ledger: Ledger,
    /// The water sides that a route from its villages could reach.
    waters: Search<Side>,
}

impl<'a> General<'a> {
    pub fn build(&mut self) {
        self.build_houses();
        self.found_a_village();
        self.build_a_fort();
    }

    /// Whether troops can be spared for work in a place.
    fn is_quiet(&self, place: PlaceId) -> bool {
        let Outlook { enemy, garrison, threat, .. } = self.survey.places[place];
        enemy + garrison + threat == 0
    }

    /// The turns that it reckons on for a return.
    pub fn turns_ahead(&self) -> u64 {
        self.setting
            .victory
            .turn
            .map_or(HORIZON, |last| last.saturating_sub(self.view.board.turn))
            .min(HORIZON)
            .into()
    }

    fn build_houses(&mut self) {
        let (figures, cost) =
            (&self.setting.rules.economy, self.setting.rules.land.meeting_house_cost.into());
        let pays = self.turns_ahead() * u64::from(figures.meeting_house) > cost;
        for village in self
            .survey
            .villages()
            .filter(|village| pays && !village.meeting_house)
            .take(MOST_HOUSES)
        {
            if self.gold < cost || self.survey.places[village.at].enemy > 0 {
                continue;
            }
            let Some(builders) = self.workers(village.at, 1) else { continue };
            self.gold -= if builders.army.at == village.at { cost } else { 0 };
            self.work_at(builders, village.at, "build meeting house");
        }
    }

    /// So many soldiers who can be in a place this turn: a small column, or else part of a larger.
    fn workers(&mut self, place: PlaceId, count: u64) -> Option<Column> {
        let index = self.column_for(place, count)?;
        let (army, setting) = (&self.idle[index].army, self.setting);
        let squads = army
            .squads
            .iter()
            .filter(|squad| squad.count >= count && setting.units[squad.unit].cost >= 10);
        let cheapest = squads.map(|squad| squad.unit).min_by_key(|&unit| setting.units[unit].cost);
        if army.rank_and_file(setting) < 2 * count + 5 {
            return Some(self.idle.remove(index));
        }
        self.detach_for(index, cheapest?, count, place)
    }

    /// One that is there already for choice, and then the weakest.
    fn column_for(&self, place: PlaceId, count: u64) -> Option<usize> {
        let is_able = |&index: &usize| {
            let column @ Column { army, .. } = &self.idle[index];
            let is_free = army.at == place || count == 1 || self.is_quiet(army.at);
            let is_free = is_free && !(count > 1 && army.is_hungry(self.setting));
            is_free
                && column.can_reach(place)
                && army.rank_and_file(self.setting) >= count
                && !army.hidden
                && !self.view.is_besieged(army)
        };
        (0..self.idle.len())
            .filter(is_able)
            .min_by_key(|&index| (self.idle[index].army.at != place, self.idle[index].power))
    }

    /// Does the work if it is there, and otherwise goes there.
    fn work_at(&mut self, column: Column, place: PlaceId, order: &str) {
        match column.army.at == place {
            true => self.set_to_work(&column.army, format_args!("{order}")),
            false => self.post(column, place, false),
        }
    }

    /// One party founds a village while the next is on its way.
    fn found_a_village(&mut self) {
        let (board, figures) = (self.view.board, &self.setting.rules.land);
        // One is left over, to build the meeting house.
        let (cost, settlers) = (u64::from(figures.village_cost), u64::from(figures.settlers) + 1);
        let outlay = cost + settlers * u64::from(usual_troops(self.setting).cost);
        if figures.no_founding || self.gold < cost {
            return;
        }
        let prospects = self.prospects();
        let reached = self.places_in_reach();
        let is_fit = |&place: &PlaceId| {
            self.setting.terrain(place).is_land()
                && self.is_quiet(place)
                && has_room_for_a_village(board, place).is_ok()
        };
        let turns = self.turns_ahead().saturating_sub(u64::from(figures.growth) / 2);
        let gain = |place| {
            let is_there = self.idle[self.column_for(place, settlers)?].army.at == place;
            let gain = (self.yields(place, &prospects) * turns + self.land_won(place))
                .checked_sub(outlay)?;
            let gain = gain * (85 + self.survey.places[place].whim) / 100;
            Some((if is_there { gain * 3 / 2 + 50 } else { gain }, is_there, place))
        };
        let mut sites = Vec::from_iter(reached.into_iter().filter(is_fit).filter_map(gain));
        sites.sort_unstable();
        let Some((_, is_there, site)) = sites.pop() else { return };
        let is_next = |&&(_, is_there, place): &&(u64, bool, PlaceId)| {
            !is_there && self.setting.map.border(site, place).is_none()
        };
        let next = sites
            .iter()
            .rfind(is_next)
            .filter(|_| is_there && self.gold >= 2 * cost)
            .map(|&(.., place)| place);
        for place in [site].into_iter().chain(next) {
            let Some(party) = self.workers(place, settlers) else { continue };
            let side = self.landing(place, &prospects).map(|side| format!(" side {}", side.word()));
            self.gold -= if party.army.at == place { cost } else { 0 };
            self.work_at(
                party,
                place,
                &format!("found village {}{}", self.new_name(place), side.unwrap_or_default()),
            );
        }
    }

    fn prospects(&self) -> Prospects<'a> {
        let (board, figures) = (self.view.board, &self.setting.rules.market);
        let market = |village: &'a Village| {
            let mut near = Search::new([village.at]);
            let is_near = |&(_, steps): &(_, i32)| {
                steps < figures.most_price.saturating_sub(figures.least_price).into()
            };
            while let Some((place, _)) = near.settle().filter(is_near) {
                near.offer_steps(place, self.setting.map.neighbours(place));
            }
            (village, prices_with_a_market(board, village).into_iter().collect(), near)
        };
        let mut sides = Search::new(self.survey.villages().filter_map(|village| village.side));
        if let Some(waters) = Waters::of(self.setting) {
            while let Some((side, _)) = sides
                .settle()
                .filter(|&(_, steps)| steps < self.setting.rules.barge_allowance.into())
            {
                sides.offer_steps(side, side.touching().filter(|&next| waters.is_water(next)));
            }
        }
        let markets =
            self.survey.villages().filter(|_| figures.on).take(MOST_MARKETS).map(market).collect();
        Prospects { markets, ledger: Ledger::of(board, self.view.armies), waters: sides }
    }

    /// The water side of a place that is nearest its other villages.
    fn landing(&self, place: PlaceId, prospects: &Prospects) -> Option<Direction> {
        let waters = Waters::of(self.setting)?;
        waters.water_sides(place).into_iter().min_by_key(|&side| {
            prospects.waters.cost(waters.grid.side(place, side)).unwrap_or(i32::MAX)
        })
    }

    /// What a village in a place would bring in a turn.
    fn yields(&self, place: PlaceId, prospects: &Prospects) -> u64 {
        let (board, setting) = (self.view.board, self.setting);
        let claimed = setting
            .map
            .neighbours(place)
            .chain([place])
            .filter(|&near| setting.rules.land.claims && board.places[near].owner.is_none());
        let income = u64::from(setting.rules.economy.village)
            + claimed.map(|near| u64::from(setting.map.places[near].income)).sum::<u64>();
        let is_main_body_unfed =
            self.main_body().map(|index| &self.idle[index].army).is_some_and(|army| {
                army.at == place
                    && self.survey.supply.feeding(place).next().is_none()
                    && setting.rules.supply.on
            });
        let food = FOOD * u64::from(village_harvest(board, place))
            + u64::from(is_main_body_unfed) * FORWARD_STORE;
        (income + food).saturating_add_signed(self.trade_won(place, prospects))
    }

    /// M2: it has wares to sell, and a maker nearby lowers the price of the same wares.
    fn trade_won(&self, place: PlaceId, prospects: &Prospects) -> i64 {
        let (setting, figures) = (self.setting, &self.setting.rules.market);
        let Some(ware) =
            setting.terrain(place).ware.as_ref().and_then(|ware| setting.good_named(ware))
        else {
            return 0;
        };
        let is_on_a_route = || {
            let side = Waters::of(setting)
                .zip(self.landing(place, prospects))
                .map(|(waters, side)| waters.grid.side(place, side));
            side.is_some_and(|side| prospects.waters.cost(side).is_some())
        };
        let (mut best, mut lost) = (0, 0);
        for (market, prices, near) in
            prospects.markets.iter().filter(|(market, ..)| market.makes(setting) != Some(ware))
        {
            let by_distance = near.cost(place).map_or(figures.most_price.into(), |steps| {
                u64::from(figures.least_price) + u64::from(steps.unsigned_abs())
            });
            let is_made =
                prospects.markets.iter().any(|(maker, ..)| maker.makes(setting) == Some(ware));
            let price = if is_made { by_distance.min(prices.amount(ware)) } else { by_distance };
            match prospects.ledger.buyers.contains(&(market.at, ware)) {
                true => lost += prices.amount(ware).saturating_sub(price),
                false => best = price.max(best),
            }
        }
        let won = if !figures.wares_by_water || is_on_a_route() { best } else { 0 };
        (won.cast_signed() - lost.cast_signed()) * i64::from(figures.output.min(figures.demand)) * 3
            / 4
    }

    /// L3: the worth of the land that a village would make count towards a share.
    fn land_won(&self, place: PlaceId) -> u64 {
        let (board, setting, faction) = (self.view.board, self.setting, self.survey.faction);
        let is_new = |&near: &PlaceId| {
            setting.terrain(near).is_land()
                && board.ground(faction, near) != Ground::Enemy
                && !counts_for(board, faction, near)
        };
        let is_wanted = self.survey.stakes.counts_land && setting.rules.land.settled_only;
        u64::from(is_wanted)
            * SHARE
            * setting.map.neighbours(place).chain([place]).filter(is_new).count() as u64
    }

    fn new_name(&self, place: PlaceId) -> String {
        let board = self.view.board;
        // The two lists' lengths share no factor, so every pair comes up.
        let name = |number: usize| {
            format!("{}{}", STEMS[number % STEMS.len()], ENDINGS[number % ENDINGS.len()])
        };
        let numbered = (2..).map(|number| format!("{} {number}", name(place.index())));
        let mut names =
            (place.index()..).take(STEMS.len() * ENDINGS.len()).map(name).chain(numbered);
        names
            .find(|name| {
                board.villages_called(name).is_empty() && board.setting.map.lookup(name).is_empty()
            })
            .unwrap_or_default()
    }

    /// With money to spare, a fort where its conquests are far from any recruits or supply.
    fn build_a_fort(&mut self) {
        let (view, figures) = (self.view, &self.setting.rules.land);
        let is_building = view.armies.iter().any(|army| army.is_fortifying());
        let cost = u64::from(figures.fort_cost);
        if figures.fort_turns == 0
            || is_building
            || self.gold < cost * 3 / 2
            || self.turns_ahead() < HORIZON.into()
        {
            return;
        }
        let sites = view
            .estates
            .iter()
            .copied()
            .filter(|&place| view.board.has_seat(self.survey.faction, place));
        let near_home = self.survey.ways.to_any(sites, false, FORTS_APART - 1);
        let is_fit = |column: &Column| {
            let at = column.army.at;
            view.board.is_friendly(self.survey.faction, at)
                && view.board.places[at].fort.is_none()
                && self.setting.terrain(at).is_land()
                && self.is_quiet(at)
                && near_home.cost_from(at).is_none()
        };
        let site = self
            .idle
            .iter()
            .filter(|column| is_fit(column))
            .map(|column| column.army.at)
            .max_by_key(|&at| self.setting.map.places[at].harvest);
        if let Some((site, builders)) = site.and_then(|site| Some((site, self.workers(site, 1)?))) {
            self.gold -= cost;
            self.work_at(builders, site, "build fort");
        }
    }
}
