//! The first levels to try: the domain's own, and for weights or moving walls some found by search.

use std::collections::HashSet;

use super::level::place;
use super::terrain::{GOAL, START, SymbolId};
use super::{Level, Levels};
use crate::base::cover::cover;
use crate::base::random::Random;
use crate::grid::Size;
use crate::grid::testing::targeted::{Vector, vector};
use crate::grid::testing::{Case, Question};

const MAX_LEVELS: usize = 200;
/// How many of the domain's cases are kept beside the levels that are found by search.
const PAINTED: usize = 70;
/// The cells, in all, of the small random levels that a covering few are chosen from.
const POOL_CELLS: usize = 30_000;
/// The most that are chosen from those. The others, but for the painted, are about 40.
const MAX_CHOSEN: usize = MAX_LEVELS - PAINTED - 40;
/// No level is searched for if the smallest has more cells than this, since each step would be dear.
const MAX_SEARCHED_CELLS: usize = 128 * 128;
/// A suite has at least so many, besides the largest.
const SUITE: usize = 20;
/// Known mistakes are not tried on levels of more cells than this.
const MAX_TRIED_CELLS: usize = 64 * 64;

/// What a level needs of a solver.
#[derive(PartialEq, Eq, Hash)]
enum Feature {
    /// The known mistake with this index errs on it. It counts anew in each of a few groups of
    /// levels, since real solvers make each mistake in several ways.
    Catches {
        mistake: usize,
        group: usize,
    },
    Move(Vector),
    FirstMove(Vector),
    LastMove(Vector),
    /// A wait of about 2 to this power.
    Wait(u32),
    /// It comes back to a cell that it has left.
    Returns,
    /// It takes about 2 to this power more moves than among the standing walls alone.
    Delay(u32),
    /// It steps on a cell that held this symbol at first.
    Crosses(SymbolId),
    /// Without this symbol, which it has once or more often, the answer would differ.
    Matters {
        symbol: SymbolId,
        is_repeated: bool,
        has_route: bool,
    },
    Lacks(SymbolId),
}

impl Feature {
    fn weight(&self) -> u32 {
        if matches!(self, Self::Catches { .. }) { 4 } else { 1 }
    }
}

impl Levels {
    /// Up to 200 levels that catch solvers which random ones would not, the smallest first.
    ///
    /// They are the cases of [`Domain::targeted`](crate::grid::testing::Domain::targeted), painted.
    /// With weights or moving walls, most give way to grids full of one symbol; to those whose best
    /// routes are as long as search can make them, each beside one that a single cell closes; to one
    /// that takes more seconds than it has cells; and to small ones that between them need each move
    /// and each length of wait, and catch each [known mistake](Self::mistakes).
    ///
    /// The list is the same on every run, but may improve between releases.
    #[must_use]
    pub fn targeted(&self) -> Vec<Level> {
        let (mut random, cases) = (Random::new(0), self.domain.targeted());
        let mut levels = self.with_blocked_ends(&mut random);
        if self.has_dynamics() {
            levels.extend(self.uniform(&mut random));
            if self.size_near(0, 0).cells() <= MAX_SEARCHED_CELLS {
                let mut climbed = Vec::from_iter(self.long_wait(&mut random));
                climbed.extend(self.long_routes(&mut random));
                levels.extend(self.covering(&climbed, &mut random));
                levels.extend(climbed);
            }
        }
        // The cases are in order of size, and the largest must stay.
        let room = if self.has_dynamics() { PAINTED } else { MAX_LEVELS - levels.len() };
        let kept = evenly_spaced(cases.len(), room).map(|at| &cases[at]);
        let painted: Vec<_> =
            kept.filter_map(|case| self.paint_with_route(case, &mut random)).collect();
        levels.splice(0..0, painted);
        distinct_by_size(levels)
    }

    /// A few of the [targeted](Self::targeted) levels, the smallest first. Between them they catch
    /// each known mistake about `question` that any small one does, and they are of many sizes.
    ///
    /// If none has as few as 4,096 cells, they are random ones instead.
    #[must_use]
    pub fn suite(&self, question: Question) -> Vec<Level> {
        let is_small = |size: Size| size.cells() <= MAX_TRIED_CELLS;
        let mut levels = if is_small(self.size_near(0, 0)) { self.targeted() } else { Vec::new() };
        levels.retain(|level| is_small(level.draft.size));
        if levels.is_empty() {
            return self.random_suite();
        }
        let mistakes = self.mistakes(question);
        let caught = levels.iter().map(|level| {
            (0..mistakes.len()).filter(|&mistake| mistakes[mistake].errs_on(level)).collect()
        });
        let mut chosen = cover(caught, |_| 1);
        let others = SUITE.saturating_sub(chosen.len()).max(SUITE / 2);
        chosen.extend(evenly_spaced(levels.len(), others));
        chosen.sort_unstable();
        chosen.dedup();
        chosen.into_iter().map(|at| levels[at].clone()).collect()
    }

    /// Search does little to a large grid, so most targeted ones would be nearly empty or full.
    fn random_suite(&self) -> Vec<Level> {
        let mut random = Random::new(0);
        let mut levels = self.with_blocked_ends(&mut random);
        for index in 0..SUITE as u64 / 2 {
            let level = self.random_near((3, 3), &mut random);
            levels.push(level.unwrap_or_else(|| self.random(0, index)));
        }
        distinct_by_size(levels)
    }

    /// Most moving walls leave no route through a corridor, so it is painted a few times.
    fn paint_with_route(&self, case: &Case, random: &mut Random) -> Option<Level> {
        let mut last = None;
        for _ in 0..if self.has_dynamics() { 4 } else { 1 } {
            let Some(level) = self.fit(self.paint(case, random)) else { continue };
            if !self.has_dynamics() || self.route(&level).is_some() {
                return Some(level);
            }
            last = Some(level);
        }
        last
    }

    /// With no walls, and so much room inside any border.
    fn blank(&self, (rows, columns): (usize, usize), random: &mut Random) -> Case {
        let border = if self.terrain.doors.is_some() { 2 } else { 0 };
        let size =
            self.layout.size_near(rows.saturating_add(border), columns.saturating_add(border));
        self.layout.blank(size, random)
    }

    /// None, unless the terrain asks for them.
    fn with_blocked_ends(&self, random: &mut Random) -> Vec<Level> {
        if !self.terrain.blocked_ends {
            return Vec::new();
        }
        let mut levels = Vec::new();
        for sides in [(0, 0), (2, 3), (4, 4)] {
            for ends in [&[START][..], &[GOAL], &[START, GOAL]] {
                let mut draft = self.fill(&self.blank(sides, random), |_| self.palette.plain);
                ends.iter().for_each(|&end| self.block(&mut draft, end));
                levels.extend(self.fit(draft));
            }
        }
        levels
    }

    /// Full of one symbol: a small grid for each of a few, and the largest for the extreme weights.
    fn uniform(&self, random: &mut Random) -> Vec<Level> {
        let used = self.terrain.unmarked().filter(|(_, symbol)| symbol.share > 0);
        let small = used.take(8).map(|(id, _)| (id, (3, 3)));
        let extremes = [self.palette.plain, self.palette.heaviest];
        let sizes = [(0, 0), (usize::MAX, usize::MAX)];
        let extremes = extremes.into_iter().flat_map(|id| sizes.map(|sides| (id, sides)));
        let level = |(id, sides)| self.fit(self.fill(&self.blank(sides, random), |_| id));
        small.chain(extremes).filter_map(level).collect()
    }

    /// With up to 3/8 of its cells walls.
    pub(super) fn random_near(&self, sides: (usize, usize), random: &mut Random) -> Option<Level> {
        let (blank, sixteenths) = (self.blank(sides, random), random.below(7));
        let case = blank.with_free(|_| random.below(16) >= sixteenths);
        let by_shares = random.below(3) == 0;
        self.fit(if by_shares {
            self.paint_by_shares(&case, random)
        } else {
            self.paint(&case, random)
        })
    }

    /// Small random levels, and `more`, that between them have every feature that any of them has.
    fn covering(&self, more: &[Level], random: &mut Random) -> Vec<Level> {
        let (mut pool, mut cells) = (Vec::new(), 0);
        while cells < POOL_CELLS {
            let sides = (1 + random.below(7) as usize, 1 + random.below(7) as usize);
            cells += self.layout.size_near(sides.0, sides.1).cells() * self.frames();
            pool.extend(self.random_near(sides, random));
        }
        pool.extend_from_slice(more);
        pool.sort_by_key(|level| level.draft.size.cells());

        let mistakes = self.mistakes_of_dynamics(Question::Distance);
        let features = pool.iter().enumerate().map(|(at, level)| {
            let right = self.least_cost(level);
            let errs = |&mistake: &usize| mistakes[mistake].least_cost(level) != right;
            let caught = (0..mistakes.len()).filter(errs);
            let mut features = self.features(level);
            features.extend(caught.map(|mistake| Feature::Catches { mistake, group: at % 6 }));
            features
        });
        let chosen = cover(features, Feature::weight);
        chosen.into_iter().take(MAX_CHOSEN).map(|at| pool[at].clone()).collect()
    }

    fn least_cost(&self, level: &Level) -> Option<f64> {
        self.route(level).map(|route| level.planes.cost(&route))
    }

    fn features(&self, level: &Level) -> Vec<Feature> {
        let route = self.route(level).unwrap_or_default();
        let steps: Vec<_> = route.array_windows().map(|&[from, to]| vector(from, to)).collect();
        let mut features: Vec<_> = steps.iter().copied().map(Feature::Move).collect();
        features.extend(steps.first().copied().map(Feature::FirstMove));
        features.extend(steps.last().copied().map(Feature::LastMove));
        let stops: Vec<_> = route.chunk_by(PartialEq::eq).collect();
        let waits = stops.iter().filter_map(|stop| (stop.len() - 1).checked_ilog2());
        features.extend(waits.map(Feature::Wait));
        let returns = route.iter().collect::<HashSet<_>>().len() < stops.len();
        features.extend(returns.then_some(Feature::Returns));
        let direct = self.domain.distance(level.case()).unwrap_or(0) as usize;
        features.extend(steps.len().saturating_sub(direct).checked_ilog2().map(Feature::Delay));
        if !self.terrain.has_weights() {
            let first_held = |&cell| level.draft.symbols[place(level.draft.size, cell)];
            features.extend(route.iter().map(first_held).map(Feature::Crosses));
            let layers = self.terrain.unmarked().filter(|&(id, _)| self.layer_of(id).is_some());
            features.extend(layers.filter_map(|(symbol, _)| self.part_played(symbol, level)));
        }
        features
    }

    /// Whether `level` lacks the `symbol`, or would have another answer without it.
    fn part_played(&self, symbol: SymbolId, level: &Level) -> Option<Feature> {
        let (mut without, mut count) = (level.draft.clone(), 0);
        for id in without.symbols.iter_mut().filter(|id| **id == symbol) {
            *id = self.palette.plain;
            count += 1;
        }
        if count == 0 {
            return Some(Feature::Lacks(symbol));
        }
        let cost = self.least_cost(level);
        let matters = self.fit(without).and_then(|other| self.least_cost(&other)) != cost;
        matters.then_some(Feature::Matters {
            symbol,
            is_repeated: count > 1,
            has_route: cost.is_some(),
        })
    }

    /// The allowed size that is nearest to this one.
    #[must_use]
    pub fn size_near(&self, rows: usize, columns: usize) -> Size {
        self.layout.size_near(rows, columns)
    }
}

/// The first [`MAX_LEVELS`] that differ, the smallest first.
fn distinct_by_size(mut levels: Vec<Level>) -> Vec<Level> {
    let mut seen = HashSet::new();
    levels.retain(|level| seen.insert(level.draft.clone()));
    levels.truncate(MAX_LEVELS);
    levels.sort_by_key(|level| level.draft.size.cells());
    levels
}

/// Up to `most` evenly spaced places below `len`, the first and the last among them.
fn evenly_spaced(len: usize, most: usize) -> impl Iterator<Item = usize> {
    let count = len.min(most);
    (0..count).map(move |at| at * (len - 1) / (count - 1).max(1))
}
