//! Seeded grids of any size: scattered walls or perfect mazes, filtered by their shortest routes.
//!
//! Grid `i` depends only on the [`Recipe`] and `i`, on every CPU and in every release, so any range
//! of grids can be made at once, anywhere.
//!
//! ```
//! use wallfall::grid::generate::Recipe;
//! use wallfall::grid::{Moves, Point, Search, Size};
//!
//! let winding = Recipe::new(Size::new(8, 8)?, 7).min_distance(20).build()?;
//! let grid = winding.grid(1_000_000)?;
//! let distance = Search::new(&grid, &Moves::four()).distance(&[Point::new(0, 0)], Point::new(7, 7));
//! assert!(distance >= Some(20));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod error;
mod maze;
mod maze_lanes;
mod recipe;
mod sampler;
mod scatter;

pub use error::GenerateError;
pub use recipe::Recipe;
use sampler::Sampler;
use scatter::Scatter;

use super::{Grid, Grids, Size};
use crate::Verdict;
pub use crate::base::density::{Density, DensityError};
use crate::base::random::Random;

/// The numbered grids of a [`Recipe`].
#[derive(Clone, Debug)]
pub struct Generator {
    /// With its starts and goals filled in, and its density unless it makes mazes.
    recipe: Recipe,
    pattern: Pattern,
    max_tries: u64,
}

#[derive(Clone, Debug)]
enum Pattern {
    Scattered(Scatter),
    Maze,
}

impl Generator {
    /// The size of every grid.
    #[must_use]
    pub fn size(&self) -> Size {
        self.recipe.size
    }

    /// Grid number `index`. For many, [`fill`](Self::fill) is far faster.
    ///
    /// # Errors
    ///
    /// If it is not found within the recipe's [tries](Recipe::max_tries).
    pub fn grid(&self, index: u64) -> Result<Grid, GenerateError> {
        let mut grid = None;
        Sampler::new(self).sample(index, 1, |_, found| grid = Some(found.grid(0)))?;
        Ok(grid.expect("one was asked for"))
    }

    /// Fills `walls` with the grids from number `first` on, each in reading order with `true` for a
    /// wall. It runs on the calling thread; any number of threads may each fill a part.
    ///
    /// # Errors
    ///
    /// If a grid is not found within the recipe's [tries](Recipe::max_tries), or its number would
    /// not fit in 64 bits.
    ///
    /// # Panics
    ///
    /// If `walls` does not hold a whole number of grids.
    pub fn fill(&self, first: u64, walls: &mut [bool]) -> Result<(), GenerateError> {
        let cells = self.size().cells();
        assert!(walls.len().is_multiple_of(cells), "not a whole number of {} grids", self.size());
        let count = walls.len() / cells;
        first.checked_add((count as u64).saturating_sub(1)).ok_or(GenerateError::TooMany)?;
        let accept = |at, grid: Grids<'_>| unpack(grid, &mut walls[at * cells..][..cells]);
        Sampler::new(self).sample(first, count, accept)
    }

    /// The error for a grid that was not found, with what to change.
    fn too_rare(&self) -> GenerateError {
        let Recipe { density, min_distance, rules, .. } = &self.recipe;
        let advice = match (density, min_distance) {
            (None, None) => "allow more tries, or use scattered walls",
            (None, Some(_)) => "ask for a shorter route or a larger maze, or allow more tries",
            (Some(_), None) => {
                "a lower one gives more grids with a route, and a higher one more with none"
            }
            (Some(_), Some(_)) if rules.falls() => {
                "try another, ask for a shorter route, or allow more tries"
            }
            (Some(_), Some(_)) => {
                "long routes are commonest in mazes, or at about 0.35 with 4 moves and 0.55 with 8, \
                 just below the density at which grids stop being connected; \
                 if that is not enough, ask for a shorter route or allow more tries"
            }
        };
        // As it was given, without the digits that rounding to 2^-32 adds.
        let chance = density.map(|density| density.chance() as f32);
        let present = chance.map_or(String::new(), |chance| format!("the density is {chance}: "));
        GenerateError::TooRare { tries: self.max_tries, advice: present + advice }
    }

    /// The verdict that grid `index` must have, if any.
    fn verdict(&self, index: u64) -> Option<Verdict> {
        if !self.recipe.balanced {
            return self.recipe.verdict;
        }
        let order = Random::new(self.recipe.seed).fork(0).fork(index / 2).word();
        Some(if (index ^ order) & 1 == 0 { Verdict::Escapable } else { Verdict::Trapped })
    }
}

/// Spreads the bits of one packed grid over `cells`.
fn unpack(grid: Grids<'_>, cells: &mut [bool]) {
    static SPREAD: [[bool; 8]; 256] = {
        let (mut table, mut at) = ([[false; 8]; 256], 0);
        while at < 256 * 8 {
            table[at / 8][at % 8] = (at / 8) >> (at % 8) & 1 == 1;
            at += 1;
        }
        table
    };
    for (row, bytes) in grid.data.chunks(grid.row_bytes()).enumerate() {
        // What a row's last byte spills is overwritten by the rows below.
        let (whole, rest) = cells[row * grid.size().columns()..].as_chunks_mut();
        for (cells, &byte) in whole.iter_mut().zip(bytes) {
            *cells = SPREAD[usize::from(byte)];
        }
        if let Some(&last) = bytes.get(whole.len()) {
            rest.copy_from_slice(&SPREAD[usize::from(last)][..rest.len()]);
        }
    }
}
