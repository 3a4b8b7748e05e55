//! Reads a file of grids on many threads, with the same result as on one.
//!
//! Where each grid takes the same number of bytes, as in an array or while a
//! [template](super::text::template) matches, the file splits cleanly. Each worker then reads its own
//! chunk, and decodes and processes it while it is in cache. The first grid that does not fit ends
//! that, and the parser takes over from there. Its runs still go to all the threads.

use std::borrow::Borrow;
use std::fs::File;
use std::io::{Read, Seek};
use std::iter;
use std::num::NonZeroUsize;

use super::array::Array;
use super::cells::legend::Legend;
use super::reader::{Parser, Source};
use super::run::{Run, RunBuffer};
use super::text::template::{Scratch, Template};
use super::{ReadError, Reader};
use crate::base::chunks::Chunks;
use crate::base::ordered::run_in_order;
use crate::grid::Size;
use crate::grid::model::Encoding;

/// About how many bytes a worker takes at a time: with its results, they fit in its own cache.
const CHUNK: usize = 256 << 10;
/// A chunk has a multiple of this many grids if it can, so that they fill every vector.
const LANES: usize = 64;
/// Bytes that a template must have matched in a row before the rest of the file is tried on it.
const MIN_STREAK: u64 = 32 << 10;

impl<R: Read + Borrow<File> + Send> Reader<R> {
    /// Calls `work` on each run of the rest of the input, on up to `threads` threads, and `deliver`
    /// on the results in the order of the input.
    ///
    /// A result is a `T` that starts as `T::default()` and is used again as it was left, so that it
    /// can keep its buffers. `work` may see a run twice, or one past a fault, and that result is
    /// not delivered: so it should replace what its `T` holds, and do nothing else.
    ///
    /// # Errors
    ///
    /// The first error from `deliver`, or a fault in the input once all before it is delivered.
    pub fn map_runs<T: Default + Send, E: From<ReadError> + Send>(
        &mut self,
        threads: NonZeroUsize,
        work: impl Fn(Run<'_>, &mut T) + Sync,
        mut deliver: impl FnMut(&mut T) -> Result<(), E> + Send,
    ) -> Result<(), E> {
        let file: &File = self.input.scanner.source.borrow();
        let is_file = file.metadata().is_ok_and(|metadata| metadata.is_file());
        let mut may_split = is_file && self.input.scanner.is_verbatim();
        while self.parser.ending.is_none() {
            self.stream(threads, may_split, &work, &mut deliver)?;
            if self.parser.ending.is_none() {
                may_split = self.split(threads, &work, &mut deliver)?;
            }
        }
        Ok(self.parser.end()?)
    }

    /// Reads in order, until the input ends or, if it `may_split`, its grids are of one length.
    fn stream<T: Default + Send, E: Send>(
        &mut self,
        threads: NonZeroUsize,
        may_split: bool,
        work: &(impl Fn(Run<'_>, &mut T) + Sync),
        deliver: &mut (impl FnMut(&mut T) -> Result<(), E> + Send),
    ) -> Result<(), E> {
        let Self { input, parser } = self;
        // A map at the start changes the legend, but not its starts and goals.
        let legend = parser.rows.legend.clone();
        let mut is_first = true;
        let jobs = iter::from_fn(|| {
            let goes_on =
                std::mem::take(&mut is_first) || !may_split || Records::of(parser).is_none();
            goes_on.then(|| parser.next_runs(input))?
        });
        let work = |mut runs: Vec<RunBuffer>, (results, len): &mut (Vec<T>, usize)| {
            *len = runs.len();
            results.resize_with(results.len().max(*len), T::default);
            runs.iter_mut()
                .zip(results)
                .for_each(|(buffer, result)| buffer.lend(&legend, None, |run| work(run, result)));
        };
        run_in_order(
            jobs,
            threads,
            || &work,
            |(results, len)| results[..*len].iter_mut().try_for_each(&mut *deliver),
        )
    }

    /// Reads on all threads for as long as the grids are of one length. Returns whether it stopped
    /// before the file or the count ran out.
    fn split<T: Default + Send, E: From<ReadError> + Send>(
        &mut self,
        threads: NonZeroUsize,
        work: &(impl Fn(Run<'_>, &mut T) + Sync),
        deliver: &mut (impl FnMut(&mut T) -> Result<(), E> + Send),
    ) -> Result<bool, E> {
        let Some((records, remaining)) = Records::of(&self.parser) else { return Ok(true) };
        let (scanner, legend) = (&mut self.input.scanner, &self.parser.rows.legend);
        let mut file: &File = scanner.source.borrow();
        let start = file.stream_position().map_err(ReadError::from)? - scanner.rest().len() as u64;
        let (each, end) = (records.len(), file.metadata().map_err(ReadError::from)?.len());
        let available = remaining.min(end.saturating_sub(start) / each as u64);
        let per_chunk = (CHUNK / each).max(1);
        let per_chunk = if per_chunk > LANES { per_chunk / LANES * LANES } else { per_chunk };
        let chunks =
            Chunks { file, start, len: available * each as u64, chunk: per_chunk * each, threads };

        let (count, outcome) = chunks.map_records(
            each,
            |chunk, slot: &mut Slot<T>| records.process(chunk.bytes(), legend, slot, work),
            |slot| deliver(&mut slot.result),
            |error| ReadError::from(error).into(),
        );
        if let Err(error) = outcome {
            self.parser.done += count;
            self.parser.ending = Some(Ok(()));
            return Err(error);
        }
        match records {
            Records::Text(template) => scanner.skip_unread(&template.text, template.lines, count),
            Records::Array(_) => scanner.skip_unread(&[0], 0, count * each as u64),
        }
        self.parser.done += count;
        self.parser.reported += count * each as u64;
        if let Source::Text(text) = &mut self.parser.source {
            text.forget_template(self.parser.done);
        }
        Ok(count < available)
    }
}

/// Grids that each take the same number of bytes.
#[derive(Clone, Copy)]
enum Records<'a> {
    Text(&'a Template),
    Array(&'a Array),
}

/// What a worker makes of one chunk.
#[derive(Default)]
struct Slot<T> {
    buffer: Option<RunBuffer>,
    scratch: Scratch,
    result: T,
}

impl<'a> Records<'a> {
    /// What the next grids seem to be, and how many there may be.
    fn of(parser: &'a Parser) -> Option<(Self, u64)> {
        match &parser.source {
            Source::Text(text) => {
                let template = text.template.as_ref()?;
                let is_proven = text.streak * template.text.len() as u64 >= MIN_STREAK;
                is_proven.then(|| (Self::Text(template), text.remaining(parser.done)))
            }
            // Each worker keeps several chunks, so large grids are read one at a time.
            Source::Array(array) => (!array.is_fortran && array.grid_bytes() <= 4 * CHUNK)
                .then(|| (Self::Array(array), array.count - parser.done)),
            #[cfg(feature = "images")]
            Source::Image(_) => None,
        }
    }

    fn len(self) -> usize {
        match self {
            Self::Text(template) => template.text.len(),
            Self::Array(array) => array.grid_bytes(),
        }
    }

    fn shape(self) -> (Size, Encoding) {
        match self {
            Self::Text(template) => (template.size, Encoding::Bits),
            Self::Array(array) => (array.size, Encoding::Bytes),
        }
    }

    /// Runs `work` on the grids that fit, from the start of `bytes`, and counts them.
    fn process<T>(
        self,
        bytes: &[u8],
        legend: &Legend,
        slot: &mut Slot<T>,
        work: impl Fn(Run<'_>, &mut T),
    ) -> usize {
        let (size, encoding) = self.shape();
        let buffer =
            slot.buffer.get_or_insert_with(|| RunBuffer::new(size, encoding, legend.planes));
        let mut walls = None;
        let count = match self {
            Self::Text(template) => template.decode(bytes, buffer, &mut slot.scratch),
            Self::Array(array) if array.is_verbatim(bytes, legend) => {
                walls.insert(bytes).len() / self.len()
            }
            Self::Array(array) => array.decode(bytes, legend, buffer).0,
        };
        if count > 0 {
            buffer.input_bytes = (count * self.len()) as u64;
            buffer.lend(legend, walls, |run| work(run, &mut slot.result));
        }
        count
    }
}
