//! What it costs to enter each cell.

use std::ops::Range;

/// A weight for each cell, in reading order, one grid after another.
///
/// A weight is the cost of entering its cell, so a start's own is not counted. Infinity is a wall.
/// The weight of a wall is never read; on a free cell, a negative one or NaN is an error.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub enum Weights<'a> {
    /// Small integers, which are the fastest. Totals are exact, as `i32`.
    U8(&'a [u8]),
    /// Any integers. Totals are exact, as `i32`.
    U32(&'a [u32]),
    /// Summed from the start, as `f32`.
    F32(&'a [f32]),
    /// Summed from the start, as `f64`.
    F64(&'a [f64]),
}

impl Weights<'_> {
    /// How many cells have a weight, in all the grids.
    pub(crate) fn cells(self) -> usize {
        match self {
            Self::U8(weights) => weights.len(),
            Self::U32(weights) => weights.len(),
            Self::F32(weights) => weights.len(),
            Self::F64(weights) => weights.len(),
        }
    }

    /// The memory that they are in.
    pub(crate) fn bytes(&self) -> &[u8] {
        match self {
            Self::U8(weights) => weights,
            Self::U32(weights) => bytemuck::cast_slice(weights),
            Self::F32(weights) => bytemuck::cast_slice(weights),
            Self::F64(weights) => bytemuck::cast_slice(weights),
        }
    }

    /// Those of some of the cells.
    pub(crate) fn slice(self, cells: Range<usize>) -> Self {
        match self {
            Self::U8(weights) => Self::U8(&weights[cells]),
            Self::U32(weights) => Self::U32(&weights[cells]),
            Self::F32(weights) => Self::F32(&weights[cells]),
            Self::F64(weights) => Self::F64(&weights[cells]),
        }
    }
}
