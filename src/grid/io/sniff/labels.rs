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
    let table = Table { dialect, legend, numbers_are_cells, body: &block[1..] };
    let names = dialect.fields(first, legend).filter(|field| !field.name().trim().is_empty());
    let width = dialect.fields(second, legend).count();
    if width < 2 && !is_markdown {
        return Labels::default();
    }
    let count = names.clone().count();

    let lacks_corner = count + 1 == width;
    let column =
        |skip| block[skip..].iter().filter_map(|&line| dialect.fields(line, legend).next());
    let are_labels = table.are_names(names.clone()) || table.count_up(names.clone());
    let has_header = if lacks_corner {
        are_labels && (table.are_names(column(1)) || table.count_up(column(1)))
    } else if is_markdown {
        count == 0 || count == width && are_labels && names.clone().any(|name| table.is_new(name))
    } else {
        // A corner that has a name of its own, such as `id`, comes before the numbers.
        let has_corner = names.clone().take(1).all(|name| dialect.value(name).is_none());
        let is_in_first_column = |name: Field| column(1).any(|cell| cell.text == name.text);
        count == width
            && (table.are_names(names.clone())
                || (has_corner || !names.clone().last().is_some_and(is_in_first_column))
                    && table.is_numbering(
                        names.clone().skip(usize::from(has_corner)),
                        first,
                        || Layout::new().skip_lines(first.number),
                        notes,
                    ))
    };
    let top = usize::from(has_header);
    let has_index = stated.skip_columns.is_none()
        && (has_header && (lacks_corner || table.are_names(column(1)))
            || block.get(top).is_some_and(|&line| {
                table.is_numbering(column(top), line, || Layout::new().skip_columns(1), notes)
            }));
    if has_header && !is_markdown {
        notes.guess(first.number, "this row as a header, not as cells", Layout::verbatim(second));
    }
    if has_index {
        notes.guess(
            block[top].number,
            "the first column as an index, not as cells",
            Layout::new().skip_columns(0),
        );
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
        without_them: impl FnOnce() -> Layout,
        notes: &mut Notes,
    ) -> bool {
        if self.numbers_are_cells || !self.count_up(labels.clone()) {
            return false;
        }
        let (count, last) = (labels.clone().count(), labels.last());
        if count < MIN_LABELS || !last.is_some_and(|last| self.is_new(last)) {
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
                without_them(),
            );
        }
        is_numbering
    }
}
