//! Importing the `.map` files of Illwinter's Dominions 5 and 6.

mod commands;
mod files;
mod masks;
mod notes;
mod plane;
mod to_scenario;
mod trace;

use self::to_scenario::Conversion;
pub use self::{files::plane_names, notes::Error};
use crate::import::{Import, MapFile};

/// Makes a scenario from a map's files, given in any order. With a number of `factions` it is ready
/// to play. Each warning reads `FILE:LINE: cause`.
pub fn import(files: &[MapFile], factions: Option<usize>) -> Result<Import, Error> {
    if let Some((file, Err(advice))) = files
        .first()
        .map(|file| (file, file.format()))
        .filter(|(file, _)| file.extension() == "map")
    {
        return Err(Error::new(file.name, None, advice));
    }
    let (first, further) = files::in_order(files)?;
    let Conversion { scenario, marks, warnings, .. } = Conversion::of(first, &further)?;
    Import::of_map(scenario, warnings)
        .finish(Some(&marks), factions)
        .map_err(|cause| Error::new(first.name, None, cause))
}
