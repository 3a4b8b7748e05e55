//! Runs the plan until a run fails, and meanwhile times the program and wallfall.

use std::num::NonZeroUsize;
use std::time::Duration;

use anyhow::Result;
use indicatif::HumanDuration;
use wallfall::parallel::run_in_order;

use super::plan::Plan;
use crate::io::progress::Progress;
use crate::io::report;
use crate::problem::Problem;
use crate::runner::judge::{Judge, TRUSTED, Trial};
use crate::runner::program::Program;

/// The most runs on which wallfall times itself. On all, it would double the time of a test.
const MAX_OWN_RUNS: u64 = 64;

pub struct Search {
    /// Cases in all, and in one run.
    pub count: u64,
    pub per_run: u64,
    pub threads: NonZeroUsize,
}

pub enum Outcome<C> {
    Passed(Timing<C>),
    /// The first run that fails, in the order of the plan, with the number of its first case.
    Failed(u64, Trial<C>),
}

/// Whole runs, from the start of a process to its exit.
pub struct Timing<C> {
    pub time: Duration,
    /// Scaled up from evenly spaced runs. `None` if wallfall could not run itself.
    pub own_time: Option<Duration>,
    /// With the number of its first case.
    pub slowest: (u64, Trial<C>),
}

impl Search {
    pub fn run<P: Problem>(
        &self,
        judge: &mut Judge<'_, P>,
        plan: &Plan<'_, P>,
    ) -> Result<Outcome<P::Case>> {
        let cases = |first: u64| {
            (first..self.count).take(self.per_run as usize).map(|at| plan.case(at)).collect()
        };
        let wallfall = Program::own(judge.problem).ok();
        let step = self.runs().div_ceil(MAX_OWN_RUNS);
        let own_time = |job: u64, trial: &Trial<P::Case>| {
            if !job.is_multiple_of(step) {
                return Some(Duration::ZERO);
            }
            let wallfall = wallfall.as_ref().filter(|_| trial.fault.is_none())?;
            let run = wallfall.run(&trial.input, TRUSTED).ok()?;
            let stands_for = step.min(self.runs() - job);
            wallfall.fault(&run).is_none().then(|| run.time.mul_f64(stands_for as f64))
        };

        let trial = judge.run_first(cases(0))?;
        if trial.fault.is_some() {
            return Ok(Outcome::Failed(0, trial));
        }
        self.warn_of_slow_start(judge);
        let mut timing =
            Timing { time: trial.run.time, own_time: own_time(0, &trial), slowest: (0, trial) };

        let mut progress = Progress::of_items(self.count, None);
        progress.advance(self.per_run);
        let work = |job: u64| {
            let first = job * self.per_run;
            let trial = judge.run(cases(first))?;
            Ok((first, own_time(job, &trial), trial))
        };
        let mut failure = None;
        run_while(1..self.runs(), self.threads, work, |(first, own_time, trial)| {
            if trial.fault.is_some() {
                failure = Some(Outcome::Failed(first, trial));
                return false;
            }
            progress.advance(self.per_run);
            timing.time += trial.run.time;
            timing.own_time = timing.own_time.zip(own_time).map(|(sum, time)| sum + time);
            // The first run finds every cache cold, which says nothing of its input.
            if timing.slowest.0 == 0 || trial.run.time > timing.slowest.1.run.time {
                timing.slowest = (first, trial);
            }
            true
        })?;
        Ok(failure.unwrap_or(Outcome::Passed(timing)))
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

/// Does `jobs` on many threads, and gives their results in order to `wants_more` until it says no.
pub fn run_while<J, T: Send>(
    jobs: impl Iterator<Item = J> + Send,
    threads: NonZeroUsize,
    work: impl Fn(J) -> Result<T> + Sync,
    mut wants_more: impl FnMut(T) -> bool + Send,
) -> Result<()> {
    // An error of `None` only ends the jobs.
    let ended = run_in_order(
        jobs,
        threads,
        |job, result: &mut Option<T>| work(job).map(|done| *result = Some(done)).map_err(Some),
        |result| result.take().is_some_and(&mut wants_more).then_some(()).ok_or(None),
    );
    ended.err().flatten().map_or(Ok(()), Err)
}
