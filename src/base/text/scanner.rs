//! A window that slides over a stream, for a parser that pulls lines or bytes from it.
//!
//! ```text
//!   dropped      |  context  |    rest()    |  not read yet
//!                            ^ the position
//! ```
//!
//! The window keeps some text behind the position, for an error to quote, and all that follows a
//! [pin](Scanner::pin), for a parser that looks ahead and comes back.

use std::io::{self, Read};

use memchr::{memchr3, memrchr2};

use super::{Decoder, columns, line_end_len};
use crate::base::error::{CONTEXT, Excerpt, Place};

/// The most bytes in one read.
const CHUNK: usize = 128 << 10;

/// The source comes last, so that `&mut Scanner<File>` coerces to `&mut Scanner<dyn Read>`.
pub(crate) struct Scanner<R: ?Sized> {
    decoder: Decoder,
    /// The window is the first `len` bytes, and begins `dropped` bytes into the text.
    buffer: Vec<u8>,
    len: usize,
    dropped: u64,
    /// How many characters of the window's first line have been dropped.
    dropped_columns: u64,
    position: Position,
    pin: Option<u64>,
    at_end: bool,
    bytes_read: u64,
    pub source: R,
}

/// A point in the decoded text.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Position {
    pub offset: u64,
    /// Counted from 1.
    pub line: u64,
}

/// What stops a line from being read.
pub(crate) enum LineError {
    Io(io::Error),
    /// There is a NUL this many bytes past the position.
    Nul(usize),
    TooLong,
}

impl<R: Read> Scanner<R> {
    /// It hands out the bytes as they are, until [`detect_encoding`](Self::detect_encoding).
    pub fn new(source: R) -> Self {
        Self {
            decoder: Decoder::Utf8,
            buffer: Vec::new(),
            len: 0,
            dropped: 0,
            dropped_columns: 0,
            position: Position { offset: 0, line: 1 },
            pin: None,
            at_end: false,
            bytes_read: 0,
            source,
        }
    }
}

impl<R: Read + ?Sized> Scanner<R> {
    /// At the start of the input: passes a byte-order mark, and decodes what follows as it says.
    pub fn detect_encoding(&mut self) -> io::Result<()> {
        let (mut decoder, mark) = loop {
            match Decoder::detect(self.rest(), self.at_end) {
                Some(found) => break found,
                None => _ = self.read_more()?,
            }
        };
        if mark > 0 {
            self.buffer = decoder.decode(&self.rest()[mark..], self.at_end).into_owned();
            (self.len, self.decoder) = (self.buffer.len(), decoder);
        }
        Ok(())
    }

    /// What has been read past the position.
    #[inline]
    pub fn rest(&self) -> &[u8] {
        self.since(self.position.offset)
    }

    /// The window from `offset` on, which must be pinned or no earlier than the position.
    #[inline]
    pub fn since(&self, offset: u64) -> &[u8] {
        &self.buffer[(offset - self.dropped) as usize..self.len]
    }

    /// The text from `offset` up to the position, if it is still in the window.
    pub fn behind(&self, offset: u64) -> Option<&[u8]> {
        let len = (self.position.offset - offset) as usize;
        (offset >= self.dropped).then(|| &self.since(offset)[..len])
    }

    /// The [rest](Self::rest), which has at least `len` bytes unless the input ends sooner.
    #[inline]
    pub fn fill(&mut self, len: usize) -> io::Result<&[u8]> {
        while self.rest().len() < len && self.read_more()? {}
        Ok(self.rest())
    }

    /// Reads once. Returns whether the input had not yet ended.
    pub fn read_more(&mut self) -> io::Result<bool> {
        if self.at_end {
            return Ok(false);
        }
        self.slide();
        // A small input should not pay for clearing a whole chunk.
        let room = self.len..self.len + (self.bytes_read as usize).clamp(4096, CHUNK);
        self.buffer.try_reserve(room.end.saturating_sub(self.buffer.len()))?;
        self.buffer.resize(self.buffer.len().max(room.end), 0);
        let count = loop {
            match self.source.read(&mut self.buffer[room.clone()]) {
                Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
                count => break count?,
            }
        };
        (self.at_end, self.bytes_read) = (count == 0, self.bytes_read + count as u64);
        if self.is_verbatim() {
            self.len += count;
        } else {
            let raw = &self.buffer[self.len..][..count];
            let text = self.decoder.decode(raw, self.at_end).into_owned();
            self.buffer.splice(self.len.., text);
            self.len = self.buffer.len();
        }
        Ok(true)
    }

    /// Drops the text that is no longer needed, once that outweighs what has to be moved.
    fn slide(&mut self) {
        let needed = (self.pin.unwrap_or(self.position.offset) - self.dropped) as usize;
        let mut cut = needed.saturating_sub(CONTEXT);
        if cut <= self.len - cut {
            return;
        }
        let is_continuation = |byte: &&u8| **byte & 0xc0 == 0x80;
        cut += self.buffer[cut..][..3].iter().take_while(is_continuation).count();
        self.dropped_columns = self.columns_before(cut);
        self.buffer.copy_within(cut..self.len, 0);
        (self.len, self.dropped) = (self.len - cut, self.dropped + cut as u64);
    }

    /// Moves past the next line, and gives its length without its end; `None` if there is none.
    /// The line stays in the window until the next read.
    pub fn pass_line(&mut self, limit: usize) -> Result<Option<usize>, LineError> {
        let mut len = 0;
        loop {
            let rest = self.rest();
            len = memchr3(b'\n', b'\r', 0, &rest[len..]).map_or(rest.len(), |more| len + more);
            let is_whole = !matches!(rest[len..], [] | [b'\r']);
            if is_whole || len > limit || !self.read_more().map_err(LineError::Io)? {
                break;
            }
        }
        let end_len = line_end_len(&self.rest()[len..]);
        match self.rest().get(len) {
            _ if len > limit => return Err(LineError::TooLong),
            Some(0) => return Err(LineError::Nul(len)),
            None if len == 0 => return Ok(None),
            _ => self.advance(len + end_len, 1),
        }
        Ok(Some(len))
    }

    /// Moves past `bytes` of the rest, in which `lines` lines end.
    #[inline]
    pub fn advance(&mut self, bytes: usize, lines: u64) {
        self.position.offset += bytes as u64;
        self.position.line += lines;
    }

    /// Moves past `count` stretches of the input that the caller has read by itself, each laid out
    /// in lines as `like` is. The caller has put the source at the end of them.
    pub fn skip_unread(&mut self, like: &[u8], lines: u64, count: u64) {
        let (bytes, unread) = (count * like.len() as u64, self.rest().len() as u64);
        self.dropped_columns = match memrchr2(b'\n', b'\r', like) {
            Some(end) if count > 0 => columns(&like[end + 1..]),
            _ => self.columns_before(self.len - unread as usize) + count * columns(like),
        };
        self.position.offset += bytes;
        self.position.line += count * lines;
        self.bytes_read = self.bytes_read + bytes - unread;
        (self.dropped, self.len, self.pin, self.at_end) = (self.position.offset, 0, None, false);
    }

    #[inline]
    pub fn position(&self) -> Position {
        self.position
    }

    /// Keeps the text from `offset` on in the window; `None` lets it go. Returns the earlier pin.
    pub fn pin(&mut self, offset: Option<u64>) -> Option<u64> {
        std::mem::replace(&mut self.pin, offset)
    }

    /// Goes back to a position that is still in the window.
    pub fn rewind(&mut self, position: Position) {
        self.position = position;
    }

    /// How many bytes have come from the source.
    pub fn bytes_read(&self) -> u64 {
        self.bytes_read
    }

    /// Whether the text is the source's own bytes.
    pub fn is_verbatim(&self) -> bool {
        matches!(self.decoder, Decoder::Utf8)
    }

    /// The place of a position, and the text around it; those of the window's start if the position
    /// has left the window.
    #[cold]
    pub fn locate(&self, at: Position) -> (Place, Excerpt) {
        let index = at.offset.saturating_sub(self.dropped) as usize;
        let start = memrchr2(b'\n', b'\r', &self.buffer[..index]).map_or(0, |end| end + 1);
        let after = &self.buffer[index..self.len];
        let end = index + memchr::memchr2(b'\n', b'\r', after).unwrap_or(after.len());
        let place = Place::Text { line: at.line, column: self.columns_before(index) + 1 };
        (place, Excerpt::near(&self.buffer[start..end], index - start))
    }

    /// How many characters of its line come before a byte of the window.
    fn columns_before(&self, index: usize) -> u64 {
        match memrchr2(b'\n', b'\r', &self.buffer[..index]) {
            Some(end) => columns(&self.buffer[end + 1..index]),
            None => self.dropped_columns + columns(&self.buffer[..index]),
        }
    }
}
