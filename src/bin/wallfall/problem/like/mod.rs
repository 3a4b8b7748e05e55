//! `--like`: any grid problem, as a sample input and some flags describe it.

mod advice;
mod alphabet;
mod given;
mod grids;
mod sample;
mod statement;
mod suggest;

use std::ops::RangeInclusive;
use std::path::{Path, PathBuf};

use alphabet::Alphabet;
use anyhow::{Context, Result, anyhow, bail, ensure};
use given::Given;
pub use grids::Grids;
use sample::Sample;
use statement::{Content, Contents, Statement};
use wallfall::grid::io::Endpoint;
use wallfall::grid::testing::{Constraints, ConstraintsError, Placement};

use crate::grid::input::End;
use crate::io::report;
use crate::runner::program::Program;

#[derive(clap::Args)]
pub struct LikeFlags {
    /// Use grids formatted like this input, and expect what `wallfall grid` prints. If its answer lies
    /// beside it, as .out or .ans, the flags must give that
    #[arg(long = "like", value_name = "SAMPLE", conflicts_with = "format")]
    pub sample: Option<PathBuf>,
    /// Only squares, as a sample whose size line is one number implies
    #[arg(long, requires = "sample")]
    square: bool,
    /// Only grids that have a route
    #[arg(long, requires = "sample")]
    solvable: bool,
    #[command(flatten)]
    statement: Given<Statement>,
}

// Which grids are made, for the commands that make many sizes.
#[derive(clap::Args, Clone)]
pub struct Limits {
    /// The fewest and the most rows, and columns, that a grid may have
    #[arg(long, value_name = "MIN..MAX", default_value = "2..24", value_parser = parse_sides, requires = "sample")]
    sides: RangeInclusive<usize>,
    /// The same for the rows alone
    #[arg(long, value_name = "MIN..MAX", value_parser = parse_sides, requires = "sample")]
    rows: Option<RangeInclusive<usize>>,
    /// The same for the columns alone
    #[arg(long, value_name = "MIN..MAX", value_parser = parse_sides, requires = "sample")]
    columns: Option<RangeInclusive<usize>>,
    /// Also put walls on the start and the goal
    #[arg(long, requires = "sample", conflicts_with = "solvable")]
    blocked_ends: bool,
}

impl Limits {
    pub fn of_sides(sides: RangeInclusive<usize>) -> Self {
        Self { sides, rows: None, columns: None, blocked_ends: false }
    }

    fn explain(&self, error: ConstraintsError) -> anyhow::Error {
        match error {
            ConstraintsError::Terrain(_) => error.into(),
            _ if self.rows.is_some() || self.columns.is_some() => {
                anyhow!("{error}; --rows, --columns and --sides set the sizes")
            }
            _ => anyhow!("{error}; --sides sets the sizes"),
        }
    }
}

fn parse_sides(text: &str) -> Result<RangeInclusive<usize>> {
    let (least, most) = text.split_once("..").unwrap_or((text, text));
    let sides = least.parse().ok().zip(most.trim_start_matches('=').parse().ok());
    let (least, most) = sides.context("expected MIN..MAX, such as 2..100")?;
    Ok(least..=most)
}

impl LikeFlags {
    pub fn walls_move(&self) -> bool {
        self.statement.flags.task(1).is_ok_and(|task| task.rules.walls_move())
    }

    /// Checks the flags against the sample at `path`, and says what will be made of it.
    pub fn problem(
        &self,
        path: &Path,
        limits: &Limits,
        batch: bool,
        reference: Option<&Program>,
    ) -> Result<Grids> {
        let mut statement = Statement { batch, ..self.statement.flags.clone() };
        // Flags that do not go together are refused before the sample can be blamed.
        statement.task(1)?;
        statement.wording.note_unknown_field();
        let sample = Sample::load(path)?;
        let contents = sample.check(&statement, reference)?;
        let task = statement.task(contents.frames)?;

        let cannot_copy = || format!("cannot format other grids like {}", path.display());
        let (layout, symbols) = sample.layout(&statement).with_context(cannot_copy)?;
        let is_stated = statement.cells.layout.layout().skip_lines > 0;
        statement.header_lines = Some(layout.skip_lines).filter(|&lines| lines > 1 && !is_stated);
        let alphabet =
            Alphabet::learn(&statement, &contents, &layout, &symbols, limits.blocked_ends);
        let alphabet = alphabet.with_context(cannot_copy)?;

        let [starts, goals] = self.placements(&contents, limits.blocked_ends)?;
        let constraints = Constraints::new(task.rules.clone())
            .rows(limits.rows.as_ref().unwrap_or(&limits.sides).clone())
            .columns(limits.columns.as_ref().unwrap_or(&limits.sides).clone())
            .square(self.square || layout.size_numbers() == 1)
            .solvable(self.solvable)
            .starts(starts)
            .goals(goals);
        let terrain = (alphabet.terrain.clone())
            .start_sides(statement.cells.starts.iter().filter_map(End::side))
            .goal_sides(statement.cells.goals.iter().filter_map(End::side))
            .blocked_ends(limits.blocked_ends)
            .departure(statement.departure());
        let levels = constraints.build_levels(terrain).map_err(|error| limits.explain(error))?;

        let is_square = |grid: &Content| grid.size.rows() == grid.size.columns();
        if layout.size_numbers() == 2 && contents.grids.iter().all(is_square) {
            report::note("the sample is square, so its size line is taken to give the rows first");
        }
        report::note(alphabet.summary(&statement, &contents, &layout));
        let mut arguments = self.statement.words.clone();
        arguments.extend(batch.then(|| "--batch".into()));
        arguments.extend(statement.header_lines.map(|lines| format!("--skip-lines={lines}")));
        Ok(Grids { statement, arguments, task, layout, alphabet, levels, sample: contents })
    }

    /// Where the starts may be, and where the goals.
    fn placements(&self, sample: &Contents, blocked_ends: bool) -> Result<[Placement; 2]> {
        let statement = &self.statement.flags;
        let question = statement.print.question();
        let is_used = [question.uses_starts(), question.uses_goals()];
        let [starts, goals] = [0, 1].map(|end| {
            let most = sample.grids.iter().map(|grid| grid.ends[end].len()).max();
            placement(statement.ends()[end], is_used[end] || self.solvable, most.unwrap_or(1))
        });
        let placements = [starts?, goals?];
        if blocked_ends {
            ensure!(
                placements.iter().any(is_fixed),
                "--blocked-ends needs a start or a goal in a corner or at R,C; a mark is never a wall"
            );
            return Ok(placements);
        }
        for (end, name) in ["start", "goal"].into_iter().enumerate() {
            let is_blocked = |grid: &Content| grid.ends[end].iter().all(|&at| grid.is_wall(at));
            let walls_stay = !statement.rules.fall && statement.motion.frames.is_none();
            if is_fixed(&placements[end]) && walls_stay && sample.grids.iter().all(is_blocked) {
                report::note(format_args!(
                    "the sample's {name} is a wall, but in the inputs it will be free; see --{name}, \
                     --open and --blocked-ends"
                ));
            }
        }
        Ok(placements)
    }
}

/// Whether there are ends, and they are in a corner or at R,C.
fn is_fixed(ends: &Placement) -> bool {
    match ends {
        Placement::Corner => true,
        Placement::At(cells) => !cells.is_empty(),
        Placement::Anywhere(_) => false,
    }
}

/// A mark may stand anywhere, and as often as it does in the sample. Sides have no placement.
fn placement(flags: &[End], is_used: bool, in_sample: usize) -> Result<Placement> {
    let cell =
        |flag: &End| if let End::At(Endpoint::Cell(cell)) = flag { Some(*cell) } else { None };
    Ok(match (flags, flags.iter().map(cell).collect()) {
        ([], _) if is_used => Placement::Corner,
        (_, Some(cells)) => Placement::At(cells),
        ([End::At(Endpoint::Mark(_))], _) => Placement::Anywhere(in_sample),
        _ if flags.iter().all(|flag| flag.side().is_some()) => Placement::At(Vec::new()),
        _ => bail!(
            "with --like, --start and --goal each take one mark, or sides, or any number of R,C"
        ),
    })
}
