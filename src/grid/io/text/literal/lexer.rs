//! The tokens of a matrix literal in any language.
//!
//! What only one language needs is dropped here, so that all look alike to the parser:
//!
//! ```text
//!   np.array([[0, 1], [1, 0]], dtype=int8)   # walls
//!   new int[][] {{0, 1}, {1, 0}}
//!            ( (0, 1), (1, 0) )              what is left of either
//! ```

use std::io;

use super::string::read_string;
use crate::base::text::scanner::Position;
use crate::base::text::{first_character, line_end_len};
use crate::grid::io::cells::value::number;
use crate::grid::io::error::syntax;
use crate::grid::io::lines::{Input, LOOKAHEAD, fault_on_line, has_width};
use crate::grid::io::{Problem, ReadError};

const MAX_DEPTH: usize = 32;
/// In bytes, for a word, and for the part of a line that tells one construct from another.
const MAX_WORD: usize = 4096;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) enum Token {
    /// Opens a list, in any kind of bracket.
    List,
    /// Opens a map of names to values.
    Object,
    Close,
    Comma,
    Semicolon,
    #[default]
    Newline,
    /// `=` or `:`.
    Assign,
    /// A number, a name or a bare character.
    Word,
    /// Text in quotes.
    String,
    End,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Bracket {
    List,
    Object,
    /// A call whose first argument is a list, and stands for that list.
    Call,
}

/// The brackets that are open, and the last token.
#[derive(Clone, Debug, Default, PartialEq)]
pub(super) struct Nesting {
    /// Each with the byte that closes it.
    open: Vec<(Bracket, u8)>,
    /// While a call's other arguments are skipped: how many brackets are open, its own included.
    skipping: Option<usize>,
    previous: Token,
    /// Whether the last token but commas and line ends could have ended a row.
    follows_row: bool,
}

impl Nesting {
    /// The innermost list or object.
    pub fn innermost(&self) -> Option<Bracket> {
        let open = self.open[..self.skipping.unwrap_or(self.open.len())].iter();
        open.rev().map(|&(bracket, _)| bracket).find(|&bracket| bracket != Bracket::Call)
    }

    pub fn is_in_parentheses(&self) -> bool {
        self.open.last().is_some_and(|&(_, closer)| closer == b')')
    }

    pub fn is_within(&self, bracket: Bracket) -> bool {
        self.open.iter().any(|&(open, _)| open == bracket)
    }
}

pub(super) struct Lexer<'a, 'b> {
    pub input: &'a mut Input<'b>,
    pub nesting: Nesting,
    /// Where the last token starts, and the text of a word or a string.
    pub start: Position,
    pub text: String,
    /// The quote of the last string, and whether it had only ASCII with no escapes.
    pub quote: char,
    pub is_verbatim: bool,
    /// The offset at which a look ahead ends.
    horizon: u64,
}

impl<'a, 'b> Lexer<'a, 'b> {
    pub fn new(input: &'a mut Input<'b>, nesting: Nesting) -> Self {
        let (start, text) = (input.scanner.position(), String::new());
        Self { input, nesting, start, text, quote: '"', is_verbatim: true, horizon: u64::MAX }
    }

    /// Runs `look` on the tokens to come, without using them up. A fault among them gives `None`.
    pub fn look_ahead<T>(
        &mut self,
        look: impl FnOnce(&mut Lexer) -> Result<T, ReadError>,
    ) -> Result<Option<T>, ReadError> {
        let horizon = self.horizon.min(self.input.scanner.position().offset + LOOKAHEAD);
        let nesting = self.nesting.clone();
        match self
            .input
            .look_ahead(|input| look(&mut Lexer { horizon, ..Lexer::new(input, nesting) }))
        {
            Err(ReadError::Invalid(_)) => Ok(None),
            seen => seen.map(Some),
        }
    }

    /// Whether the last token is the `...` of an array that was printed in part.
    pub fn is_at_ellipsis(&self) -> bool {
        self.nesting.previous == Token::Word
            && (self.text.starts_with("...") || self.text.starts_with('…'))
    }

    /// A fault of the last token.
    pub fn fault(&self, problem: Problem) -> ReadError {
        self.input.fault(self.start, problem)
    }

    /// The next token. The end of the input is a fault while a bracket is open.
    pub fn next(&mut self) -> Result<Token, ReadError> {
        loop {
            let (previous, skipping) = (self.nesting.previous, self.nesting.skipping);
            let Some(token) = self.scan()? else { continue };
            self.nesting.previous = token;
            if !matches!(token, Token::Comma | Token::Newline) {
                self.nesting.follows_row = matches!(token, Token::Close | Token::String);
            }
            let is_argument = skipping == Some(self.nesting.open.len().wrapping_sub(1));
            match token {
                Token::End if !self.nesting.open.is_empty() => {
                    let line = self.start.line + u64::from(previous != Token::Newline);
                    return Err(fault_on_line(
                        line,
                        syntax("a closing bracket before the end of the input"),
                    ));
                }
                Token::List if is_argument && previous != Token::Assign => {
                    return Err(self.fault(syntax("the rows in one list")));
                }
                _ if skipping.is_none() => return Ok(token),
                _ => {}
            }
        }
    }

    /// Moves past bare cells that the caller has read by itself, as if it had given their tokens.
    pub fn pass_cells(&mut self, bytes: usize) {
        self.pass(bytes);
        (self.nesting.previous, self.nesting.follows_row) = (Token::Comma, false);
    }

    fn byte(&mut self, ahead: usize) -> io::Result<Option<u8>> {
        Ok(self.input.scanner.fill(ahead + 1)?.get(ahead).copied())
    }

    /// The next character and its length.
    fn character(&mut self) -> io::Result<Option<(char, usize)>> {
        Ok(match self.byte(0)? {
            None => None,
            Some(ascii @ ..0x80) => Some((ascii.into(), 1)),
            Some(_) => Some(first_character(self.input.scanner.fill(4)?)),
        })
    }

    fn pass(&mut self, bytes: usize) {
        self.input.scanner.advance(bytes, 0);
    }

    /// Moves past a token, or past something that is dropped.
    fn scan(&mut self) -> Result<Option<Token>, ReadError> {
        self.start = self.input.scanner.position();
        let next = self.character()?.filter(|_| self.start.offset < self.horizon);
        let Some((character, len)) = next else { return Ok(Some(Token::End)) };
        let token = match character {
            '\0' => return Err(self.fault(Problem::NotText)),
            '\n' | '\r' => {
                let len =
                    line_end_len(self.input.scanner.fill(if character == '\r' { 2 } else { 1 })?);
                self.input.scanner.advance(len, 1);
                return Ok(Some(Token::Newline));
            }
            '[' | '{' | '(' => return self.open(character as u8, false),
            ']' | '}' | ')' => return self.close(character as u8),
            '"' | '\'' | '“' | '‘' => {
                self.quote = character;
                self.is_verbatim = read_string(self.input, &mut self.text)?;
                return Ok(Some(Token::String));
            }
            '#' | '%' | '/' if self.pass_comment()? => return Ok(None),
            ',' => Some(Token::Comma),
            ';' => Some(Token::Semicolon),
            '=' | ':' => Some(Token::Assign),
            _ if character.is_whitespace() || character == '\x1a' || !has_width(character) => None,
            _ => return self.word(),
        };
        self.pass(len);
        Ok(token)
    }

    fn open(&mut self, opener: u8, follows_name: bool) -> Result<Option<Token>, ReadError> {
        if self.nesting.open.len() == MAX_DEPTH {
            return Err(self.fault(syntax("at most 32 brackets inside each other")));
        }
        self.pass(1);
        let (bracket, closer) = match opener {
            b'[' => (Bracket::List, b']'),
            b'{' if self.has_key()? => (Bracket::Object, b'}'),
            b'{' => (Bracket::List, b'}'),
            _ if follows_name
                && matches!(self.past_blanks(0)?.1, Some(b'[' | b'{' | b'(' | b')')) =>
            {
                (Bracket::Call, b')')
            }
            _ => (Bracket::List, b')'),
        };
        self.nesting.open.push((bracket, closer));
        Ok(match bracket {
            Bracket::List => Some(Token::List),
            Bracket::Object => Some(Token::Object),
            Bracket::Call => None,
        })
    }

    fn close(&mut self, closer: u8) -> Result<Option<Token>, ReadError> {
        let nesting = &mut self.nesting;
        let Some((bracket, _)) = nesting.open.pop_if(|&mut (_, expected)| expected == closer)
        else {
            return Err(self.fault(syntax("an opening bracket to match this one")));
        };
        let depth = nesting.open.len();
        if nesting.skipping.is_none_or(|call| call > depth) {
            nesting.skipping =
                matches!(nesting.open.last(), Some((Bracket::Call, _))).then_some(depth);
        }
        self.pass(1);
        Ok((bracket != Bracket::Call).then_some(Token::Close))
    }

    /// The first byte from `ahead` on that is not white space, and how far ahead it is.
    fn past_blanks(&mut self, mut ahead: usize) -> io::Result<(usize, Option<u8>)> {
        while ahead < MAX_WORD && self.byte(ahead)?.is_some_and(|byte| byte.is_ascii_whitespace()) {
            ahead += 1;
        }
        Ok((ahead, self.byte(ahead)?))
    }

    /// Just after a brace: whether a name and a colon come next.
    fn has_key(&mut self) -> io::Result<bool> {
        let (mut ahead, first) = self.past_blanks(0)?;
        let quote = first.filter(|byte| b"\"'".contains(byte));
        let is_in_key = |byte: u8| match quote {
            Some(quote) => byte != quote && byte != b'\n',
            None => byte.is_ascii_alphanumeric() || byte == b'_',
        };
        ahead += usize::from(quote.is_some());
        while ahead < MAX_WORD && self.byte(ahead)?.is_some_and(is_in_key) {
            ahead += 1;
        }
        Ok(self.past_blanks(ahead + usize::from(quote.is_some()))?.1 == Some(b':'))
    }

    /// Passes a comment, if one starts here. In a row that goes on to close, `#` is a cell.
    fn pass_comment(&mut self) -> Result<bool, ReadError> {
        let is_in_row =
            self.nesting.innermost() == Some(Bracket::List) && !self.nesting.follows_row;
        let line = self.input.head(MAX_WORD)?;
        let len = match line {
            [b'/', b'*', rest @ ..] => match memchr::memmem::find(rest, b"*/") {
                Some(end) => end + 4,
                None => return Err(self.fault(syntax("this comment to end on its line"))),
            },
            [b'/', b'/', ..] => line.len(),
            [b'/', ..] => return Ok(false),
            _ if is_in_row
                && (line.len() == MAX_WORD || line.iter().any(|b| b"]})".contains(b))) =>
            {
                return Ok(false);
            }
            _ => line.len(),
        };
        if len == MAX_WORD {
            return Err(self.fault(syntax("a shorter comment")));
        }
        self.pass(len);
        Ok(true)
    }

    fn word(&mut self) -> Result<Option<Token>, ReadError> {
        self.text.clear();
        let ends_word = |c: char| c.is_whitespace() || "[]{}(),;=:\"'\0\x1a".contains(c);
        while let Some((character, len)) = self.character()?.filter(|&(c, _)| !ends_word(c)) {
            if self.input.scanner.position().offset - self.start.offset > MAX_WORD as u64 {
                return Err(self.fault(syntax("a shorter word")));
            }
            self.text.extend(Some(character).filter(|&character| has_width(character)));
            self.pass(len);
        }
        let is_name = match self.text.strip_prefix('-') {
            Some(negated) => negated.starts_with(char::is_alphabetic),
            None => self.text.starts_with(|c: char| c.is_alphabetic() || "_.&".contains(c)),
        };
        if !is_name {
            return Ok(Some(Token::Word));
        }
        if let Some((number, len)) = self.spelt_number()? {
            self.text = number;
            self.pass(len);
            return Ok(Some(Token::Word));
        }
        let mut ahead = 0;
        // The sizes in `int grid[5][6]`, or the lack of them in `new int[][] {`.
        while let Some(len) = self.dimension()? {
            self.pass(len);
            ahead = self.input.head(MAX_WORD)?.iter().take_while(|&&byte| byte == b' ').count();
        }
        match self.byte(ahead)? {
            Some(opener @ (b'[' | b'{' | b'(')) => {
                self.pass(ahead);
                self.open(opener, true)
            }
            Some(b'"' | b'\'') if matches!(&*self.text, "b" | "r" | "u") => Ok(None),
            _ => Ok((self.text != "new").then_some(Token::Word)),
        }
    }

    /// The number that the last word names or begins, as in `np.inf`, `-float("inf")` or
    /// `np.int64(3)`, and how many more bytes belong to it.
    fn spelt_number(&mut self) -> io::Result<Option<(String, usize)>> {
        let sign = if self.text.starts_with('-') { "-" } else { "" };
        let name = self.text.trim_start_matches('-').rsplit('.').next().unwrap_or_default();
        if self.text.contains('.') && name.len() > 2 {
            let constant = name.trim_start_matches("POSITIVE_").trim_end_matches('_');
            if constant.starts_with(char::is_alphabetic) && number(constant).is_some() {
                return Ok(Some((format!("{sign}{constant}"), 0)));
            }
        }
        if !["float", "int", "uint", "bool"].iter().any(|cast| name.starts_with(cast)) {
            return Ok(None);
        }
        let [b'(', rest @ ..] = self.input.head(64)? else { return Ok(None) };
        let Some(len) = memchr::memchr(b')', rest) else { return Ok(None) };
        let argument = String::from_utf8_lossy(&rest[..len]);
        let argument = format!("{sign}{}", argument.trim_matches(['"', '\'', ' ']));
        Ok(number(&argument).map(|_| (argument, len + 2)))
    }

    /// The length of a `[5]`, `[N]` or `[]` that comes next, after a name.
    fn dimension(&mut self) -> io::Result<Option<usize>> {
        if self.byte(0)? != Some(b'[') || self.text.ends_with(['!', '&']) {
            return Ok(None);
        }
        let rest = &self.input.head(MAX_WORD)?[1..];
        let len = rest.iter().take_while(|&&b| b.is_ascii_alphanumeric() || b == b'_').count();
        let len = if rest.starts_with(b",]") { 1 } else { len };
        Ok((rest.get(len) == Some(&b']')).then_some(len + 2))
    }
}
