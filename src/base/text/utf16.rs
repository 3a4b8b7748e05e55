//! UTF-16, as PowerShell's `>` writes it, turned into UTF-8 a chunk at a time.

#[derive(Debug)]
pub(crate) struct Utf16 {
    unit: fn([u8; 2]) -> u16,
    /// The start of a character that the last chunk cut in two.
    held: Vec<u8>,
}

impl Utf16 {
    pub const BOM_LEN: usize = 2;

    /// A decoder for the bytes after the byte-order mark, if `head` starts with one.
    pub fn from_bom(head: &[u8]) -> Option<Self> {
        let unit = match head {
            [0xff, 0xfe, ..] => u16::from_le_bytes,
            [0xfe, 0xff, ..] => u16::from_be_bytes,
            _ => return None,
        };
        Some(Self { unit, held: Vec::new() })
    }

    /// The next chunk as UTF-8. Broken characters become U+FFFD.
    pub fn decode(&mut self, bytes: &[u8], at_end: bool) -> Vec<u8> {
        self.held.extend_from_slice(bytes);
        let mut units = self.held.as_chunks().0;
        if let [whole @ .., last] = units
            && (0xd800..0xdc00).contains(&(self.unit)(*last))
        {
            units = whole;
        }
        let mut text: String = char::decode_utf16(units.iter().copied().map(self.unit))
            .map(|character| character.unwrap_or(char::REPLACEMENT_CHARACTER))
            .collect();
        self.held.drain(..2 * units.len());
        if at_end && !self.held.is_empty() {
            text.push(char::REPLACEMENT_CHARACTER);
        }
        text.into_bytes()
    }
}
