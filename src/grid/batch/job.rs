//! What an engine is given, and what it is to give back.

use std::ops::Range;

use super::{Ends, Routes};
use crate::grid::Grids;

/// Some grids with their ends. Each of the three is given for `len` grids, or once for all.
#[derive(Clone, Copy)]
pub(super) struct Job<'a> {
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
pub(super) enum Answers<'a> {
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

impl Answers<'_> {
    /// The place for some of the grids, which have `cells` each.
    pub fn slice(&mut self, grids: Range<usize>, cells: usize) -> Answers<'_> {
        let cells = grids.start * cells..grids.end * cells;
        match self {
            Self::Reachable(all) => Answers::Reachable(&mut all[grids]),
            Self::Distance(all) => Answers::Distance(&mut all[grids]),
            Self::Reach(all) => Answers::Reach(&mut all[grids]),
            Self::Regions(all) => Answers::Regions(&mut all[grids]),
            Self::Diameter(all) => Answers::Diameter(&mut all[grids]),
            Self::Distances(all) => Answers::Distances(&mut all[cells]),
            Self::Labels(all) => Answers::Labels(&mut all[cells]),
            Self::BestMoves(all) => Answers::BestMoves(&mut all[cells]),
            Self::Routes(routes) => Answers::Routes(routes),
        }
    }

    /// The memory of answers that have a number for each cell. Others are too small to matter.
    pub fn matrices(&self) -> &[u8] {
        match self {
            Self::Distances(all) | Self::Labels(all) => bytemuck::cast_slice(all),
            Self::BestMoves(all) => bytemuck::cast_slice(all),
            _ => &[],
        }
    }
}

/// A way to answer, with the buffers that it keeps from job to job.
pub(super) trait Engine {
    fn answer(&mut self, job: &Job<'_>, answers: Answers<'_>);
}
