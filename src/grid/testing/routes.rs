//! Cases made round a route, by search alone, so that they suit any rules.
//!
//! ```text
//!  a detour     its corridor    a barricade
//!  S.#...       S##...          S..#..
//!  .#..#.       .#..#.          ..#...
//!  ...#.G       ...##G          ...#.G
//! ```

use super::Case;
use super::domain::searcher;
use crate::base::random::Random;
use crate::grid::{Diagonals, Point, Rules, Searcher, Size};

/// The most cells that one case is worth searching, over all its searches.
const MAX_WORK: usize = 1 << 21;

/// Makes cases of one size.
pub(super) struct RouteShaper<'a> {
    rules: &'a Rules,
    searcher: Searcher,
    /// How many searches one case may take.
    budget: usize,
}

impl<'a> RouteShaper<'a> {
    pub fn new(rules: &'a Rules, size: Size) -> Self {
        Self { rules, searcher: searcher(rules, size), budget: MAX_WORK / size.cells() }
    }

    pub fn route(&mut self, case: &Case) -> Option<Vec<Point>> {
        let route = self.searcher.route(&case.grid, &case.starts, &case.goals);
        route.expect("a case is small").map(<[Point]>::to_vec)
    }

    fn distance(&mut self, case: &Case) -> Option<u32> {
        self.searcher.count_moves(&case.grid, &case.starts, &case.goals)
    }

    /// Hill climbing: blocks the route and frees some cells nearby, unless that makes it shorter or
    /// ends it. Returns a case for each length that it passes through, the longest last.
    pub fn detours(&mut self, mut case: Case, steps: usize, random: &mut Random) -> Vec<Case> {
        let Some(mut route) = self.route(&case) else { return Vec::new() };
        let mut found = vec![case.clone()];
        for _ in 0..steps.min(self.budget) {
            let second = random.below(route.len() as u64) as usize;
            let blocked =
                self.origin(route[second], second.saturating_sub(random.below(2) as usize));
            let mut changed = case.clone();
            for _ in 0..3 {
                let mut offset = || random.below(5) as i32 - 2;
                let near = blocked.plus((offset(), offset()));
                if changed.grid.contains(near) {
                    changed.grid.set_free(near, true);
                }
            }
            if changed.grid.contains(blocked) && !changed.is_end(blocked) {
                changed.grid.set_free(blocked, false);
            }
            if let Some(new) = self.route(&changed).filter(|new| new.len() >= route.len()) {
                found.extend((new.len() > route.len()).then(|| changed.clone()));
                (case, route) = (changed, new);
            }
        }
        found
    }

    /// `case` with a wall on every cell that its shortest `route` does not need.
    pub fn corridor(&self, case: &Case, route: &[Point]) -> Case {
        let mut corridor = case.with_free(|_| false);
        for (second, &[from, to]) in route.array_windows().enumerate() {
            let mut needed = vec![self.origin(to, second), self.origin(to, second + 1)];
            if self.rules.diagonals() != Diagonals::Always {
                needed.extend([Point::new(from.row, to.column), Point::new(to.row, from.column)]);
            }
            for at in needed.into_iter().filter(|&at| case.grid.is_free(at)) {
                corridor.grid.set_free(at, true);
            }
        }
        corridor
    }

    /// `case` without the walls that its distance does not depend on, taken away in random order.
    /// If it has no route that leaves a *barricade*, which the loss of any wall would open.
    pub fn thinned(&mut self, mut case: Case, random: &mut Random) -> Case {
        let (distance, mut walls) = (self.distance(&case), case.walls().collect::<Vec<_>>());
        walls.sort_by_cached_key(|_| random.word());
        for wall in walls.into_iter().take(self.budget) {
            case.grid.set_free(wall, true);
            if self.distance(&case) != distance {
                case.grid.set_free(wall, false);
            }
        }
        case
    }

    /// Where the wall starts that would be on `cell` after `seconds`. It may be off the grid.
    fn origin(&self, cell: Point, seconds: usize) -> Point {
        if self.rules.falls() { cell.minus((seconds as i32, 0)) } else { cell }
    }
}
