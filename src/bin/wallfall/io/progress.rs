//! A progress bar on stderr, for long work and only on a terminal.

use std::io::{self, IsTerminal};
use std::time::{Duration, Instant};

use indicatif::{ProgressBar, ProgressDrawTarget, ProgressFinish, ProgressStyle};

use super::output::Output;

/// Work that ends sooner than this shows nothing.
const PATIENCE: Duration = Duration::from_secs(1);

pub struct Progress {
    /// `None` when nobody would see it.
    started: Option<Instant>,
    template: &'static str,
    done: u64,
    total: Option<u64>,
    bar: Option<ProgressBar>,
}

impl Progress {
    pub fn of_bytes(total: Option<u64>, output: &Output) -> Self {
        let template = match total {
            Some(_) => "{wide_bar} {bytes} of {total_bytes}, {eta} left",
            None => "{spinner} {bytes} read, {bytes_per_sec}",
        };
        // Answers that scroll past, or a person's own typing, would tear the bar.
        let typed = || total.is_none() && io::stdin().is_terminal();
        Self::new(template, total, || output.scrolls() || typed())
    }

    /// `output` is where answers go meanwhile, if anywhere.
    pub fn of_items(total: u64, output: Option<&Output>) -> Self {
        let template = "{wide_bar} {human_pos} of {human_len}, {eta} left";
        Self::new(template, Some(total), || output.is_some_and(Output::scrolls))
    }

    fn new(template: &'static str, total: Option<u64>, in_the_way: impl FnOnce() -> bool) -> Self {
        let started = (io::stderr().is_terminal() && !in_the_way()).then(Instant::now);
        Self { started, template, done: 0, total, bar: None }
    }

    pub fn advance(&mut self, amount: u64) {
        self.done += amount;
        if let Some(bar) = &self.bar {
            bar.set_position(self.done);
        } else if let Some(elapsed) =
            self.started.map(|started| started.elapsed()).filter(|&elapsed| elapsed > PATIENCE)
        {
            let style = ProgressStyle::with_template(self.template).expect("the template is valid");
            let bar = ProgressBar::with_draw_target(self.total, ProgressDrawTarget::stderr());
            let bar = bar
                .with_style(style)
                .with_finish(ProgressFinish::AndClear)
                .with_position(self.done);
            bar.reset_eta();
            self.bar = Some(bar.with_elapsed(elapsed));
        }
    }

    /// Hides the bar while `print` writes to stderr.
    pub fn set_aside(&self, print: impl FnOnce()) {
        match &self.bar {
            Some(bar) => bar.suspend(print),
            None => print(),
        }
    }
}
