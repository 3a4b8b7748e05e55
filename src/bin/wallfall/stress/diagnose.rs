//! Names the known mistakes that explain every answer the program has given.

use std::collections::BTreeSet;
use std::num::NonZeroUsize;

use anyhow::Result;
use wallfall::Board;
use wallfall::parallel::run_in_order;
use wallfall::testing::Mistake;

use super::judge::{Failure, Judge};
use super::plan::Plan;
use super::reduce::Reduced;
use crate::io::progress::Progress;

/// How many telling boards, and how many random ones, a mistake must explain to be named.
const PROBES: usize = 200;

pub struct Diagnosis {
    pub mistakes: Vec<&'static Mistake>,
    /// How many answers they explain.
    pub answers: u64,
}

/// The first `passed` boards of the plan were answered rightly.
pub fn diagnose(
    judge: &Judge<'_>,
    plan: &Plan,
    passed: u64,
    reduced: &Reduced,
    threads: NonZeroUsize,
) -> Result<Option<Diagnosis>> {
    let Some(evidence) = reduced.trusted_evidence() else { return Ok(None) };
    let known =
        || evidence.iter().copied().chain((0..passed).map(|index| (plan.board(index), true)));
    let explains =
        |mistake: &&Mistake| known().all(|(board, right)| mistake.errs_on(board) != right);
    let mut diagnosis = Diagnosis {
        mistakes: Mistake::ALL.iter().filter(explains).collect(),
        answers: passed + evidence.len() as u64,
    };

    if diagnosis.mistakes.is_empty() {
        return Ok(None);
    }

    // A few boards can fit a mistake by chance, so it must also predict the answers to many more.
    let tried: BTreeSet<Board> =
        known().take(evidence.len() + plan.listed() + PROBES).map(|(board, _)| board).collect();
    let random = (plan.listed() as u64..).map(|index| plan.board(index));
    let probes = plan.telling.iter().copied().take(PROBES).chain(random.take(PROBES));
    let untried: Vec<Board> = probes.filter(|board| !tried.contains(board)).collect();
    let mut progress = Progress::of_items(untried.len() as u64, None);
    let outcome = run_in_order(
        0..untried.len(),
        threads,
        || {
            |job: usize, answer: &mut Option<(Board, Result<Option<Failure>>)>| {
                let board = untried[job];
                *answer = Some((board, judge.run(&[board])));
            }
        },
        |answer| {
            let (board, failure) = answer.take().expect("every job leaves an answer");
            let failure = failure.map_err(Some)?;
            let gave_verdict = failure.as_ref().is_none_or(|failure| failure.only_misjudged);
            diagnosis
                .mistakes
                .retain(|mistake| gave_verdict && mistake.errs_on(board) == failure.is_some());
            diagnosis.answers += 1;
            progress.advance(1);
            if diagnosis.mistakes.is_empty() { Err(None) } else { Ok(()) }
        },
    );
    match outcome {
        Ok(()) => Ok(Some(diagnosis)),
        Err(None) => Ok(None),
        Err(Some(trouble)) => Err(trouble),
    }
}
