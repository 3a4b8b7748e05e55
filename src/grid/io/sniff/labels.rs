//! The parts of a table that are not cells: a header row, and an index column.

use super::rows::Context;
use crate::grid::io::Layout;
use crate::grid::io::cells::legend::Legend;
use crate::grid::io::cells::value::Value;
use crate::grid::io::layout::dialect::{Dialect, Field};
use crate::grid::io::lines::Line;
use crate::grid::io::note::Notes;

/// Fewer labels than this are as likely to be cells.
const MIN_LABELS: usize = 3;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Labels {
    pub has_header: bool,
    pub has_index: bool,
}

/// Finds the labels of a table whose cells are apart.
pub(super) fn find(
    block: &[Line],
    dialect: Dialect,
    is_markdown: bool,
    context: Context,
    notes: &mut Notes,
) -> Labels {
    let Context { legend, numbers_are_cells, stated, .. } = context;
    let [first, second, ..] = *block else { return Labels::default() };
    let width = dialect.fields(second, legend).count();
    if width < 2 && !is_markdown {
        return Labels::default();
    }
    let table = Table { dialect, legend, numbers_are_cells, body: &block[1..] };
    let names = dialect.fields(first, legend).filter(|field| !field.name().trim().is_empty());
    let count = names.clone().count();
    let lacks_corner = count + 1 == width;
    let column = |top| block[top..].iter().filter_map(|&line| dialect.fields(line, legend).next());

    let has_header = if lacks_corner {
        table.may_be_labels(names) && table.may_be_labels(column(1))
    } else if is_markdown {
        let has_new_name = || names.clone().any(|name| table.is_new(name));
        count == 0 || count == width && table.may_be_labels(names.clone()) && has_new_name()
    } else if count != width {
        false
    } else {
        // A corner that has a name of its own, such as `id`, comes before the numbers.
        let has_corner = names.clone().take(1).all(|name| dialect.value(name).is_none());
        let numbers = names.clone().skip(usize::from(has_corner));
        let is_in_first_column = |name: Field| column(1).any(|cell| cell.text == name.text);
        let without_it = Layout::new().skip_lines(first.number);
        table.are_names(names.clone())
            || !numbers_are_cells
                && (has_corner || !names.last().is_some_and(is_in_first_column))
                && table.is_numbering(numbers, first, without_it, notes)
    };
    if has_header && !is_markdown {
        let took = "this row as a header, not as cells";
        notes.guess(first.number, took, Layout::strict_from(first.number, second));
    }

    let top = usize::from(has_header);
    let has_index = stated.skip_columns.is_none()
        && (has_header && (lacks_corner || table.are_names(column(1)))
            || table.is_numbering(column(top), block[top], Layout::new().skip_columns(1), notes));
    if has_index {
        let took = "the first column as an index, not as cells";
        notes.guess(block[top].number, took, Layout::new().skip_columns(0));
    }
    Labels { has_header, has_index }
}

/// A table below its first row, which is surely cells past its first column.
struct Table<'a> {
    dialect: Dialect,
    legend: &'a Legend,
    numbers_are_cells: bool,
    body: &'a [Line<'a>],
}

impl Table<'_> {
    fn cells(&self) -> impl Iterator<Item = Value> {
        let row = |&line| self.dialect.fields(line, self.legend).skip(1);
        self.body.iter().flat_map(row).filter_map(|field| self.dialect.value(field))
    }

    /// Whether it is neither among the cells nor in the legend.
    fn is_new(&self, label: Field) -> bool {
        self.dialect.value(label).is_none_or(|value| {
            !self.legend.mentions_value(value) && self.cells().all(|cell| cell != value)
        })
    }

    fn may_be_labels<'a>(&self, labels: impl Iterator<Item = Field<'a>> + Clone) -> bool {
        self.are_names(labels.clone()) || self.count_up(labels)
    }

    /// Whether all are words that cannot be cells, such as `col1`.
    fn are_names<'a>(&self, mut labels: impl Iterator<Item = Field<'a>>) -> bool {
        let is_name = |label: Field| {
            self.dialect.value(label).is_none() && label.name().starts_with(char::is_alphabetic)
        };
        labels.next().is_some_and(is_name)
            && labels.all(is_name)
            && self.cells().take(1).count() == 1
    }

    /// Whether they count up from 0, 1, `a` or `A`.
    fn count_up<'a>(&self, labels: impl Iterator<Item = Field<'a>>) -> bool {
        let rank = |label| match self.dialect.value(label)? {
            Value::Character(letter) if letter.is_ascii_alphabetic() => {
                Some((true, f64::from(letter.to_ascii_lowercase() as u8 - b'a')))
            }
            value => Some((false, value.as_number()?.to_f64())),
        };
        let mut ranks = labels.map(rank);
        match ranks.next().flatten() {
            Some((is_letter, first)) if first == 0.0 || first == 1.0 && !is_letter => ranks
                .zip(1..)
                .all(|(rank, step)| rank == Some((is_letter, first + f64::from(step)))),
            _ => false,
        }
    }

    /// Whether they count up, past anything that the cells hold. `0 1 2` may well be a row, so it
    /// is a numbering only between commas or tabs, as a spreadsheet writes it.
    fn is_numbering<'a>(
        &self,
        labels: impl Iterator<Item = Field<'a>> + Clone,
        line: Line,
        without_them: Layout,
        notes: &mut Notes,
    ) -> bool {
        if self.numbers_are_cells || !self.count_up(labels.clone()) {
            return false;
        }
        let (count, last) = (labels.clone().count(), labels.last());
        if count < MIN_LABELS || !last.is_some_and(|last| self.is_new(last)) {
            return false;
        }
        // Beside `7 .#.` the numbers are labels too, but these cells are not apart.
        let mut row = self.dialect.fields(self.body[0], self.legend).skip(1);
        if !row.all(|field| self.dialect.value(field).is_some()) {
            return false;
        }
        let mut kinds = Vec::new();
        let has_few_kinds = self.cells().all(|cell| {
            kinds.extend(Some(cell).filter(|cell| !kinds.contains(cell)));
            kinds.len() < count.min(256)
        });
        let is_delimited = line.text.iter().any(|byte| b",;\t|".contains(byte));
        let is_numbering = has_few_kinds && (count > MIN_LABELS || is_delimited);
        if has_few_kinds && !is_numbering {
            notes.guess(
                line.number,
                "three labels that count up as cells, not as a numbering",
                without_them,
            );
        }
        is_numbering
    }
}
