//! Reads the rows and cells of one matrix, once it has been found.

use super::lexer::{Lexer, Token};
use super::shape::Shape;
use crate::base::text::scanner::Position;
use crate::grid::io::cells::rows::Rows;
use crate::grid::io::cells::value::{self, Value};
use crate::grid::io::error::syntax;
use crate::grid::io::lines::is_separator;
use crate::grid::io::options::Listing;
use crate::grid::io::{Problem, ReadError};

const NOT_A_CELL: Problem = syntax("a cell: a number, a boolean or one character");
const SPACED_STRING: Problem = syntax("nothing between the cells of a row string");

pub(super) struct Matrix<'a, 'b, 'c> {
    lexer: &'a mut Lexer<'b, 'c>,
    rows: &'a mut Rows,
    /// Whether every row so far is a string with a blank between all its characters.
    is_spaced: bool,
    has_quoted_cells: bool,
}

impl<'a, 'b, 'c> Matrix<'a, 'b, 'c> {
    pub fn new(lexer: &'a mut Lexer<'b, 'c>, rows: &'a mut Rows) -> Self {
        Self { lexer, rows, is_spaced: true, has_quoted_cells: false }
    }

    /// Reads a list of rows, from just after its opening bracket.
    pub fn nested(mut self) -> Result<(), ReadError> {
        let mut has_value = false;
        loop {
            match self.element(&mut has_value)? {
                Token::List => self.cells(false)?,
                Token::String => self.string()?,
                Token::Close => return self.finish(),
                Token::Newline | Token::Semicolon => {}
                _ => return Err(unexpected(self.lexer, syntax("a row: a list or a string"))),
            }
        }
    }

    /// Reads a list of cells, from just after its opening bracket, and any like it on the lines
    /// that follow. They are rows; or the only one is all the rows, as in MATLAB.
    pub fn flat(mut self) -> Result<(), ReadError> {
        self.rows.forgo_template();
        self.cells(true)?;
        if self.rows.count == 1 {
            while self.goes_on(Token::List)? {
                self.cells(false)?;
            }
        }
        // A list of strings is a list of rows, even if they are one cell wide.
        if self.rows.count == 1 && self.has_quoted_cells {
            self.rows.transpose_row();
        }
        Ok(())
    }

    /// Reads the string that has just been passed as rows, and with `more`, those that follow it.
    pub fn strings(mut self, more: bool) -> Result<(), ReadError> {
        self.rows.forgo_template();
        self.string()?;
        while more && self.goes_on(Token::String)? {
            self.string()?;
        }
        self.finish()
    }

    /// Passes the `opening` of another row, if one comes before a blank line.
    fn goes_on(&mut self, opening: Token) -> Result<bool, ReadError> {
        let to_next_row = |lexer: &mut Lexer| -> Result<bool, ReadError> {
            let mut newlines = 0;
            loop {
                match lexer.next()? {
                    Token::Newline if newlines == 0 => newlines += 1,
                    Token::Comma | Token::Semicolon => {}
                    Token::Word if lexer.text == "+" => {}
                    token => return Ok(token == opening),
                }
            }
        };
        let is_row = |lexer: &mut Lexer| {
            Ok(to_next_row(lexer)?
                && (opening != Token::List || Shape::of(lexer, false)? == Shape::Cells))
        };
        Ok(self.lexer.look_ahead(is_row)? == Some(true) && to_next_row(self.lexer)?)
    }

    /// The next token but a comma. Two commas with no value between them are a fault.
    fn element(&mut self, has_value: &mut bool) -> Result<Token, ReadError> {
        loop {
            match self.lexer.next()? {
                Token::Comma if !*has_value => return Err(self.lexer.fault(Problem::EmptyCell)),
                Token::Comma => *has_value = false,
                token => {
                    *has_value |= token != Token::Newline;
                    return Ok(token);
                }
            }
        }
    }

    /// Reads a list of cells. If it `has_breaks`, a semicolon or a line's end also ends a row.
    fn cells(&mut self, has_breaks: bool) -> Result<(), ReadError> {
        let (mut has_value, first_row) = (false, self.rows.count);
        self.is_spaced = false;
        self.pass_row_of_digits();
        loop {
            if self.pass_digits()? {
                has_value = false;
            }
            match self.element(&mut has_value)? {
                token @ (Token::Word | Token::String) => self.cell(token == Token::String)?,
                Token::Close if self.rows.len == 0 && self.rows.count > first_row => return Ok(()),
                Token::Close => return self.end_row(),
                Token::Newline if self.has_quoted_cells => {}
                Token::Newline | Token::Semicolon if has_breaks && self.rows.len > 0 => {
                    self.end_row()?
                }
                Token::Newline | Token::Semicolon => {}
                _ => return Err(self.lexer.fault(NOT_A_CELL)),
            }
        }
    }

    /// A short cut to the bracket after a whole row of the form `0,1,1]`.
    fn pass_row_of_digits(&mut self) {
        let rest = self.lexer.input.scanner.rest();
        let len = rest.iter().take_while(|&&byte| byte.is_ascii_digit() || byte == b',').count();
        if rest.get(len) == Some(&b']') && self.rows.push_clean_apart(&rest[..len], b',') {
            self.lexer.pass_cells(len);
        }
    }

    /// A short cut past `0, 1, 1, `, which most matrices are made of. Returns whether there was any.
    fn pass_digits(&mut self) -> Result<bool, ReadError> {
        let input = &*self.lexer.input;
        let start = input.scanner.position();
        let mut rest = input.scanner.rest();
        let len = rest.len();
        while let [digit @ b'0'..=b'9', b',', after @ ..] = rest {
            let offset = start.offset + (len - rest.len()) as u64;
            let locate = |problem| input.fault(Position { offset, ..start }, problem);
            self.rows.push(Value::Character(char::from(*digit)), offset..offset + 1, locate)?;
            rest = after.strip_prefix(b" ").unwrap_or(after);
        }
        let passed = len - rest.len();
        if passed > 0 {
            self.lexer.pass_cells(passed);
        }
        Ok(passed > 0)
    }

    fn cell(&mut self, is_quoted: bool) -> Result<(), ReadError> {
        let lexer = &*self.lexer;
        let value = Value::of_word(&lexer.text).filter(|_| !lexer.is_at_ellipsis());
        let value = value.ok_or_else(|| unexpected(lexer, NOT_A_CELL))?;
        // Free cells have always been listed by digit, where `1.0` and `true` are the digit 1.
        let value = match lexer.text.as_bytes() {
            _ if self.rows.legend.listing == Listing::Walls || self.rows.legend.has_weights => {
                value
            }
            [digit @ b'0'..=b'9', b'.'] | [digit @ b'0'..=b'9', b'.', b'0'] => {
                Value::Character(char::from(*digit))
            }
            _ => value::boolean(&lexer.text)
                .map_or(value, |set| Value::Character(if set { '1' } else { '0' })),
        };
        let value = self.rows.default_boolean(lexer.text.as_bytes()).unwrap_or(value);
        let is_one_byte = lexer.text.len() == 1
            && if is_quoted { lexer.is_verbatim } else { value.as_number().is_some() };
        if !is_one_byte {
            self.rows.forgo_template();
        }
        self.has_quoted_cells |= is_quoted;
        let (start, end) = (lexer.start.offset, lexer.input.scanner.position().offset);
        let quote = if is_quoted { lexer.quote.len_utf8() as u64 } else { 0 };
        self.rows.push(value, start + quote..end - quote, |problem| lexer.fault(problem))
    }

    /// Takes the last string as a row, or as a row for each of its lines.
    fn string(&mut self) -> Result<(), ReadError> {
        let lexer = &*self.lexer;
        if !lexer.is_verbatim {
            self.rows.forgo_template();
        }
        let text = lexer.text.trim_matches(['\r', '\n']);
        for row in text.split('\n').map(|row| row.trim_end_matches('\r')) {
            self.is_spaced &= row.contains(' ')
                && row.chars().zip(0..).all(|(c, at)| (c == ' ') == (at % 2 == 1));
            for (at, cell) in row.char_indices() {
                let offset = lexer.start.offset + (lexer.quote.len_utf8() + at) as u64;
                let legend = &self.rows.legend;
                if is_separator(cell)
                    && self.rows.skip_columns == 0
                    && !legend.mentions(cell)
                    && !(cell == ' ' && legend.blank_may_be_cell())
                {
                    return Err(lexer.fault(SPACED_STRING));
                }
                let span = offset..offset + cell.len_utf8() as u64;
                self.rows.push(Value::Character(cell), span, |problem| lexer.fault(problem))?;
            }
            self.rows.end_row(lexer.start.line).map_err(|problem| lexer.fault(problem))?;
        }
        Ok(())
    }

    fn end_row(&mut self) -> Result<(), ReadError> {
        self.rows.end_row(self.lexer.start.line).map_err(|problem| self.lexer.fault(problem))
    }

    fn finish(self) -> Result<(), ReadError> {
        match self.rows.count {
            0 => Err(self.lexer.fault(Problem::NoGrid)),
            _ if self.is_spaced && !self.rows.legend.mentions(' ') => {
                Err(self.lexer.fault(SPACED_STRING))
            }
            _ => Ok(()),
        }
    }
}

/// `problem` at the last token, unless that is the ellipsis of an array that was printed in part.
pub(super) fn unexpected(lexer: &Lexer, problem: Problem) -> ReadError {
    lexer.fault(if lexer.is_at_ellipsis() {
        syntax("every cell, but some were left out when this was printed")
    } else {
        problem
    })
}
