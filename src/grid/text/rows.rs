//! Collects cells into rows of bits, and rows into a grid.

use fearless_simd::prelude::*;
use fearless_simd::u8x64;

use super::lines::{Line, has_width, is_comma, is_separator};
use super::{Note, Problem, ReadError};
use crate::base::{Isa, with_isa};
use crate::grid::Size;
use crate::grid::{Grid, SizeError};

/// How many kinds of wall are remembered, for the note and for the vector path.
const MAX_KINDS: usize = 8;

/// A fault, and its byte offset in the line.
pub(super) type Flaw = (usize, Problem);

pub(super) struct Rows {
    open: Vec<char>,
    /// The first few kinds of wall that were met.
    walls: Vec<char>,
    /// Where the first digit that was taken as a wall stands, if digits must not be guessed at.
    first_digit: Option<ReadError>,
    refuse_digits: bool,
    /// Eight cells a byte, with each row starting a new byte.
    bits: Vec<u8>,
    pub count: usize,
    /// How many cells every row must have, and the line that said so.
    pub width: Option<(usize, u64)>,
    /// Cells so far in the row that is being read.
    len: usize,
}

impl Rows {
    pub fn new(open: Option<&str>, default: &str) -> Self {
        Self {
            open: open.unwrap_or(default).chars().filter(|&c| has_width(c)).collect(),
            walls: Vec::new(),
            first_digit: None,
            refuse_digits: open.is_none(),
            bits: Vec::new(),
            count: 0,
            width: None,
            len: 0,
        }
    }

    pub fn is_open(&self, character: char) -> bool {
        self.open.contains(&character)
    }

    /// Whether any digit is a free cell, or has been met as a wall.
    pub fn has_digits(&self) -> bool {
        self.open.iter().chain(&self.walls).any(char::is_ascii_digit)
    }

    /// Adds a cell, which stands at `offset` in `line`, to the row that is being read.
    #[inline]
    pub fn push_cell(&mut self, cell: char, line: Line, offset: usize) -> Result<(), Flaw> {
        if self.width.is_none() && self.len == Grid::MAX_SIDE {
            return Err((
                offset,
                Problem::Size(SizeError::TooLarge { rows: 1, columns: self.len + 1 }),
            ));
        }
        let is_free = self.is_open(cell);
        if self.len.is_multiple_of(8) {
            self.bits.push(0);
        }
        let last = self.bits.len() - 1;
        self.bits[last] |= u8::from(is_free) << (self.len % 8);
        self.len += 1;
        if !(is_free | self.walls.contains(&cell)) && self.walls.len() < MAX_KINDS {
            self.walls.push(cell);
            if self.refuse_digits && cell.is_ascii_digit() {
                self.first_digit.get_or_insert_with(|| line.fault(offset, Problem::OpenNeeded));
            }
        }
        Ok(())
    }

    /// Ends the row that is being read, on line `number`.
    pub fn end_row(&mut self, number: u64) -> Result<(), Problem> {
        let found = std::mem::take(&mut self.len);
        let (expected, as_on_line) = *self.width.get_or_insert((found, number));
        if found != expected {
            return Err(Problem::Ragged { expected, found, as_on_line });
        }
        self.count += 1;
        Size::new(self.count, found).map(drop).map_err(Problem::Size)
    }

    /// Adds a whole row, with its cells together or apart.
    pub fn push_line(&mut self, line: Line) -> Result<(), Flaw> {
        if self.push_clean(line.text) {
            return self.end_row(line.number).map_err(|problem| (0, problem));
        }
        let (mut first_extra, mut end) = (None, 0);
        let (mut any_apart, mut any_together) = (false, None);
        // What has come since the last cell.
        let (mut separated, mut commas, mut tabs) = (false, 0, 0);
        let is_quoted_csv = matches!(line.text, [b'"', _, b'"', b',' | b';' | b'\t', ..]);
        for (offset, character) in line.characters().filter(|&(_, c)| c != '"' || !is_quoted_csv) {
            if is_separator(character) && !self.is_open(character) {
                separated = true;
                commas += usize::from(is_comma(character));
                tabs += usize::from(character == '\t');
                continue;
            }
            if self.len > 0 && commas.max(tabs) > 1 {
                return Err((end, Problem::EmptyCell));
            } else if self.len > 0 && separated {
                any_apart = true;
            } else if self.len > 0 {
                any_together.get_or_insert(offset);
            }
            if let (true, Some(offset)) = (any_apart, any_together) {
                return Err((offset, Problem::WideCell));
            }
            if self.width.is_some_and(|(width, _)| width == self.len) {
                first_extra = Some(offset);
            }
            self.push_cell(character, line, offset)?;
            (separated, commas, tabs) = (false, 0, 0);
            // A byte that is not UTF-8 is shorter than the character that stands for it.
            end = line.text.len().min(offset + character.len_utf8());
        }
        self.end_row(line.number).map_err(|problem| (first_extra.unwrap_or(end), problem))
    }

    /// Takes a row of the right length that has only ASCII cells of known kinds, 64 at a time.
    fn push_clean(&mut self, text: &[u8]) -> bool {
        if self.width.is_none_or(|(width, _)| width != text.len()) {
            return false;
        }
        let start = self.bits.len();
        let is_clean = with_isa!(Isa::best(), simd => self.classify(simd, text));
        self.len = if is_clean { text.len() } else { 0 };
        self.bits.truncate(start + self.len.div_ceil(8));
        is_clean
    }

    #[inline(always)]
    fn classify<S: Simd>(&mut self, simd: S, text: &[u8]) -> bool {
        #[inline(always)]
        fn matching<S: Simd>(bytes: u8x64<S>, kinds: &[char]) -> u64 {
            let mut found = 0;
            for &kind in kinds.iter().filter(|kind| kind.is_ascii()) {
                found |= bytes.simd_eq(kind as u8).to_bitmask();
            }
            found
        }
        let (whole, rest) = text.as_chunks::<64>();
        let mut last = [text[0]; 64];
        last[..rest.len()].copy_from_slice(rest);
        for chunk in whole.iter().chain([&last]) {
            let bytes = u8x64::from_slice(simd, chunk);
            let free = matching(bytes, &self.open);
            if free | matching(bytes, &self.walls) != u64::MAX {
                return false;
            }
            self.bits.extend(free.to_le_bytes());
        }
        true
    }

    /// Makes the last row the first.
    pub fn move_last_to_top(&mut self) {
        let row = self.bits.len() / self.count;
        self.bits.rotate_right(row);
    }

    /// The grid, which must have a row. Walls other than `usual` ones are worth a note if there are
    /// several kinds, or nothing else.
    pub fn finish(self, usual: &str) -> Result<(Grid, Option<Note>), ReadError> {
        let (rows, columns) = (self.count, self.width.map_or(0, |(width, _)| width));
        let mut grid = Grid::solid(Size::new(rows, columns).expect("each row was checked"));
        for (row, packed) in self.bits.chunks(columns.div_ceil(8)).enumerate() {
            grid.set_row(row, packed.iter().copied());
        }
        let is_solid = grid.free.iter().all(|&tile| tile == 0);
        if let Some(error) = self.first_digit.filter(|_| is_solid) {
            return Err(error);
        }
        let unusual = self.walls.iter().any(|&wall| !usual.contains(wall));
        let in_doubt = unusual && (is_solid || self.walls.len() > 1);
        Ok((grid, in_doubt.then_some(Note::Walls(self.walls))))
    }
}
