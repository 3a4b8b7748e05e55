//! Mazes in which a blank is a cell. Editors trim such rows, and people add stray blanks to them.

use std::collections::BTreeMap;

use super::fields::{Dialect, Gap, Row};
use crate::base::text::columns;
use crate::grid::io::ReadError;
use crate::grid::io::error::syntax;
use crate::grid::io::legend::Legend;
use crate::grid::io::lines::{Line, is_comma, is_separator};
use crate::grid::io::note::Notes;
use crate::grid::io::options::Listing;
use crate::grid::io::rows::Rows;
use crate::grid::io::value::Value;

/// How the rows of such a maze are brought to one width.
#[derive(Clone, Copy, Debug)]
pub(super) struct Floor {
    width: usize,
    /// Whether a short row has lost its trailing blanks. If the floor is mostly something else, it
    /// is damaged.
    pads: bool,
    /// Whether an empty line between rows is a row that lost all of them.
    pub has_empty_rows: bool,
}

/// A row's width without its trailing blanks, and with them.
pub(super) fn widths(line: Line) -> (usize, usize) {
    let characters = line.characters().filter(|&(_, character)| character != '\x1a');
    characters.fold((0, 0), |(trimmed, whole), (_, character)| {
        (if character.is_whitespace() { trimmed } else { whole + 1 }, whole + 1)
    })
}

/// Whether the legend allows it, and the rows have blanks or are walls that may have lost them.
pub(super) fn may_have_blank_cells(block: &[Line], legend: &Legend) -> bool {
    let has_blank = |line: &Line| memchr::memchr2(b' ', 0xa0, line.text).is_some();
    let is_listed = |line: &Line| line.characters().all(|(_, c)| legend.mentions(c));
    let is_ragged = || block.iter().any(|line| line.text.len() != block[0].text.len());
    legend.blank_may_be_cell()
        && (block.iter().any(has_blank)
            || !legend.names_only_numbers() && is_ragged() && block.iter().all(is_listed))
}

/// Whether blanks only stand between cells, though they could be cells: whether every row has one
/// between all its cells.
pub(super) fn are_spaced(
    block: &[Line],
    dialect: Dialect,
    legend: &Legend,
    notes: &mut Notes,
) -> bool {
    let (blank, rows): (Vec<Line>, Vec<Line>) = block.iter().partition(|line| line.is_blank());
    let Some(&first) = rows.first() else { return false };
    let indent = |line: Line| dialect.fields(line, legend).next().map(|field| field.offset);
    let is_spaced = |line: Line| {
        let (mut count, mut end, mut is_even, mut has_number) = (0, None, true, false);
        for field in dialect.fields(line, legend) {
            let Some(value) = dialect.value(field) else { return false };
            let gap = end.replace(field.end()).map(|end| columns(&line.text[end..field.offset]));
            is_even &= gap.is_none_or(|gap| gap == 1) || field.gap != Gap::default();
            has_number |= value.as_number().is_some();
            count += 1;
        }
        // Numbers get aligned in columns.
        count > 1 && (has_number || is_even && indent(line) == indent(first))
    };
    let spaced = rows.iter().filter(|&&line| is_spaced(line)).count();
    if spaced == rows.len() {
        return !blank.iter().any(|&line| widths(line).1 == widths(first).1);
    }
    let is_floor = |(_, c): (usize, char)| !is_separator(c) && !legend.mentions(c);
    let has_other_floor = rows.iter().any(|line| line.characters().any(is_floor));
    // It is a table of numbers with a damaged row.
    if spaced > 0 && has_other_floor && legend.names_only_numbers() {
        return true;
    } else if 2 * spaced >= rows.len() && has_other_floor {
        notes.guess(
            first.number,
            "blanks as cells, since not every row has one between all its cells",
        );
    }
    false
}

/// Whether the first row has commas, semicolons or tabs between its cells. Where the free cells are
/// listed, a comma or semicolon at its edge counts too, since only a listed one is a cell.
pub(super) fn is_delimited(block: &[Line], dialect: Dialect, legend: &Legend) -> bool {
    let mut fields = dialect.fields(block[0], legend).skip(1);
    let has_comma = || block[0].characters().any(|(_, c)| is_comma(c) && !legend.mentions(c));
    fields.any(|field| field.gap.commas + field.gap.tabs > 0)
        || legend.listing == Listing::Free && has_comma()
}

/// Whether a delimited row has a blank for one of its fields.
pub(super) fn has_blank_field(line: Line) -> bool {
    let is_delimiter = |byte: u8| is_comma(byte.into()) || byte == b'"';
    line.text.windows(3).any(|w| is_delimiter(w[0]) && w[1] == b' ' && w[0] == w[2])
}

impl Floor {
    /// `sides` are the numbers of a size line, and `height` is how many lines the block spans.
    pub fn of(
        block: &[Line],
        height: usize,
        sides: Option<(usize, usize)>,
        legend: &Legend,
    ) -> Self {
        let mut measures: Vec<_> = block.iter().map(|&line| widths(line)).collect();
        if measures.iter().any(|&(trimmed, _)| trimmed > 0) {
            measures.retain(|&(trimmed, _)| trimmed > 0);
        }
        let mut whole: Vec<_> = measures.iter().map(|&(_, whole)| whole).collect();
        whole.sort_unstable();
        let longest = measures.iter().map(|&(trimmed, _)| trimmed).max().unwrap_or(0);

        let mut counts = BTreeMap::new();
        for (_, character) in block.iter().flat_map(|line| line.characters()) {
            *counts.entry(cell(character)).or_insert(0_usize) += 1;
        }
        let blanks = counts.get(&' ').copied().unwrap_or(0);
        let is_wall = |character| legend.is_wall(Value::Character(character));
        let pads = counts.iter().all(|(&c, &count)| count <= blanks || is_wall(c) != is_wall(' '));
        if !pads {
            return Self { width: measures[0].0.max(whole[0]), pads, has_empty_rows: false };
        }
        let ways_round = sides.into_iter().flat_map(|(a, b)| [(a, b), (b, a)]);
        match { ways_round }.find(|&(rows, columns)| rows == height && columns >= longest) {
            Some((_, width)) => Self { width, pads, has_empty_rows: true },
            None => {
                let width = longest.max(whole[(whole.len() - 1) / 2]);
                let is_trimmed = measures.iter().all(|&(trimmed, whole)| trimmed == whole);
                Self { width, pads, has_empty_rows: is_trimmed && whole[0] < width }
            }
        }
    }

    /// Whether a line of nothing but blanks is a row.
    pub fn takes_blank_line(self, line: Line) -> bool {
        let (_, whole) = widths(line);
        whole == self.width || self.pads && whole > self.width
    }

    pub fn push_row(self, line: Line, rows: &mut Rows, notes: &mut Notes) -> Result<(), ReadError> {
        rows.offsets = None;
        if rows.columns() == self.width && rows.push_clean(line, true) {
            return rows.end_row(line.number).map_err(|problem| line.fault(0, problem));
        }
        let (trimmed, whole) = widths(line);
        let len = whole.min(self.width).max(trimmed);
        let mut row = Row { line, rows, first_extra: None };

        for (offset, character) in line.characters().take(len) {
            if character == '\t' && !row.rows.legend.mentions('\t') {
                let expected = "blanks, not a tab, where a blank is a cell";
                return Err(line.fault(offset, syntax(expected)));
            }
            row.push(Value::Character(cell(character)), offset)?;
        }
        if len < whole {
            notes.guess(line.number, "the blanks past the edge of the grid as stray");
        } else if len < self.width && self.pads {
            notes.guess(line.number, "a short row as one that lost its trailing blanks");
            let end = line.text.len();
            (len..self.width).try_for_each(|_| row.push(Value::Character(' '), end))?;
        }
        row.end(line.text.len())
    }

    /// Whether whole columns at the sides may be stray blanks, or mere indentation.
    pub fn has_margin(self, block: &[Line]) -> bool {
        let is_indented =
            |line: &Line| line.text.starts_with(b" ") && !line.text.trim_ascii().contains(&b' ');
        block.iter().all(|&line| widths(line).0 < self.width) || block.iter().all(is_indented)
    }
}

/// A page pasted from the web has no-break spaces.
fn cell(character: char) -> char {
    if character == '\u{a0}' { ' ' } else { character }
}
