//! Finds the grids of a text among what surrounds them, and hands each to the reader for its form.

use super::error::syntax;
use super::legend::Legend;
use super::lines::{Input, Line, fault_on_line};
use super::literal::{self, Literal};
use super::note::Notes;
use super::plain::{self, Extent, FirstLine, Preamble, Preview, SizeLine};
use super::rows::Rows;
use super::{Problem, ReadError, ReadOptions, map};
use crate::grid::Grid;

/// How many lines above one grid may each be held against the lines below, as a title is.
const MAX_TITLES: usize = 8;

#[derive(Debug)]
pub(super) struct Document {
    options: ReadOptions,
    pub state: State,
    /// How many grids a count line has promised.
    pub promised: Option<u64>,
    /// Of the last map.
    pub water: Option<Grid>,
}

/// All that decides how the next grid is read.
#[derive(Clone, Debug, Default, PartialEq)]
pub(super) struct State {
    /// Settled by the first grid.
    pub form: Option<Form>,
    /// From a spreadsheet's `sep=` line.
    delimiter: Option<char>,
    literal: Literal,
    /// Whether a `0 0` has ended the grids.
    is_terminated: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Form {
    /// Rows, up to a blank line.
    Bare,
    /// A size line, then that many rows.
    Sized,
    Literal,
    Map,
}

impl Document {
    pub fn new(options: &ReadOptions) -> Self {
        Self { options: options.clone(), state: State::default(), promised: None, water: None }
    }

    /// Reads the next grid into `rows`, after `done` others, and gives the line that it starts on.
    pub fn next_grid(
        &mut self,
        input: &mut Input,
        rows: &mut Rows,
        notes: &mut Notes,
        done: u64,
    ) -> Result<Option<u64>, ReadError> {
        let mut finder = Finder {
            document: self,
            input,
            rows,
            notes,
            done,
            size: None,
            last_remark: None,
            titles: 0,
        };
        loop {
            match finder.step()? {
                Step::Passed => {}
                Step::Grid(line) => {
                    let check =
                        |size: &SizeLine| size.check(finder.rows.count, finder.rows.columns());
                    return finder.size.as_ref().map_or(Ok(()), check).map(|()| Some(line));
                }
                Step::End => return finder.check_end().map(|()| None),
            }
        }
    }

    pub fn is_many(&self) -> bool {
        self.options.many
    }

    /// Whether a grid of this form may come next. The first settles the form of all.
    fn adopt(&mut self, form: Form) -> bool {
        *self.state.form.get_or_insert(form) == form
    }

    /// What is wrong with a grid after the last.
    fn extra_grid(&self) -> Problem {
        match self.options.many {
            false => Problem::SeveralGrids,
            true if self.state.is_terminated => {
                syntax("nothing after the zeros that end the grids")
            }
            true => syntax("no more grids than the count says"),
        }
    }

    /// What is wrong with a line after the last grid.
    fn trailing_text(&self) -> Problem {
        match self.state.form {
            Some(Form::Literal) => syntax("nothing after the matrix"),
            Some(Form::Bare | Form::Sized) if !self.options.many => Problem::Interrupted,
            _ => self.extra_grid(),
        }
    }

    /// What is wrong with a grid that is not written as the first was.
    fn mismatch(&self) -> Problem {
        syntax(match self.state.form {
            Some(Form::Sized) => "a size line, as before the first grid",
            Some(Form::Literal) => "a matrix, like the first grid",
            _ => "rows, like those of the first grid",
        })
    }
}

/// Finds one grid, and remembers what stood above it.
struct Finder<'a, 'b> {
    document: &'a mut Document,
    input: &'a mut Input<'b>,
    rows: &'a mut Rows,
    notes: &'a mut Notes,
    done: u64,
    size: Option<SizeLine>,
    last_remark: Option<u64>,
    titles: usize,
}

enum Step {
    /// Something that is no grid.
    Passed,
    /// A grid that starts on this line.
    Grid(u64),
    End,
}

impl Finder<'_, '_> {
    /// Whether there may be no more grids.
    fn is_full(&self) -> bool {
        let Document { options, state, promised, .. } = &*self.document;
        !options.many && self.done == 1 || *promised == Some(self.done) || state.is_terminated
    }

    fn step(&mut self) -> Result<Step, ReadError> {
        let (is_full, many) = (self.is_full(), self.document.is_many());
        let state = &mut self.document.state;
        let takes_literal = matches!(state.form, None | Some(Form::Literal));
        if state.literal.is_open() || takes_literal && literal::is_next(self.input)? {
            return self.literal();
        }
        let Some(line) = self.input.next()? else { return Ok(Step::End) };
        let (start, legend) = (line.start(), &self.rows.legend);
        let may_be_row = || !is_full && self.titles < MAX_TITLES && plain::may_be_row(line, legend);
        let may_end = many && state.form == Some(Form::Sized) && !state.is_terminated;
        if plain::is_blank(line, legend) && !may_be_row() {
            return Ok(Step::Passed);
        } else if self.size.is_none()
            && matches!(state.form, None | Some(Form::Map))
            && map::starts_map(line)
        {
            return if is_full {
                Err(line.fault(0, self.document.extra_grid()))
            } else {
                self.map(start.line)
            };
        } else if let Some(delimiter) = delimiter(line).filter(|_| self.done == 0) {
            state.delimiter = Some(delimiter).filter(|c| !" \t,;".contains(*c));
        } else if plain::is_remark(line, legend) {
            self.remark(start.line);
        } else if may_end && self.size.is_none() && SizeLine::is_terminator(line) {
            state.is_terminated = true;
        } else if is_full || state.form == Some(Form::Map) {
            return Err(line.fault(0, self.document.trailing_text()));
        } else {
            let numbers =
                (self.size.is_none() && state.form != Some(Form::Bare)).then(|| SizeLine::of(line));
            let may_be_none = many
                && state.form.is_none()
                && self.size.is_none()
                && SizeLine::is_terminator(line);
            self.input.put_back(start);
            if may_be_none && self.is_lone_terminator()? {
                self.document.state.is_terminated = true;
            } else if !numbers.flatten().map_or(Ok(false), |numbers| self.size_or_count(numbers))? {
                return self.plain_rows();
            }
            self.input.next()?;
        }
        Ok(Step::Passed)
    }

    /// Whether the zeros on the next line say that there are no grids: nothing follows them, and
    /// the cells are not known to be digits.
    fn is_lone_terminator(&mut self) -> Result<bool, ReadError> {
        let (line, legend) = (self.input.scanner.position().line, &self.rows.legend);
        let is_alone = Preview::of(self.input, 1, Extent::Rows(1), legend)?.lines.is_empty();
        if is_alone && legend.mentions_digits() {
            self.notes.guess(line, "these zeros as a grid, not as the end of the grids");
        }
        Ok(is_alone && !legend.mentions_digits())
    }

    fn remark(&mut self, line: u64) {
        self.notes.remark(line);
        (self.last_remark, self.rows.offsets) = (Some(line), None);
    }

    fn literal(&mut self) -> Result<Step, ReadError> {
        let refusal = self.is_full().then(|| self.document.extra_grid());
        let context = literal::Context { many: self.document.is_many(), done: self.done, refusal };
        self.document.adopt(Form::Literal);
        let line =
            self.document.state.literal.next_matrix(self.input, self.rows, self.notes, context)?;
        Ok(line.map_or(Step::Passed, Step::Grid))
    }

    fn map(&mut self, line: u64) -> Result<Step, ReadError> {
        if self.document.state.form.replace(Form::Map).is_none() {
            let legend = Legend::new(&self.document.options, map::FREE);
            *self.rows = Rows::new(legend.expect("the options made a legend before"));
        }
        self.document.water = map::read_map(self.input, self.rows)?;
        Ok(Step::Grid(line))
    }

    /// Takes the numbers on the next line as a size or a count, unless they are a row.
    fn size_or_count(&mut self, numbers: SizeLine) -> Result<bool, ReadError> {
        let (many, legend) = (self.document.is_many(), &self.rows.legend);
        let is_first = self.document.state.form.is_none();
        if is_first && !numbers.is_above_blanks(self.input, legend)? {
            if many && self.document.promised.is_none() && numbers.is_count(self.input, legend)? {
                self.document.promised = Some(numbers.sides.0 as u64);
                return Ok(true);
            }
            let extent = if many { Extent::Rows(1) } else { Extent::Input };
            if !numbers.is_size(
                &Preview::of(self.input, 1, extent, legend)?,
                !many,
                legend,
                self.notes,
            )? {
                return Ok(false);
            }
        }
        numbers.check_limits()?;
        self.size = Some(numbers);
        Ok(true)
    }

    /// Reads the rows that start on the next line, unless that turns out to be a title or a gap.
    fn plain_rows(&mut self) -> Result<Step, ReadError> {
        let (line, extent) = (self.input.scanner.position().line, self.extent()?);
        let (state, legend) = (&self.document.state, &self.rows.legend);
        let preview = Preview::of(self.input, 0, extent, legend)?;
        let above = Preamble {
            delimiter: state.delimiter,
            size: self.size.as_ref(),
            extent,
            follows_remark: self.last_remark == Some(line - 1),
            may_have_title: self.titles < MAX_TITLES
                && !matches!(extent, Extent::Rows(_))
                && state.form != Some(Form::Literal),
        };
        let form = if self.size.is_some() { Form::Sized } else { Form::Bare };
        match FirstLine::of(&preview.lines, above, legend, self.notes) {
            FirstLine::Title => self.remark(line),
            FirstLine::Blank => self.rows.offsets = None,
            FirstLine::Quoted if self.document.adopt(Form::Literal) => {
                return literal::read_quoted_rows(self.input, self.rows).map(|()| Step::Grid(line));
            }
            FirstLine::Row(format) if self.document.adopt(form) => {
                format.read(self.input, extent, self.rows, self.notes)?;
                if self.rows.count == 0 {
                    return Err(fault_on_line(line, Problem::NoGrid));
                } else if (extent, self.done, self.rows.count) == (Extent::BlankLine, 0, 1) {
                    self.notes.guess(line, "one row before a blank line as a whole grid");
                }
                return Ok(Step::Grid(line));
            }
            FirstLine::Quoted | FirstLine::Row(_) => {
                return Err(preview.lines[0].fault(0, self.document.mismatch()));
            }
        }
        self.titles += 1;
        self.input.next().map(|_| Step::Passed)
    }

    /// Where the grid that starts on the next line ends.
    fn extent(&mut self) -> Result<Extent, ReadError> {
        match &self.size {
            _ if !self.document.is_many() => Ok(Extent::Input),
            None => Ok(Extent::BlankLine),
            Some(size) => self.input.look_ahead(|input| {
                let height =
                    input.next()?.and_then(|row| size.height_above(row, &self.rows.legend));
                Ok(Extent::Rows(height.unwrap_or(size.sides.0)))
            }),
        }
    }

    /// That the input may end here.
    fn check_end(&self) -> Result<(), ReadError> {
        let may_be_empty = self.document.is_many() && self.last_remark.is_none();
        let problem = match (&self.size, self.document.promised) {
            (Some(size), _) => return size.check(0, 0),
            (_, Some(expected)) if self.done < expected => {
                Problem::TooFewGrids { expected, found: self.done }
            }
            _ if self.done == 0 && !may_be_empty => Problem::NoGrid,
            _ => return Ok(()),
        };
        Err(self.input.fault_at_end(problem))
    }
}

/// The character that a spreadsheet's `sep=;` names.
fn delimiter(line: Line) -> Option<char> {
    match line.text {
        [b's', b'e', b'p', b'=', byte, padding @ ..] if padding.iter().all(|pad| pad == byte) => {
            Some(char::from(*byte)).filter(|c| c.is_ascii() && !c.is_alphanumeric())
        }
        _ => None,
    }
}
