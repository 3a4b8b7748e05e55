//! The search for one grid: what stands above it is passed, a line at a time.

use super::preview::{Preview, may_be_row};
use super::rows::{Context, FirstLine};
use super::size_line::SizeLine;
use super::{Count, Series, Sniffer, State, literal, separator};
use crate::grid::io::cells::legend::Legend;
use crate::grid::io::error::syntax;
use crate::grid::io::layout::dialect::Dialect;
use crate::grid::io::layout::{Extent, Form, Table};
use crate::grid::io::lines::{Input, LOOKAHEAD, Line};
use crate::grid::io::note::Notes;
use crate::grid::io::remark::is_remark;
use crate::grid::io::{Layout, Problem, ReadError, Separator};

/// How many lines above one grid may each be held against the lines below, as a title is.
const MAX_TITLES: usize = 8;

pub(super) struct Search<'a, 'b> {
    pub sniffer: &'a mut Sniffer,
    pub input: &'a mut Input<'b>,
    pub legend: &'a Legend,
    pub notes: &'a mut Notes,
    pub done: u64,
}

enum Step {
    /// Something that is no grid.
    Passed,
    Grid(Layout),
    End,
}

impl Search<'_, '_> {
    fn grid(&self, form: Form) -> Step {
        Step::Grid(self.sniffer.state.stated.clone().in_form(form))
    }

    pub fn run(mut self) -> Result<Option<Layout>, ReadError> {
        loop {
            match self.step()? {
                Step::Passed => {}
                Step::Grid(layout) => return Ok(Some(layout)),
                Step::End => return self.check_end().map(|()| None),
            }
        }
    }

    /// Tries the forms that their first lines give away, and then takes the next line by itself.
    fn step(&mut self) -> Result<Step, ReadError> {
        let State { series, ref stated, .. } = self.sniffer.state;
        if stated.strict {
            return self.strict_step();
        }
        let takes_literal = matches!(series, None | Some(Series::Literals))
            && stated.separator != Some(Separator::None);
        if takes_literal && literal::is_next(self.input, self.legend)? {
            self.sniffer.adopt(Series::Literals);
            return Ok(self.grid(Form::Literal));
        }
        let takes_map =
            self.sniffer.above.size.is_none() && matches!(series, None | Some(Series::Maps));
        if takes_map && self.is_map_next()? {
            let refusal = self.sniffer.refusal(self.done);
            if let (Some(problem), Some(line)) = (refusal, self.input.peek()?) {
                return Err(line.fault(0, problem));
            }
            self.sniffer.adopt(Series::Maps);
            return Ok(self.grid(Form::Map));
        }
        if series.is_none() && !self.sniffer.is_many && self.are_all_led_by_semicolons()? {
            return Ok(self.without_semicolons());
        }
        self.line_step()
    }

    /// Passes the next line if it is blank, a remark, a size or a count. Any other begins rows.
    fn line_step(&mut self) -> Result<Step, ReadError> {
        let State { series, is_terminated, .. } = self.sniffer.state;
        let legend = self.legend;
        let has_size = self.sniffer.above.size.is_some();
        let objection = self.objection_to_rows();
        let Some(line) = self.input.next()? else { return Ok(Step::End) };
        let may_be_floor = objection.is_none()
            && series != Some(Series::Literals)
            && self.sniffer.above.titles < MAX_TITLES
            && may_be_row(line, legend);
        let is_terminator =
            self.sniffer.is_many && !has_size && !is_terminated && SizeLine::is_terminator(line);

        if legend.is_blank(line) && !may_be_floor {
            return Ok(Step::Passed);
        } else if let Some(separator) = spreadsheet_separator(line).filter(|_| self.done == 0) {
            let is_unusual = !" \t,;".contains(separator);
            let stated = &mut self.sniffer.state.stated.separator;
            *stated = stated.or(is_unusual.then_some(Separator::Character(separator)));
            return Ok(Step::Passed);
        } else if is_remark(line, legend) {
            let number = line.number;
            self.remark(number);
            return Ok(Step::Passed);
        } else if is_terminator && series == Some(Series::Sized) {
            self.sniffer.state.is_terminated = true;
            return Ok(Step::Passed);
        } else if let Some(problem) = objection {
            return Err(line.fault(0, problem));
        }

        // Only the lines below can tell what this one is.
        let takes_size = !has_size && series != Some(Series::Bare);
        let numbers = takes_size.then(|| SizeLine::of(line, &self.sniffer.state.stated)).flatten();
        let start = line.start();
        self.input.scanner.rewind(start);
        if is_terminator && series.is_none() && self.is_lone_terminator()? {
            self.sniffer.state.is_terminated = true;
        } else if !numbers.map_or(Ok(false), |numbers| self.take_numbers(numbers))? {
            return self.rows();
        }
        self.input.next().map(|_| Step::Passed)
    }

    /// What would be wrong with a grid of rows here, if anything.
    fn objection_to_rows(&self) -> Option<Problem> {
        match (self.sniffer.refusal(self.done), self.sniffer.state.series) {
            (None, Some(Series::Maps)) => Some(syntax("another map")),
            (Some(_), Some(Series::Literals)) => Some(syntax("nothing after the matrix")),
            (Some(_), Some(Series::Bare | Series::Sized)) if !self.sniffer.is_many => {
                Some(Problem::Interrupted)
            }
            (refusal, _) => refusal,
        }
    }

    /// With nothing to guess, a grid starts at the next line, or among many at the next that is not
    /// empty.
    fn strict_step(&mut self) -> Result<Step, ReadError> {
        let is_many = self.sniffer.is_many;
        match self.input.peek()? {
            None => return Ok(Step::End),
            Some(line) if is_many && line.text.is_empty() => {
                return self.input.next().map(|_| Step::Passed);
            }
            Some(_) => {}
        }
        let separator = self.sniffer.state.stated.separator.unwrap_or(Separator::None);
        Ok(self.grid(Form::Table(Table {
            dialect: Dialect {
                blank_is_cell: self.legend.blank_may_be_cell(),
                ..Dialect::of(separator)
            },
            extent: if is_many { Extent::BlankLine } else { Extent::Input },
            ..Table::default()
        })))
    }

    /// Whether `type octile` comes next, or another type and then a side.
    fn is_map_next(&mut self) -> Result<bool, ReadError> {
        if !self.input.head(64)?.iter().any(|byte| b"yY".contains(byte)) {
            return Ok(false);
        }
        self.input.look_ahead(|input| {
            let Some(kind) = input.next()?.and_then(|line| line.value_of("type")) else {
                return Ok(false);
            };
            let is_side = |line: Line| line.value_of("height").or(line.value_of("width")).is_some();
            Ok(kind == "octile" || input.next()?.is_some_and(is_side))
        })
    }

    /// Whether every line starts with `;`, where a blank is a cell. They are then no comments.
    fn are_all_led_by_semicolons(&mut self) -> Result<bool, ReadError> {
        let is_start = self.input.scanner.position().line == 1;
        if !is_start || !self.legend.mentions(' ') || self.legend.mentions(';') {
            return Ok(false);
        }
        self.input.look_ahead(|input| {
            let mut width = None;
            while let Some(line) = input.next()?.filter(|line| line.offset < LOOKAHEAD) {
                let is_row = matches!(line.text, [b';', rest @ ..] if !rest.is_empty() && !rest.contains(&b';'));
                if !is_row || *width.get_or_insert(line.widths().whole) != line.widths().whole {
                    return Ok(false);
                }
            }
            Ok(width.is_some())
        })
    }

    fn without_semicolons(&mut self) -> Step {
        self.notes.guess(1, "the semicolon before each row as no cell", Layout::new().strict(true));
        self.sniffer.state.stated = Layout::new().skip_columns(1).strict(true);
        Step::Passed
    }

    /// Whether the zeros on the next line say that there are no grids: nothing follows them, and
    /// the cells are not known to be digits.
    fn is_lone_terminator(&mut self) -> Result<bool, ReadError> {
        let (line, legend) = (self.input.scanner.position().line, self.legend);
        let is_alone = Preview::of(self.input, 1, Extent::Rows(1), legend)?.lines.is_empty();
        if is_alone && legend.mentions_digits() {
            let took = "these zeros as a grid, not as the end of the grids";
            self.notes.guess(line, took, Layout::new().skip_lines(line));
        }
        Ok(is_alone && !legend.mentions_digits())
    }

    fn remark(&mut self, line: u64) {
        self.notes.remark(line);
        self.sniffer.above.last_remark = Some(line);
    }

    /// Settles the rows that start on the next line, unless that turns out to be a title or a gap.
    fn rows(&mut self) -> Result<Step, ReadError> {
        let (line, extent) = (self.input.scanner.position().line, self.extent()?);
        let Sniffer { state, above, .. } = &*self.sniffer;
        let preview = Preview::of(self.input, 0, extent, self.legend)?;
        let mut stated = state.stated.clone();
        if separator::skips_characters(&stated, &preview.lines, self.legend) {
            stated.separator = Some(Separator::None);
        }
        let context = Context {
            legend: self.legend,
            stated: &stated,
            size: above.size.as_ref(),
            extent,
            follows_remark: above.last_remark == Some(line - 1),
            may_have_title: above.titles < MAX_TITLES
                && !matches!(extent, Extent::Rows(_))
                && state.series != Some(Series::Literals),
            is_first: self.done == 0,
            numbers_are_cells: state.numbers_are_cells,
        };
        match context.first_line(&preview, self.notes) {
            FirstLine::Title => self.remark(line),
            FirstLine::Blank => {}
            FirstLine::Of(layout) => {
                let series = match layout.form {
                    Form::Quoted => Series::Literals,
                    _ if above.size.is_some() => Series::Sized,
                    _ => Series::Bare,
                };
                if !self.sniffer.adopt(series) {
                    return Err(preview.lines[0].fault(0, self.sniffer.mismatch()));
                }
                if self.done == 0 {
                    let is_one_line = preview.lines.len() == 1;
                    self.learn_from_first(&layout, line, is_one_line);
                }
                return Ok(Step::Grid(layout));
            }
        }
        self.sniffer.above.titles += 1;
        self.input.next().map(|_| Step::Passed)
    }

    /// Takes note of the `layout` of the first grid, which starts on `line`.
    fn learn_from_first(&mut self, layout: &Layout, line: u64, is_one_line: bool) {
        let Form::Table(table) = layout.form else { return };
        let is_column = table.dialect.is_apart && table.dialect.separator.is_none();
        self.sniffer.state.numbers_are_cells =
            table.header.is_none() && !self.sniffer.has_guessed_index(layout) && !is_column;
        if is_one_line && table.extent == Extent::BlankLine && table.floor.is_none() {
            let took = "one row before a blank line as a whole grid";
            self.notes.guess(line, took, Layout::new().skip_lines(line));
        }
    }

    /// Where the grid that starts on the next line ends.
    fn extent(&mut self) -> Result<Extent, ReadError> {
        Ok(match &self.sniffer.above.size {
            _ if !self.sniffer.is_many => Extent::Input,
            None => Extent::BlankLine,
            Some(size) => {
                let height = self.input.peek()?.and_then(|row| size.height_above(row, self.legend));
                Extent::Rows(height.unwrap_or(size.sides.0))
            }
        })
    }

    /// That the input may end here.
    fn check_end(&self) -> Result<(), ReadError> {
        let Sniffer { is_many, count, above, .. } = &*self.sniffer;
        let may_be_empty = *is_many && above.last_remark.is_none();
        let problem = match (&above.size, *count) {
            (Some(size), _) => return size.check(0, 0),
            (_, Some(Count { grids: expected, .. })) if self.done < expected => {
                Problem::TooFewGrids { expected, found: self.done }
            }
            _ if self.done == 0 && !may_be_empty => Problem::NoGrid,
            _ => return Ok(()),
        };
        Err(self.input.fault_at_end(problem))
    }
}

/// The character that a spreadsheet's `sep=;` names.
fn spreadsheet_separator(line: Line) -> Option<char> {
    match line.text {
        [b's', b'e', b'p', b'=', byte, padding @ ..] if padding.iter().all(|pad| pad == byte) => {
            Some(char::from(*byte)).filter(|c| c.is_ascii() && !c.is_alphanumeric())
        }
        _ => None,
    }
}
