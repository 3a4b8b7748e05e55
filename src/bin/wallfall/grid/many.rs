//! The answers about many grids, streamed in input order.

use std::num::NonZeroUsize;

use anyhow::Result;
use wallfall::grid::io::Run;
use wallfall::grid::{Batch, Ends, Grid, Point, RulesError};

use super::answer::{Lists, Puzzle, Solver};
use super::input::Stream;
use super::number::{Number, push_line, push_point};
use super::printer::{Part, Printer};
use super::question::{Cost, Print, Question};
use crate::io::output::OutputFlag;

/// Everything that a run over many grids needs.
pub struct Many<'a> {
    pub question: &'a Question,
    pub stream: Stream,
    pub threads: NonZeroUsize,
    pub output: &'a OutputFlag,
    pub as_array: bool,
}

impl Many<'_> {
    pub fn answer(self) -> Result<()> {
        let (question, is_octile) = (self.question, self.question.cost == Cost::Octile);
        let as_array = self.as_array;
        match question.print {
            Print::Distance if is_octile => self.numbers(|batch, out| batch.octile_lengths(out)),
            Print::Distance => self.numbers(|batch, out| batch.distance(out)),
            Print::Reachable => self.numbers(|batch, out| batch.reachable(out)),
            Print::Reach => self.numbers(|batch, out| batch.reach(out)),
            Print::Regions => self.numbers(|batch, out| batch.regions(out)),
            Print::Diameter => self.numbers(|batch, out| batch.diameter(out)),
            Print::Distances => self.numbers(|batch, out| batch.distances(out)),
            Print::Labels => self.numbers(|batch, out| batch.labels(out)),
            Print::Route => self.stream(|run, Part::<i32> { routes, text, .. }| {
                let batch = run.batch(&question.rules);
                if is_octile { batch.octile_routes(routes) } else { batch.routes(routes) }?;
                for route in routes.iter().filter(|_| !as_array) {
                    push_line(route.unwrap_or_default().iter().copied(), push_point, text);
                }
                Ok(())
            }),
            Print::Picture | Print::Components | Print::Bfs | Print::Dfs => {
                self.stream(|run, Part::<i32> { text, .. }| one_by_one(question, run, text))
            }
        }
    }

    fn numbers<T: Number>(self, ask: fn(&Batch, &mut [T]) -> Result<(), RulesError>) -> Result<()> {
        let (Question { print, rules, .. }, as_array) = (self.question, self.as_array);
        self.stream(|run, Part { numbers, text, .. }| {
            let size = run.walls.size();
            let per_grid = if print.is_matrix() { size.cells() } else { 1 };
            numbers.resize(run.walls.len() * per_grid, T::default());
            ask(&run.batch(rules), numbers)?;
            if as_array {
                return Ok(());
            } else if !print.is_matrix() {
                numbers.iter().for_each(|number| number.push_to(text, b'\n'));
                return Ok(());
            }
            for matrix in numbers.chunks(per_grid) {
                text.push(b'\n');
                for row in matrix.chunks(size.columns()) {
                    push_line(row.iter().copied(), T::push_to, text);
                }
            }
            Ok(())
        })
    }

    /// Runs `work` on every run of grids. Each matrix or picture is to come after a blank line.
    fn stream<T: Number>(
        self,
        work: impl Fn(&Run, &mut Part<T>) -> Result<()> + Sync,
    ) -> Result<()> {
        let (question, print) = (self.question, self.question.print);
        let mut printer = match self.as_array {
            true if print == Print::Route => Printer::of_routes(self.output)?,
            true => Printer::of_array(print, self.output, self.stream.shape())?,
            false => Printer::of_text(print, self.output)?,
        };
        self.stream.map(self.threads, &mut printer, |run, part| {
            part.text.clear();
            (part.grids, part.size) = (run.walls.len() as u64, Some(run.walls.size()));
            part.has_free_start = !print.uses_starts() || has_free_start(question, &run);
            part.fault = work(&run, part).err().map(|error| error.to_string());
        })?;
        printer.commit()
    }
}

/// Each grid of `run`, with its starts and its goals.
fn unpack(question: &Question, run: &Run) -> impl Iterator<Item = (Grid, [Vec<Point>; 2])> {
    (0..run.walls.len()).map(|index| {
        let cells = |ends: Option<Ends>| ends.iter().flat_map(|ends| ends.cells(index)).collect();
        (run.walls.grid(index), question.ends(run.walls.size(), [run.starts, run.goals].map(cells)))
    })
}

fn has_free_start(question: &Question, run: &Run) -> bool {
    unpack(question, run).any(|(grid, [starts, _])| starts.iter().any(|&at| grid.is_free(at)))
}

/// For the answers that a batch does not have.
fn one_by_one(question: &Question, run: &Run, text: &mut Vec<u8>) -> Result<()> {
    let mut solver = Solver::new(question, run.walls.size())?;
    for (grid, [starts, goals]) in unpack(question, run) {
        text.extend((question.print == Print::Picture).then_some(b'\n'));
        let puzzle = Puzzle { grid: &grid, starts: &starts, goals: &goals };
        solver.answer(puzzle)?.write_text(Lists::OnOneLine, text)?;
    }
    Ok(())
}
