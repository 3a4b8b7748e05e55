//! A look ahead at the lines of a grid, before any is read as a row.

use super::literal;
use crate::grid::io::ReadError;
use crate::grid::io::cells::legend::Legend;
use crate::grid::io::layout::Extent;
use crate::grid::io::lines::{Input, LOOKAHEAD, Line};
use crate::grid::io::remark::is_remark;

/// However long they are: enough for a title, a header and a row.
const MIN_LINES: usize = 3;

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
        let mut spans: Vec<(u64, u64, usize)> = Vec::new();
        let (mut is_whole, mut meets_literal) = (true, false);
        input.look_ahead(|input| -> Result<(), ReadError> {
            let horizon = input.scanner.position().offset + LOOKAHEAD;
            (0..skip).try_for_each(|_| input.next().map(drop))?;
            let (mut passed, mut first_width) = (0, 0);
            while extent != Extent::Rows(passed) {
                if spans.is_empty() && skip > 0 && literal::is_next(input, legend)? {
                    meets_literal = true;
                    break;
                }
                let Some(line) = input.next()? else { break };
                let is_blank = legend.is_blank(line);
                if line.offset > horizon && (spans.len() >= MIN_LINES || is_blank) {
                    is_whole = false;
                    break;
                }
                let is_row = match (is_blank, extent) {
                    (false, _) => !is_remark(line, legend),
                    (true, _) if !may_be_row(line, legend) => false,
                    (true, _) if spans.is_empty() && skip > 0 => legend.mentions(' '),
                    (true, Extent::BlankLine) => spans.is_empty() || line.widths().1 == first_width,
                    (true, _) => true,
                };
                if is_row {
                    if spans.is_empty() && extent == Extent::BlankLine && legend.blank_may_be_cell()
                    {
                        first_width = line.widths().1;
                    }
                    spans.push((line.number, line.offset, line.text.len()));
                } else if spans.is_empty() && line.offset <= horizon {
                    continue;
                } else if !is_blank || extent == Extent::BlankLine {
                    break;
                }
                passed += 1;
            }
            Ok(())
        })?;
        let scanner = &input.scanner;
        let line =
            |(number, offset, len)| Line { number, offset, text: &scanner.since(offset)[..len] };
        Ok(Self { lines: spans.into_iter().map(line).collect(), is_whole, meets_literal })
    }
}
