//! `wallfall grid`: searches one grid of any size, or many.

pub mod answer;
pub mod input;
mod many;
mod margin;
mod number;
mod one;
mod printer;
pub mod question;
mod route_array;
pub mod rules;
mod scenarios;
mod terminal;

use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::{Result, ensure};
use wallfall::grid::{Point, Size};

use self::input::{GridFlags, Source};
use self::many::Many;
use self::one::Outputs;
use self::question::{Cost, Print, Question};
use self::rules::RuleFlags;
use self::scenarios::{Map, ScenarioFlags};
use crate::flags::Threads;
use crate::io::output::OutputFlag;
use crate::io::report;

const EXAMPLES: &str = "\
Examples:
  wallfall grid maze.txt --start S --goal E --print picture
  wallfall grid maze.png --no-margin --svg solved.svg
  wallfall grid islands.json --open 1 --print regions
  wallfall grid board.txt --moves knight --goal 7,7 --print route
  wallfall grid levels.npy --print distances -o distances.npy
  wallfall grid city.map --cost octile --scen city.map.scen --check
  wallfall grid city.map --moves 8 --svg city.svg";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct GridCommand {
    /// What to print. With -o NAME.npy, numbers, matrices and routes are written as an array
    #[arg(long, value_name = "WHAT", default_value = "distance")]
    print: Print,
    #[command(flatten)]
    grids: GridFlags,
    #[command(flatten)]
    rules: RuleFlags,
    /// What a move costs
    #[arg(long, value_name = "COST", default_value = "moves")]
    cost: Cost,
    /// Wall off the blank margin round a maze, as in a picture; the ends default to its two doors
    #[arg(long, conflicts_with = "scen")]
    no_margin: bool,
    #[command(flatten)]
    output: OutputFlag,
    /// Also draw the grid, its distances and the route to FILE; with -, to stdout, in place of the
    /// answer unless -o takes that
    #[arg(long, value_name = "FILE")]
    svg: Option<PathBuf>,
    #[command(flatten)]
    scenarios: ScenarioFlags,
    #[command(flatten)]
    threads: Threads,
}

impl GridCommand {
    pub fn run(self) -> Result<ExitCode> {
        let (print, threads) = (self.print, self.threads.get());
        let question = &Question::new(print, &self.rules, self.cost)?;
        if let Some(scen) = &self.scenarios.scen {
            ensure!(print == Print::Distance, "--scen goes only with --print distance");
            let grid_is_piped = self.grids.file.as_ref().is_none_or(|file| file == "-");
            ensure!(scen != "-" || !grid_is_piped, "the grid and --scen cannot both be stdin");
        }
        let as_array = (print.is_number() || print.is_matrix() || print == Print::Route)
            && self.output.extension().is_some_and(|extension| extension == "npy");
        let uses_ends =
            self.scenarios.scen.is_none() && (print.uses_starts() || self.svg.is_some());
        let source = self.grids.open(uses_ends && !self.no_margin);
        let mut reading = match source.map_err(|error| self.advise_on_scenarios(error))? {
            Source::One(reading) => reading,
            Source::Many(stream) => {
                let for_one = [
                    ("svg", self.svg.is_some()),
                    ("scen", self.scenarios.scen.is_some()),
                    ("no-margin", self.no_margin),
                ];
                for (flag, is_given) in for_one {
                    ensure!(!is_given, "--{flag} is for one grid, and the input holds many");
                }
                if let Some((_, size)) = stream.shape() {
                    self.note_useless_moves(size);
                }
                let output = &self.output;
                Many { question, stream, threads, output, as_array }.answer()?;
                return Ok(ExitCode::SUCCESS);
            }
        };
        self.note_useless_moves(reading.grid.size());
        if self.scenarios.scen.is_some() {
            let map = Map { name: self.grids.file.as_deref(), reading: &reading };
            return self.scenarios.run(map, question, threads, &self.output);
        }
        if self.no_margin {
            margin::wall_off(&mut reading, [uses_ends, print.uses_goals() || self.svg.is_some()])?;
        } else if print.uses_goals() {
            margin::note(&reading.grid);
        }
        let outputs = Outputs::open(self.output.path(), as_array, self.svg.as_deref())?;
        one::answer(question, &reading, outputs)?;
        Ok(ExitCode::SUCCESS)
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
