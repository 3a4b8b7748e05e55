//! Gives each cell of a case a symbol.

use super::Levels;
use super::level::Draft;
use super::terrain::{GOAL, Role, START, Symbol, SymbolId, Terrain};
use crate::base::random::Random;
use crate::grid::testing::{Case, ConstraintsError};
use crate::grid::{Layer, Point, Rules};

/// The symbols of a terrain, sorted by what they do.
#[derive(Clone, Debug)]
pub(super) struct Palette {
    /// What an empty grid is made of: the lightest free symbol, and of those the commonest.
    pub plain: SymbolId,
    pub heaviest: SymbolId,
    pub floors: Distribution,
    pub walls: Distribution,
    pub all: Distribution,
}

/// Draws symbols in proportion to their shares.
#[derive(Clone, Debug)]
pub(super) struct Distribution {
    /// Each with the sum of the shares up to its own.
    cumulative: Vec<(SymbolId, u64)>,
    commonest: Option<SymbolId>,
}

impl Distribution {
    fn of(terrain: &Terrain, takes: impl Fn(Role) -> bool) -> Self {
        let symbols = terrain.unmarked().filter(|(_, symbol)| takes(symbol.role));
        let commonest = symbols.clone().max_by_key(|(_, symbol)| symbol.share).map(|(id, _)| id);
        let (mut cumulative, mut sum) = (Vec::new(), 0);
        for (id, symbol) in symbols.filter(|(_, symbol)| symbol.share > 0) {
            sum += u64::from(symbol.share);
            cumulative.push((id, sum));
        }
        Self { cumulative, commonest }
    }

    pub fn commonest(&self) -> Option<SymbolId> {
        self.commonest
    }

    pub fn total(&self) -> u64 {
        self.cumulative.last().map_or(0, |&(_, sum)| sum)
    }

    pub fn draw(&self, random: &mut Random) -> Option<SymbolId> {
        if let [] | [_] = self.cumulative[..] {
            return self.cumulative.first().map(|&(id, _)| id);
        }
        let number = random.below(self.total());
        Some(self.cumulative[self.cumulative.partition_point(|&(_, sum)| sum <= number)].0)
    }

    /// Whatever their shares.
    pub fn draw_evenly(&self, random: &mut Random) -> Option<SymbolId> {
        let index = random.below(self.cumulative.len().max(1) as u64);
        self.cumulative.get(index as usize).map(|&(id, _)| id)
    }
}

impl Palette {
    pub fn of(terrain: &Terrain, rules: &Rules) -> Result<Self, ConstraintsError> {
        let refuse = |reason| Err(ConstraintsError::Terrain(reason));
        if terrain.symbols.len() > SymbolId::MAX.into() {
            return refuse("the terrain has over 65,535 symbols");
        }
        let is_allowed = |Symbol { role, .. }: &Symbol| match *role {
            Role::Layer(index) => index < rules.motion().layers().len(),
            Role::Weight(weight) => (0.0..f64::INFINITY).contains(&weight) && !rules.walls_move(),
            Role::Wall | Role::Free => true,
        };
        if !terrain.symbols.iter().all(is_allowed) {
            return refuse("the terrain has a layer or a weight that the rules do not allow");
        }
        let walls = Distribution::of(terrain, |role| role == Role::Wall);
        if (terrain.doors.is_some() || terrain.blocked_ends) && walls.commonest.is_none() {
            return refuse("a border or a blocked end needs a symbol for a wall");
        }
        let free = terrain.unmarked().filter(|(_, symbol)| symbol.role.is_floor());
        let by_weight = |(_, one): &(_, &Symbol), (_, other): &(_, &Symbol)| {
            one.role.weight().total_cmp(&other.role.weight()).then(other.share.cmp(&one.share))
        };
        let extremes = free.clone().min_by(by_weight).zip(free.max_by(by_weight));
        let Some(((plain, _), (heaviest, _))) = extremes else {
            return refuse("the terrain needs a symbol for a free cell");
        };
        let floors = Distribution::of(terrain, Role::is_floor);
        Ok(Self { plain, heaviest, floors, walls, all: Distribution::of(terrain, |_| true) })
    }
}

impl Levels {
    /// The size and the ends of `case`, with `symbol` in every frame of each cell.
    pub(super) fn fill(&self, case: &Case, symbol: impl FnMut(bool) -> SymbolId) -> Draft {
        let size = case.grid.size();
        let frame: Vec<_> = size.points().map(|at| case.grid.is_free(at)).map(symbol).collect();
        let ends = [case.starts.clone(), case.goals.clone()];
        Draft { size, ends, symbols: frame.repeat(self.frames()) }
    }

    /// Ignores the walls of `case`.
    pub(super) fn paint_by_shares(&self, case: &Case, random: &mut Random) -> Draft {
        let Palette { plain, all, .. } = &self.palette;
        let mut draft = self.fill(case, |_| *plain);
        draft.symbols.fill_with(|| all.draw(random).unwrap_or(*plain));
        self.move_starts_inward(&mut draft, random);
        draft
    }

    /// Keeps the shape of `case`, and scatters more or fewer moving walls on it.
    pub(super) fn paint(&self, case: &Case, random: &mut Random) -> Draft {
        let uses_extremes = self.terrain.has_weights() && random.below(2) == 0;
        let mut draft = self.paint_ground(case, uses_extremes, random);
        for (id, symbol) in self.terrain.unmarked() {
            let Some(layer) = self.layer_of(id) else { continue };
            let usual = self.usual_count(symbol, &draft);
            let count = match (layer, random.below(6)) {
                // Fire in the sample's proportion leaves no route through a large grid.
                (Layer::Spread, few @ 0..5) => [0, 1, 1, 2, 3][few as usize],
                (Layer::Spread, _) => usual,
                (_, halves) => usual * [0, 1, 1, 2, 2, 4][halves as usize] / 2,
            };
            self.scatter(&mut draft, id, count, random);
        }
        self.vary_frames(&mut draft, random);
        self.move_starts_inward(&mut draft, random);
        draft
    }

    /// Where the goals are sides, most starts of a small grid would be on one, which tests little.
    fn move_starts_inward(&self, draft: &mut Draft, random: &mut Random) {
        let seeks_side = self.is_anywhere(START) && !self.terrain.sides[GOAL].is_empty();
        if !seeks_side || random.below(8) == 0 {
            return;
        }
        let mut inner =
            |len: usize| if len < 3 { 0 } else { 1 + random.below(len as u64 - 2) as usize };
        for start in &mut draft.ends[START] {
            *start = Point::new(inner(draft.size.rows()), inner(draft.size.columns()));
        }
    }

    /// With no layers. If it `uses_extremes`, free cells get the least weight and walls the greatest.
    pub(super) fn paint_ground(
        &self,
        case: &Case,
        uses_extremes: bool,
        random: &mut Random,
    ) -> Draft {
        let Palette { plain, heaviest, floors, walls, .. } = &self.palette;
        self.fill(case, |is_free| match (is_free, uses_extremes) {
            (true, true) => *plain,
            (false, true) => *heaviest,
            (true, false) => floors.draw(random).unwrap_or(*plain),
            (false, false) => walls.draw(random).unwrap_or(*heaviest),
        })
    }

    /// How many free cells of `draft` the share of `symbol` would take.
    pub(super) fn usual_count(&self, symbol: &Symbol, draft: &Draft) -> usize {
        let free = draft.symbols.iter().filter(|&&id| self.terrain.role(id) != Role::Wall).count();
        let shares = (self.palette.all.total() - self.palette.walls.total()).max(1);
        (free as u64 * u64::from(symbol.share)).div_ceil(shares) as usize
    }

    /// Puts `id` on up to `count` free cells.
    pub(super) fn scatter(
        &self,
        draft: &mut Draft,
        id: SymbolId,
        count: usize,
        random: &mut Random,
    ) {
        let mut left = count;
        for _ in 0..4 * count {
            let cell = &mut draft.symbols[random.below(draft.size.cells() as u64) as usize];
            if left > 0 && self.terrain.role(*cell).is_floor() {
                (*cell, left) = (id, left - 1);
            }
        }
    }

    /// Makes each later frame the one before, with some cells drawn again.
    pub(super) fn vary_frames(&self, draft: &mut Draft, random: &mut Random) {
        let (cells, eighths) = (draft.size.cells(), [1, 2, 4, 8][random.below(4) as usize]);
        for at in cells..draft.symbols.len() {
            let fresh = self.palette.all.draw(random).filter(|_| random.below(8) < eighths);
            draft.symbols[at] = fresh.unwrap_or(draft.symbols[at - cells]);
        }
    }
}
