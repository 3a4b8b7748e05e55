//! Routes as text: their cells, or their moves.

use std::io::Write;

use wallfall::Move;
use wallfall::grid::{Moves, Point};

use super::number::push_points;

pub type Vector = (i32, i32);

const LETTERS: [(char, Vector); 5] =
    [('U', (-1, 0)), ('D', (1, 0)), ('L', (0, -1)), ('R', (0, 1)), ('S', (0, 0))];

/// How a route is spelt.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Notation {
    /// `0,0 0,1 1,1`
    Cells,
    /// `RD`
    Letters,
    /// `E S`
    Words,
    /// `+0,+1 +1,+0`
    Pairs,
}

/// A route as someone has written it.
pub enum Steps {
    Cells(Vec<Point>),
    /// It does not say where it starts.
    Moves(Vec<Vector>),
}

impl Notation {
    /// The shortest that has a name for each of `moves`.
    pub fn of_moves(moves: &Moves) -> Self {
        if moves.vectors().iter().all(|&vector| letter(vector).is_some()) {
            Self::Letters
        } else if moves.vectors().iter().all(|&vector| word(vector).is_some()) {
            Self::Words
        } else {
            Self::Pairs
        }
    }

    pub fn example(self) -> &'static str {
        match self {
            Self::Cells => "a cell, such as 3,12",
            Self::Letters => "one of the moves U, D, L, R and S",
            Self::Words => "one of the moves N, NE, E, SE, S, SW, W, NW and stay",
            Self::Pairs => "a move with its signs, such as +1,-2",
        }
    }

    /// Appends `route`, all on one line, without a line end.
    pub fn push(self, route: &[Point], text: &mut Vec<u8>) {
        const NAMED: &str = "the notation has a name for each move";
        let start = text.len();
        let vectors = route.array_windows().map(|[from, to]| {
            (to.row as i32 - from.row as i32, to.column as i32 - from.column as i32)
        });
        match self {
            Self::Cells => push_points(route, text, b' '),
            Self::Letters => text.extend(vectors.map(|vector| letter(vector).expect(NAMED) as u8)),
            Self::Words => vectors.for_each(|to| _ = write!(text, "{} ", word(to).expect(NAMED))),
            Self::Pairs => {
                vectors.for_each(|(down, right)| _ = write!(text, "{down:+},{right:+} "))
            }
        }
        if text.len() > start && self != Self::Letters {
            text.pop();
        }
    }

    /// As many steps as `text` begins with, and what follows them.
    pub fn parse(self, text: &str) -> (Steps, &str) {
        let mut rest = text.trim_start();
        let steps = match self {
            Self::Cells => Steps::Cells(take_all(&mut rest, cell)),
            Self::Letters => Steps::Moves(take_all(&mut rest, named_by_letter)),
            Self::Words => Steps::Moves(take_all(&mut rest, named_by_word)),
            Self::Pairs => Steps::Moves(take_all(&mut rest, signed_pair)),
        };
        (steps, rest)
    }
}

fn letter(vector: Vector) -> Option<char> {
    LETTERS.iter().find(|entry| entry.1 == vector).map(|entry| entry.0)
}

fn word(vector: Vector) -> Option<Move> {
    Move::ALL.into_iter().find(|&step| vector_of(step) == vector)
}

fn vector_of(step: Move) -> Vector {
    (step.offset().0.into(), step.offset().1.into())
}

/// An item from the front of a text, and the rest.
type Parsed<'a, T> = Option<(T, &'a str)>;

fn take_all<T>(text: &mut &str, item: fn(&str) -> Parsed<'_, T>) -> Vec<T> {
    let next = || {
        let (found, rest) = item(text)?;
        *text = rest.trim_start();
        Some(found)
    };
    std::iter::from_fn(next).collect()
}

fn named_by_letter(text: &str) -> Parsed<'_, Vector> {
    LETTERS.iter().find_map(|&(letter, vector)| Some((vector, text.strip_prefix(letter)?)))
}

fn named_by_word(text: &str) -> Parsed<'_, Vector> {
    let (word, rest) = text.split_at(text.bytes().take_while(u8::is_ascii_alphabetic).count());
    Some((vector_of(word.parse().ok()?), rest))
}

/// It may be in parentheses. One above or left of the grid is far off its other side.
fn cell(text: &str) -> Parsed<'_, Point> {
    let ((row, column), rest) = match text.strip_prefix('(') {
        Some(inner) => {
            pair(inner).and_then(|(cell, rest)| Some((cell, rest.strip_prefix(')')?)))?
        }
        None => pair(text)?,
    };
    Some((Point::new(row as usize, column as usize), rest))
}

fn signed_pair(text: &str) -> Parsed<'_, Vector> {
    pair(text).filter(|_| text.starts_with(['+', '-']))
}

fn pair(text: &str) -> Parsed<'_, Vector> {
    let (first, rest) = integer(text)?;
    let (second, rest) = integer(rest.strip_prefix(',')?.trim_start_matches(' '))?;
    Some(((first, second), rest))
}

fn integer(text: &str) -> Parsed<'_, i32> {
    let sign = usize::from(text.starts_with(['+', '-']));
    let digits = text[sign..].bytes().take_while(u8::is_ascii_digit).count();
    let (number, rest) = text.split_at(sign + digits);
    Some((number.parse().ok()?, rest))
}
