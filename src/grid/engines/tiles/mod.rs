//! The engines for one large grid whose walls stand still, on tiles of 8x8 cells.

pub(crate) mod distances;
mod engine;
mod field;
mod frontier;
pub(crate) mod starts;
mod stencil;
pub(crate) mod wave;
mod windowed;

pub(crate) use engine::{Direction, Tiles};
