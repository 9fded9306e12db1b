use std::path::PathBuf;

use anyhow::Result;
use turnpike_engine::document::Format;
use turnpike_maps::dominions::{self, LARGEST_FILE, MapFile};

use crate::files;

/// Works with maps
#[derive(clap::Subcommand)]
pub enum Map {
    /// Makes a scenario from a Dominions 5 or 6 map
    #[command(after_help = "Example: turnpike map import world.map --factions 6 --out world.toml")]
    Import {
        /// The .map file; further planes (NAME_plane2.map, …) are read from beside it
        file: PathBuf,
        /// Makes it playable, with this many fair starts and independents between them
        #[arg(long, value_name = "N")]
        factions: Option<usize>,
        /// The .toml or .json file to write
        #[arg(long, value_name = "SCENARIO")]
        out: PathBuf,
    },
}

impl Map {
    pub fn execute(self) -> Result<()> {
        let Self::Import { file, factions, out } = self;
        let format = files::format(&out)?;
        let first = file.file_name().unwrap_or_default().to_string_lossy().into_owned();
        let mut planes = vec![(first.clone(), files::read(&file, LARGEST_FILE)?)];
        for name in dominions::plane_names(&first).filter(|name| file.with_file_name(name).exists()) {
            let bytes = files::read(&file.with_file_name(&name), LARGEST_FILE)?;
            planes.push((name, bytes));
        }

        let planes: Vec<_> = planes.iter().map(|(name, bytes)| MapFile { name, bytes }).collect();
        let dominions::Import { scenario, warnings } = dominions::import(&planes, factions)?;
        for warning in warnings {
            eprintln!("warning: {warning}");
        }
        match format {
            Format::Toml => files::write(&out, &toml::to_string(&scenario)?)?,
            Format::Json => files::write_json(&out, &scenario)?,
        }
        let (places, borders) = (scenario.places.0.len(), scenario.map.borders.len());
        files::print(&format!("Wrote {}: {places} provinces and {borders} borders.\n", out.display()))
    }
}
