//! What an engine is given, and what it is to give back.

use std::ops::Range;

use super::{Ends, Routes};
use crate::grid::{Grids, RulesError};

/// Some grids with their ends. Each of the three is given for `len` grids, or once for all.
#[derive(Clone, Copy)]
pub(crate) struct Job<'a> {
    pub len: usize,
    pub walls: Grids<'a>,
    pub starts: Ends<'a>,
    pub goals: Ends<'a>,
}

impl<'a> Job<'a> {
    #[track_caller]
    pub fn new(walls: Grids<'a>, starts: Ends<'a>, goals: Ends<'a>) -> Self {
        let lens = [walls.len(), starts.len(), goals.len()];
        let len = lens.into_iter().find(|&len| len != 1).unwrap_or(1);
        assert!(
            lens.iter().all(|&own| own == len || own == 1),
            "the walls, starts and goals are for {lens:?} grids"
        );
        for ends in [starts, goals] {
            if let Ends::Sets(sets) = ends {
                assert_eq!(sets.size(), walls.size(), "the ends and the walls differ in size");
            }
        }
        Self { len, walls, starts, goals }
    }

    /// Its grids, `len` at a time.
    pub fn blocks(&self, len: usize) -> impl Iterator<Item = Range<usize>> + Send + use<> {
        let end = self.len;
        (0..end).step_by(len).map(move |first| first..end.min(first + len))
    }

    pub fn slice(&self, range: Range<usize>) -> Self {
        Self {
            len: range.len(),
            walls: self.walls.slice_or_repeat(range.clone()),
            starts: self.starts.slice(range.clone()),
            goals: self.goals.slice(range),
        }
    }
}

/// A question, as the place for its answers. The rules are known to allow it.
pub(crate) enum Answers<'a> {
    Reachable(&'a mut [bool]),
    Distance(&'a mut [i32]),
    Reach(&'a mut [i32]),
    Regions(&'a mut [i32]),
    Diameter(&'a mut [i32]),
    Distances(&'a mut [i32]),
    Labels(&'a mut [i32]),
    BestMoves(&'a mut [u32]),
    /// They are added at the end.
    Routes(&'a mut Routes),
}

/// A way to answer, with the buffers that it keeps from job to job.
pub(crate) trait Engine {
    fn answer(&mut self, job: &Job<'_>, answers: Answers<'_>) -> Result<(), RulesError>;
}
