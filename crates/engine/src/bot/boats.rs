//! W3, W6: trade by boats, which have no routes and so need an order each turn.

use super::{columns::moves, general::General, larder::heart_of, trade::Ledger};
use crate::{
    model::{Army, Depot, Good, Goods, Key, PlaceId, Search, Squad, Trait, Unit, Village},
    orders::quoted,
    rules::prices,
};

/// How many turns it looks ahead, and from how many places.
const LONGEST_VOYAGE: i32 = 3;
const MOST_SEARCHED: usize = 60;
/// Each costs lines of orders every turn.
const MOST_BOATS: usize = 5;

impl General<'_> {
    pub fn run_boats(&mut self) {
        let setting = self.setting;
        if !setting.rules.market.on {
            return;
        }
        self.bring_barges_home();
        let is_boat =
            |carrier: &mut Army| carrier.is_fleet(setting) && !carrier.is_flotilla(setting);
        let boats = Vec::from_iter(self.carriers.extract_if(.., is_boat));
        let mut ledger = Ledger::of(self.view.board, self.view.armies);
        for boat in boats.iter().take(MOST_BOATS) {
            self.ply(boat.clone(), &mut ledger);
        }
        // Only for want of barges.
        let is_port =
            |village: &&Village| village.side.is_some() && !ledger.sellers.contains(&village.at);
        let mut ports = self
            .survey
            .villages()
            .filter(is_port)
            .take(MOST_BOATS)
            .filter(|_| boats.len() < MOST_BOATS);
        let boat_for = |port: &Village| {
            self.best_carrier(port.at, |unit| unit.traits.has(Trait::Barge))
                .is_none()
                .then_some(())?;
            let unit = self.best_carrier(port.at, Unit::is_vessel)?;
            let mut boat = Army::new(Key::default(), port.faction, heart_of(port.at, setting));
            boat.squads.push(Squad { unit, count: 1, morale_bonus: 0, skirmish: false });
            self.best_market(&self.voyages(&boat), port.makes(setting)?, port.at)
                .map(|_| (unit, port.at))
        };
        if let Some((unit, at)) = ports.find_map(boat_for) {
            self.buy_carriers(unit, 1, at);
        }
    }

    /// W14: a flotilla that has been driven off its routes follows the river back.
    fn bring_barges_home(&mut self) {
        let (board, setting) = (self.view.board, self.setting);
        let is_adrift = |carrier: &mut Army| {
            carrier.is_flotilla(setting)
                && !board
                    .villages_at(carrier.at)
                    .any(|village| village.meeting_house && village.faction == carrier.faction)
        };
        for flotilla in Vec::from_iter(self.carriers.extract_if(.., is_adrift).take(MOST_BOATS)) {
            let voyages = self.voyages(&flotilla);
            let harbours = self.survey.villages().filter(|village| village.meeting_house);
            let home =
                harbours.filter_map(|village| Some((voyages.cost(village.at)?, village.at))).min();
            self.set_out(&flotilla, &voyages, home.map(|(_, at)| at));
        }
    }

    fn set_out(&mut self, boat: &Army, voyages: &Search<PlaceId>, goal: Option<PlaceId>) {
        let next = goal.and_then(|goal| voyages.way_back(goal).find(|&(_, turns)| turns == 1));
        if let Some((to, going)) =
            next.and_then(|(to, _)| moves(self.survey, boat).remove_entry(&to))
        {
            self.write_move(boat, &going, to);
        }
    }

    /// Delivers and loads, and then makes for the best market, or else for a village with wares.
    fn ply(&mut self, boat: Army, ledger: &mut Ledger) {
        let (board, setting, voyages) = (self.view.board, self.setting, self.voyages(&boat));
        let is_open = |village: &&Village| {
            village.faction == boat.faction
                && self.view.enemies_in_the_way(village.at).next().is_none()
        };
        let port = board.villages_at(boat.at).next().filter(is_open);
        let mut aboard = boat.cargo.iter().map(|(good, _)| good).find(|good| good.is_ware());
        let market = |ware| self.best_market(&voyages, ware, boat.at);
        let stock = |village: &Village| {
            let ware = village.makes(setting).filter(|_| !ledger.sellers.contains(&village.at))?;
            let amount = self.view.stores.get(&Depot::Village(village.id.clone()))?.amount(ware);
            (amount > 0).then_some((ware, amount))
        };
        let delivers = aboard.take_if(|&mut ware| {
            port.is_some_and(|port| port.meeting_house && port.makes(setting) != Some(ware))
        });
        let has_room = aboard.is_none() && (delivers.is_some() || boat.room(setting) > 0);
        let loads = port
            .and_then(stock)
            .map(|(ware, _)| ware)
            .filter(|&ware| has_room && market(ware).is_some());
        let source = || {
            let ports = self.survey.villages().filter(|village| village.at != boat.at);
            ports
                .filter_map(|village| {
                    Some((
                        stock(village)?.1 / u64::from(voyages.cost(village.at)?.unsigned_abs()),
                        village.at,
                    ))
                })
                .max()
                .map(|(_, at)| at)
        };
        let goal = aboard.or(loads).map_or_else(source, market);
        ledger.sellers.extend(if aboard.or(loads).is_some() {
            loads.map(|_| boat.at)
        } else {
            goal
        });
        for (verb, ware) in [("unload", delivers), ("load", loads)] {
            if let Some(ware) = ware {
                self.write(format_args!(
                    "{} {verb} all {}",
                    boat.id,
                    quoted(setting.good_key(ware))
                ));
            }
        }
        self.set_out(&boat, &voyages, goal);
    }

    /// The turns that a boat takes to each place, keeping clear of enemies.
    fn voyages(&self, boat: &Army) -> Search<PlaceId> {
        let mut search = Search::new([boat.at]);
        for _ in 0..MOST_SEARCHED {
            let Some((at, _)) = search.settle().filter(|&(_, turns)| turns < LONGEST_VOYAGE) else {
                break;
            };
            let onward = moves(self.survey, &Army { at, ..boat.clone() }).into_keys();
            search.offer_steps(at, onward.filter(|&place| self.survey.places[place].enemy == 0));
        }
        search
    }

    /// Where a ware fetches the most for each turn of the way.
    fn best_market(&self, voyages: &Search<PlaceId>, ware: Good, from: PlaceId) -> Option<PlaceId> {
        let offer = |village: &Village| {
            let turns = u64::from(voyages.cost(village.at)?.unsigned_abs());
            let price = Goods::from_iter(prices(self.view.board, village)).amount(ware);
            (price > 0).then_some((100 * price / (turns + 1), village.at))
        };
        self.survey
            .villages()
            .filter(|village| village.at != from)
            .filter_map(offer)
            .max()
            .map(|(_, at)| at)
    }
}
