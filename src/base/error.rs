//! Where a fault in an input lies, and the words that the readers' messages share.

use std::fmt;

/// Bytes of a line that an error quotes, on each side of the fault.
pub(crate) const CONTEXT: usize = 1024;

/// A position in an input.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Place {
    /// In text.
    Text {
        /// Counted from 1.
        line: u64,
        /// Counted from 1, in characters.
        column: u64,
    },
    /// In a binary format: the offset, counted from 0.
    Byte(u64),
}

impl fmt::Display for Place {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Text { line, column } => write!(f, "line {line}, column {column}"),
            Self::Byte(offset) => write!(f, "byte {offset}"),
        }
    }
}

/// The offending line, or the offending part of a line of JSON, split at the fault.
///
/// It is the user's own text, and may hold control characters.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Excerpt {
    /// The text before the fault.
    pub before: String,
    /// The text from the fault on.
    pub after: String,
}

impl Excerpt {
    pub(crate) fn new(line: &[u8], offset: usize) -> Self {
        let (before, after) = line.split_at(offset);
        let lossy = |bytes| String::from_utf8_lossy(bytes).into_owned();
        Self { before: lossy(before), after: lossy(after) }
    }

    /// The part of a line of any length that lies near `offset`.
    pub(crate) fn near(line: &[u8], offset: usize) -> Self {
        let from = offset.saturating_sub(CONTEXT);
        Self::new(&line[from..line.len().min(offset + CONTEXT)], offset - from)
    }
}

/// `1 row`, or `2 rows`.
pub(crate) fn plural(count: impl fmt::Display, noun: &str) -> String {
    let count = count.to_string();
    format!("{count} {noun}{}", if count == "1" { "" } else { "s" })
}

/// The note that a reader skipped some lines.
pub(crate) fn describe_remarks(lines: u64, first: u64, f: &mut fmt::Formatter<'_>) -> fmt::Result {
    match lines {
        1 => write!(f, "skipped a remark on line {first}"),
        _ => write!(f, "skipped {lines} lines of remarks, the first on line {first}"),
    }
}
