//! The parts that every SVG is made of. All words are our own, so none needs escaping.

use std::fmt::{self, Display, Write};

use crate::grid::Point;

/// In pixels: the longer side of a map, the largest cell, and the smallest that shows a number.
const MAP: f64 = 1024.0;
const LARGEST_CELL: f64 = 44.0;
const NUMBERED_CELL: f64 = 24.0;
const NARROWEST: f64 = 520.0;
pub const MARGIN: f64 = 26.0;

/// The colours in a [`Ramp`].
pub const BANDS: usize = 32;

/// The opening tag and the title.
pub fn head(width: f64, height: f64, title: &str) -> String {
    format!(
        r#"<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" viewBox="0 0 {width} {height}" role="img" font-family="system-ui,'Segoe UI',Helvetica,Arial,sans-serif">
<title>{title}</title>
"#
    )
}

pub fn text(x: f32, y: f32, attributes: &str, words: impl Display) -> String {
    format!("<text x=\"{x}\" y=\"{y}\" {attributes}>{words}</text>\n")
}

/// How large a grid is drawn, in pixels.
#[derive(Clone, Copy)]
pub struct Map {
    pub cell: f64,
    pub across: f64,
    pub down: f64,
    /// Of the card that it lies on.
    pub width: f64,
}

impl Map {
    pub fn new(rows: usize, columns: usize) -> Self {
        let cell = (MAP / rows.max(columns) as f64).min(LARGEST_CELL);
        // Whole pixels keep the cells even.
        let cell = if cell >= 1.0 { cell.floor() } else { cell };
        let across = (columns as f64 * cell).ceil();
        let down = (rows as f64 * cell).ceil();
        Self { cell, across, down, width: across.max(NARROWEST) + 2.0 * MARGIN }
    }

    /// Where it begins, in the middle of the card.
    pub fn left(self) -> f64 {
        ((self.width - self.across) / 2.0).floor()
    }

    pub fn fits_numbers(self) -> bool {
        self.cell >= NUMBERED_CELL
    }
}

/// Colours that pass evenly through four, each as red, green and blue.
pub struct Ramp(pub [[u8; 3]; 4]);

impl Ramp {
    pub fn colour(&self, band: usize) -> String {
        let along = (band * (self.0.len() - 1)) as f64 / BANDS as f64;
        let [from, to] = [0, 1].map(|next| self.0[along as usize + next].map(f64::from));
        let mix = |channel: usize| from[channel] + (to[channel] - from[channel]) * along.fract();
        let [red, green, blue] = [0, 1, 2].map(|channel| mix(channel) as u8);
        format!("#{red:02x}{green:02x}{blue:02x}")
    }
}

/// A set of cells as path data, with a stroke for each run in a row. Cells come in reading order.
#[derive(Clone, Default)]
pub struct Runs {
    /// All runs but the last. Relative moves are shorter to write.
    written: String,
    /// Where they leave the pen.
    pen: Point,
    last: Point,
    last_len: usize,
}

impl Runs {
    pub fn add(&mut self, cell: Point) {
        let next = Point::new(self.last.row, self.last.column + self.last_len);
        if cell != next {
            if !self.is_empty() {
                let run = self.last_run();
                _ = write!(self.written, "{run}");
                self.pen = next;
            }
            self.last = cell;
            self.last_len = 0;
        }
        self.last_len += 1;
    }

    pub fn is_empty(&self) -> bool {
        self.last_len == 0
    }

    fn last_run(&self) -> impl Display + use<> {
        let right = self.last.column as isize - self.pen.column as isize;
        let (down, len) = (self.last.row - self.pen.row, self.last_len);
        fmt::from_fn(move |f| write!(f, "m{right} {down}h{len}"))
    }
}

impl Display for Runs {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "M0 .5{}{}", self.written, self.last_run())
    }
}
