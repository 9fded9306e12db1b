//! Rivers, roads and whatever else lies on or across borders.

use std::collections::{BTreeSet, HashMap};

use kurbo::Point;
use turnpike_engine::{
    model::{Feature, Key, Map, PlaceId, Search, Terrain},
    scenario::{BorderSpec, CourseKind, CourseSpec, Line},
    view::View,
};

use super::{Easel, Way};
use crate::{
    Atlas,
    geometry::{Layout, courses::Courses},
};

/// A line of many stops is searched for only so far from each, in places, and may have only so
/// many.
const SHORT_SEARCH: usize = 500;
const MOST_STOPS: usize = 5_000;

/// Whether a line may pass through a terrain.
type Ground = fn(&Terrain) -> bool;

/// Each by its two places, the lower first.
pub type Borders = BTreeSet<[PlaceId; 2]>;

/// A river, and what makes no sense without one.
pub const WATERS: [Feature; 3] = [Feature::River, Feature::Ford, Feature::Bridge];

pub fn border([a, b]: [PlaceId; 2]) -> [PlaceId; 2] {
    [a.min(b), a.max(b)]
}

impl Easel<'_> {
    pub(super) fn toggle_border(
        &mut self,
        at: &str,
        to: Option<&str>,
        point: Option<[f64; 2]>,
        feature: Feature,
    ) -> Result<(), String> {
        let from = self.place(at)?;
        let to = match to {
            Some(to) => self.place(to)?,
            None => point
                .and_then(|point| self.neighbour_towards(from, point))
                .ok_or("name the place on the other side")?,
        };
        let features = self.map().border(from, to).ok_or("those places don't touch")?.features;
        let (one, map) = (Borders::from([border([from, to])]), self.map());
        let is_listed = |spec: &BorderSpec| {
            spec.features.contains(&feature) && is_among(&one, map, &spec.between)
        };
        match (features.has(feature) || self.scenario.map.borders.iter().any(is_listed), feature) {
            (true, Feature::River) => self.remove(&one, &WATERS),
            (true, _) => self.remove(&one, &[feature]),
            (false, _) => self.add(one, feature),
        }
        Ok(())
    }

    pub(super) fn lay(&mut self, way: &Way, feature: Feature) -> Result<(), String> {
        let grounds: &[Ground] = match feature {
            Feature::Road | Feature::Rail => &[Terrain::is_land, is_dry],
            _ => &[],
        };
        let steps = self.follow(way, grounds)?.array_windows().copied().map(border).collect();
        self.add_bridged(steps, feature);
        Ok(())
    }

    pub(super) fn trace_river(&mut self, plane: usize, points: &[[f64; 2]]) -> Result<(), String> {
        let line = Vec::from_iter(points.iter().map(|&[x, y]| Point::new(x, y)));
        let layout =
            Layout::near(self.setting(), plane, &line).ok_or("a river needs a line to follow")?;
        self.trace(&layout, &[(Feature::River, line)]);
        Ok(())
    }

    /// Lines whose points are in the scenario's own units. None goes out to sea.
    pub fn trace(&mut self, layout: &Layout, lines: &[(Feature, Vec<Point>)]) {
        let courses = Courses::of(layout);
        for feature in [Feature::River, Feature::Road, Feature::Rail] {
            let mut borders = Borders::new();
            for (_, line) in lines.iter().filter(|(own, _)| *own == feature) {
                let line =
                    Vec::from_iter(line.iter().map(|at| (at.to_vec2() * layout.scale).to_point()));
                let steps = match feature {
                    Feature::River => courses.borders(&line),
                    _ => {
                        self.joined(&courses.places(&line), &[]).array_windows().copied().collect()
                    }
                };
                let is_inland = |ends: &[PlaceId; 2]| {
                    ends.iter().all(|&end| is_dry(self.setting().terrain(end)))
                };
                borders.extend(steps.into_iter().filter(is_inland).map(border));
            }
            borders.retain(|&[from, to]| self.map().border(from, to).is_some());
            self.add_bridged(borders, feature);
        }
    }

    /// One that starts where another of its kind ends carries that on.
    pub(super) fn add_course(&mut self, way: &Way, kind: CourseKind) -> Result<(), String> {
        let way =
            Vec::from_iter(self.follow(way, &[is_dry])?.into_iter().map(|place| self.key(place)));
        let courses = &mut self.scenario.map.courses;
        match courses
            .iter_mut()
            .find(|course| course.kind == kind && course.through.places().last() == way.first())
        {
            Some(course) => {
                course.through = Line::of(&[&course.through.places(), &way[1..]].concat())
            }
            None => courses.push(CourseSpec {
                kind,
                through: Line::of(&way),
                crossings: Line::default(),
            }),
        }
        Ok(())
    }

    pub(super) fn toggle_crossing(&mut self, at: &str) -> Result<(), String> {
        let place = self.place(at)?;
        let (key, is_here) = (self.key(place), self.means(place));
        let mut courses = self
            .scenario
            .map
            .courses
            .iter_mut()
            .filter(|course| course.through.places().iter().any(&is_here))
            .peekable();
        courses.peek().ok_or("no river or range passes through that square")?;
        for course in courses {
            let mut crossings = course.crossings.places();
            if crossings.extract_if(.., |square| is_here(square)).count() == 0 {
                crossings.push(key.clone());
            }
            course.crossings = Line::of(&crossings);
        }
        Ok(())
    }

    /// Where a road or a rail and a river then meet, there is a bridge, unless there is a ford.
    fn add_bridged(&mut self, borders: Borders, feature: Feature) {
        let (map, mut bridges) = (self.map(), Borders::new());
        self.add(borders.clone(), feature);
        for spec in &self.scenario.map.borders {
            let Some(ends @ [from, to]) =
                ends_of(map, &spec.between).filter(|ends| borders.contains(ends))
            else {
                continue;
            };
            let has = |feature| {
                spec.features.contains(&feature)
                    || map.border(from, to).is_some_and(|old| old.features.has(feature))
            };
            if has(Feature::River)
                && (has(Feature::Road) || has(Feature::Rail))
                && !has(Feature::Ford)
            {
                bridges.insert(ends);
            }
        }
        self.add(bridges, Feature::Bridge);
    }

    fn add(&mut self, mut borders: Borders, feature: Feature) {
        let map = self.map();
        borders.retain(|&[from, to]| {
            !map.border(from, to).is_some_and(|old| old.features.has(feature))
        });
        if feature == Feature::River {
            self.face_villages_to(&borders);
        }
        for spec in &mut self.scenario.map.borders {
            if ends_of(map, &spec.between).is_some_and(|ends| borders.remove(&ends))
                && !spec.features.contains(&feature)
            {
                spec.features.push(feature);
            }
        }
        self.list(borders, &[feature]);
    }

    pub(super) fn list(&mut self, borders: Borders, features: &[Feature]) {
        let setting = self.setting();
        let spec = |ends: [PlaceId; 2]| BorderSpec {
            between: ends.map(|end| setting.place_key(end)).into(),
            features: features.into(),
        };
        self.scenario.map.borders.extend(borders.into_iter().map(spec));
    }

    /// From wherever the file has them.
    pub(super) fn remove(&mut self, borders: &Borders, features: &[Feature]) {
        let (map, mut unlisted) = (self.map(), borders.clone());
        for spec in &mut self.scenario.map.borders {
            if let Some(ends) = ends_of(map, &spec.between).filter(|ends| borders.contains(ends)) {
                unlisted.remove(&ends);
                spec.features.retain(|feature| !features.contains(feature));
            }
        }
        // Two provinces may be joined by nothing but a line that is about to be cut.
        self.list(unlisted, &[]);
        let file = &mut self.scenario.map;
        file.borders.retain(|spec| map.grid.is_none() || !spec.features.is_empty());
        for (feature, lines) in [(Feature::Road, &mut file.roads), (Feature::Rail, &mut file.rails)]
        {
            if features.contains(&feature) {
                let is_kept = |a: &Key, b: &Key| !is_among(borders, map, &[a.clone(), b.clone()]);
                *lines = lines.iter().flat_map(|line| pieces(line, is_kept)).collect();
            }
        }
        if let Some(grid) = map.grid.as_ref().filter(|_| features.contains(&Feature::River)) {
            let sides = BTreeSet::from_iter(
                borders.iter().filter_map(|&[from, to]| grid.side_between(from, to)),
            );
            file.rivers
                .retain(|side| !grid.find_side(side).is_ok_and(|side| sides.contains(&side)));
        }
    }

    fn neighbour_towards(&self, from: PlaceId, [x, y]: [f64; 2]) -> Option<PlaceId> {
        let neighbours = Vec::from_iter(self.beside(from));
        let centres = Atlas::of(self.setting()).centres(&View::of_gm(self.world), &neighbours);
        centres
            .into_iter()
            .min_by_key(|(_, _, [east, south])| (east - x).hypot(south - y) as u64)
            .map(|(place, ..)| place)
    }

    fn follow(
        &self,
        Way { at, through, to }: &Way,
        grounds: &[Ground],
    ) -> Result<Vec<PlaceId>, String> {
        if through.len() > MOST_STOPS {
            return Err(format!("a line may go through {MOST_STOPS} places; draw it in pieces"));
        }
        let stops = [at].into_iter().chain(through).chain([to]).map(|typed| self.place(typed));
        let stops = stops.collect::<Result<Vec<_>, _>>()?;
        // One that was dragged goes where the hand went.
        let way = self.joined(&stops, if through.is_empty() { grounds } else { &[] });
        let is_whole = way.len() > 1 && way.last() == stops.last();
        is_whole
            .then_some(way)
            .ok_or_else(|| "a line needs two places with a way between them".to_owned())
    }

    /// Some places, with those on the way between each and the next, as far as there is a way. It
    /// keeps to the first of `grounds` that has one.
    fn joined(&self, stops: &[PlaceId], grounds: &[Ground]) -> Vec<PlaceId> {
        let (anywhere, most): (Ground, _) =
            (|_| true, if stops.len() > 2 { SHORT_SEARCH } else { usize::MAX });
        let leg = |&[from, to]: &[PlaceId; 2]| {
            grounds.iter().chain([&anywhere]).find_map(|&ground| self.way(from, to, ground, most))
        };
        stops
            .first()
            .copied()
            .into_iter()
            .chain(stops.array_windows().map_while(leg).flatten())
            .collect()
    }

    /// With the fewest steps, and without the start. It gives up after looking at `most` places.
    fn way(&self, from: PlaceId, to: PlaceId, ground: Ground, most: usize) -> Option<Vec<PlaceId>> {
        let (mut search, mut steps) = (Search::new([to]), HashMap::new());
        while !steps.contains_key(&from) {
            let (place, taken) = search.settle().filter(|_| steps.len() < most)?;
            steps.insert(place, taken);
            search.offer_steps(
                place,
                self.beside(place)
                    .filter(|&next| next == from || ground(self.setting().terrain(next))),
            );
        }
        let nearer = |place: &PlaceId| {
            self.beside(*place)
                .find(|next| steps.get(next).is_some_and(|next| *next < steps[place]))
        };
        Some(std::iter::successors(nearer(&from), nearer).collect())
    }
}

/// What is left of a line that is cut wherever two places in a row are not kept together.
pub fn pieces(line: &Line, is_kept: impl Fn(&Key, &Key) -> bool) -> Vec<Line> {
    line.places().chunk_by(is_kept).filter(|piece| piece.len() > 1).map(Line::of).collect()
}

pub fn ends_of(map: &Map, between: &[Key]) -> Option<[PlaceId; 2]> {
    let [a, b] = between else { return None };
    Some(border([map.places.find(a)?, map.places.find(b)?]))
}

fn is_among(borders: &Borders, map: &Map, between: &[Key]) -> bool {
    ends_of(map, between).is_some_and(|ends| borders.contains(&ends))
}

fn is_dry(terrain: &Terrain) -> bool {
    !terrain.sea
}
