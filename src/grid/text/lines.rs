//! Cuts an input into lines, whatever its encoding and its line ends.

use std::io::{self, Read};
use std::iter;

use memchr::memchr3;

use super::{Problem, ReadError};
use crate::base::error::{Excerpt, InvalidInput, Place};
use crate::base::text::utf16::Utf16;
use crate::base::text::{UTF8_BOM, first_character, is_zero_width};

/// Enough for the longest row, at four bytes a cell.
const MAX_LINE: usize = 1 << 26;
/// Enough for a 16,384x16,384 JSON matrix of quoted cells on one line.
const MAX_JSON_LINE: usize = i32::MAX as usize;
const CHUNK: usize = 64 << 10;
/// Bytes of a line that an error keeps, on each side of the fault.
const CONTEXT: usize = 1024;

pub(super) struct Lines<'r> {
    source: &'r mut dyn Read,
    utf16: Option<Utf16>,
    /// UTF-8. The lines before `start` have been handed out.
    buffer: Vec<u8>,
    start: usize,
    at_end: bool,
    /// The last line ended in CR, so an LF that comes next is not another line.
    after_return: bool,
    count: u64,
}

impl<'r> Lines<'r> {
    pub fn new(source: &'r mut dyn Read) -> io::Result<Self> {
        let mut buffer = Vec::new();
        let at_end = source.take(CHUNK as u64).read_to_end(&mut buffer)? < CHUNK;
        let mut utf16 = Utf16::from_bom(&buffer);
        if let Some(utf16) = &mut utf16 {
            buffer = utf16.decode(&buffer[Utf16::BOM_LEN..], at_end);
        }
        let start = if buffer.starts_with(UTF8_BOM) { UTF8_BOM.len() } else { 0 };
        Ok(Self { source, utf16, buffer, start, at_end, after_return: false, count: 0 })
    }

    pub fn next(&mut self) -> Result<Option<Line<'_>>, ReadError> {
        let mut len = 0;
        loop {
            let rest = &self.buffer[self.start..];
            if !rest.is_empty() && std::mem::take(&mut self.after_return) && rest[0] == b'\n' {
                self.start += 1;
                continue;
            }
            len = memchr3(b'\n', b'\r', 0, &rest[len..]).map_or(rest.len(), |more| len + more);
            if len < rest.len() || len > limit(rest) || self.at_end {
                break;
            }
            self.read_more()?;
        }

        let (text, after) = self.buffer[self.start..].split_at(len);
        let line = Line { number: self.count + 1, text };
        match after.first() {
            Some(0) => return Err(line.fault(len, Problem::NotText)),
            _ if len > limit(text) => {
                return Err(line.fault(0, Problem::LineTooLong { limit: limit(text) }));
            }
            None if text.is_empty() => return Ok(None),
            end => self.after_return = end == Some(&b'\r'),
        }
        self.start += len + after.len().min(1);
        self.count += 1;
        Ok(Some(line))
    }

    fn read_more(&mut self) -> io::Result<()> {
        self.buffer.drain(..std::mem::take(&mut self.start));
        let held = self.buffer.len();
        self.at_end = self.source.take(CHUNK as u64).read_to_end(&mut self.buffer)? < CHUNK;
        if let Some(utf16) = &mut self.utf16 {
            let decoded = utf16.decode(&self.buffer[held..], self.at_end);
            self.buffer.splice(held.., decoded);
        }
        Ok(())
    }

    /// A fault that shows only when the input ends.
    pub fn fault_at_end(&self, problem: Problem) -> ReadError {
        let place = Place::Text { line: self.count + 1, column: 1 };
        Box::new(InvalidInput { place, problem, excerpt: None }).into()
    }
}

/// The most bytes in a line that starts like this. An endless one must be refused before it has
/// filled the memory, so only what starts as a matrix does is given room for a whole grid.
fn limit(line: &[u8]) -> usize {
    let mut marks = line.iter().take(CONTEXT).filter(|byte| !byte.is_ascii_whitespace());
    match (marks.next(), marks.next(), marks.next()) {
        (Some(b'['), Some(b'"' | b'\''), _) => MAX_JSON_LINE,
        (Some(b'['), Some(b'['), Some(third)) if *third != b'[' => MAX_JSON_LINE,
        _ => MAX_LINE,
    }
}

/// A line without its end.
#[derive(Clone, Copy)]
pub(super) struct Line<'a> {
    pub number: u64,
    pub text: &'a [u8],
}

impl<'a> Line<'a> {
    /// The characters that have a width, each with its byte offset.
    pub fn characters(self) -> impl Iterator<Item = (usize, char)> + Clone + use<'a> {
        let mut next = 0;
        iter::from_fn(move || {
            loop {
                let offset = next;
                let (character, len) = match *self.text.get(offset)? {
                    ascii @ ..0x80 => (char::from(ascii), 1),
                    _ => first_character(&self.text[offset..]),
                };
                next += len;
                if character.is_ascii() || has_width(character) {
                    return Some((offset, character));
                }
            }
        })
    }

    /// The runs of characters between blanks, commas and semicolons, each with its byte offset.
    pub fn words(self) -> impl Iterator<Item = (usize, String)> + use<'a> {
        let mut characters = self.characters();
        iter::from_fn(move || {
            let (offset, first) = characters.find(|&(_, c)| !is_separator(c))?;
            let rest = characters.by_ref().map(|(_, c)| c).take_while(|&c| !is_separator(c));
            Some((offset, iter::once(first).chain(rest).collect()))
        })
    }

    /// Whether it has nothing but separators, like an empty row of a spreadsheet.
    pub fn is_blank(self) -> bool {
        self.characters().all(|(_, character)| is_separator(character))
    }

    #[cold]
    pub fn fault(self, offset: usize, problem: Problem) -> ReadError {
        let count =
            |chunk: std::str::Utf8Chunk| chunk.valid().chars().count() + chunk.invalid().len();
        let column = self.text[..offset].utf8_chunks().map(count).sum::<usize>() as u64 + 1;
        let from = offset.saturating_sub(CONTEXT);
        let near = &self.text[from..self.text.len().min(offset + CONTEXT)];
        let place = Place::Text { line: self.number, column };
        let excerpt = Some(Excerpt::new(near, offset - from));
        Box::new(InvalidInput { place, problem, excerpt }).into()
    }
}

/// Grids get drawn in emoji, which a variation selector may follow.
pub(super) fn has_width(character: char) -> bool {
    !is_zero_width(character) && !matches!(character, '\u{fe0e}' | '\u{fe0f}')
}

#[inline]
pub(super) fn is_separator(character: char) -> bool {
    character.is_whitespace() || character == '\x1a' || is_comma(character)
}

#[inline]
pub(super) fn is_comma(character: char) -> bool {
    matches!(character, ',' | ';')
}
