//! T3 to T5: the part of a tactical map that an army can march from, and where that leads.

use super::field::Field;
use crate::model::{Area, Compass, Footing, LAST, Spot};

impl Field {
    /// T3: the open spots joined side to side with one, and the fords that touch them. From a ford
    /// that is every bank that the ford touches, and from a mountain none.
    pub(super) fn bank(&self, spot: Spot) -> Area {
        let [open, crossings] =
            [Footing::Open, Footing::Crossing].map(|wanted| self.map.area(|one| one == wanted));
        let start = Area::from_iter([spot]);
        let ford = start.flood(crossings);
        let bank = start.and(ford.fringe(open)).flood(open);
        bank.and(ford).and(bank.fringe(crossings).flood(crossings))
    }

    /// T5: with no enemy about, only an unbridged, unfordable river divides.
    pub(crate) fn range(&self, spot: Spot) -> Area {
        Area::from_iter([spot]).flood(self.map.area(|footing| footing != Footing::Unfordable))
    }

    /// P3: the same without the banks that some enemies stand on.
    pub(crate) fn range_clear_of(&self, spot: Spot, enemies: impl Iterator<Item = Spot>) -> Area {
        let held = enemies.map(|enemy| self.bank(enemy)).fold(Area::default(), Area::and);
        Area::from_iter([spot])
            .flood(self.map.area(|footing| footing != Footing::Unfordable).without(held))
    }

    /// T4: whether a bank touches an edge, or holds a corner.
    pub(super) fn leads(&self, bank: &Area, way: Compass) -> bool {
        Spot::edge(way).any(|spot| bank.contains(spot))
            || (way.is_diagonal() && self.stand_ins(way).any(|spot| bank.contains(spot)))
    }

    /// For a corner that is river or mountain, the nearest open spot along each of its two edges.
    fn stand_ins(&self, way: Compass) -> impl Iterator<Item = Spot> {
        let (corner, (east, south)) = (corner(way), way.offset());
        let inwards =
            [(-east, 0), (0, -south)].into_iter().filter(move |_| !self.map.at(corner).is_clear());
        inwards.filter_map(Compass::of_offset).filter_map(move |along| {
            std::iter::successors(Some(corner), |spot| spot.towards(along))
                .find(|&spot| self.map.at(spot).is_clear())
        })
    }

    /// The ford or bridge nearest to a spot from which a way would be open; failing that, the
    /// nearest of all.
    pub(super) fn nearest_crossing(&self, from: Spot, way: Compass) -> Option<Spot> {
        let crossings =
            Spot::all().filter(|&spot| spot != from && self.map.at(spot) == Footing::Crossing);
        crossings.min_by_key(|&spot| (!self.leads(&self.bank(spot), way), spot.distance(from)))
    }
}

pub(super) fn corner(way: Compass) -> Spot {
    let (east, south) = way.offset();
    Spot::new(east.max(0) * LAST, south.max(0) * LAST).unwrap_or_default()
}

/// Which way a bank lies from the middle of the square; `None` if it lies all round it.
pub(super) fn bearing(bank: &Area) -> Option<Compass> {
    let from_the_middle =
        |position: fn(Spot) -> i32| bank.iter().map(|spot| position(spot) - LAST / 2).sum::<i32>();
    let (east, south) = (from_the_middle(Spot::column), from_the_middle(Spot::row));
    let counts =
        |part: i32, other: i32| if 2 * part.abs() >= other.abs() { part.signum() } else { 0 };
    Compass::of_offset((counts(east, south), counts(south, east)))
}
