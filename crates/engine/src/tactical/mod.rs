//! T: the tactical map inside each square, and moving on it and off it.

mod area;
mod banks;
mod generate;
mod ground;
mod march;
mod shift;
mod spot;

use std::borrow::Cow;

pub use self::{
    area::Area,
    generate::CourseKind,
    ground::{Footing, TacticalMap},
    march::Marcher,
    spot::{Location, SIDE, Spot},
};
pub(crate) use self::{
    generate::{Course, generate},
    ground::Field,
    shift::Shifts,
};
use crate::{
    Key, PlaceId,
    army::Army,
    board::{Board, Setting},
    report::wording::on_spot,
    rules::Trait,
};

impl Setting {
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
        self.spot(spot).map_or_else(|| self.place_key(place), |spot| format!("{} {spot}", self.place_key(place)).into())
    }

    /// A square's tactical map, without any pontoon bridges.
    pub fn tactical_map(&self, place: PlaceId) -> &TacticalMap {
        self.map.places[place].tactical.as_deref().unwrap_or(&TacticalMap::OPEN)
    }
}

impl Board {
    /// A square's tactical map, with its pontoon bridges.
    pub fn tactical_map(&self, place: PlaceId) -> TacticalMap {
        let mut map = self.setting.tactical_map(place).clone();
        self.pontoons_at(place).for_each(|spot| map.set(spot, Footing::Crossing));
        map
    }

    /// What to call a location in a sentence.
    pub fn label_at(&self, Location { place, spot }: Location) -> Cow<'_, str> {
        on_spot(self.label(place), self.setting.spot(spot))
    }

    pub(crate) fn pontoons_at(&self, place: PlaceId) -> impl Iterator<Item = Spot> {
        let from = self.pontoons.range(Location { place, spot: Spot { column: 0, row: 0 } }..);
        from.take_while(move |bridge| bridge.place == place).map(|bridge| bridge.spot)
    }
}

impl Army {
    pub fn location(&self) -> Location {
        Location { place: self.at, spot: self.spot }
    }

    /// T7: whether it has any unit that is not an HQ.
    pub(crate) fn is_combatant(&self, setting: &Setting) -> bool {
        self.units(setting).any(|unit| !unit.traits.has(Trait::Hq))
    }

    /// T8: one unit with such a trait is enough.
    pub(crate) fn has_unit_with(&self, wanted: Trait, setting: &Setting) -> bool {
        self.units(setting).any(|unit| unit.traits.has(wanted))
    }
}
