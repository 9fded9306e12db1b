use std::path::PathBuf;

use anyhow::{Error, Result, bail};
use turnpike_engine::view::View;
use turnpike_maps::{Atlas, NoPicture};

use super::extension;
use crate::files;

/// Draws a scenario's map, or lists its armies
#[derive(clap::Args)]
#[command(after_help = "Example: turnpike map export world.toml --faction red --out red.png")]
pub struct Export {
    /// A .toml or .json scenario
    scenario: PathBuf,
    /// Shows only what this faction sees [default: everything]
    #[arg(long)]
    faction: Option<String>,
    /// Counted as in the scenario; 1 is the first that the faction knows
    #[arg(long, value_name = "N", default_value_t = 1)]
    plane: usize,
    /// An .svg or .png file for the map, or a .csv file for the armies
    #[arg(long, value_name = "FILE")]
    out: PathBuf,
}

impl Export {
    pub fn execute(self) -> Result<()> {
        let world = files::world(&self.scenario)?;
        let reader = self
            .faction
            .map(|faction| world.setting().factions.named("faction", &faction))
            .transpose()
            .map_err(Error::msg)?;
        let view = View::for_reader(&world, reader);
        let bytes = match &*extension(&self.out) {
            kind @ ("svg" | "png") => {
                let atlas = Atlas::of(world.setting());
                let sheet = match self.plane {
                    1 => 0,
                    plane => {
                        atlas.sheet_of(&view, plane.wrapping_sub(1)).ok_or(NoPicture::Unknown)?
                    }
                };
                match kind {
                    "svg" => atlas.poster(&view, sheet, usize::MAX)?.into_bytes(),
                    _ => atlas.poster_png(&view, sheet)?,
                }
            }
            "csv" => turnpike_maps::tables::armies_csv(&view)?,
            _ => bail!("{}: the name must end in .svg, .png or .csv", self.out.display()),
        };
        files::write(&self.out, bytes)
    }
}
