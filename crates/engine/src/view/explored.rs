//! V1: `fog = "explored"`. Each faction gets a board of its own, on which the places that it has never seen have no
//! id, name, terrain or borders. Whatever is worked out on that board can't depend on them.

use std::{
    collections::{BTreeMap, BTreeSet},
    sync::Arc,
};

use super::places_in_sight;
use crate::{
    FactionId, PlaceId, TerrainId, World,
    army::StandingOrder,
    board::{Board, Holding, Setting},
    waterways::{Gazetteer, Village},
};

/// A place as it was when it was last seen.
#[derive(Clone, Debug)]
pub(crate) struct Recollection {
    pub turn: u32,
    pub holding: Holding,
    pub villages: Vec<Village>,
}

impl Recollection {
    pub fn of(board: &Board, place: PlaceId) -> Self {
        Self { turn: board.turn, holding: board.places[place], villages: board.villages_at(place).cloned().collect() }
    }
}

impl World {
    pub(crate) fn board_known_to(&self, faction: FactionId) -> &Board {
        self.known_boards[faction].get_or_init(|| {
            let mut known: BTreeMap<_, _> = self.realms[faction].memory.clone();
            let heard_from = self.places_heard_from(faction);
            known.extend(heard_from.iter().map(|&place| (place, Recollection::of(&self.board, place))));
            let mut board = Board {
                setting: Arc::new(self.setting().with_only(&|place| known.contains_key(&place))),
                turn: self.board.turn,
                places: self
                    .board
                    .places
                    .indices()
                    .map(|place| known.get(&place).map(|seen| seen.holding).unwrap_or_default())
                    .collect(),
                villages: Vec::new(),
                pontoons: self
                    .board
                    .pontoons
                    .iter()
                    .copied()
                    .filter(|bridge| heard_from.contains(&bridge.place))
                    .collect(),
                gazetteer: Gazetteer::default(),
                allies: self.board.allies.clone(),
                standings: self.board.standings.clone(),
                conclusion: None,
            };
            known.into_values().flat_map(|seen| seen.villages).for_each(|village| board.add_village(village));
            board
        })
    }

    /// Those in sight, and those where its side's villages and forts stand, its routes end or its armies are bound.
    pub(crate) fn places_heard_from(&self, faction: FactionId) -> BTreeSet<PlaceId> {
        let board = &self.board;
        let serving = self
            .routes
            .iter()
            .filter(|route| route.faction == faction || (route.is_approved() && board.friends(faction, route.faction)));
        let route_ends = serving.flat_map(|route| [&route.from, &route.to]).filter_map(|id| board.village(id));
        let villages =
            board.villages.iter().filter(|village| board.friends(faction, village.faction)).chain(route_ends);
        let forts = board.places.indices().filter(|&place| board.has_friendly_fort(faction, place));
        let goals = self.armies_of(faction).iter().filter_map(|army| match army.standing {
            Some(StandingOrder::Travel(goal)) if !self.realms[faction].memory.contains_key(&goal) => Some(goal),
            _ => None,
        });
        let mut places = BTreeSet::from_iter(places_in_sight(self, faction));
        places.extend(villages.map(|village| village.at).chain(forts).chain(goals));
        places
    }
}

impl Setting {
    fn with_only(&self, is_known: &dyn Fn(PlaceId) -> bool) -> Self {
        let blank = self.terrains.find(&self.rules.default_terrain).unwrap_or(TerrainId::new(0));
        Self {
            map: self.map.with_only(is_known, blank),
            name: self.name.clone(),
            tag: self.tag.clone(),
            description: self.description.clone(),
            rules: self.rules.clone(),
            terrains: self.terrains.clone(),
            units: self.units.clone(),
            factions: self.factions.clone(),
            seasons: self.seasons.clone(),
            victory: self.victory.clone(),
            ..*self
        }
    }
}
