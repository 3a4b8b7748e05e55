//! The forgiving parser: bytes in, in chunks cut anywhere; boards out.

mod runs;

use memchr::{memchr2, memchr3};

use super::assemble::Assembler;
use super::piece::{self, Content, End, Lead};
use super::{Flaw, MAX_DEPTH, MAX_LINE, remark, strict};
use crate::base::text::{columns, line_end_len};
use crate::format::{Excerpt, Format, InvalidInput, Note, Place, Problem, ReadOptions};

type Outcome<T = ()> = Result<T, Box<InvalidInput>>;

#[derive(Clone, Debug)]
pub(in crate::format) struct Parser {
    options: ReadOptions,
    assembler: Assembler,
    /// The start of a piece whose end has not come yet.
    carry: Vec<u8>,
    /// The last chunk ended in CR, so an LF that starts the next is not another line.
    after_return: bool,
    /// Whole lines so far, and characters in the earlier pieces of this line.
    lines: u64,
    columns: u64,
    boards: u64,
    /// Bytes taken since the vector path last ended a board.
    since_clean_board: Option<u64>,
    /// How many lines were remarks, and the first of them.
    remarks: Option<(u64, u64)>,
    /// The count at the start, if there is one.
    promised: Option<u64>,
    /// Whether anything but blanks has come, after which a number is not a count.
    started: bool,
}

impl Parser {
    pub fn new(options: ReadOptions) -> Self {
        Self {
            options,
            assembler: Assembler::new(options.format),
            carry: Vec::new(),
            after_return: false,
            lines: 0,
            columns: 0,
            boards: 0,
            since_clean_board: None,
            remarks: None,
            promised: None,
            started: false,
        }
    }

    pub fn format(&self) -> Option<Format> {
        self.assembler.format
    }

    /// A parser for a later part of the same input, on the guess that a board ends where it starts.
    pub fn fork(&self) -> Option<Self> {
        let assembler = Assembler::after_board(self.format()?);
        Some(Self { assembler, started: true, ..Self::new(self.options) })
    }

    /// Whether a [`fork`](Self::fork) that started here guessed right.
    pub fn is_at_end_of_board(&self) -> bool {
        let at_line_start = self.carry.is_empty() && self.columns == 0 && !self.after_return;
        at_line_start && self.format().map(Assembler::after_board) == Some(self.assembler)
    }

    /// How many of the bytes fed so far come after the end of some board, if one is known.
    pub fn bytes_since_board(&self) -> Option<u64> {
        Some(self.since_clean_board? + self.carry.len() as u64)
    }

    /// Goes on from where a fork that guessed right has got to.
    pub fn join(&mut self, mut fork: Self) {
        fork.assembler.shift_lines(self.lines);
        let remarks = match (self.remarks, fork.remarks) {
            (Some((count, first)), Some((more, _))) => Some((count + more, first)),
            (None, Some((count, first))) => Some((count, first + self.lines)),
            (own, None) => own,
        };
        let (lines, boards) = (self.lines + fork.lines, self.boards + fork.boards);
        *self = Self { lines, boards, remarks, promised: self.promised, ..fork };
    }

    /// Appends to `walls` every board that `bytes` finish, up to the first fault.
    pub fn feed(&mut self, mut bytes: &[u8], walls: &mut Vec<u64>) -> Outcome {
        while !self.carry.is_empty() && !bytes.is_empty() {
            let end = memchr3(b'\n', b'\r', b']', bytes);
            let head;
            (head, bytes) = bytes.split_at(end.map_or(bytes.len(), |end| end + 1));
            let mut carry = std::mem::take(&mut self.carry);
            carry.extend_from_slice(head);
            if end.is_some() || carry.len() > MAX_LINE {
                let taken = self.take_pieces(&carry, walls)?;
                carry.drain(..taken);
            }
            self.carry = carry;
        }
        let taken = self.take_pieces(bytes, walls)?;
        self.carry.extend_from_slice(&bytes[taken..]);
        Ok(())
    }

    /// Takes a last line that has no line end, and checks that nothing is left open.
    pub fn finish(&mut self, walls: &mut Vec<u64>) -> Outcome {
        let last = std::mem::take(&mut self.carry);
        if !last.is_empty() || self.columns > 0 {
            self.take_line(&last, End::Input, walls).map_err(|flaw| self.locate(flaw, &last))?;
        }
        let ends_in_gap = self.options.strict && self.started && !self.assembler.follows_board;
        let problem = match (self.assembler.end(), self.promised) {
            (Err(problem), _) => problem,
            (_, Some(promised)) if promised > self.boards => {
                Problem::TooFewBoards { promised, found: self.boards }
            }
            (_, None) if self.started && self.boards == 0 => Problem::NoBoard,
            _ if ends_in_gap => Problem::NotStrict { expected: "a board after the blank line" },
            _ => return Ok(()),
        };
        let column = self.columns + columns(&last) + 1;
        Err(Box::new(InvalidInput {
            place: Place::Text { line: self.lines + 1, column },
            problem,
            excerpt: None,
        }))
    }

    pub fn notes(&self) -> Vec<Note> {
        let remarks = self.remarks.map(|(lines, first_line)| Note::Remarks { lines, first_line });
        let extra = self.promised.filter(|&promised| promised < self.boards);
        let extra = extra.map(|promised| Note::ExtraBoards { promised, found: self.boards });
        remarks.into_iter().chain(extra).collect()
    }

    /// Takes one piece and its end, and returns their length: 0 if the end has not come yet.
    #[inline]
    fn take_piece(&mut self, bytes: &[u8], walls: &mut Vec<u64>) -> Outcome<usize> {
        let window = &bytes[..bytes.len().min(MAX_LINE + 1)];
        let mut end = piece::find_end(window);
        if let Some(bracket) = end.filter(|&end| window[end] == b']') {
            let piece = &window[..bracket];
            let lead = Lead::of(piece);
            match piece::content(piece, lead, self.options.open_digit) {
                Ok(content) => {
                    let taken = self.take(piece, lead, Ok(content), End::Bracket, walls);
                    taken.map_err(|flaw| self.locate(flaw, &window[..=bracket]))?;
                    self.columns += columns(piece) + 1;
                    return Ok(bracket + 1);
                }
                // In an array nothing is a remark, and the end of the line may be gigabytes away.
                Err(flaw)
                    if !self.assembler.is_between_boards() || (lead.opens > 0 && lead.quoted) =>
                {
                    return Err(self.locate(flaw, &window[..=bracket]));
                }
                Err(_) => end = memchr2(b'\n', b'\r', window),
            }
        }
        let Some(end) = end else {
            return if window.len() > MAX_LINE { Err(self.too_long(window)) } else { Ok(0) };
        };
        let (line, ending) = bytes.split_at(end);
        let kind = if ending[0] == b'\n' { End::LineFeed } else { End::Return };
        self.take_line(line, kind, walls).map_err(|flaw| self.locate(flaw, line))?;
        (self.lines, self.columns, self.after_return) = (self.lines + 1, 0, ending == b"\r");
        Ok(end + line_end_len(ending))
    }

    #[inline]
    fn take_line(&mut self, line: &[u8], end: End, walls: &mut Vec<u64>) -> Result<(), Flaw> {
        if line.is_empty() && self.columns == 0 && !self.options.strict {
            // The commonest oddity by far, so it skips the grammar.
            return self.assembler.blank_line().map_err(|problem| problem.at(0));
        }
        let lead = Lead::of(line);
        self.take(line, lead, piece::content(line, lead, self.options.open_digit), end, walls)
    }

    #[inline]
    fn take(
        &mut self,
        piece: &[u8],
        lead: Lead,
        content: Result<Content, Flaw>,
        end: End,
        walls: &mut Vec<u64>,
    ) -> Result<(), Flaw> {
        if self.options.strict && !(piece.is_empty() && end == End::LineFeed && self.awaits_gap()) {
            strict::check(piece, end, self.columns == 0)?;
        }
        let here = |problem: Problem| problem.at(lead.content);
        let content = match content {
            Ok(Content::Nothing) if lead.opens == 0 && end != End::Bracket => {
                let is_whole_line = self.columns == 0 && end != End::Input;
                return if is_whole_line {
                    self.assembler.blank_line().map_err(here)
                } else {
                    Ok(())
                };
            }
            Ok(content) => content,
            Err(flaw) => return self.skip(piece, lead, flaw),
        };
        self.started = true;
        self.assembler.open(lead.opens).map_err(here)?;
        let board = match content {
            Content::Nothing => None,
            Content::Hex(board) => self.assembler.hex().map(|()| Some(board)).map_err(here)?,
            Content::Rows(rows) => {
                let self_enclosed = rows.count == 1 && lead.opens > 0 && end == End::Bracket;
                self.assembler.rows(piece, &rows, self.lines + 1, self_enclosed)?
            }
        };
        self.boards += u64::from(board.is_some());
        walls.extend(board);
        if end == End::Bracket {
            self.assembler.close().map_err(|problem| problem.at(piece.len()))?;
        }
        Ok(())
    }

    /// Passes over a line that could not be read, if it is a count or a remark.
    #[inline]
    fn skip(&mut self, line: &[u8], lead: Lead, flaw: Flaw) -> Result<(), Flaw> {
        if !std::mem::replace(&mut self.started, true) {
            self.promised = piece::count(line, lead);
            if self.promised.is_some() {
                return Ok(());
            }
        }
        if !self.assembler.is_between_boards() && line[lead.content..].starts_with(b".") {
            // No remark may stand here, and it starts like a row, so say what is wrong with the row.
            return Err(flaw);
        }
        let width =
            remark::width_if_remark(line, lead, flaw, self.format(), self.options.open_digit)?;
        self.assembler.remark(width).map_err(|problem| problem.at(lead.content))?;
        self.remarks.get_or_insert((0, self.lines + 1)).0 += 1;
        Ok(())
    }

    /// Whether the written form may have a blank line here.
    fn awaits_gap(&self) -> bool {
        self.assembler.follows_board
            && matches!(self.format(), Some(Format::Text | Format::Statues))
    }

    #[cold]
    fn too_long(&self, window: &[u8]) -> Box<InvalidInput> {
        let flaw = match memchr::memchr(0, window) {
            Some(offset) => Problem::NotText.at(offset),
            None if Lead::of(window).opens > MAX_DEPTH => {
                Problem::TooDeep.at(memchr::memchr_iter(b'[', window).nth(MAX_DEPTH).unwrap_or(0))
            }
            None => Problem::LineTooLong.at(MAX_LINE),
        };
        self.locate(flaw, window)
    }

    #[cold]
    fn locate(&self, Flaw { offset, problem }: Flaw, piece: &[u8]) -> Box<InvalidInput> {
        let place = Place::Text {
            line: self.lines + 1,
            column: self.columns + columns(&piece[..offset]) + 1,
        };
        Box::new(InvalidInput { place, problem, excerpt: Some(Excerpt::new(piece, offset)) })
    }
}
