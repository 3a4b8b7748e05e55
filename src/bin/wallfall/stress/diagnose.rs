//! Compares the program's answers with those of solvers with known mistakes.

use std::collections::HashSet;
use std::num::NonZeroUsize;

use anyhow::Result;

use super::judge::Judge;
use super::plan::Plan;
use super::problem::{Answer, Model, Problem, normalized};
use super::program::Fault;
use super::reduce::Reduced;
use super::search::run_while;
use crate::io::progress::Progress;

/// A few cases can fit a mistake by chance, so it must also predict the answers to this many
/// targeted cases, and as many random ones.
const PROBES: usize = 200;
/// In their place, for a program that is slow to start.
const SLOW_PROBES: usize = 10;
/// Once no mistake fits every answer, so many are enough to tell the closest.
const ENOUGH: usize = 100;
/// The most cases that are counted from before the failure.
const MAX_PASSED: u64 = 1000;

pub struct Diagnosis {
    /// How many of the program's answers are known, and how many of them are right.
    pub answers: usize,
    pub right: usize,
    /// Whether they are all the same, though the right ones are not.
    pub is_constant: bool,
    /// Of the mistakes that explain the shrunk case, those that fit the most answers, and how many.
    pub closest: Vec<String>,
    pub fits: usize,
    pub advice: Option<String>,
}

struct Evidence<'a, C> {
    answers: Vec<Answer<C>>,
    seen: HashSet<C>,
    /// Each with the number of answers that it fits.
    models: Vec<(Model<'a, C>, usize)>,
}

/// `None` unless the failure is a wrong answer that depends on its case alone, as a known mistake's
/// does. The first `passed` cases of the plan were answered rightly.
pub fn diagnose<P: Problem>(
    judge: &Judge<'_, P>,
    plan: &Plan<'_, P>,
    passed: u64,
    reduced: &Reduced<P::Case>,
    threads: NonZeroUsize,
) -> Result<Option<Diagnosis>> {
    if reduced.fault != Fault::Wrong || reduced.flaky || reduced.trial.cases.len() > 1 {
        return Ok(None);
    }
    let (problem, wrong) = (judge.problem, reduced.trial.answer());
    // The program of --against may be solving some other problem.
    let is_modelled = normalized(problem.answer(&wrong.case)?) == wrong.expected;
    let explains =
        |model: &Model<'_, _>| is_modelled && wrong.output == Some((model.output)(&wrong.case));
    let models = problem.mistakes().into_iter().filter(explains).map(|model| (model, 0)).collect();
    let mut evidence = Evidence { answers: Vec::new(), seen: HashSet::new(), models };
    reduced.answers.iter().for_each(|answer| evidence.add(answer.clone()));
    for case in
        (0..passed.min(MAX_PASSED)).filter(|_| judge.reference.is_none()).map(|at| plan.case(at))
    {
        let expected = normalized(problem.answer(&case)?);
        evidence.add(Answer { case, output: Some(expected.clone()), expected });
    }
    evidence.probe(judge, plan, threads)?;

    let fits = evidence.models.iter().map(|&(_, fits)| fits).max().unwrap_or(0);
    let closest = evidence.models.iter().filter(|&&(_, own)| own == fits);
    let answers = &evidence.answers;
    Ok(Some(Diagnosis {
        answers: answers.len(),
        right: answers.iter().filter(|answer| answer.is_right()).count(),
        is_constant: answers.iter().all(|answer| answer.output == wrong.output)
            && answers.iter().any(|answer| answer.expected != wrong.expected),
        closest: closest.map(|(model, _)| model.description.clone()).collect(),
        fits,
        advice: is_modelled.then(|| problem.advice(&wrong, answers)).flatten(),
    }))
}

impl<C: Clone + Eq + std::hash::Hash + Send + Sync> Evidence<'_, C> {
    fn add(&mut self, answer: Answer<C>) {
        if self.seen.insert(answer.case.clone()) {
            for (model, fits) in &mut self.models {
                *fits += usize::from(answer.output == Some((model.output)(&answer.case)));
            }
            self.answers.push(answer);
        }
    }

    fn is_enough(&self) -> bool {
        self.answers.len() >= ENOUGH
            && self.models.iter().all(|&(_, fits)| fits < self.answers.len())
    }

    /// Asks the program more, until that is enough or it hangs.
    fn probe<P: Problem<Case = C>>(
        &mut self,
        judge: &Judge<'_, P>,
        plan: &Plan<'_, P>,
        threads: NonZeroUsize,
    ) -> Result<()> {
        if self.is_enough() {
            return Ok(());
        }
        let count = if judge.slow_start().is_some() { SLOW_PROBES } else { PROBES };
        let random = (plan.listed()..).map(|index| plan.case(index));
        let probes = plan.targeted.iter().take(count).cloned().chain(random.take(count));
        let untried: Vec<C> = probes.filter(|case| !self.seen.contains(case)).collect();
        let mut progress = Progress::of_items(untried.len() as u64, None);
        let ask = |case| judge.run(vec![case]);
        run_while(untried.into_iter(), threads, ask, |trial| {
            self.add(trial.answer());
            progress.advance(1);
            !self.is_enough() && !trial.run.timed_out
        })
    }
}
