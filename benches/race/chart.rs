//! A bar chart of the solvers, on a logarithmic scale.

use crate::stopwatch::figure;

const LEFT: f64 = 140.0;
/// Pixels for each factor of ten, and the time at which bars start.
const DECADE: f64 = 86.0;
const ORIGIN: f64 = 0.01;

pub fn draw(bars: &[(&str, f64)], highlighted: &str) -> String {
    let x = |nanoseconds: f64| LEFT + DECADE * (nanoseconds / ORIGIN).log10();
    let bottom = 56 + 28 * bars.len();
    let grid = [0.01, 0.1, 1.0, 10.0, 100.0, 1000.0].map(|tick| {
        let x = x(tick);
        format!(
            "<path d=\"M{x:.0} 52V{bottom}\" stroke=\"#263144\"/>\
             <text x=\"{x:.0}\" y=\"{}\" text-anchor=\"middle\" fill=\"#8e9bb1\" font-size=\"12\">{tick}</text>\n",
            bottom + 18
        )
    });
    let rows = bars.iter().zip((58..).step_by(28)).map(|(&(name, time), y)| {
        let colour = if name == highlighted { "#ffc247" } else { "#5d7193" };
        format!(
            "<text x=\"{}\" y=\"{baseline}\" text-anchor=\"end\">{name}</text>\
             <rect x=\"{LEFT}\" y=\"{y}\" width=\"{:.0}\" height=\"18\" rx=\"3\" fill=\"{colour}\"/>\
             <text x=\"{:.0}\" y=\"{baseline}\">{}</text>\n",
            LEFT - 10.0,
            x(time) - LEFT,
            x(time) + 8.0,
            figure(time),
            baseline = y + 14,
        )
    });
    format!(
        "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"720\" height=\"{height}\" viewBox=\"0 0 720 {height}\" \
         font-family=\"system-ui,sans-serif\" font-size=\"14\" fill=\"#eef2f8\">\n\
         <rect width=\"720\" height=\"{height}\" rx=\"16\" fill=\"#131a26\"/>\n\
         <text x=\"24\" y=\"34\" font-weight=\"700\">Nanoseconds a board: balanced workload, one core, logarithmic scale</text>\n\
         {}{}</svg>\n",
        grid.concat(),
        rows.collect::<String>(),
        height = bottom + 36,
    )
}
