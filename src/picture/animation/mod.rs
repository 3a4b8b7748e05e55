//! Any sequence of frames as one SVG, whose size follows what changes.
//!
//! A cell is drawn once for as long as it keeps its mark, and cells that come and go together share a
//! path. Walls that drift are drawn once, and slid. Where animation is off or unsupported, the
//! attributes show the last frame.

mod cells;
mod footer;
mod sliding;

use std::collections::BTreeMap;
use std::fmt::Write;
use std::ops::Range;

use super::blocks::Blocks;
use super::frame::{Drift, Frame, Mark};
use super::overlay::overlay;
use super::scenes::{EndCells, Key};
use super::svg::{MARGIN, Map, Runs, head};
use super::timeline::Timeline;
use super::{CARD, CUT_OFF, ROUTE};
use crate::grid::{Point, Timing};

/// In milliseconds: how long all the frames should take, the least and the most for one, and how long
/// the last stays.
const PLAY: u32 = 24_000;
const TICK: (u32, u32) = (100, 700);
const HOLD: u32 = 4000;
/// In pixels, the smallest cell with room for a line or a sign.
const DETAILED_CELL: f64 = 6.0;

pub struct Animation<'a> {
    blocks: Blocks<'a>,
    map: Map,
    timing: Timing,
    timeline: Timeline,
    /// How many frames there will be, and the milliseconds that each but the last is shown.
    len: usize,
    tick: u32,
    /// For each block, the frame since which it has had its mark.
    since: Vec<u32>,
    /// The blocks that have a mark from one frame until another.
    tiles: BTreeMap<(Mark, u32, u32), Runs>,
    /// Those so far. Only the first keeps its drifts and safe cells, and only the last its marks.
    frames: Vec<Frame>,
}

/// What stands beside the frames.
pub struct Words {
    pub caption: String,
    /// What the picture leaves out.
    pub omission: Option<String>,
    pub keys: Vec<(Key, String)>,
}

impl<'a> Animation<'a> {
    /// For `len` frames.
    pub fn new(blocks: Blocks<'a>, len: usize, timing: Timing) -> Self {
        let tick = (PLAY / len as u32).clamp(TICK.0, TICK.1) / 100 * 100;
        let length = (len as u32 - 1) * tick + HOLD;
        Self {
            blocks,
            map: Map::new(blocks.rows(), blocks.columns()),
            timing,
            timeline: Timeline::new(length as f32 / 1000.0),
            len,
            tick,
            since: vec![0; blocks.len()],
            tiles: BTreeMap::new(),
            frames: Vec::new(),
        }
    }

    pub fn add(&mut self, mut frame: Frame) {
        self.end_marks(|index, mark| frame.marks[index] != mark);
        frame.signs = Vec::new();
        if !self.frames.is_empty() {
            frame.drifts = Vec::new();
            frame.safe = Vec::new();
        }
        self.frames.push(frame);
    }

    /// Draws those of the latest frame's marks that last no longer.
    fn end_marks(&mut self, has_ended: impl Fn(usize, Mark) -> bool) {
        let now = self.frames.len() as u32;
        let Some(latest) = self.frames.last_mut() else { return };
        let columns = self.blocks.columns();
        for (index, mark) in std::mem::take(&mut latest.marks).into_iter().enumerate() {
            if has_ended(index, mark) {
                let since = std::mem::replace(&mut self.since[index], now);
                if mark != Mark::Floor {
                    let block = Point::new(index / columns, index % columns);
                    self.tiles.entry((mark, since, now)).or_default().add(block);
                }
            }
        }
    }

    pub fn finish(mut self, ends: &EndCells, mut words: Words) -> String {
        let (lost, numbers) = (self.lost(), self.numbers(ends));
        self.end_marks(|_, _| true);
        let map @ Map { cell, across, down, width } = self.map;
        let layers = [
            self.tiles(),
            self.edges(),
            self.safe_cells(),
            self.links(),
            self.route(),
            self.ends(ends),
            self.drifts(),
            lost,
            self.player(),
            numbers,
        ]
        .concat();
        words.keys.retain(|(key, _)| self.shows(*key, ends));
        let (footer, footer_height) = self.footer(&words);
        let height = down + 2.0 * MARGIN + footer_height;
        let title = format!("A {} grid: {}", self.blocks.grid.size(), words.caption);
        format!(
            r#"{}{}<rect x=".5" y=".5" width="{}" height="{}" rx="16" fill="{CARD}" stroke="{CUT_OFF}"/>
<g transform="translate({} {MARGIN})">
<rect x="-.5" y="-.5" width="{}" height="{}" fill="{}" stroke="{CUT_OFF}"/>
<g transform="scale({cell})" fill="none">
{layers}</g>
</g>
<g transform="translate({MARGIN} {})">
{footer}</g>
</svg>
"#,
            head(width, height, &title),
            if self.len > 1 { self.timeline.style() } else { String::new() },
            width - 1.0,
            height - 1.0,
            map.left(),
            across + 1.0,
            down + 1.0,
            Mark::Floor.colour(),
            MARGIN + down,
        )
    }

    /// The attributes that show an element in some frames only.
    fn show(&mut self, frames: Range<usize>) -> String {
        let time = |frame: usize| match frame == self.len {
            true => self.timeline.milliseconds(),
            false => frame as u32 * self.tick,
        };
        let during = time(frames.start)..time(frames.end);
        self.timeline.show(during)
    }

    fn last(&self) -> &Frame {
        &self.frames[self.len - 1]
    }

    fn drifting(&self) -> impl Iterator<Item = &Drift> {
        self.frames[0].drifts.iter().filter(|drift| !drift.cells.is_empty())
    }

    fn has_player(&self) -> bool {
        self.frames[0].player.is_some()
    }

    fn has_tree(&self) -> bool {
        let has_links = self.frames.iter().any(|frame| !frame.links.is_empty());
        has_links && !self.has_player() && self.map.cell >= DETAILED_CELL
    }

    fn shows(&self, key: Key, ends: &EndCells) -> bool {
        match key {
            Key::Tile(mark) => self.tiles.keys().any(|tile| tile.0 == mark),
            Key::Ramp(_) => true,
            Key::Drift => self.drifting().next().is_some(),
            Key::Safe => self.has_safe_cells(),
            Key::Player => self.has_player(),
            Key::Tree => self.has_tree(),
            Key::Route => !self.last().route.is_empty(),
            Key::Start => !ends.starts.is_empty(),
            Key::Goal => !ends.goals.is_empty(),
        }
    }

    fn tiles(&mut self) -> String {
        let tiles = std::mem::take(&mut self.tiles);
        let mut svg = String::from("<g shape-rendering=\"crispEdges\">\n");
        for (&(mark, from, until), runs) in &tiles {
            let shown = self.show(from as usize..until as usize);
            _ = writeln!(svg, r#"<path stroke="{}" d="{runs}"{shown}/>"#, mark.colour());
        }
        self.tiles = tiles;
        svg + "</g>\n"
    }

    /// The tree, or the line behind the player.
    fn links(&mut self) -> String {
        let (colour, width) = match (self.has_player(), self.has_tree()) {
            (true, _) => (ROUTE, (2.0 / self.map.cell).max(0.12)),
            (_, true) => (CARD, (1.5 / self.map.cell).max(0.07)),
            _ => return String::new(),
        };
        let mut svg = pen(colour, width);
        for index in 0..self.len {
            let data = lines(&self.frames[index].links);
            if !data.is_empty() {
                _ = writeln!(svg, r#"<path d="{data}"{}/>"#, self.show(index..self.len));
            }
        }
        svg + "</g>\n"
    }

    /// A route that no player has left behind it. Its dark edge sets it off from any colour.
    fn route(&mut self) -> String {
        if self.has_player() || self.last().route.len() < 2 {
            return String::new();
        }
        let data = lines(&Vec::from_iter(self.last().route.array_windows().copied()));
        let shown = self.show(self.len - 1..self.len);
        let width = (2.0 / self.map.cell).max(0.14);
        let stroke =
            |(colour, width)| format!("{}<path d=\"{data}\"{shown}/></g>\n", pen(colour, width));
        [(CARD, 1.8 * width), (ROUTE, width)].map(stroke).concat()
    }

    fn ends(&self, EndCells { starts, goals }: &EndCells) -> String {
        let [starts, goals] = [starts, goals].map(|cells| self.blocks.along(cells.iter().copied()));
        overlay(&[], [&starts, &goals], self.map.cell)
    }
}

/// Opens a group of lines that run between the middles of cells.
fn pen(colour: &str, width: f64) -> String {
    format!(
        "<g transform=\"translate(.5 .5)\" stroke=\"{colour}\" stroke-width=\"{width:.2}\" \
         stroke-linecap=\"round\" stroke-linejoin=\"round\">\n"
    )
}

/// Path data that lifts the pen only where it must.
fn lines(links: &[[Point; 2]]) -> String {
    let (mut data, mut pen) = (String::new(), None);
    for &[from, to] in links {
        if pen != Some(from) {
            _ = write!(data, "M{} {}", from.column, from.row);
        }
        let down = to.row as isize - from.row as isize;
        _ = match (down, to.column as isize - from.column as isize) {
            (0, right) => write!(data, "h{right}"),
            (down, 0) => write!(data, "v{down}"),
            (down, right) => write!(data, "l{right} {down}"),
        };
        pen = Some(to);
    }
    data
}
