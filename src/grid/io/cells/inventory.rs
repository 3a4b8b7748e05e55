//! The kinds of cell that an input has shown so far, and what they suggest.

use super::legend::{GOALS, Legend, STARTS};
use super::value::Value;
use crate::grid::io::lines::is_comma;
use crate::grid::io::options::Listing;
use crate::grid::io::{Layout, Note, Separator};

/// How many kinds are remembered.
pub(crate) const MAX_KINDS: usize = 16;
/// How many kinds a message names.
const MAX_NAMED: usize = 8;

/// What usually marks a start, and a goal, the likeliest first.
const START_MARKS: &str = "SsAP@";
const GOAL_MARKS: &str = "EeGgBTFDX";

const DRAWN: &str =
    "every character of this drawn maze as a cell, so distances count characters, not rooms";

#[derive(Debug, Default)]
pub(crate) struct Inventory {
    /// The first few kinds, in order of appearance.
    pub kinds: Vec<Kind>,
    /// Whether some cell is a number of several characters, or an item of an array or an image.
    pub has_numbers: bool,
    pub has_digits: bool,
    /// Whether some cell is a character other than a digit.
    pub has_symbols: bool,
    /// Whether one of those is no mark.
    pub has_unmarked_symbols: bool,
    /// Whether some cell is a boolean that was read as `#` or `.`, since nothing was listed.
    pub has_booleans: bool,
    /// Whether some cell is in the legend's list.
    pub has_listed: bool,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Kind {
    pub value: Value,
    pub is_repeated: bool,
}

impl Inventory {
    /// Counts a cell. Returns whether more of its kind can change nothing.
    pub fn add(&mut self, value: Value, legend: &Legend) -> bool {
        match value {
            Value::Character('0'..='9') => self.has_digits = true,
            Value::Character(_) => {
                self.has_symbols = true;
                self.has_unmarked_symbols |= !legend.is_mark(value);
            }
            Value::Number(_) | Value::Colour(_) => self.has_numbers = true,
        }
        self.has_listed = self.has_listed || legend.lists(value) && !legend.is_mark(value);
        match self.kinds.iter().position(|kind| kind.value == value) {
            Some(index) => self.kinds[index].is_repeated = true,
            None if self.kinds.len() == MAX_KINDS => {}
            None => {
                self.kinds.push(Kind { value, is_repeated: false });
                return false;
            }
        }
        true
    }

    /// It changes whenever a new kind of cell does, or a new way to class them.
    pub fn summary(&self) -> (usize, [bool; 4]) {
        let Self { has_numbers, has_digits, has_symbols, has_unmarked_symbols, .. } = *self;
        (self.kinds.len(), [has_numbers, has_digits, has_symbols, has_unmarked_symbols])
    }

    pub fn values(&self) -> impl Iterator<Item = Value> {
        self.kinds.iter().map(|kind| kind.value)
    }

    /// Whether the legend's list names values, rather than characters.
    pub fn is_of_numbers(&self, legend: &Legend) -> bool {
        self.has_numbers
            || !self.has_symbols && legend.plainly_names_values()
            || !self.has_unmarked_symbols && !legend.ranges.is_empty()
    }

    /// Whether the walls are in the plane [`WALLS_BY_VALUE`](super::legend::WALLS_BY_VALUE).
    pub fn has_walls_by_value(&self, legend: &Legend) -> bool {
        legend.is_ambiguous() && self.is_of_numbers(legend)
    }

    fn unmarked(&self, legend: &Legend) -> impl Iterator<Item = Value> {
        self.values().filter(|&value| !legend.is_mark(value))
    }

    /// The first few unmarked values, for a message.
    pub fn describe(&self, legend: &Legend) -> String {
        let mut names: Vec<_> = self.unmarked(legend).map(|value| value.to_string()).collect();
        if names.len() > MAX_NAMED {
            names.splice(MAX_NAMED.., ["...".to_owned()]);
        }
        names.join(", ")
    }

    /// Whether a grid this wide, of these cells, looks like a list of places.
    pub fn suggests_coordinates(&self, columns: usize, legend: &Legend) -> bool {
        let is_index = |value: Value| {
            value.as_number().is_some_and(|n| n >= 0.into() && n.to_f64().fract() == 0.0)
        };
        columns == 2
            && !legend.has_weights
            && self.unmarked(legend).count() > 3
            && self.unmarked(legend).all(is_index)
    }

    /// What may be amiss in how the cells were classed. The `usual` walls surprise nobody.
    pub fn notes(&self, legend: &Legend, usual: &str) -> impl Iterator<Item = Note> + use<> {
        let walls = self.values().filter(|&value| legend.is_wall(value));
        let walls: Vec<_> = walls.filter_map(Value::as_character).take(MAX_NAMED).collect();
        let of_numbers = self.is_of_numbers(legend);

        let has_walls = |lines: &str| lines.chars().all(|line| walls.contains(&line));
        let drawn = (has_walls("+-|") || has_walls("─│")).then(|| Note::guess(None, DRAWN, None));
        let list = if legend.listing == Listing::Free && !of_numbers {
            self.odd_walls(walls, usual, legend)
        } else {
            let has_list = !legend.names.is_empty() && !legend.is_default;
            let none_listed = has_list && !self.has_listed && self.kinds.len() > 1;
            none_listed.then(|| Note::NoneListed { found: self.describe(legend) })
        };
        let has_split_digits = legend.is_ambiguous() && !of_numbers && !self.has_symbols;
        let digits = has_split_digits.then(|| Note::Digits(legend.characters.clone()));
        let booleans = self.has_booleans.then_some(Note::Booleans);
        [list, digits, drawn, booleans, self.stray_symbols(legend)].into_iter().flatten()
    }

    /// One kind of wall may be any character, if some cell is free and the format has no walls of its own.
    fn odd_walls(&self, walls: Vec<char>, usual: &str, legend: &Legend) -> Option<Note> {
        let has_free_cells = self.has_listed || legend.is_weighted_by_default();
        let may_be_any = walls.len() == 1 && has_free_cells && usual.len() <= 1;
        let are_usual = walls.iter().all(|&wall| usual.contains(wall));
        (!are_usual && !may_be_any).then_some(Note::Walls(walls))
    }

    /// A dash for a missing value, or a row of units, should not pass for free cells unseen.
    fn stray_symbols(&self, legend: &Legend) -> Option<Note> {
        let free = || self.unmarked(legend).filter(|&value| !legend.mentions_value(value));
        let symbols = free().filter_map(Value::as_character);
        let symbols: Vec<_> = symbols.filter(|&c| c.is_ascii_punctuation() && c != '.').collect();
        let has_numbers = free().any(|value| value.as_number().is_some());
        if legend.listing != Listing::Walls || !has_numbers || symbols.is_empty() {
            return None;
        }
        // Beside dashes, bars are those of a frame.
        let may_separate = |&c: &char| is_comma(c) || c == '|' && !symbols.contains(&'-');
        let separator = symbols.iter().copied().find(may_separate).map(Separator::Character);
        let instead = separator.map(|separator| Layout::new().separator(separator));
        Some(Note::guess(None, "the symbols among these numbers as free", instead))
    }

    /// What seems to mark the start, and the goal, where the legend names none.
    pub fn unused_marks(&self, legend: &Legend) -> [Option<String>; 2] {
        let lone = self.kinds.iter().filter(|kind| !kind.is_repeated).map(|kind| kind.value);
        let lone: Vec<_> = lone.filter(|&value| !legend.is_mark(value)).collect();
        let find = |marks: &str| marks.chars().map(Value::Character).find(|m| lone.contains(m));
        let (start, goal) = match lone[..] {
            // Numbers painted on a grid of two others, such as 2 and 3 on 0 and 1.
            [a, b] if self.kinds.len() == 4 && !self.has_symbols => {
                if a.as_number() <= b.as_number() { (Some(a), Some(b)) } else { (Some(b), Some(a)) }
            }
            _ => (find(START_MARKS), find(GOAL_MARKS)),
        };
        let is_given = |plane| legend.uses(plane) || !legend.places[plane - STARTS].is_empty();
        let ends = [(start, is_given(STARTS)), (goal, is_given(GOALS))];
        let has_both = ends.iter().all(|&(mark, is_given)| mark.is_some() || is_given);
        ends.map(|(mark, is_given)| mark.filter(|_| has_both && !is_given).map(|m| m.to_string()))
    }
}
