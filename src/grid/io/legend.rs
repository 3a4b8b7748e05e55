//! What each value in a grid means: wall, free, start or goal.
//!
//! A list such as `12` has two readings: the characters `1` and `2`, or the value twelve. Which one
//! holds shows only when the whole grid has been seen, so a cell is classed under both.

use super::lines::has_width;
use super::options::Listing;
use super::value::{self, Value};
use super::{Endpoint, Problem, ReadOptions};
use crate::grid::{Point, Size};

/// The sets of cells that are kept for a grid. A *class* has bit `k` set for a cell in plane `k`.
pub(super) const WALLS: usize = 0;
pub(super) const STARTS: usize = 1;
pub(super) const GOALS: usize = 2;
/// The walls, if the list names values.
pub(super) const WALLS_BY_VALUE: usize = 3;

#[derive(Clone, Debug)]
pub(super) struct Legend {
    pub listing: Listing,
    /// Whether the caller listed nothing.
    pub is_default: bool,
    /// The list as it was given, as characters, and as values.
    pub names: Vec<String>,
    pub characters: Vec<char>,
    pub values: Vec<Value>,
    pub marks: Vec<Mark>,
    /// The starts and the goals that were given by place.
    pub cells: [Vec<Point>; 2],
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Mark {
    pub value: Value,
    /// [`STARTS`] or [`GOALS`].
    pub plane: usize,
}

impl Legend {
    /// The characters of `free` are the list, if the options have none.
    pub fn new(options: &ReadOptions, free: &str) -> Result<Self, Problem> {
        let default = (Listing::Free, vec![free.to_owned()]);
        let (listing, names) = options.listed.as_ref().unwrap_or(&default);
        let names: Vec<_> = names.iter().flat_map(|name| split_numbers(name)).collect();
        let characters = |name: &str| Vec::from_iter(name.chars().filter(|&c| has_width(c)));
        let values = |name: &String| match Value::of_name(name) {
            Some(value) => vec![value],
            None => characters(name).into_iter().map(Value::Character).collect(),
        };
        let (mut marks, mut cells) = (Vec::new(), [Vec::new(), Vec::new()]);
        for (plane, ends) in [STARTS, GOALS].into_iter().zip(&options.ends) {
            for end in ends {
                match end {
                    Endpoint::Cell(cell) => cells[plane - STARTS].push(*cell),
                    Endpoint::Mark(mark) => match Value::of_name(mark) {
                        Some(value) => marks.push(Mark { value, plane }),
                        None => return Err(Problem::MarkAbsent(mark.clone())),
                    },
                }
            }
        }
        Ok(Self {
            listing: *listing,
            is_default: options.listed.is_none(),
            characters: names.iter().flat_map(|name| characters(name)).collect(),
            values: names.iter().flat_map(values).collect(),
            names,
            marks,
            cells,
        })
    }

    /// Replaces the list with these walls.
    pub fn assume_walls(&mut self, walls: impl IntoIterator<Item = Value>) {
        (self.listing, self.is_default) = (Listing::Walls, false);
        (self.names, self.characters, self.values) =
            (Vec::new(), Vec::new(), Vec::from_iter(walls));
    }

    /// For arrays and images, which have no characters.
    pub fn check_values(&self) -> Result<(), Problem> {
        let is_value = |value: Value| value.as_character().is_none_or(|c| c.is_ascii_digit());
        match self.names.iter().find(|name| !Value::of_name(name).is_some_and(is_value)) {
            Some(name) if !self.is_default => Err(Problem::NotAValue(name.clone())),
            _ => Ok(()),
        }
    }

    pub fn class(&self, value: Value) -> u8 {
        let marks = self.marks.iter().filter(|mark| mark.value == value);
        let marked = marks.fold(0, |class, mark| class | 1 << mark.plane);
        let by_value = self.values.contains(&value);
        let by_character = value.as_character().map_or(by_value, |c| self.characters.contains(&c));
        let is_wall = |listed| u8::from(marked == 0 && listed == (self.listing == Listing::Walls));
        let second = if self.is_ambiguous() { is_wall(by_value) } else { 0 };
        marked | is_wall(by_character) << WALLS | second << WALLS_BY_VALUE
    }

    pub fn is_wall(&self, value: Value) -> bool {
        self.class(value) & 1 << WALLS != 0
    }

    /// Whether a plane can have any cells.
    pub fn uses(&self, plane: usize) -> bool {
        match plane {
            WALLS => true,
            WALLS_BY_VALUE => self.is_ambiguous(),
            _ => self.marks.iter().any(|mark| mark.plane == plane),
        }
    }

    /// Whether the list means one thing as characters, and another as values.
    #[inline]
    pub fn is_ambiguous(&self) -> bool {
        self.characters.len() > self.values.len()
    }

    /// Whether the list has a number that nobody would write for its characters, as `-1` or `255`.
    pub fn plainly_names_values(&self) -> bool {
        self.names.iter().any(|name| {
            let bytes = name.as_bytes();
            let is_distinct_digit =
                |at: usize| bytes[at].is_ascii_digit() && !bytes[..at].contains(&bytes[at]);
            bytes.len() > 1
                && bytes[0] != b'.'
                && value::number(name).is_some()
                && !(0..bytes.len()).all(is_distinct_digit)
        })
    }

    pub fn names_only_numbers(&self) -> bool {
        self.names.iter().all(|name| value::number(name).is_some())
    }

    /// Whether the character is in the list, or is a mark.
    #[inline]
    pub fn mentions(&self, character: char) -> bool {
        self.characters.contains(&character) || self.is_mark(Value::Character(character))
    }

    pub fn mentions_digits(&self) -> bool {
        ('0'..='9').any(|digit| self.mentions(digit))
    }

    pub fn mentions_value(&self, value: Value) -> bool {
        self.values.contains(&value)
            || self.is_mark(value)
            || value.as_character().is_some_and(|character| self.mentions(character))
    }

    pub fn is_mark(&self, value: Value) -> bool {
        self.marks.iter().any(|mark| mark.value == value)
    }

    pub fn blank_may_be_cell(&self) -> bool {
        self.listing == Listing::Walls || self.mentions(' ')
    }

    /// That the starts and goals given by place are on a grid of this size.
    pub fn check_cells(&self, size: Size) -> Result<(), Problem> {
        for (cells, role) in self.cells.iter().zip(["start", "goal"]) {
            if let Some(&cell) = cells.iter().find(|&&cell| !size.contains(cell)) {
                return Err(Problem::OffTheGrid { role, cell, size });
            }
        }
        Ok(())
    }
}

/// `1,2` lists two numbers. Taken as characters, it would make a cell of every comma in a table.
fn split_numbers(name: &str) -> Vec<String> {
    let parts = name.split(',').map(str::trim);
    match name.contains(',') && parts.clone().all(|part| value::number(part).is_some()) {
        true => parts.map(str::to_owned).collect(),
        false => vec![name.to_owned()],
    }
}
