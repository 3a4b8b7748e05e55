//! A table of how many times longer each rival takes.

use std::fmt::Debug;
use std::hint::black_box;

use crate::stopwatch::{self, figure};

/// The seconds that each rival takes, once all have given the same answer.
pub fn race<T: PartialEq + Debug, const N: usize>(
    mut rivals: [&mut dyn FnMut() -> T; N],
) -> Vec<f64> {
    let answers = rivals.each_mut().map(|run| run());
    assert!(answers.iter().all(|answer| *answer == answers[0]), "they disagree: {answers:?}");
    let mut timed = rivals.map(|run| move || _ = black_box(run()));
    stopwatch::race(3, &mut timed.each_mut().map(|run| run as &mut dyn FnMut()))
}

pub struct Table {
    work: &'static str,
    rivals: &'static [&'static str],
    /// For each rival, the logarithm of its ratio in each row that it ran in.
    logs: Vec<Vec<f64>>,
    has_rows: bool,
}

impl Table {
    pub fn new(work: &'static str, rivals: &'static [&'static str]) -> Self {
        Self { work, rivals, logs: vec![Vec::new(); rivals.len()], has_rows: false }
    }

    /// Prints a row, if it is wanted. `race` gives our seconds, then those of each rival that ran.
    pub fn row(&mut self, name: &str, race: impl FnOnce() -> Vec<f64>) {
        if !crate::wants_row(&format!("{}: {name}", self.work)) {
            return;
        }
        if !std::mem::replace(&mut self.has_rows, true) {
            println!("| {} | µs | {} |", self.work, self.rivals.join(" | "));
            println!("|---|--:|{}", "--:|".repeat(self.rivals.len()));
        }
        let times = race();
        print!("| {name} | {} |", figure(times[0] * 1e6));
        for (rival, logs) in self.logs.iter_mut().enumerate() {
            let ratio = times.get(rival + 1).map(|time| time / times[0]);
            logs.extend(ratio.map(f64::ln));
            print!(" {} |", cell(ratio));
        }
        println!();
    }

    pub fn finish(self) {
        if self.has_rows {
            let mean = |logs: &Vec<f64>| (logs.iter().sum::<f64>() / logs.len() as f64).exp();
            let means = self.logs.iter().map(|logs| cell((!logs.is_empty()).then(|| mean(logs))));
            println!("| geometric mean | | {} |\n", Vec::from_iter(means).join(" | "));
        }
    }
}

fn cell(ratio: Option<f64>) -> String {
    ratio.map_or(String::new(), |ratio| figure(ratio) + "x")
}
