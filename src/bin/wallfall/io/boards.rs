//! Streams the boards of a subcommand's inputs to whatever it does with them.

use std::io::Write;
use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::sync::atomic::{AtomicBool, Ordering};

use anyhow::Result;
use clap::builder::TypedValueParser;
use wallfall::format::{Batch, Format, OpenDigit, Problem, ReadError, ReadOptions};

use super::input::Input;
use super::progress::Progress;
use super::report;
use super::sink::{Counted, Sink, delivery};
use crate::flags::{self, Threads};

pub const WHAT_TO_TYPE: &str = "a board as 8 rows of 8 '.' or '#'";

/// A file this small is read in a few chunks, so it is not worth even counting the cores.
const SMALL_FILE: u64 = 1 << 19;
/// The boards in a batch whose results are bulky.
pub const BULKY_BATCH: usize = 4096;

#[derive(clap::Args, Clone, Copy)]
pub struct ReadFlags {
    /// Read only this format [default: told from the content; bin from the name .bin or .u64]
    #[arg(long, value_name = "FORMAT", value_parser = flags::format(Format::ALL))]
    from: Option<Format>,
    /// Read rows of 0 and 1, in which this digit is a free cell
    #[arg(long, value_name = "DIGIT", conflicts_with = "strict", value_parser = digit_parser())]
    open: Option<OpenDigit>,
    /// Accept only the form that wallfall writes
    #[arg(long)]
    strict: bool,
}

fn digit_parser() -> impl TypedValueParser<Value = OpenDigit> {
    flags::one_of(&[OpenDigit::Zero, OpenDigit::One], |digit| ["0", "1"][digit as usize])
}

impl ReadFlags {
    pub fn options(self) -> ReadOptions {
        ReadOptions::new().format(self.from).open_digit(self.open).strict(self.strict)
    }
}

#[derive(clap::Args)]
pub struct Boards {
    /// Files of boards; none, or -, is stdin
    #[arg(value_name = "FILE")]
    files: Vec<PathBuf>,
    #[command(flatten)]
    flags: ReadFlags,
    #[command(flatten)]
    threads: Threads,
}

impl Boards {
    /// Runs `work` on every batch of every input. On bad input, all before it has been written.
    pub fn stream<S: Sink>(
        &self,
        sink: &mut S,
        work: impl Fn(Batch<'_>, &mut S::Part) + Sync,
    ) -> Result<()> {
        let paths = self.files.iter().map(|path| Some(path.as_path()));
        let mut inputs = Vec::new();
        for path in paths.chain(self.files.is_empty().then_some(None)) {
            let input = Input::new(path, WHAT_TO_TYPE);
            inputs.push((input, sink.measure(input)?));
        }

        let options = self.flags.options();
        let options = if sink.is_bulky() { options.batch_size(BULKY_BATCH) } else { options };
        let mut progress =
            Progress::of_bytes(inputs.iter().map(|&(_, len)| len).sum(), sink.output());
        for (input, len) in inputs {
            let threads =
                if len > Some(SMALL_FILE) { self.threads.get() } else { NonZeroUsize::MIN };
            let mut reader = input.open_boards(options)?;
            let has_boards = AtomicBool::new(false);
            let outcome = reader.map_batches(
                threads,
                |batch, (part, bytes): &mut Counted<S>| {
                    *bytes = batch.input_bytes;
                    has_boards.fetch_or(!batch.walls.is_empty(), Ordering::Relaxed);
                    work(batch, part);
                },
                delivery(sink, &mut progress, len),
            );
            sink.output().flush()?;
            for note in reader.notes() {
                progress.set_aside(|| report::note(format_args!("{}: {note}", input.name())));
            }
            outcome.map_err(|error| {
                error.downcast::<ReadError>().map_or_else(
                    |other| other,
                    |error| blame(input, error, !has_boards.into_inner()),
                )
            })?;
        }
        Ok(())
    }
}

/// Puts the input's name to an error in reading boards, and what would help. If it `is_first`, before
/// any board, the input may be some other kind of maze.
pub fn blame(input: Input<'_>, error: ReadError, is_first: bool) -> anyhow::Error {
    let ReadError::Invalid(fault) = &error else { return input.blame(error) };
    let flag = match fault.problem {
        Problem::OpenDigitNeeded => Some("say so with --open 0 or --open 1"),
        Problem::NotText => Some("for raw boards, give --from bin"),
        Problem::MisnamedText => Some("say which with --from"),
        Problem::NotStrict { .. } => Some("leave out --strict to forgive this"),
        Problem::NpyOpenDigit => Some("leave out --open 1"),
        _ => None,
    };
    let command = (is_first && may_be_a_grid(&fault.problem))
        .then_some("for other mazes, use `wallfall grid FILE`");
    flag.into_iter().chain(command).fold(input.blame(error), report::advise)
}

fn may_be_a_grid(problem: &Problem) -> bool {
    matches!(
        problem,
        Problem::NotACell { .. }
            | Problem::RowLength { .. }
            | Problem::MixedCells
            | Problem::OpenDigitNeeded
            | Problem::MisplacedMarker { .. }
            | Problem::MissingMarker { .. }
            | Problem::HexLength { .. }
            | Problem::NotHex { .. }
            | Problem::CutShort { .. }
            | Problem::TooManyRows
            | Problem::UnreadableBoard
            | Problem::TooFewBoards { .. }
            | Problem::NoBoard
            | Problem::NotAJsonBoard
            | Problem::NotText
            | Problem::LineTooLong
            | Problem::NpyArray { .. }
    )
}
