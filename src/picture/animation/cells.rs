//! What is drawn on single cells, where they are large enough: their edges, signs and numbers.

use std::collections::BTreeSet;
use std::fmt::Write;

use super::{Animation, DETAILED_CELL, pen};
use crate::grid::Point;
use crate::picture::frame::Mark;
use crate::picture::scenes::EndCells;
use crate::picture::{CARD, INK};

/// Path data that begins in the middle of a cell.
pub const CROSS: &str = "m-.24-.24l.48.48m0-.48l-.48.48";
pub const DIAMOND: &str = "m0-.36l.36.36l-.36.36l-.36-.36z";
/// The most characters that a cell has room for.
const MAX_DIGITS: usize = 4;

impl Animation<'_> {
    /// Faint lines, by which cells of one colour can be counted.
    pub(super) fn edges(&self) -> String {
        if self.map.cell < 2.0 * DETAILED_CELL {
            return String::new();
        }
        let (rows, columns) = (self.blocks.rows(), self.blocks.columns());
        let across = (1..rows).map(|row| format!("M0 {row}h{columns}"));
        let down = (1..columns).map(|column| format!("M{column} 0v{rows}"));
        format!(
            "<path d=\"{}\" stroke=\"{CARD}\" stroke-opacity=\".4\" stroke-width=\"{:.3}\" shape-rendering=\"crispEdges\"/>\n",
            across.chain(down).collect::<String>(),
            1.0 / self.map.cell
        )
    }

    pub(super) fn has_safe_cells(&self) -> bool {
        !self.frames[0].safe.is_empty() && self.map.cell >= DETAILED_CELL
    }

    pub(super) fn safe_cells(&self) -> String {
        if !self.has_safe_cells() {
            return String::new();
        }
        let data = stamp(DIAMOND, self.frames[0].safe.iter().copied());
        format!("{}<path d=\"{data}\"/></g>\n", pen(INK, 0.05))
    }

    /// A cross on each cell that the last frame marks as lost, over any wall that took it.
    pub(super) fn lost(&mut self) -> String {
        let marks = self.blocks.points().zip(&self.last().marks);
        let data = stamp(CROSS, marks.filter(|(_, mark)| **mark == Mark::Lost).map(|(at, _)| at));
        if data.is_empty() || self.map.cell < DETAILED_CELL {
            return String::new();
        }
        let shown = self.show(self.len - 1..self.len);
        format!("{}<path d=\"{data}\"{shown}/></g>\n", pen(CARD, 0.16))
    }

    /// A number that a line would run through is on a dark disc. The others are dark or light, as
    /// suits their cells.
    pub(super) fn numbers(&mut self, ends: &EndCells) -> String {
        let all = self.frames.iter().flat_map(|frame| &frame.numbers);
        let Some(digits @ ..=MAX_DIGITS) = all.map(|(_, number)| number.len()).max() else {
            return String::new();
        };
        let on_line = [&self.last().route, &ends.starts, &ends.goals].into_iter().flatten();
        let on_line = BTreeSet::from_iter(on_line.copied());
        // In hundredths of a cell, since browsers have a least size of font.
        let (font, radius) = [(36, 25), (32, 27), (30, 31), (26, 33)][digits - 1];
        let mut svg = format!(
            r#"<g transform="scale(.01)" font-size="{font}" text-anchor="middle" fill="{INK}">"#
        );
        for index in 0..self.len {
            let mut numbers = String::new();
            for (cell, number) in &self.frames[index].numbers {
                let (x, y) = (100 * cell.column + 50, 100 * cell.row + 50);
                let mut ink = String::new();
                if self.len > 1 || on_line.contains(cell) {
                    _ = write!(
                        numbers,
                        r#"<circle cx="{x}" cy="{y}" r="{radius}" fill="{CARD}"/>"#
                    );
                } else if self.last().marks[self.blocks.index_of(*cell)].is_light() {
                    ink = format!(r#" fill="{CARD}""#);
                }
                let baseline = y + font * 36 / 100;
                _ = write!(numbers, r#"<text x="{x}" y="{baseline}"{ink}>{number}</text>"#);
            }
            if !numbers.is_empty() {
                _ = write!(svg, "\n<g{}>{numbers}</g>", self.show(index..self.len));
            }
        }
        svg + "</g>\n"
    }
}

/// Path data with a `shape` on each of some cells.
fn stamp(shape: &str, cells: impl Iterator<Item = Point>) -> String {
    cells.map(|Point { row, column }| format!("M{column} {row}{shape}")).collect()
}
