//! What the 8x8 game and the grids share. It knows no maze.

pub(crate) mod buffer;
pub(crate) mod chunks;
pub(crate) mod cover;
pub(crate) mod density;
pub(crate) mod error;
mod isa;
pub(crate) mod npy;
pub(crate) mod ordered;
pub(crate) mod random;
pub(crate) mod shrink;
pub(crate) mod text;

pub(crate) use isa::{Isa, Portable, Prefetch, with_isa};
