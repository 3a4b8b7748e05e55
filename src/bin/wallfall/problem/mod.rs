//! What `stress`, `suite` and `bench` must know of a problem. All else is the same for boards and
//! for grids.

mod boards;
pub mod like;

use std::hash::Hash;
use std::path::Path;

use anyhow::Result;
pub use boards::Boards;

use crate::grid::review::Review;

/// How far a sum of floats may be from the right one, as a share of that or of 1.
const TOLERANCE: f64 = 1e-6;

pub trait Problem: Sync {
    /// One question for the program.
    type Case: Clone + Eq + Hash + Send + Sync;

    /// What a report calls a case.
    const NOUN: &str;
    /// What stands over the case that failed.
    const HEADING: &str;
    /// What a report calls the [targeted](Self::targeted) cases.
    const TARGETED: &str;
    /// How many cases a run gets with `--batch`.
    const BATCH: u64;

    /// Cases made to expose mistakes, to try before random ones.
    fn targeted(&self) -> Vec<Self::Case>;
    fn random(&self, seed: u64, index: u64) -> Self::Case;
    /// The cases of a saved input that the problem allows.
    fn load(&self, path: &Path) -> Result<Vec<Self::Case>>;
    fn shrink(&self, case: Self::Case, fails: impl FnMut(&Self::Case) -> bool) -> Self::Case;

    /// What the program is sent. Without `--batch` there is one case.
    fn input(&self, cases: &[Self::Case]) -> Vec<u8>;
    /// The right output for one case, with its line end.
    fn answer(&self, case: &Self::Case) -> Result<String>;
    /// Where several answers are right, those for each case that are most like `output`.
    fn review(&self, _cases: &[Self::Case], _output: &str) -> Result<Option<Vec<Review>>> {
        Ok(None)
    }
    /// As much of an output for one case as a [mistake](Self::mistakes) predicts.
    fn gist(&self, _case: &Self::Case, output: &str) -> String {
        normalized(output)
    }
    /// The arguments with which wallfall itself solves an input.
    fn own_arguments(&self) -> Vec<String>;
    /// The flags to try if the program of `--against` fails on an input.
    fn advice_on_inputs(&self) -> Option<String> {
        None
    }
    fn mistakes(&self) -> Vec<Model<'_, Self::Case>>;

    /// A few words that tell one case from others.
    fn label(&self, case: &Self::Case) -> String;
    /// The key and the value that stand for a failed input in `--json`.
    fn json_field(&self, cases: &[Self::Case]) -> (&'static str, String);
    /// A sentence on how far a case has shrunk.
    fn shrinking(&self, original: &Self::Case, shrunk: &Self::Case) -> String;
    /// The case drawn with its solution, if that would help.
    fn picture(&self, case: &Self::Case) -> Option<String>;
    /// A paragraph on what the `wrong` answer, among `all`, says of the program or of the flags.
    fn advice(&self, wrong: &Answer<Self::Case>, all: &[Answer<Self::Case>]) -> Option<String>;
}

/// A solver with a known mistake.
pub struct Model<'a, C> {
    /// Words that complete "a solver that ...".
    pub description: String,
    pub output: Box<dyn Fn(&C) -> String + Send + 'a>,
}

/// What the program made of one case by itself. Outputs are [gists](Problem::gist).
#[derive(Clone)]
pub struct Answer<C> {
    pub case: C,
    pub expected: String,
    /// `None` if it crashed or was stopped.
    pub output: Option<String>,
}

impl<C> Answer<C> {
    pub fn is_right(&self) -> bool {
        self.output.as_ref() == Some(&self.expected)
    }
}

/// What an output is judged by. Blanks and line ends only keep the tokens apart.
pub fn tokens(output: &[u8]) -> impl Iterator<Item = &[u8]> {
    output.split(u8::is_ascii_whitespace).filter(|token| !token.is_empty())
}

/// The [`tokens`], one blank apart.
pub fn normalized(output: impl AsRef<[u8]>) -> String {
    tokens(output.as_ref()).map(String::from_utf8_lossy).collect::<Vec<_>>().join(" ")
}

/// Whether two outputs have the same tokens, but for the rounding of numbers.
pub fn are_close(right: &str, other: &str) -> bool {
    let is_close = |(right, other): (&str, &str)| match (right.parse::<f64>(), other.parse::<f64>())
    {
        (Ok(right), Ok(other)) => (right - other).abs() <= TOLERANCE * right.abs().max(1.0),
        _ => right == other,
    };
    let (right, other) = (right.split_whitespace(), other.split_whitespace());
    right.clone().count() == other.clone().count() && right.zip(other).all(is_close)
}
