//! The symbols that a sample is made of, what each means, and how common it is.

use std::collections::BTreeMap;

use anyhow::{Context, Result};
use wallfall::grid::io::{Endpoint, Layout, Side};
use wallfall::grid::testing::{Role, Symbol, Terrain};
use wallfall::grid::{Layer, Point, Size, Wrap};

use super::statement::{Content, Contents, Statement};
use crate::grid::input::End;
use crate::io::report::quoted;

/// For a sample that has no wall, or no plain free cell, to learn from.
const USUAL_SYMBOLS: [&str; 5] = ["0", "1", ".", "#", "9"];
/// Of more different numbers than this, some are left out.
const MAX_SYMBOLS: usize = 10_000;
/// How many symbols a note lists.
const MAX_LISTED: usize = 12;

pub struct Alphabet {
    pub terrain: Terrain,
    /// For the starts and for the goals, unless they look like any free cell.
    marks: [Option<String>; 2],
    has_border: bool,
}

/// The role of each symbol, and how often it comes.
type SymbolCounts = BTreeMap<String, (Role, u32)>;

impl Alphabet {
    /// `symbols` spell the cells of `sample`. With `needs_wall`, a wall is found if it has none.
    pub fn learn(
        statement: &Statement,
        sample: &Contents,
        layout: &Layout,
        symbols: &[&str],
        needs_wall: bool,
    ) -> Result<Self> {
        let doors = doors(statement, &sample.grids[0]);
        let mut counts = count_symbols(sample, symbols, doors.is_some());
        let mut marks = [0, 1].map(|end| mark(statement, sample, symbols, end));
        counts.retain(|text, _| {
            !sample.unused_marks.contains(text)
                && marks.iter().flatten().all(|mark| mark.0 != *text)
        });

        // What the flags name is part of the problem, whether or not the sample shows it.
        let cells: u32 = counts.values().map(|&(_, count)| count).sum();
        let layers =
            statement.motion.layers().zip(0..).map(|((mark, _), at)| (mark, Role::Layer(at)));
        let weights = statement.cells.mark_weights.iter();
        for (text, role) in layers.chain(weights.map(|(mark, cost)| (&**mark, Role::Weight(*cost))))
        {
            if marks.iter().flatten().all(|mark| mark.0 != text) {
                counts.entry(text.into()).or_insert((role, (cells / 20).max(1)));
            }
        }

        let has = |counts: &SymbolCounts, kind: fn(Role) -> bool| {
            counts.values().any(|&(role, _)| kind(role))
        };
        let is_free: fn(Role) -> bool = |role| matches!(role, Role::Free | Role::Weight(_));
        let probe = Probe { statement, sample, layout, marks: &marks };
        if !has(&counts, is_free) {
            let (text, role) = probe.find(None, is_free).context("it has no plain free cell")?;
            counts.insert(text, (role, cells.max(1)));
        }
        // A problem about weights or moving walls may have no standing ones.
        let has_only_walls =
            !statement.cells.has_weights() && statement.motion.layers().count() == 0;
        let wants_wall = needs_wall || has_only_walls || !statement.cells.wall.is_empty();
        if wants_wall && !has(&counts, |role| role == Role::Wall) {
            let floor =
                counts.iter().find(|(_, (role, _))| is_free(*role)).map(|(text, _)| text.clone());
            let found = probe.find(floor.as_deref(), |role| role == Role::Wall);
            let (text, role) = found.context("it has no wall; name one with --wall")?;
            counts.insert(text, (role, (cells / 3).max(1)));
        }
        // In a sample with few free cells, the plain symbol may be on the ends alone.
        for mark in &mut marks {
            mark.take_if(|(text, _)| counts.contains_key(text));
        }

        let mut terrain = thinned(counts);
        if let Some((text, role)) = &marks[0] {
            terrain = terrain.start_mark(text, *role);
        }
        if let Some((text, role)) = &marks[1] {
            terrain = terrain.goal_mark(text, *role);
        }
        let has_border = doors.is_some();
        if let Some(doors) = doors {
            terrain = terrain.border(doors);
        }
        Ok(Self { terrain, marks: marks.map(|mark| Some(mark?.0)), has_border })
    }

    /// The text of each cell of a `grid` that has been read: its `own` if that is in the alphabet, or
    /// else one that means the same.
    pub fn spell<'a>(&'a self, grid: &Content, own: Option<&[&str]>) -> Option<Vec<&'a str>> {
        let symbols = self.terrain.symbols();
        let text = |(at, &role): (usize, &Role)| {
            let same = own.and_then(|own| symbols.iter().find(|symbol| symbol.text == own[at]));
            let alike = || symbols.iter().find(|symbol| symbol.role == role);
            same.or_else(alike).map(|symbol| symbol.text.as_str())
        };
        let mut texts: Vec<_> = grid.roles.iter().enumerate().map(text).collect::<Option<_>>()?;
        for (mark, ends) in self.marks.iter().zip(&grid.ends) {
            let Some(mark) = mark else { continue };
            for &end in ends.iter().filter(|&&end| !grid.is_wall(end)) {
                texts[grid.place(end)] = mark;
            }
        }
        Some(texts)
    }

    /// Says what is varied from input to input, and what is copied from the sample.
    pub fn summary(&self, statement: &Statement, sample: &Contents, layout: &Layout) -> String {
        let layers: Vec<_> = statement.motion.layers().map(|(_, layer)| layer).collect();
        let mut drawn: Vec<_> =
            self.terrain.symbols().iter().filter(|symbol| symbol.share > 0).collect();
        drawn.sort_by_key(|symbol| u32::MAX - symbol.share);
        let total: f64 = drawn.iter().map(|symbol| f64::from(symbol.share)).sum();
        let describe = |Symbol { text, role, share }: &&Symbol| {
            let meaning = match *role {
                Role::Wall => "wall, ",
                Role::Layer(index) if layers[index] == Layer::Spread => "spreads, ",
                Role::Layer(index) if layers[index] == Layer::Safe => "safe, ",
                Role::Layer(_) => "drifts, ",
                Role::Weight(_) => "",
                _ => "free, ",
            };
            format!("{} ({meaning}{:.0}%)", quoted(text), 100.0 * f64::from(*share) / total)
        };
        let mut cells: Vec<_> = drawn.iter().take(MAX_LISTED).map(describe).collect();
        if drawn.len() > MAX_LISTED {
            cells.push(format!("and {} more", drawn.len() - MAX_LISTED));
        }
        let mut text = format!("varied: the size, and the cells {}", cells.join(", "));
        let moved = self.marks.iter().zip(statement.ends()).filter(|(_, flags)| is_marked(flags));
        let moved: Vec<_> = moved.filter_map(|(mark, _)| mark.as_ref().map(quoted)).collect();
        if !moved.is_empty() {
            text += &format!(", and the place of {}", moved.join(" and "));
        }

        text += "; copied: the layout";
        let numbers = copied_numbers(layout, statement.batch || sample.frames > 1);
        if !numbers.is_empty() {
            text += &format!(", the numbers {}", numbers.join(" "));
        }
        if self.has_border {
            text += ", the border with its doors";
        }
        if sample.frames > 1 {
            text += &format!(", the count of frames, {}", sample.frames);
        }

        let is_absent = |mark: &&String| !self.marks.contains(&Some(mark.to_string()));
        let absent: Vec<_> = sample.unused_marks.iter().filter(is_absent).map(quoted).collect();
        if !absent.is_empty() {
            text += &format!("; left out, as marks that no flag names: {}", absent.join(" and "));
        }
        if self.terrain.symbols().iter().all(|symbol| symbol.role != Role::Wall) {
            text += "; there are no standing walls unless --wall names one";
        }
        text
    }
}

fn is_marked(flags: &[End]) -> bool {
    flags.iter().any(|flag| matches!(flag, End::At(Endpoint::Mark(_))))
}

/// Each grid of `sample` with its own `symbols`.
pub fn with_symbols<'a, 's>(
    sample: &'a Contents,
    mut symbols: &'a [&'s str],
) -> impl Iterator<Item = (&'a Content, &'a [&'s str])> {
    sample.grids.iter().map_while(move |grid| Some((grid, symbols.split_off(..grid.roles.len())?)))
}

/// A border that is copied does not count towards the proportions.
fn count_symbols(sample: &Contents, symbols: &[&str], has_border: bool) -> SymbolCounts {
    let mut counts = SymbolCounts::new();
    for (grid, symbols) in with_symbols(sample, symbols) {
        let mut shares = vec![1; symbols.len()];
        for cell in Side::Edge.cells(grid.size).filter(|_| has_border) {
            shares[grid.place(cell)] = 0;
        }
        for ((&text, &role), count) in symbols.iter().zip(&grid.roles).zip(shares) {
            counts.entry(text.into()).or_insert((role, 0)).1 += count;
        }
    }
    counts
}

/// At most about [`MAX_SYMBOLS`] of them, evenly spaced, and the walls.
fn thinned(counts: SymbolCounts) -> Terrain {
    let step = counts.len().div_ceil(MAX_SYMBOLS);
    let mut terrain = Terrain::new();
    for (at, (text, (role, count))) in counts.into_iter().enumerate() {
        let is_wanted = at % step == 0 || role == Role::Wall;
        if is_wanted && terrain.symbols().len() < 2 * MAX_SYMBOLS {
            terrain = terrain.symbol(text, role, count);
        }
    }
    terrain
}

/// The symbol of the starts or the goals: the one that a flag names, or one that is only on them.
fn mark(
    statement: &Statement,
    sample: &Contents,
    symbols: &[&str],
    end: usize,
) -> Option<(String, Role)> {
    let flags = statement.ends()[end];
    let first = &sample.grids[0];
    let at = first.place(*first.ends[end].first()?);
    let (text, role) = (*symbols.get(at)?, first.roles[at]);
    let is_on_ends_alone = with_symbols(sample, symbols).all(|(grid, symbols)| {
        grid.size
            .points()
            .zip(symbols)
            .all(|(at, &own)| own != text || grid.ends[end].contains(&at))
    });
    let question = statement.print.question();
    let is_used = !flags.is_empty() || [question.uses_starts(), question.uses_goals()][end];
    let has_place = is_used && flags.iter().all(|flag| flag.side().is_none());
    let is_implied = has_place && is_on_ends_alone && role == Role::Free;
    (is_marked(flags) || is_implied).then(|| (text.into(), role))
}

/// The gaps in a border of walls that others wrap inside, each counted from the nearest corner.
fn doors(statement: &Statement, grid: &Content) -> Option<Vec<(isize, isize)>> {
    let (walls, doors): (Vec<_>, Vec<_>) =
        Side::Edge.cells(grid.size).partition(|&cell| grid.is_wall(cell));
    let anchor = |at: usize, len: usize| at as isize - if 2 * at < len { 0 } else { len as isize };
    let door =
        |at: Point| (anchor(at.row, grid.size.rows()), anchor(at.column, grid.size.columns()));
    let has_border = statement.motion.wrap == Some(Wrap::Inside) && walls.len() > doors.len();
    has_border.then(|| doors.into_iter().map(door).collect())
}

/// The numbers before a grid's cells that stay the same whatever its size.
fn copied_numbers(layout: &Layout, is_many: bool) -> Vec<String> {
    let numbers = |side: usize| -> Vec<String> {
        let sizes =
            vec![Size::new(side, side).expect("it is small"); if is_many { side } else { 1 }];
        let text = layout.write(&sizes, |_, _| "\0");
        let head = text.split('\0').next().unwrap_or_default();
        let runs = head.split(|c: char| !c.is_ascii_digit() && c != '-');
        runs.filter(|run| run.parse::<i64>().is_ok()).map(String::from).collect()
    };
    numbers(1)
        .into_iter()
        .zip(numbers(2))
        .filter(|(one, other)| one == other)
        .map(|pair| pair.0)
        .collect()
}

/// Finds a symbol that the sample lacks, by writing a grid with it and reading that back.
struct Probe<'a> {
    statement: &'a Statement,
    sample: &'a Contents,
    layout: &'a Layout,
    marks: &'a [Option<(String, Role)>; 2],
}

impl Probe<'_> {
    /// The first likely symbol whose role is `wanted`, among cells of `floor` if that is known.
    fn find(&self, floor: Option<&str>, wanted: fn(Role) -> bool) -> Option<(String, Role)> {
        let cells = &self.statement.cells;
        let listed = cells.open.iter().chain(&cells.wall).flat_map(|value| spellings(value));
        listed.chain(USUAL_SYMBOLS).find_map(|text| {
            let role = self.role_of(text, floor.unwrap_or(text)).filter(|&role| wanted(role))?;
            let is_named_mark = |end: usize| {
                is_marked(self.statement.ends()[end])
                    && self.marks[end].as_ref().is_some_and(|mark| mark.0 == text)
            };
            (!is_named_mark(0) && !is_named_mark(1)).then(|| (text.into(), role))
        })
    }

    fn role_of(&self, text: &str, floor: &str) -> Option<Role> {
        // As large as the sample, so that it has any ends that are given by place.
        let own = self.sample.grids[0].size;
        let size = Size::new(own.rows().max(5), own.columns().max(5)).ok()?;
        let tried = Point::new(1, 1);
        let input = self.layout.write(&vec![size; self.sample.frames], |_, at| match at {
            _ if at == tried => text,
            Point { row: 2, column: end @ (0 | 1) } => {
                self.marks[end].as_ref().map_or(floor, |mark| &mark.0)
            }
            _ => floor,
        });
        let (contents, _) = self.statement.contents(&input).ok()?;
        let grid = contents.grids.first().filter(|grid| grid.size == size)?;
        Some(grid.roles[grid.place(tried)])
    }
}

/// What a value of `--open` or `--wall` may look like in a grid, the likeliest first.
fn spellings(value: &str) -> Vec<&str> {
    let is_number = |text: &&str| text.parse::<f64>().is_ok();
    let parts: Vec<_> = value.split(',').flat_map(|part| part.split("..")).collect();
    let is_digits = value.bytes().all(|byte| byte.is_ascii_digit());
    // `-1` and `5..9` name numbers, and never their characters. `12` may be either.
    if parts.iter().all(is_number) && !is_digits && !value.starts_with('.') {
        return parts;
    }
    value.split_inclusive(|_| true).chain([value]).collect()
}
