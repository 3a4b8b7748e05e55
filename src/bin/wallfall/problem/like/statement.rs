//! What a problem's statement says of its input and output, as flags.

use anyhow::Result;
use wallfall::grid::io::{ReadOptions, Reader};
use wallfall::grid::testing::Role;
use wallfall::grid::{Point, Size};

use crate::grid::check_route::strip_words;
use crate::grid::input::{CellFlags, End, flags_for_marks};
use crate::grid::motion::MotionFlags;
use crate::grid::puzzles::Puzzles;
use crate::grid::review::Reviewer;
use crate::grid::rules::{CostFlag, RuleFlags};
use crate::grid::task::{Print, Task};
use crate::grid::wording::Wording;

#[derive(clap::Args, Clone)]
pub struct Statement {
    /// What the program must print, as for `wallfall grid`
    #[arg(long, value_name = "WHAT", default_value = "distance")]
    pub print: Print,
    #[command(flatten)]
    pub wording: Wording,
    #[command(flatten)]
    pub cells: CellFlags,
    #[command(flatten)]
    pub rules: RuleFlags,
    #[command(flatten)]
    pub cost: CostFlag,
    #[command(flatten)]
    pub motion: MotionFlags,
    /// Whether an input has many grids.
    #[arg(skip)]
    pub batch: bool,
    /// How many lines stand before the rows, once the sample has shown that there are several. In a
    /// narrow grid they could pass for rows.
    #[arg(skip)]
    pub header_lines: Option<u64>,
}

/// What an input means.
pub struct Contents {
    pub grids: Vec<Content>,
    /// Of each grid.
    pub frames: usize,
    pub has_float_weights: bool,
    /// What seem to be marks that no flag names, and the flags that would.
    pub unused_marks: Vec<String>,
    pub flags_for_marks: Option<String>,
}

pub struct Content {
    pub size: Size,
    /// Of each cell, in reading order and a frame after another.
    pub roles: Vec<Role>,
    /// The starts and the goals, with a corner where the flags name none.
    pub ends: [Vec<Point>; 2],
}

impl Content {
    /// Where a cell comes in reading order.
    pub fn place(&self, cell: Point) -> usize {
        cell.row * self.size.columns() + cell.column
    }

    /// At second 0.
    pub fn is_wall(&self, cell: Point) -> bool {
        self.roles[self.place(cell)] == Role::Wall
    }
}

impl Statement {
    /// For an input of so many `frames`.
    pub fn task(&self, frames: usize) -> Result<Task> {
        let rules = self.motion.rules(&self.rules, self.cost, frames)?;
        Task::new(self.print, rules, self.wording.clone())?.with_weights(self.cells.has_weights())
    }

    /// The flags that give the starts, and those that give the goals.
    pub fn ends(&self) -> [&[End]; 2] {
        [&self.cells.starts, &self.cells.goals]
    }

    pub fn departure(&self) -> u32 {
        self.motion.depart.unwrap_or(0)
    }

    pub fn options(&self) -> ReadOptions {
        let mut options =
            self.cells.options().layers(self.motion.layers()).falling(self.rules.fall);
        if let Some(lines) = self.header_lines {
            options = options.layout(self.cells.layout.layout().skip_lines(lines));
        }
        options.many(self.batch).frames(self.motion.frames.is_some())
    }

    /// Gives `each` the grids of `text`, some at a time, with what is asked of them.
    fn read<'t>(
        &self,
        text: &'t str,
        mut each: impl FnMut(&Task, Puzzles<'_>) -> Result<()>,
    ) -> Result<Reader<&'t [u8]>> {
        let (mut reader, departure) = (self.options().reader(text.as_bytes())?, self.departure());
        if reader.is_many() {
            let task = self.task(1)?;
            reader.for_each_run(|run| each(&task, Puzzles::of_run(&run, &departure)))?;
        } else {
            let reading = reader.read_one()?;
            let task = self.task(reading.frames().map_or(1, |frames| frames.len()))?;
            each(&task, Puzzles::of_reading(&reading, &reading.layers(), &departure))?;
        }
        Ok(reader)
    }

    /// What `text` means, and the reader that has notes on it.
    pub fn contents<'t>(&self, text: &'t str) -> Result<(Contents, Reader<&'t [u8]>)> {
        let (mut grids, mut has_float_weights) = (Vec::new(), false);
        let reader = self.read(text, |task, puzzles| {
            has_float_weights |= puzzles.has_float_weights();
            grids.extend((0..puzzles.len()).map(|index| {
                let puzzle = puzzles.get(&task.rules, index);
                let ends = [puzzle.starts.into_owned(), puzzle.goals.into_owned()];
                Content { size: puzzles.size(), roles: puzzles.roles(index), ends }
            }));
            Ok(())
        })?;
        let (start, goal) = reader.unused_marks();
        let contents = Contents {
            frames: grids.first().map_or(1, |grid| grid.roles.len() / grid.size.cells()),
            grids,
            has_float_weights,
            unused_marks: start.into_iter().chain(goal).map(String::from).collect(),
            flags_for_marks: flags_for_marks(&reader),
        };
        Ok((contents, reader))
    }

    /// The right output for `text`, with the routes of `claim` wherever those are best ones.
    pub fn output_like(&self, text: &str, mut claim: &str) -> Result<String> {
        let mut output = String::new();
        self.read(text, |task, puzzles| {
            let Some(template) = task.route_template() else {
                return task.text(puzzles).map(|answers| output += &answers);
            };
            for index in 0..puzzles.len() {
                let review =
                    Reviewer::new(task, puzzles, index)?.review(&template, claim, !self.batch)?;
                claim = strip_words(claim, &review.answer).unwrap_or_default();
                output += &review.answer;
            }
            Ok(())
        })?;
        Ok(output)
    }
}
