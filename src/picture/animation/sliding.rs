//! What slides from one frame to the next: the player, and walls that drift.

use std::fmt::Write;
use std::mem;
use std::ops::Range;

use super::{Animation, DETAILED_CELL};
use crate::grid::{Point, Timing};
use crate::picture::frame::Drift;
use crate::picture::timeline::Track;
use crate::picture::{CARD, ROUTE, WALL};

/// The parts of a frame's time in which things slide to where the next has them.
const TOGETHER: (f32, f32) = (0.45, 1.0);
const FIRST: (f32, f32) = (0.3, 0.65);
const SECOND: (f32, f32) = (0.65, 1.0);

/// How far something is down and right, in cells.
type Offset = (i64, i64);

impl Animation<'_> {
    /// The attributes that give an element an offset in each frame, and the last in a still picture.
    fn slide(&mut self, offsets: &[Offset], (from, to): (f32, f32)) -> String {
        let transform = |(down, right): Offset| format!("translate({right}px,{down}px)");
        let mut track = Track::new("transform", transform(offsets[0]));
        let tick = self.tick as f32 / 1000.0;
        for (before, &offset) in offsets[1..].iter().enumerate() {
            let during = ((before as f32 + from) * tick, (before as f32 + to) * tick);
            track.change(during, transform(offset));
        }
        let motion = if track.changes() { self.timeline.animate(track) } else { String::new() };
        let (down, right) = offsets[offsets.len() - 1];
        format!(r#" transform="translate({right} {down})"{motion}"#)
    }

    pub(super) fn player(&mut self) -> String {
        let offset = |at: Point| (at.row as i64, at.column as i64);
        let places = self.frames.iter().map(|frame| frame.player.map(offset));
        let Some(offsets) = places.collect::<Option<Vec<_>>>() else { return String::new() };
        let during = if self.timing == Timing::Together { TOGETHER } else { FIRST };
        let radius = (5.5 / self.map.cell).max(0.3);
        format!(
            "<circle cx=\".5\" cy=\".5\" r=\"{radius:.2}\" fill=\"{ROUTE}\" stroke=\"{CARD}\" \
             stroke-width=\"{:.2}\"{}/>\n",
            radius / 4.0,
            self.slide(&offsets, during)
        )
    }

    pub(super) fn drifts(&mut self) -> String {
        let drifts = mem::take(&mut self.frames[0].drifts);
        let drawn = drifts.iter().enumerate().filter(|(_, drift)| !drift.cells.is_empty());
        let svg = drawn.map(|(index, drift)| self.drift(index, drift)).collect();
        self.frames[0].drifts = drifts;
        svg
    }

    /// Walls that wrap are a pattern, on a sheet that is large enough never to run out.
    fn drift(&mut self, index: usize, drift: &Drift) -> String {
        let whole = [0..self.blocks.rows(), 0..self.blocks.columns()];
        let [rows, columns] = drift.wrap.clone().unwrap_or(whole);
        let travel = |step: i32, area: &Range<usize>, moment: usize| {
            let (step, len) = (i64::from(step), area.len() as i64);
            match drift.wrap {
                Some(_) => shortest(step, len) * moment as i64,
                None => step.saturating_mul(moment as i64).clamp(-len, len),
            }
        };
        let (down, right) = drift.vector;
        let offset = |moment| (travel(down, &rows, moment), travel(right, &columns, moment));
        let offsets = Vec::from_iter(self.frames.iter().map(|frame| offset(frame.moment)));
        let during = if self.timing == Timing::Together { TOGETHER } else { SECOND };
        let motion = self.slide(&offsets, during);

        let corner = Point::new(rows.start, columns.start);
        let walls = walls(drift, corner, self.map.cell >= 2.0 * DETAILED_CELL);
        let (height, width) = (rows.len() as i64, columns.len() as i64);
        let sheet = if drift.wrap.is_some() {
            let (down, right) = offsets[offsets.len() - 1];
            format!(
                "<pattern id=\"drift{index}\" width=\"{width}\" height=\"{height}\" patternUnits=\"userSpaceOnUse\">\n\
                 {walls}</pattern>\n\
                 <rect x=\"{}\" y=\"{}\" width=\"{}\" height=\"{}\" fill=\"url(#drift{index})\"/>\n",
                -right.max(0),
                -down.max(0),
                width + right.abs(),
                height + down.abs(),
            )
        } else {
            walls
        };
        // An inner `svg` hides all that is outside it.
        format!(
            "<svg x=\"{}\" y=\"{}\" width=\"{width}\" height=\"{height}\"><g{motion}>\n{sheet}</g></svg>\n",
            corner.column, corner.row
        )
    }
}

/// The shortest step that comes to the same on a ring of `len` cells.
fn shortest(step: i64, len: i64) -> i64 {
    let step = step % len;
    if 2 * step.abs() > len { step - step.signum() * len } else { step }
}

/// A square for each wall, counted from a `corner`, and perhaps an arrow that shows its way.
pub(super) fn walls(drift: &Drift, corner: Point, has_arrows: bool) -> String {
    // A line of no length is drawn as its two caps.
    let (mut squares, mut pen) = (String::new(), corner);
    for &cell in &drift.cells {
        let right = cell.column as isize - pen.column as isize;
        _ = write!(squares, "m{right} {}h0", cell.row - pen.row);
        pen = cell;
    }
    let mut svg = format!(
        "<path d=\"M.5 .5{squares}\" stroke=\"{WALL}\" stroke-width=\".76\" stroke-linecap=\"square\"/>\n"
    );
    if has_arrows && drift.vector != (0, 0) {
        let arrows = squares.replace("h0", &arrowhead(drift.vector));
        _ = writeln!(
            svg,
            r#"<path d="M.5 .5{arrows}" fill="none" stroke="{CARD}" stroke-width=".1" stroke-linecap="round" stroke-linejoin="round"/>"#
        );
    }
    svg
}

/// Path data that begins in the middle of a cell, and leaves the pen exactly there.
fn arrowhead((down, right): (i32, i32)) -> String {
    let length = f64::from(down).hypot(right.into());
    let [y, x] = [down, right].map(|part| (9.0 * f64::from(part) / length).round() as i32);
    // In hundredths of a cell: one barb, the tip, the other barb, and the middle.
    let points = [(-x - 2 * y, -y + 2 * x), (x, y), (-x + 2 * y, -y - 2 * x), (0, 0)];
    let (mut data, mut pen) = (String::new(), (0, 0));
    for (command, point) in "mllm".chars().zip(points) {
        let [right, down] = [point.0 - pen.0, point.1 - pen.1].map(|part| f64::from(part) / 100.0);
        _ = write!(data, "{command}{right} {down}");
        pen = point;
    }
    data.replace("0.", ".")
}
