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
mod cells;
mod diameter;
mod falling;
pub mod generate;
mod grids;
mod memory;
mod moves;
mod octile;
mod order;
mod point;
mod rules;
mod scenarios;
mod search;
pub(crate) mod searcher;
mod size;
pub mod testing;
pub mod text;
mod tiled;

pub use answers::{FlowField, Reach, Region};
pub use batch::{Batch, Ends, Routes};
pub use cells::{Grid, SizeError};
pub use grids::Grids;
pub use moves::{Moves, OneWayError, ParseMovesError};
pub use octile::{Length, Octile};
pub use point::{ParsePointError, Point};
pub use rules::{Diagonals, Rules, RulesError};
pub use scenarios::ScenarioSolver;
pub use search::{Falling, Search};
pub use searcher::Searcher;
pub use size::Size;
pub use tiled::distances::Distances;
