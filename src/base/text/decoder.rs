//! Any encoding that a byte-order mark names, turned into UTF-8 a chunk at a time.

use std::borrow::Cow;

#[derive(Debug)]
pub(crate) enum Decoder {
    /// The bytes pass as they are.
    Utf8,
    /// As PowerShell's `>` writes it.
    Utf16 {
        unit: fn([u8; 2]) -> u16,
        /// The start of a character that the last chunk cut in two.
        held: Vec<u8>,
    },
}

impl Decoder {
    /// The decoder for an input that starts with `head`, and the length of its byte-order mark.
    /// `None` if `head` may be a mark cut short, and more is to come.
    pub fn detect(head: &[u8], at_end: bool) -> Option<(Self, usize)> {
        let utf16 = |unit| Some((Self::Utf16 { unit, held: Vec::new() }, 2));
        match head {
            [0xef, 0xbb, 0xbf, ..] => Some((Self::Utf8, 3)),
            [0xff, 0xfe, ..] => utf16(u16::from_le_bytes),
            [0xfe, 0xff, ..] => utf16(u16::from_be_bytes),
            [] | [0xef] | [0xef, 0xbb] | [0xff] | [0xfe] if !at_end => None,
            _ => Some((Self::Utf8, 0)),
        }
    }

    /// The next chunk as UTF-8. Broken UTF-16 becomes U+FFFD.
    #[inline]
    pub fn decode<'a>(&mut self, bytes: &'a [u8], at_end: bool) -> Cow<'a, [u8]> {
        let Self::Utf16 { unit, held } = self else { return bytes.into() };
        held.extend_from_slice(bytes);
        let mut units = held.as_chunks().0;
        if let [whole @ .., last] = units
            && (0xd800..0xdc00).contains(&unit(*last))
        {
            units = whole;
        }
        let mut text: String = char::decode_utf16(units.iter().copied().map(*unit))
            .map(|character| character.unwrap_or(char::REPLACEMENT_CHARACTER))
            .collect();
        held.drain(..2 * units.len());
        if at_end && !held.is_empty() {
            text.push(char::REPLACEMENT_CHARACTER);
        }
        text.into_bytes().into()
    }
}
