//! The `wallfall` command: one module for each subcommand, and [`io`] for all that they share.

mod answers;
#[cfg(unix)]
mod bench;
mod case;
mod convert;
mod count;
mod flags;
mod generate;
mod grid;
mod io;
mod manual;
mod picture;
#[cfg_attr(not(unix), allow(dead_code, reason = "only Unix has `bench`"))]
mod problem;
mod runner;
mod show;
mod solve;
mod stress;
mod suite;

use std::process::ExitCode;

use anyhow::Result;
use clap::builder::Styles;
use clap::error::{ContextKind, ContextValue};
use clap::{CommandFactory, Parser, Subcommand};
use wallfall::batch::Engine;

use crate::io::input::Unreadable;
use crate::io::output::print_styled;
use crate::io::report::{self, printable};

/// Solves the falling-walls maze: can a player cross an 8x8 board, from bottom left to top right,
/// while the walls drop a row every second? `wallfall grid` searches any other grid, or millions.
///
/// Each second the player steps to one of the 8 neighbouring cells or stays, never into a wall; then
/// the walls fall, and one that lands on the player ends the attempt. A board is 8 lines of 8 '.'
/// (free) or '#' (wall). With no subcommand, wallfall solves.
///
/// Exit status: 0 answered; 1 stress, bench or a check found a failure; 2 bad input, usage or I/O.
#[derive(Parser)]
#[command(name = "wallfall", version = version(), args_conflicts_with_subcommands = true, after_help = solve::EXAMPLES)]
struct Cli {
    #[command(subcommand)]
    command: Option<Command>,
    #[command(flatten)]
    solve: solve::Solve,
}

// Deferred, so that answering one board does not wait for every other subcommand's flags.
#[derive(Subcommand)]
#[command(defer = true)]
enum Command {
    /// Answer every board, in input order
    Solve(solve::Solve),
    /// Write boards in another format, or keep those of one verdict
    Convert(convert::Convert),
    /// Draw a board's game second by second, with a fastest route
    Show(show::Show),
    /// Make seeded random boards of any class, however rare, or grids of any size
    Generate(generate::Generate),
    /// Count boards exactly, among the 2^63 whose start is free
    Count(count::Count),
    /// Test a solver program, and shrink the first board or grid that it gets wrong
    Stress(stress::Stress),
    /// Write a small test set that catches every known mistake
    Suite(suite::Suite),
    /// Time solver programs beside wallfall, with every answer checked
    #[cfg(unix)]
    Bench(bench::Bench),
    /// Search one grid or many, of any size, with any moves
    Grid(grid::GridCommand),
    /// Print a completion script for a shell
    Completions(manual::Completions),
    /// Print the man page
    Man(manual::Manual),
}

fn version() -> &'static str {
    format!("{} (kernel: {})", env!("CARGO_PKG_VERSION"), Engine::default()).leak()
}

fn main() -> ExitCode {
    report::exit_on_failed_allocation();
    let outcome = match Cli::try_parse() {
        Ok(Cli { command: Some(command), .. }) => run(command),
        Ok(Cli { solve, .. }) => run(Command::Solve(solve)).map_err(suggest_subcommand),
        Err(error) if error.use_stderr() => Ok(report_usage(&error)),
        Err(help) => print_styled(&help.render().ansi().to_string()).map(|()| ExitCode::SUCCESS),
    };
    outcome.unwrap_or_else(report::error)
}

fn report_usage(error: &clap::Error) -> ExitCode {
    let mut text = error.render().ansi().to_string();
    let is_printable = |word: &str| printable(word) == word;
    if !std::env::args_os().all(|argument| is_printable(&argument.to_string_lossy())) {
        // The message quotes the arguments. With no colours in it, every escape is the user's.
        if let Err(plain) = Cli::command().styles(Styles::plain()).try_get_matches() {
            text = plain.render().ansi().to_string();
        }
        text = text.split('\n').map(printable).collect::<Vec<_>>().join("\n");
    }
    report::print(&text);
    ExitCode::from(report::TROUBLE)
}

/// A subcommand that is misspelt, or comes after a flag, is taken for a file to solve.
fn suggest_subcommand(error: anyhow::Error) -> anyhow::Error {
    let meant = |Unreadable(word): &Unreadable| {
        if Command::has_subcommand(word) {
            return Some(word.clone());
        }
        let subcommands = Command::augment_subcommands(clap::Command::new("wallfall"));
        let unknown = subcommands.try_get_matches_from(["wallfall", word]).err()?;
        match unknown.get(ContextKind::SuggestedSubcommand)? {
            ContextValue::Strings(likeliest_last) => likeliest_last.last().cloned(),
            _ => None,
        }
    };
    let is_bare_word = |name: &&Unreadable| name.0.chars().all(char::is_alphabetic);
    match error.downcast_ref().filter(is_bare_word).and_then(meant) {
        Some(name) => {
            anyhow::anyhow!("{error:#}; did you mean `wallfall {name}`? A subcommand comes first")
        }
        None => error,
    }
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
        #[cfg(unix)]
        Command::Bench(bench) => return bench.run(),
        Command::Grid(grid) => return grid.run(),
        Command::Completions(completions) => completions.run(Cli::command())?,
        Command::Man(manual) => manual.run(Cli::command())?,
    }
    Ok(ExitCode::SUCCESS)
}
