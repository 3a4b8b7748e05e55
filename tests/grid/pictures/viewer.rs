//! Plays an SVG as a browser would, as far as its cells go.

use std::collections::{BTreeMap, BTreeSet};

use wallfall::grid::Point;

/// What can be seen at one time.
#[derive(Debug, Default, PartialEq)]
pub struct Screen {
    pub titles: Vec<String>,
    pub colours: BTreeMap<Point, String>,
    pub drifting: BTreeSet<Point>,
    pub player: Option<Point>,
    /// Of the tree, or behind the player.
    pub lines: BTreeSet<[Point; 2]>,
    pub numbers: BTreeMap<Point, String>,
}

pub struct Viewer<'a> {
    svg: &'a str,
    /// Of the loop, in milliseconds.
    length: f64,
    keyframes: BTreeMap<&'a str, &'a str>,
}

fn between<'a>(text: &'a str, before: &str, after: &str) -> Option<&'a str> {
    Some(text.split_once(before)?.1.split_once(after)?.0)
}

fn number(text: &str, before: &str, after: &str) -> Option<f64> {
    between(text, before, after).map(|number| number.parse().unwrap())
}

fn attribute(element: &str, name: &str) -> i64 {
    number(element, &format!(" {name}=\""), "\"").unwrap() as i64
}

fn point((row, column): (i64, i64)) -> Point {
    Point::new(row.try_into().unwrap(), column.try_into().unwrap())
}

/// Each stroke of some path data, as rows and columns.
fn strokes(data: &str) -> Vec<[(i64, i64); 2]> {
    let (mut strokes, mut pen) = (Vec::new(), (0, 0));
    for (command, numbers) in
        data.matches(char::is_alphabetic).zip(data[1..].split(char::is_alphabetic))
    {
        let numbers = Vec::from_iter(numbers.split(' ').map(|n| n.parse::<f64>().unwrap() as i64));
        let to = match (command, &numbers[..]) {
            ("M", &[x, y]) => (y, x),
            ("m" | "l", &[x, y]) => (pen.0 + y, pen.1 + x),
            ("h", &[x]) => (pen.0, pen.1 + x),
            ("v", &[y]) => (pen.0 + y, pen.1),
            _ => panic!("{command}{numbers:?}"),
        };
        strokes.extend((!command.eq_ignore_ascii_case("m")).then_some([pen, to]));
        pen = to;
    }
    strokes
}

impl<'a> Viewer<'a> {
    pub fn new(svg: &'a str) -> Self {
        let keyframes =
            svg.lines().filter_map(|line| line.strip_prefix("@keyframes ")?.split_once('{'));
        Self {
            svg,
            keyframes: keyframes.collect(),
            length: 1000.0 * number(svg, ".a{animation:", "s ").unwrap_or(1.0),
        }
    }

    /// What shows as each frame begins. The last must also be what shows without animation.
    pub fn frames(&self) -> Vec<Screen> {
        let leads = self.titles().filter_map(|title| number(title, "delay:-", "ms"));
        let times = leads.map(|lead| ((self.length - lead) / 100.0).round().abs() * 100.0);
        let mut frames = Vec::from_iter(times.map(|time| self.at(Some(time))));
        match frames.last() {
            Some(last) => assert_eq!(*last, self.at(None)),
            None => frames.push(self.at(None)),
        }
        frames
    }

    fn titles(&self) -> impl Iterator<Item = &'a str> {
        between(self.svg, "<g font-size=\"20\"", "</g>").unwrap_or("").lines().skip(1)
    }

    fn is_shown(&self, element: &str, time: Option<f64>) -> bool {
        let (Some(time), Some(name)) = (time, between(element, "animation-name:", ";")) else {
            return !element.contains("visibility=\"hidden\"");
        };
        let percent = number(self.keyframes[name], "visible}", "%").unwrap();
        let lead = number(element, "delay:-", "ms").unwrap();
        (time + lead) % self.length < percent / 100.0 * self.length
    }

    /// How far down and right an element has slid.
    fn offset(&self, element: &str, time: Option<f64>) -> (i64, i64) {
        let transform = match (time, between(element, "animation-name:", "\"")) {
            (Some(time), Some(name)) => {
                let stops = self.keyframes[name].split('}').filter_map(|stop| stop.split_once('%'));
                let now = 100.0 * time / self.length + 0.01;
                stops.take_while(|(at, _)| at.parse::<f64>().unwrap() <= now).last().unwrap().1
            }
            _ => element,
        };
        let pair = between(transform, "translate(", ")").unwrap().replace("px", "");
        let (right, down) = pair.split_once([',', ' ']).unwrap();
        (down.parse().unwrap(), right.parse().unwrap())
    }

    fn at(&self, time: Option<f64>) -> Screen {
        let mut screen = Screen::default();
        let shown = |elements: Option<&'a str>| {
            elements.unwrap_or("").lines().skip(1).filter(move |line| self.is_shown(line, time))
        };
        let data = |element| strokes(between(element, " d=\"", "\"").unwrap());
        for title in self.titles().filter(|title| self.is_shown(title, time)) {
            screen.titles.push(between(title, ">", "<").unwrap().into());
        }
        let (_, rest) = self.svg.split_once("<g shape-rendering").unwrap();
        let (tiles, rest) = rest.split_once("</g>").unwrap();
        for tile in shown(Some(tiles)) {
            let colour = between(tile, "stroke=\"", "\"").unwrap();
            for [(row, left), (_, right)] in data(tile) {
                for cell in (left..right).map(|column| point((row, column))) {
                    assert_eq!(screen.colours.insert(cell, colour.into()), None, "two at {cell}");
                }
            }
        }
        let pens = rest.split("<g transform=\"translate(.5 .5)\" stroke=").skip(1);
        let mut pens = pens.map(|pen| pen.split_once("</g>").unwrap().0);
        // Signs are drawn with a pen too, but by moves of less than a cell.
        for path in shown(pens.find(|pen| !pen.contains("m0-.") && !pen.contains("m-."))) {
            screen.lines.extend(data(path).into_iter().map(|line| line.map(point)));
        }
        for sheet in rest.split("<svg").skip(1) {
            self.add_drift(sheet.split_once("</svg>").unwrap().0, time, &mut screen.drifting);
        }
        let player = rest.lines().find(|line| line.starts_with("<circle cx=\".5\" cy=\".5\""));
        screen.player = player.map(|player| point(self.offset(player, time)));
        let numbers = shown(between(rest, "scale(.01)", "</g></g>"));
        for text in numbers.flat_map(|group| group.split("<text").skip(1)) {
            let cell = point((attribute(text, "y") / 100, attribute(text, "x") / 100));
            screen.numbers.insert(cell, between(text, ">", "<").unwrap().into());
        }
        screen
    }

    fn add_drift(&self, sheet: &str, time: Option<f64>, cells: &mut BTreeSet<Point>) {
        let [left, top, width, height] =
            ["x", "y", "width", "height"].map(|name| attribute(sheet, name));
        let (down, right) = self.offset(sheet.lines().next().unwrap(), time);
        let pattern = between(sheet, "<rect", "/>");
        if let Some(rect) = pattern {
            let [x, y, across, high] =
                ["x", "y", "width", "height"].map(|name| attribute(rect, name));
            assert!(x + right <= 0 && x + across + right >= width, "the sheet has run out");
            assert!(y + down <= 0 && y + high + down >= height, "the sheet has run out");
        }
        for [(row, column), _] in strokes(between(sheet, " d=\"", "\"").unwrap()) {
            let (mut row, mut column) = (row + down, column + right);
            if pattern.is_some() {
                (row, column) = (row.rem_euclid(height), column.rem_euclid(width));
            }
            if (0..height).contains(&row) && (0..width).contains(&column) {
                cells.insert(point((top + row, left + column)));
            }
        }
    }
}
