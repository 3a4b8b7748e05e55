//! What a filtered grid generator spends on each candidate, beside the batch kernel alone.
//!
//! The filter is one that nothing passes, so the number of candidates is exactly the limit on tries.
//! The kernel is given as many grids of the same recipe, ready packed and in the cache.

use std::hint::black_box;

use wallfall::Verdict;
use wallfall::grid::generate::{GenerateError, Recipe};
use wallfall::grid::{Batch, Grids, Rules, Size};

use crate::stopwatch::{duel, heading};

/// In the grids that the kernel is given again and again: too many for it to learn their branches.
const STORED_CELLS: usize = 1 << 23;
const PASSES: usize = 8;
const LAPS: usize = 7;

pub fn race() {
    heading();
    for side in [8, 16, 30, 64] {
        for density in ["1/4", "0.35"] {
            row(side, density, false);
        }
    }
    // Only dense grids lack a route so often that none is found.
    for (side, density) in [(30, "1/2"), (64, "1/2"), (30, "0.55"), (64, "0.55")] {
        row(side, density, true);
    }
    row(31, "maze", false);
}

fn row(side: usize, walls: &str, by_verdict: bool) {
    let (size, rules) = (Size::new(side, side).unwrap(), Rules::default());
    let name = format!("{size}, {walls}, by {}", if by_verdict { "verdict" } else { "distance" });
    if !crate::wants_row(&name) {
        return;
    }
    let recipe = Recipe::new(size, 1).maze(walls == "maze").density(walls.parse().ok());
    let count = STORED_CELLS / size.cells() / if walls == "maze" { 8 } else { 1 };
    let packed = pack(&recipe, count);
    let batch = Batch::new(&rules, Grids::from_bits(size, &packed).unwrap());
    let (mut reachable, mut distances) = (vec![false; count], vec![0; count]);
    let mut kernel = || {
        for _ in 0..PASSES {
            match by_verdict {
                true => batch.reachable(black_box(&mut reachable)).unwrap(),
                false => batch.distance(black_box(&mut distances)).unwrap(),
            }
        }
    };

    let tries = (count * PASSES) as u64;
    let recipe = match by_verdict {
        true => recipe.verdict(Verdict::Escapable),
        false => recipe.min_distance(size.cells() as u32 - 1),
    };
    let generator = recipe.max_tries(tries).build().unwrap();
    let fruitless = (0..).find(|&index| generator.grid(index).is_err()).unwrap();
    let mut filter =
        || assert!(matches!(generator.grid(fruitless), Err(GenerateError::TooRare { .. })));
    duel(LAPS, count * PASSES, (&name, &mut filter), ("the kernel alone", &mut kernel));
}

/// The first `count` grids of `recipe`, a bit for each cell.
fn pack(recipe: &Recipe, count: usize) -> Vec<u8> {
    let generator = recipe.clone().build().unwrap();
    let mut cells = vec![false; count * generator.size().cells()];
    generator.fill(0, &mut cells).unwrap();
    let bytes = cells.chunks(generator.size().columns()).flat_map(|row| row.chunks(8));
    bytes
        .map(|cells| cells.iter().rev().fold(0, |byte, &wall| byte << 1 | u8::from(wall)))
        .collect()
}
