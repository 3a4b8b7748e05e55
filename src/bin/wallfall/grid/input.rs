//! The flags that say where grids come from and what their cells mean, and advice on those flags.

use std::fmt;
use std::io::Write;
use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::str::FromStr;

use anyhow::{Context, Result, anyhow};
use clap::builder::NonEmptyStringValueParser;
use wallfall::format::Excerpt;
use wallfall::grid::io::{
    Endpoint, Layout, Note, Problem, ReadError, ReadOptions, Reader, Reading, Run, Separator, Side,
};
use wallfall::grid::{Layer, Size};

use crate::io::input::Input;
use crate::io::progress::Progress;
use crate::io::report::{self, Located, quoted};
use crate::io::sink::{Counted, Sink, delivery};
use crate::io::stream;

const WHAT_TO_TYPE: &str = "a grid as rows of '.' and '#'";

#[derive(clap::Args, Clone)]
pub struct GridFlags {
    /// Rows of cells, a matrix literal, a Moving AI map, npy, PNG or PNM; none, or -, is stdin
    pub file: Option<PathBuf>,
    /// Read many grids from text: apart by blank lines, each behind its size line, or as matrices
    #[arg(long)]
    pub batch: bool,
    #[command(flatten)]
    pub cells: CellFlags,
}

#[derive(clap::Args, Clone, Default)]
pub struct CellFlags {
    /// The free characters, or one free number or range; all else is a wall. May be repeated [default: . and
    /// in a map also G and S]
    #[arg(long, value_name = "V", allow_hyphen_values = true, value_parser = NonEmptyStringValueParser::new())]
    pub open: Vec<String>,
    /// The characters that are walls, or one such number, or a range such as 5..9; all else is
    /// free, blanks too. May be repeated
    #[arg(long, value_name = "V", conflicts_with = "open", allow_hyphen_values = true, value_parser = NonEmptyStringValueParser::new())]
    pub wall: Vec<String>,
    /// Start at ROW,COLUMN, counted from 0; at every cell that holds a mark, such as S or '#ff0000'; or
    /// along the top, bottom, left, right or edge. May be repeated [default: top left; with --fall, bottom left]
    #[arg(long = "start", value_name = "CELL", allow_hyphen_values = true)]
    pub starts: Vec<End>,
    /// The cell to reach, its mark or a side; of several, the nearest [default: bottom right; with --fall,
    /// top right]
    #[arg(long = "goal", value_name = "CELL", allow_hyphen_values = true)]
    pub goals: Vec<End>,
    /// A cell's number, or digit, is the cost of entering it. Numbers are free, and inf is a wall
    #[arg(long)]
    pub weights: bool,
    /// Cells that hold MARK are free, and cost N. May be repeated, and implies --weights
    #[arg(long = "weight", value_name = "MARK=N", allow_hyphen_values = true, value_parser = parse_weight)]
    pub mark_weights: Vec<(String, f64)>,
    #[command(flatten)]
    pub layout: LayoutFlags,
}

#[derive(clap::Args, Clone, Default)]
pub struct LayoutFlags {
    /// Drop the first N lines of the file unread
    #[arg(long, value_name = "N")]
    skip_lines: Option<u64>,
    /// Drop the first N cells of each row unread
    #[arg(long, value_name = "N")]
    skip_columns: Option<usize>,
    /// What stands between cells: a character, ' ' for any run of blanks, tab or none
    #[arg(long, value_name = "C", allow_hyphen_values = true)]
    separator: Option<Separator>,
    /// Guess nothing: every line is a row, and every character a cell unless --separator is given
    #[arg(long)]
    strict: bool,
}

impl LayoutFlags {
    pub fn layout(&self) -> Layout {
        let mut layout = Layout::new().skip_lines(self.skip_lines.unwrap_or(0)).strict(self.strict);
        layout.skip_columns = self.skip_columns;
        layout.separator = self.separator;
        layout
    }
}

/// The arguments that state `layout`, not quoted for a shell.
pub fn layout_arguments(layout: &Layout) -> Vec<String> {
    let lines = (layout.skip_lines > 0).then(|| ("--skip-lines", layout.skip_lines.to_string()));
    let columns = layout.skip_columns.map(|columns| ("--skip-columns", columns.to_string()));
    let separator = layout.separator.map(|separator| ("--separator", separator.to_string()));
    let pairs = [lines, columns, separator].into_iter().flatten();
    let words = pairs.flat_map(|(flag, value)| [flag.to_owned(), value]);
    layout.strict.then(|| "--strict".to_owned()).into_iter().chain(words).collect()
}

fn layout_flags(layout: &Layout) -> String {
    let words = layout_arguments(layout);
    Vec::from_iter(words.iter().map(|word| quoted(word).to_string())).join(" ")
}

/// What `--start` or `--goal` names.
#[derive(Clone, PartialEq, Eq)]
pub enum End {
    At(Endpoint),
    Along(Side),
}

impl End {
    fn endpoint(&self) -> Option<Endpoint> {
        if let Self::At(endpoint) = self { Some(endpoint.clone()) } else { None }
    }

    pub fn side(&self) -> Option<Side> {
        if let Self::Along(side) = *self { Some(side) } else { None }
    }
}

impl FromStr for End {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let side = Side::ALL.into_iter().find(|side| side.name() == text).map(Self::Along);
        side.map_or_else(|| text.parse().map(Self::At), Ok)
            .map_err(|error| format!("{error}, or top, bottom, left, right or edge"))
    }
}

impl fmt::Display for End {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::At(endpoint) => endpoint.fmt(f),
            Self::Along(side) => side.name().fmt(f),
        }
    }
}

fn parse_weight(text: &str) -> Result<(String, f64)> {
    let pair = text.rsplit_once('=').and_then(|(mark, cost)| Some((mark, cost.parse().ok()?)));
    let (mark, cost) = pair.context("expected MARK=N, such as '~=5'")?;
    Ok((mark.to_owned(), cost))
}

impl CellFlags {
    pub fn has_weights(&self) -> bool {
        self.weights || !self.mark_weights.is_empty()
    }

    pub fn options(&self) -> ReadOptions {
        let options = ReadOptions::new()
            .starts(self.starts.iter().filter_map(End::endpoint))
            .start_sides(self.starts.iter().filter_map(End::side))
            .goals(self.goals.iter().filter_map(End::endpoint))
            .goal_sides(self.goals.iter().filter_map(End::side))
            .layout(self.layout.layout())
            .weights(self.weights)
            .mark_weights(self.mark_weights.clone());
        match (&self.open[..], &self.wall[..]) {
            ([], []) => options,
            (open, []) => options.open_values(open),
            (_, walls) => options.wall_values(walls),
        }
    }
}

/// What the question needs of an input, besides what [`GridFlags`] say.
#[derive(Clone, Default)]
pub struct Wanted {
    /// If not, marks that go unused earn no note.
    pub uses_ends: bool,
    /// The marks whose cells come as layers, in this order.
    pub layers: Vec<(String, Layer)>,
    pub falling: bool,
    /// Whether the input's grids are the frames of one.
    pub frames: bool,
    /// Whether the ends must come as lists, however many they are.
    pub lists_ends: bool,
}

/// What an input holds.
pub enum Source {
    One(Reading),
    Many(Stream),
}

/// Many grids, not yet read.
pub struct Stream {
    reader: Box<Reader<stream::Stream>>,
    path: PathBuf,
    uses_ends: bool,
}

impl GridFlags {
    pub fn open(&self, wanted: &Wanted) -> Result<Source> {
        let uses_ends = wanted.uses_ends;
        let input = Input::new(self.file.as_deref(), WHAT_TO_TYPE);
        let options = (self.cells.options())
            .many(self.batch)
            .layers(wanted.layers.clone())
            .falling(wanted.falling)
            .frames(wanted.frames)
            .compact_ends(!wanted.lists_ends);
        let explained = |error| explain(input, error, self.batch);
        let mut reader = options.reader(input.open()?).map_err(explained)?;
        if reader.is_many() {
            let path = self.file.clone().unwrap_or_else(|| "-".into());
            return Ok(Source::Many(Stream { reader: Box::new(reader), path, uses_ends }));
        }
        let reading = reader.read_one().map_err(explained)?;
        print_notes(input, &reader, uses_ends);
        Ok(Source::One(reading))
    }
}

impl Stream {
    /// How many grids there are, and their size, if the input is an array.
    pub fn shape(&self) -> Option<(u64, Size)> {
        self.reader.shape()
    }

    /// Gives each run of grids to `work`, on this thread.
    pub fn for_each(mut self, work: impl FnMut(Run<'_>) -> Result<()>) -> Result<()> {
        let input = Input::new(Some(&self.path), WHAT_TO_TYPE);
        let outcome = self.reader.for_each_run(work);
        print_notes(input, &self.reader, self.uses_ends);
        outcome.map_err(|error| {
            error.downcast().map_or_else(|other| other, |e| explain(input, e, true))
        })
    }

    /// Runs `work` on every run of grids. On bad input, all before it has been written.
    pub fn map<S: Sink>(
        mut self,
        threads: NonZeroUsize,
        sink: &mut S,
        work: impl Fn(Run<'_>, &mut S::Part) + Sync,
    ) -> Result<()> {
        let input = Input::new(Some(&self.path), WHAT_TO_TYPE);
        let len = sink.measure(input)?;
        let mut progress = Progress::of_bytes(len, sink.output());
        let outcome = self.reader.map_runs(
            threads,
            |run, (part, bytes): &mut Counted<S>| {
                *bytes = run.input_bytes;
                work(run, part);
            },
            delivery(sink, &mut progress, len),
        );
        sink.output().flush()?;
        drop(progress);
        print_notes(input, &self.reader, self.uses_ends);
        outcome.map_err(|error| {
            let mut error =
                error.downcast().map_or_else(|other| other, |e| explain(input, e, true));
            if let Some(Located { message, .. }) = error.downcast_mut() {
                *message = format!("grid {}: {message}", self.reader.grids_read() + 1);
            }
            error
        })
    }
}

/// Puts the input's name to an error in reading grids, and the flag that would help.
pub fn explain(input: Input<'_>, error: ReadError, is_batch: bool) -> anyhow::Error {
    let ReadError::Invalid(fault) = &error else { return input.blame(error) };
    let advice = match &fault.problem {
        Problem::OpenNeeded => "for example, give --open 0 or --wall 0",
        Problem::WallsNeeded { dark_tones: Some(dark), .. } => &format!(
            "use --open or --wall, which for an image may be a range of tones such as --wall {dark}"
        ),
        Problem::WallsNeeded { .. } => "use --open or --wall, or --weights if the cells are costs",
        Problem::MapType(_) => "use --open or --wall",
        Problem::WideCell | Problem::Ragged { .. }
            if fault.excerpt.as_ref().is_some_and(may_have_blank_floor) =>
        {
            "if a blank is a cell, name the walls with --wall; without --strict, short rows are then filled up"
        }
        Problem::WideCell => {
            "if each character is a cell, give --separator none, and drop any labels with --skip-lines and --skip-columns"
        }
        Problem::Ragged { .. } | Problem::WrongSize { .. } if is_batch => {
            "in a batch, the rows must come straight after their size line; if the file is misread, state its layout with --skip-lines, --skip-columns, --separator or --strict"
        }
        Problem::Ragged { .. } | Problem::WrongSize { .. } => {
            "a count of cases needs --batch; if the file is misread, state its layout with --skip-lines, --skip-columns, --separator or --strict"
        }
        // The flags are at fault, not the input.
        Problem::TwoRoles { .. } | Problem::NotAMark(_) | Problem::MarkWeight(_) => {
            return anyhow!("{}", fault.problem);
        }
        Problem::SeveralGrids => "--batch reads them all",
        Problem::Interrupted => "if there is more than one grid, --batch reads them all",
        Problem::OffTheGrid { role, cell, bounds, .. } => {
            let (name, message) =
                (input.name(), format!("--{role} {cell} is off the grid, {bounds}"));
            return anyhow!(Located { input: name, place: fault.place, message, excerpt: None });
        }
        _ => return input.blame(error),
    };
    report::advise(input.blame(error), advice)
}

/// Whether the row at a fault could be one of a maze with a blank floor, rather than of a table.
fn may_have_blank_floor(Excerpt { before, after, .. }: &Excerpt) -> bool {
    let row = format!("{before}{after}");
    row.contains(' ') && !row.contains(|c: char| c.is_ascii_digit() || ",;\t".contains(c))
}

/// What the reader has guessed, and the flags that would settle it.
pub fn print_notes<R>(input: Input<'_>, reader: &Reader<R>, uses_ends: bool) {
    let name = input.name();
    for note in reader.notes() {
        let advice = match (&note, note.overruled_by()) {
            (Note::Walls(_), _) => "; --open lists the characters that are free",
            (Note::Digits(_), _) => "; repeat the flag to name several, or write 10.0 for ten",
            (Note::Doubt { confirmed_by: Some(layout), .. }, _) => {
                &format!(", or confirm this with {}", layout_flags(layout))
            }
            (_, Some(layout)) => &format!("; {} overrides this", layout_flags(&layout)),
            _ => "",
        };
        report::note(format_args!("{name}: {note}{advice}"));
    }
    let Some(flags) = flags_for_marks(reader).filter(|_| uses_ends) else { return };
    let ends = match reader.unused_marks() {
        (Some(_), Some(_)) => "the ends are the corners",
        (Some(_), None) => "the start is a corner",
        (None, _) => "the goal is a corner",
    };
    report::note(format_args!("{name}: {ends}; {flags} uses the marks"));
}

/// The `--start` and `--goal` for what seem to be marks that no flag names.
pub fn flags_for_marks<R>(reader: &Reader<R>) -> Option<String> {
    let (start, goal) = reader.unused_marks();
    let flag = |name, mark: Option<&str>| Some(format!("--{name} {}", quoted(mark?)));
    let flags = flag("start", start).into_iter().chain(flag("goal", goal));
    flags.reduce(|start, goal| format!("{start} {goal}"))
}
