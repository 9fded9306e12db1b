//! C2, W11: villages, and finding them by id, name or place.

use std::collections::{BTreeMap, BTreeSet};

use foldhash::HashMap;

use super::{
    board::Board,
    catalog::{FactionId, PlaceId},
    goods::Good,
    key::Key,
    map::{Direction, Side},
    setting::Setting,
    waters::Waters,
};
use crate::words::fold;

pub(crate) const MOST_VILLAGES: usize = 20_000;

/// Villages are part of the map, so every player knows them. What one has in store is not public.
#[derive(Clone, Debug)]
pub struct Village {
    pub id: Key,
    pub name: String,
    pub faction: FactionId,
    pub at: PlaceId,
    /// W11: `None` off the water, or until it is named.
    pub side: Option<Side>,
    pub meeting_house: bool,
    /// L2: the turns until its yield is full.
    pub growing: u8,
    /// M1: what it makes, if not its terrain's ware.
    pub ware: Option<Good>,
}

impl Village {
    /// As it is founded, but fully grown.
    pub(crate) fn new(
        id: Key,
        name: String,
        faction: FactionId,
        at: PlaceId,
        side: Option<Side>,
    ) -> Self {
        Self { id, name, faction, at, side, meeting_house: false, growing: 0, ware: None }
    }

    /// M1: its ware, if it has one.
    pub fn makes(&self, setting: &Setting) -> Option<Good> {
        self.ware.or_else(|| setting.good_named(setting.terrain(self.at).ware.as_ref()?))
    }

    /// L2: the part of a full yield that it has grown to.
    pub(crate) fn grown(&self, full: u16, setting: &Setting) -> u64 {
        let turns = u64::from(setting.rules.land.growth.max(1));
        u64::from(full) * turns.saturating_sub(self.growing.into()) / turns
    }

    /// Which side of its hex it stands on.
    pub fn facing(&self, setting: &Setting) -> Option<Direction> {
        Waters::of(setting)?.facing(self.at, self.side?)
    }
}

/// The ids of a board's villages, so that no line of orders costs a pass over all of them. The
/// strings that it goes by are folded.
#[derive(Clone, Debug, Default)]
pub(crate) struct Gazetteer {
    by_id: BTreeMap<String, Key>,
    by_name: BTreeMap<String, BTreeSet<Key>>,
    /// Each village's id, with the label that it gives its place, such as `Oxley (0302)`.
    by_place: HashMap<PlaceId, BTreeMap<Key, String>>,
}

impl Board {
    pub fn village(&self, id: &Key) -> Option<&Village> {
        self.villages.get(self.village_index(id).ok()?)
    }

    pub fn villages_at(&self, place: PlaceId) -> impl Iterator<Item = &Village> {
        let here = self.gazetteer.by_place.get(&place).into_iter().flat_map(BTreeMap::keys);
        here.filter_map(|id| self.village(id))
    }

    pub(crate) fn has_a_village(&self, place: PlaceId) -> bool {
        self.gazetteer.by_place.get(&place).is_some_and(|here| !here.is_empty())
    }

    /// What to call a place in a sentence: as the map does, or by the village that stands in it.
    pub fn label(&self, place: PlaceId) -> &str {
        let map = &self.setting.map;
        match self.gazetteer.by_place.get(&place).and_then(|here| here.values().next()) {
            Some(by_its_village) if map.places[place].name.is_none() => by_its_village,
            _ => map.label(place),
        }
    }

    /// The villages that a player may mean. An id wins over a name, and a name over a
    /// [`Self::label`].
    pub(crate) fn villages_called(&self, typed: &str) -> Vec<&Village> {
        let typed = fold(typed);
        if let Some(id) = self.gazetteer.by_id.get(&typed) {
            return self.village(id).into_iter().collect();
        }
        let named = |name: &str| {
            self.gazetteer.by_name.get(name).into_iter().flatten().filter_map(|id| self.village(id))
        };
        let label = typed.strip_suffix(')').and_then(|label| label.rsplit_once(" ("));
        match label.filter(|_| named(&typed).next().is_none()) {
            Some((name, place)) => named(name)
                .filter(|one| self.setting.map.places.find(place) == Some(one.at))
                .collect(),
            None => named(&typed).collect(),
        }
    }

    pub(crate) fn village_name(&self, id: &Key) -> String {
        self.village(id).map_or_else(|| id.to_string(), |village| village.name.clone())
    }

    /// Not for changing its id, name or place.
    pub(crate) fn village_mut(&mut self, id: &Key) -> Option<&mut Village> {
        self.village_index(id).ok().and_then(|index| self.villages.get_mut(index))
    }

    pub(crate) fn add_village(&mut self, village: Village) {
        let Err(index) = self.village_index(&village.id) else { return };
        self.gazetteer.by_id.insert(fold(&village.id), village.id.clone());
        self.gazetteer.by_name.entry(fold(&village.name)).or_default().insert(village.id.clone());
        let label = format!("{} ({})", village.name, self.setting.map.places.key(village.at));
        self.gazetteer.by_place.entry(village.at).or_default().insert(village.id.clone(), label);
        self.villages.insert(index, village);
    }

    pub(crate) fn remove_village(&mut self, id: &Key) {
        let Ok(index) = self.village_index(id) else { return };
        let village = self.villages.remove(index);
        self.gazetteer.by_id.remove(&fold(id));
        self.gazetteer.by_name.entry(fold(&village.name)).or_default().remove(id);
        self.gazetteer.by_place.entry(village.at).or_default().remove(id);
    }

    fn village_index(&self, id: &Key) -> Result<usize, usize> {
        self.villages.binary_search_by(|village| village.id.cmp(id))
    }
}
