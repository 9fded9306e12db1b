//! A set of spots, as one bit each, since a journey's planning floods every square on its way.

use super::spot::{SIDE, Spot};

/// A word for each column, with a bit for each row.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Area([u16; SIDE as usize]);

impl Area {
    pub(crate) const NONE: Self = Self([0; SIDE as usize]);
    pub(crate) const WHOLE: Self = Self([(1 << SIDE) - 1; SIDE as usize]);

    pub fn contains(&self, spot: Spot) -> bool {
        self.0[usize::from(spot.column)] & (1 << spot.row) != 0
    }

    /// By column, then row.
    pub fn iter(&self) -> impl Iterator<Item = Spot> {
        Spot::all().filter(|&spot| self.contains(spot))
    }

    pub(crate) fn and(self, other: Self) -> Self {
        Self(std::array::from_fn(|column| self.0[column] | other.0[column]))
    }

    pub(crate) fn without(self, other: Self) -> Self {
        Self(std::array::from_fn(|column| self.0[column] & !other.0[column]))
    }

    /// The spots of `within` that are in this area or share a side with it.
    pub(crate) fn fringe(self, within: Self) -> Self {
        Self(std::array::from_fn(|column| {
            let [west, own, east] = [column.wrapping_sub(1), column, column + 1]
                .map(|at| *self.0.get(at).unwrap_or(&0));
            (west | east | own | (own << 1) | (own >> 1)) & within.0[column]
        }))
    }

    /// The spots of `within` that are joined side to side with those of this area that are among
    /// them.
    pub(crate) fn flood(self, within: Self) -> Self {
        let mut area = Self(std::array::from_fn(|column| self.0[column] & within.0[column]));
        // Most squares have nothing in the way.
        if within == Self::WHOLE && area != Self::NONE {
            return within;
        }
        loop {
            match area.fringe(within) {
                wider if wider == area => return area,
                wider => area = wider,
            }
        }
    }
}

impl FromIterator<Spot> for Area {
    fn from_iter<I: IntoIterator<Item = Spot>>(spots: I) -> Self {
        let mut area = Self::default();
        spots.into_iter().for_each(|spot| area.0[usize::from(spot.column)] |= 1 << spot.row);
        area
    }
}
