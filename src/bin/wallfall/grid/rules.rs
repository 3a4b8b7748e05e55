//! The flags that make a search's [`Rules`], for every subcommand that has grids.

use anyhow::{Result, anyhow};
use wallfall::grid::{Diagonals, Moves, Rules};

use crate::flags;

#[derive(clap::Args, Clone)]
pub struct RuleFlags {
    /// Any of 4, 8, jump2, knight, stay and pairs DOWN,RIGHT, separated by spaces and tried in that
    /// order [default: 4; with --fall, "8 stay"]
    #[arg(long, value_name = "LIST", allow_hyphen_values = true)]
    pub moves: Option<Moves>,
    /// What a diagonal step needs of the two cells beside it [default: always]
    #[arg(long, value_name = "RULE", value_parser = flags::one_of(&Diagonals::ALL, Diagonals::name))]
    pub diagonals: Option<Diagonals>,
    /// Drop the walls one row after each move
    #[arg(long)]
    pub fall: bool,
}

impl RuleFlags {
    pub fn rules(&self) -> Result<Rules> {
        let moves = self.moves.clone();
        let rules = if self.fall { Rules::falling(moves) } else { Rules::new(moves) };
        let rules = rules.with_diagonals(self.diagonals.unwrap_or_default());
        rules.map_err(|error| anyhow!("{error}: --diagonals does not go with --fall"))
    }
}
