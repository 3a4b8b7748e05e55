//! What only a grid that came alone gets: pictures, and notes on its ends.

use std::io::Write;
use std::path::Path;

use anyhow::{Result, ensure};
use wallfall::grid::{Question, Rules, Searcher};

use super::printer::{Count, Part, Printer};
use super::puzzles::{Puzzle, Puzzles};
use super::task::{Print, Task};
use super::terminal;
use crate::io::output::{Content, Output};
use crate::io::report;
use crate::io::sink::Sink;

/// Where an answer goes, and any picture beside it.
pub struct Outputs {
    /// `None` if the picture takes its place.
    answer: Option<Output>,
    as_array: bool,
    svg: Option<Output>,
}

impl Outputs {
    pub fn open(answer: Option<&Path>, as_array: bool, svg: Option<&Path>) -> Result<Self> {
        let is_stdout = |path: &Path| path == "-";
        let gives_way = answer.is_none_or(is_stdout) && svg.is_some_and(is_stdout);
        let content = if as_array { Content::Npy } else { Content::Text };
        let answer = (!gives_way).then(|| Output::open(answer, content)).transpose()?;
        let svg = svg.map(|path| Output::open(Some(path), Content::Svg)).transpose()?;
        if let (Some(answer), Some(svg)) = (&answer, &svg) {
            ensure!(!answer.collides_with(svg), "--svg and the answer would go to the same file");
        }
        Ok(Self { answer, as_array, svg })
    }
}

/// No file is replaced unless both the answer and the picture are whole.
pub fn answer(task: &Task, puzzles: Puzzles<'_>, outputs: Outputs) -> Result<()> {
    let Outputs { answer, as_array, mut svg } = outputs;
    if task.rules.motion().has_fixed_walls() || puzzles.departure() == 0 {
        note_walls(task, &puzzles.get(&task.rules, 0), svg.is_some());
    }
    if let Some(svg) = &mut svg {
        let picture = draw(task, puzzles)?;
        svg.write_all(picture.as_bytes())
            .or_else(|error| report::unless_closed_pipe(error.into()))?;
    }
    let answer = match answer.map(|output| print(task, puzzles, output, as_array)).transpose() {
        Ok(answer) => answer,
        Err(error) => report::unless_closed_pipe(error).map(|()| None)?,
    };
    Output::commit_all([svg, answer].into_iter().flatten())
}

fn print(task: &Task, puzzles: Puzzles<'_>, mut output: Output, as_array: bool) -> Result<Output> {
    if task.print == Print::Picture {
        let (puzzle, route) = (puzzles.get_with_layers(&task.rules, 0), task.route(puzzles)?);
        terminal::print(&task.picture(&puzzle, &route), &mut output)?;
        return Ok(output);
    }
    let mut part = Part::default();
    part.answer(task, puzzles, as_array, Some(&mut output));
    if part.has_no_route() && !as_array && task.wording.none.is_none() {
        match &*puzzles.get(&task.rules, 0).goals {
            [goal] => report::note(format_args!("there is no route to {goal}")),
            _ => report::note("there is no route to any goal"),
        }
    }
    part.take_fault()?;
    let mut printer = Printer::new(task, output, as_array, Count::Lone);
    printer.deliver(&part)?;
    printer.finish()
}

/// The grid and a best route, over the moves from the starts if those are what counts.
fn draw(task: &Task, puzzles: Puzzles<'_>) -> Result<String> {
    let (puzzle, route) = (puzzles.get_with_layers(&task.rules, 0), task.route(puzzles)?);
    let picture = task.picture(&puzzle, &route);
    if task.rules.walls_move() || puzzles.has_weights() {
        return Ok(picture.svg(None));
    }
    let counting = Rules::new(task.rules.moves().clone()).with_diagonals(task.rules.diagonals())?;
    let mut searcher = Searcher::new(&counting, puzzles.size())?;
    Ok(picture.svg(Some(searcher.distances(picture.grid, picture.starts)?)))
}

/// A wall on a start or a goal is no error, but it is seldom what was meant.
fn note_walls(task: &Task, Puzzle { grid, starts, goals }: &Puzzle<'_>, draws: bool) {
    let question = if draws { Question::Route } else { task.print.question() };
    let goals_matter = question.uses_goals() && task.rules.motion().has_fixed_walls();
    for (name, points, matter) in
        [("start", starts, question.uses_starts()), ("goal", goals, goals_matter)]
    {
        let mut walls = points.iter().filter(|&&point| matter && !grid.is_free(point));
        // Ends along a side may be many.
        if let Some(point) = walls.next() {
            let others = match walls.count() {
                0 => String::new(),
                more => format!(", as are {more} more"),
            };
            report::note(format_args!(
                "the {name} {point} is a wall{others}; choose one with --{name} R,C"
            ));
        }
    }
}
