mod export;
mod generate;
mod import;

use std::path::Path;

use anyhow::Result;
use turnpike_engine::scenario::{Format, Scenario};

use self::{export::Export, generate::Generate, import::Import};
use crate::files;

/// Works with maps
#[derive(clap::Subcommand)]
pub enum Map {
    Generate(Generate),
    Import(Import),
    Export(Export),
}

impl Map {
    pub fn execute(self) -> Result<()> {
        match self {
            Self::Generate(command) => command.execute(),
            Self::Import(command) => command.execute(),
            Self::Export(command) => command.execute(),
        }
    }
}

fn extension(path: &Path) -> String {
    path.extension().unwrap_or_default().to_string_lossy().to_lowercase()
}

fn save(scenario: &Scenario, out: &Path) -> Result<()> {
    match files::format(out)? {
        Format::Toml => files::write(out, scenario.to_toml()?)?,
        Format::Json => files::write_json(out, scenario, 2)?,
    }
    let size = match &scenario.map.rows[..] {
        [] => format!(
            "{} provinces and {} borders",
            scenario.places.0.len(),
            scenario.map.borders.len()
        ),
        rows @ [first, ..] => {
            format!("{} by {} {}", first.chars().count(), rows.len(), scenario.map.kind.word())
        }
    };
    files::print(&format!("Wrote {}: {size}.\n", out.display()))
}
