//! How the walls move.

use std::num::NonZeroU32;

use super::RulesError;

/// How the walls change from second to second. By default they stand still.
///
/// A query's own walls are fixed, or [fall](Self::falling), or are given [frame by
/// frame](Self::frames). Over fixed or falling walls lie any number of [`Layer`]s, whose cells a
/// [`Query`](super::Query::layers) supplies.
///
/// ```
/// use wallfall::grid::{Grid, Grids, Layer, Motion, Query, Question, Rules, Searcher};
///
/// // A fire in the top right corner reaches the goal below it before the player does.
/// let rules = Rules::builder().motion(Motion::default().with_layers([Layer::Spread])).build()?;
/// let room = Grid::new(2, 3)?;
/// let fire = [Grids::from_bytes(room.size(), &[0, 0, 1, 0, 0, 0])?];
/// let mut arrivals = [0; 6];
/// let mut searcher = Searcher::new(&rules, room.size())?;
/// searcher.ask(Question::Distances, Query::on(&room).layers(&fire), &mut arrivals[..])?;
/// assert_eq!(arrivals, [0, -1, -1, 1, -1, -1]);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[must_use]
pub struct Motion {
    pub(crate) walls: WallMotion,
    layers: Vec<Layer>,
    wrap: Option<Wrap>,
}

/// What a query's own walls do.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum WallMotion {
    #[default]
    Fixed,
    Falling,
    Frames(NonZeroU32, Playback),
}

impl Motion {
    /// Every wall drifts down by a row each second.
    pub fn falling() -> Self {
        Self { walls: WallMotion::Falling, ..Self::default() }
    }

    /// Each grid is `count` frames: its walls at second 0, 1 and so on. It takes no layers.
    pub fn frames(count: NonZeroU32, playback: Playback) -> Self {
        Self { walls: WallMotion::Frames(count, playback), ..Self::default() }
    }

    /// The same, with these layers after any that it has.
    pub fn with_layers(mut self, layers: impl IntoIterator<Item = Layer>) -> Self {
        self.layers.extend(layers);
        self
    }

    /// The same, but drifting walls come back in at the other side. With `None`, they leave.
    pub fn with_wrap(self, wrap: impl Into<Option<Wrap>>) -> Self {
        Self { wrap: wrap.into(), ..self }
    }

    /// Its layers.
    #[must_use]
    pub fn layers(&self) -> &[Layer] {
        &self.layers
    }

    /// Where drifting walls come back in, if they do.
    #[must_use]
    pub const fn wrap(&self) -> Option<Wrap> {
        self.wrap
    }

    /// Whether a query's own walls stay where they are.
    #[must_use]
    pub const fn has_fixed_walls(&self) -> bool {
        matches!(self.walls, WallMotion::Fixed)
    }

    pub(crate) const fn is_standing(&self) -> bool {
        self.has_fixed_walls() && self.layers.is_empty()
    }

    /// How many of a query's walls make one grid.
    pub(crate) fn frame_count(&self) -> usize {
        match self.walls {
            WallMotion::Frames(count, _) => count.get() as usize,
            _ => 1,
        }
    }

    /// What drifts, and by what each second.
    pub(crate) fn drifts(&self) -> impl Iterator<Item = (Source, (i32, i32))> {
        let falling = (self.walls == WallMotion::Falling).then_some((Source::Walls, (1, 0)));
        let layers = self.layers.iter().enumerate().filter_map(|(index, layer)| match *layer {
            Layer::Drift { down, right } => Some((Source::Layer(index), (down, right))),
            _ => None,
        });
        falling.into_iter().chain(layers)
    }

    /// The layers of one kind.
    pub(crate) fn layers_of(&self, kind: Layer) -> impl Iterator<Item = Source> {
        let places = (0..self.layers.len()).filter(move |&index| self.layers[index] == kind);
        places.map(Source::Layer)
    }

    pub(crate) fn spreads(&self) -> bool {
        self.layers.contains(&Layer::Spread)
    }

    pub(super) fn check(&self) -> Result<(), RulesError> {
        if matches!(self.walls, WallMotion::Frames(..)) && !self.layers.is_empty() {
            Err(RulesError::FramesAndLayers)
        } else if self.wrap.is_some() && self.drifts().next().is_none() {
            Err(RulesError::NothingDrifts)
        } else {
            Ok(())
        }
    }
}

/// Which of a query's sets of cells is meant.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Source {
    Walls,
    Layer(usize),
}

/// What a set of cells does.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Layer {
    /// They are walls that move so far each second, over all other walls.
    Drift {
        /// Rows.
        down: i32,
        /// Columns.
        right: i32,
    },
    /// They are walls, and each second so are their four neighbours, except fixed walls and safe
    /// cells. They take no notice of walls that drift.
    Spread,
    /// Nothing spreads to them.
    Safe,
}

named_enum! {
    /// Where drifting walls come back in.
    pub enum Wrap {
        /// At the other side of the grid.
        Grid = "grid",
        /// At the other side of what is inside a border one cell thick. None may begin on that.
        Inside = "inside",
    }
}

named_enum! {
    /// What follows the last frame.
    pub enum Playback {
        /// It stays.
        Hold = "hold",
        /// The frames start again.
        Repeat = "repeat",
    }
}

named_enum! {
    /// Which walls a move from second `t` must avoid.
    pub enum Timing {
        /// It lands on a cell that is free at `t + 1`. The player and a wall may swap places.
        Together = "together",
        /// It lands on a cell that is free at `t`. If that is a goal, it wins at once. Otherwise
        /// the cell must also be free at `t + 1`.
        PlayerFirst = "player-first",
    }
}
