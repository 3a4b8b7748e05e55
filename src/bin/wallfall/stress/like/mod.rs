//! `stress --like`: any grid problem, as a sample input and some flags describe it.

mod align;
mod grids;
mod header;
mod sample;
mod spelling;
mod statement;

use std::ops::RangeInclusive;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow, bail, ensure};
use clap::ArgGroup;
pub use grids::Grids;
use sample::Sample;
use spelling::Spelling;
use statement::Statement;
use wallfall::grid::Rules;
use wallfall::grid::io::Endpoint;
use wallfall::grid::testing::{Case, Constraints, Placement};

use super::program::Program;
use crate::grid::input::End;

#[derive(clap::Args)]
#[command(group = ArgGroup::new("like-only").multiple(true).requires("sample").args([
    "sides", "square", "solvable", "open", "wall", "starts", "goals", "weights", "mark_weights", "moves", "diagonals", "fall", "cost",
    "print", "plus", "none",
]))]
pub struct LikeFlags {
    /// Send grids formatted like this input, and expect what `wallfall grid` prints. If its answer lies
    /// beside it, as .out or .ans, the flags must give that
    #[arg(long = "like", value_name = "SAMPLE", conflicts_with = "format")]
    pub sample: Option<PathBuf>,
    /// The fewest and the most rows, and columns, that a grid may have
    #[arg(long, value_name = "MIN..MAX", default_value = "2..24", value_parser = parse_sides)]
    sides: RangeInclusive<usize>,
    /// Send only squares, as a sample whose size line is one number implies
    #[arg(long)]
    square: bool,
    /// Send only grids that have a route
    #[arg(long)]
    solvable: bool,
    #[command(flatten)]
    statement: Statement,
}

fn parse_sides(text: &str) -> Result<RangeInclusive<usize>> {
    let (least, most) = text.split_once("..").unwrap_or((text, text));
    let sides = least.parse().ok().zip(most.trim_start_matches('=').parse().ok());
    let (least, most) = sides.context("expected MIN..MAX, such as 2..100")?;
    Ok(least..=most)
}

impl LikeFlags {
    pub fn problem(&self, path: &Path, batch: bool, reference: Option<&Program>) -> Result<Grids> {
        let mut statement = Statement { batch, ..self.statement.clone() };
        ensure!(!statement.cells.has_weights(), "--like makes no grids with weights");
        let question = statement.question()?;
        let sample = Sample::load(path)?;
        if !batch {
            statement.extra_lines = header::extra_lines(&sample.text);
        }
        let cases = sample.check(&statement, reference)?;
        let flags_for_marks = sample.flags_for_marks(&statement)?;
        let cases: Vec<_> =
            cases.iter().map(|case| statement.with_corners(&question, case)).collect();
        let constraints = self.constraints(&question.rules, &cases)?;
        let spelling = Spelling::learn(&sample.text, &cases, &statement)
            .with_context(|| format!("cannot format other grids like {}", path.display()))?;
        let domain = constraints.square(self.square || spelling.is_square()).build();
        let domain = domain.map_err(|error| anyhow!("{error}; --sides sets the sizes"))?;
        Ok(Grids { statement, question, spelling, domain, flags_for_marks })
    }

    fn constraints(&self, rules: &Rules, samples: &[Case]) -> Result<Constraints> {
        let Statement { cells, print, .. } = &self.statement;
        let most = |count: fn(&Case) -> usize| samples.iter().map(count).max().unwrap_or(1);
        let (starts, goals) = (most(|case| case.starts.len()), most(|case| case.goals.len()));
        Ok(Constraints::new(rules.clone())
            .sides(self.sides.clone())
            .solvable(self.solvable)
            .starts(placement(
                &cells.starts,
                self.solvable || print.question().uses_starts(),
                starts,
            )?)
            .goals(placement(&cells.goals, self.solvable || print.question().uses_goals(), goals)?))
    }
}

/// A mark may stand anywhere, and as often as it does in the sample.
fn placement(flags: &[End], is_used: bool, in_sample: usize) -> Result<Placement> {
    let cell =
        |flag: &End| if let End::At(Endpoint::Cell(cell)) = flag { Some(*cell) } else { None };
    Ok(match (flags, flags.iter().map(cell).collect()) {
        ([], _) if is_used => Placement::Corner,
        (_, Some(cells)) => Placement::At(cells),
        ([End::At(Endpoint::Mark(_))], _) => Placement::Anywhere(in_sample),
        _ => bail!("with --like, --start and --goal each take one mark, or any number of R,C"),
    })
}
