//! Boards of the 8x8 game.

use anyhow::Result;
use wallfall::format::{Encoded, Format, Writer};
use wallfall::generate::{GenerateError, Recipe};

use super::Generate;
use crate::io::boards::BULKY_BATCH;

impl Generate {
    pub(super) fn write_boards(&self, to: Format) -> Result<()> {
        let filter = self.class.filter(to).verdict(self.verdict());
        let seed = self.seed.get();
        let recipe = Recipe::new(seed).filter(filter).density(self.density).unique(self.unique);
        let generator = recipe.balanced(self.is_balanced()).build().map_err(advise)?;
        generator.ensure(self.skip, self.count)?;

        let (output, progress) = self.start(to, seed)?;
        let mut writer = Writer::counted(output, to, self.count)?;
        let threads = self.threads.get();
        let per_job = BULKY_BATCH * if to.is_binary() { 8 } else { 1 } / threads.get().div_ceil(4);
        let make = |first, count, (walls, encoded): &mut (Vec<u64>, Encoded)| {
            walls.resize(count, 0);
            generator.fill(first, walls)?;
            encoded.encode(to, walls);
            Ok(())
        };
        self.run_jobs(per_job as u64, threads, progress, make, |(_, encoded)| {
            Ok(encoded.write_to(&mut writer)?)
        })?;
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
