//! When the parser leaves its input to the vector path.

use super::{Outcome, Parser};
use crate::format::text::assemble::Assembler;
use crate::format::text::clean;
use crate::format::text::heading::Heading;

/// Learning a heading costs as much as parsing it. If it hardly came again, wait this many boards.
const HEADING_PAUSE: u8 = 32;

/// A place in a chunk, and the counts up to it.
#[derive(Clone, Copy)]
struct Mark<'a> {
    rest: &'a [u8],
    lines: u64,
    remarks: u64,
    boards: u64,
}

impl Parser {
    /// Takes every whole piece, and returns how many bytes that was.
    pub(super) fn take_pieces(&mut self, bytes: &[u8], walls: &mut Vec<u64>) -> Outcome<usize> {
        let mut rest = bytes;
        if !rest.is_empty() && std::mem::take(&mut self.after_return) {
            rest = rest.strip_prefix(b"\n").unwrap_or(rest);
        }
        let (mut last_run, mut pause) = (None, 0_u8);
        loop {
            let here = self.mark(rest);
            let run = self.take_clean_run(rest, walls);
            if run > 0 {
                rest = &rest[run..];
                pause = pause.saturating_sub(1);
                if let Some(heading) =
                    last_run.filter(|_| pause == 0).and_then(|from| self.heading(from, here))
                {
                    let before = self.boards;
                    rest = self.take_headed_runs(&heading, rest, walls);
                    pause = if self.boards - before < 4 { HEADING_PAUSE } else { 0 };
                }
                last_run = Some(self.mark(rest));
            }
            match self.take_piece(rest, walls)? {
                0 => return Ok(bytes.len() - rest.len()),
                taken => {
                    rest = &rest[taken..];
                    self.since_clean_board =
                        self.since_clean_board.map(|bytes| bytes + taken as u64);
                }
            }
        }
    }

    fn mark<'a>(&self, rest: &'a [u8]) -> Mark<'a> {
        let remarks = self.remarks.map_or(0, |(count, _)| count);
        Mark { rest, lines: self.lines, remarks, boards: self.boards }
    }

    /// What lay between two clean runs, if it can be trusted to mean the same when it comes again.
    fn heading(&self, from: Mark<'_>, to: Mark<'_>) -> Option<Heading> {
        let text = &from.rest[..from.rest.len() - to.rest.len()];
        let is_plain =
            from.boards == to.boards && self.options.open_digit.is_none() && !self.options.strict;
        is_plain.then(|| Heading::new(text, to.lines - from.lines, to.remarks - from.remarks))?
    }

    /// Takes clean runs for as long as each comes after `heading`, and returns the rest.
    fn take_headed_runs<'a>(
        &mut self,
        heading: &Heading,
        mut rest: &'a [u8],
        walls: &mut Vec<u64>,
    ) -> &'a [u8] {
        while let Some(after) = heading.strip(rest) {
            match self.take_clean_run(after, walls) {
                0 => break,
                run => rest = &after[run..],
            }
            self.lines += heading.lines;
            self.remarks = self.remarks.map(|(count, first)| (count + heading.remarks, first));
        }
        rest
    }

    #[inline]
    fn take_clean_run(&mut self, bytes: &[u8], walls: &mut Vec<u64>) -> usize {
        let (Some(isa), Some(format)) = (self.options.isa, self.format()) else { return 0 };
        let gap_allowed = self.assembler.follows_board || !self.options.strict;
        if self.columns > 0
            || !self.assembler.is_between_boards()
            || (!gap_allowed && bytes.starts_with(b"\n"))
        {
            return 0;
        }
        let run = clean::take_run(isa, format, self.options.strict, bytes, walls);
        if run.boards > 0 {
            (self.assembler, self.started) = (Assembler::after_board(format), true);
            self.since_clean_board = Some(0);
            self.boards += run.boards as u64;
            self.lines += run.lines as u64;
        }
        run.bytes
    }
}
