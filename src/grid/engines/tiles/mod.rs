//! The engines for one large grid whose walls stand still, on tiles of 8x8 cells.

pub(crate) mod distances;
mod engine;
mod field;
mod frontier;
mod stencil;
pub(crate) mod tile;
pub(crate) mod wave;
mod windowed;

pub(crate) use engine::{Direction, Engine};
