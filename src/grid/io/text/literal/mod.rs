//! Matrices as JSON and programming languages write them.
//!
//! One [lexer] serves every language. This module walks the names, objects and outer lists around
//! the matrices, and decides which of them are grids.

mod lexer;
mod matrix;
mod shape;
mod string;

use std::mem;

use self::lexer::{Bracket, Lexer, Nesting, Token};
use self::matrix::{Matrix, unexpected};
use self::shape::Shape;
use crate::grid::io::cells::rows::Rows;
use crate::grid::io::cells::value::Value;
use crate::grid::io::error::syntax;
use crate::grid::io::lines::{Input, fault_on_line};
use crate::grid::io::note::Notes;
use crate::grid::io::{Problem, ReadError};

/// Among several matrices, one whose name ends like this is the grid.
const GRID_NAMES: [&str; 10] =
    ["grid", "maze", "map", "board", "matrix", "wall", "cell", "tile", "level", "layout"];

const NOT_A_MATRIX: Problem = syntax("a matrix");
const NO_MATRIX: Problem =
    syntax("a matrix in this object: a flat list is none, so export a map editor's layer as CSV");
const NAMES: Problem = Problem::NotAGrid("a list of names: export a map editor's layer as CSV");

/// How far a text's literals have been read.
#[derive(Clone, Debug, Default, PartialEq)]
pub(super) struct Literal {
    nesting: Nesting,
    /// Whether a statement has begun, and its last line has not ended.
    is_open: bool,
    /// Settled at the first value that could be a grid.
    wanted: Option<Wanted>,
    /// Whether an object with no name has been opened, and has given no grid yet.
    expects_grid: bool,
}

/// Which named values are grids.
#[derive(Clone, Debug, PartialEq)]
enum Wanted {
    Named(String),
    /// All that have rows.
    Nested,
    Any,
}

pub(super) struct Context {
    pub many: bool,
    /// How many grids have been read.
    pub done: u64,
    /// What is wrong with another grid, if there may be none.
    pub refusal: Option<Problem>,
}

/// A list that has just been opened, or a string of several lines that has just been passed.
struct Candidate {
    shape: Shape,
    name: Option<String>,
    line: u64,
    is_string: bool,
    /// Whether it is in no list and no object.
    is_outermost: bool,
}

impl Candidate {
    fn has_grid_name(&self) -> bool {
        self.name.as_deref().is_some_and(is_grid_name)
    }

    fn read(&self, lexer: &mut Lexer, rows: &mut Rows, notes: &mut Notes) -> Result<(), ReadError> {
        let matrix = Matrix::new(lexer, rows);
        match self.shape {
            Shape::Cells => matrix.flat()?,
            _ if self.is_string => matrix.strings(false)?,
            _ => matrix.nested()?,
        }
        // `"tags": ["easy", "dark"]` has the shape of a grid.
        let is_letter = |cell: Value| cell.as_character().is_some_and(char::is_alphabetic);
        let inventory = &rows.inventory;
        let has_words =
            !inventory.has_listed && inventory.kinds.len() > 2 && inventory.values().all(is_letter);
        if has_words && self.name.is_some() && !self.has_grid_name() {
            return Err(fault_on_line(self.line, NAMES));
        } else if self.shape == Shape::Cells && rows.count == 1 {
            notes.guess(self.line, "a flat list as one row", None);
        }
        Ok(())
    }
}

/// Reads rows that are each a string on a line of its own.
pub(super) fn read_quoted_rows(input: &mut Input, rows: &mut Rows) -> Result<(), ReadError> {
    let mut lexer = Lexer::new(input, Nesting::default());
    lexer.next()?;
    Matrix::new(&mut lexer, rows).strings(true)?;
    while !matches!(lexer.next()?, Token::Newline | Token::End) {}
    Ok(())
}

impl Literal {
    pub fn is_open(&self) -> bool {
        self.is_open
    }

    /// Reads the next grid into `rows`, and gives its line; `None` if the statement ends first.
    pub fn next_matrix(
        &mut self,
        input: &mut Input,
        rows: &mut Rows,
        notes: &mut Notes,
        context: &Context,
    ) -> Result<Option<u64>, ReadError> {
        let mut lexer = Lexer::new(input, mem::take(&mut self.nesting));
        let line = self.walk(&mut lexer, rows, notes, context)?;
        (self.nesting, self.is_open) = (lexer.nesting, line.is_some());
        Ok(line)
    }

    fn walk(
        &mut self,
        lexer: &mut Lexer,
        rows: &mut Rows,
        notes: &mut Notes,
        context: &Context,
    ) -> Result<Option<u64>, ReadError> {
        let mut names = Names::default();
        while let Some(value) = self.next_value(lexer, &mut names, context.many)? {
            if !self.is_wanted(&value, lexer, context.done)? {
                if matches!(value.shape, Shape::Rows | Shape::Matrices) && value.has_grid_name() {
                    let took = "this matrix as no grid, since the first has another name";
                    notes.guess(value.line, took, None);
                }
                if !value.is_string {
                    skip_list(lexer)?;
                }
                if value.shape == Shape::Empty && value.is_outermost {
                    // Go spells a type as `[][]int`.
                    names.assigned = value.name;
                }
                continue;
            }
            self.wanted.get_or_insert(Wanted::Nested);
            if value.shape == Shape::Matrices {
                continue;
            } else if let Some(problem) = &context.refusal {
                return Err(lexer.fault(problem.clone()));
            }
            value.read(lexer, rows, notes)?;
            self.expects_grid = false;
            return Ok(Some(value.line));
        }
        Ok(None)
    }

    /// Moves into the statement's next value that could be a grid.
    fn next_value(
        &mut self,
        lexer: &mut Lexer,
        names: &mut Names,
        many: bool,
    ) -> Result<Option<Candidate>, ReadError> {
        loop {
            let within = lexer.nesting.innermost();
            let is_in_object = lexer.nesting.is_within(Bracket::Object);
            let token = lexer.next()?;
            let name = names.see(token, &lexer.text);
            let has_grid_name = || name.as_deref().is_some_and(is_grid_name);
            let shape = match token {
                Token::End => return Ok(None),
                Token::Newline if within.is_none() => return Ok(None),
                Token::List => {
                    lexer.look_ahead(|lexer| Shape::of(lexer, many))?.unwrap_or(Shape::Rows)
                }
                Token::String if has_grid_name() && lexer.text.contains('\n') => Shape::Rows,
                Token::Word | Token::String if within == Some(Bracket::List) && !is_in_object => {
                    return Err(unexpected(lexer, NOT_A_MATRIX));
                }
                Token::Word if self.is_open && is_operation(&lexer.text) => {
                    return Err(lexer.fault(syntax("the matrix as it is, not an operation on it")));
                }
                Token::Object => {
                    self.expects_grid |= name.is_none() && !is_in_object;
                    continue;
                }
                Token::Close if self.expects_grid && !lexer.nesting.is_within(Bracket::Object) => {
                    return Err(lexer.fault(NO_MATRIX));
                }
                _ => continue,
            };
            if shape != Shape::Objects {
                let (line, is_string) = (lexer.start.line, token == Token::String);
                return Ok(Some(Candidate {
                    shape,
                    name,
                    line,
                    is_string,
                    is_outermost: within.is_none(),
                }));
            }
        }
    }

    /// Whether `value`, which follows `done` grids, is one or holds some. One with no name must.
    fn is_wanted(
        &mut self,
        value: &Candidate,
        lexer: &mut Lexer,
        done: u64,
    ) -> Result<bool, ReadError> {
        let Candidate { shape, is_outermost, .. } = *value;
        let may_be_grid = match shape {
            Shape::Empty | Shape::Other => false,
            Shape::Cells => is_outermost,
            _ => true,
        };
        // The `[]` of a type, and the arguments of a call.
        let is_syntax = shape == Shape::Empty && done == 0
            || shape == Shape::Other && lexer.nesting.is_in_parentheses();
        match &value.name {
            Some(name) => Ok(may_be_grid && self.wants(name, shape, lexer)?),
            None if may_be_grid => Ok(true),
            None if is_outermost && is_syntax => Ok(false),
            None => Err(lexer.fault(NOT_A_MATRIX)),
        }
    }

    /// Whether the value that has just been opened is a grid, by its name.
    fn wants(&mut self, name: &str, shape: Shape, lexer: &mut Lexer) -> Result<bool, ReadError> {
        let wanted = match self.wanted.take() {
            Some(wanted) => wanted,
            None if shape != Shape::Cells && is_grid_name(name) => Wanted::Named(name.to_owned()),
            None => {
                let mut best = if shape == Shape::Cells { Wanted::Any } else { Wanted::Nested };
                lexer.look_ahead(|lexer| find_better(lexer, &mut best))?;
                best
            }
        };
        Ok(match self.wanted.insert(wanted) {
            Wanted::Named(wanted) => wanted == name,
            Wanted::Nested => shape != Shape::Cells,
            Wanted::Any => true,
        })
    }
}

/// Looks through the rest of the statement for a value that is more like a grid than `best`.
fn find_better(lexer: &mut Lexer, best: &mut Wanted) -> Result<(), ReadError> {
    let mut names = Names::default();
    loop {
        let token = lexer.next()?;
        match (token, names.see(token, &lexer.text)) {
            (Token::End, _) => return Ok(()),
            (Token::Newline, _) if lexer.nesting.innermost().is_none() => return Ok(()),
            (Token::List, Some(name)) => {
                let shape = lexer.look_ahead(|lexer| Shape::of(lexer, false))?;
                if matches!(shape, Some(Shape::Rows | Shape::Matrices)) {
                    if is_grid_name(&name) {
                        *best = Wanted::Named(name);
                        return Ok(());
                    }
                    *best = Wanted::Nested;
                }
            }
            _ => {}
        }
    }
}

fn skip_list(lexer: &mut Lexer) -> Result<(), ReadError> {
    let mut depth = 1;
    while depth > 0 {
        match lexer.next()? {
            Token::List | Token::Object => depth += 1,
            Token::Close => depth -= 1,
            _ => {}
        }
    }
    Ok(())
}

/// Whether a word after a matrix repeats, extends or transposes it.
fn is_operation(word: &str) -> bool {
    word.starts_with(['*', '+']) || word == ".T"
}

fn is_grid_name(name: &str) -> bool {
    GRID_NAMES.iter().any(|ending| name.trim_end_matches('s').ends_with(ending))
}

/// Follows the tokens, to know the name of each value.
#[derive(Default)]
struct Names {
    last_word: String,
    assigned: Option<String>,
}

impl Names {
    /// The name of the value that `token` begins, in lower case and without a number at its end.
    fn see(&mut self, token: Token, text: &str) -> Option<String> {
        if matches!(token, Token::Word | Token::String) && text.len() <= 64 {
            text.clone_into(&mut self.last_word);
        }
        match token {
            Token::Assign => {
                let name = self.last_word.trim_end_matches(|c: char| !c.is_alphabetic());
                self.assigned = Some(name.to_lowercase());
                None
            }
            Token::Newline | Token::Word => None,
            _ => self.assigned.take(),
        }
    }
}
