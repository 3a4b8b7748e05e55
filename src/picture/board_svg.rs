//! The game as one self-contained SVG, animated by CSS alone.
//!
//! It brings its own dark card, so it looks the same on any page. Where animation is off or
//! unsupported, the attributes show a still: the walls at second 0, the route and the verdict.

use super::svg::{head, text};
use super::timeline::{Timeline, Track};
use super::{BoardPicture, CARD, FAINT, FREE, INK, ROUTE, WALL};
use crate::{Bitboard, Cell, Move};

const CELL: f32 = 46.0;
const MARGIN: f32 = 26.0;
const PANEL: f32 = 2.0 * MARGIN + 8.0 * CELL + 8.0;

const REACH: &str = "#17786c";
const CRUSHED: &str = "#f2555f";
const WON: &str = "#4fdcb9";

/// Seconds of stillness before the game and after it.
const LEAD_IN: f32 = 0.9;
const HOLD: f32 = 2.6;
/// The parts of each second, as fractions of it.
const MOVE: (f32, f32) = (0.0, 0.36);
const FALL: (f32, f32) = (0.48, 0.8);
const IMPACT: (f32, f32) = (0.5, 0.66);
const INSTANT: (f32, f32) = (0.0, 0.02);

impl BoardPicture {
    /// The game as an SVG, animated by CSS.
    #[must_use]
    pub fn svg(&self) -> String {
        draw(self)
    }
}

fn draw(picture: &BoardPicture) -> String {
    let length = LEAD_IN + (picture.states.len() - 1) as f32 + HOLD;
    let mut canvas = Canvas { picture, timeline: Timeline::new(length) };
    let board = [canvas.floor(), goal(), canvas.trail(), canvas.walls(), canvas.player()].concat();
    let panel = [canvas.clock(), canvas.moves(), legend(picture), canvas.verdict()].concat();
    let (side, height) = (8.0 * CELL, 8.0 * CELL + 2.0 * MARGIN);
    let head = head(720.0, height.into(), &picture.caption());
    let style = canvas.timeline.style();
    format!(
        r##"{head}{style}<clipPath id="board"><rect width="{side}" height="{side}"/></clipPath>
<rect x=".5" y=".5" width="719" height="{}" rx="16" fill="{CARD}" stroke="#344056"/>
<g transform="translate({MARGIN} {MARGIN})" clip-path="url(#board)">
{board}</g>
<g transform="translate({PANEL} {MARGIN})">
{panel}</g>
</svg>
"##,
        height - 1.0
    )
}

struct Canvas<'a> {
    picture: &'a BoardPicture,
    timeline: Timeline,
}

/// When a part of `second` is, which counts from 1.
fn during(second: u8, (from, to): (f32, f32)) -> (f32, f32) {
    let start = LEAD_IN + f32::from(second) - 1.0;
    (start + from, start + to)
}

impl Canvas<'_> {
    fn floor(&mut self) -> String {
        let states = &self.picture.states;
        let colour = |reach: Bitboard, cell| if reach.contains(cell) { REACH } else { FREE };
        let tiles = (!Bitboard::EMPTY).cells().map(|cell| {
            let first = colour(states[0].reach, cell);
            let mut track = Track::new("fill", first);
            for state in &states[1..] {
                track.change(during(state.second, MOVE), colour(state.reach | state.crushed, cell));
                if state.crushed.contains(cell) {
                    track.change(during(state.second, IMPACT), CRUSHED);
                }
            }
            let motion = if track.changes() { self.timeline.animate(track) } else { String::new() };
            tile(cell, 1.5, &format!(r#"fill="{first}"{motion}"#))
        });
        tiles.collect()
    }

    fn walls(&mut self) -> String {
        let mut track = Track::new("transform", "none");
        for state in &self.picture.states[1..] {
            track.change(
                during(state.second, FALL),
                format!("translateY({}px)", CELL * f32::from(state.second)),
            );
        }
        let tiles: String =
            self.picture.board.walls().cells().map(|cell| tile(cell, 5.0, "")).collect();
        format!("<g fill=\"{WALL}\"{}>\n{tiles}</g>\n", self.timeline.animate(track))
    }

    fn trail(&mut self) -> String {
        let Some(route) = self.picture.route else { return String::new() };
        let stride = |step: &Move| CELL * f32::from(step.offset().0).hypot(step.offset().1.into());
        let total: f32 = route.iter().map(stride).sum();
        let (mut track, mut left) = (Track::new("stroke-dashoffset", format!("{total:.1}")), total);
        for (step, second) in route.iter().zip(1..) {
            left -= stride(step);
            track.change(during(second, MOVE), format!("{:.1}", left.abs()));
        }
        let points: Vec<String> =
            route.cells().map(centre).map(|(x, y)| format!("{x},{y}")).collect();
        format!(
            "<polyline points=\"{}\" fill=\"none\" stroke=\"{ROUTE}\" stroke-width=\"4\" stroke-linecap=\"round\" \
             stroke-linejoin=\"round\" stroke-dasharray=\"{total:.1} 2000\"{}/>\n",
            points.join(" "),
            self.timeline.animate(track)
        )
    }

    fn player(&mut self) -> String {
        let Some(route) = self.picture.route else { return String::new() };
        let (x, y) = centre(Cell::START);
        let mut track = Track::new("transform", "none");
        for ((to_x, to_y), second) in route.cells().map(centre).zip(0..).skip(1) {
            track.change(during(second, MOVE), format!("translate({}px,{}px)", to_x - x, to_y - y));
        }
        let motion = self.timeline.animate(track);
        format!(
            "<circle cx=\"{x}\" cy=\"{y}\" r=\"12\" fill=\"{ROUTE}\" stroke=\"{CARD}\" stroke-width=\"3\"{motion}/>\n"
        )
    }

    fn clock(&mut self) -> String {
        let last = self.picture.states.len() as u8 - 1;
        let numbers = (0..=last).map(|second| {
            let shown = u8::from(second == 0);
            let mut track = Track::new("opacity", shown);
            track.change(during(second, INSTANT), 1);
            if second < last {
                track.change(during(second + 1, INSTANT), 0);
            }
            text(
                0.0,
                78.0,
                &format!(
                    r#"font-size="60" font-weight="700" fill="{INK}" opacity="{shown}"{}"#,
                    self.timeline.animate(track)
                ),
                second,
            )
        });
        caption(16.0, "SECOND") + &numbers.collect::<String>()
    }

    /// A chip for each move of the route, lit when it is made.
    fn moves(&mut self) -> String {
        let Some(route) = self.picture.route else { return String::new() };
        let chips = route.iter().zip(0_u8..).map(|(step, index)| {
            let mut track = Track::new("opacity", 0.3);
            track.change(during(index + 1, MOVE), 1);
            let sign = match step.offset() {
                (0, 0) => r#"<circle r="2.5"/>"#.to_owned(),
                (down, right) => {
                    let degrees = f32::from(down).atan2(right.into()).to_degrees();
                    format!(r#"<path d="M-7 0H7M1-6 7 0 1 6" transform="rotate({degrees:.0})"/>"#)
                }
            };
            let (x, y) = (16 + 38 * u32::from(index % 7), 148 + 38 * u32::from(index / 7));
            let chip = format!(r#"<rect x="-16" y="-16" width="32" height="32" rx="8" fill="{FREE}" stroke="none"/>"#);
            format!("<g transform=\"translate({x} {y})\"{}>{chip}{sign}</g>\n", self.timeline.animate(track))
        });
        let pen = format!(
            r#"fill="none" stroke="{ROUTE}" stroke-width="2.5" stroke-linecap="round" stroke-linejoin="round""#
        );
        format!(
            "{}<g {pen}>\n{}</g>\n",
            caption(120.0, "A FASTEST ROUTE"),
            chips.collect::<String>()
        )
    }

    fn verdict(&mut self) -> String {
        let mut track = Track::new("opacity", u8::from(self.picture.states.len() == 1));
        track.change(during(self.picture.states.len() as u8 - 1, (FALL.0, 1.0)), 1);
        let colour = if self.picture.route.is_some() { WON } else { CRUSHED };
        let style = format!(
            r#"font-size="18" font-weight="700" fill="{colour}"{}"#,
            self.timeline.animate(track)
        );
        text(0.0, 8.0 * CELL - 6.0, &style, self.picture.headline())
    }
}

/// A chequered flag.
fn goal() -> String {
    let (x, y) = centre(Cell::GOAL);
    let squares = "M-9-13h6v6h-6zM3-13h6v6h-6zM-3-7h6v6h-6zM-9-1h6v6h-6zM3-1h6v6h-6z";
    format!(
        "<g transform=\"translate({x} {y})\"><path d=\"M-9 15V-13H9V5H-9\" fill=\"none\" stroke=\"{INK}\" stroke-width=\"1.5\"/><path d=\"{squares}\" fill=\"{INK}\"/></g>\n"
    )
}

fn legend(picture: &BoardPicture) -> String {
    let top = if picture.route.is_some() { 240.0 } else { 124.0 };
    let entries = [
        (WALL, "Wall: falls a row each second"),
        (REACH, "Where the player can be"),
        (CRUSHED, "Lost to a falling wall"),
    ];
    let lines = entries.into_iter().zip(0_u8..).map(|((colour, meaning), index)| {
        let y = top + 28.0 * f32::from(index);
        let swatch =
            format!(r#"<rect y="{}" width="16" height="16" rx="4" fill="{colour}"/>"#, y - 13.0);
        swatch + &text(26.0, y, &format!(r#"font-size="14" fill="{FAINT}""#), meaning)
    });
    lines.collect()
}

fn centre(cell: Cell) -> (f32, f32) {
    (CELL * (f32::from(cell.column()) + 0.5), CELL * (f32::from(cell.row()) + 0.5))
}

fn tile(cell: Cell, inset: f32, attributes: &str) -> String {
    let ((x, y), half) = (centre(cell), CELL / 2.0 - inset);
    format!(
        "<rect x=\"{}\" y=\"{}\" width=\"{2}\" height=\"{2}\" rx=\"6\" {attributes}/>\n",
        x - half,
        y - half,
        2.0 * half
    )
}

fn caption(y: f32, words: &str) -> String {
    text(0.0, y, &format!(r#"font-size="12" letter-spacing="1.5" fill="{FAINT}""#), words)
}
