//! What `stress` tells the user. Times stand apart, so that one seed always gives one report.

use std::fmt::Write;
use std::path::PathBuf;
use std::time::Duration;

use clap::builder::styling::{AnsiColor, Style};
use indicatif::HumanCount;

use super::diagnose::{Diagnosis, Score};
use super::plan::Plan;
use super::reduce::Reduced;
use super::search::Timing;
use crate::io::report::{BOLD, printable};
use crate::problem::Problem;
use crate::runner::excerpt;
use crate::runner::judge::{Judge, Trial};
use crate::runner::program::Fault;

const PASSED: Style = AnsiColor::Green.on_default().bold();
const FAILED: Style = AnsiColor::Red.on_default().bold();

/// In bytes. A longer input is too much for a command line.
const MAX_REPLAYED: usize = 1500;
/// Of mistakes that fit equally well.
const MAX_NAMED: usize = 3;

pub struct Report<'a, P: Problem> {
    pub judge: &'a Judge<'a, P>,
    pub plan: &'a Plan<'a, P>,
    /// How many cases were answered rightly before the first failure, or in all.
    pub tried: u64,
    pub result: Result<Timing<P::Case>, Finding<P::Case>>,
}

pub struct Finding<C> {
    pub reduced: Reduced<C>,
    pub diagnosis: Option<Diagnosis>,
    pub saved_as: Option<PathBuf>,
}

impl<P: Problem> Report<'_, P> {
    pub fn json(&self) -> String {
        let (passed, tried, seed) = (self.result.is_ok(), self.tried, self.plan.seed);
        let rest = match &self.result {
            Ok(Timing { time, own_time, slowest: (_, slowest) }) => {
                let each = |time: Duration| format!("{:.9}", time.as_secs_f64() / tried as f64);
                format!(
                    r#""seconds_each":{},"wallfall_seconds_each":{},"slowest_seconds":{:.9},"slowest_input":{}"#,
                    each(*time),
                    own_time.map_or("null".into(), each),
                    slowest.run.time.as_secs_f64(),
                    json_string(&String::from_utf8_lossy(&slowest.input)),
                )
            }
            Err(Finding { reduced: Reduced { fault, trial, flaky, .. }, .. }) => {
                let (key, value) = self.judge.problem.json_field(&trial.cases);
                format!(
                    r#""kind":"{}","{key}":{},"flaky":{flaky}"#,
                    fault.name(),
                    json_string(&value)
                )
            }
        };
        format!("{{\"passed\":{passed},\"tried\":{tried},\"seed\":{seed},{rest}}}\n")
    }

    /// Nothing, after a failure.
    pub fn times(&self) -> String {
        let Ok(Timing { time, own_time, slowest: (first, slowest) }) = &self.result else {
            return String::new();
        };
        let each = |time: &Duration| time.div_f64(self.tried as f64);
        let mut text = format!(
            "{BOLD}Time for each {}:{BOLD:#} {:.2?}, including start-up",
            P::NOUN,
            each(time)
        );
        if let Some(own_time) = own_time {
            _ = write!(text, "; wallfall takes {:.2?} on the same input", each(own_time));
        }
        let (noun, number) = (P::NOUN, HumanCount(first + 1));
        let which = match slowest.cases.as_slice() {
            [case] => format!("{noun} {number} ({})", self.judge.problem.label(case)),
            cases => format!("{noun}s {number} to {}", HumanCount(first + cases.len() as u64)),
        };
        format!("{text}.\n{BOLD}Slowest:{BOLD:#} {:.2?}, on {which}.\n", slowest.run.time)
    }

    pub fn text(&self) -> String {
        let kinds = self.plan.breakdown(self.tried + u64::from(self.result.is_err()));
        let kinds: Vec<String> =
            kinds.iter().map(|&(count, kind)| format!("{} {kind}", HumanCount(count))).collect();
        let tried = format!("({}s tried: {}; seed {})", P::NOUN, kinds.join(", "), self.plan.seed);
        let Err(finding @ Finding { reduced, saved_as, .. }) = &self.result else {
            return format!("{PASSED}Passed:{PASSED:#} every answer was right {tried}.\n");
        };
        let Reduced { fault, trial, .. } = reduced;
        let (title, number) = (fault.title(&trial.run), HumanCount(self.tried + 1));
        let mut heading = format!("{FAILED}{title}{FAILED:#} on {} {number} {tried}.", P::NOUN);
        let ignores_input = self.ignores_input(finding);
        _ = write!(
            heading,
            "\n{}",
            ignores_input.clone().unwrap_or_else(|| self.shrinking(reduced))
        );

        let mut parts = vec![heading, self.exchange(trial).trim_end().into()];
        if ignores_input.is_none() {
            parts.extend(trial.objection.clone().filter(|_| *fault == Fault::Wrong));
            // Any other failure has nothing to do with the route, and a picture would bury it.
            // The program of --against may play by other rules than the picture's.
            let helps = *fault == Fault::Wrong && self.judge.reference.is_none();
            let picture = helps.then(|| self.judge.problem.picture(trial.last_case()));
            parts.extend(picture.flatten().map(|picture| picture.trim_end().into()));
        }
        if let Some(diagnosis) = &finding.diagnosis {
            parts.extend(ignores_input.is_none().then(|| self.mistakes(diagnosis)).flatten());
            // An output that never changes can still be in the wrong format.
            let applies = ignores_input.is_none() || diagnosis.closest.is_empty();
            parts.extend(diagnosis.advice.as_deref().filter(|_| applies).map(printable));
        }
        parts.extend(self.advice_on_flags(reduced));
        parts.extend(saved_as.as_ref().map(|path| {
            format!("Saved, before shrinking, as {}", printable(&path.to_string_lossy()))
        }));
        parts.push(self.replay(trial));
        parts.join("\n\n") + "\n"
    }

    fn ignores_input(
        &self,
        Finding { reduced, diagnosis, .. }: &Finding<P::Case>,
    ) -> Option<String> {
        let diagnosis = diagnosis.as_ref().filter(|diagnosis| diagnosis.is_constant)?;
        (!reduced.trial.run.read_input).then(|| {
            let count = HumanCount(diagnosis.answers as u64);
            format!("It {BOLD}does not read stdin{BOLD:#}, and its output never changed over {count} {}s.", P::NOUN)
        })
    }

    fn shrinking(
        &self,
        Reduced { fault, trial, original, flaky, .. }: &Reduced<P::Case>,
    ) -> String {
        let shrunk = match (flaky, fault) {
            (true, Fault::Timeout) => "The failure is flaky: on the same input it then finished in good time. If the machine is busy, try -j 1.".into(),
            (true, _) => "The program is flaky: on the same input it did not fail like this every time.".into(),
            (false, _) => self.judge.problem.shrinking(original, trial.last_case()),
        };
        match (trial.cases.len(), P::NOUN) {
            (1, _) => shrunk,
            (count, noun) => format!(
                "{shrunk}\nIt fails only as the last of {count} {noun}s in one run: is the count line read, is state kept between {noun}s, or is time short?"
            ),
        }
    }

    /// What went in, and what should have and did come back.
    fn exchange(&self, trial: &Trial<P::Case>) -> String {
        let input = match trial.cases.as_slice() {
            [_] => excerpt::input_block(P::HEADING, &trial.input),
            cases => {
                let alone = self.judge.problem.input(&cases[cases.len() - 1..]);
                excerpt::input_block(&format!("The last {}, as if it were alone", P::NOUN), &alone)
            }
        };
        input
            + &excerpt::output_blocks(&trial.expected, &trial.run.stdout)
            + &excerpt::stderr_block(&trial.run.stderr)
    }

    fn mistakes(&self, diagnosis: &Diagnosis) -> Option<String> {
        let &Diagnosis { answers, wrong, score, is_constant, ref closest, ref advice } = diagnosis;
        let Score { fits, explained, lead } = score;
        let (noun, all) = (P::NOUN, HumanCount(answers as u64));
        let description = printable(&closest[..closest.len().min(MAX_NAMED)].join(", or that "));
        let score = format!(
            "this {noun} and fits {} of its {all} answers, among them {} of the {} wrong ones",
            HumanCount(fits as u64),
            HumanCount(explained as u64),
            HumanCount(wrong as u64)
        );
        let named = if closest.is_empty() {
            advice.is_none().then(|| "No mistake that wallfall knows explains this answer.".into())
        } else if fits == answers {
            Some(format!(
                "On all {all} {noun}s tried, it {BOLD}behaves like a solver that {description}{BOLD:#}."
            ))
        } else if 2 * explained > wrong && lead > 0 {
            Some(format!(
                "The {BOLD}closest known mistake is a solver that {description}{BOLD:#}.\nThat explains {score}."
            ))
        } else {
            Some("No mistake that wallfall knows fits well.".into())
        };
        let constant = is_constant.then(|| format!("Its output never changed over {all} {noun}s."));
        constant.into_iter().chain(named).reduce(|first, second| format!("{first}\n{second}"))
    }

    /// For a failure that may lie in how the program was run.
    fn advice_on_flags(&self, Reduced { fault, trial, .. }: &Reduced<P::Case>) -> Vec<String> {
        let (run, is_first) = (&trial.run, self.tried == 0);
        let mostly_starting =
            self.judge.start_time.is_some_and(|start| 2 * start > run.limits.time);
        let advice = match fault {
            Fault::Crash if run.status.code().is_some() && trial.has_right_output() => Some(
                "Its output is right. If its exit code means nothing, as in old C programs, add --any-exit.",
            ),
            Fault::Timeout if is_first || mostly_starting => Some(
                "It is slow even on its first input. If that is the time it takes to start, raise --timeout.",
            ),
            _ => None,
        };
        let local_file =
            self.judge.program.local_file_of_same_name().filter(|_| is_first).map(|local| {
                format!("The program was found on PATH. Did you mean {}?", printable(&local))
            });
        advice.map(String::from).into_iter().chain(local_file).collect()
    }

    fn replay(&self, trial: &Trial<P::Case>) -> String {
        if trial.input.len() > MAX_REPLAYED {
            return format!(
                "To replay it, run again with --seed {}; with --save DIR the input is kept.",
                self.plan.seed
            );
        }
        let format = printf_format(&String::from_utf8_lossy(&trial.input));
        format!("To replay it:\n  printf '{format}' | {}", self.judge.program.command_line())
    }
}

/// What `printf` prints as `text`, to go between single quotes.
fn printf_format(text: &str) -> String {
    let mut format = String::new();
    for (at, character) in text.char_indices() {
        let character = &text[at..at + character.len_utf8()];
        // A dash in front would be taken for an option.
        let is_safe = !matches!((at, character), (_, "'" | "\\" | "%") | (0, "-"));
        match character {
            "\n" => format += "\\n",
            _ if is_safe && printable(character) == character => format += character,
            _ => character.bytes().for_each(|byte| _ = write!(format, "\\{byte:03o}")),
        }
    }
    format
}

fn json_string(text: &str) -> String {
    serde_json::Value::from(text).to_string()
}
