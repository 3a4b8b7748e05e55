//! Least-cost routes over weighted cells. There are two engines, which give the same bytes.
//!
//! **A grid to a lane.** Many small grids go side by side, with one vector for each cell. A *sweep*
//! visits the cells in order, and sets each total to `min(total, weight + least neighbour)` in all
//! the grids at once ([`lanes`]). One sweep follows every route that keeps to its direction, so it
//! takes about as many as a best route has turns:
//!
//! ```text
//!   weights      down and right      up and left
//!  0 9 1 1       0  9 10 11          0 9 6 7         no queue, no branch on a weight,
//!  1 9 1 9       1 10 11 20          1 10 5 14       and 32 grids in each instruction
//!  1 1 1 9       2  3  4 13          2 3 4 13
//! ```
//!
//! **One at a time.** That is Bellman and Ford's algorithm, and a maze brings out its worst case. So
//! a lane gets about as long as [`dijkstra`] would take, and is then handed over to it. So is one
//! whose totals outgrow the lane, or whose ties need more than totals to break. Large grids, and
//! grids that are nearly alone, go there at once.
//!
//! **The same bytes.** Rounding a sum is monotone, so the least total of a cell is the same whatever
//! the order of the work, as long as every route is summed from the same end. Routes are then read
//! from the totals, by one piece of code ([`field`]).

mod dijkstra;
mod field;
mod lanes;
mod queue;
mod single;
mod solver;
mod steps;
mod terrain;
mod total;

use std::mem::discriminant;

use self::solver::Solver;
use self::steps::Steps;
use super::job::{Engine, Job};
use crate::base::Isa;
use crate::grid::{Answers, Question, Rules, RulesError, Size, Weights};

/// Which grids go in lanes. Tests overrule the plan, to run every engine.
#[derive(Clone, Copy, Debug)]
pub(crate) enum LaneUse {
    Planned,
    Never,
    Always(Isa),
}

/// The type in which weights are summed, with the solver that does so.
#[derive(Clone)]
enum Sums {
    /// Integers that cannot add up to 2³².
    Narrow(Solver<u16, u32>),
    Wide(Solver<u16, u64>),
    F32(Solver<f32, f32>),
    F64(Solver<f64, f64>),
}

/// Answers about grids of one size, with any type of weights, or with octile costs and none.
#[derive(Clone)]
pub(crate) struct Weighted {
    steps: Steps,
    size: Size,
    lane_use: LaneUse,
    /// That of the last job, whose buffers serve again if the next is of its type.
    sums: Option<Sums>,
}

impl Weighted {
    pub fn new(rules: &Rules, size: Size, lane_use: LaneUse) -> Self {
        Self { steps: Steps::new(rules, size), size, lane_use, sums: None }
    }

    /// A solver that has no buffers yet.
    fn sums_for(&self, weights: Option<Weights<'_>>) -> Sums {
        let (size, lane_use) = (self.size, self.lane_use);
        let is_narrow = size.cells() <= 1 << (u32::BITS - u8::BITS);
        match weights {
            Some(Weights::F32(_)) => Sums::F32(Solver::new(size, lane_use)),
            _ if self.steps.is_octile() => Sums::F64(Solver::new(size, lane_use)),
            Some(Weights::U8(_)) if is_narrow => Sums::Narrow(Solver::new(size, lane_use)),
            Some(Weights::U8(_) | Weights::U32(_)) => Sums::Wide(Solver::new(size, lane_use)),
            Some(Weights::F64(_)) | None => Sums::F64(Solver::new(size, lane_use)),
        }
    }
}

impl Engine for Weighted {
    fn answer(
        &mut self,
        question: Question,
        job: &Job<'_>,
        answers: Answers<'_>,
    ) -> Result<(), RulesError> {
        let fresh = self.sums_for(job.weights);
        self.sums.take_if(|kept| discriminant(kept) != discriminant(&fresh));
        match self.sums.get_or_insert(fresh) {
            Sums::Narrow(solver) => solver.answer(&self.steps, question, job, answers),
            Sums::Wide(solver) => solver.answer(&self.steps, question, job, answers),
            Sums::F32(solver) => solver.answer(&self.steps, question, job, answers),
            Sums::F64(solver) => solver.answer(&self.steps, question, job, answers),
        }
    }
}
