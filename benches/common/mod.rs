//! The workloads and the rivals that the benchmarks share.
#![allow(dead_code, reason = "each benchmark uses its own part")]

pub mod peers;

use wallfall::exact::Filter;
use wallfall::generate::{Density, Recipe};

/// 128 KiB of boards: they stay in a core's own cache, and are too many for its branch predictor.
pub const IN_CACHE: usize = 16_384;

#[derive(Clone, Copy, Debug)]
pub enum Workload {
    /// Density 1/8: nearly all are escapable.
    Sparse,
    /// Density 3/8: about half are.
    Balanced,
    /// Density 5/8: nearly all are trapped within two seconds.
    Dense,
    /// Only boards that take 14 seconds.
    Slowest,
}

impl Workload {
    pub const ALL: [Self; 4] = [Self::Sparse, Self::Balanced, Self::Dense, Self::Slowest];

    pub fn name(self) -> String {
        format!("{self:?}").to_lowercase()
    }

    pub fn recipe(self) -> Recipe {
        let recipe = Recipe::new(16954);
        match self {
            Self::Sparse => recipe.density(Density::new(0.125).unwrap()),
            Self::Balanced => recipe,
            Self::Dense => recipe.density(Density::new(0.625).unwrap()),
            Self::Slowest => recipe.filter(Filter::new().seconds(14)),
        }
    }

    pub fn walls(self, count: usize) -> Vec<u64> {
        let mut walls = vec![0; count];
        self.recipe().build().unwrap().fill(0, &mut walls).unwrap();
        walls
    }
}
