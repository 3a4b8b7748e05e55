//! The library's ASCII pictures on a terminal. Colour only repeats what the characters say, so it
//! can be stripped.

use clap::builder::styling::{AnsiColor, Style};
use wallfall::picture::BoardPicture;

use crate::io::report::BOLD;

const FRAME_WIDTH: usize = 15;
const GAP: &str = "    ";

const LEGEND: [(char, &str); 6] = [
    ('#', "wall"),
    ('X', "wall that ends the game"),
    ('o', "reachable"),
    ('@', "player"),
    ('*', "route"),
    ('G', "goal"),
];

/// One cell of a board or a grid, in its colour.
pub fn coloured(mark: char) -> String {
    let style = match mark {
        '#' => BOLD,
        'X' => AnsiColor::Red.on_default().bold(),
        'o' => AnsiColor::Green.on_default(),
        '@' | 'S' => AnsiColor::Magenta.on_default().bold(),
        '*' => AnsiColor::Magenta.on_default(),
        'G' => AnsiColor::Cyan.on_default(),
        _ => Style::new().dimmed(),
    };
    format!("{style}{mark}{style:#}")
}

/// Every frame, side by side within `width`, then the legend and the verdict.
pub fn side_by_side(picture: &BoardPicture, width: usize) -> String {
    let across = (width.saturating_add(GAP.len()) / (FRAME_WIDTH + GAP.len())).max(1);
    let mut text = String::new();
    for frames in frames(picture).chunks(across) {
        for line in 0..frames[0].len() {
            let parts: Vec<&str> = frames.iter().map(|frame| frame[line].as_str()).collect();
            text += parts.join(GAP).trim_end();
            text += "\n";
        }
        text += "\n";
    }
    text + &footer(picture, width)
}

/// For each second a title and eight rows, each [`FRAME_WIDTH`] wide.
pub fn frames(picture: &BoardPicture) -> Vec<Vec<String>> {
    let line = |(number, line): (usize, &str)| match number {
        0 => format!("{BOLD}{line}{BOLD:#}{}", " ".repeat(FRAME_WIDTH.saturating_sub(line.len()))),
        _ => line.chars().map(coloured).collect::<Vec<_>>().join(" "),
    };
    let frame = |ascii: &String| ascii.lines().enumerate().map(line).collect();
    picture.ascii_frames().iter().map(frame).collect()
}

/// The legend of the marks that occur, and the verdict.
pub fn footer(picture: &BoardPicture, width: usize) -> String {
    let marks: String =
        picture.ascii_frames().iter().flat_map(|frame| frame.lines().skip(1)).collect();
    let (mut text, mut column) = (String::new(), 0);
    for (mark, meaning) in LEGEND.into_iter().filter(|&(mark, _)| marks.contains(mark)) {
        let len = 2 + meaning.len();
        let gap;
        (gap, column) = match column {
            0 => ("", len),
            _ if column + 2 + len > width => ("\n", len),
            _ => ("  ", column + 2 + len),
        };
        text += &format!("{gap}{} {meaning}", coloured(mark));
    }
    format!("{text}\n{}\n", picture.caption())
}
