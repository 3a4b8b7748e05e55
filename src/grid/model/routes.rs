//! Many routes in one buffer.

use std::fmt;

use super::Point;

/// A route, or none, for each grid of a [`Query`](super::Query). Keep it, and its memory is reused.
#[derive(Clone, Default, PartialEq, Eq)]
pub struct Routes {
    cells: Vec<Point>,
    /// Where each route ends in `cells`. One with no cells is none.
    ends: Vec<usize>,
}

impl Routes {
    /// For how many grids there are answers.
    #[must_use]
    pub fn len(&self) -> usize {
        self.ends.len()
    }

    /// Whether there are answers for no grid.
    #[must_use]
    pub fn is_empty(&self) -> bool {
        self.ends.is_empty()
    }

    /// The cells of one grid's route, from a start to a goal; `None` if it has none.
    ///
    /// # Panics
    ///
    /// If `index` is past the last grid.
    #[must_use]
    pub fn get(&self, index: usize) -> Option<&[Point]> {
        let start = index.checked_sub(1).map_or(0, |before| self.ends[before]);
        Some(&self.cells[start..self.ends[index]]).filter(|route| !route.is_empty())
    }

    /// Each grid's route.
    pub fn iter(&self) -> impl ExactSizeIterator<Item = Option<&[Point]>> {
        (0..self.len()).map(|index| self.get(index))
    }

    pub(crate) fn clear(&mut self) {
        self.cells.clear();
        self.ends.clear();
    }

    pub(crate) fn push(&mut self, route: Option<&[Point]>) {
        self.cells.extend(route.unwrap_or_default());
        self.ends.push(self.cells.len());
    }

    /// Adds a route of so many cells, all of them `goal` for now, and returns where it ends among
    /// [all the cells](Self::cells_mut).
    pub(crate) fn push_unfinished(&mut self, len: usize, goal: Point) -> usize {
        self.cells.resize(self.cells.len() + len, goal);
        self.ends.push(self.cells.len());
        self.cells.len()
    }

    pub(crate) fn cells_mut(&mut self) -> &mut [Point] {
        &mut self.cells
    }

    pub(crate) fn append(&mut self, more: &Self) {
        self.ends.extend(more.ends.iter().map(|end| self.cells.len() + end));
        self.cells.extend_from_slice(&more.cells);
    }
}

impl fmt::Debug for Routes {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_list().entries(self.iter()).finish()
    }
}
