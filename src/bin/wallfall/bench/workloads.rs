//! The named inputs that programs are timed on.

use anyhow::Result;
use wallfall::Board;
use wallfall::exact::Filter;
use wallfall::generate::{Density, Recipe};
use wallfall::grid::testing::{Level, Shape};

use super::results::Axis;
use crate::problem::like::Grids;
use crate::problem::{Boards, Problem};

/// How many grids an input has with `--batch`.
const GRIDS_IN_A_BATCH: u64 = 4;
const SHAPES: [Shape; 4] = [Shape::Open, Shape::Scattered, Shape::Maze, Shape::Snake];

pub trait Workloads: Problem {
    /// What a size is.
    const AXIS: Axis;

    fn names() -> [&'static str; 4];
    /// A case so small that a program's time on it is its start-up.
    fn smallest(&self) -> Self::Case;
    /// The cases of one input, unless the problem has none of this workload and size.
    fn cases(
        &self,
        workload: usize,
        size: usize,
        seed: u64,
        batch: bool,
    ) -> Result<Option<Vec<Self::Case>>>;
}

impl Workloads for Boards {
    const AXIS: Axis = Axis::Boards;

    fn names() -> [&'static str; 4] {
        ["sparse", "balanced", "dense", "slowest"]
    }

    fn smallest(&self) -> Board {
        Board::from_bits(0)
    }

    fn cases(
        &self,
        workload: usize,
        count: usize,
        seed: u64,
        _: bool,
    ) -> Result<Option<Vec<Board>>> {
        let filter = Filter::new().free_goal(self.format.needs_free_goal());
        let recipe = match [1.0, 3.0, 5.0].get(workload) {
            Some(eighths) => Recipe::new(seed).filter(filter).density(Density::new(eighths / 8.0)?),
            None => Recipe::new(seed).filter(filter.seconds(14)),
        };
        Ok(Some(recipe.build()?.boards().take(count).collect()))
    }
}

impl Workloads for Grids {
    const AXIS: Axis = Axis::Side;

    fn names() -> [&'static str; 4] {
        SHAPES.map(Shape::name)
    }

    fn smallest(&self) -> Level {
        let open = |side| self.levels.shaped(Shape::Open, self.levels.size_near(side, side), 0);
        (2..=8).find_map(open).unwrap_or_else(|| self.levels.random(0, 0))
    }

    fn cases(
        &self,
        workload: usize,
        side: usize,
        seed: u64,
        batch: bool,
    ) -> Result<Option<Vec<Level>>> {
        let size = self.levels.size_near(side, side);
        if (size.rows(), size.columns()) != (side, side) {
            return Ok(None);
        }
        let seeds = (0..if batch { GRIDS_IN_A_BATCH } else { 1 }).map(|index| seed ^ index << 48);
        Ok(seeds.map(|seed| self.levels.shaped(SHAPES[workload], size, seed)).collect())
    }
}
