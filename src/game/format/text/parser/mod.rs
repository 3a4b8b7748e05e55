//! The forgiving parser: bytes in, in chunks cut anywhere; boards out.

mod fast_path;
mod fork;
mod preamble;
mod skip;
mod tally;

use memchr::{memchr2, memchr3};

use self::preamble::{Company, Preamble};
use self::tally::Tally;
use super::assemble::Assembler;
use super::hex::HexBoard;
use super::piece::{self, Content, End};
use super::prefix::Prefix;
use super::{MAX_DEPTH, MAX_LINE, PieceError, answers, strict};
use crate::base::text::{columns, line_end_len};
use crate::format::{Excerpt, Format, InvalidInput, Note, Place, Problem, ReadOptions};

type Outcome<T = ()> = Result<T, Box<InvalidInput>>;

#[derive(Clone, Debug)]
pub(in crate::game::format) struct Parser {
    options: ReadOptions,
    assembler: Assembler,
    tally: Tally,
    /// `None` once the kind of boards is known.
    preamble: Option<Box<Preamble>>,
    /// The count at the start, if there is one.
    promised: Option<u64>,
    /// Whether the first board was hex with no `0x`.
    is_bare_hex: bool,
    /// Which column holds the boards, after the header of a table of answers.
    board_column: Option<usize>,
    /// The start of a piece whose end has not come yet.
    carry: Vec<u8>,
    /// The last chunk ended in CR, so an LF that starts the next is not another line.
    after_return: bool,
    /// Characters in the earlier pieces of this line.
    columns: u64,
    /// Bytes parsed since the vector path last ended a board.
    since_vector_run: Option<u64>,
}

/// A piece, with its prefix and what ended it.
#[derive(Clone, Copy)]
struct Piece<'a> {
    text: &'a [u8],
    prefix: Prefix,
    end: End,
}

impl<'a> Piece<'a> {
    #[inline]
    fn new(text: &'a [u8], end: End) -> Self {
        Self { text, prefix: Prefix::of(text), end }
    }
}

impl Parser {
    pub fn new(options: ReadOptions) -> Self {
        Self {
            options,
            assembler: Assembler::new(options.format),
            tally: Tally::default(),
            preamble: Some(Box::default()),
            promised: None,
            is_bare_hex: false,
            board_column: None,
            carry: Vec::new(),
            after_return: false,
            columns: 0,
            since_vector_run: None,
        }
    }

    pub fn format(&self) -> Option<Format> {
        self.assembler.format
    }

    pub fn notes(&self) -> Vec<Note> {
        self.tally.notes(self.promised)
    }

    /// Appends to `walls` every board that `bytes` finish, up to the first fault.
    pub fn feed(&mut self, mut bytes: &[u8], walls: &mut Vec<u64>) -> Outcome {
        // A piece that the last chunk cut is completed in a copy. All others are parsed in place.
        while !self.carry.is_empty() && !bytes.is_empty() {
            let end = memchr3(b'\n', b'\r', b']', bytes);
            let head;
            (head, bytes) = bytes.split_at(end.map_or(bytes.len(), |end| end + 1));
            let mut carry = std::mem::take(&mut self.carry);
            carry.extend_from_slice(head);
            if end.is_some() || carry.len() > MAX_LINE {
                let parsed = self.parse_whole_pieces(&carry, walls)?;
                carry.drain(..parsed);
            }
            self.carry = carry;
        }
        let parsed = self.parse_whole_pieces(bytes, walls)?;
        self.carry.extend_from_slice(&bytes[parsed..]);
        Ok(())
    }

    /// Parses a last line that has no line end, and checks that nothing is missing.
    pub fn finish(&mut self, walls: &mut Vec<u64>) -> Outcome {
        let last = std::mem::take(&mut self.carry);
        if !last.is_empty() || self.columns > 0 {
            self.parse_line(&last, End::Input, walls)?;
        }
        self.check_complete().map_err(|problem| {
            let place = self.place_after(&last);
            Box::new(InvalidInput { place, problem, excerpt: None })
        })
    }

    fn check_complete(&self) -> Result<(), Problem> {
        self.assembler.end_of_input()?;
        match (self.promised, self.tally.boards, &self.preamble) {
            (Some(promised), found, _) if promised > found => {
                Err(Problem::TooFewBoards { promised, found })
            }
            (Some(promised), found, _) if promised < found && self.is_bare_hex => {
                Err(Problem::CountOrBoard { promised, found })
            }
            (None, _, Some(preamble)) if preamble.has_text => {
                let is_empty_array = preamble.has_empty_array && self.tally.remarks == 0;
                if is_empty_array { Ok(()) } else { Err(Problem::NoBoard) }
            }
            (_, _, None) if self.options.strict && !self.assembler.follows_board() => {
                Err(Problem::NotStrict { expected: "a board after the blank line" })
            }
            _ => Ok(()),
        }
    }

    /// Parses the first piece of `bytes`, and returns its length with its end; 0 if that end has
    /// not come yet.
    #[inline]
    fn parse_next_piece(&mut self, bytes: &[u8], walls: &mut Vec<u64>) -> Outcome<usize> {
        let window = &bytes[..bytes.len().min(MAX_LINE + 1)];
        let mut end = piece::find_end(window);
        if let Some(bracket) = end.filter(|&end| window[end] == b']') {
            if self.parse_up_to_bracket(&window[..=bracket], walls)? {
                return Ok(bracket + 1);
            }
            end = memchr2(b'\n', b'\r', window);
        }
        let Some(end) = end else {
            return if window.len() > MAX_LINE { Err(self.too_long(window)) } else { Ok(0) };
        };
        let (line, rest) = bytes.split_at(end);
        self.parse_line(line, if rest[0] == b'\n' { End::LineFeed } else { End::Return }, walls)?;
        self.tally.lines += 1;
        (self.columns, self.after_return) = (0, rest == b"\r");
        Ok(end + line_end_len(rest))
    }

    /// Parses `text`, which ends in `]`. Returns false if only its whole line can say what it is.
    fn parse_up_to_bracket(&mut self, text: &[u8], walls: &mut Vec<u64>) -> Outcome<bool> {
        let piece = Piece::new(&text[..text.len() - 1], End::Bracket);
        let content = match self.content_of(piece) {
            Ok(content) => content,
            Err(_) if self.assembler.is_between_boards() && !piece.prefix.opens_strings() => {
                return Ok(false);
            }
            // In an array nothing is a remark, and the end of the line may be gigabytes away.
            Err(error) => return Err(self.locate(error, text)),
        };
        let board = self.check_strict(piece).and_then(|()| self.assemble(piece, content));
        self.emit(board.map_err(|error| self.locate(error, text))?, walls)?;
        self.close_bracket(text, walls)?;
        self.columns += columns(text);
        Ok(true)
    }

    /// Parses the last piece of a line.
    #[inline]
    fn parse_line(&mut self, line: &[u8], end: End, walls: &mut Vec<u64>) -> Outcome {
        let is_whole_line = self.columns == 0 && end != End::Input;
        if line.is_empty() && is_whole_line && !self.options.strict {
            // The commonest line off the vector path, so it skips the grammar.
            return self.assembler.blank_line().map_err(|problem| self.locate(problem.at(0), line));
        }
        let piece = Piece::new(line, end);
        self.check_strict(piece).map_err(|error| self.locate(error, line))?;
        let board = match self.content_of(piece) {
            Ok(Content::Nothing) if piece.prefix.brackets == 0 => {
                let outcome = if is_whole_line { self.assembler.blank_line() } else { Ok(()) };
                outcome.map(|()| None).map_err(|problem| problem.at(piece.prefix.len))
            }
            Ok(content) => self.assemble(piece, content),
            Err(error) => match self.table_row(line) {
                Some(board) => board.and_then(|board| self.assemble(piece, Content::Hex(board))),
                None => return self.skip(piece, error),
            },
        };
        self.emit(board.map_err(|error| self.locate(error, line))?, walls)
    }

    #[inline]
    fn content_of(&self, Piece { text, prefix, .. }: Piece<'_>) -> Result<Content, PieceError> {
        Content::of(text, prefix, self.options.open_digit, self.assembler.is_in_brackets())
    }

    /// The board of `line`, if it is a row under the header of a table of answers.
    #[inline]
    fn table_row(&self, line: &[u8]) -> Option<Result<HexBoard, PieceError>> {
        let column = self.board_column?;
        let is_header = answers::board_column(line).is_some();
        if is_header { None } else { answers::csv_board(line, column) }
    }

    #[inline]
    fn check_strict(&self, Piece { text, end, .. }: Piece<'_>) -> Result<(), PieceError> {
        if !self.options.strict {
            return Ok(());
        }
        let may_have_gap = self.assembler.follows_board()
            && matches!(self.format(), Some(Format::Text | Format::Statues));
        if may_have_gap && text.is_empty() && end == End::LineFeed {
            return Ok(());
        }
        strict::check(text, end, self.columns == 0)
    }

    /// Hands a piece to the assembler, and returns the board if it finishes one.
    #[inline]
    fn assemble(&mut self, piece: Piece<'_>, content: Content) -> Result<Option<u64>, PieceError> {
        let Piece { text, prefix, end } = piece;
        let at_content = |problem: Problem| problem.at(prefix.len);
        if let Some(preamble) = &mut self.preamble {
            preamble.has_text = true;
        }
        self.assembler.brackets.open(prefix.brackets).map_err(at_content)?;
        match content {
            Content::Nothing => Ok(None),
            Content::Cell(cell) => {
                self.assembler.brackets.push_cell(cell).map(|()| None).map_err(at_content)
            }
            Content::Rows(cells) => {
                let own_brackets = cells.rows() == 1 && prefix.brackets > 0 && end == End::Bracket;
                self.assembler.rows(text, &cells, self.tally.line(), own_brackets)
            }
            Content::JsonAnswer(walls) => {
                self.assembler.hex_board(Format::Json).map(|()| Some(walls)).map_err(at_content)
            }
            Content::Hex(board @ HexBoard { walls, is_bare, .. }) => {
                self.assembler.hex_board(Format::Hex).map_err(at_content)?;
                self.is_bare_hex |= is_bare && self.preamble.is_some();
                let ends_input =
                    end == End::Input && text.last().is_some_and(u8::is_ascii_hexdigit);
                self.tally.add_hex_spelling(board, ends_input);
                Ok(Some(walls))
            }
        }
    }

    /// Closes the bracket that `text` ends in.
    fn close_bracket(&mut self, text: &[u8], walls: &mut Vec<u64>) -> Outcome {
        let at_bracket =
            |parser: &Self, problem: Problem| parser.locate(problem.at(text.len() - 1), text);
        let cells = self.assembler.brackets.drain_cells();
        if let Some(cells) = cells.map_err(|problem| at_bracket(self, problem))? {
            let board = self.assembler.rows(b"", &cells, self.tally.line(), cells.rows() == 1);
            self.emit(board.map_err(|error| at_bracket(self, error.problem))?, walls)?;
        }
        let Err(problem) = self.assembler.close_bracket() else { return Ok(()) };
        let is_empty_array =
            problem == Problem::NotAJsonBoard && self.assembler.is_between_boards();
        let fault = at_bracket(self, problem);
        match &mut self.preamble {
            Some(preamble) if is_empty_array => {
                preamble.has_empty_array = true;
                preamble.defer(Company::AnyBoards, fault);
                Ok(())
            }
            _ => Err(fault),
        }
    }

    #[inline]
    fn emit(&mut self, board: Option<u64>, walls: &mut Vec<u64>) -> Outcome {
        if let Some(board) = board {
            self.end_preamble()?;
            self.tally.boards += 1;
            walls.push(board);
        }
        Ok(())
    }

    #[cold]
    fn too_long(&self, window: &[u8]) -> Box<InvalidInput> {
        let error = match memchr::memchr(0, window) {
            Some(offset) => Problem::NotText.at(offset),
            None if Prefix::of(window).brackets > MAX_DEPTH => {
                Problem::TooDeep.at(memchr::memchr_iter(b'[', window).nth(MAX_DEPTH).unwrap_or(0))
            }
            None => Problem::LineTooLong.at(MAX_LINE),
        };
        self.locate(error, window)
    }

    #[cold]
    fn locate(
        &self,
        PieceError { offset, problem }: PieceError,
        piece: &[u8],
    ) -> Box<InvalidInput> {
        let (place, excerpt) = (self.place_after(&piece[..offset]), Excerpt::new(piece, offset));
        Box::new(InvalidInput { place, problem, excerpt: Some(excerpt) })
    }

    /// The place that follows `text`, which is the start of the current piece.
    fn place_after(&self, text: &[u8]) -> Place {
        Place::Text { line: self.tally.line(), column: self.columns + columns(text) + 1 }
    }
}
