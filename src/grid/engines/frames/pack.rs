//! The caller's grids and points into planes, and planes into tiles.

use std::ops::Range;

use super::planes::{Layout, Plane, Planes};
use crate::base::with_isa;
use crate::grid::engines::job::Cells;
use crate::grid::{Ends, Grid};

impl Planes {
    /// Replaces the cells of some `rows` of `plane`. The gaps stay as they are.
    pub fn replace(&mut self, plane: Plane, cells: Cells<'_>, rows: Range<usize>) {
        self.merge(plane, cells, rows, u64::MAX);
    }

    /// Adds `cells` to `plane`.
    pub fn add(&mut self, plane: Plane, cells: Cells<'_>) {
        self.merge(plane, cells, 0..self.layout.size.rows(), 0);
    }

    /// Adds the starts or the goals of one grid to `plane`.
    pub fn add_ends(&mut self, plane: Plane, ends: Ends<'_>, index: usize) {
        let layout = self.layout;
        match ends.slice(index..index + 1) {
            Ends::Sets(sets) => self.add(plane, Cells::Set(sets, 0)),
            Ends::Same(points) | Ends::Each(points) => {
                for &point in points.iter().filter(|&&point| layout.size.contains(point)) {
                    let (word, bit) = layout.locate(point);
                    self.get_mut(plane)[word] |= bit;
                }
            }
        }
    }

    /// Clears the `replaced` bits of each word's cells, and adds the new ones.
    fn merge(&mut self, plane: Plane, cells: Cells<'_>, rows: Range<usize>, replaced: u64) {
        let (isa, Layout { size, stride, .. }) = (self.isa, self.layout);
        let (words, last) = (self.get_mut(plane), (size.columns() - 1) / 64);
        let last_cells = u64::MAX >> (64 * (last + 1) - size.columns());
        let mut store = |row: usize, word: usize, bits: u64| {
            let cells = if word == last { last_cells } else { u64::MAX };
            let word = &mut words[row * stride + word];
            *word = *word & !(cells & replaced) | bits & cells;
        };
        match cells {
            Cells::Walls(grid) => {
                for row in rows {
                    let mut free = grid.packed_row(row);
                    for word in 0..=last {
                        let bytes = std::array::from_fn(|_| free.next().unwrap_or(0));
                        store(row, word, !u64::from_le_bytes(bytes));
                    }
                }
            }
            Cells::Set(grids, index) => with_isa!(isa, simd => for row in rows {
                for word in 0..last + 1 {
                    store(row, word, !grids.unset_word(simd, index * size.rows() + row, word));
                }
            }),
        }
    }

    /// Makes the cells of `plane` the free cells of `grid`.
    pub fn write_tiles(&self, plane: Plane, grid: &mut Grid) {
        grid.free.fill(0);
        for (row, words) in self.get(plane).chunks(self.layout.stride).take(grid.rows()).enumerate()
        {
            grid.set_row(row, words.iter().flat_map(|word| word.to_le_bytes()));
        }
    }
}
