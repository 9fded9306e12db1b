//! The turn. [`resolve`] is the list at the end of the rulebook, and each step has a file.

mod adjustment;
mod avoidance;
mod clash;
mod contingent;
mod couriers;
mod diplomacy;
mod event;
mod exploration;
mod field;
mod gifts;
mod land;
mod levies;
mod markets;
mod meeting;
mod orders;
mod ownership;
mod reinforcements;
mod retreat;
mod scale;
mod search;
mod stance;
mod storm;
mod supply;
mod tactical;
mod villages;
mod waves;
mod withdrawal;
mod wreck;

use std::collections::{BTreeMap, BTreeSet};

use index_vec::IndexVec;

pub use self::{
    adjustment::Adjustment,
    diplomacy::conclude,
    event::{
        Audience, Battle, Event, Fate, Moved, Reason, Retreated, SquadAccount, Topic, VillageDeed,
        WayHome,
    },
};
use self::{
    clash::Docket,
    scale::{Scale, scale_of},
    supply::Provisions,
};
use crate::{
    model::{
        ArmiesByPlace, Army, Board, EngineVersion, FactionId, FactionStatus, Key, Local, Location,
        Muster, Parties, PlaceId, Realm, Route, Rulings, Seed, Setting, Side, Stores, Withdrawal,
        World,
    },
    orders::{FactionOrders, Handover, Intent},
    rules::{Hindrance, advance_calendar},
};

/// The text of each faction's orders. A faction without any keeps to its standing orders.
pub type Orders = BTreeMap<FactionId, String>;

#[derive(Debug)]
pub struct Outcome {
    pub world: World,
    pub events: Vec<Event>,
}

/// Plays one turn. It can't fail: an order that is blocked becomes an event with a reason.
pub fn resolve(world: &World, orders: &Orders, rulings: &Rulings, seed: &str) -> Outcome {
    resolve_as(EngineVersion::CURRENT, world, orders, rulings, seed)
}

/// The same as an earlier engine played it, without the corrections made since.
pub fn resolve_as(
    engine: EngineVersion,
    world: &World,
    orders: &Orders,
    rulings: &Rulings,
    seed: &str,
) -> Outcome {
    let mut turn = Turn::new(engine, world, rulings, seed);
    turn.take_orders(orders, rulings);
    turn.make_gifts();
    turn.hold_markets();
    turn.recall_ferries(rulings);
    turn.take_stances();
    turn.first_wave();
    turn.second_wave();
    turn.search();
    turn.avoid_battles();
    let conquests = turn.field_battles();
    turn.retreat(&conquests);
    turn.storm_forts();
    turn.work_on_bridges();
    turn.settle_ownership(conquests);
    turn.settle_villages();
    turn.claim_land();
    turn.feed_armies();
    turn.collect_income();
    turn.fill_stores();
    turn.raise_levies();
    turn.report_provisions();
    turn.calm_unrest();
    turn.carry_despatches(rulings);
    turn.settle_alliances();
    turn.bring_reinforcements();
    turn.count_the_fallen();
    turn.count_down();
    turn.judge();
    turn.remember();
    turn.finish()
}

struct Turn<'a> {
    /// A1: who is friendly with whom, and where, is taken from here until ownership is settled.
    start: &'a World,
    setting: &'a Setting,
    engine: EngineVersion,
    scale: &'static dyn Scale,
    seed: Seed<'a>,
    board: Board,
    locals: IndexVec<PlaceId, Local>,
    musters: IndexVec<FactionId, Muster>,
    realms: IndexVec<FactionId, Realm>,
    faction_orders: IndexVec<FactionId, FactionOrders>,
    /// An army keeps its slot here all turn, even once it is empty.
    armies: Vec<TurnArmy>,
    routes: Vec<Route>,
    stores: Stores,
    /// The sales, gifts and refuges, which wait until every faction's orders have been read.
    undertakings: Vec<Handover>,
    /// L2: where a fort has had its turn's work.
    building_sites: BTreeSet<PlaceId>,
    /// What each faction has eaten and made.
    provisions: BTreeMap<FactionId, Provisions>,
    /// W11: the sides that factions have named for their villages, which take them when the turn
    /// ends.
    named_sides: Vec<(FactionId, Key, Side)>,
    /// T8: the river transports that stay put.
    ferries: ArmiesByPlace,
    docket: Docket,
    /// J5: by slot, where those go whom a ruling has sent off the field.
    withdrawals: BTreeMap<usize, Withdrawal>,
    events: Vec<Event>,
}

/// An army in the course of a turn.
struct TurnArmy {
    army: Army,
    intent: Intent,
    entrance: Entrance,
    /// A6: it came head-on against an enemy, and they will fight.
    met: bool,
    /// It lost in the field, and has left it.
    beaten: bool,
    /// B8: it left the field before the fight.
    slipped_away: bool,
    /// Where it last stood on land before its move of this turn ended.
    came_from: Option<Location>,
}

/// How an army came to be where it is, which decides who attacks whom.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Entrance {
    /// It was there already, or came in the first wave.
    Present,
    /// It came in the second wave, out of hiding, or out of a besieged fort.
    Attacking,
    /// N5: searchers found it.
    Found,
}

impl TurnArmy {
    fn new(army: Army, intent: Intent) -> Self {
        Self {
            army,
            intent,
            entrance: Entrance::Present,
            met: false,
            beaten: false,
            slipped_away: false,
            came_from: None,
        }
    }

    fn holds_the_field(&self) -> bool {
        self.army.is_in_the_field() && !self.beaten
    }
}

impl<'a> Turn<'a> {
    fn new(engine: EngineVersion, start: &'a World, rulings: &Rulings, seed: &'a str) -> Self {
        Self {
            start,
            setting: start.setting(),
            engine,
            scale: scale_of(start.setting()),
            seed: Seed { text: seed, turn: start.turn() },
            board: start.board.clone(),
            locals: start.locals.clone(),
            musters: start.musters.clone(),
            realms: start.realms.clone(),
            faction_orders: IndexVec::new(),
            armies: Vec::with_capacity(start.armies().len()),
            routes: Vec::new(),
            stores: Stores::new(),
            undertakings: Vec::new(),
            building_sites: BTreeSet::new(),
            provisions: BTreeMap::new(),
            named_sides: Vec::new(),
            ferries: ArmiesByPlace::default(),
            docket: Docket::new(rulings),
            withdrawals: BTreeMap::new(),
            events: Vec::with_capacity(start.armies().len() * 5 / 4),
        }
    }

    fn finish(mut self) -> Outcome {
        self.events.extend(self.docket.unused(self.setting));
        self.events.extend(
            advance_calendar(&mut self.board).map(|season| Event::Season { name: season.name }),
        );
        let mut armies = Vec::from_iter(
            self.armies.into_iter().map(|one| one.army).filter(|army| !army.is_empty()),
        );
        let is_awaited = |army: &&Army| {
            army.arrives > self.board.turn
                && self.board.statuses[army.faction] == FactionStatus::Playing
        };
        armies.extend(self.start.reinforcements.iter().filter(is_awaited).cloned());
        Outcome {
            world: World::new(
                self.board,
                self.locals,
                self.musters,
                self.realms,
                armies,
                self.routes,
                self.stores,
            ),
            events: self.events,
        }
    }

    /// G6: the event for an army whose order came to nothing.
    fn failure(&self, army: &Army, reason: Hindrance) -> Event {
        let (faction, at) =
            (self.setting.faction_key(army.faction), self.setting.place_key(army.at));
        Event::Failed { army: army.id.clone(), faction, at, to: None, reason }
    }

    /// The armies that pass a test, by place.
    fn stationed(&self, test: impl Fn(&TurnArmy) -> bool) -> ArmiesByPlace {
        let passed = self.armies.iter().enumerate().filter(|(_, one)| test(one));
        passed.map(|(index, one)| (index, one.army.at)).collect()
    }

    /// L1: the same without those that count as absent.
    fn obstructing(&self, test: impl Fn(&TurnArmy) -> bool) -> ArmiesByPlace {
        let passed = self.armies.iter().enumerate().filter(|(_, one)| test(one));
        let passed = Vec::from_iter(passed.map(|(slot, one)| (slot, &one.army)));
        let parties = Parties::among(passed.iter().map(|&(_, army)| army), self.setting);
        let present = passed.into_iter().filter(|(_, army)| parties.obstructs(army));
        present.map(|(slot, army)| (slot, army.at)).collect()
    }

    /// The armies in the field that count as present, even if they were beaten this turn.
    fn in_the_way(&self) -> ArmiesByPlace {
        self.obstructing(|one| one.army.is_in_the_field())
    }

    /// The same in only some places, which is quicker.
    fn in_the_way_at(&self, is_wanted: impl Fn(PlaceId) -> bool) -> ArmiesByPlace {
        self.obstructing(|one| is_wanted(one.army.at) && one.army.is_in_the_field())
    }

    fn in_the_way_at_forts(&self) -> ArmiesByPlace {
        self.in_the_way_at(|place| self.board.places[place].fort.is_some())
    }

    fn unbeaten_in_the_way(&self) -> ArmiesByPlace {
        self.obstructing(TurnArmy::holds_the_field)
    }

    /// Each army's slot, by its id.
    fn slots(&self) -> BTreeMap<Key, usize> {
        self.armies.iter().enumerate().map(|(slot, one)| (one.army.id.clone(), slot)).collect()
    }

    /// Those of the stationed armies in a place that are hostile to a faction.
    fn enemies_at(
        &self,
        by_place: &ArmiesByPlace,
        place: PlaceId,
        faction: FactionId,
    ) -> impl Iterator<Item = &Army> {
        let armies = by_place.at(place).map(|index| &self.armies[index].army);
        armies.filter(move |army| !self.board.friends(faction, army.faction))
    }
}
