//! A [`proptest`] strategy for the cases of a domain.

use std::sync::Arc;

use proptest::strategy::{NewTree, Strategy, ValueTree};
use proptest::test_runner::TestRunner;

use super::shrink::SmallerCases;
use super::{Case, Domain};
use crate::base::random::Random;
use crate::base::shrink::Tree;

impl Domain {
    /// [Targeted](Self::targeted) and [random](Self::random) cases, half of each, which shrink as by
    /// [`shrink`](Self::shrink). Needs the `proptest` feature.
    ///
    /// ```
    /// use proptest::prelude::*;
    /// use wallfall::grid::Rules;
    /// use wallfall::grid::testing::Constraints;
    ///
    /// let domain = Constraints::new(Rules::default()).solvable(true).build().unwrap();
    /// proptest!(|(case in domain.strategy())| {
    ///     let direct = case.grid.rows() + case.grid.columns() - 2;
    ///     prop_assert!(domain.distance(&case) >= Some(direct as u32));
    /// });
    /// ```
    pub fn strategy(&self) -> impl Strategy<Value = Case> + Clone + use<> {
        Cases { domain: self.clone(), targeted: self.targeted().into() }
    }
}

#[derive(Clone, Debug)]
struct Cases {
    domain: Domain,
    targeted: Arc<[Case]>,
}

impl Strategy for Cases {
    type Tree = Tree<SmallerCases>;
    type Value = Case;

    fn new_tree(&self, runner: &mut TestRunner) -> NewTree<Self> {
        let seed = proptest::num::u64::ANY.new_tree(runner)?.current();
        let index = Random::new(seed).below(2 * self.targeted.len() as u64 + 1);
        let case = self.targeted.get(index as usize).cloned();
        let case = case.unwrap_or_else(|| self.domain.random(seed, index));
        Ok(Tree::new(SmallerCases::within(self.domain.clone()), case))
    }
}
