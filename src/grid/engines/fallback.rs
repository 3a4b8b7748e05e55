//! A quick engine that may give up, backed by one that never does.
//!
//! Lanes do the work of a whole grid for each turn of a route, so a long winding one is better left to
//! another engine. After a trial that mostly failed, the quick engine [pauses](super::backoff).

use super::backoff::Backoff;
use super::job::{Engine, Job};
use crate::grid::memory::get_or_make;
use crate::grid::{Answers, Question, RulesError, SizeError};

/// A trial that goes well is followed by one so many times larger.
const TRIAL_GROWTH: usize = 8;

/// Makes the engine that never gives up. Most batches have no need of it.
type MakeEngine<'a> = Box<dyn Fn() -> Result<Box<dyn Engine + 'a>, SizeError> + 'a>;

pub(crate) struct Fallback<'a> {
    quick: Box<dyn Engine + 'a>,
    sure: Option<Box<dyn Engine + 'a>>,
    make_sure: MakeEngine<'a>,
    /// How many grids fill the quick engine's lanes.
    smallest_trial: usize,
    trial: usize,
    backoff: Backoff,
}

impl<'a> Fallback<'a> {
    pub fn new(quick: Box<dyn Engine + 'a>, lanes: usize, make_sure: MakeEngine<'a>) -> Self {
        let backoff = Backoff::new(lanes);
        Self { quick, sure: None, make_sure, smallest_trial: lanes, trial: lanes, backoff }
    }

    fn try_quick(
        &mut self,
        question: Question,
        job: &Job<'_>,
        mut answers: Answers<'_>,
    ) -> Result<(), RulesError> {
        let each = job.answers_per_grid(question);
        self.quick.answer(question, job, answers.slice(0..job.len * each))?;
        let unanswered = self.quick.unanswered();
        for &grid in unanswered {
            let places = answers.slice(grid * each..(grid + 1) * each);
            get_or_make(&mut self.sure, &self.make_sure)?.answer(
                question,
                &job.slice(grid..grid + 1),
                places,
            )?;
        }
        if 2 * unanswered.len() > job.len {
            self.trial = self.smallest_trial;
            self.backoff.record_failure();
        } else {
            self.trial = self.trial.saturating_mul(TRIAL_GROWTH);
            self.backoff.record_success();
        }
        Ok(())
    }
}

impl Engine for Fallback<'_> {
    fn answer(
        &mut self,
        question: Question,
        job: &Job<'_>,
        mut answers: Answers<'_>,
    ) -> Result<(), RulesError> {
        let (each, mut first) = (job.answers_per_grid(question), 0);
        while first < job.len {
            let skipped = self.backoff.skip(job.len - first);
            let len = if skipped > 0 { skipped } else { self.trial.min(job.len - first) };
            let part = job.slice(first..first + len);
            let places = answers.slice(first * each..(first + len) * each);
            if skipped > 0 {
                get_or_make(&mut self.sure, &self.make_sure)?.answer(question, &part, places)?;
            } else {
                self.try_quick(question, &part, places)?;
            }
            first += len;
        }
        Ok(())
    }
}
