//! The 8x8 game, one board at a time. Read [`flood`] first.

pub(crate) mod bitboard;
pub(crate) mod board;
pub(crate) mod cell;
pub(crate) mod flood;
pub(crate) mod replay;
pub(crate) mod route;
