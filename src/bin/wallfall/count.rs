//! `wallfall count`: exact numbers of boards.

use anyhow::Result;
use indicatif::HumanCount;
use wallfall::exact::{Census, Filter};
use wallfall::format::Format;
use wallfall::{Board, Verdict};

use crate::flags::{self, Class};
use crate::io::output::print_styled;

const EXAMPLES: &str = "\
Examples:
  wallfall count    # a census by verdict, seconds and walls
  wallfall count --seconds 14
  wallfall count --verdict trapped --walls 4";

const BAR_WIDTH: f64 = 24.0;

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Count {
    /// Only boards with this verdict
    #[arg(long, value_parser = flags::verdict())]
    verdict: Option<Verdict>,
    #[command(flatten)]
    class: Class,
}

impl Count {
    pub fn run(self) -> Result<()> {
        let filter = self.class.filter(Format::Text).verdict(self.verdict);
        print_styled(&if filter == Filter::new() {
            census()
        } else {
            format!("{}\n", filter.count())
        })
    }
}

fn census() -> String {
    let census = Census::new(false);
    let times = || (Board::MIN_SECONDS..=Board::MAX_SECONDS).map(Some);
    let total =
        |seconds: Option<u8>| -> u64 { (0..64).map(|walls| census.count(seconds, walls)).sum() };
    let (escapable, trapped) = (times().map(total).sum::<u64>(), total(None));
    let all = escapable + trapped;

    let mut text = format!("{} boards have a free start.\n", HumanCount(all));
    text += &heading("verdict", "boards", "of all");
    text += &(line("escapable", escapable, all) + &line("trapped", trapped, all));
    text += &heading("seconds", "boards", "of escapable");
    for seconds in times().flatten() {
        text += &line(seconds, total(Some(seconds)), escapable);
    }
    text += &heading("walls", "escapable boards", "of those with as many walls");
    for walls in 0..64 {
        let escapable: u64 = times().map(|seconds| census.count(seconds, walls)).sum();
        if escapable == 0 {
            return text + &line(format_args!("{walls} or more"), 0, 1);
        }
        text += &line(walls, escapable, escapable + census.count(None, walls));
    }
    text
}

fn heading(label: &str, count: &str, share: &str) -> String {
    format!("\n{label:>10} {count:>26}  share {share}\n")
}

fn line(label: impl std::fmt::Display, count: u64, whole: u64) -> String {
    let share = count as f64 / whole as f64;
    let percent = match share {
        0.0 | 0.0001.. => format!("{:.2}%", 100.0 * share),
        _ => "<0.01%".into(),
    };
    let bar = "#".repeat((share * BAR_WIDTH).round() as usize);
    let line = format!(
        "{:>10} {:>26} {percent:>7} {bar}",
        label.to_string(),
        HumanCount(count).to_string()
    );
    format!("{}\n", line.trim_end())
}
