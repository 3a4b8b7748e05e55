//! Puts boards to the program, and says what was wrong with its run.

use std::ffi::OsString;
use std::time::Duration;

use anyhow::{Context, Result};
use wallfall::Board;

use super::child::{self, Ending, Run};
use crate::case::Spelling;

/// The most that one run may print on stdout.
pub const MAX_OUTPUT: usize = 1 << 20;

pub struct Judge<'a> {
    pub command: &'a [OsString],
    pub spelling: Spelling,
    pub batch: bool,
    /// For each run, if the user has set it.
    pub timeout: Option<Duration>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Kind {
    Wrong,
    Crash,
    Timeout,
    OutputLimit,
}

pub struct Failure {
    pub kind: Kind,
    pub boards: Vec<Board>,
    /// The first board whose answer is missing or wrong; the last, if there is none.
    pub suspect: usize,
    /// Whether the output is well formed, and wrong only in the verdict on the last board.
    pub only_misjudged: bool,
    pub run: Run,
}

impl Failure {
    pub fn last_board(&self) -> Board {
        *self.boards.last().expect("a run has at least one board")
    }
}

impl Judge<'_> {
    pub fn input(&self, boards: &[Board]) -> Vec<u8> {
        let count = if self.batch { format!("{}\n", boards.len()) } else { String::new() };
        [count.into_bytes(), self.spelling.rows(boards)].concat()
    }

    /// By default it grows with the boards, so that a hang is not waited out at a batch's length
    /// for every step of the shrinking.
    pub fn time_for(&self, boards: &[Board]) -> Duration {
        self.timeout.unwrap_or(Duration::from_millis(2000 + 15 * (boards.len() as u64 - 1)))
    }

    fn cannot_run(&self) -> String {
        let program = self.command[0].to_string_lossy();
        let hint = if program.contains(' ') {
            " (no shell is used, so give each word by itself)"
        } else {
            ""
        };
        format!("cannot run {program}{hint}")
    }

    /// `None` if the program gets every board right.
    pub fn run(&self, boards: &[Board]) -> Result<Option<Failure>> {
        let run = child::run(self.command, &self.input(boards), self.time_for(boards), MAX_OUTPUT)
            .with_context(|| self.cannot_run())?;
        let tokens: Vec<&[u8]> =
            run.stdout.split(u8::is_ascii_whitespace).filter(|token| !token.is_empty()).collect();
        let says = |index: usize, escapable: bool| {
            tokens.get(index) == Some(&self.spelling.answer(escapable).as_bytes())
        };
        let first_wrong =
            (0..boards.len()).find(|&index| !says(index, boards[index].is_escapable()));
        let kind = match run.ending {
            Ending::TimedOut => Kind::Timeout,
            Ending::TooMuchOutput => Kind::OutputLimit,
            Ending::Exited(status) if !status.success() => Kind::Crash,
            Ending::Exited(_) if first_wrong.is_some() || tokens.len() > boards.len() => {
                Kind::Wrong
            }
            Ending::Exited(_) => return Ok(None),
        };
        let last = boards.len() - 1;
        let only_misjudged = kind == Kind::Wrong
            && first_wrong == Some(last)
            && tokens.len() == boards.len()
            && says(last, !boards[last].is_escapable());
        Ok(Some(Failure {
            kind,
            boards: boards.to_vec(),
            suspect: first_wrong.unwrap_or(last),
            only_misjudged,
            run,
        }))
    }

    /// The failure, if the program fails on `boards` in this way.
    pub fn fails_as(&self, kind: Kind, boards: &[Board]) -> Result<Option<Failure>> {
        Ok(self.run(boards)?.filter(|failure| failure.kind == kind))
    }
}
