//! What comes before the first board.
//!
//! Some lines are harmless in one file and a damaged board in another, such as `ff00ff` or `[]`.
//! Only the first board tells which, so until then their faults are deferred.

use super::Outcome;
use crate::format::InvalidInput;

/// The boards among which a line would be at fault.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Company {
    AnyBoards,
    PrefixedHex,
    BareHex,
}

#[derive(Clone, Debug, Default)]
pub(super) struct Preamble {
    /// Whether anything but blanks has come, after which a number is not a count.
    pub has_text: bool,
    /// `[]` is no boards if it stands alone, and a lost board if others follow.
    pub has_empty_array: bool,
    /// The first fault for each company, in the order of the input.
    deferred: Vec<(Company, Box<InvalidInput>)>,
}

impl Preamble {
    pub fn defer(&mut self, company: Company, fault: Box<InvalidInput>) {
        if self.deferred.iter().all(|&(known, _)| known != company) {
            self.deferred.push((company, fault));
        }
    }

    /// Raises the first fault that holds, now that the kind of `boards` is known.
    #[cold]
    pub fn check(self, boards: Company) -> Outcome {
        let holds =
            |&(company, _): &(Company, _)| company == boards || company == Company::AnyBoards;
        self.deferred.into_iter().find(holds).map_or(Ok(()), |(_, fault)| Err(fault))
    }
}
