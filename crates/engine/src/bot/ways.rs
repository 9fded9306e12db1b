//! How far apart places are for the usual troops, in hundredths of a turn.

use std::ops::Range;

use index_vec::IndexVec;

use super::might::usual_troops;
use crate::{
    model::{Area, Board, Border, FactionId, Footing, Location, PlaceId, Search, Spot},
    rules::{Field, Mover},
};

pub(super) const ONE_TURN: i32 = 100;
/// A step that troops on foot can't take. It is still a step, for those who fly, sail or swim.
const NO_FOOTING: i32 = 10 * ONE_TURN;
/// T8: a shift to the bank, and a turn's work.
const BRIDGING: i32 = 2 * ONE_TURN;

pub(super) struct Ways {
    /// Sorted by place.
    grounds: Vec<Patch>,
    by_place: IndexVec<PlaceId, Range<usize>>,
}

/// A place or, on two scales, the part of a square on one side of an unfordable river.
struct Patch {
    place: PlaceId,
    spots: Option<Area>,
    /// Each neighbour, with the cost of coming from it. One in the same place needs a pontoon.
    links: Vec<(usize, i32)>,
}

/// The ways to somewhere, from all around.
pub(super) struct Bearings<'w> {
    ways: &'w Ways,
    search: Search<usize>,
}

impl Ways {
    pub fn of(board: &Board, faction: FactionId) -> Self {
        let (setting, mover) = (&*board.setting, Mover::of_supplies(faction, &board.setting));
        let mut ways = Self { grounds: Vec::new(), by_place: IndexVec::new() };
        for place in setting.map.places.ids() {
            let first = ways.grounds.len();
            let patch = |spots| Patch { place, spots, links: Vec::new() };
            match setting.is_tactical() {
                true => ways
                    .grounds
                    .extend(sides_of_the_river(board, place).into_iter().map(Some).map(patch)),
                false => ways.grounds.push(patch(None)),
            }
            ways.by_place.push(first..ways.grounds.len());
        }
        for index in 0..ways.grounds.len() {
            ways.grounds[index].links = match ways.grounds[index] {
                Patch { place, spots: Some(spots), .. } => {
                    ways.marches(board, &mover, place, spots)
                }
                Patch { place, .. } => ways.steps(board, &mover, place),
            };
        }
        ways
    }

    fn steps(&self, board: &Board, mover: &Mover, place: PlaceId) -> Vec<(usize, i32)> {
        let (setting, pace) =
            (&*board.setting, i32::from(usual_troops(&board.setting).movement).max(1));
        let step = |border: &Border| {
            let is_dry = !setting.terrain(place).sea && !setting.terrain(border.to).sea;
            let cost = match mover
                .step(board, border.to, Border { to: place, ..*border })
                .filter(|_| is_dry)
            {
                Some(cost) if cost <= pace => (cost * ONE_TURN / pace).max(1),
                Some(_) if setting.rules.one_step_always => ONE_TURN,
                _ => NO_FOOTING,
            };
            (self.by_place[border.to].start, cost)
        };
        setting.map.borders(place).iter().map(step).collect()
    }

    fn marches(
        &self,
        board: &Board,
        mover: &Mover,
        place: PlaceId,
        spots: Area,
    ) -> Vec<(usize, i32)> {
        let Some(spot) = spots.iter().next() else { return Vec::new() };
        let field = Field::new(board, place, []);
        let beyond = field.entries_beyond(board, mover, Location { place, spot }, &spots);
        let is_across = |&other: &usize| {
            self.grounds[other].spots.is_some_and(|far| {
                far != spots && bridge_sites(board, place, [spots, far]).next().is_some()
            })
        };
        let across = self.by_place[place].clone().filter(is_across).map(|other| (other, BRIDGING));
        beyond.filter_map(|entry| Some((self.patch(entry)?, ONE_TURN))).chain(across).collect()
    }

    fn patch(&self, at: Location) -> Option<usize> {
        self.by_place[at.place]
            .clone()
            .find(|&index| self.grounds[index].spots.is_none_or(|spots| spots.contains(at.spot)))
    }

    /// Whether a pontoon would join any two banks.
    pub fn has_a_gap(&self) -> bool {
        self.grounds.iter().any(|patch| {
            patch.links.iter().any(|&(other, _)| self.grounds[other].place == patch.place)
        })
    }

    pub fn to_any(
        &self,
        goals: impl IntoIterator<Item = PlaceId>,
        can_bridge: bool,
        most: i32,
    ) -> Bearings<'_> {
        self.spread(
            goals.into_iter().flat_map(|goal| self.by_place[goal].clone()),
            can_bridge,
            most,
        )
    }

    pub fn to(&self, goal: Location, can_bridge: bool, most: i32) -> Bearings<'_> {
        self.spread(self.patch(goal), can_bridge, most)
    }

    fn spread(
        &self,
        starts: impl IntoIterator<Item = usize>,
        can_bridge: bool,
        most: i32,
    ) -> Bearings<'_> {
        let mut search = Search::new(starts);
        while let Some((here, spent)) = search.settle() {
            for &(next, cost) in &self.grounds[here].links {
                if cost <= most - spent
                    && (can_bridge || self.grounds[next].place != self.grounds[here].place)
                {
                    search.offer(here, next, spent + cost);
                }
            }
        }
        Bearings { ways: self, search }
    }
}

impl Bearings<'_> {
    pub fn from(&self, at: Location) -> Option<i32> {
        self.search.cost(self.ways.patch(at)?)
    }

    /// From the nearest part of a place.
    pub fn cost_from(&self, place: PlaceId) -> Option<i32> {
        self.ways.by_place[place].clone().filter_map(|patch| self.search.cost(patch)).min()
    }

    /// A place comes once for each bank.
    pub fn places(&self) -> impl Iterator<Item = (PlaceId, i32)> {
        self.search.costs().into_iter().map(|(patch, cost)| (self.ways.grounds[patch].place, cost))
    }

    /// T8: the near bank and the far one, if the way on from a location is over a new pontoon.
    pub fn crossing(&self, at: Location) -> Option<[Area; 2]> {
        let mut way =
            self.search.way_back(self.ways.patch(at)?).map(|(patch, _)| &self.ways.grounds[patch]);
        let (near, far) = (way.next()?, way.next().filter(|far| far.place == at.place)?);
        Some([near.spots?, far.spots?])
    }
}

fn sides_of_the_river(board: &Board, place: PlaceId) -> Vec<Area> {
    let (field, mut sides) = (Field::new(board, place, []), Vec::new());
    let mut left = board.tactical_map(place).area(|footing| footing != Footing::Unfordable);
    loop {
        let Some(spot) = left.iter().next() else { return sides };
        let side = field.range(spot);
        left = left.without(side);
        sides.push(side);
    }
}

/// The river spots where one pontoon would join two banks.
pub(super) fn bridge_sites(
    board: &Board,
    place: PlaceId,
    [near, far]: [Area; 2],
) -> impl Iterator<Item = Spot> {
    let river = board.tactical_map(place).area(|footing| footing == Footing::Unfordable);
    let sites = far.fringe(near.fringe(river));
    Spot::all().filter(move |&spot| sites.contains(spot))
}
