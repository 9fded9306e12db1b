//! C: the campaign around the battles: money, seasons, alliances, and how it all ends.

mod newcomer;
mod seasons;
mod victory;

use std::collections::BTreeMap;

pub use self::{
    newcomer::Newcomer,
    seasons::Season,
    victory::{Conclusion, How, Victory},
};
use crate::{
    FactionId, PlaceId, UnitId,
    board::{Board, Ground},
    rules::Trait,
    view::Recollection,
    words::vocabulary,
};

pub(crate) const LARGEST_TREASURY: u64 = 1_000_000_000_000_000;

vocabulary! {
    /// Whether a faction is still in the game. Everybody knows this.
    #[derive(Default)]
    Standing, "standing" {
        #[default]
        Playing = "playing",
        /// Its armies stay where they are and defend, like independents.
        Resigned = "resigned",
        /// It has nothing left.
        Eliminated = "eliminated",
    }
}

/// What only a faction itself knows of its affairs.
#[derive(Clone, Debug, Default)]
pub(crate) struct Realm {
    pub treasury: u64,
    /// C4: those to whom it has offered an alliance, sorted.
    pub offers: Vec<FactionId>,
    /// V1: under `explored` fog, each place as it was last seen.
    pub memory: BTreeMap<PlaceId, Recollection>,
}

impl Board {
    /// The factions that have a player and can still win.
    pub fn contenders(&self) -> impl Iterator<Item = FactionId> {
        self.setting.players().filter(|&faction| self.standings[faction] == Standing::Playing)
    }

    /// Whether a faction still has orders to give.
    pub fn is_playing(&self, faction: FactionId) -> bool {
        self.standings[faction] == Standing::Playing && self.conclusion.is_none()
    }

    /// C1: what a place and its villages yield to a faction in a turn.
    pub(crate) fn income(&self, faction: FactionId, place: PlaceId, unrest: u16) -> u64 {
        let figures = &self.setting.rules.economy;
        let land = (self.places[place].owner == Some(faction)).then(|| self.setting.map.places[place].income);
        let villages = self.villages_at(place).filter(|village| village.faction == faction);
        let villages = villages.map(|village| {
            figures.village.saturating_add(if village.meeting_house { figures.meeting_house } else { 0 })
        });
        villages.chain(land).map(u64::from).sum::<u64>() * u64::from(100 - unrest.min(100)) / 100
    }

    /// C1: whether a faction has a fort or a village in a place that no enemy owns.
    pub(crate) fn recruits_at(&self, faction: FactionId, place: PlaceId) -> bool {
        let has_site = self.places[place].fort == Some(faction)
            || self.villages_at(place).any(|village| village.faction == faction);
        has_site && self.ground(faction, place) != Ground::Enemy
    }

    /// C1: whether a unit type can be recruited in a place. The reason follows the type's id.
    pub(crate) fn can_raise(&self, unit: UnitId, place: PlaceId) -> Result<(), &'static str> {
        let (setting, unit) = (&self.setting, &self.setting.units[unit]);
        let breathes_water = unit.traits.has_any(&[Trait::Amphibious, Trait::PoorAmphibian, Trait::Aquatic]);
        match setting.terrain(place).sea {
            _ if unit.cost == 0 => Err("can't be recruited"),
            true if !breathes_water && !unit.is_vessel() => Err("can't be raised in the sea"),
            false if unit.traits.has(Trait::Aquatic) => Err("can't be raised on land"),
            false if unit.is_vessel() && !setting.is_waterside(place) => Err("is built only beside a river or a coast"),
            _ => Ok(()),
        }
    }
}
