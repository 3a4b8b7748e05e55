//! A grid's picture as text. A file gets one character a cell, and a terminal gets colour and a size
//! that fits it.

use std::io::Write;
use std::num::NonZeroUsize;

use anyhow::Result;
use wallfall::grid::Size;
use wallfall::picture::{AsciiFrames, GridPicture, SearchPicture};

use crate::io::output::{self, Content, Output};
use crate::io::{report, terminal};
use crate::picture::{Storyboard, coloured};

/// The most frames to play or to write to a file, and to set side by side on a terminal.
const MAX_FRAMES: usize = 600;
const MAX_SCROLLED_FRAMES: usize = 60;
/// The most characters on a side of each frame in a file.
const MAX_FRAME_SIDE: usize = 256;
/// A frame that is played leaves room for its title, and a line for the cursor.
const SPARE_LINES: usize = 2;
/// A smaller terminal has no room for a title, or shows too little.
const PLAY_HEIGHT: u16 = 6;
const PLAY_WIDTH: u16 = 40;

/// How a grid is fitted to some room.
#[derive(Clone, Copy)]
struct Fit {
    /// The cells that one character stands for.
    height: NonZeroUsize,
    width: NonZeroUsize,
    spacing: &'static str,
}

impl Fit {
    const WHOLE: Self = Self { height: NonZeroUsize::MIN, width: NonZeroUsize::MIN, spacing: "" };

    /// A character is about twice as tall as it is wide, unless a space follows it.
    fn new(size: Size, lines: usize, columns: usize) -> Self {
        let (columns, least_height) = (columns.max(1), size.rows().div_ceil(lines.max(1)));
        let width = size.columns().div_ceil(columns).max(least_height.div_ceil(2));
        let height = if width > 1 { 2 * width } else { least_height };
        let has_room = height == 1 && 2 * size.columns() <= columns;
        let side = |cells| NonZeroUsize::new(cells).expect("a grid has cells");
        Self { height: side(height), width: side(width), spacing: if has_room { " " } else { "" } }
    }
}

/// A grid and its route, in one picture.
pub fn print_still(picture: &GridPicture, output: &mut Output) -> Result<()> {
    if !output.is_terminal() {
        if picture.route.is_empty() {
            report::note(picture.caption());
        }
        return Ok(output.write_all(picture.ascii(Fit::WHOLE.height, Fit::WHOLE.width).as_bytes())?);
    }
    let Fit { height, width, spacing } =
        Fit::new(picture.grid.size(), usize::MAX, terminal::width());
    let mut text = String::new();
    for mark in picture.ascii(height, width).chars() {
        match mark {
            '\n' => text.push(mark),
            _ => text += &(coloured(mark) + spacing),
        }
    }
    output::print_styled(&format!("{text}\n{}\n", picture.caption()))?;
    if width.get() > 1 {
        report::note(format_args!(
            "a character stands for {height}x{width} cells; for all of them use -o FILE or --svg FILE"
        ));
    }
    Ok(())
}

/// A search's frames, side by side.
pub fn print_frames(picture: &SearchPicture, size: Size, output: &mut Output) -> Result<()> {
    let (is_terminal, width) = (output.is_terminal(), terminal::width());
    let (fit, most_frames) = match is_terminal {
        true => (Fit::new(size, MAX_FRAME_SIDE, width), MAX_SCROLLED_FRAMES),
        false => {
            (Fit { spacing: "", ..Fit::new(size, MAX_FRAME_SIDE, MAX_FRAME_SIDE) }, MAX_FRAMES)
        }
    };
    let frames = picture.ascii_frames(fit.height, fit.width, most_frames)?;
    let storyboard = Storyboard { is_coloured: is_terminal, ..storyboard(picture, frames, fit) };
    storyboard.side_by_side(width).try_for_each(|text| match is_terminal {
        true => output::print_styled(&text),
        false => Ok(output.write_all(text.as_bytes())?),
    })
}

/// A search's frames, one over another on stdout.
pub fn play(picture: &SearchPicture, size: Size) -> Result<()> {
    if !terminal::can_animate(PLAY_HEIGHT, PLAY_WIDTH) {
        report::note(format_args!(
            "--play needs stdout to be a terminal that can move its cursor, of {PLAY_HEIGHT} lines by \
             {PLAY_WIDTH} columns or more, so here are the frames"
        ));
        let mut stdout = Output::open(None, Content::Text)?;
        print_frames(picture, size, &mut stdout)?;
        return stdout.commit();
    }
    let fit = Fit::new(size, terminal::height().saturating_sub(SPARE_LINES), terminal::width());
    let frames = picture.ascii_frames(fit.height, fit.width, MAX_FRAMES)?;
    storyboard(picture, frames, fit).play()
}

fn storyboard(picture: &SearchPicture, ascii: AsciiFrames, fit: Fit) -> Storyboard {
    let AsciiFrames { frames, legend, omission, .. } = ascii;
    let omission = omission.map_or(String::new(), |omission| format!(" ({omission})"));
    let caption = picture.caption() + &omission;
    Storyboard { frames, legend, caption, spacing: fit.spacing, is_coloured: true }
}
