//! Boards of the 8x8 game.

use anyhow::Result;
use wallfall::format::{Encoded, Format, Writer};
use wallfall::generate::{GenerateError, Recipe};
use wallfall::parallel::run_in_order;

use super::Generate;
use crate::io::boards::BULKY_BATCH;
use crate::io::output::Content;
use crate::io::progress::Progress;

impl Generate {
    pub(super) fn write_boards(&self, to: Format) -> Result<()> {
        let filter = self.class.filter(to).verdict(self.verdict());
        let seed = self.seed.get();
        let recipe = Recipe::new(seed).filter(filter).density(self.density).unique(self.unique);
        let generator = recipe.balanced(self.is_balanced()).build().map_err(advise)?;
        generator.ensure(self.skip, self.count)?;

        let content = if to == Format::Npy { Content::Npy } else { to.into() };
        let mut writer = Writer::counted(self.output.open(content)?, to, self.count)?;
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
