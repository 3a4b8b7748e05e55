//! Property-tests a solver against wallfall:
//! `cargo run --example test_your_solver --features proptest`.
//!
//! This solver has a bug, so the run ends by printing the smallest board that shows it.

use proptest::prelude::*;
use proptest::test_runner::{RngSeed, TestRunner};
use wallfall::testing::strategy;
use wallfall::{Bitboard, Board, Cell};

fn my_solver(board: Board) -> bool {
    let (mut reach, mut walls) = (Bitboard::from(Cell::START), board.walls());
    // The top row needs one second more than this to reach the floor.
    for _ in 0..6 {
        reach = reach.spread() & !walls & !walls.fall();
        walls = walls.fall();
    }
    !reach.is_empty()
}

fn main() {
    let (failure_persistence, rng_seed) = (None, RngSeed::Fixed(1));
    let mut runner =
        TestRunner::new(ProptestConfig { failure_persistence, rng_seed, ..Default::default() });
    let outcome = runner.run(&prop_oneof![strategy::telling(), strategy::any()], |board| {
        prop_assert_eq!(my_solver(board), board.is_escapable());
        Ok(())
    });
    match outcome {
        Ok(()) => println!("no mistake found"),
        Err(failure) => println!("{failure}"),
    }
}
