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

#[cfg(test)]
mod tests {
    use super::*;
    use crate::base::Isa;
    use crate::grid::engines::corridors::Corridors;
    use crate::grid::engines::{lanes, many_starts};
    use crate::grid::{Ends, Grid, Grids, Point, Query, Rules};

    /// An engine that gave up on everything would pass every test of answers.
    #[test]
    fn each_quick_engine_gives_up_only_on_the_grids_that_it_is_bad_at() {
        let (rows, columns, count) = (201, 70, 64);
        let gap = |row: usize| if row % 4 == 1 { columns - 1 } else { 0 };
        let is_in_snake = |at: Point| at.row.is_multiple_of(2) || at.column == gap(at.row);
        let snake = Grid::from_fn(rows, columns, is_in_snake).unwrap();
        let open = Grid::new(rows, columns).unwrap();
        let (rules, size) = (Rules::default(), open.size());
        let (corners, starts) = (rules.corners(size).into(), vec![Point::new(0, 0); count]);

        for (grid, is_snake) in [(&open, false), (&snake, true)] {
            let bits = grid.to_bits().unwrap();
            let query = Query::new(Grids::from_bits(size, &bits).unwrap());
            let job = Job::new(&rules, &query.starts(Ends::Each(&starts)), &corners);
            let gives_up = |mut engine: Box<dyn Engine>, question| {
                let mut answers = vec![0; count * job.answers_per_grid(question)];
                engine.answer(question, &job, Answers::I32(&mut answers)).unwrap();
                !engine.unanswered().is_empty()
            };
            let wide = lanes::wide_engine(Isa::best(), size).unwrap();
            assert_eq!(gives_up(wide, Question::Distance), is_snake);
            let many_starts = many_starts::engine(Isa::best(), grid).unwrap();
            assert_eq!(gives_up(many_starts, Question::Distances), is_snake);
            assert_eq!(gives_up(Box::new(Corridors::new(size)), Question::Distances), !is_snake);
        }
    }
}
