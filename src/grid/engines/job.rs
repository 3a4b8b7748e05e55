//! What an engine is given.

use std::fmt;
use std::ops::Range;

use crate::grid::memory::get_or_make;
use crate::grid::model::Source;
use crate::grid::model::clock::Area;
use crate::grid::{
    Answers, CellFault, Ends, Grid, Grids, Point, Query, Question, Rules, RulesError, Size,
    SizeError, Weights,
};

/// A way to answer, with the buffers that it keeps from job to job. All its jobs are of one size.
pub(crate) trait Engine {
    /// The job has been [checked](Job::check). Routes are added after any that are there.
    fn answer(
        &mut self,
        question: Question,
        job: &Job<'_>,
        answers: Answers<'_>,
    ) -> Result<(), RulesError>;

    /// The grids of the latest job that it gave up on. Only a [`Fallback`](super::fallback::Fallback)
    /// may hold an engine that has any. Routes are added in order, so with them these are the last.
    fn unanswered(&self) -> &[usize] {
        &[]
    }
}

/// Some grids of a query. Each part is given for `len` grids, or once for all.
#[derive(Clone, Copy)]
pub(crate) struct Job<'a> {
    /// The place of its first grid in the query.
    pub first: usize,
    pub len: usize,
    /// Each grid is so many `frames` of these. They may be empty if there is a `grid`.
    pub walls: Grids<'a>,
    pub frames: usize,
    /// The one map of the whole query, if it is at hand as tiles.
    pub grid: Option<&'a Grid>,
    pub starts: Ends<'a>,
    pub goals: Ends<'a>,
    pub weights: Option<Weights<'a>>,
    pub departures: &'a [u32],
    /// Those of the whole query.
    layers: &'a [Grids<'a>],
    pub cancellation: Cancellation<'a>,
}

impl<'a> Job<'a> {
    /// All of `query`, with the `corners` for any ends that it lacks.
    #[track_caller]
    pub fn new(rules: &Rules, query: &Query<'a>, corners: &'a [Point; 2]) -> Self {
        let Query { walls, grid, weights, layers, departures, .. } = *query;
        let starts = query.starts.unwrap_or(Ends::Same(&corners[..1]));
        let goals = query.goals.unwrap_or(Ends::Same(&corners[1..]));
        let (size, frames) = (walls.size(), rules.motion().frame_count());

        let sets = [starts, goals].into_iter().filter_map(Ends::sets).chain(layers.iter().copied());
        sets.for_each(|sets| {
            assert_eq!(sets.size(), size, "the ends and the walls differ in size")
        });
        let count = |items: usize, each: usize, what: &str| {
            assert!(items.is_multiple_of(each), "{items} {what} are not so many times {each}");
            items / each
        };
        let maps = count(if grid.is_some() { 1 } else { walls.len() }, frames, "frames");
        let lens = [maps, starts.len(), goals.len()];
        let others = (layers.iter().map(|layer| layer.len()))
            .chain(weights.map(|weights| count(weights.cells(), size.cells(), "weights")))
            .chain([departures.len()]);
        let mut given = lens.into_iter().chain(others).filter(|&len| len != 1);
        let len = given.next().unwrap_or(1);
        if let Some(other) = given.find(|&other| other != len) {
            panic!("the walls, starts and goals are for {lens:?} grids, and {len} is not {other}");
        }
        let cancellation = Cancellation(None);
        let whole = Self {
            first: 0,
            len,
            walls,
            frames,
            grid,
            starts,
            goals,
            weights,
            departures,
            layers,
            cancellation,
        };
        query.only.map_or(whole, |(first, end)| {
            assert!(first <= end && end <= len, "grids {first}..{end} are not among {len}");
            whole.slice(first..end)
        })
    }

    /// Fails unless `question` has answers, of the type of their place.
    #[track_caller]
    pub fn check(
        &self,
        rules: &Rules,
        query: &Query<'_>,
        question: Question,
        answers: &Answers<'_>,
    ) -> Result<(), RulesError> {
        let (expected, found) = (question.answer_type(rules, query)?, answers.answer_type());
        if expected != found {
            return Err(RulesError::AnswerType { expected, found });
        }
        self.check_layers(rules)?;
        if let Some(places) = answers.places() {
            let wanted = self.len.checked_mul(self.answers_per_grid(question));
            assert_eq!(Some(places), wanted, "wrong length of output for {} grids", self.len);
        }
        Ok(rules.check_size(self.size())?)
    }

    pub fn check_layers(&self, rules: &Rules) -> Result<(), RulesError> {
        let (expected, found) = (rules.motion().layers().len(), self.layers.len());
        if expected == found { Ok(()) } else { Err(RulesError::Layers { expected, found }) }
    }

    pub fn size(&self) -> Size {
        self.walls.size()
    }

    pub fn answers_per_grid(&self, question: Question) -> usize {
        if question.is_per_cell() { self.size().cells() } else { 1 }
    }

    /// Whether the same walls, or the same frames, serve for all its grids.
    pub fn has_one_map(&self) -> bool {
        self.grid.is_some() || self.walls.data.len() == self.frames * self.walls.grid_bytes()
    }

    /// The start and the goal of each grid, if each has one of each.
    pub fn pairs(&self) -> Option<impl Fn(usize) -> [Point; 2] + Copy> {
        let (start, goal) = self.starts.lone_points().zip(self.goals.lone_points())?;
        Some(move |index| [start(index), goal(index)])
    }

    /// The walls of one of its grids, in `buffer` if need be. The grids must be asked for in order.
    pub fn tiles<'b>(
        &self,
        index: usize,
        buffer: &'b mut Option<Grid>,
    ) -> Result<&'b Grid, SizeError>
    where
        'a: 'b,
    {
        if let Some(grid) = self.grid {
            return Ok(grid);
        }
        let grid = get_or_make(buffer, || Grid::try_solid(self.size()))?;
        if index < self.walls.len() {
            grid.fill(self.walls, index);
        }
        Ok(grid)
    }

    /// Its walls, or one of its layers.
    pub fn cells_of(&self, source: Source) -> Grids<'a> {
        match source {
            Source::Walls => self.walls,
            Source::Layer(index) => {
                self.layers[index].slice_or_repeat(self.first..self.first + self.len)
            }
        }
    }

    /// The same for one of its grids. Of frames, the one with this number.
    #[inline]
    pub fn cells(&self, source: Source, index: usize, frame: usize) -> Cells<'a> {
        match (source, self.grid) {
            (Source::Walls, Some(grid)) => Cells::Walls(grid),
            (Source::Walls, None) if self.has_one_map() => Cells::Set(self.walls, frame),
            (Source::Walls, None) => Cells::Set(self.walls, index * self.frames + frame),
            (Source::Layer(layer), _) => {
                let sets = self.layers[layer];
                let is_shared = sets.data.len() == sets.grid_bytes();
                Cells::Set(sets, if is_shared { 0 } else { self.first + index })
            }
        }
    }

    /// The second at which one grid's player appears.
    pub fn departure(&self, index: usize) -> u32 {
        self.departures[index.min(self.departures.len() - 1)]
    }

    /// Its grids, `len` at a time.
    pub fn blocks(&self, len: usize) -> impl Iterator<Item = Range<usize>> + Send + use<> {
        let end = self.len;
        (0..end).step_by(len).map(move |first| first..end.min(first + len))
    }

    #[inline]
    pub fn slice(&self, grids: Range<usize>) -> Self {
        let scaled = |each: usize| grids.start * each..grids.end * each;
        let cells = self.size().cells();
        let own_weights =
            |all: Weights<'a>| if all.cells() == cells { all } else { all.slice(scaled(cells)) };
        Self {
            first: self.first + grids.start,
            len: grids.len(),
            walls: if self.has_one_map() {
                self.walls
            } else {
                self.walls.slice(scaled(self.frames))
            },
            starts: self.starts.slice(grids.clone()),
            goals: self.goals.slice(grids.clone()),
            weights: self.weights.map(own_weights),
            departures: if self.departures.len() == 1 {
                self.departures
            } else {
                &self.departures[grids]
            },
            ..*self
        }
    }

    /// The error for a fault in one of its grids.
    pub fn fault(&self, index: usize, cell: Point, fault: CellFault) -> RulesError {
        RulesError::Cell { grid: self.first + index, cell, fault }
    }

    /// Fails at the first wall that drifts, and is outside the area in which it is to wrap.
    pub fn check_border(&self, rules: &Rules) -> Result<(), RulesError> {
        let area = Area::of(rules.motion(), self.size());
        let is_outside =
            |cell: &Point| !area.rows.contains(&cell.row) || !area.columns.contains(&cell.column);
        for index in 0..self.len {
            let outside =
                rules.motion().drifts().filter_map(|(source, _)| match (source, self.grid) {
                    (Source::Walls, Some(grid)) => {
                        grid.size().points().filter(is_outside).find(|&cell| !grid.is_free(cell))
                    }
                    _ => self
                        .cells_of(source)
                        .slice_or_repeat(index..index + 1)
                        .set_cells(0)
                        .find(is_outside),
                });
            if let Some(cell) = outside.min() {
                return Err(self.fault(index, cell, CellFault::DriftsOnBorder));
            }
        }
        Ok(())
    }
}

/// One grid's walls, or one of its layers, where the caller keeps them.
#[derive(Clone, Copy)]
pub(crate) enum Cells<'a> {
    /// The set cells of the grid with this index.
    Set(Grids<'a>, usize),
    Walls(&'a Grid),
}

/// The caller's way to stop a search. Once it has said so, it always does.
#[derive(Clone, Copy, Default)]
pub(crate) struct Cancellation<'a>(pub Option<&'a (dyn Fn() -> bool + Sync)>);

impl Cancellation<'_> {
    /// For a long loop to call between rounds. It may take as long as reading a clock does.
    #[inline]
    pub fn check(self) -> Result<(), RulesError> {
        if self.0.is_some_and(|is_cancelled| is_cancelled()) {
            Err(RulesError::Cancelled)
        } else {
            Ok(())
        }
    }
}

impl fmt::Debug for Cancellation<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Cancellation").field(&self.0.is_some()).finish()
    }
}
