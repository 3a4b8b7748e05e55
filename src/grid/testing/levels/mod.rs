//! Cases with more than two kinds of cell: weights, moving walls, or only other symbols.
//!
//! A [`Domain`] lays out the walls and the ends. They are then [painted](paint) with symbols, and
//! [fitted](Levels::fit) to the constraints. With one free symbol and one wall nothing is left to
//! choose, so the levels are the domain's own cases.

mod climb;
mod level;
mod mistakes;
mod paint;
mod searches;
mod shapes;
mod shrink;
mod targeted;
mod terrain;

use std::sync::Arc;

pub use level::Level;
use level::{Draft, place};
pub use mistakes::LevelMistake;
use paint::Palette;
pub use shapes::Shape;
#[cfg(feature = "proptest")]
pub(super) use shrink::SmallerLevels;
use terrain::{GOAL, START, SymbolId};
pub use terrain::{Role, Symbol, Terrain};

use super::{Case, Constraints, ConstraintsError, Domain, Placement};
use crate::base::random::Random;
use crate::grid::io::Side;
use crate::grid::{Grid, Layer, Point, Rules, Size, Wrap};

/// Draws of a random level before one that is known to fit is taken instead.
const ATTEMPTS: u64 = 200;
/// Of those, how many may go on looking for a route that the constraints do not need.
const ATTEMPTS_AT_A_ROUTE: u64 = 8;

/// All the [`Level`]s that are made of a [`Terrain`] and meet some [`Constraints`].
///
/// ```
/// use wallfall::grid::Rules;
/// use wallfall::grid::testing::{Constraints, Level, Role, Terrain};
///
/// let terrain = Terrain::new().symbol("1", Role::Weight(1.0), 3).symbol("9", Role::Weight(9.0), 1);
/// let levels = Constraints::new(Rules::default()).build_levels(terrain)?;
///
/// // This solver is sure that a cheapest route is also a shortest one.
/// let fails = |level: &Level| {
///     let grid = &level.case().grid;
///     levels.route(level).unwrap().len() != grid.rows() + grid.columns() - 1
/// };
/// let found = levels.targeted().into_iter().find(fails).unwrap();
/// assert!(levels.shrink(found, fails).case().grid.size().cells() <= 15);
/// # Ok::<(), wallfall::grid::testing::ConstraintsError>(())
/// ```
#[derive(Clone, Debug)]
pub struct Levels {
    rules: Rules,
    solvable: bool,
    terrain: Arc<Terrain>,
    palette: Palette,
    /// Of the walls that stand or fall, with no layers and no weights.
    domain: Domain,
    /// The domain's constraints on sizes and ends alone.
    layout: Constraints,
    /// One of them, once it has been found.
    witness: Option<Level>,
}

impl Constraints {
    /// The levels of this `terrain` that meet the constraints.
    ///
    /// # Errors
    ///
    /// If the terrain does not suit the rules, and as for [`build`](Self::build).
    pub fn build_levels(mut self, terrain: Terrain) -> Result<Levels, ConstraintsError> {
        let (rules, solvable) = (self.rules.clone(), self.solvable);
        let palette = Palette::of(&terrain, &rules)?;
        for (placement, sides) in
            [&mut self.starts, &mut self.goals].into_iter().zip(&terrain.sides)
        {
            if !sides.is_empty() {
                (*placement, self.solvable) = (Placement::At(Vec::new()), false);
            }
        }
        let standing = Rules::new(rules.moves().clone()).with_diagonals(rules.diagonals());
        self.rules = match rules.falls() {
            true => Rules::falling(rules.moves().clone()),
            false => standing.expect("standing walls take any diagonal rule"),
        };
        let domain = self.build()?;
        let layout = domain.constraints.clone().solvable(false);
        let terrain = Arc::new(terrain);
        let mut levels =
            Levels { rules, solvable, terrain, palette, domain, layout, witness: None };
        levels.witness = Some(levels.draw(0, 0).ok_or(ConstraintsError::Unsatisfiable)?);
        Ok(levels)
    }
}

impl Levels {
    /// A best route through `level`, if it has any.
    #[must_use]
    pub fn route(&self, level: &Level) -> Option<Vec<Point>> {
        level.planes.route(&self.rules)
    }

    /// Level `index` of `seed`. Half have the walls of [`Domain::random`], and half have all their
    /// symbols in the terrain's proportions. They may improve between releases.
    #[must_use]
    pub fn random(&self, seed: u64, index: u64) -> Level {
        self.draw(seed, index).or_else(|| self.witness.clone()).expect("a witness has been found")
    }

    /// The level that is spelt with these `symbols`, in reading order and a frame after another, if
    /// it meets the constraints. Its marks give the ends that may be anywhere.
    #[must_use]
    pub fn admit(&self, size: Size, symbols: &[impl AsRef<str>]) -> Option<Level> {
        let id = |text: &str| self.terrain.symbols.iter().position(|symbol| symbol.text == text);
        let ids = symbols.iter().map(|text| Some(id(text.as_ref())? as SymbolId));
        let symbols: Vec<SymbolId> = ids.collect::<Option<_>>()?;
        if symbols.len() != self.frames() * size.cells() {
            return None;
        }
        let ends = self.terrain.marks.map(|mark| {
            size.points()
                .zip(&symbols)
                .filter(|&(_, &id)| Some(id) == mark)
                .map(|(at, _)| at)
                .collect()
        });
        let level = self.fit(Draft { size, ends, symbols: symbols.clone() })?;
        let meaning = |&id: &SymbolId| self.terrain.role(id);
        level.draft.symbols.iter().map(meaning).eq(symbols.iter().map(meaning)).then_some(level)
    }

    fn frames(&self) -> usize {
        self.rules.motion().frame_count()
    }

    /// Whether a level can matter in a way that its case does not show.
    fn has_dynamics(&self) -> bool {
        let falls_as_usual =
            self.rules == Rules::falling(self.rules.moves().clone()) && self.terrain.departure == 0;
        self.terrain.has_weights() || self.rules.walls_move() && !falls_as_usual
    }

    /// Whether its levels are its domain's cases, with nothing chosen.
    fn is_plain(&self) -> bool {
        let Terrain { sides, doors, blocked_ends, .. } = &*self.terrain;
        let has_plain_ends = sides.iter().all(Vec::is_empty) && doors.is_none() && !blocked_ends;
        has_plain_ends && !self.has_dynamics() && self.terrain.unmarked().count() <= 2
    }

    fn draw(&self, seed: u64, index: u64) -> Option<Level> {
        let mut random = Random::new(!seed).fork(index);
        let wants_route = self.has_dynamics() && random.below(3) > 0;
        let is_like_sample = !self.is_plain() && random.below(2) == 0;
        // One level in eight has its starts blocked, and one its goals.
        let blocked = self.terrain.blocked_ends.then(|| random.below(8) as usize);
        (0..ATTEMPTS).find_map(|attempt| {
            let case = self.domain.random(if attempt == 0 { seed } else { random.word() }, index);
            let mut draft = match is_like_sample && attempt < ATTEMPTS / 2 {
                true => self.paint_by_shares(&case, &mut random),
                false => self.paint(&case, &mut random),
            };
            if let Some(end @ (START | GOAL)) = blocked {
                self.block(&mut draft, end);
            }
            let needs_route = wants_route && attempt < ATTEMPTS_AT_A_ROUTE;
            self.fit(draft).filter(|level| !needs_route || self.route(level).is_some())
        })
    }

    /// `draft` with its border, its ends and their marks as they must be, if it then meets the
    /// constraints.
    fn fit(&self, mut draft: Draft) -> Option<Level> {
        let size = draft.size;
        self.rules.check_size(size).ok()?;
        let [starts, goals] = std::mem::take(&mut draft.ends);
        let grid = Grid::new(size.rows(), size.columns()).ok()?;
        let Case { starts, goals, .. } = self.layout.fit(Case { grid, starts, goals })?;
        draft.ends = [starts, goals];

        for id in draft.symbols.iter_mut().filter(|id| self.terrain.is_mark(**id)) {
            *id = self.palette.plain;
        }
        self.fit_border(&mut draft)?;
        // The starts come last, so that their mark shows where they share a cell with a goal.
        for end in [GOAL, START] {
            let may_be_blocked = self.terrain.blocked_ends && !self.is_anywhere(end);
            for &cell in &draft.ends[end] {
                let id = &mut draft.symbols[place(size, cell)];
                let role = self.terrain.role(*id);
                let is_free = role.is_floor() || self.layer_of(*id) == Some(Layer::Safe);
                if is_free || !may_be_blocked {
                    let unmarked = if is_free { *id } else { self.palette.plain };
                    *id = self.terrain.marks[end].unwrap_or(unmarked);
                }
            }
        }
        let level = Level::new(draft, &self.terrain, self.rules.motion().layers().len());
        (!self.solvable || self.route(&level).is_some()).then_some(level)
    }

    fn fit_border(&self, draft: &mut Draft) -> Option<()> {
        let (size, doors) = (draft.size, self.terrain.doors_in(draft.size)?);
        let wall = self.palette.walls.commonest().filter(|_| self.terrain.doors.is_some());
        let wraps_inside = self.rules.motion().wrap() == Some(Wrap::Inside);
        if wall.is_none() && !wraps_inside {
            return Some(());
        }
        if size.rows().min(size.columns()) < 3 {
            return None;
        }
        for cell in Side::Edge.cells(size) {
            let has_marked_end = |end| self.is_anywhere(end) && draft.ends[end].contains(&cell);
            let is_walled = wall.is_some() && !doors.contains(&cell);
            if is_walled && (has_marked_end(START) || has_marked_end(GOAL)) {
                return None;
            }
            let id = &mut draft.symbols[place(size, cell)];
            let falls = self.rules.falls() && self.terrain.role(*id) == Role::Wall;
            let drifts = falls || matches!(self.layer_of(*id), Some(Layer::Drift { .. }));
            match wall {
                Some(wall) if is_walled => *id = wall,
                _ if drifts || wall.is_some() => *id = self.palette.plain,
                _ => {}
            }
        }
        Some(())
    }

    /// Puts a wall on each start, or on each goal.
    fn block(&self, draft: &mut Draft, end: usize) {
        let Some(wall) = self.palette.walls.commonest() else { return };
        for &cell in &draft.ends[end] {
            draft.symbols[place(draft.size, cell)] = wall;
        }
    }

    fn is_anywhere(&self, end: usize) -> bool {
        matches!([&self.layout.starts, &self.layout.goals][end], Placement::Anywhere(_))
    }

    fn layer_of(&self, id: SymbolId) -> Option<Layer> {
        let Role::Layer(index) = self.terrain.role(id) else { return None };
        Some(self.rules.motion().layers()[index])
    }
}
