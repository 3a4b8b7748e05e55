//! Many grids at once, shared out among threads.

mod dispatch;

use std::num::NonZeroUsize;

use self::dispatch::Variant;
pub use self::dispatch::batch_variants;
use super::engines::job::{Cancellation, Job};
use super::replay::{self, Replay};
use super::{Answers, Ends, Grids, Point, Query, Question, Routes, Rules, RulesError};

/// A [`Query`] of many grids with its [`Rules`], ready to be asked a [`Question`].
///
/// Small grids are solved side by side, each in one lane of a vector. Large ones are solved in turn,
/// as by a [`Searcher`](super::Searcher). The answers are the same, routes included, and nothing is allocated for
/// each grid.
///
/// ```
/// use wallfall::grid::{Batch, Grids, Rules, Size};
///
/// #[rustfmt::skip]
/// let cells = [
///     0, 1, 0,
///     0, 0, 0,
///
///     0, 1, 0,
///     0, 1, 0,
/// ];
/// let rules = Rules::default();
/// let batch = Batch::new(&rules, Grids::from_bytes(Size::new(2, 3)?, &cells)?);
/// let mut answers = [0; 2];
/// batch.distance(&mut answers)?;
/// assert_eq!(answers, [3, -1]);
/// batch.regions(&mut answers)?;
/// assert_eq!(answers, [1, 2]);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
///
/// # Errors
///
/// If the question has no answer under the rules, or none of the type of its slice; if moving walls
/// are over [their limits](super::SizeError); or if the buffers for a very large grid do not fit in memory.
///
/// # Panics
///
/// A question panics if the parts of the query are for different numbers or sizes of grids, or
/// unless its slice has exactly one place for each answer.
#[derive(Clone, Copy, Debug)]
#[must_use]
pub struct Batch<'a> {
    rules: &'a Rules,
    query: Query<'a>,
    threads: NonZeroUsize,
    cancellation: Cancellation<'a>,
    variant: Variant,
}

#[allow(clippy::missing_errors_doc, reason = "the type documents them")]
impl<'a> Batch<'a> {
    /// Any query, on the calling thread.
    pub fn of(rules: &'a Rules, query: Query<'a>) -> Self {
        let cancellation = Cancellation::default();
        Self { rules, query, threads: NonZeroUsize::MIN, cancellation, variant: Variant::Planned }
    }

    /// Only walls, from [corner to corner](Rules::corners).
    pub fn new(rules: &'a Rules, walls: Grids<'a>) -> Self {
        Self::of(rules, Query::new(walls))
    }

    /// Starts from these cells.
    pub fn starts(self, starts: Ends<'a>) -> Self {
        Self { query: self.query.starts(starts), ..self }
    }

    /// Seeks these cells.
    pub fn goals(self, goals: Ends<'a>) -> Self {
        Self { query: self.query.goals(goals), ..self }
    }

    /// Uses up to this many threads, the caller's among them. A small batch starts none. Since each
    /// has its own buffers, there are no more than cores, nor than 2³¹ over the cells of a grid.
    pub fn threads(self, threads: NonZeroUsize) -> Self {
        Self { threads, ..self }
    }

    /// Calls `is_cancelled` now and then on each thread, and fails with [`RulesError::Cancelled`] soon
    /// after it says so.
    pub fn cancel_if(self, is_cancelled: &'a (dyn Fn() -> bool + Sync)) -> Self {
        Self { cancellation: Cancellation(Some(is_cancelled)), ..self }
    }

    /// Answers any question. [`Routes`] are replaced.
    #[track_caller]
    pub fn ask<'o>(
        &self,
        question: Question,
        answers: impl Into<Answers<'o>>,
    ) -> Result<(), RulesError> {
        self.answer(question, answers.into())
    }

    /// Asks [`Question::Reachable`].
    #[track_caller]
    pub fn reachable(&self, answers: &mut [bool]) -> Result<(), RulesError> {
        self.ask(Question::Reachable, answers)
    }

    /// Asks [`Question::Distance`].
    #[track_caller]
    pub fn distance(&self, answers: &mut [i32]) -> Result<(), RulesError> {
        self.ask(Question::Distance, answers)
    }

    /// Asks [`Question::Reach`].
    #[track_caller]
    pub fn reach(&self, answers: &mut [i32]) -> Result<(), RulesError> {
        self.ask(Question::Reach, answers)
    }

    /// Asks [`Question::Regions`].
    #[track_caller]
    pub fn regions(&self, answers: &mut [i32]) -> Result<(), RulesError> {
        self.ask(Question::Regions, answers)
    }

    /// Asks [`Question::Diameter`].
    #[track_caller]
    pub fn diameter(&self, answers: &mut [i32]) -> Result<(), RulesError> {
        self.ask(Question::Diameter, answers)
    }

    /// Asks [`Question::Distances`].
    #[track_caller]
    pub fn distances(&self, answers: &mut [i32]) -> Result<(), RulesError> {
        self.ask(Question::Distances, answers)
    }

    /// Asks [`Question::Labels`].
    #[track_caller]
    pub fn labels(&self, answers: &mut [i32]) -> Result<(), RulesError> {
        self.ask(Question::Labels, answers)
    }

    /// Asks [`Question::BestMoves`].
    #[track_caller]
    pub fn best_moves(&self, answers: &mut [u32]) -> Result<(), RulesError> {
        self.ask(Question::BestMoves, answers)
    }

    /// Asks [`Question::Route`].
    #[track_caller]
    pub fn routes(&self, routes: &mut Routes) -> Result<(), RulesError> {
        self.ask(Question::Route, routes)
    }

    /// Asks [`Question::Distance`] as if the cost were [octile](super::Cost::Octile).
    #[track_caller]
    pub fn octile_lengths(&self, answers: &mut [f64]) -> Result<(), RulesError> {
        Batch { rules: &self.rules.to_octile()?, ..*self }.ask(Question::Distance, answers)
    }

    /// Asks [`Question::Route`] as if the cost were [octile](super::Cost::Octile).
    #[track_caller]
    pub fn octile_routes(&self, routes: &mut Routes) -> Result<(), RulesError> {
        Batch { rules: &self.rules.to_octile()?, ..*self }.ask(Question::Route, routes)
    }

    /// Plays a route on each grid, under all the rules. `route` is given a grid's place in the query,
    /// and an empty list to which it adds the cells. A query of one grid takes any number of routes.
    ///
    /// ```
    /// use wallfall::grid::{Batch, Grid, Point, Query, Replay, Rules, Violation};
    ///
    /// let (rules, grid): (_, Grid) = (Rules::default(), ".#\n..".parse()?);
    /// let cells = [(0, 0), (0, 1), (1, 1)].map(Point::from);
    /// let mut replays = [Replay::default()];
    /// Batch::of(&rules, Query::on(&grid)).check(&|_, route| route.extend(cells), &mut replays)?;
    /// assert_eq!(replays, [Replay::Illegal { step: 1, violation: Violation::IntoWall }]);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[track_caller]
    pub fn check(
        &self,
        route: &(dyn Fn(usize, &mut Vec<Point>) + Sync),
        replays: &mut [Replay],
    ) -> Result<(), RulesError> {
        let corners = self.rules.corners(self.query.size()).into();
        let mut whole = Job::new(self.rules, &self.query, &corners);
        whole.cancellation = self.cancellation;
        if whole.len == 1 {
            whole.len = replays.len();
        }
        let share = self.share(&whole);
        let threads = if whole.len > share { self.useful_threads() } else { NonZeroUsize::MIN };
        Question::Route.answer_type(self.rules, &self.query)?;
        replay::play_all(self.rules, &whole, route, replays, share, threads)
    }
}
