//! What a pattern in a program's wrong distances says of it, or of the flags.

use wallfall::grid::testing::Level;

use super::Grids;
use crate::io::report::quoted;
use crate::problem::Answer;

/// A pattern in fewer answers than this may be chance.
const MIN_PATTERN: usize = 5;

impl Grids {
    pub(super) fn advise_on_distances(
        &self,
        wrong: &Answer<Level>,
        all: &[Answer<Level>],
    ) -> Option<String> {
        let (none, output) = (self.gist_of_numbers(&[-1]), wrong.output.as_ref()?);
        let (unsolvable, solvable): (Vec<_>, Vec<_>) =
            all.iter().partition(|answer| self.levels.route(&answer.case).is_none());
        if unsolvable.iter().any(|answer| answer.case == wrong.case) {
            let is_all_right =
                solvable.len() >= MIN_PATTERN && solvable.iter().all(|answer| answer.is_right());
            let is_its_word = unsolvable.iter().all(|answer| answer.output == wrong.output);
            // A solver that is too hopeful is right on some of them.
            let is_always_wrong = unsolvable.iter().all(|answer| !answer.is_right());
            let flag =
                if is_its_word { format!("--none {} or ", quoted(output)) } else { String::new() };
            return (is_all_right && is_always_wrong).then(|| {
                format!("It is wrong only where there is no route. If the problem allows that, add {flag}--solvable.")
            });
        }
        let excess = |answer: &Answer<Level>| {
            let output = answer.output.as_ref().filter(|&output| *output != none)?;
            output.parse::<i64>().ok()?.checked_sub(answer.expected.parse().ok()?)
        };
        let off_by = excess(wrong)?;
        let mut mistaken = solvable.iter().filter(|answer| !answer.is_right());
        if solvable.len() >= MIN_PATTERN
            && solvable.iter().all(|answer| excess(answer) == Some(off_by))
        {
            let plus = off_by.saturating_add(self.task.wording.plus.into());
            Some(format!(
                "Every distance is off by {off_by:+}, as when cells are counted for moves or moves for cells. If it counts as the problem does, give --plus {plus}."
            ))
        } else if mistaken.clone().count() >= MIN_PATTERN
            && mistaken.all(|answer| excess(answer) > Some(0))
        {
            let cause = match self.statement.cells.has_weights() {
                true => "a search does not take the cheapest cell first",
                false => "a search is not breadth-first",
            };
            Some(format!(
                "It finds a route whenever there is one, but some are too long, as when {cause}."
            ))
        } else {
            None
        }
    }
}
