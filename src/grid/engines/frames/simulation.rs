//! A search a second at a time, for pictures.
//!
//! It makes the moves of any other search, but drops no cell for having had it before, and goes on
//! when the walls stand still. So each second has every cell that the player could be on.

use std::slice;

use super::planes::{Obstacles, Spans, Term, words_of};
use super::{Case, Frames, Purpose};
use crate::base::Isa;
use crate::grid::model::clock::Area;
use crate::grid::{Point, RulesError};

/// A second is a [`land`](Self::land), and then a [`survive`](Self::survive).
pub(crate) struct Simulation<'a> {
    /// It has no use for goals, so their plane is where a set is put to be read.
    frames: Frames,
    case: Case<'a>,
    occupied: Spans,
}

impl<'a> Simulation<'a> {
    /// At the second of the player's departure.
    pub fn new(case: Case<'a>) -> Result<Self, RulesError> {
        let mut frames = Frames::new(Isa::best(), case.rules, case.job.size())?;
        frames.begin(case, &Purpose::Distance)?;
        Ok(Self { frames, case, occupied: Spans::new() })
    }

    pub fn land(&mut self) {
        self.frames.land(self.case);
    }

    pub fn survive(&mut self) {
        self.frames.survive(self.case);
    }

    /// Whether the player can be nowhere.
    pub fn is_lost(&self) -> bool {
        self.frames.player.is_empty()
    }

    /// Whether nothing is to come that has not been seen. It must be asked once each second.
    pub fn only_repeats(&mut self) -> bool {
        let Frames { planes, walls, player, seen, marked, .. } = &mut self.frames;
        if !walls.clock.begins_period() {
            return false;
        }
        let old = Obstacles { anywhere: &[seen.in_place()], ..Obstacles::default() };
        let now = [player.plane().in_place()];
        planes.assign(*marked, &now, old, player.spans(), &mut self.occupied);
        player.add_to(planes, *seen);
        let fire_will_spread = walls.clock.walls_only_grow() && !walls.stand_still();
        self.occupied.is_empty() && !fire_will_spread
    }

    /// Where the player can be.
    pub fn reach(&mut self) -> impl Iterator<Item = Point> {
        self.cells(Some(self.frames.player.plane().in_place()), self.whole())
    }

    /// The fixed walls, or those of the present frame.
    pub fn walls(&mut self) -> impl Iterator<Item = Point> {
        let Frames { planes, walls, .. } = &mut self.frames;
        let words = 0..planes.layout.words();
        walls.show(planes, self.case, words);
        let fixed = walls.obstacles().anywhere[0];
        self.cells(Some(fixed), self.whole())
    }

    /// The walls that spread.
    pub fn burnt(&mut self) -> impl Iterator<Item = Point> {
        self.cells(self.frames.walls.burnt().map(|plane| plane.in_place()), self.whole())
    }

    /// The walls of one of the motion's drifts.
    pub fn drifting(&mut self, drift: usize) -> impl Iterator<Item = Point> {
        let walls = &self.frames.walls;
        // One that has left the grid has no term.
        let on_grid = walls.clock.offsets().enumerate().filter(|(_, offset)| offset.is_some());
        let mut terms = on_grid.zip(walls.obstacles().drifting);
        let term = terms.find(|((index, _), _)| *index == drift).map(|(_, &term)| term);
        drop(terms);
        self.cells(term, walls.clock.area.clone())
    }

    fn whole(&self) -> Area {
        let size = self.case.job.size();
        Area { rows: 0..size.rows(), columns: 0..size.columns() }
    }

    fn cells(&mut self, set: Option<Term>, area: Area) -> impl Iterator<Item = Point> {
        let Frames { planes, marked, .. } = &mut self.frames;
        let layout = planes.layout;
        let everywhere = 0..layout.blocks;
        let spans = slice::from_ref(&everywhere);
        planes.assign(*marked, set.as_slice(), Obstacles::default(), spans, &mut self.occupied);
        let words = planes.get(*marked);
        let occupied = self.occupied.iter().flat_map(words_of);
        let cells = occupied.flat_map(move |word| layout.points(word, words[word]));
        cells.filter(move |at| area.rows.contains(&at.row) && area.columns.contains(&at.column))
    }
}
