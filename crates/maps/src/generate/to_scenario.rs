//! Writing a generated land down as a scenario.

use std::collections::{BTreeMap, BTreeSet};

use turnpike_engine::{
    model::{Direction, Edition, Feature, Key, MapKind},
    scenario::{
        BorderSpec, CourseKind, CourseSpec, Line, MapSpec, PlaceSpec, Scenario, VillageSpec,
        preset_defaults,
    },
    words::slug,
};

use super::{
    Dice, Recipe,
    lattice::{Lattice, Pair, pair},
    names::names,
    relief::{Relief, Zone},
    roads::Roads,
    water::Rivers,
};
use crate::{
    grid,
    landscape::Landscape,
    realms::{self, Fit, INDEPENDENTS, Mark},
};

const PROVINCE_WIDTH: f64 = 130.0;
const LAST_TURN: u32 = 40;
const TOWN_INCOME: u16 = 30;
/// Those of the villages on a coast, and in the lowlands. The hills have their own.
const RIVER_WARES: [&str; 2] = ["cloth", "timber"];

pub struct Geography<'a> {
    pub recipe: Recipe,
    pub landscape: &'a Landscape,
    pub lattice: Lattice,
    pub relief: Relief,
    pub rivers: Rivers,
    pub roads: Roads,
}

impl Geography<'_> {
    pub fn into_scenario(self, dice: &mut Dice) -> Result<(Fit, Scenario), String> {
        let Recipe { preset, factions, seed, .. } = self.recipe;
        let mut names = names(dice);
        let mut scenario = Scenario::new(
            format!("The lands of {}", names.next().unwrap_or_default()),
            preset,
            Edition::Second,
        );
        scenario.description = Some(format!("Generated from seed {seed}."));
        if !preset_defaults(preset, Edition::Second).0.terrain.contains_key(&self.landscape.sea) {
            let sea = serde_json::json!({&*self.landscape.sea: {"cost": 3, "sea": true}});
            scenario.rules.overrides.insert("terrain".to_owned(), sea);
        }
        self.draw(&mut scenario.map);
        let towns = BTreeSet::from_iter(self.roads.towns.iter().copied());
        scenario.places = (0..self.lattice.centres.len())
            .filter_map(|place| self.place(place, towns.contains(&place), &mut names))
            .collect();

        let marks = towns.iter().map(|&town| (self.lattice.key(town), Mark::Allowed)).collect();
        let fit = realms::found(&mut scenario, Some(&marks), factions)?;
        scenario.victory.turn = Some(LAST_TURN);
        if self.landscape.kind == MapKind::Hexes {
            self.settle(&mut scenario);
        }
        Ok((fit, scenario))
    }

    fn terrain(&self, place: usize) -> &Key {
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
                let at = self.lattice.centres[place];
                let centre = Some([at.x, at.y].map(|along| (along * PROVINCE_WIDTH) as i32));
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
        map.kind = kind;
        let borders = self.lattice.borders.keys().map(|&border| (border, self.features(border)));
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
        [map.roads, map.rails] =
            [lines, rails].map(|lines| lines.into_iter().map(|line| self.line(line)).collect());
        if !self.rivers.courses.is_empty() {
            let rivers = self.rivers.courses.iter().map(|river| (CourseKind::River, river.clone()));
            map.courses = rivers
                .chain(self.ranges().into_iter().map(|range| (CourseKind::Range, range)))
                .map(|(kind, squares)| self.course(kind, &squares))
                .collect();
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
            (Feature::Ford, is_river && !is_road && (border[0] + border[1]).is_multiple_of(3)),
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
        let mut high = BTreeSet::from_iter(
            (0..self.lattice.centres.len()).filter(|&place| self.relief.zone(place) == Zone::Peak),
        );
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

    /// It can be crossed where a road meets it, and in the middle.
    fn course(&self, kind: CourseKind, squares: &[usize]) -> CourseSpec {
        let middle = squares[(squares.len() - 1) / 2];
        let crossings = Vec::from_iter(
            squares.iter().copied().filter(|&square| square == middle || self.has_road(square)),
        );
        CourseSpec { kind, through: self.line(squares), crossings: self.line(&crossings) }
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
        self.direction(place, *self.lattice.graph.neighbours(place).iter().find(is_water)?)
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
