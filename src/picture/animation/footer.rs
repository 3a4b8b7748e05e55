//! The words under the frames: each one's title, the caption and the legend.

use std::fmt::Write;

use super::cells::{CROSS, DIAMOND};
use super::{Animation, Words, sliding};
use crate::grid::Point;
use crate::picture::frame::{Drift, Mark};
use crate::picture::scenes::Key;
use crate::picture::svg::{BANDS, MARGIN, text};
use crate::picture::{CARD, CUT_OFF, FAINT, INK, ROUTE};

/// The mean width of a character, over the size of its font. It is that of a wide font, since the
/// reader's is not known.
const CHARACTER: f32 = 0.54;
/// In pixels.
const SMALL_FONT: f32 = 13.0;
const SWATCH: f32 = 14.0;
const RAMP_BAND: f32 = 2.0;
const LINE: f32 = 23.0;

impl Animation<'_> {
    /// The SVG, and how high it is.
    pub(super) fn footer(&mut self, words: &Words) -> (String, f64) {
        let room = (self.map.width - 2.0 * MARGIN) as f32;
        let (mut svg, mut y) = (String::new(), 8.0);
        if !self.last().title.is_empty() {
            y += LINE + 4.0;
            _ = writeln!(svg, r#"<g font-size="20" font-weight="700" fill="{INK}">"#);
            for index in 0..self.len {
                let shown = self.show(index..index + 1);
                svg += &text(0.0, y, shown.trim_start(), &self.frames[index].title);
            }
            svg += "</g>\n";
        }
        let omission = words.omission.as_ref().map(|omission| (omission, SMALL_FONT));
        for (sentence, size) in [(&words.caption, 16.0)].into_iter().chain(omission) {
            for line in wrap(sentence, room / size / CHARACTER) {
                y += LINE;
                svg += &text(0.0, y, &format!(r#"font-size="{size}" fill="{INK}""#), line);
            }
        }
        let mut x = room;
        y += 4.0;
        for (key, meaning) in &words.keys {
            let indent =
                6.0 + if let Key::Ramp(_) = key { BANDS as f32 * RAMP_BAND } else { SWATCH };
            let width = indent + (meaning.len() as f32 * SMALL_FONT * CHARACTER).round();
            if x + width > room {
                x = 0.0;
                y += LINE;
            }
            let place = format!("translate({x} {}) scale({SWATCH})", y - 12.0);
            _ = write!(svg, r#"<g transform="{place}">{}</g>"#, self.swatch(*key));
            svg += &text(
                x + indent,
                y,
                &format!(r#"font-size="{SMALL_FONT}" fill="{FAINT}""#),
                meaning,
            );
            x += width + 12.0;
        }
        (svg, y.into())
    }

    /// A sample, in a square of side 1.
    fn swatch(&self, key: Key) -> String {
        let tile = |mark: Mark| {
            let edge = format!(r#"stroke="{CUT_OFF}" stroke-width=".07""#);
            format!(r#"<rect width="1" height="1" fill="{}" {edge}/>"#, mark.colour())
        };
        let line = |data: &str, colour: &str| {
            format!(r#"<path d="{data}" stroke="{colour}" stroke-width=".18"/>"#)
        };
        let disc = |fill: &str, edge: &str| {
            format!(
                r#"<circle cx=".5" cy=".5" r=".42" fill="{fill}" stroke="{edge}" stroke-width=".15"/>"#
            )
        };
        match key {
            Key::Tile(Mark::Lost) => tile(Mark::Lost) + &line(&format!("M.5 .5{CROSS}"), CARD),
            Key::Tile(mark) => tile(mark),
            Key::Ramp(mark) => {
                let band = |band: u8| {
                    let (x, colour) = (f32::from(band) * RAMP_BAND / SWATCH, mark(band).colour());
                    format!(r#"<rect x="{x:.2}" width=".2" height="1" fill="{colour}"/>"#)
                };
                (0..BANDS as u8).map(band).collect()
            }
            Key::Drift => {
                let vector = self.drifting().next().map_or((0, 0), |drift| drift.vector);
                let one = Drift { vector, wrap: None, cells: vec![Point::default()] };
                let wall = sliding::walls(&one, Point::default(), true);
                format!(r#"<g transform="translate(-.16 -.16) scale(1.32)">{wall}</g>"#)
            }
            Key::Safe => format!(
                r#"<path d="M.5 .5{DIAMOND}" fill="none" stroke="{INK}" stroke-width=".08"/>"#
            ),
            Key::Player => disc(ROUTE, CARD),
            Key::Tree => tile(Mark::Visited(8)) + &line("M0 .5h1M.5 .5v.5", CARD),
            Key::Route => line("M0 .5h1", ROUTE),
            Key::Start => disc(CARD, ROUTE),
            Key::Goal => disc(CARD, INK),
        }
    }
}

/// Breaks a sentence between words, into lines of at most so many characters.
fn wrap(sentence: &str, characters: f32) -> Vec<String> {
    let mut lines: Vec<String> = Vec::new();
    for word in sentence.split(' ') {
        match lines.last_mut() {
            Some(line) if line.len() + 1 + word.len() <= characters as usize => {
                *line += " ";
                *line += word;
            }
            _ => lines.push(word.into()),
        }
    }
    lines
}
