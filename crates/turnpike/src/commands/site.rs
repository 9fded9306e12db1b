//! Commands that take the same settings as `serve`, and work beside it.

use std::path::PathBuf;

use anyhow::{Context, Result};
use turnpike_server::{Packing, Settings, Site};

use crate::files;

#[derive(clap::Args)]
pub struct Location {
    /// The data folder [default: TURNPIKE_DATA_DIR, or turnpike in the user's data folder;
    /// /var/lib/turnpike for root]
    #[arg(long, value_name = "DIR")]
    data_dir: Option<PathBuf>,
    /// A TOML file of settings
    #[arg(long, value_name = "FILE", env = "TURNPIKE_CONFIG")]
    config: Option<PathBuf>,
}

impl Location {
    pub fn settings(self) -> Result<Settings> {
        let settings = Settings::load(self.config.as_deref())?;
        Ok(Settings { data_dir: self.data_dir.or(settings.data_dir), ..settings })
    }

    pub async fn connect(self) -> Result<Site> {
        Site::connect(&self.settings()?).await
    }
}

/// Prints a fresh sign-in link for the host
///
/// Takes the same settings as `serve`, and works beside it.
#[derive(clap::Args)]
#[command(after_help = "Example: turnpike host-link --sign-out")]
pub struct HostLink {
    /// First ends all of the host's other links and sessions
    #[arg(long)]
    sign_out: bool,
    #[command(flatten)]
    location: Location,
}

impl HostLink {
    #[tokio::main]
    pub async fn execute(self) -> Result<()> {
        files::print(&(self.location.connect().await?.host_link(self.sign_out).await? + "\n"))
    }
}

/// Writes a whole campaign to one file
///
/// Works beside `serve`. The file holds every order and seed, so the players of a running campaign
/// are told.
#[derive(clap::Args)]
#[command(after_help = "Example: turnpike export border-raid --out raid.turnpike.json.gz")]
pub struct Export {
    /// The campaign's id
    campaign: String,
    /// The archive to write. A name that ends in .gz gets it compressed
    #[arg(long, value_name = "FILE")]
    out: PathBuf,
    #[command(flatten)]
    location: Location,
}

impl Export {
    #[tokio::main]
    pub async fn execute(self) -> Result<()> {
        let is_gzip = self.out.extension().is_some_and(|ending| ending.eq_ignore_ascii_case("gz"));
        let packing = if is_gzip { Packing::Gzip } else { Packing::Plain };
        let mut archive = self.location.connect().await?.export(&self.campaign, packing).await?;
        files::write_with(&self.out, |file| std::io::copy(&mut archive, file).map(drop))?;
        files::print(&format!("Wrote {}.\n", self.out.display()))
    }
}

/// Takes in a campaign from its archive
///
/// Works beside `serve`. The campaign arrives paused, and every address in it is invited afresh.
#[derive(clap::Args)]
#[command(after_help = "Example: turnpike import raid.turnpike.json.gz")]
pub struct Import {
    /// What `turnpike export` wrote
    archive: PathBuf,
    #[command(flatten)]
    location: Location,
}

impl Import {
    #[tokio::main]
    pub async fn execute(self) -> Result<()> {
        let archive = files::open(&self.archive)?;
        let imported = self.location.connect().await?.import(archive).await;
        let (name, link) =
            imported.map_err(|error| error.context(self.archive.display().to_string()))?;
        files::print(&format!("Imported {name}. Resume it at the GM's desk:\n  {link}\n"))
    }
}

/// Writes everything that the server keeps to one file
///
/// Works with or without `serve` running. The file holds every order, seed and webhook, so only you
/// can read it.
#[derive(clap::Args)]
#[command(after_help = "Example: turnpike backup --out turnpike-backup.zip")]
pub struct Backup {
    /// The backup to write. An earlier one of that name is replaced only when the new one is whole
    #[arg(long, value_name = "FILE")]
    out: PathBuf,
    #[command(flatten)]
    location: Location,
}

impl Backup {
    #[tokio::main]
    pub async fn execute(self) -> Result<()> {
        let unwritable = || format!("can't write {}", self.out.display());
        let folder = std::path::absolute(&self.out)?.with_file_name("");
        let file = tempfile::NamedTempFile::new_in(folder).with_context(unwritable)?;
        turnpike_server::back_up(&self.location.settings()?, file.as_file()).await?;
        file.persist(&self.out).with_context(unwritable)?;
        files::print(&format!("Wrote {}.\n", self.out.display()))
    }
}

/// Makes a server from a backup
///
/// Takes a new data folder, or an empty database. Run it before `serve`. Every link, session and
/// token goes on working.
#[derive(clap::Args)]
#[command(
    after_help = "Example: turnpike restore turnpike-backup.zip --data-dir /var/lib/turnpike"
)]
pub struct Restore {
    /// What `turnpike backup` wrote
    backup: PathBuf,
    #[command(flatten)]
    location: Location,
}

impl Restore {
    #[tokio::main]
    pub async fn execute(self) -> Result<()> {
        let restored =
            turnpike_server::restore(&self.location.settings()?, files::open(&self.backup)?).await;
        restored.with_context(|| self.backup.display().to_string())?;
        files::print("Restored. Start the server with the same settings.\n")
    }
}

/// Forgets an email address, with its sessions and its mail
///
/// Works beside `serve`. The address's seats stay, for a substitute.
#[derive(clap::Args)]
#[command(after_help = "Example: turnpike erase name@example.org")]
pub struct Erase {
    /// The address to forget
    address: String,
    #[command(flatten)]
    location: Location,
}

impl Erase {
    #[tokio::main]
    pub async fn execute(self) -> Result<()> {
        let seats = self.location.connect().await?.erase(&self.address).await?;
        files::print(&format!("The address is forgotten. Seats that had it: {seats}.\n"))
    }
}
