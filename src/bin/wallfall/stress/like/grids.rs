//! A grid problem, as `stress` needs to know it.

use std::num::NonZeroUsize;
use std::path::Path;

use anyhow::{Context, Result};
use wallfall::grid::testing::{self, Case, Domain, Mistake};

use super::spelling::Spelling;
use super::statement::{Statement, printed, puzzle};
use crate::grid::answer::Solver;
use crate::grid::input::explain;
use crate::grid::question::{Cost, Print, Question};
use crate::io::input::Input;
use crate::io::report;
use crate::stress::problem::{Answer, Model, Problem, normalized};
use crate::stress::program::quoted;

/// The most rows, and columns, of a grid that is drawn.
const MAX_DRAWN: usize = 38;
/// A pattern in fewer answers than this may be chance.
const MIN_PATTERN: usize = 5;

pub struct Grids {
    pub(super) statement: Statement,
    pub(super) question: Question,
    pub(super) spelling: Spelling,
    pub(super) domain: Domain,
}

impl Problem for Grids {
    type Case = Case;

    const NOUN: &str = "grid";
    const HEADING: &str = "Input";
    /// Statements seldom allow many more.
    const BATCH: u64 = 20;

    fn telling(&self) -> Vec<Case> {
        self.domain.telling()
    }

    fn random(&self, seed: u64, index: u64) -> Case {
        self.domain.random(seed, index)
    }

    fn load(&self, path: &Path) -> Result<Vec<Case>> {
        let input = Input::new(Some(path), "");
        let text = std::fs::read(path).with_context(|| format!("cannot read {}", input.name()))?;
        let read = self.statement.read(&text).map_err(|error| explain(input, error))?;
        let cases: Vec<_> = read.iter().filter_map(|case| self.domain.admit(case)).collect();
        if cases.len() < read.len() {
            report::note(format_args!(
                "{}: skipped a grid that the flags do not allow",
                input.name()
            ));
        }
        Ok(cases)
    }

    fn shrink(&self, case: Case, fails: impl FnMut(&Case) -> bool) -> Case {
        self.domain.shrink(case, fails)
    }

    fn input(&self, cases: &[Case]) -> Vec<u8> {
        self.spelling.write(cases).into_bytes()
    }

    fn answer(&self, case: &Case) -> Result<String> {
        Ok(self.statement.reword(&printed(&self.question, case)?))
    }

    fn own_arguments(&self) -> Vec<String> {
        self.statement.arguments()
    }

    fn mistakes(&self) -> Vec<Model<'_, Case>> {
        let question = match self.question.print {
            Print::Distance if self.question.cost == Cost::Moves => testing::Question::Distance,
            Print::Reachable => testing::Question::Reachable,
            Print::Reach => testing::Question::Reach,
            Print::Regions => testing::Question::Regions,
            Print::Components => testing::Question::RegionSizes,
            _ => return Vec::new(),
        };
        let model = |mistake: Mistake| Model {
            habit: mistake.habit().into(),
            output: Box::new(move |case: &Case| {
                let lines: String =
                    mistake.answer(case).iter().map(|number| format!("{number}\n")).collect();
                normalized(self.statement.reword(&lines))
            }),
        };
        Mistake::all(self.domain.rules(), question).into_iter().map(model).collect()
    }

    fn label(&self, case: &Case) -> String {
        match case.walls().count() {
            1 => format!("{}, 1 wall", case.grid.size()),
            walls => format!("{}, {walls} walls", case.grid.size()),
        }
    }

    fn json_field(&self, cases: &[Case]) -> (&'static str, String) {
        ("input", self.spelling.write(cases))
    }

    fn shrinking(&self, original: &Case, shrunk: &Case) -> String {
        let kinds = match shrunk.walls().count() {
            1..=Domain::MAX_SHRUNK_WALLS => "row, column or wall",
            _ => "row or column",
        };
        let (before, after) = (self.label(original), self.label(shrunk));
        let change = if original == shrunk {
            format!("It is {after}")
        } else {
            format!("Shrunk from {before} to {after}")
        };
        format!("{change}; no single {kinds} can be removed.")
    }

    /// With a right route, or with the regions numbered.
    fn picture(&self, case: &Case) -> Option<String> {
        let (print, size) = (self.question.print, case.grid.size());
        if size.rows().max(size.columns()) > MAX_DRAWN {
            return None;
        }
        let (caption, rows): (_, Vec<Vec<String>>) = if print.uses_goals() {
            let mut solver = Solver::new(&self.question, size).ok()?;
            let picture = solver.picture(puzzle(case)).ok()?;
            let ascii = picture.ascii(NonZeroUsize::MIN, NonZeroUsize::MIN);
            let lead = if picture.route.is_empty() { "There is" } else { "A right route takes" };
            let rows = ascii.lines().map(|row| row.chars().map(String::from).collect()).collect();
            (format!("{lead} {}", picture.caption()), rows)
        } else {
            let (caption, print, blank) = match print {
                Print::Regions | Print::Components => ("The regions", Print::Labels, "0"),
                Print::Reach => {
                    ("The distances of the cells that can be reached", Print::Distances, "-1")
                }
                _ => return None,
            };
            let matrix = printed(&Question { print, ..self.question.clone() }, case).ok()?;
            let cell = |at: (usize, usize), number: &str| match number == blank {
                true if case.grid.is_free(at.into()) => ".".into(),
                true => "#".into(),
                false => number.to_owned(),
            };
            let row = |(row, line): (usize, &str)| {
                line.split(' ')
                    .enumerate()
                    .map(|(column, number)| cell((row, column), number))
                    .collect()
            };
            (caption.into(), matrix.lines().enumerate().map(row).collect())
        };
        let width = rows.iter().flatten().map(String::len).max()?;
        let line = |row: &Vec<String>| {
            row.iter().map(|cell| format!(" {cell:>width$}")).collect::<String>()
        };
        Some(rows.iter().fold(format!("{caption}:"), |text, row| format!("{text}\n {}", line(row))))
    }

    fn advice(&self, wrong: &Answer<Case>, all: &[Answer<Case>]) -> Option<String> {
        if self.question.print != Print::Distance {
            return None;
        }
        let (none, output) = (normalized(self.statement.reword("-1\n")), wrong.output.as_ref()?);
        let (unsolvable, solvable): (Vec<_>, Vec<_>) =
            all.iter().partition(|answer| self.domain.distance(&answer.case).is_none());
        if wrong.expected == none && unsolvable.iter().any(|answer| answer.case == wrong.case) {
            let is_all_right =
                solvable.len() >= MIN_PATTERN && solvable.iter().all(|answer| answer.is_right());
            let is_its_word = unsolvable.iter().all(|answer| answer.output == wrong.output);
            let flag = if is_its_word {
                format!("--none {} or ", quoted(output.as_ref()))
            } else {
                String::new()
            };
            return is_all_right.then(|| format!("It is wrong only where there is no route. If the problem allows that, add {flag}--solvable."));
        }
        let excess = |answer: &Answer<Case>| {
            let (output, expected) =
                (answer.output.as_ref().filter(|&output| *output != none)?, &answer.expected);
            output.parse::<i64>().ok()?.checked_sub(expected.parse().ok()?)
        };
        let off_by = excess(wrong)?;
        let mut mistaken = solvable.iter().filter(|answer| !answer.is_right());
        if solvable.len() >= MIN_PATTERN
            && solvable.iter().all(|answer| excess(answer) == Some(off_by))
        {
            let plus = off_by.saturating_add(self.statement.plus.into());
            Some(format!(
                "Every distance is off by {off_by:+}, as when cells are counted for moves or moves for cells. If it counts as the problem does, give --plus {plus}."
            ))
        } else if mistaken.clone().count() >= MIN_PATTERN
            && mistaken.all(|answer| excess(answer) > Some(0))
        {
            Some("It finds a route whenever there is one, but some are too long, as when a search is not breadth-first.".into())
        } else {
            None
        }
    }
}
