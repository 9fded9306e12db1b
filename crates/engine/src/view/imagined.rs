//! A whole world made from what one faction knows, in which its plans can be tried.

use index_vec::IndexVec;

use super::{View, scene::Sighting};
use crate::model::{Fog, Good, Goods, LAST_MUSTERED, Local, Muster, PlaceId, Realm, World};

impl View<'_> {
    /// Armies are as they were seen, and there are none out of sight. Other factions have no money,
    /// and full stores.
    pub fn imagined(&self, militia: impl Fn(PlaceId) -> u64) -> World {
        let (mut board, setting) = (self.board.clone(), self.setting());
        // Its board is already no more than it has explored, and nobody has memories here.
        if setting.rules.fog == Fog::Explored {
            let mut known = setting.with_only(&|place| setting.map.places[place].known);
            known.rules.fog = Fog::Armies;
            board.setting = known.into();
        }
        let local = |place| {
            let defence = militia(place).try_into().unwrap_or(u16::MAX);
            let (unrest, siege, building) = self
                .scene(place)
                .map(|scene| (scene.unrest, scene.siege, scene.building))
                .unwrap_or_default();
            Local { defence, unrest, siege, building }
        };
        let is_own = |faction| Some(faction) == self.faction;
        let realm = |faction| Realm {
            treasury: if is_own(faction) { self.treasury } else { 0 },
            ..Realm::default()
        };
        // Far enough on that no new id is one that a sighted army has.
        let muster =
            |faction| if is_own(faction) { self.muster } else { Muster([LAST_MUSTERED; 3]) };
        let mut stores = self.stores.clone();
        for place in setting.map.places.ids().filter(|_| setting.rules.supply.on) {
            for (depot, _) in board.depots_at(place).filter(|&(_, holder)| !is_own(holder)) {
                let full = Goods::of(Good::FOOD, depot.most_food(setting));
                stores.insert(depot, full);
            }
        }
        let armies =
            self.armies.iter().cloned().chain(self.sightings().map(Sighting::guess)).collect();
        let (locals, factions) =
            (IndexVec::from_iter(setting.map.places.ids().map(local)), setting.factions.ids());
        let (musters, realms) =
            (factions.clone().map(muster).collect(), factions.map(realm).collect());
        World::new(board, locals, musters, realms, armies, self.routes.clone(), stores)
    }
}
