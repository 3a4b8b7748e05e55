//! Where the searches of a query start, or end.

use std::ops::Range;

use super::{Grids, Point};

/// The starts, or the goals, of a [`Query`](super::Query).
#[derive(Clone, Copy, Debug)]
pub enum Ends<'a> {
    /// These cells, in every grid.
    Same(&'a [Point]),
    /// One cell for each grid.
    Each(&'a [Point]),
    /// For each grid, the set cells of one of these.
    Sets(Grids<'a>),
}

impl<'a> Ends<'a> {
    /// Those of one grid.
    ///
    /// # Panics
    ///
    /// If they are given for several grids, and `index` is past the last.
    pub fn cells(self, index: usize) -> impl Iterator<Item = Point> + use<'a> {
        let (listed, set) = match self.slice(index..index + 1) {
            Self::Same(listed) | Self::Each(listed) => (listed, None),
            Self::Sets(set) => (&[][..], Some(set.set_cells(0))),
        };
        listed.iter().copied().chain(set.into_iter().flatten())
    }

    /// The cell of each grid, if each has just one and it is given as a point.
    pub(crate) fn lone_points(self) -> Option<impl Fn(usize) -> Point + Copy> {
        match self {
            Self::Same(points @ [_]) | Self::Each(points) => {
                Some(move |index: usize| points[index.min(points.len() - 1)])
            }
            Self::Same(_) | Self::Sets(_) => None,
        }
    }

    /// The sets, if they are given as such.
    pub(crate) fn sets(self) -> Option<Grids<'a>> {
        if let Self::Sets(sets) = self { Some(sets) } else { None }
    }

    /// For how many grids they are given. One serves for any number.
    pub(crate) fn len(self) -> usize {
        match self {
            Self::Same(_) => 1,
            Self::Each(points) => points.len(),
            Self::Sets(sets) => sets.len(),
        }
    }

    /// Those of some of the grids.
    pub(crate) fn slice(self, range: Range<usize>) -> Self {
        match self {
            Self::Same(points) | Self::Each(points @ [_]) => Self::Same(points),
            Self::Each(points) => Self::Each(&points[range]),
            Self::Sets(sets) => Self::Sets(sets.slice_or_repeat(range)),
        }
    }
}
