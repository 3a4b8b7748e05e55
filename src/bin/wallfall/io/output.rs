//! Where a subcommand's answers go: stdout, or the file named by `-o`.

use std::fs::{File, Metadata};
use std::io::{self, BufWriter, IsTerminal, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use wallfall::format::Format;

use super::replace::Replacement;

const BUFFER: usize = 64 << 10;

#[derive(clap::Args)]
pub struct OutputFlag {
    /// Write to FILE, which is replaced only if all goes well
    #[arg(short = 'o', long = "output", value_name = "FILE")]
    output: Option<PathBuf>,
}

impl OutputFlag {
    /// What the file's name ends in, in lower case.
    pub fn extension(&self) -> Option<String> {
        Some(self.output.as_ref()?.extension()?.to_str()?.to_ascii_lowercase())
    }

    /// The format that the file's name ends in, if any.
    pub fn format(&self) -> Option<Format> {
        let extension = self.extension()?;
        let name = match extension.as_str() {
            "txt" => "text",
            "u64" => "bin",
            "jsonl" => "json",
            name => name,
        };
        Format::ALL.iter().copied().find(|format| format.name() == name)
    }

    pub fn open(&self, content: Content) -> Result<Output> {
        Output::open(self.output.as_deref(), content)
    }
}

/// What the bytes of an output ask of the place they go to.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Content {
    Text,
    /// Text that comes only when the work is done.
    Total,
    /// Not for a terminal.
    Binary,
    /// Binary, with a header that is patched at the end. Nothing shows until then.
    Patched,
}

impl From<Format> for Content {
    fn from(format: Format) -> Self {
        match format {
            Format::Npy => Self::Patched,
            _ if format.is_binary() => Self::Binary,
            _ => Self::Text,
        }
    }
}

/// A buffered destination whose errors name it. Dropped without [`commit`](Self::commit), it
/// leaves any file that it would have replaced as it was.
pub struct Output {
    writer: BufWriter<File>,
    name: String,
    content: Content,
    ending: Ending,
}

enum Ending {
    /// The writer is the destination.
    Direct,
    Replace(Replacement),
    /// The writer is a temporary file, to be copied here.
    CopyTo(File),
}

impl Output {
    /// No path, or `-`, is stdout.
    pub fn open(path: Option<&Path>, content: Content) -> Result<Self> {
        let path = path.filter(|&path| path != "-");
        let name = path.map_or_else(|| "<stdout>".into(), |path| path.display().to_string());
        let (mut file, mut ending) =
            Self::destination(path).with_context(|| format!("cannot write {name}"))?;
        ensure!(
            matches!(content, Content::Text | Content::Total) || !file.is_terminal(),
            "will not write binary data to a terminal; use -o FILE or a pipe"
        );
        if content == Content::Patched && matches!(ending, Ending::Direct) {
            let spool = tempfile::tempfile().context("cannot make a temporary file")?;
            ending = Ending::CopyTo(std::mem::replace(&mut file, spool));
        }
        Ok(Self { writer: BufWriter::with_capacity(BUFFER, file), name, content, ending })
    }

    fn destination(path: Option<&Path>) -> io::Result<(File, Ending)> {
        let Some(path) = path else { return Ok((super::as_file(io::stdout())?, Ending::Direct)) };
        // `/dev/stdout` and its kin name a stream, even when a regular file is behind it.
        let names_stream = ["/dev/stdout", "/dev/stderr", "/dev/fd", "/proc"]
            .iter()
            .any(|root| path.starts_with(root));
        if names_stream || path.metadata().is_ok_and(|metadata| !metadata.is_file()) {
            return Ok((
                File::options().write(true).append(names_stream).open(path)?,
                Ending::Direct,
            ));
        }
        let (file, replacement) = Replacement::begin(path)?;
        Ok((file, Ending::Replace(replacement)))
    }

    pub fn is_terminal(&self) -> bool {
        self.writer.get_ref().is_terminal()
    }

    /// Whether it writes to a terminal while the work goes on.
    pub fn scrolls(&self) -> bool {
        self.content == Content::Text && self.is_terminal()
    }

    /// Whether writing would add to the regular file that `input` describes.
    #[cfg(unix)]
    pub fn writes_into(&self, input: &Metadata) -> bool {
        use std::os::unix::fs::MetadataExt;
        let own = self.writer.get_ref().metadata();
        own.is_ok_and(|own| (own.dev(), own.ino()) == (input.dev(), input.ino()))
    }

    #[cfg(not(unix))]
    pub fn writes_into(&self, _: &Metadata) -> bool {
        false
    }

    pub fn commit(mut self) -> Result<()> {
        self.flush()?;
        let mut file = self.writer.get_ref();
        let outcome = match self.ending {
            Ending::Direct => Ok(()),
            Ending::Replace(replacement) => replacement.commit(file),
            Ending::CopyTo(mut target) => {
                file.rewind().and_then(|()| io::copy(&mut file, &mut target).map(drop))
            }
        };
        outcome.with_context(|| format!("cannot write {}", self.name))
    }

    fn named(&self, error: io::Error) -> io::Error {
        let spooled =
            if matches!(self.ending, Ending::CopyTo(_)) { "a temporary file for " } else { "" };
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

/// Only for [`Content::Patched`].
impl Seek for Output {
    fn seek(&mut self, position: SeekFrom) -> io::Result<u64> {
        self.writer.seek(position).map_err(|error| self.named(error))
    }
}

/// Writes to stdout, dropping colours unless it is a terminal that wants them.
pub fn print_styled(text: &str) -> Result<()> {
    let mut stdout = anstream::stdout();
    stdout.write_all(text.as_bytes()).and_then(|()| stdout.flush()).context("cannot write <stdout>")
}
