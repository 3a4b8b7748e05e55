//! A command to run, and what can be wrong with a run whatever its answers are.

use std::ffi::OsString;
use std::io::ErrorKind;
use std::path::Path;
use std::time::Duration;

use anyhow::{Context, Result, anyhow, ensure};

use super::child::{self, Limits, Run};
use crate::io::report::quoted;
use crate::problem::Problem;

/// In seconds.
const MAX_TIMEOUT: f64 = 86_400.0;

#[derive(Clone)]
pub struct Program {
    /// Never empty.
    pub words: Vec<OsString>,
    /// Whether its exit code counts for nothing.
    pub any_exit: bool,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Fault {
    Wrong,
    Crash,
    Timeout,
    OutputLimit,
}

pub fn parse_timeout(text: &str) -> Result<Duration, String> {
    let seconds = text.parse().ok().filter(|seconds| (0.001..=MAX_TIMEOUT).contains(seconds));
    seconds
        .map(Duration::from_secs_f64)
        .ok_or_else(|| format!("expected seconds from 0.001 to {MAX_TIMEOUT}"))
}

impl Program {
    /// Splits `command` into words, as a shell does.
    pub fn parse(command: &str, any_exit: bool) -> Result<Self> {
        let words = shell_words::split(command)?;
        ensure!(!words.is_empty(), "it needs a command");
        Ok(Self { words: words.into_iter().map(OsString::from).collect(), any_exit })
    }

    /// wallfall as a solver of `problem`, on one thread, as most solvers are.
    pub fn own(problem: &impl Problem) -> Result<Self> {
        let own = std::env::current_exe().context("cannot find wallfall itself")?;
        let arguments = problem.own_arguments().into_iter().chain(["--jobs=1".into()]);
        let words = [own.into()].into_iter().chain(arguments.map(OsString::from));
        Ok(Self { words: words.collect(), any_exit: false })
    }

    pub fn run(&self, input: &[u8], limits: Limits) -> Result<Run> {
        child::run(&self.words, input, limits).map_err(|error| {
            let name = self.words[0].to_string_lossy();
            let hint = match (error.kind(), self.local_file_of_same_name()) {
                (ErrorKind::NotFound, Some(local)) => format!("; did you mean {local}?"),
                (ErrorKind::NotFound, _) if name.contains(' ') => {
                    "; no shell is used, so give each word by itself".into()
                }
                (ErrorKind::PermissionDenied, _) if Path::new(&*name).is_file() => {
                    "; make it executable, or put its interpreter first".into()
                }
                _ => String::new(),
            };
            anyhow!("cannot run {name}: {error}{hint}")
        })
    }

    /// Why `run` has no output to judge, if it has none.
    pub fn fault(&self, run: &Run) -> Option<Fault> {
        match run.status.code() {
            _ if run.timed_out => Some(Fault::Timeout),
            _ if run.stdout.len() > run.limits.stdout => Some(Fault::OutputLimit),
            Some(code) if code == 0 || self.any_exit => None,
            _ => Some(Fault::Crash),
        }
    }

    /// `./name`, if the program is a bare name that a file here has too. It is not the one that runs.
    pub fn local_file_of_same_name(&self) -> Option<String> {
        let name = self.words[0].to_str().filter(|name| !name.contains('/'))?;
        Path::new(name).is_file().then(|| format!("./{name}"))
    }

    /// As a shell would take it.
    pub fn command_line(&self) -> String {
        self.words.iter().map(quoted).collect::<Vec<_>>().join(" ")
    }
}

impl Fault {
    pub fn name(self) -> &'static str {
        match self {
            Self::Wrong => "wrong",
            Self::Crash => "crash",
            Self::Timeout => "timeout",
            Self::OutputLimit => "output-limit",
        }
    }

    pub fn title(self, run: &Run) -> String {
        match self {
            Self::Wrong => "Wrong answer".into(),
            Self::Crash => format!("Crash ({})", run.status),
            Self::Timeout => format!("Timeout ({} s)", run.limits.time.as_secs_f64()),
            Self::OutputLimit => format!("Output limit ({} MiB)", run.limits.stdout >> 20),
        }
    }
}
