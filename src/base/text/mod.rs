//! Bytes into characters, lines and columns.

mod decoder;
pub(crate) mod scanner;

pub(crate) use decoder::Decoder;

/// The length of the line end that `bytes` start with: CRLF, LF, CR or none.
#[inline]
pub(crate) const fn line_end_len(bytes: &[u8]) -> usize {
    match bytes {
        [b'\r', b'\n', ..] => 2,
        [b'\r' | b'\n', ..] => 1,
        _ => 0,
    }
}

/// How many characters `text` has, as [`first_character`] cuts them.
#[inline]
pub(crate) fn columns(text: &[u8]) -> u64 {
    let count = |chunk: std::str::Utf8Chunk| chunk.valid().chars().count() + chunk.invalid().len();
    (if text.is_ascii() { text.len() } else { text.utf8_chunks().map(count).sum() }) as u64
}

/// Whether a character is read as if it were not there.
#[inline]
pub(crate) const fn is_zero_width(character: char) -> bool {
    matches!(character, '\u{ad}' | '\u{200b}'..='\u{200f}' | '\u{2060}' | '\u{feff}')
}

/// The character that `bytes` start with, and its length. A byte that is not UTF-8 stands alone.
#[inline]
pub(crate) fn first_character(bytes: &[u8]) -> (char, usize) {
    const LATIN1_NO_BREAK_SPACE: u8 = 0xa0;
    if let [ascii @ ..0x80, ..] = *bytes {
        return (ascii.into(), 1);
    }
    let head = bytes[..bytes.len().min(4)].utf8_chunks().next();
    match head.and_then(|head| head.valid().chars().next()) {
        Some(character) => (character, character.len_utf8()),
        None if bytes.first() == Some(&LATIN1_NO_BREAK_SPACE) => ('\u{a0}', 1),
        None => (char::REPLACEMENT_CHARACTER, 1),
    }
}
