//! Times rivals in turn, so that a noisy machine slows them alike.

use std::time::Instant;

/// A run shorter than this is repeated within each lap.
const SHORTEST_LAP: f64 = 0.01;

/// The median seconds that each rival takes, over `laps` laps after one to warm up.
pub fn race(laps: usize, rivals: &mut [&mut dyn FnMut()]) -> Vec<f64> {
    let time = |rival: &mut dyn FnMut(), repeats: u32| {
        let start = Instant::now();
        (0..repeats).for_each(|_| rival());
        start.elapsed().as_secs_f64() / f64::from(repeats)
    };
    let repeats: Vec<u32> =
        rivals.iter_mut().map(|rival| (SHORTEST_LAP / time(rival, 1)).ceil() as u32).collect();
    let mut times = vec![Vec::new(); rivals.len()];
    for _ in 0..laps {
        for ((rival, times), &repeats) in rivals.iter_mut().zip(&mut times).zip(&repeats) {
            times.push(time(rival, repeats));
        }
    }
    let median = |mut times: Vec<f64>| *times.select_nth_unstable_by(laps / 2, f64::total_cmp).1;
    times.into_iter().map(median).collect()
}

pub fn heading() {
    println!("| work | time | against | its time | ratio |\n|---|---|---|---|---|");
}

/// Races two rivals and prints their row. Each run of either does `units` of work.
pub fn duel(
    laps: usize,
    units: usize,
    (work, ours): (&str, &mut dyn FnMut()),
    (against, theirs): (&str, &mut dyn FnMut()),
) {
    let times = race(laps, &mut [ours, theirs]);
    let [ours, theirs] = [times[0], times[1]].map(|time| time / units as f64);
    let ratio = match ours / theirs {
        ratio @ 0.4.. => format!("{ratio:.2}x its time"),
        ratio => format!("{}x faster", figure(1.0 / ratio)),
    };
    println!("| {work} | {} | {against} | {} | {ratio} |", duration(ours), duration(theirs));
}

/// About three significant digits.
pub fn figure(value: f64) -> String {
    format!("{value:.*}", usize::from(value < 100.0) + usize::from(value < 10.0))
}

fn duration(seconds: f64) -> String {
    let (scale, unit) = if seconds < 1e-5 { (1e9, "ns") } else { (1e3, "ms") };
    format!("{} {unit}", figure(seconds * scale))
}
