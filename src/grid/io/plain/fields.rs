//! Cuts a line into fields, and a row into cells.

use std::borrow::Cow;
use std::iter;

use crate::grid::io::legend::Legend;
use crate::grid::io::lines::{Line, has_width, is_comma, is_separator};
use crate::grid::io::rows::Rows;
use crate::grid::io::value::Value;
use crate::grid::io::{Problem, ReadError};

/// What stands between the cells of a row. By default, any blanks and one comma or semicolon.
#[derive(Clone, Copy, Debug, Default)]
pub(in crate::grid::io) struct Dialect {
    /// One more separator, such as the bar of a Markdown table.
    pub delimiter: Option<char>,
    pub blank_is_cell: bool,
    /// As in `0,0;1,0`.
    pub decimal_comma: bool,
    /// Whether a row of one field is one number, rather than a character for each cell.
    pub is_column_of_numbers: bool,
    /// Whether each row's first field is its name.
    pub has_index: bool,
}

/// The text between separators.
#[derive(Clone, Copy)]
pub(super) struct Field<'a> {
    /// In its line.
    pub offset: usize,
    pub text: &'a [u8],
    /// What stands between it and the last one, or the start of the line.
    pub gap: Gap,
}

/// The separators in a gap that count, where blanks do not.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(in crate::grid::io) struct Gap {
    pub commas: usize,
    pub tabs: usize,
}

/// The gaps before a row's first field and after its last.
pub(super) type Margins = (Gap, Gap);

impl Dialect {
    #[inline]
    pub(super) fn separates(self, character: char, legend: &Legend) -> bool {
        match character {
            ' ' | '\u{a0}' if self.blank_is_cell => false,
            ',' if self.decimal_comma => false,
            _ if is_separator(character) => !legend.mentions(character),
            _ => self.delimiter == Some(character),
        }
    }

    fn gap(self, characters: impl Iterator<Item = char>) -> Gap {
        characters.fold(Gap::default(), |Gap { commas, tabs }, character| Gap {
            commas: commas + usize::from(is_comma(character) || self.delimiter == Some(character)),
            tabs: tabs + usize::from(character == '\t'),
        })
    }

    pub(super) fn fields<'a>(
        self,
        line: Line<'a>,
        legend: &Legend,
    ) -> impl Iterator<Item = Field<'a>> + Clone {
        let mut characters = line.characters().peekable();
        iter::from_fn(move || {
            let separators =
                iter::from_fn(|| characters.next_if(|&(_, c)| self.separates(c, legend)));
            let gap = self.gap(separators.map(|(_, character)| character));
            let (offset, _) = characters.next()?;
            while characters.next_if(|&(_, c)| !self.separates(c, legend)).is_some() {}
            let end = characters.peek().map_or(line.text.len(), |&(end, _)| end);
            Some(Field { offset, text: &line.text[offset..end], gap })
        })
    }

    /// How many cells a line has as a row, and whether they stand apart.
    pub(super) fn measure(self, line: Line, legend: &Legend) -> (usize, bool) {
        let mut fields = self.fields(line, legend);
        match (fields.next(), fields.count()) {
            (Some(only), 0) => (Line { text: only.text, ..line }.characters().count(), false),
            (_, more) => (more + usize::from(more > 0), more > 0),
        }
    }

    /// The cell that a field spells, perhaps in quotes.
    #[inline]
    pub(super) fn value(self, field: Field) -> Option<Value> {
        if let [ascii @ ..0x80] = *field.text {
            return Some(Value::Character(ascii.into()));
        }
        let name = field.name();
        match name.trim_matches(' ') {
            "" if !name.is_empty() => Some(Value::Character(' ')),
            word if self.decimal_comma => Value::of_word(&word.replace(',', ".")),
            word => Value::of_word(word),
        }
    }

    /// Adds a row, with its cells together or apart. Returns its margins if they are apart.
    pub fn push_row(self, line: Line, rows: &mut Rows) -> Result<Option<Margins>, ReadError> {
        let takes_characters = !self.is_column_of_numbers && !self.has_index;
        if takes_characters && self.delimiter.is_none() && rows.push_clean(line, false) {
            return rows.end_row(line.number).map(|()| None).map_err(|p| line.fault(0, p));
        }
        let legend = rows.legend.clone();
        let mut fields = self.fields(line, &legend).peekable();
        let Some(first) = fields.next() else { return Ok(None) };
        let mut row = Row { line, rows, first_extra: None };
        let mut end = first.end();
        let is_together = fields.peek().is_none() && takes_characters;
        if is_together {
            for (offset, character) in (Line { text: first.text, ..line }).characters() {
                row.push(Value::Character(character), first.offset + offset)?;
            }
        } else if !self.has_index {
            row.push_field(self, first)?;
        }
        for field in fields {
            if field.gap.commas.max(field.gap.tabs) > 1 {
                return Err(line.fault(end, Problem::EmptyCell));
            }
            row.push_field(self, field)?;
            end = field.end();
        }
        let after = self.gap(Line { text: &line.text[end..], ..line }.characters().map(|(_, c)| c));
        let delimiters = if self.delimiter == Some('|') { 1 } else { 0 };
        if row.rows.len < row.rows.columns() {
            for (gap, offset) in [(first.gap, 0), (after, end)] {
                if gap.commas > delimiters || gap.tabs > 0 && !is_together {
                    return Err(line.fault(offset, Problem::EmptyCell));
                }
            }
        }
        row.end(end)?;
        let is_indented = is_together && first.gap.commas + after.commas == 0;
        Ok((!is_indented).then_some((first.gap, after)))
    }
}

impl<'a> Field<'a> {
    pub fn end(self) -> usize {
        self.offset + self.text.len()
    }

    fn unquoted(self) -> &'a [u8] {
        match self.text {
            [b'"', inner @ .., b'"'] | [b'\'', inner @ .., b'\''] => inner,
            bare => bare,
        }
    }

    /// Its text, without any quotes around it.
    pub fn name(self) -> Cow<'a, str> {
        match String::from_utf8_lossy(self.unquoted()) {
            name if name.is_ascii() => name,
            name => name.chars().filter(|&character| has_width(character)).collect(),
        }
    }
}

/// A row that is being added.
pub(super) struct Row<'a> {
    pub line: Line<'a>,
    pub rows: &'a mut Rows,
    /// The offset of the first cell too many.
    pub first_extra: Option<usize>,
}

impl Row<'_> {
    #[inline]
    pub fn push(&mut self, value: Value, offset: usize) -> Result<(), ReadError> {
        if self.rows.width.is_some_and(|(width, _)| width == self.rows.len) {
            self.first_extra = Some(offset);
        }
        let line = self.line;
        self.rows.push(value, line.offset + offset as u64, |problem| line.fault(offset, problem))
    }

    #[inline]
    fn push_field(&mut self, dialect: Dialect, field: Field) -> Result<(), ReadError> {
        let Some(value) = dialect.value(field) else {
            let second = Line { text: field.text, ..self.line }.characters().nth(1);
            return Err(match second.filter(|_| !field.name().is_empty()) {
                Some((offset, _)) => self.line.fault(field.offset + offset, Problem::WideCell),
                None => self.line.fault(field.offset, Problem::EmptyCell),
            });
        };
        // A template has one byte for each cell.
        match field.text {
            [_] => self.push(value, field.offset),
            [b'"', _, b'"'] => self.push(value, field.offset + 1),
            _ => {
                self.rows.offsets = None;
                let value = self.rows.default_boolean(field.unquoted()).unwrap_or(value);
                self.push(value, field.offset)
            }
        }
    }

    /// `end` is the offset just past the last cell.
    pub fn end(self, end: usize) -> Result<(), ReadError> {
        let offset = self.first_extra.unwrap_or(end);
        self.rows.end_row(self.line.number).map_err(|problem| self.line.fault(offset, problem))
    }
}
