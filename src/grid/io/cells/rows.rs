//! Collects cells into rows of bits, and rows into a grid.

use std::mem;
use std::ops::Range;
use std::sync::Arc;

use fearless_simd::prelude::*;
use fearless_simd::u8x64;

use super::inventory::Inventory;
use super::legend::{Class, Legend, WALLS, WALLS_BY_VALUE};
use super::value::{self, Value};
use super::weights::{self, WeightList};
use crate::base::{Isa, with_isa};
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
    /// How many cells every row must have, and the line that said so.
    pub width: Option<(usize, u64)>,
    /// Cells so far in the row that is being read.
    pub len: usize,
    /// How many cells are dropped at the start of each row, and how many of this row's have been.
    pub skip_columns: usize,
    skipped: usize,
    /// Where each cell lies in the text, while a template or a sample's layout is being learnt.
    pub spans: Option<Vec<Range<u64>>>,
    /// Whether it is the latter.
    pub is_sample: bool,
    /// Eight cells a byte, with each row starting a new byte. An unused plane stays empty.
    planes: Vec<Vec<u8>>,
    weights: Option<WeightList>,
    used_planes: Vec<usize>,
    /// The class of each ASCII character that can tell the inventory nothing new.
    classes: [Option<Class>; 128],
    /// Those of them that can be taken many at a time.
    settled: Vec<u8>,
    /// For each of the legend's marks, whether this grid has it.
    has_mark: Vec<bool>,
    /// The error to give if the input has numbers, and nothing says which are free.
    first_number: Option<ReadError>,
    isa: Isa,
}

impl Rows {
    pub fn new(legend: Legend) -> Self {
        Self {
            inventory: Inventory::default(),
            count: 0,
            width: None,
            len: 0,
            skip_columns: 0,
            skipped: 0,
            spans: None,
            is_sample: false,
            planes: vec![Vec::new(); legend.planes],
            weights: legend.has_weights.then(|| WeightList::for_marks(&legend)),
            used_planes: legend.used_planes(),
            classes: [None; 128],
            settled: Vec::new(),
            has_mark: vec![false; legend.marks.len()],
            first_number: None,
            isa: Isa::best(),
            legend: Arc::new(legend),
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
        self.width.map_or(0, |(width, _)| width)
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
        let known = value.as_character().and_then(|c| *self.classes.get(c as usize)?);
        let class = known.unwrap_or_else(|| self.examine(value));
        if let Some(weights) = &mut self.weights {
            let cell = Point::new(self.count, self.len);
            weights.push(self.legend.weight(value, class), cell).map_err(locate)?;
        } else if known.is_none() && self.first_number.is_none() && self.legend.is_default {
            let is_unexplained = value.as_number().is_some() && class.mark.is_none();
            self.first_number = is_unexplained.then(|| locate(Problem::OpenNeeded));
        }
        if self.len.is_multiple_of(8) {
            self.used_planes.iter().for_each(|&plane| self.planes[plane].push(0));
        }
        let (byte, bit) = (self.planes[WALLS].len() - 1, self.len % 8);
        // Walls fall at random, so a branch on them would be mispredicted.
        self.planes[WALLS][byte] |= u8::from(class.is_wall) << bit;
        if class.is_wall_by_value {
            self.planes[WALLS_BY_VALUE][byte] |= 1 << bit;
        }
        if let Some(mark) = class.mark {
            self.has_mark[mark] = true;
            for &plane in &self.legend.marks[mark].planes {
                self.planes[plane][byte] |= 1 << bit;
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

    fn examine(&mut self, value: Value) -> Class {
        let class = self.legend.class(value);
        let is_settled = self.inventory.add(value, &self.legend);
        if let Some(ascii) = value.as_character().filter(|c| c.is_ascii() && is_settled) {
            self.classes[ascii as usize] = Some(class);
            // A separator may be a cell in one grid, and not in the next.
            let may_separate = "\t,;\x0b\x0c\x1a".contains(ascii);
            // A mark that must be there is looked for cell by cell.
            let is_required = class.mark.is_some_and(|mark| self.legend.marks[mark].is_required);
            if !may_separate
                && !is_required
                && weights::of_byte(ascii as u8, &self.legend).is_some()
            {
                self.settled.push(ascii as u8);
            }
        }
        class
    }

    /// Ends the row that is being read, on line `number`.
    pub fn end_row(&mut self, number: u64) -> Result<(), Problem> {
        let found = mem::take(&mut self.len);
        self.skipped = 0;
        let (expected, as_on_line) = *self.width.get_or_insert((found, number));
        if found != expected {
            return Err(Problem::Ragged { expected, found, as_on_line });
        }
        self.count += 1;
        Size::new(self.count, found).map_err(Problem::Size)?;
        // Room for the next row, which the vector path writes in whole words.
        let len = self.planes[WALLS].len() + found.div_ceil(8) + 16;
        let reserve = |&plane: &usize| memory::reserve(&mut self.planes[plane], len);
        self.used_planes.iter().try_for_each(reserve).map_err(Problem::Size)?;
        self.weights.as_mut().map_or(Ok(()), |weights| weights.reserve(found))
    }

    /// Takes the cells of a line of the right length that has only settled characters, 64 at a
    /// time. Returns whether it was such a line.
    pub fn push_clean(&mut self, line: &[u8], blank_is_cell: bool) -> bool {
        let Some((skipped, text)) = line.split_at_checked(self.skip_columns) else { return false };
        let is_skippable =
            |byte: &u8| byte.is_ascii_alphanumeric() || blank_is_cell && byte.is_ascii();
        let is_as_wide = !text.is_empty() && text.len() == self.columns();
        if !is_as_wide || !skipped.iter().all(is_skippable) || self.spans.is_some() {
            return false;
        }
        let start = self.planes[WALLS].len();
        let is_clean = with_isa!(self.isa, simd => self.classify(simd, text, blank_is_cell));
        self.len = if is_clean { text.len() } else { 0 };
        for &plane in &self.used_planes {
            self.planes[plane].resize(start + self.len.div_ceil(8), 0);
        }
        if let Some(weights) = self.weights.as_mut().filter(|_| is_clean) {
            weights.extend_from_text(text, &self.legend);
        }
        is_clean
    }

    #[inline(always)]
    fn classify<S: Simd>(&mut self, simd: S, text: &[u8], blank_is_cell: bool) -> bool {
        let (whole, rest) = text.as_chunks::<64>();
        let mut last = [text[0]; 64];
        last[..rest.len()].copy_from_slice(rest);
        for chunk in whole.iter().chain([&last]) {
            let bytes = u8x64::from_slice(simd, chunk);
            let at = self.planes[WALLS].len();
            for &plane in &self.used_planes[1..] {
                self.planes[plane].extend([0; 8]);
            }
            let (mut known, mut walls) = (0, 0);
            for &kind in self.settled.iter().filter(|&&kind| kind != b' ' || blank_is_cell) {
                let Some(class) = self.classes[kind as usize] else { continue };
                let found = bytes.simd_eq(kind).to_bitmask();
                known |= found;
                walls |= found * u64::from(class.is_wall);
                if found != 0 && self.used_planes.len() > 1 {
                    for plane in self.legend.planes_of(Class { is_wall: false, ..class }) {
                        let word = self.planes[plane][at..].iter_mut().zip(found.to_le_bytes());
                        word.for_each(|(cells, found)| *cells |= found);
                    }
                }
            }
            if known != u64::MAX {
                return false;
            }
            self.planes[WALLS].extend(walls.to_le_bytes());
        }
        true
    }

    /// Transposes a grid of one row.
    pub fn transpose_row(&mut self) {
        let cells = self.columns();
        for &plane in &self.used_planes {
            let row = mem::take(&mut self.planes[plane]);
            self.planes[plane].extend((0..cells).map(|at| row[at / 8] >> (at % 8) & 1));
        }
        (self.count, self.width) = (cells, self.width.map(|(_, line)| (1, line)));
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
            self.planes.swap(WALLS, WALLS_BY_VALUE);
        }
        self.planes[WALLS_BY_VALUE].clear();
        RunBuffer::append(runs, size, Encoding::Bits, &mut self.planes, self.weights.as_mut())
            .map_err(locate)?;
        if let Some(weights) = &mut self.weights {
            weights.reset(&self.legend);
        }
        self.has_mark.fill(false);
        (self.count, self.width) = (0, None);
        Ok(size)
    }
}
