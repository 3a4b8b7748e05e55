//! Runs the plan until a run fails, and meanwhile races the program against wallfall.

use std::ffi::OsString;
use std::num::NonZeroUsize;
use std::time::Duration;

use anyhow::Result;
use indicatif::HumanDuration;
use wallfall::parallel::run_in_order;

use super::judge::{Judge, TRUSTED, Trial};
use super::plan::Plan;
use super::problem::Problem;
use super::program::Program;
use crate::io::progress::Progress;
use crate::io::report;

pub struct Search {
    /// Cases in all, and in one run.
    pub count: u64,
    pub per_run: u64,
    pub threads: NonZeroUsize,
}

pub enum Outcome<C> {
    Passed(Race<C>),
    /// The first run that fails, in the order of the plan, with the number of its first case.
    Failed(u64, Trial<C>),
}

/// Whole runs, from the start of a process to its exit.
pub struct Race<C> {
    pub time: Duration,
    /// `None` if wallfall could not run itself.
    pub own_time: Option<Duration>,
    /// With the number of its first case.
    pub slowest: (u64, Trial<C>),
}

/// A trial with the number of its first case and, if it passed, wallfall's time on its input.
type Lap<C> = (u64, Trial<C>, Option<Duration>);

impl Search {
    pub fn run<P: Problem>(
        &self,
        judge: &mut Judge<'_, P>,
        plan: &Plan<'_, P>,
    ) -> Result<Outcome<P::Case>> {
        let cases = |first: u64| {
            (first..self.count).take(self.per_run as usize).map(|at| plan.case(at)).collect()
        };
        let wallfall = own_program(judge.problem);
        let own_time = |trial: &Trial<P::Case>| {
            let wallfall = wallfall.as_ref().filter(|_| trial.fault.is_none())?;
            let run = wallfall.run(&trial.input, TRUSTED).ok()?;
            wallfall.fault(&run).is_none().then_some(run.time)
        };

        let trial = judge.run_first(cases(0))?;
        if trial.fault.is_some() {
            return Ok(Outcome::Failed(0, trial));
        }
        self.warn_of_slow_start(judge);
        let mut race =
            Race { time: trial.run.time, own_time: own_time(&trial), slowest: (0, trial) };

        let mut progress = Progress::of_items(self.count, None);
        progress.advance(self.per_run);
        let work = |job: u64, lap: &mut Option<Result<Lap<P::Case>>>| {
            let first = job * self.per_run;
            *lap = Some(judge.run(cases(first)).map(|trial| {
                let own_time = own_time(&trial);
                (first, trial, own_time)
            }));
        };
        let mut failure = None;
        let stopped = run_in_order(
            1..self.runs(),
            self.threads,
            || work,
            |lap| {
                let (first, trial, own_time) =
                    lap.take().expect("every job leaves a lap").map_err(Some)?;
                if trial.fault.is_some() {
                    failure = Some(Outcome::Failed(first, trial));
                    return Err(None);
                }
                progress.advance(self.per_run);
                race.time += trial.run.time;
                race.own_time = race.own_time.zip(own_time).map(|(sum, time)| sum + time);
                // The first run finds every cache cold, which says nothing of its input.
                if race.slowest.0 == 0 || trial.run.time > race.slowest.1.run.time {
                    race.slowest = (first, trial);
                }
                Ok(())
            },
        );
        match stopped {
            Err(Some(trouble)) => Err(trouble),
            _ => Ok(failure.unwrap_or(Outcome::Passed(race))),
        }
    }

    fn runs(&self) -> u64 {
        self.count.div_ceil(self.per_run)
    }

    fn warn_of_slow_start<P: Problem>(&self, judge: &Judge<'_, P>) {
        let Some(start) = judge.slow_start() else { return };
        let in_all = start.as_secs_f64() * self.runs().div_ceil(self.threads.get() as u64) as f64;
        report::note(format_args!(
            "the program takes {start:.1?} to start, so a run may take {:?} and all will take {} or more; if it can be compiled, do that first",
            judge.time_for(1),
            HumanDuration(Duration::try_from_secs_f64(in_all).unwrap_or(Duration::MAX / 2)),
        ));
    }
}

/// On one thread, as most solvers are.
fn own_program(problem: &impl Problem) -> Option<Program> {
    let arguments = problem.own_arguments().into_iter().chain(["--jobs=1".into()]);
    let words = [std::env::current_exe().ok()?.into()].into_iter();
    Some(Program { words: words.chain(arguments.map(OsString::from)).collect(), any_exit: false })
}
