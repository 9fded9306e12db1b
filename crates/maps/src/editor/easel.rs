//! A scenario being changed, beside the part of it that was valid, which knows the map.

use std::collections::{BTreeSet, HashMap};

use turnpike_engine::{
    model::{Key, Map, MapKind, PlaceId, Setting, World},
    scenario::{PlaceSpec, Scenario},
    text,
};

use super::Brush;

const WIDEST_BRUSH: u8 = 10;

pub struct Easel<'a> {
    pub(super) scenario: &'a mut Scenario,
    pub(super) world: &'a World,
    /// Where each place is among those that the scenario lists.
    listed: HashMap<PlaceId, usize>,
}

impl<'a> Easel<'a> {
    pub fn work<T>(
        scenario: &mut Scenario,
        world: &World,
        change: impl FnOnce(&mut Easel) -> T,
    ) -> T {
        let find = |(index, (key, _)): (_, (&Key, _))| {
            Some((world.setting().map.places.find(key)?, index))
        };
        let listed = scenario.places.iter().enumerate().filter_map(find).collect();
        let result = change(&mut Easel { scenario, world, listed });
        scenario
            .places
            .0
            .retain(|(_, spec)| scenario.map.rows.is_empty() || *spec != PlaceSpec::default());
        result
    }

    pub(super) fn setting(&self) -> &'a Setting {
        self.world.setting()
    }

    pub(super) fn map(&self) -> &'a Map {
        &self.setting().map
    }

    pub(super) fn place(&self, typed: &str) -> Result<PlaceId, String> {
        text::place_named(self.world.board(), typed)
    }

    pub(super) fn key(&self, place: PlaceId) -> Key {
        self.setting().place_key(place)
    }

    /// Whether the file means that place by this id, however it is written there.
    pub(super) fn means(&self, place: PlaceId) -> impl Fn(&Key) -> bool + use<'a> {
        let places = &self.map().places;
        move |written| places.find(written) == Some(place)
    }

    pub fn spec(&mut self, place: PlaceId) -> &mut PlaceSpec {
        let specs = &mut self.scenario.places.0;
        let index = self.listed.entry(place).or_insert_with(|| {
            specs.push((self.world.setting().place_key(place), PlaceSpec::default()));
            specs.len() - 1
        });
        &mut specs[*index].1
    }

    /// Those that share a side with it, and not only a corner.
    pub(super) fn beside(&self, place: PlaceId) -> impl Iterator<Item = PlaceId> + use<'a> {
        let squares = self.map().grid.as_ref().filter(|grid| grid.size.kind == MapKind::Squares);
        let is_diagonal = move |other| {
            squares.and_then(|grid| grid.way_to(place, other)).is_some_and(|way| way.is_diagonal())
        };
        self.map().neighbours(place).filter(move |&other| !is_diagonal(other))
    }

    pub(super) fn under(&self, brush: &Brush) -> Result<BTreeSet<PlaceId>, String> {
        let named = [&brush.at].into_iter().chain(&brush.through).map(|typed| self.place(typed));
        let mut places = named.collect::<Result<BTreeSet<_>, _>>()?;
        let terrain = |place: PlaceId| self.map().places[place].terrain;
        let mut rim = Vec::from_iter(places.iter().copied());
        let reach = if brush.fill { usize::MAX } else { brush.radius.min(WIDEST_BRUSH).into() };
        for _ in 0..reach {
            let onward = |from| {
                self.beside(from).filter(move |&to| !brush.fill || terrain(to) == terrain(from))
            };
            rim = rim.into_iter().flat_map(onward).filter(|&place| places.insert(place)).collect();
            if rim.is_empty() {
                break;
            }
        }
        Ok(places)
    }
}
