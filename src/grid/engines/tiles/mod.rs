//! The engines for one large grid whose walls stand still, on tiles of 8x8 cells.

mod best_moves;
pub(crate) mod distances;
mod ends;
mod engine;
mod field;
mod frontier;
mod limit;
mod reachable;
mod stencil;
pub(crate) mod wave;
mod windowed;

pub(crate) use ends::{CellSet, CellSetBuffer};
pub(crate) use engine::{Direction, Tiles};
pub(crate) use limit::Limit;
