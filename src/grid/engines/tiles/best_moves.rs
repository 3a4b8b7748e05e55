//! Every cell's best moves, from its distance to the goals: a row and a move at a time.

use super::distances::Distances;
use crate::base::{Isa, with_isa};
use crate::grid::memory::grow_to;
use crate::grid::{Diagonals, Grid, Rules};

/// In a row of distances, what tells a wall from a free cell that reaches no goal.
const WALL: i32 = -2;

/// A row of distances, and the one that a move leads to.
#[derive(Clone, Default)]
pub struct BestMoves {
    rows: Vec<i32>,
}

impl BestMoves {
    /// Sets bit `k` of a cell's mask if move `k` leads to a cell that is one nearer.
    pub fn write(&mut self, rules: &Rules, grid: &Grid, distances: &Distances, masks: &mut [u32]) {
        let (size, vectors) = (grid.size(), rules.moves().vectors());
        let (here, there) =
            grow_to(&mut self.rows, 2 * size.columns()).split_at_mut(size.columns());
        let read = |row: usize, numbers: &mut [i32]| {
            distances.write_row_to(row, numbers);
            if rules.diagonals() != Diagonals::Always {
                mark_walls(grid, row, numbers);
            }
        };
        for (row, masks) in masks.chunks_exact_mut(size.columns()).enumerate() {
            masks.fill(0);
            read(row, here);
            let mut row_there = None;
            for (bit, &(down, right)) in vectors.iter().enumerate() {
                let target = row.wrapping_add_signed(down as isize);
                if target >= size.rows() || right.unsigned_abs() as usize >= size.columns() {
                    continue;
                }
                if down != 0 && row_there.replace(target) != Some(target) {
                    read(target, there);
                }
                let is_diagonal = down.unsigned_abs() == 1 && right.unsigned_abs() == 1;
                let rule = if is_diagonal { rules.diagonals() } else { Diagonals::Always };
                let rows = [&*here, if down == 0 { here } else { there }];
                with_isa!(Isa::best(), _simd => add_move(rows, right, rule, 1 << bit, masks));
            }
        }
    }
}

fn mark_walls(grid: &Grid, row: usize, distances: &mut [i32]) {
    for (distances, free) in distances.chunks_mut(8).zip(grid.packed_row(row)) {
        for (column, distance) in distances.iter_mut().enumerate() {
            *distance = if free >> column & 1 == 1 { *distance } else { WALL };
        }
    }
}

/// Adds `bit` to the masks of the cells `here` that come nearer by a move into the row `there`.
#[inline(always)]
fn add_move([here, there]: [&[i32]; 2], right: i32, rule: Diagonals, bit: u32, masks: &mut [u32]) {
    let (from, to) = ((-right).max(0) as usize, right.max(0) as usize);
    let len = here.len() - from - to;
    let (sources, targets) = (&here[from..][..len], &there[to..][..len]);
    let (beside_here, beside_there) = (&here[to..][..len], &there[from..][..len]);
    let free_needed = match rule {
        Diagonals::Always => 0,
        Diagonals::OneFree => 1,
        Diagonals::BothFree => 2,
    };
    for (at, mask) in masks[from..][..len].iter_mut().enumerate() {
        let is_nearer = (targets[at] >= 0) & (targets[at] + 1 == sources[at]);
        let free_beside = i32::from(beside_here[at] != WALL) + i32::from(beside_there[at] != WALL);
        *mask |= if is_nearer & (free_beside >= free_needed) { bit } else { 0 };
    }
}
