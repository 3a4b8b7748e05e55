//! A [`proptest`] strategy for the cases of a domain, or for levels.

use std::sync::Arc;

use proptest::strategy::{NewTree, Strategy, ValueTree};
use proptest::test_runner::{Reason, TestRunner};

use super::levels::SmallerLevels;
use super::shrink::SmallerCases;
use super::{Case, Domain, Level, Levels};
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
        Mixture { source: self.clone(), targeted: self.targeted().into() }
    }
}

impl Levels {
    /// As [`Domain::strategy`]. Needs the `proptest` feature.
    pub fn strategy(&self) -> impl Strategy<Value = Level> + Clone + use<> {
        Mixture { source: self.clone(), targeted: self.targeted().into() }
    }
}

#[derive(Clone, Debug)]
struct Mixture<S, T> {
    source: S,
    targeted: Arc<[T]>,
}

impl<S, T: Clone> Mixture<S, T> {
    fn pick(&self, runner: &mut TestRunner, random: fn(&S, u64, u64) -> T) -> Result<T, Reason> {
        let seed = proptest::num::u64::ANY.new_tree(runner)?.current();
        let index = Random::new(seed).below(2 * self.targeted.len() as u64 + 1);
        let targeted = self.targeted.get(index as usize).cloned();
        Ok(targeted.unwrap_or_else(|| random(&self.source, seed, index)))
    }
}

impl Strategy for Mixture<Domain, Case> {
    type Tree = Tree<SmallerCases>;
    type Value = Case;

    fn new_tree(&self, runner: &mut TestRunner) -> NewTree<Self> {
        Ok(Tree::new(SmallerCases::within(self.source.clone()), self.pick(runner, Domain::random)?))
    }
}

impl Strategy for Mixture<Levels, Level> {
    type Tree = Tree<SmallerLevels>;
    type Value = Level;

    fn new_tree(&self, runner: &mut TestRunner) -> NewTree<Self> {
        Ok(Tree::new(
            SmallerLevels::within(self.source.clone()),
            self.pick(runner, Levels::random)?,
        ))
    }
}
