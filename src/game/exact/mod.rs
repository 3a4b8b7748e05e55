//! Exact numbers of boards, from decision diagrams. Needs the `exact` feature.
//!
//! Whether a board is escapable is a function of 64 bits whose decision diagram has only a few
//! thousand nodes, so all 2^63 boards with a free start can be counted in a fraction of a second.
//!
//! ```
//! use wallfall::exact::Filter;
//! use wallfall::Verdict;
//!
//! assert_eq!(Filter::new().walls(2).count(), 63 * 62 / 2);
//! assert_eq!(Filter::new().walls(2).verdict(Verdict::Trapped).count(), 1);
//! ```

mod census;
pub(crate) mod diagram;
#[cfg(test)]
mod proof;
pub(crate) mod ranks;
mod rules;

use biodivine_lib_bdd::Bdd;
pub use census::Census;
use diagram::Diagram;
use ranks::Ranks;
use rules::Rules;

use crate::{Board, Cell, Verdict};

/// A class of boards: those whose start is free and that meet every condition given.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[must_use]
pub struct Filter {
    pub(crate) verdict: Option<Verdict>,
    pub(crate) seconds: Option<u8>,
    pub(crate) walls: Option<u8>,
    pub(crate) free_goal: bool,
}

impl Filter {
    /// All boards whose start is free.
    pub fn new() -> Self {
        Self::default()
    }

    /// Only boards with this verdict.
    pub fn verdict(self, verdict: impl Into<Option<Verdict>>) -> Self {
        Self { verdict: verdict.into(), ..self }
    }

    /// Only boards whose fastest escape takes exactly this long.
    pub fn seconds(self, seconds: impl Into<Option<u8>>) -> Self {
        Self { seconds: seconds.into(), ..self }
    }

    /// Only boards with exactly this many walls.
    pub fn walls(self, walls: impl Into<Option<u8>>) -> Self {
        Self { walls: walls.into(), ..self }
    }

    /// Only boards with no wall on the goal.
    pub fn free_goal(self, free_goal: bool) -> Self {
        Self { free_goal, ..self }
    }

    /// Whether `board` is in the class.
    #[inline]
    #[must_use]
    pub fn matches(self, board: Board) -> bool {
        board.bits() & self.free_cells() == 0
            && self.walls.is_none_or(|walls| board.walls().len() == usize::from(walls))
            && self.verdict.is_none_or(|verdict| board.verdict() == verdict)
            && self.seconds.is_none_or(|seconds| board.seconds() == Some(seconds))
    }

    /// How many boards are in the class.
    #[must_use]
    pub fn count(self) -> u64 {
        Ranks::new(self.diagram(), self.walls).count()
    }

    /// The cells that hold no wall on any board of the class, as bits.
    #[inline]
    pub(crate) fn free_cells(self) -> u64 {
        1 << Cell::START.index() | u64::from(self.free_goal) << Cell::GOAL.index()
    }

    /// The class, but for its number of walls.
    pub(crate) fn diagram(self) -> Diagram {
        let rules = Rules::new();
        let verdict = self.verdict.map(|verdict| match verdict {
            Verdict::Escapable => rules.escapable(),
            Verdict::Trapped => rules.escapable().not(),
        });
        let seconds = self.seconds.map(|seconds| {
            rules
                .escapable_within(seconds)
                .and_not(&rules.escapable_within(seconds.saturating_sub(1)))
        });
        let free = rules.all_free(self.free_cells());
        Diagram::new(
            &[verdict, seconds]
                .iter()
                .flatten()
                .fold(free, |class: Bdd, condition| class.and(condition)),
        )
    }
}
