//! Reads a grid that has a row to a line, as its layout says.

use crate::grid::io::cells::legend::Legend;
use crate::grid::io::cells::rows::Rows;
use crate::grid::io::cells::value::Value;
use crate::grid::io::error::syntax;
use crate::grid::io::layout::dialect::{Dialect, Field};
use crate::grid::io::layout::{Extent, Floor, Table};
use crate::grid::io::lines::{Input, Line, Widths, is_comma, plain_blank};
use crate::grid::io::note::Notes;
use crate::grid::io::remark::is_remark;
use crate::grid::io::{Layout, Problem, ReadError, Separator};

/// Reads every line as a row, up to the end of the table.
pub(super) fn read_strictly(
    table: Table,
    input: &mut Input,
    rows: &mut Rows,
) -> Result<(), ReadError> {
    while let Some(line) = input.next()? {
        if line.text.is_empty() && table.extent == Extent::BlankLine {
            return Ok(());
        }
        push_row(table.dialect, line, rows)?;
    }
    rows.forgo_template();
    Ok(())
}

/// Reads the rows up to the end of the table or a remark. They may be evenly spaced.
pub(super) fn read(
    table: Table,
    input: &mut Input,
    rows: &mut Rows,
    notes: &mut Notes,
) -> Result<(), ReadError> {
    let has_empty_rows = table.floor.is_some_and(|floor| floor.has_empty_rows);
    let (mut last_row, mut spacing, mut first_margins) = (None, None, None);
    while table.extent != Extent::Rows(rows.count) {
        let Some(line) = input.next()? else { break };
        let is_gap = table.is_gap(line, &rows.legend);
        match table.extent {
            _ if [table.header, table.rule].contains(&Some(line.number)) => {
                last_row = None;
                continue;
            }
            Extent::Input if is_gap => continue,
            Extent::BlankLine if is_gap => return Ok(()),
            Extent::Rows(expected) if is_gap && !has_empty_rows => {
                return Err(line.fault(0, Problem::WrongHeight { expected, found: rows.count }));
            }
            _ if is_remark(line, &rows.legend) => {
                let start = line.start();
                input.scanner.rewind(start);
                break;
            }
            _ => {}
        }
        let step = last_row.replace(line.number).map(|last| line.number - last);
        if !has_empty_rows && step.is_some_and(|step| *spacing.get_or_insert(step) != step) {
            return Err(line.fault(0, Problem::Interrupted));
        }
        if let Some(floor) = table.floor {
            let empty_rows = step.filter(|_| has_empty_rows).map_or(0, |step| step - 1);
            for number in line.number - empty_rows..line.number {
                push_floor(floor, Line { number, text: &[], ..line }, rows, notes)?;
            }
            push_floor(floor, line, rows, notes)?;
        } else if let Some(margins) = push_row(table.dialect, line, rows)? {
            if margins.is_shifted_from(*first_margins.get_or_insert(margins)) {
                return Err(line.fault(0, Problem::EmptyCell));
            } else if margins.has_empty_field() {
                notes.empty_edge(line);
            }
        }
    }
    if table.extent != Extent::Rows(rows.count) {
        // What ended this grid is no part of it, so the next cannot be told by its text alone.
        rows.forgo_template();
    }
    Ok(())
}

/// Adds a row. Returns its margins, if no separator is known and it has any to speak of.
pub(super) fn push_row(
    dialect: Dialect,
    line: Line,
    rows: &mut Rows,
) -> Result<Option<Margins>, ReadError> {
    let has_no_separator = dialect.separator == Some(Separator::None);
    if (has_no_separator || !dialect.is_apart) && rows.push_clean(line.text, has_no_separator) {
        return rows.end_row(line.number).map(|()| None).map_err(|problem| line.fault(0, problem));
    }
    let separator = dialect.usual_separator(&rows.legend);
    if separator.is_some_and(|separator| rows.push_clean_apart(line.text, separator)) {
        rows.end_row(line.number).map_err(|problem| line.fault(0, problem))?;
        return Ok(dialect.separator.is_none().then(Margins::default));
    }
    let legend = rows.legend.clone();
    let mut row = Row::new(line, rows);
    match dialect.separator {
        None => return row.push_loosely(dialect, &legend),
        Some(Separator::None) => row.push_characters(Field { offset: 0, text: line.text })?,
        Some(_) => {
            dialect.split(line, &legend).try_for_each(|field| row.push_field(dialect, field))?
        }
    }
    row.end().map(|()| None)
}

fn push_floor(
    floor: Floor,
    line: Line,
    rows: &mut Rows,
    notes: &mut Notes,
) -> Result<(), ReadError> {
    if line.text.len() == floor.width && rows.push_clean(line.text, true) {
        return rows.end_row(line.number).map_err(|problem| line.fault(0, problem));
    }
    let Widths { trimmed, whole } = line.widths();
    let len = whole.min(floor.width).max(trimmed);
    let mut row = Row::new(line, rows);
    for (offset, character) in line.characters().take(len) {
        if character == '\t' && !row.rows.legend.mentions('\t') {
            return Err(line.fault(offset, syntax("blanks, not a tab, where a blank is a cell")));
        }
        row.push(Value::Character(plain_blank(character)), offset, character.len_utf8())?;
    }
    let strict = || Layout::new().strict(true);
    if len < whole {
        notes.guess(line.number, "the blanks past the edge of the grid as stray", strict());
    } else if len < floor.width && floor.pads {
        notes.guess(line.number, "a short row as one that lost its trailing blanks", strict());
        (len..floor.width).try_for_each(|_| row.push(Value::Character(' '), line.text.len(), 0))?;
    }
    row.end = line.text.len();
    row.end()
}

/// The separators in a stretch between cells that count, where blanks do not.
#[derive(Clone, Copy, Default)]
struct Gap {
    commas: usize,
    tabs: usize,
}

impl Gap {
    #[inline]
    fn of(text: &[u8]) -> Self {
        let commas = text.iter().filter(|&&byte| is_comma(byte.into())).count();
        Self { commas, tabs: text.iter().filter(|&&byte| byte == b'\t').count() }
    }
}

/// The gaps before a row's first field and after its last.
#[derive(Clone, Copy, Default)]
pub(super) struct Margins {
    before: Gap,
    after: Gap,
}

impl Margins {
    /// Whether the cells stand in other columns than the first row's. A tab may be mere indentation.
    fn is_shifted_from(self, first: Self) -> bool {
        self.before.commas != first.before.commas
            || self.before.tabs != first.before.tabs && self.after.tabs != first.after.tabs
    }

    fn has_empty_field(self) -> bool {
        self.before.commas + self.after.commas + self.after.tabs > 0
    }
}

/// A row that is being added.
struct Row<'a> {
    line: Line<'a>,
    rows: &'a mut Rows,
    /// The offset of the first cell too many, and the one just past the last cell.
    first_extra: Option<usize>,
    end: usize,
}

impl<'a> Row<'a> {
    fn new(line: Line<'a>, rows: &'a mut Rows) -> Self {
        Self { line, rows, first_extra: None, end: 0 }
    }

    /// Adds all the cells of a row that has no known separator, and ends it.
    fn push_loosely(
        mut self,
        dialect: Dialect,
        legend: &Legend,
    ) -> Result<Option<Margins>, ReadError> {
        let line = self.line;
        let mut fields = dialect.split(line, legend).peekable();
        let Some(first) = fields.next() else { return Ok(None) };
        let is_together = fields.peek().is_none() && !dialect.is_apart;
        match is_together {
            true => self.push_characters(first)?,
            false => self.push_field(dialect, first)?,
        }
        for field in fields {
            let gap = Gap::of(&line.text[self.end..field.offset]);
            if gap.commas.max(gap.tabs) > 1 {
                return Err(line.fault(self.end, Problem::EmptyCell));
            }
            self.push_field(dialect, field)?;
        }
        let before = Gap::of(&line.text[..first.offset]);
        let after = Gap::of(&line.text[self.end..]);
        let is_short = self.rows.len < self.rows.columns();
        for (gap, offset) in [(before, 0), (after, self.end)] {
            if is_short && (gap.commas > 0 || gap.tabs > 0 && !is_together) {
                return Err(line.fault(offset, Problem::EmptyCell));
            }
        }
        self.end()?;
        let is_only_indented = is_together && before.commas + after.commas == 0;
        Ok((!is_only_indented).then_some(Margins { before, after }))
    }

    #[inline]
    fn push(&mut self, value: Value, offset: usize, len: usize) -> Result<(), ReadError> {
        if self.rows.width.is_some_and(|width| width.cells == self.rows.len) {
            self.first_extra = Some(offset);
        }
        let (line, start) = (self.line, self.line.offset + offset as u64);
        self.rows.push(value, start..start + len as u64, |problem| line.fault(offset, problem))
    }

    fn push_characters(&mut self, field: Field) -> Result<(), ReadError> {
        self.end = field.end();
        field.characters().try_for_each(|(offset, character)| {
            let value = Value::Character(plain_blank(character));
            self.push(value, field.offset + offset, character.len_utf8())
        })
    }

    #[inline]
    fn push_field(&mut self, dialect: Dialect, field: Field) -> Result<(), ReadError> {
        self.end = field.end();
        if self.rows.skips_cell() {
            return Ok(());
        }
        let Some(value) = dialect.value(field) else {
            return Err(match field.characters().nth(1).filter(|_| !field.name().is_empty()) {
                Some((offset, _)) => self.line.fault(field.offset + offset, Problem::WideCell),
                None if field.text.is_empty() => {
                    self.line.fault(field.offset.saturating_sub(1), Problem::EmptyCell)
                }
                None => self.line.fault(field.offset, Problem::EmptyCell),
            });
        };
        let cell = field.unquoted();
        let value = self.rows.default_boolean(cell.text).unwrap_or(value);
        self.push(value, cell.offset, cell.text.len())
    }

    fn end(self) -> Result<(), ReadError> {
        let offset = self.first_extra.unwrap_or(self.end);
        self.rows.end_row(self.line.number).map_err(|problem| self.line.fault(offset, problem))
    }
}
