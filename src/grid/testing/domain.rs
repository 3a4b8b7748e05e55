//! The cases that meet some constraints, and random ones among them.

use std::ops::RangeInclusive;

use super::{Case, Constraints, ConstraintsError, Placement, grid_of};
use crate::base::random::Random;
use crate::grid::{Point, Rules, Searcher, Size};

/// Draws of a random case before one that is known to fit is taken instead.
const ATTEMPTS: u32 = 200;
/// Smaller grids are drawn only if no others come, since the same few would come again and again.
const FEW_CELLS: usize = 12;

/// All the cases that meet some [`Constraints`].
#[derive(Clone, Debug)]
pub struct Domain {
    pub(super) constraints: Constraints,
    /// One of them.
    witness: Case,
}

impl Domain {
    pub(super) fn new(constraints: Constraints) -> Result<Self, ConstraintsError> {
        let witness = constraints.draw(Random::new(0), 0).ok_or(ConstraintsError::Unsatisfiable)?;
        Ok(Self { constraints, witness })
    }

    /// `case` with the ends that the constraints fix, if it meets them.
    #[must_use]
    pub fn admit(&self, case: &Case) -> Option<Case> {
        self.constraints.fit(case.clone()).filter(|fitted| fitted.grid == case.grid)
    }

    /// The fewest moves from a start of `case` to a goal, if there is a route.
    ///
    /// # Panics
    ///
    /// If the walls fall, and the grid is [too large](crate::grid::SizeError::TooLargeToFall) for that.
    #[must_use]
    pub fn distance(&self, case: &Case) -> Option<u32> {
        distance(&self.constraints.rules, case)
    }

    /// Case `index` of `seed`. Small ones are the likeliest, and walls take from 1/16 to 3/4 of the
    /// cells. The cases may improve between releases.
    #[must_use]
    pub fn random(&self, seed: u64, index: u64) -> Case {
        let mut random = Random::new(seed).fork(index);
        let chance = (1 + random.below(12)) << 28;
        // Most dense grids have no route, which tests little.
        let has_ends = !self.witness.starts.is_empty() && !self.witness.goals.is_empty();
        let solvable = self.constraints.solvable || has_ends && random.below(2) == 0;
        let constraints = self.constraints.clone().solvable(solvable);
        let case =
            constraints.draw(random, chance).or_else(|| self.constraints.draw(random, chance));
        case.unwrap_or_else(|| self.witness.clone())
    }
}

impl Constraints {
    /// The allowed size that is nearest to this one.
    pub(super) fn size_near(&self, rows: usize, columns: usize) -> Size {
        let (rows, columns) = if self.square { (rows, rows) } else { (rows, columns) };
        let clamp = |side: usize, to: &RangeInclusive<usize>| side.clamp(*to.start(), *to.end());
        Size::new(clamp(rows, &self.rows), clamp(columns, &self.columns))
            .expect("sides are checked")
    }

    pub(super) fn allows(&self, rows: usize, columns: usize) -> bool {
        self.rows.contains(&rows)
            && self.columns.contains(&columns)
            && (!self.square || rows == columns)
    }

    /// A grid with no walls. Ends that may be anywhere are put at random, often in a corner.
    pub(super) fn blank(&self, size: Size, random: &mut Random) -> Case {
        let mut anywhere = |placement: &Placement| {
            let &Placement::Anywhere(most @ 1..) = placement else { return Vec::new() };
            let count = 1 + random.below(most.min(size.cells().div_ceil(4)) as u64);
            let point = |_| {
                let in_corner = random.below(3) == 0;
                let mut line = |len: usize| match in_corner {
                    true => (len - 1) * random.below(2) as usize,
                    false => random.below(len as u64) as usize,
                };
                Point::new(line(size.rows()), line(size.columns()))
            };
            (0..count).map(point).collect()
        };
        let (starts, goals) = (anywhere(&self.starts), anywhere(&self.goals));
        self.place_ends(Case { grid: grid_of(size, |_| true), starts, goals })
    }

    /// `case` with its ends where they must be, and free, if it then meets the constraints.
    pub(super) fn fit(&self, case: Case) -> Option<Case> {
        if !self.allows(case.grid.rows(), case.grid.columns()) {
            return None;
        }
        let case = self.place_ends(case);
        let pairs =
            [(&self.starts, &case.starts, &case.goals), (&self.goals, &case.goals, &case.starts)];
        let marks_fit = pairs.into_iter().all(|(placement, own, others)| match placement {
            Placement::Anywhere(most) => {
                (1..=*most).contains(&own.len()) && !own.iter().any(|at| others.contains(at))
            }
            _ => true,
        });
        (marks_fit && (!self.solvable || distance(&self.rules, &case).is_some())).then_some(case)
    }

    fn place_ends(&self, mut case: Case) -> Case {
        let (start, goal) = self.rules.corners(case.grid.size());
        for (placement, ends, corner) in
            [(&self.starts, &mut case.starts, start), (&self.goals, &mut case.goals, goal)]
        {
            match placement {
                Placement::Corner => *ends = vec![corner],
                Placement::At(points) => ends.clone_from(points),
                Placement::Anywhere(_) => ends.retain(|&at| case.grid.contains(at)),
            }
            ends.sort_unstable();
            ends.dedup();
            ends.iter().for_each(|&at| case.grid.set_free(at, true));
        }
        case
    }

    /// A random case, whose cells are walls with a `chance` in 2^32 that falls with each attempt.
    fn draw(&self, mut random: Random, mut chance: u64) -> Option<Case> {
        (0..ATTEMPTS).find_map(|attempt| {
            let draws = 1 + random.below(3);
            let mut side = |range: &RangeInclusive<usize>| {
                let choices = (range.end() - range.start() + 1) as u64;
                range.start()
                    + (0..draws).map(|_| random.below(choices)).min().unwrap_or(0) as usize
            };
            let size = self.size_near(side(&self.rows), side(&self.columns));
            if size.cells() < FEW_CELLS && attempt < ATTEMPTS / 20 {
                return None;
            }
            let case = self.blank(size, &mut random).with_free(|_| random.word() >> 32 >= chance);
            chance -= chance / 16;
            self.fit(case)
        })
    }
}

pub(super) fn searcher(rules: &Rules, size: Size) -> Searcher {
    Searcher::new(rules, size).expect("the grid is small enough to search")
}

pub(super) fn distance(rules: &Rules, case: &Case) -> Option<u32> {
    searcher(rules, case.grid.size()).distance(&case.grid, &case.starts, &case.goals)
}
