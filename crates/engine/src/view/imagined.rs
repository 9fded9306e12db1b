//! A whole world made from what one faction knows, in which its plans can be tried.

use index_vec::IndexVec;

use super::{View, scene::Sighting};
use crate::model::{
    Faction, Fog, Good, Goods, LAST_MUSTERED, Local, Muster, PlaceId, Realm, Victory, World,
};

impl View<'_> {
    /// Armies are as they were seen, and there are none out of sight. Other factions have no money,
    /// and full stores.
    pub fn imagined(&self, militia: impl Fn(PlaceId) -> u64) -> World {
        let (mut board, setting) = (self.board.clone(), self.setting());
        let is_secret = |id, faction: &Faction| {
            faction.victory != Victory::default()
                && self.faction.is_some_and(|own| !setting.are_one_team(own, id))
        };
        if setting.rules.fog == Fog::Explored
            || setting.factions.iter().any(|(id, one)| is_secret(id, one))
        {
            let mut known = setting.with_only(&|place| setting.map.places[place].known);
            // Its board is already no more than it has explored, and nobody has memories here.
            if known.rules.fog == Fog::Explored {
                known.rules.fog = Fog::Armies;
            }
            known.factions = setting.factions.map(|id, _, one| match is_secret(id, one) {
                true => Faction { victory: Victory::default(), ..one.clone() },
                false => one.clone(),
            });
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
        World::new(board, locals, musters, realms, armies, self.routes.to_vec(), stores)
    }
}
