//! `wallfall suite`: a small test set that catches every known mistake.

use std::path::PathBuf;

use anyhow::{Context, Result, ensure};
use wallfall::Board;
use wallfall::testing::{Mistake, suite};

use crate::case::{self, BoardFormat};
use crate::io::output::print_styled;

const EXAMPLES: &str = "\
Examples:
  wallfall suite test && oj test -c 'python3 mine.py'
  wallfall suite data/secret --layout kattis --format statues";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Suite {
    /// The folder to write to; nothing in it is overwritten
    dir: PathBuf,
    /// How the files are named
    #[arg(long, default_value = "oj")]
    layout: FileNames,
    #[command(flatten)]
    format: BoardFormat,
}

#[derive(clap::ValueEnum, Clone, Copy)]
enum FileNames {
    /// case-01.in and case-01.out
    Oj,
    /// 01.in and 01.ans
    Kattis,
}

impl Suite {
    pub fn run(self) -> Result<()> {
        let (prefix, answer_extension) = match self.layout {
            FileNames::Oj => ("case-", "out"),
            FileNames::Kattis => ("", "ans"),
        };
        let boards = suite(self.format.needs_free_goal());
        let paths = |number: usize| {
            ["in", answer_extension].map(|end| self.dir.join(format!("{prefix}{number:02}.{end}")))
        };
        for path in (1..=boards.len()).flat_map(paths) {
            ensure!(
                path.symlink_metadata().is_err(),
                "{} exists, so nothing was written",
                path.display()
            );
        }
        std::fs::create_dir_all(&self.dir)
            .with_context(|| format!("cannot make {}", self.dir.display()))?;
        for (&board, number) in boards.iter().zip(1..) {
            let [input, answer] = paths(number);
            case::create([
                (&input, &self.format.rows(&[board])),
                (&answer, self.format.answer_line(board).as_bytes()),
            ])
            .with_context(|| format!("cannot write {}", input.display()))?;
        }
        print_styled(&table(&boards))
    }
}

fn table(boards: &[Board]) -> String {
    let mut text: String = (1..=boards.len()).map(|number| format!("{number:02} ")).collect();
    text += " the case catches a solver that\n";
    for mistake in Mistake::ALL {
        let marks: String = boards
            .iter()
            .map(|&board| if mistake.errs_on(board) { " x " } else { " . " })
            .collect();
        let excuse = if marks.contains('x') { "" } else { " (no mistake in this format)" };
        text += &format!("{marks} {}{excuse}\n", mistake.description());
    }
    text
}
