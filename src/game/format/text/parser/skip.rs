//! Lines that hold no board: a count, the header of a table, and remarks.

use super::preamble::Company;
use super::{Outcome, Parser, Piece};
use crate::format::Format;
use crate::format::text::{PieceError, answers, piece, remark};

impl Parser {
    /// Passes over a line that failed with `error`, unless it may be a damaged board.
    #[inline]
    pub(super) fn skip(&mut self, line: Piece<'_>, error: PieceError) -> Outcome {
        let Piece { text, prefix, .. } = line;
        if let Some(preamble) = &mut self.preamble
            && !std::mem::replace(&mut preamble.has_text, true)
            && let Some(count) = piece::count(text, prefix)
        {
            self.promised = Some(count);
            return Ok(());
        }
        let is_between_boards = self.assembler.is_between_boards();
        if !is_between_boards && text[prefix.len..].starts_with(b".") {
            // No remark may stand here, and it starts like a row, so say what is wrong with the row.
            return Err(self.locate(error, text));
        }
        let may_be_hex = self.format().is_none_or(|format| format == Format::Hex);
        if may_be_hex
            && is_between_boards
            && let Some(column) = answers::board_column(text)
        {
            (self.assembler.format, self.board_column) = (Some(Format::Hex), Some(column));
            return self.end_preamble();
        }

        let width = remark::width(text, prefix, self.format(), self.options.open_digit, error);
        let width = width.map_err(|error| self.locate(error, text))?;
        if may_be_hex {
            self.check_for_damaged_hex(line)?;
        }
        self.assembler
            .remark(width)
            .map_err(|problem| self.locate(problem.at(prefix.len), text))?;
        self.tally.add_remark();
        Ok(())
    }

    fn check_for_damaged_hex(&mut self, Piece { text, prefix, .. }: Piece<'_>) -> Outcome {
        let fault = |parser: &Self, company| {
            let error = remark::hex::damage(text, prefix.len, company == Company::BareHex)?;
            Some(parser.locate(error, text))
        };
        if self.preamble.is_none() {
            return fault(self, self.company()).map_or(Ok(()), Err);
        }
        if remark::hex::is_comment(&text[prefix.len..]) {
            // A file's opening comments may well give a seed or a checksum.
            return Ok(());
        }
        for company in [Company::PrefixedHex, Company::BareHex] {
            if let (Some(fault), Some(preamble)) = (fault(self, company), &mut self.preamble) {
                preamble.defer(company, fault);
            }
        }
        Ok(())
    }

    /// The kind of boards is now known, and may show that an earlier line was a damaged one.
    #[inline]
    pub(super) fn end_preamble(&mut self) -> Outcome {
        self.preamble.take().map_or(Ok(()), |preamble| preamble.check(self.company()))
    }

    fn company(&self) -> Company {
        match self.format() {
            _ if self.is_bare_hex => Company::BareHex,
            Some(Format::Hex) => Company::PrefixedHex,
            _ => Company::AnyBoards,
        }
    }
}
