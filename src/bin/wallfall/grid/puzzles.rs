//! Grids that have been read, as the library takes them.

use std::borrow::Cow;
use std::ops::Range;
use std::slice;

use wallfall::grid::io::{Reading, Run};
use wallfall::grid::testing::{Level, Role};
use wallfall::grid::{
    CellFault, Ends, Grid, Grids, Layer, Point, Query, Rules, RulesError, Size, Weights,
};

/// One grid or several of one size, with all that was read beside their walls.
#[derive(Clone, Copy)]
pub struct Puzzles<'a> {
    walls: Walls<'a>,
    starts: Option<Ends<'a>>,
    goals: Option<Ends<'a>>,
    layers: &'a [Grids<'a>],
    weights: Option<Weights<'a>>,
    departure: &'a u32,
}

#[derive(Clone, Copy)]
enum Walls<'a> {
    /// The first of its frames, if it has any.
    One(&'a Grid, Option<Grids<'a>>),
    Many(&'a Run<'a>),
    /// One that serves for so many puzzles.
    Shared(&'a Grid, usize),
}

/// One grid as it is at second 0, with its ends.
pub struct Puzzle<'a> {
    pub grid: Cow<'a, Grid>,
    pub starts: Cow<'a, [Point]>,
    pub goals: Cow<'a, [Point]>,
}

impl<'a> Puzzles<'a> {
    /// No starts, or no goals, stand for a corner.
    pub fn one(grid: &'a Grid, starts: &'a [Point], goals: &'a [Point]) -> Self {
        let ends = |cells: &'a [Point]| (!cells.is_empty()).then_some(Ends::Same(cells));
        let walls = Walls::One(grid, None);
        Self {
            walls,
            starts: ends(starts),
            goals: ends(goals),
            layers: &[],
            weights: None,
            departure: &0,
        }
    }

    pub fn of_reading(reading: &'a Reading, layers: &'a [Grids<'a>], departure: &'a u32) -> Self {
        let walls = Walls::One(&reading.grid, reading.frames());
        let [starts, goals] = reading.ends();
        Self { walls, starts, goals, layers, weights: reading.weights(), departure }
    }

    /// One grid, searched from each of `starts` in turn.
    pub fn from_each(grid: &'a Grid, starts: &'a [Point]) -> Self {
        let walls = Walls::Shared(grid, starts.len());
        Self { walls, starts: Some(Ends::Each(starts)), ..Self::one(grid, &[], &[]) }
    }

    /// Without any ends that are sets of marks. Those are free, and may be too many to list.
    pub fn without_marks(self) -> Self {
        let listed = |ends| if let Ends::Sets(_) = ends { Ends::Same(&[]) } else { ends };
        Self { starts: self.starts.map(listed), goals: self.goals.map(listed), ..self }
    }

    pub fn of_level(level: &'a Level, layers: &'a [Grids<'a>], departure: &'a u32) -> Self {
        let (case, frames) = (level.case(), level.frames());
        let walls = Walls::One(&case.grid, Some(frames).filter(|frames| frames.len() > 1));
        let bare = Self::one(&case.grid, &case.starts, &case.goals);
        Self { walls, layers, weights: level.weights(), departure, ..bare }
    }

    pub fn of_run(run: &'a Run<'a>, departure: &'a u32) -> Self {
        let Run { starts, goals, layers, weights, .. } = *run;
        Self { walls: Walls::Many(run), starts, goals, layers, weights, departure }
    }

    /// Whether it is an input's only grid, and not one of a batch.
    pub fn is_lone(self) -> bool {
        matches!(self.walls, Walls::One(..))
    }

    pub fn len(self) -> usize {
        match self.walls {
            Walls::One(..) => 1,
            Walls::Many(run) => run.walls.len(),
            Walls::Shared(_, len) => len,
        }
    }

    pub fn size(self) -> Size {
        match self.walls {
            Walls::One(grid, _) | Walls::Shared(grid, _) => grid.size(),
            Walls::Many(run) => run.walls.size(),
        }
    }

    /// How many cells of one of them hold no wall of its own.
    pub fn free_cells(self, index: usize) -> usize {
        match self.walls {
            Walls::One(grid, _) | Walls::Shared(grid, _) => {
                grid.size().points().filter(|&at| grid.is_free(at)).count()
            }
            Walls::Many(run) => run.walls.size().cells() - run.walls.set_cells(index).count(),
        }
    }

    pub fn has_float_weights(self) -> bool {
        matches!(self.weights, Some(Weights::F32(_) | Weights::F64(_)))
    }

    /// Fails at the first free cell of some `grids` whose weight the reader may have cut down to fit
    /// 32 bits. An integer total that has one overflows, but any other answer would be wrong.
    pub fn refuse_huge_weights(self, grids: Range<usize>) -> Result<(), RulesError> {
        let Some(Weights::U32(all)) = self.weights else { return Ok(()) };
        let size = self.size();
        for grid in grids {
            let weights = &all[grid * size.cells()..][..size.cells()];
            if !weights.contains(&u32::MAX) {
                continue;
            }
            let walls = self.walls_of(grid);
            let is_huge = |&(cell, &weight): &(_, _)| weight == u32::MAX && walls.is_free(cell);
            if let Some((cell, _)) = size.points().zip(weights).find(is_huge) {
                return Err(RulesError::Cell { grid, cell, fault: CellFault::HugeWeight });
            }
        }
        Ok(())
    }

    fn walls_of(self, index: usize) -> Cow<'a, Grid> {
        match self.walls {
            Walls::One(grid, _) | Walls::Shared(grid, _) => Cow::Borrowed(grid),
            Walls::Many(run) => Cow::Owned(run.walls.grid(index)),
        }
    }

    /// What each cell of one of them is, in reading order and a frame after another.
    pub fn roles(self, index: usize) -> Vec<Role> {
        let size = self.size();
        let free = |at: usize| match self.weights {
            Some(Weights::U8(weights)) => Role::Weight(weights[at].into()),
            Some(Weights::U32(weights)) => Role::Weight(weights[at].into()),
            Some(Weights::F32(weights)) => Role::Weight(weights[at].into()),
            Some(Weights::F64(weights)) => Role::Weight(weights[at]),
            _ => Role::Free,
        };
        let frames = match self.walls {
            Walls::One(grid, None) | Walls::Shared(grid, _) => vec![grid.clone()],
            Walls::One(_, Some(frames)) => (0..frames.len()).map(|at| frames.grid(at)).collect(),
            Walls::Many(run) => vec![run.walls.grid(index)],
        };
        let mut roles = Vec::new();
        for frame in frames {
            let cells = size.points().zip(index * size.cells()..);
            roles.extend(
                cells.map(|(cell, at)| if frame.is_free(cell) { free(at) } else { Role::Wall }),
            );
        }
        for (layer, cells) in self.layers.iter().enumerate().rev() {
            for cell in cells.set_cells(index) {
                roles[cell.row * size.columns() + cell.column] = Role::Layer(layer);
            }
        }
        roles
    }

    pub fn departure(self) -> u32 {
        *self.departure
    }

    /// Weights are left out unless they are `wanted`. They have already made walls of infinities.
    pub fn query(self, wanted: bool) -> Query<'a> {
        let query = match self.walls {
            Walls::One(grid, None) | Walls::Shared(grid, _) => Query::on(grid),
            Walls::One(_, Some(frames)) => Query::new(frames),
            Walls::Many(run) => Query::new(run.walls),
        };
        let query = query.layers(self.layers).departures(slice::from_ref(self.departure));
        let query = self.starts.map_or(query, |starts| query.starts(starts));
        let query = self.goals.map_or(query, |goals| query.goals(goals));
        self.weights.filter(|_| wanted).map_or(query, |weights| query.weights(weights))
    }

    /// One of them, with a corner for an end that it lacks. Its grid has only its own walls.
    pub fn get(self, rules: &Rules, index: usize) -> Puzzle<'a> {
        let (start, goal) = rules.corners(self.size());
        let list = |ends| match ends {
            Ends::Same(cells) => Cow::Borrowed(cells),
            _ => ends.cells(index).collect(),
        };
        let [starts, goals] = match self.walls {
            Walls::One(..) | Walls::Shared(..) => [self.starts.map(list), self.goals.map(list)],
            Walls::Many(run) => run.ends(index).map(|ends| ends.map(Cow::Owned)),
        };
        let starts = starts.unwrap_or_else(|| vec![start].into());
        let goals = goals.unwrap_or_else(|| vec![goal].into());
        Puzzle { grid: self.walls_of(index), starts, goals }
    }

    /// The same, with the walls that drift or spread too.
    pub fn get_with_layers(self, rules: &Rules, index: usize) -> Puzzle<'a> {
        let mut puzzle = self.get(rules, index);
        let layers = rules.motion().layers().iter().zip(self.layers);
        for (_, cells) in layers.filter(|(layer, _)| **layer != Layer::Safe) {
            cells.set_cells(index).for_each(|cell| puzzle.grid.to_mut().set_free(cell, false));
        }
        puzzle
    }
}
