//! The answer about a grid that came alone, with its pictures and its notes.

use std::io::Write;
use std::path::Path;

use anyhow::{Result, ensure};
use wallfall::grid::io::Reading;

use super::answer::{Answer, Lists, Puzzle, Solver};
use super::question::Question;
use super::terminal;
use crate::io::output::{Content, Output};
use crate::io::report;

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
pub fn answer(question: &Question, reading: &Reading, mut outputs: Outputs) -> Result<()> {
    let grid = &reading.grid;
    let [starts, goals] =
        &question.ends(grid.size(), [reading.starts.clone(), reading.goals.clone()]);
    let (puzzle, mut solver) =
        (Puzzle { grid, starts, goals }, Solver::new(question, grid.size())?);
    note_walls(question, puzzle, outputs.svg.is_some());

    if let Some(svg) = &mut outputs.svg {
        let picture = solver.svg(puzzle)?;
        svg.write_all(picture.as_bytes())
            .or_else(|error| report::unless_closed_pipe(error.into()))?;
    }
    if let Some(output) = &mut outputs.answer {
        let written = match solver.answer(puzzle)? {
            answer if outputs.as_array => answer.write_array(output).map_err(Into::into),
            Answer::Picture(picture) => terminal::print(&picture, output),
            Answer::Route([]) => {
                match puzzle.goals {
                    [goal] => report::note(format_args!("there is no route to {goal}")),
                    _ => report::note("there is no route to any goal"),
                }
                Ok(())
            }
            answer => answer.write_text(Lists::ItemToALine, output).map_err(Into::into),
        };
        written.or_else(report::unless_closed_pipe)?;
    }
    Output::commit_all([outputs.svg, outputs.answer].into_iter().flatten())
}

/// A wall on a start or a goal is no error, but it is seldom what was meant.
fn note_walls(question: &Question, Puzzle { grid, starts, goals }: Puzzle, draws: bool) {
    let starts_matter = draws || question.print.uses_starts();
    let goals_matter = (draws || question.print.uses_goals()) && !question.rules.falls();
    for (name, points, matter) in [("start", starts, starts_matter), ("goal", goals, goals_matter)]
    {
        for point in points.iter().filter(|&&point| matter && !grid.is_free(point)) {
            report::note(format_args!(
                "the {name} {point} is a wall; choose one with --{name} R,C"
            ));
        }
    }
}
