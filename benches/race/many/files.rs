//! `wallfall grid` on files of 16x16 grids in the page cache, against the system's own tools.

use std::fs;

use wallfall::grid::{Rules, Size};

use super::queue::Queue;
use crate::scratch::Scratch;
use crate::stopwatch::heading;

const MILLION: usize = 1_000_000;

pub fn race() {
    let (scratch, size) = (Scratch::new(), Size::new(16, 16).unwrap());
    for (millions, format) in [(1, "npy"), (1, "text"), (1, "json"), (10, "npy")] {
        let grids = format!("--size {size} -n {} --seed 16954", millions * MILLION);
        scratch.output(&format!("wallfall generate {grids} --to {format} -o {millions}M.{format}"));
    }
    scratch.output("sync");

    let (array, rules) = (fs::read(scratch.0.path().join("1M.npy")).unwrap(), Rules::default());
    let mut queue = Queue::<4, true>::new(&rules, size);
    let grids = array[array.len() - MILLION * size.cells()..].chunks(size.cells());
    let distances: String = grids.map(|grid| format!("{}\n", queue.distance(grid))).collect();
    for input in ["1M.npy", "1M.text --batch", "1M.json --batch"] {
        assert!(
            scratch.output(&format!("wallfall grid {input}")) == distances.as_bytes(),
            "{input}"
        );
    }
    assert!(scratch.output("wallfall grid 10M.npy").starts_with(distances.as_bytes()));

    heading();
    for (work, ours, theirs) in [
        ("npy", "wallfall grid 1M.npy", "cat 1M.npy"),
        ("npy, one thread", "wallfall grid 1M.npy -j1", "cat 1M.npy"),
        ("text", "wallfall grid 1M.text --batch", "wc -l 1M.text"),
        ("text, one thread", "wallfall grid 1M.text --batch -j1", "wc -l 1M.text"),
        ("JSON", "wallfall grid 1M.json --batch", "wc -l 1M.json"),
        ("a pipe", "cat 1M.npy | wallfall grid", "cat 1M.npy | wc -c"),
        ("routes", "wallfall grid 1M.npy --print route", "cat 1M.npy"),
        ("distance maps", "wallfall grid 1M.npy --print distances", "cat 1M.npy"),
        ("ten times the grids", "wallfall grid 10M.npy", "wallfall grid 1M.npy"),
    ] {
        if crate::wants_row(work) {
            scratch.duel(7, work, ours, theirs);
        }
    }

    println!("\n| command | peak MiB |\n|---|--:|");
    for line in ["1M.npy", "10M.npy", "1M.text --batch", "1M.npy --print distances"] {
        println!("| `wallfall grid {line}` | {} |", scratch.peak_memory(&format!("grid {line}")));
    }
}
