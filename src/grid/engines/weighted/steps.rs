//! The moves of a weighted search, and what each costs.

use std::f64::consts::SQRT_2;

use super::total::Total;
use crate::grid::engines::job::Job;
use crate::grid::engines::plan::{MoveTraits, Stencil};
use crate::grid::{Cost, Diagonals, Ends, Point, Rules, Size};

/// A move that can lie on a best route: one that fits on the grid, and does not stay.
#[derive(Clone, Copy, Debug)]
pub(super) struct Step {
    pub vector: (i32, i32),
    /// Its place in the rules' list.
    pub place: usize,
    /// Whether it is a diagonal of one cell that has a rule to pass, or a price of its own.
    pub rounds_corner: bool,
}

/// Which end a search sums from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Origin {
    Starts,
    /// The moves are made backwards.
    Goals,
}

impl Origin {
    pub(super) const fn ends<'a>(self, job: &Job<'a>) -> Ends<'a> {
        match self {
            Self::Starts => job.starts,
            Self::Goals => job.goals,
        }
    }

    /// The way that a search from this end spreads along `step`.
    pub(super) const fn spread(self, step: Step) -> (i32, i32) {
        let (down, right) = step.vector;
        match self {
            Self::Starts => (down, right),
            Self::Goals => (-down, -right),
        }
    }
}

#[derive(Clone, Debug)]
pub(super) struct Steps {
    /// In the rules' order.
    pub list: Vec<Step>,
    pub stencil: Stencil,
    pub diagonals: Diagonals,
    /// What a diagonal step costs for each unit of weight.
    pub diagonal_factor: f64,
}

impl Steps {
    pub fn new(rules: &Rules, size: Size) -> Self {
        let is_octile = rules.cost() == Cost::Octile;
        let corners_matter = is_octile || rules.diagonals() != Diagonals::Always;
        let step = |(place, &vector): (usize, &(i32, i32))| {
            let extent =
                Point::new(vector.0.unsigned_abs() as usize, vector.1.unsigned_abs() as usize);
            let rounds_corner = corners_matter && extent == Point::new(1, 1);
            let is_useful = vector != (0, 0) && size.contains(extent);
            is_useful.then_some(Step { vector, place, rounds_corner })
        };
        Self {
            list: rules.moves().vectors().iter().enumerate().filter_map(step).collect(),
            stencil: MoveTraits::of(rules, size).stencil,
            diagonals: rules.diagonals(),
            diagonal_factor: if is_octile { SQRT_2 } else { 1.0 },
        }
    }

    pub fn is_octile(&self) -> bool {
        self.diagonal_factor != 1.0
    }

    /// The cost of entering a cell of this `weight` by `step`.
    #[inline(always)]
    pub fn cost<T: Total>(&self, step: Step, weight: T) -> T {
        if step.rounds_corner { weight.times(self.diagonal_factor) } else { weight }
    }

    /// How many of the two cells beside a diagonal step must be free.
    #[inline(always)]
    pub const fn free_sides_needed(&self) -> u8 {
        match self.diagonals {
            Diagonals::Always => 0,
            Diagonals::OneFree => 1,
            Diagonals::BothFree => 2,
        }
    }
}
