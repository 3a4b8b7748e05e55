//! Which case is tried when.

use crate::problem::Problem;

/// Saved failures, then targeted cases, then random ones without end.
pub struct Plan<'a, P: Problem> {
    problem: &'a P,
    pub seed: u64,
    saved: Vec<P::Case>,
    pub targeted: Vec<P::Case>,
}

impl<'a, P: Problem> Plan<'a, P> {
    pub fn new(problem: &'a P, saved: Vec<P::Case>, seed: u64) -> Self {
        Self { problem, seed, saved, targeted: problem.targeted() }
    }

    /// How many cases come before the random ones.
    pub fn listed(&self) -> u64 {
        (self.saved.len() + self.targeted.len()) as u64
    }

    pub fn case(&self, index: u64) -> P::Case {
        let mut listed = self.saved.iter().chain(&self.targeted);
        match index.checked_sub(self.listed()) {
            Some(index) => self.problem.random(self.seed, index),
            None => listed.nth(index as usize).expect("it is listed").clone(),
        }
    }

    /// How many of the first `count` cases are of each kind, leaving out kinds with none.
    pub fn breakdown(&self, mut count: u64) -> Vec<(u64, &'static str)> {
        let kinds = [
            (self.saved.len() as u64, "saved"),
            (self.targeted.len() as u64, P::TARGETED),
            (u64::MAX, "random"),
        ];
        let taken = kinds.map(|(len, kind)| {
            let taken = len.min(count);
            count -= taken;
            (taken, kind)
        });
        taken.into_iter().filter(|&(taken, _)| taken > 0).collect()
    }
}
