//! The parser's main loop, which tries the vector path before each piece.

use super::{Outcome, Parser};
use crate::format::Format;
use crate::format::text::assemble::Assembler;
use crate::format::text::heading::Heading;
use crate::format::text::vector;

/// Learning a heading costs as much as parsing it. One that then leads to fewer boards than this
/// was not worth it, and no other is learnt for so many runs.
const MIN_HEADED_BOARDS: u64 = 4;
const RUNS_TO_BACK_OFF: u8 = 32;

/// A place in a chunk, and the counts up to it.
#[derive(Clone, Copy)]
struct Checkpoint<'a> {
    rest: &'a [u8],
    lines: u64,
    remarks: u64,
    boards: u64,
}

impl Parser {
    /// Parses every whole piece, and returns how many bytes that was.
    pub(super) fn parse_whole_pieces(
        &mut self,
        bytes: &[u8],
        walls: &mut Vec<u64>,
    ) -> Outcome<usize> {
        let mut rest = bytes;
        if !rest.is_empty() && std::mem::take(&mut self.after_return) {
            rest = rest.strip_prefix(b"\n").unwrap_or(rest);
        }
        let (mut end_of_last_run, mut backoff) = (None, 0_u8);
        loop {
            let start = self.checkpoint(rest);
            let run = self.decode_run(rest, walls);
            if run > 0 {
                rest = &rest[run..];
                backoff = backoff.saturating_sub(1);
                if backoff == 0
                    && let Some(end_of_last_run) = end_of_last_run
                    && let Some(heading) = self.heading_between(end_of_last_run, start)
                {
                    let before = self.tally.boards;
                    rest = self.decode_headed_runs(&heading, rest, walls);
                    if self.tally.boards - before < MIN_HEADED_BOARDS {
                        backoff = RUNS_TO_BACK_OFF;
                    }
                }
                end_of_last_run = Some(self.checkpoint(rest));
            }
            let len = self.parse_next_piece(rest, walls)?;
            if len == 0 {
                return Ok(bytes.len() - rest.len());
            }
            rest = &rest[len..];
            self.since_vector_run = self.since_vector_run.map(|bytes| bytes + len as u64);
        }
    }

    fn checkpoint<'a>(&self, rest: &'a [u8]) -> Checkpoint<'a> {
        let tally = &self.tally;
        Checkpoint { rest, lines: tally.lines, remarks: tally.remarks, boards: tally.boards }
    }

    /// What lay between two runs, if it can be trusted to mean the same with other numbers in it.
    fn heading_between(&self, from: Checkpoint<'_>, to: Checkpoint<'_>) -> Option<Heading> {
        let digits_matter = self.options.open_digit.is_some() || self.format() == Some(Format::Hex);
        if from.boards != to.boards || digits_matter || self.options.strict {
            return None;
        }
        let text = &from.rest[..from.rest.len() - to.rest.len()];
        Heading::new(text, to.lines - from.lines, to.remarks - from.remarks)
    }

    /// Decodes runs for as long as each comes after `heading`, and returns the rest.
    fn decode_headed_runs<'a>(
        &mut self,
        heading: &Heading,
        mut rest: &'a [u8],
        walls: &mut Vec<u64>,
    ) -> &'a [u8] {
        while let Some(after) = heading.strip(rest) {
            match self.decode_run(after, walls) {
                0 => break,
                run => rest = &after[run..],
            }
            self.tally.lines += heading.lines;
            self.tally.remarks += heading.remarks;
        }
        rest
    }

    /// Decodes the boards in written form that `bytes` start with, and returns their length.
    #[inline]
    fn decode_run(&mut self, bytes: &[u8], walls: &mut Vec<u64>) -> usize {
        let (Some(isa), Some(format)) = (self.options.isa, self.format()) else { return 0 };
        let gap_allowed = self.assembler.follows_board() || !self.options.strict;
        if self.columns > 0
            || self.preamble.is_some()
            || !self.assembler.is_between_boards()
            || (!gap_allowed && bytes.starts_with(b"\n"))
        {
            return 0;
        }
        let run = vector::decode_run(isa, format, self.options.strict, bytes, walls);
        if run.boards > 0 {
            (self.assembler, self.since_vector_run) = (Assembler::after_board(format), Some(0));
            self.tally.boards += run.boards as u64;
            self.tally.lines += run.lines as u64;
        }
        run.bytes
    }
}
