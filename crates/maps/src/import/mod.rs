//! Making a scenario from another program's file. Each reader gives a [`Sketch`].

mod azgaar;
mod formats;
mod guess;
mod hexes;
mod legend;
mod sketch;
mod spreadsheet;
mod text_mapper;
mod tiled;
mod tilesets;
mod worldographer;
mod xml;

use std::{collections::BTreeMap, path::Path};

use turnpike_engine::{
    model::{Key, Preset},
    scenario::Scenario,
};

pub use self::legend::{Legend, Name};
use self::{formats::Format, sketch::Sketch};
use crate::{
    realms::{self, Mark},
    tables::Table,
};

pub const LARGEST_FILE: usize = 32 << 20;

#[derive(Clone, Copy, Debug)]
pub struct MapFile<'a> {
    pub name: &'a str,
    pub bytes: &'a [u8],
}

#[derive(Debug)]
pub struct Import {
    pub scenario: Scenario,
    /// What was dropped or changed.
    pub warnings: Vec<String>,
    /// It was a table of armies or unit types, which alone is added to [`Wishes::base`].
    pub is_addition: bool,
    /// What each of the file's names was taken for.
    pub legend: Legend,
    /// A workbook's sheets, if there is a choice, with the one that was read first.
    pub sheets: Vec<String>,
}

#[derive(Debug, PartialEq)]
pub enum Refusal {
    /// The GM has yet to say what some of its names mean.
    Unmapped(Legend),
    Fault(String),
}

impl From<String> for Refusal {
    fn from(cause: String) -> Self {
        Self::Fault(cause)
    }
}

/// Gives the bytes of a Tiled map's tileset or picture, by its path from the map's folder.
type Lend<'a> = &'a dyn Fn(&Path) -> Option<Vec<u8>>;

#[derive(Default)]
pub struct Wishes {
    pub preset: Option<Preset>,
    pub factions: Option<usize>,
    /// For the names of tiles or cells that are not terrains.
    pub terrains: BTreeMap<String, String>,
    /// What a table of armies or unit types is added to.
    pub base: Option<Scenario>,
    /// Of a workbook. Without it, the first that is shown and can be used.
    pub sheet: Option<String>,
}

impl Import {
    pub fn of_map(scenario: Scenario, warnings: Vec<String>) -> Self {
        Self {
            scenario,
            warnings,
            is_addition: false,
            legend: Legend::default(),
            sheets: Vec::new(),
        }
    }

    /// Checks a bare map and, given a number of `factions`, makes it playable.
    pub(crate) fn finish(
        mut self,
        marks: Option<&BTreeMap<Key, Mark>>,
        factions: Option<usize>,
    ) -> Result<Self, String> {
        let Some(count) = factions else { return realms::world_of(&self.scenario).map(|_| self) };
        if !realms::found(&mut self.scenario, marks, count)?.has_all_armies {
            self.warnings.push(
                "too few starts lie by a river or a coast, so the factions have no fleets"
                    .to_owned(),
            );
        }
        Ok(self)
    }
}

/// For all but a Dominions map, which may come in several files.
pub fn import(file: MapFile, lend: Lend, wishes: Wishes) -> Result<Import, Refusal> {
    if file.bytes.len() > LARGEST_FILE {
        return Err(format!("the file is over the limit of {} MiB", LARGEST_FILE >> 20).into());
    }
    let (title, text) = (file.name.rsplit_once('.').unwrap_or_default().0, || {
        encoding_rs::UTF_8.decode(file.bytes).0
    });
    let sketch: Sketch = match file.format().map_err(str::to_owned)? {
        Format::Csv => return spreadsheet::read(Table::csv(file.bytes)?, title, &wishes),
        Format::Xlsx => return spreadsheet::read_workbook(file.bytes, title, &wishes),
        Format::Dominions => {
            return Err("import a Dominions map by itself, with its planes".to_owned().into());
        }
        Format::Tiled => tiled::read(file.bytes, lend, &wishes.terrains)?,
        Format::Worldographer => worldographer::read(file.bytes)?,
        Format::TextMapper => text_mapper::read(&text())?,
        Format::AzgaarJson => azgaar::read_json(&text())?,
        Format::GeoJson => azgaar::read_geojson(&text())?,
    };
    sketch.into_import(title, &wishes)
}
