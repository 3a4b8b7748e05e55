//! `wallfall solve`: answers every board.

use std::io::{self, Write};

use anyhow::Result;
use wallfall::batch::Engine;
use wallfall::format::Batch;
use wallfall::npy::ArrayWriter;

use crate::answers::{Answers, Print};
use crate::io::boards::Boards;
use crate::io::output::{Content, Output, OutputFlag};
use crate::io::sink::Sink;

pub const EXAMPLES: &str = "\
Examples:
  wallfall < board.txt                 # 1 if it can be escaped, 0 if not
  wallfall boards.bin --print count    # how many can be escaped
  wallfall boards.txt --print csv -o labels.csv";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Solve {
    /// What to print for each board [default: csv, jsonl or npy if -o's name ends so, or verdict]
    #[arg(long, value_name = "WHAT")]
    print: Option<Print>,
    #[command(flatten)]
    output: OutputFlag,
    #[command(flatten)]
    boards: Boards,
    /// How to solve: auto; the batch kernel on avx512, avx2, neon or portable; flood; bfs; dfs
    #[arg(long, default_value = "auto")]
    engine: Engine,
}

impl Solve {
    pub fn run(self) -> Result<()> {
        let engine = self.engine;
        let print = self.print.unwrap_or_else(|| match self.output.extension().as_deref() {
            Some("csv") => Print::Csv,
            Some("jsonl") => Print::Jsonl,
            Some("npy") => Print::Npy,
            _ => Print::Verdict,
        });
        let mut output = self.output.open(match print {
            Print::Bits => Content::Binary,
            Print::Npy => Content::GrowingNpy,
            Print::Count => Content::Total,
            Print::Csv => Content::Csv,
            Print::Jsonl => Content::JsonLines,
            _ => Content::Text,
        })?;
        let solve = |batch: Batch<'_>, answers: &mut Answers| answers.solve(batch, engine, print);
        if print == Print::Npy {
            let mut array = ArrayWriter::growing(output, &[])?;
            self.boards.stream(&mut array, solve)?;
            return array.finish()?.commit();
        }
        if print == Print::Csv {
            writeln!(output, "board,escapable,seconds,route")?;
        }

        let mut printer =
            Printer { output, print, boards: 0, escapable: 0, loose_bits: 0, packed: Vec::new() };
        let outcome = self.boards.stream(&mut printer, solve);
        let Printer { mut output, boards, escapable, loose_bits, .. } = printer;
        if print == Print::Bits {
            // These are answers to boards before any fault, so they are written in either case.
            output.write_all(&loose_bits.to_le_bytes()[..(boards % 8).div_ceil(8) as usize])?;
            output.flush()?;
        }
        outcome?;
        if print == Print::Count {
            writeln!(output, "{escapable}")?;
        }
        output.commit()
    }
}

/// Joins the answers of batches into one output.
struct Printer {
    output: Output,
    print: Print,
    boards: u64,
    escapable: u64,
    /// The last `boards % 8` verdicts, which do not fill a byte yet.
    loose_bits: u64,
    packed: Vec<u8>,
}

impl Printer {
    /// Batches have any length, so each one's bits are shifted up to follow those before.
    fn write_bits(&mut self, answers: &Answers) -> io::Result<()> {
        let loose = (self.boards % 8) as usize;
        self.packed.clear();
        for &word in answers.verdicts().iter().chain(&[0]) {
            let wide = u128::from(word) << loose | u128::from(self.loose_bits);
            self.packed.extend((wide as u64).to_le_bytes());
            self.loose_bits = (wide >> 64) as u64;
        }
        let whole = (loose + answers.boards()) / 8;
        self.loose_bits = self.packed[whole].into();
        self.output.write_all(&self.packed[..whole])
    }
}

impl Sink for Printer {
    type Part = Answers;

    fn is_bulky(&self) -> bool {
        matches!(self.print, Print::Route | Print::BestMoves | Print::Csv | Print::Jsonl)
    }

    fn deliver(&mut self, answers: &Answers) -> Result<()> {
        match self.print {
            Print::Count => self.escapable += answers.escapable(),
            Print::Bits => self.write_bits(answers)?,
            _ => self.output.write_all(answers.text())?,
        }
        self.boards += answers.boards() as u64;
        Ok(())
    }

    fn output(&mut self) -> &mut Output {
        &mut self.output
    }
}

impl Sink for ArrayWriter<Output, i8> {
    type Part = Answers;

    fn deliver(&mut self, answers: &Answers) -> Result<()> {
        Ok(self.write(bytemuck::cast_slice(answers.text()))?)
    }

    fn output(&mut self) -> &mut Output {
        self.get_mut()
    }
}
