//! How a player may move, and whether the walls do.

use std::fmt;
use std::str::FromStr;

use super::{Moves, OneWayError, Point, Size, SizeError};

/// The most that seconds x rows x words in a row can be when walls fall: 8192x8192, some 20 s.
const MAX_FALLING_WORK: u64 = 1 << 33;

/// The rules of a search. The default is four moves, among walls that stand still.
///
/// ```
/// use wallfall::grid::{Diagonals, Moves, Rules};
///
/// let game = Rules::new(Moves::eight()).with_diagonals(Diagonals::BothFree)?;
/// assert!(Rules::falling(None).with_diagonals(game.diagonals()).is_err());
/// # Ok::<(), wallfall::grid::RulesError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Rules {
    moves: Moves,
    diagonals: Diagonals,
    falls: bool,
}

impl Rules {
    /// Walls that stand still. With `None`, the moves are [`Moves::four`].
    pub fn new(moves: impl Into<Option<Moves>>) -> Self {
        let moves = moves.into().unwrap_or_else(Moves::four);
        Self { moves, diagonals: Diagonals::Always, falls: false }
    }

    /// Walls that fall. With `None`, the moves are those of the 8x8 game: eight, and staying.
    ///
    /// Each second the player moves to a free cell, and wins at once if it is a goal. Then every
    /// wall falls a row, those in the bottom row vanish, and one that lands on the player ends the
    /// attempt. Such a game has distances to a goal and routes, and answers no other question.
    pub fn falling(moves: impl Into<Option<Moves>>) -> Self {
        let moves = moves.into().unwrap_or_else(|| Moves::eight().and(Moves::stay()));
        Self { moves, diagonals: Diagonals::Always, falls: true }
    }

    /// The same rules, with this one for diagonal steps.
    ///
    /// # Errors
    ///
    /// If it is not [`Diagonals::Always`], and the walls fall.
    pub fn with_diagonals(self, diagonals: Diagonals) -> Result<Self, RulesError> {
        if self.falls && diagonals != Diagonals::Always {
            return Err(RulesError::FallingDiagonals);
        }
        Ok(Self { diagonals, ..self })
    }

    /// The moves.
    #[must_use]
    pub const fn moves(&self) -> &Moves {
        &self.moves
    }

    /// What a diagonal step needs.
    #[must_use]
    pub const fn diagonals(&self) -> Diagonals {
        self.diagonals
    }

    /// Whether the walls fall.
    #[must_use]
    pub const fn falls(&self) -> bool {
        self.falls
    }

    /// The usual start and goal: top left and bottom right or, if the walls fall, bottom left and
    /// top right.
    #[must_use]
    pub const fn corners(&self, size: Size) -> (Point, Point) {
        let bottom = size.rows() - 1;
        let (start, goal) = if self.falls { (bottom, 0) } else { (0, bottom) };
        (Point::new(start, 0), Point::new(goal, size.columns() - 1))
    }

    /// Whether the move `vector` from `from` passes the diagonal rule.
    #[inline]
    pub(crate) fn may_pass(
        &self,
        from: Point,
        (down, right): (i32, i32),
        is_free: impl Fn(Point) -> bool,
    ) -> bool {
        let beside = || [from.plus((down, 0)), from.plus((0, right))];
        match self.diagonals {
            Diagonals::Always => true,
            _ if down.unsigned_abs() != 1 || right.unsigned_abs() != 1 => true,
            Diagonals::OneFree => beside().into_iter().any(is_free),
            Diagonals::BothFree => beside().into_iter().all(is_free),
        }
    }

    /// Replaces `route` with the one that reaches `goal` in `distance` moves. `is_at` tells whether
    /// the player can be on a cell after some number of moves.
    ///
    /// It is traced back by the first move that fits, which is the tie-break of every engine.
    #[inline]
    pub(crate) fn trace_back(
        &self,
        goal: Point,
        distance: u32,
        is_free: impl Fn(Point) -> bool,
        mut is_at: impl FnMut(Point, u32) -> bool,
        route: &mut Vec<Point>,
    ) {
        route.clear();
        route.resize(distance as usize + 1, goal);
        for earlier in (0..distance).rev() {
            let here = route[earlier as usize + 1];
            let source = self.moves.vectors().iter().find_map(|&vector| {
                let from = here.minus(vector);
                (is_at(from, earlier) && self.may_pass(from, vector, &is_free)).then_some(from)
            });
            route[earlier as usize] = source.expect("a cell that was reached has a source");
        }
    }

    /// Fails if walls would take too long to fall through a grid of this size.
    pub(crate) fn check_size(&self, size: Size) -> Result<(), SizeError> {
        let (rows, columns) = (size.rows(), size.columns());
        let work = (rows as u64).pow(2) * columns.div_ceil(64) as u64;
        if self.falls && work > MAX_FALLING_WORK {
            return Err(SizeError::TooLargeToFall { rows, columns });
        }
        Ok(())
    }

    /// Fails unless the walls stand still.
    pub(crate) fn check_standing(&self) -> Result<(), RulesError> {
        if self.falls { Err(RulesError::WallsFall) } else { Ok(()) }
    }

    /// Fails unless a cell's best moves can be told in one mask.
    pub(crate) fn check_best_moves(&self) -> Result<(), RulesError> {
        self.check_standing()?;
        match self.moves.vectors().len() {
            ..=32 => Ok(()),
            count => Err(RulesError::TooManyMoves(count)),
        }
    }

    /// Fails unless the moves are the eight, in any order, among walls that stand still.
    pub(crate) fn check_octile(&self) -> Result<(), RulesError> {
        let (moves, eight) = (self.moves.vectors(), Moves::eight());
        let has_eight = moves.len() == 8 && eight.vectors().iter().all(|step| moves.contains(step));
        if has_eight && !self.falls { Ok(()) } else { Err(RulesError::NotOctile) }
    }

    /// Fails unless "connected" has one meaning.
    pub(crate) fn check_regions(&self) -> Result<(), RulesError> {
        self.check_standing()?;
        Ok(self.moves.check_symmetry()?)
    }
}

impl Default for Rules {
    fn default() -> Self {
        Self::new(None)
    }
}

/// What a diagonal step of one cell needs of the two cells beside it. It prints as, and parses
/// from, `always`, `one-free` or `both-free`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Diagonals {
    /// Nothing: it slips between two walls.
    #[default]
    Always,
    /// One must be free: it may cut a corner.
    OneFree,
    /// Both must be free, as in most games and the Moving AI benchmarks.
    BothFree,
}

impl Diagonals {
    /// Every rule, the loosest first.
    pub const ALL: [Self; 3] = [Self::Always, Self::OneFree, Self::BothFree];

    /// `always`, `one-free` or `both-free`.
    #[must_use]
    pub const fn name(self) -> &'static str {
        match self {
            Self::Always => "always",
            Self::OneFree => "one-free",
            Self::BothFree => "both-free",
        }
    }
}

impl fmt::Display for Diagonals {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

impl FromStr for Diagonals {
    type Err = RulesError;

    fn from_str(name: &str) -> Result<Self, Self::Err> {
        let rule = Self::ALL.into_iter().find(|rule| rule.name() == name);
        rule.ok_or_else(|| RulesError::UnknownDiagonals(name.to_owned()))
    }
}

/// Rules that cannot be, or a question that has no answer under them.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each message documents its variant")]
pub enum RulesError {
    #[error("{0:?} is not a diagonal rule: expected always, one-free or both-free")]
    UnknownDiagonals(String),
    #[error("a diagonal rule needs walls that stand still")]
    FallingDiagonals,
    #[error("falling walls have only distances to a goal, and routes")]
    WallsFall,
    #[error("a mask of best moves holds at most 32 moves, and there are {0}")]
    TooManyMoves(usize),
    #[error("octile lengths need the eight moves, and walls that stand still")]
    NotOctile,
    #[error(transparent)]
    OneWay(#[from] OneWayError),
    #[error(transparent)]
    Size(#[from] SizeError),
}
