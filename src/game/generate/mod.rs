//! Seeded boards of any class, however rare. Needs the `exact` feature.
//!
//! Board `i` depends only on the [`Recipe`] and `i`, on every CPU and in every release, so any
//! range of boards can be made at once, anywhere.
//!
//! ```
//! use wallfall::exact::Filter;
//! use wallfall::generate::Recipe;
//!
//! let slowest = Recipe::new(7).filter(Filter::new().seconds(14)).build()?;
//! assert!(slowest.boards().take(100).all(|board| board.seconds() == Some(14)));
//! # Ok::<(), wallfall::generate::GenerateError>(())
//! ```

mod sampler;
mod shuffle;

use sampler::Sampler;

pub use crate::base::density::{Density, DensityError};
use crate::base::random::Random;
use crate::exact::Filter;
use crate::{Board, Verdict};

/// Which boards to make. By default each cell but the start is a wall with probability 3/8, at
/// which about half the boards are escapable.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[must_use]
pub struct Recipe {
    seed: u64,
    filter: Filter,
    density: Option<Density>,
    balanced: bool,
    unique: bool,
}

impl Recipe {
    /// The default boards for this seed.
    pub fn new(seed: u64) -> Self {
        Self { seed, filter: Filter::new(), density: None, balanced: false, unique: false }
    }

    /// Only boards of this class, each as likely against the others as it is without the filter.
    pub fn filter(self, filter: Filter) -> Self {
        Self { filter, ..self }
    }

    /// The chance of a wall in each cell, before the filter.
    pub fn density(self, density: impl Into<Option<Density>>) -> Self {
        Self { density: density.into(), ..self }
    }

    /// Boards `2k` and `2k + 1` are one of each verdict, in seeded order.
    pub fn balanced(self, balanced: bool) -> Self {
        Self { balanced, ..self }
    }

    /// No board comes twice: the class is dealt out in a seeded order, every board equally likely.
    pub fn unique(self, unique: bool) -> Self {
        Self { unique, ..self }
    }

    /// Prepares the boards, which takes a fraction of a second if there is a filter.
    ///
    /// # Errors
    ///
    /// If the recipe contradicts itself, or no board fits it.
    pub fn build(self) -> Result<Generator, GenerateError> {
        if self.density.is_some() && (self.unique || self.filter.walls.is_some()) {
            return Err(GenerateError::DensityConflict);
        }
        if self.balanced && (self.filter.verdict.is_some() || self.filter.seconds.is_some()) {
            return Err(GenerateError::CannotBalance);
        }
        let verdicts: &[Option<Verdict>] = match self.balanced {
            true => &[Some(Verdict::Escapable), Some(Verdict::Trapped)],
            false => &[self.filter.verdict],
        };
        let random = Random::new(self.seed);
        let samplers = verdicts.iter().zip(1..).map(|(&verdict, stream)| {
            Sampler::new(
                self.filter.verdict(verdict),
                self.density.unwrap_or_default(),
                self.unique,
                random.fork(stream),
            )
        });
        Ok(Generator { samplers: samplers.collect::<Result<_, _>>()?, order: random.fork(0) })
    }
}

/// The numbered boards of a [`Recipe`].
#[derive(Clone, Debug)]
pub struct Generator {
    /// One, or one for each verdict.
    samplers: Vec<Sampler>,
    /// Says which of each balanced pair comes first.
    order: Random,
}

impl Generator {
    /// How many boards there are: `u64::MAX` unless they are unique.
    #[must_use]
    pub fn capacity(&self) -> u64 {
        let smallest = self.samplers.iter().map(Sampler::capacity).min().unwrap_or(0);
        smallest.saturating_mul(self.samplers.len() as u64)
    }

    /// The boards in order, from board 0. Skipping ahead takes no time.
    pub fn boards(&self) -> impl Iterator<Item = Board> + Clone {
        Boards { generator: self, indices: 0..self.capacity() }
    }

    /// Fills `walls` with the [bits](Board::bits) of the boards from number `first` on.
    ///
    /// # Errors
    ///
    /// If that goes past the [capacity](Self::capacity).
    pub fn fill(&self, first: u64, walls: &mut [u64]) -> Result<(), GenerateError> {
        self.ensure(first, walls.len() as u64)?;
        match self.samplers.as_slice() {
            [sampler] => sampler.fill(first, walls),
            _ => {
                walls.iter_mut().zip(first..).for_each(|(walls, index)| *walls = self.walls(index))
            }
        }
        Ok(())
    }

    /// Checks that there are `count` boards from number `first` on.
    ///
    /// # Errors
    ///
    /// If that goes past the [capacity](Self::capacity).
    pub fn ensure(&self, first: u64, count: u64) -> Result<(), GenerateError> {
        let (wanted, available) = (u128::from(first) + u128::from(count), self.capacity());
        if wanted > available.into() {
            Err(GenerateError::TooFew { wanted, available })
        } else {
            Ok(())
        }
    }

    fn walls(&self, index: u64) -> u64 {
        let (sampler, index) = match self.samplers.len() {
            1 => (0, index),
            _ => ((index ^ self.order.fork(index / 2).word()) % 2, index / 2),
        };
        self.samplers[sampler as usize].walls(index)
    }
}

#[derive(Clone)]
struct Boards<'a> {
    generator: &'a Generator,
    indices: std::ops::Range<u64>,
}

impl Iterator for Boards<'_> {
    type Item = Board;

    fn next(&mut self) -> Option<Board> {
        self.nth(0)
    }

    fn nth(&mut self, skipped: usize) -> Option<Board> {
        Some(Board::from_bits(self.generator.walls(self.indices.nth(skipped)?)))
    }
}

/// Why boards cannot be made.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum GenerateError {
    /// The class is empty, or for balanced boards one half of it is.
    #[error("exactly 0 {} meet these conditions", match verdict {
        Some(Verdict::Escapable) => "escapable boards",
        Some(Verdict::Trapped) => "trapped boards",
        None => "boards",
    })]
    Empty {
        /// The verdict that was asked of it, if any.
        verdict: Option<Verdict>,
    },
    /// The boards run out.
    #[error(
        "{wanted} boards are needed, counting any that are skipped, but only {available} {}",
        if *available == 1 { "exists" } else { "exist" }
    )]
    TooFew {
        /// The number of the last board asked for, counted from 1.
        wanted: u128,
        /// The generator's capacity.
        available: u64,
    },
    /// A density was given with unique boards, or with a number of walls.
    #[error(
        "a density cannot go with unique boards or a number of walls: these make all boards equally likely"
    )]
    DensityConflict,
    /// Balanced boards were asked for with a verdict or with seconds.
    #[error(
        "balanced boards need both verdicts, but a verdict or seconds allows only one: exactly 0 boards of the other would fit"
    )]
    CannotBalance,
}
