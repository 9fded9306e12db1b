//! Writing a generated land down as a scenario.

use std::collections::{BTreeMap, BTreeSet};

use turnpike_engine::{
    model::{Cell, Size},
    model::{Direction, Feature, Key, MapKind},
    scenario::{
        BorderSpec, CourseKind, CourseSpec, Line, MapSpec, PlaceSpec, Scenario, VillageSpec,
    },
    words::slug,
};

use super::{
    Dice, Recipe,
    lattice::{Lattice, Pair, pair},
    names::names,
    relief::{Relief, Zone},
    roads::Roads,
    symmetry::Symmetry,
    water::Rivers,
};
use crate::{
    grid,
    landscape::Landscape,
    realms::{self, Fit, INDEPENDENTS, Mark},
};

const LAST_TURN: u32 = 40;
/// On a symmetric map, so many of the likeliest towns are tried as a start.
const STARTS_TRIED: usize = 4;
const TOWN_INCOME: u16 = 30;
/// Those of the villages on a coast, and in the lowlands. The hills have their own.
const RIVER_WARES: [&str; 2] = ["cloth", "timber"];

pub struct Geography<'a> {
    pub recipe: Recipe,
    pub landscape: &'a Landscape,
    pub lattice: Lattice,
    pub symmetry: Symmetry,
    pub relief: Relief,
    pub rivers: Rivers,
    pub roads: Roads,
}

impl Geography<'_> {
    pub fn into_scenario(self, dice: &mut Dice) -> Result<(Fit, Scenario), String> {
        let Recipe { preset, factions, seed, .. } = self.recipe;
        let mut names = names(dice);
        let mut scenario = self
            .landscape
            .scenario(format!("The lands of {}", names.next().unwrap_or_default()), preset);
        scenario.description = Some(format!("Generated from seed {seed}."));
        self.draw(&mut scenario.map);
        let towns = BTreeSet::from_iter(self.roads.towns.iter().copied());
        scenario.places = (0..self.lattice.centres.len())
            .filter(|&place| self.symmetry.covers(place))
            .filter_map(|place| self.place(place, towns.contains(&place), &mut names))
            .collect();

        let mut found = |sites: Vec<usize>| {
            let marks =
                sites.into_iter().map(|town| (self.lattice.key(town), Mark::Allowed)).collect();
            realms::found(&mut scenario, Some(&marks), factions)
        };
        let crowded =
            Err(format!("there is no room for {factions} factions; ask for a larger map"));
        let fit =
            self.starts().into_iter().fold(crowded, |fit, sites| fit.or_else(|_| found(sites)))?;
        scenario.victory.turn = Some(LAST_TURN);
        if self.landscape.kind == MapKind::Hexes {
            self.settle(&mut scenario);
        }
        Ok((fit, scenario))
    }

    /// Groups of towns to choose the starts from, the best first. On a symmetric map each is one
    /// town and its images: far from each other, but not in a corner.
    fn starts(&self) -> Vec<Vec<usize>> {
        let (seats, mut towns) = (self.symmetry.seats(), self.roads.towns.clone());
        if seats == 1 {
            return vec![towns];
        }
        towns.retain(|&town| self.symmetry.original(town) == town);
        towns.retain(|&town| BTreeSet::from_iter(self.symmetry.images(town)).len() == seats);
        let Size { width, height, .. } = self.lattice.size;
        let ideal = Cell {
            column: (width + 3) / 4,
            row: if seats == 2 { height / 2 } else { (height + 3) / 4 },
        };
        towns.sort_by_cached_key(|&town| {
            let miss =
                |Cell { column, row }| (column - ideal.column).pow(2) + (row - ideal.row).pow(2);
            let is_dry = self.landscape.kind == MapKind::Hexes && self.waterside(town).is_none();
            (is_dry, self.symmetry.images(town).map(|image| miss(self.lattice.cell(image))).min())
        });
        towns
            .into_iter()
            .take(STARTS_TRIED)
            .map(|town| self.symmetry.images(town).collect())
            .collect()
    }

    fn terrain(&self, place: usize) -> &Key {
        if !self.symmetry.covers(place) {
            let is_sea = |&other: &usize| self.relief.zone(other) == Zone::Sea;
            let is_offshore = self.lattice.graph.neighbours(place).iter().any(is_sea);
            return self
                .landscape
                .peaks
                .last()
                .filter(|_| !is_offshore)
                .unwrap_or(&self.landscape.sea);
        }
        let (choices, fraction) = match self.relief.zone(place) {
            Zone::Sea => return &self.landscape.sea,
            Zone::Lowland => (&self.landscape.lowlands, self.relief.moisture[place]),
            Zone::Upland => (&self.landscape.uplands, self.relief.moisture[place]),
            // A road finds the pass.
            Zone::Peak if self.has_road(place) => (&self.landscape.uplands, 0.0),
            Zone::Peak => (&self.landscape.peaks, self.relief.prominence(place)),
        };
        &choices[(fraction * choices.len() as f64) as usize]
    }

    /// Without them, the ways that they would take keep their bridges and passes, so the same towns
    /// are joined.
    fn shows_roads(&self) -> bool {
        self.recipe.roads.unwrap_or(self.landscape.has_roads())
    }

    fn has_road(&self, place: usize) -> bool {
        self.lattice
            .graph
            .neighbours(place)
            .iter()
            .any(|&other| self.roads.borders.contains(&pair(place, other)))
    }

    fn place(
        &self,
        place: usize,
        is_town: bool,
        names: &mut impl Iterator<Item = String>,
    ) -> Option<(Key, PlaceSpec)> {
        let spec = match self.landscape.kind {
            MapKind::Provinces => {
                let centre = Some(self.lattice.centre(place));
                let name = names.next().filter(|_| self.relief.zone(place) != Zone::Sea);
                PlaceSpec {
                    name,
                    terrain: Some(self.terrain(place).clone()),
                    centre,
                    income: is_town.then_some(TOWN_INCOME),
                    ..PlaceSpec::default()
                }
            }
            _ if is_town => {
                PlaceSpec { name: names.next(), income: Some(TOWN_INCOME), ..PlaceSpec::default() }
            }
            _ => return None,
        };
        Some((self.lattice.key(place), spec))
    }

    fn draw(&self, map: &mut MapSpec) {
        let (size, kind) = (self.lattice.size, self.landscape.kind);

        let borders = self
            .lattice
            .borders
            .keys()
            .filter(|border| border.iter().all(|&place| self.symmetry.covers(place)))
            .map(|&border| (border, self.features(border)));
        let listed =
            borders.filter(|(_, features)| kind == MapKind::Provinces || !features.is_empty());
        map.borders = listed
            .map(|(border, features)| BorderSpec {
                between: border.map(|place| self.lattice.key(place)).into(),
                features,
            })
            .collect();
        if kind == MapKind::Provinces {
            return;
        }
        let row = |row| {
            (0..size.width).map(move |column| &**self.terrain((row * size.width + column) as usize))
        };
        grid::write_rows(map, (0..size.height).map(row));
        if kind == MapKind::Hexes {
            let side = |&[from, to]: &Pair| {
                Some(
                    format!("{}/{}", self.lattice.key(from), self.direction(from, to)?.word())
                        .into(),
                )
            };
            map.rivers = self.rivers.sides.iter().filter_map(side).collect();
        }
        // The longest lines are the trunk lines.
        let mut lines = Vec::from_iter(self.roads.lines.iter().filter(|_| self.shows_roads()));
        lines.sort_by_key(|line| line.len());
        let rails = lines
            .split_off(lines.len() - if self.landscape.has_rails { lines.len() / 3 } else { 0 });
        [map.roads, map.rails] = [lines, rails]
            .map(|lines| self.symmetry.lines(lines).iter().map(|line| self.line(line)).collect());
        if !self.rivers.courses.is_empty() {
            map.courses = self.courses(CourseKind::River, &self.rivers.courses);
            map.courses
                .extend(self.courses(CourseKind::Range, &self.symmetry.lines(&self.ranges())));
        }
    }

    /// Those that the map's lists of rivers and roads don't give.
    fn features(&self, border: Pair) -> Vec<Feature> {
        let (kind, is_road, is_river) = (
            self.landscape.kind,
            self.roads.borders.contains(&border),
            self.rivers.sides.contains(&border),
        );
        let is_high = border.iter().all(|&place| self.relief.zone(place) == Zone::Peak);
        let features = [
            (Feature::River, is_river && kind != MapKind::Hexes),
            (Feature::Road, is_road && kind == MapKind::Provinces && self.shows_roads()),
            (Feature::Bridge, is_river && is_road),
            (
                Feature::Ford,
                is_river
                    && !is_road
                    && self
                        .symmetry
                        .original_border(border)
                        .iter()
                        .sum::<usize>()
                        .is_multiple_of(3),
            ),
            (
                Feature::Pass,
                is_high
                    && !is_river
                    && kind != MapKind::Squares
                    && is_road == (kind == MapKind::Hexes),
            ),
        ];
        features.into_iter().filter_map(|(feature, is_there)| is_there.then_some(feature)).collect()
    }

    /// On two scales: chains of the high squares that have no river.
    fn ranges(&self) -> Vec<Vec<usize>> {
        let mut high = BTreeSet::from_iter((0..self.lattice.centres.len()).filter(|&place| {
            self.relief.zone(place) == Zone::Peak && self.symmetry.original(place) == place
        }));
        for square in self.rivers.courses.iter().flatten() {
            high.remove(square);
        }
        let mut ranges = Vec::new();
        while let Some(start) = high.pop_first() {
            let onward = |&square: &usize| {
                self.lattice.graph.neighbours(square).iter().find_map(|next| high.take(next))
            };
            ranges.push(Vec::from_iter(std::iter::successors(Some(start), onward)));
        }
        ranges.retain(|range| range.len() > 1);
        ranges
    }

    /// Each can be crossed where a road meets it, and in the middle.
    fn courses(&self, kind: CourseKind, lines: &[Vec<usize>]) -> Vec<CourseSpec> {
        let middles = lines.iter().map(|squares| squares[(squares.len() - 1) / 2]);
        let middles = BTreeSet::from_iter(middles.flat_map(|middle| self.symmetry.images(middle)));
        let course = |squares: &Vec<usize>| {
            let is_crossing = |square: &usize| middles.contains(square) || self.has_road(*square);
            let crossings = Vec::from_iter(squares.iter().copied().filter(is_crossing));
            CourseSpec { kind, through: self.line(squares), crossings: self.line(&crossings) }
        };
        lines.iter().map(course).collect()
    }

    fn line(&self, places: &[usize]) -> Line {
        Line::of(&Vec::from_iter(places.iter().map(|&place| self.lattice.key(place))))
    }

    fn direction(&self, from: usize, to: usize) -> Option<Direction> {
        Direction::ALL
            .iter()
            .copied()
            .find(|&way| self.lattice.cell(from).beyond(way) == self.lattice.cell(to))
    }

    fn waterside(&self, place: usize) -> Option<Direction> {
        let is_water = |&&other: &&usize| {
            self.rivers.sides.contains(&pair(place, other)) || self.relief.zone(other) == Zone::Sea
        };
        let wet = self.lattice.graph.neighbours(place).iter().filter(is_water);
        self.direction(
            place,
            *wet.min_by_key(|&&other| self.symmetry.original_border([place, other]))?,
        )
    }

    /// Each named town by the water gets a village, and a faction's own has a meeting house.
    fn settle(&self, scenario: &mut Scenario) {
        let specs: BTreeMap<_, _> = scenario.places.iter().collect();
        let village = |&town: &usize| {
            let (at, side) = (self.lattice.key(town), Some(self.waterside(town)?));
            let PlaceSpec { name, owner, .. } = specs.get(&at)?;
            let faction = owner.clone()?;
            let meeting_house = *faction != *INDEPENDENTS;
            let name = name.clone().or_else(|| meeting_house.then(|| format!("Landing {at}")))?;
            let (id, name, ware) = (slug(&name).into(), Some(name), self.ware(town));
            Some((
                id,
                VillageSpec {
                    name,
                    faction,
                    at,
                    side,
                    meeting_house,
                    ware,
                    ..VillageSpec::default()
                },
            ))
        };
        scenario.villages = self.roads.towns.iter().filter_map(village).collect();
    }

    /// M1: a river's mouth makes what no hill does, so that there is something to carry upstream.
    fn ware(&self, town: usize) -> Option<Key> {
        let is_sea = |&other: &usize| self.relief.zone(other) == Zone::Sea;
        let is_coast = self.lattice.graph.neighbours(town).iter().any(is_sea);
        let [coast, lowland] = RIVER_WARES.map(Key::from);
        if is_coast {
            Some(coast)
        } else {
            (self.relief.zone(town) == Zone::Lowland).then_some(lowland)
        }
    }
}
