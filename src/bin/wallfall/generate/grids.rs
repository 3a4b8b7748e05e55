//! Grids of any size.

use std::io::Write;
use std::num::NonZeroUsize;

use anyhow::{Context, Result, ensure};
use clap::ArgGroup;
use wallfall::format::Format;
use wallfall::grid::generate::{GenerateError, Recipe};
use wallfall::grid::{Point, Size};
use wallfall::npy::ArrayWriter;

use super::Generate;
use crate::grid::rules::RuleFlags;

/// The most cells in one job, unless a grid has more.
const CELLS_PER_JOB: u64 = 1 << 17;
/// Some grids take far more tries than others, so each thread gets several jobs.
const JOBS_PER_THREAD: u64 = 8;
/// Each thread holds a few jobs in memory, so large grids get only as many as keep them within this.
const CELLS_IN_WORK: usize = 1 << 27;

#[derive(clap::Args)]
#[command(group = ArgGroup::new("grid-only").multiple(true).requires("size").args(
    ["maze", "min_distance", "max_tries", "starts", "goals", "moves", "diagonals", "fall"]
))]
pub struct GridRecipeFlags {
    /// Make grids of R rows and C columns, whose start and goal are free, instead of boards
    #[arg(long, value_name = "RxC", value_parser = parse_size, conflicts_with_all = ["walls", "seconds", "free_goal", "unique"])]
    pub size: Option<Size>,
    /// Perfect mazes, with rooms at even rows and columns; both sides must be odd
    #[arg(long, conflicts_with = "density")]
    maze: bool,
    /// Only grids with a route, whose shortest has at least D moves
    #[arg(long, value_name = "D")]
    min_distance: Option<u32>,
    /// Give up if a grid is not found among T candidates [default: a few seconds' worth]
    #[arg(long, value_name = "T", value_parser = clap::value_parser!(u64).range(1..))]
    max_tries: Option<u64>,
    /// Start at this row and column, counted from 0; may be repeated [default: top left; with
    /// --fall, bottom left]
    #[arg(long = "start", value_name = "R,C", allow_hyphen_values = true)]
    starts: Vec<Point>,
    /// The cell to reach; may be repeated [default: bottom right; with --fall, top right]
    #[arg(long = "goal", value_name = "R,C", allow_hyphen_values = true)]
    goals: Vec<Point>,
    #[command(flatten)]
    rules: RuleFlags,
}

fn parse_size(text: &str) -> Result<Size> {
    let sides = text.split_once(['x', 'X']);
    let sides = sides.and_then(|(rows, columns)| rows.parse().ok().zip(columns.parse().ok()));
    let (rows, columns) = sides.context("expected ROWSxCOLUMNS, such as 30x40")?;
    Ok(Size::new(rows, columns)?)
}

impl Generate {
    pub(super) fn write_grids(&self, size: Size, to: Format) -> Result<()> {
        ensure!(
            matches!(to, Format::Text | Format::Json | Format::Npy),
            "{} holds only 8x8 boards; with --size, give --to text, json or npy",
            to.name()
        );
        self.skip.checked_add(self.count.saturating_sub(1)).ok_or(GenerateError::TooMany)?;
        let (flags, seed) = (&self.grids, self.seed.get());
        let generator = Recipe::new(size, seed)
            .rules(flags.rules.rules()?)
            .density(self.density)
            .maze(flags.maze)
            .starts(flags.starts.iter().copied())
            .goals(flags.goals.iter().copied())
            .verdict(self.verdict())
            .balanced(self.is_balanced())
            .min_distance(flags.min_distance)
            .max_tries(flags.max_tries)
            .build()?;

        let cells = size.cells();
        let affordable = NonZeroUsize::new(CELLS_IN_WORK / cells).unwrap_or(NonZeroUsize::MIN);
        let threads = self.threads.get().min(affordable);
        let per_job = self.count / (JOBS_PER_THREAD * threads.get() as u64);
        let per_job = per_job.min(CELLS_PER_JOB / cells as u64).max(1);
        let fill = |first, count: usize, walls: &mut Vec<bool>| {
            walls.resize(count * cells, false);
            anyhow::Ok(generator.fill(first, walls)?)
        };

        let (mut output, progress) = self.start(to, seed)?;
        if to == Format::Npy {
            let shape = [self.count, size.rows() as u64, size.columns() as u64];
            let mut array = ArrayWriter::new(output, &shape)?;
            self.run_jobs(per_job, threads, progress, fill, |walls| Ok(array.write(walls)?))?;
            return array.finish()?.commit();
        }
        let make = |first, count, (walls, text): &mut (Vec<bool>, Vec<u8>)| {
            fill(first, count, walls)?;
            text.clear();
            for (index, grid) in walls.chunks(cells).enumerate() {
                if to == Format::Json {
                    push_json(grid.chunks(size.columns()), text);
                } else {
                    text.extend((first > self.skip || index > 0).then_some(b'\n'));
                    push_text(grid.chunks(size.columns()), text);
                }
            }
            Ok(())
        };
        self.run_jobs(per_job, threads, progress, make, |(_, text)| Ok(output.write_all(text)?))?;
        output.commit()
    }
}

fn spell(row: &[bool]) -> impl Iterator<Item = u8> {
    row.iter().map(|&wall| if wall { b'#' } else { b'.' })
}

fn push_text<'a>(rows: impl Iterator<Item = &'a [bool]>, text: &mut Vec<u8>) {
    for row in rows {
        text.extend(spell(row));
        text.push(b'\n');
    }
}

/// An array of strings on one line, as a board is written.
fn push_json<'a>(rows: impl Iterator<Item = &'a [bool]>, text: &mut Vec<u8>) {
    for (number, row) in rows.enumerate() {
        text.extend(if number == 0 { b"[\"" } else { b",\"" });
        text.extend(spell(row));
        text.push(b'"');
    }
    text.extend(b"]\n");
}
