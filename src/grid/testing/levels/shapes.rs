//! Large levels of a few named shapes, for timing solvers and for finding their limits.

use super::level::Draft;
use super::terrain::GOAL;
use super::{Level, Levels};
use crate::base::random::Random;
use crate::grid::testing::targeted::maze;
use crate::grid::testing::{Case, grid_of};
use crate::grid::{Grid, Layer, Point, Size};

/// Paintings of one shape, in search of one with a route.
const ATTEMPTS: usize = 6;

/// How the standing walls of a level lie. Among weights with no wall, the greatest stands for one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Shape {
    /// There are none.
    Open,
    /// A quarter of the cells, at random.
    Scattered,
    /// A perfect maze.
    Maze,
    /// Every other row, with a gap at alternate ends: the longest route there is.
    Snake,
    /// Every cell but the ends.
    Full,
}

impl Shape {
    /// Its name, in lower case.
    #[must_use]
    pub const fn name(self) -> &'static str {
        match self {
            Self::Open => "open",
            Self::Scattered => "scattered",
            Self::Maze => "maze",
            Self::Snake => "snake",
            Self::Full => "full",
        }
    }

    /// Cells with an even row and an even column are free in a maze or a snake.
    fn grid(self, size: Size, random: &mut Random) -> Grid {
        let last_column = (size.columns() - 1) & !1;
        match self {
            Self::Open => grid_of(size, |_| true),
            Self::Full => grid_of(size, |_| false),
            Self::Scattered => grid_of(size, |_| random.below(4) > 0),
            Self::Snake => grid_of(size, |Point { row, column }| {
                row % 2 == 0 || column == if row % 4 == 1 { last_column } else { 0 }
            }),
            Self::Maze => {
                let maze = maze((size.rows() - 1) | 1, (size.columns() - 1) | 1, random);
                grid_of(size, |at| maze.is_free(at))
            }
        }
    }
}

impl Levels {
    /// A level of this `shape` and `size`, with its ends far apart, and with a route if a few tries
    /// find one. Walls drift in the terrain's proportions, and spread from one cell.
    ///
    /// There is none if no symbol can draw the shape, or it does not meet the constraints.
    #[must_use]
    pub fn shaped(&self, shape: Shape, size: Size, seed: u64) -> Option<Level> {
        let has_walls = self.palette.walls.total() > 0;
        if shape != Shape::Open && !has_walls && !self.terrain.has_weights() {
            return None;
        }
        let (mut random, mut first) = (Random::new(seed), None);
        for attempt in 0..=ATTEMPTS {
            // Only a route that the constraints need is worth the loss of the moving walls.
            let is_last_resort = attempt == ATTEMPTS;
            if is_last_resort && first.is_some() {
                break;
            }
            let case = self.lay_out(shape, size, &mut random)?;
            let uses_extremes = !has_walls && matches!(shape, Shape::Maze | Shape::Snake);
            let mut draft = self.paint_ground(&case, uses_extremes, &mut random);
            if !is_last_resort {
                self.set_in_motion(&mut draft, &mut random);
            }
            let Some(level) = self.fit(draft) else { continue };
            let seeks_route = shape != Shape::Full && !level.planes.goals.is_empty();
            if !seeks_route || self.route(&level).is_some() {
                return Some(level);
            }
            first.get_or_insert(level);
        }
        first
    }

    fn set_in_motion(&self, draft: &mut Draft, random: &mut Random) {
        for (id, symbol) in self.terrain.unmarked() {
            let count = match self.layer_of(id) {
                None => continue,
                Some(Layer::Spread) => 1,
                Some(_) => self.usual_count(symbol, draft),
            };
            self.scatter(draft, id, count, random);
        }
        self.vary_frames(draft, random);
    }

    /// The shape inside any border, with each end joined to it.
    fn lay_out(&self, shape: Shape, size: Size, random: &mut Random) -> Option<Case> {
        let inset = usize::from(self.terrain.doors.is_some());
        let inside = |side: usize| side.saturating_sub(2 * inset);
        let inner = Size::new(inside(size.rows()), inside(size.columns())).ok()?;
        let outward = |row: usize, column: usize| Point::new(row + inset, column + inset);
        let inward =
            |at: Point| Point::new(at.row.wrapping_sub(inset), at.column.wrapping_sub(inset));

        let (start, goal) = self.rules.corners(inner);
        let seeks_side = !self.terrain.sides[GOAL].is_empty();
        let start =
            if seeks_side { Point::new(inner.rows() / 2, inner.columns() / 2) } else { start };
        let [starts, goals] = [start, goal].map(|at| vec![outward(at.row, at.column)]);
        let blank = self.layout.fit(Case { grid: grid_of(size, |_| true), starts, goals })?;

        let mut walls = shape.grid(inner, random);
        let ends =
            blank.starts.iter().chain(&blank.goals).copied().chain(self.terrain.doors_in(size)?);
        for end in ends.filter(|_| shape != Shape::Full) {
            let row = end.row.saturating_sub(inset).min(inner.rows() - 1);
            let column = end.column.saturating_sub(inset).min(inner.columns() - 1);
            for cell in [(row, column), (row & !1, column), (row & !1, column & !1)] {
                walls.set_free(cell.into(), true);
            }
        }
        Some(blank.with_free(|at| walls.is_free(inward(at))))
    }
}
