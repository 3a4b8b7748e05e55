//! Solves the falling-walls maze with bitboards and SIMD.

pub mod batch;
mod bitboard;
mod board;
mod cell;
#[cfg(feature = "exact")]
pub mod exact;
mod flood;
pub mod format;
#[cfg(feature = "exact")]
pub mod generate;
mod random;
pub mod reference;
mod replay;
mod route;
pub mod testing;

pub use bitboard::Bitboard;
pub use board::{Board, ParseBoardError, Verdict};
pub use cell::{Cell, Move, ParseMoveError};
pub use flood::Frame;
pub use replay::{ReplayError, Violation};
pub use route::Route;

/// What the command and the fuzz targets share with the library. It is not part of the API, and
/// may change in any release.
#[doc(hidden)]
pub mod internal {
    pub use crate::batch::ordered::run_in_order;
    pub use crate::format::encode::{Encoded, hex};
    pub use crate::format::npy::{patch_npy_header, write_npy_header};
    pub use crate::format::options::{reading_variants, with_batches_of};
    pub use crate::random::Random;
}
