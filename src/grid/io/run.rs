//! Grids of one size that have been read, with their starts and goals.

use std::collections::HashSet;
use std::mem;

use super::Problem;
use super::cells::legend::{GOALS, LAYERS, Legend, STARTS, WALLS};
use super::cells::weights::WeightList;
use crate::grid::model::Encoding;
use crate::grid::{Batch, Ends, Grid, Grids, Point, Rules, Size, Weights, memory};

/// A run of this many bytes is handed out. To make it longer would mean moving it.
const FULL_RUN: usize = 32 << 10;
/// The most marked ends that are listed, where bits would do.
const MAX_LISTED: usize = 1 << 12;

/// Consecutive grids of an input that have one size. There is at least one.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Run<'a> {
    /// The grids.
    pub walls: Grids<'a>,
    /// Their starts, if the options name any. A side is here whole, so that one list can serve all the
    /// grids: a search passes over its walls. [`ends`](Self::ends) leaves them out.
    pub starts: Option<Ends<'a>>,
    /// Their goals, likewise.
    pub goals: Option<Ends<'a>>,
    /// For each of [`ReadOptions::layers`](super::ReadOptions::layers), in order: as many grids, in
    /// which the marked cells are set.
    pub layers: &'a [Grids<'a>],
    /// Their weights, if the options ask for them. The type may differ from run to run.
    pub weights: Option<Weights<'a>>,
    /// How many bytes of the input were read for them, for showing progress.
    pub input_bytes: u64,
    legend: &'a Legend,
}

impl<'a> Run<'a> {
    /// The starts and the goals of one grid, if the options name any. Sides have no fixed walls here.
    ///
    /// # Panics
    ///
    /// If `index` is past the last grid.
    #[must_use]
    pub fn ends(self, index: usize) -> [Option<Vec<Point>>; 2] {
        let walls = self.walls.slice(index..index + 1);
        [(STARTS, self.starts), (GOALS, self.goals)].map(|(plane, ends)| {
            let given = &self.legend.places[plane - STARTS].cells;
            let is_fixed_wall = |cell| self.legend.has_fixed_walls && walls.is_set(0, cell);
            let is_kept = |cell: &Point| given.contains(cell) || !is_fixed_wall(*cell);
            Some(ends?.cells(index).filter(is_kept).collect())
        })
    }

    /// The grids with their starts and goals, or else the corners, ready to be asked a question.
    pub fn batch(self, rules: &'a Rules) -> Batch<'a> {
        let batch = Batch::new(rules, self.walls);
        let batch = self.starts.map_or(batch, |starts| batch.starts(starts));
        self.goals.map_or(batch, |goals| batch.goals(goals))
    }
}

/// The memory behind a [`Run`].
#[derive(Clone, Debug)]
pub(crate) struct RunBuffer {
    pub size: Size,
    pub encoding: Encoding,
    /// As the [legend](super::cells::legend) numbers them. One that is not used is empty.
    pub planes: Vec<Vec<u8>>,
    pub weights: Option<WeightList>,
    pub input_bytes: u64,
}

impl RunBuffer {
    pub fn new(size: Size, encoding: Encoding, planes: usize) -> Self {
        Self { size, encoding, planes: vec![Vec::new(); planes], weights: None, input_bytes: 0 }
    }

    /// Moves its grids to the end of `runs`: into the last, if they are like it.
    pub fn move_to(&mut self, runs: &mut Vec<Self>) -> Result<(), Problem> {
        if !runs.last().is_some_and(|run| run.is_like(self)) {
            runs.push(Self::new(self.size, self.encoding, self.planes.len()));
        }
        let run = runs.last_mut().expect("there is one now");
        for (all, new) in run.planes.iter_mut().zip(&mut self.planes) {
            // A small plane is copied, which leaves its room for the next grid.
            if all.is_empty() && new.len() >= FULL_RUN {
                mem::swap(all, new);
            } else if !new.is_empty() {
                memory::reserve(all, all.len() + new.len()).map_err(Problem::Size)?;
                all.append(new);
            }
        }
        match (&mut run.weights, &mut self.weights) {
            (Some(all), Some(new)) => all.append(new),
            (all @ None, Some(new)) => *all = Some(mem::take(new)),
            (_, None) => {}
        }
        Ok(())
    }

    fn is_like(&self, other: &Self) -> bool {
        let weights = self.weights.as_ref().zip(other.weights.as_ref());
        self.size == other.size && weights.is_none_or(|(a, b)| a.is_float() == b.is_float())
    }

    pub fn is_full(&self) -> bool {
        self.planes[WALLS].len() >= FULL_RUN
    }

    /// Of the grids from `index` on, keeps only the walls.
    pub fn drop_all_but_walls_from(&mut self, index: usize) {
        let len = index * self.view(&[]).grid_bytes();
        self.planes[STARTS..].iter_mut().for_each(|plane| plane.truncate(len));
        if let Some(weights) = &mut self.weights {
            weights.truncate(index * self.size.cells());
        }
        self.weights.take_if(|_| index == 0);
    }

    pub fn view<'a>(&self, plane: &'a [u8]) -> Grids<'a> {
        let grids = match self.encoding {
            Encoding::Bytes => Grids::from_bytes(self.size, plane),
            Encoding::Bits => Grids::from_bits(self.size, plane),
        };
        grids.expect("a plane holds whole grids")
    }

    /// The starts or the goals of the first grid. Sides leave out the `fixed_walls`, if they can.
    pub fn first_ends(
        &self,
        plane: usize,
        legend: &Legend,
        fixed_walls: Option<&Grid>,
    ) -> Vec<Point> {
        let marked = self.view(&self.planes[plane]);
        let marked = (!marked.is_empty()).then(|| marked.set_cells(0)).into_iter().flatten();
        let places = &legend.places[plane - STARTS];
        let mut ends = places.cells.clone();
        ends.extend(marked.filter(|cell| !places.cells.contains(cell)));

        let is_free = |cell: Point| fixed_walls.is_none_or(|grid| grid.is_free(cell));
        let takes_walls = ends.is_empty() && !places.on_sides(self.size).any(is_free);
        let is_on_side = |&cell: &Point| places.sides.iter().any(|side| side.has(cell, self.size));
        let mut seen: HashSet<_> = ends.iter().copied().filter(is_on_side).collect();
        let on_sides = places.on_sides(self.size).filter(|&cell| takes_walls || is_free(cell));
        ends.extend(on_sides.filter(|&cell| seen.insert(cell)));
        ends
    }

    /// The starts or the goals: their plane if it is kept, and else the cells that are `listed`.
    pub fn ends<'a>(&'a self, plane: usize, listed: &'a [Point]) -> Option<Ends<'a>> {
        match (&self.planes[plane][..], listed) {
            ([], []) => None,
            ([], cells) => Some(Ends::Same(cells)),
            (marked, _) => Some(Ends::Sets(self.view(marked))),
        }
    }

    /// Whether the first grid has so many cells in `plane` that a list of them would be a waste.
    pub fn is_crowded(&self, plane: usize) -> bool {
        let marked = self.view(&self.planes[plane]);
        !marked.is_empty() && marked.set_cells(0).nth(MAX_LISTED).is_some()
    }

    /// Lends the grids to `borrower`. `walls` stands in for their plane, if they are used where
    /// they were read.
    pub fn lend<T>(
        &mut self,
        legend: &Legend,
        walls: Option<&[u8]>,
        borrower: impl FnOnce(Run<'_>) -> T,
    ) -> T {
        for plane in [STARTS, GOALS] {
            self.add_places(plane, legend);
        }
        // Sides make one list for all the grids, unless marks have made a set for each.
        let sides = [STARTS, GOALS].map(|plane| {
            let places = &legend.places[plane - STARTS];
            let is_needed = !places.sides.is_empty() && self.planes[plane].is_empty();
            is_needed.then(|| self.first_ends(plane, legend, None))
        });
        let ends = |plane: usize| {
            let given =
                sides[plane - STARTS].as_ref().unwrap_or(&legend.places[plane - STARTS].cells);
            self.ends(plane, given)
        };
        let layers: Vec<_> = self.planes[LAYERS..].iter().map(|plane| self.view(plane)).collect();
        borrower(Run {
            walls: self.view(walls.unwrap_or(&self.planes[WALLS])),
            starts: ends(STARTS),
            goals: ends(GOALS),
            layers: &layers,
            weights: self.weights.as_ref().map(WeightList::view),
            input_bytes: self.input_bytes,
            legend,
        })
    }

    /// Joins the ends that are given by place to those that are marked.
    pub fn add_places(&mut self, plane: usize, legend: &Legend) {
        let (shape, places) = (self.view(&[]), &legend.places[plane - STARTS]);
        let per_byte = if self.encoding == Encoding::Bits { 8 } else { 1 };
        for Point { row, column } in places.cells.iter().copied().chain(places.on_sides(self.size))
        {
            let byte = row * shape.row_bytes() + column / per_byte;
            for grid in self.planes[plane].chunks_mut(shape.grid_bytes()) {
                grid[byte] |= 1 << (column % per_byte);
            }
        }
    }
}
