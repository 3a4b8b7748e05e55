//! A set of cells in one `u64`.

use std::fmt::{self, Write};
use std::ops::{BitAnd, BitOr, BitXor, Not};

use crate::{Cell, Move};

const LEFT_EDGE: u64 = 0x0101_0101_0101_0101;
const RIGHT_EDGE: u64 = LEFT_EDGE << 7;

/// The few bit operations that the flood is made of.
///
/// The flood is generic over them so that the proof can run the very same code on symbolic bits.
pub(crate) trait Cells:
    Copy + BitAnd<Output = Self> + BitOr<Output = Self> + Not<Output = Self>
{
    fn constant(bits: u64) -> Self;
    fn shift_left(self, bits: u32) -> Self;
    fn shift_right(self, bits: u32) -> Self;

    /// These cells and their eight neighbours: widen each row, then stack three copies.
    #[inline(always)]
    fn spread(self) -> Self {
        let east = self.shift_left(1) & Self::constant(!LEFT_EDGE);
        let west = self.shift_right(1) & Self::constant(!RIGHT_EDGE);
        let row = west | self | east;
        row.shift_right(8) | row | row.shift_left(8)
    }

    /// These cells one row lower. The bottom row drops off the end of the word.
    #[inline(always)]
    fn fall(self) -> Self {
        self.shift_left(8)
    }
}

/// A set of cells: bit `8 * row + column` says whether that cell is in it.
///
/// `&`, `|`, `^` and `!` are the set operations. It prints as a picture, with `#` for a member.
///
/// ```
/// use wallfall::{Bitboard, Cell};
///
/// let near_start = Bitboard::from(Cell::START).spread();
/// assert_eq!(near_start.len(), 4);
/// assert_eq!(near_start.fall().len(), 2);
/// ```
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct Bitboard(u64);

impl Bitboard {
    /// No cell.
    pub const EMPTY: Self = Self(0);

    /// The cells whose bits are set.
    #[must_use]
    pub const fn from_bits(bits: u64) -> Self {
        Self(bits)
    }

    /// One bit for each cell.
    #[must_use]
    pub const fn bits(self) -> u64 {
        self.0
    }

    /// Whether `cell` is in the set.
    #[must_use]
    pub const fn contains(self, cell: Cell) -> bool {
        self.0 >> cell.index() & 1 == 1
    }

    /// Whether the set has no cell.
    #[must_use]
    pub const fn is_empty(self) -> bool {
        self.0 == 0
    }

    /// How many cells the set has.
    #[must_use]
    pub const fn len(self) -> usize {
        self.0.count_ones() as usize
    }

    /// The cells, in reading order.
    pub fn cells(self) -> impl Iterator<Item = Cell> + Clone {
        let mut left = self.0;
        std::iter::from_fn(move || {
            let first = (left != 0).then(|| Cell::from_index(left.trailing_zeros()))?;
            left &= left - 1;
            Some(first)
        })
    }

    /// These cells and their eight neighbours.
    #[inline]
    #[must_use]
    pub fn spread(self) -> Self {
        Cells::spread(self)
    }

    /// These cells each moved in `direction`, without those that would leave the board.
    #[inline]
    #[must_use]
    pub const fn step(self, direction: Move) -> Self {
        let (down, right) = direction.offset();
        let row = match right {
            -1 => (self.0 & !LEFT_EDGE) >> 1,
            1 => (self.0 & !RIGHT_EDGE) << 1,
            _ => self.0,
        };
        Self(match down {
            -1 => row >> 8,
            1 => row << 8,
            _ => row,
        })
    }

    /// These cells one row lower, without those that were in the bottom row.
    #[inline]
    #[must_use]
    pub fn fall(self) -> Self {
        Cells::fall(self)
    }
}

impl Cells for Bitboard {
    #[inline(always)]
    fn constant(bits: u64) -> Self {
        Self(bits)
    }

    #[inline(always)]
    fn shift_left(self, bits: u32) -> Self {
        Self(self.0 << bits)
    }

    #[inline(always)]
    fn shift_right(self, bits: u32) -> Self {
        Self(self.0 >> bits)
    }
}

macro_rules! set_operation {
    ($operation:ident, $method:ident) => {
        impl $operation for Bitboard {
            type Output = Self;

            #[inline(always)]
            fn $method(self, other: Self) -> Self {
                Self(self.0.$method(other.0))
            }
        }
    };
}

set_operation!(BitAnd, bitand);
set_operation!(BitOr, bitor);
set_operation!(BitXor, bitxor);

impl Not for Bitboard {
    type Output = Self;

    #[inline(always)]
    fn not(self) -> Self {
        Self(!self.0)
    }
}

impl From<Cell> for Bitboard {
    #[inline]
    fn from(cell: Cell) -> Self {
        Self(1 << cell.index())
    }
}

impl FromIterator<Cell> for Bitboard {
    fn from_iter<I: IntoIterator<Item = Cell>>(cells: I) -> Self {
        cells.into_iter().fold(Self::EMPTY, |set, cell| set | cell.into())
    }
}

/// Eight lines of `.` and `#`, with no newline after the last.
impl fmt::Display for Bitboard {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for cell in (!Self::EMPTY).cells() {
            if cell.column() == 0 && cell.row() > 0 {
                f.write_char('\n')?;
            }
            f.write_char(if self.contains(cell) { '#' } else { '.' })?;
        }
        Ok(())
    }
}

/// The picture on lines of its own, so that it is legible in a failed assertion.
impl fmt::Debug for Bitboard {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "\n{self}\n")
    }
}
