//! The 8x8 game through the library, and the searches of any graph.

mod board;
mod bugs;
#[path = "../common/mod.rs"]
mod common;
mod engines;
#[cfg(feature = "exact")]
mod exact;
mod format;
mod graph;
mod plain;
mod testing;
