//! Errors and notes on stderr. Whatever came from the user is escaped on the way out.

use std::fmt::{self, Display};
use std::io::{self, Write};
use std::process::ExitCode;

use clap::builder::styling::{AnsiColor, Style};
use unicode_width::{UnicodeWidthChar, UnicodeWidthStr};
use wallfall::format::{Excerpt, Place, WriteError};

/// The exit code for bad input, usage or I/O.
const TROUBLE: u8 = 2;
/// Characters of an offending line to show before the fault, and from it on.
const CONTEXT: (usize, usize) = (100, 40);

const ERROR: Style = AnsiColor::Red.on_default().bold();
const BOLD: Style = Style::new().bold();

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

pub fn note(message: impl Display) {
    print(&format!("{BOLD}note:{BOLD:#} {}\n", printable(&message.to_string())));
}

pub fn print(text: &str) {
    // There is nowhere left to report a failure of stderr.
    _ = anstream::stderr().write_all(text.as_bytes());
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
