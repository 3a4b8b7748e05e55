//! The 8x8 game as a problem.

use std::path::Path;

use anyhow::Result;
use wallfall::format::ReadOptions;
use wallfall::picture::BoardPicture;
use wallfall::testing::{self, Mistake};
use wallfall::{Bitboard, Board, Cell};

use super::{Answer, Model, Problem};
use crate::case::BoardFormat;
use crate::io::input::Input;
use crate::io::{report, terminal};
use crate::picture::side_by_side;

pub struct Boards {
    pub format: BoardFormat,
    pub batch: bool,
}

impl Boards {
    fn must_be_free(&self) -> Bitboard {
        let goal = self.format.needs_free_goal().then_some(Cell::GOAL);
        [Cell::START].into_iter().chain(goal).collect()
    }

    fn verdict(&self, answer: &Answer<Board>) -> Option<bool> {
        let says = |&escapes: &bool| answer.output.as_deref() == Some(self.format.answer(escapes));
        [false, true].into_iter().find(says)
    }
}

impl Problem for Boards {
    type Case = Board;

    const NOUN: &str = "board";
    const HEADING: &str = "Board";
    const TARGETED: &str = "telling";
    /// Enough to make starting the program cheap, and few enough for a slow one to finish in time.
    const BATCH: u64 = 4000;

    fn targeted(&self) -> Vec<Board> {
        testing::telling_boards(self.format.needs_free_goal())
    }

    fn random(&self, seed: u64, index: u64) -> Board {
        (testing::random_board(seed, index).walls() & !self.must_be_free()).into()
    }

    fn load(&self, path: &Path) -> Result<Vec<Board>> {
        let (input, mut boards) = (Input::new(Some(path), ""), Vec::new());
        for board in input.open_boards(ReadOptions::new())? {
            let board = board.map_err(|error| input.blame(error))?;
            if (board.walls() & self.must_be_free()).is_empty() {
                boards.push(board);
            } else {
                report::note(format_args!(
                    "{}: skipped a board with a wall on a corner that must be free",
                    input.name()
                ));
            }
        }
        Ok(boards)
    }

    fn shrink(&self, board: Board, mut fails: impl FnMut(&Board) -> bool) -> Board {
        testing::shrink(board, |board| fails(&board))
    }

    fn input(&self, boards: &[Board]) -> Vec<u8> {
        let count = if self.batch { format!("{}\n", boards.len()) } else { String::new() };
        [count.into_bytes(), self.format.rows(boards)].concat()
    }

    fn answer(&self, &board: &Board) -> Result<String> {
        Ok(self.format.answer_line(board))
    }

    fn own_arguments(&self) -> Vec<String> {
        vec!["solve".into()]
    }

    fn mistakes(&self) -> Vec<Model<'_, Board>> {
        let model = |mistake: &'static Mistake| Model {
            description: mistake.description().into(),
            output: Box::new(move |&board: &Board| {
                self.format.answer(board.is_escapable() != mistake.errs_on(board)).into()
            }),
        };
        Mistake::ALL.iter().map(model).collect()
    }

    fn label(&self, board: &Board) -> String {
        format!("{:#018x}", board.bits())
    }

    fn json_field(&self, boards: &[Board]) -> (&'static str, String) {
        ("board", self.label(&boards[boards.len() - 1]))
    }

    fn shrinking(&self, original: &Board, shrunk: &Board) -> String {
        match (original.walls().len(), shrunk.walls().len()) {
            (_, 0) => "It fails on the empty board.".into(),
            (before, after) if before == after => "No single wall can be removed.".into(),
            (before, after) => {
                format!("Shrunk from {before} walls to {after}; no single wall can be removed.")
            }
        }
    }

    fn picture(&self, &board: &Board) -> Option<String> {
        Some(side_by_side(&BoardPicture::new(board), terminal::width()))
    }

    fn advice(&self, wrong: &Answer<Board>, all: &[Answer<Board>]) -> Option<String> {
        match (self.verdict(wrong), wrong.output.as_deref()?) {
            (None, "WIN" | "LOSE") => {
                Some("It answers as on Codeforces: add --format statues.".into())
            }
            (None, "0" | "1") => Some("It answers 1 or 0: leave out --format statues.".into()),
            (Some(true), _) => {
                let verdicts =
                    all.iter().filter_map(|answer| Some((answer.case, self.verdict(answer)?)));
                let step = testing::illegal_step(wrong.case, verdicts)?;
                Some(format!("One illegal step would explain its escape: {step}."))
            }
            _ => None,
        }
    }
}
