//! The margin and the opening brackets of a piece.

use super::symbol::{Symbol, Symbols};

/// What comes before the content of a piece.
#[derive(Clone, Copy)]
pub(super) struct Prefix {
    /// In bytes, so it is also the offset of the content.
    pub len: usize,
    pub brackets: usize,
    pub has_quote: bool,
    pub margin_characters: usize,
}

impl Prefix {
    #[inline]
    pub fn of(piece: &[u8]) -> Self {
        let mut prefix =
            Self { len: piece.len(), brackets: 0, has_quote: false, margin_characters: 0 };
        for (offset, symbol) in Symbols::new(piece, 0) {
            match symbol {
                Symbol::Blank | Symbol::Comma => {}
                Symbol::Quote => prefix.has_quote = true,
                Symbol::Open => prefix.brackets += 1,
                Symbol::Margin if prefix.brackets == 0 && !prefix.has_quote => {
                    prefix.margin_characters += 1;
                }
                _ => return Self { len: offset, ..prefix },
            }
        }
        prefix
    }

    /// Whether it opens an array of strings, as no remark does.
    pub fn opens_strings(self) -> bool {
        self.brackets > 0 && self.has_quote
    }
}
