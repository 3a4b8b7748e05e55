//! What is asked of each grid, under which rules, and in which words it is answered.

use std::sync::LazyLock;

use anyhow::{Result, ensure};
use clap::ValueEnum;
use clap::builder::PossibleValue;
use wallfall::grid::{Question, Rules, RulesError};

use crate::io::report;

/// What `--print` names: a question of the library's, or another way to show one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Print {
    Answer(Question),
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
            Self::Picture => Question::Route,
            Self::Components => Question::Regions,
            Self::Bfs | Self::Dfs => Question::Reach,
        }
    }

    /// Whether the text for one grid has several lines, so that a blank one must come between two.
    pub fn is_block(self) -> bool {
        self == Self::Picture || self.question().is_per_cell()
    }
}

impl ValueEnum for Print {
    fn value_variants<'a>() -> &'a [Self] {
        static ALL: LazyLock<Vec<Print>> = LazyLock::new(|| {
            let answers = Question::ALL.iter().copied().map(Print::Answer);
            answers.chain([Print::Picture, Print::Components, Print::Bfs, Print::Dfs]).collect()
        });
        &ALL
    }

    fn to_possible_value(&self) -> Option<PossibleValue> {
        let (name, help) = match self {
            Self::Answer(question) => (question.name(), question.summary()),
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

/// How a problem's statement wants a distance to be written.
#[derive(clap::Args, Clone, Debug, Default)]
pub struct Wording {
    /// Add N to a distance; 1 counts the cells of a route, not its moves
    #[arg(long, value_name = "N", default_value_t = 0, allow_negative_numbers = true)]
    pub plus: i32,
    /// What to print if there is no route [default: -1]
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true)]
    pub none: Option<String>,
}

impl Wording {
    pub fn is_plain(&self) -> bool {
        self.plus == 0 && self.none.is_none()
    }

    fn check(&self, print: Print) -> Result<()> {
        let is_total = matches!(print, Print::Answer(question) if question.is_total());
        let may_be_none = matches!(
            print,
            Print::Answer(Question::Distance | Question::Distances | Question::Route)
        );
        ensure!(
            self.plus == 0 || is_total,
            "--plus goes only with --print distance, distances or diameter"
        );
        ensure!(
            self.none.is_none() || may_be_none,
            "--none goes only with --print distance, distances or route"
        );
        Ok(())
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
        let is_order = matches!(print, Print::Bfs | Print::Dfs);
        ensure!(
            !rules.walls_move() || !is_order && print.question().check(&rules).is_ok(),
            "--fall and other moving walls go only with --print distance, reachable, route, picture, \
             reach or distances"
        );
        print.question().check(&rules).map_err(|error| match error {
            RulesError::HasNoCost(_) => {
                report::advise(error.into(), "give --moves 8 and no --cost")
            }
            _ => error.into(),
        })?;
        Ok(Self { print, rules, wording })
    }
}
