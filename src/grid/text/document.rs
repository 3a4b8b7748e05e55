//! Finds the grids of a text among what surrounds them, and hands each to the reader for its form.

use super::error::syntax;
use super::legend::Legend;
use super::lines::{Input, Line, fault_on_line};
use super::literal::{self, Literal};
use super::note::Notes;
use super::plain::{self, Extent, Opening, Preamble, SizeLine, Survey};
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
        let many = self.options.many;
        let is_full = !many && done == 1 || self.promised == Some(done) || self.state.is_terminated;
        let mut size: Option<SizeLine> = None;
        let (mut last_remark, mut titles) = (None, 0);
        loop {
            let takes_literal = matches!(self.state.form, None | Some(Form::Literal));
            if self.state.literal.is_open() || takes_literal && literal::is_next(input)? {
                self.state.form = Some(Form::Literal);
                let context =
                    literal::Context { many, refusal: is_full.then(|| self.surplus()), done };
                match self.state.literal.next_matrix(input, rows, notes, context)? {
                    Some(line) => return check_size(size, rows, line),
                    None => continue,
                }
            }
            let Some(line) = input.next()? else { break };
            let (start, legend) = (line.start(), &rows.legend);
            let is_blank = plain::is_blank(line, legend);
            if is_blank && (is_full || titles >= MAX_TITLES || !plain::may_be_row(line, legend)) {
                continue;
            } else if size.is_none() && map::starts_map(line) && self.takes(Form::Map) {
                if is_full {
                    return Err(line.fault(0, self.surplus()));
                } else if self.state.form.replace(Form::Map).is_none() {
                    *rows =
                        Rows::new(Legend::new(&self.options, map::FREE).expect("it was before"));
                }
                self.water = map::read_map(input, rows)?;
                return Ok(Some(start.line));
            } else if let Some(delimiter) = delimiter(line).filter(|_| done == 0) {
                self.state.delimiter = Some(delimiter).filter(|c| !" \t,;".contains(*c));
                continue;
            } else if plain::is_remark(line, legend) {
                notes.remark(line.number);
                (last_remark, rows.offsets) = (Some(line.number), None);
                continue;
            } else if many && size.is_none() && self.ends_at(line, done) {
                self.state.is_terminated = true;
                return self.next_grid(input, rows, notes, done);
            } else if is_full || self.state.form == Some(Form::Map) {
                return Err(line.fault(0, self.intrusion(line)));
            }

            let candidate = SizeLine::of(line).filter(|_| size.is_none());
            input.put_back(start);
            if let Some(candidate) = candidate.filter(|_| self.state.form != Some(Form::Bare)) {
                if self.state.form.is_none() && many && self.is_count(&candidate, input, legend)? {
                    self.promised = Some(candidate.sides.0 as u64);
                    input.next()?;
                    continue;
                } else if self.state.form.is_some()
                    || self.is_size(&candidate, input, legend, notes)?
                {
                    candidate.check_limits()?;
                    size = Some(candidate);
                    input.next()?;
                    continue;
                }
            }

            let extent = self.extent(size.as_ref(), input, legend)?;
            let survey = Survey::of(input, 0, extent, legend)?;
            let above = Preamble {
                delimiter: self.state.delimiter,
                size: size.as_ref(),
                extent,
                follows_remark: last_remark == Some(start.line - 1),
                may_have_title: titles < MAX_TITLES
                    && !(many && size.is_some())
                    && self.state.form != Some(Form::Literal),
            };
            let first = survey.lines[0];
            match Opening::of(&survey.lines, above, legend, notes) {
                Opening::Title => {
                    notes.remark(start.line);
                    (last_remark, rows.offsets) = (Some(start.line), None);
                }
                Opening::Blank => rows.offsets = None,
                Opening::Quoted if self.takes(Form::Literal) => {
                    self.state.form = Some(Form::Literal);
                    literal::read_quoted_rows(input, rows)?;
                    return check_size(size, rows, start.line);
                }
                Opening::Grid(layout) if self.takes(Form::of(size.as_ref())) => {
                    self.state.form = Some(Form::of(size.as_ref()));
                    layout.read(input, extent, rows, notes)?;
                    if rows.count == 0 {
                        return Err(fault_on_line(start.line, Problem::NoGrid));
                    } else if many && done == 0 && rows.count == 1 && size.is_none() {
                        notes.guess(start.line, "one row before a blank line as a whole grid");
                    }
                    return check_size(size, rows, start.line);
                }
                Opening::Quoted | Opening::Grid(_) => return Err(first.fault(0, self.mismatch())),
            }
            titles += 1;
            input.next()?;
        }
        match (size, self.promised) {
            (Some(size), _) => size.check(0, 0).map(|()| None),
            (_, Some(expected)) if done < expected => {
                Err(input.fault_at_end(Problem::TooFewGrids { expected, found: done }))
            }
            _ if done == 0 && (!many || last_remark.is_some()) => {
                Err(input.fault_at_end(Problem::NoGrid))
            }
            _ => Ok(None),
        }
    }

    pub fn is_many(&self) -> bool {
        self.options.many
    }

    fn takes(&self, form: Form) -> bool {
        self.state.form.is_none_or(|first| first == form)
    }

    /// Whether `line` is the `0 0` after the last grid.
    fn ends_at(&self, line: Line, done: u64) -> bool {
        let is_sized = self.state.form == Some(Form::Sized) && done > 0;
        is_sized && !self.state.is_terminated && SizeLine::is_terminator(line)
    }

    /// Whether the first line of many grids says how many there are.
    fn is_count(
        &self,
        first: &SizeLine,
        input: &mut Input,
        legend: &Legend,
    ) -> Result<bool, ReadError> {
        if first.numbers > 1 || self.promised.is_some() {
            return Ok(false);
        }
        let below = Survey::of(input, 1, Extent::Rows(1), legend)?;
        let Some(&second) = below.lines.first() else { return Ok(below.meets_literal) };
        let fits_as_size = first.height_above(second, legend).is_some();
        let is_row = !first.is_size(&below, false, legend, &mut Notes::default())?;
        let size = SizeLine::of(second).filter(|size| !fits_as_size || size.numbers <= 2);
        if let Some(size) = size {
            let below = Survey::of(input, 1, Extent::Rows(2), legend)?;
            let is_row_of = |&row: &Line| {
                size.height_above(row, legend).is_some()
                    || legend.blank_may_be_cell() && !is_row && !fits_as_size && size.numbers > 1
            };
            if below.lines.get(1).is_some_and(is_row_of) {
                return Ok(true);
            }
        }
        Ok(!fits_as_size && !is_row)
    }

    fn is_size(
        &self,
        first: &SizeLine,
        input: &mut Input,
        legend: &Legend,
        notes: &mut Notes,
    ) -> Result<bool, ReadError> {
        let extent = if self.options.many { Extent::Rows(1) } else { Extent::Input };
        first.is_size(&Survey::of(input, 1, extent, legend)?, !self.options.many, legend, notes)
    }

    /// Where the grid that starts on the next line ends.
    fn extent(
        &self,
        size: Option<&SizeLine>,
        input: &mut Input,
        legend: &Legend,
    ) -> Result<Extent, ReadError> {
        Ok(match size {
            _ if !self.options.many => Extent::Input,
            None => Extent::BlankLine,
            Some(size) => input.look_ahead(|input| -> Result<_, ReadError> {
                let height = input.next()?.and_then(|row| size.height_above(row, legend));
                Ok(Extent::Rows(height.unwrap_or(size.sides.0)))
            })?,
        })
    }

    /// What is wrong with a grid after the last.
    fn surplus(&self) -> Problem {
        match self.options.many {
            false => Problem::SeveralGrids,
            true if self.state.is_terminated => {
                syntax("nothing after the zeros that end the grids")
            }
            true => syntax("no more grids than the count says"),
        }
    }

    /// What is wrong with a line after the last grid.
    fn intrusion(&self, line: Line) -> Problem {
        match self.state.form {
            Some(Form::Literal) if !line.text.trim_ascii().starts_with(b"\"") => {
                syntax("nothing after the matrix")
            }
            Some(Form::Bare | Form::Sized) if !self.options.many => Problem::Interrupted,
            _ => self.surplus(),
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

impl Form {
    fn of(size: Option<&SizeLine>) -> Self {
        if size.is_some() { Self::Sized } else { Self::Bare }
    }
}

fn check_size(size: Option<SizeLine>, rows: &Rows, line: u64) -> Result<Option<u64>, ReadError> {
    size.map_or(Ok(()), |size| size.check(rows.count, rows.columns())).map(|()| Some(line))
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
