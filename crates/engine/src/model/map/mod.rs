//! G1: places joined by borders. Nothing here changes during a campaign.

mod grid;
mod hex;
mod shape;
mod square;

use std::{collections::HashMap, sync::OnceLock};

use ecow::{EcoString, eco_format};
use index_vec::IndexVec;
use smallvec::SmallVec;

pub(crate) use self::grid::Drawing;
pub use self::{
    grid::{Cell, Grid, Size},
    hex::{Direction, Side},
    shape::{Plane, Point, Ring, Shape},
    square::Compass,
};
use super::{
    catalog::{Catalog, PlaceId, TerrainId},
    search::Search,
    tactical::TacticalMap,
};
use crate::words::{fold_name, vocabulary};

vocabulary! {
    MapKind, "kind of map" { Provinces = "provinces", Hexes = "hexes", Squares = "squares" }
}

vocabulary! {
    Feature, "border feature" {
        River = "river",
        Pass = "pass",
        Road = "road",
        Rail = "rail",
        Ford = "ford",
        Bridge = "bridge",
        Impassable = "impassable",
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Features(u8);

impl Features {
    pub fn has(self, feature: Feature) -> bool {
        self.0 & (1 << feature as u8) != 0
    }

    pub fn iter(self) -> impl Iterator<Item = Feature> {
        Feature::ALL.iter().copied().filter(move |&feature| self.has(feature))
    }

    pub(crate) fn with(self, feature: Feature) -> Self {
        Self(self.0 | (1 << feature as u8))
    }
}

#[derive(Clone, Debug)]
pub struct Place {
    /// V1: false on a faction's own map for a place that it has never seen. The rest then means
    /// nothing.
    pub known: bool,
    pub name: Option<String>,
    pub terrain: TerrainId,
    pub elevation: i8,
    /// C1: what it yields to its owner in a turn.
    pub income: u16,
    /// P2: the food that a store here gains in a turn.
    pub harvest: u16,
    pub shape: Shape,
    /// T: `None` is all open.
    pub(crate) tactical: Option<Box<TacticalMap>>,
}

/// A border as seen from one of its places.
#[derive(Clone, Copy, Debug)]
pub struct Border {
    pub to: PlaceId,
    pub features: Features,
}

#[derive(Debug)]
pub struct Map {
    pub kind: MapKind,
    pub places: Catalog<PlaceId, Place>,
    pub planes: Vec<Plane>,
    /// `None` for provinces.
    pub grid: Option<Grid>,
    /// Those that some place has.
    pub(crate) terrains: Vec<TerrainId>,
    /// Each place's again, packed closely, since a long search reads little else.
    pub(super) terrain_of: IndexVec<PlaceId, TerrainId>,
    /// Sorted by the place beyond.
    borders: IndexVec<PlaceId, SmallVec<[Border; 6]>>,
    labels: IndexVec<PlaceId, OnceLock<EcoString>>,
    by_folded_name: HashMap<String, Vec<PlaceId>>,
}

impl Map {
    /// `borders` has each border once.
    pub(crate) fn new(
        kind: MapKind,
        places: Catalog<PlaceId, Place>,
        planes: Vec<Plane>,
        grid: Option<Grid>,
        borders: Vec<((PlaceId, PlaceId), Features)>,
    ) -> Self {
        let mut around: IndexVec<PlaceId, SmallVec<_>> =
            places.ids().map(|_| SmallVec::new()).collect();
        for ((a, b), features) in borders {
            around[a].push(Border { to: b, features });
            around[b].push(Border { to: a, features });
        }
        around
            .iter_mut()
            .for_each(|borders| borders.sort_unstable_by_key(|border: &Border| border.to));
        let mut by_folded_name: HashMap<_, Vec<_>> = HashMap::new();
        for (id, place) in places.iter() {
            if let Some(name) = &place.name {
                by_folded_name.entry(fold_name(name)).or_default().push(id);
            }
        }
        let terrain_of = IndexVec::from_iter(places.iter().map(|(_, place)| place.terrain));
        let mut terrains = terrain_of.raw.clone();
        terrains.sort_unstable();
        terrains.dedup();
        let labels = places.ids().map(|_| OnceLock::new()).collect();
        Self {
            kind,
            places,
            planes,
            grid,
            terrains,
            terrain_of,
            borders: around,
            labels,
            by_folded_name,
        }
    }

    /// V1: the map as it is to somebody who knows only some places.
    pub(crate) fn with_only(&self, is_known: &dyn Fn(PlaceId) -> bool, terrain: TerrainId) -> Self {
        let blank = Place {
            known: false,
            name: None,
            terrain,
            elevation: 0,
            income: 0,
            harvest: 0,
            shape: Shape::default(),
            tactical: None,
        };
        let between_known =
            self.all_borders().filter(|&(from, border)| is_known(from) && is_known(border.to));
        let borders =
            between_known.map(|(from, border)| ((from, border.to), border.features)).collect();
        let grid = self.grid.as_ref().map(|grid| grid.with_only(is_known));
        Self::new(
            self.kind,
            self.places.with_only(is_known, &blank),
            self.planes.clone(),
            grid,
            borders,
        )
    }

    /// How many borders lie between each place and the nearest of some; `None` where no borders
    /// lead.
    pub(crate) fn distances(
        &self,
        from: impl Iterator<Item = PlaceId>,
    ) -> IndexVec<PlaceId, Option<u32>> {
        let mut distances: IndexVec<PlaceId, _> = self.places.ids().map(|_| None).collect();
        let mut search = Search::new(from);
        while let Some((place, steps)) = search.settle() {
            distances[place] = Some(steps.unsigned_abs());
            search.offer_steps(place, self.neighbours(place));
        }
        distances
    }

    pub fn neighbours(&self, place: PlaceId) -> impl Iterator<Item = PlaceId> {
        self.borders[place].iter().map(|border| border.to)
    }

    pub fn borders(&self, place: PlaceId) -> &[Border] {
        &self.borders[place]
    }

    pub fn border(&self, from: PlaceId, to: PlaceId) -> Option<Border> {
        let around = &self.borders[from];
        around.binary_search_by_key(&to, |border| border.to).ok().map(|index| around[index])
    }

    /// Each border once, with the place that it is seen from.
    pub fn all_borders(&self) -> impl Iterator<Item = (PlaceId, Border)> {
        let from_each = self
            .places
            .ids()
            .flat_map(|from| self.borders[from].iter().map(move |&border| (from, border)));
        from_each.filter(|(from, border)| *from < border.to)
    }

    /// The places that a player may mean. An id wins over a name, and a name over a
    /// [`Self::label`].
    pub fn lookup(&self, typed: &str) -> Vec<PlaceId> {
        if let Some(place) = self.places.find(typed) {
            return vec![place];
        }
        let name = fold_name(typed);
        self.by_folded_name
            .get(&name)
            .cloned()
            .unwrap_or_else(|| self.labelled(&name).into_iter().collect())
    }

    /// Reads `place 7` and `Ashford (7)`, which players copy from their reports.
    fn labelled(&self, folded: &str) -> Option<PlaceId> {
        let in_brackets = || {
            let (name, id) = folded.strip_suffix(')')?.rsplit_once(" (")?;
            self.places.find(id).filter(|place| {
                self.by_folded_name.get(name).is_some_and(|all| all.contains(place))
            })
        };
        folded
            .strip_prefix("place ")
            .or(folded.strip_prefix("hex "))
            .or(folded.strip_prefix("square "))
            .and_then(|id| self.places.find(id))
            .or_else(in_brackets)
    }

    /// What to call a place in a sentence: its name, with its id if the name alone could mean
    /// another.
    pub fn label(&self, place: PlaceId) -> &str {
        let key = self.places.key(place);
        self.labels[place].get_or_init(|| match &self.places[place].name {
            Some(name) if self.lookup(name) == [place] => name.into(),
            Some(name) => eco_format!("{name} ({key})"),
            None if self.kind == MapKind::Hexes => eco_format!("hex {key}"),
            None if key.starts_with(|c: char| c.is_ascii_digit()) => eco_format!("place {key}"),
            None => eco_format!("{key}"),
        })
    }
}
