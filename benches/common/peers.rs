//! Every way to get verdicts that the kernel is raced against.

use std::hint::black_box;

use fearless_simd::{Level, dispatch};
use wallfall::Board;
use wallfall::batch::Engine;

type Solve = Box<dyn Fn(&[u64], &mut [u64])>;

pub struct Solver {
    pub name: String,
    pub solve: Solve,
}

impl Solver {
    fn new(name: impl Into<String>, solve: impl Fn(&[u64], &mut [u64]) + 'static) -> Self {
        Self { name: name.into(), solve: Box::new(solve) }
    }

    /// A buffer for its verdicts, once they have been checked against the flood's.
    pub fn checked(&self, walls: &[u64]) -> Vec<u64> {
        let (mut found, mut expected) =
            (vec![!0; walls.len().div_ceil(64)], vec![0; walls.len().div_ceil(64)]);
        (self.solve)(walls, &mut found);
        one_by_one(walls, &mut expected, |walls| Board::from_bits(walls).is_escapable());
        assert!(found == expected, "{} is wrong", self.name);
        found
    }
}

pub fn engine(name: &str) -> Solver {
    let engine: Engine = name.parse().unwrap();
    Solver::new(engine.name(), move |walls, verdicts| engine.solve_bits(walls, verdicts))
}

/// The fixed eight-second flood, a board a lane, as the compiler vectorises it for the same
/// instruction set as the best kernel.
pub fn compiler() -> Solver {
    #[inline(always)]
    fn floods(walls: &[u64], verdicts: &mut [u64]) {
        for (block, word) in walls.as_chunks::<64>().0.iter().zip(verdicts) {
            *word = 0;
            for (lane, &walls) in block.iter().enumerate() {
                *word |= u64::from(Board::from_bits(walls).is_escapable()) << lane;
            }
        }
    }
    Solver::new(
        "compiler",
        |walls, verdicts| dispatch!(Level::new(), _simd => floods(walls, verdicts)),
    )
}

/// Only reads the boards, with the widest vectors: the least that any solver must do.
pub fn read(walls: &[u64]) -> u64 {
    dispatch!(Level::new(), _simd => walls.iter().fold(0, |sum, walls| sum ^ walls))
}

/// All of them, the kernels first.
pub fn all() -> Vec<Solver> {
    let mut solvers: Vec<Solver> = Engine::available().map(|found| engine(found.name())).collect();
    solvers.insert(solvers.len() - 3, compiler());
    solvers.insert(
        solvers.len() - 2,
        Solver::new("still-walls dfs", |walls, verdicts| {
            one_by_one(walls, verdicts, still_walls_dfs)
        }),
    );
    solvers.push(Solver::new("pathfinding", |walls, verdicts| {
        one_by_one(walls, verdicts, with_pathfinding)
    }));
    solvers
}

fn one_by_one(walls: &[u64], verdicts: &mut [u64], solve: impl Fn(u64) -> bool) {
    for (block, word) in walls.chunks(64).zip(verdicts) {
        *word =
            block.iter().rfold(0, |word, &walls| word << 1 | u64::from(solve(black_box(walls))));
    }
}

/// Depth-first search over the 64 cells with the walls held still and the player drifting up.
///
/// The floor rises, so an earlier arrival is better, and a cell is entered again only for that.
fn still_walls_dfs(walls: u64) -> bool {
    /// `landings` are the cells that are free and have a free cell below.
    fn escapes(
        walls: u64,
        landings: u64,
        earliest: &mut [u8; 64],
        row: usize,
        column: usize,
        second: u8,
    ) -> bool {
        let near = (0b111_u64 << column >> 1) & 0xff;
        if (row == 1 && near & !walls != 0) || (row <= 2 && near & landings != 0) {
            return true;
        }
        for to in row.saturating_sub(2).max(1)..=row.min(6 - usize::from(second).min(6)) {
            let mut columns = near & landings >> (8 * to);
            while columns != 0 {
                let column = columns.trailing_zeros() as usize;
                columns &= columns - 1;
                if earliest[8 * to + column] > second {
                    earliest[8 * to + column] = second;
                    if escapes(walls, landings, earliest, to, column, second + 1) {
                        return true;
                    }
                }
            }
        }
        false
    }
    walls >> 56 & 1 == 0 && escapes(walls, !(walls | walls >> 8), &mut [u8::MAX; 64], 7, 0, 0)
}

/// The `pathfinding` crate's breadth-first search, stopping as soon as the walls are outlived.
fn with_pathfinding(walls: u64) -> bool {
    let is_free = move |second: i8, row: i8, column: i8| {
        row < second || walls >> (8 * (row - second) + column) & 1 == 0
    };
    let successors = |&(second, row, column): &(i8, i8, i8)| {
        let targets =
            (0..9).map(move |step| (second + 1, row + step / 3 - 1, column + step % 3 - 1));
        targets.filter(move |&(next, row, column)| {
            (0..8).contains(&row)
                && (0..8).contains(&column)
                && is_free(second, row, column)
                && is_free(next, row, column)
        })
    };
    is_free(0, 7, 0)
        && pathfinding::prelude::bfs(&(0, 7, 0), successors, |&(second, ..)| second == 8).is_some()
}
