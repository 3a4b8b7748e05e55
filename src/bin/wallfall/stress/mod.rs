//! `wallfall stress`: finds the smallest board that a program gets wrong.

mod child;
mod diagnose;
mod judge;
mod plan;
mod reduce;
mod report;
mod saved;

use std::ffi::OsString;
use std::io::{IsTerminal, stderr};
use std::path::PathBuf;
use std::process::ExitCode;
use std::time::Duration;

use anyhow::Result;
use judge::{Failure, Judge};
use plan::Plan;
use report::Report;
use wallfall::parallel::run_in_order;

use crate::case::Spelling;
use crate::flags::{Seed, Threads};
use crate::io::output::print_styled;
use crate::io::progress::Progress;

const EXAMPLES: &str = "\
Examples:
  wallfall stress -- python3 mine.py
  wallfall stress --format statues --save test -- ./a.out
  wallfall stress --batch -n 5000000 -- ./many-boards

Exit status: 0 all answers right; 1 a failure found; 2 other trouble.";

/// Enough to make starting the program cheap, and few enough for a slow one to finish in time.
const BATCH: u64 = 4000;
const MAX_TIMEOUT: f64 = 86_400.0;

#[derive(clap::Args)]
#[command(after_help = EXAMPLES, override_usage = "wallfall stress [OPTIONS] -- PROGRAM [ARG]...")]
pub struct Stress {
    /// How many boards to try: saved failures, then telling boards (made to expose mistakes), then
    /// random ones
    #[arg(short = 'n', long = "number", value_name = "N", default_value_t = 1000, value_parser = clap::value_parser!(u64).range(1..))]
    count: u64,
    #[command(flatten)]
    seed: Seed,
    #[command(flatten)]
    spelling: Spelling,
    /// The time allowed for each run of the program [default: 2, and with --batch 0.015 more for each
    /// further board]
    #[arg(long, value_name = "SECS", value_parser = parse_timeout)]
    timeout: Option<Duration>,
    /// Give each run a count line and up to 4000 boards, and expect an answer for each
    #[arg(long)]
    batch: bool,
    /// Try the failures saved in DIR first, and save a new one there as hack-NNN.in and .out
    #[arg(long, value_name = "DIR")]
    save: Option<PathBuf>,
    /// Print one JSON object on stdout, and the report on stderr
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    threads: Threads,
    /// The program and its arguments, run with no shell. It reads a board and prints its verdict
    #[arg(value_name = "PROGRAM", required = true, trailing_var_arg = true)]
    command: Vec<OsString>,
}

fn parse_timeout(text: &str) -> Result<Duration, String> {
    let seconds = text.parse().ok().filter(|seconds| (0.001..=MAX_TIMEOUT).contains(seconds));
    seconds
        .map(Duration::from_secs_f64)
        .ok_or_else(|| format!("expected seconds from 0.001 to {MAX_TIMEOUT}"))
}

impl Stress {
    pub fn run(self) -> Result<ExitCode> {
        let judge = Judge {
            command: &self.command,
            spelling: self.spelling,
            batch: self.batch,
            timeout: self.timeout,
        };
        let saved = self.save.as_deref().map(|dir| saved::load(dir, self.spelling)).transpose()?;
        let plan = Plan::new(saved.unwrap_or_default(), self.spelling, self.seed.get());
        self.seed.announce(plan.seed);

        let mut report = Report { judge: &judge, plan: &plan, tried: self.count, finding: None };
        if let Some((first, failure)) = self.search(&judge, &plan)? {
            if stderr().is_terminal() {
                let board = failure.boards[failure.suspect].bits();
                crate::io::report::note(format_args!(
                    "a run with board {board:#018x} failed; shrinking it"
                ));
            }
            let (culprit, failure) = reduce::isolate(&judge, failure)?;
            report.tried = first + culprit as u64;
            let saved_as = self
                .save
                .as_deref()
                .map(|dir| saved::store(dir, &judge, &failure.boards))
                .transpose();
            // A folder that cannot be written must not cost the user the report.
            let saved_as = saved_as.unwrap_or_else(|error| {
                crate::io::report::note(format_args!("{error:#}"));
                None
            });
            let reduced = reduce::shrink(&judge, failure)?;
            let diagnosis =
                diagnose::diagnose(&judge, &plan, report.tried, &reduced, self.threads.get())?;
            report.finding = Some(report::Finding { reduced, diagnosis, saved_as });
        }
        if self.json {
            crate::io::report::print(&report.text());
        }
        let printed = print_styled(&if self.json { report.json() } else { report.text() });
        match report.finding {
            // The verdict outranks a reader that has left.
            Some(_) => Ok(printed
                .or_else(crate::io::report::unless_closed_pipe)
                .map(|()| ExitCode::FAILURE)?),
            None => printed.map(|()| ExitCode::SUCCESS),
        }
    }

    /// The first run that fails, in the order of the plan, with the number of its first board.
    fn search(&self, judge: &Judge<'_>, plan: &Plan) -> Result<Option<(u64, Failure)>> {
        type Stop = Result<(u64, Failure)>;
        let size = if self.batch { BATCH } else { 1 };
        let mut progress = Progress::of_items(self.count, None);
        let outcome = run_in_order(
            0..self.count.div_ceil(size),
            self.threads.get(),
            || {
                |job: u64, stop: &mut Option<Stop>| {
                    let first = job * size;
                    let boards: Vec<_> = (first..self.count)
                        .take(size as usize)
                        .map(|index| plan.board(index))
                        .collect();
                    *stop = judge.run(&boards).transpose().map(|failure| Ok((first, failure?)));
                }
            },
            |stop| {
                progress.advance(size);
                stop.take().map_or(Ok(()), Err)
            },
        );
        outcome.err().transpose()
    }
}
