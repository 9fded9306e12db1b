//! The part of a campaign that no turn changes.

use super::{
    Few,
    catalog::{Catalog, FactionId, PlaceId, TerrainId, UnitId},
    figures::{Preset, Rules, Terrain},
    key::Key,
    map::{Feature, Map},
    seasons::Season,
    tactical::{Location, Spot, TacticalMap},
    unit::Unit,
    victory::Victory,
};

use std::collections::BTreeSet;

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
    /// What one and what several of each type are called, since most sentences need it.
    pub(crate) unit_names: Catalog<UnitId, [String; 2]>,
    /// Sorted. None unless there are markets.
    pub(crate) wares: Vec<Key>,
}

#[derive(Clone, Debug)]
pub struct Faction {
    pub name: String,
    /// `#rrggbb`, if the scenario chose one.
    pub colour: Option<String>,
    /// G2: it has no player.
    pub independent: bool,
    /// J1: the only unit types that it can recruit, if it can't recruit all.
    pub recruits: Option<Vec<UnitId>>,
    /// J1: for its own player alone.
    pub(crate) briefing: Option<String>,
    /// J1: further ways to win, which only its team knows.
    pub(crate) victory: Victory,
    /// J2: the name of its team.
    pub team: Option<Key>,
    /// All of that team, sorted. A faction without one is a team by itself.
    pub(crate) members: Few<FactionId>,
    /// J6: the last turn for which its borders are closed, both ways.
    pub peace_until: u32,
}

impl Setting {
    pub fn terrain(&self, place: PlaceId) -> &Terrain {
        &self.terrains[self.map.terrain_of[place]]
    }

    pub fn terrain_key(&self, place: PlaceId) -> &Key {
        self.terrains.key(self.map.terrain_of[place])
    }

    /// Beside a river or a coast.
    pub fn is_waterside(&self, place: PlaceId) -> bool {
        self.map
            .borders(place)
            .iter()
            .any(|border| border.features.has(Feature::River) || self.terrain(border.to).sea)
    }

    pub fn place_key(&self, place: PlaceId) -> Key {
        self.map.places.key(place).clone()
    }

    pub fn faction_key(&self, faction: FactionId) -> Key {
        self.factions.key(faction).clone()
    }

    /// What so many of a unit type are called.
    pub fn unit_name(&self, unit: UnitId, count: u64) -> &str {
        &self.unit_names[unit][usize::from(count != 1)]
    }

    /// The factions that have a player.
    pub fn players(&self) -> impl Iterator<Item = FactionId> {
        self.factions.iter().filter(|(_, faction)| !faction.independent).map(|(id, _)| id)
    }

    /// J2: a faction and its team-mates.
    pub fn team(&self, faction: FactionId) -> &[FactionId] {
        &self.factions[faction].members
    }

    /// The same for every member of a team, so that they can be grouped by it.
    pub(crate) fn team_id(&self, faction: FactionId) -> FactionId {
        self.team(faction)[0]
    }

    pub fn are_one_team(&self, a: FactionId, b: FactionId) -> bool {
        self.team_id(a) == self.team_id(b)
    }

    /// C5, J1: everybody's conditions, and then those of a faction's team.
    pub fn ways_to_win(&self, faction: FactionId) -> impl Iterator<Item = &Victory> + Clone {
        std::iter::once(&self.victory)
            .chain(self.team(faction).iter().map(|&mate| &self.factions[mate].victory))
    }

    /// The places that a reader would hold to win. The GM has those of every faction.
    pub fn goals(&self, reader: Option<FactionId>) -> BTreeSet<PlaceId> {
        let factions =
            self.factions.ids().filter(|&one| reader.is_none_or(|own| self.are_one_team(own, one)));
        let all = factions.map(|one| &self.factions[one].victory).chain([&self.victory]);
        all.flat_map(|victory| &victory.hold).filter_map(|key| self.map.places.find(key)).collect()
    }

    /// The places that count towards a share of the map.
    pub(crate) fn land(&self) -> impl Iterator<Item = PlaceId> {
        self.map.places.ids().filter(|&place| self.terrain(place).is_land())
    }

    /// Whether the campaign is played on two scales.
    pub fn is_tactical(&self) -> bool {
        self.rules.tactical.maps
    }

    /// A spot as files and reports give it: only on two scales.
    pub fn spot(&self, spot: Spot) -> Option<Spot> {
        self.is_tactical().then_some(spot)
    }

    /// Tells a location's dice from any other's.
    pub(crate) fn location_key(&self, Location { place, spot }: Location) -> Key {
        self.spot(spot).map_or_else(
            || self.place_key(place),
            |spot| format!("{} {spot}", self.place_key(place)).into(),
        )
    }

    /// A square's tactical map, without any pontoon bridges.
    pub fn tactical_map(&self, place: PlaceId) -> &TacticalMap {
        self.map.places[place].tactical.as_deref().unwrap_or(&TacticalMap::OPEN)
    }

    /// V1: as it is to somebody who knows only some places.
    pub(crate) fn with_only(&self, is_known: &dyn Fn(PlaceId) -> bool) -> Self {
        let blank = self.terrains.find(&self.rules.default_terrain).unwrap_or(TerrainId::new(0));
        Self {
            map: self.map.with_only(is_known, blank),
            name: self.name.clone(),
            tag: self.tag.clone(),
            description: self.description.clone(),
            rules: self.rules.clone(),
            terrains: self.terrains.clone(),
            units: self.units.clone(),
            unit_names: self.unit_names.clone(),
            factions: self.factions.clone(),
            seasons: self.seasons.clone(),
            victory: self.victory.clone(),
            wares: self.wares.clone(),
            ..*self
        }
    }
}
