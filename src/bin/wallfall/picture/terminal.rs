//! Frames in ASCII. Colour only repeats what the characters say, so it can be stripped.

use clap::builder::styling::{AnsiColor, Style};
use wallfall::picture::{Scene, Story};
use wallfall::{Bitboard, Cell};

const FRAME_WIDTH: usize = 15;
const GAP: &str = "    ";
const BOLD: Style = Style::new().bold();

#[derive(Clone, Copy, PartialEq, Eq)]
enum Mark {
    Wall,
    Crushed,
    Reach,
    Player,
    Trail,
    Goal,
    Free,
}

impl Mark {
    const LEGEND: [(Self, &str); 6] = [
        (Self::Wall, "wall"),
        (Self::Crushed, "wall that ends the game"),
        (Self::Reach, "reachable"),
        (Self::Player, "player"),
        (Self::Trail, "route"),
        (Self::Goal, "goal"),
    ];

    fn draw(self) -> String {
        let (character, style) = match self {
            Self::Wall => ('#', BOLD),
            Self::Crushed => ('X', AnsiColor::Red.on_default().bold()),
            Self::Reach => ('o', AnsiColor::Green.on_default()),
            Self::Player => ('@', AnsiColor::Magenta.on_default().bold()),
            Self::Trail => ('*', AnsiColor::Magenta.on_default()),
            Self::Goal => ('G', AnsiColor::Cyan.on_default()),
            Self::Free => ('.', Style::new().dimmed()),
        };
        format!("{style}{character}{style:#}")
    }
}

/// The columns of the terminal on stdout; else what `COLUMNS` says; else 80.
pub fn width() -> usize {
    let terminal =
        terminal_size::terminal_size_of(std::io::stdout()).map(|(width, _)| width.0.into());
    terminal.or_else(|| std::env::var("COLUMNS").ok()?.parse().ok()).unwrap_or(80)
}

/// Every frame, side by side within `width`, then the legend and the verdict.
pub fn frames(story: &Story, width: usize) -> String {
    let across = (width.saturating_add(GAP.len()) / (FRAME_WIDTH + GAP.len())).max(1);
    let mut text = String::new();
    for scenes in story.scenes().chunks(across) {
        let frames: Vec<Vec<String>> = scenes.iter().map(|scene| frame(story, scene)).collect();
        for line in 0..frames[0].len() {
            let parts: Vec<&str> = frames.iter().map(|frame| frame[line].as_str()).collect();
            text += parts.join(GAP).trim_end();
            text += "\n";
        }
        text += "\n";
    }
    text + &footer(story, width)
}

/// A title and eight rows, each [`FRAME_WIDTH`] wide.
pub fn frame(story: &Story, scene: &Scene) -> Vec<String> {
    let title = match scene.step {
        Some(step) => format!("second {}: {step}", scene.second),
        None => format!("second {}", scene.second),
    };
    let padding = " ".repeat(FRAME_WIDTH.saturating_sub(title.len()));
    let cells: Vec<String> = all_cells().map(|cell| mark(story, scene, cell).draw()).collect();
    let rows = cells.chunks(8).map(|row| row.join(" "));
    [format!("{BOLD}{title}{BOLD:#}{padding}")].into_iter().chain(rows).collect()
}

/// The legend of the marks that occur, and the verdict.
pub fn footer(story: &Story, width: usize) -> String {
    let occurs = |wanted: Mark| {
        story
            .scenes()
            .iter()
            .any(|scene| all_cells().any(|cell| mark(story, scene, cell) == wanted))
    };
    let (mut text, mut column) = (String::new(), 0);
    for (mark, meaning) in Mark::LEGEND.into_iter().filter(|&(mark, _)| occurs(mark)) {
        let len = 2 + meaning.len();
        let gap;
        (gap, column) = match column {
            0 => ("", len),
            _ if column + 2 + len > width => ("\n", len),
            _ => ("  ", column + 2 + len),
        };
        text += &format!("{gap}{} {meaning}", mark.draw());
    }
    format!("{text}\n{}\n", story.sentence())
}

fn mark(story: &Story, scene: &Scene, cell: Cell) -> Mark {
    // The last frame of an escape shows the whole way there.
    let route = story.route().filter(|_| scene.player == Some(Cell::GOAL));
    let trail: Bitboard = route.map(|route| route.cells().collect()).unwrap_or_default();
    match cell {
        _ if scene.player == Some(cell) => Mark::Player,
        _ if scene.reach.is_empty() && scene.crushed.contains(cell) => Mark::Crushed,
        _ if scene.walls.contains(cell) => Mark::Wall,
        _ if trail.contains(cell) => Mark::Trail,
        _ if scene.reach.contains(cell) => Mark::Reach,
        Cell::GOAL => Mark::Goal,
        _ => Mark::Free,
    }
}

fn all_cells() -> impl Iterator<Item = Cell> {
    (!Bitboard::EMPTY).cells()
}
