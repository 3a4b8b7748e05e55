//! What is asked of each grid, and under which rules.

use anyhow::{Result, ensure};
use clap::ValueEnum;
use wallfall::grid::{Diagonals, Moves, Point, Rules, Size};

use super::rules::RuleFlags;

#[derive(Clone, Copy, Debug, PartialEq, Eq, ValueEnum)]
pub enum Print {
    /// The fewest moves from a start to a goal, or -1
    Distance,
    /// 1 if a goal can be reached, or 0
    Reachable,
    /// The cells of a shortest route, each as R,C
    Route,
    /// The grid with that route drawn on it
    Picture,
    /// How many cells can be reached
    Reach,
    /// Every cell's distance, or -1, as a matrix
    Distances,
    /// The number of regions
    Regions,
    /// The number of regions, then their sizes, ascending
    Components,
    /// Every cell's region, from 1 in reading order, or 0 for a wall, as a matrix
    Labels,
    /// The greatest distance between two cells that have a route
    Diameter,
    /// The cells in breadth-first order
    Bfs,
    /// The cells in the order of a recursive depth-first search
    Dfs,
}

impl Print {
    pub fn uses_starts(self) -> bool {
        !matches!(self, Self::Regions | Self::Components | Self::Labels | Self::Diameter)
    }

    pub fn uses_goals(self) -> bool {
        matches!(self, Self::Distance | Self::Reachable | Self::Route | Self::Picture)
    }

    /// Whether the answer is a number for each cell.
    pub fn is_matrix(self) -> bool {
        matches!(self, Self::Distances | Self::Labels)
    }

    /// Whether the answer is one number.
    pub fn is_number(self) -> bool {
        use Print::{Diameter, Distance, Reach, Reachable, Regions};
        matches!(self, Distance | Reachable | Reach | Regions | Diameter)
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, ValueEnum)]
pub enum Cost {
    /// Every move costs 1
    #[default]
    Moves,
    /// 8 moves, a diagonal costing the square root of 2; --diagonals defaults to both-free
    Octile,
}

/// A [`Print`] that has an answer under its rules.
#[derive(Clone, Debug)]
pub struct Question {
    pub print: Print,
    pub rules: Rules,
    pub cost: Cost,
}

impl Question {
    pub fn new(print: Print, flags: &RuleFlags, cost: Cost) -> Result<Self> {
        ensure!(
            !flags.fall || print.uses_goals(),
            "--fall goes only with --print distance, reachable, route or picture"
        );
        if cost == Cost::Moves {
            return Ok(Self { print, rules: flags.rules()?, cost });
        }
        ensure!(!flags.fall, "--cost octile does not go with --fall");
        ensure!(
            flags.moves.as_ref().is_none_or(|moves| *moves == Moves::eight()),
            "--cost octile has its own 8 moves; leave out --moves"
        );
        ensure!(
            !matches!(print, Print::Distances | Print::Diameter),
            "--print distances and diameter count moves; for that, give --moves 8 and no --cost"
        );
        let diagonals = flags.diagonals.unwrap_or(Diagonals::BothFree);
        Ok(Self { print, rules: Rules::new(Moves::eight()).with_diagonals(diagonals)?, cost })
    }

    /// The starts and the goals that are `given`, with a corner in place of none.
    pub fn ends(&self, size: Size, given: [Vec<Point>; 2]) -> [Vec<Point>; 2] {
        let ((start, goal), [starts, goals]) = (self.rules.corners(size), given);
        [(starts, start), (goals, goal)]
            .map(|(ends, corner)| if ends.is_empty() { vec![corner] } else { ends })
    }
}
