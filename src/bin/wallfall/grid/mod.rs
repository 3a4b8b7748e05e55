//! `wallfall grid`: searches a grid of any size.

#[allow(dead_code)]
pub mod input;
mod lists;
#[allow(dead_code)]
pub mod rules;
mod scenarios;
mod terminal;

use std::io::Write;
use std::path::PathBuf;

use anyhow::{Result, bail, ensure};
use clap::builder::NonEmptyStringValueParser;
use wallfall::grid::text::{ReadError, ReadOptions, read_scenarios};
use wallfall::grid::{Falling, Grid, Moves, Point, Search, SizeError};
use wallfall::picture::GridPicture;

use crate::flags::Threads;
use crate::io::input::Input;
use crate::io::output::{Content, Output, OutputFlag};
use crate::io::report;
use crate::io::stream::Stream;

const EXAMPLES: &str = "\
Examples:
  wallfall grid maze.txt --print picture
  wallfall grid islands.json --open 1 --print components
  wallfall grid board.txt --moves knight --goal 7,7 --print route
  wallfall grid city.map --scen city.map.scen
  wallfall grid city.map --moves 8 --svg city.svg";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct GridCommand {
    /// Rows of characters, a JSON matrix or a Moving AI map; none, or -, is stdin
    file: Option<PathBuf>,
    /// Any of 4, 8, jump2, knight, stay and pairs DOWN,RIGHT, separated by spaces and tried in that
    /// order [default: 4; with --fall, "8 stay"]
    #[arg(long, value_name = "LIST", allow_hyphen_values = true)]
    moves: Option<Moves>,
    /// The characters that are free cells [default: . and in a map also G and S]
    #[arg(long, value_name = "CHARS", allow_hyphen_values = true, value_parser = NonEmptyStringValueParser::new())]
    open: Option<String>,
    /// Start at this row and column, counted from 0; may be repeated [default: top left; with
    /// --fall, bottom left]
    #[arg(long = "start", value_name = "R,C", allow_hyphen_values = true)]
    starts: Vec<Point>,
    /// The cell to reach [default: bottom right; with --fall, top right]
    #[arg(long, value_name = "R,C", allow_hyphen_values = true)]
    goal: Option<Point>,
    /// Drop the walls one row after each move
    #[arg(long)]
    fall: bool,
    /// What to print
    #[arg(long, value_name = "WHAT", default_value = "distance")]
    print: Print,
    /// Print the distance for each query of a Moving AI scenario file
    #[arg(long, value_name = "FILE", conflicts_with_all = ["starts", "goal", "svg"])]
    scen: Option<PathBuf>,
    /// Also draw the grid, its distances and the route to FILE; with -, only that, to stdout
    #[arg(long, value_name = "FILE")]
    svg: Option<PathBuf>,
    #[command(flatten)]
    threads: Threads,
    #[command(flatten)]
    output: OutputFlag,
}

#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
enum Print {
    /// The fewest moves from any start to the goal, or -1
    Distance,
    /// A shortest route, one R,C a line
    Route,
    /// The grid with that route drawn on it
    Picture,
    /// How many cells can be reached
    Reach,
    /// Every cell's distance, or -1, as a matrix
    Distances,
    /// The number of regions, then their sizes, ascending
    Components,
    /// The cells in breadth-first order
    Bfs,
    /// The cells in the order of a recursive depth-first search
    Dfs,
}

/// The two kinds of game, for the questions that both can answer.
#[derive(Clone)]
enum Game<'g> {
    Standing(Box<Search<'g>>),
    Falling(Falling<'g>),
}

impl<'g> Game<'g> {
    fn new(grid: &'g Grid, moves: &Moves, fall: bool) -> Result<Self, SizeError> {
        Ok(match fall {
            true => Self::Falling(Falling::new(grid, moves)?),
            false => Self::Standing(Box::new(Search::new(grid, moves))),
        })
    }

    fn distance(&mut self, starts: &[Point], goal: Point) -> Option<u32> {
        match self {
            Self::Standing(search) => search.distance(starts, goal),
            Self::Falling(game) => game.distance(starts, goal),
        }
    }

    fn route(&mut self, starts: &[Point], goal: Point) -> Option<Vec<Point>> {
        match self {
            Self::Standing(search) => search.route(starts, goal),
            Self::Falling(game) => game.route(starts, goal),
        }
    }
}

impl GridCommand {
    pub fn run(self) -> Result<()> {
        self.check_flags()?;
        let grid = self.read_grid()?;
        let mut game = Game::new(&grid, &self.moves(&grid), self.fall)?;
        let mut output = self.output.open(Content::Text)?;
        if let Some(path) = &self.scen {
            let queries = read(Input::new(Some(path), ""), |file| read_scenarios(file, &grid))?;
            scenarios::answer(&game, &queries, self.threads.get(), &mut output)?;
            return output.commit();
        }

        let (starts, goal) = self.ends(&grid)?;
        let falls = matches!(game, Game::Falling(_));
        let ends = GridPicture { grid: &grid, starts: &starts, goals: &[goal], route: &[], falls };
        if let Some(path) = &self.svg {
            let distances = match &mut game {
                Game::Standing(search) => Some(search.distances(&starts)),
                Game::Falling(_) => None,
            };
            let mut image = Output::open(Some(path), Content::Text)?;
            let route = game.route(&starts, goal).unwrap_or_default();
            image.write_all(
                GridPicture { route: &route, ..ends }.svg(distances.as_ref()).as_bytes(),
            )?;
            image.commit()?;
            if path == "-" {
                return Ok(());
            }
        }
        match (self.print, &mut game) {
            (Print::Distance, game) => lists::distance(game.distance(&starts, goal), &mut output)?,
            (Print::Route, game) => match game.route(&starts, goal) {
                Some(route) => lists::points(route, &mut output)?,
                None => report::note(format_args!("there is no route to {goal}")),
            },
            (Print::Picture, game) => {
                let route = game.route(&starts, goal).unwrap_or_default();
                terminal::print(&GridPicture { route: &route, ..ends }, &mut output)?
            }
            (_, Game::Falling(_)) => unreachable!("the flags have been checked"),
            (Print::Reach, Game::Standing(search)) => {
                writeln!(output, "{}", search.reach(&starts).len())?
            }
            (Print::Distances, Game::Standing(search)) => {
                lists::matrix(&grid, &search.distances(&starts), &mut output)?
            }
            (Print::Components, Game::Standing(search)) => {
                lists::regions(search.regions()?, &mut output)?
            }
            (Print::Bfs, Game::Standing(search)) => {
                lists::points(search.bfs(&starts), &mut output)?
            }
            (Print::Dfs, Game::Standing(search)) => {
                lists::points(search.dfs(&starts), &mut output)?
            }
        }
        output.commit()
    }

    /// Whether what is printed depends on the goal.
    fn prints_a_journey(&self) -> bool {
        matches!(self.print, Print::Distance | Print::Route | Print::Picture)
    }

    fn check_flags(&self) -> Result<()> {
        ensure!(
            !self.fall || self.prints_a_journey(),
            "--fall goes only with --print distance, route or picture"
        );
        if let Some(scen) = &self.scen {
            ensure!(self.print == Print::Distance, "--scen goes only with --print distance");
            let grid_is_piped = self.file.as_ref().is_none_or(|file| file == "-");
            ensure!(scen != "-" || !grid_is_piped, "the grid and --scen cannot both be stdin");
        }
        Ok(())
    }

    fn read_grid(&self) -> Result<Grid> {
        let input = Input::new(self.file.as_deref(), "a grid as rows of '.' and '#'");
        let options = self.open.iter().fold(ReadOptions::new(), |options, open| options.open(open));
        let reading = read(input, |file| options.read(file))?;
        for note in &reading.notes {
            report::note(format_args!("{}: {note}", input.name()));
        }
        Ok(reading.grid)
    }

    /// Moves that all leave the grid are no error, but `4,8` is an easy slip for `4 8`.
    fn moves(&self, grid: &Grid) -> Moves {
        let Some(moves) = self.moves.clone() else {
            return if self.fall { Moves::eight().and(Moves::stay()) } else { Moves::four() };
        };
        let fits = |&(down, right): &(i32, i32)| {
            grid.contains(Point::new(down.unsigned_abs() as usize, right.unsigned_abs() as usize))
        };
        if !moves.vectors().iter().any(fits) {
            report::note(
                "every move leaves the grid; in --moves, A,B is one jump, and spaces separate moves",
            );
        }
        moves
    }

    /// The starts and the goal. A wall on one is no error, but it is seldom what was meant.
    fn ends(&self, grid: &Grid) -> Result<(Vec<Point>, Point)> {
        let (bottom, right) = (grid.rows() - 1, grid.columns() - 1);
        let (start_row, goal_row) = if self.fall { (bottom, 0) } else { (0, bottom) };
        let starts = if self.starts.is_empty() {
            vec![Point::new(start_row, 0)]
        } else {
            self.starts.clone()
        };
        let goal = self.goal.unwrap_or(Point::new(goal_row, right));
        let draws = self.svg.is_some();
        let start_matters = draws || self.print != Print::Components;
        let goal_matters = (draws || self.prints_a_journey()) && !self.fall;
        let ends = starts.iter().map(|&start| ("start", start, start_matters));
        for (name, point, matters) in ends.chain([("goal", goal, goal_matters)]) {
            if !grid.contains(point) {
                bail!(
                    "--{name} {point} is off the grid, whose rows are 0 to {bottom} and columns 0 to {right}"
                );
            } else if matters && !grid.is_free(point) {
                report::note(format_args!(
                    "the {name} {point} is a wall; choose one with --{name} R,C"
                ));
            }
        }
        Ok((starts, goal))
    }
}

/// Opens `input` for `parse`, and puts its name to any error.
fn read<T>(input: Input, parse: impl FnOnce(Stream) -> Result<T, ReadError>) -> Result<T> {
    parse(input.open()?).map_err(|error| input.blame(error))
}
