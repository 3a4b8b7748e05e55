//! Every count at once.

use super::Filter;
use super::diagram::Diagram;
use super::ranks::Ranks;
use super::rules::Rules;
use crate::Board;

/// How many boards there are for each escape time and number of walls.
///
/// ```
/// let census = wallfall::exact::Census::new(false);
/// assert_eq!(census.count(Some(7), 0), 1);
/// assert_eq!(census.count(None, 2), 1);
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Census {
    /// By number of walls: the boards escapable within each time from the shortest, then all boards.
    cumulative: Vec<[u64; 65]>,
}

impl Census {
    /// Counts the boards whose start is free, and with `free_goal` their goal too.
    #[must_use]
    pub fn new(free_goal: bool) -> Self {
        let rules = Rules::new();
        let free = rules.all_free(Filter::new().free_goal(free_goal).free_cells());
        let within =
            (Board::MIN_SECONDS..=Board::MAX_SECONDS).map(|limit| rules.escapable_within(limit));
        let classes =
            within.chain([rules.constant(true)]).map(|class| Diagram::new(&class.and(&free)));
        Self { cumulative: classes.map(Ranks::count_by_walls).collect() }
    }

    /// The boards with exactly this many walls and these [seconds](Board::seconds), where `None`
    /// means trapped.
    #[must_use]
    pub fn count(&self, seconds: Option<u8>, walls: u8) -> u64 {
        let class = match seconds {
            Some(seconds @ Board::MIN_SECONDS..=Board::MAX_SECONDS) => {
                usize::from(seconds - Board::MIN_SECONDS)
            }
            Some(_) => return 0,
            None => self.cumulative.len() - 1,
        };
        let up_to =
            |class: usize| self.cumulative[class].get(usize::from(walls)).copied().unwrap_or(0);
        up_to(class) - class.checked_sub(1).map_or(0, up_to)
    }
}
