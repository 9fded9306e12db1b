use std::{io::IsTerminal, path::PathBuf};

use anyhow::Result;
use tokio::signal::unix::{SignalKind, signal};
use tracing_subscriber::EnvFilter;
use turnpike_server::{Database, DemoLink, Server, Settings};

use crate::files;

/// Runs the web server, the scheduler and the mail workers
///
/// Uses DATABASE_URL, or else starts a private Postgres in the data folder. Mail goes to TURNPIKE_SMTP_URL, or else
/// to files in the data folder. Set TURNPIKE_PUBLIC_URL to the address that players use, TURNPIKE_MAIL_FROM to the
/// sender, and TURNPIKE_HOST_TOKEN to let a program create campaigns.
#[derive(clap::Args)]
#[command(after_help = "Example: turnpike serve --demo")]
pub struct Serve {
    /// Adds the sample campaigns, and prints a sign-in link for each seat
    #[arg(long)]
    demo: bool,
    /// Where to listen [default: 127.0.0.1:8080]
    #[arg(long, value_name = "ADDR")]
    listen: Option<String>,
    #[command(flatten)]
    site: Site,
}

/// Prints a fresh sign-in link for the host
///
/// Takes the same settings as `serve`, and works beside it.
#[derive(clap::Args)]
pub struct HostLink {
    #[command(flatten)]
    site: Site,
}

#[derive(clap::Args)]
struct Site {
    /// The data folder [default: TURNPIKE_DATA_DIR, or turnpike in the user's data folder; /var/lib/turnpike for root]
    #[arg(long, value_name = "DIR")]
    data_dir: Option<PathBuf>,
    /// A TOML file of settings
    #[arg(long, value_name = "FILE", env = "TURNPIKE_CONFIG")]
    config: Option<PathBuf>,
}

impl Site {
    fn settings(self) -> Result<Settings> {
        let settings = Settings::load(self.config.as_deref())?;
        Ok(Settings { data_dir: self.data_dir.or(settings.data_dir), ..settings })
    }
}

impl Serve {
    #[tokio::main]
    pub async fn execute(self) -> Result<()> {
        let filter = EnvFilter::try_from_default_env().unwrap_or_else(|_| "info,sqlx=warn".into());
        // That layer logs each request's address, which may hold a sign-in link.
        let filter = filter.add_directive("tower_http::csrf=off".parse()?);
        let log = tracing_subscriber::fmt().with_env_filter(filter).with_target(false);
        log.with_ansi(std::io::stderr().is_terminal()).with_writer(std::io::stderr).init();
        // Caught from the first moment, so that a signal during start-up still stops the private Postgres.
        let (mut interrupt, mut terminate) = (signal(SignalKind::interrupt())?, signal(SignalKind::terminate())?);

        let settings = self.site.settings()?;
        let settings = Settings { listen: self.listen.or(settings.listen), ..settings };
        let server = Server::bind(&settings, Database::start(&settings)).await?;
        let mut banner = format!("Turnpike is listening on http://{}\n", server.address()?);
        if let Some(link) = server.first_host_link().await? {
            banner += &format!("\nSign in as the host, to create campaigns:\n  {link}\n");
        }
        if self.demo {
            banner += &demo_banner(&server.demo().await?);
        }
        files::print(&banner)?;
        server
            .run(async {
                tokio::select! {
                    _ = interrupt.recv() => {}
                    _ = terminate.recv() => {}
                }
            })
            .await
    }
}

impl HostLink {
    #[tokio::main]
    pub async fn execute(self) -> Result<()> {
        files::print(&(turnpike_server::host_link(&self.site.settings()?).await? + "\n"))
    }
}

fn demo_banner(links: &[DemoLink]) -> String {
    let width = links.iter().map(|link| link.seat.chars().count()).max().unwrap_or(0);
    let mut banner = String::new();
    for seats in links.chunk_by(|a, b| a.campaign == b.campaign) {
        banner += &format!("\n{}\n", seats[0].campaign);
        banner.extend(seats.iter().map(|link| format!("  {:<width$}  {}\n", link.seat, link.url)));
    }
    banner + "\nOne browser can hold several seats: give orders as each faction, then run the turn as the GM.\n"
}
