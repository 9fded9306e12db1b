//! T: the tactical map inside each square, and moving on it and off it.

mod area;
mod banks;
mod generate;
mod march;
mod shift;

use std::{borrow::Cow, fmt};

use serde::{Deserialize, Serialize};

pub use self::{area::Area, generate::CourseKind, march::Marcher};
pub(crate) use self::{
    generate::{Course, generate},
    shift::Shifts,
};
use crate::{
    Key, PlaceId,
    army::Army,
    board::{Board, Setting},
    map::Compass,
    report::wording::on_spot,
    rules::Trait,
    words::{excerpt, fold},
};

/// Spots along each edge.
pub const SIDE: i32 = 15;
const LAST: i32 = SIDE - 1;

/// Written column-row, from `0-0` in the north-west. Sorts by column, then row, which is how T6 breaks ties.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, schemars::JsonSchema)]
#[serde(try_from = "String", into = "String")]
pub struct Spot {
    column: u8,
    row: u8,
}

impl Spot {
    /// Where every army stands on a map without tactical maps.
    pub const CENTRE: Self = Self { column: 7, row: 7 };

    pub fn new(column: i32, row: i32) -> Option<Self> {
        ((0..SIDE).contains(&column) && (0..SIDE).contains(&row))
            .then_some(Self { column: column as u8, row: row as u8 })
    }

    pub fn all() -> impl Iterator<Item = Self> {
        (0..SIDE).flat_map(|column| (0..SIDE).filter_map(move |row| Self::new(column, row)))
    }

    pub fn column(self) -> i32 {
        self.column.into()
    }

    pub fn row(self) -> i32 {
        self.row.into()
    }

    pub fn towards(self, way: Compass) -> Option<Self> {
        let (east, south) = way.offset();
        Self::new(self.column() + east, self.row() + south)
    }

    /// The eight around it, or fewer at an edge.
    pub fn around(self) -> impl Iterator<Item = Self> {
        Compass::ALL.iter().filter_map(move |&way| self.towards(way))
    }

    /// The spots along an edge, or the one in a corner, by column and then row.
    pub(crate) fn edge(way: Compass) -> impl Iterator<Item = Self> {
        let along = |offset: i32| if offset == 0 { 0..=LAST } else { offset.max(0) * LAST..=offset.max(0) * LAST };
        let (east, south) = way.offset();
        along(east).flat_map(move |column| along(south).filter_map(move |row| Self::new(column, row)))
    }

    /// The square of the distance, which orders spots as the distance does.
    fn distance(self, other: Self) -> i32 {
        (self.column() - other.column()).pow(2) + (self.row() - other.row()).pow(2)
    }

    /// The spot of the next square that lies just over the edge or corner.
    pub(crate) fn facing(self, way: Compass) -> Self {
        let (east, south) = way.offset();
        Self::new((self.column() + east).rem_euclid(SIDE), (self.row() + south).rem_euclid(SIDE)).unwrap_or(self)
    }

    /// Whether it is within so many spots of the edge, or of both edges, that a way leaves by.
    pub(crate) fn is_near(self, way: Compass, within: i32) -> bool {
        let near = |position, offset| match offset {
            0 => true,
            ..0 => position <= within,
            _ => position >= LAST - within,
        };
        near(self.column(), way.offset().0) && near(self.row(), way.offset().1)
    }

    fn index(self) -> usize {
        (self.row() * SIDE + self.column()) as usize
    }
}

impl Default for Spot {
    fn default() -> Self {
        Self::CENTRE
    }
}

impl fmt::Display for Spot {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}-{}", self.column, self.row)
    }
}

impl From<Spot> for String {
    fn from(spot: Spot) -> Self {
        spot.to_string()
    }
}

impl TryFrom<String> for Spot {
    type Error = String;

    fn try_from(typed: String) -> Result<Self, String> {
        let folded = fold(&typed);
        let spot = folded
            .split_once('-')
            .and_then(|(column, row)| Self::new(column.trim().parse().ok()?, row.trim().parse().ok()?));
        spot.ok_or_else(|| format!("`{}` is no spot; write column-row, from `0-0` to `14-14`", excerpt(&typed)))
    }
}

/// T1: where battles are fought. Without tactical maps, it says no more than the place does.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Location {
    pub place: PlaceId,
    pub spot: Spot,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Footing {
    Open,
    River,
    Unfordable,
    Mountain,
    /// A ford or a bridge.
    Crossing,
}

impl Footing {
    const MARKS: [(char, Self); 5] =
        [('.', Self::Open), ('~', Self::River), ('#', Self::Unfordable), ('^', Self::Mountain), ('=', Self::Crossing)];

    pub fn is_river(self) -> bool {
        matches!(self, Self::River | Self::Unfordable)
    }

    /// Neither river nor mountain.
    pub fn is_clear(self) -> bool {
        matches!(self, Self::Open | Self::Crossing)
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct TacticalMap([Footing; (SIDE * SIDE) as usize]);

impl TacticalMap {
    pub const OPEN: Self = Self([Footing::Open; (SIDE * SIDE) as usize]);

    /// Rows and columns are counted from 0 in its messages, as they are in spots.
    pub(crate) fn read(rows: &[String]) -> Result<Self, (Option<usize>, String)> {
        if rows.len() != SIDE as usize {
            return Err((
                None,
                format!("a tactical map has {SIDE} rows of {SIDE} columns, and this has {} rows", rows.len()),
            ));
        }
        let mut map = Self::OPEN;
        for (row, marks) in rows.iter().enumerate() {
            let columns = marks.chars().count();
            if columns != SIDE as usize {
                return Err((Some(row), format!("row {row} has {columns} columns, and a tactical map has {SIDE}")));
            }
            for (column, mark) in marks.chars().enumerate() {
                let footing = Footing::MARKS.iter().find(|&&(known, _)| known == mark);
                let unknown = || {
                    format!(
                        "row {row}, column {column}: `{}` is none of `.`, `~`, `#`, `^` and `=`",
                        excerpt(&mark.to_string())
                    )
                };
                map.0[row * SIDE as usize + column] = footing.ok_or_else(|| (Some(row), unknown()))?.1;
            }
        }
        Ok(map)
    }

    pub(crate) fn rows(&self) -> Vec<String> {
        let mark = |footing: &Footing| {
            Footing::MARKS.iter().find(|(_, known)| known == footing).map_or('.', |&(mark, _)| mark)
        };
        self.0.chunks(SIDE as usize).map(|row| row.iter().map(mark).collect()).collect()
    }

    pub fn at(&self, spot: Spot) -> Footing {
        self.0[spot.index()]
    }

    /// The spot nearest the centre that an army can stand on, open ground for choice. New armies start there.
    pub fn heart(&self) -> Spot {
        if self.at(Spot::CENTRE).is_clear() {
            return Spot::CENTRE;
        }
        let unfit = |spot| (self.at(spot).is_river(), !self.at(spot).is_clear());
        Spot::all().min_by_key(|&spot| (unfit(spot), spot.distance(Spot::CENTRE))).unwrap_or_default()
    }

    fn area(&self, belongs: impl Fn(Footing) -> bool) -> Area {
        Spot::all().filter(|&spot| belongs(self.at(spot))).collect()
    }

    fn set(&mut self, spot: Spot, footing: Footing) {
        self.0[spot.index()] = footing;
    }
}

/// T8: a tactical map as one side finds it this turn.
#[derive(Clone)]
pub(crate) struct Field {
    map: TacticalMap,
    /// River spots that are fords only while a transport waits beside them, so that nobody can stay on one.
    ferried: Area,
}

impl Field {
    /// `ferries` are the spots of the side's river transports that stay put.
    pub fn new(board: &Board, place: PlaceId, ferries: impl IntoIterator<Item = Spot>) -> Self {
        let mut map = board.tactical_map(place);
        let ferried: Area =
            ferries.into_iter().flat_map(Spot::around).filter(|&spot| map.at(spot).is_river()).collect();
        ferried.iter().for_each(|spot| map.set(spot, Footing::Crossing));
        Self { map, ferried }
    }
}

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

    pub fn pontoons_at(&self, place: PlaceId) -> impl Iterator<Item = Spot> {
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
