//! `wallfall stress`: finds the smallest board or grid that a program gets wrong.
//!
//! A [`Problem`] makes the cases and knows their answers. The rest is the same for any problem:
//! [`search`] for a failure, [`reduce`] it, [`diagnose`] it, and [`report`].

mod diagnose;
mod plan;
mod reduce;
mod report;
mod saved;
mod search;

use std::ffi::OsString;
use std::io::{IsTerminal, stderr};
use std::path::PathBuf;
use std::process::ExitCode;
use std::time::Duration;

use anyhow::{Context, Result};
use plan::Plan;
use report::{Finding, Report};
use search::{Outcome, Search};

use crate::case::BoardFormat;
use crate::flags::{Seed, Threads};
use crate::io::output::print_styled;
use crate::io::report::{note, print, unless_closed_pipe};
use crate::problem::like::{LikeFlags, Limits};
use crate::problem::{Boards, Problem};
use crate::runner::judge::{Judge, Trial};
use crate::runner::program::{Program, parse_timeout};

const EXAMPLES: &str = "\
Examples:
  wallfall stress -- python3 mine.py
  wallfall stress --format statues --save test -- ./a.out
  wallfall stress --batch -n 5000000 -- ./many-boards
  wallfall stress --like maze.in --open 1 --plus 1 --solvable -- ./a.out
  wallfall stress --like map.in --open 1 --print components -- java Main
  wallfall stress --like fire.in --start J --goal edge --spread F -- ./a.out
  wallfall stress --like any.in --against 'python3 slow.py' -- ./fast

Exit status: 0 all answers right; 1 a failure found; 2 other trouble.";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES, override_usage = "wallfall stress [OPTIONS] -- PROGRAM [ARG]...")]
pub struct Stress {
    /// How many boards or grids to try: saved failures, then ones made to expose mistakes (reported
    /// as telling boards or targeted grids), then random ones
    #[arg(short = 'n', long = "number", value_name = "N", default_value_t = 1000, value_parser = clap::value_parser!(u64).range(1..))]
    count: u64,
    #[command(flatten)]
    seed: Seed,
    #[command(flatten)]
    format: BoardFormat,
    /// The time allowed for each run of the program [default: 2, more if it is slow to start, and
    /// with --batch 0.015 more for each further board or grid]
    #[arg(long, value_name = "SECS", value_parser = parse_timeout)]
    timeout: Option<Duration>,
    /// Give each run a count line and up to 4000 boards, or up to 20 grids as the sample has them,
    /// and expect an answer for each
    #[arg(long)]
    batch: bool,
    /// Expect the output of COMMAND, which is split into words as by a shell but run with none
    #[arg(long, value_name = "COMMAND")]
    against: Option<String>,
    /// Judge the output whatever the exit code; a signal is still a crash
    #[arg(long)]
    any_exit: bool,
    /// Try the failures saved in DIR first, and save a new one there as hack-NNN.in and .out
    #[arg(long, value_name = "DIR")]
    save: Option<PathBuf>,
    /// Print one JSON object on stdout, and the report on stderr
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    threads: Threads,
    /// The program and its arguments, run with no shell. It reads stdin and prints its answer
    #[arg(value_name = "PROGRAM", required = true, trailing_var_arg = true)]
    command: Vec<OsString>,
    #[command(flatten, next_help_heading = "Any grid problem")]
    limits: Limits,
    #[command(flatten)]
    like: LikeFlags,
}

impl Stress {
    pub fn run(self) -> Result<ExitCode> {
        let reference = self.against.as_ref().map(|text| Program::parse(text, self.any_exit));
        let reference = reference.transpose().context("--against")?;
        match &self.like.sample {
            Some(path) => {
                let grids =
                    self.like.problem(path, &self.limits, self.batch, reference.as_ref())?;
                self.test(&grids, reference)
            }
            None => self.test(&Boards { format: self.format, batch: self.batch }, reference),
        }
    }

    fn test<P: Problem>(&self, problem: &P, reference: Option<Program>) -> Result<ExitCode> {
        let program = Program { words: self.command.clone(), any_exit: self.any_exit };
        let mut judge =
            Judge { problem, program, reference, timeout: self.timeout, start_time: None };
        let saved = self.save.as_deref().map(|dir| saved::load(dir, problem)).transpose()?;
        let plan = Plan::new(problem, saved.unwrap_or_default(), self.seed.get());
        self.seed.announce(plan.seed);

        let per_run = if self.batch { P::BATCH } else { 1 };
        let search = Search { count: self.count, per_run, threads: self.threads.get() };
        let (tried, result) = match search.run(&mut judge, &plan)? {
            Outcome::Passed(timing) => (self.count, Ok(timing)),
            Outcome::Failed(first, trial) => {
                let (tried, finding) = self.examine(&judge, &plan, first, trial)?;
                (tried, Err(finding))
            }
        };
        let report = Report { judge: &judge, plan: &plan, tried, result };
        if self.json {
            print(&report.text());
        }
        let printed = print_styled(&if self.json { report.json() } else { report.text() });
        print(&report.times());
        match report.result {
            Ok(_) => printed.map(|()| ExitCode::SUCCESS),
            // The verdict outranks a reader that has left.
            Err(_) => printed.or_else(unless_closed_pipe).map(|()| ExitCode::FAILURE),
        }
    }

    /// Saves, shrinks and diagnoses the failed run that began with case `first`. Returns how many
    /// cases came before the one to blame.
    fn examine<P: Problem>(
        &self,
        judge: &Judge<'_, P>,
        plan: &Plan<'_, P>,
        first: u64,
        trial: Trial<P::Case>,
    ) -> Result<(u64, Finding<P::Case>)> {
        let fault = trial.fault.expect("the run failed");
        if stderr().is_terminal() {
            let label = judge.problem.label(&trial.cases[trial.suspect]);
            note(format_args!("a run with a {} ({label}) failed; shrinking it", P::NOUN));
        }
        let (culprit, trial) = reduce::isolate(judge, fault, trial)?;
        let tried = first + culprit as u64;
        let saved_as = self.save.as_deref().and_then(|dir| {
            // A folder that cannot be written must not cost the user the report.
            let stored = saved::store(dir, &trial.input, &trial.expected);
            stored.map_err(|error| note(format_args!("{error:#}"))).ok()
        });
        let reduced = reduce::shrink(judge, fault, trial)?;
        let diagnosis = diagnose::diagnose(judge, plan, tried, &reduced, self.threads.get())?;
        Ok((tried, Finding { reduced, diagnosis, saved_as }))
    }
}
