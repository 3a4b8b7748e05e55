//! The `wallfall` command: one module for each subcommand, and [`io`] for all that they share.

mod answers;
mod convert;
mod io;
mod picture;
mod show;
mod solve;

use std::process::ExitCode;

use clap::{Parser, Subcommand};

/// Solves the falling-walls maze: can a player cross an 8x8 board, from bottom left to top right,
/// while the walls drop a row every second?
///
/// With no subcommand it solves.
#[derive(Parser)]
#[command(name = "wallfall", version, args_conflicts_with_subcommands = true, after_help = solve::EXAMPLES)]
struct Cli {
    #[command(subcommand)]
    command: Option<Command>,
    #[command(flatten)]
    solve: solve::Solve,
}

#[derive(Subcommand)]
enum Command {
    Solve(solve::Solve),
    Convert(convert::Convert),
    Show(show::Show),
}

fn main() -> ExitCode {
    let cli = Cli::parse();
    let outcome = match cli.command.unwrap_or(Command::Solve(cli.solve)) {
        Command::Solve(solve) => solve.run(),
        Command::Convert(convert) => convert.run(),
        Command::Show(show) => show.run(),
    };
    outcome.map_or_else(|error| io::report::error(&error), |()| ExitCode::SUCCESS)
}
