//! What can be asked of a grid, and under which rules.

use std::fmt;

use super::{AnswerType, Cost, Query, Rules, RulesError, Weights};

/// A question about each grid of a [`Query`]. It prints as its [name](Self::name).
///
/// Where there is no route, a distance is -1.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Question {
    /// The least cost from a start to a goal.
    Distance,
    /// Whether a goal can be reached.
    Reachable,
    /// The cells of a best route. Ties are broken from the goal backwards: each cell is entered by
    /// the first listed move that lies on a best route.
    Route,
    /// How many cells can be reached, the starts among them.
    Reach,
    /// For each cell, what [`Distance`](Self::Distance) gives with that cell as the goal.
    Distances,
    /// For each cell, a mask with bit `k` set if move `k` begins a best route to a goal. There may
    /// be at most 32 moves.
    BestMoves,
    /// How many connected regions of free cells there are. Every move must have an opposite.
    Regions,
    /// For each cell, 0 if it is a wall, or else the number of its region. Regions count from 1, in
    /// the reading order of their first cells. Every move must have an opposite.
    Labels,
    /// The most moves from a free cell to one that it can reach, or 0.
    Diameter,
}

impl Question {
    /// Every question.
    pub const ALL: &[Self] = &[
        Self::Distance,
        Self::Reachable,
        Self::Route,
        Self::Reach,
        Self::Distances,
        Self::BestMoves,
        Self::Regions,
        Self::Labels,
        Self::Diameter,
    ];

    /// As the command's `--print` spells it.
    #[must_use]
    pub const fn name(self) -> &'static str {
        self.words().0
    }

    /// What the answer is, in one line.
    #[must_use]
    pub const fn summary(self) -> &'static str {
        self.words().1
    }

    const fn words(self) -> (&'static str, &'static str) {
        match self {
            Self::Distance => ("distance", "The least cost from a start to a goal, or -1"),
            Self::Reachable => ("reachable", "1 if a goal can be reached, or 0"),
            Self::Route => ("route", "The cells of a best route, each as R,C"),
            Self::Reach => ("reach", "How many cells can be reached"),
            Self::Distances => ("distances", "Every cell's distance, or -1, as a matrix"),
            Self::BestMoves => {
                ("best-moves", "A matrix of masks, with bit k set if move k leads nearer to a goal")
            }
            Self::Regions => ("regions", "The number of regions"),
            Self::Labels => (
                "labels",
                "Every cell's region, from 1 in reading order, or 0 for a wall, as a matrix",
            ),
            Self::Diameter => {
                ("diameter", "The greatest distance between two cells that have a route")
            }
        }
    }

    /// Whether the starts bear on the answer.
    #[must_use]
    pub const fn uses_starts(self) -> bool {
        matches!(
            self,
            Self::Distance | Self::Reachable | Self::Route | Self::Reach | Self::Distances
        )
    }

    /// Whether the goals bear on the answer.
    #[must_use]
    pub const fn uses_goals(self) -> bool {
        matches!(self, Self::Distance | Self::Reachable | Self::Route | Self::BestMoves)
    }

    /// Whether a [`Cost`] or [`Weights`] would bear on the answer.
    #[must_use]
    pub const fn uses_cost(self) -> bool {
        self.is_total() || matches!(self, Self::Route | Self::BestMoves)
    }

    /// Whether the answer is the cost of a route, or -1.
    #[must_use]
    pub const fn is_total(self) -> bool {
        matches!(self, Self::Distance | Self::Distances | Self::Diameter)
    }

    /// Whether there is an answer for each cell, and not one for each grid.
    #[must_use]
    pub const fn is_per_cell(self) -> bool {
        matches!(self, Self::Distances | Self::BestMoves | Self::Labels)
    }

    /// Refuses rules under which it has no answer.
    ///
    /// # Errors
    ///
    /// The reason, if it has none.
    pub fn check(self, rules: &Rules) -> Result<(), RulesError> {
        let moves = rules.moves().vectors().len();
        match self {
            Self::Distance | Self::Reachable | Self::Route | Self::Reach | Self::Distances => {
                Ok(())
            }
            _ if rules.walls_move() => Err(RulesError::WallsFall),
            Self::BestMoves if moves > u32::BITS as usize => Err(RulesError::TooManyMoves(moves)),
            Self::BestMoves => Ok(()),
            Self::Regions | Self::Labels => Ok(rules.moves().check_symmetry()?),
            Self::Diameter if rules.cost() == Cost::Moves => Ok(()),
            Self::Diameter => Err(RulesError::HasNoCost(self)),
        }
    }

    /// The type of its answers about `query`.
    ///
    /// # Errors
    ///
    /// If it has none, under these rules or with weights.
    pub fn answer_type(self, rules: &Rules, query: &Query<'_>) -> Result<AnswerType, RulesError> {
        self.check(rules)?;
        if query.weights.is_some() {
            if rules.walls_move() {
                return Err(RulesError::MovingWeights);
            } else if !self.uses_cost() || self == Self::Diameter {
                return Err(RulesError::HasNoCost(self));
            }
        }
        Ok(match self {
            Self::Reachable => AnswerType::Bool,
            Self::Route => AnswerType::Route,
            Self::BestMoves => AnswerType::U32,
            _ if !self.is_total() => AnswerType::I32,
            _ => match (query.weights, rules.cost()) {
                (Some(Weights::F32(_)), _) => AnswerType::F32,
                (Some(Weights::F64(_)), _) | (_, Cost::Octile) => AnswerType::F64,
                (_, Cost::Moves) => AnswerType::I32,
            },
        })
    }
}

impl fmt::Display for Question {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}
