//! `wallfall bench`: times programs beside wallfall, with every answer checked.

mod chart;
mod race;
mod results;
mod table;
mod workloads;

use std::ffi::OsString;
use std::io::Write;
use std::path::PathBuf;
use std::process::ExitCode;
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use race::Race;
use workloads::Workloads;

use crate::case::BoardFormat;
use crate::io::output::{Content, Output, print_styled};
use crate::io::report::{self, unless_closed_pipe};
use crate::problem::Boards;
use crate::problem::like::{LikeFlags, Limits};
use crate::runner::meter;
use crate::runner::program::{Program, parse_timeout};

const EXAMPLES: &str = "\
Examples:
  wallfall bench --like maze.in --open 1 ./a.out 'python3 mine.py'
  wallfall bench --like maze.in --open 1 --sides 50,100 --svg race.svg ./a.out
  wallfall bench --batch --json ./many-boards

Exit status: 0 all answers right; 1 a wrong answer or a crash; 2 other trouble.";

const SIDES: [usize; 6] = [32, 64, 128, 256, 512, 1024];
/// A plain search among moving walls takes a cell and a second as its state.
const SIDES_AMONG_MOVING_WALLS: [usize; 5] = [8, 16, 32, 64, 128];
const BOARD_COUNTS: [usize; 4] = [100, 1_000, 10_000, 100_000];

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Bench {
    /// The programs, each as one string, which is split into words as by a shell but run with none
    #[arg(value_name = "COMMAND", required = true)]
    commands: Vec<OsString>,
    /// The sides of the grids [default: 32,64,128,256,512,1024; among moving walls, 8,16,32,64,128]
    #[arg(long, value_name = "N,N,...", value_delimiter = ',', value_parser = clap::value_parser!(u16).range(1..=2000))]
    sides: Vec<u16>,
    /// Give each run a count line and 100 to 100,000 boards, or 4 grids as the sample has them
    #[arg(long)]
    batch: bool,
    /// How many inputs of each size to time; the median counts
    #[arg(long, value_name = "N", default_value_t = 3, value_parser = clap::value_parser!(u16).range(1..))]
    runs: u16,
    /// The time allowed for each run. A program that takes longer gets no larger input
    #[arg(long, value_name = "SECS", default_value = "10", value_parser = parse_timeout)]
    timeout: Duration,
    /// The same seed gives the same inputs
    #[arg(long, value_name = "S", default_value_t = 1)]
    seed: u64,
    /// Judge the output whatever the exit code; a signal is still a crash
    #[arg(long)]
    any_exit: bool,
    #[command(flatten)]
    format: BoardFormat,
    /// Print one JSON object on stdout, and the table on stderr
    #[arg(long)]
    json: bool,
    /// Also draw the times to FILE
    #[arg(long, value_name = "FILE")]
    svg: Option<PathBuf>,
    /// Run the words as one program, and write its usage to FILE
    #[arg(long, value_name = "FILE", hide = true)]
    meter: Option<PathBuf>,
    #[command(flatten, next_help_heading = "Any grid problem")]
    like: LikeFlags,
}

impl Bench {
    pub fn run(self) -> Result<ExitCode> {
        if let Some(file) = &self.meter {
            return meter::run(file, &self.commands);
        }
        let mut sides: Vec<usize> = self.sides.iter().copied().map(usize::from).collect();
        sides.sort_unstable();
        sides.dedup();
        let Some(sample) = &self.like.sample else {
            ensure!(sides.is_empty() || sides == [8], "boards are 8x8; other --sides need --like");
            if !self.batch {
                report::note(
                    "a run has one board, so its time is mostly start-up; --batch sends many",
                );
            }
            let counts = if self.batch { &BOARD_COUNTS[..] } else { &[1] };
            return self.race(&Boards { format: self.format, batch: self.batch }, counts);
        };
        if sides.is_empty() {
            sides =
                if self.like.walls_move() { SIDES_AMONG_MOVING_WALLS.into() } else { SIDES.into() };
        }
        let limits = Limits::of_sides(sides[0].min(2)..=sides[sides.len() - 1]);
        self.race(&self.like.problem(sample, &limits, self.batch, None)?, &sides)
    }

    fn race(&self, problem: &impl Workloads, sizes: &[usize]) -> Result<ExitCode> {
        let named = self.commands.iter().map(|command| {
            let text = command.to_str().context("a command must be UTF-8")?;
            Ok((text.to_owned(), Program::parse(text, self.any_exit).context("COMMAND")?))
        });
        let mut programs: Vec<_> = named.collect::<Result<_>>()?;
        programs.push(("wallfall".into(), Program::own(problem)?));
        let draws_to_stdout = self.svg.as_ref().is_some_and(|path| path == "-");
        ensure!(!(draws_to_stdout && self.json), "--svg and --json cannot both go to stdout");
        let svg =
            self.svg.as_deref().map(|path| Output::open(Some(path), Content::Svg)).transpose()?;

        let race = Race {
            problem,
            runs: self.runs.into(),
            timeout: self.timeout,
            seed: self.seed,
            batch: self.batch,
        };
        let results = race.run(&programs, sizes)?;
        if let Some(mut svg) = svg {
            svg.write_all(chart::draw(&results).as_bytes())?;
            svg.commit()?;
        }
        let table = table::text(&results);
        if self.json || draws_to_stdout {
            report::print(&table);
        }
        if !draws_to_stdout {
            print_styled(&if self.json { results.json() } else { table })
                .or_else(unless_closed_pipe)?;
        }
        Ok(if results.has_failure() { ExitCode::FAILURE } else { ExitCode::SUCCESS })
    }
}
