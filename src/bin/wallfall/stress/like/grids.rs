//! A grid problem, as `stress` needs to know it.

use std::num::NonZeroUsize;
use std::path::Path;

use anyhow::{Context, Result};
use wallfall::grid::testing::{self, Case, Domain, Mistake};
use wallfall::grid::{Cost, Question};

use super::header;
use super::spelling::Spelling;
use super::statement::{Statement, printed, puzzle};
use crate::grid::input::explain;
use crate::grid::task::{Print, Task};
use crate::io::input::Input;
use crate::io::report::{self, quoted};
use crate::stress::problem::{Answer, Model, Problem, normalized};

/// The most rows, and columns, of a grid that is drawn.
const MAX_DRAWN: usize = 38;
/// A pattern in fewer answers than this may be chance.
const MIN_PATTERN: usize = 5;

pub struct Grids {
    pub(super) statement: Statement,
    pub(super) question: Task,
    pub(super) spelling: Spelling,
    pub(super) domain: Domain,
    /// Flags that would name the sample's marks, if it seems to have some that are unnamed.
    pub(super) flags_for_marks: Option<String>,
}

/// A caption, and what to draw in each cell, in reading order.
type Drawing = (String, Vec<String>);

impl Grids {
    fn route(&self, case: &Case) -> Option<Drawing> {
        let route = self.question.route(puzzle(case)).ok()?;
        let puzzle = puzzle(case).get(&self.question.rules, 0);
        let picture = self.question.picture(&puzzle, &route);
        let ascii = picture.ascii(NonZeroUsize::MIN, NonZeroUsize::MIN);
        let lead = if picture.route.is_empty() { "There is" } else { "A right route takes" };
        let cells = ascii.lines().flat_map(str::chars).map(String::from).collect();
        Some((format!("{lead} {}", picture.caption()), cells))
    }

    /// The numbers behind a count of regions or of cells.
    fn matrix(&self, case: &Case) -> Option<Drawing> {
        let (caption, print) = match self.question.print {
            Print::Answer(Question::Regions) | Print::Components => {
                ("The regions", Print::Answer(Question::Labels))
            }
            Print::Answer(Question::Reach) => (
                "The distances of the cells that can be reached",
                Print::Answer(Question::Distances),
            ),
            _ => return None,
        };
        let numbers = Task { print, ..self.question.clone() }.text(puzzle(case)).ok()?;
        let cell = |(at, number)| match number {
            _ if !case.grid.is_free(at) => "#".into(),
            "-1" => ".".into(),
            _ => number.into(),
        };
        Some((
            caption.into(),
            case.grid.size().points().zip(numbers.split_whitespace()).map(cell).collect(),
        ))
    }
}

impl Problem for Grids {
    type Case = Case;

    const NOUN: &str = "grid";
    const HEADING: &str = "Input";
    const TARGETED: &str = "targeted";
    /// Statements seldom allow many more.
    const BATCH: u64 = 20;

    fn targeted(&self) -> Vec<Case> {
        self.domain.targeted()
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

    fn own_input(&self, input: &[u8]) -> Vec<u8> {
        header::joined(input, self.statement.extra_lines)
    }

    fn advice_on_inputs(&self) -> Option<String> {
        Some(match &self.flags_for_marks {
            Some(flags) => format!("the inputs lack the sample's marks unless you give {flags}"),
            None => "--solvable and --sides narrow the inputs".into(),
        })
    }

    fn mistakes(&self) -> Vec<Model<'_, Case>> {
        let question = match self.question.print {
            Print::Answer(Question::Distance) if self.question.rules.cost() == Cost::Moves => {
                testing::Question::Distance
            }
            Print::Answer(Question::Reachable) => testing::Question::Reachable,
            Print::Answer(Question::Reach) => testing::Question::Reach,
            Print::Answer(Question::Regions) => testing::Question::Regions,
            Print::Components => testing::Question::RegionSizes,
            _ => return Vec::new(),
        };
        let model = |mistake: Mistake| Model {
            description: mistake.description().into(),
            output: Box::new(move |case: &Case| {
                let lines: String =
                    mistake.answer(case).iter().map(|number| format!("{number}\n")).collect();
                normalized(self.statement.reword(&lines))
            }),
        };
        Mistake::all(&self.question.rules, question).into_iter().map(model).collect()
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
        let size = case.grid.size();
        if size.rows().max(size.columns()) > MAX_DRAWN {
            return None;
        }
        let (caption, cells) = if self.question.print.question().uses_goals() {
            self.route(case)?
        } else {
            self.matrix(case)?
        };
        let width = cells.iter().map(String::len).max()?;
        let line = |row: &[String]| -> String {
            row.iter().map(|cell| format!(" {cell:>width$}")).collect()
        };
        let rows = cells.chunks(size.columns());
        Some(rows.fold(format!("{caption}:"), |text, row| format!("{text}\n {}", line(row))))
    }

    fn advice(&self, wrong: &Answer<Case>, all: &[Answer<Case>]) -> Option<String> {
        if self.question.print != Print::Answer(Question::Distance) {
            return None;
        }
        let (none, output) = (normalized(self.statement.reword("-1\n")), wrong.output.as_ref()?);
        let (unsolvable, solvable): (Vec<_>, Vec<_>) =
            all.iter().partition(|answer| self.domain.distance(&answer.case).is_none());
        if wrong.expected == none && unsolvable.iter().any(|answer| answer.case == wrong.case) {
            let is_all_right =
                solvable.len() >= MIN_PATTERN && solvable.iter().all(|answer| answer.is_right());
            let is_its_word = unsolvable.iter().all(|answer| answer.output == wrong.output);
            let flag =
                if is_its_word { format!("--none {} or ", quoted(output)) } else { String::new() };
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
