//! What only a grid that came alone gets: pictures, and notes on its ends.

use std::io::Write;
use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use wallfall::grid::{Motion, Question};
use wallfall::picture::{SearchPicture, Subject};

use super::printer::{Count, Part, Printer, without_grid_number};
use super::puzzles::{Puzzle, Puzzles};
use super::task::{Print, Task};
use super::terminal;
use crate::io::output::{Content, Output};
use crate::io::report;
use crate::io::sink::Sink;

// The pictures that are asked for, beside the answer. A doc comment would become the help of `grid`.
#[derive(clap::Args)]
pub struct PictureFlags {
    /// Also draw the search to FILE: bfs, dfs, labels, or else the route. With -, to stdout, in place
    /// of the answer unless -o takes that
    #[arg(long, value_name = "FILE")]
    pub svg: Option<PathBuf>,
    /// Animate bfs, dfs or moving walls in the terminal
    #[arg(long, conflicts_with = "scen")]
    pub play: bool,
}

impl PictureFlags {
    pub fn draws(&self) -> bool {
        self.svg.is_some() || self.play
    }

    pub fn check(&self, task: &Task) -> Result<()> {
        let is_animated = matches!(task.print, Print::Bfs | Print::Dfs) || task.rules.walls_move();
        ensure!(!self.play || is_animated, "--play needs --print bfs, --print dfs or moving walls");
        let svg_is_stdout = self.svg.as_deref().is_some_and(is_stdout);
        ensure!(!self.play || !svg_is_stdout, "--play and --svg - cannot both have stdout");
        Ok(())
    }
}

fn is_stdout(path: &Path) -> bool {
    path == "-"
}

/// Where an answer goes, and any picture beside it.
pub struct Outputs {
    /// `None` if a picture takes its place.
    answer: Option<Output>,
    as_array: bool,
    svg: Option<Output>,
    play: bool,
}

impl Outputs {
    pub fn open(
        print: Print,
        answer: Option<&Path>,
        as_array: bool,
        pictures: &PictureFlags,
    ) -> Result<Self> {
        let (svg, play) = (pictures.svg.as_deref(), pictures.play);
        let is_played = play && matches!(print, Print::Picture | Print::Bfs | Print::Dfs);
        let gives_way = answer.is_none_or(is_stdout) && (is_played || svg.is_some_and(is_stdout));
        let content = if as_array { Content::Npy } else { Content::Text };
        let answer = (!gives_way).then(|| Output::open(answer, content)).transpose()?;
        let svg = svg.map(|path| Output::open(Some(path), Content::Svg)).transpose()?;
        if let (Some(answer), Some(svg)) = (&answer, &svg) {
            ensure!(!answer.collides_with(svg), "--svg and the answer would go to the same file");
        }
        if let (true, Some(svg)) = (play, &svg) {
            let stdout = Output::open(None, Content::Text)?;
            ensure!(!svg.collides_with(&stdout), "--svg and --play would go to the same file");
        }
        Ok(Self { answer, as_array, svg, play })
    }
}

/// No file is replaced unless both the answer and the picture are whole.
pub fn answer(task: &Task, puzzles: Puzzles<'_>, outputs: Outputs) -> Result<()> {
    let Outputs { answer, as_array, mut svg, play } = outputs;
    let draws = svg.is_some() || play;
    if task.rules.motion().has_fixed_walls() || puzzles.departure() == 0 {
        let draws_route = draws && subject(task.print) == Subject::Route;
        note_walls(task, &puzzles.without_marks().get(&task.rules, 0), draws_route);
    }
    if draws {
        let picture = search_picture(task, puzzles)?;
        if let Some(svg) = &mut svg {
            svg.write_all(picture.svg()?.as_bytes())
                .or_else(|error| report::unless_closed_pipe(error.into()))?;
        }
        if play {
            terminal::play(&picture, puzzles.size()).or_else(report::unless_closed_pipe)?;
        }
    }
    let answer = match answer.map(|output| print(task, puzzles, output, as_array)).transpose() {
        Ok(answer) => answer,
        Err(error) => report::unless_closed_pipe(error).map(|()| None)?,
    };
    Output::commit_all([svg, answer].into_iter().flatten())
}

fn print(task: &Task, puzzles: Puzzles<'_>, mut output: Output, as_array: bool) -> Result<Output> {
    if task.print == Print::Picture {
        print_picture(task, puzzles, &mut output)?;
        return Ok(output);
    }
    let mut part = Part::default();
    part.answer(task, puzzles, as_array, Some(&mut output));
    if part.has_no_route() && !as_array && task.wording.none.is_none() {
        match &*puzzles.without_marks().get(&task.rules, 0).goals {
            [goal] => report::note(format_args!("there is no route to {goal}")),
            _ => report::note("there is no route to any goal"),
        }
    }
    part.take_fault()?;
    let mut printer = Printer::new(task, output, as_array, Count::Lone);
    printer.deliver(&part)?;
    printer.finish()
}

fn print_picture(task: &Task, puzzles: Puzzles<'_>, output: &mut Output) -> Result<()> {
    // Programs may count on getting one picture of falling walls.
    let stays_still = *task.rules.motion() == Motion::falling() && !output.is_terminal();
    if stays_still {
        report::note("the walls are drawn before they fall; --play shows each second");
    } else if task.rules.walls_move() {
        return terminal::print_frames(&search_picture(task, puzzles)?, puzzles.size(), output);
    }
    let (puzzle, route) =
        (puzzles.get(&task.rules, 0), task.route(puzzles).map_err(without_grid_number)?);
    terminal::print_still(&task.picture(&puzzle, &route), output)
}

fn subject(print: Print) -> Subject {
    match print {
        Print::Bfs => Subject::Bfs,
        Print::Dfs => Subject::Dfs,
        Print::Answer(Question::Labels) => Subject::Labels,
        _ => Subject::Route,
    }
}

fn search_picture<'a>(task: &'a Task, puzzles: Puzzles<'a>) -> Result<SearchPicture<'a>> {
    let subject = subject(task.print);
    if subject == Subject::Route {
        puzzles.refuse_huge_weights(0..1).map_err(without_grid_number)?;
    }
    let query = puzzles.query(subject == Subject::Route);
    SearchPicture::new(subject, &task.rules, query).map_err(without_grid_number)
}

/// A wall on a start or a goal is no error, but it is seldom what was meant.
fn note_walls(task: &Task, Puzzle { grid, starts, goals }: &Puzzle<'_>, draws_route: bool) {
    let question = if draws_route { Question::Route } else { task.print.question() };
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
