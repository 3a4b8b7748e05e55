//! The library's pictures of a game, as frames for a terminal.

pub mod terminal;

pub use wallfall::picture::Story;
