//! Names an input, and opens it.

use std::error::Error;
use std::fs::{File, Metadata};
use std::io::{self, IsTerminal};
use std::path::Path;

use anyhow::{Context, Result};
use wallfall::format::{ReadError, ReadOptions, Reader};

use super::report::{self, Located};
use super::stream::Stream;

/// A file, or stdin for `-`.
#[derive(Clone, Copy)]
pub struct Input<'a>(Option<&'a Path>);

impl<'a> Input<'a> {
    /// With no path it is stdin, and a person at a terminal is told that we wait for `what`.
    pub fn new(path: Option<&'a Path>, what: &str) -> Self {
        if path.is_none() && io::stdin().is_terminal() {
            let end = if cfg!(windows) { "Ctrl-Z" } else { "Ctrl-D" };
            report::note(format_args!("type {what}, and {end} to end; or see wallfall --help"));
        }
        Self(path.filter(|&path| path != "-"))
    }

    pub fn name(self) -> String {
        self.0.map_or_else(|| "<stdin>".into(), |path| path.display().to_string())
    }

    pub fn open(self) -> Result<Stream> {
        let file = self.0.map_or_else(|| super::as_file(io::stdin()), File::open);
        file.inspect(super::widen_pipe).map(Stream::new).with_context(|| self.cannot_read())
    }

    pub fn open_boards(self, options: ReadOptions) -> Result<Reader<Stream>> {
        Ok(self.0.map_or(options, |path| options.file_name(path)).read(self.open()?))
    }

    /// What is known of it if it is a regular file, whose reads never wait on another program.
    pub fn regular_file(self) -> Option<Metadata> {
        let metadata =
            self.0.map_or_else(|| super::as_file(io::stdin())?.metadata(), Path::metadata);
        metadata.ok().filter(Metadata::is_file)
    }

    /// Puts this input's name to an error in reading it.
    pub fn blame<P: Error + Send + Sync + 'static>(self, error: ReadError<P>) -> anyhow::Error {
        match error {
            ReadError::Invalid(fault) => {
                let message = fault.problem.to_string();
                Located { input: self.name(), place: fault.place, message, excerpt: fault.excerpt }
                    .into()
            }
            error => anyhow::Error::new(error).context(self.cannot_read()),
        }
    }

    fn cannot_read(self) -> Unreadable {
        Unreadable(self.name())
    }
}

/// The name of an input that could not be read.
#[derive(Debug, thiserror::Error)]
#[error("cannot read {0}")]
pub struct Unreadable(pub String);
