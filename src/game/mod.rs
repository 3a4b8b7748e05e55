//! The 8x8 game. Read [`flood`] first, for one board, and then [`batch`], for many.

pub mod batch;
pub(crate) mod bitboard;
pub(crate) mod board;
pub(crate) mod cell;
#[cfg(feature = "exact")]
pub mod exact;
pub(crate) mod flood;
pub mod format;
#[cfg(feature = "exact")]
pub mod generate;
pub mod reference;
pub(crate) mod replay;
pub(crate) mod route;
pub mod testing;
