//! What the test files share.
#![allow(dead_code, reason = "each test file uses its own part")]

#[cfg(feature = "cli")]
pub mod command;
mod walls;
pub mod wrong;

use std::path::PathBuf;

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use wallfall::Board;
use wallfall::grid::Grid;
use wallfall::grid::generate::Recipe;

pub use self::walls::mixed_walls;

/// The same cases on every run.
pub fn seeded(cases: u32) -> ProptestConfig {
    ProptestConfig {
        cases,
        rng_seed: RngSeed::Fixed(16954),
        failure_persistence: None,
        ..ProptestConfig::default()
    }
}

/// Boards at every density from empty to solid, in sixteenths, most with the start free.
pub fn any_board() -> impl Strategy<Value = Board> {
    (0..=16_u32, any::<[u64; 4]>(), 0..8).prop_map(|(sixteenths, words, start)| {
        let walls = at_density(sixteenths, words);
        Board::from_bits(if start == 0 { walls } else { walls & !(1 << 56) })
    })
}

fn at_density(sixteenths: u32, words: [u64; 4]) -> u64 {
    let mix = |walls, (bit, word)| match sixteenths >> bit & 1 {
        1 => walls | word,
        _ => walls & word,
    };
    match sixteenths {
        16 => u64::MAX,
        _ => words.into_iter().enumerate().fold(0, mix),
    }
}

/// A fixed stream of numbers, each below the bound that it is asked for.
pub fn numbers(mut state: u64) -> impl FnMut(usize) -> usize {
    move |bound| {
        state = state.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1);
        (state >> 33) as usize % bound
    }
}

pub fn generated(recipe: &Recipe, first: u64, count: usize) -> Vec<Grid> {
    let generator = recipe.clone().build().unwrap();
    let size = generator.size();
    let mut walls = vec![false; count * size.cells()];
    generator.fill(first, &mut walls).unwrap();
    let rows: Vec<_> = walls.chunks(size.columns()).collect();
    rows.chunks(size.rows()).map(|rows| Grid::from_rows(rows, false).unwrap()).collect()
}

/// The folder of published cases and maps, for the tests that opt in with `--ignored`.
pub fn data_folder() -> PathBuf {
    std::env::var_os("WALLFALL_DATA")
        .expect("set WALLFALL_DATA to the folder of published cases")
        .into()
}

/// Takes the full 14 seconds, with steps down and back.
pub const SLOWEST: u64 = 0x0002_0000_0710_001e;
