//! Learns what a sample has around its cells, so that the [writer](super::write) can copy it.

use std::ops::Range;

use super::write::{Counter, Labels, List, Piece, Punctuation};
use super::{Extent, Form, Layout, Separator};
use crate::grid::Size;

const LINE_ENDS: [char; 2] = ['\n', '\r'];

/// What the reader has found in a sample.
pub(crate) struct Sample<'a, 'b> {
    pub text: &'a str,
    /// Of its grids. There is at least one.
    pub sizes: &'b [Size],
    /// Where each of their cells lies.
    pub cells: &'b [Range<usize>],
    pub is_many: bool,
    /// Whether its rows begin with columns that are skipped.
    pub has_labels: bool,
    /// Where the count line ends, if there is one.
    pub count_end: Option<usize>,
    /// Whether a line of zeros ends the grids.
    pub is_terminated: bool,
}

impl<'a> Sample<'a, '_> {
    /// The text of each cell. One that an editor has trimmed away is a blank.
    pub fn symbols(&self) -> Option<Vec<&'a str>> {
        let symbol = |cell: &Range<usize>| match cell.is_empty() {
            true => Some(" "),
            false => self.text.get(cell.clone()),
        };
        self.cells.iter().map(symbol).collect()
    }

    /// `layout`, in which it was read, with its punctuation. `None` if it has a header, or its rows
    /// are not all written alike.
    pub fn layout(&self, mut layout: Layout) -> Option<Layout> {
        let table = if let Form::Table(table) = layout.form { Some(table) } else { None };
        // Only plain rows can do without a grid that shows what stands between cells and rows.
        let is_plain = table.is_some();
        let has_header = table.is_some_and(|table| table.header.or(table.rule).is_some());
        if has_header || self.has_labels && !is_plain {
            return None;
        }
        let between_cells = self.between_cells(is_plain.then_some(""))?;
        let between_rows = self.between_rows(is_plain.then_some("\n"))?;

        let before = self.gap_before(0)?.get(self.count_end.unwrap_or(0)..)?;
        let after = self.gap_before(self.sizes[0].cells())?;
        let tail = after.split_inclusive('\n').next().filter(|_| self.is_many).unwrap_or(after);
        let ends_at_gap = table.is_some_and(|table| table.extent == Extent::BlankLine);
        let has_gap = after[tail.len()..].starts_with(['\r', '\n']) || ends_at_gap;
        let last_line = self.text.split_inclusive('\n').next_back().filter(|_| self.is_terminated);
        if is_plain && !self.is_many {
            layout.skip_lines = before.matches('\n').count() as u64;
            layout.separator = layout.separator.or(separator(between_cells));
        }
        layout.punctuation = Some(Box::new(Punctuation {
            head: head(before, self.sizes[0], self.has_columns_first()),
            labels: self.labels(between_cells.is_empty())?,
            between_cells: between_cells.into(),
            between_rows: between_rows.into(),
            tail: tail.into(),
            list: List {
                has_count_line: self.count_end.is_some(),
                between_grids: if has_gap && !before.starts_with('\n') { "\n" } else { "" },
                last_line: last_line.unwrap_or("").into(),
            },
        }));
        Some(layout)
    }

    /// Each grid's size, and the index of its first cell.
    fn grids(&self) -> impl Iterator<Item = (Size, usize)> {
        self.sizes.iter().scan(0, |end, &size| {
            *end += size.cells();
            Some((size, *end - size.cells()))
        })
    }

    /// The text between a cell and the one before it, or else the start or the end of the sample. A
    /// row's label is left out.
    fn gap_before(&self, index: usize) -> Option<&'a str> {
        let start = index.checked_sub(1).map_or(0, |last| self.cells[last].end);
        let Some(cell) = self.cells.get(index) else { return self.text.get(start..) };
        let gap = self.text.get(start..cell.start)?;
        let has_label = self.has_labels && (index == 0 || gap.contains(LINE_ENDS));
        Some(if has_label { gap.trim_end_matches(|c| !LINE_ENDS.contains(&c)) } else { gap })
    }

    /// Those of the tallest grid. If each character is a cell, every label `must_fit` the same columns.
    fn labels(&self, must_fit: bool) -> Option<Labels> {
        if !self.has_labels {
            return Some(Labels::None);
        }
        let (size, first) = self.grids().max_by_key(|(size, _)| size.rows())?;
        let label = |row: usize| {
            let before = self.text.get(..self.cells[first + row * size.columns()].start)?;
            before.rsplit(LINE_ENDS).next().map(String::from)
        };
        let labels: Vec<_> = (0..size.rows()).map(label).collect::<Option<_>>()?;
        let gives_all = |counted: &Labels| {
            labels.iter().enumerate().all(|(row, label)| counted.of_row(row) == *label)
        };
        let counted = counter(&labels[0], must_fit).map(Labels::Counted).filter(gives_all);
        Some(counted.unwrap_or(Labels::Repeated(labels)))
    }

    /// As the first grid of several columns has it.
    fn between_cells(&self, otherwise: Option<&'a str>) -> Option<&'a str> {
        let Some((size, first)) = self.grids().find(|(size, _)| size.columns() > 1) else {
            return otherwise;
        };
        let inner = (1..size.cells()).filter(|index| index % size.columns() != 0);
        self.common_gap(inner.map(|index| first + index))
    }

    /// As the first grid of several rows has it.
    fn between_rows(&self, otherwise: Option<&'a str>) -> Option<&'a str> {
        let Some((size, first)) = self.grids().find(|(size, _)| size.rows() > 1) else {
            return otherwise;
        };
        self.common_gap((1..size.rows()).map(|row| first + row * size.columns()))
    }

    /// The gap before the first of these cells, if the others differ from it only in the blanks that
    /// pad cells into columns.
    fn common_gap(&self, mut cells: impl Iterator<Item = usize>) -> Option<&'a str> {
        let unpadded = |gap: &'a str| gap.chars().filter(|&character| character != ' ');
        let first = self.gap_before(cells.next()?)?;
        let is_like_first = |gap| unpadded(gap).eq(unpadded(first));
        cells.all(|index| self.gap_before(index).is_some_and(is_like_first)).then_some(first)
    }

    /// Whether a size gives the columns before the rows. No square can show it.
    fn has_columns_first(&self) -> bool {
        let oblong = self.grids().find(|(size, _)| size.rows() != size.columns());
        oblong.is_some_and(|(size, first)| {
            let above = self.gap_before(first).unwrap_or_default();
            let above = above.get(self.count_end.filter(|_| first == 0).unwrap_or(0)..);
            find_sides(&runs(above.unwrap_or_default()), size)
                .is_some_and(|(rows, columns)| columns < rows)
        })
    }
}

/// What counts on from the first number in `label`.
fn counter(label: &str, must_fit: bool) -> Option<Counter> {
    let (before, rest) = label.split_at(label.find(|c: char| c.is_ascii_digit())?);
    let after = rest.trim_start_matches(|c: char| c.is_ascii_digit());
    let is_padded = must_fit || before.trim().is_empty();
    let before = if is_padded { before.trim_end_matches(' ') } else { before };
    Some(Counter {
        before: before.into(),
        first: rest[..rest.len() - after.len()].parse().ok()?,
        width: label.len() - before.len() - after.len(),
        must_fit,
        after: after.into(),
    })
}

fn separator(between_cells: &str) -> Option<Separator> {
    match between_cells.trim_matches([' ', '"', '\'']) {
        _ if between_cells.is_empty() => Some(Separator::None),
        "" => Some(Separator::Blanks),
        other => other.parse().ok(),
    }
}

/// `text` cut into runs of digits, and runs of anything else.
fn runs(text: &str) -> Vec<String> {
    let runs = text.as_bytes().chunk_by(|a, b| a.is_ascii_digit() == b.is_ascii_digit());
    runs.map(|run| String::from_utf8_lossy(run).into_owned()).collect()
}

/// Which of `runs` are the rows and the columns of `size`: two successive numbers, either way round.
fn find_sides(runs: &[String], size: Size) -> Option<(usize, usize)> {
    let numbers = runs.iter().enumerate().filter_map(|(at, run)| Some((at, run.parse().ok()?)));
    let sides = (size.rows(), size.columns());
    Vec::from_iter(numbers).array_windows().find_map(|&[(first, one), (second, other)]| {
        let rows_first = ((one, other) == sides).then_some((first, second));
        rows_first.or(((other, one) == sides).then_some((second, first)))
    })
}

/// `text` with the numbers in it that give `size` picked out.
fn head(text: &str, size: Size, has_columns_first: bool) -> Vec<Piece> {
    let runs = runs(text);
    let sides = find_sides(&runs, size);
    let is_square = size.rows() == size.columns();
    let side = runs.iter().position(|run| is_square && run.parse() == Ok(size.rows()));
    let mut pieces: Vec<_> = runs.into_iter().map(Piece::Text).collect();
    match (sides, side) {
        (Some((columns, rows)), _) if is_square && has_columns_first => {
            (pieces[rows], pieces[columns]) = (Piece::Rows, Piece::Columns);
        }
        (Some((rows, columns)), _) => {
            (pieces[rows], pieces[columns]) = (Piece::Rows, Piece::Columns);
        }
        (None, Some(side)) => pieces[side] = Piece::Rows,
        (None, None) => {}
    }
    pieces
}
