//! Which engine answers a question, and what it may assume of the moves.

use super::job::Job;
use super::{lanes, many_starts};
use crate::grid::{Cost, Diagonals, Question, Rules, Size};

/// With no more grids than this, most lanes would idle.
const TOO_FEW_FOR_WIDE_LANES: usize = 2;
const TOO_FEW_STARTS: usize = many_starts::LANES / 4;
/// Wide lanes take two bytes a cell, and many starts take 64. These keep both near 32 MiB.
const MAX_CELLS_IN_WIDE_LANES: usize = 1 << 24;
const MAX_CELLS_FOR_MANY_STARTS: usize = 1 << 19;

/// An engine.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Method {
    /// Many small grids side by side.
    Lanes,
    /// The same for wider ones, from one cell to another by the four moves.
    WideLanes,
    /// Distance maps of one wide map by the four moves, a start to a lane.
    ManyStarts,
    /// One grid whose walls stand still.
    Tiles,
    /// One grid, and one octile route across it.
    Jumps,
    /// One grid whose walls move.
    Frames,
    /// Cells with weights, or the octile length to every cell. It has lanes of its own.
    Weighted,
}

impl Method {
    /// The best for a job.
    pub fn of(rules: &Rules, question: Question, job: &Job<'_>) -> Self {
        let is_better = |method: &Self| match method {
            Self::WideLanes => job.len > TOO_FEW_FOR_WIDE_LANES && !job.has_one_map(),
            Self::ManyStarts => job.len > TOO_FEW_STARTS,
            _ => lanes::are_better(job),
        };
        let side_by_side = Self::side_by_side(rules, question, job).filter(is_better);
        side_by_side.unwrap_or_else(|| Self::alone(rules, question, job))
    }

    /// The one that could take the job's grids in lanes, however few they are.
    pub fn side_by_side(rules: &Rules, question: Question, job: &Job<'_>) -> Option<Self> {
        let size = job.size();
        match Self::alone(rules, question, job) {
            Self::Tiles | Self::Frames if lanes::can_hold(size) => return Some(Self::Lanes),
            Self::Tiles if MoveTraits::of(rules, size).stencil == Stencil::Four => {}
            _ => return None,
        }
        match question {
            Question::Distance | Question::Reachable => {
                let fits = size.cells() <= MAX_CELLS_IN_WIDE_LANES;
                (fits && job.pairs().is_some()).then_some(Self::WideLanes)
            }
            Question::Distances => {
                let fits = size.cells() <= MAX_CELLS_FOR_MANY_STARTS;
                let has_lone_starts = job.starts.lone_points().is_some();
                (fits && job.has_one_map() && has_lone_starts).then_some(Self::ManyStarts)
            }
            _ => None,
        }
    }

    /// The best of those that take one grid at a time.
    pub fn alone(rules: &Rules, question: Question, job: &Job<'_>) -> Self {
        let is_octile = rules.cost() == Cost::Octile && question.uses_cost();
        if rules.walls_move() {
            Self::Frames
        } else if job.weights.is_some() || (is_octile && question.is_per_cell()) {
            Self::Weighted
        } else if is_octile {
            Self::Jumps
        } else {
            Self::Tiles
        }
    }

    /// Whether it takes a map as tiles, and not as rows.
    pub fn wants_tiles(self) -> bool {
        matches!(self, Self::Tiles | Self::Jumps | Self::ManyStarts)
    }

    /// The fewest grids that it should be given at a time.
    pub fn least_share(self, question: Question, job: &Job<'_>) -> usize {
        /// One flood can settle them all.
        const PAIRS_ON_ONE_MAP: usize = 4096;
        match self {
            Self::Lanes | Self::WideLanes => lanes::wide::LANES,
            Self::ManyStarts => many_starts::LANES,
            Self::Tiles if question == Question::Reachable && job.has_one_map() => PAIRS_ON_ONE_MAP,
            _ => 1,
        }
    }
}

/// A set of moves, as the kernels know it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Stencil {
    Four,
    Eight(Diagonals),
    /// Any other moves, made one at a time.
    Listed,
}

/// What the moves allow on a grid of one size. Their order, and those that cannot fit on the grid,
/// change neither what can be reached nor how soon.
#[derive(Clone, Copy, Debug)]
pub(crate) struct MoveTraits {
    /// The moves but for staying, which matters only among moving walls.
    pub stencil: Stencil,
    pub may_stay: bool,
    /// Whether every move can be undone. The swap of starts and goals, routes by distances modulo
    /// three, and the bounds on a diameter all need that.
    pub is_symmetric: bool,
}

impl MoveTraits {
    pub fn of(rules: &Rules, size: Size) -> Self {
        let (mut stays, mut straight, mut diagonal, mut longer) = (0, 0, 0, 0);
        for (down, right) in rules.moves().within(size) {
            match (down.unsigned_abs(), right.unsigned_abs()) {
                (0, 0) => stays += 1,
                (0, 1) | (1, 0) => straight += 1,
                (1, 1) => diagonal += 1,
                _ => longer += 1,
            }
        }
        let axes = usize::from(size.rows() > 1) + usize::from(size.columns() > 1);
        let stencil = match diagonal {
            _ if straight < 2 * axes || longer > 0 => Stencil::Listed,
            0 => Stencil::Four,
            4 => Stencil::Eight(rules.diagonals()),
            _ => Stencil::Listed,
        };
        let is_symmetric = stencil != Stencil::Listed || rules.moves().check_symmetry().is_ok();
        Self { stencil, may_stay: stays > 0, is_symmetric }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::grid::{Grids, Moves, Query};

    #[test]
    fn the_usual_moves_get_their_own_stencils() {
        let eight = Stencil::Eight(Diagonals::Always);
        for (list, rows, stencil, may_stay, is_symmetric) in [
            ("4", 5, Stencil::Four, false, true),
            ("stay 4 9,0", 5, Stencil::Four, true, true),
            ("8", 5, eight, false, true),
            ("8", 1, Stencil::Four, false, true),
            ("8 stay", 5, eight, true, true),
            ("4 1,1", 5, Stencil::Listed, false, false),
            ("knight", 5, Stencil::Listed, false, true),
        ] {
            let rules = Rules::new(list.parse::<Moves>().unwrap());
            let found = MoveTraits::of(&rules, Size::new(rows, 5).unwrap());
            let found = (found.stencil, found.may_stay, found.is_symmetric);
            assert_eq!(found, (stencil, may_stay, is_symmetric), "{list}");
        }
    }

    /// Every engine gives the same answers, so no test of answers can see which one ran.
    #[test]
    fn lanes_take_small_grids() {
        let rules = Rules::default();
        for (rows, columns, count, question, method) in [
            (256, 64, 3, Question::Distance, Method::Lanes),
            (257, 64, 3, Question::Distance, Method::Tiles),
            (256, 65, 3, Question::Distance, Method::WideLanes),
            (256, 65, 2, Question::Distance, Method::Tiles),
            (256, 65, 3, Question::Distances, Method::Tiles),
            (32, 32, 1, Question::Route, Method::Lanes),
            (33, 32, 2, Question::Distance, Method::Tiles),
            (256, 64, 3, Question::Route, Method::Lanes),
            (256, 65, 3, Question::Route, Method::Tiles),
        ] {
            let size = Size::new(rows, columns).unwrap();
            let (cells, corners) = (vec![0; size.cells() * count], rules.corners(size).into());
            let job =
                Job::new(&rules, &Query::new(Grids::from_bytes(size, &cells).unwrap()), &corners);
            assert_eq!(Method::of(&rules, question, &job), method, "{count} of {size}");
        }
    }
}
