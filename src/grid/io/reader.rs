//! Reads the grids of any input as a stream.

use std::fmt;
use std::io::Read;
use std::iter;
use std::sync::Arc;

use super::array::Array;
use super::cells::legend::{GOALS, Legend, STARTS, WALLS};
use super::cells::rows::Rows;
use super::error::at_byte;
#[cfg(feature = "images")]
use super::image::Images;
use super::layout::sample::Sample;
use super::lines::{Input, Lines};
use super::note::Notes;
use super::run::{Run, RunBuffer};
use super::signature::{self, Format};
use super::text::TextSource;
use super::{Layout, Note, Problem, ReadError, ReadOptions, Reading};
use crate::base::text::scanner::Scanner;
use crate::grid::{Grid, Size};

/// The most grids that are read one by one before they are handed out.
const MAX_STEPS: usize = 1024;

/// The grids of one input, in order, in memory that does not grow with their number.
///
/// Every grid before a fault is handed out, and then the error. A reader does not wait for more
/// input while it has a whole grid in hand, unless it has the start of the next as well.
///
/// ```
/// use wallfall::grid::Rules;
/// use wallfall::grid::io::ReadOptions;
///
/// let text = "2 2\n..\n#.\n1 3\n.#.\n0 0\n";
/// let (rules, mut all) = (Rules::default(), Vec::new());
/// ReadOptions::new().many(true).reader(text.as_bytes())?.for_each_run(|run| {
///     let mut distances = vec![0; run.walls.len()];
///     run.batch(&rules).distance(&mut distances)?;
///     Ok::<_, Box<dyn std::error::Error>>(all.extend(distances))
/// })?;
/// assert_eq!(all, [2, -1]);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct Reader<R> {
    pub(super) input: Lines<R>,
    pub(super) parser: Parser,
}

/// All of a reader that does not depend on its source's type.
pub(super) struct Parser {
    pub source: Source,
    pub rows: Rows,
    /// How many grids have been read.
    pub done: u64,
    /// How the input ends, once that is known. An error waits here behind the grids before it.
    pub ending: Option<Result<(), ReadError>>,
    /// How many bytes of the input have been counted in runs.
    pub reported: u64,
    notes: Notes,
    is_many: bool,
    has_frames: bool,
    has_compact_ends: bool,
    unused_marks: [Option<String>; 2],
}

pub(super) enum Source {
    Text(Box<TextSource>),
    Array(Array),
    #[cfg(feature = "images")]
    Image(Images),
}

impl<R: Read> Reader<R> {
    pub(super) fn new(options: &ReadOptions, source: R) -> Result<Self, ReadError> {
        let mut input = Lines { scanner: Scanner::new(source) };
        Ok(Self { parser: Parser::new(options, &mut input)?, input })
    }

    /// Calls `each` on every run of the rest of the input.
    ///
    /// # Errors
    ///
    /// The first error from `each`, or a fault in the input.
    pub fn for_each_run<E: From<ReadError>>(
        &mut self,
        mut each: impl FnMut(Run<'_>) -> Result<(), E>,
    ) -> Result<(), E> {
        while let Some(mut runs) = self.parser.next_runs(&mut self.input) {
            let legend = &self.parser.rows.legend;
            runs.iter_mut().try_for_each(|buffer| buffer.lend(legend, None, &mut each))?;
        }
        Ok(self.parser.end()?)
    }

    /// Reads the input's only grid, or all its frames.
    ///
    /// # Errors
    ///
    /// As for [`ReadOptions::read`].
    pub fn read_one(&mut self) -> Result<Reading, ReadError> {
        let mut cells = self.parser.only_grid(&mut self.input)?;
        let water = match &mut self.parser.source {
            Source::Text(text) => text.water.take(),
            _ => None,
        };
        let legend = &self.parser.rows.legend;
        let mut grid =
            Grid::try_solid(cells.size).map_err(|error| at_byte(0, Problem::Size(error)))?;
        grid.fill(cells.view(&cells.planes[WALLS]), 0);
        let fixed_walls = legend.has_fixed_walls.then_some(&grid);
        let [starts, goals] = [STARTS, GOALS].map(|plane| {
            if self.parser.has_compact_ends && cells.is_crowded(plane) {
                cells.add_places(plane, legend);
                return Vec::new();
            }
            let listed = cells.first_ends(plane, legend, fixed_walls);
            cells.planes[plane] = Vec::new();
            listed
        });
        if !self.parser.has_frames {
            cells.planes[WALLS] = Vec::new();
        }
        Ok(Reading { grid, starts, goals, water, notes: self.notes(), cells })
    }

    /// The layout of `text`, which is all of the input, and the cells of its grids.
    pub(super) fn sniff(mut self, text: &str) -> Result<(Layout, Vec<&str>), ReadError> {
        self.parser.rows.keep_all_spans();
        let mut sizes = Vec::new();
        self.for_each_run(|run| -> Result<(), ReadError> {
            sizes.extend(iter::repeat_n(run.walls.size(), run.walls.len()));
            Ok(())
        })?;
        let (Source::Text(source), [_, ..]) = (&self.parser.source, &sizes[..]) else {
            return Err(at_byte(0, Problem::NoGrid));
        };
        let spans = self.parser.rows.spans.iter().flatten();
        let cells: Vec<_> = spans.map(|span| span.start as usize..span.end as usize).collect();
        let sample = Sample {
            text,
            sizes: &sizes,
            cells: &cells,
            is_many: source.sniffer.is_many,
            has_labels: source.layout.skip_columns > Some(0),
            count_end: source.sniffer.count.map(|count| count.end as usize),
            is_terminated: source.sniffer.state.is_terminated,
        };
        let learnt = sample.layout(source.layout.clone()).zip(sample.symbols());
        // The guess might not be made again for a grid of another size.
        let learnt = learnt.filter(|(layout, _)| !source.sniffer.has_guessed_index(layout));
        learnt.ok_or_else(|| at_byte(0, Problem::UnevenSample))
    }
}

impl<R> Reader<R> {
    /// Whether the input is taken as many grids, however many it turns out to have.
    pub fn is_many(&self) -> bool {
        self.parser.is_many
    }

    /// How many grids there are, and their size, if the input is an array.
    pub fn shape(&self) -> Option<(u64, Size)> {
        let Source::Array(array) = &self.parser.source else { return None };
        Some((array.count, array.size))
    }

    /// How many grids have been read. After a fault, that is the index of the grid that has it.
    pub fn grids_read(&self) -> u64 {
        self.parser.done
    }

    /// What has been decided without asking, so far.
    pub fn notes(&self) -> Vec<Note> {
        let Parser { source, rows, notes, done, .. } = &self.parser;
        let text = if let Source::Text(text) = source { Some(text) } else { None };
        let usual = text.map_or("", |text| text.usual_walls());
        let count = text.and_then(|text| text.sniffer.doubt(*done));
        let of_cells = rows.inventory.notes(&rows.legend, usual).filter(|_| *done > 0);
        notes.0.iter().cloned().chain(count).chain(of_cells).collect()
    }

    /// What seems to mark the start, and the goal, in the first grid, where the options name none.
    pub fn unused_marks(&self) -> (Option<&str>, Option<&str>) {
        let [start, goal] = &self.parser.unused_marks;
        (start.as_deref(), goal.as_deref())
    }
}

impl Source {
    fn open(
        options: &ReadOptions,
        input: &mut Input,
        rows: &mut Rows,
        notes: &mut Notes,
    ) -> Result<Self, ReadError> {
        let refuse = |what| Err(at_byte(0, Problem::NotAGrid(what)));
        match signature::format(input, &options.layout)? {
            Format::Text => {
                input.scanner.detect_encoding()?;
                Ok(Self::Text(Box::new(TextSource::new(options))))
            }
            Format::Npy => Array::new(input, rows, notes).map(Self::Array),
            #[cfg(feature = "images")]
            format @ (Format::Png | Format::Pnm) => Ok(Self::Image(Images {
                format,
                is_two_tone: rows.legend.lacks_walls(),
                is_many: options.many || options.frames,
            })),
            #[cfg(not(feature = "images"))]
            Format::Png | Format::Pnm => refuse("an image, which needs the feature `images`"),
            Format::Foreign(name) => refuse(name),
        }
    }
}

impl Parser {
    fn new(options: &ReadOptions, input: &mut Input) -> Result<Self, ReadError> {
        let mut rows = Rows::new(Legend::new(options, ".").map_err(|problem| at_byte(0, problem))?);
        let mut notes = Notes::default();
        let source = Source::open(options, input, &mut rows, &mut notes)?;
        let is_stack = matches!(&source, Source::Array(array) if array.is_many);
        Ok(Self {
            source,
            rows,
            done: 0,
            ending: None,
            reported: 0,
            notes,
            is_many: (options.many || is_stack) && !options.frames,
            has_frames: options.frames,
            has_compact_ends: options.compact_ends,
            unused_marks: [None, None],
        })
    }

    /// The input's only grid. If it has frames, the walls of the later ones follow its own.
    fn only_grid(&mut self, input: &mut Input) -> Result<RunBuffer, ReadError> {
        let mut kept = Vec::new();
        while self.has_frames || self.done < 2 {
            let Some(runs) = self.next_runs(input) else { break };
            for mut run in runs {
                run.drop_all_but_walls_from(usize::from(kept.is_empty()));
                run.move_to(&mut kept).map_err(|problem| at_byte(0, problem))?;
            }
        }
        self.end()?;
        if self.done > 1 && !self.has_frames {
            return Err(at_byte(0, Problem::SeveralGrids));
        }
        kept.pop().ok_or_else(|| at_byte(0, Problem::NoGrid))
    }

    /// The grids that can be had from one read, or else the next grid; `None` at the end or a fault.
    pub fn next_runs(&mut self, input: &mut Input) -> Option<Vec<RunBuffer>> {
        let mut runs = Vec::new();
        self.advance(input, &mut runs);
        let bytes_read = input.scanner.bytes_read();
        for _ in 1..MAX_STEPS {
            // To go on could mean waiting for a pipe, with grids in hand.
            let may_wait = input.scanner.bytes_read() != bytes_read
                || input.scanner.rest().iter().all(u8::is_ascii_whitespace);
            if self.ending.is_some() || may_wait || runs.last().is_some_and(RunBuffer::is_full) {
                break;
            }
            self.advance(input, &mut runs);
        }
        let scanner = &input.scanner;
        let total =
            if scanner.is_verbatim() { scanner.position().offset } else { scanner.bytes_read() };
        runs.first_mut()?.input_bytes = total.saturating_sub(self.reported);
        self.reported = total;
        Some(runs)
    }

    /// Takes a [`step`](Self::step), unless the input has ended, and keeps account of it.
    fn advance(&mut self, input: &mut Input, runs: &mut Vec<RunBuffer>) {
        if self.ending.is_some() {
            return;
        }
        let is_first = self.done == 0;
        match self.step(input, runs) {
            Ok(0) => self.ending = Some(Ok(())),
            Ok(count) => self.done += count,
            Err(error) => self.ending = Some(Err(error)),
        }
        if is_first {
            self.unused_marks = self.rows.inventory.unused_marks(&self.rows.legend);
            if let Some(frame) = runs.first().filter(|_| self.has_frames) {
                Arc::make_mut(&mut self.rows.legend).expect_frames(frame.size);
            }
        }
    }

    /// Adds one grid or more to `runs`, and counts them; none at the end.
    fn step(&mut self, input: &mut Input, runs: &mut Vec<RunBuffer>) -> Result<u64, ReadError> {
        match &mut self.source {
            Source::Text(text) => {
                text.read(input, &mut self.rows, &mut self.notes, runs, self.done)
            }
            Source::Array(array) => array.read(input, &mut self.rows, runs, self.done),
            #[cfg(feature = "images")]
            Source::Image(images) => {
                images.read(input, &mut self.rows, &mut self.notes, runs, self.done)
            }
        }
    }

    /// The fault that ended the input, once. Nothing is read afterwards.
    pub fn end(&mut self) -> Result<(), ReadError> {
        self.ending.replace(Ok(())).unwrap_or(Ok(()))
    }
}

impl<R> fmt::Debug for Reader<R> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Reader").field("grids_read", &self.parser.done).finish_non_exhaustive()
    }
}
