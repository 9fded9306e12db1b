//! T: a square's tactical map, and what each spot of it is underfoot.

use super::{Area, SIDE, Spot};
use crate::{PlaceId, board::Board, words::excerpt};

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
    pub(crate) fn heart(&self) -> Spot {
        if self.at(Spot::CENTRE).is_clear() {
            return Spot::CENTRE;
        }
        let unfit = |spot| (self.at(spot).is_river(), !self.at(spot).is_clear());
        Spot::all().min_by_key(|&spot| (unfit(spot), spot.distance(Spot::CENTRE))).unwrap_or_default()
    }

    pub(super) fn area(&self, belongs: impl Fn(Footing) -> bool) -> Area {
        Spot::all().filter(|&spot| belongs(self.at(spot))).collect()
    }

    pub(super) fn set(&mut self, spot: Spot, footing: Footing) {
        self.0[spot.index()] = footing;
    }
}

/// T8: a tactical map as one side finds it this turn.
#[derive(Clone)]
pub(crate) struct Field {
    pub(super) map: TacticalMap,
    /// River spots that are fords only while a transport waits beside them, so that nobody can stay on one.
    pub(super) ferried: Area,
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
