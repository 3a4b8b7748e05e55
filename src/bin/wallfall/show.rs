//! `wallfall show`: explains one board.

use std::io::{self, IsTerminal, Write};
use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::thread::sleep;
use std::time::Duration;

use anyhow::{Result, bail};
use wallfall::Board;
use wallfall::format::ReadError;

use crate::io::boards::{ReadFlags, WHAT_TO_TYPE};
use crate::io::input::Input;
use crate::io::output::{self, Content, Output};
use crate::io::{interrupt, report};
use crate::picture::{Story, svg, terminal};

const EXAMPLES: &str = "\
Examples:
  wallfall show board.txt
  wallfall show boards.txt --board 3 --play
  echo 0x000200000710001e | wallfall show --svg slow.svg";

const FRAME_TIME: Duration = Duration::from_millis(500);
const HIDE_CURSOR: &str = "\x1b[?25l";
const SHOW_CURSOR: &str = "\x1b[?25h";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Show {
    /// A file of boards; none, or -, is stdin
    file: Option<PathBuf>,
    /// Show the Nth board of the file, counting from 1 [default: 1]
    #[arg(short = 'n', long, value_name = "N")]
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
        let board = nth(&mut reader, self.board.unwrap_or(NonZeroUsize::MIN), input)?;
        // A fault just after it, such as a ninth row, casts doubt on it. A pipe might never say.
        let next = input.regular_file().and_then(|_| reader.next()).transpose();
        self.draw(&Story::of(board))?;
        if next.map_err(|error| input.blame(error))?.is_some() && self.board.is_none() {
            report::note(format_args!(
                "{} has more boards; choose one with --board N",
                input.name()
            ));
        }
        Ok(())
    }

    fn draw(&self, story: &Story) -> Result<()> {
        if let Some(path) = &self.svg {
            let mut output = Output::open(Some(path), Content::Text)?;
            output.write_all(svg::draw(story).as_bytes())?;
            output.commit()?;
            if path == "-" {
                return Ok(());
            }
        }
        if self.play {
            if io::stdout().is_terminal() {
                return play(story);
            }
            report::note("--play needs a terminal, so here are all the frames");
        }
        output::print_styled(&terminal::frames(story, terminal::width()))
    }
}

fn nth(
    boards: impl Iterator<Item = Result<Board, ReadError>>,
    wanted: NonZeroUsize,
    input: Input<'_>,
) -> Result<Board> {
    let mut found = 0;
    for board in boards {
        let board = board.map_err(|error| input.blame(error))?;
        found += 1;
        if found == wanted.get() {
            return Ok(board);
        }
    }
    bail!("cannot show board {wanted}: {} has {found}", input.name())
}

fn play(story: &Story) -> Result<()> {
    // Cursor movement is not colour, so it goes past the filter that `NO_COLOR` switches on.
    let control =
        |code: &str| io::stdout().write_all(code.as_bytes()).and_then(|()| io::stdout().flush());
    let _restore = interrupt::clean_up(move || _ = control(&format!("{SHOW_CURSOR}\n")));
    control(HIDE_CURSOR)?;
    let played = story.scenes.iter().try_for_each(|scene| {
        let lines = terminal::frame(story, scene);
        if scene.second > 0 {
            sleep(FRAME_TIME);
            control(&format!("\r\x1b[{}A", lines.len()))?;
        }
        output::print_styled(&(lines.join("\n") + "\n"))
    });
    control(SHOW_CURSOR)?;
    played?;
    output::print_styled(&format!("\n{}", terminal::footer(story, terminal::width())))
}
