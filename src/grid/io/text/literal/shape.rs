//! What a list holds, as its first element shows.

use super::lexer::{Lexer, Token};
use crate::grid::io::ReadError;
use crate::grid::io::cells::value::Value;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Shape {
    Empty,
    Cells,
    Rows,
    Matrices,
    Objects,
    Other,
}

impl Shape {
    /// Of the list that has just been opened. It uses up the tokens that it looks at.
    ///
    /// `[".", "#"]` is cells, unless `strings_are_rows`.
    pub fn of(lexer: &mut Lexer, strings_are_rows: bool) -> Result<Self, ReadError> {
        let mut depth = 1;
        let levels = loop {
            match lexer.next()? {
                Token::List => depth += 1,
                Token::Newline => {}
                Token::Object => return Ok(Self::Objects),
                Token::Close if depth == 1 => return Ok(Self::Empty),
                Token::String if lexer.text.chars().count() != 1 => break depth + 1,
                Token::String if depth == 1 && strings_are_rows && lexer.quote == '"' => break 2,
                Token::Word if depth == 1 && Value::of_word(&lexer.text).is_none() => {
                    return Ok(Self::Other);
                }
                _ => break depth,
            }
        };
        Ok(match levels {
            1 => Self::Cells,
            2 => Self::Rows,
            _ => Self::Matrices,
        })
    }
}
