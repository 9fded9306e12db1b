//! A map in rows and columns, where every border exists without being listed.

use std::collections::BTreeSet;

use ecow::eco_format;
use index_vec::IndexVec;

use super::{
    MapKind,
    hex::{Direction, Side},
    square::Compass,
};
use crate::{
    model::{
        catalog::{PlaceId, TerrainId},
        key::{Key, Keyed},
        waters::WaterFault,
    },
    words::excerpt,
};

/// A column and a row, counted from 1 at the top left.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Cell {
    pub column: i32,
    pub row: i32,
}

#[derive(Clone, Copy, Debug)]
pub struct Size {
    /// Hexes or squares.
    pub kind: MapKind,
    pub width: i32,
    pub height: i32,
}

impl Size {
    pub(crate) fn cells(self) -> impl Iterator<Item = Cell> {
        (1..=self.width)
            .flat_map(move |column| (1..=self.height).map(move |row| Cell { column, row }))
    }

    /// A square is `C5`. A hex is column then row: `0305`, or `003005` on a map over 99 wide or
    /// high.
    pub fn key(self, cell @ Cell { column, row }: Cell) -> Key {
        let digits = self.digits();
        match self.kind {
            MapKind::Squares => cell.square_key().into(),
            _ => Key(eco_format!("{column:0digits$}{row:0digits$}")),
        }
    }

    fn digits(self) -> usize {
        if self.width.max(self.height) > 99 { 3 } else { 2 }
    }

    /// Counted row by row from 0. `None` off the map.
    pub fn position(self, Cell { column, row }: Cell) -> Option<usize> {
        let inside = (1..=self.width).contains(&column) && (1..=self.height).contains(&row);
        inside.then(|| ((row - 1) * self.width + column - 1) as usize)
    }
}

#[derive(Debug)]
pub struct Grid {
    pub size: Size,
    /// Those along the edge of the map too, where there is no border to carry them.
    pub rivers: BTreeSet<Side>,
    /// The terrain as the scenario drew it, kept so that it is saved the same way.
    pub(crate) drawing: Drawing,
    /// V1: it is a faction's own copy, with only what that has seen.
    pub(crate) is_partial: bool,
    cells: IndexVec<PlaceId, Cell>,
    /// Row by row.
    places: Vec<PlaceId>,
}

#[derive(Debug, Default)]
pub(crate) struct Drawing {
    pub rows: Vec<String>,
    pub legend: Keyed<Key>,
    /// Row by row.
    pub terrains: Vec<TerrainId>,
}

impl Grid {
    pub(crate) fn new(size: Size, drawing: Drawing, cells: IndexVec<PlaceId, Cell>) -> Self {
        let mut places = vec![PlaceId::new(0); cells.len()];
        for (place, position) in
            cells.iter_enumerated().filter_map(|(id, &cell)| Some((id, size.position(cell)?)))
        {
            places[position] = place;
        }
        Self { size, rivers: BTreeSet::new(), drawing, is_partial: false, cells, places }
    }

    pub(crate) fn places(&self) -> impl Iterator<Item = PlaceId> {
        self.cells.indices()
    }

    /// V1: with only the rivers beside known places.
    pub(crate) fn with_only(&self, is_known: &dyn Fn(PlaceId) -> bool) -> Self {
        let is_seen = |side: &Side| {
            side.banks().into_iter().filter_map(|(hex, _)| self.place(hex)).any(is_known)
        };
        let rivers = self.rivers.iter().copied().filter(is_seen).collect();
        Self {
            size: self.size,
            rivers,
            drawing: Drawing::default(),
            is_partial: true,
            cells: self.cells.clone(),
            places: self.places.clone(),
        }
    }

    pub fn cell(&self, place: PlaceId) -> Cell {
        self.cells[place]
    }

    /// `None` off the map.
    pub fn place(&self, cell: Cell) -> Option<PlaceId> {
        self.size.position(cell).map(|position| self.places[position])
    }

    pub fn beyond(&self, place: PlaceId, direction: Direction) -> Option<PlaceId> {
        self.place(self.cell(place).beyond(direction))
    }

    pub fn side(&self, place: PlaceId, direction: Direction) -> Side {
        Side::new(self.cell(place), direction)
    }

    /// No path between two places has fewer steps.
    pub(crate) fn distance(&self, a: PlaceId, b: PlaceId) -> i32 {
        let [a, b] = [a, b].map(|place| self.cell(place));
        match self.size.kind {
            MapKind::Squares => (a.column - b.column).abs().max((a.row - b.row).abs()),
            _ => a.hexes_to(b),
        }
    }

    /// The next square.
    pub fn towards(&self, place: PlaceId, way: Compass) -> Option<PlaceId> {
        self.place(self.cell(place).towards(way))
    }

    /// The way from one square to another that shares a side or a corner with it.
    pub fn way_to(&self, from: PlaceId, to: PlaceId) -> Option<Compass> {
        let [from, to] = [from, to].map(|place| self.cell(place));
        Compass::of_offset((to.column - from.column, to.row - from.row))
    }

    /// S1: squares that share only a corner touch where the scenario allows `diagonals`.
    pub(crate) fn touches(&self, a: PlaceId, b: PlaceId, diagonals: bool) -> bool {
        match self.size.kind {
            MapKind::Squares => {
                self.way_to(a, b).is_some_and(|way| diagonals || !way.is_diagonal())
            }
            _ => self.side_between(a, b).is_some(),
        }
    }

    /// `C5 (row 5, column 3)`, for finding it among a file's `rows`.
    pub(crate) fn describe(&self, place: PlaceId) -> String {
        let cell = self.cell(place);
        format!("{} (row {}, column {})", self.size.key(cell), cell.row, cell.column)
    }

    /// The side between two hexes that touch.
    pub fn side_between(&self, from: PlaceId, to: PlaceId) -> Option<Side> {
        let direction =
            Direction::ALL.iter().find(|&&direction| self.beyond(from, direction) == Some(to))?;
        Some(self.side(from, *direction))
    }

    /// `0203/NE`, named from a hex that is on the map.
    pub fn side_key(&self, side: Side) -> Key {
        let [near, far] = side.banks();
        let (hex, direction) = if self.place(near.0).is_some() { near } else { far };
        format!("{}/{}", self.size.key(hex), direction.word()).into()
    }

    /// Reads `0203/NE`.
    pub fn find_side(&self, typed: &str) -> Result<Side, WaterFault> {
        let malformed = || WaterFault::MalformedSide {
            typed: excerpt(typed),
            example: self.size.key(Cell { column: 2, row: 3 }),
        };
        let (hex, direction) = typed.split_once(['/', '\\']).ok_or_else(malformed)?;
        let (hex, digits) = (hex.trim(), self.size.digits());
        let numbers = hex.split_at_checked(digits).filter(|(_, row)| row.len() == digits);
        let cell = numbers.and_then(|(column, row)| {
            Some(Cell { column: column.parse().ok()?, row: row.parse().ok()? })
        });
        let cell = cell.ok_or_else(malformed)?;
        self.place(cell)
            .ok_or_else(|| WaterFault::NoSuchHex { hex: hex.to_owned(), size: self.size })?;
        Ok(Side::new(cell, direction.parse().map_err(WaterFault::UnknownSide)?))
    }

    pub(crate) fn drawn_terrain(&self, place: PlaceId) -> Option<TerrainId> {
        self.drawing.terrains.get(self.size.position(self.cell(place))?).copied()
    }
}
