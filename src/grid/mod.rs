//! BFS and DFS on a grid of any size, with any moves, among walls that may move.
//!
//! Three values describe a search, and there are two ways to run it.
//!
//! | | says |
//! |---|---|
//! | [`Query`] | what is searched: walls, starts and goals, and perhaps [`Weights`] or moving walls |
//! | [`Rules`] | how: the [`Moves`], their [`Cost`], and the walls' [`Motion`] |
//! | [`Question`] | for what: a distance, a route, every cell's distance, regions, and so on |
//!
//! | to search | choose |
//! |---|---|
//! | many grids, or one map many times, on SIMD lanes and threads | [`Batch`] |
//! | one [`Grid`] at a time, as in a game loop, with buffers that are reused | [`Searcher`] |
//!
//! [`io`] reads grids from text, arrays and images, [`generate`] makes them, and [`testing`] finds the
//! ones that break your own solver.
//!
//! ```
//! use wallfall::grid::{Grid, Moves, Point, Rules, Searcher};
//!
//! let maze: Grid = "
//!     .#...
//!     .#.#.
//!     ...#."
//!     .parse()?;
//! let (starts, goals) = ([Point::new(0, 0)], [Point::new(2, 4)]);
//! for (moves, fewest) in [(Moves::four(), 10), (Moves::eight(), 6), (Moves::jump2(), 3)] {
//!     let mut searcher = Searcher::new(&Rules::new(moves), maze.size())?;
//!     assert_eq!(searcher.distance(&maze, &starts, &goals), Some(fewest));
//! }
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

pub(crate) mod batch;
pub(crate) mod engines;
pub mod generate;
pub mod io;
mod margin;
pub(crate) mod memory;
pub(crate) mod model;
mod replay;
mod scenarios;
mod search;
pub(crate) mod searcher;
pub mod testing;
mod views;

pub use batch::Batch;
pub use engines::jumps::{Length, Octile};
pub use engines::tiles::distances::Distances;
/// The first name of [`io`].
#[doc(hidden)]
pub use io as text;
pub use margin::Outline;
pub use model::{
    AnswerType, Answers, CellFault, Cost, Diagonals, Ends, Grid, Grids, Layer, Motion, Moves,
    OneWayError, ParseMovesError, ParsePointError, Playback, Point, Query, Question, Routes, Rules,
    RulesBuilder, RulesError, Size, SizeError, Timing, Weights, Wrap,
};
pub use replay::{Replay, Violation};
pub use scenarios::ScenarioSolver;
pub use search::{Falling, Search};
pub use searcher::Searcher;
pub use views::{FlowField, Reach, Region};
