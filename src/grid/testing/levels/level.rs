//! One input for a solver, with every cell's symbol.

use std::fmt;
use std::hash::{Hash, Hasher};
use std::sync::Arc;

use super::terrain::{GOAL, Role, START, Symbol, SymbolId, Terrain};
use crate::grid::testing::Case;
use crate::grid::{
    Answers, Batch, Ends, Grids, Point, Query, Question, Routes, Rules, RulesError, Size, Weights,
};

/// A [`Case`] in which each cell holds a [`Symbol`], so that it can have weights or moving walls.
/// [`Levels`](super::Levels) makes them.
#[derive(Clone)]
pub struct Level {
    pub(super) draft: Draft,
    pub(super) planes: Planes,
    case: Case,
    terrain: Arc<Terrain>,
}

/// All that tells one level from another. It may not meet the constraints.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(super) struct Draft {
    pub size: Size,
    /// The starts and the goals, unless they are along sides.
    pub ends: [Vec<Point>; 2],
    /// In reading order, one frame after another.
    pub symbols: Vec<SymbolId>,
}

/// A level as a search takes it, with a byte for each cell.
#[derive(Clone, Debug)]
pub(super) struct Planes {
    pub size: Size,
    pub walls: Vec<u8>,
    pub layers: Vec<Vec<u8>>,
    pub weights: Option<WeightList>,
    pub starts: Vec<Point>,
    pub goals: Vec<Point>,
    pub departure: u32,
}

#[derive(Clone, Debug)]
pub(super) enum WeightList {
    Integers(Vec<u32>),
    Floats(Vec<f64>),
}

impl Level {
    pub(super) fn new(draft: Draft, terrain: &Arc<Terrain>, layers: usize) -> Self {
        let size = draft.size;
        let roles = || draft.symbols.iter().map(|&id| terrain.role(id));
        let plane = |role: Role| roles().map(|own| u8::from(own == role)).collect();
        let weights = terrain.has_weights().then(|| match terrain.has_integer_weights() {
            true => WeightList::Integers(roles().map(|role| role.weight() as u32).collect()),
            false => WeightList::Floats(roles().map(Role::weight).collect()),
        });
        let [starts, goals] = [START, GOAL].map(|end| {
            let mut cells = draft.ends[end].clone();
            cells.extend(terrain.sides[end].iter().flat_map(|side| side.cells(size)));
            cells.sort_unstable();
            cells.dedup();
            cells
        });
        let planes = Planes {
            size,
            walls: plane(Role::Wall),
            layers: (0..layers).map(|layer| plane(Role::Layer(layer))).collect(),
            weights,
            starts,
            goals,
            departure: terrain.departure,
        };
        Self { draft, case: planes.case(), planes, terrain: terrain.clone() }
    }

    /// Its own walls, in the first frame if it has several, and its ends. Ends along a side include
    /// the walls there.
    #[must_use]
    pub fn case(&self) -> &Case {
        &self.case
    }

    /// What a cell holds. Unless the motion has frames, the only one is 0.
    ///
    /// # Panics
    ///
    /// If the cell is off the grid, or the frame past the last.
    #[must_use]
    pub fn symbol(&self, frame: usize, cell: Point) -> &Symbol {
        assert!(self.draft.size.contains(cell), "{cell} is off the grid");
        let id = self.draft.symbols[frame * self.draft.size.cells() + place(self.draft.size, cell)];
        &self.terrain.symbols[usize::from(id)]
    }

    /// Its own walls, in every frame.
    #[must_use]
    pub fn frames(&self) -> Grids<'_> {
        self.planes.view(&self.planes.walls)
    }

    /// The cells of each of the motion's layers.
    #[must_use]
    pub fn layers(&self) -> Vec<Grids<'_>> {
        self.planes.layers.iter().map(|layer| self.planes.view(layer)).collect()
    }

    /// Each cell's weight, if some symbol has one.
    #[must_use]
    pub fn weights(&self) -> Option<Weights<'_>> {
        self.planes.weights.as_ref().map(WeightList::view)
    }
}

/// Where a cell comes in reading order.
pub(super) fn place(size: Size, cell: Point) -> usize {
    cell.row * size.columns() + cell.column
}

impl WeightList {
    fn view(&self) -> Weights<'_> {
        match self {
            Self::Integers(weights) => Weights::U32(weights),
            Self::Floats(weights) => Weights::F64(weights),
        }
    }
}

impl Planes {
    pub fn view<'a>(&self, plane: &'a [u8]) -> Grids<'a> {
        Grids::from_bytes(self.size, plane).expect("a plane holds whole grids")
    }

    pub fn case(&self) -> Case {
        let grid = self.view(&self.walls).grid(0);
        Case { grid, starts: self.starts.clone(), goals: self.goals.clone() }
    }

    /// Whether a cell is on the grid, and holds none of its own walls at second 0.
    pub fn is_free(&self, cell: Point) -> bool {
        self.size.contains(cell) && self.walls[place(self.size, cell)] == 0
    }

    pub fn weight(&self, cell: Point) -> f64 {
        match &self.weights {
            None => 1.0,
            Some(WeightList::Integers(weights)) => weights[place(self.size, cell)].into(),
            Some(WeightList::Floats(weights)) => weights[place(self.size, cell)],
        }
    }

    pub fn with_query<T>(&self, ask: impl FnOnce(Query<'_>) -> T) -> T {
        let layers: Vec<_> = self.layers.iter().map(|layer| self.view(layer)).collect();
        let departure = [self.departure];
        let query = Query::new(self.view(&self.walls)).layers(&layers).departures(&departure);
        let query = query.starts(Ends::Same(&self.starts)).goals(Ends::Same(&self.goals));
        ask(self.weights.as_ref().map_or(query, |weights| query.weights(weights.view())))
    }

    pub fn ask(
        &self,
        rules: &Rules,
        question: Question,
        answers: Answers<'_>,
    ) -> Result<(), RulesError> {
        self.with_query(|query| Batch::of(rules, query).ask(question, answers))
    }

    /// A best route. A search that is refused, as for an overflow, finds none.
    pub fn route(&self, rules: &Rules) -> Option<Vec<Point>> {
        let mut routes = Routes::default();
        self.ask(rules, Question::Route, (&mut routes).into()).ok()?;
        routes.get(0).map(<[Point]>::to_vec)
    }

    /// Of the cells that `route` enters.
    pub fn cost(&self, route: &[Point]) -> f64 {
        route[1..].iter().map(|&cell| self.weight(cell)).sum()
    }
}

impl PartialEq for Level {
    fn eq(&self, other: &Self) -> bool {
        self.draft == other.draft
    }
}

impl Eq for Level {}

impl Hash for Level {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.draft.hash(state);
    }
}

/// The picture on lines of its own, so that it is legible in a failed assertion.
impl fmt::Debug for Level {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Draft { size, ends: [starts, goals], symbols } = &self.draft;
        let is_wide = self.terrain.symbols.iter().any(|symbol| symbol.text.chars().count() > 1);
        let text = |&id: &SymbolId| self.terrain.symbols[usize::from(id)].text.as_str();
        write!(f, "from {starts:?} to {goals:?} on")?;
        for frame in symbols.chunks(size.cells()) {
            writeln!(f)?;
            for row in frame.chunks(size.columns()) {
                let cells: Vec<_> = row.iter().map(text).collect();
                writeln!(f, "{}", cells.join(if is_wide { " " } else { "" }))?;
            }
        }
        Ok(())
    }
}
