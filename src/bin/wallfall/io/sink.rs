//! The last stage of every subcommand that streams its input.

use std::io::Write;

use anyhow::{Result, ensure};

use super::input::Input;
use super::output::Output;
use super::progress::Progress;

/// Where the results of batches go, in input order.
pub trait Sink: Send {
    /// What a worker makes of one batch. It is used again for later ones.
    type Part: Default + Send;

    /// Whether each result takes many bytes, so that batches must be small to fit in cache.
    fn is_bulky(&self) -> bool {
        false
    }

    fn deliver(&mut self, part: &Self::Part) -> Result<()>;

    fn output(&mut self) -> &mut Output;

    /// The length of `input`, if it is a regular file. One that would grow as it is read is refused.
    fn measure(&mut self, input: Input<'_>) -> Result<Option<u64>> {
        let file = input.regular_file();
        let loops = file.as_ref().is_some_and(|file| self.output().writes_into(file));
        ensure!(!loops, "{} is also the output; use -o to replace a file", input.name());
        Ok(file.map(|file| file.len()))
    }
}

/// A part, and how many bytes of input it came from.
pub type Counted<S> = (<S as Sink>::Part, u64);

/// Hands each part of an input of length `len` to `sink`, and counts it as done.
pub fn delivery<S: Sink>(
    sink: &mut S,
    progress: &mut Progress,
    len: Option<u64>,
) -> impl FnMut(&mut Counted<S>) -> Result<()> + Send {
    move |(part, bytes)| {
        sink.deliver(part)?;
        progress.advance(*bytes);
        // The program at the other end of a pipe may be waiting for this answer.
        if len.is_none() {
            sink.output().flush()?;
        }
        Ok(())
    }
}
