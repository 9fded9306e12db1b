use std::io::IsTerminal;

use anyhow::Result;
use tokio::signal::unix::{SignalKind, signal};
use tracing_subscriber::EnvFilter;
use turnpike_server::{Database, DemoLink, Role, Server, Settings};

use super::site::Location;
use crate::files;

/// Runs the web server, the scheduler and the mail workers
///
/// Uses DATABASE_URL, or else starts a private Postgres in the data folder. Mail goes to
/// TURNPIKE_SMTP_URL, or else to files in the data folder. Set TURNPIKE_PUBLIC_URL to the address
/// that players use, TURNPIKE_MAIL_FROM to the sender, and TURNPIKE_HOST_TOKEN to let a program
/// create campaigns.
#[derive(clap::Args)]
#[command(after_help = "Example: turnpike serve --demo")]
pub struct Serve {
    /// Adds the sample campaigns, and prints a sign-in link for each seat
    #[arg(long)]
    demo: bool,
    /// Where to listen [default: 127.0.0.1:8080]
    #[arg(long, value_name = "ADDR")]
    listen: Option<String>,
    /// The part of the work to do: all, web or worker [default: all]
    #[arg(long)]
    role: Option<Role>,
    #[command(flatten)]
    location: Location,
}

impl Serve {
    #[tokio::main]
    pub async fn execute(self) -> Result<()> {
        let settings = self.location.settings()?;
        let settings = Settings {
            listen: self.listen.or(settings.listen),
            role: self.role.unwrap_or(settings.role),
            ..settings
        };
        start_log(settings.json_log)?;
        // Caught from the first moment, so that a signal during start-up still stops the private
        // Postgres.
        let (mut interrupt, mut terminate) =
            (signal(SignalKind::interrupt())?, signal(SignalKind::terminate())?);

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

fn start_log(as_json: bool) -> Result<()> {
    let filter = EnvFilter::try_from_default_env().unwrap_or_else(|_| "info,sqlx=warn".into());
    // These log each request's address, which may be a sign-in link or a hook, and the IMAP
    // password.
    let filter = filter
        .add_directive("tower_http::csrf=off".parse()?)
        .add_directive("reqwest=off".parse()?)
        .add_directive("async_imap=off".parse()?);
    let log = tracing_subscriber::fmt()
        .with_env_filter(filter)
        .with_target(false)
        .with_writer(std::io::stderr);
    if as_json {
        log.json().init()
    } else {
        log.with_ansi(std::io::stderr().is_terminal()).init()
    }
    Ok(())
}

fn demo_banner(links: &[DemoLink]) -> String {
    let width = links.iter().map(|link| link.seat.chars().count()).max().unwrap_or(0);
    let mut banner = String::new();
    for seats in links.chunk_by(|a, b| a.campaign == b.campaign) {
        banner += &format!("\n{}\n", seats[0].campaign);
        banner.extend(seats.iter().map(|link| format!("  {:<width$}  {}\n", link.seat, link.url)));
    }
    banner
        + "\nOpen the link of one faction. The computer plays the others, and a turn runs as \
             soon as you are ready.\n"
}
