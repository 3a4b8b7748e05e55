//! A look ahead at the lines of a grid, before any is read as a row.

use super::literal;
use crate::grid::io::ReadError;
use crate::grid::io::cells::legend::Legend;
use crate::grid::io::layout::Extent;
use crate::grid::io::lines::{Input, LOOKAHEAD, Line};
use crate::grid::io::remark::is_remark;

/// However long they are: enough for a title, a header and a row.
const MIN_LINES: usize = 3;
/// Room for these spares a small grid from growing its list.
const USUAL_LINES: usize = 32;

/// The lines of a grid, or its first megabyte.
pub(super) struct Preview<'a> {
    /// Without empty ones, and without blank ones unless a blank may be a cell.
    pub lines: Vec<Line<'a>>,
    pub is_whole: bool,
    /// Whether a literal comes before any row.
    pub meets_literal: bool,
}

/// Whether a blank line could be a row of blank cells.
pub(super) fn may_be_row(line: Line, legend: &Legend) -> bool {
    legend.blank_may_be_cell() && line.text.starts_with(b" ")
}

impl<'a> Preview<'a> {
    /// Looks at the grid that begins after `skip` lines, and after any remarks.
    pub fn of(
        input: &'a mut Input,
        skip: usize,
        extent: Extent,
        legend: &Legend,
    ) -> Result<Self, ReadError> {
        let mut spans = Vec::with_capacity(USUAL_LINES);
        let ending =
            input.look_ahead(|input| find_rows(input, skip, extent, legend, &mut spans))?;
        let scanner = &input.scanner;
        let line = |Span { number, offset, len }| Line {
            number,
            offset,
            text: &scanner.since(offset)[..len],
        };
        Ok(Self {
            lines: spans.into_iter().map(line).collect(),
            is_whole: ending != Ending::Horizon,
            meets_literal: ending == Ending::Literal,
        })
    }

    /// How many of its lines come before the first gap among them.
    pub fn unbroken_lines(&self) -> usize {
        let numbers = self.lines.first().map_or(0, |first| first.number)..;
        self.lines.iter().zip(numbers).take_while(|(line, number)| line.number == *number).count()
    }
}

/// Where a line is. Its text may move until the last has been read.
struct Span {
    number: u64,
    offset: u64,
    len: usize,
}

#[derive(PartialEq)]
enum Ending {
    Grid,
    Horizon,
    Literal,
}

fn find_rows(
    input: &mut Input,
    skip: usize,
    extent: Extent,
    legend: &Legend,
    rows: &mut Vec<Span>,
) -> Result<Ending, ReadError> {
    let horizon = input.scanner.position().offset + LOOKAHEAD;
    (0..skip).try_for_each(|_| input.next().map(drop))?;
    let (mut passed, mut first_width) = (0, 0);
    while extent != Extent::Rows(passed) {
        let is_first = rows.is_empty();
        if is_first && skip > 0 && literal::is_next(input, legend)? {
            return Ok(Ending::Literal);
        }
        let Some(line) = input.next()? else { break };
        let is_blank = legend.is_blank(line);
        if line.offset > horizon && (rows.len() >= MIN_LINES || is_blank) {
            return Ok(Ending::Horizon);
        }
        let is_row = match (is_blank, extent) {
            (false, _) => !is_remark(line, legend),
            (true, _) if !may_be_row(line, legend) => false,
            (true, _) if is_first && skip > 0 => legend.mentions(' '),
            (true, Extent::BlankLine) => is_first || line.widths().whole == first_width,
            (true, _) => true,
        };
        if is_row {
            if is_first && extent == Extent::BlankLine && legend.blank_may_be_cell() {
                first_width = line.widths().whole;
            }
            rows.push(Span { number: line.number, offset: line.offset, len: line.text.len() });
        } else if is_first && line.offset <= horizon {
            continue;
        } else if !is_blank || extent == Extent::BlankLine {
            break;
        }
        passed += 1;
    }
    Ok(Ending::Grid)
}
