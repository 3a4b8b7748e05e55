//! Joins the answers about one grid, or about runs of many, into one text or one array.

use std::any::Any;
use std::io::Write;

use anyhow::{Context, Result, anyhow, bail};
use wallfall::grid::{Grids, Query, RulesError, Size};
use wallfall::npy::ArrayWriter;

use super::answer::Text;
use super::answers::{Answers, match_answers};
use super::number::Number;
use super::puzzles::{Puzzle, Puzzles};
use super::route_array::RouteArray;
use super::task::Task;
use crate::io::output::Output;
use crate::io::report;
use crate::io::sink::Sink;

/// The answers about some grids, in buffers that a thread reuses.
#[derive(Default)]
pub struct Part {
    grids: u64,
    size: Option<Size>,
    answers: Answers,
    text: Vec<u8>,
    has_free_start: bool,
    /// Why the grid after these has no answer.
    fault: Option<anyhow::Error>,
}

/// How many grids an input has.
#[derive(Clone, Copy)]
pub enum Count {
    /// One, so that an array has no first axis.
    Lone,
    Known(u64, Size),
    Unknown,
}

impl Part {
    /// Answers `puzzles`, or those of them that come before a fault.
    pub fn answer(
        &mut self,
        task: &Task,
        puzzles: Puzzles<'_>,
        as_array: bool,
        overflow: Option<&mut dyn Write>,
    ) {
        self.text.clear();
        self.size = Some(puzzles.size());
        self.has_free_start = puzzles.is_lone() || has_free_start(task, puzzles);
        self.fault = None;
        let mut grids = puzzles.len();
        while let Err(error) = task.ask(puzzles, grids, &mut self.answers) {
            grids = if let RulesError::Cell { grid, .. } = error { grid } else { 0 };
            self.fault = Some(without_grid_number(error));
            if grids == 0 {
                break;
            }
        }
        self.grids = grids as u64;
        if grids > 0 && !as_array {
            let mut text = Text { bytes: &mut self.text, overflow: overflow.map(|out| out as _) };
            if let Err(error) = task.write(puzzles, &self.answers, &mut text) {
                (self.grids, self.fault) = (0, Some(error));
            }
        }
    }

    /// Fails if a grid has no answer.
    pub fn take_fault(&mut self) -> Result<()> {
        self.fault.take().map_or(Ok(()), Err)
    }

    /// Whether it answers one grid with no route.
    pub fn has_no_route(&self) -> bool {
        matches!(&self.answers, Answers::Routes(routes) if routes.iter().eq([None]))
    }
}

/// The library counts the grids of a query from 0, which need not be those of the input.
pub fn without_grid_number(error: RulesError) -> anyhow::Error {
    match error {
        RulesError::Cell { cell, fault, .. } => anyhow!("cell {cell}: {fault}"),
        other => other.into(),
    }
}

/// A start that is a wall in every grid is no error, but it is seldom what was meant.
fn has_free_start(task: &Task, puzzles: Puzzles<'_>) -> bool {
    let mut all = (0..puzzles.len()).map(|index| puzzles.without_marks().get(&task.rules, index));
    !task.print.question().uses_starts()
        || all.any(|Puzzle { grid, starts, .. }| {
            let are_marked = starts.is_empty();
            are_marked || starts.iter().any(|&at| grid.is_free(at))
        })
}

pub struct Printer<'a> {
    task: &'a Task,
    count: Count,
    destination: Destination,
    grids: u64,
    has_free_start: bool,
}

enum Destination {
    Text(Output),
    /// The header of an array waits for the first answers, which have its type and its shape. It then
    /// takes the output.
    Waiting(Option<Output>),
    Numbers(Box<dyn Array>, Size),
    Routes(RouteArray, Output),
}

impl<'a> Printer<'a> {
    pub fn new(task: &'a Task, output: Output, as_array: bool, count: Count) -> Self {
        let destination =
            if as_array { Destination::Waiting(Some(output)) } else { Destination::Text(output) };
        Self { task, count, destination, grids: 0, has_free_start: false }
    }

    /// Begins an array of such `answers` about grids of this size, unless that has been done.
    fn begin_array(&mut self, answers: &Answers, size: Size) -> Result<()> {
        let Destination::Waiting(waiting) = &mut self.destination else { return Ok(()) };
        let output = waiting.take().expect("it waits only once");
        let matrix = [size.rows() as u64, size.columns() as u64];
        let inner = if self.task.print.is_block() { &matrix[..] } else { &[] };
        self.destination = match_answers!(answers,
            numbers => Destination::Numbers(new_array(numbers, output, self.count, inner)?, size),
            _ => Destination::Routes(RouteArray::new(), output),
        );
        Ok(())
    }

    /// Gives back the output, with all written to it.
    pub fn finish(mut self) -> Result<Output> {
        if self.grids > 0 && !self.has_free_start {
            report::note("the start is a wall in every grid; see --start, --open and --wall");
        }
        if let Destination::Waiting(_) = self.destination {
            let size = if let Count::Known(_, size) = self.count { size } else { Size::new(1, 1)? };
            let no_grids = Query::new(Grids::from_bits(size, &[])?);
            self.count = Count::Known(0, size);
            self.begin_array(
                &Answers::none(
                    self.task.print.question().answer_type(&self.task.rules, &no_grids)?,
                ),
                size,
            )?;
        }
        Ok(match self.destination {
            Destination::Text(output) => output,
            Destination::Numbers(array, _) => array.finish()?,
            Destination::Routes(routes, mut output) => {
                routes.write_to(&mut output, matches!(self.count, Count::Lone))?;
                output
            }
            Destination::Waiting(_) => unreachable!("the array has begun"),
        })
    }

    fn write(&mut self, part: &Part, size: Size) -> Result<()> {
        let (number, is_block) = (self.grids + 1, self.task.print.is_block());
        self.begin_array(&part.answers, size)?;
        match (&mut self.destination, &part.answers) {
            (Destination::Numbers(_, first), _) if is_block && size != *first => bail!(
                "grid {number} is {size}, and those before it {first}; an array has one size, so write text"
            ),
            (Destination::Numbers(array, _), answers) => {
                array
                    .write(answers, self.task.wording.plus)
                    .with_context(|| format!("grid {number}"))?;
            }
            (Destination::Routes(array, _), Answers::Routes(routes)) => {
                array.extend(routes).context("cannot keep the routes in a temporary file")?;
            }
            _ => {
                let follows_blank_line = is_block && !matches!(self.count, Count::Lone);
                let skipped = usize::from(follows_blank_line && number == 1);
                self.output().write_all(&part.text[skipped..])?;
            }
        }
        Ok(())
    }
}

impl Sink for Printer<'_> {
    type Part = Part;

    fn deliver(&mut self, part: &Part) -> Result<()> {
        if let (Some(size), 1..) = (part.size, part.grids) {
            self.write(part, size)?;
        }
        self.grids += part.grids;
        self.has_free_start |= part.has_free_start;
        part.fault.as_ref().map_or(Ok(()), |fault| bail!("grid {}: {fault:#}", self.grids + 1))
    }

    fn output(&mut self) -> &mut Output {
        match &mut self.destination {
            Destination::Text(output) | Destination::Routes(_, output) => output,
            Destination::Waiting(output) => {
                output.as_mut().expect("an array that fails to begin ends the run")
            }
            Destination::Numbers(array, _) => array.output(),
        }
    }
}

/// An array of numbers of any type.
trait Array: Send {
    fn write(&mut self, answers: &Answers, plus: i32) -> Result<()>;
    fn output(&mut self) -> &mut Output;
    fn finish(self: Box<Self>) -> Result<Output>;
}

fn new_array<T: Number>(
    _like: &[T],
    output: Output,
    count: Count,
    inner: &[u64],
) -> Result<Box<dyn Array>> {
    Ok(Box::new(match count {
        Count::Lone => ArrayWriter::<_, T>::new(output, inner)?,
        Count::Known(grids, _) => ArrayWriter::new(output, &[&[grids], inner].concat())?,
        Count::Unknown => ArrayWriter::growing(output, inner)?,
    }))
}

impl<T: Number> Array for ArrayWriter<Output, T> {
    fn write(&mut self, answers: &Answers, plus: i32) -> Result<()> {
        let numbers: &dyn Any = match_answers!(answers, numbers => numbers, routes => routes);
        let numbers: &Vec<T> = numbers.downcast_ref().context(
            "some grids have integer weights and others have not; an array has one type, so write text",
        )?;
        if plus == 0 {
            return Ok(self.write(numbers)?);
        }
        let sums: Option<Vec<T>> = numbers.iter().map(|number| number.plus(plus)).collect();
        Ok(self.write(&sums.context("with --plus, a distance does not fit in int32")?)?)
    }

    fn output(&mut self) -> &mut Output {
        self.get_mut()
    }

    fn finish(self: Box<Self>) -> Result<Output> {
        Ok(ArrayWriter::finish(*self)?)
    }
}
