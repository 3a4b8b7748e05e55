//! The fields of a `csv` answer.

use crate::Move;

/// A spreadsheet may have parted the fields by any of these.
fn is_separator(byte: &u8) -> bool {
    matches!(byte, b',' | b';' | b'\t')
}

pub(super) fn fields(line: &[u8]) -> impl Iterator<Item = &[u8]> + Clone {
    line.split(is_separator)
}

pub(super) fn words(line: &[u8]) -> impl Iterator<Item = &[u8]> {
    fields(line)
        .flat_map(|field| field.split(|byte| b" \"".contains(byte)))
        .filter(|word| !word.is_empty())
}

/// Whether what follows a board on its line is a verdict, seconds and a route. With no header to
/// name the columns, other text might be a second board.
pub(super) fn is_csv_answer(text: &[u8]) -> bool {
    let mut words = words(text).map(|word| str::from_utf8(word).unwrap_or_default());
    let is_verdict = |word: &str| {
        ["0", "1", "false", "true"].iter().any(|known| known.eq_ignore_ascii_case(word))
    };
    words.next().is_some_and(is_verdict)
        && words.next().is_some_and(|seconds| matches!(seconds.parse(), Ok(-1 | 7..=14_i8)))
        && words.all(|word| word.parse::<Move>().is_ok())
}

/// Whether a line that could not be read has an answer after its first or second field.
pub(super) fn has_csv_answer(line: &[u8]) -> bool {
    let separators = (0..line.len()).filter(|&at| is_separator(&line[at]));
    separators.take(2).any(|separator| is_csv_answer(&line[separator..]))
}
