//! Runs other people's programs, and judges what they print.

pub mod child;
pub mod excerpt;
pub mod judge;
#[cfg(unix)]
pub mod meter;
pub mod program;
