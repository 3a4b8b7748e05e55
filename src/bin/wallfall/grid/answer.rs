//! The answer about one grid, as text or as an array.

use std::io::{self, Write};
use std::num::NonZeroUsize;

use anyhow::Result;
use wallfall::grid::{Grid, Octile, Point, Searcher, Size};
use wallfall::npy::ArrayWriter;
use wallfall::picture::GridPicture;

use super::number::{Number, push_line, push_point};
use super::question::{Cost, Print, Question};
use super::route_array::coordinates;

/// Long answers are written in pieces of about this many bytes.
const PIECE: usize = 32 << 10;

/// A grid with its ends.
#[derive(Clone, Copy)]
pub struct Puzzle<'a> {
    pub grid: &'a Grid,
    pub starts: &'a [Point],
    pub goals: &'a [Point],
}

/// Lists and matrices are computed as they are written, since they can outgrow memory.
pub enum Answer<'a> {
    Flag(bool),
    Count(i32),
    Length(f64),
    Counts(Vec<i32>),
    /// Empty if there is none.
    Route(&'a [Point]),
    Cells(Box<dyn Iterator<Item = Point> + 'a>),
    Matrix(Size, Box<dyn Iterator<Item = i32> + 'a>),
    Picture(GridPicture<'a>),
}

/// How the items of a list are set apart.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Lists {
    ItemToALine,
    OnOneLine,
}

/// Answers a question about grids of one size.
pub struct Solver<'q> {
    question: &'q Question,
    searcher: Searcher,
    octile: Option<Octile>,
}

impl<'q> Solver<'q> {
    pub fn new(question: &'q Question, size: Size) -> Result<Self> {
        Ok(Self { question, searcher: Searcher::new(&question.rules, size)?, octile: None })
    }

    pub fn answer<'a>(&'a mut self, puzzle: Puzzle<'a>) -> Result<Answer<'a>> {
        let Puzzle { grid, starts, goals } = puzzle;
        let or_none = |count: Option<u32>| count.map_or(-1, u32::cast_signed);
        Ok(match self.question.print {
            Print::Distance if self.question.cost == Cost::Octile => {
                let length = self.octile(grid)?.distance(starts, goals);
                Answer::Length(length.map_or(-1.0, |length| length.to_f64()))
            }
            Print::Distance => Answer::Count(or_none(self.searcher.distance(grid, starts, goals))),
            Print::Reachable => Answer::Flag(self.searcher.reachable(grid, starts, goals)),
            Print::Route => Answer::Route(self.picture(puzzle)?.route),
            Print::Picture => Answer::Picture(self.picture(puzzle)?),
            Print::Reach => Answer::Count(self.searcher.reach(grid, starts)?.len() as i32),
            Print::Distances => {
                let map = self.searcher.distances(grid, starts)?;
                let cells = grid.size().points().map(move |at| or_none(map.get(at)));
                Answer::Matrix(grid.size(), Box::new(cells))
            }
            Print::Regions => Answer::Count(self.searcher.regions(grid)?.count() as i32),
            Print::Components => {
                let sizes = self.searcher.regions(grid)?.map(|region| region.size as i32);
                let mut counts: Vec<_> = [0].into_iter().chain(sizes).collect();
                counts.sort_unstable();
                counts[0] = counts.len() as i32 - 1;
                Answer::Counts(counts)
            }
            Print::Labels => {
                let mut labels = vec![0; grid.size().cells()];
                self.searcher.labels(grid, &mut labels)?;
                Answer::Matrix(grid.size(), Box::new(labels.into_iter()))
            }
            Print::Diameter => Answer::Count(self.searcher.diameter(grid)?.cast_signed()),
            Print::Bfs => Answer::Cells(Box::new(self.searcher.bfs(grid, starts)?)),
            Print::Dfs => Answer::Cells(Box::new(self.searcher.dfs(grid, starts)?)),
        })
    }

    /// The puzzle with a shortest route.
    pub fn picture<'a>(&'a mut self, puzzle: Puzzle<'a>) -> Result<GridPicture<'a>> {
        let (Puzzle { grid, starts, goals }, falls) = (puzzle, self.question.rules.falls());
        let route = match self.question.cost {
            Cost::Moves => self.searcher.route(grid, starts, goals)?,
            Cost::Octile => self.octile(grid)?.route(starts, goals),
        };
        Ok(GridPicture { grid, starts, goals, route: route.unwrap_or_default(), falls })
    }

    /// The same over the distances from the starts, if the walls stand still.
    pub fn svg(&mut self, puzzle: Puzzle<'_>) -> Result<String> {
        let (Puzzle { grid, starts, goals }, falls) = (puzzle, self.question.rules.falls());
        let route = &self.picture(puzzle)?.route.to_vec();
        let distances = (!falls).then(|| self.searcher.distances(grid, starts)).transpose()?;
        Ok(GridPicture { grid, starts, goals, route, falls }.svg(distances))
    }

    fn octile(&mut self, grid: &Grid) -> Result<&mut Octile> {
        Ok(match &mut self.octile {
            Some(octile) => {
                octile.fill(grid);
                octile
            }
            none => none.insert(Octile::new(grid, self.question.rules.diagonals())?),
        })
    }
}

impl Answer<'_> {
    pub fn write_text(self, lists: Lists, out: &mut impl Write) -> io::Result<()> {
        let mut text = Vec::new();
        match self {
            Self::Flag(flag) => flag.push_to(&mut text, b'\n'),
            Self::Count(count) => count.push_to(&mut text, b'\n'),
            Self::Length(length) => length.push_to(&mut text, b'\n'),
            Self::Counts(counts) => return write_list(counts, i32::push_to, lists, out),
            Self::Route(route) => return write_list(route.iter().copied(), push_point, lists, out),
            Self::Cells(cells) => return write_list(cells, push_point, lists, out),
            Self::Matrix(size, mut cells) => {
                for _ in 0..size.rows() {
                    push_line(cells.by_ref().take(size.columns()), i32::push_to, &mut text);
                    write_if_long(&mut text, out)?;
                }
            }
            Self::Picture(picture) => {
                text = picture.ascii(NonZeroUsize::MIN, NonZeroUsize::MIN).into()
            }
        }
        out.write_all(&text)
    }

    /// # Panics
    ///
    /// Unless it is a number, a matrix or a route.
    pub fn write_array(self, out: &mut impl Write) -> io::Result<()> {
        match self {
            Self::Flag(flag) => write_items(&[], [flag], out),
            Self::Count(count) => write_items(&[], [count], out),
            Self::Length(length) => write_items(&[], [length], out),
            Self::Matrix(size, cells) => {
                write_items(&[size.rows() as u64, size.columns() as u64], cells, out)
            }
            Self::Route(route) => write_items(
                &[route.len() as u64, 2],
                route.iter().copied().flat_map(coordinates),
                out,
            ),
            Self::Counts(_) | Self::Cells(_) | Self::Picture(_) => unreachable!("it is no array"),
        }
    }
}

fn write_list<T>(
    items: impl IntoIterator<Item = T>,
    push: impl Fn(T, &mut Vec<u8>, u8),
    lists: Lists,
    out: &mut impl Write,
) -> io::Result<()> {
    let mut text = Vec::new();
    if lists == Lists::OnOneLine {
        push_line(items, push, &mut text);
    } else {
        for item in items {
            push(item, &mut text, b'\n');
            write_if_long(&mut text, out)?;
        }
    }
    out.write_all(&text)
}

fn write_if_long(text: &mut Vec<u8>, out: &mut impl Write) -> io::Result<()> {
    if text.len() < PIECE { Ok(()) } else { out.write_all(text.drain(..).as_slice()) }
}

fn write_items<T: Number>(
    shape: &[u64],
    items: impl IntoIterator<Item = T>,
    out: &mut impl Write,
) -> io::Result<()> {
    let (mut array, mut items) = (ArrayWriter::new(out, shape)?, items.into_iter());
    loop {
        let piece: Vec<_> = items.by_ref().take(PIECE / size_of::<T>()).collect();
        if piece.is_empty() {
            return array.finish().map(drop);
        }
        array.write(&piece)?;
    }
}
