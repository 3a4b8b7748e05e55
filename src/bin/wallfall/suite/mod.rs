//! `wallfall suite`: a small test set that catches every known mistake.

mod checker;

use std::collections::BTreeSet;
use std::path::PathBuf;
use std::slice;

use anyhow::{Context, Result, ensure};
use wallfall::Board;
use wallfall::grid::testing::{Level, LevelMistake, Question, Shape};
use wallfall::testing::{Mistake, suite};

use crate::case::{self, BoardFormat};
use crate::io::output::print_styled;
use crate::io::report::{printable, quoted};
use crate::problem::like::{Grids, LikeFlags, Limits};
use crate::problem::{Boards, Problem};

const EXAMPLES: &str = "\
Examples:
  wallfall suite test && oj test -c 'python3 mine.py'
  wallfall suite data/secret --layout kattis --format statues
  wallfall suite test --like maze.in --open 1 --plus 1 --sides 2..100";

/// The grids at the largest size. Their seed is fixed, so that a suite can be made again.
const HARDEST: [Shape; 5] = [Shape::Open, Shape::Full, Shape::Scattered, Shape::Maze, Shape::Snake];
const SEED: u64 = 1;
/// To say what a larger grid catches would take longer than to write the whole suite.
const MAX_EXPLAINED_CELLS: usize = 64 * 64;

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
    #[command(flatten, next_help_heading = "Any grid problem")]
    limits: Limits,
    /// An input has many grids, as the sample has them. One more case then holds several
    #[arg(long, requires = "sample")]
    batch: bool,
    #[command(flatten)]
    like: LikeFlags,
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
        let Some(sample) = &self.like.sample else {
            let boards = suite(self.format.needs_free_goal());
            let inputs: Vec<_> = boards.iter().map(slice::from_ref).collect();
            self.write(&Boards { format: self.format, batch: false }, &inputs, None)?;
            return print_styled(&board_table(&boards));
        };
        let grids = self.like.problem(sample, &self.limits, self.batch, None)?;
        let question = grids.modelled_question().unwrap_or(Question::Distance);
        let telling = grids.levels.suite(question);
        let largest = grids.levels.size_near(usize::MAX, usize::MAX);
        let shaped = |shape| Some((shape, grids.levels.shaped(shape, largest, SEED)?));
        let mut hardest: Vec<_> = HARDEST.into_iter().filter_map(shaped).collect();
        hardest.retain(|(_, level)| !telling.contains(level));

        let mut inputs: Vec<_> = telling.iter().map(slice::from_ref).collect();
        let mut remarks = catches(&grids, &telling);
        for (shape, level) in &hardest {
            inputs.push(slice::from_ref(level));
            remarks.push(format!("the largest size, {}", shape.name()));
        }
        // Large before small shows a solver that keeps state from one grid to the next.
        let several: Vec<_> = telling.iter().rev().take(Grids::BATCH as usize).cloned().collect();
        if self.batch {
            inputs.push(&several);
            remarks.push(format!("and {} more grids in one input", several.len() - 1));
        }

        let script = grids
            .task
            .route_template()
            .map(|_| checker::script(&grids, self.layout))
            .transpose()?;
        self.write(&grids, &inputs, script.as_deref())?;
        let labels: Vec<_> = inputs.iter().map(|levels| grids.label(&levels[0])).collect();
        let width = labels.iter().map(String::len).max().unwrap_or(0);
        let mut text = String::new();
        for ((label, remark), number) in labels.iter().zip(remarks).zip(1..) {
            text += format!("{number:02}  {label:width$}  {}", printable(&remark)).trim_end();
            text.push('\n');
        }
        if script.is_some() {
            let path = quoted(self.checker_path());
            text += &match self.layout {
                FileNames::Oj => {
                    format!("Routes may differ, so give oj test --judge-command {path}\n")
                }
                FileNames::Kattis => {
                    format!("Routes may differ, so use {path} as the output validator.\n")
                }
            };
        }
        print_styled(&text)
    }

    /// It has no extension, since `oj test` refuses a folder with one that it does not know.
    fn checker_path(&self) -> PathBuf {
        self.dir.join("check")
    }

    /// Writes each input with its answers, and any `checker`, unless one of the files exists.
    fn write<P: Problem>(
        &self,
        problem: &P,
        inputs: &[&[P::Case]],
        checker: Option<&str>,
    ) -> Result<()> {
        let (prefix, answer_extension) = match self.layout {
            FileNames::Oj => ("case-", "out"),
            FileNames::Kattis => ("", "ans"),
        };
        let paths = |number: usize| {
            ["in", answer_extension].map(|end| self.dir.join(format!("{prefix}{number:02}.{end}")))
        };
        for path in (1..=inputs.len()).flat_map(paths).chain(checker.map(|_| self.checker_path())) {
            ensure!(
                path.symlink_metadata().is_err(),
                "{} exists, so nothing was written",
                path.display()
            );
        }
        let answers =
            inputs.iter().map(|cases| cases.iter().map(|case| problem.answer(case)).collect());
        let answers: Vec<String> = answers.collect::<Result<_>>()?;
        std::fs::create_dir_all(&self.dir)
            .with_context(|| format!("cannot make {}", self.dir.display()))?;
        for ((cases, answers), number) in inputs.iter().zip(answers).zip(1..) {
            let [input, answer] = paths(number);
            case::create([(&input, &problem.input(cases)), (&answer, answers.as_bytes())])
                .with_context(|| format!("cannot write {}", input.display()))?;
        }
        checker.map_or(Ok(()), |script| checker::create(&self.checker_path(), script))
    }
}

/// For each of `levels`, the known mistakes that it is the first to catch.
fn catches(grids: &Grids, levels: &[Level]) -> Vec<String> {
    let mistakes =
        grids.modelled_question().map_or(Vec::new(), |question| grids.levels.mistakes(question));
    let mut caught = BTreeSet::new();
    let remark = |level: &Level| {
        let is_small = level.case().grid.size().cells() <= MAX_EXPLAINED_CELLS;
        let is_new = |mistake: &&LevelMistake| {
            is_small
                && !caught.contains(mistake.description())
                && mistake.errs_on(level)
                && caught.insert(mistake.description().to_owned())
        };
        let new: Vec<_> = mistakes.iter().filter(is_new).collect();
        match new[..] {
            [] => String::new(),
            [only] => format!("catches a solver that {}", only.description()),
            [first, ..] => {
                format!("catches a solver that {}, and {} more", first.description(), new.len() - 1)
            }
        }
    };
    levels.iter().map(remark).collect()
}

fn board_table(boards: &[Board]) -> String {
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
