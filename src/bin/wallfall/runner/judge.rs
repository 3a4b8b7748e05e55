//! Puts cases to the program, and says what was wrong with its run.

use std::time::Duration;

use anyhow::{Result, bail};

use super::child::{Limits, Run};
use super::excerpt;
use super::program::{Fault, Program};
use crate::grid::review::Review;
use crate::problem::{Answer, Problem, normalized, tokens};

/// What a run may print on stdout, unless that is under twice what is expected.
const MAX_OUTPUT: usize = 1 << 20;
/// By default, for a run of one case and for each further case.
const TIME: (Duration, Duration) = (Duration::from_secs(2), Duration::from_millis(15));
/// Added to that while nobody knows how long the program takes to start.
const FIRST_START: Duration = Duration::from_secs(8);
/// A start that takes longer than this earns the program more time.
const SLOW_START: Duration = Duration::from_millis(500);
/// For a program that is not under test, and may well be brute force.
pub const TRUSTED: Limits = Limits { time: Duration::from_secs(60), stdout: 1 << 28 };

pub struct Judge<'a, P> {
    pub problem: &'a P,
    pub program: Program,
    /// The program whose output is right, if that is not wallfall.
    pub reference: Option<Program>,
    /// For each run, if the user has set it.
    pub timeout: Option<Duration>,
    /// The program's time on its first case, once that is known.
    pub start_time: Option<Duration>,
}

/// One run of the program, judged.
pub struct Trial<C> {
    pub cases: Vec<C>,
    pub input: Vec<u8>,
    /// Where several outputs are right, the one most like the program's.
    pub expected: String,
    /// What is wrong with the route that the program printed.
    pub objection: Option<String>,
    pub run: Run,
    pub fault: Option<Fault>,
    /// The first case whose answer is missing or wrong; the last, if that is not known.
    pub suspect: usize,
}

impl<C: Clone> Trial<C> {
    pub fn last_case(&self) -> &C {
        self.cases.last().expect("a run has at least one case")
    }

    pub fn has_right_output(&self) -> bool {
        tokens(&self.run.stdout).eq(tokens(self.expected.as_bytes()))
    }

    /// Of a run with one case.
    pub fn answer(&self, problem: &impl Problem<Case = C>) -> Answer<C> {
        let case = self.last_case().clone();
        let expected = problem.gist(&case, &self.expected);
        let gist = || problem.gist(&case, &String::from_utf8_lossy(&self.run.stdout));
        let output = match self.fault {
            None => Some(expected.clone()),
            // An illegal route may have the right length.
            Some(Fault::Wrong) if gist() == expected => Some(normalized(&self.run.stdout)),
            Some(Fault::Wrong) => Some(gist()),
            Some(_) => None,
        };
        Answer { case, expected, output }
    }
}

impl<P: Problem> Judge<'_, P> {
    pub fn run(&self, cases: Vec<P::Case>) -> Result<Trial<P::Case>> {
        let input = self.problem.input(&cases);
        let mut answers: Vec<String> = match &self.reference {
            Some(reference) => {
                vec![trusted_output(reference, &input, self.problem.advice_on_inputs())?]
            }
            None => cases.iter().map(|case| self.problem.answer(case)).collect::<Result<_>>()?,
        };
        let expected = answers.concat();
        let stdout = (2 * expected.len() + 1).next_multiple_of(MAX_OUTPUT);
        let run = self.program.run(&input, Limits { time: self.time_for(cases.len()), stdout })?;

        let mut objection = None;
        if let Some(reviews) = self.review(&cases, &expected, &run.stdout)? {
            objection = reviews.iter().find_map(|review| review.objection.clone());
            answers = reviews.into_iter().map(|review| review.answer).collect();
        }
        let expected = answers.concat();

        let mut output = tokens(&run.stdout);
        let first_wrong = answers.iter().position(|answer| {
            !tokens(answer.as_bytes()).all(|token| output.next() == Some(token))
        });
        let is_wrong = first_wrong.is_some() || output.next().is_some();
        drop(output);
        let fault = self.program.fault(&run).or(is_wrong.then_some(Fault::Wrong));
        let suspect =
            first_wrong.filter(|_| answers.len() == cases.len()).unwrap_or(cases.len() - 1);
        Ok(Trial { cases, input, expected, objection, run, fault, suspect })
    }

    /// For an `output` that is not the `expected` one, and may yet be right.
    fn review(
        &self,
        cases: &[P::Case],
        expected: &str,
        output: &[u8],
    ) -> Result<Option<Vec<Review>>> {
        if tokens(output).eq(tokens(expected.as_bytes())) {
            return Ok(None);
        }
        // The program of --against may be solving some other problem.
        if self.reference.is_some() {
            let reviews = self.problem.review(cases, expected).ok().flatten().unwrap_or_default();
            let answers: String = reviews.into_iter().map(|review| review.answer).collect();
            if normalized(answers) != normalized(expected) {
                return Ok(None);
            }
        }
        self.problem.review(cases, &String::from_utf8_lossy(output))
    }

    /// The trial, if the program fails on `cases` in this way.
    pub fn fails_as(&self, fault: Fault, cases: &[P::Case]) -> Result<Option<Trial<P::Case>>> {
        Ok(Some(self.run(cases.to_vec())?).filter(|trial| trial.fault == Some(fault)))
    }

    /// Runs the first cases, while nothing else runs, and learns how long the program takes to start.
    pub fn run_first(&mut self, cases: Vec<P::Case>) -> Result<Trial<P::Case>> {
        let trial = self.run(cases)?;
        let is_slow_batch = trial.cases.len() > 1 && trial.run.time > SLOW_START;
        let alone = is_slow_batch.then(|| self.run(trial.cases[..1].to_vec())).transpose()?;
        let Run { time, timed_out, .. } = alone.as_ref().unwrap_or(&trial).run;
        self.start_time = Some(if timed_out { Duration::ZERO } else { time });
        Ok(trial)
    }

    /// The time that the program takes to start, if that is long.
    pub fn slow_start(&self) -> Option<Duration> {
        self.start_time.filter(|&time| time > SLOW_START)
    }

    /// By default it grows with the cases, so that a hang is not waited out at a batch's length
    /// for every step of the shrinking.
    pub fn time_for(&self, cases: usize) -> Duration {
        // A start takes longer when the runs share the cores.
        let start = match (self.start_time, self.slow_start()) {
            (None, _) => FIRST_START,
            (_, Some(slow)) => Duration::from_secs((4 * slow).as_secs()),
            (_, None) => Duration::ZERO,
        };
        self.timeout.unwrap_or(start + TIME.0 + TIME.1 * (cases as u32 - 1))
    }
}

/// What the program of `--against` prints. If it fails there is nothing to judge by, and the error
/// ends with the `advice`.
pub fn trusted_output(reference: &Program, input: &[u8], advice: Option<String>) -> Result<String> {
    let run = reference.run(input, TRUSTED)?;
    if let Some(fault) = reference.fault(&run) {
        let stderr = excerpt::stderr_block(&run.stderr);
        crate::io::report::print(&(excerpt::input_block("Input", input) + &stderr));
        let advice = advice.map_or(String::new(), |advice| format!("; {advice}"));
        bail!("the program of --against failed on the input above: {}{advice}", fault.title(&run));
    }
    Ok(String::from_utf8_lossy(&run.stdout).into_owned())
}
