//! What a problem's grids hold, besides plain walls and ends.

use crate::grid::io::Side;
use crate::grid::{Point, Size};

/// The symbols that a problem's grids are made of, and where its ends may be that a
/// [`Placement`](crate::grid::testing::Placement) cannot say.
#[derive(Clone, Debug, Default, PartialEq)]
#[must_use]
pub struct Terrain {
    pub(super) symbols: Vec<Symbol>,
    /// For the starts and for the goals.
    pub(super) marks: [Option<SymbolId>; 2],
    pub(super) sides: [Vec<Side>; 2],
    pub(super) doors: Option<Vec<(isize, isize)>>,
    pub(super) blocked_ends: bool,
    pub(super) departure: u32,
}

/// Places in an array that has something for the starts, and something for the goals.
pub(super) const START: usize = 0;
pub(super) const GOAL: usize = 1;

/// A symbol's place in its terrain.
pub(super) type SymbolId = u16;

/// One kind of cell.
#[derive(Clone, Debug, PartialEq)]
pub struct Symbol {
    /// How it is written.
    pub text: String,
    /// What it means.
    pub role: Role,
    /// How common it is, beside the others. One with no share is never drawn at random.
    pub share: u32,
}

/// What a [`Symbol`] means.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Role {
    /// One of the grid's own walls.
    Wall,
    /// A free cell. Among weights it costs 1.
    Free,
    /// A free cell that costs so much to enter.
    Weight(f64),
    /// A cell of the [layer](crate::grid::Motion::layers) with this index.
    Layer(usize),
}

impl Terrain {
    /// No symbols yet. It needs at least one that is free.
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds a symbol.
    pub fn symbol(mut self, text: impl Into<String>, role: Role, share: u32) -> Self {
        self.symbols.push(Symbol { text: text.into(), role, share });
        self
    }

    /// Writes the starts so. The role is that of the cell under the mark.
    pub fn start_mark(self, text: impl Into<String>, role: Role) -> Self {
        self.mark(START, text.into(), role)
    }

    /// Writes the goals so.
    pub fn goal_mark(self, text: impl Into<String>, role: Role) -> Self {
        self.mark(GOAL, text.into(), role)
    }

    fn mark(mut self, end: usize, text: String, role: Role) -> Self {
        self.marks[end] = Some(self.symbols.len() as SymbolId);
        self.symbol(text, role, 0)
    }

    /// If there are any, the starts are the cells along these sides, in place of their placement.
    pub fn start_sides(mut self, sides: impl IntoIterator<Item = Side>) -> Self {
        self.sides[START] = sides.into_iter().collect();
        self
    }

    /// The same for the goals.
    pub fn goal_sides(mut self, sides: impl IntoIterator<Item = Side>) -> Self {
        self.sides[GOAL] = sides.into_iter().collect();
        self
    }

    /// Walls in every grid, but for these doors. A negative row or column counts from the far end,
    /// so -1 is the last.
    pub fn border(self, doors: impl IntoIterator<Item = (isize, isize)>) -> Self {
        Self { doors: Some(doors.into_iter().collect()), ..self }
    }

    /// Whether some grids have a wall on a start or a goal whose place is fixed.
    pub fn blocked_ends(self, blocked_ends: bool) -> Self {
        Self { blocked_ends, ..self }
    }

    /// The second at which the player appears.
    pub fn departure(self, departure: u32) -> Self {
        Self { departure, ..self }
    }

    /// Its symbols, the marks among them.
    #[must_use]
    pub fn symbols(&self) -> &[Symbol] {
        &self.symbols
    }

    pub(super) fn role(&self, id: SymbolId) -> Role {
        self.symbols[usize::from(id)].role
    }

    pub(super) fn is_mark(&self, id: SymbolId) -> bool {
        self.marks.contains(&Some(id))
    }

    /// All but the marks.
    pub(super) fn unmarked(&self) -> impl Iterator<Item = (SymbolId, &Symbol)> + Clone {
        (0..=SymbolId::MAX).zip(&self.symbols).filter(|&(id, _)| !self.is_mark(id))
    }

    pub(super) fn has_weights(&self) -> bool {
        self.symbols.iter().any(|symbol| matches!(symbol.role, Role::Weight(_)))
    }

    /// As in a file, `2.0` is no integer.
    pub(super) fn has_integer_weights(&self) -> bool {
        self.symbols.iter().all(|Symbol { text, role, .. }| {
            let is_spelt_as_float = text.contains(['.', 'e', 'E']) && text.parse::<f64>().is_ok();
            !matches!(role, Role::Weight(weight) if weight.fract() != 0.0 || is_spelt_as_float)
        })
    }

    /// In a grid of this size, unless one is off it.
    pub(super) fn doors_in(&self, size: Size) -> Option<Vec<Point>> {
        let line =
            |at: isize, len: usize| if at < 0 { len.wrapping_add_signed(at) } else { at as usize };
        let doors = self.doors.iter().flatten();
        let cells = doors
            .map(|&(row, column)| Point::new(line(row, size.rows()), line(column, size.columns())));
        cells.map(|cell| size.contains(cell).then_some(cell)).collect()
    }
}

impl Role {
    pub(super) fn weight(self) -> f64 {
        if let Self::Weight(weight) = self { weight } else { 1.0 }
    }

    pub(super) fn is_floor(self) -> bool {
        matches!(self, Self::Free | Self::Weight(_))
    }
}
