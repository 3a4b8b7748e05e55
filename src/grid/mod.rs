//! BFS and DFS on a grid of any size, with any moves, on bitboards.
//!
//! A [`Grid`] says which cells are free, [`Moves`] says how to step between them, and a [`Search`]
//! of the two answers questions. [`Falling`] plays the falling-walls game on them instead.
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
pub mod generate;
mod grids;
mod moves;
mod point;
#[allow(dead_code)]
mod rules;
mod search;
mod size;
pub mod text;
mod tiled;

pub use answers::{Distances, Reach, Region};
pub use batch::{Batch, Ends, Routes};
pub use cells::{Grid, SizeError};
pub use grids::Grids;
pub use moves::{Moves, OneWayError, ParseMovesError};
pub use point::{ParsePointError, Point};
pub use rules::{Diagonals, Rules, RulesError};
pub use search::Search;
pub use size::Size;
pub use tiled::falling::Falling;
