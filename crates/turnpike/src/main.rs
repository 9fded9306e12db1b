//! The `turnpike` command: arguments and wiring.

mod commands;
mod files;

use std::process::ExitCode;

use clap::{Parser, Subcommand};

use crate::commands::{check, map, odds, reach, run, serve, simulate};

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
    HostLink(serve::HostLink),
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
    };
    match done {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("error: {error:#}");
            ExitCode::FAILURE
        }
    }
}
