//! Where a subcommand's answers go: stdout, or the file named by `-o`.

use std::fs::{File, Metadata};
use std::io::{self, BufWriter, IsTerminal, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use wallfall::format::Format;

pub use super::content::Content;
use super::replace::{Replacement, sync};
use super::report;
use super::stream::{self, Stream};
use super::target::{Target, is_same_file};

const BUFFER: usize = 64 << 10;

#[derive(clap::Args)]
pub struct OutputFlag {
    /// Write to FILE, which is replaced only if all goes well
    #[arg(short = 'o', long = "output", value_name = "FILE")]
    output: Option<PathBuf>,
}

impl OutputFlag {
    pub fn path(&self) -> Option<&Path> {
        self.output.as_deref()
    }

    /// What the file's name ends in, in lower case.
    pub fn extension(&self) -> Option<String> {
        extension(self.output.as_ref()?)
    }

    /// The format that the file's name ends in, if any.
    pub fn format(&self) -> Option<Format> {
        match self.extension()?.as_str() {
            "txt" => Some(Format::Text),
            "u64" => Some(Format::Bin),
            "jsonl" => Some(Format::Json),
            name => name.parse().ok(),
        }
    }

    pub fn open(&self, content: Content) -> Result<Output> {
        Output::open(self.path(), content)
    }
}

fn extension(path: &Path) -> Option<String> {
    Some(path.extension()?.to_str()?.to_ascii_lowercase())
}

/// A buffered destination whose errors name it. Dropped without [`commit`](Self::commit), it
/// leaves any file that it would have replaced as it was.
pub struct Output {
    writer: BufWriter<Stream>,
    name: String,
    content: Content,
    delivery: Delivery,
}

/// How what is written reaches the destination.
enum Delivery {
    /// The writer is the destination.
    Direct,
    Replace(Replacement),
    /// The writer is a temporary file, to be copied here.
    CopyTo(File),
}

impl Output {
    /// No path, or `-`, is stdout. A name that promises some other content earns a note.
    pub fn open(path: Option<&Path>, content: Content) -> Result<Self> {
        let path = path.filter(|&path| path != "-");
        let name = path.map_or_else(|| "<stdout>".into(), |path| path.display().to_string());
        let (mut file, mut delivery) =
            Self::destination(path).with_context(|| format!("cannot write {name}"))?;
        ensure!(
            !(content.is_binary() && file.is_terminal()),
            "will not write binary data to a terminal; use -o FILE or a pipe"
        );
        if content == Content::GrowingNpy && matches!(delivery, Delivery::Direct) {
            let spool = tempfile::tempfile().context("cannot make a temporary file")?;
            delivery = Delivery::CopyTo(std::mem::replace(&mut file, spool));
        }
        if let Some(advice) = path.and_then(extension).and_then(|end| content.advice(&end)) {
            report::note(format_args!("{name} gets {content}, whatever its name says; {advice}"));
        }
        let writer = BufWriter::with_capacity(BUFFER, Stream::new(file));
        Ok(Self { writer, name, content, delivery })
    }

    fn destination(path: Option<&Path>) -> io::Result<(File, Delivery)> {
        let Some(path) = path else { return Ok((super::as_file(io::stdout())?, Delivery::Direct)) };
        match Target::of(path)? {
            Target::Stream(file) => Ok((file, Delivery::Direct)),
            Target::File(path) => {
                let (draft, replacement) = Replacement::begin(path)?;
                Ok((draft, Delivery::Replace(replacement)))
            }
        }
    }

    pub fn is_terminal(&self) -> bool {
        self.writer.get_ref().file().is_terminal()
    }

    /// Whether it writes to a terminal while the work goes on.
    pub fn scrolls(&self) -> bool {
        self.content != Content::Total && self.is_terminal()
    }

    /// Whether writing would add to the regular file that `input` describes.
    pub fn writes_into(&self, input: &Metadata) -> bool {
        self.writer.get_ref().file().metadata().is_ok_and(|own| is_same_file(&own, input))
    }

    /// Whether both lead to one file, so that committing one would lose the other.
    pub fn collides_with(&self, other: &Self) -> bool {
        match (&self.delivery, &other.delivery) {
            (Delivery::Replace(one), Delivery::Replace(other)) => one.has_target_of(other),
            (Delivery::Replace(file), _) => file.old().is_some_and(|old| other.writes_into(&old)),
            (_, Delivery::Replace(_)) => other.collides_with(self),
            _ => false,
        }
    }

    pub fn commit(self) -> Result<()> {
        Self::commit_all([self])
    }

    /// Replaces no file until every output is written whole. A closed pipe stops no other output.
    pub fn commit_all(outputs: impl IntoIterator<Item = Self>) -> Result<()> {
        let mut drafts = Vec::new();
        for output in outputs {
            let name = output.name.clone();
            match output.finish_writing() {
                Ok(draft) => drafts.extend(draft.map(|draft| (name, draft))),
                Err(error) => report::unless_closed_pipe(error)?,
            }
        }
        drafts.into_iter().try_for_each(|(name, (draft, replacement))| {
            replacement.commit(draft).with_context(|| format!("cannot write {name}"))
        })
    }

    /// Returns the draft, safely on disk, if a file is still to be replaced by it.
    fn finish_writing(mut self) -> Result<Option<(File, Replacement)>> {
        self.flush()?;
        let mut file = self.writer.into_parts().0.into_file();
        let outcome = match self.delivery {
            Delivery::Direct => Ok(None),
            Delivery::Replace(replacement) => sync(&file).map(|()| Some((file, replacement))),
            Delivery::CopyTo(target) => file
                .rewind()
                .and_then(|()| io::copy(&mut file, &mut Stream::new(target)))
                .map(|_| None),
        };
        outcome.with_context(|| format!("cannot write {}", self.name))
    }

    fn named(&self, error: io::Error) -> io::Error {
        let spooled =
            if matches!(self.delivery, Delivery::CopyTo(_)) { "a temporary file for " } else { "" };
        io::Error::new(error.kind(), format!("cannot write {spooled}{}: {error}", self.name))
    }
}

impl Write for Output {
    #[inline]
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.writer.write(bytes).map_err(|error| self.named(error))
    }

    fn flush(&mut self) -> io::Result<()> {
        self.writer.flush().map_err(|error| self.named(error))
    }
}

/// Only for [`Content::GrowingNpy`].
impl Seek for Output {
    fn seek(&mut self, position: SeekFrom) -> io::Result<u64> {
        self.writer.seek(position).map_err(|error| self.named(error))
    }
}

/// Writes to stdout, dropping colours unless it is a terminal that wants them.
pub fn print_styled(text: &str) -> Result<()> {
    stream::write_styled(io::stdout(), text).context("cannot write <stdout>")
}
