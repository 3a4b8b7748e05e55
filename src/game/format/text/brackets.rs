//! The brackets that are open, and what the innermost holds.

use super::MAX_DEPTH;
use super::cells::Cells;
use crate::format::Problem;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Brackets {
    depth: u8,
    innermost: Held,
}

/// What a bracket holds so far.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) enum Held {
    Nothing,
    /// Cells that came one to a line. They are rows once it closes.
    Cells(Cells),
    /// Eight rows of its own, so it must close next.
    Board,
    /// Anything else. It is also the state outside all brackets.
    #[default]
    Other,
}

impl Brackets {
    pub fn depth(&self) -> u8 {
        self.depth
    }

    #[inline]
    pub fn open(&mut self, count: usize) -> Result<(), Problem> {
        if count > 0 {
            self.check_room()?;
            if usize::from(self.depth) + count > MAX_DEPTH {
                return Err(Problem::TooDeep);
            }
            (self.depth, self.innermost) = (self.depth + count as u8, Held::Nothing);
        }
        Ok(())
    }

    /// Returns what it held. A bracket that closes nothing is let pass: its partner was in a remark,
    /// such as `maze = [`.
    pub fn close(&mut self) -> Held {
        self.depth = self.depth.saturating_sub(1);
        std::mem::take(&mut self.innermost)
    }

    /// Checks that the innermost may have rows, a board or another bracket next.
    #[inline]
    pub fn check_room(&self) -> Result<(), Problem> {
        match self.innermost {
            Held::Board => Err(Problem::TooManyRows),
            Held::Cells(cells) => Err(Problem::RowLength { found: cells.len.into() }),
            Held::Nothing | Held::Other => Ok(()),
        }
    }

    #[inline]
    pub fn hold(&mut self, held: Held) {
        self.innermost = held;
    }

    pub fn push_cell(&mut self, cell: Cells) -> Result<(), Problem> {
        self.innermost = Held::Cells(match self.innermost {
            Held::Nothing => cell,
            Held::Cells(cells) => cells.followed_by(cell)?,
            Held::Board | Held::Other => return Err(Problem::RowLength { found: 1 }),
        });
        Ok(())
    }

    /// Removes the cells that came one to a line, which must make a row or a board.
    pub fn drain_cells(&mut self) -> Result<Option<Cells>, Problem> {
        let Held::Cells(cells) = self.innermost else { return Ok(None) };
        self.innermost = Held::Nothing;
        match cells.len {
            8 | 64 => Ok(Some(cells)),
            len => Err(Problem::RowLength { found: len.into() }),
        }
    }
}
