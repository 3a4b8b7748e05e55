//! The grid and its route in ASCII. Colour only repeats what the characters say.

use std::io::Write;

use anyhow::Result;
use clap::builder::styling::{AnsiColor, Style};
use wallfall::grid::Point;

use super::scene::{Blocks, Scene};
use crate::io::output::{self, Output};
use crate::io::report;
use crate::picture::terminal;

/// A file gets one character a cell. A terminal gets colour and a size that fits it.
pub fn print(scene: &Scene, output: &mut Output) -> Result<()> {
    let grid = scene.grid;
    if !output.is_terminal() {
        if scene.route.is_empty() {
            report::note(scene.caption());
        }
        return Ok(output.write_all(&draw(scene, Blocks { grid, height: 1, width: 1 }))?);
    }
    // A character is about twice as tall as it is wide.
    let room = terminal::width().max(1);
    let width = grid.columns().div_ceil(room);
    let height = if width > 1 { 2 * width } else { 1 };
    let gap = if 2 * grid.columns() <= room { " " } else { "" };
    let mut text = String::new();
    for mark in draw(scene, Blocks { grid, height, width }) {
        let style = style(mark);
        match mark {
            b'\n' => text.push('\n'),
            _ => text += &format!("{style}{}{style:#}{gap}", char::from(mark)),
        }
    }
    output::print_styled(&format!("{text}\n{}\n", scene.caption()))?;
    if width > 1 {
        report::note(format_args!(
            "a character stands for {height}x{width} cells; for all of them use -o FILE or --svg FILE"
        ));
    }
    Ok(())
}

fn draw(scene: &Scene, blocks: Blocks) -> Vec<u8> {
    let line = blocks.columns() + 1;
    let mut text = Vec::with_capacity(blocks.rows() * line);
    for row in 0..blocks.rows() {
        let mark = |column| if blocks.is_wall(Point::new(row, column)) { b'#' } else { b'.' };
        text.extend((0..blocks.columns()).map(mark).chain([b'\n']));
    }
    for (cells, mark) in [(&scene.route[..], b'*'), (scene.starts, b'S'), (&[scene.goal], b'G')] {
        for cell in cells {
            text[cell.row / blocks.height * line + cell.column / blocks.width] = mark;
        }
    }
    text
}

fn style(mark: u8) -> Style {
    match mark {
        b'#' => Style::new().bold(),
        b'*' => AnsiColor::Magenta.on_default(),
        b'S' => AnsiColor::Magenta.on_default().bold(),
        b'G' => AnsiColor::Cyan.on_default(),
        _ => Style::new().dimmed(),
    }
}
