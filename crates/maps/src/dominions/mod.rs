//! Importing the `.map` files of Illwinter's Dominions 5 and 6.

mod commands;
mod files;
mod masks;
mod notes;
mod plane;
mod survey;
mod trace;

use turnpike_engine::scenario::Scenario;

use self::survey::Survey;
pub use self::{files::plane_names, notes::Error};
use crate::realms;

pub const LARGEST_FILE: usize = 32 << 20;

#[derive(Clone, Copy, Debug)]
pub struct MapFile<'a> {
    pub name: &'a str,
    pub bytes: &'a [u8],
}

#[derive(Debug)]
pub struct Import {
    pub scenario: Scenario,
    /// What was dropped or changed, each as `FILE:LINE: cause`.
    pub warnings: Vec<String>,
}

/// Makes a scenario from a map's files, given in any order. With a number of `factions` it is ready to play.
pub fn import(files: &[MapFile], factions: Option<usize>) -> Result<Import, Error> {
    let (first, further) = files::in_order(files)?;
    let Survey { mut scenario, marks, warnings, .. } = Survey::of(first, &further)?;
    let refuse = |cause| Error::new(first.name, None, cause);
    match factions {
        Some(count) => drop(realms::found(&mut scenario, Some(&marks), count).map_err(refuse)?),
        None => drop(realms::world_of(&scenario).map_err(refuse)?),
    }
    Ok(Import { scenario, warnings })
}
