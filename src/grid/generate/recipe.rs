//! Which grids to make, and the check that some can be made.

use super::scatter::Scatter;
use super::{Density, GenerateError, Generator, Pattern};
use crate::Verdict;
use crate::base::Isa;
use crate::grid::{Cost, Motion, Moves, Point, Rules, RulesError, Size};

/// By default, the candidates for one grid hold up to this many cells: a few seconds' work.
const SCATTERED_CELLS: u64 = 1 << 33;
const MAZE_CELLS: u64 = 1 << 28;
const DEFAULT_TRIES: (u64, u64) = (16, 1 << 24);

/// Which grids to make. By default each cell is a wall with probability 1/4, but for the start and
/// the goal, which are free.
#[derive(Clone, Debug, PartialEq, Eq)]
#[must_use]
pub struct Recipe {
    pub(super) size: Size,
    pub(super) seed: u64,
    pub(super) rules: Rules,
    pub(super) density: Option<Density>,
    maze: bool,
    pub(super) starts: Vec<Point>,
    pub(super) goals: Vec<Point>,
    pub(super) verdict: Option<Verdict>,
    pub(super) balanced: bool,
    pub(super) min_distance: Option<u32>,
    max_tries: Option<u64>,
}

impl Recipe {
    /// The default grids of this size for this seed.
    pub fn new(size: Size, seed: u64) -> Self {
        Self {
            size,
            seed,
            rules: Rules::default(),
            density: None,
            maze: false,
            starts: Vec::new(),
            goals: Vec::new(),
            verdict: None,
            balanced: false,
            min_distance: None,
            max_tries: None,
        }
    }

    /// The rules by which the filters are judged. Their walls may stand or fall, but have no other
    /// motion.
    pub fn rules(self, rules: Rules) -> Self {
        Self { rules, ..self }
    }

    /// The chance of a wall in each cell, before the filters.
    pub fn density(self, density: impl Into<Option<Density>>) -> Self {
        Self { density: density.into(), ..self }
    }

    /// Perfect mazes in place of scattered walls: rooms at even rows and columns, and exactly one
    /// route between any two. Both sides must be odd.
    pub fn maze(self, maze: bool) -> Self {
        Self { maze, ..self }
    }

    /// The starts. With none, it is the rules' [corner](Rules::corners).
    pub fn starts(self, starts: impl IntoIterator<Item = Point>) -> Self {
        Self { starts: starts.into_iter().collect(), ..self }
    }

    /// The goals, of which the nearest counts. With none, it is the rules' [corner](Rules::corners).
    pub fn goals(self, goals: impl IntoIterator<Item = Point>) -> Self {
        Self { goals: goals.into_iter().collect(), ..self }
    }

    /// Only grids with a route, or only those with none.
    pub fn verdict(self, verdict: impl Into<Option<Verdict>>) -> Self {
        Self { verdict: verdict.into(), ..self }
    }

    /// Grids `2k` and `2k + 1` are one of each verdict, in seeded order.
    pub fn balanced(self, balanced: bool) -> Self {
        Self { balanced, ..self }
    }

    /// Only grids with a route, whose shortest has at least this many moves.
    pub fn min_distance(self, moves: impl Into<Option<u32>>) -> Self {
        Self { min_distance: moves.into(), ..self }
    }

    /// How many candidates to try for each grid before giving up. It changes no grid that is found.
    ///
    /// By default they hold 2^33 cells, or as mazes 2^28, and number from 16 to 2^24.
    pub fn max_tries(self, tries: impl Into<Option<u64>>) -> Self {
        Self { max_tries: tries.into(), ..self }
    }

    /// Checks the recipe. It makes no grid yet.
    ///
    /// # Errors
    ///
    /// If the recipe contradicts itself, or plainly no grid fits it.
    pub fn build(mut self) -> Result<Generator, GenerateError> {
        let (start, goal) = self.rules.corners(self.size);
        for (ends, corner) in [(&mut self.starts, start), (&mut self.goals, goal)] {
            if ends.is_empty() {
                ends.push(corner);
            }
        }
        self.check_rules()?;
        self.check_layout()?;
        self.check_filter()?;
        if !self.maze {
            self.density.get_or_insert(Density::new(0.25).expect("it is a density"));
        }
        let (pattern, cells) = match self.density {
            None => (Pattern::Maze, MAZE_CELLS),
            Some(density) => {
                (Pattern::Scattered(Scatter::new(Isa::best(), density)), SCATTERED_CELLS)
            }
        };
        let by_size = (cells / self.size.cells() as u64).clamp(DEFAULT_TRIES.0, DEFAULT_TRIES.1);
        let max_tries = match &pattern {
            Pattern::Scattered(scatter) if scatter.is_certain() => 1,
            _ => self.max_tries.unwrap_or(by_size),
        };
        Ok(Generator { recipe: self, pattern, max_tries })
    }

    fn check_rules(&self) -> Result<(), GenerateError> {
        if self.rules.walls_move() && *self.rules.motion() != Motion::falling() {
            Err(GenerateError::Motion)
        } else if self.min_distance.is_some() && self.rules.cost() != Cost::Moves {
            Err(GenerateError::Cost)
        } else {
            Ok(())
        }
    }

    fn check_layout(&self) -> Result<(), GenerateError> {
        let (size, ends) = (self.size, || self.starts.iter().chain(&self.goals).copied());
        if let Some(point) = ends().find(|&point| !size.contains(point)) {
            return Err(GenerateError::OffGrid { point, size });
        }
        if !self.maze {
            Ok(())
        } else if self.density.is_some() {
            Err(GenerateError::MazeDensity)
        } else if size.rows().is_multiple_of(2) || size.columns().is_multiple_of(2) {
            Err(GenerateError::EvenSide(size))
        } else {
            let door = ends().find(|point| point.row % 2 == 1 || point.column % 2 == 1);
            door.map_or(Ok(()), |point| Err(GenerateError::NotARoom(point)))
        }
    }

    fn check_filter(&self) -> Result<(), GenerateError> {
        let (rules, filtered) =
            (&self.rules, self.verdict.is_some() || self.min_distance.is_some());
        if self.balanced && filtered {
            return Err(GenerateError::CannotBalance);
        }
        if self.balanced || filtered {
            rules.check_size(self.size).map_err(RulesError::from)?;
        }
        let wants_trapped = self.balanced || self.verdict == Some(Verdict::Trapped);
        let walks =
            Moves::four().vectors().iter().all(|step| rules.moves().vectors().contains(step));
        // Falling walls are gone after a second for each row.
        let longest = self.size.cells() - 1 + if rules.falls() { self.size.rows() } else { 0 };
        let reason = if wants_trapped && self.min_distance.is_some() {
            "a grid with no route has no distance"
        } else if wants_trapped && self.starts.iter().any(|start| self.goals.contains(start)) {
            "a start is a goal, so there is always a route"
        } else if wants_trapped && self.maze && walks && !rules.falls() {
            "a perfect maze always has a route"
        } else if self.min_distance.is_some_and(|least| least as usize > longest) {
            "there are too few cells for so long a route"
        } else {
            return Ok(());
        };
        Err(GenerateError::Impossible(reason))
    }
}
