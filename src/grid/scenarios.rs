//! Many queries on one map, on many threads.

use std::num::NonZeroUsize;

use super::io::Scenario;
use super::{AnswerType, Batch, Ends, Grid, Point, Query, Question, Rules, RulesError, SizeError};

/// Answers the [scenarios](super::io::ScenarioReader) of a Moving AI benchmark, as a [`Batch`] of queries on its
/// land and another on its water.
///
/// ```
/// use wallfall::grid::io::read_scenarios;
/// use wallfall::grid::{Diagonals, Grid, Moves, Rules, ScenarioSolver, SizeError};
///
/// let map: Grid = "..#\n...".parse()?;
/// let scenarios = read_scenarios("0 yard.map 3 2 0 0 2 1 2.41421356".as_bytes(), &map)?;
/// let rules = Rules::new(Moves::eight()).with_diagonals(Diagonals::BothFree)?;
/// ScenarioSolver::new(&rules, &map).octile(true).solve(&scenarios, |scenario, length| {
///     assert!(scenario.agrees_with(length));
///     Ok::<_, SizeError>(())
/// })?;
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug)]
#[must_use]
pub struct ScenarioSolver<'a> {
    rules: &'a Rules,
    land: &'a Grid,
    water: Option<&'a Grid>,
    is_octile: bool,
    threads: NonZeroUsize,
}

impl<'a> ScenarioSolver<'a> {
    /// By the cost of the rules, on the calling thread.
    pub const fn new(rules: &'a Rules, land: &'a Grid) -> Self {
        Self { rules, land, water: None, is_octile: false, threads: NonZeroUsize::MIN }
    }

    /// Whether to find [octile](super::Cost::Octile) lengths, whatever cost the rules have.
    ///
    /// # Panics
    ///
    /// If so, unless the moves are the eight, and the walls stand still.
    #[track_caller]
    pub const fn octile(self, is_octile: bool) -> Self {
        assert!(
            !is_octile || self.rules.allow_octile(),
            "octile lengths need the 8 moves, and walls that stand still"
        );
        Self { is_octile, ..self }
    }

    /// The grid whose free cells are the map's water. A query from water to water is searched there.
    ///
    /// # Panics
    ///
    /// If it is not of the map's size.
    #[track_caller]
    pub fn water(self, water: Option<&'a Grid>) -> Self {
        assert!(
            water.is_none_or(|water| water.size() == self.land.size()),
            "water of another size"
        );
        Self { water, ..self }
    }

    /// Uses up to this many threads, as a [`Batch`] does.
    pub fn threads(self, threads: NonZeroUsize) -> Self {
        Self { threads, ..self }
    }

    /// Whether `scenario` starts and ends on water that is not also free on the map.
    #[must_use]
    pub fn is_on_water(&self, scenario: &Scenario) -> bool {
        let is_water =
            |cell| !self.land.is_free(cell) && self.water.is_some_and(|water| water.is_free(cell));
        is_water(scenario.start) && is_water(scenario.goal)
    }

    /// Calls `deliver` with each scenario in order, and its length if it has a route.
    ///
    /// # Errors
    ///
    /// The first from `deliver`, and as for [`Searcher::new`](super::Searcher::new).
    pub fn solve<E: From<SizeError> + Send>(
        &self,
        scenarios: &[Scenario],
        mut deliver: impl FnMut(&Scenario, Option<f64>) -> Result<(), E> + Send,
    ) -> Result<(), E> {
        let lengths = |grid: Option<&Grid>, on_water: bool| {
            let own = scenarios.iter().filter(|scenario| self.is_on_water(scenario) == on_water);
            let (starts, goals): (Vec<_>, Vec<_>) = own.map(|own| (own.start, own.goal)).unzip();
            let lengths = grid.map_or(Ok(Vec::new()), |grid| self.lengths(grid, &starts, &goals));
            lengths.map(Vec::into_iter).map_err(RulesError::expect_size)
        };
        let (mut on_land, mut on_water) =
            (lengths(Some(self.land), false)?, lengths(self.water, true)?);
        scenarios.iter().try_for_each(|scenario| {
            let lengths = if self.is_on_water(scenario) { &mut on_water } else { &mut on_land };
            deliver(scenario, lengths.next().filter(|&length| length >= 0.0))
        })
    }

    /// For each pair of ends, the length or -1.
    fn lengths(
        &self,
        grid: &Grid,
        starts: &[Point],
        goals: &[Point],
    ) -> Result<Vec<f64>, RulesError> {
        let rules = if self.is_octile { self.rules.to_octile()? } else { self.rules.clone() };
        let query = Query::on(grid).starts(Ends::Each(starts)).goals(Ends::Each(goals));
        let batch = Batch::of(&rules, query).threads(self.threads);
        if Question::Distance.answer_type(&rules, &query)? == AnswerType::F64 {
            let mut lengths = vec![0.0; starts.len()];
            batch.ask(Question::Distance, &mut lengths[..])?;
            return Ok(lengths);
        }
        let mut moves = vec![0; starts.len()];
        batch.distance(&mut moves)?;
        Ok(moves.into_iter().map(f64::from).collect())
    }
}
