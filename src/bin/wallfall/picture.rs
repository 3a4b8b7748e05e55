//! Frames of text on a terminal: side by side, or one over another. Colour only repeats what the
//! characters say, so it can be stripped.

use std::collections::BTreeSet;
use std::io::Write;
use std::thread::sleep;
use std::time::Duration;

use anyhow::Result;
use clap::builder::styling::{AnsiColor, Style};
use wallfall::picture::BoardPicture;

use crate::io::output::{self, Content, Output};
use crate::io::report::BOLD;
use crate::io::terminal::{self, hide_typing};

const GAP: &str = "    ";
/// Frames are played faster to end within about this time, but each stays for at most half a second.
const PLAY_TIME: Duration = Duration::from_secs(24);
const LONGEST_FRAME: Duration = Duration::from_millis(500);

const BOARD_LEGEND: [(&str, &str); 6] = [
    ("#", "wall"),
    ("X", "wall that ends the game"),
    ("o", "reachable"),
    ("@", "player"),
    ("*", "route"),
    ("G", "goal"),
];

/// One cell of a board or a grid, in its colour.
pub fn coloured(mark: char) -> String {
    let style = match mark {
        '#' => BOLD,
        'X' => AnsiColor::Red.on_default().bold(),
        'F' => AnsiColor::Yellow.on_default().bold(),
        'o' => AnsiColor::Green.on_default(),
        '@' | 'S' => AnsiColor::Magenta.on_default().bold(),
        '*' => AnsiColor::Magenta.on_default(),
        'G' => AnsiColor::Cyan.on_default(),
        '^' | 'v' | '<' | '>' | '%' | '+' => Style::new(),
        _ => Style::new().dimmed(),
    };
    format!("{style}{mark}{style:#}")
}

/// Every frame of a board's game, side by side within `width`, then the legend and the verdict.
pub fn side_by_side(picture: &BoardPicture, width: usize) -> String {
    Storyboard::of_board(picture).side_by_side(width).collect()
}

/// The frames of a board's game, or of a search.
pub struct Storyboard {
    /// Each is a title, and a line for each row.
    pub frames: Vec<String>,
    /// Signs, and what they mean.
    pub legend: Vec<(&'static str, &'static str)>,
    pub caption: String,
    /// What stands between two cells.
    pub spacing: &'static str,
    pub is_coloured: bool,
}

impl Storyboard {
    pub fn of_board(picture: &BoardPicture) -> Self {
        Self {
            frames: picture.ascii_frames(),
            legend: BOARD_LEGEND.into(),
            caption: picture.caption(),
            spacing: " ",
            is_coloured: true,
        }
    }

    /// Each row of frames that fits within `width`, then the legend and the caption.
    pub fn side_by_side(&self, width: usize) -> impl Iterator<Item = String> {
        let frame_width = self.frame_width();
        let across = (width.saturating_add(GAP.len()) / (frame_width + GAP.len())).max(1);
        let rows = self.frames.chunks(across).map(move |frames| {
            let frames = Vec::from_iter(frames.iter().map(|frame| self.lines(frame, frame_width)));
            let mut text = String::new();
            for line in 0..frames[0].len() {
                let parts: Vec<&str> = frames.iter().map(|frame| frame[line].as_str()).collect();
                text += parts.join(GAP).trim_end();
                text += "\n";
            }
            text + "\n"
        });
        rows.chain([self.footer(width)])
    }

    /// Draws each frame over the one before, on stdout.
    pub fn play(&self) -> Result<()> {
        let _hidden = hide_typing();
        let mut cursor = Output::open(None, Content::Text)?;
        let frame_time = LONGEST_FRAME.min(PLAY_TIME / self.frames.len() as u32);
        let frame_width = self.frame_width();
        for (index, frame) in self.frames.iter().enumerate() {
            let lines = self.lines(frame, frame_width);
            if index > 0 {
                sleep(frame_time);
                // Cursor movement is not colour, so it goes past the filter that `NO_COLOR` switches on.
                write!(cursor, "\r\x1b[{}A", lines.len())?;
                cursor.flush()?;
            }
            output::print_styled(&(lines.join("\n") + "\n"))?;
        }
        output::print_styled(&format!("\n{}", self.footer(terminal::width())))
    }

    /// The longest title or row.
    fn frame_width(&self) -> usize {
        let titles = self.frames.iter().filter_map(|frame| frame.lines().next());
        let row = self.frames[0].lines().nth(1).map_or(0, |row| self.row_width(row));
        titles.map(str::len).fold(row, usize::max)
    }

    fn row_width(&self, row: &str) -> usize {
        row.len() + (row.len() - 1) * self.spacing.len()
    }

    fn sign(&self, sign: char) -> String {
        if self.is_coloured { coloured(sign) } else { sign.into() }
    }

    /// The lines of a frame, each filled out to `width`.
    fn lines(&self, frame: &str, width: usize) -> Vec<String> {
        let (title, rows) = frame.split_once('\n').expect("a frame has a title");
        let bold = if self.is_coloured { BOLD } else { Style::new() };
        let title = format!("{bold}{title}{bold:#}{}", " ".repeat(width - title.len()));
        let row = |row: &str| {
            let signs = Vec::from_iter(row.chars().map(|sign| self.sign(sign)));
            signs.join(self.spacing) + &" ".repeat(width - self.row_width(row))
        };
        [title].into_iter().chain(rows.lines().map(row)).collect()
    }

    /// The legend of the signs that occur, and the caption.
    fn footer(&self, width: usize) -> String {
        let rows = self.frames.iter().flat_map(|frame| frame.lines().skip(1));
        let mut occurring = BTreeSet::new();
        occurring.extend(rows.flat_map(str::chars));
        let (mut text, mut column) = (String::new(), 0);
        for (signs, meaning) in &self.legend {
            let signs = Vec::from_iter(signs.chars().filter(|sign| occurring.contains(sign)));
            if signs.is_empty() {
                continue;
            }
            let len = signs.len() + 1 + meaning.len();
            let gap;
            (gap, column) = match column {
                0 => ("", len),
                _ if column + 2 + len > width => ("\n", len),
                _ => ("  ", column + 2 + len),
            };
            let signs: String = signs.into_iter().map(|sign| self.sign(sign)).collect();
            text += &format!("{gap}{signs} {meaning}");
        }
        format!("{text}\n{}\n", self.caption)
    }
}
