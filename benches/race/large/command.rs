//! The whole command on a grid of 16,384 by 16,384, with a quarter of its cells walls.

use std::fs::File;
use std::io::{BufWriter, Write};
use std::time::Instant;

use wallfall::grid::Moves;

use super::maps;
use crate::scratch::Scratch;

pub fn time_and_memory() {
    let scratch = Scratch::new();
    let mut file = BufWriter::new(File::create(scratch.0.path().join("grid.txt")).unwrap());
    let grid = maps::scattered(16_384, 25);
    writeln!(file, "{grid}").and_then(|()| file.flush()).unwrap();
    // A corner may be walled in, and then there is nothing to time.
    let (start, goal) = maps::ends(&grid, &Moves::four());

    println!("| `wallfall grid grid.txt` | seconds | peak MiB |\n|---|--:|--:|");
    let prints = [
        "distance",
        "distance --moves knight",
        "reach",
        "components",
        "route",
        "distances",
        "labels",
    ];
    for print in prints.into_iter().filter(|print| crate::wants_row(print)) {
        let began = Instant::now();
        let peak = scratch
            .peak_memory(&format!("grid grid.txt --start {start} --goal {goal} --print {print}"));
        println!("| `--print {print}` | {:.2} | {peak} |", began.elapsed().as_secs_f64());
    }
}
