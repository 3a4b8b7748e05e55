//! `wallfall generate`: makes seeded boards, or with `--size` grids.

mod boards;
mod grids;

use std::num::NonZeroUsize;

use anyhow::Result;
use grids::GridRecipeFlags;
use wallfall::Verdict;
use wallfall::format::Format;
use wallfall::generate::Density;
use wallfall::parallel::run_in_order;

use crate::flags::{self, Class, Seed, Threads};
use crate::io::output::{Content, Output, OutputFlag};
use crate::io::progress::Progress;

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
    Escapable,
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

    /// Call it once nothing in the flags can be refused.
    fn start(&self, to: Format, seed: u64) -> Result<(Output, Progress)> {
        let output = self.output.open(if to == Format::Npy { Content::Npy } else { to.into() })?;
        self.seed.announce(seed);
        let progress = Progress::of_items(self.count, Some(&output));
        Ok((output, progress))
    }

    /// Has `make` fill buffers with up to `per_job` boards or grids, given the number of the first
    /// and their count, and has `write` take them in order.
    fn run_jobs<B: Default + Send>(
        &self,
        per_job: u64,
        threads: NonZeroUsize,
        mut progress: Progress,
        make: impl Fn(u64, usize, &mut B) -> Result<()> + Sync,
        mut write: impl FnMut(&mut B) -> Result<()> + Send,
    ) -> Result<()> {
        let work = |job: u64, (buffer, count): &mut (B, u64)| {
            *count = per_job.min(self.count - job * per_job);
            make(self.skip + job * per_job, *count as usize, buffer)
        };
        run_in_order(0..self.count.div_ceil(per_job), threads, work, |(buffer, count)| {
            progress.advance(*count);
            write(buffer)
        })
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
