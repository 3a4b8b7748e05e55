//! Solves the falling-walls maze, and searches any [`grid`], with bitboards and SIMD.
//!
//! A player starts at the bottom left of an 8x8 board and must reach the top right. Each second
//! the player steps to one of the eight neighbouring cells or stays, never into a wall. Then every
//! wall falls one row, and one that lands on the player ends the attempt.
//!
//! ```
//! use wallfall::{Board, batch};
//!
//! let board = Board::from_bits(0x0002_0100_0000_0000);
//! assert!(board.is_escapable());
//! assert_eq!(board.route().unwrap().to_string(), "stay NE NE NE NE NE NE NE");
//!
//! let walls: Vec<u64> = (0..1000).collect();
//! let mut verdicts = vec![0; walls.len().div_ceil(64)];
//! batch::solve_bits(&walls, &mut verdicts);
//! assert_eq!(verdicts[0], u64::MAX);
//! ```
//!
//! | to | choose | feature |
//! |---|---|---|
//! | solve or explain one 8x8 board | [`Board`] | |
//! | solve millions of them | [`batch`] | |
//! | read and write files of boards | [`mod@format`] | |
//! | count boards, or make them | `exact`, `generate` | `exact` |
//! | search one grid at a time, as in a game loop | [`grid::Searcher`] | |
//! | search many grids, or one map many times | [`grid::Batch`] | |
//! | read grids, or make them | [`grid::io`], [`grid::generate`] | `images`, for PNG and PNM |
//! | search any graph | [`graph`] | |
//! | draw a game or a search | [`picture`] | |
//! | test your own solver | [`testing`], [`mod@reference`], [`grid::testing`] | `proptest`, for strategies |
//! | write NumPy arrays; run jobs on threads | [`npy`], [`parallel`] | |
//!
//! The default `cli` feature builds the command. A library user wants `default-features = false`.

mod base;
mod game;
pub mod graph;
pub mod grid;
pub mod npy;
pub mod parallel;
pub mod picture;
mod read_error;

pub use game::bitboard::Bitboard;
pub use game::board::{Board, ParseBoardError, ParseVerdictError, Verdict};
pub use game::cell::{Cell, Move, ParseMoveError};
pub use game::flood::Frame;
pub use game::replay::{ReplayError, Violation};
pub use game::route::Route;
pub use game::{batch, format, reference, testing};
#[cfg(feature = "exact")]
pub use game::{exact, generate};

/// What tests, benches and fuzz targets share with the library. It is not part of the API, and
/// may change in any release.
#[doc(hidden)]
pub mod internal {
    pub use crate::base::random::Random;
    pub use crate::format::options::reading_variants;
    pub use crate::grid::batch::batch_variants;
    pub use crate::grid::searcher::searcher_variants;
}

/// Runs the Rust examples of the README and the docs as tests.
#[cfg(all(doctest, feature = "exact"))]
#[doc = include_str!("../README.md")]
#[doc = include_str!("../docs/benchmarking.md")]
#[doc = include_str!("../docs/formats.md")]
#[doc = include_str!("../docs/generating.md")]
#[doc = include_str!("../docs/grid-files.md")]
#[doc = include_str!("../docs/grids.md")]
#[doc = include_str!("../docs/many-grids.md")]
#[doc = include_str!("../docs/moving-walls.md")]
#[doc = include_str!("../docs/pictures.md")]
#[doc = include_str!("../docs/solving.md")]
#[doc = include_str!("../docs/testing.md")]
#[doc = include_str!("../docs/weights.md")]
struct Manual;
