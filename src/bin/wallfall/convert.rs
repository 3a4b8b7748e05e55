//! `wallfall convert`: writes boards again in another format.

use anyhow::{Context, Result};
use wallfall::format::{Batch, Encoded, Format, Writer};
use wallfall::{Verdict, batch};

use crate::answers::each_bit;
use crate::flags;
use crate::io::boards::Boards;
use crate::io::output::{Output, OutputFlag};
use crate::io::sink::Sink;

const EXAMPLES: &str = "\
Examples:
  wallfall convert pasted.md --to text    # tidy a file up
  wallfall convert a.txt b.txt --to npy -o all.npy
  wallfall convert boards.bin --to hex --only trapped";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Convert {
    /// The format to write [default: as -o's name ends]
    #[arg(long, value_name = "FORMAT", value_parser = flags::format(Format::ALL))]
    to: Option<Format>,
    /// Keep only the boards with this verdict
    #[arg(long, value_name = "VERDICT", value_parser = flags::verdict())]
    only: Option<Verdict>,
    #[command(flatten)]
    boards: Boards,
    #[command(flatten)]
    output: OutputFlag,
}

impl Convert {
    pub fn run(self) -> Result<()> {
        let to = self.to.or(self.output.format());
        let to =
            to.context("say which format to write: --to text, statues, hex, json, npy or bin")?;
        let mut writer = Writer::seekable(self.output.open(to.into())?, to)?;
        self.boards.stream(&mut writer, |batch, part| part.convert(batch, self.only, to))?;
        writer.finish()?.commit()
    }
}

#[derive(Default)]
pub struct Converted {
    verdicts: Vec<u64>,
    kept: Vec<u64>,
    encoded: Encoded,
}

impl Converted {
    fn convert(&mut self, Batch { walls, .. }: Batch<'_>, only: Option<Verdict>, to: Format) {
        let Some(only) = only else { return self.encoded.encode(to, walls) };
        self.verdicts.resize(walls.len().div_ceil(64), 0);
        batch::solve_bits(walls, &mut self.verdicts);
        // Verdicts are coin flips, so store every board and advance only past those to keep.
        self.kept.resize(walls.len(), 0);
        let mut kept = 0;
        for (&walls, escapable) in walls.iter().zip(each_bit(&self.verdicts)) {
            self.kept[kept] = walls;
            kept += usize::from(escapable == (only == Verdict::Escapable));
        }
        self.encoded.encode(to, &self.kept[..kept]);
    }
}

impl Sink for Writer<Output> {
    type Part = Converted;

    fn is_bulky(&self) -> bool {
        true
    }

    fn deliver(&mut self, part: &Converted) -> Result<()> {
        Ok(part.encoded.write_to(self)?)
    }

    fn output(&mut self) -> &mut Output {
        self.get_mut()
    }
}
