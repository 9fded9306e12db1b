use std::path::PathBuf;

use anyhow::{Context, Result};

use crate::files;

/// Replays an archive, and confirms every roll
///
/// Checks each seed against the hash that players were given, and each turn against what was
/// published. Lists the GM's rulings, edits and rollbacks. Needs no database.
#[derive(clap::Args)]
#[command(after_help = "Example: turnpike verify raid.turnpike.json")]
pub struct Verify {
    /// A campaign's archive
    archive: PathBuf,
}

impl Verify {
    pub fn execute(self) -> Result<()> {
        let archive = files::open(&self.archive)?;
        turnpike_server::verify(archive, &mut files::print_progress)
            .with_context(|| self.archive.display().to_string())
    }
}
