//! Boards as a contest judge would put them to a program, and the answers it would expect.

use std::fs::File;
use std::io::{self, Write};
use std::path::Path;

use wallfall::Board;
use wallfall::format::{Format, Writer};

use crate::flags;

#[derive(clap::Args, Clone, Copy)]
pub struct BoardFormat {
    /// How boards are written: text is answered 1 or 0, statues WIN or LOSE
    #[arg(long, default_value = "text", value_parser = flags::format(&[Format::Text, Format::Statues]))]
    format: Format,
}

impl BoardFormat {
    pub fn needs_free_goal(self) -> bool {
        self.format == Format::Statues
    }

    /// The boards one after another with no gaps. They must have a spelling.
    pub fn rows(self, boards: &[Board]) -> Vec<u8> {
        let mut rows = Vec::new();
        for &board in boards {
            // A writer of its own for each, so that none comes after a blank line.
            let written =
                Writer::new(&mut rows, self.format).and_then(|mut writer| writer.write(board));
            written.expect("the board has a spelling");
        }
        rows
    }

    pub fn answer(self, escapable: bool) -> &'static str {
        let answers = if self.format == Format::Statues { ["LOSE", "WIN"] } else { ["0", "1"] };
        answers[usize::from(escapable)]
    }

    /// The right output for `board`.
    pub fn answer_line(self, board: Board) -> String {
        format!("{}\n", self.answer(board.is_escapable()))
    }
}

/// Writes a test case's two files, or neither. It never overwrites.
pub fn create(files: [(&Path, &[u8]); 2]) -> io::Result<()> {
    let mut created = Vec::new();
    let outcome = files.into_iter().try_for_each(|(path, content)| {
        let mut file = File::create_new(path)?;
        created.push(path);
        file.write_all(content)
    });
    outcome.inspect_err(|_| created.iter().for_each(|path| _ = std::fs::remove_file(path)))
}
