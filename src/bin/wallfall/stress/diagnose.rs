//! Compares the program's answers with those of solvers with known mistakes.

use std::collections::HashSet;
use std::num::NonZeroUsize;

use anyhow::Result;

use super::plan::Plan;
use super::reduce::Reduced;
use super::search::run_while;
use crate::io::progress::Progress;
use crate::problem::{Answer, Model, Problem};
use crate::runner::judge::Judge;
use crate::runner::program::Fault;

/// A few cases can fit a mistake by chance, so it must also predict the answers to this many
/// targeted cases, and as many random ones.
const PROBES: usize = 200;
/// In their place, for a program that is slow to start.
const SLOW_PROBES: usize = 10;
/// Once no mistake fits every answer, so many are enough to tell the closest.
const ENOUGH: usize = 150;
/// The most cases that are counted from before the failure.
const MAX_PASSED: u64 = 1000;

pub struct Diagnosis {
    /// How many of the program's answers are known.
    pub answers: usize,
    /// Whether they are all the same, though the right ones are not.
    pub is_constant: bool,
    /// Of the mistakes that explain the shrunk case, those that fit the most answers.
    pub closest: Vec<String>,
    pub score: Score,
    /// How many answers are wrong.
    pub wrong: usize,
    pub advice: Option<String>,
}

struct Evidence<'a, C> {
    answers: Vec<Answer<C>>,
    seen: HashSet<C>,
    models: Vec<(Model<'a, C>, Score)>,
    /// How many answers were not met while shrinking.
    independent: usize,
}

/// How well a mistake predicts the program.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Score {
    /// The answers that it gives too.
    pub fits: usize,
    /// Those of them that are wrong.
    pub explained: usize,
    /// The wrong answers that it gives too, less the right ones that it gets wrong. Those met while
    /// shrinking are left out, since they are all much the same case.
    pub lead: isize,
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
    let (problem, wrong) = (judge.problem, reduced.trial.answer(judge.problem));
    // The program of --against may be solving some other problem.
    let is_modelled = problem.gist(&wrong.case, &problem.answer(&wrong.case)?) == wrong.expected;
    let explains =
        |model: &Model<'_, _>| is_modelled && wrong.output == Some((model.output)(&wrong.case));
    let models = problem
        .mistakes()
        .into_iter()
        .filter(explains)
        .map(|model| (model, Score::default()))
        .collect();
    let mut evidence =
        Evidence { answers: Vec::new(), seen: HashSet::new(), models, independent: 0 };
    for answer in &reduced.answers {
        evidence.add(answer.clone(), answer.case == reduced.original);
    }
    for case in
        (0..passed.min(MAX_PASSED)).filter(|_| judge.reference.is_none()).map(|at| plan.case(at))
    {
        let expected = problem.gist(&case, &problem.answer(&case)?);
        evidence.add(Answer { case, output: Some(expected.clone()), expected }, true);
    }
    evidence.probe(judge, plan, threads)?;

    let best = evidence.models.iter().map(|&(_, score)| score).max().unwrap_or_default();
    let closest = evidence.models.iter().filter(|&&(_, score)| score == best);
    let mut closest: Vec<_> = closest.map(|(model, _)| model.description.clone()).collect();
    closest.dedup();
    let answers = &evidence.answers;
    Ok(Some(Diagnosis {
        answers: answers.len(),
        is_constant: answers.iter().all(|answer| answer.output == wrong.output)
            && answers.iter().any(|answer| answer.expected != wrong.expected),
        closest,
        score: best,
        wrong: answers.iter().filter(|answer| !answer.is_right()).count(),
        advice: is_modelled.then(|| problem.advice(&wrong, answers)).flatten(),
    }))
}

impl<C: Clone + Eq + std::hash::Hash + Send + Sync> Evidence<'_, C> {
    fn add(&mut self, answer: Answer<C>, is_independent: bool) {
        if self.seen.insert(answer.case.clone()) {
            for (model, score) in &mut self.models {
                let fits = answer.output == Some((model.output)(&answer.case));
                score.fits += usize::from(fits);
                score.explained += usize::from(fits && !answer.is_right());
                if is_independent {
                    score.lead += isize::from(fits) - isize::from(answer.is_right());
                }
            }
            self.independent += usize::from(is_independent);
            self.answers.push(answer);
        }
    }

    fn is_enough(&self) -> bool {
        self.independent >= ENOUGH
            && self.models.iter().all(|(_, score)| score.fits < self.answers.len())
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
            self.add(trial.answer(judge.problem), true);
            progress.advance(1);
            !self.is_enough() && !trial.run.timed_out
        })
    }
}
