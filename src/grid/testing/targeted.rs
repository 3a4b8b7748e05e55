//! The first cases to try. They come from the rules and the constraints, and from no list of bugs.

use std::collections::HashSet;

use super::routes::RouteShaper;
use super::{Case, Constraints, Domain, Placement};
use crate::base::cover::cover;
use crate::base::random::Random;
use crate::grid::generate::Recipe;
use crate::grid::{Grid, Point, Size};

const MAX_CASES: usize = 200;
const MAX_CORRIDORS: usize = 40;
/// The most cells of a grid whose every pattern of walls is tried.
const MAX_EXHAUSTED: usize = 4;
/// Corridors are chosen from the routes in grids of about this many cells in all.
const CORRIDOR_CELLS: usize = 4000;

impl Domain {
    /// Up to 200 cases that catch solvers which random ones would not, the smallest first.
    ///
    /// They are the smallest, narrowest and largest grids, empty and full; corridors that between
    /// them need each move to and from each edge, and each turn; long detours, snakes and mazes;
    /// and grids that one wall more would close, or one fewer would open.
    ///
    /// The list is the same on every run, but may improve between releases.
    #[must_use]
    pub fn targeted(&self) -> Vec<Case> {
        // Shapes are made round a route even for a problem that has no ends, and lose them after.
        let mut shaped = self.constraints.clone();
        for placement in [&mut shaped.starts, &mut shaped.goals] {
            if *placement == Placement::At(Vec::new()) {
                *placement = Placement::Corner;
            }
        }
        let mut maker = Maker { constraints: &shaped, random: Random::new(0), cases: Vec::new() };
        maker.patterns();
        maker.corridors();
        maker.barricades();
        maker.detours();
        maker.mazes();

        let mut seen = HashSet::new();
        let fitted = maker.cases.into_iter().filter_map(|case| self.constraints.fit(case));
        let distinct = fitted.filter(|case| seen.insert(case.clone()));
        let mut cases: Vec<Case> = distinct.take(MAX_CASES).collect();
        cases.sort_by_key(|case| case.grid.size().cells());
        cases
    }
}

/// What a corridor needs of a solver.
#[derive(PartialEq, Eq, Hash)]
enum Feature {
    Move(Vector),
    /// A move from or to a cell on one of the four edges.
    OnEdge {
        step: Vector,
        edge: usize,
        lands: bool,
    },
    Turn(Vector, Vector),
}

/// Rows down, and columns right.
pub(super) type Vector = (isize, isize);

pub(super) fn vector(from: Point, to: Point) -> Vector {
    (to.row as isize - from.row as isize, to.column as isize - from.column as isize)
}

impl Feature {
    fn weight(&self) -> u32 {
        match self {
            Self::Move(_) => 64,
            Self::OnEdge { .. } => 8,
            Self::Turn(..) => 1,
        }
    }

    fn all_of(route: &[Point], size: Size) -> Vec<Self> {
        let (mut features, mut before) = (Vec::new(), None);
        for &[from, to] in route.array_windows() {
            let step = vector(from, to);
            features.push(Self::Move(step));
            features.extend(before.replace(step).map(|before| Self::Turn(before, step)));
            for (Point { row, column }, lands) in [(from, false), (to, true)] {
                let on =
                    [row == 0, row + 1 == size.rows(), column == 0, column + 1 == size.columns()];
                let edges = (0..on.len()).filter(|&edge| on[edge]);
                features.extend(edges.map(|edge| Self::OnEdge { step, edge, lands }));
            }
        }
        features
    }
}

struct Maker<'a> {
    constraints: &'a Constraints,
    random: Random,
    /// Some may not meet the constraints.
    cases: Vec<Case>,
}

impl<'a> Maker<'a> {
    /// Of the allowed size nearest to this one, with the ends apart if they can be.
    fn blank(&mut self, (rows, columns): (usize, usize)) -> Case {
        let size = self.constraints.size_near(rows, columns);
        let mut blanks = std::iter::repeat_with(|| self.constraints.blank(size, &mut self.random));
        let apart = blanks
            .by_ref()
            .take(8)
            .find(|case| !case.starts.iter().any(|at| case.goals.contains(at)));
        apart.or_else(|| blanks.next()).expect("there is no end of them")
    }

    fn shaper(&self, case: &Case) -> RouteShaper<'a> {
        RouteShaper::new(&self.constraints.rules, case.grid.size())
    }

    /// With walls on the ends too, for a problem that has none.
    fn push_pattern(&mut self, sides: (usize, usize), is_free: impl FnMut(Point) -> bool) {
        let blank = self.blank(sides);
        self.cases.push(Case { grid: super::grid_of(blank.grid.size(), is_free), ..blank });
    }

    fn patterns(&mut self) {
        let smallest = self.constraints.size_near(0, 0);
        let (low, narrow, most) = (smallest.rows(), smallest.columns(), usize::MAX);
        if smallest.cells() <= MAX_EXHAUSTED {
            for walls in 0..1 << smallest.cells() {
                self.push_pattern((0, 0), |at| walls >> (at.row * narrow + at.column) & 1 == 0);
            }
        }
        let small = [(0, 0), (0, narrow + 1), (low + 1, 0), (low + 1, narrow + 1)];
        let large = [(0, most), (most, 0), (7, 7), (most, most)];
        for sides in small.into_iter().chain(large) {
            self.push_pattern(sides, |_| true);
            self.push_pattern(sides, |_| false);
        }
        for sides in [(3, 5), (5, 3)].into_iter().chain(large) {
            let size = self.constraints.size_near(sides.0, sides.1);
            // Every other line is a wall, with a gap at alternate ends.
            let snake = |line: usize, along: usize, len: usize| {
                line.is_multiple_of(2) || along == if line % 4 == 1 { len - 1 } else { 0 }
            };
            self.push_pattern(sides, |at| snake(at.row, at.column, size.columns()));
            self.push_pattern(sides, |at| snake(at.column, at.row, size.rows()));
            self.push_pattern(sides, |at| (at.row + at.column).is_multiple_of(2));
        }
    }

    fn corridors(&mut self) {
        let (mut corridors, mut features, mut cells) = (Vec::new(), Vec::new(), 0);
        while cells < CORRIDOR_CELLS {
            let sides = (3 + self.random.below(6) as usize, 3 + self.random.below(6) as usize);
            let blank = self.blank(sides);
            let (size, mut shaper) = (blank.grid.size(), self.shaper(&blank));
            cells += size.cells();
            for case in shaper.detours(blank, 3 * size.cells(), &mut self.random) {
                let route = shaper.route(&case).expect("a detour has a route");
                corridors.push(shaper.corridor(&case, &route));
                features.push(Feature::all_of(&route, size));
            }
        }
        let chosen = cover(features, Feature::weight).into_iter().take(MAX_CORRIDORS);
        self.cases.extend(chosen.map(|index| corridors[index].clone()));
    }

    fn barricades(&mut self) {
        for sides in
            [(3, 3), (3, 4), (4, 3), (4, 5), (5, 4), (5, 5), (6, 7), (7, 6), (8, 8)].repeat(2)
        {
            let full = self.blank(sides).with_free(|_| false);
            let closed = self.shaper(&full).thinned(full, &mut self.random);
            let gap = closed.walls().min_by_key(|_| self.random.word());
            self.cases.push(closed.with_free(|at| closed.grid.is_free(at) || Some(at) == gap));
            self.cases.push(closed);
        }
    }

    fn detours(&mut self) {
        for sides in [(4, 6), (5, 5), (6, 4), (6, 6), (7, 8), (8, 7), (8, 8), (12, 12), (24, 24)] {
            let blank = self.blank(sides);
            self.cases.extend(long_detour(self.constraints, blank, &mut self.random));
        }
    }

    /// Perfect ones, and the same with a few more doors, so that there are routes to choose from.
    fn mazes(&mut self) {
        for sides in [(5, 5), (5, 7), (7, 5), (7, 7), (13, 13), (usize::MAX, usize::MAX)] {
            let blank = self.blank(sides);
            let maze = maze(blank.grid.rows() | 1, blank.grid.columns() | 1, &mut self.random);
            let is_free = |at| maze.is_free(at);
            self.cases.push(blank.with_free(is_free));
            self.cases.push(blank.with_free(|at| is_free(at) || self.random.below(4) == 0));
        }
    }
}

/// A perfect one. Its sides must be odd.
pub(super) fn maze(rows: usize, columns: usize, random: &mut Random) -> Grid {
    let size = Size::new(rows, columns).expect("a case is far within the limits");
    let mazes = Recipe::new(size, random.word()).maze(true).build();
    mazes.and_then(|mazes| mazes.grid(0)).expect("its sides are odd")
}

/// A long route through `blank`, if it has any: with all the walls that it can bear, and with no
/// more than it needs.
pub(super) fn long_detour(
    constraints: &Constraints,
    blank: Case,
    random: &mut Random,
) -> Vec<Case> {
    let size = blank.grid.size();
    let mut shaper = RouteShaper::new(&constraints.rules, size);
    let Some(case) = shaper.detours(blank, 20 * size.cells(), random).pop() else {
        return Vec::new();
    };
    let route = shaper.route(&case).expect("a detour has a route");
    vec![shaper.corridor(&case, &route), shaper.thinned(case, random)]
}
