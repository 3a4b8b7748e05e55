//! What is asked of each grid, under which rules, and in which words it is answered.

use std::sync::LazyLock;

use anyhow::{Result, anyhow, ensure};
use clap::ValueEnum;
use clap::builder::PossibleValue;
use wallfall::grid::{Question, Rules, RulesError};

use super::wording::Wording;

/// What `--print` names: a question of the library's, or another way to show one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Print {
    Answer(Question),
    Moves,
    Farthest,
    Picture,
    Components,
    Bfs,
    Dfs,
}

impl Print {
    /// The question whose ends and rules it needs.
    pub fn question(self) -> Question {
        match self {
            Self::Answer(question) => question,
            Self::Moves | Self::Picture => Question::Route,
            Self::Farthest => Question::Distances,
            Self::Components => Question::Regions,
            Self::Bfs | Self::Dfs => Question::Reach,
        }
    }

    /// Whether the text for one grid has several lines, so that a blank one must come between two.
    pub fn is_block(self) -> bool {
        self == Self::Picture || matches!(self, Self::Answer(question) if question.is_per_cell())
    }

    /// Whether its answers can be an array.
    pub fn is_numeric(self) -> bool {
        matches!(self, Self::Answer(_) | Self::Farthest)
    }
}

impl ValueEnum for Print {
    fn value_variants<'a>() -> &'a [Self] {
        static ALL: LazyLock<Vec<Print>> = LazyLock::new(|| {
            let answers = Question::ALL.iter().copied().map(Print::Answer);
            let others = [Print::Moves, Print::Farthest, Print::Picture, Print::Components];
            answers.chain(others).chain([Print::Bfs, Print::Dfs]).collect()
        });
        &ALL
    }

    fn to_possible_value(&self) -> Option<PossibleValue> {
        let (name, help) = match self {
            Self::Answer(question) => (question.name(), question.summary()),
            Self::Moves => ("moves", "The steps of a best route, such as DDRU, or N NE, or +1,-2"),
            Self::Farthest => {
                ("farthest", "The greatest distance to a free cell, or -1 if one is not reached")
            }
            Self::Picture => ("picture", "The grid with a best route drawn on it"),
            Self::Components => {
                ("components", "The number of regions, then their sizes, ascending")
            }
            Self::Bfs => ("bfs", "The cells in breadth-first order"),
            Self::Dfs => ("dfs", "The cells in the order of a recursive depth-first search"),
        };
        Some(PossibleValue::new(name).help(help))
    }
}

/// A [`Print`] that has an answer under its rules.
#[derive(Clone, Debug)]
pub struct Task {
    pub print: Print,
    pub rules: Rules,
    pub wording: Wording,
}

impl Task {
    pub fn new(print: Print, rules: Rules, wording: Wording) -> Result<Self> {
        wording.check(print)?;
        let needs_standing = matches!(print, Print::Bfs | Print::Dfs | Print::Farthest);
        ensure!(
            !rules.walls_move() || !needs_standing && print.question().check(&rules).is_ok(),
            "--fall and other moving walls go only with --print distance, reachable, route, moves, \
             picture, reach or distances"
        );
        print.question().check(&rules).map_err(|error| match error {
            RulesError::HasNoCost(_) => {
                anyhow!("{error}; give --moves 8 and no --cost")
            }
            _ => error.into(),
        })?;
        Ok(Self { print, rules, wording })
    }

    /// Itself, unless the input `has_weights` and it can take none.
    pub fn with_weights(self, has_weights: bool) -> Result<Self> {
        let question = self.print.question();
        ensure!(!has_weights || !self.rules.walls_move(), RulesError::MovingWeights);
        ensure!(!has_weights || question != Question::Diameter, RulesError::HasNoCost(question));
        Ok(self)
    }
}
