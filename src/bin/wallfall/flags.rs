//! Flags and values that several subcommands take.

use std::hash::{BuildHasher, RandomState};
use std::num::NonZeroUsize;

use clap::builder::{PossibleValuesParser, TypedValueParser};
use wallfall::Verdict;
use wallfall::exact::Filter;
use wallfall::format::Format;

use crate::io::report;

/// Far more than any machine can use, and few enough that their buffers fit in memory.
const MAX_THREADS: i64 = 1024;

#[derive(clap::Args, Clone, Copy)]
pub struct Threads {
    /// Use up to N threads [default: one for each core]
    #[arg(short = 'j', long = "jobs", value_name = "N", value_parser = clap::value_parser!(u16).range(1..=MAX_THREADS))]
    jobs: Option<u16>,
}

impl Threads {
    pub fn get(self) -> NonZeroUsize {
        let asked = self.jobs.and_then(|jobs| NonZeroUsize::new(jobs.into()));
        asked.or_else(|| std::thread::available_parallelism().ok()).unwrap_or(NonZeroUsize::MIN)
    }
}

#[derive(clap::Args, Clone, Copy)]
pub struct Seed {
    /// The same seed gives the same boards [default: a fresh one, which is printed]
    #[arg(long, value_name = "S")]
    seed: Option<u64>,
}

impl Seed {
    /// A fresh seed has 48 bits, so that it survives any JSON reader.
    pub fn get(self) -> u64 {
        self.seed.unwrap_or_else(|| RandomState::new().hash_one(()) >> 16)
    }

    /// Tells the user a seed that they did not choose.
    pub fn announce(self, seed: u64) {
        if self.seed.is_none() {
            report::note(format_args!("using --seed {seed}"));
        }
    }
}

// A class of boards, but for its verdict. A doc comment here would become the help of its users.
#[derive(clap::Args, Clone, Copy)]
pub struct Class {
    /// Only boards with exactly K walls
    #[arg(long, value_name = "K")]
    walls: Option<u8>,
    /// Only boards whose fastest escape takes exactly T seconds, from 7 to 14
    #[arg(long, value_name = "T")]
    seconds: Option<u8>,
    /// Only boards with no wall on the goal
    #[arg(long)]
    free_goal: bool,
}

impl Class {
    /// The boards of the class that can be written in `format`.
    pub fn filter(self, format: Format) -> Filter {
        let free_goal = self.free_goal || format == Format::Statues;
        Filter::new().walls(self.walls).seconds(self.seconds).free_goal(free_goal)
    }
}

/// Parses one of `values` by its name.
pub fn one_of<T: Copy + Send + Sync>(
    values: &'static [T],
    name: fn(T) -> &'static str,
) -> impl TypedValueParser<Value = T> {
    PossibleValuesParser::new(values.iter().copied().map(name)).map(move |given| {
        *values.iter().find(|&&value| name(value) == given).expect("clap has checked the name")
    })
}

pub fn format(formats: &'static [Format]) -> impl TypedValueParser<Value = Format> {
    one_of(formats, Format::name)
}

pub fn verdict() -> impl TypedValueParser<Value = Verdict> {
    one_of(&[Verdict::Escapable, Verdict::Trapped], Verdict::name)
}
