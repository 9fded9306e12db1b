//! Where a new campaign's world comes from: a sample, a scenario file, or another tool's map.

use turnpike_engine::{
    World,
    document::{Fault, Format},
    scenario::{Scenario, Valid},
    words::{excerpt, unknown},
};
use turnpike_maps::{
    dominions::{self, Import, MapFile},
    samples,
};

use super::{App, Error, Host, Result, off_thread};

pub const LARGEST_UPLOAD: usize = 32 << 20;

pub struct Upload {
    pub name: String,
    pub bytes: Vec<u8>,
}

pub enum Source {
    Sample(String),
    /// One scenario, or a map's planes with the number of factions to put on it.
    Files {
        files: Vec<Upload>,
        factions: Option<usize>,
    },
}

impl Source {
    /// The world, and any warnings about the files.
    pub(super) fn read(&self) -> Result<(World, Vec<String>)> {
        match self {
            Self::Sample(id) => {
                let no_such = || Error::invalid(unknown("sample", id, samples::ALL.iter().map(|sample| sample.id)));
                let sample = samples::ALL.iter().find(|sample| sample.id == id).ok_or_else(no_such)?;
                scenario(&format!("{id}.toml"), sample.toml.as_bytes())
            }
            Self::Files { files, factions } => match &files[..] {
                [] => Err(Error::invalid("choose a sample, or a file to upload")),
                [file] if Format::of(&file.name).is_ok() => scenario(&file.name, &file.bytes),
                _ => {
                    let Import { scenario, warnings } = import(files, *factions)?;
                    Ok((scenario.validate().map_err(|faults| in_file("the map", &faults))?.world, warnings))
                }
            },
        }
    }
}

impl App {
    pub async fn import_map(&self, _: Host, files: Vec<Upload>, factions: Option<usize>) -> Result<Import> {
        off_thread(move || import(&files, factions)).await
    }
}

fn import(files: &[Upload], factions: Option<usize>) -> Result<Import> {
    if let Some(other) = files.iter().find(|file| !file.name.to_lowercase().ends_with(".map")) {
        let advice = "upload one .toml or .json scenario, or a Dominions .map file with its planes";
        return Err(Error::Invalid(format!("`{}` can't be used here; {advice}.", excerpt(&other.name))));
    }
    let planes: Vec<_> = files.iter().map(|file| MapFile { name: &file.name, bytes: &file.bytes }).collect();
    dominions::import(&planes, factions).map_err(|error| Error::Faults(vec![error.to_string()]))
}

fn scenario(name: &str, bytes: &[u8]) -> Result<(World, Vec<String>)> {
    let loaded = Format::of(name).map_err(|fault| vec![fault]).and_then(|format| Scenario::load(bytes, format));
    let Valid { world, warnings } = loaded.map_err(|faults| in_file(name, &faults))?;
    Ok((world, warnings.iter().map(|warning| warning.in_file(name)).collect()))
}

pub(super) fn in_file(name: &str, faults: &[Fault]) -> Error {
    Error::Faults(faults.iter().map(|fault| fault.in_file(name)).collect())
}
