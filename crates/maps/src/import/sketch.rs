//! A map from another program, in that program's words, and how it becomes a scenario.

use std::collections::{BTreeMap, HashMap};

use kurbo::Point;
use turnpike_engine::{
    model::{Cell, Edition, Feature, Key, MapKind, PlaceId, Preset, Setting, Size},
    scenario::{BorderSpec, PlaceSpec, Scenario, limits::LONGEST_SIDE, preset_defaults},
    words::excerpt,
};

use super::{
    Import, Refusal, Wishes,
    legend::{EMPTY, LINES, Legend, Name, TOWN, VOID, is_terrain, label},
};
use crate::{
    editor::Easel,
    geometry::{Layout, PLACE, polygon},
    grid,
    landscape::Landscape,
    realms,
};

const MOST_NAMES: usize = 500;
/// Of all rivers and roads together, in places.
const LONGEST_LINES: f64 = 200_000.0;
/// Our rivers run between places. One through their middles is nudged, so that it keeps to one
/// side.
const NUDGE: (f64, f64) = (0.09, 0.04);

pub enum Ground {
    /// Row by row. Without a kind, the preset decides.
    Grid {
        kind: Option<MapKind>,
        width: usize,
    },
    Provinces {
        places: Vec<(Key, PlaceSpec)>,
        borders: Vec<BorderSpec>,
    },
}

pub struct Sketch {
    pub title: Option<String>,
    ground: Ground,
    /// For each place, the names of what is there, from the bottom up.
    pub stacks: Vec<Vec<u16>>,
    names: Vec<Name>,
    numbers: HashMap<String, u16>,
    /// By place.
    labels: BTreeMap<usize, String>,
    /// In the scenario's own units.
    pub lines: Vec<(Feature, Vec<Point>)>,
    /// Its names are free text, and one that means nothing is dropped rather than asked about.
    pub is_lenient: bool,
    pub warnings: Vec<String>,
}

impl Sketch {
    pub fn new(ground: Ground, places: usize) -> Self {
        Self {
            title: None,
            ground,
            stacks: vec![Vec::new(); places],
            names: Vec::new(),
            numbers: HashMap::new(),
            labels: BTreeMap::new(),
            lines: Vec::new(),
            is_lenient: false,
            warnings: Vec::new(),
        }
    }

    pub fn grid(kind: Option<MapKind>, width: usize, height: usize) -> Result<Self, String> {
        if ![width, height].iter().all(|side| (1..=LONGEST_SIDE).contains(side)) {
            return Err(format!("a map has from 1 to {LONGEST_SIDE} rows and columns"));
        }
        Ok(Self::new(Ground::Grid { kind, width }, width * height))
    }

    /// The number of a name, for a stack. `describe` is called only for a new one.
    pub fn number(&mut self, name: &str, describe: impl FnOnce(&mut Name)) -> Result<u16, String> {
        let key = label(name);
        if let Some(&number) = self.numbers.get(&key) {
            return Ok(number);
        }
        if self.names.len() == MOST_NAMES {
            return Err(format!(
                "it has too many kinds of cell; a map of terrain may have {MOST_NAMES}"
            ));
        }
        let (number, mut name) =
            (self.names.len() as u16, Name { key: key.clone(), ..Name::default() });
        describe(&mut name);
        self.numbers.insert(key, number);
        self.names.push(name);
        Ok(number)
    }

    pub fn put(&mut self, place: usize, name: &str) -> Result<(), String> {
        self.number(name, |_| {}).map(|number| self.stacks[place].push(number))
    }

    /// Of two names for a place, the first is kept.
    pub fn label(&mut self, place: usize, text: &str) {
        let text = excerpt(&Vec::from_iter(text.split_whitespace()).join(" "));
        if !text.trim().is_empty() {
            self.labels.entry(place).or_insert(text);
        }
    }

    pub fn dropped(&mut self, count: usize, what: &str) {
        self.warnings.extend((count > 0).then(|| format!("dropped {what}: {count}")));
    }

    pub fn into_import(mut self, file_title: &str, wishes: &Wishes) -> Result<Import, Refusal> {
        if self.lines.iter().map(|(_, line)| polygon::length(line)).sum::<f64>()
            > LONGEST_LINES * PLACE
        {
            return Err(format!("its rivers and roads run for over {LONGEST_LINES} places").into());
        }
        for place in 0..self.stacks.len() {
            if self.stacks[place].is_empty() {
                self.put(place, EMPTY)?;
            }
        }
        let preset = wishes.preset.unwrap_or_else(|| self.likeliest_preset());
        let legend = Legend::of(std::mem::take(&mut self.names), preset, &wishes.terrains)?;
        if !self.is_lenient && !legend.unknown().is_empty() {
            return Err(Refusal::Unmapped(legend));
        }
        let title = self.title.take().filter(|title| !title.trim().is_empty());
        let mut scenario =
            Landscape::of(preset).scenario(excerpt(title.as_deref().unwrap_or(file_title)), preset);
        let keys = self.lay_ground(&mut scenario, &legend);
        self.furnish(&mut scenario, &legend, &keys)?;
        let warnings = legend.warnings().chain(self.warnings).collect();
        Ok(Import { legend, ..Import::of_map(scenario, warnings) }.finish(None, wishes.factions)?)
    }

    /// Of the presets for this kind of map, the first that knows the most of the names.
    fn likeliest_preset(&self) -> Preset {
        let fits = |usual| match self.ground {
            Ground::Grid { kind, .. } => {
                kind.map_or(usual != MapKind::Provinces, |own| own == usual)
            }
            Ground::Provinces { .. } => usual == MapKind::Provinces,
        };
        let known = |preset: &Preset| {
            let terrains = preset_defaults(*preset, Edition::Second).0.terrain;
            let known =
                self.names.iter().filter(|name| terrains.contains_key(&Key::from(&*name.key)));
            (known.count(), *preset == Preset::RoadAndRail)
        };
        let presets =
            Preset::ALL.iter().rev().copied().filter(|&preset| fits(Landscape::of(preset).kind));
        presets.max_by_key(known).unwrap_or(Preset::RoadAndRail)
    }

    fn meanings<'l>(
        &self,
        place: usize,
        legend: &'l Legend,
    ) -> impl DoubleEndedIterator<Item = &'l str> {
        self.stacks[place]
            .iter()
            .filter_map(|&name| legend.names[usize::from(name)].meaning.as_deref())
    }

    /// Each place takes its topmost terrain. Returns the places' ids.
    fn lay_ground(&self, scenario: &mut Scenario, legend: &Legend) -> Vec<Key> {
        let usual = preset_defaults(scenario.rules.preset, Edition::Second).0.default_terrain;

        let terrain = |place| {
            self.meanings(place, legend).rfind(|meaning| is_terrain(meaning)).unwrap_or(&usual)
        };
        let terrains = Vec::from_iter((0..self.stacks.len()).map(terrain));
        if terrains.contains(&VOID) {
            let added = scenario.rules.overrides.entry("terrain").or_insert(serde_json::json!({}));
            added[VOID] = serde_json::json!({"cost": 1, "impassable": true});
        }
        match &self.ground {
            &Ground::Grid { kind, width } => {
                let usual = Some(scenario.map.kind).filter(|&kind| kind != MapKind::Provinces);
                let kind = kind.or(usual).unwrap_or(MapKind::Squares);
                let size =
                    Size { kind, width: width as i32, height: (terrains.len() / width) as i32 };
                scenario.map.kind = kind;
                grid::write_rows(
                    &mut scenario.map,
                    terrains.chunks(width).map(|row| row.iter().copied()),
                );
                (1..=size.height)
                    .flat_map(|row| {
                        (1..=size.width).map(move |column| size.key(Cell { column, row }))
                    })
                    .collect()
            }
            Ground::Provinces { places, borders } => {
                let place = |((key, spec), terrain): (&(Key, PlaceSpec), &str)| {
                    (key.clone(), PlaceSpec { terrain: Some(terrain.into()), ..spec.clone() })
                };
                (scenario.map.kind, scenario.map.borders) = (MapKind::Provinces, borders.clone());
                scenario.places = places.iter().zip(terrains).map(place).collect();
                places.iter().map(|(key, _)| key.clone()).collect()
            }
        }
    }

    /// Adds the rivers and roads, and then the names and the villages, which face the rivers.
    fn furnish(
        &mut self,
        scenario: &mut Scenario,
        legend: &Legend,
        keys: &[Key],
    ) -> Result<(), String> {
        let mut world = realms::world_of(scenario)?;
        let places =
            Vec::from_iter(keys.iter().filter_map(|key| world.setting().map.places.find(key)));
        let with = |meaning: &str| {
            let has_it = |&(index, _): &(usize, PlaceId)| {
                self.meanings(index, legend).any(|own| own == meaning)
            };
            Vec::from_iter(places.iter().copied().enumerate().filter(has_it))
        };
        let (towns, on_lines) = (with(TOWN), LINES.map(|line| (line, with(line.word()))));
        if !self.lines.is_empty() || on_lines.iter().any(|(_, places)| !places.is_empty()) {
            let layout = Layout::all(world.setting()).swap_remove(0);
            for (feature, places) in on_lines {
                let places = Vec::from_iter(places.into_iter().map(|(_, place)| place));
                self.lines
                    .extend(links(world.setting(), &layout, places).map(|line| (feature, line)));
            }
            let rivers = self.lines.iter_mut().filter(|(feature, _)| *feature == Feature::River);
            let nudge = kurbo::Vec2::from(NUDGE) * PLACE / layout.scale;
            rivers.flat_map(|(_, line)| line).for_each(|at| *at += nudge);
            Easel::work(scenario, &world, |easel| easel.trace(&layout, &self.lines));
            world = realms::world_of(scenario)?;
        }
        let (towns, afloat): (Vec<_>, Vec<_>) =
            towns.into_iter().partition(|&(_, place)| world.setting().terrain(place).is_land());
        self.dropped(afloat.len(), "settlements that are not on open land");
        if !towns.is_empty() {
            realms::add_independents(scenario);
        }
        Easel::work(scenario, &world, |easel| {
            for (&index, name) in &self.labels {
                easel.spec(places[index]).name = Some(name.clone());
            }
            let name = |index| {
                self.labels.get(&index).cloned().unwrap_or_else(|| format!("Town {}", keys[index]))
            };
            easel.add_villages(
                &realms::INDEPENDENTS.into(),
                towns.into_iter().map(|(index, place)| (place, name(index))),
            );
        });
        Ok(())
    }
}

/// A line between every two of these places that share a side.
fn links(
    setting: &Setting,
    layout: &Layout,
    mut places: Vec<PlaceId>,
) -> impl Iterator<Item = Vec<Point>> {
    places.sort_unstable();
    let centre = |place| (layout.cells[&place].centre.at.to_vec2() / layout.scale).to_point();
    let shares_a_side = |from, to| layout.cells[&from].side_with(to).is_some();
    let borders = setting.map.all_borders().map(|(from, border)| [from, border.to]);
    borders
        .filter(move |ends| {
            ends.iter().all(|end| places.binary_search(end).is_ok())
                && shares_a_side(ends[0], ends[1])
        })
        .map(move |ends| ends.map(centre).into())
}
