//! `wallfall generate`: makes seeded boards, or with `--size` grids.

mod boards;
mod grids;

use anyhow::Result;
use grids::GridRecipeFlags;
use wallfall::Verdict;
use wallfall::format::Format;
use wallfall::generate::Density;

use crate::flags::{self, Class, Seed, Threads};
use crate::io::output::OutputFlag;

const EXAMPLES: &str = "\
Examples:
  wallfall generate -n 5
  wallfall generate -n 1000 --seconds 14 --seed 1 --to hex
  wallfall generate -n 1000 --verdict balanced --walls 24
  wallfall generate -n 9000 --seed 1 --unique -o train.npy
  wallfall generate -n 1000 --seed 1 --unique -o test.npy --skip 9000
  wallfall generate -n 1 --size 11x41 --maze
  wallfall generate -n 99 --size 30x30 --density .35 --min-distance 99 -o h.npy";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Generate {
    /// How many boards or grids to make
    #[arg(short = 'n', long = "number", value_name = "N")]
    count: u64,
    #[command(flatten)]
    seed: Seed,
    /// The chance of a wall in each cell, as a decimal or a fraction [default: 3/8; with --size, 1/4]
    #[arg(long, value_name = "P", conflicts_with = "walls")]
    density: Option<Density>,
    /// Only those with this verdict; balanced gives one of each in every pair
    #[arg(long)]
    verdict: Option<Mix>,
    #[command(flatten)]
    class: Class,
    /// Never repeat a board, even across shards of one seed; all matching boards are equally likely
    #[arg(long)]
    unique: bool,
    /// Start at number K of the seed, counting from 0
    #[arg(long, value_name = "K", default_value_t = 0)]
    skip: u64,
    /// The format to write; statues implies --free-goal, and grids are text, json or npy [default: as
    /// -o's name ends, or text]
    #[arg(long, value_name = "FORMAT", value_parser = flags::format(Format::ALL))]
    to: Option<Format>,
    #[command(flatten)]
    threads: Threads,
    #[command(flatten)]
    output: OutputFlag,
    #[command(flatten, next_help_heading = "Grids of any size")]
    grids: GridRecipeFlags,
}

#[derive(clap::ValueEnum, Clone, Copy, PartialEq, Eq)]
enum Mix {
    #[value(alias = "reachable")]
    Escapable,
    #[value(alias = "unreachable")]
    Trapped,
    Balanced,
}

impl Generate {
    pub fn run(self) -> Result<()> {
        let to = self.to.or(self.output.format()).unwrap_or(Format::Text);
        match self.grids.size {
            Some(size) => self.write_grids(size, to),
            None => self.write_boards(to),
        }
    }

    fn verdict(&self) -> Option<Verdict> {
        match self.verdict? {
            Mix::Escapable => Some(Verdict::Escapable),
            Mix::Trapped => Some(Verdict::Trapped),
            Mix::Balanced => None,
        }
    }

    fn is_balanced(&self) -> bool {
        self.verdict == Some(Mix::Balanced)
    }
}
