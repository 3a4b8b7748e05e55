//! Grids of any size, through the library.

mod batch;
mod bugs;
#[path = "../common/mod.rs"]
mod common;
mod generate;
mod io;
mod levels;
mod moving;
mod pictures;
mod replay;
mod searcher;
mod testing;
mod weights;
