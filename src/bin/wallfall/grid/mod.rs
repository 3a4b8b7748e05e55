//! `wallfall grid`: searches one grid of any size, or many.

mod answer;
mod answers;
pub mod check_route;
pub mod help;
pub mod input;
mod margin;
pub mod motion;
mod number;
mod one;
mod printer;
pub mod puzzles;
pub mod review;
mod route_array;
pub mod rules;
mod scenario_maps;
mod scenarios;
mod steps;
pub mod task;
mod terminal;
pub mod wording;

use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::{Result, ensure};
use wallfall::grid::io::Reading;
use wallfall::grid::{Point, Question, Size};

use self::check_route::RouteFile;
use self::input::{GridFlags, Source, Stream, Wanted};
use self::motion::MotionFlags;
use self::one::{Outputs, PictureFlags};
use self::printer::{Count, Printer};
use self::puzzles::Puzzles;
use self::rules::{CostFlag, RuleFlags};
use self::scenarios::{Map, ScenarioFlags};
use self::task::{Print, Task};
use self::wording::Wording;
use crate::flags::Threads;
use crate::io::output::{Content, OutputFlag};
use crate::io::report;

const MORE: &str = "--help has every flag, and examples.";
const EXAMPLES: &str = "\
Examples:
  wallfall grid maze.txt --start S --goal E --print picture
  wallfall grid maze.png --no-margin --svg solved.svg
  wallfall grid maze.txt --print dfs --play
  wallfall grid islands.json --open 1 --print regions
  wallfall grid board.txt --moves knight --goal 7,7 --print route
  wallfall grid fire.txt --start @ --goal edge --spread '*' --none NO
  wallfall grid costs.csv --weights --print route
  wallfall grid levels.npy --print distances -o distances.npy
  wallfall grid city.map --cost octile --scen city.map.scen --check
  wallfall grid city.map --moves 8 --svg city.svg";

#[derive(clap::Args)]
#[command(after_help = MORE, after_long_help = EXAMPLES, mut_args = help::arrange)]
pub struct GridCommand {
    /// What to print. With -o NAME.npy, numbers, matrices and routes are written as an array
    #[arg(long, value_name = "WHAT", default_value = "distance")]
    print: Print,
    #[command(flatten)]
    grids: GridFlags,
    #[command(flatten)]
    rules: RuleFlags,
    #[command(flatten)]
    cost: CostFlag,
    #[command(flatten)]
    motion: MotionFlags,
    #[command(flatten)]
    wording: Wording,
    /// Replay the route in FILE, spelt as --print route, --print moves or --answer has it. Exit 1
    /// unless it is a best one
    #[arg(long, value_name = "FILE", conflicts_with_all = ["scen", "svg", "play", "output"])]
    check_route: Option<PathBuf>,
    /// Wall off the blank margin round a maze, as in a picture; the ends default to its two doors
    #[arg(long, conflicts_with_all = ["scen", "frames"])]
    no_margin: bool,
    #[command(flatten)]
    output: OutputFlag,
    #[command(flatten)]
    pictures: PictureFlags,
    #[command(flatten)]
    scenarios: ScenarioFlags,
    #[command(flatten)]
    threads: Threads,
}

impl GridCommand {
    pub fn run(self) -> Result<ExitCode> {
        let task = self.task(1)?;
        self.pictures.check(&task)?;
        self.scenarios.note_if_unused();
        self.wording.note_unknown_field();
        let has_own_ends = self.scenarios.scen.is_some() || self.no_margin;
        let wanted = Wanted {
            uses_ends: !has_own_ends && self.uses_starts(),
            layers: self.motion.layers().map(|(mark, layer)| (mark.to_owned(), layer)).collect(),
            falling: task.rules.falls(),
            frames: self.motion.frames.is_some(),
            lists_ends: self.no_margin || matches!(self.print, Print::Bfs | Print::Dfs),
        };
        match self.grids.open(&wanted).map_err(|error| self.advise_on_scenarios(error))? {
            Source::One(reading) if self.scenarios.scen.is_some() => {
                self.note_useless_moves(reading.grid.size());
                let map = Map { name: self.grids.file.as_deref(), reading: &reading };
                self.scenarios.run(map, &task, self.threads.get(), &self.output)
            }
            Source::One(reading) => self.answer_one(reading),
            Source::Many(stream) => self.answer_many(&task, stream),
        }
    }

    /// What the flags ask of an input that has so many `frames`, if they go together.
    fn task(&self, frames: usize) -> Result<Task> {
        let rules = self.motion.rules(&self.rules, self.cost, frames)?;
        let grid_is_piped = self.grids.file.as_ref().is_none_or(|file| file == "-");
        if let Some(route) = &self.check_route {
            let is_about_routes = matches!(
                self.print,
                Print::Answer(Question::Distance | Question::Route) | Print::Moves
            );
            ensure!(is_about_routes, "--check-route goes only with --print route or moves");
            ensure!(
                route != "-" || !grid_is_piped,
                "the grid and --check-route cannot both be stdin"
            );
        }
        if let Some(scen) = &self.scenarios.scen {
            ensure!(self.wording.answer.is_none(), "--scen does not go with --answer");
            self.scenarios.check(self.print, &rules)?;
            ensure!(scen != "-" || !grid_is_piped, "the grid and --scen cannot both be stdin");
        }
        ensure!(
            self.wording.none.is_none() || !self.as_array(),
            "--none is text, and an array holds numbers; it has -1 where there is no route"
        );
        Task::new(self.print, rules, self.wording.clone())?
            .with_weights(self.grids.cells.has_weights())
    }

    fn answer_one(&self, mut reading: Reading) -> Result<ExitCode> {
        let task = self.task(reading.frames().map_or(1, |frames| frames.len()))?;
        self.note_useless_moves(reading.grid.size());
        let uses_goals = self.print.question().uses_goals();
        if self.no_margin {
            margin::wall_off(
                &mut reading,
                [self.uses_starts(), uses_goals || self.pictures.draws()],
            )?;
        } else if uses_goals && reading.frames().is_none() {
            margin::note(&reading.grid);
        }
        let (layers, departure) = (reading.layers(), self.motion.depart.unwrap_or(0));
        let puzzles = Puzzles::of_reading(&reading, &layers, &departure);
        if let Some(path) = &self.check_route {
            return RouteFile::open(path, &task)?.check_one(puzzles);
        }
        let outputs =
            Outputs::open(task.print, self.output.path(), self.as_array(), &self.pictures)?;
        one::answer(&task, puzzles, outputs).map(|()| ExitCode::SUCCESS)
    }

    fn answer_many(&self, task: &Task, stream: Stream) -> Result<ExitCode> {
        let for_one = [
            ("svg", self.pictures.svg.is_some()),
            ("play", self.pictures.play),
            ("scen", self.scenarios.scen.is_some()),
            ("no-margin", self.no_margin),
        ];
        for (flag, is_given) in for_one {
            ensure!(!is_given, "--{flag} is for one grid, and the input holds many");
        }
        let count =
            stream.shape().map_or(Count::Unknown, |(grids, size)| Count::Known(grids, size));
        if let Count::Known(_, size) = count {
            self.note_useless_moves(size);
        }
        let (as_array, departure) = (self.as_array(), self.motion.depart.unwrap_or(0));
        if let Some(path) = &self.check_route {
            let mut file = RouteFile::open(path, task)?;
            stream.for_each(|run| file.check_next(Puzzles::of_run(&run, &departure)))?;
            return file.finish_many();
        }
        let content = match count {
            _ if !as_array => Content::Text,
            Count::Unknown if self.print.question() != Question::Route => Content::GrowingNpy,
            _ => Content::Npy,
        };
        let mut printer = Printer::new(task, self.output.open(content)?, as_array, count);
        stream.map(self.threads.get(), &mut printer, |run, part| {
            let puzzles = Puzzles::of_run(&run, &departure);
            part.answer(task, puzzles, as_array, None);
        })?;
        printer.finish()?.commit().map(|()| ExitCode::SUCCESS)
    }

    fn uses_starts(&self) -> bool {
        self.print.question().uses_starts() || self.pictures.draws()
    }

    fn as_array(&self) -> bool {
        let is_named_so = self.output.extension().is_some_and(|extension| extension == "npy");
        is_named_so && self.print.is_numeric() && self.wording.answer.is_none()
    }

    /// A scenario file names its map, so it is an easy slip to give it alone.
    fn advise_on_scenarios(&self, error: anyhow::Error) -> anyhow::Error {
        let is_alone = match &self.grids.file {
            Some(file) => file.extension().is_some_and(|extension| extension == "scen"),
            None => self.scenarios.scen.is_some(),
        };
        let usage =
            "scenarios need their map, as in: wallfall grid X.map --cost octile --scen X.map.scen";
        if is_alone { report::advise(error, usage) } else { error }
    }

    /// Moves that all leave the grid are no error, but `4,8` is an easy slip for `4 8`.
    fn note_useless_moves(&self, size: Size) {
        let fits = |&(down, right): &(i32, i32)| {
            size.contains(Point::new(down.unsigned_abs() as usize, right.unsigned_abs() as usize))
        };
        if self.rules.moves.as_ref().is_some_and(|moves| !moves.vectors().iter().any(fits)) {
            report::note(
                "every move leaves the grid; in --moves, A,B is one jump, and spaces separate moves",
            );
        }
    }
}
