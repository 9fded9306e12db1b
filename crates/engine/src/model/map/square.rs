//! S, T: squares, named as in a spreadsheet, and the eight ways out of one.

use super::grid::Cell;
use crate::words::vocabulary;

vocabulary! {
    /// Clockwise from the top.
    Compass, "direction" {
        N = "N",
        NE = "NE",
        E = "E",
        SE = "SE",
        S = "S",
        SW = "SW",
        W = "W",
        NW = "NW",
    }
}

impl Compass {
    /// Columns to the east, and rows to the south.
    pub fn offset(self) -> (i32, i32) {
        [(0, -1), (1, -1), (1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0), (-1, -1)][self as usize]
    }

    pub fn of_offset(offset: (i32, i32)) -> Option<Self> {
        Self::ALL.iter().copied().find(|way| way.offset() == offset)
    }

    pub fn is_diagonal(self) -> bool {
        self as usize % 2 == 1
    }

    pub fn name(self) -> &'static str {
        ["north", "north-east", "east", "south-east", "south", "south-west", "west", "north-west"]
            [self as usize]
    }

    /// Reads `NE`, `north-east` or `northeast`.
    pub(crate) fn read(typed: &str) -> Option<Self> {
        let typed = typed.replace('-', "");
        let is_it = |way: &Self| {
            way.word().eq_ignore_ascii_case(&typed)
                || way.name().replace('-', "").eq_ignore_ascii_case(&typed)
        };
        Self::ALL.iter().copied().find(is_it)
    }
}

impl Cell {
    /// The next square, which may be off the map.
    pub fn towards(self, way: Compass) -> Self {
        let (east, south) = way.offset();
        Self { column: self.column + east, row: self.row + south }
    }

    /// `C5`; after column `Z` comes `AA`.
    pub(crate) fn square_key(self) -> String {
        let mut letters = Vec::new();
        let mut column = self.column;
        while column > 0 {
            letters.insert(0, char::from(b'A' + ((column - 1) % 26) as u8));
            column = (column - 1) / 26;
        }
        format!("{}{}", String::from_iter(letters), self.row)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn columns_are_lettered_as_in_a_spreadsheet() {
        assert_eq!(
            [1, 26, 27, 702, 703].map(|column| Cell { column, row: 5 }.square_key()),
            ["A5", "Z5", "AA5", "ZZ5", "AAA5"]
        );
    }
}
