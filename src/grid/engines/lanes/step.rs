//! One level of a breadth-first search, in every lane.
//!
//! Planes here have one more vector than the grid has rows. It is below the last, and empty.

use super::prefetch::Prefetches;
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

/// A move, as (rows down, columns right), and perhaps its mirror image: they share their loads.
#[derive(Clone, Copy)]
pub(super) struct Shift {
    pub vector: (i32, i32),
    pub is_both_ways: bool,
}

/// Makes every move of a search at once.
pub(super) struct Stepper<'a> {
    pub stencil: Stencil,
    pub rules: &'a Rules,
    pub size: Size,
    /// The most rows that a move goes up or down.
    pub rise: usize,
    /// Whether moves are made backwards, as a search from the goals needs.
    pub reversed: bool,
    /// The moves of [`Stencil::Listed`].
    listed: Vec<Shift>,
}

impl<'a> Stepper<'a> {
    pub fn new(rules: &'a Rules, size: Size) -> Self {
        let (stencil, moves) = (Stencil::of(rules), rules.moves().vectors());
        let rise = moves.iter().map(|(down, _)| down.unsigned_abs() as usize).max().unwrap_or(0);
        let mut vectors = if stencil == Stencil::Listed { moves.to_vec() } else { Vec::new() };
        let unsigned = |&(down, right): &(i32, i32)| (down, right.unsigned_abs());
        vectors.sort_unstable_by_key(unsigned);
        let shift = |alike: &[_]| Shift { vector: alike[0], is_both_ways: alike.len() == 2 };
        let listed = vectors.chunk_by(|a, b| unsigned(a) == unsigned(b)).map(shift).collect();
        Self { stencil, rules, size, rise, reversed: false, listed }
    }

    /// Sets `next` to the free cells that are one move from `cells`, and to `cells` too if the
    /// player may stay or `keep` is set. A lane of the result is zero if the two planes agree in it.
    pub fn step<R: Row>(
        &self,
        cells: &[R],
        free: &[R],
        next: &mut [R],
        keep: bool,
        mut prefetches: Prefetches,
    ) -> R {
        vectorized!(cells[0].simd(), {
            // Each arm has its own copy of the loop, with its rule folded in.
            match self.stencil {
                Stencil::Four => step_to_neighbours(None, cells, free, next, prefetches),
                Stencil::Eight(Diagonals::Always) => {
                    step_to_neighbours(Some(Diagonals::Always), cells, free, next, prefetches)
                }
                Stencil::Eight(Diagonals::OneFree) => {
                    step_to_neighbours(Some(Diagonals::OneFree), cells, free, next, prefetches)
                }
                Stencil::Eight(Diagonals::BothFree) => {
                    step_to_neighbours(Some(Diagonals::BothFree), cells, free, next, prefetches)
                }
                Stencil::Listed => {
                    let mut changed = cells[0].none();
                    if keep {
                        next.copy_from_slice(cells)
                    } else {
                        next.fill(changed)
                    }
                    for &shift in &self.listed {
                        self.add_move(shift, cells, free, free, next);
                    }
                    for (&before, &after) in cells.iter().zip(&*next) {
                        changed = changed | (before ^ after);
                        prefetches.issue(after.simd());
                    }
                    changed
                }
            }
        })
    }

    /// Adds to `next` the cells of `targets` where a shift of `cells` can land.
    #[inline(always)]
    pub fn add_move<R: Row>(
        &self,
        Shift { vector: (down, right), is_both_ways }: Shift,
        cells: &[R],
        free: &[R],
        targets: &[R],
        next: &mut [R],
    ) {
        let (rise, run) = (down.unsigned_abs() as usize, right.unsigned_abs());
        if rise >= cells.len() - 1 || run as usize >= self.size.columns() {
            return;
        }
        let (from, to) = if (down > 0) != self.reversed { (0, rise) } else { (rise, 0) };
        let (up, back) = if (right > 0) != self.reversed { (run, 0) } else { (0, run) };
        let len = cells.len() - 1 - rise;
        let (cells, targets, next) =
            (&cells[from..][..len], &targets[to..][..len], &mut next[to..][..len]);
        let rule = if (rise, run) == (1, 1) { self.rules.diagonals() } else { Diagonals::Always };
        if is_both_ways && rule == Diagonals::Always {
            for row in 0..len {
                next[row] = next[row] | (cells[row] << run | cells[row] >> run) & targets[row];
            }
            return;
        }
        let (free_from, free_to) = (&free[from..][..len], &free[to..][..len]);
        for &(up, back) in &[(up, back), (back, up)][..=usize::from(is_both_ways)] {
            for row in 0..len {
                let beside = (free_from[row], free_to[row] << up >> back);
                let passable = match rule {
                    Diagonals::Always => targets[row],
                    Diagonals::OneFree => targets[row] & (beside.0 | beside.1),
                    Diagonals::BothFree => targets[row] & beside.0 & beside.1,
                };
                next[row] = next[row] | cells[row] << up >> back & passable;
            }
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
    mut prefetches: Prefetches,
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
        prefetches.issue(here.simd());
        (above, here, free_above, free_here) = (here, below, free_here, free_below);
    }
    changed
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_usual_moves_get_their_own_stencils() {
        let eight = Stencil::Eight(Diagonals::Always);
        for (list, standing, falling) in [
            ("4", Stencil::Four, Stencil::Listed),
            ("stay 4", Stencil::Four, Stencil::Four),
            ("8", eight, Stencil::Listed),
            ("8 stay", eight, eight),
            ("4 1,1", Stencil::Listed, Stencil::Listed),
        ] {
            let moves = || list.parse::<crate::grid::Moves>().unwrap();
            assert_eq!(Stencil::of(&Rules::new(moves())), standing, "{list}");
            assert_eq!(Stencil::of(&Rules::falling(moves())), falling, "{list}");
        }
    }
}
