//! Among walls that move in any way, every engine gives a plain queue's answers.
#![no_main]

#[path = "../../tests/grid/moving/case.rs"]
mod case;
#[path = "../../tests/grid/moving/plain.rs"]
mod plain;

use libfuzzer_sys::fuzz_target;
use wallfall::grid::Size;

fuzz_target!(|input: &[u8]| {
    let Some((header, rest)) = input.split_first_chunk() else { return };
    let [kind, rows, columns, count]: [usize; 4] = header.map(usize::from);
    // The queue visits each cell at each phase, and a period can be as long as there are cells.
    let columns = 1 + columns % 66;
    let size = Size::new(1 + rows % (200 / columns).min(20), columns).unwrap();
    let count = 1 + count.min(1 + 20_000 / size.cells().pow(2));
    let mut pairs = rest.as_chunks().0.iter().cycle().map(|&pair| u16::from_le_bytes(pair));
    let mut below = |bound| usize::from(pairs.next().unwrap_or(0)) % bound;
    case::check(kind % case::KINDS, size, count, &mut below);
});
