//! What a cell costs past 64 columns, over what it costs at 64.

use std::hint::black_box;

use wallfall::grid::{Batch, Grids, Rules, Size};
use wallfall::internal::batch_variants;

use super::{BYTES, LAPS, Walls, make};
use crate::stopwatch::{self, figure};

const SIDES: [usize; 7] = [64, 65, 84, 100, 128, 256, 1024];
/// So that a few slow grids of the largest size cannot decide its figure.
const DISTINCT: usize = 64 << 20;

pub fn race() {
    let rules = Rules::default();
    let cells = SIDES.map(|side| {
        let size = Size::new(side, side).unwrap();
        (size, make(Walls::Scattered(25), size, DISTINCT).repeat(BYTES / DISTINCT))
    });
    println!("| 25% walls, ns a cell | {} |", SIDES.map(|side| side.to_string()).join(" | "));
    println!("|---|{}", "--:|".repeat(SIDES.len()));
    for question in ["distance", "reachable"] {
        let mut runs = cells.each_ref().map(|(size, cells)| {
            let batch = Batch::new(&rules, Grids::from_bytes(*size, cells).unwrap());
            let count = cells.len() / size.cells();
            let (mut expected, mut distances) = (vec![0; count], vec![0; count]);
            let mut reachable = vec![false; count];
            batch_variants(batch).next().unwrap().1.distance(&mut expected).unwrap();
            batch.distance(&mut distances).unwrap();
            batch.reachable(&mut reachable).unwrap();
            assert!(distances == expected, "the lanes and the tiles disagree");
            assert!(expected.iter().map(|&moves| moves >= 0).eq(reachable.iter().copied()));
            move || match question {
                "distance" => batch.distance(black_box(&mut distances)).unwrap(),
                _ => batch.reachable(black_box(&mut reachable)).unwrap(),
            }
        });
        let times = stopwatch::race(LAPS, &mut runs.each_mut().map(|run| run as &mut dyn FnMut()));
        let each = Vec::from_iter(
            times.iter().zip(&cells).map(|(time, (_, cells))| time * 1e9 / cells.len() as f64),
        );
        let entries = each.iter().map(|time| format!("{time:.3} ({}x)", figure(time / each[0])));
        println!("| {question} | {} |", Vec::from_iter(entries).join(" | "));
    }
}
