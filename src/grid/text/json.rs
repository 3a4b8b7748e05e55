//! A JSON matrix: an array of row strings, or of arrays of cells.
//!
//! Single quotes, trailing commas and missing ones pass too, so it reads what Python prints.

use super::Problem;
use super::lines::{Line, has_width, is_comma, is_separator};
use super::rows::{Flaw, Rows};

pub(super) const TRAILING: Problem = Problem::Syntax { expected: "nothing after the matrix" };
const NOT_A_CELL: Problem = Problem::Syntax {
    expected: "a cell: one digit, one character in quotes, true (read as 1) or false (read as 0)",
};

/// A matrix that is being read, a line at a time.
pub(super) struct Matrix {
    place: Within,
    /// Whether a value has come since the last comma or opening bracket.
    after_value: bool,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Within {
    /// Before the first bracket.
    Name,
    Matrix,
    Row,
    Nothing,
}

/// A matrix, if `line` begins one. It may be given a name, as in `grid = [[0, 1], ...`.
///
/// A bracket can also be a wall, so it counts only if a row, or nothing, comes after it.
pub(super) fn start(line: Line) -> Option<Matrix> {
    let mut marks = line.characters().map(|(_, c)| c).filter(|&c| !is_separator(c));
    let mut after_name = marks.clone().skip_while(|&c| c.is_ascii_alphabetic() || c == '_');
    let head = match after_name.next() {
        Some('=') => (after_name.next(), after_name.next()),
        _ => (marks.next(), marks.next()),
    };
    let begins = matches!(head, (Some('['), None | Some('[' | '"' | '\'')))
        || (head == (Some('['), Some(']')) && marks.next().is_none());
    begins.then_some(Matrix { place: Within::Name, after_value: false })
}

impl Matrix {
    pub fn is_closed(&self) -> bool {
        self.place == Within::Nothing
    }

    pub fn take(&mut self, line: Line, rows: &mut Rows) -> Result<(), Flaw> {
        let mut characters = line.characters().peekable();
        let mut word = String::new();
        while let Some((offset, character)) = characters.next() {
            let here = |problem| (offset, problem);
            match (self.place, character) {
                (Within::Matrix | Within::Row, _) if is_comma(character) && !self.after_value => {
                    return Err(here(Problem::EmptyCell));
                }
                _ if is_separator(character) => {
                    self.after_value &= !is_comma(character);
                    continue;
                }
                (Within::Name, '[') => self.place = Within::Matrix,
                (Within::Name, _) => {}
                (Within::Nothing, _) => return Err(here(TRAILING)),

                (Within::Matrix, '[') => self.place = Within::Row,
                (Within::Matrix, ']') => self.place = Within::Nothing,
                (Within::Matrix, '"' | '\'') => {
                    string(character, &mut characters, &mut word).map_err(here)?;
                    if word.chars().any(|cell| is_separator(cell) && !rows.is_open(cell)) {
                        let expected = "nothing between the cells of a row string";
                        return Err(here(Problem::Syntax { expected }));
                    }
                    word.chars().try_for_each(|cell| rows.push_cell(cell, line, offset))?;
                    rows.end_row(line.number).map_err(here)?;
                }
                (Within::Matrix, _) => {
                    return Err(here(Problem::Syntax { expected: "a row: an array or a string" }));
                }

                (Within::Row, ']') => {
                    rows.end_row(line.number).map_err(here)?;
                    self.place = Within::Matrix;
                }
                (Within::Row, '"' | '\'') => {
                    string(character, &mut characters, &mut word).map_err(here)?;
                    let mut cells = word.chars();
                    let cell = cells.next().filter(|_| cells.next().is_none());
                    rows.push_cell(cell.ok_or_else(|| here(NOT_A_CELL))?, line, offset)?;
                }
                (Within::Row, _) => {
                    word.clear();
                    word.push(character);
                    let goes_on = |&(_, c): &(usize, char)| c != ']' && !is_separator(c);
                    word.extend(std::iter::from_fn(|| characters.next_if(goes_on)).map(|(_, c)| c));
                    let cell = match word.as_bytes() {
                        [b'0'..=b'9'] | [b'0'..=b'9', b'.'] | [b'0'..=b'9', b'.', b'0'] => {
                            character
                        }
                        b"true" | b"True" => '1',
                        b"false" | b"False" => '0',
                        _ => return Err(here(NOT_A_CELL)),
                    };
                    rows.push_cell(cell, line, offset)?;
                }
            }
            self.after_value = character != '[';
        }
        Ok(())
    }
}

/// Reads the rest of a string that `quote` opened into `text`.
fn string(
    quote: char,
    characters: &mut impl Iterator<Item = (usize, char)>,
    text: &mut String,
) -> Result<(), Problem> {
    const BAD_ESCAPE: Problem = Problem::Syntax {
        expected: r#"no escape in this string but \\, \/, \" or one \u for a character"#,
    };
    let mut characters = characters.map(|(_, character)| character);
    text.clear();
    loop {
        let character = match characters.next() {
            None => return Err(Problem::Syntax { expected: "this string to end on its line" }),
            Some(end) if end == quote => return Ok(()),
            Some('\\') => match characters.next() {
                Some(plain @ ('\\' | '/' | '"' | '\'')) => plain,
                Some('u') => (0..4)
                    .try_fold(0, |code, _| Some(16 * code + characters.next()?.to_digit(16)?))
                    .and_then(char::from_u32)
                    .ok_or(BAD_ESCAPE)?,
                _ => return Err(BAD_ESCAPE),
            },
            Some(plain) => plain,
        };
        text.extend(Some(character).filter(|&character| has_width(character)));
    }
}
