//! The `wallfall` command: one module for each subcommand, and [`io`] for all that they share.

mod answers;
mod case;
mod convert;
mod count;
mod flags;
mod generate;
mod io;
mod manual;
mod mistakes;
mod picture;
mod show;
mod solve;
mod stress;
mod suite;

use std::process::ExitCode;

use anyhow::Result;
use clap::{CommandFactory, Parser, Subcommand};
use wallfall::batch::Engine;

/// Solves the falling-walls maze: can a player cross an 8x8 board, from bottom left to top right,
/// while the walls drop a row every second?
///
/// Each second the player steps to one of the 8 neighbouring cells or stays, never into a wall; then
/// the walls fall, and one that lands on the player ends the attempt. A board is 8 lines of 8 '.'
/// (free) or '#' (wall). With no subcommand, wallfall solves.
///
/// Exit status: 0 answered; 1 stress found a failure; 2 bad input, usage or I/O.
#[derive(Parser)]
#[command(name = "wallfall", version = version(), args_conflicts_with_subcommands = true, after_help = solve::EXAMPLES)]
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
    Generate(generate::Generate),
    Count(count::Count),
    Stress(stress::Stress),
    Suite(suite::Suite),
    Completions(manual::Completions),
    Man(manual::Manual),
}

fn version() -> &'static str {
    format!("{} (kernel: {})", env!("CARGO_PKG_VERSION"), Engine::default()).leak()
}

fn main() -> ExitCode {
    let cli = Cli::parse();
    run(cli.command.unwrap_or(Command::Solve(cli.solve))).unwrap_or_else(io::report::error)
}

fn run(command: Command) -> Result<ExitCode> {
    match command {
        Command::Solve(solve) => solve.run()?,
        Command::Convert(convert) => convert.run()?,
        Command::Show(show) => show.run()?,
        Command::Generate(generate) => generate.run()?,
        Command::Count(count) => count.run()?,
        Command::Stress(stress) => return stress.run(),
        Command::Suite(suite) => suite.run()?,
        Command::Completions(completions) => completions.run(Cli::command())?,
        Command::Man(manual) => manual.run(Cli::command())?,
    }
    Ok(ExitCode::SUCCESS)
}
