//! Greedy shrinking, as in delta debugging: try an edit, and keep it if the test still fails.
//!
//! The loop is turned inside out, so that proptest can drive it as well as a closure can.

use std::collections::HashSet;
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher, Hash};

/// Which edits to try on a value, one pass after another.
pub(crate) trait Passes {
    type Value: Clone + Hash;
    type Edit;

    /// The edits of the next pass, if there is one. Each must still make sense after any of those
    /// before it. `changed` says whether the last pass kept an edit.
    fn next(&mut self, value: &Self::Value, changed: bool) -> Option<Vec<Self::Edit>>;

    /// The smaller value, if it is a valid one.
    fn apply(&self, value: &Self::Value, edit: Self::Edit) -> Option<Self::Value>;
}

pub(crate) struct Shrinker<P: Passes> {
    passes: P,
    smallest: P::Value,
    edits: std::vec::IntoIter<P::Edit>,
    changed: bool,
    /// The hashes of the candidates so far, if none is to come twice.
    tried: Option<HashSet<u64>>,
}

impl<P: Passes> Shrinker<P> {
    pub fn new(passes: P, failing: P::Value) -> Self {
        let edits = Vec::new().into_iter();
        Self { passes, smallest: failing, edits, changed: false, tried: None }
    }

    pub fn without_repeats(self) -> Self {
        Self { tried: Some(HashSet::new()), ..self }
    }

    pub fn run(mut self, mut fails: impl FnMut(&P::Value) -> bool) -> P::Value {
        while let Some(candidate) = self.candidate() {
            if fails(&candidate) {
                self.keep(candidate);
            }
        }
        self.smallest
    }

    fn candidate(&mut self) -> Option<P::Value> {
        loop {
            let Some(edit) = self.edits.next() else {
                let changed = std::mem::take(&mut self.changed);
                self.edits = self.passes.next(&self.smallest, changed)?.into_iter();
                continue;
            };
            let Some(candidate) = self.passes.apply(&self.smallest, edit) else { continue };
            let hash = || BuildHasherDefault::<DefaultHasher>::default().hash_one(&candidate);
            if self.tried.as_mut().is_none_or(|tried| tried.insert(hash())) {
                return Some(candidate);
            }
        }
    }

    fn keep(&mut self, failing: P::Value) {
        (self.smallest, self.changed) = (failing, true);
    }
}

#[cfg(feature = "proptest")]
pub(crate) use tree::Tree;

#[cfg(feature = "proptest")]
mod tree {
    use std::fmt::Debug;

    use proptest::strategy::ValueTree;

    use super::{Passes, Shrinker};

    /// A [`Shrinker`] for proptest, which by default allows only four tests for each case.
    pub(crate) struct Tree<P: Passes> {
        shrinker: Shrinker<P>,
        /// The value under test.
        candidate: Option<P::Value>,
        finished: bool,
    }

    impl<P: Passes> Tree<P> {
        pub fn new(passes: P, value: P::Value) -> Self {
            let shrinker = Shrinker::new(passes, value).without_repeats();
            Self { shrinker, candidate: None, finished: false }
        }

        fn advance(&mut self) {
            self.candidate = if self.finished { None } else { self.shrinker.candidate() };
            self.finished = self.candidate.is_none();
        }
    }

    impl<P: Passes<Value: Debug>> ValueTree for Tree<P> {
        type Value = P::Value;

        fn current(&self) -> P::Value {
            self.candidate.as_ref().unwrap_or(&self.shrinker.smallest).clone()
        }

        fn simplify(&mut self) -> bool {
            if let Some(failing) = self.candidate.take() {
                self.shrinker.keep(failing);
            }
            self.advance();
            !self.finished
        }

        /// Goes straight on to the next candidate. Going back first would spend half the budget on
        /// values that are known to fail.
        fn complicate(&mut self) -> bool {
            let was_testing = self.candidate.is_some();
            if was_testing {
                self.advance();
            }
            was_testing
        }
    }
}
