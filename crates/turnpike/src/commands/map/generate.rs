use std::path::PathBuf;

use anyhow::{Error, Result};
use turnpike_engine::model::Preset;
use turnpike_maps::Recipe;

use super::save;
use crate::files;

/// Makes a playable scenario from a seed
#[derive(clap::Args)]
#[command(after_help = "Example: turnpike map generate --preset waterways --factions 4 --seed 7 \
                  --out world.toml")]
pub struct Generate {
    /// half-step, waterways, road-and-rail or two-scale
    #[arg(long, default_value = "half-step")]
    preset: Preset,
    /// In places, from 4 to 999 [default: to suit two to four factions]
    #[arg(long, value_name = "N")]
    width: Option<u16>,
    /// Likewise
    #[arg(long, value_name = "N")]
    height: Option<u16>,
    /// How many fair starts it gets
    #[arg(long, value_name = "N", default_value_t = 2)]
    factions: usize,
    /// The same seed gives the same map
    #[arg(long, value_name = "N", default_value_t = 1)]
    seed: u32,
    /// Joins the towns by road; --roads=false leaves them out [default: on a grid, but not on
    /// provinces]
    #[arg(long, value_name = "BOOL", num_args = 0..=1, require_equals = true,
        default_missing_value = "true")]
    roads: Option<bool>,
    /// Makes it the same from every seat; --symmetric=false does not [default: for two or four
    /// factions]
    #[arg(long, value_name = "BOOL", num_args = 0..=1, require_equals = true,
        default_missing_value = "true")]
    symmetric: Option<bool>,
    /// The .toml or .json file to write
    #[arg(long, value_name = "SCENARIO")]
    out: PathBuf,
}

impl Generate {
    pub fn execute(self) -> Result<()> {
        let Self { preset, width, height, factions, seed, roads, symmetric, out } = self;
        files::format(&out)?;
        let recipe = Recipe { preset, width, height, factions, seed, roads, symmetric };
        save(&turnpike_maps::generate(recipe).map_err(Error::msg)?, &out)
    }
}
