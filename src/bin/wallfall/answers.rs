//! Solves one batch and spells its answers, on whichever thread read it.

use wallfall::batch::{Engine, NO_MOVE, PaddedRoute};
use wallfall::format::{Batch, Format, to_hex};
use wallfall::{Board, Move};

#[derive(clap::ValueEnum, Clone, Copy, PartialEq, Eq)]
pub enum Print {
    /// 1 or 0; WIN or LOSE when the input is statues
    Verdict,
    /// One line for the whole run: how many are escapable
    Count,
    /// One bit, packed into bytes, lowest first
    Bits,
    /// The fewest moves, or -1
    Seconds,
    /// A fastest route, or `trapped`
    Route,
    /// Every move that begins a fastest route, or `trapped`
    BestMoves,
    /// A header, then board, escapable, seconds and route
    Csv,
    /// The same as a JSON object
    Jsonl,
    /// Its seconds, or -1, in a NumPy array of int8
    Npy,
}

#[derive(Default)]
pub struct Answers {
    boards: usize,
    verdicts: Vec<u64>,
    seconds: Vec<i8>,
    routes: Vec<PaddedRoute>,
    best_moves: Vec<u16>,
    text: Vec<u8>,
}

impl Answers {
    pub fn solve(&mut self, Batch { walls, format, .. }: Batch<'_>, engine: Engine, print: Print) {
        self.boards = walls.len();
        self.text.clear();
        match print {
            Print::Seconds | Print::Npy => {
                self.seconds.resize(walls.len(), 0);
                engine.solve_seconds(walls, &mut self.seconds);
            }
            Print::Verdict | Print::Count | Print::Bits => {
                self.verdicts.resize(walls.len().div_ceil(64), 0);
                engine.solve_bits(walls, &mut self.verdicts);
            }
            Print::Route | Print::BestMoves | Print::Csv | Print::Jsonl => {}
        }
        match print {
            Print::Count | Print::Bits => {}
            Print::Verdict if format == Format::Statues => {
                let words = each_bit(&self.verdicts).map(|wins| if wins { WIN } else { LOSE });
                write_words(words, self.boards, &mut self.text);
            }
            Print::Verdict => self.write_digits(),
            Print::Seconds => write_words(
                self.seconds.iter().map(|&seconds| seconds_line(seconds)),
                self.boards,
                &mut self.text,
            ),
            Print::Npy => self.text.extend_from_slice(bytemuck::cast_slice(&self.seconds)),
            Print::Route => self.write_routes(walls, engine, route_line),
            Print::BestMoves => self.write_best_moves(walls, engine),
            Print::Csv => self.write_routes(walls, engine, csv_line),
            Print::Jsonl => self.write_routes(walls, engine, json_line),
        }
    }

    pub fn boards(&self) -> usize {
        self.boards
    }

    pub fn verdicts(&self) -> &[u64] {
        &self.verdicts
    }

    pub fn escapable(&self) -> u64 {
        self.verdicts.iter().map(|word| u64::from(word.count_ones())).sum()
    }

    pub fn text(&self) -> &[u8] {
        &self.text
    }

    /// Eight lines for each byte of verdicts, in one copy.
    fn write_digits(&mut self) {
        static LINES: [[u8; 16]; 256] = {
            let mut lines = [[b'\n'; 16]; 256];
            let mut bit = 0;
            while bit < 256 * 8 {
                lines[bit / 8][2 * (bit % 8)] = b'0' + ((bit / 8) >> (bit % 8) & 1) as u8;
                bit += 1;
            }
            lines
        };
        for word in &self.verdicts {
            let lines = word.to_le_bytes().map(|byte| LINES[usize::from(byte)]);
            self.text.extend_from_slice(lines.as_flattened());
        }
        self.text.truncate(2 * self.boards);
    }

    fn write_routes(
        &mut self,
        walls: &[u64],
        engine: Engine,
        line: impl Fn(u64, Option<&[i8]>, &mut Vec<u8>),
    ) {
        self.routes.resize(walls.len(), PaddedRoute::default());
        engine.routes(walls, &mut self.routes);
        for (&walls, padded) in walls.iter().zip(&self.routes) {
            let len = padded.iter().filter(|&&step| step != NO_MOVE).count();
            line(walls, (len > 0).then_some(&padded[..len]), &mut self.text);
        }
    }

    fn write_best_moves(&mut self, walls: &[u64], engine: Engine) {
        self.best_moves.resize(walls.len(), 0);
        engine.best_moves(walls, &mut self.best_moves);
        for (&walls, &mask) in walls.iter().zip(&self.best_moves) {
            let (mut moves, mut len) = ([0; Move::ALL.len()], 0);
            for index in 0..moves.len() {
                moves[len] = index as i8;
                len += usize::from(mask >> index & 1);
            }
            route_line(walls, (len > 0).then_some(&moves[..len]), &mut self.text);
        }
    }
}

pub fn each_bit(words: &[u64]) -> impl Iterator<Item = bool> {
    (0..64 * words.len()).map(|bit| words[bit / 64] >> (bit % 64) & 1 == 1)
}

/// A short string padded to eight bytes, so that writing it is one store and no branch.
#[derive(Clone, Copy)]
struct Word([u8; 8], usize);

const WIN: Word = Word::new("WIN\n");
const LOSE: Word = Word::new("LOSE\n");

impl Word {
    const fn new(text: &str) -> Self {
        let mut padded = [0; 8];
        padded.split_at_mut(text.len()).0.copy_from_slice(text.as_bytes());
        Self(padded, text.len())
    }

    #[inline]
    fn push(self, text: &mut Vec<u8>) {
        let end = text.len() + self.1;
        text.extend_from_slice(&self.0);
        text.truncate(end);
    }
}

fn write_words(words: impl Iterator<Item = Word>, count: usize, text: &mut Vec<u8>) {
    text.resize(8 * count, 0);
    let mut end = 0;
    for Word(padded, len) in words.take(count) {
        text[end..][..8].copy_from_slice(&padded);
        end += len;
    }
    text.truncate(end);
}

#[inline]
fn seconds_line(seconds: i8) -> Word {
    static LINES: [Word; 16] = {
        let mut lines = [Word::new("-1\n"); 16];
        let mut seconds = 0;
        while seconds <= Board::MAX_SECONDS {
            lines[seconds as usize] = match seconds {
                ..10 => Word([b'0' + seconds, b'\n', 0, 0, 0, 0, 0, 0], 2),
                _ => Word([b'1', b'0' + seconds - 10, b'\n', 0, 0, 0, 0, 0], 3),
            };
            seconds += 1;
        }
        lines
    };
    // -1 is the one value whose low four bits are 15.
    LINES[usize::from(seconds.cast_unsigned() & 15)]
}

fn push_seconds(route: &[i8], text: &mut Vec<u8>) {
    seconds_line(route.len() as i8).push(text);
    text.pop();
}

/// The words of some indices into `Move::ALL`, with `between` after all but the last.
#[inline]
fn push_moves(moves: &[i8], between: &[u8], text: &mut Vec<u8>) {
    static WORDS: [Word; 9] = {
        let mut words = [Word::new(""); 9];
        let mut index = 0;
        while index < words.len() {
            let step = Move::ALL[index];
            words[step as usize] = Word::new(step.name());
            index += 1;
        }
        words
    };
    for &step in moves {
        WORDS[step as usize].push(text);
        text.extend_from_slice(between);
    }
    text.truncate(text.len() - between.len());
}

fn route_line(_: u64, route: Option<&[i8]>, text: &mut Vec<u8>) {
    match route {
        Some(route) => push_moves(route, b" ", text),
        None => text.extend_from_slice(b"trapped"),
    }
    text.push(b'\n');
}

fn csv_line(walls: u64, route: Option<&[i8]>, text: &mut Vec<u8>) {
    text.extend_from_slice(&to_hex(walls));
    let Some(route) = route else { return text.extend_from_slice(b",0,-1,\n") };
    text.extend_from_slice(b",1,");
    push_seconds(route, text);
    text.push(b',');
    route_line(walls, Some(route), text);
}

fn json_line(walls: u64, route: Option<&[i8]>, text: &mut Vec<u8>) {
    text.extend_from_slice(br#"{"board":""#);
    text.extend_from_slice(&to_hex(walls));
    if let Some(route) = route {
        text.extend_from_slice(br#"","escapable":true,"seconds":"#);
        push_seconds(route, text);
        text.extend_from_slice(br#","route":[""#);
        push_moves(route, br#"",""#, text);
        text.extend_from_slice(br#""]}"#);
    } else {
        text.extend_from_slice(br#"","escapable":false,"seconds":null,"route":null}"#);
    }
    text.push(b'\n');
}
