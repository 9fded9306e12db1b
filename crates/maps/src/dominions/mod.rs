//! Importing the `.map` files of Illwinter's Dominions 5 and 6.

mod commands;
mod files;
mod masks;
mod notes;
mod plane;
mod realms;
mod starts;
mod survey;
mod trace;

use turnpike_engine::scenario::Scenario;

use self::survey::Survey;
pub use self::{files::plane_names, notes::Error};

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
    let valid = scenario.validate();
    let world = valid.map_err(|faults| refuse(faults.first().map(ToString::to_string).unwrap_or_default()))?.world;
    if let Some(count) = factions {
        let starts = starts::choose(&world, &marks, count).map_err(refuse)?;
        realms::found(&mut scenario, world.setting(), &starts);
    }
    Ok(Import { scenario, warnings })
}
