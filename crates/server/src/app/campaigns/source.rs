//! Where a new campaign's world comes from: a sample, a scenario file, or another tool's map.

use turnpike_engine::{
    model::{Edition, World},
    scenario::{Document, Fault, Format, Scenario, Valid},
    words::{excerpt, list, unknown},
};
use turnpike_maps::{
    Blank, Import, Legend, MapFile, Recipe, Refusal, Wishes, dominions,
    editor::{Inspection, Stroke},
    samples,
};

use crate::app::{
    App,
    error::{Error, Result},
    identity::Organiser,
};
use crate::db::pictures::Picture;

pub const LARGEST_UPLOAD: usize = 32 << 20;

pub struct Upload {
    pub name: String,
    pub bytes: Vec<u8>,
}

impl Upload {
    pub fn is_scenario(&self) -> bool {
        Format::of(&self.name).is_ok() && !self.as_map().is_json_of_a_map()
    }

    fn is(&self, extension: &str) -> bool {
        self.name.to_lowercase().ends_with(extension)
    }

    fn as_map(&self) -> MapFile<'_> {
        MapFile { name: &self.name, bytes: &self.bytes }
    }

    /// Not yet validated.
    fn scenario(&self) -> Result<Scenario> {
        let parsed =
            Format::of(&self.name).and_then(|format| Document::new(&self.bytes, format)?.parse());
        parsed.map_err(|fault| in_file(&self.name, &[fault]))
    }
}

#[expect(clippy::large_enum_variant, reason = "there is one for each upload")]
pub enum Imported {
    Whole(Import),
    /// The GM has yet to say what some of its names mean.
    Unmapped(Legend),
}

impl Imported {
    pub fn whole(self) -> Result<Import> {
        match self {
            Self::Whole(import) => Ok(import),
            Self::Unmapped(legend) => Err(Error::Invalid(format!(
                "These names are not terrains: {}. In the editor, or in `terrains`, give each \
                 one of {}.",
                legend.unknown().join(", "),
                list(&legend.meanings, "or")
            ))),
        }
    }
}

pub enum Source {
    Sample(String, Edition),
    /// From the editor.
    Drawn {
        scenario: Box<Scenario>,
        picture: Option<Picture>,
    },
    /// One scenario, or another tool's files with the number of factions to put on it.
    Files {
        files: Vec<Upload>,
        factions: Option<usize>,
    },
}

impl Source {
    pub(super) fn take_picture(&mut self) -> Option<Picture> {
        match self {
            Self::Drawn { picture, .. } => picture.take(),
            _ => None,
        }
    }

    /// The world, and any warnings about the files.
    pub(in crate::app) fn read(&self) -> Result<(World, Vec<String>)> {
        match self {
            Self::Sample(id, edition) => scenario(
                &format!("{id}.toml"),
                sample_toml(id, *edition).map_err(Error::invalid)?.as_bytes(),
            ),
            Self::Drawn { scenario, .. } => Ok((
                scenario.validate().map_err(|faults| in_file("the world", &faults))?.world,
                Vec::new(),
            )),
            Self::Files { files, factions } => match &files[..] {
                [] => Err(Error::invalid("choose a sample, or a file to upload")),
                [file] if file.is_scenario() => scenario(&file.name, &file.bytes),
                _ => {
                    let Import { scenario, warnings, .. } =
                        import(files, Wishes { factions: *factions, ..Wishes::default() })?
                            .whole()?;
                    Ok((
                        scenario.validate().map_err(|faults| in_file("the map", &faults))?.world,
                        warnings,
                    ))
                }
            },
        }
    }
}

impl App {
    pub async fn generate_map(&self, organiser: &Organiser, recipe: Recipe) -> Result<Scenario> {
        self.heavy_for_organiser(organiser, move || {
            turnpike_maps::generate(recipe).map_err(Error::invalid)
        })
        .await
    }

    pub async fn blank_map(&self, organiser: &Organiser, blank: Blank) -> Result<Scenario> {
        self.heavy_for_organiser(organiser, move || blank.scenario().map_err(Error::invalid)).await
    }

    pub async fn import_map(
        &self,
        organiser: &Organiser,
        files: Vec<Upload>,
        wishes: Wishes,
    ) -> Result<Imported> {
        self.heavy_for_organiser(organiser, move || import(&files, wishes)).await
    }

    pub async fn edit_scenario<T: Send + 'static>(
        &self,
        organiser: &Organiser,
        scenario: Scenario,
        stroke: Option<Stroke>,
        show: impl FnOnce(Scenario, Inspection) -> Result<T> + Send + 'static,
    ) -> Result<T> {
        self.heavy_for_organiser(organiser, move || {
            let scenario = stroke
                .into_iter()
                .try_fold(scenario, |scenario, stroke| stroke.apply(scenario))
                .map_err(Error::invalid)?;
            let inspection = Inspection::of(&scenario);
            show(scenario, inspection)
        })
        .await
    }
}

pub fn sample_toml(id: &str, edition: Edition) -> Result<&'static str, String> {
    let found =
        samples::ALL.iter().find(|sample| sample.id == id).map(|sample| sample.in_edition(edition));
    found.ok_or_else(|| unknown("sample", id, samples::ALL.iter().map(|sample| sample.id)))
}

/// A scenario among the files is what a table is added to, or by itself the result.
fn import(files: &[Upload], mut wishes: Wishes) -> Result<Imported> {
    let (scenarios, mut maps): (Vec<_>, Vec<_>) = files.iter().partition(|file| file.is_scenario());
    let base = scenarios.first().map(|file| file.scenario()).transpose()?;
    if maps.iter().any(|file| file.is(".tmx")) {
        maps.retain(|file| ![".tsx", ".png", ".jpg", ".jpeg"].iter().any(|part| file.is(part)));
    }
    // Only by name, and only from what was uploaded.
    let lend = |path: &std::path::Path| {
        files
            .iter()
            .find(|file| path.file_name().is_some_and(|name| *name == *file.name))
            .map(|file| file.bytes.clone())
    };
    match (&maps[..], base) {
        ([], Some(scenario)) if files.len() == 1 => {
            Ok(Imported::Whole(Import::of_map(scenario, Vec::new())))
        }
        ([_, ..], _) if maps.iter().all(|file| file.is(".map")) => {
            let planes = Vec::from_iter(maps.iter().map(|file| file.as_map()));
            dominions::import(&planes, wishes.factions)
                .map(Imported::Whole)
                .map_err(|error| Error::Faults(vec![error.to_string()]))
        }
        ([file], base) => {
            wishes.base = base.or(wishes.base);
            match turnpike_maps::import(file.as_map(), &lend, wishes) {
                Ok(import) => Ok(Imported::Whole(import)),
                Err(Refusal::Unmapped(legend)) => Ok(Imported::Unmapped(legend)),
                Err(Refusal::Fault(cause)) => {
                    Err(Error::Faults(vec![format!("{}: {cause}", excerpt(&file.name))]))
                }
            }
        }
        _ => Err(Error::invalid(
            "choose one scenario, one spreadsheet, or one map with its planes or tilesets",
        )),
    }
}

fn scenario(name: &str, bytes: &[u8]) -> Result<(World, Vec<String>)> {
    let loaded = Format::of(name)
        .map_err(|fault| vec![fault])
        .and_then(|format| Scenario::load(bytes, format));
    let Valid { world, warnings, .. } = loaded.map_err(|faults| in_file(name, &faults))?;
    Ok((world, warnings.iter().map(|warning| warning.in_file(name)).collect()))
}

pub(in crate::app) fn in_file(name: &str, faults: &[Fault]) -> Error {
    Error::Faults(faults.iter().map(|fault| fault.in_file(name)).collect())
}
