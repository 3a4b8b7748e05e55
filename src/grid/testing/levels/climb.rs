//! Hill climbing, for levels whose best routes take as many moves as search can make them.

use super::level::place;
use super::terrain::SymbolId;
use super::{Level, Levels};
use crate::base::random::Random;
use crate::grid::model::WallMotion;
use crate::grid::{Playback, Point, Wrap};

/// The most cells that one climb is worth searching, over all its steps.
const CLIMB_CELLS: usize = 1 << 17;
/// Random levels that are drawn in search of one with a route.
const ATTEMPTS: usize = 20;
/// Walls that wrap take longest to repeat when the sides have no common factor.
const COPRIME_SIDES: [(usize, usize); 6] = [(5, 7), (7, 5), (5, 6), (6, 5), (4, 7), (7, 8)];

struct Climb<'a> {
    levels: &'a Levels,
    level: Level,
    /// Of its best route.
    moves: usize,
    /// The latest level that a change has left with no route.
    closed: Option<Level>,
}

impl<'a> Climb<'a> {
    fn start(levels: &'a Levels, sides: (usize, usize), random: &mut Random) -> Option<Self> {
        (0..ATTEMPTS).find_map(|_| {
            let level = levels.random_near(sides, random)?;
            let moves = levels.route(&level)?.len() - 1;
            Some(Self { levels, level, moves, closed: None })
        })
    }

    /// Changes a cell, unless that makes the best route shorter or ends it.
    fn step(&mut self, place: usize, symbol: SymbolId) {
        if self.level.draft.symbols[place] == symbol {
            return;
        }
        let mut draft = self.level.draft.clone();
        draft.symbols[place] = symbol;
        let Some(changed) = self.levels.fit(draft) else { return };
        match self.levels.route(&changed).map(|route| route.len() - 1) {
            Some(moves) if moves >= self.moves => (self.level, self.moves) = (changed, moves),
            Some(_) => {}
            None => self.closed = Some(changed),
        }
    }
}

impl Levels {
    /// Levels of several sizes with long routes, each beside one that a single cell closes.
    pub(super) fn long_routes(&self, random: &mut Random) -> Vec<Level> {
        let tiny = [(1, 4), (4, 1), (2, 2), (2, 3), (3, 3), (3, 4), (4, 3)];
        let small = [(4, 4), (3, 7), (5, 5), (6, 4), (6, 7), (8, 8), (12, 11)];
        let mut levels = Vec::new();
        for sides in tiny.into_iter().chain(small) {
            let Some(mut climb) = Climb::start(self, sides, random) else { continue };
            let places = climb.level.draft.symbols.len();
            for _ in 0..(30 * places).min(CLIMB_CELLS / places) {
                // Of many weights, the extremes make the longest detours.
                let symbol = match random.below(4) {
                    0 => self.palette.plain,
                    1 if self.terrain.has_weights() => self.palette.heaviest,
                    _ => self.any_symbol(random),
                };
                climb.step(random.below(places as u64) as usize, symbol);
            }
            levels.push(climb.level);
            levels.extend(climb.closed);
        }
        levels
    }

    /// A level that takes more seconds than it has cells, if the walls repeat and one is found.
    ///
    /// That needs walls almost too dense to pass, so plain cells are not favoured here.
    pub(super) fn long_wait(&self, random: &mut Random) -> Option<Level> {
        let motion = self.rules.motion();
        let repeats_frames = matches!(motion.walls, WallMotion::Frames(_, Playback::Repeat));
        if motion.wrap().is_none() && !repeats_frames {
            return None;
        }
        let border = usize::from(motion.wrap() == Some(Wrap::Inside));
        COPRIME_SIDES.into_iter().find_map(|sides| {
            let mut climb = Climb::start(self, sides, random)?;
            let size = climb.level.draft.size;
            for _ in 0..2 * CLIMB_CELLS / (size.cells() * self.frames()) {
                let mut below = |limit: usize| random.below(limit as u64) as usize;
                let row = border + below(size.rows() - 2 * border);
                let column = border + below(size.columns() - 2 * border);
                let frame = below(self.frames());
                let place = frame * size.cells() + place(size, Point::new(row, column));
                climb.step(place, self.any_symbol(random));
                if climb.moves > size.cells() {
                    return Some(climb.level);
                }
            }
            None
        })
    }

    /// Each that has a share is as likely.
    fn any_symbol(&self, random: &mut Random) -> SymbolId {
        self.palette.all.draw_evenly(random).unwrap_or(self.palette.plain)
    }
}
