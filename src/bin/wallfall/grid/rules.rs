//! The flags that make a search's [`Rules`], for every subcommand that has grids.

use anyhow::{Result, anyhow};
use wallfall::grid::{Cost, Diagonals, Motion, Moves, Rules, RulesBuilder, RulesError};

use crate::flags;

#[derive(clap::Args, Clone)]
pub struct RuleFlags {
    /// Any of 4, 8, jump2, knight, stay and pairs DOWN,RIGHT, separated by spaces and tried in that
    /// order [default: 4; with --fall, "8 stay"; among other moving walls, "4 stay"]
    #[arg(long, value_name = "LIST", allow_hyphen_values = true)]
    pub moves: Option<Moves>,
    /// What a diagonal step needs of the two cells beside it [default: always]
    #[arg(long, value_name = "RULE", value_parser = flags::one_of(&Diagonals::ALL, Diagonals::name))]
    pub diagonals: Option<Diagonals>,
    /// Drop the walls one row after each move
    #[arg(long)]
    pub fall: bool,
}

#[derive(clap::Args, Clone, Copy)]
pub struct CostFlag {
    /// What a move costs: 1, or with octile the square root of 2 for a diagonal. Octile has 8 moves,
    /// and --diagonals defaults to both-free
    #[arg(long, value_name = "COST", default_value = "moves", value_parser = flags::one_of(&Cost::ALL, Cost::name))]
    pub cost: Cost,
}

impl RuleFlags {
    pub fn rules(&self) -> Result<Rules> {
        build(self.builder())
    }

    /// For a subcommand that has more rules to add.
    pub fn builder(&self) -> RulesBuilder {
        Rules::builder().moves(self.moves.clone()).diagonals(self.diagonals).motion(self.motion())
    }

    pub fn motion(&self) -> Motion {
        if self.fall { Motion::falling() } else { Motion::default() }
    }
}

/// The rules, or why not in terms of flags.
pub fn build(rules: RulesBuilder) -> Result<Rules> {
    rules.build().map_err(|error| {
        let advice = match error {
            RulesError::FallingDiagonals => {
                "--diagonals does not go with --fall, or any other motion"
            }
            RulesError::NotOctile => {
                "--cost octile has its own 8 moves, and does not go with --fall or any other motion"
            }
            RulesError::NothingDrifts => "--wrap goes with --drift or --fall",
            _ => return error.into(),
        };
        anyhow!("{error}; {advice}")
    })
}
