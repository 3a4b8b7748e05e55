//! The engines for one large grid.

pub(super) mod falling;
mod front;
pub(super) mod leap;
pub(super) mod stencil;
pub(super) mod tile;
pub(super) mod wave;
mod window;
