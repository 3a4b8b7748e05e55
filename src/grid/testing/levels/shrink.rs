//! Makes a failing level smaller, by the edits that shrink a case.

use super::level::{Draft, place};
use super::{Level, Levels};
use crate::base::random::Random;
use crate::base::shrink::{Passes, Shrinker};
use crate::grid::Point;
use crate::grid::testing::shrink::{
    Edit, MAX_LEGIBLE_CELLS, SmallerCases, old_line, without_lines,
};
use crate::grid::testing::{Case, Domain, grid_of};

impl Levels {
    /// As [`Domain::shrink`], where a wall is any cell that does not hold the plainest symbol: the
    /// free one that is lightest, and of those the commonest.
    pub fn shrink(&self, level: Level, fails: impl FnMut(&Level) -> bool) -> Level {
        Shrinker::new(SmallerLevels::within(self.clone()), level).without_repeats().run(fails)
    }

    /// Its ends, with a wall on each cell that could be plainer in some frame.
    fn outline(&self, draft: &Draft) -> Case {
        let is_plain = |at: Point| {
            let mut frames =
                draft.symbols[place(draft.size, at)..].iter().step_by(draft.size.cells());
            frames.all(|&id| id == self.palette.plain || self.terrain.is_mark(id))
        };
        let [starts, goals] = draft.ends.clone();
        Case { grid: grid_of(draft.size, is_plain), starts, goals }
    }
}

pub(crate) struct SmallerLevels {
    levels: Levels,
    cases: SmallerCases,
    /// Whether an edit has been kept since the cells of each frame were tried by themselves.
    has_untried_frames: bool,
}

pub(crate) enum LevelEdit {
    AllFrames(Edit),
    /// Makes the symbol at this place plain.
    OneFrame(usize),
}

impl SmallerLevels {
    pub fn within(levels: Levels) -> Self {
        Self {
            cases: SmallerCases::within(levels.domain.clone()),
            levels,
            has_untried_frames: true,
        }
    }
}

impl Passes for SmallerLevels {
    type Value = Level;
    type Edit = LevelEdit;

    fn next(&mut self, Level { draft, .. }: &Level, changed: bool) -> Option<Vec<LevelEdit>> {
        self.has_untried_frames |= changed;
        if let Some(edits) = self.cases.next(&self.levels.outline(draft), changed) {
            return Some(edits.into_iter().map(LevelEdit::AllFrames).collect());
        }
        let is_due = self.levels.frames() > 1 && std::mem::take(&mut self.has_untried_frames);
        let places =
            (0..draft.symbols.len()).filter(|&at| draft.symbols[at] != self.levels.palette.plain);
        is_due.then(|| places.take(Domain::MAX_SHRUNK_WALLS).map(LevelEdit::OneFrame).collect())
    }

    fn apply(&self, level: &Level, edit: LevelEdit) -> Option<Level> {
        let (levels, old) = (&self.levels, &level.draft);
        let (mut draft, plain) = (old.clone(), levels.palette.plain);
        match edit {
            LevelEdit::OneFrame(place) => draft.symbols[place] = plain,
            LevelEdit::AllFrames(Edit::Free(cells)) => {
                for frame in draft.symbols.chunks_mut(old.size.cells()) {
                    cells.iter().for_each(|&cell| frame[place(old.size, cell)] = plain);
                }
            }
            LevelEdit::AllFrames(Edit::DropEnd(end)) => {
                draft.ends.iter_mut().for_each(|ends| ends.retain(|&at| at != end));
            }
            LevelEdit::AllFrames(Edit::Drop { rows, columns }) => {
                let case = without_lines(&levels.layout, &levels.outline(old), &rows, &columns)?;
                let size = case.grid.size();
                let was =
                    |at: Point| Point::new(old_line(at.row, &rows), old_line(at.column, &columns));
                let frames = old.symbols.chunks(old.size.cells());
                let symbols = frames
                    .flat_map(|frame| size.points().map(move |at| frame[place(old.size, was(at))]));
                draft = Draft { size, symbols: symbols.collect(), ends: [case.starts, case.goals] };
            }
            LevelEdit::AllFrames(Edit::Restart(_)) if old.size.cells() <= MAX_LEGIBLE_CELLS => {
                return None;
            }
            LevelEdit::AllFrames(Edit::Restart(case)) => {
                draft = levels.paint(&case, &mut Random::new(case.walls().count() as u64));
            }
        }
        levels.fit(draft).filter(|smaller| smaller != level)
    }
}
