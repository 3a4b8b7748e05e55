//! The ways to answer a question.

pub(crate) mod diameter;
pub(crate) mod frames;
pub(crate) mod jumps;
pub(crate) mod lanes;
pub(crate) mod order;
pub(crate) mod tiles;
