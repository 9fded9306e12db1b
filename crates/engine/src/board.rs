//! What every player knows: the rules, the map, and who holds what.

use std::{collections::BTreeSet, sync::Arc};

use index_vec::IndexVec;

use crate::{
    Catalog, FactionId, Key, PlaceId, TerrainId, UnitId,
    campaign::{Conclusion, Season, Standing, Victory},
    map::{Feature, Map},
    rules::{Preset, Rules, Terrain, Unit},
    tactical::Location,
    waterways::{Gazetteer, Village},
    words::{excerpt, list, unknown},
};

/// The part of a campaign that no turn changes.
#[derive(Debug)]
pub struct Setting {
    pub name: String,
    /// The word after `ORDERS`.
    pub tag: Key,
    pub description: Option<String>,
    pub preset: Preset,
    pub rules: Rules,
    pub terrains: Catalog<TerrainId, Terrain>,
    pub units: Catalog<UnitId, Unit>,
    pub factions: Catalog<FactionId, Faction>,
    pub map: Map,
    pub seasons: Vec<Season>,
    pub victory: Victory,
    pub(crate) militia: UnitId,
}

#[derive(Clone, Debug)]
pub struct Faction {
    pub name: String,
    /// `#rrggbb`, if the scenario chose one.
    pub colour: Option<String>,
    /// G2: it has no player.
    pub independent: bool,
}

impl Setting {
    pub fn terrain(&self, place: PlaceId) -> &Terrain {
        &self.terrains[self.map.places[place].terrain]
    }

    pub fn terrain_key(&self, place: PlaceId) -> &Key {
        self.terrains.key(self.map.places[place].terrain)
    }

    /// Beside a river or a coast.
    pub fn is_waterside(&self, place: PlaceId) -> bool {
        self.map.borders(place).iter().any(|border| border.features.has(Feature::River) || self.terrain(border.to).sea)
    }

    pub fn place_key(&self, place: PlaceId) -> Key {
        self.map.places.key(place).clone()
    }

    pub fn faction_key(&self, faction: FactionId) -> Key {
        self.factions.key(faction).clone()
    }

    /// The factions that have a player.
    pub fn players(&self) -> impl Iterator<Item = FactionId> {
        self.factions.iter().filter(|(_, faction)| !faction.independent).map(|(id, _)| id)
    }
}

#[derive(Clone, Debug)]
pub struct Board {
    pub setting: Arc<Setting>,
    /// The turn to be played next.
    pub turn: u32,
    pub places: IndexVec<PlaceId, Holding>,
    /// Sorted by id.
    pub villages: Vec<Village>,
    pub standings: IndexVec<FactionId, Standing>,
    /// C5: set once the campaign is over.
    pub conclusion: Option<Conclusion>,
    /// T8: the pontoon bridges.
    pub(crate) pontoons: BTreeSet<Location>,
    pub(crate) gazetteer: Gazetteer,
    pub(crate) allies: IndexVec<FactionId, Vec<FactionId>>,
}

/// The public state of a place.
#[derive(Clone, Copy, Debug, Default)]
pub struct Holding {
    pub owner: Option<FactionId>,
    /// Who holds the fort, if there is one.
    pub fort: Option<FactionId>,
    pub heat: i8,
    pub snow: bool,
}

/// G2: what a place is to a faction.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ground {
    Friendly,
    Enemy,
    Unowned,
}

impl Board {
    /// Whether two factions are the same or allies.
    pub fn friends(&self, a: FactionId, b: FactionId) -> bool {
        a == b || self.allies[a].contains(&b)
    }

    pub fn ground(&self, faction: FactionId, place: PlaceId) -> Ground {
        match self.places[place].owner {
            Some(owner) if self.friends(faction, owner) => Ground::Friendly,
            Some(_) => Ground::Enemy,
            None => Ground::Unowned,
        }
    }

    /// H7: whether a river between two places would be ice.
    pub fn is_frozen(&self, a: PlaceId, b: PlaceId) -> bool {
        self.places[a].heat.max(self.places[b].heat) <= self.setting.rules.river_freezes_at
    }

    /// The one place that a GM means by an id, a name, or a village there.
    pub fn place_named(&self, typed: &str) -> Result<PlaceId, String> {
        let map = &self.setting.map;
        let mut found = map.lookup(typed);
        if found.is_empty() {
            found.extend(self.villages_called(typed).iter().map(|village| village.at));
        }
        match found[..] {
            [place] => Ok(place),
            [] => {
                let names = map.places.iter().filter_map(|(_, place)| place.name.as_deref());
                Err(unknown("place", typed, names.chain(map.places.keys())))
            }
            _ => {
                let ids: Vec<_> = found.iter().take(20).map(|&place| format!("`{}`", map.places.key(place))).collect();
                Err(format!("several places are called `{}`; use its id: {}", excerpt(typed), list(&ids, "or")))
            }
        }
    }

    pub(crate) fn is_friendly(&self, faction: FactionId, place: PlaceId) -> bool {
        self.ground(faction, place) == Ground::Friendly
    }

    pub(crate) fn has_friendly_fort(&self, faction: FactionId, place: PlaceId) -> bool {
        self.places[place].fort.is_some_and(|holder| self.friends(faction, holder))
    }
}
