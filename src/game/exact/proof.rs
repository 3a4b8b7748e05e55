//! The proof: the shipped flood and kernel core, run on symbolic bits, equal the [rules](Rules)
//! on all 2^64 boards.
//!
//! A symbolic bit is the set of boards on which it is 1. Two such sets are equal exactly when
//! their diagrams are, so one comparison covers every board.

use std::array::from_fn;
use std::cell::RefCell;
use std::ops::{BitAnd, BitOr, Not};

use biodivine_lib_bdd::{Bdd, BddVariable};

use super::rules::{Rules, reorder};
use crate::batch::climb::{self, Row};
use crate::game::bitboard::Cells;
use crate::game::flood::{Flood, LAST_FALL};
use crate::testing::corridor::corridors;
use crate::{Bitboard, Board, Cell, reference};

thread_local! {
    /// The code under proof needs `Copy`, so a bit is an index into this list.
    static BITS: RefCell<Vec<Bdd>> = RefCell::new([false, true].map(|value| Rules::new().constant(value)).into());
}

#[derive(Clone, Copy)]
struct Bit(usize);

impl Bit {
    const ZERO: Self = Self(0);

    fn new(boards: Bdd) -> Self {
        BITS.with_borrow_mut(|bits| {
            bits.push(boards);
            Self(bits.len() - 1)
        })
    }

    fn boards(self) -> Bdd {
        BITS.with_borrow(|bits| bits[self.0].clone())
    }

    fn combine(self, other: Self, operation: fn(&Bdd, &Bdd) -> Bdd) -> Self {
        Self::new(BITS.with_borrow(|bits| operation(&bits[self.0], &bits[other.0])))
    }
}

/// An `N`-bit word: a bitboard, or one board's byte of a row vector.
#[derive(Clone, Copy)]
struct Word<const N: usize>([Bit; N]);

impl<const N: usize> Word<N> {
    /// The walls of an unknown board, from this bit on.
    fn unknown(first: usize) -> Self {
        Self(from_fn(|bit| Bit::new(Rules::new().wall(first + bit))))
    }

    /// The boards on which the word is not zero.
    fn any(self) -> Bdd {
        self.0.into_iter().fold(Bit::ZERO, |any, bit| any.combine(bit, Bdd::or)).boards()
    }
}

impl<const N: usize> BitAnd for Word<N> {
    type Output = Self;

    fn bitand(self, other: Self) -> Self {
        Self(from_fn(|bit| self.0[bit].combine(other.0[bit], Bdd::and)))
    }
}

impl<const N: usize> BitOr for Word<N> {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        Self(from_fn(|bit| self.0[bit].combine(other.0[bit], Bdd::or)))
    }
}

impl<const N: usize> Not for Word<N> {
    type Output = Self;

    fn not(self) -> Self {
        Self(self.0.map(|bit| Bit::new(bit.boards().not())))
    }
}

impl<const N: usize> Cells for Word<N> {
    fn constant(bits: u64) -> Self {
        Self(from_fn(|bit| Bit((bits >> bit & 1) as usize)))
    }

    fn shift_left(self, bits: u32) -> Self {
        Self(from_fn(|bit| bit.checked_sub(bits as usize).map_or(Bit::ZERO, |from| self.0[from])))
    }

    fn shift_right(self, bits: u32) -> Self {
        Self(from_fn(|bit| self.0.get(bit + bits as usize).copied().unwrap_or(Bit::ZERO)))
    }
}

impl Row for Word<8> {
    fn or(self, other: Self) -> Self {
        self | other
    }

    fn without(self, other: Self) -> Self {
        self & !other
    }

    fn constant(self, columns: u8) -> Self {
        Cells::constant(columns.into())
    }

    fn spread<const LAST: u8>(self) -> Self {
        let beyond = self.without(Row::constant(self, 0xff >> (7 - LAST)));
        assert!(beyond.any().is_false(), "a row is too wide for its table");
        self.shift_left(1) | self | self.shift_right(1)
    }
}

/// The board with the fewest walls on which the two differ, if there is one.
fn difference(code: &Bdd, rules: &Bdd) -> Option<Board> {
    let cells = code.xor(rules).most_negative_valuation()?;
    let walls = (0..64).filter(|&bit| cells.value(BddVariable::from_index(reorder(bit))));
    Some(Board::from_bits(walls.map(|bit| 1 << bit).sum()))
}

#[track_caller]
fn assert_proved(claim: &str, code: &Bdd, rules: &Bdd) {
    if let Some(board) = difference(code, rules) {
        panic!("{claim} differs from the rules on {board:?}");
    }
}

fn unknown_rows() -> [Word<8>; 8] {
    from_fn(|row| Word::unknown(8 * row))
}

#[test]
fn the_flood_gives_the_right_verdict_on_every_board() {
    let survivors = Flood::start(Word::<64>::unknown(0)).survivors();
    assert_proved("the flood's verdict", &survivors.any(), &Rules::new().escapable());
}

#[test]
fn the_flood_gives_the_right_seconds_on_every_board() {
    let mut flood = Flood::start(Word::<64>::unknown(0));
    for second in 0..=Board::MAX_SECONDS {
        let at_goal = flood.reach.0[Cell::GOAL.index() as usize].boards();
        assert_proved(
            &format!("the flood at second {second}"),
            &at_goal,
            &Rules::new().escapable_within(second),
        );
        flood = flood.tick();
    }
}

#[test]
fn the_kernel_gives_the_right_verdict_on_every_board() {
    assert_proved(
        "the kernel's verdict",
        &climb::escapes(unknown_rows()).any(),
        &Rules::new().escapable(),
    );
}

#[test]
fn the_kernel_gives_the_right_seconds_on_every_board() {
    for (within, limit) in
        climb::escapes_within(unknown_rows()).into_iter().zip(Board::MIN_SECONDS..)
    {
        assert_proved(
            &format!("the kernel within {limit} seconds"),
            &within.any(),
            &Rules::new().escapable_within(limit),
        );
    }
}

#[test]
fn every_escape_takes_from_7_to_14_seconds_and_42_cells_decide() {
    let rules = Rules::new();
    assert_proved(
        "too fast",
        &rules.constant(false),
        &rules.escapable_within(Board::MIN_SECONDS - 1),
    );
    assert_proved(
        "the longest time",
        &rules.escapable_within(Board::MAX_SECONDS),
        &rules.escapable(),
    );
    assert_eq!(rules.escapable().support_set().len(), 42);
}

/// The flood's second, but with no move down and to the left: wrong on about one random board in
/// 18,000.
fn wrong_tick<C: Cells>(Flood { reach, walls }: Flood<C>) -> Flood<C> {
    let east = reach.shift_left(1) & C::constant(!0x0101_0101_0101_0101);
    let west = reach.shift_right(1) & C::constant(!0x8080_8080_8080_8080);
    let row = west | reach | east;
    let moved = (row.shift_right(8) | row | (reach | east).shift_left(8)) & !walls;
    Flood { reach: moved & !walls.fall(), walls: walls.fall() }
}

fn wrong_survivors<C: Cells>(walls: C) -> C {
    (0..LAST_FALL).fold(Flood::start(walls), |flood, _| wrong_tick(flood)).reach
}

#[test]
fn the_proof_refutes_a_wrong_step_with_a_board_that_it_really_gets_wrong() {
    let board =
        difference(&wrong_survivors(Word::<64>::unknown(0)).any(), &Rules::new().escapable())
            .unwrap();
    assert!(reference::bfs(board), "{board:?}");
    assert_eq!(wrong_survivors(board.walls()), Bitboard::EMPTY, "{board:?}");
}

#[test]
#[should_panic(expected = "too hopeful differs from the rules on \n........\n")]
fn a_failed_proof_prints_the_board() {
    assert_proved("too hopeful", &Rules::new().constant(true), &Rules::new().escapable());
}

/// So a solver that is right on every corridor, and that no missing wall can harm, never calls an
/// escapable board trapped.
#[test]
fn every_escapable_board_is_a_corridor_with_some_walls_missing() {
    let rules = Rules::new();
    let mut parts: Vec<Bdd> =
        corridors().iter().map(|corridor| rules.all_free(!corridor.bits())).collect();
    while parts.len() > 1 {
        parts = parts.chunks(2).map(|pair| pair[0].or(&pair[pair.len() - 1])).collect();
    }
    assert_proved("the union of the corridors", &parts[0], &rules.escapable());
}
