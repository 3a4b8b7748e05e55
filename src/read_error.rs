//! A fault in an input. Each reader has its own kind of problem.
//!
//! The type parameters default to the board reader's kind, which is part of their public signature.

use std::io;

use crate::base::error::{Excerpt, Place};

/// Why a reader stopped. It has yielded everything before the fault.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum ReadError<P = crate::format::Problem> {
    /// The source failed.
    #[error(transparent)]
    Io(#[from] io::Error),
    /// The bytes are at fault.
    #[error(transparent)]
    Invalid(#[from] Box<InvalidInput<P>>),
}

/// A fault in the input.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{place}: {problem}")]
#[non_exhaustive]
pub struct InvalidInput<P = crate::format::Problem> {
    /// Where it is.
    pub place: Place,
    /// What it is.
    pub problem: P,
    /// The text around it, if it lies on a line.
    pub excerpt: Option<Excerpt>,
}

impl<P> InvalidInput<P> {
    pub(crate) fn at_byte(offset: u64, problem: P) -> Box<Self> {
        Box::new(Self { place: Place::Byte(offset), problem, excerpt: None })
    }
}
