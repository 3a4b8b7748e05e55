//! A route among moving walls, from checkpoints.
//!
//! Keeping every second would take seconds x cells bits. A long search keeps about one in √seconds
//! instead, and plays each stretch again when the trace comes to it.

use std::slice;

use super::history::Snapshots;
use super::{Case, Frames, Outcome, Purpose, Standing};
use crate::grid::engines::tiles::CellSet;
use crate::grid::engines::tiles::Tiles;
use crate::grid::memory::reserve;
use crate::grid::{Point, RulesError, SizeError};

/// So many words of checkpoints cost less than playing their seconds again.
const CHEAP_WORDS: usize = 1 << 17;

#[derive(Clone, Default)]
pub(super) struct History {
    /// The seconds from one checkpoint to the next.
    stretch: u32,
    /// At each checkpoint, where the player can be, and what has burnt.
    player: Snapshots,
    burnt: Snapshots,
    /// Where the player can be at each second of one stretch.
    replayed: Snapshots,
    /// One part of a route.
    part: Vec<Point>,
}

impl Frames {
    /// Replaces `route` with where the player stands at each second, and says whether there is one.
    pub fn route(
        &mut self,
        tiles: &mut Tiles,
        case: Case<'_>,
        route: &mut Vec<Point>,
    ) -> Result<bool, RulesError> {
        self.history.stretch = 1;
        self.history.player.clear();
        self.history.burnt.clear();
        let outcome = self.search(case, Purpose::Route)?;
        let (seconds, tail) = (self.moves, &mut self.history.part);
        tail.clear();
        match outcome {
            Outcome::Arrived(goal) => tail.push(goal),
            Outcome::Failed => {}
            Outcome::Settled => {
                let Standing { grid, survivors, goals } = &self.standing;
                let starts = CellSet::FreeCells(survivors);
                tiles.route(
                    (case.rules, grid),
                    starts,
                    goals.get(),
                    case.limit_after(seconds),
                    tail,
                )?;
            }
        }
        let Some(&first_of_tail) = tail.first() else { return Ok(false) };
        route.clear();
        reserve(route, seconds as usize + tail.len())?;
        route.resize(seconds as usize, first_of_tail);
        route.extend(&*tail);

        // The stretches are traced last first, each to where the later one began.
        let (layout, stretch) = (self.planes.layout, self.history.stretch);
        let departure = self.walls.clock.schedule.equivalent(case.job.departure(case.index));
        for first in (0..seconds).step_by(stretch as usize).rev() {
            let (checkpoint, len) = ((first / stretch) as usize, stretch.min(seconds - first));
            if len > 1 {
                case.job.cancellation.check()?;
                self.replay(case, checkpoint, departure + u64::from(first), len)?;
            }
            let History { player, replayed, part, .. } = &mut self.history;
            let sets = if len > 1 { replayed.as_slice() } else { &player.as_slice()[checkpoint..] };
            let is_at = |cell, second: u32| {
                layout.size.contains(cell) && {
                    let (word, bit) = layout.locate(cell);
                    sets[second as usize].word(word) & bit != 0
                }
            };
            let cells = &mut route[first as usize..][..=len as usize];
            case.rules.trace_back(cells[len as usize], len, |_| true, is_at, part);
            cells.copy_from_slice(part);
        }
        Ok(true)
    }

    pub(super) fn keep_checkpoint(&mut self) -> Result<(), SizeError> {
        let History { stretch, player, burnt, .. } = &mut self.history;
        let layout = self.planes.layout;
        let affordable = (CHEAP_WORDS / layout.words()).max(2 * *stretch as usize);
        if player.as_slice().len() > affordable {
            player.halve();
            burnt.halve();
            *stretch *= 2;
        }
        if self.moves.is_multiple_of(*stretch) {
            player.push(self.planes.get(self.player.plane()), self.player.spans())?;
            if let Some(plane) = self.walls.burnt() {
                burnt.push(self.planes.get(plane), slice::from_ref(&(0..layout.blocks)))?;
            }
        }
        Ok(())
    }

    /// Keeps `len` seconds, from the checkpoint of one `second` on.
    fn replay(
        &mut self,
        case: Case<'_>,
        checkpoint: usize,
        second: u64,
        len: u32,
    ) -> Result<(), SizeError> {
        let (planes, history) = (&mut self.planes, &mut self.history);
        let player = self.player.restart(planes);
        history.player.as_slice()[checkpoint].restore(planes.get_mut(player));
        if let Some(burnt) = self.walls.burnt() {
            history.burnt.as_slice()[checkpoint].restore(planes.get_mut(burnt));
        }
        self.walls.rewind(planes, case, second);
        planes.get_mut(self.seen).fill(0);
        history.replayed.clear();
        for played in 0..len {
            if played > 0 {
                self.land(case);
                self.survive(case);
            }
            self.drop_repeats();
            self.history
                .replayed
                .push(self.planes.get(self.player.plane()), self.player.spans())?;
        }
        Ok(())
    }
}
