//! The walls and the weights of a job, as one number for each cell.

use std::ops::Range;

use super::total::Total;
use crate::grid::engines::job::Job;
use crate::grid::model::Encoding;
use crate::grid::{Ends, Grids, Point, Size, SizeError, memory};

/// The least and the greatest weight of the free cells.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Extremes<T> {
    pub lightest: T,
    pub heaviest: T,
}

/// Whether the same walls and the same weights serve for all the grids of `job`.
pub(super) fn serves_all(job: &Job<'_>) -> bool {
    job.has_one_map() && job.weights.is_none_or(|weights| weights.cells() == job.size().cells())
}

/// Visits those of one grid's `ends` that are on it. It is quicker than [`Ends::cells`], which matters
/// beside a search of 100 ns.
#[inline(always)]
pub(super) fn for_each_end(ends: Ends<'_>, index: usize, size: Size, mut visit: impl FnMut(Point)) {
    match ends.slice(index..index + 1) {
        Ends::Same(cells) | Ends::Each(cells) => {
            cells.iter().copied().filter(|&cell| size.contains(cell)).for_each(visit);
        }
        Ends::Sets(set) if set.encoding == Encoding::Bytes => {
            let (sixteens, _) = set.data.as_chunks::<16>();
            let is_empty = |chunk: usize| sixteens.get(chunk) == Some(&[0; 16]);
            for chunk in (0..=sixteens.len()).filter(|&chunk| !is_empty(chunk)) {
                let cells = (16 * chunk..size.cells()).take(16).filter(|&at| set.data[at] != 0);
                cells.for_each(|at| visit(Point::new(at / size.columns(), at % size.columns())));
            }
        }
        Ends::Sets(set) => set.set_cells(0).for_each(visit),
    }
}

/// Reads terrain, with the buffer that it needs for walls that come as bits.
#[derive(Clone, Default)]
pub(super) struct Reader {
    unpacked: Vec<u8>,
}

impl Reader {
    /// Writes the weights of some `grids` of `job`, one grid after another, with [`Total::WALL`] for
    /// a wall. If the job has no weights, each free cell gets `unit`.
    #[inline(always)]
    pub fn read<T: Total>(
        &mut self,
        job: &Job<'_>,
        grids: Range<usize>,
        unit: T,
        terrain: &mut [T],
    ) -> Result<(), SizeError> {
        let job = job.slice(grids);
        match job.weights {
            None => terrain.fill(unit),
            Some(weights) => {
                let (given, copies) = terrain.split_at_mut(weights.cells());
                T::convert(weights, given);
                for copy in copies.chunks_exact_mut(given.len()) {
                    copy.copy_from_slice(given);
                }
            }
        }
        if let Some(walls) = self.walls(&job)? {
            for grids in terrain.chunks_exact_mut(walls.len()) {
                for (weight, &wall) in grids.iter_mut().zip(walls) {
                    *weight = if wall == 0 { *weight } else { T::WALL };
                }
            }
        }
        Ok(())
    }

    /// A byte for each cell of the job's maps, which is zero unless it is a wall. There may be none
    /// if there are no walls.
    fn walls<'a>(&'a mut self, job: &Job<'a>) -> Result<Option<&'a [u8]>, SizeError> {
        let Grids { encoding, data, .. } = job.walls;
        let size = job.size();
        match (job.grid, encoding) {
            (Some(grid), _) => {
                let rows = (0..size.rows()).map(|row| grid.packed_row(row).map(|free| !free));
                self.unpack(size, size.rows(), rows).map(Some)
            }
            (None, Encoding::Bytes) => Ok(Some(data)),
            (None, Encoding::Bits) if data.iter().all(|&byte| byte == 0) => Ok(None),
            (None, Encoding::Bits) => {
                let rows = data.chunks_exact(job.walls.row_bytes());
                self.unpack(size, rows.len(), rows.map(|row| row.iter().copied())).map(Some)
            }
        }
    }

    fn unpack(
        &mut self,
        size: Size,
        count: usize,
        rows: impl Iterator<Item = impl Iterator<Item = u8>>,
    ) -> Result<&[u8], SizeError> {
        const BIT_OF_EACH_BYTE: u64 = u64::from_le_bytes([1, 2, 4, 8, 16, 32, 64, 128]);
        let len = count * size.columns();
        memory::reserve(&mut self.unpacked, len + 8)?;
        let unpacked = memory::grow_to(&mut self.unpacked, len + 8);
        for (index, row) in rows.enumerate() {
            // The last eight run into the next row, which is written later.
            let (eights, _) = unpacked[index * size.columns()..].as_chunks_mut();
            for (eight, bits) in eights.iter_mut().zip(row) {
                *eight = (u64::from_le_bytes([bits; 8]) & BIT_OF_EACH_BYTE).to_le_bytes();
            }
        }
        Ok(&unpacked[..len])
    }
}

/// The extremes of `terrain`, or else the index of its first weight that is negative or NaN.
#[inline(always)]
pub(super) fn survey<T: Total>(terrain: &[T]) -> Result<Extremes<T>, usize> {
    let wall = T::WALL.bits();
    let (mut least, mut greatest) = (wall, T::ZERO.bits());
    for weight in terrain {
        let bits = weight.bits();
        least = least.min(bits);
        greatest = greatest.max(if bits == wall { T::ZERO.bits() } else { bits });
    }
    if greatest > wall {
        return Err(terrain.iter().take_while(|weight| weight.bits() <= wall).count());
    }
    Ok(Extremes { lightest: T::with_bits(least.min(greatest)), heaviest: T::with_bits(greatest) })
}
