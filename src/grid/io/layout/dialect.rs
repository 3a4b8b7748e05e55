//! Cuts a line into fields, and a field into a cell.

use std::borrow::Cow;
use std::iter;

use super::Separator;
use crate::grid::io::cells::legend::Legend;
use crate::grid::io::cells::value::Value;
use crate::grid::io::lines::{Characters, Line, is_comma, is_separator, visible_text};

/// What stands between and around the cells of a row.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Dialect {
    /// With none, cells are apart by any blanks and one comma or semicolon, unless those are listed
    /// as cells; and a row of one field has a character for each cell.
    pub separator: Option<Separator>,
    /// Whether a row of one field is one cell after all.
    pub is_apart: bool,
    /// Whether a field of only blanks is a blank cell, rather than an empty one.
    pub blank_is_cell: bool,
    /// Whether the separator may also open a row, as in Markdown, and close it.
    pub may_open: bool,
    pub may_close: bool,
}

/// The text between separators.
#[derive(Clone, Copy)]
pub(crate) struct Field<'a> {
    /// In its line.
    pub offset: usize,
    pub text: &'a [u8],
}

/// How many cells a line has as a row, and whether they stand apart.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) struct Measure {
    pub cells: usize,
    pub is_apart: bool,
}

impl Dialect {
    pub fn of(separator: Separator) -> Self {
        Self { separator: Some(separator), is_apart: true, ..Self::default() }
    }

    /// The byte that most likely stands between cells, if that is one which is never a cell.
    pub fn usual_separator(self, legend: &Legend) -> Option<u8> {
        match self.separator {
            Some(Separator::Character(separator @ ('\t' | ',' | ';'))) => Some(separator as u8),
            Some(Separator::Blanks) => Some(b' '),
            None if !legend.mentions(' ') => Some(b' '),
            _ => None,
        }
    }

    /// Every field of a line. Only a [`Separator::Character`] makes empty ones.
    pub fn split<'a>(
        self,
        line: Line<'a>,
        legend: &Legend,
    ) -> impl Iterator<Item = Field<'a>> + Clone {
        let mut rest = Field { offset: 0, text: line.text };
        if let Some(Separator::Character(separator)) = self.separator {
            rest = self.without_edges(rest, separator);
        }
        let mut rest = Some(rest);
        iter::from_fn(move || {
            let field;
            (field, rest) = match self.separator {
                Some(Separator::Character(separator)) => self.cut_at(rest?, separator),
                _ => self.cut_word(rest?, legend)?,
            };
            Some(field)
        })
    }

    /// Those that are not empty.
    pub fn fields<'a>(
        self,
        line: Line<'a>,
        legend: &Legend,
    ) -> impl Iterator<Item = Field<'a>> + Clone {
        self.split(line, legend).filter(|field| !field.text.is_empty())
    }

    fn without_edges(self, mut row: Field, separator: char) -> Field {
        let mut bytes = [0; 4];
        let separator = separator.encode_utf8(&mut bytes).as_bytes();
        let is_padding = |text: &[u8]| text.iter().all(|&byte| byte == b' ');
        let last = self.may_close.then(|| memchr::memmem::rfind(row.text, separator)).flatten();
        if let Some(at) = last.filter(|at| is_padding(&row.text[at + separator.len()..])) {
            row = row.up_to(at);
        }
        let first = self.may_open.then(|| memchr::memmem::find(row.text, separator)).flatten();
        match first.filter(|&at| is_padding(&row.text[..at])) {
            Some(at) => row.from(at + separator.len()),
            None => row,
        }
    }

    /// The field up to the next `separator` outside quotes, and what follows that.
    #[inline]
    fn cut_at(self, rest: Field, separator: char) -> (Field, Option<Field>) {
        let (mut is_quoted, mut is_opening) = (false, true);
        let end = rest.characters().find(|&(_, character)| {
            is_quoted ^= character == '"' && (is_opening || is_quoted) && separator != '"';
            is_opening &= character == ' ';
            character == separator && !is_quoted
        });
        let field = end.map_or(rest, |(at, _)| rest.up_to(at));
        let after = end.map(|(at, _)| rest.from(rest.text.len().min(at + separator.len_utf8())));
        let indent = field.text.len() - field.text.trim_ascii_start().len();
        match field.text.trim_ascii() {
            [] if self.blank_is_cell && field.text.starts_with(b" ") => (field.up_to(1), after),
            [] => (field.up_to(0), after),
            text => (Field { offset: field.offset + indent, text }, after),
        }
    }

    /// The next run of characters between separators, or the next character, and what follows.
    #[inline]
    fn cut_word<'a>(
        self,
        rest: Field<'a>,
        legend: &Legend,
    ) -> Option<(Field<'a>, Option<Field<'a>>)> {
        let separates = |character: char| match self.separator {
            None => is_separator(character) && !legend.mentions(character),
            Some(Separator::None) => false,
            Some(_) => is_separator(character) && !is_comma(character),
        };
        let is_one_character = self.separator == Some(Separator::None);
        let mut characters = rest.characters();
        let (start, _) = characters.find(|&(_, character)| !separates(character))?;
        let end = characters.find(|&(_, character)| is_one_character || separates(character));
        let end = end.map_or(rest.text.len(), |(end, _)| end);
        Some((rest.up_to(end).from(start), Some(rest.from(end))))
    }

    /// The cells of a row, for a look at it. A field that is no cell is `None`.
    pub fn cells(self, line: Line, legend: &Legend) -> impl Iterator<Item = Option<Value>> {
        let mut fields = self.split(line, legend);
        let only = fields.next().filter(|_| !self.is_apart && fields.next().is_none());
        let dialect = if only.is_some() { Self::of(Separator::None) } else { self };
        let row = only.map_or(line, |only| Line { text: only.text, ..line });
        dialect.split(row, legend).map(move |field| dialect.value(field))
    }

    pub fn measure(self, line: Line, legend: &Legend) -> Measure {
        let mut fields = self.fields(line, legend);
        match (fields.next(), fields.count()) {
            (None, _) => Measure { cells: 0, is_apart: false },
            (Some(only), 0) => Measure { cells: only.characters().count(), is_apart: false },
            (Some(_), more) => Measure { cells: 1 + more, is_apart: true },
        }
    }

    /// The cell that a field spells, perhaps in quotes.
    #[inline]
    pub fn value(self, field: Field) -> Option<Value> {
        if let [ascii @ ..0x80] = *field.text {
            return Some(Value::Character(ascii.into()));
        }
        let name = field.name();
        match name.trim_matches([' ', '\u{a0}']) {
            "" if !name.is_empty() => Some(Value::Character(' ')),
            // Much of the world writes `0,5;1,0`.
            word if word.contains(',') && !word.ends_with(',') => {
                Value::of_word(&word.replace(',', "."))
            }
            word => Value::of_word(word),
        }
    }
}

impl<'a> Field<'a> {
    pub fn end(self) -> usize {
        self.offset + self.text.len()
    }

    fn from(self, at: usize) -> Self {
        Self { offset: self.offset + at, text: &self.text[at..] }
    }

    fn up_to(self, at: usize) -> Self {
        Self { text: &self.text[..at], ..self }
    }

    /// Each with its offset in the field.
    pub fn characters(self) -> Characters<'a> {
        Characters::of(self.text)
    }

    pub fn unquoted(self) -> Self {
        match self.text {
            [b'"', .., b'"'] | [b'\'', .., b'\''] => self.up_to(self.text.len() - 1).from(1),
            _ => self,
        }
    }

    /// Its text, without any quotes around it.
    pub fn name(self) -> Cow<'a, str> {
        visible_text(self.unquoted().text)
    }
}
