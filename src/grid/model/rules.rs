//! How a player may move, what that costs, and whether the walls move too.

use std::str::FromStr;

use super::clock::Schedule;
use super::{Motion, Moves, Point, RulesError, Size, SizeError, Timing, WallMotion};

/// The rules of a search. The default is four moves, among walls that stand still.
///
/// ```
/// use wallfall::grid::{Cost, Diagonals, Moves, Rules};
///
/// let game = Rules::new(Moves::eight()).with_diagonals(Diagonals::BothFree)?;
/// assert!(Rules::falling(None).with_diagonals(game.diagonals()).is_err());
/// assert_eq!(Rules::builder().cost(Cost::Octile).build()?.moves(), game.moves());
/// # Ok::<(), wallfall::grid::RulesError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Rules {
    moves: Moves,
    diagonals: Diagonals,
    cost: Cost,
    motion: Motion,
    timing: Timing,
}

/// [`Rules`] in the making. What is not stated gets the default that suits the rest:
///
/// | with | moves | diagonals | timing |
/// |---|---|---|---|
/// | walls that stand still | `4` | `always` | |
/// | [`Cost::Octile`] | `8` | `both-free` | |
/// | [`Motion::falling`] | `8 stay` | `always` | `player-first` |
/// | any other motion | `4 stay` | `always` | `together` |
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct RulesBuilder {
    moves: Option<Moves>,
    diagonals: Option<Diagonals>,
    cost: Cost,
    motion: Motion,
    timing: Option<Timing>,
}

impl RulesBuilder {
    /// The moves.
    pub fn moves(self, moves: impl Into<Option<Moves>>) -> Self {
        Self { moves: moves.into(), ..self }
    }

    /// What a diagonal step needs.
    pub fn diagonals(self, diagonals: impl Into<Option<Diagonals>>) -> Self {
        Self { diagonals: diagonals.into(), ..self }
    }

    /// What a move costs.
    pub fn cost(self, cost: Cost) -> Self {
        Self { cost, ..self }
    }

    /// How the walls move.
    pub fn motion(self, motion: Motion) -> Self {
        Self { motion, ..self }
    }

    /// Who moves first.
    pub fn timing(self, timing: impl Into<Option<Timing>>) -> Self {
        Self { timing: timing.into(), ..self }
    }

    /// The rules.
    ///
    /// # Errors
    ///
    /// If they do not go together. Moving walls take no diagonal rule and no cost, and octile cost
    /// needs the eight moves, in any order.
    pub fn build(self) -> Result<Rules, RulesError> {
        self.with_defaults().checked()
    }

    fn with_defaults(self) -> Rules {
        let Self { moves, diagonals, cost, motion, timing } = self;
        let falls = motion.walls == WallMotion::Falling;
        let is_octile = cost == Cost::Octile;
        let moves = moves.unwrap_or_else(|| {
            let steps = if falls || is_octile { Moves::eight() } else { Moves::four() };
            if motion.is_standing() { steps } else { steps.and(Moves::stay()) }
        });
        let usual_diagonals = if is_octile { Diagonals::BothFree } else { Diagonals::Always };
        let usual_timing = if falls { Timing::PlayerFirst } else { Timing::Together };
        Rules {
            moves,
            diagonals: diagonals.unwrap_or(usual_diagonals),
            cost,
            motion,
            timing: timing.unwrap_or(usual_timing),
        }
    }
}

impl Rules {
    /// For any rules.
    pub fn builder() -> RulesBuilder {
        RulesBuilder::default()
    }

    /// Walls that stand still. With `None`, the moves are [`Moves::four`].
    pub fn new(moves: impl Into<Option<Moves>>) -> Self {
        Self::builder().moves(moves).with_defaults()
    }

    /// Walls that fall. With `None`, the moves are those of the 8x8 game: eight, and staying.
    ///
    /// Each second the player moves to a free cell, and wins at once if it is a goal. Then every
    /// wall falls a row, those in the bottom row vanish, and one that lands on the player ends the
    /// attempt.
    pub fn falling(moves: impl Into<Option<Moves>>) -> Self {
        Self::builder().moves(moves).motion(Motion::falling()).with_defaults()
    }

    /// The same rules, with this one for diagonal steps.
    ///
    /// # Errors
    ///
    /// If it is not [`Diagonals::Always`], and the walls move.
    pub fn with_diagonals(self, diagonals: Diagonals) -> Result<Self, RulesError> {
        Self { diagonals, ..self }.checked()
    }

    /// The same rules, but a diagonal step costs √2.
    pub(crate) fn to_octile(&self) -> Result<Self, RulesError> {
        Self { cost: Cost::Octile, ..self.clone() }.checked()
    }

    pub(crate) const fn allow_octile(&self) -> bool {
        self.moves.are_the_eight() && !self.walls_move()
    }

    fn checked(self) -> Result<Self, RulesError> {
        self.motion.check()?;
        if self.cost == Cost::Octile && !self.allow_octile() {
            Err(RulesError::NotOctile)
        } else if self.walls_move() && self.diagonals != Diagonals::Always {
            Err(RulesError::FallingDiagonals)
        } else {
            Ok(self)
        }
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

    /// What a move costs.
    #[must_use]
    pub const fn cost(&self) -> Cost {
        self.cost
    }

    /// How the walls move.
    pub const fn motion(&self) -> &Motion {
        &self.motion
    }

    /// Who moves first, if the walls move.
    #[must_use]
    pub const fn timing(&self) -> Timing {
        self.timing
    }

    /// Whether the walls move in any way.
    #[must_use]
    pub const fn walls_move(&self) -> bool {
        !self.motion.is_standing()
    }

    /// Whether the walls fall.
    #[must_use]
    pub const fn falls(&self) -> bool {
        matches!(self.motion.walls, WallMotion::Falling)
    }

    /// The usual start and goal: top left and bottom right or, if the walls fall, bottom left and
    /// top right.
    #[must_use]
    pub const fn corners(&self, size: Size) -> (Point, Point) {
        let bottom = size.rows() - 1;
        let (start, goal) = if self.falls() { (bottom, 0) } else { (0, bottom) };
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

    /// Fails if the walls would move for too long on a grid of this size.
    pub(crate) fn check_size(&self, size: Size) -> Result<(), SizeError> {
        if self.walls_move() { Schedule::check(&self.motion, size) } else { Ok(()) }
    }
}

impl Default for Rules {
    fn default() -> Self {
        Self::new(None)
    }
}

named_enum! {
    /// What a move costs. With [`Weights`](super::Weights), that is multiplied by the weight of the
    /// cell that it enters.
    #[derive(Default)]
    pub enum Cost {
        /// Every move costs 1.
        #[default]
        Moves = "moves",
        /// There are eight moves, and a diagonal one costs √2.
        Octile = "octile",
    }
}

named_enum! {
    /// What a diagonal step of one cell needs of the two cells beside it. It parses from its name.
    #[derive(Default)]
    pub enum Diagonals {
        /// Nothing: it slips between two walls.
        #[default]
        Always = "always",
        /// One must be free: it may cut a corner.
        OneFree = "one-free",
        /// Both must be free, as in most games and the Moving AI benchmarks.
        BothFree = "both-free",
    }
}

impl FromStr for Diagonals {
    type Err = RulesError;

    fn from_str(name: &str) -> Result<Self, Self::Err> {
        let rule = Self::ALL.into_iter().find(|rule| rule.name() == name);
        rule.ok_or_else(|| RulesError::UnknownDiagonals(name.to_owned()))
    }
}
