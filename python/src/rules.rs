//! The rules of a search, written as for the command's flags.

use std::num::NonZeroU32;

use pyo3::prelude::*;
use wallfall::grid::{self, Cost, Layer, Motion, Moves, Playback, Timing, Wrap};

use crate::{named, parse, value_error};

#[pyclass(frozen, module = "wallfall._native")]
pub struct Rules(pub grid::Rules);

/// How the walls of a `grid.Moving` move. Its layers are the drifts, the spread and the safe cells.
#[derive(FromPyObject)]
pub struct Moving {
    drifts: Vec<(i32, i32)>,
    wrap: Option<String>,
    spreads: bool,
    has_safe_cells: bool,
    frames: Option<(NonZeroU32, String)>,
    timing: String,
}

impl Moving {
    fn motion(&self) -> PyResult<Motion> {
        let motion = match &self.frames {
            Some((count, then)) => {
                Motion::frames(*count, named(&Playback::ALL, Playback::name, then)?)
            }
            None => Motion::default(),
        };
        let drifts = self.drifts.iter().map(|&(down, right)| Layer::Drift { down, right });
        let others = [(self.spreads, Layer::Spread), (self.has_safe_cells, Layer::Safe)];
        let others = others.into_iter().filter_map(|(is_given, layer)| is_given.then_some(layer));
        let wrap = self.wrap.as_ref().map(|wrap| named(&Wrap::ALL, Wrap::name, wrap));
        Ok(motion.with_layers(drifts.chain(others)).with_wrap(wrap.transpose()?))
    }
}

/// The rules of plain walls, to which more may be added.
pub fn builder(
    moves: Option<Moves>,
    diagonals: Option<&str>,
    fall: bool,
    cost: Option<&str>,
) -> PyResult<grid::RulesBuilder> {
    let cost = cost.map_or(Ok(Cost::Moves), |cost| named(&Cost::ALL, Cost::name, cost))?;
    let motion = if fall { Motion::falling() } else { Motion::default() };
    Ok(grid::Rules::builder().moves(moves).diagonals(parse(diagonals)?).cost(cost).motion(motion))
}

#[pymethods]
impl Rules {
    #[new]
    fn new(
        moves: Option<&str>,
        diagonals: Option<&str>,
        fall: bool,
        cost: Option<&str>,
        moving: Option<Moving>,
    ) -> PyResult<Self> {
        let mut rules = builder(parse(moves)?, diagonals, fall, cost)?;
        if let Some(moving) = moving {
            let timing = named(&Timing::ALL, Timing::name, &moving.timing)?;
            rules = rules.motion(moving.motion()?).timing(timing);
        }
        rules.build().map(Self).map_err(value_error)
    }

    #[getter]
    fn offsets(&self) -> Vec<(i32, i32)> {
        self.0.moves().vectors().to_vec()
    }
}
