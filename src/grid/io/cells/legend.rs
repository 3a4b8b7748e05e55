//! What each value in a grid means: wall, free, start, goal or layer, and its weight.
//!
//! A list such as `12` has two readings: the characters `1` and `2`, or the value twelve. Which one
//! holds shows only when the whole grid has been seen, so a cell is classed under both.

use std::array;

use super::value::{self, Value};
use crate::base::npy::{Interval, Number};
use crate::grid::io::error::off_the_grid;
use crate::grid::io::lines::{Characters, Line, has_width, is_comma, is_separator};
use crate::grid::io::options::Listing;
use crate::grid::io::{Endpoint, Problem, ReadOptions, Separator, Side};
use crate::grid::{Layer, Point, Size};

/// The sets of cells that are kept for a grid. Each is a *plane*.
pub(crate) const WALLS: usize = 0;
pub(crate) const STARTS: usize = 1;
pub(crate) const GOALS: usize = 2;
/// The walls, if the list names values.
pub(crate) const WALLS_BY_VALUE: usize = 3;
/// The first of the layers.
pub(crate) const LAYERS: usize = 4;

#[derive(Clone, Debug)]
pub(crate) struct Legend {
    pub listing: Listing,
    /// Whether the caller listed nothing.
    pub is_default: bool,
    /// The list as it was given, as characters, and as values and ranges.
    pub names: Vec<String>,
    pub characters: Vec<char>,
    pub values: Vec<Value>,
    pub ranges: Vec<Interval>,
    /// Each value once, however many roles it has.
    pub marks: Vec<Mark>,
    /// The starts and the goals that were given by place.
    pub places: [Places; 2],
    /// How many planes there are, used or not.
    pub planes: usize,
    pub has_weights: bool,
    /// Whether the walls stay where they are read, so that those on a side are no ends.
    pub has_fixed_walls: bool,
    /// Whether the stated separator leaves commas and semicolons to be cells.
    commas_are_cells: bool,
    /// What [`mentions`](Self::mentions) says of each ASCII character.
    mentioned: [bool; 128],
    /// The size of the first frame, once it has been read.
    pub frame: Option<Size>,
}

/// A value that is never a wall.
#[derive(Clone, Debug)]
pub(crate) struct Mark {
    pub value: Value,
    /// Those that its cells belong to.
    pub planes: Vec<usize>,
    /// Whether every grid must have it.
    pub is_required: bool,
    pub weight: Option<Number>,
    layer: Option<Layer>,
}

/// Cells that are named by where they are.
#[derive(Clone, Debug, Default)]
pub(crate) struct Places {
    pub cells: Vec<Point>,
    pub sides: Vec<Side>,
}

impl Places {
    pub fn is_empty(&self) -> bool {
        self.cells.is_empty() && self.sides.is_empty()
    }

    pub fn on_sides(&self, size: Size) -> impl Iterator<Item = Point> {
        self.sides.iter().flat_map(move |side| side.cells(size))
    }
}

/// All that a value says about its cell.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Class {
    /// If the list names characters, and if it names values.
    pub is_wall: bool,
    pub is_wall_by_value: bool,
    /// Its index among the marks.
    pub mark: Option<usize>,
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
            None if value::range(name).is_some() => Vec::new(),
            None => characters(name).into_iter().map(Value::Character).collect(),
        };
        let mut legend = Self {
            listing: *listing,
            is_default: options.listed.is_none(),
            characters: names.iter().flat_map(|name| characters(name)).collect(),
            values: names.iter().flat_map(values).collect(),
            ranges: names.iter().filter_map(|name| value::range(name)).collect(),
            names,
            marks: Vec::new(),
            places: options.sides.clone().map(|sides| Places { cells: Vec::new(), sides }),
            planes: LAYERS + options.layers.len(),
            has_weights: options.weights || !options.mark_weights.is_empty(),
            has_fixed_walls: !options.frames && !options.falling,
            commas_are_cells: matches!(
                options.layout.separator,
                Some(Separator::None | Separator::Blanks)
            ),
            mentioned: [false; 128],
            frame: None,
        };
        for (plane, ends) in [STARTS, GOALS].into_iter().zip(&options.ends) {
            ends.iter().try_for_each(|end| legend.add_end(plane, end))?;
        }
        for (plane, (name, layer)) in (LAYERS..).zip(&options.layers) {
            legend.add_layer(plane, name, *layer)?;
        }
        for (name, weight) in &options.mark_weights {
            legend.add_weight(name, *weight)?;
        }
        legend.tabulate_mentions();
        Ok(legend)
    }

    fn add_end(&mut self, plane: usize, end: &Endpoint) -> Result<(), Problem> {
        match end {
            Endpoint::Cell(cell) => self.places[plane - STARTS].cells.push(*cell),
            Endpoint::Mark(name) => {
                let mark = self.mark(name).map_err(|_| Problem::MarkAbsent(name.clone()))?;
                mark.planes.push(plane);
                mark.is_required = true;
            }
        }
        Ok(())
    }

    /// The ends must have been added.
    fn add_layer(&mut self, plane: usize, name: &str, layer: Layer) -> Result<(), Problem> {
        let mark = self.mark(name)?;
        if mark.layer.replace(layer).is_some_and(|other| other != layer) {
            return Err(two_roles(name, "two motions"));
        } else if mark.is_required && layer != Layer::Safe {
            return Err(two_roles(
                name,
                "two roles, as a start or a goal and as a wall that moves",
            ));
        }
        mark.planes.push(plane);
        Ok(())
    }

    fn add_weight(&mut self, name: &str, weight: f64) -> Result<(), Problem> {
        if !(0.0..f64::INFINITY).contains(&weight) {
            return Err(Problem::MarkWeight(name.to_owned()));
        }
        let weight = if weight.fract() == 0.0 {
            Number::Integer(weight as i128)
        } else {
            Number::Float(weight)
        };
        match self.mark(name)?.weight.replace(weight) {
            Some(other) if other != weight => Err(two_roles(name, "two weights")),
            _ => Ok(()),
        }
    }

    fn tabulate_mentions(&mut self) {
        self.mentioned =
            array::from_fn(|at| self.mentions_value(Value::Character(char::from(at as u8))));
    }

    /// The mark of this name, which is added if it is new.
    fn mark(&mut self, name: &str) -> Result<&mut Mark, Problem> {
        let value = Value::of_name(name).ok_or_else(|| Problem::NotAMark(name.to_owned()))?;
        let index = self.marks.iter().position(|mark| mark.value == value).unwrap_or_else(|| {
            self.marks.push(Mark {
                value,
                planes: Vec::new(),
                is_required: false,
                weight: None,
                layer: None,
            });
            self.marks.len() - 1
        });
        Ok(&mut self.marks[index])
    }

    /// After the first frame, the others must have its size, and need none of its marks.
    pub fn expect_frames(&mut self, size: Size) {
        self.frame = Some(size);
        self.marks.iter_mut().for_each(|mark| mark.is_required = false);
    }

    /// Whether numbers are free because they are weights, with nothing listed.
    pub fn is_weighted_by_default(&self) -> bool {
        self.has_weights && self.is_default
    }

    /// Whether nothing says which numbers are free.
    pub fn lacks_walls(&self) -> bool {
        self.is_default && !self.has_weights
    }

    /// Replaces the list with these walls.
    pub fn assume_walls(&mut self, walls: impl IntoIterator<Item = Value>) {
        (self.listing, self.is_default) = (Listing::Walls, false);
        self.names.clear();
        self.characters.clear();
        self.values = Vec::from_iter(walls);
        self.tabulate_mentions();
    }

    /// For arrays and images, which have no characters.
    pub fn check_values(&self) -> Result<(), Problem> {
        let is_value = |value: Value| value.as_character().is_none_or(|c| c.is_ascii_digit());
        let is_fit =
            |name| Value::of_name(name).is_some_and(is_value) || value::range(name).is_some();
        match self.names.iter().find(|name| !is_fit(name)) {
            Some(name) if !self.is_default => Err(Problem::NotAValue(name.clone())),
            _ => Ok(()),
        }
    }

    #[inline]
    pub fn class(&self, value: Value) -> Class {
        let mark = self.marks.iter().position(|mark| mark.value == value);
        let is_weight = self.is_weighted_by_default() && value.as_number().is_some();
        let by_value = is_weight || self.lists_value(value);
        let by_character =
            value.as_character().map_or(by_value, |c| is_weight || self.characters.contains(&c));
        let is_infinite = self.has_weights && value == Value::Number(Number::INFINITY);
        let is_wall =
            |listed| mark.is_none() && (is_infinite || listed == (self.listing == Listing::Walls));
        Class {
            is_wall: is_wall(by_character),
            is_wall_by_value: self.is_ambiguous() && is_wall(by_value),
            mark,
        }
    }

    /// The planes that have the cells of a class.
    #[inline]
    pub fn planes_of(&self, class: Class) -> impl Iterator<Item = usize> {
        let walls = [(WALLS, class.is_wall), (WALLS_BY_VALUE, class.is_wall_by_value)];
        let walls = walls.into_iter().filter_map(|(plane, is_in)| is_in.then_some(plane));
        let marked = class.mark.map_or(&[][..], |mark| &self.marks[mark].planes);
        walls.chain(marked.iter().copied())
    }

    /// The cost of entering a cell. That of a wall is never used, but a digit may yet turn out free.
    #[inline]
    pub fn weight(&self, value: Value, class: Class) -> Number {
        let stated = class.mark.and_then(|mark| self.marks[mark].weight);
        let own = value.as_number().filter(|_| !class.is_wall || value.as_character().is_some());
        stated.or(own).unwrap_or(1.into())
    }

    pub fn is_wall(&self, value: Value) -> bool {
        self.class(value).is_wall
    }

    /// The numbers in the list.
    pub fn intervals(&self) -> impl Iterator<Item = Interval> {
        let numbers = self.values.iter().filter_map(|value| value.as_number());
        numbers.map(Interval::only).chain(self.ranges.iter().copied())
    }

    #[inline]
    pub fn lists_value(&self, value: Value) -> bool {
        let is_in_range = |number| self.ranges.iter().any(|range| range.contains(number));
        self.values.contains(&value) || value.as_number().is_some_and(is_in_range)
    }

    /// Whether it is in the list, under either reading.
    pub fn lists(&self, value: Value) -> bool {
        self.lists_value(value)
            || value.as_character().is_some_and(|c| self.characters.contains(&c))
    }

    /// The planes that can have any cells.
    pub fn used_planes(&self) -> Vec<usize> {
        (0..self.planes).filter(|&plane| self.uses(plane)).collect()
    }

    pub fn uses(&self, plane: usize) -> bool {
        match plane {
            WALLS => true,
            WALLS_BY_VALUE => self.is_ambiguous(),
            _ => self.marks.iter().any(|mark| mark.planes.contains(&plane)),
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
        self.names.iter().all(|name| names_numbers(name))
    }

    /// Whether the options account for the character: it is listed, a mark or a weight.
    #[inline]
    pub fn mentions(&self, character: char) -> bool {
        match self.mentioned.get(character as usize) {
            Some(&is_mentioned) => is_mentioned,
            None => self.mentions_value(Value::Character(character)),
        }
    }

    pub fn mentions_digits(&self) -> bool {
        ('0'..='9').any(|digit| self.mentions(digit))
    }

    #[inline]
    pub fn mentions_value(&self, value: Value) -> bool {
        self.lists(value) || self.is_mark(value) || self.has_weights && value.as_number().is_some()
    }

    pub fn is_mark(&self, value: Value) -> bool {
        self.marks.iter().any(|mark| mark.value == value)
    }

    /// Whether a line has only separators, like an empty row of a spreadsheet.
    #[inline]
    pub fn is_blank(&self, line: Line) -> bool {
        let is_cell = |c| self.mentions(c) || self.commas_are_cells && is_comma(c);
        line.characters().all(|(_, c)| is_separator(c) && (c == ' ' || !is_cell(c)))
    }

    /// Whether a line has no blank, and only cells that are named or usual. It is then a row,
    /// whatever it looks like.
    pub fn spells(&self, line: &[u8]) -> bool {
        Characters::of(line).all(|(_, c)| c != ' ' && (self.mentions(c) || ".#".contains(c)))
    }

    pub fn blank_may_be_cell(&self) -> bool {
        self.listing == Listing::Walls || self.mentions(' ')
    }

    /// That a grid may have this size: the ends given by place are on it, and frames are alike.
    pub fn check_size(&self, size: Size) -> Result<(), Problem> {
        if let Some(expected) = self.frame.filter(|&frame| frame != size) {
            return Err(Problem::FrameSize { expected, found: size });
        }
        for (Places { cells, .. }, role) in self.places.iter().zip(["start", "goal"]) {
            if let Some(&cell) = cells.iter().find(|&&cell| !size.contains(cell)) {
                return Err(off_the_grid(role, cell, size));
            }
        }
        Ok(())
    }
}

fn two_roles(mark: &str, roles: &'static str) -> Problem {
    Problem::TwoRoles { mark: mark.to_owned(), roles }
}

/// `1,2` lists two numbers. Taken as characters, it would make a cell of every comma in a table.
fn split_numbers(name: &str) -> Vec<String> {
    let parts = name.split(',').map(str::trim);
    match name.contains(',') && parts.clone().all(names_numbers) {
        true => parts.map(str::to_owned).collect(),
        false => vec![name.to_owned()],
    }
}

fn names_numbers(name: &str) -> bool {
    value::number(name).is_some() || value::range(name).is_some()
}
