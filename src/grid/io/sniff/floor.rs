//! Whether a blank is a cell, and how wide the rows are if it is.

use std::collections::BTreeMap;

use crate::base::text::columns;
use crate::grid::io::cells::legend::Legend;
use crate::grid::io::cells::value::Value;
use crate::grid::io::layout::Floor;
use crate::grid::io::layout::dialect::Dialect;
use crate::grid::io::lines::{Line, is_comma, is_separator, plain_blank};
use crate::grid::io::note::Notes;
use crate::grid::io::options::Listing;
use crate::grid::io::{Layout, Separator};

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
    has_size: bool,
    legend: &Legend,
    notes: &mut Notes,
) -> bool {
    let dialect = Dialect::default();
    let (blank, rows): (Vec<Line>, Vec<Line>) = block.iter().partition(|line| line.is_blank());
    let Some(&first) = rows.first() else { return false };
    let indent = |line: Line| dialect.fields(line, legend).next().map(|field| field.offset);
    let is_spaced = |line: Line| {
        let (mut count, mut end, mut is_even, mut has_number) = (0, None, true, false);
        for field in dialect.fields(line, legend) {
            let Some(value) = dialect.value(field) else { return false };
            let gap = end.replace(field.end()).map(|end| &line.text[end..field.offset]);
            is_even &= gap.is_none_or(|gap| columns(gap) == 1 || is_delimiter(gap));
            has_number |= value.as_number().is_some();
            count += 1;
        }
        // Numbers get aligned in columns.
        count > 1 && (has_number || is_even && indent(line) == indent(first))
    };
    let spaced = rows.iter().filter(|&&line| is_spaced(line)).count();
    let is_floor = |(_, c): (usize, char)| !is_separator(c) && !legend.mentions(c);
    let has_other_floor = rows.iter().any(|line| line.characters().any(is_floor));
    if spaced == rows.len() {
        let are_spaced = !blank.iter().any(|line| line.widths().whole == first.widths().whole);
        if are_spaced && !has_other_floor && !has_size && !legend.names_only_numbers() {
            let took = "the blanks as gaps between cells, though no cell is free";
            notes.guess(first.number, took, Layout::new().separator(Separator::None));
        }
        return are_spaced;
    }
    // It is a table of numbers with a damaged row.
    if spaced > 0 && has_other_floor && legend.names_only_numbers() {
        return true;
    } else if 2 * spaced >= rows.len() && has_other_floor {
        notes.guess(
            first.number,
            "blanks as cells, since not every row has one between all its cells",
            Layout::new().separator(Separator::Blanks),
        );
    }
    false
}

/// Whether a row has commas, semicolons or tabs between its cells. Where the free cells are
/// listed, a comma or semicolon at its edge counts too, since only a listed one is a cell.
pub(super) fn is_delimited(row: Line, legend: &Legend) -> bool {
    let fields = Dialect::default().fields(row, legend);
    let mut gaps = fields.clone().zip(fields.skip(1)).map(|(a, b)| &row.text[a.end()..b.offset]);
    let has_comma = || row.characters().any(|(_, c)| is_comma(c) && !legend.mentions(c));
    gaps.any(is_delimiter) || legend.listing == Listing::Free && has_comma()
}

fn is_delimiter(gap: &[u8]) -> bool {
    gap.iter().any(|byte| b",;\t".contains(byte))
}

/// Whether no character that means what a blank means is commoner than it.
fn is_mostly_blank(block: &[Line], legend: &Legend) -> bool {
    let mut counts = BTreeMap::new();
    for (_, character) in block.iter().flat_map(|line| line.characters()) {
        *counts.entry(plain_blank(character)).or_insert(0_usize) += 1;
    }
    let blanks = counts.get(&' ').copied().unwrap_or(0);
    let is_wall = |character| legend.is_wall(Value::Character(character));
    counts.iter().all(|(&character, &count)| count <= blanks || is_wall(character) != is_wall(' '))
}

impl Floor {
    /// `sides` are the numbers of a size line, and `height` is how many lines the block spans.
    pub(super) fn guess(
        block: &[Line],
        height: usize,
        sides: Option<(usize, usize)>,
        legend: &Legend,
    ) -> Self {
        let mut widths: Vec<_> = block.iter().map(|line| line.widths()).collect();
        if widths.iter().any(|width| width.trimmed > 0) {
            widths.retain(|width| width.trimmed > 0);
        }
        let mut whole: Vec<_> = widths.iter().map(|width| width.whole).collect();
        whole.sort_unstable();
        let (shortest, median) = (whole[0], whole[(whole.len() - 1) / 2]);
        if !is_mostly_blank(block, legend) {
            return Self {
                width: widths[0].trimmed.max(shortest),
                pads: false,
                has_empty_rows: false,
            };
        }

        let longest = widths.iter().map(|width| width.trimmed).max().unwrap_or(0);
        let mut ways_round = sides.into_iter().flat_map(|(a, b)| [(a, b), (b, a)]);
        if let Some((_, width)) =
            ways_round.find(|&(rows, columns)| rows == height && columns >= longest)
        {
            return Self { width, pads: true, has_empty_rows: true };
        }
        let width = longest.max(median);
        let is_trimmed = widths.iter().all(|width| width.trimmed == width.whole);
        Self { width, pads: true, has_empty_rows: is_trimmed && shortest < width }
    }

    /// Notes whole columns at the sides that may be stray blanks, or mere indentation.
    pub(super) fn note_margins(self, block: &[Line], notes: &mut Notes) {
        let indent = |line: &Line| line.text.iter().take_while(|&&byte| byte == b' ').count();
        let least = block.iter().map(indent).min().unwrap_or(0);
        let is_solid = |line: &Line| !line.text.trim_ascii().contains(&b' ');
        let (line, took) = (block[0].number, "the blanks at the sides of the rows as cells");
        if least > 1 || least == 1 && block.iter().all(is_solid) {
            notes.guess(line, took, Layout::new().skip_columns(least));
        } else if block.iter().all(|line| line.widths().trimmed < self.width) {
            let is_even = block.iter().all(|line| line.widths().whole == self.width);
            notes.doubt(
                line,
                took,
                is_even.then(|| Layout::new().skip_lines(line - 1).strict(true)),
            );
        }
    }
}
