//! Grids written a row to a line.
//!
//! The lines are [previewed](preview) first, to settle their [`RowFormat`]: what separates cells, which
//! parts are labels, whether a blank is a cell. Then the rows stream by, at a bit a cell.

mod fields;
mod floor;
mod header;
mod preview;
mod remark;
mod size_line;

pub(super) use fields::Dialect;
pub(super) use preview::{Extent, Preview, is_blank, may_be_row};
pub(super) use remark::is_remark;
pub(super) use size_line::SizeLine;

use self::fields::Margins;
use self::floor::Floor;
use super::legend::Legend;
use super::lines::{Input, Line};
use super::note::Notes;
use super::rows::Rows;
use super::value;
use super::{Problem, ReadError};

/// How the lines of one grid are read.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct RowFormat {
    dialect: Dialect,
    floor: Option<Floor>,
    /// The numbers of the lines that are passed over: a header, and a Markdown rule.
    skipped: [Option<u64>; 2],
}

/// What the first previewed line turns out to be.
pub(super) enum FirstLine {
    Row(RowFormat),
    /// A title, or the line under one.
    Title,
    Blank,
    /// The first of rows that are each a string in quotes.
    Quoted,
}

/// What the lines above a grid have said.
#[derive(Clone, Copy)]
pub(super) struct Preamble<'a> {
    pub delimiter: Option<char>,
    pub size: Option<&'a SizeLine>,
    pub extent: Extent,
    /// Whether the line just above was a remark.
    pub follows_remark: bool,
    pub may_have_title: bool,
}

impl FirstLine {
    /// `block` has at least one line.
    pub fn of(block: &[Line], above: Preamble, legend: &Legend, notes: &mut Notes) -> Self {
        let (first, body) = (block[0], &block[1..]);
        let mut dialect = Dialect { delimiter: above.delimiter, ..Dialect::default() };
        let mut skipped = [None; 2];
        let without_rule;
        let block = match *block {
            [_, rule, ref below @ ..]
                if header::is_markdown(first, rule, below.first().copied(), legend) =>
            {
                (dialect.delimiter, skipped[1]) = (Some('|'), Some(rule.number));
                without_rule = [&[first], below].concat();
                &without_rule
            }
            _ if block.iter().all(|&line| is_quoted(line, legend)) => return Self::Quoted,
            _ => block,
        };
        dialect.decimal_comma = block.last().is_some_and(|&line| has_decimal_commas(line));

        let labels = header::find(block, dialect, legend, notes);
        if labels != header::Labels::default() || dialect.delimiter.is_some() {
            dialect.has_index = labels.has_index;
            skipped[0] = labels.has_header.then_some(first.number);
            return Self::Row(RowFormat { dialect, floor: None, skipped });
        }
        let stands_alone = body.is_empty() && above.extent != Extent::BlankLine;
        if above.may_have_title
            && !stands_alone
            && (remark::is_title(first, body, legend)
                || above.follows_remark && remark::is_underline(first, body, legend))
        {
            return Self::Title;
        }

        dialect.is_column_of_numbers = is_column_of_numbers(block, legend);
        let mut floor = None;
        if !dialect.is_column_of_numbers && floor::may_have_blank_cells(block, legend) {
            let height = match above.extent {
                Extent::Rows(rows) => rows,
                _ => (block[block.len() - 1].number - first.number) as usize + 1,
            };
            let size_counts_blanks = above.size.is_some_and(|size| {
                size.fits(height, first.characters().count())
                    && !size.fits(height, dialect.measure(first, legend).0)
            });
            if floor::is_delimited(block, dialect, legend) {
                dialect.blank_is_cell = block.iter().any(|&line| floor::has_blank_field(line));
            } else if legend.mentions(' ')
                || size_counts_blanks
                || !floor::are_spaced(block, dialect, legend, notes)
            {
                floor = Some(Floor::of(block, height, above.size.map(|size| size.sides), legend));
            }
        }
        if is_blank(first, legend) && !floor.is_some_and(|floor| floor.takes_blank_line(first)) {
            return Self::Blank;
        }
        let is_told = legend.mentions(' ') || above.size.is_some();
        if !is_told && floor.is_some_and(|floor| floor.has_margin(block)) {
            notes.guess(first.number, "the blanks at the sides of the rows as cells");
        }
        Self::Row(RowFormat { dialect, floor, skipped })
    }
}

impl RowFormat {
    /// Reads the rows, from the first previewed line on.
    pub fn read(
        self,
        input: &mut Input,
        extent: Extent,
        rows: &mut Rows,
        notes: &mut Notes,
    ) -> Result<(), ReadError> {
        let has_empty_rows = self.floor.is_some_and(|floor| floor.has_empty_rows);
        let (mut last_row, mut spacing, mut first_margins) = (None, None, None);
        while extent != Extent::Rows(rows.count) {
            let Some(line) = input.next()? else { break };
            let is_gap = is_blank(line, &rows.legend)
                && !self.floor.is_some_and(|floor| floor.takes_blank_line(line));
            match extent {
                _ if self.skipped.contains(&Some(line.number)) => {
                    (rows.offsets, last_row) = (None, None);
                    continue;
                }
                Extent::Input if is_gap => continue,
                Extent::BlankLine if is_gap => return Ok(()),
                Extent::Rows(expected) if is_gap && !has_empty_rows => {
                    return Err(line.fault(0, Problem::WrongHeight { expected, found: rows.count }));
                }
                _ if is_remark(line, &rows.legend) => {
                    let start = line.start();
                    input.put_back(start);
                    break;
                }
                _ => {}
            }
            match (last_row.replace(line.number), self.floor) {
                (Some(last), Some(floor)) if has_empty_rows => {
                    for number in last + 1..line.number {
                        floor.push_row(Line { number, text: &[], ..line }, rows, notes)?;
                    }
                }
                (Some(last), _)
                    if *spacing.get_or_insert(line.number - last) != line.number - last =>
                {
                    return Err(line.fault(0, Problem::Interrupted));
                }
                _ => {}
            }
            if let Some(floor) = self.floor {
                floor.push_row(line, rows, notes)?;
            } else if let Some(margins @ (before, after)) = self.dialect.push_row(line, rows)? {
                if is_shifted(*first_margins.get_or_insert(margins), margins) {
                    return Err(line.fault(0, Problem::EmptyCell));
                } else if before.commas + after.commas + after.tabs > 0
                    && self.dialect.delimiter.is_none()
                {
                    notes.guess(line.number, "the empty field at the edge of the row as no cell");
                }
            }
        }
        if extent != Extent::Rows(rows.count) {
            // What ended this grid is no part of it, so the next cannot be told by its text alone.
            rows.offsets = None;
        }
        Ok(())
    }
}

/// Whether a row's cells stand in other columns than the first row's. A tab may be mere indentation.
fn is_shifted((first_before, first_after): Margins, (before, after): Margins) -> bool {
    before.commas != first_before.commas
        || before.tabs != first_before.tabs && after.tabs != first_after.tabs
}

/// Whether a line is one string of several characters, perhaps before a comma or a plus.
fn is_quoted(line: Line, legend: &Legend) -> bool {
    let text = line.text.trim_ascii();
    let text = match text {
        [string @ .., b',' | b';' | b'+'] => string.trim_ascii_end(),
        string => string,
    };
    let [quote @ (b'"' | b'\''), ref inner @ .., last] = *text else { return false };
    let ends_early = |at: usize| inner[at] == quote && (at == 0 || inner[at - 1] != b'\\');
    last == quote
        && !inner.is_empty()
        && !legend.mentions(quote.into())
        && !(0..inner.len()).any(ends_early)
}

/// As a spreadsheet writes fractions in much of the world: `0,0;1,0`.
fn has_decimal_commas(line: Line) -> bool {
    let mut fields = line.text.trim_ascii().split(|byte| b";\t".contains(byte));
    let is_decimal = |field: &[u8]| {
        let field = String::from_utf8_lossy(field);
        field.contains(',') && value::number(&field.trim().replace(',', ".")).is_some()
    };
    fields.clone().nth(1).is_some_and(|second| !second.is_empty()) && fields.any(is_decimal)
}

/// Whether each line is one number, and some can be nothing else, as the legend stands.
fn is_column_of_numbers(block: &[Line], legend: &Legend) -> bool {
    let number = |line: &Line| value::number(str::from_utf8(line.text.trim_ascii()).ok()?);
    let is_plain = |line: &Line| {
        !line.text.trim_ascii().iter().all(u8::is_ascii_digit)
            || legend.plainly_names_values()
                && line.text.len() > 1
                && number(line).is_some_and(|n| legend.values.contains(&value::Value::Number(n)))
    };
    legend.names_only_numbers()
        && block.iter().all(|line| line.text.len() <= 64 && number(line).is_some())
        && block.iter().any(is_plain)
}
