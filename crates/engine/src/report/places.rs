//! The places that a reader can see, and those that they remember.

use serde::{Deserialize, Serialize};

use crate::{
    model::{Depot, Fog, Holding, Key, Keyed, PlaceId, is_default},
    view::{Scene, View},
};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, schemars::JsonSchema)]
pub struct PlaceReport {
    pub id: Key,
    pub terrain: Key,
    pub owner: Key,
    pub fort: Option<Key>,
    pub defence: u64,
    pub unrest: u16,
    pub heat: i8,
    pub snow: bool,
    /// P1: the store of the reader's own fort.
    #[serde(default, skip_serializing_if = "is_default")]
    pub goods: Option<Keyed<u64>>,
    /// L2: the turns of work that have gone into a fort.
    #[serde(default, skip_serializing_if = "is_default")]
    pub building: u8,
}

impl PlaceReport {
    /// The owned places in sight.
    pub(crate) fn all(view: &View) -> impl Iterator<Item = (PlaceId, Self)> {
        view.places_in_sight().filter_map(|place| Some((place, Self::of(place, view)?)))
    }

    fn of(place: PlaceId, view: &View) -> Option<Self> {
        let (setting, Holding { owner, fort, heat, snow }) =
            (view.setting(), view.board.places[place]);
        // The GM sees everything, and a list of every independent province would bury the rest.
        let owner = owner
            .filter(|&owner| view.faction.is_some() || !setting.factions[owner].independent)?;
        let Scene { defence, unrest, building, .. } = *view.scene(place)?;
        let (id, terrain) = (setting.place_key(place), setting.terrain_key(place).clone());
        let (owner, fort) =
            (setting.faction_key(owner), fort.map(|holder| setting.faction_key(holder)));
        let goods = view.stores.get(&Depot::Fort(place)).map(|store| setting.goods_spec(store));
        Some(Self { id, terrain, owner, fort, defence, unrest, heat, snow, goods, building })
    }
}

/// Under `explored` fog, a place that the reader knows.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, schemars::JsonSchema)]
pub struct ExploredReport {
    pub id: Key,
    pub terrain: Key,
    pub owner: Option<Key>,
    pub fort: Option<Key>,
    pub neighbours: Vec<Key>,
    /// The turn in which it was last seen; `None` while it is in sight.
    pub seen: Option<u32>,
}

impl ExploredReport {
    /// Every place that the reader knows, under `explored` fog; otherwise none.
    pub(crate) fn all(view: &View) -> impl Iterator<Item = (PlaceId, Self)> {
        let is_explorer = view.faction.is_some() && view.fog == Fog::Explored;
        let known =
            is_explorer.then(|| view.setting().map.places.iter().filter(|(_, place)| place.known));
        known.into_iter().flatten().map(|(place, _)| (place, Self::of(place, view)))
    }

    fn of(place: PlaceId, view: &View) -> Self {
        let (setting, holding) = (view.setting(), view.board.places[place]);
        let [owner, fort] = [holding.owner, holding.fort]
            .map(|holder| holder.map(|faction| setting.faction_key(faction)));
        let neighbours =
            setting.map.neighbours(place).map(|next| setting.place_key(next)).collect();
        let (id, terrain) = (setting.place_key(place), setting.terrain_key(place).clone());
        Self { id, terrain, owner, fort, neighbours, seen: view.last_seen(place) }
    }
}

/// Past this, the same list in every faction's report would be most of a turn's work.
const MOST_PLACES_LISTED: usize = 5_000;

/// V1: owners are public.
pub(crate) fn owners(view: &View) -> Keyed<Key> {
    let (setting, places) = (view.setting(), &view.board.places);
    let is_listed = view.faction.is_some() && places.len() <= MOST_PLACES_LISTED;
    let all = is_listed.then(|| places.iter_enumerated()).into_iter().flatten();
    all.filter_map(|(place, held)| {
        Some((setting.place_key(place), setting.faction_key(held.owner?)))
    })
    .collect()
}
