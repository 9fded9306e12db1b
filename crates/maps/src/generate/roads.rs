//! Towns, and the roads between them, which go round what is hard to cross and share what is
//! already built.

use std::collections::BTreeSet;

use turnpike_engine::model::Search;

use super::{
    Dice,
    lattice::{Lattice, Pair, pair},
    relief::{Relief, Zone},
    symmetry::Symmetry,
    water::Rivers,
};

/// Each town has a road to so many of the nearest others.
const LINKS: usize = 3;

pub struct Roads {
    pub towns: Vec<usize>,
    /// Each from one town to another, without their images.
    pub lines: Vec<Vec<usize>>,
    pub borders: BTreeSet<Pair>,
}

impl Roads {
    pub fn build(
        lattice: &Lattice,
        relief: &Relief,
        rivers: &Rivers,
        symmetry: &Symmetry,
        factions: usize,
        dice: &mut Dice,
    ) -> Self {
        let mut roads = Self {
            towns: towns(lattice, relief, rivers, symmetry, factions, dice),
            lines: Vec::new(),
            borders: BTreeSet::new(),
        };
        let wet = BTreeSet::from_iter(rivers.courses.iter().flatten());
        let towns = BTreeSet::from_iter(roads.towns.iter().copied());
        for &town in towns.iter().filter(|&&town| symmetry.original(town) == town) {
            let cost = |from, to| match relief.zone(to) {
                Zone::Sea => None,
                _ if !symmetry.covers(to) => None,
                _ if roads.borders.contains(&pair(from, to)) => Some(2),
                zone => Some(
                    4 + 3 * (zone as i32 - 1).pow(2)
                        + 5 * i32::from(
                            rivers.sides.contains(&pair(from, to)) || wet.contains(&to),
                        ),
                ),
            };
            for line in nearest(lattice, town, &towns, cost) {
                let known = roads.borders.len();
                roads.borders.extend(
                    line.array_windows().flat_map(|&[from, to]| symmetry.borders([from, to])),
                );
                roads.lines.extend((roads.borders.len() > known).then_some(line));
            }
        }
        roads
    }
}

/// Lowland places some way apart, those by the water first.
fn towns(
    lattice: &Lattice,
    relief: &Relief,
    rivers: &Rivers,
    symmetry: &Symmetry,
    factions: usize,
    dice: &mut Dice,
) -> Vec<usize> {
    let wet = BTreeSet::from_iter(rivers.courses.iter().flatten());
    let mut sites = dice.shuffled(
        (0..lattice.centres.len())
            .filter(|place| {
                relief.zone(*place) == Zone::Lowland
                    && !wet.contains(place)
                    && symmetry.original(*place) == *place
            })
            .collect(),
    );
    let is_by_water = |place| {
        lattice.graph.neighbours(place).iter().any(|&other| {
            relief.zone(other) == Zone::Sea || rivers.sides.contains(&pair(place, other))
        })
    };
    sites.sort_by_cached_key(|&place| !is_by_water(place));
    let gap = ((sites.len() * symmetry.seats() / (4 * factions)).isqrt()).clamp(1, 3);
    let (mut towns, mut taken) = (Vec::new(), BTreeSet::new());
    for site in sites {
        let (images, near) =
            (BTreeSet::from_iter(symmetry.images(site)), lattice.graph.within(site, gap));
        if !taken.contains(&site) && near.intersection(&images).count() == 1 {
            taken.extend(near.into_iter().flat_map(|place| symmetry.images(place)));
            towns.extend(images);
        }
    }
    towns
}

/// The cheapest ways from a town to the nearest others.
fn nearest(
    lattice: &Lattice,
    start: usize,
    towns: &BTreeSet<usize>,
    cost: impl Fn(usize, usize) -> Option<i32>,
) -> Vec<Vec<usize>> {
    let (mut search, mut lines) = (Search::new([start]), Vec::new());
    while let Some((place, spent)) = search.settle().filter(|_| lines.len() < LINKS) {
        if place != start && towns.contains(&place) {
            lines.push(search.way_back(place).map(|(step, _)| step).collect());
        }
        for &next in lattice.graph.neighbours(place) {
            if let Some(cost) = cost(place, next) {
                search.offer_breaking_ties(place, next, spent + cost, |before| before);
            }
        }
    }
    lines
}
