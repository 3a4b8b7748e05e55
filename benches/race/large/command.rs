//! The whole command on a grid of 16,384 by 16,384, with a quarter of its cells walls.

use std::fs::File;
use std::io::{BufWriter, Write};
use std::time::Instant;

use super::maps;
use crate::scratch::Scratch;

pub fn time_and_memory() {
    let scratch = Scratch::new();
    let mut file = BufWriter::new(File::create(scratch.0.path().join("grid.txt")).unwrap());
    writeln!(file, "{}", maps::scattered(16_384, 25)).and_then(|()| file.flush()).unwrap();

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
        let peak = scratch.peak_memory(&format!("grid grid.txt --print {print}"));
        println!("| `--print {print}` | {:.2} | {peak} |", began.elapsed().as_secs_f64());
    }
}
