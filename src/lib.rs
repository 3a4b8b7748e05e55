//! Solves the falling-walls maze with bitboards and SIMD.

pub mod batch;
mod bitboard;
mod board;
mod cell;
mod flood;
pub mod reference;
mod replay;
mod route;

pub use bitboard::Bitboard;
pub use board::{Board, ParseBoardError};
pub use cell::{Cell, Move, ParseMoveError};
pub use flood::Frame;
pub use replay::{ReplayError, Violation};
pub use route::Route;
