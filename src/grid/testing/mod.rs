//! For testing your own grid solver: cases that expose mistakes, and a shrinker for those that do.
//!
//! [`Constraints`] say which inputs a problem allows, as its statement would. The [`Domain`] that
//! they build makes such inputs, and keeps to them while it shrinks one.
//!
//! ```
//! use wallfall::grid::Rules;
//! use wallfall::grid::testing::{Case, Constraints};
//!
//! let domain = Constraints::new(Rules::default()).sides(2..=50).solvable(true).build()?;
//!
//! // This solver is sure that no route ever needs to go up or left.
//! let solver = |case: &Case| Some((case.grid.rows() + case.grid.columns() - 2) as u32);
//! let fails = |case: &Case| solver(case) != domain.distance(case);
//!
//! let found = domain.targeted().into_iter().find(fails).unwrap();
//! assert_eq!(domain.shrink(found, fails).grid.size().cells(), 10);
//! # Ok::<(), wallfall::grid::testing::ConstraintsError>(())
//! ```
//!
//! For weights, moving walls or more symbols than two, a [`Terrain`] makes [`Levels`] of the same
//! constraints. With the `proptest` feature, both have a `strategy`.

mod constraints;
mod domain;
mod levels;
mod mistakes;
mod routes;
mod shrink;
#[cfg(feature = "proptest")]
mod strategy;
mod targeted;

use std::fmt;

pub use constraints::{Constraints, ConstraintsError, Placement};
pub use domain::Domain;
pub use levels::{Level, LevelMistake, Levels, Role, Shape, Symbol, Terrain};
pub use mistakes::{Mistake, Question};

use super::{Grid, Point, Size};

/// One input for a solver.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Case {
    /// The walls.
    pub grid: Grid,
    /// Where a route may start.
    pub starts: Vec<Point>,
    /// Where it may end.
    pub goals: Vec<Point>,
}

impl Case {
    /// The walls, in reading order.
    pub fn walls(&self) -> impl Iterator<Item = Point> {
        self.grid.size().points().filter(|&at| !self.grid.is_free(at))
    }

    fn is_end(&self, at: Point) -> bool {
        self.starts.contains(&at) || self.goals.contains(&at)
    }

    /// The same ends among other walls, none of which is on an end.
    fn with_free(&self, mut is_free: impl FnMut(Point) -> bool) -> Self {
        let grid = grid_of(self.grid.size(), |at| is_free(at) || self.is_end(at));
        Self { grid, starts: self.starts.clone(), goals: self.goals.clone() }
    }
}

/// The picture on lines of its own, so that it is legible in a failed assertion.
impl fmt::Debug for Case {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "from {:?} to {:?} on{:?}", self.starts, self.goals, self.grid)
    }
}

fn grid_of(size: Size, is_free: impl FnMut(Point) -> bool) -> Grid {
    Grid::from_fn(size.rows(), size.columns(), is_free).expect("a size is within the limits")
}
