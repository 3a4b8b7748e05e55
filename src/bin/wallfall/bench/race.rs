//! Runs the programs in turns, so that a machine that slows down slows them all.

use std::time::Duration;

use anyhow::{Context, Result, anyhow, bail};

use super::results::{Outcome, Results, Series, Solver};
use super::workloads::Workloads;
use crate::io::progress::Progress;
use crate::io::report::{self, quoted};
use crate::runner::judge::Judge;
use crate::runner::meter::{Meter, Usage};
use crate::runner::program::{Fault, Program};

/// The runs that give a start-up time, after one that warms the caches.
const START_RUNS: usize = 5;
/// A run that takes so long is steady enough not to be repeated.
const LONG_RUN: Duration = Duration::from_secs(1);

const ONE_STRING: &str = "a program and its arguments are one string, as in 'python3 mine.py'";

pub struct Race<'a, P> {
    pub problem: &'a P,
    pub runs: u64,
    pub timeout: Duration,
    pub seed: u64,
    pub batch: bool,
}

/// One program's runs on inputs of one size.
#[derive(Clone, Default)]
struct Timings {
    usages: Vec<Usage>,
    fault: Option<Fault>,
    is_over: bool,
}

impl<P: Workloads> Race<'_, P> {
    pub fn run(&self, programs: &[(String, Program)], sizes: &[usize]) -> Result<Results> {
        let meter = Meter::new()?;
        let judge = |program| Judge {
            problem: self.problem,
            program,
            reference: None,
            timeout: Some(self.timeout),
            start_time: None,
        };
        let smallest = vec![self.problem.smallest()];
        // Those that hang on the smallest input are not timed on it.
        let (mut judges, mut hangs) = (Vec::new(), Vec::new());
        for (index, (_, program)) in programs.iter().enumerate() {
            // This also reports a program that cannot be started.
            let trial = judge(program.clone()).run(smallest.clone()).map_err(|error| {
                let may_be_an_argument = index > 0 && programs[index - 1].1.words.len() == 1;
                if may_be_an_argument { anyhow!("{error:#}; {ONE_STRING}") } else { error }
            })?;
            judges.push(judge(meter.wrap(program)?));
            hangs.push(trial.fault == Some(Fault::Timeout));
        }
        let mut starts = Timings::of_each(&hangs);
        for round in 0..START_RUNS {
            take_turns(&judges, &meter, &smallest, round, &mut starts)?;
        }
        let solver = |((command, _), own): (&(String, _), Timings)| Solver {
            command: command.clone(),
            start_up: own.usage().map_or(Duration::ZERO, |usage| usage.cpu),
        };
        let solvers = programs.iter().zip(starts).map(solver).collect();

        let mut results = Results { axis: P::AXIS, solvers, workloads: Vec::new() };
        let mut progress = Progress::of_items((P::names().len() * sizes.len()) as u64, None);
        for (workload, name) in P::names().into_iter().enumerate() {
            let mut series =
                Series { name, sizes: Vec::new(), outcomes: vec![Vec::new(); judges.len()] };
            let mut is_dropped = vec![false; judges.len()];
            for &size in sizes {
                let timings = self.time_size(&judges, &meter, workload, size, &is_dropped)?;
                progress.advance(1);
                let Some(timings) = timings else { continue };
                series.sizes.push(size);
                for (index, own) in timings.iter().enumerate() {
                    if !is_dropped[index] {
                        series.outcomes[index]
                            .push(Outcome { usage: own.usage(), fault: own.fault });
                        is_dropped[index] = own.fault == Some(Fault::Timeout);
                    }
                }
            }
            if series.sizes.len() < sizes.len() {
                let which = if series.sizes.is_empty() { "" } else { " at some sizes" };
                let text =
                    format!("the sample and the flags allow no {} grid{which}", quoted(name));
                progress.set_aside(|| report::note(text));
            }
            if !series.sizes.is_empty() {
                results.workloads.push(series);
            }
        }
        if results.workloads.is_empty() {
            bail!("there is nothing to time; --sides sets the sizes");
        }
        Ok(results)
    }

    /// Each round has an input of its own, which all the programs get.
    fn time_size(
        &self,
        judges: &[Judge<'_, P>],
        meter: &Meter,
        workload: usize,
        size: usize,
        is_dropped: &[bool],
    ) -> Result<Option<Vec<Timings>>> {
        let (mut timings, mut has_run) = (Timings::of_each(is_dropped), false);
        for round in 0..self.runs {
            let seed = self.seed.wrapping_add(round << 32);
            if let Some(cases) = self.problem.cases(workload, size, seed, self.batch)? {
                take_turns(judges, meter, &cases, round as usize, &mut timings)?;
                has_run = true;
            }
        }
        Ok(has_run.then_some(timings))
    }
}

/// Another program goes first in each round.
fn take_turns<P: Workloads>(
    judges: &[Judge<'_, P>],
    meter: &Meter,
    cases: &[P::Case],
    round: usize,
    timings: &mut [Timings],
) -> Result<()> {
    for turn in 0..judges.len() {
        let index = (turn + round) % judges.len();
        let own = &mut timings[index];
        if own.is_over {
            continue;
        }
        let trial = judges[index].run(cases.to_vec())?;
        let usage = meter.take();
        if trial.fault.is_none() {
            usage.context("the program's time could not be measured")?;
        }
        own.usages.extend(usage);
        own.fault = own.fault.or(trial.fault);
        own.is_over = trial.run.timed_out || trial.run.time > LONG_RUN;
    }
    Ok(())
}

impl Timings {
    fn of_each(is_dropped: &[bool]) -> Vec<Self> {
        is_dropped.iter().map(|&is_over| Self { is_over, ..Self::default() }).collect()
    }

    /// The median time, and the highest peak.
    fn usage(&self) -> Option<Usage> {
        let mut times: Vec<_> = self.usages.iter().map(|usage| usage.cpu).collect();
        times.sort_unstable();
        let peak = self.usages.iter().map(|usage| usage.peak).max()?;
        (self.fault != Some(Fault::Timeout))
            .then(|| Usage { cpu: times[(times.len() - 1) / 2], peak })
    }
}
