//! The ways to answer a question. [`plan`] chooses among them.

mod backoff;
pub(crate) mod corridors;
pub(crate) mod diameter;
pub(crate) mod fallback;
pub(crate) mod frames;
pub(crate) mod job;
pub(crate) mod jumps;
pub(crate) mod lanes;
pub(crate) mod many_starts;
pub(crate) mod order;
pub(crate) mod plan;
pub(crate) mod tiles;
mod transpose;
pub(crate) mod weighted;
