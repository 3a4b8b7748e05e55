//! `--scen`: the queries of a Moving AI scenario file, answered or checked.

use std::io::Write;
use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::{Result, ensure};
use wallfall::grid::io::{Reading, Scenario, ScenarioReader};
use wallfall::grid::{Cost, Point, Question, Rules, ScenarioSolver};
use wallfall::npy::ArrayWriter;

use super::scenario_maps::GoalMaps;
use super::task::{Print, Task};
use crate::io::input::Input;
use crate::io::output::{Content, Output, OutputFlag};
use crate::io::report::{self, printable};

/// Scenarios that are read before any is answered. Published files have fewer, so a fault in one
/// comes before any output, and an endless stream takes no more memory than this.
const BLOCK: usize = 1 << 16;

#[derive(clap::Args)]
pub struct ScenarioFlags {
    /// Print the distance for each query of a Moving AI scenario file, or with --print distances
    /// every cell's distance to its goal
    #[arg(long, value_name = "FILE", conflicts_with_all = [
        "starts", "goals", "svg", "batch", "drift", "spread", "frames", "depart", "weights", "mark_weights", "plus", "none",
    ])]
    pub scen: Option<PathBuf>,
    /// Print only the scenarios whose answer differs from the file's length, and exit 1 if any does
    #[arg(long, requires = "scen")]
    check: bool,
}

/// The grid that the scenarios are put to.
pub struct Map<'a> {
    pub name: Option<&'a Path>,
    pub reading: &'a Reading,
}

/// How many scenarios had some trait, and the line of the first.
#[derive(Default)]
struct Tally {
    count: u64,
    first_line: u64,
}

impl Tally {
    fn add_if(&mut self, has_trait: bool, line: u64) {
        if self.count == 0 {
            self.first_line = line;
        }
        self.count += u64::from(has_trait);
    }
}

/// Where the answers go.
enum Lengths {
    Text(Output),
    Moves(ArrayWriter<Output, i32>),
    Octile(ArrayWriter<Output, f64>),
}

impl Lengths {
    fn open(output: &OutputFlag, as_array: bool, octile: bool) -> Result<Self> {
        let output = output.open(if as_array { Content::GrowingNpy } else { Content::Text })?;
        Ok(match (as_array, octile) {
            (false, _) => Self::Text(output),
            (true, false) => Self::Moves(ArrayWriter::growing(output, &[])?),
            (true, true) => Self::Octile(ArrayWriter::growing(output, &[])?),
        })
    }

    fn commit(self) -> Result<()> {
        match self {
            Self::Text(output) => output.commit(),
            Self::Moves(array) => array.finish()?.commit(),
            Self::Octile(array) => array.finish()?.commit(),
        }
    }
}

impl ScenarioFlags {
    /// Clap lets `--check` pass alone beside a flag that excludes `--scen`.
    pub fn note_if_unused(&self) {
        if self.check && self.scen.is_none() {
            report::note("--check does nothing without --scen; --check-route checks a route");
        }
    }

    /// That scenarios can be asked this.
    pub fn check(&self, print: Print, rules: &Rules) -> Result<()> {
        if print != Print::Answer(Question::Distance) {
            let prints_maps = print == Print::Answer(Question::Distances);
            ensure!(prints_maps, "--scen goes only with --print distance or distances");
            ensure!(!self.check, "--check goes only with --print distance");
            ensure!(
                !rules.walls_move(),
                "--scen with --print distances needs walls that stand still"
            );
        }
        Ok(())
    }

    /// Answers every scenario.
    pub fn run(
        &self,
        map: Map,
        task: &Task,
        threads: NonZeroUsize,
        output: &OutputFlag,
    ) -> Result<ExitCode> {
        let rules = &task.rules;
        let octile = rules.cost() == Cost::Octile;
        let as_array = !self.check && output.extension().is_some_and(|end| end == "npy");
        let Reading { grid, water, .. } = map.reading;
        let solver = ScenarioSolver::new(rules, grid).water(water.as_ref()).threads(threads);
        let input = Input::new(self.scen.as_deref(), "scenarios");
        let name = printable(&input.name());
        let mut reader =
            ScenarioReader::new(input.open()?, grid.size()).map_err(|error| input.blame(error))?;
        if task.print.is_block() {
            let maps = GoalMaps::new(map.reading, task, threads)?;
            let next_block = || {
                reader
                    .by_ref()
                    .take(BLOCK)
                    .collect::<Result<_, _>>()
                    .map_err(|error| input.blame(error))
            };
            maps.print(next_block, output, as_array)?;
            note_other_map(&name, reader.map_name(), map.name);
            return Ok(ExitCode::SUCCESS);
        }

        let mut output = Lengths::open(output, as_array, octile)?;
        let (mut block, mut lines) = (Vec::new(), Vec::new());
        let (mut total, mut differing, mut walled) = (0, Tally::default(), Tally::default());
        // Some planners write 0 in every line, as a placeholder.
        let mut has_lengths = false;
        loop {
            block.clear();
            lines.clear();
            while block.len() < BLOCK
                && let Some(scenario) = reader.next()
            {
                block.push(scenario.map_err(|error| input.blame(error))?);
                lines.push(reader.line());
            }
            has_lengths |= block.iter().any(|scenario| scenario.length != 0.0);
            if total == 0 {
                note_other_map(&name, reader.map_name(), map.name);
            }
            let mut lines = lines.iter().copied();
            solver.solve(&block, |scenario @ &Scenario { start, goal, .. }, found| -> Result<()> {
                let line = lines.next().expect("each scenario has a line");
                let is_open = grid.is_free(start) && (grid.is_free(goal) || rules.falls());
                walled.add_if(!is_open && !solver.is_on_water(scenario), line);
                let differs = !scenario.agrees_with(found);
                let is_placeholder = differs && !has_lengths;
                ensure!(!(is_placeholder && self.check), "{name} has no lengths to check: every one is 0");
                differing.add_if(differs && !is_placeholder, line);

                let (found, decimals) = (found.unwrap_or(-1.0), if octile && found.is_some() { 8 } else { 0 });
                match &mut output {
                    Lengths::Moves(array) => array.write(&[found as i32])?,
                    Lengths::Octile(array) => array.write(&[found])?,
                    Lengths::Text(text) if !self.check => writeln!(text, "{found:.decimals$}")?,
                    Lengths::Text(text) if differs => {
                        let [start, goal] = [start, goal].map(|Point { row, column }| format!("x={column} y={row}"));
                        let expected = scenario.expected().unwrap_or(-1.0);
                        writeln!(text, "{name}:{line}: {start} to {goal}: expected {expected}, found {found:.decimals$}")?;
                    }
                    Lengths::Text(_) => {}
                }
                Ok(())
            })?;
            total += block.len() as u64;
            if block.len() < BLOCK {
                break;
            }
        }
        ensure!(total > 0 || !self.check, "{name} has no scenarios to check");
        output.commit()?;

        if let Tally { count: count @ 1.., first_line } = walled {
            report::note(format_args!(
                "{name}:{first_line}: an end is on a wall, or only one is on water, so there is no route \
                 ({count} of {total} scenarios)"
            ));
        }
        if !octile && differing.count > 0 {
            report::note(format_args!(
                "these are counts of moves, but the lengths in {name} price a diagonal at the square root \
                 of 2; for those, add --cost octile"
            ));
        }
        if !self.check {
            return Ok(ExitCode::SUCCESS);
        }
        report::note(format_args!("{} of {total} lengths agree", total - differing.count));
        Ok(ExitCode::from(u8::from(differing.count > 0)))
    }
}

/// Many maps have the same size, so the wrong one would give answers that look right.
fn note_other_map(scenarios: &str, named: Option<&str>, read: Option<&Path>) {
    // A pipe or a device has no name that could match.
    if let (Some(named), Some(read)) =
        (named, read.filter(|path| path.is_file() && !path.starts_with("/dev")))
        && Path::new(named).file_stem() != read.file_stem()
    {
        report::note(format_args!("{scenarios} is for {named}, but the map is {}", read.display()));
    }
}
