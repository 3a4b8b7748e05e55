//! The lines of a grid's file, and their characters and words.

use std::borrow::Cow;
use std::io::{self, Read};
use std::iter;

use super::{Problem, ReadError};
use crate::base::error::{Excerpt, Place};
use crate::base::text::scanner::{LineError, Position, Scanner};
use crate::base::text::{columns, first_character, is_zero_width, line_end_len};
use crate::read_error::InvalidInput;

/// Enough for the longest row, at four bytes a cell.
pub(super) const MAX_LINE: usize = 1 << 26;

/// A [`Scanner`] whose faults are the grid reader's.
pub(crate) struct Lines<R: ?Sized> {
    pub scanner: Scanner<R>,
}

/// Whatever the source, so that the parsers are compiled once.
pub(crate) type Input<'a> = Lines<dyn Read + 'a>;

/// The most bytes that a parser looks ahead to decide how to read a grid.
pub(super) const LOOKAHEAD: u64 = 1 << 20;

impl<R: Read> Lines<R> {
    pub fn new(source: R) -> io::Result<Self> {
        let mut scanner = Scanner::new(source);
        scanner.detect_encoding()?;
        Ok(Self { scanner })
    }
}

impl<R: Read + ?Sized> Lines<R> {
    pub fn next(&mut self) -> Result<Option<Line<'_>>, ReadError> {
        let start = self.scanner.position();
        let (offset, problem) = match self.scanner.pass_line(MAX_LINE) {
            Ok(len) => {
                let text = len.map(|len| &self.scanner.since(start.offset)[..len]);
                return Ok(text.map(|text| Line {
                    number: start.line,
                    offset: start.offset,
                    text,
                }));
            }
            Err(LineError::Io(error)) => return Err(error.into()),
            Err(LineError::Nul(offset)) => (offset as u64, Problem::NotText),
            Err(LineError::TooLong) => (0, Problem::LineTooLong { limit: MAX_LINE }),
        };
        Err(self.fault(Position { offset: start.offset + offset, ..start }, problem))
    }

    /// The next line, which stays the next.
    pub fn peek(&mut self) -> Result<Option<Line<'_>>, ReadError> {
        let start = self.scanner.position();
        let len = self.next()?.map(|line| line.text.len());
        self.scanner.rewind(start);
        let text = len.map(|len| &self.scanner.rest()[..len]);
        Ok(text.map(|text| Line { number: start.line, offset: start.offset, text }))
    }

    /// Passes a line unread, whatever its bytes and its length. Returns whether there was one.
    pub fn skip_line(&mut self) -> io::Result<bool> {
        let mut is_line = false;
        while let len @ 1.. = self.head(1 << 12)?.len() {
            self.scanner.advance(len, 0);
            is_line = true;
        }
        let is_return = self.scanner.rest().starts_with(b"\r");
        let end = line_end_len(self.scanner.fill(usize::from(is_return) + 1)?);
        self.scanner.advance(end, u64::from(is_line || end > 0));
        Ok(is_line || end > 0)
    }

    /// A fault at a position.
    #[cold]
    pub fn fault(&self, at: Position, problem: Problem) -> ReadError {
        let (place, excerpt) = self.scanner.locate(at);
        Box::new(InvalidInput { place, problem, excerpt: Some(excerpt) }).into()
    }

    /// Runs `look`, and comes back. What it read stays in the window until the next read.
    pub fn look_ahead<T>(&mut self, look: impl FnOnce(&mut Self) -> T) -> T {
        let start = self.scanner.position();
        let earlier = self.scanner.pin(None);
        self.scanner.pin(earlier.or(Some(start.offset)));
        let seen = look(self);
        self.scanner.rewind(start);
        self.scanner.pin(earlier);
        seen
    }

    /// The rest of this line, or its first `limit` bytes. It waits for nothing past the line's end.
    pub fn head(&mut self, limit: usize) -> io::Result<&[u8]> {
        let len = loop {
            let rest = self.scanner.rest();
            let len = rest.len().min(limit);
            match memchr::memchr2(b'\n', b'\r', &rest[..len]) {
                Some(end) => break end,
                None if len == limit || !self.scanner.read_more()? => break len,
                None => {}
            }
        };
        Ok(&self.scanner.rest()[..len])
    }

    /// A fault that shows only when the input ends.
    pub fn fault_at_end(&self, problem: Problem) -> ReadError {
        fault_on_line(self.scanner.position().line, problem)
    }
}

/// A fault of a whole line, or of the grid that starts there.
pub(super) fn fault_on_line(line: u64, problem: Problem) -> ReadError {
    Box::new(InvalidInput { place: Place::Text { line, column: 1 }, problem, excerpt: None }).into()
}

/// A line without its end.
#[derive(Clone, Copy)]
pub(crate) struct Line<'a> {
    pub number: u64,
    /// Of its start, in the whole text.
    pub offset: u64,
    pub text: &'a [u8],
}

impl<'a> Line<'a> {
    pub fn start(self) -> Position {
        Position { offset: self.offset, line: self.number }
    }

    pub fn characters(self) -> Characters<'a> {
        Characters::of(self.text)
    }

    /// The runs of characters between blanks, commas and semicolons, each with its byte offset.
    pub fn words(self) -> impl Iterator<Item = (usize, Cow<'a, str>)> + use<'a> {
        let mut characters = self.characters();
        iter::from_fn(move || {
            let (start, _) = characters.find(|&(_, c)| !is_separator(c))?;
            let end = characters.find(|&(_, c)| is_separator(c));
            let end = end.map_or(self.text.len(), |(end, _)| end);
            Some((start, visible_text(&self.text[start..end])))
        })
    }

    /// The other word, in lower case, if it has two and the first is `key`.
    pub fn value_of(self, key: &str) -> Option<String> {
        let mut words = self.words().map(|(_, word)| word.to_lowercase());
        let is_key = self.text.len() < 64 && words.next()? == key;
        words.next().filter(|_| is_key && words.next().is_none())
    }

    pub fn widths(self) -> Widths {
        let mut widths = Widths { trimmed: 0, whole: 0 };
        for (_, character) in self.characters().filter(|&(_, character)| character != '\x1a') {
            widths.whole += 1;
            if !character.is_whitespace() {
                widths.trimmed = widths.whole;
            }
        }
        widths
    }

    /// Whether it has nothing but separators, like an empty row of a spreadsheet.
    pub fn is_blank(self) -> bool {
        self.characters().all(|(_, character)| is_separator(character))
    }

    #[cold]
    pub fn fault(self, offset: usize, problem: Problem) -> ReadError {
        let place = Place::Text { line: self.number, column: columns(&self.text[..offset]) + 1 };
        let excerpt = Some(Excerpt::near(self.text, offset));
        Box::new(InvalidInput { place, problem, excerpt }).into()
    }
}

/// Of a line, in characters: without its trailing blanks, and with them.
#[derive(Clone, Copy)]
pub(crate) struct Widths {
    pub trimmed: usize,
    pub whole: usize,
}

/// The characters of a text that have a width, each with its byte offset.
#[derive(Clone)]
pub(crate) struct Characters<'a> {
    text: &'a [u8],
    next: usize,
}

impl<'a> Characters<'a> {
    pub fn of(text: &'a [u8]) -> Self {
        Self { text, next: 0 }
    }

    #[cold]
    fn next_past_ascii(&mut self) -> Option<(usize, char)> {
        while self.next < self.text.len() {
            let offset = self.next;
            let (character, len) = first_character(&self.text[offset..]);
            self.next += len;
            if has_width(character) {
                return Some((offset, character));
            }
        }
        None
    }
}

impl Iterator for Characters<'_> {
    type Item = (usize, char);

    #[inline]
    fn next(&mut self) -> Option<Self::Item> {
        let byte = *self.text.get(self.next)?;
        if !byte.is_ascii() {
            return self.next_past_ascii();
        }
        self.next += 1;
        Some((self.next - 1, byte.into()))
    }
}

/// The [`Characters`] of `text`, as a string.
pub(super) fn visible_text(text: &[u8]) -> Cow<'_, str> {
    match str::from_utf8(text) {
        Ok(ascii) if ascii.is_ascii() => ascii.into(),
        _ => Characters::of(text).map(|(_, character)| character).collect(),
    }
}

/// Grids get drawn in emoji, which a variation selector may follow.
pub(super) fn has_width(character: char) -> bool {
    !is_zero_width(character) && !matches!(character, '\u{fe0e}' | '\u{fe0f}')
}

/// A page pasted from the web has no-break spaces.
#[inline]
pub(super) fn plain_blank(character: char) -> char {
    if character == '\u{a0}' { ' ' } else { character }
}

#[inline]
pub(super) fn is_separator(character: char) -> bool {
    character.is_whitespace() || character == '\x1a' || is_comma(character)
}

#[inline]
pub(super) fn is_comma(character: char) -> bool {
    matches!(character, ',' | ';')
}
