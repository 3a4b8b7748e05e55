//! `wallfall show`: explains one board.

use std::io::Write;
use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};

use anyhow::{Result, bail, ensure};
use wallfall::Board;
use wallfall::format::ReadError;
use wallfall::picture::BoardPicture;

use crate::io::boards::{ReadFlags, WHAT_TO_TYPE, blame};
use crate::io::input::Input;
use crate::io::output::{self, Content, Output};
use crate::io::report;
use crate::io::terminal::{self, can_animate};
use crate::picture::{Storyboard, side_by_side};

const EXAMPLES: &str = "\
Examples:
  wallfall show board.txt
  wallfall show boards.txt --board 3 --play
  echo 0x000200000710001e | wallfall show --svg slow.svg";

/// The lines of a frame, and one for the cursor.
const PLAY_HEIGHT: u16 = 10;
const PLAY_WIDTH: u16 = 16;

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Show {
    /// A file of boards; none, or -, is stdin
    file: Option<PathBuf>,
    /// Show the Nth board of the file, counting from 1 [default: 1]
    #[arg(long, value_name = "N", value_parser = parse_position)]
    board: Option<NonZeroUsize>,
    /// Animate in place, on a terminal
    #[arg(long)]
    play: bool,
    /// Also write an animated SVG to FILE; with -, write only that, to stdout
    #[arg(long, value_name = "FILE")]
    svg: Option<PathBuf>,
    #[command(flatten)]
    flags: ReadFlags,
}

impl Show {
    pub fn run(self) -> Result<()> {
        let input = Input::new(self.file.as_deref(), WHAT_TO_TYPE);
        let mut reader = input.open_boards(self.flags.options())?;
        let board = nth(&mut reader, self.board.unwrap_or(NonZeroUsize::MIN), input);
        // A fault just after it, such as a ninth row, casts doubt on it. A pipe might never say.
        let next = input.regular_file().and_then(|_| reader.next()).transpose();
        for note in reader.notes() {
            report::note(format_args!("{}: {note}", input.name()));
        }
        let picture = BoardPicture::new(board?);
        let svg = self.svg.as_deref().map(|path| draft_svg(&picture, path)).transpose()?;
        if self.svg.as_deref() != Some(Path::new("-")) {
            self.draw(&picture).or_else(report::unless_closed_pipe)?;
        }
        if next.map_err(|error| blame(input, error, false))?.is_some() && self.board.is_none() {
            report::note(format_args!(
                "{} has more boards; choose one with --board N",
                input.name()
            ));
        }
        Output::commit_all(svg)
    }

    fn draw(&self, picture: &BoardPicture) -> Result<()> {
        if self.play {
            if can_animate(PLAY_HEIGHT, PLAY_WIDTH) {
                return Storyboard::of_board(picture).play();
            }
            report::note(format_args!(
                "--play needs stdout to be a terminal that can move its cursor, of {PLAY_HEIGHT} lines or more, so here are all the frames"
            ));
        }
        output::print_styled(&side_by_side(picture, terminal::width()))
    }
}

/// Writes the picture, and leaves it to be committed once nothing else can fail.
fn draft_svg(picture: &BoardPicture, path: &Path) -> Result<Output> {
    let mut svg = Output::open(Some(path), Content::Svg)?;
    let stdout = Output::open(None, Content::Text)?;
    ensure!(!svg.collides_with(&stdout), "{} is also stdout; use --svg -", path.display());
    svg.write_all(picture.svg().as_bytes())?;
    svg.flush()?;
    Ok(svg)
}

fn parse_position(text: &str) -> Result<NonZeroUsize, &'static str> {
    text.parse().map_err(|_| "expected a whole number; the first board is 1")
}

fn nth(
    boards: impl Iterator<Item = Result<Board, ReadError>>,
    wanted: NonZeroUsize,
    input: Input<'_>,
) -> Result<Board> {
    let mut found = 0;
    for board in boards {
        let board = board.map_err(|error| blame(input, error, found == 0))?;
        found += 1;
        if found == wanted.get() {
            return Ok(board);
        }
    }
    bail!("cannot show board {wanted}: {} has {found}", input.name())
}
