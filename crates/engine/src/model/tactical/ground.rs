//! T: a square's tactical map, and what each spot of it is underfoot.

use super::{
    area::Area,
    spot::{SIDE, Spot},
};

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
    const MARKS: [(char, Self); 5] = [
        ('.', Self::Open),
        ('~', Self::River),
        ('#', Self::Unfordable),
        ('^', Self::Mountain),
        ('=', Self::Crossing),
    ];

    pub(crate) fn of_mark(mark: char) -> Option<Self> {
        Self::MARKS.iter().find(|&&(known, _)| known == mark).map(|&(_, footing)| footing)
    }

    pub fn is_river(self) -> bool {
        matches!(self, Self::River | Self::Unfordable)
    }

    /// Neither river nor mountain.
    pub fn is_clear(self) -> bool {
        matches!(self, Self::Open | Self::Crossing)
    }
}

/// The spots of each footing, in the order of the marks.
#[derive(Clone, Debug, PartialEq)]
pub struct TacticalMap([Area; Footing::MARKS.len()]);

impl TacticalMap {
    pub const OPEN: Self = Self([Area::WHOLE, Area::NONE, Area::NONE, Area::NONE, Area::NONE]);

    pub(crate) fn rows(&self) -> Vec<String> {
        let mark = |spot| Footing::MARKS[self.at(spot) as usize].0;
        (0..SIDE)
            .map(|row| (0..SIDE).filter_map(|column| Spot::new(column, row)).map(mark).collect())
            .collect()
    }

    pub fn at(&self, spot: Spot) -> Footing {
        Footing::MARKS[self.0.iter().position(|area| area.contains(spot)).unwrap_or(0)].1
    }

    /// The spot nearest the centre that an army can stand on, open ground for choice. New armies
    /// start there.
    pub(crate) fn heart(&self) -> Spot {
        if self.at(Spot::CENTRE).is_clear() {
            return Spot::CENTRE;
        }
        let unfit = |spot| (self.at(spot).is_river(), !self.at(spot).is_clear());
        Spot::all()
            .min_by_key(|&spot| (unfit(spot), spot.distance(Spot::CENTRE)))
            .unwrap_or_default()
    }

    pub(crate) fn area(&self, belongs: impl Fn(Footing) -> bool) -> Area {
        let areas = Footing::MARKS.iter().zip(self.0).filter(|((_, footing), _)| belongs(*footing));
        areas.map(|(_, area)| area).fold(Area::NONE, Area::and)
    }

    pub(crate) fn set(&mut self, spot: Spot, footing: Footing) {
        let spot = Area::from_iter([spot]);
        self.0 = self.0.map(|area| area.without(spot));
        self.0[footing as usize] = self.0[footing as usize].and(spot);
    }
}
