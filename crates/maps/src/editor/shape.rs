//! Changing which places there are: resizing a grid, and adding or removing provinces.

use std::collections::BTreeSet;

use serde::Deserialize;
use turnpike_engine::{
    model::{Cell, Key, MapKind, PlaceId, Setting, Size},
    scenario::{CourseSpec, Line, PlaceSpec, limits::LONGEST_SIDE},
};

use super::{
    Brush, Easel,
    lines::{Borders, border, ends_of, pieces},
    salvage,
    settings::drop_loose_ends,
};
use crate::{geometry::Layout, grid, realms::unused_id};

/// Columns come and go in the east and rows in the south, unless it says otherwise.
#[derive(Debug, Deserialize)]
pub struct NewSize {
    width: u16,
    height: u16,
    #[serde(default)]
    west: bool,
    #[serde(default)]
    north: bool,
}

impl Easel<'_> {
    pub(super) fn resize(
        &mut self,
        NewSize { width, height, west, north }: NewSize,
    ) -> Result<(), String> {
        let grid = self
            .map()
            .grid
            .as_ref()
            .ok_or("a map of provinces has no size; add or remove provinces")?;
        if ![width, height].iter().all(|&side| (1..=LONGEST_SIDE).contains(&usize::from(side))) {
            return Err(format!("a map is from 1 to {LONGEST_SIDE} places wide and high"));
        }
        let size = Size { width: width.into(), height: height.into(), ..grid.size };
        let east = if west { size.width - grid.size.width } else { 0 };
        let south = if north { size.height - grid.size.height } else { 0 };
        if size.kind == MapKind::Hexes && east % 2 != 0 {
            return Err(
                "in the west, columns of hexes come and go in pairs, so that each hex keeps \
                its neighbours"
                    .to_owned(),
            );
        }
        let setting = self.setting();
        let terrain = |column, row| {
            let old = grid.place(Cell { column: column - east, row: row - south });
            &**old.map_or(&setting.rules.default_terrain, |place| setting.terrain_key(place))
        };
        let rows =
            (1..=size.height).map(|row| (1..=size.width).map(move |column| terrain(column, row)));
        grid::write_rows(&mut self.scenario.map, rows);
        self.move_places(|place| {
            let Cell { column, row } = grid.cell(place);
            let cell = Cell { column: column + east, row: row + south };
            size.position(cell).map(|_| size.key(cell))
        });
        Ok(())
    }

    pub(super) fn remove_provinces(&mut self, brush: Option<&Brush>) -> Result<(), String> {
        if self.map().grid.is_some() {
            return Err("a grid has no provinces; resize it instead".to_owned());
        }
        let (gone, setting) = (brush.map(|brush| self.under(brush)).transpose()?, self.setting());
        self.move_places(|place| {
            gone.as_ref().filter(|gone| !gone.contains(&place)).map(|_| setting.place_key(place))
        });
        Ok(())
    }

    pub(super) fn add_province(&mut self, point: [f64; 2]) -> Result<(), String> {
        let has_outline = |(_, spec): (&Key, &PlaceSpec)| !spec.outline.is_empty();
        if self.map().grid.is_some() || self.scenario.places.iter().any(has_outline) {
            return Err(
                "a province can be added only to a map whose provinces have no outlines".to_owned()
            );
        }
        if self.scenario.places.iter().any(|(_, spec)| spec.centre.is_none()) {
            self.pin_centres();
        }
        let touched = touching(self.setting());
        let id = unused_id(&self.scenario.places, (1..).map(|number: u32| number.to_string()));
        let centre = Some(point.map(|along| along.round() as i32));
        self.scenario.places.0.push((id.clone(), PlaceSpec { centre, ..PlaceSpec::default() }));
        let world = salvage::world(self.scenario).ok_or("no province can lie there")?;
        let new = world.setting().map.places.find(&id).ok_or("no province can lie there")?;
        Easel::work(self.scenario, &world, |easel| easel.join_up(new, &touched));
        Ok(())
    }

    /// Or the provinces that were laid out for their author would all move.
    fn pin_centres(&mut self) {
        for layout in Layout::all(self.setting()) {
            for (&place, cell) in &layout.cells {
                let at = cell.centre.at.to_vec2() / layout.scale;
                self.spec(place).centre = Some([at.x, at.y].map(|along| along.round() as i32));
            }
        }
    }

    /// Provinces that have come to touch get a border, and those that a new one has parted lose
    /// theirs.
    fn join_up(&mut self, new: PlaceId, touched: &BTreeSet<[Key; 2]>) {
        let (map, touching) = (self.map(), touching(self.setting()));
        let ends = |keys: &[Key; 2]| ends_of(map, keys);
        let parted = Borders::from_iter(touched.difference(&touching).filter_map(ends));
        let near = Borders::from_iter(touching.iter().filter_map(ends));
        let is_parted = |ends: [PlaceId; 2]| {
            parted.contains(&ends) && ends.iter().all(|&end| near.contains(&border([end, new])))
        };
        self.scenario.map.borders.retain(|spec| {
            !spec.features.is_empty() || !ends_of(map, &spec.between).is_some_and(is_parted)
        });
        let met = touching
            .difference(touched)
            .filter_map(ends)
            .filter(|&[from, to]| map.border(from, to).is_none());
        self.list(met.collect(), &[]);
    }

    /// Gives each place a new id, wherever the file names it. One that gets none goes, with all in
    /// it.
    fn move_places(&mut self, new_id: impl Fn(PlaceId) -> Option<Key>) {
        let (places, scenario) = (&self.map().places, &mut *self.scenario);
        let moved = |key: &Key| new_id(places.find(key)?);
        let is_moved = |key: &mut Key| moved(key).map(|new| *key = new).is_some();
        let line = |line: &Line| Line::of(&Vec::from_iter(line.places().iter().filter_map(moved)));
        let lines = |whole: &Line| {
            Vec::from_iter(pieces(whole, |a, b| moved(a).and(moved(b)).is_some()).iter().map(line))
        };

        let file = &mut scenario.map;
        file.borders.retain_mut(|spec| spec.between.iter_mut().all(is_moved));
        [file.roads, file.rails] =
            [&file.roads, &file.rails].map(|all| all.iter().flat_map(lines).collect());
        let side = |side: &Key| {
            let (hex, direction) = side.split_once(['/', '\\'])?;
            Some(format!("{}/{direction}", moved(&hex.trim().into())?).into())
        };
        file.rivers = file.rivers.iter().filter_map(side).collect();
        let courses = |course: &CourseSpec| {
            let (kind, crossings) = (course.kind, line(&course.crossings).places());
            lines(&course.through).into_iter().map(move |through| {
                let on_it = Vec::from_iter(
                    through.places().into_iter().filter(|square| crossings.contains(square)),
                );
                CourseSpec { kind, through, crossings: Line::of(&on_it) }
            })
        };
        file.courses = file.courses.iter().flat_map(courses).collect();

        scenario.places.0.retain_mut(|(key, _)| is_moved(key));
        scenario.villages.0.retain_mut(|(_, village)| is_moved(&mut village.at));
        scenario.armies.0.retain_mut(|(_, army)| {
            army.travel = army.travel.as_ref().and_then(moved);
            is_moved(&mut army.at)
        });
        for (_, route) in &mut scenario.routes.0 {
            route.sides = route.sides.iter().map(side).collect::<Option<_>>().unwrap_or_default();
        }
        scenario.victory.hold.retain_mut(is_moved);
        for (_, faction) in &mut scenario.factions.0 {
            faction.victory.hold.retain_mut(is_moved);
            faction.explored.0.retain_mut(|(key, seen)| {
                seen.villages.0.retain_mut(|(_, village)| is_moved(&mut village.at));
                is_moved(key)
            });
            faction.despatches.0.retain_mut(|(_, despatch)| is_moved(&mut despatch.at));
        }
        drop_loose_ends(scenario);
    }
}

/// The provinces of the first plane that share a side, by their ids, which outlast a change of the
/// map.
fn touching(setting: &Setting) -> BTreeSet<[Key; 2]> {
    let cells = Layout::near(setting, 0, &[]).map(|layout| layout.cells).unwrap_or_default();
    let pairs = cells.iter().flat_map(|(&place, cell)| {
        cell.sides.iter().filter_map(move |side| Some([place, side.beyond?]))
    });
    pairs
        .map(|ends| ends.map(|end| setting.place_key(end)))
        .filter(|[one, other]| one < other)
        .collect()
}
