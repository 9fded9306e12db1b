//! T1: a spot on a tactical map.

use std::{fmt, str::FromStr};

use serde::{Deserialize, Serialize};

use crate::{
    model::{catalog::PlaceId, map::Compass},
    words::{excerpt, fold},
};

/// Spots along each edge.
pub const SIDE: i32 = 15;
pub(crate) const LAST: i32 = SIDE - 1;

/// Written column-row, from `0-0` in the north-west. Sorts by column, then row, which is how T6
/// breaks ties.
#[derive(
    Clone,
    Copy,
    Debug,
    PartialEq,
    Eq,
    PartialOrd,
    Ord,
    Hash,
    Serialize,
    Deserialize,
    schemars::JsonSchema,
)]
#[serde(try_from = "String", into = "String")]
pub struct Spot {
    pub(crate) column: u8,
    pub(crate) row: u8,
}

impl Spot {
    /// Where every army stands on a map without tactical maps.
    pub(crate) const CENTRE: Self = Self { column: 7, row: 7 };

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
        let along = |offset: i32| {
            if offset == 0 { 0..=LAST } else { offset.max(0) * LAST..=offset.max(0) * LAST }
        };
        let (east, south) = way.offset();
        along(east)
            .flat_map(move |column| along(south).filter_map(move |row| Self::new(column, row)))
    }

    /// The square of the distance, which orders spots as the distance does.
    pub(crate) fn distance(self, other: Self) -> i32 {
        (self.column() - other.column()).pow(2) + (self.row() - other.row()).pow(2)
    }

    /// The spot of the next square that lies just over the edge or corner.
    pub(crate) fn facing(self, way: Compass) -> Self {
        let (east, south) = way.offset();
        Self::new((self.column() + east).rem_euclid(SIDE), (self.row() + south).rem_euclid(SIDE))
            .unwrap_or(self)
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

/// What was typed for a spot, and is none.
#[derive(Clone, Debug, PartialEq)]
pub struct NoSpot(String);

/// Worded here rather than in `text`, because serde wants a message from whatever reads a value.
impl fmt::Display for NoSpot {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "`{}` is no spot; write column-row, from `0-0` to `14-14`", self.0)
    }
}

impl FromStr for Spot {
    type Err = NoSpot;

    fn from_str(typed: &str) -> Result<Self, NoSpot> {
        let folded = fold(typed);
        let spot = folded.split_once('-').and_then(|(column, row)| {
            Self::new(column.trim().parse().ok()?, row.trim().parse().ok()?)
        });
        spot.ok_or_else(|| NoSpot(excerpt(typed)))
    }
}

impl TryFrom<String> for Spot {
    type Error = NoSpot;

    fn try_from(typed: String) -> Result<Self, NoSpot> {
        typed.parse()
    }
}

/// T1: where battles are fought. Without tactical maps, it says no more than the place does.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Location {
    pub place: PlaceId,
    pub spot: Spot,
}
