//! Errors and notes on stderr. Whatever came from the user is escaped on the way out.

use std::ffi::OsStr;
use std::fmt::{self, Display};
use std::io;
use std::process::ExitCode;

use clap::builder::styling::{AnsiColor, Style};
use unicode_width::{UnicodeWidthChar, UnicodeWidthStr};
use wallfall::format::{Excerpt, Place, WriteError};

use super::stream;

/// The exit code for bad input, usage or I/O.
pub const TROUBLE: u8 = 2;
/// Characters of an offending line to show before the fault, and from it on.
const CONTEXT: (usize, usize) = (100, 40);

const ERROR: Style = AnsiColor::Red.on_default().bold();
pub const BOLD: Style = Style::new().bold();

/// A fault at a place in a named input.
#[derive(Debug)]
pub struct Located {
    pub input: String,
    pub place: Place,
    pub message: String,
    pub excerpt: Option<Excerpt>,
}

impl Display for Located {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.place {
            Place::Text { line, column } => {
                write!(f, "{}:{line}:{column}: {}", self.input, self.message)
            }
            Place::Byte(offset) => write!(f, "{}: byte {offset}: {}", self.input, self.message),
        }
    }
}

impl std::error::Error for Located {}

/// Adds what to do about a [`Located`] error to its message.
pub fn advise(mut error: anyhow::Error, advice: impl Display) -> anyhow::Error {
    if let Some(Located { message, .. }) = error.downcast_mut() {
        *message = format!("{message}; {advice}");
    }
    error
}

/// Reports `error`, and gives the code to exit with. A reader that has left is no error.
pub fn error(error: anyhow::Error) -> ExitCode {
    let Err(error) = unless_closed_pipe(error) else { return ExitCode::SUCCESS };
    let mut text = format!("{ERROR}error:{ERROR:#} {}\n", printable(&format!("{error:#}")));
    if let Some(Located { place: Place::Text { line, .. }, excerpt: Some(excerpt), .. }) =
        error.downcast_ref()
    {
        text += &caret(*line, excerpt);
    }
    print(&text);
    ExitCode::from(TROUBLE)
}

/// Makes a failed allocation, anywhere and on any thread, end the process as other trouble does.
///
/// The standard library says how many bytes it wanted, and aborts. Stable Rust has no hook for
/// that, so the abort is caught instead. Its other causes, such as a stack overflow, print their own
/// message too. An output file is left as it was, as after any error.
#[cfg(unix)]
pub fn exit_on_failed_allocation() {
    use std::sync::Arc;
    use std::sync::atomic::AtomicBool;

    let (abort, always) = (signal_hook::consts::SIGABRT, Arc::new(AtomicBool::new(true)));
    _ = signal_hook::flag::register_conditional_shutdown(abort, TROUBLE.into(), always);
}

#[cfg(not(unix))]
pub fn exit_on_failed_allocation() {}

pub fn note(message: impl Display) {
    print(&format!("{BOLD}note:{BOLD:#} {}\n", printable(&message.to_string())));
}

pub fn print(text: &str) {
    // There is nowhere left to report a failure of stderr.
    _ = stream::write_styled(io::stderr(), text);
}

pub fn unless_closed_pipe(error: anyhow::Error) -> anyhow::Result<()> {
    if error.chain().any(is_closed_pipe) { Ok(()) } else { Err(error) }
}

fn is_closed_pipe(cause: &(dyn std::error::Error + 'static)) -> bool {
    let error = match cause.downcast_ref() {
        Some(WriteError::Io(error)) => Some(error),
        _ => cause.downcast_ref::<io::Error>(),
    };
    error.is_some_and(|error| error.kind() == io::ErrorKind::BrokenPipe)
}

fn caret(line: u64, Excerpt { before, after, .. }: &Excerpt) -> String {
    // Dots would pass for cells.
    const CUT: &str = "(cut)";
    let before = match before.char_indices().nth_back(CONTEXT.0) {
        Some((start, _)) => format!("{CUT} {}", printable(&before[start..])),
        None => printable(before),
    };
    let after = match after.char_indices().nth(CONTEXT.1) {
        Some((end, _)) => format!("{} {CUT}", printable(&after[..end])),
        None => printable(after),
    };
    let (margin, indent) = (" ".repeat(line.to_string().len()), " ".repeat(before.width()));
    format!(" {line} | {before}{after}\n {margin} | {indent}{ERROR}^{ERROR:#}\n")
}

/// `text` with every control character, and every invisible one that steers a terminal, escaped.
pub fn printable(text: &str) -> String {
    let mut safe = String::with_capacity(text.len());
    for character in text.chars() {
        let steers = matches!(character, '\u{61c}' | '\u{200b}'..='\u{200f}' | '\u{2028}'..='\u{202e}' | '\u{2060}'..='\u{206f}' | '\u{feff}');
        if character.width().is_none() || steers {
            safe.extend(character.escape_default());
        } else {
            safe.push(character);
        }
    }
    safe
}

/// `word` as one word of a shell command, with nothing in it that a terminal would act on.
pub fn quoted(word: impl AsRef<OsStr>) -> String {
    let word = word.as_ref();
    let is_plain = |byte: &u8| byte.is_ascii_alphanumeric() || b"_-+./:,@%".contains(byte);
    match word.to_str().filter(|&text| printable(text) == text) {
        Some(text) if !text.is_empty() && text.as_bytes().iter().all(is_plain) => text.into(),
        Some(text) => format!("'{}'", text.replace('\'', r"'\''")),
        None => format!("$'{}'", word.as_encoded_bytes().escape_ascii()),
    }
}
