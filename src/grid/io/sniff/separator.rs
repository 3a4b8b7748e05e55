//! What stands between the cells of a table.

use super::floor::is_delimited;
use crate::grid::io::cells::legend::Legend;
use crate::grid::io::layout::dialect::{Dialect, Field};
use crate::grid::io::lines::Line;
use crate::grid::io::note::Notes;
use crate::grid::io::{Layout, Separator};

/// A spreadsheet's, in the order of trial: between the first two, a comma is a decimal point.
const USUAL: [u8; 3] = *b"\t;,";

/// The dialect of a Markdown table, if `rule` is its `|---|---|`.
pub(super) fn markdown(
    above: Line,
    rule: Line,
    below: Option<Line>,
    legend: &Legend,
) -> Option<Dialect> {
    let is_rule = rule.text.contains(&b'|')
        && rule.text.contains(&b'-')
        && rule.text.iter().all(|byte| b"|-: \t".contains(byte));
    if !is_rule || !above.text.contains(&b'|') || legend.mentions('|') {
        return None;
    }
    // `|-|-|` is also a row of a drawn maze.
    let is_drawn = !rule.text.windows(2).any(|pair| pair == b"--")
        && !above.text.iter().any(u8::is_ascii_alphanumeric);
    let dialect = Dialect {
        blank_is_cell: legend.blank_may_be_cell(),
        may_open: true,
        may_close: true,
        ..Dialect::of(Separator::Character('|'))
    };
    let row: Vec<_> = dialect.fields(below.unwrap_or(above), legend).collect();
    let is_cell = |field: &Field| dialect.value(*field).is_some();
    let is_row = row.iter().skip(1).all(is_cell) && row.last().is_some_and(is_cell);
    (!is_drawn && is_row && row.len() == dialect.fields(rule, legend).count()).then_some(dialect)
}

/// The dialect of lines whose separator has been stated.
pub(super) fn stated(separator: Separator, block: &[Line], legend: &Legend) -> Dialect {
    let dialect = Dialect { blank_is_cell: legend.blank_may_be_cell(), ..Dialect::of(separator) };
    let is_empty = |field: Option<Field>| field.is_some_and(|field| field.text.is_empty());
    Dialect {
        may_open: separator == Separator::Character('|')
            && block.iter().all(|&line| is_empty(dialect.split(line, legend).next())),
        may_close: block.iter().all(|&line| is_empty(dialect.split(line, legend).last())),
        ..dialect
    }
}

/// Whether the stated columns to skip must be characters, since as fields they would leave no cell: two
/// in `7 .#.`.
pub(super) fn skips_characters(stated: &Layout, block: &[Line], legend: &Legend) -> bool {
    let (None, Some(skipped @ 2..), Some(&last)) =
        (stated.separator, stated.skip_columns, block.last())
    else {
        return false;
    };
    let measure = Dialect::default().measure(last, legend);
    measure.is_apart && measure.cells <= skipped && !is_delimited(last, legend)
}

/// The separator that every row has equally often, between cells. If there is none, the dialect
/// takes any of the usual ones.
pub(super) fn guess(block: &[Line], legend: &Legend) -> Dialect {
    let found = USUAL.into_iter().find_map(|separator| try_separator(separator, block, legend));
    found.unwrap_or_default()
}

/// Notes a number such as `1,200` or `1.200` whose mark may set thousands apart: no other number shows it
/// to be a decimal point. Only a table with semicolons, or with decimal commas, would do that with a point.
pub(super) fn note_thousands(dialect: Dialect, rows: &[Line], legend: &Legend, notes: &mut Notes) {
    let Some(Separator::Character(separator)) = dialect.separator else { return };
    let fields = |mark: u8| {
        let rows = rows.iter().filter(move |row| row.text.contains(&mark));
        let fields =
            rows.flat_map(|&row| dialect.fields(row, legend).map(move |field| (row.number, field)));
        fields.filter(move |(_, field)| field.text.contains(&mark))
    };
    let is_grouped = |field: Field| match field.unquoted().text {
        [b'1'..=b'9', high @ .., b'.' | b',', _, _, _] => high.len() < 3,
        _ => false,
    };
    if separator != ';' && fields(b',').next().is_none() {
        return;
    }
    for mark in *b",." {
        if let Some((line, _)) = fields(mark).next()
            && fields(mark).all(|(_, field)| is_grouped(field))
        {
            notes.guess(
                line,
                "the mark in a number such as 1,200 or 1.200 as a decimal point",
                None,
            );
        }
    }
}

fn try_separator(separator: u8, block: &[Line], legend: &Legend) -> Option<Dialect> {
    let (&first, &last) = (block.first()?, block.last()?);
    let count = |line: Line| memchr::memchr_iter(separator, line.text).count();
    let usual = count(last);
    if usual == 0 || legend.mentions(separator.into()) {
        return None;
    }
    let has_blank_field = |line: &Line| {
        line.text.starts_with(&[b' ', separator])
            || line.text.windows(3).any(|three| three == [separator, b' ', separator])
    };
    let dialect = Dialect {
        blank_is_cell: legend.blank_may_be_cell() && block.iter().any(has_blank_field),
        may_close: block.iter().all(|line| line.text.ends_with(&[separator])),
        ..Dialect::of(Separator::Character(separator.into()))
    };
    let is_cell = |field: Field| dialect.value(field).is_some();
    let is_label = |field: Field| field.name().starts_with(char::is_alphabetic);
    let mut fields = dialect.split(last, legend);
    let is_row = fields.next().is_some_and(|field| is_cell(field) || is_label(field))
        && fields.clone().next().is_some()
        && fields.all(is_cell);
    // A header may lack its corner, or have separators in quotes.
    let may_be_header = || {
        dialect.split(first, legend).take(2).filter(|&f| is_label(f) && !is_cell(f)).count() == 2
    };
    let is_even = block[1..].iter().all(|&line| count(line) == usual);
    (is_row && is_even && (count(first) == usual || may_be_header())).then_some(dialect)
}
