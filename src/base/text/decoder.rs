//! Any encoding that a byte-order mark names, turned into UTF-8 a chunk at a time.

use std::borrow::Cow;

use encoding_rs::{Encoding, UTF_8};

pub(crate) enum Decoder {
    /// The bytes pass as they are.
    Utf8,
    /// UTF-16, as PowerShell's `>` writes it.
    Other(encoding_rs::Decoder),
}

impl Decoder {
    /// The decoder for an input that starts with `head`, and the length of its byte-order mark.
    /// `None` if `head` may be a mark cut short, and more is to come.
    pub fn detect(head: &[u8], at_end: bool) -> Option<(Self, usize)> {
        match Encoding::for_bom(head) {
            Some((encoding, mark)) if encoding == UTF_8 => Some((Self::Utf8, mark)),
            Some((other, mark)) => {
                Some((Self::Other(other.new_decoder_without_bom_handling()), mark))
            }
            None if !at_end && head.len() < 3 && head.first().is_none_or(|b| !b.is_ascii()) => None,
            None => Some((Self::Utf8, 0)),
        }
    }

    /// The next chunk as UTF-8. What cannot be decoded becomes U+FFFD.
    #[inline]
    pub fn decode<'a>(&mut self, bytes: &'a [u8], at_end: bool) -> Cow<'a, [u8]> {
        let Self::Other(decoder) = self else { return bytes.into() };
        let room = decoder.max_utf8_buffer_length(bytes.len()).expect("a chunk is small");
        let mut text = String::with_capacity(room);
        _ = decoder.decode_to_string(bytes, &mut text, at_end);
        text.into_bytes().into()
    }
}
