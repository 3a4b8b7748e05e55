//! One level of a breadth-first search, in every lane.
//!
//! Planes here have one more vector than the grid has rows. It is below the last, and empty.

use super::row::{Row, vectorized};
use crate::grid::{Diagonals, Rules, Size};

/// A set of moves, as it acts on planes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Stencil {
    Four,
    Eight(Diagonals),
    /// Any other moves, made one at a time.
    Listed,
}

impl Stencil {
    pub fn of(rules: &Rules) -> Self {
        let moves = rules.moves().vectors();
        let count = |rows: u32, columns: u32| {
            let is_like = |(down, right): &&(i32, i32)| {
                (down.unsigned_abs(), right.unsigned_abs()) == (rows, columns)
            };
            moves.iter().filter(is_like).count()
        };
        let (stays, straight, diagonal) = (count(0, 0), count(1, 0) + count(0, 1), count(1, 1));
        // These two stencils keep the cells that they start from, which is to stay.
        let may_keep = stays == 1 || !rules.falls();
        match (straight, diagonal, moves.len() - stays) {
            (4, 0, 4) if may_keep => Self::Four,
            (4, 4, 8) if may_keep => Self::Eight(rules.diagonals()),
            _ => Self::Listed,
        }
    }
}

/// Makes every move of a search at once.
pub(super) struct Stepper<'a> {
    pub stencil: Stencil,
    pub rules: &'a Rules,
    pub size: Size,
    /// Whether moves are made backwards, as a search from the goals needs.
    pub reversed: bool,
}

impl Stepper<'_> {
    /// Sets `next` to the free cells that are one move from `cells`, and to `cells` too if the
    /// player may stay or `keep` is set. A lane of the result is zero if the two planes agree in it.
    pub fn step<R: Row>(&self, cells: &[R], free: &[R], next: &mut [R], keep: bool) -> R {
        vectorized!(cells[0].simd(), {
            // Each arm has its own copy of the loop, with its rule folded in.
            match self.stencil {
                Stencil::Four => step_to_neighbours(None, cells, free, next),
                Stencil::Eight(Diagonals::Always) => {
                    step_to_neighbours(Some(Diagonals::Always), cells, free, next)
                }
                Stencil::Eight(Diagonals::OneFree) => {
                    step_to_neighbours(Some(Diagonals::OneFree), cells, free, next)
                }
                Stencil::Eight(Diagonals::BothFree) => {
                    step_to_neighbours(Some(Diagonals::BothFree), cells, free, next)
                }
                Stencil::Listed => {
                    let mut changed = cells[0].none();
                    if keep {
                        next.copy_from_slice(cells)
                    } else {
                        next.fill(changed)
                    }
                    for &vector in self.rules.moves().vectors() {
                        self.add_move(vector, cells, free, free, next);
                    }
                    for (&before, &after) in cells.iter().zip(&*next) {
                        changed = changed | (before ^ after);
                    }
                    changed
                }
            }
        })
    }

    /// Adds to `next` the cells of `targets` where one move from `cells` can land.
    #[inline(always)]
    pub fn add_move<R: Row>(
        &self,
        (down, right): (i32, i32),
        cells: &[R],
        free: &[R],
        targets: &[R],
        next: &mut [R],
    ) {
        let (rise, run) = (down.unsigned_abs() as usize, right.unsigned_abs());
        if rise >= self.size.rows() || run as usize >= self.size.columns() {
            return;
        }
        let (from, to) = if (down > 0) != self.reversed { (0, rise) } else { (rise, 0) };
        let (up, back) = if (right > 0) != self.reversed { (run, 0) } else { (0, run) };
        let len = self.size.rows() - rise;
        let (cells, targets, next) =
            (&cells[from..][..len], &targets[to..][..len], &mut next[to..][..len]);
        if self.rules.diagonals() == Diagonals::Always || (rise, run) != (1, 1) {
            for row in 0..len {
                next[row] = next[row] | cells[row] << up >> back & targets[row];
            }
            return;
        }
        let (free_from, free_to) = (&free[from..][..len], &free[to..][..len]);
        for row in 0..len {
            let beside = (free_from[row], free_to[row] << up >> back);
            let passable = match self.rules.diagonals() {
                Diagonals::BothFree => beside.0 & beside.1,
                _ => beside.0 | beside.1,
            };
            next[row] = next[row] | cells[row] << up >> back & targets[row] & passable;
        }
    }
}

/// Four moves, or eight under a rule.
#[inline(always)]
fn step_to_neighbours<R: Row>(
    rule: Option<Diagonals>,
    cells: &[R],
    free: &[R],
    next: &mut [R],
) -> R {
    let mut changed = cells[0].none();
    let (mut above, mut here) = (changed, cells[0]);
    let (mut free_above, mut free_here) = (changed, free[0]);
    for ((&below, &free_below), next) in cells[1..].iter().zip(&free[1..]).zip(next) {
        let column = above | here | below;
        // A diagonal step passes one cell in the row that it enters, and one in the row it leaves.
        let sideways = match rule {
            None => here.sideways(),
            Some(Diagonals::Always) => column.sideways(),
            Some(Diagonals::OneFree) => {
                (column & free_here).sideways()
                    | above.sideways() & free_above
                    | below.sideways() & free_below
            }
            Some(Diagonals::BothFree) => {
                here.sideways()
                    | (above & free_here).sideways() & free_above
                    | (below & free_here).sideways() & free_below
            }
        };
        *next = (column | sideways) & free_here;
        changed = changed | (*next ^ here);
        (above, here, free_above, free_here) = (here, below, free_here, free_below);
    }
    changed
}
