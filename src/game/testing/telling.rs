//! Picks the boards that between them cover every [`Feature`], those that cover most first.

use std::collections::{HashMap, HashSet};

use super::corridor::{barricade, corridors, one_more_wall};
use super::feature::Feature;
use super::shrink;
use crate::base::cover::cover;
use crate::{Bitboard, Board, Cell};

/// About 800 boards that catch solvers which random boards would not, the likeliest first.
///
/// They are derived from the rules, not from a list of mistakes. First come boards whose every
/// escape needs a given move, second or cell; boards of every escape time; and trapped boards that
/// one broken rule or one missing wall would open. The rest are all the other boards that one more
/// wall would trap: a solver that merely forbids some legal step is wrong on one of these, if it is
/// wrong anywhere. The start is free on all, and with `free_goal` the goal too.
///
/// The list is the same on every run, but may improve between releases.
#[must_use]
pub fn telling_boards(free_goal: bool) -> Vec<Board> {
    let may_be_wall = if free_goal { !Bitboard::from(Cell::GOAL) } else { !Bitboard::EMPTY };
    let allowed = |board: Board| Board::from(board.walls() & may_be_wall);
    let corridors: Vec<Board> = corridors().into_iter().map(allowed).collect();
    let near_misses = corridors.iter().flat_map(|&corridor| one_more_wall(corridor)).map(allowed);
    let barricades: HashMap<Board, Board> = near_misses
        .filter(|board| !board.is_escapable())
        .map(|dense| (barricade(dense), dense))
        .collect();
    let mut sparse: Vec<u64> = barricades.keys().map(|board| board.bits()).collect();
    sparse.sort_unstable();
    let border: Vec<Board> =
        corridors.iter().copied().chain(sparse.into_iter().map(Board::from_bits)).collect();
    let core = cover(border.iter().copied().map(Feature::all_of), |feature| feature.weight());
    let core: Vec<Board> = core.into_iter().map(|index| border[index]).collect();

    // Corridors are dense and barricades sparse. Some mistakes show only the other way round.
    let twin = |&board: &Board| match barricades.get(&board) {
        Some(&dense) => dense,
        None => shrink(board, |fewer| fewer.seconds() == board.seconds()),
    };
    let extremes = [Board::default(), allowed((!Bitboard::from(Cell::START)).into())];
    let all = extremes
        .into_iter()
        .chain(core.iter().copied())
        .chain(core.iter().map(twin))
        .chain(corridors);
    let mut seen = HashSet::new();
    all.filter(|&board| seen.insert(board)).collect()
}
