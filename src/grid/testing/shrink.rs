//! Makes a failing case smaller.

use std::iter::successors;
use std::ops::Range;

use super::targeted::long_detour;
use super::{Case, Constraints, Domain};
use crate::base::random::Random;
use crate::base::shrink::{Passes, Shrinker};
use crate::grid::{Grid, Point};

/// A grid of more cells than this is hard to follow by eye.
pub(super) const MAX_LEGIBLE_CELLS: usize = 64;
/// The most rows of a square whose every row is tried with every column.
const MAX_PAIRED: usize = 10;

impl Domain {
    /// The most walls that are tried one by one. More are only tried in this many groups.
    pub const MAX_SHRUNK_WALLS: usize = 1024;

    /// Drops rows, columns, spare ends and walls from `case` for as long as `fails` stays true and
    /// the constraints hold, and returns a case from which no single one can go, within
    /// [`MAX_SHRUNK_WALLS`](Self::MAX_SHRUNK_WALLS).
    ///
    /// `fails` is taken to be true of `case`. If that leaves over 64 cells, some unrelated cases of
    /// at most 64 are tried too, and one that fails is shrunk instead.
    pub fn shrink(&self, case: Case, fails: impl FnMut(&Case) -> bool) -> Case {
        Shrinker::new(SmallerCases::within(self.clone()), case).without_repeats().run(fails)
    }
}

/// Rounds of passes, from large edits to small, until a whole round has changed nothing.
pub(super) struct SmallerCases {
    domain: Domain,
    /// The rest of this round.
    passes: std::vec::IntoIter<Pass>,
    needs_round: bool,
    has_restarted: bool,
}

enum Pass {
    /// So many rows or columns at a time.
    Lines(usize),
    Ends,
    /// In so many groups.
    Walls(usize),
}

pub(crate) enum Edit {
    Drop { rows: Range<usize>, columns: Range<usize> },
    DropEnd(Point),
    Free(Vec<Point>),
    Restart(Case),
}

impl SmallerCases {
    pub fn within(domain: Domain) -> Self {
        Self { domain, passes: Vec::new().into_iter(), needs_round: true, has_restarted: false }
    }

    fn round(case: &Case) -> Vec<Pass> {
        let longest = case.grid.rows().max(case.grid.columns());
        let widths = (0..longest.ilog2().max(2)).rev().map(|power| Pass::Lines(1 << power));
        let groups = successors(Some(1), |groups| Some(4 * groups));
        let groups = groups.take_while(|&groups| groups <= Domain::MAX_SHRUNK_WALLS);
        widths.chain([Pass::Ends]).chain(groups.map(Pass::Walls)).collect()
    }

    /// The last lines come first, so that dropping them leaves the others their numbers.
    fn lines(&self, grid: &Grid, width: usize) -> Vec<Edit> {
        // Two lines often have to go together, and they may start anywhere.
        let step = if width <= 2 { 1 } else { width };
        let spans = |len: usize| {
            (width..=len).rev().step_by(step).map(move |end| end - width..end).collect::<Vec<_>>()
        };
        let (rows, columns) = (spans(grid.rows()), spans(grid.columns()));
        let mut pairs: Vec<_> = rows.iter().map(|span| (span, &(0..0))).collect();
        pairs.extend(columns.iter().map(|span| (&(0..0), span)));
        pairs.extend(rows.iter().zip(&columns).chain(rows.iter().zip(columns.iter().rev())));
        if self.domain.constraints.square && width == 1 && grid.rows() <= MAX_PAIRED {
            pairs.extend(rows.iter().flat_map(|rows| columns.iter().map(move |span| (rows, span))));
        }
        let edit = |(rows, columns): (&Range<_>, &Range<_>)| Edit::Drop {
            rows: rows.clone(),
            columns: columns.clone(),
        };
        pairs.into_iter().map(edit).collect()
    }

    /// Small cases that owe nothing to the failure. No cut takes a long route into a small grid.
    fn restarts(&self) -> Vec<Edit> {
        let (constraints, mut random) = (&self.domain.constraints, Random::new(1));
        let mut cases = Vec::new();
        for (rows, columns) in
            [(8, 8), (7, 9), (9, 7), (5, 12), (12, 5), (3, 21), (21, 3)].repeat(4)
        {
            let size = constraints.size_near(rows, columns);
            if size.cells() <= MAX_LEGIBLE_CELLS {
                let blank = constraints.blank(size, &mut random);
                let sixteenths = 3 + random.below(6);
                cases.push(blank.with_free(|_| random.below(16) >= sixteenths));
                cases.extend(long_detour(constraints, blank, &mut random));
            }
        }
        cases.into_iter().map(Edit::Restart).collect()
    }
}

impl Passes for SmallerCases {
    type Value = Case;
    type Edit = Edit;

    fn next(&mut self, case: &Case, changed: bool) -> Option<Vec<Edit>> {
        self.needs_round |= changed;
        if self.passes.len() == 0 && std::mem::take(&mut self.needs_round) {
            self.passes = Self::round(case).into_iter();
        }
        Some(match self.passes.next() {
            Some(Pass::Lines(width)) => self.lines(&case.grid, width),
            Some(Pass::Ends) => {
                case.starts.iter().chain(&case.goals).map(|&at| Edit::DropEnd(at)).collect()
            }
            Some(Pass::Walls(groups)) => {
                let walls: Vec<_> = case.walls().collect();
                let groups = walls.chunks(walls.len().div_ceil(groups).max(1));
                groups.map(|group| Edit::Free(group.to_vec())).collect()
            }
            None if self.has_restarted || case.grid.size().cells() <= MAX_LEGIBLE_CELLS => {
                return None;
            }
            None => {
                self.has_restarted = true;
                self.restarts()
            }
        })
    }

    fn apply(&self, case: &Case, edit: Edit) -> Option<Case> {
        let (constraints, mut smaller) = (&self.domain.constraints, case.clone());
        match edit {
            Edit::Drop { rows, columns } => {
                smaller = without_lines(constraints, case, &rows, &columns)?
            }
            Edit::DropEnd(end) => {
                smaller.starts.retain(|&at| at != end);
                smaller.goals.retain(|&at| at != end);
            }
            Edit::Free(walls) => walls.into_iter().for_each(|at| smaller.grid.set_free(at, true)),
            Edit::Restart(_) if case.grid.size().cells() <= MAX_LEGIBLE_CELLS => return None,
            Edit::Restart(other) => smaller = other,
        }
        constraints.fit(smaller).filter(|smaller| smaller != case)
    }
}

/// An end on a line that goes moves to the next line.
pub(super) fn without_lines(
    constraints: &Constraints,
    Case { grid, starts, goals }: &Case,
    rows: &Range<usize>,
    columns: &Range<usize>,
) -> Option<Case> {
    let left = |len: usize, gone: &Range<usize>| (gone.end <= len).then(|| len - gone.len());
    let (height, width) = (left(grid.rows(), rows)?, left(grid.columns(), columns)?);
    if !constraints.allows(height, width) {
        return None;
    }
    let was_free =
        |at: Point| grid.is_free(Point::new(old_line(at.row, rows), old_line(at.column, columns)));
    let new = |line: usize, gone: &Range<usize>, len: usize| {
        (line - line.saturating_sub(gone.start).min(gone.len())).min(len - 1)
    };
    let moved = |ends: &[Point]| {
        let moved =
            |at: &Point| Point::new(new(at.row, rows, height), new(at.column, columns, width));
        ends.iter().map(moved).collect()
    };
    let grid = Grid::from_fn(height, width, was_free).ok()?;
    Some(Case { grid, starts: moved(starts), goals: moved(goals) })
}

/// Where a line was before some others had `gone`.
pub(super) fn old_line(line: usize, gone: &Range<usize>) -> usize {
    if line < gone.start { line } else { line + gone.len() }
}
