//! Grids in NumPy's `.npy` files.

use std::sync::Arc;

use super::error::{at_byte, syntax};
use super::legend::{Legend, WALLS};
use super::lines::Input;
use super::note::Notes;
use super::options::Listing;
use super::rows::Rows;
use super::run::RunBuffer;
use super::value::{Value, is_same};
use super::{Problem, ReadError};
use crate::base::npy::{Dtype, Header, HeaderError, Kind, gather_fortran};
use crate::base::{Isa, with_isa};
use crate::grid::model::Encoding;
use crate::grid::{Size, memory};

/// The most bytes of an array in Fortran order, whose every grid is spread over all of it.
const MAX_FORTRAN: usize = 1 << 30;
/// The most cells of the first grid that are looked at for notes.
const MAX_INVENTORY: usize = 1 << 20;

const CHANNELS: &str = "the first axis as a count of grids; if this is one image, save one channel";

#[derive(Debug)]
pub(super) struct Array {
    pub size: Size,
    pub count: u64,
    /// Whether it has an axis that counts grids.
    pub is_many: bool,
    pub is_fortran: bool,
    dtype: Dtype,
    isa: Isa,
}

impl Array {
    /// Reads the header.
    pub fn new(input: &mut Input, rows: &mut Rows, notes: &mut Notes) -> Result<Self, ReadError> {
        let header = read_header(input)?;
        let refuse = |problem| at_byte(header.dictionary_start, problem);
        let unfit =
            || refuse(Problem::Array { dtype: header.dtype.clone(), shape: header.shape.clone() });
        let dtype = Dtype::parse(&header.dtype).ok_or_else(unfit)?;
        let (count, height, width) = match header.shape[..] {
            [height, width] => (1, height, width),
            // Training sets have an axis for channels.
            [count, height, width] | [count, 1, height, width] | [count, height, width, 1] => {
                (count, height, width)
            }
            _ => return Err(unfit()),
        };
        let side = |side| usize::try_from(side).unwrap_or(usize::MAX);
        let size =
            Size::new(side(height), side(width)).map_err(|error| refuse(Problem::Size(error)))?;
        let (is_many, is_fortran) = (header.shape.len() > 2, header.fortran_order);
        let array = Self { size, count, is_many, is_fortran, dtype, isa: Isa::best() };
        if is_fortran && count.saturating_mul(array.grid_bytes() as u64) > MAX_FORTRAN as u64 {
            let what = "an array in Fortran order";
            return Err(refuse(Problem::TooLarge { what, limit: MAX_FORTRAN }));
        }
        if header.shape.len() == 3 && matches!(width, 1 | 3 | 4) && height > 2 * width {
            notes.guess(None, CHANNELS);
        }
        rows.legend.check_values().and(rows.legend.check_cells(size)).map_err(refuse)?;
        if rows.legend.is_default && dtype.kind == Kind::Bool {
            Arc::make_mut(&mut rows.legend).assume_walls([Value::Number(1.0)]);
        }
        input.scanner.advance(header.data_start as usize, 0);
        Ok(array)
    }

    pub fn grid_bytes(&self) -> usize {
        self.size.cells().saturating_mul(self.dtype.size)
    }

    /// Adds one grid or more to `runs`, after `done` others, and counts them; none at the end.
    pub fn read(
        &self,
        input: &mut Input,
        rows: &mut Rows,
        runs: &mut Vec<RunBuffer>,
        done: u64,
    ) -> Result<u64, ReadError> {
        let (offset, each) = (input.scanner.position().offset, self.grid_bytes());
        if done == self.count {
            return match input.scanner.fill(1)? {
                [] => Ok(0),
                _ => Err(at_byte(offset, syntax("nothing after the array"))),
            };
        }
        let needed = if self.is_fortran { self.count as usize * each } else { each };
        let items = input.scanner.fill(needed)?;
        if items.len() < needed {
            return Err(at_byte(
                offset + items.len() as u64,
                syntax("as many items as the header says"),
            ));
        }
        let mut gathered = Vec::new();
        let items = if self.is_fortran {
            let shape = [self.count as usize, self.size.rows(), self.size.columns()];
            gathered.try_reserve_exact(each).map_err(std::io::Error::from)?;
            gather_fortran(items, self.dtype.size, &shape, done as usize, &mut gathered);
            &gathered
        } else {
            &items[..(self.count - done).min((items.len() / each) as u64) as usize * each]
        };
        if done == 0 {
            self.take_inventory(&items[..each], rows)
                .map_err(|problem| at_byte(offset, problem))?;
        }

        let mut buffer = RunBuffer::new(self.size, Encoding::Bytes);
        let (count, absent) =
            self.decode(items, &rows.legend, &mut buffer).map_err(|p| at_byte(offset, p))?;
        if let Some(mark) = absent.filter(|_| count == 0) {
            return Err(at_byte(offset, Problem::MarkAbsent(mark.to_string())));
        }
        if !self.is_fortran {
            input.scanner.advance(count * each, 0);
        } else if done + 1 == self.count {
            input.scanner.advance(needed, 0);
        }
        match runs.last_mut() {
            Some(run) => {
                run.planes.iter_mut().zip(&mut buffer.planes).for_each(|(all, new)| all.append(new))
            }
            None => runs.push(buffer),
        }
        Ok(count as u64)
    }

    fn take_inventory(&self, items: &[u8], rows: &mut Rows) -> Result<(), Problem> {
        if self.size.cells() <= MAX_INVENTORY || rows.legend.is_default {
            let mut values = vec![0.0; self.size.cells().min(MAX_INVENTORY)];
            self.dtype.map(items, &mut values, |value| value);
            values
                .into_iter()
                .for_each(|value| _ = rows.inventory.add(Value::Number(value), &rows.legend));
        }
        match rows.legend.is_default {
            true => Err(rows.walls_needed("these cells are numbers")),
            false => Ok(()),
        }
    }

    /// Whether the walls are exactly the items that are not zero, so that these need no decoding.
    pub fn is_verbatim(&self, items: &[u8], legend: &Legend) -> bool {
        let lists =
            |listing, value| legend.listing == listing && legend.values == [Value::Number(value)];
        let is_binary =
            || with_isa!(self.isa, _simd => items.iter().fold(0, |all, item| all | item) <= 1);
        self.dtype.size == 1
            && legend.marks.is_empty()
            && (lists(Listing::Free, 0.0)
                || lists(Listing::Walls, 1.0) && (self.dtype.kind == Kind::Bool || is_binary()))
    }

    /// Replaces `buffer` with the grids of `items`, up to the first that lacks a mark. Returns how
    /// many those are, and that mark.
    pub fn decode(
        &self,
        items: &[u8],
        legend: &Legend,
        buffer: &mut RunBuffer,
    ) -> Result<(usize, Option<Value>), Problem> {
        let (cells, len) = (self.size.cells(), items.len() / self.dtype.size);
        let (mut count, mut absent) = (len / cells, None);
        let reset = |plane: &mut Vec<u8>, byte| {
            plane.clear();
            memory::reserve(plane, len).map(|()| plane.resize(len, byte)).map_err(Problem::Size)
        };
        let is_wall = u8::from(legend.listing == Listing::Walls);
        reset(&mut buffer.planes[WALLS], 1 - is_wall)?;
        for &value in &legend.values {
            self.set_where(items, value, &mut buffer.planes[WALLS], is_wall);
        }
        for plane in (WALLS + 1..buffer.planes.len()).filter(|&plane| legend.uses(plane)) {
            reset(&mut buffer.planes[plane], 0)?;
        }
        for mark in &legend.marks {
            self.set_where(items, mark.value, &mut buffer.planes[WALLS], 0);
            // The newest mark is written as 2, to tell it from the others.
            let plane = &mut buffer.planes[mark.plane];
            plane.iter_mut().for_each(|cell| *cell = u8::from(*cell != 0));
            self.set_where(items, mark.value, plane, 2);
            if let Some(index) = plane.chunks(cells).take(count).position(|grid| !grid.contains(&2))
            {
                (count, absent) = (index, Some(mark.value));
            }
        }
        buffer.planes.iter_mut().for_each(|plane| plane.truncate(count * cells));
        Ok((count, absent))
    }

    /// Sets to `byte` each cell whose item is `value`.
    fn set_where(&self, items: &[u8], value: Value, cells: &mut [u8], byte: u8) {
        /// Cells compared at a time, into a buffer on the stack.
        const STRIP: usize = 1024;
        let Some(value) = value.as_number().map(|value| self.dtype.round(value)) else { return };
        let mut found = [false; STRIP];
        with_isa!(self.isa, _simd => {
            for (items, cells) in items.chunks(STRIP * self.dtype.size).zip(cells.chunks_mut(STRIP)) {
                self.find(items, value, &mut found);
                for (cell, &found) in cells.iter_mut().zip(&found) {
                    // An `if` here is not vectorised.
                    *cell ^= (*cell ^ byte) & u8::from(found).wrapping_neg();
                }
            }
        });
    }

    #[inline(always)]
    fn find(&self, items: &[u8], value: f64, found: &mut [bool]) {
        // Bytes are compared as they are, which is eight times as many to a vector.
        let (byte, is_inverted) = match (self.dtype.kind, self.dtype.size) {
            (Kind::Bool, _) if value == 0.0 || value == 1.0 => (0, value == 1.0),
            (Kind::Unsigned, 1) if f64::from(value as u8) == value => (value as u8, false),
            (Kind::Signed, 1) if f64::from(value as i8) == value => (value as i8 as u8, false),
            _ => {
                return self.dtype.map(
                    items,
                    found,
                    #[inline(always)]
                    |item| is_same(item, value),
                );
            }
        };
        for (found, &item) in found.iter_mut().zip(items) {
            *found = (item == byte) != is_inverted;
        }
    }
}

fn read_header(input: &mut Input) -> Result<Header, ReadError> {
    let mut at_end = false;
    loop {
        let (offset, expected) = match Header::read(input.scanner.rest(), at_end) {
            Ok(Some(header)) => return Ok(header),
            Ok(None) => {
                at_end = !input.scanner.read_more()?;
                continue;
            }
            Err(HeaderError::Malformed { offset, expected }) => (offset, expected),
            Err(HeaderError::TooLong { offset }) => (offset, "a shorter header"),
        };
        return Err(at_byte(offset, syntax(expected)));
    }
}
