//! What a problem's statement says of its input and output, as flags.

use std::io::Cursor;

use anyhow::Result;
use clap::ValueEnum;
use wallfall::grid::io::{ReadError, Reader, Reading};
use wallfall::grid::testing::Case;
use wallfall::grid::{Ends, Moves};

use super::header;
use crate::grid::input::CellFlags;
use crate::grid::puzzles::Puzzles;
use crate::grid::rules::{self, CostFlag, RuleFlags};
use crate::grid::task::{Print, Task, Wording};

#[derive(clap::Args, Clone)]
pub struct Statement {
    #[command(flatten)]
    pub cells: CellFlags,
    #[command(flatten)]
    pub rules: RuleFlags,
    #[command(flatten)]
    pub cost: CostFlag,
    /// What the program must print, as for `wallfall grid`
    #[arg(long, value_name = "WHAT", default_value = "distance")]
    pub print: Print,
    /// Add N to a distance; 1 counts the cells of a route, not its moves
    #[arg(long, value_name = "N", default_value_t = 0, allow_negative_numbers = true)]
    pub plus: i32,
    /// What the program prints if there is no route [default: -1]
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true)]
    pub none: Option<String>,
    /// Whether an input has many grids.
    #[arg(skip)]
    pub batch: bool,
    /// How many lines of numbers stand between the size line and the rows.
    #[arg(skip)]
    pub extra_lines: usize,
}

impl Statement {
    pub fn question(&self) -> Result<Task> {
        let wording = Wording { plus: self.plus, none: self.none.clone(), answer: None };
        Ok(Task { wording: Wording::default(), ..self.task(wording)? })
    }

    pub fn task(&self, wording: Wording) -> Result<Task> {
        Task::new(self.print, rules::build(self.rules.builder().cost(self.cost.cost))?, wording)
    }

    fn prints_distances(&self) -> bool {
        matches!(self.print, Print::Answer(question) if question.is_total())
    }

    /// The grids of an input, with the ends that the flags name, and no others.
    pub fn read(&self, text: &[u8]) -> Result<Vec<Case>, ReadError> {
        cases(&mut self.reader(text)?)
    }

    pub fn reader(&self, text: &[u8]) -> Result<Reader<Cursor<Vec<u8>>>, ReadError> {
        let text = header::joined(text, self.extra_lines);
        self.cells.options().many(self.batch).reader(Cursor::new(text))
    }

    /// `case` with the corners for any ends that the question needs and it lacks.
    pub fn with_corners(&self, question: &Task, case: &Case) -> Case {
        let Case { grid, starts, goals } = case.clone();
        let puzzle = Puzzles::one(&grid, &starts, &goals).get(&question.rules, 0);
        let (starts, goals) = (puzzle.starts.into_owned(), puzzle.goals.into_owned());
        let starts = if self.print.question().uses_starts() { starts } else { case.starts.clone() };
        Case {
            grid,
            starts,
            goals: if self.print.question().uses_goals() { goals } else { case.goals.clone() },
        }
    }

    /// What `wallfall grid` has `printed`, with `--plus` and `--none` applied.
    pub fn reword(&self, printed: &str) -> String {
        if let (Some(none), "") = (&self.none, printed) {
            return format!("{none}\n");
        }
        if !self.prints_distances() {
            return printed.into();
        }
        let reword = |number: &str| match (number.parse::<i64>(), number.parse::<f64>()) {
            (Ok(-1), _) => self.none.as_deref().unwrap_or(number).into(),
            (Ok(moves), _) => (moves + i64::from(self.plus)).to_string(),
            (_, Ok(length)) => format!("{:.8}", length + f64::from(self.plus)),
            _ => number.into(),
        };
        printed
            .lines()
            .map(|line| line.split(' ').map(reword).collect::<Vec<_>>().join(" ") + "\n")
            .collect()
    }

    /// The arguments that make `wallfall` answer an input, but for `--plus` and `--none`.
    pub fn arguments(&self) -> Vec<String> {
        let Self { cells, rules, .. } = self;
        let pairs = |moves: &Moves| {
            let pairs = moves.vectors().iter().map(|(down, right)| format!("{down},{right}"));
            pairs.collect::<Vec<_>>().join(" ")
        };
        let mut words = vec![
            "grid".into(),
            format!("--print={}", name(&self.print)),
            format!("--cost={}", self.cost.cost),
        ];
        words.extend(cells.open.iter().map(|value| format!("--open={value}")));
        words.extend(cells.wall.iter().map(|value| format!("--wall={value}")));
        words.extend(cells.starts.iter().map(|start| format!("--start={start}")));
        words.extend(cells.goals.iter().map(|goal| format!("--goal={goal}")));
        words.extend(rules.moves.iter().map(|moves| format!("--moves={}", pairs(moves))));
        words.extend(rules.diagonals.map(|rule| format!("--diagonals={rule}")));
        words.extend(rules.fall.then(|| "--fall".into()));
        words.extend(self.batch.then(|| "--batch".into()));
        words
    }
}

pub fn cases(reader: &mut Reader<Cursor<Vec<u8>>>) -> Result<Vec<Case>, ReadError> {
    if !reader.is_many() {
        let Reading { grid, starts, goals, .. } = reader.read_one()?;
        return Ok(vec![Case { grid, starts, goals }]);
    }
    let mut cases = Vec::new();
    reader.for_each_run(|run| {
        cases.extend((0..run.walls.len()).map(|index| {
            let cells = |ends: Option<Ends<'_>>| {
                ends.map_or(Vec::new(), |ends| ends.cells(index).collect())
            };
            Case { grid: run.walls.grid(index), starts: cells(run.starts), goals: cells(run.goals) }
        }));
        Ok::<_, ReadError>(())
    })?;
    Ok(cases)
}

/// What `wallfall grid` prints.
pub fn printed(question: &Task, case: &Case) -> Result<String> {
    question.text(puzzle(case))
}

pub fn puzzle(Case { grid, starts, goals }: &Case) -> Puzzles<'_> {
    Puzzles::one(grid, starts, goals)
}

/// As it is given on the command line.
pub fn name(value: &impl ValueEnum) -> String {
    value.to_possible_value().expect("every value has a name").get_name().into()
}
