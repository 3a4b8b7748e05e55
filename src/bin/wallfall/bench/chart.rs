//! The results as a picture: a panel for each workload, with both axes logarithmic.

use std::fmt::Write;

use super::results::{Axis, Results, Series};
use super::table::name;

const WIDTH: f64 = 760.0;
/// A panel's plot, and the room that it takes with its labels.
const PLOT: (f64, f64) = (280.0, 180.0);
const PANEL: (f64, f64) = (360.0, 258.0);
const LEFT: f64 = 84.0;
const LEGEND_LINE: f64 = 22.0;
/// Okabe and Ito's, which most colour-blind readers can tell apart. Dashes tell them apart too.
const COLOURS: [&str; 6] = ["#56b4e9", "#cc79a7", "#009e73", "#d55e00", "#eef2f8", "#0072b2"];
const DASHES: [&str; 4] = ["none", "7 4", "2 4", "10 4 2 4"];
const OWN_COLOUR: &str = "#ffc247";
const MUTED: &str = "fill=\"#8e9bb1\" font-size=\"12\"";

pub fn draw(results: &Results) -> String {
    let outcomes = results.workloads.iter().flat_map(|series| &series.outcomes).flatten();
    let powers =
        outcomes.filter_map(|outcome| outcome.usage).map(|usage| power(usage.cpu.as_secs_f64()));
    let (low, high) =
        powers.fold((f64::MAX, f64::MIN), |(low, high), at| (low.min(at), high.max(at)));
    let low = if low > high { -3 } else { low.floor() as i32 };
    let decades = (low, (high.ceil() as i32).max(low + 1));

    let mut body = String::new();
    for index in 0..results.solvers.len() {
        let (x, y) = (24.0 + PANEL.0 * (index % 2) as f64, 60.0 + LEGEND_LINE * (index / 2) as f64);
        let name = escaped(&name(&results.solvers[index]));
        _ = writeln!(body, "<path d=\"M{x} {y}h32\" {}/>", stroke(results, index));
        _ = writeln!(body, "<text x=\"{}\" y=\"{}\">{name}</text>", x + 42.0, y + 5.0);
    }
    let top = 92.0 + LEGEND_LINE * results.solvers.len().div_ceil(2) as f64;
    for (index, series) in results.workloads.iter().enumerate() {
        let (x, y) = (LEFT + PANEL.0 * (index % 2) as f64, top + PANEL.1 * (index / 2) as f64);
        _ = writeln!(
            body,
            "<g transform=\"translate({x} {y})\">\n{}</g>",
            panel(results, series, decades)
        );
    }
    let height = top + PANEL.1 * results.workloads.len().div_ceil(2) as f64 - 16.0;
    format!(
        "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"{WIDTH}\" height=\"{height}\" \
         viewBox=\"0 0 {WIDTH} {height}\" font-family=\"system-ui,sans-serif\" font-size=\"14\" fill=\"#eef2f8\">\n\
         <rect width=\"{WIDTH}\" height=\"{height}\" rx=\"16\" fill=\"#131a26\"/>\n\
         <text x=\"24\" y=\"34\" font-weight=\"700\">CPU time, start-up included; a cross is a failure, or at the top a timeout</text>\n\
         {body}</svg>\n"
    )
}

/// Its times run between these powers of ten seconds.
fn panel(results: &Results, series: &Series, (low, high): (i32, i32)) -> String {
    let (first, last) = (series.sizes[0] as f64, series.sizes[series.sizes.len() - 1] as f64);
    let x = |size: usize| {
        let along =
            if first < last { (size as f64 / first).ln() / (last / first).ln() } else { 0.5 };
        12.0 + (PLOT.0 - 24.0) * along
    };
    let y = |power: f64| PLOT.1 * (f64::from(high) - power) / f64::from(high - low);

    let mut svg = format!("<text y=\"-14\" font-weight=\"700\">{}</text>\n", series.name);
    for decade in low..=high {
        let (y, label) = (y(decade.into()), time_label(decade));
        _ = writeln!(svg, "<path d=\"M0 {y:.1}h{}\" stroke=\"#263144\"/>", PLOT.0);
        _ = writeln!(
            svg,
            "<text x=\"-8\" y=\"{:.1}\" text-anchor=\"end\" {MUTED}>{label}</text>",
            y + 4.0
        );
    }
    let mut caption = |x: f64, below: f64, text: &str| {
        _ = writeln!(
            svg,
            "<text x=\"{x:.1}\" y=\"{}\" text-anchor=\"middle\" {MUTED}>{text}</text>",
            PLOT.1 + below
        );
    };
    let mut free_from = f64::MIN;
    for &size in &series.sizes {
        if x(size) >= free_from {
            caption(x(size), 18.0, &results.axis.label(size));
            free_from = x(size) + 32.0;
        }
    }
    caption(
        PLOT.0 / 2.0,
        36.0,
        if results.axis == Axis::Side { "side" } else { "boards in an input" },
    );

    for (index, outcomes) in series.outcomes.iter().enumerate() {
        let (colour, mut line, mut marks) = (colour(results, index), Vec::new(), String::new());
        for (&size, outcome) in series.sizes.iter().zip(outcomes) {
            // One that was stopped is at the top.
            let (x, y) =
                (x(size), outcome.usage.map_or(0.0, |usage| y(power(usage.cpu.as_secs_f64()))));
            if outcome.fault.is_some() {
                let cross = format!("M{:.1} {:.1}l9 9m0-9l-9 9", x - 4.5, y - 4.5);
                _ = writeln!(marks, "<path d=\"{cross}\" stroke=\"{colour}\" stroke-width=\"2\"/>");
            } else {
                line.push(format!("{x:.1},{y:.1}"));
                _ = writeln!(
                    marks,
                    "<circle cx=\"{x:.1}\" cy=\"{y:.1}\" r=\"3.5\" fill=\"{colour}\"/>"
                );
            }
        }
        _ = write!(
            svg,
            "<polyline points=\"{}\" {}/>\n{marks}",
            line.join(" "),
            stroke(results, index)
        );
    }
    svg
}

fn power(seconds: f64) -> f64 {
    seconds.max(1e-4).log10()
}

fn time_label(decade: i32) -> String {
    match u32::try_from(decade) {
        Ok(zeros) => format!("{} s", 10_u64.pow(zeros)),
        Err(_) => format!("{} ms", 10_f64.powi(decade + 3)),
    }
}

fn is_own(results: &Results, solver: usize) -> bool {
    solver + 1 == results.solvers.len()
}

fn colour(results: &Results, solver: usize) -> &'static str {
    if is_own(results, solver) { OWN_COLOUR } else { COLOURS[solver % COLOURS.len()] }
}

fn stroke(results: &Results, solver: usize) -> String {
    let dashes = DASHES[if is_own(results, solver) { 0 } else { solver % DASHES.len() }];
    let colour = colour(results, solver);
    format!("fill=\"none\" stroke=\"{colour}\" stroke-width=\"2\" stroke-dasharray=\"{dashes}\"")
}

fn escaped(text: &str) -> String {
    text.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;")
}
