//! The grid and its route in ASCII. Colour only repeats what the characters say.

use std::io::Write;
use std::num::NonZeroUsize;

use anyhow::Result;
use wallfall::picture::GridPicture;

use crate::io::output::{self, Output};
use crate::io::{report, terminal};
use crate::picture::coloured;

/// A file gets one character a cell. A terminal gets colour and a size that fits it.
pub fn print(picture: &GridPicture, output: &mut Output) -> Result<()> {
    let grid = picture.grid;
    let side = |cells| NonZeroUsize::new(cells).expect("a grid has cells");
    let ascii = |height, width| picture.ascii(side(height), side(width));
    if !output.is_terminal() {
        if picture.route.is_empty() {
            report::note(picture.caption());
        }
        return Ok(output.write_all(ascii(1, 1).as_bytes())?);
    }
    // A character is about twice as tall as it is wide.
    let room = terminal::width().max(1);
    let width = grid.columns().div_ceil(room);
    let height = if width > 1 { 2 * width } else { 1 };
    let gap = if 2 * grid.columns() <= room { " " } else { "" };
    let mut text = String::new();
    for mark in ascii(height, width).chars() {
        match mark {
            '\n' => text.push(mark),
            _ => text += &(coloured(mark) + gap),
        }
    }
    output::print_styled(&format!("{text}\n{}\n", picture.caption()))?;
    if width > 1 {
        report::note(format_args!(
            "a character stands for {height}x{width} cells; for all of them use -o FILE or --svg FILE"
        ));
    }
    Ok(())
}
