//! A board or a search, as text and as SVG.

use std::num::NonZeroUsize;

use pyo3::prelude::*;
use wallfall::Board;
use wallfall::grid::{Query, RulesError};
use wallfall::picture::{BoardPicture, SearchPicture, Subject};

use crate::grids::Block;
use crate::named;
use crate::rules::Rules;
use crate::signals::search_error;

/// The most characters on a side of the text. A larger grid is drawn in blocks of cells.
const MAX_TEXT_SIDE: usize = 100;
/// The most seconds of moving walls in the text.
const MAX_TEXT_FRAMES: usize = 16;

const SUBJECTS: [(Subject, &str); 4] = [
    (Subject::Route, "route"),
    (Subject::Bfs, "bfs"),
    (Subject::Dfs, "dfs"),
    (Subject::Labels, "labels"),
];

#[pyfunction]
pub fn draw_board(walls: u64) -> (String, String) {
    let board = Board::from_bits(walls);
    let picture = BoardPicture::new(board);
    (format!("{board}\n{}", picture.caption()), picture.svg())
}

/// The block has one grid.
#[pyfunction]
pub fn draw_grid(
    py: Python,
    what: &str,
    rules: &Rules,
    block: Block,
) -> PyResult<(String, String)> {
    let (subject, _) = named(&SUBJECTS, |(_, name)| name, what)?;
    block.with_query(|query| py.detach(|| draw(subject, rules, query)).map_err(search_error))
}

fn draw(
    subject: Subject,
    Rules(rules): &Rules,
    query: Query,
) -> Result<(String, String), RulesError> {
    let picture = SearchPicture::new(subject, rules, query)?;
    let side = query.size().rows().max(query.size().columns());
    let block = NonZeroUsize::new(side.div_ceil(MAX_TEXT_SIDE)).unwrap_or(NonZeroUsize::MIN);
    let text = if rules.walls_move() && !rules.falls() {
        let ascii = picture.ascii_frames(block, block, MAX_TEXT_FRAMES)?;
        let omission = ascii.omission.map_or(String::new(), |omission| format!(" ({omission})"));
        ascii.frames.join("\n") + &picture.caption() + &omission
    } else {
        picture.ascii(block, block)?
    };
    Ok((text, picture.svg()?))
}
