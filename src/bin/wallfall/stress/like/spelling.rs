//! How a sample is formatted, learnt so that any other grid can be formatted alike.
//!
//! Every guess is checked by writing a grid of another size and reading it back.

use std::collections::BTreeMap;

use anyhow::{Context, Result, ensure};
use wallfall::grid::io::Endpoint;
use wallfall::grid::testing::Case;
use wallfall::grid::{Grid, Point};

use super::align::{Alignment, alignments};
use super::statement::Statement;
use crate::grid::input::End;
use crate::io::report;

/// For a sample that has no wall, or no plain free cell, to learn from.
const USUAL_SYMBOLS: [&str; 4] = ["0", "1", ".", "#"];

#[derive(Clone)]
pub struct Spelling {
    /// All that comes before the first cell.
    head: Vec<Piece>,
    between_cells: String,
    between_rows: String,
    tail: String,
    free: String,
    wall: String,
    /// For the starts and for the goals, unless they look like any free cell.
    marks: [Option<String>; 2],
    list: List,
}

#[derive(Clone, PartialEq)]
enum Piece {
    Text(String),
    Rows,
    Columns,
}

/// What surrounds the grids of an input that has many.
#[derive(Clone, Default)]
struct List {
    has_count_line: bool,
    between_grids: &'static str,
    /// Such as `0 0`.
    last_line: String,
}

impl Spelling {
    /// `cases` are what `statement` reads in `text`.
    pub fn learn(text: &str, cases: &[Case], statement: &Statement) -> Result<Self> {
        let first = cases.first().context("it has no grid")?;
        ensure!(
            first.grid.rows() > 1 && first.grid.columns() > 1,
            "it needs two rows and two columns to show what stands between them"
        );
        let cells = &statement.cells;
        let listed: Vec<&str> = cells.open.iter().chain(&cells.wall).map(String::as_str).collect();
        let letters = listed.iter().flat_map(|value| value.split_inclusive(|_| true));
        let spare: Vec<&str> = letters.chain(listed.iter().copied()).chain(USUAL_SYMBOLS).collect();

        let mut guesses = Vec::new();
        for (list, text) in List::guesses(text, cases.len(), statement.batch) {
            for alignment in alignments(text, &first.grid, &listed.concat()) {
                guesses.extend(Self::guesses(
                    &alignment,
                    first,
                    &spare,
                    list.clone(),
                    statement.batch,
                ));
            }
        }
        let spelling = guesses.into_iter().find(|guess| guess.reads_back(statement));
        let spelling = spelling
            .context("give one whose rows are all formatted alike, with no labels on them")?;
        if first.grid.rows() == first.grid.columns() && spelling.head.contains(&Piece::Columns) {
            report::note("the sample is square, so its size line is taken to give the rows first");
        }
        Ok(spelling)
    }

    /// Whether the size line is one number.
    pub fn is_square(&self) -> bool {
        self.head.contains(&Piece::Rows) && !self.head.contains(&Piece::Columns)
    }

    pub fn write(&self, cases: &[Case]) -> String {
        let List { has_count_line, between_grids, last_line } = &self.list;
        let count = if *has_count_line { format!("{}\n", cases.len()) } else { String::new() };
        let grids: Vec<String> = cases.iter().map(|case| self.write_one(case)).collect();
        count + &grids.join(between_grids) + last_line
    }

    fn write_one(&self, Case { grid, starts, goals }: &Case) -> String {
        let piece = |piece: &Piece| match piece {
            Piece::Text(text) => text.clone(),
            Piece::Rows => grid.rows().to_string(),
            Piece::Columns => grid.columns().to_string(),
        };
        let mut text: String = self.head.iter().map(piece).collect();
        for at in grid.size().points() {
            text += match (at.row, at.column) {
                (0, 0) => "",
                (_, 0) => &self.between_rows,
                _ => &self.between_cells,
            };
            text += match &self.marks {
                [Some(mark), _] if starts.contains(&at) => mark,
                [_, Some(mark)] if goals.contains(&at) => mark,
                _ if grid.is_free(at) => &self.free,
                _ => &self.wall,
            };
        }
        text + &self.tail
    }

    /// One, or if the sample lacks a kind of cell, one for each `spare` symbol in its place.
    fn guesses(
        alignment: &Alignment<'_>,
        sample: &Case,
        spare: &[&str],
        list: List,
        batch: bool,
    ) -> Vec<Self> {
        let Case { grid, starts, goals } = sample;
        let commonest = |is_free: bool| {
            let mut counts = BTreeMap::new();
            let plain =
                grid.size().points().filter(|at| !starts.contains(at) && !goals.contains(at));
            for at in plain.filter(|&at| grid.is_free(at) == is_free) {
                *counts.entry(alignment.symbol(at)).or_insert(0) += 1;
            }
            let commonest = counts.into_iter().max_by_key(|&(_, count)| count);
            commonest.map_or(spare.to_vec(), |(symbol, _)| vec![symbol])
        };
        let mark = |ends: &[Point], free: &str| {
            let symbol = alignment.symbol(*ends.first().filter(|&&at| grid.is_free(at))?);
            let is_end = |at: Point| alignment.symbol(at) != symbol || ends.contains(&at);
            // In a sample with few free cells, the plain symbol may be on the ends alone.
            (symbol != free && grid.size().points().all(is_end)).then(|| symbol.to_owned())
        };
        let after = alignment.after();
        let tail = if batch { after.split_inclusive('\n').next().unwrap_or(after) } else { after };
        let (walls, mut guesses) = (commonest(false), Vec::new());
        for free in commonest(true) {
            guesses.extend(walls.iter().map(|&wall| Self {
                head: head(alignment.before(), grid),
                between_cells: alignment.between_cells().into(),
                between_rows: alignment.between_rows().into(),
                tail: tail.into(),
                free: free.into(),
                wall: wall.into(),
                marks: [mark(starts, free), mark(goals, free)],
                list: list.clone(),
            }));
        }
        guesses
    }

    fn reads_back(&self, statement: &Statement) -> bool {
        // Ends that are given by place could be off the probe, and have no spelling to check.
        let mut statement = statement.clone();
        let mut ends = [Vec::new(), Vec::new()];
        for (index, flags) in
            [&mut statement.cells.starts, &mut statement.cells.goals].into_iter().enumerate()
        {
            flags.retain(|flag| matches!(flag, End::At(Endpoint::Mark(_))));
            ends[index].extend(flags.first().map(|_| Point::new(2, 1 + index)));
        }
        let probe = |rows| {
            let columns = if self.is_square() { rows } else { rows + 2 };
            let grid =
                Grid::from_fn(rows, columns, |at| at.row == 2 || (at.row + at.column) % 3 == 0);
            Case {
                grid: grid.expect("it is small"),
                starts: ends[0].clone(),
                goals: ends[1].clone(),
            }
        };
        let probes = [probe(11), probe(5), probe(6)];
        let probes = &probes[..if statement.batch { 3 } else { 1 }];
        statement.read(self.write(probes).as_bytes()).is_ok_and(|read| read == probes)
    }
}

impl List {
    /// Each with the text from the first grid's head on.
    fn guesses(text: &str, grids: usize, batch: bool) -> Vec<(Self, &str)> {
        if !batch {
            return vec![(Self::default(), text)];
        }
        let is_zeros =
            |line: &&str| line.split_whitespace().all(|word| word == "0") && line.trim().len() <= 3;
        let last_line = text.split_inclusive('\n').next_back().filter(is_zeros);
        let counted = text.split_once('\n').filter(|(count, _)| count.trim().parse() == Ok(grids));
        let bodies = counted.map(|(_, rest)| (true, rest)).into_iter().chain([(false, text)]);
        let gaps = if text.contains("\n\n") { ["\n", ""] } else { ["", "\n"] };
        let mut guesses = Vec::new();
        for (has_count_line, body) in bodies {
            for (between_grids, last_line) in
                gaps.into_iter().flat_map(|gap| [(gap, last_line.unwrap_or("")), (gap, "")])
            {
                guesses.push((
                    Self { has_count_line, between_grids, last_line: last_line.into() },
                    body,
                ));
            }
        }
        guesses
    }
}

/// `text` with the numbers in it that give the size of `grid` picked out.
fn head(text: &str, grid: &Grid) -> Vec<Piece> {
    let runs = text.as_bytes().chunk_by(|a, b| a.is_ascii_digit() == b.is_ascii_digit());
    let runs: Vec<_> = runs.map(String::from_utf8_lossy).collect();
    let numbers: Vec<(usize, usize)> =
        runs.iter().enumerate().filter_map(|(at, run)| Some((at, run.parse().ok()?))).collect();
    let size = (grid.rows(), grid.columns());
    let pair = numbers.array_windows().find_map(|&[(first, one), (second, other)]| {
        ((one, other) == size)
            .then_some((first, second))
            .or(((other, one) == size).then_some((second, first)))
    });
    let mut pieces: Vec<_> = runs.iter().map(|run| Piece::Text(run.to_string())).collect();
    if let Some((rows, columns)) = pair {
        (pieces[rows], pieces[columns]) = (Piece::Rows, Piece::Columns);
    } else if let Some(&(side, _)) = numbers.iter().find(|&&(_, side)| (side, side) == size) {
        pieces[side] = Piece::Rows;
    }
    pieces
}
