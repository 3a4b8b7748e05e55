//! Grids of one size that have been read, with their starts and goals.

use super::legend::{GOALS, Legend, STARTS, WALLS};
use crate::grid::model::Encoding;
use crate::grid::{Batch, Ends, Grids, Point, Rules, Size};

/// Consecutive grids of an input that have one size. There is at least one.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Run<'a> {
    /// The grids.
    pub walls: Grids<'a>,
    /// Their starts, if the options name any.
    pub starts: Option<Ends<'a>>,
    /// Their goals, if the options name any.
    pub goals: Option<Ends<'a>>,
    /// How many bytes of the input were read for them, for showing progress.
    pub input_bytes: u64,
}

impl<'a> Run<'a> {
    /// The grids with their starts and goals, or else the corners, ready to be asked a question.
    pub fn batch(self, rules: &'a Rules) -> Batch<'a> {
        let batch = Batch::new(rules, self.walls);
        let batch = self.starts.map_or(batch, |starts| batch.starts(starts));
        self.goals.map_or(batch, |goals| batch.goals(goals))
    }
}

/// The memory behind a [`Run`].
#[derive(Debug)]
pub(super) struct RunBuffer {
    pub size: Size,
    pub encoding: Encoding,
    /// The walls, the marked starts and the marked goals. A plane with no marks is empty.
    pub planes: [Vec<u8>; 3],
    pub input_bytes: u64,
}

impl RunBuffer {
    pub fn new(size: Size, encoding: Encoding) -> Self {
        Self { size, encoding, planes: Default::default(), input_bytes: 0 }
    }

    pub fn view<'a>(&self, plane: &'a [u8]) -> Grids<'a> {
        let grids = match self.encoding {
            Encoding::Bytes => Grids::from_bytes(self.size, plane),
            Encoding::Bits => Grids::from_bits(self.size, plane),
        };
        grids.expect("a plane holds whole grids")
    }

    /// The starts or the goals of the first grid.
    pub fn first_ends(&self, plane: usize, legend: &Legend) -> Vec<Point> {
        let marked = self.view(&self.planes[plane]);
        let marked = (!marked.is_empty()).then(|| marked.set_cells(0)).into_iter().flatten();
        let given = &legend.cells[plane - STARTS];
        given.iter().copied().chain(marked.filter(|cell| !given.contains(cell))).collect()
    }

    /// Hands the grids out. `walls` stands in for their plane, if they are used where they were read.
    pub fn run<'a>(&'a mut self, legend: &'a Legend, walls: Option<&'a [u8]>) -> Run<'a> {
        self.add_cells(legend);
        let ends = |plane: usize| match (&self.planes[plane][..], &legend.cells[plane - STARTS][..])
        {
            ([], []) => None,
            ([], cells) => Some(Ends::Same(cells)),
            (marked, _) => Some(Ends::Sets(self.view(marked))),
        };
        let walls = self.view(walls.unwrap_or(&self.planes[WALLS]));
        Run { walls, starts: ends(STARTS), goals: ends(GOALS), input_bytes: self.input_bytes }
    }

    /// Joins the ends that are given by place to those that are marked.
    fn add_cells(&mut self, legend: &Legend) {
        let shape = self.view(&[]);
        let per_byte = if self.encoding == Encoding::Bits { 8 } else { 1 };
        for (plane, cells) in self.planes[STARTS..].iter_mut().zip(&legend.cells) {
            for &Point { row, column } in cells {
                let byte = row * shape.row_bytes() + column / per_byte;
                for grid in plane.chunks_mut(shape.grid_bytes()) {
                    grid[byte] |= 1 << (column % per_byte);
                }
            }
        }
    }
}
