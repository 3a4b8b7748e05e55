//! Makes a failure as small as it can be, keeping its kind.

use anyhow::Result;
use wallfall::{Board, testing};

use super::judge::{Failure, Judge};

/// How often a failure must come again before it is trusted.
const REPEATS: usize = 2;

pub struct Reduced {
    pub failure: Failure,
    /// The board as it was found.
    pub original: Board,
    /// Whether the program has both failed in this way and not, on one input.
    pub flaky: bool,
    /// Every board tried on the way, and whether the program answered it rightly. `None` if it
    /// ever gave something other than a verdict.
    evidence: Option<Vec<(Board, bool)>>,
}

impl Reduced {
    /// The evidence, if each answer depends on its board alone, as a known mistake's does.
    pub fn trusted_evidence(&self) -> Option<&[(Board, bool)]> {
        self.evidence.as_deref().filter(|_| !self.flaky && self.failure.boards.len() == 1)
    }
}

/// Finds the board of a batch that is to blame. Returns its place, and a failure that ends with
/// it: alone if that is enough, and otherwise after as few earlier boards as were found to do.
pub fn isolate(judge: &Judge<'_>, mut failure: Failure) -> Result<(usize, Failure)> {
    let (kind, suspect) = (failure.kind, failure.suspect);
    if failure.boards.len() == 1 {
        return Ok((0, failure));
    }
    if let Some(alone) = judge.fails_as(kind, &failure.boards[suspect..=suspect])? {
        return Ok((suspect, alone));
    }
    // Output that was still in a buffer says nothing, so search for the shortest start that fails.
    let mut passes = 0;
    while passes + 1 < failure.boards.len() {
        let middle = passes.midpoint(failure.boards.len());
        match judge.fails_as(kind, &failure.boards[..middle])? {
            Some(shorter) => failure = shorter,
            None => passes = middle,
        }
    }
    let culprit = failure.boards.len() - 1;
    for earlier in std::iter::successors(Some(0), |earlier| Some(2 * earlier + 1))
        .take_while(|&earlier| earlier < culprit)
    {
        if let Some(shorter) = judge.fails_as(kind, &failure.boards[culprit - earlier..])? {
            return Ok((culprit, shorter));
        }
    }
    Ok((culprit, failure))
}

/// Removes walls from the last board until no single one can go. A flaky failure is left as it is.
pub fn shrink(judge: &Judge<'_>, failure: Failure) -> Result<Reduced> {
    let (kind, original) = (failure.kind, failure.last_board());
    let evidence = failure.only_misjudged.then(|| vec![(original, false)]);
    let mut reduced = Reduced { flaky: !repeats(judge, &failure)?, failure, original, evidence };
    if reduced.flaky {
        return Ok(reduced);
    }
    let earlier = reduced.failure.boards[..reduced.failure.boards.len() - 1].to_vec();
    let mut trouble = Ok(());
    testing::shrink(original, |board| {
        let outcome = judge.run(&[&earlier[..], &[board]].concat()).unwrap_or_else(|error| {
            trouble = Err(error);
            None
        });
        match (&mut reduced.evidence, &outcome) {
            (Some(evidence), None | Some(Failure { only_misjudged: true, .. })) => {
                evidence.push((board, outcome.is_none()))
            }
            (evidence, _) => *evidence = None,
        }
        outcome
            .filter(|smaller| smaller.kind == kind)
            .map(|smaller| reduced.failure = smaller)
            .is_some()
    });
    trouble?;
    reduced.flaky = reduced.failure.last_board() != original && !repeats(judge, &reduced.failure)?;
    Ok(reduced)
}

fn repeats(judge: &Judge<'_>, failure: &Failure) -> Result<bool> {
    for _ in 0..REPEATS {
        if judge.fails_as(failure.kind, &failure.boards)?.is_none() {
            return Ok(false);
        }
    }
    Ok(true)
}
