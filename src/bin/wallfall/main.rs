//! The `wallfall` command: one module for each subcommand, and [`io`] for all that they share.

mod answers;
mod case;
mod convert;
mod count;
mod flags;
mod generate;
mod io;
mod mistakes;
mod picture;
mod show;
mod solve;
mod stress;
mod suite;

use std::process::ExitCode;

use anyhow::Result;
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
    Generate(generate::Generate),
    Count(count::Count),
    Stress(stress::Stress),
    Suite(suite::Suite),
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
    }
    Ok(ExitCode::SUCCESS)
}
