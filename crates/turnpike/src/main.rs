//! The `turnpike` command: arguments and wiring.

mod commands;
mod files;
mod json;

use std::process::ExitCode;

use clap::{CommandFactory, Parser, Subcommand};

use turnpike_engine::scenario::Scenario;

use crate::commands::{
    check, completions, mail, map, odds, reach, run, serve, simulate, site, verify,
};

/// A turn makes a million small allocations, which this does in half the time.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

/// `EX_TEMPFAIL` of sysexits.h.
const TRY_LATER: u8 = 75;

/// A game-master server for play-by-email wargames.
///
/// Exit status: 0 done (warnings allowed), 1 the input was refused, 2 wrong usage.
#[derive(Parser)]
#[command(version, after_help = "To try it: turnpike serve --demo")]
struct Arguments {
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    Serve(serve::Serve),
    Check(check::Check),
    Reach(reach::Reach),
    Run(run::Run),
    Odds(odds::Odds),
    Simulate(simulate::Simulate),
    #[command(subcommand)]
    Map(map::Map),
    #[command(subcommand)]
    Mail(mail::Mail),
    HostLink(site::HostLink),
    Export(site::Export),
    Import(site::Import),
    Verify(verify::Verify),
    Backup(site::Backup),
    Restore(site::Restore),
    Erase(site::Erase),
    /// Prints the JSON Schema of a scenario, for an editor to complete and check one with
    #[command(after_help = "Example: turnpike schema > scenario.schema.json")]
    Schema,
    Completions(completions::Completions),
}

fn main() -> ExitCode {
    let done = match Arguments::parse().command {
        Command::Serve(command) => command.execute(),
        Command::Check(command) => command.execute(),
        Command::Reach(command) => command.execute(),
        Command::Run(command) => command.execute(),
        Command::Odds(command) => command.execute(),
        Command::Simulate(command) => command.execute(),
        Command::Map(command) => command.execute(),
        Command::HostLink(command) => command.execute(),
        Command::Mail(command) => command.execute(),
        Command::Export(command) => command.execute(),
        Command::Import(command) => command.execute(),
        Command::Verify(command) => command.execute(),
        Command::Backup(command) => command.execute(),
        Command::Restore(command) => command.execute(),
        Command::Erase(command) => command.execute(),
        Command::Schema => files::print(&format!("{:#}\n", Scenario::schema())),
        Command::Completions(command) => command.execute(Arguments::command()),
    };
    match done {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("error: {error:#}");
            if error.is::<mail::TryLater>() { ExitCode::from(TRY_LATER) } else { ExitCode::FAILURE }
        }
    }
}
