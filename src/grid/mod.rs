//! BFS and DFS on a grid of any size, with any moves, on bitboards.
//!
//! A [`Grid`] says which cells are free, [`Rules`] say how to step between them and whether the walls
//! fall, and a [`Searcher`] answers questions. [`Search`] and [`Falling`] are shorthands for one grid
//! and its [`Moves`], and a [`Batch`] answers for many grids at once.
//!
//! ```
//! use wallfall::grid::{Grid, Moves, Point, Search};
//!
//! let maze: Grid = "
//!     .#...
//!     .#.#.
//!     ...#."
//!     .parse()?;
//! let (start, goal) = (Point::new(0, 0), Point::new(2, 4));
//! assert_eq!(Search::new(&maze, &Moves::four()).distance(&[start], goal), Some(10));
//! assert_eq!(Search::new(&maze, &Moves::eight()).distance(&[start], goal), Some(6));
//! assert_eq!(Search::new(&maze, &Moves::jump2()).distance(&[start], goal), Some(3));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod answers;
pub(crate) mod batch;
mod engines;
pub mod generate;
pub mod io;
mod memory;
mod model;
mod scenarios;
mod search;
pub(crate) mod searcher;
pub mod testing;

pub use answers::{FlowField, Reach, Region};
pub use batch::{Batch, Ends, Routes};
pub use engines::jumps::{Length, Octile};
pub use engines::tiles::distances::Distances;
/// The first name of [`io`].
#[doc(hidden)]
pub use io as text;
pub use model::{
    Diagonals, Grid, Grids, Moves, OneWayError, ParseMovesError, ParsePointError, Point, Rules,
    RulesError, Size, SizeError, Weights,
};
pub use scenarios::ScenarioSolver;
pub use search::{Falling, Search};
pub use searcher::Searcher;
