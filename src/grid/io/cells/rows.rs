//! Collects cells into rows of bits, and rows into a grid.

use std::mem;
use std::ops::Range;
use std::sync::Arc;

use super::inventory::Inventory;
use super::legend::{Class, Legend, WALLS, WALLS_BY_VALUE};
use super::settled::Settled;
use super::value::{self, Value};
use super::weights::WeightList;
use crate::base::npy::Number;
use crate::grid::io::run::RunBuffer;
use crate::grid::io::{Problem, ReadError};
use crate::grid::model::Encoding;
use crate::grid::{Grid, Point, Size, SizeError, memory};

/// The most cells that a template is learnt from.
pub(crate) const MAX_SPANS: usize = 1 << 16;

const COORDINATES: Problem = Problem::NotAGrid("what seems to be a list of coordinates");

/// The grid that is being read. It is used again for the next.
#[derive(Debug)]
pub(crate) struct Rows {
    pub legend: Arc<Legend>,
    pub inventory: Inventory,
    pub count: usize,
    pub width: Option<Width>,
    /// Cells so far in the row that is being read.
    pub len: usize,
    /// How many cells are dropped at the start of each row, and how many of this row's have been.
    pub skip_columns: usize,
    skipped: usize,
    /// Where each cell lies in the text, while a template or a sample's layout is being learnt.
    pub spans: Option<Vec<Range<u64>>>,
    /// Whether it is the latter.
    pub is_sample: bool,
    /// Eight cells a byte, with each row starting a new byte. It gets its size when it is finished.
    grid: RunBuffer,
    used_planes: Vec<usize>,
    settled: Settled,
    /// For each of the legend's marks, whether this grid has it.
    has_mark: Vec<bool>,
    has_float_weights: bool,
    /// The error to give if the input has numbers, and nothing says which are free.
    first_number: Option<ReadError>,
    /// Room for a row without its separators.
    packed: Vec<u8>,
}

/// How many cells every row must have, and the line that said so.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Width {
    pub cells: usize,
    pub line: u64,
}

impl Rows {
    pub fn new(legend: Legend) -> Self {
        let mut grid =
            RunBuffer::new(Size::new(1, 1).expect("a size"), Encoding::Bits, legend.planes);
        grid.weights = legend.has_weights.then(WeightList::default);
        let mut rows = Self {
            inventory: Inventory::default(),
            count: 0,
            width: None,
            len: 0,
            skip_columns: 0,
            skipped: 0,
            spans: None,
            is_sample: false,
            grid,
            used_planes: legend.used_planes(),
            settled: Settled::new(),
            has_mark: vec![false; legend.marks.len()],
            has_float_weights: false,
            first_number: None,
            packed: Vec::new(),
            legend: Arc::new(legend),
        };
        rows.start_grid();
        rows
    }

    fn start_grid(&mut self) {
        (self.count, self.width) = (0, None);
        self.has_mark.fill(false);
        if let Some(weights) = &mut self.grid.weights {
            weights.reset(&self.legend);
            self.has_float_weights = weights.is_float();
        }
    }

    /// Changes what the cells mean, before any has been read.
    pub fn set_legend(&mut self, legend: Legend) {
        *self = Self { spans: self.spans.take(), is_sample: self.is_sample, ..Self::new(legend) };
    }

    /// Keeps the [`spans`](Self::spans) of every grid from here on.
    pub fn keep_all_spans(&mut self) {
        (self.spans, self.is_sample) = (Some(Vec::new()), true);
    }

    /// Says that another grid, spelt like this one, might be read in another way.
    pub fn forgo_template(&mut self) {
        self.spans.take_if(|_| !self.is_sample);
    }

    /// Whether the next cell is dropped unread. If so, it is passed.
    #[inline]
    pub fn skips_cell(&mut self) -> bool {
        let skips = self.skipped < self.skip_columns;
        self.skipped += usize::from(skips);
        skips
    }

    pub fn columns(&self) -> usize {
        self.width.map_or(0, |width| width.cells)
    }

    /// The problem of values that are neither listed nor walls by default.
    pub fn walls_needed(&self, what: &'static str, dark_tones: Option<String>) -> Problem {
        Problem::WallsNeeded { what, found: self.inventory.describe(&self.legend), dark_tones }
    }

    /// If nothing is listed, a boolean is read as in a `bool` array: `true` is a wall.
    #[inline]
    pub fn default_boolean(&mut self, word: &[u8]) -> Option<Value> {
        if word.len() < "true".len() || !self.legend.lacks_walls() {
            return None;
        }
        let is_unmarked =
            |&is_true: &bool| !self.legend.is_mark(Value::Number(u8::from(is_true).into()));
        let is_wall = value::boolean(str::from_utf8(word).ok()?).filter(is_unmarked)?;
        self.inventory.has_booleans = true;
        Some(Value::Character(if is_wall { '#' } else { '.' }))
    }

    /// Adds a cell to the row that is being read. `locate` gives a problem the cell's place.
    #[inline]
    pub fn push(
        &mut self,
        value: Value,
        span: Range<u64>,
        locate: impl FnOnce(Problem) -> ReadError,
    ) -> Result<(), ReadError> {
        if self.skips_cell() {
            return Ok(());
        } else if self.len == Grid::MAX_SIDE {
            let (rows, columns) = (self.count + 1, self.len + 1);
            return Err(locate(Problem::Size(SizeError::TooLarge { rows, columns })));
        }
        let class = match self.settled.class(value) {
            Some(class) if !self.legend.has_weights => class,
            _ => self.examine(value, locate)?,
        };
        let planes = &mut self.grid.planes[..];
        if self.len.is_multiple_of(8) {
            self.used_planes.iter().for_each(|&plane| planes[plane].push(0));
        }
        let (byte, bit) = (planes[WALLS].len() - 1, self.len % 8);
        // Walls fall at random, so a branch on them would be mispredicted.
        planes[WALLS][byte] |= u8::from(class.is_wall) << bit;
        if class.is_wall_by_value {
            planes[WALLS_BY_VALUE][byte] |= 1 << bit;
        }
        if let Some(mark) = class.mark {
            self.has_mark[mark] = true;
            for &plane in &self.legend.marks[mark].planes {
                planes[plane][byte] |= 1 << bit;
            }
        }
        self.len += 1;
        match &mut self.spans {
            Some(spans) if spans.len() < MAX_SPANS || self.is_sample => spans.push(span),
            Some(_) => self.spans = None,
            None => {}
        }
        Ok(())
    }

    /// The class of the next cell, which may be of a new kind. It also adds its weight.
    fn examine(
        &mut self,
        value: Value,
        locate: impl FnOnce(Problem) -> ReadError,
    ) -> Result<Class, ReadError> {
        let class = self.settled.class(value).unwrap_or_else(|| {
            if self.inventory.add(value, &self.legend) {
                self.settled.add(value, &self.legend);
            }
            self.legend.class(value)
        });
        if let Some(weights) = &mut self.grid.weights {
            let weight = self.legend.weight(value, class);
            self.has_float_weights |= matches!(weight, Number::Float(_));
            weights.push(weight, Point::new(self.count, self.len)).map_err(locate)?;
        } else if self.first_number.is_none() && self.legend.is_default {
            let is_unexplained = value.as_number().is_some() && class.mark.is_none();
            self.first_number = is_unexplained.then(|| locate(Problem::OpenNeeded));
        }
        Ok(class)
    }

    /// Ends the row that is being read, on line `number`.
    pub fn end_row(&mut self, number: u64) -> Result<(), Problem> {
        let found = mem::take(&mut self.len);
        self.skipped = 0;
        let width = *self.width.get_or_insert(Width { cells: found, line: number });
        if found != width.cells {
            return Err(Problem::Ragged { expected: width.cells, found, as_on_line: width.line });
        }
        self.count += 1;
        Size::new(self.count, found).map_err(Problem::Size)?;
        // Room for the next row, which the vector path writes in whole words.
        let len = self.grid.planes[WALLS].len() + found.next_multiple_of(64) / 8;
        for &plane in &self.used_planes {
            memory::reserve(&mut self.grid.planes[plane], len).map_err(Problem::Size)?;
        }
        self.grid.weights.as_mut().map_or(Ok(()), |weights| weights.reserve(found))
    }

    /// A short cut for a row that has a byte for each cell. It takes them if all are [`Settled`] and
    /// the row is as wide as the others, and returns whether it did.
    pub fn push_clean(&mut self, line: &[u8], blank_is_cell: bool) -> bool {
        let Some((skipped, cells)) = line.split_at_checked(self.skip_columns) else { return false };
        let is_skippable =
            |byte: &u8| byte.is_ascii_alphanumeric() || blank_is_cell && byte.is_ascii();
        let fits = match self.width {
            Some(width) => cells.len() == width.cells,
            None => (1..=Grid::MAX_SIDE).contains(&cells.len()),
        };
        if !fits || !skipped.iter().all(is_skippable) || self.spans.is_some() {
            return false;
        }
        let start = self.grid.planes[WALLS].len();
        if !self.settled.push_walls(cells, blank_is_cell, &mut self.grid.planes[WALLS]) {
            return false;
        }
        if self.used_planes.len() > 1 {
            self.mark_clean(cells, start);
        }
        if let Some(weights) = &mut self.grid.weights {
            weights.extend_from_text(cells, &self.legend);
        }
        self.len = cells.len();
        true
    }

    /// Adds a clean row, whose walls begin at the byte `start`, to the other planes.
    fn mark_clean(&mut self, cells: &[u8], start: usize) {
        for &plane in &self.used_planes[1..] {
            self.grid.planes[plane].resize(start + cells.len().div_ceil(8), 0);
        }
        for &(kind, class) in self.settled.bytes() {
            for plane in self.legend.planes_of(class).filter(|&plane| plane != WALLS) {
                let is_found =
                    self.settled.find(kind, cells, &mut self.grid.planes[plane][start..]);
                if let Some(mark) = class.mark {
                    self.has_mark[mark] |= is_found;
                }
            }
        }
    }

    /// As [`push_clean`](Self::push_clean), for a row with one `separator` between its cells: `0,1,1`.
    pub fn push_clean_apart(&mut self, line: &[u8], separator: u8) -> bool {
        let (pairs, &[last]) = line.as_chunks::<2>() else { return false };
        if !pairs.iter().all(|&[_, between]| between == separator) {
            return false;
        }
        let mut cells = mem::take(&mut self.packed);
        cells.clear();
        cells.extend(pairs.iter().map(|&[cell, _]| cell));
        cells.push(last);
        let is_clean = self.push_clean(&cells, false);
        self.packed = cells;
        is_clean
    }

    /// Transposes a grid of one row.
    pub fn transpose_row(&mut self) {
        let cells = self.columns();
        for &plane in &self.used_planes {
            let row = mem::take(&mut self.grid.planes[plane]);
            self.grid.planes[plane].extend((0..cells).map(|at| row[at / 8] >> (at % 8) & 1));
        }
        self.count = cells;
        self.width = self.width.map(|width| Width { cells: 1, ..width });
    }

    /// Moves the grid, which must have a row, to the end of `runs`. `locate` gives a problem the
    /// place of the grid as a whole.
    pub fn finish(
        &mut self,
        runs: &mut Vec<RunBuffer>,
        locate: impl Fn(Problem) -> ReadError,
    ) -> Result<Size, ReadError> {
        let size = Size::new(self.count, self.columns()).expect("each row was checked");
        let Inventory { has_listed, has_booleans, .. } = self.inventory;
        if let Some(error) = self.first_number.take_if(|_| !has_listed || has_booleans) {
            let is_list = self.inventory.suggests_coordinates(size.columns(), &self.legend);
            return Err(if is_list { locate(COORDINATES) } else { error });
        }
        let mut marks = self.legend.marks.iter().zip(&self.has_mark);
        if let Some((absent, _)) = marks.find(|&(mark, &is_there)| mark.is_required && !is_there) {
            return Err(locate(Problem::MarkAbsent(absent.value.to_string())));
        }
        self.legend.check_size(size).map_err(&locate)?;

        if self.inventory.has_walls_by_value(&self.legend) {
            self.grid.planes.swap(WALLS, WALLS_BY_VALUE);
        }
        self.grid.planes[WALLS_BY_VALUE].clear();
        if let Some(weights) = self.grid.weights.as_mut().filter(|_| !self.has_float_weights) {
            weights.saturate();
        }
        self.grid.size = size;
        self.grid.move_to(runs).map_err(locate)?;
        self.start_grid();
        Ok(size)
    }
}
