//! Guesses the [`Layout`] of a text's next grid. Every guess about text is made here.
//!
//! The sniffer passes what stands above the grid: remarks, a title, a count, a size. It then looks
//! ahead at the grid's lines, and reads none of them as a row. Each guess that could move a cell
//! leaves a note, with the layout that would overrule it.

mod edges;
mod floor;
mod labels;
mod literal;
mod numbers;
mod preview;
mod rows;
mod search;
mod separator;
mod size_line;
mod title;

use self::search::Search;
use self::size_line::SizeLine;
use super::cells::legend::Legend;
use super::error::syntax;
use super::layout::Form;
use super::lines::Input;
use super::note::{Note, Notes};
use super::{Layout, Problem, ReadError};

#[derive(Debug)]
pub(super) struct Sniffer {
    pub is_many: bool,
    pub state: State,
    pub count: Option<Count>,
    /// The first row of the first grid, as long as it could be a count line after all.
    count_like_row: Option<CountLikeRow>,
    above: Above,
}

/// All that earlier grids decide about the next.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct State {
    /// What the caller has stated, and a spreadsheet's `sep=` line.
    pub stated: Layout,
    /// Settled by the first grid.
    series: Option<Series>,
    /// Whether the first grid had no labels, and was no column of long numbers. Then none is.
    numbers_are_cells: bool,
    /// Whether a `0 0` has ended the grids.
    pub is_terminated: bool,
}

/// What a count line has promised.
#[derive(Clone, Copy, Debug)]
pub(super) struct Count {
    pub grids: u64,
    /// The offset at which that line ends.
    pub end: u64,
}

/// How the grids of a text are set apart.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Series {
    /// Rows, up to a blank line.
    Bare,
    /// A size line, then that many rows.
    Sized,
    Literals,
    Maps,
}

/// What has been passed since the last grid.
#[derive(Debug, Default)]
struct Above {
    size: Option<SizeLine>,
    last_remark: Option<u64>,
    titles: usize,
}

#[derive(Clone, Copy, Debug)]
struct CountLikeRow {
    line: u64,
    count: u64,
    /// How many rows stand under it, once they have been read.
    rows_below: usize,
}

impl Sniffer {
    pub fn new(stated: &Layout, is_many: bool) -> Self {
        let stated = stated.clone();
        let state = State { stated, series: None, numbers_are_cells: false, is_terminated: false };
        Self { is_many, state, count: None, count_like_row: None, above: Above::default() }
    }

    /// Moves to the start of the grid that follows `done` others, and gives its layout.
    pub fn next(
        &mut self,
        input: &mut Input,
        legend: &Legend,
        notes: &mut Notes,
        done: u64,
    ) -> Result<Option<Layout>, ReadError> {
        while input.scanner.position().line <= self.state.stated.skip_lines && input.skip_line()? {}
        Search { sniffer: self, input, legend, notes, done }.run()
    }

    /// Whether a text with other cells, and all else the same, would be given `layout` too.
    pub fn is_repeatable(&self, layout: &Layout) -> bool {
        let is_plain = match layout.form {
            _ if layout.strict => true,
            Form::Table(table) => {
                self.state.numbers_are_cells
                    && table.floor.is_none()
                    && table.header.or(table.rule).is_none()
                    && !self.has_guessed_index(layout)
            }
            Form::Literal => true,
            Form::Quoted | Form::Map => false,
        };
        is_plain && self.above.last_remark.is_none() && self.above.titles == 0
    }

    /// Whether `layout` drops a column that nobody has said to skip.
    pub fn has_guessed_index(&self, layout: &Layout) -> bool {
        self.state.stated.skip_columns.is_none() && layout.skip_columns > Some(0)
    }

    /// Holds the grid that was read after `done` others against what stood above it.
    pub fn confirm(&mut self, rows: usize, columns: usize, done: u64) -> Result<(), ReadError> {
        self.count_like_row = self.count_like_row.and_then(|row| match done {
            0 => Some(CountLikeRow { rows_below: rows - 1, ..row }),
            _ => (row.rows_below == rows).then_some(row),
        });
        std::mem::take(&mut self.above).size.map_or(Ok(()), |size| size.check(rows, columns))
    }

    /// The doubt of a first grid that has one more row than all the `done` - 1 after it.
    pub fn doubt(&self, done: u64) -> Option<Note> {
        let CountLikeRow { line, .. } =
            self.count_like_row.filter(|row| row.count == done && done > 1)?;
        let took = "this as a row of the first grid, though it may be the count of grids";
        Some(Note::guess(line, took, Layout::new().skip_lines(line)))
    }

    /// What is wrong with another grid after `done`, if there may be none.
    pub fn refusal(&self, done: u64) -> Option<Problem> {
        match self.count {
            _ if !self.is_many => (done == 1).then_some(Problem::SeveralGrids),
            _ if self.state.is_terminated => {
                Some(syntax("nothing after the zeros that end the grids"))
            }
            Some(count) if count.grids == done => Some(syntax("no more grids than the count says")),
            _ => None,
        }
    }

    /// Whether a grid of this series may come next. The first settles that of all.
    fn adopt(&mut self, series: Series) -> bool {
        *self.state.series.get_or_insert(series) == series
    }

    /// What is wrong with a line that is not written as the first grid was.
    fn mismatch(&self) -> Problem {
        syntax(match self.state.series {
            Some(Series::Sized) => "a size line, as before the first grid",
            Some(Series::Literals) => "a matrix, like the first grid",
            _ => "rows, like those of the first grid",
        })
    }
}
