//! Makes a failure as small as it can be, keeping its kind.

use anyhow::Result;

use crate::problem::{Answer, Problem};
use crate::runner::judge::{Judge, Trial};
use crate::runner::program::Fault;

/// How often a failure must come again before it is trusted.
const REPEATS: usize = 2;

pub struct Reduced<C> {
    pub fault: Fault,
    pub trial: Trial<C>,
    /// The case as it was found.
    pub original: C,
    /// Whether the program has both failed in this way and not, on one input.
    pub flaky: bool,
    /// For the original and every case tried on the way, if each was alone in its run.
    pub answers: Vec<Answer<C>>,
}

/// Finds the case of a batch that is to blame. Returns its place, and a failure that ends with
/// it: alone if that is enough, and otherwise after as few earlier cases as were found to do.
pub fn isolate<P: Problem>(
    judge: &Judge<'_, P>,
    fault: Fault,
    mut trial: Trial<P::Case>,
) -> Result<(usize, Trial<P::Case>)> {
    let suspect = trial.suspect;
    if trial.cases.len() == 1 {
        return Ok((0, trial));
    }
    if let Some(alone) = judge.fails_as(fault, &trial.cases[suspect..=suspect])? {
        return Ok((suspect, alone));
    }
    // Output that was still in a buffer says nothing, so search for the shortest start that fails.
    let mut passes = 0;
    while passes + 1 < trial.cases.len() {
        let middle = passes.midpoint(trial.cases.len());
        match judge.fails_as(fault, &trial.cases[..middle])? {
            Some(shorter) => trial = shorter,
            None => passes = middle,
        }
    }
    let culprit = trial.cases.len() - 1;
    for earlier in std::iter::successors(Some(0), |earlier| Some(2 * earlier + 1))
        .take_while(|&earlier| earlier < culprit)
    {
        if let Some(shorter) = judge.fails_as(fault, &trial.cases[culprit - earlier..])? {
            return Ok((culprit, shorter));
        }
    }
    Ok((culprit, trial))
}

/// Shrinks the last case as far as it will go. A flaky failure is left as it is.
pub fn shrink<P: Problem>(
    judge: &Judge<'_, P>,
    fault: Fault,
    trial: Trial<P::Case>,
) -> Result<Reduced<P::Case>> {
    let (original, flaky) = (trial.last_case().clone(), !repeats(judge, &trial)?);
    let earlier = trial.cases[..trial.cases.len() - 1].to_vec();
    let answers = earlier.is_empty().then(|| trial.answer(judge.problem)).into_iter().collect();
    let mut reduced = Reduced { fault, trial, original, flaky, answers };
    if flaky {
        return Ok(reduced);
    }
    let mut trouble = None;
    judge.problem.shrink(reduced.original.clone(), |case| {
        if trouble.is_some() {
            return false;
        }
        let trial = judge.run([&earlier[..], std::slice::from_ref(case)].concat());
        let Ok(trial) = trial.map_err(|error| trouble = Some(error)) else { return false };
        reduced.answers.extend(earlier.is_empty().then(|| trial.answer(judge.problem)));
        let fails = trial.fault == Some(fault);
        if fails {
            reduced.trial = trial;
        }
        fails
    });
    trouble.map_or(Ok(()), Err)?;
    reduced.flaky =
        *reduced.trial.last_case() != reduced.original && !repeats(judge, &reduced.trial)?;
    Ok(reduced)
}

fn repeats<P: Problem>(judge: &Judge<'_, P>, trial: &Trial<P::Case>) -> Result<bool> {
    for _ in 0..REPEATS {
        let again = judge.run(trial.cases.clone())?;
        // A program that only just finishes is slow, not flaky. Shrinking leads straight there.
        let is_slow =
            trial.fault == Some(Fault::Timeout) && 2 * again.run.time > again.run.limits.time;
        if again.fault != trial.fault && !is_slow {
            return Ok(false);
        }
    }
    Ok(true)
}
