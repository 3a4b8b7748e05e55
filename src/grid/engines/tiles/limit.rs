//! What ends a search of tiles before it runs out of cells.

use crate::grid::engines::job::Cancellation;

/// A round can take as little as a check for cancellation does, so only one in so many has one.
const ROUNDS_PER_CHECK: u32 = 256;

/// A search that is cancelled just ends, with any answer. Whoever can cancel it must discard that.
#[derive(Clone, Copy)]
pub struct Limit<'a> {
    pub moves: u32,
    pub cancellation: Cancellation<'a>,
}

impl Limit<'_> {
    pub const NONE: Self = Self::to(u32::MAX);

    pub const fn to(moves: u32) -> Self {
        Self { moves, cancellation: Cancellation(None) }
    }

    /// The same, but for any number of moves.
    pub const fn without_moves(self) -> Self {
        Self { moves: u32::MAX, ..self }
    }

    pub const fn counts_moves(self) -> bool {
        self.moves < u32::MAX
    }

    /// Counts one more of some `rounds`.
    #[inline(always)]
    pub fn is_cancelled_after(self, rounds: &mut u32) -> bool {
        *rounds = rounds.wrapping_add(1);
        rounds.is_multiple_of(ROUNDS_PER_CHECK) && self.cancellation.check().is_err()
    }
}
