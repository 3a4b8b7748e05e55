//! `wallfall generate`: makes seeded boards.

use anyhow::Result;
use wallfall::Verdict;
use wallfall::format::{Encoded, Format, Writer};
use wallfall::generate::{Density, GenerateError, Recipe};
use wallfall::parallel::run_in_order;

use crate::flags::{self, Class, Seed, Threads};
use crate::io::boards::BULKY_BATCH;
use crate::io::output::OutputFlag;
use crate::io::progress::Progress;

const EXAMPLES: &str = "\
Examples:
  wallfall generate -n 5
  wallfall generate -n 1000 --seconds 14 --seed 1 --to hex
  wallfall generate -n 1000 --verdict balanced --walls 24
  wallfall generate -n 9000 --seed 1 --unique -o train.npy
  wallfall generate -n 1000 --seed 1 --unique -o test.npy --skip 9000";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Generate {
    /// How many boards to make
    #[arg(short = 'n', long = "number", value_name = "N")]
    count: u64,
    #[command(flatten)]
    seed: Seed,
    /// The chance of a wall in each cell, as a decimal or a fraction [default: 3/8]
    #[arg(long, value_name = "P", conflicts_with = "walls")]
    density: Option<Density>,
    /// Only boards with this verdict; balanced gives one of each in every pair
    #[arg(long)]
    verdict: Option<Mix>,
    #[command(flatten)]
    class: Class,
    /// Never repeat a board, even across shards of one seed; all matching boards are equally likely
    #[arg(long)]
    unique: bool,
    /// Start at board K of the seed, counting from 0
    #[arg(long, value_name = "K", default_value_t = 0)]
    skip: u64,
    /// The format to write; statues implies --free-goal [default: as -o's name ends, or text]
    #[arg(long, value_name = "FORMAT", value_parser = flags::format(Format::ALL))]
    to: Option<Format>,
    #[command(flatten)]
    threads: Threads,
    #[command(flatten)]
    output: OutputFlag,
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
        let verdict = match self.verdict {
            Some(Mix::Escapable) => Some(Verdict::Escapable),
            Some(Mix::Trapped) => Some(Verdict::Trapped),
            Some(Mix::Balanced) | None => None,
        };
        let filter = self.class.filter(to).verdict(verdict);
        let seed = self.seed.get();
        let recipe = Recipe::new(seed).filter(filter).density(self.density).unique(self.unique);
        let generator =
            recipe.balanced(self.verdict == Some(Mix::Balanced)).build().map_err(advise)?;
        generator.ensure(self.skip, self.count)?;

        let mut writer = Writer::seekable(self.output.open(to.into())?, to)?;
        self.seed.announce(seed);
        let mut progress = Progress::of_items(self.count, Some(writer.get_mut()));
        let threads = self.threads.get();
        let batch =
            (BULKY_BATCH * if to.is_binary() { 8 } else { 1 } / threads.get().div_ceil(4)) as u64;
        run_in_order(
            0..self.count.div_ceil(batch),
            threads,
            || {
                |job: u64, (walls, encoded): &mut (Vec<u64>, Encoded)| {
                    walls.resize(batch.min(self.count - job * batch) as usize, 0);
                    generator
                        .fill(self.skip + job * batch, walls)
                        .expect("the whole range was checked");
                    encoded.encode(to, walls);
                }
            },
            |(walls, encoded)| {
                progress.advance(walls.len() as u64);
                encoded.write_to(&mut writer)
            },
        )?;
        writer.finish()?.commit()
    }
}

fn advise(error: GenerateError) -> anyhow::Error {
    match error {
        GenerateError::DensityConflict => anyhow::anyhow!(
            "--unique makes all matching boards equally likely, so it cannot go with --density; use --walls"
        ),
        error => error.into(),
    }
}
