//! The engines for one large grid whose walls stand still, on tiles of 8x8 cells.

pub(super) mod distances;
mod engine;
mod field;
mod frontier;
mod stencil;
pub(super) mod tile;
pub(super) mod wave;
mod windowed;

pub(super) use engine::{Direction, Engine};
