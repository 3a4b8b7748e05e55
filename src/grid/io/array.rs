//! Grids in NumPy's `.npy` files.

use std::sync::Arc;

use super::cells::legend::{Legend, WALLS, WALLS_BY_VALUE};
use super::cells::rows::Rows;
use super::cells::value::Value;
use super::cells::weights::WeightList;
use super::error::{at_byte, syntax};
use super::lines::Input;
use super::note::Notes;
use super::options::Listing;
use super::run::RunBuffer;
use super::{Problem, ReadError};
use crate::base::npy::{Dtype, Header, HeaderError, Interval, Kind, Number, gather_fortran};
use crate::base::{Isa, with_isa};
use crate::grid::model::Encoding;
use crate::grid::{Point, Size, memory};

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
        rows.legend.check_values().and(rows.legend.check_size(size)).map_err(refuse)?;
        if rows.legend.lacks_walls() && dtype.kind == Kind::Bool {
            Arc::make_mut(&mut rows.legend).assume_walls([Value::Number(1.into())]);
        }
        input.scanner.advance(header.data_start as usize, 0);
        if header.shape.len() == 3 && array.may_be_one_image(input)? {
            notes.guess(None, CHANNELS, None);
        }
        Ok(array)
    }

    /// Whether the last of three axes may be that of an image's channels: the grids are tall and
    /// narrow, or nearly every row starts with three equal items, as a grey pixel does.
    fn may_be_one_image(&self, input: &mut Input) -> std::io::Result<bool> {
        /// How many grids are looked at, and the fewest that can show it.
        const SAMPLE: (u64, u64) = (16, 3);
        let (height, width, item) = (self.size.rows(), self.size.columns(), self.dtype.size);
        if !matches!(width, 1 | 3 | 4) || height > 2 * width {
            return Ok(matches!(width, 1 | 3 | 4));
        } else if width == 1 || self.count < SAMPLE.1 || self.is_fortran {
            return Ok(false);
        }
        let len = self.count.min(SAMPLE.0) as usize * self.grid_bytes();
        let items = input.scanner.fill(len)?;
        let pixels = items[..len.min(items.len())].chunks_exact(width * item);
        let is_grey = |pixel: &&[u8]| pixel[..2 * item] == pixel[item..3 * item];
        let has_tones = pixels.clone().any(|pixel| pixel != &items[..pixel.len()]);
        Ok(has_tones && 5 * pixels.clone().filter(is_grey).count() >= 4 * pixels.count())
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
            // The first grid goes alone, since it may change what is asked of the others.
            let wanted = if done == 0 { 1 } else { self.count - done };
            &items[..wanted.min((items.len() / each) as u64) as usize * each]
        };
        if done == 0 {
            self.take_inventory(&items[..each], rows)
                .map_err(|problem| at_byte(offset, problem))?;
        }

        let mut buffer = RunBuffer::new(self.size, Encoding::Bytes, rows.legend.planes);
        let (count, fault) = self.decode(items, &rows.legend, &mut buffer);
        if let Some(problem) = fault.filter(|_| count == 0) {
            return Err(at_byte(offset, problem));
        }
        if !self.is_fortran {
            input.scanner.advance(count * each, 0);
        } else if done + 1 == self.count {
            input.scanner.advance(needed, 0);
        }
        buffer.move_to(runs).map_err(|problem| at_byte(offset, problem))?;
        Ok(count as u64)
    }

    fn take_inventory(&self, items: &[u8], rows: &mut Rows) -> Result<(), Problem> {
        if self.size.cells() <= MAX_INVENTORY || rows.legend.lacks_walls() {
            // Once a kind is settled, more of it add nothing.
            let mut settled = [None; 256];
            for item in items.chunks(self.dtype.size).take(MAX_INVENTORY) {
                let slot = &mut settled[usize::from(item.iter().fold(0, |all, byte| all ^ byte))];
                if *slot != Some(item) {
                    let value = Value::Number(self.dtype.number(item));
                    *slot = rows.inventory.add(value, &rows.legend).then_some(item);
                }
            }
        }
        match rows.legend.lacks_walls() {
            true => Err(rows.walls_needed("these cells are numbers", None)),
            false => Ok(()),
        }
    }

    /// Whether the walls are exactly the items that are not zero, so that these need no decoding.
    pub fn is_verbatim(&self, items: &[u8], legend: &Legend) -> bool {
        let lists = |listing, byte: u8| {
            legend.listing == listing && legend.intervals().eq([Interval::only(byte.into())])
        };
        let is_binary =
            || with_isa!(self.isa, _simd => items.iter().fold(0, |all, item| all | item) <= 1);
        self.dtype.size == 1
            && legend.marks.is_empty()
            && !legend.has_weights
            && (lists(Listing::Free, 0)
                || lists(Listing::Walls, 1) && (self.dtype.kind == Kind::Bool || is_binary()))
    }

    /// Replaces `buffer` with the grids of `items`, up to the first that has a fault. Returns how
    /// many those are, and that fault.
    pub fn decode(
        &self,
        items: &[u8],
        legend: &Legend,
        buffer: &mut RunBuffer,
    ) -> (usize, Option<Problem>) {
        let (mut count, mut fault) = (items.len() / self.grid_bytes(), None);
        while count > 0 {
            let items = &items[..count * self.grid_bytes()];
            let Err(Fault { grid, problem }) = self.decode_all(items, legend, buffer) else {
                break;
            };
            (count, fault) = (grid, Some(problem));
        }
        (count, fault)
    }

    fn decode_all(
        &self,
        items: &[u8],
        legend: &Legend,
        buffer: &mut RunBuffer,
    ) -> Result<(), Fault> {
        let (cells, len) = (self.size.cells(), items.len() / self.dtype.size);
        let is_listed_wall = u8::from(legend.listing == Listing::Walls);
        let others_are_walls = legend.listing == Listing::Free && !legend.is_default;
        for plane in legend.used_planes().into_iter().filter(|&plane| plane != WALLS_BY_VALUE) {
            let byte = u8::from(plane == WALLS && others_are_walls);
            let plane = &mut buffer.planes[plane];
            plane.clear();
            memory::reserve(plane, len).map_err(Problem::Size)?;
            plane.resize(len, byte);
        }
        for interval in legend.intervals() {
            self.set_where(items, interval, &mut buffer.planes[WALLS], is_listed_wall);
        }
        if legend.has_weights && self.dtype.kind == Kind::Float {
            self.set_where(items, Interval::only(Number::INFINITY), &mut buffer.planes[WALLS], 1);
        }
        let mut found = Vec::new();
        for mark in &legend.marks {
            found.clear();
            found.resize(len, 0);
            if let Some(number) = mark.value.as_number() {
                self.set_where(items, Interval::only(number), &mut found, 1);
            }
            let lacks_it = |grid: &[u8]| mark.is_required && !grid.contains(&1);
            if let Some(grid) = found.chunks(cells).position(lacks_it) {
                return Err(Fault { grid, problem: Problem::MarkAbsent(mark.value.to_string()) });
            }
            buffer.planes[WALLS].iter_mut().zip(&found).for_each(|(cell, found)| *cell &= !found);
            for &plane in &mark.planes {
                buffer.planes[plane]
                    .iter_mut()
                    .zip(&found)
                    .for_each(|(cell, found)| *cell |= found);
            }
        }
        if legend.has_weights {
            let weights = buffer.weights.get_or_insert_default();
            self.weigh(items, legend, &buffer.planes[WALLS], weights)?;
        }
        Ok(())
    }

    /// Replaces `weights` with those of `items`, in the narrowest type that holds the free ones.
    fn weigh(
        &self,
        items: &[u8],
        legend: &Legend,
        walls: &[u8],
        weights: &mut WeightList,
    ) -> Result<(), Fault> {
        let stated = legend.marks.iter().filter_map(|mark| mark.value.as_number().zip(mark.weight));
        let stated: Vec<_> = stated.map(|(mark, weight)| (Interval::only(mark), weight)).collect();
        let first_above = |high: Number| {
            let mut is_fit = walls.to_vec();
            let fit =
                stated.iter().map(|&(mark, _)| mark).chain([Interval { low: 0.into(), high }]);
            fit.for_each(|interval| self.set_where(items, interval, &mut is_fit, 1));
            memchr::memchr(0, &is_fit)
        };
        let is_float = self.dtype.kind == Kind::Float;
        let are_bytes = self.dtype.size == 1 && self.dtype.kind != Kind::Signed
            || !is_float && first_above(u8::MAX.into()).is_none();
        if let Some(at) = (!are_bytes).then(|| first_above(Number::INFINITY)).flatten() {
            let (grid, cell) = (at / self.size.cells(), at % self.size.cells());
            let cell = Point::new(cell / self.size.columns(), cell % self.size.columns());
            let found = self.dtype.number(&items[at * self.dtype.size..]).to_string();
            return Err(Fault { grid, problem: Problem::Weight { cell, found } });
        }
        weights.load(self.dtype, items, are_bytes, legend)?;
        for (mark, weight) in stated {
            let mut found = vec![0; walls.len()];
            self.set_where(items, mark, &mut found, 1);
            memchr::memchr_iter(1, &found).for_each(|at| weights.set(at, weight));
        }
        Ok(())
    }

    /// Sets to `byte` each cell whose item is in `interval`.
    fn set_where(&self, items: &[u8], interval: Interval, cells: &mut [u8], byte: u8) {
        /// Cells compared at a time, into a buffer on the stack.
        const STRIP: usize = 4096;
        let mut found = [false; STRIP];
        with_isa!(self.isa, _simd => {
            for (items, cells) in items.chunks(STRIP * self.dtype.size).zip(cells.chunks_mut(STRIP)) {
                self.dtype.find(items, interval, &mut found);
                for (cell, &found) in cells.iter_mut().zip(&found) {
                    // An `if` here is not vectorised.
                    *cell ^= (*cell ^ byte) & u8::from(found).wrapping_neg();
                }
            }
        });
    }
}

/// A problem, and which of the grids in hand has it.
struct Fault {
    grid: usize,
    problem: Problem,
}

impl From<Problem> for Fault {
    fn from(problem: Problem) -> Self {
        Self { grid: 0, problem }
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
