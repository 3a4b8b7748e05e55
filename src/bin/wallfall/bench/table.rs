//! The results as text.

use std::time::Duration;

use unicode_width::UnicodeWidthStr;

use super::results::{Axis, Outcome, Results, Series, Solver};
use crate::io::report::{BOLD, printable};

/// In characters.
const MAX_NAME: usize = 28;

pub fn text(results: &Results) -> String {
    let mut blocks = vec![vec![vec!["start-up".to_owned(), "ms".into()]]];
    let start_up = |solver: &Solver| vec![indented(solver), milliseconds(solver.start_up)];
    blocks[0].extend(results.solvers.iter().map(start_up));
    blocks.extend(results.workloads.iter().map(|series| block(results, series)));

    let mut widths = Vec::new();
    for row in blocks.iter().flatten() {
        widths.resize(widths.len().max(row.len()), 0);
        widths.iter_mut().zip(row).for_each(|(width, cell)| *width = cell.width().max(*width));
    }
    let line = |row: &Vec<String>| {
        let padding = |column: usize| " ".repeat(widths[column] - row[column].width());
        let numbers = (1..row.len()).map(|column| format!("  {}{}", padding(column), row[column]));
        format!("{}{}{}", row[0], padding(0), numbers.collect::<String>())
    };
    let mut text = String::new();
    for rows in &blocks {
        text += &format!("{BOLD}{}{BOLD:#}\n", line(&rows[0]));
        text.extend(rows[1..].iter().map(|row| line(row) + "\n"));
        text.push('\n');
    }
    let by =
        if results.axis == Axis::Side { "the side of the grid" } else { "the boards in an input" };
    text += &format!(
        "CPU time in ms, less start-up, by {by}. Growth is its power of\n\
         the cells: 1 is linear. Ratio and memory are at the program's largest size,\n\
         and the ratio is to the best time there, start-up included.\n"
    );
    if results.has_failure() {
        text += "`wallfall stress` with the same sample and rules finds a small input that a program fails on.\n";
    }
    text
}

fn block(results: &Results, series: &Series) -> Vec<Vec<String>> {
    let mut heading = vec![series.name.to_owned()];
    heading.extend(series.sizes.iter().map(|&size| results.axis.label(size)));
    heading.extend(["growth", "ratio", "memory"].map(String::from));
    let row = |(index, solver): (usize, &Solver)| {
        let outcomes = &series.outcomes[index];
        let mut row = vec![indented(solver)];
        row.extend((0..series.sizes.len()).map(|at| time(solver, outcomes.get(at))));
        let largest = outcomes.iter().rposition(|outcome| outcome.right().is_some());
        let peak = largest.and_then(|at| outcomes[at].usage).map(|usage| usage.peak as f64 / 1e6);
        let figures = [
            results.growth(series, index).map(|power| format!("{power:.1}")),
            largest
                .and_then(|at| series.ratio(index, at))
                .map(|ratio| format!("{}x", figure(ratio))),
            peak.map(|megabytes| format!("{} MB", figure(megabytes))),
        ];
        row.extend(figures.map(|figure| figure.unwrap_or("-".into())));
        row
    };
    [heading].into_iter().chain(results.solvers.iter().enumerate().map(row)).collect()
}

fn time(solver: &Solver, outcome: Option<&Outcome>) -> String {
    match outcome {
        Some(Outcome { fault: Some(fault), .. }) => fault.name().into(),
        Some(Outcome { usage: Some(usage), .. }) => match solver.work(usage.cpu) {
            Some(work) => milliseconds(work),
            None => format!("<{}", milliseconds(solver.noise())),
        },
        _ => "-".into(),
    }
}

/// A long command keeps both its ends, since rivals often differ in only one.
pub fn name(solver: &Solver) -> String {
    let characters: Vec<char> = printable(&solver.command).chars().collect();
    if characters.len() <= MAX_NAME {
        return characters.iter().collect();
    }
    let (head, tail) =
        (&characters[..MAX_NAME / 3], &characters[characters.len() - MAX_NAME * 2 / 3..]);
    head.iter().chain(&['…']).chain(tail).collect()
}

fn indented(solver: &Solver) -> String {
    format!("  {}", name(solver))
}

fn milliseconds(time: Duration) -> String {
    figure(time.as_secs_f64() * 1e3)
}

fn figure(number: f64) -> String {
    format!("{number:.*}", usize::from(number < 9.95))
}
