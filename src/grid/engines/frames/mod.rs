//! One grid of any size, among walls that move.
//!
//! While walls move, a cell that was reached may be lost and won again, so there is no frontier to
//! follow: every second moves the whole set, as on the 8x8 board.
//!
//! ```text
//!  together        landed = step(player) & free[t + 1]      player = landed
//!  player-first    landed = step(player) & free[t]          player = landed & free[t + 1]
//! ```
//!
//! A goal is reached when it is among the cells landed on. That suits long rows of bits
//! ([`planes`]) better than tiles. The [clock](crate::grid::model::clock) says when cells that were
//! had before can be dropped, which ends every search. If the [`walls`] come to stand still, the
//! rest is an ordinary search, and the tiles finish it.

mod flood;
mod history;
mod pack;
mod planes;
mod route;
mod simulation;
mod walls;

use std::ops::Range;

use self::flood::Flood;
use self::planes::{Layout, Obstacles, Plane, Planes, Reservations, words_of};
use self::route::History;
pub(crate) use self::simulation::Simulation;
pub(crate) use self::walls::Case;
use self::walls::Walls;
use super::tiles::{CellSet, CellSetBuffer, Direction, Limit, Tiles};
use crate::base::Isa;
use crate::grid::{Grid, Point, Rules, RulesError, Size, SizeError, Timing};

/// A search looks for cancellation once in so many seconds.
const SECONDS_PER_CHECK: u32 = 32;

/// The buffers for searches of grids of one size.
#[derive(Clone)]
pub(crate) struct Frames {
    planes: Planes,
    walls: Walls,
    player: Flood,
    moves: u32,
    /// Where the player has been at the beginning of a period.
    seen: Plane,
    /// The goals or, for arrivals, the cells that have had theirs.
    marked: Plane,
    /// No other word has a goal.
    goal_words: Range<usize>,
    standing: Standing,
    history: History,
}

/// What the tiles are given, once the walls stand still.
#[derive(Clone)]
struct Standing {
    grid: Grid,
    survivors: Grid,
    goals: CellSetBuffer,
}

impl<'a> Case<'a> {
    /// What is left for the tiles, after some `moves`.
    fn limit_after(self, moves: u32) -> Limit<'a> {
        Limit { moves: self.limit - moves, cancellation: self.job.cancellation }
    }
}

/// How the search stands when the walls no longer matter.
enum Outcome {
    /// The player has just landed on this goal.
    Arrived(Point),
    /// No cell is left, or no time.
    Failed,
    /// [`Standing`] has the rest.
    Settled,
}

/// What a search is for.
enum Purpose<'a> {
    Distance,
    Route,
    /// To be told of each cell that is landed on for the first time, and after how many moves.
    Arrivals(&'a mut dyn FnMut(Point, u32)),
}

impl Frames {
    pub fn new(isa: Isa, rules: &Rules, size: Size) -> Result<Self, SizeError> {
        let moves = walls::vectors(rules.moves(), size);
        let sideways = moves.iter().map(|(_, right)| right.unsigned_abs()).max().unwrap_or(0);
        let layout = Layout::new(size, sideways.max(walls::gap(rules.motion(), size)));
        let mut reservations = Reservations::new(layout);
        let walls = Walls::new(&mut reservations, rules.motion());
        let player = Flood::new(&mut reservations, &moves);
        let (seen, marked) = (reservations.plane(0), reservations.plane(0));
        let mut planes = reservations.allocate(isa)?;
        walls.prepare(&mut planes);
        let standing = Standing {
            grid: Grid::try_solid(size)?,
            survivors: Grid::try_solid(size)?,
            goals: CellSetBuffer::default(),
        };
        let history = History::default();
        Ok(Self {
            planes,
            walls,
            player,
            moves: 0,
            seen,
            marked,
            goal_words: 0..0,
            standing,
            history,
        })
    }

    /// The fewest moves from any start to a goal.
    pub fn distance(
        &mut self,
        tiles: &mut Tiles,
        case: Case<'_>,
    ) -> Result<Option<u32>, RulesError> {
        Ok(match self.search(case, Purpose::Distance)? {
            Outcome::Arrived(_) => Some(self.moves),
            Outcome::Failed => None,
            Outcome::Settled => {
                let Standing { grid, survivors, goals } = &self.standing;
                let rest = tiles.distance(
                    grid,
                    CellSet::FreeCells(survivors),
                    goals.get(),
                    case.limit_after(self.moves),
                );
                rest.map(|rest| self.moves + rest)
            }
        })
    }

    /// Tells `arrive` of each cell that can be reached, once, and of the fewest moves to it.
    pub fn arrivals(
        &mut self,
        tiles: &mut Tiles,
        case: Case<'_>,
        arrive: &mut dyn FnMut(Point, u32),
    ) -> Result<(), RulesError> {
        if let Outcome::Settled = self.search(case, Purpose::Arrivals(arrive))? {
            let (Standing { grid, survivors, .. }, layout) = (&self.standing, self.planes.layout);
            let starts = CellSet::FreeCells(survivors);
            let rest =
                tiles.distances(grid, Direction::From, starts, case.limit_after(self.moves))?;
            for cell in layout.size.points() {
                let (word, bit) = layout.locate(cell);
                if let Some(rest) = rest.get(cell)
                    && self.planes.get(self.marked)[word] & bit == 0
                {
                    arrive(cell, self.moves + rest);
                }
            }
        }
        Ok(())
    }

    fn search(&mut self, case: Case<'_>, mut purpose: Purpose<'_>) -> Result<Outcome, RulesError> {
        self.begin(case, &purpose)?;
        loop {
            if let Purpose::Arrivals(arrive) = &mut purpose {
                self.report_arrivals(arrive);
            } else if let Some(goal) = self.goal_landed_on() {
                return Ok(Outcome::Arrived(goal));
            }
            if self.moves > 0 {
                self.survive(case);
            }
            self.drop_repeats();
            if self.player.is_empty() || self.moves == case.limit {
                return Ok(Outcome::Failed);
            } else if self.walls.stand_still() {
                self.hand_over(case, &purpose)?;
                return Ok(Outcome::Settled);
            } else if self.moves % SECONDS_PER_CHECK == SECONDS_PER_CHECK - 1 {
                case.job.cancellation.check()?;
            }
            if let Purpose::Route = purpose {
                self.keep_checkpoint()?;
            }
            self.land(case);
        }
    }

    /// Puts the player on the starts that are free when it departs.
    fn begin(&mut self, case: Case<'_>, purpose: &Purpose<'_>) -> Result<(), RulesError> {
        let planes = &mut self.planes;
        self.walls.load(planes, case)?;
        self.moves = 0;
        planes.get_mut(self.seen).fill(0);
        planes.get_mut(self.marked).fill(0);
        if !matches!(purpose, Purpose::Arrivals(_)) {
            planes.add_ends(self.marked, case.job.goals, case.index);
            let goals = planes.get(self.marked);
            let end = goals.iter().rposition(|&word| word != 0).map_or(0, |last| last + 1);
            self.goal_words = goals.iter().position(|&word| word != 0).unwrap_or(0)..end;
        }
        let starts = self.player.restart(planes);
        planes.add_ends(starts, case.job.starts, case.index);
        self.player.remove(planes, self.walls.obstacles());
        Ok(())
    }

    /// Makes every move.
    #[inline]
    fn land(&mut self, case: Case<'_>) {
        if case.rules.timing() == Timing::Together {
            self.walls.tick(&mut self.planes, case, self.player.surroundings());
        }
        self.player.step(&mut self.planes, self.walls.obstacles());
        self.moves += 1;
    }

    /// If the player has moved first, lets the walls follow.
    #[inline]
    fn survive(&mut self, case: Case<'_>) {
        if case.rules.timing() == Timing::PlayerFirst {
            self.walls.tick(&mut self.planes, case, self.player.surroundings());
            self.player.remove(&mut self.planes, self.walls.obstacles());
        }
    }

    /// Once a period, drops the cells that the player has had at that phase.
    #[inline]
    fn drop_repeats(&mut self) {
        if self.walls.clock.begins_period() {
            let anywhere = &[self.seen.in_place()];
            self.player.remove(&mut self.planes, Obstacles { anywhere, ..Obstacles::default() });
            self.player.add_to(&mut self.planes, self.seen);
        }
    }

    /// The first in reading order.
    #[inline]
    fn goal_landed_on(&self) -> Option<Point> {
        let (landed, goals) = (self.planes.get(self.player.plane()), self.planes.get(self.marked));
        self.player.spans().iter().map(words_of).find_map(|words| {
            let mut words =
                words.start.max(self.goal_words.start)..words.end.min(self.goal_words.end);
            let word = words.find(|&word| landed[word] & goals[word] != 0)?;
            self.planes.layout.points(word, landed[word] & goals[word]).next()
        })
    }

    fn report_arrivals(&mut self, arrive: &mut dyn FnMut(Point, u32)) {
        let (landed, known) = (self.planes.get(self.player.plane()), self.planes.get(self.marked));
        for word in self.player.spans().iter().flat_map(words_of) {
            let new = self.planes.layout.points(word, landed[word] & !known[word]);
            new.for_each(|cell| arrive(cell, self.moves));
        }
        self.player.add_to(&mut self.planes, self.marked);
    }

    /// Fills [`Standing`].
    fn hand_over(&mut self, case: Case<'_>, purpose: &Purpose<'_>) -> Result<(), SizeError> {
        let (planes, Standing { grid, survivors, goals }) = (&mut self.planes, &mut self.standing);
        planes.write_tiles(self.player.plane(), survivors);

        self.walls.show(planes, case, 0..planes.layout.words());
        let free = self.player.restart(planes);
        planes.get_mut(free).fill(u64::MAX);
        self.player.remove(planes, self.walls.obstacles());
        planes.write_tiles(free, grid);

        if matches!(purpose, Purpose::Arrivals(_)) {
            return Ok(());
        }
        goals.rewrite(grid.size(), |goals| planes.write_tiles(self.marked, goals))
    }
}
