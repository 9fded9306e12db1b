//! V: what one faction knows. Checks, reach, maps and reports take a [`View`], so they can't give
//! away the rest.

mod decided;
mod explored;
mod imagined;
mod known_ways;
mod scene;
mod spectator;

use std::collections::{BTreeMap, BTreeSet};

use foldhash::HashSet;

use self::{decided::Decided, explored::board_known_to};
pub(crate) use self::{decided::RouteNews, explored::places_heard_from, scene::rounded};
pub use self::{
    known_ways::KnownWays,
    scene::{Scene, Sighting},
};
use crate::{
    model::{
        Army, Board, Depot, FactionId, Fog, Goods, Muster, PlaceId, Route, Routes, Rulings,
        Setting, Stores, World,
    },
    words::fold_name,
};

/// Built by putting in what is known. It borrows only the parts of the [`World`] that are known.
#[derive(Debug)]
pub struct View<'w> {
    pub board: &'w Board,
    /// `None` commands nothing. It is the GM, who sees everything, or else a spectator.
    pub faction: Option<FactionId>,
    is_spectator: bool,
    /// The faction's own, sorted by id.
    pub armies: &'w [Army],
    /// J1: its own that have yet to arrive. The GM has everybody's.
    pub reinforcements: Vec<&'w Army>,
    /// Those of its armies that have a name, by that.
    named: BTreeMap<String, &'w Army>,
    /// Its own, and its allies' approved ones, as the GM's decisions leave them.
    pub routes: Routes,
    /// The same when the turn opened, before any decision.
    pub(crate) opening_routes: Routes,
    /// What has been decided of its own since.
    pub(crate) route_news: Vec<RouteNews>,
    /// Those of its own villages and forts.
    pub stores: Stores,
    /// Where it has the land, a fort or a village.
    pub(crate) estates: &'w [PlaceId],
    pub(crate) decided: Decided,
    pub(crate) muster: Muster,
    pub treasury: u64,
    /// C4: those to whom it has offered an alliance, and those who have offered it one.
    pub offers: Vec<FactionId>,
    pub offered_by: Vec<FactionId>,
    /// None once the campaign is over.
    pub fog: Fog,
    last_seen: BTreeMap<PlaceId, u32>,
    in_sight: BTreeMap<PlaceId, Scene<'w>>,
    pub(crate) known_ways: Option<&'w KnownWays>,
}

impl<'w> View<'w> {
    pub fn of(world: &'w World, faction: FactionId) -> Self {
        Self::ruled(world, Some(faction), &Rulings::default())
    }

    pub fn of_gm(world: &'w World) -> Self {
        Self::for_reader(world, None)
    }

    /// `None` is the GM.
    pub fn for_reader(world: &'w World, reader: Option<FactionId>) -> Self {
        Self::ruled(world, reader, &Rulings::default())
    }

    /// With what the GM has decided so far for the coming turn.
    pub fn ruled(world: &'w World, reader: Option<FactionId>, rulings: &Rulings) -> Self {
        Self::on(board_for(world, reader), world, reader, rulings).seeing(world)
    }

    /// For the turn, which tries a faction's plans on ground that it may remember wrongly.
    pub(crate) fn on_the_true_map(world: &'w World, faction: FactionId, rulings: &Rulings) -> Self {
        Self::on(&world.board, world, Some(faction), rulings).seeing(world)
    }

    /// The GM's view of the owned places alone, for a report that takes the armies one at a time,
    /// by [`Self::sight`].
    pub(crate) fn of_the_land(world: &'w World) -> Self {
        let view = Self::on(&world.board, world, None, &Rulings::default());
        let owned =
            world.board.places.indices().filter(|&place| world.board.places[place].owner.is_some());
        Self {
            in_sight: owned.map(|place| (place, view.empty_scene(world, place))).collect(),
            ..view
        }
    }

    fn on(
        board: &'w Board,
        world: &'w World,
        reader: Option<FactionId>,
        rulings: &Rulings,
    ) -> Self {
        let (fog, realm) = (fog_in(world), reader.map(|faction| &world.realms[faction]));
        let offers_to_it = world
            .realms
            .iter_enumerated()
            .filter(|(_, other)| reader.is_some_and(|own| other.offers.contains(&own)));
        let armies = reader.map_or(&[][..], |faction| world.armies_of(faction));
        let mut view = Self {
            board,
            faction: reader,
            is_spectator: false,
            armies,
            reinforcements: world
                .reinforcements
                .iter()
                .filter(|army| reader.is_none_or(|own| own == army.faction))
                .collect(),
            named: armies
                .iter()
                .filter_map(|army| Some((fold_name(army.name.as_ref()?), army)))
                .collect(),
            routes: Routes::default(),
            opening_routes: Routes::default(),
            estates: reader.map_or(&[], |faction| &world.estates[faction]),
            route_news: Vec::new(),
            stores: own_stores(board, world, reader),
            decided: reader.map(|own| Decided::of(rulings, own, armies)).unwrap_or_default(),
            muster: reader.map(|faction| world.musters[faction]).unwrap_or_default(),
            treasury: realm.map_or(0, |realm| realm.treasury),
            offers: realm.map(|realm| realm.offers.clone()).unwrap_or_default(),
            offered_by: offers_to_it.map(|(other, _)| other).collect(),
            fog,
            last_seen: realm
                .iter()
                .flat_map(|realm| &realm.memory)
                .map(|(&place, seen)| (place, seen.turn))
                .collect(),
            in_sight: BTreeMap::new(),
            known_ways: None,
        };
        view.learn_routes(world, rulings);
        view
    }

    pub fn setting(&self) -> &'w Setting {
        &self.board.setting
    }

    /// `None` for a place that is out of sight.
    pub fn scene(&self, place: PlaceId) -> Option<&Scene<'w>> {
        self.in_sight.get(&place)
    }

    /// Under `explored` fog, the turn in which a known place was last seen; `None` while it is in
    /// sight.
    pub fn last_seen(&self, place: PlaceId) -> Option<u32> {
        self.last_seen
            .get(&place)
            .copied()
            .filter(|_| self.fog == Fog::Explored && self.scene(place).is_none())
    }

    pub(crate) fn places_in_sight(&self) -> impl ExactSizeIterator<Item = PlaceId> {
        self.in_sight.keys().copied()
    }

    pub fn sightings(&self) -> impl Iterator<Item = &Sighting<'w>> {
        self.in_sight.values().flat_map(|scene| &scene.sightings)
    }

    /// Whether the viewer is on that faction's side, as the GM is on everybody's.
    pub fn is_friend(&self, other: FactionId) -> bool {
        self.faction.map_or(!self.is_spectator, |own| self.board.friends(own, other))
    }

    /// J4: whether the viewer knows all that this faction does of its armies and places.
    pub fn sees_with(&self, other: FactionId) -> bool {
        self.faction.map_or(!self.is_spectator, |own| share_sight(self.board, own, other))
    }

    /// The places that the viewer knows to be worth holding for a win.
    pub fn goals(&self) -> BTreeSet<PlaceId> {
        let setting = self.setting();
        if self.is_spectator {
            setting.victory.hold.iter().filter_map(|key| setting.map.places.find(key)).collect()
        } else {
            setting.goals(self.faction)
        }
    }

    /// J1: one of the faction's own, by its name.
    pub(crate) fn army_named(&self, typed: &str) -> Option<&'w Army> {
        self.named.get(&fold_name(typed)).copied()
    }

    pub(crate) fn has_named_armies(&self) -> bool {
        !self.named.is_empty()
    }

    /// Whether the viewer learns that faction's true numbers.
    pub fn counts_exactly(&self, other: FactionId) -> bool {
        self.sees_with(other) || self.fog == Fog::None
    }

    /// The enemy armies known to stand in a place, outside any fort.
    pub(crate) fn enemies_in_the_field(
        &self,
        place: PlaceId,
    ) -> impl Iterator<Item = &Sighting<'w>> {
        let sightings = self.scene(place).into_iter().flat_map(|scene| &scene.sightings);
        sightings.filter(|seen| !seen.inside && !self.is_friend(seen.faction))
    }

    /// L1: those of them that count as present.
    pub(crate) fn enemies_in_the_way(&self, place: PlaceId) -> impl Iterator<Item = &Sighting<'w>> {
        self.enemies_in_the_field(place).filter(|seen| !seen.is_party)
    }

    /// F5: whether one of the faction's armies is shut in a fort.
    pub fn is_besieged(&self, army: &Army) -> bool {
        army.inside && self.enemies_in_the_way(army.at).next().is_some()
    }

    fn learn_routes(&mut self, world: &World, rulings: &Rulings) {
        for routes in world.routes.chunk_by(|a, b| a.faction == b.faction) {
            let owner = routes[0].faction;
            if !self.is_friend(owner) {
                continue;
            }
            let (settled, news) = Decided::of(rulings, owner, &[]).settle(routes, self.board);
            let reader = self.faction;
            let is_known =
                |route: &Route| route.is_approved() || reader.is_none_or(|own| own == owner);
            self.opening_routes.extend(routes.iter().filter(|route| is_known(route)).cloned());
            self.routes.extend(settled.into_iter().filter(is_known));
            if reader == Some(owner) {
                self.route_news = news;
            }
        }
    }

    fn seeing(self, world: &'w World) -> Self {
        let places = match self.faction.filter(|_| self.fog != Fog::None) {
            Some(faction) => places_in_sight(world, faction),
            None => world.setting().map.places.ids().collect(),
        };
        Self {
            in_sight: places.into_iter().map(|place| (place, self.look_at(world, place))).collect(),
            ..self
        }
    }
}

/// The board as a reader knows it. `None` is the GM.
pub(crate) fn board_for(world: &World, reader: Option<FactionId>) -> &Board {
    let explorer = reader.filter(|_| fog_in(world) == Fog::Explored);
    explorer.map_or(&world.board, |faction| board_known_to(world, faction))
}

/// The GM has everybody's.
fn own_stores(board: &Board, world: &World, reader: Option<FactionId>) -> Stores {
    let is_own = |holder| reader.is_none_or(|own| own == holder);
    let kept = |(depot, goods): (&Depot, &Goods)| (depot.clone(), goods.clone());
    match reader {
        // With many factions, each can't afford a look at every store. But an explorer goes by
        // what it remembers, which its estates may not be.
        Some(own) if fog_in(world) != Fog::Explored => {
            let depots = world.estates[own].iter().flat_map(|&place| board.depots_at(place));
            let own = depots.filter(|&(_, holder)| is_own(holder));
            own.filter_map(|(depot, _)| world.stores.get_key_value(&depot)).map(kept).collect()
        }
        _ => {
            let is_held = |depot| board.whereabouts(depot).is_some_and(|(_, by)| is_own(by));
            world.stores.iter().filter(|(depot, _)| is_held(depot)).map(kept).collect()
        }
    }
}

/// The end of a campaign lifts the fog.
fn fog_in(world: &World) -> Fog {
    if world.board.conclusion.is_some() { Fog::None } else { world.setting().rules.fog }
}

pub(super) fn share_sight(board: &Board, a: FactionId, b: FactionId) -> bool {
    a == b || (board.setting.rules.allies_share_sight() && board.friends(a, b))
}

/// V1: the places that a faction or an ally owns or stands in, and those next to them.
fn places_in_sight(world: &World, faction: FactionId) -> Vec<PlaceId> {
    let (board, map) = (&world.board, &world.setting().map);
    let side = std::iter::once(&faction)
        .chain(&board.allies[faction])
        .filter(|&&ally| share_sight(board, faction, ally));
    let estates = side.clone().flat_map(|&friend| &world.estates[friend]).copied();
    let owned = estates.filter(|&place| board.is_friendly(faction, place));
    let occupied = side.flat_map(|&friend| world.armies_of(friend)).map(|army| army.at);
    // Hashed for speed, and sorted before anybody reads them.
    let mut places = HashSet::default();
    for lookout in HashSet::from_iter(owned.chain(occupied)) {
        places.insert(lookout);
        places.extend(map.neighbours(lookout));
    }
    let mut places = Vec::from_iter(places);
    places.sort_unstable();
    places
}
