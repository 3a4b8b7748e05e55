//! A batch of grids gives a plain queue's answer to every question, on every engine.
#![no_main]

#[path = "../../tests/grid/batch/case.rs"]
mod case;
#[path = "../../tests/grid/batch/queue.rs"]
mod queue;

use libfuzzer_sys::fuzz_target;
use wallfall::grid::Size;

fuzz_target!(|input: &[u8]| {
    let Some(([moves, variant, rows, columns, count], rest)) = input.split_first_chunk() else {
        return;
    };
    let [moves, variant, rows, columns, count] =
        [moves, variant, rows, columns, count].map(|&byte| usize::from(byte));
    let rules = case::rules(case::MOVES[moves % case::MOVES.len()], variant % 4);
    let size = Size::new(1 + rows % 20, 1 + columns % 66).unwrap();
    let mut pairs = rest.as_chunks().0.iter().cycle().map(|&pair| u16::from_le_bytes(pair));
    let below = |bound| usize::from(pairs.next().unwrap_or(0)) % bound;
    case::check(&rules, size, count.min(1 + 2000 / size.cells()), below);
});
