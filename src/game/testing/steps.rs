//! Sets of steps, described by when they are made, from where, and which way.

use crate::{Bitboard, Cell, Move};

/// A set of steps. A part that is `None` may be anything.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Steps {
    /// A bit for each second.
    pub seconds: Option<u32>,
    pub from: Option<Cell>,
    pub step: Option<Move>,
}

impl Steps {
    pub const ALL: Self = Self { seconds: None, from: None, step: None };

    /// Every way to describe one step by some of its parts.
    pub fn around(second: u8, from: Cell, step: Move) -> impl Iterator<Item = Self> {
        // At any time, at this second, from it on, and up to it.
        let times = [None, Some(1 << second), Some(u32::MAX << second), Some((2 << second) - 1)];
        (1..16).map(move |parts: usize| Self {
            seconds: times[parts % 4],
            from: (parts & 4 != 0).then_some(from),
            step: (parts & 8 != 0).then_some(step),
        })
    }

    /// The cells of `reach` from which one of these steps could be made at `second`.
    pub fn origins(self, second: u8, reach: Bitboard) -> Bitboard {
        match self.from {
            _ if self.seconds.is_some_and(|seconds| seconds >> second & 1 == 0) => Bitboard::EMPTY,
            Some(cell) => reach & cell.into(),
            None => reach,
        }
    }

    /// Those of these steps that could be made from `reach` at `second`.
    pub fn among(self, second: u8, reach: Bitboard) -> impl Iterator<Item = (Cell, Move)> {
        let all =
            self.origins(second, reach).cells().flat_map(|from| Move::ALL.map(|step| (from, step)));
        all.filter(move |&(_, step)| self.step.is_none_or(|only| only == step))
    }

    pub fn parts(self) -> u32 {
        u32::from(self.seconds.is_some())
            + u32::from(self.from.is_some())
            + u32::from(self.step.is_some())
    }
}
