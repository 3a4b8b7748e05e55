//! The direction vectors that turn a grid into a graph.

use std::collections::HashSet;
use std::str::FromStr;

use super::point::parse_pair;
use super::{Point, Size};

/// The moves allowed from every cell, as (rows down, columns right), in the order they are tried.
///
/// Only the cell where a move lands must be free, so long moves jump over walls and diagonal ones
/// slip between them, unless a [rule](super::Diagonals) forbids that. It parses from names and
/// pairs, separated by spaces.
///
/// ```
/// use wallfall::grid::Moves;
///
/// assert_eq!("4 jump2".parse(), Ok(Moves::four().and(Moves::jump2())));
/// assert_eq!("1,0 0,1".parse(), Ok(Moves::new([(1, 0), (0, 1)])));
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Moves(Vec<(i32, i32)>);

impl Moves {
    /// Any vectors at all. One that is repeated counts once.
    pub fn new(vectors: impl IntoIterator<Item = (i32, i32)>) -> Self {
        let mut seen = HashSet::new();
        Self(vectors.into_iter().filter(|&vector| seen.insert(vector)).collect())
    }

    /// `4`: up, down, left, right.
    #[must_use]
    pub fn four() -> Self {
        Self(vec![(-1, 0), (1, 0), (0, -1), (0, 1)])
    }

    /// `8`: those four, then the diagonals in reading order.
    #[must_use]
    pub fn eight() -> Self {
        Self(vec![(-1, 0), (1, 0), (0, -1), (0, 1), (-1, -1), (-1, 1), (1, -1), (1, 1)])
    }

    /// `jump2`: two cells up, down, left or right.
    #[must_use]
    pub fn jump2() -> Self {
        Self(vec![(-2, 0), (2, 0), (0, -2), (0, 2)])
    }

    /// `knight`: the eight moves of the chess piece, in reading order.
    #[must_use]
    pub fn knight() -> Self {
        Self(vec![(-2, -1), (-2, 1), (-1, -2), (-1, 2), (1, -2), (1, 2), (2, -1), (2, 1)])
    }

    /// `stay`: stand still, which matters only when the walls move.
    #[must_use]
    pub fn stay() -> Self {
        Self(vec![(0, 0)])
    }

    /// These moves, then `more`.
    #[must_use]
    pub fn and(self, more: Self) -> Self {
        Self::new(self.0.into_iter().chain(more.0))
    }

    /// The vectors, in order.
    #[must_use]
    pub fn vectors(&self) -> &[(i32, i32)] {
        &self.0
    }

    /// Whether they are [`eight`](Self::eight), in any order.
    pub(super) const fn are_the_eight(&self) -> bool {
        let mut rest = self.0.as_slice();
        while let [(-1 | 1, -1..=1) | (0, -1 | 1), later @ ..] = rest {
            rest = later;
        }
        self.0.len() == 8 && rest.is_empty()
    }

    /// Fails if some move has no opposite.
    pub(crate) fn check_symmetry(&self) -> Result<(), OneWayError> {
        /// So few are searched faster than they are hashed.
        const FEW: usize = 16;
        let hashed = (self.0.len() > FEW).then(|| HashSet::<_>::from_iter(&self.0));
        let has = |v| hashed.as_ref().map_or_else(|| self.0.contains(&v), |all| all.contains(&v));
        let opposite = |(down, right): (i32, i32)| down.checked_neg().zip(right.checked_neg());
        let one_way = self.0.iter().find(|&&vector| !opposite(vector).is_some_and(has));
        one_way.map_or(Ok(()), |&(down, right)| Err(OneWayError(down.into(), right.into())))
    }

    /// The moves that fit on a grid of this size.
    pub(crate) fn within(&self, size: Size) -> impl Iterator<Item = (i32, i32)> {
        self.0.iter().copied().filter(move |&(down, right)| {
            size.contains(Point::new(down.unsigned_abs() as usize, right.unsigned_abs() as usize))
        })
    }
}

impl FromStr for Moves {
    type Err = ParseMovesError;

    fn from_str(list: &str) -> Result<Self, Self::Err> {
        let mut vectors = Vec::new();
        let mut rest = list.trim_start();
        loop {
            // A blank inside parentheses does not end a word.
            let closed = rest.find(')').filter(|_| rest.starts_with('(')).map(|at| at + 1);
            let end = closed.or_else(|| rest.find(char::is_whitespace)).unwrap_or(rest.len());
            let word = &rest[..end];
            vectors.extend(match word.to_ascii_lowercase().as_str() {
                "4" => Self::four().0,
                "8" => Self::eight().0,
                "jump2" => Self::jump2().0,
                "knight" => Self::knight().0,
                "stay" => Self::stay().0,
                pair => vec![parse_pair(pair).ok_or_else(|| ParseMovesError(word.to_owned()))?],
            });
            rest = rest[end..].trim_start();
            if rest.is_empty() {
                return Ok(Self::new(vectors));
            }
        }
    }
}

/// A word that names no [`Moves`].
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error(
    "{0:?} is not a move: expected 4, 8, jump2, knight, stay, or a pair such as -1,2 \
     (rows down, columns right), separated by spaces"
)]
pub struct ParseMovesError(String);

/// Regions were asked for, but a move cannot be undone, so "connected" has no one meaning.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("regions need symmetric moves, but {0},{1} has no way back: {back},{across} is missing",
    back = -.0, across = -.1)]
pub struct OneWayError(i64, i64);
