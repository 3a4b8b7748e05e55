//! Settles how the lines of one grid are read, from a preview of them.

use super::edges::Cells;
use super::preview::Preview;
use super::size_line::SizeLine;
use super::{floor, labels, separator, title};
use crate::grid::io::cells::legend::Legend;
use crate::grid::io::cells::value::{self, Value};
use crate::grid::io::layout::dialect::Dialect;
use crate::grid::io::layout::{Extent, Floor, Form, Table};
use crate::grid::io::lines::Line;
use crate::grid::io::note::Notes;
use crate::grid::io::{Layout, Separator};

/// What the first previewed line turns out to be.
pub(super) enum FirstLine {
    /// The start of a grid.
    Of(Layout),
    /// A title, or the line under one.
    Title,
    Blank,
}

/// What is known of a grid before its lines are seen.
#[derive(Clone, Copy)]
pub(super) struct Context<'a> {
    pub legend: &'a Legend,
    pub stated: &'a Layout,
    pub size: Option<&'a SizeLine>,
    pub extent: Extent,
    /// Whether the line just above was a remark.
    pub follows_remark: bool,
    pub may_have_title: bool,
    /// Whether it is the input's first grid.
    pub is_first: bool,
    /// Whether an earlier grid has shown that numbers are cells of one digit or more, and no labels.
    pub numbers_are_cells: bool,
}

impl Context<'_> {
    /// The preview has at least one line.
    pub fn first_line(self, preview: &Preview, notes: &mut Notes) -> FirstLine {
        let Self { legend, stated, extent, .. } = self;
        let (first, body) = (preview.lines[0], &preview.lines[1..]);
        let mut table = Table { extent, ..Table::default() };
        let markdown = body.first().and_then(|&rule| {
            let dialect = separator::markdown(first, rule, body.get(1).copied(), legend)?;
            Some((dialect, [&[first], &body[1..]].concat()))
        });
        let mut block = &preview.lines[..];
        table.dialect = match (&markdown, stated.separator) {
            (Some((dialect, without_rule)), None | Some(Separator::Character('|'))) => {
                (block, table.rule) = (without_rule, Some(body[0].number));
                *dialect
            }
            (_, Some(Separator::None)) => Dialect::default(),
            (_, Some(separator)) => separator::stated(separator, block, legend),
            _ if block.iter().all(|&line| is_quoted(line, legend)) => {
                return FirstLine::Of(stated.clone().in_form(Form::Quoted));
            }
            _ => separator::guess(block, legend),
        };
        if self.may_have_title && title::is_numpy_header(first, body, legend, notes) {
            return FirstLine::Title;
        }

        let is_markdown = table.rule.is_some();
        let labels = match stated.separator {
            Some(Separator::None) => labels::Labels::default(),
            _ => labels::find(block, table.dialect, is_markdown, self, notes),
        };
        table.header = labels.has_header.then_some(first.number);
        table.dialect.is_apart |= labels.has_index;
        if labels == labels::Labels::default() && !is_markdown {
            if self.is_title(first, body, notes) {
                return FirstLine::Title;
            }
            self.settle_blanks(&mut table, block, notes);
            if table.is_gap(first, legend) {
                return FirstLine::Blank;
            }
        }
        if table.dialect.may_close && !table.dialect.may_open && stated.separator.is_none() {
            notes.empty_edge(first);
        }
        let skip_columns = stated.skip_columns.unwrap_or(labels.has_index.into());
        if self.is_first {
            let lines = &block[usize::from(labels.has_header)..];
            // Only weights and ranges ask how great a number is.
            if legend.has_weights || !legend.ranges.is_empty() {
                separator::note_thousands(table.dialect, lines, legend, notes);
            }
            Cells { lines, is_whole: preview.is_whole, table, skip_columns, legend }
                .note_doubts(notes);
        }
        FirstLine::Of(stated.clone().skip_columns(skip_columns).in_form(Form::Table(table)))
    }

    fn is_title(self, first: Line, body: &[Line], notes: &mut Notes) -> bool {
        let stands_alone = body.is_empty() && self.extent != Extent::BlankLine;
        self.may_have_title
            && !stands_alone
            && (title::is_title(first, body, self.legend, notes)
                || self.follows_remark && title::is_underline(first, body, self.legend))
    }

    /// Decides whether the rows of an unlabelled table are each one number, or have blanks for cells.
    fn settle_blanks(self, table: &mut Table, block: &[Line], notes: &mut Notes) {
        let (legend, first) = (self.legend, block[0]);
        let has_no_separator = self.stated.separator == Some(Separator::None);
        if table.dialect.separator.is_some() {
            return;
        } else if !has_no_separator
            && !self.numbers_are_cells
            && is_column_of_numbers(block, legend)
        {
            table.dialect.is_apart = true;
            return;
        }
        let height = match self.extent {
            Extent::Rows(rows) => rows,
            _ => (block[block.len() - 1].number - first.number) as usize + 1,
        };
        let size_counts_blanks = || {
            self.size.is_some_and(|size| {
                size.fits(height, first.characters().count())
                    && !size.fits(height, table.dialect.measure(first, legend).cells)
            })
        };
        let has_floor = floor::may_have_blank_cells(block, legend)
            && (has_no_separator
                || !floor::is_delimited(first, legend)
                    && (legend.mentions(' ')
                        || size_counts_blanks()
                        || !floor::are_spaced(block, self.size.is_some(), legend, notes)));
        if has_floor || has_no_separator {
            table.dialect = Dialect::of(Separator::None);
        }
        if has_floor {
            let floor = Floor::guess(block, height, self.size.map(|size| size.sides), legend);
            table.floor = Some(floor);
            let is_told =
                legend.mentions(' ') || self.size.is_some() || self.stated.skip_columns.is_some();
            if !is_told && !table.is_gap(first, legend) {
                floor.note_margins(block, notes);
            }
        }
    }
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

/// Whether each line is one number, and some can be nothing else, as the legend stands.
fn is_column_of_numbers(block: &[Line], legend: &Legend) -> bool {
    let number = |line: &Line| value::number(str::from_utf8(line.text.trim_ascii()).ok()?);
    let is_plain = |line: &Line| {
        !line.text.trim_ascii().iter().all(u8::is_ascii_digit)
            || legend.plainly_names_values()
                && line.text.len() > 1
                && number(line).is_some_and(|n| legend.values.contains(&Value::Number(n)))
    };
    // Among weights, `1.5` is three cells, but `1.5e+00` is a number.
    let has_exponent = |line: &Line| line.text.windows(2).any(|two| two == b"e+" || two == b"e-");
    (legend.names_only_numbers() || legend.has_weights && block.iter().any(has_exponent))
        && block.iter().all(|line| line.text.len() <= 64 && number(line).is_some())
        && block.iter().any(is_plain)
}
