//! What each character can mean in a file of boards.

pub(crate) use crate::base::text::first_character;
use crate::base::text::is_zero_width;

/// No character of UTF-8 starts with this byte.
const WINDOWS_1252_ELLIPSIS: u8 = 0x85;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Symbol {
    Dot,
    /// `…`, which editors make of three dots.
    Ellipsis,
    Hash,
    /// `S`, `M` and `A`, in either case.
    Statue,
    Player,
    Goal,
    Zero,
    One,
    /// Any kind of space, and the Ctrl-Z that ends a DOS file.
    Blank,
    /// `,` or `;`
    Comma,
    Quote,
    /// `[`
    Open,
    /// `>`, `*` or `/`, which mail and comments put before a line.
    Margin,
    Backslash,
    Nul,
    Other,
}

impl Symbol {
    /// Whether it only stands between cells.
    pub fn is_filler(self) -> bool {
        matches!(self, Self::Blank | Self::Comma | Self::Quote)
    }

    /// How many cells it can stand for.
    pub fn cells(self) -> usize {
        match self {
            Self::Ellipsis => 3,
            Self::Dot | Self::Hash | Self::Statue | Self::Player | Self::Goal => 1,
            Self::Zero | Self::One => 1,
            _ => 0,
        }
    }

    pub const fn of_ascii(byte: u8) -> Self {
        match byte.to_ascii_uppercase() {
            b'.' => Self::Dot,
            b'#' => Self::Hash,
            b'S' => Self::Statue,
            b'M' => Self::Player,
            b'A' => Self::Goal,
            b'0' => Self::Zero,
            b'1' => Self::One,
            b' ' | b'\t' | 0x0b | 0x0c | 0x1a => Self::Blank,
            b',' | b';' => Self::Comma,
            b'"' | b'\'' | b'`' => Self::Quote,
            b'[' => Self::Open,
            b'>' | b'*' | b'/' => Self::Margin,
            b'\\' => Self::Backslash,
            0 => Self::Nul,
            _ => Self::Other,
        }
    }

    /// `None` for a character with no width, which is read as if it were not there.
    pub fn of(character: char) -> Option<Self> {
        match character {
            '\0'..='\x7f' => Some(ASCII[character as usize]),
            _ if is_zero_width(character) => None,
            '…' => Some(Self::Ellipsis),
            '‘' | '’' | '“' | '”' => Some(Self::Quote),
            _ if character.is_whitespace() => Some(Self::Blank),
            _ => Some(Self::Other),
        }
    }
}

const ASCII: [Symbol; 128] = {
    let mut table = [Symbol::Other; 128];
    let mut byte = 0;
    while byte < 128 {
        table[byte as usize] = Symbol::of_ascii(byte);
        byte += 1;
    }
    table
};

/// The symbols of a piece, each with its byte offset.
#[derive(Clone)]
pub(crate) struct Symbols<'a> {
    piece: &'a [u8],
    offset: usize,
}

impl<'a> Symbols<'a> {
    pub fn new(piece: &'a [u8], offset: usize) -> Self {
        Self { piece, offset }
    }
}

impl Iterator for Symbols<'_> {
    type Item = (usize, Symbol);

    #[inline(always)]
    fn next(&mut self) -> Option<Self::Item> {
        loop {
            let offset = self.offset;
            if let Some(&symbol) = ASCII.get(usize::from(*self.piece.get(offset)?)) {
                self.offset += 1;
                return Some((offset, symbol));
            }
            let (character, len) = first_character(&self.piece[offset..]);
            self.offset += len;
            if self.piece[offset] == WINDOWS_1252_ELLIPSIS {
                return Some((offset, Symbol::Ellipsis));
            }
            if let Some(symbol) = Symbol::of(character) {
                return Some((offset, symbol));
            }
        }
    }
}
