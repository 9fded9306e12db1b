//! What every player knows: the rules, the map, and who holds what.

use std::{collections::BTreeSet, sync::Arc};

use index_vec::IndexVec;

use super::{
    catalog::{FactionId, PlaceId},
    realm::FactionStatus,
    setting::Setting,
    tactical::Location,
    victory::Conclusion,
    village::{Gazetteer, Village},
};

#[derive(Clone, Debug)]
pub struct Board {
    pub setting: Arc<Setting>,
    /// The turn to be played next.
    pub turn: u32,
    pub places: IndexVec<PlaceId, Holding>,
    /// Sorted by id.
    pub villages: Vec<Village>,
    pub statuses: IndexVec<FactionId, FactionStatus>,
    pub progress: IndexVec<FactionId, Progress>,
    /// C5: set once the campaign is over.
    pub conclusion: Option<Conclusion>,
    /// T8: the pontoon bridges.
    pub(crate) pontoons: BTreeSet<Location>,
    pub(crate) gazetteer: Gazetteer,
    pub(crate) allies: IndexVec<FactionId, Vec<FactionId>>,
}

/// How near a faction is to winning.
#[derive(Clone, Copy, Debug, Default)]
pub struct Progress {
    /// L4: for how many turns running it has held enough.
    pub held: u8,
    /// M3: all the gold that it has taken in sales.
    pub sales: u64,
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
        self.ground_of(faction, self.places[place].owner)
    }

    /// What a place with such an owner is to a faction.
    pub(crate) fn ground_of(&self, faction: FactionId, owner: Option<FactionId>) -> Ground {
        match owner {
            Some(owner) if self.friends(faction, owner) => Ground::Friendly,
            Some(_) => Ground::Enemy,
            None => Ground::Unowned,
        }
    }

    /// H7: whether a river between two places would be ice.
    pub fn is_frozen(&self, a: PlaceId, b: PlaceId) -> bool {
        self.places[a].heat.max(self.places[b].heat) <= self.setting.rules.river_freezes_at
    }

    /// The places that somebody may mean by an id, a name, or else a village there.
    pub fn places_called(&self, typed: &str) -> Vec<PlaceId> {
        let places = self.setting.map.lookup(typed);
        let villages = || self.villages_called(typed).iter().map(|village| village.at).collect();
        if places.is_empty() { villages() } else { places }
    }

    /// The factions that have a player and can still win.
    pub fn contenders(&self) -> impl Iterator<Item = FactionId> {
        self.setting.players().filter(|&faction| self.statuses[faction] == FactionStatus::Playing)
    }

    /// Whether a faction still has orders to give.
    pub fn is_playing(&self, faction: FactionId) -> bool {
        self.statuses[faction] == FactionStatus::Playing && self.conclusion.is_none()
    }

    /// J6: whether a faction's borders are still closed.
    pub fn is_at_peace(&self, faction: FactionId) -> bool {
        self.setting.factions[faction].peace_until >= self.turn
    }

    /// J6: whether a peace keeps a faction's armies out of a place.
    pub(crate) fn is_closed_by_peace(&self, faction: FactionId, place: PlaceId) -> bool {
        self.places[place].owner.is_some_and(|owner| {
            (self.is_at_peace(owner) || self.is_at_peace(faction))
                && !self.setting.factions[owner].independent
                && !self.friends(faction, owner)
        })
    }

    pub(crate) fn is_friendly(&self, faction: FactionId, place: PlaceId) -> bool {
        self.ground(faction, place) == Ground::Friendly
    }

    /// Whoever has the land, the fort or a village in a place, once for each.
    pub(crate) fn holders(&self, place: PlaceId) -> impl Iterator<Item = FactionId> {
        let Holding { owner, fort, .. } = self.places[place];
        let villagers = self.villages_at(place).map(|village| village.faction);
        owner.into_iter().chain(fort).chain(villagers)
    }

    /// Whether a faction has a fort or a village of its own in a place.
    pub(crate) fn has_seat(&self, faction: FactionId, place: PlaceId) -> bool {
        self.places[place].fort == Some(faction)
            || self.villages_at(place).any(|village| village.faction == faction)
    }

    pub(crate) fn has_friendly_fort(&self, faction: FactionId, place: PlaceId) -> bool {
        self.places[place].fort.is_some_and(|holder| self.friends(faction, holder))
    }
}
