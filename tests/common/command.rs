//! Runs the command.

use std::ffi::OsStr;
use std::io::Write;
use std::process::{Child, Command, Stdio};

pub struct Wallfall(pub Command);

/// The command with these arguments, separated by spaces.
pub fn wallfall(arguments: &str) -> Wallfall {
    let mut command = Command::new(env!("CARGO_BIN_EXE_wallfall"));
    command.args(arguments.split_whitespace());
    // A backtrace makes each crash of a solver under test slow.
    for variable in ["COLUMNS", "NO_COLOR", "CLICOLOR_FORCE", "RUST_BACKTRACE"] {
        command.env_remove(variable);
    }
    command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
    Wallfall(command)
}

impl Wallfall {
    pub fn args(mut self, arguments: impl IntoIterator<Item: AsRef<OsStr>>) -> Self {
        self.0.args(arguments);
        self
    }

    pub fn with(mut self, change: impl FnOnce(&mut Command) -> &mut Command) -> Self {
        change(&mut self.0);
        self
    }

    pub fn run(self) -> Outcome {
        self.pipe("")
    }

    pub fn pipe(mut self, input: impl AsRef<[u8]>) -> Outcome {
        let mut child = self.0.spawn().unwrap();
        let (stdin, input) = (child.stdin.take(), input.as_ref());
        let output = std::thread::scope(|scope| {
            // The command may rightly stop reading early.
            scope.spawn(move || stdin.map(|mut stdin| stdin.write_all(input)));
            child.wait_with_output().unwrap()
        });
        let stderr = String::from_utf8(output.stderr).unwrap();
        Outcome { code: output.status.code().unwrap(), stdout: output.stdout, stderr }
    }
}

#[derive(Debug, PartialEq)]
pub struct Outcome {
    pub code: i32,
    pub stdout: Vec<u8>,
    pub stderr: String,
}

impl Outcome {
    /// Stdout, of a run that gave its answer.
    #[track_caller]
    pub fn bytes(self) -> Vec<u8> {
        assert!(self.code < 2, "{}", self.stderr);
        self.stdout
    }

    #[track_caller]
    pub fn text(self) -> String {
        String::from_utf8(self.bytes()).unwrap()
    }

    /// Returns whatever was written to stdout first.
    #[track_caller]
    pub fn assert_refused(self, message: &str) -> Vec<u8> {
        assert!(
            self.code == 2 && self.stderr.contains(message),
            "exit {}: {}",
            self.code,
            self.stderr
        );
        self.stdout
    }
}

pub fn signal(child: &Child, name: &str) {
    assert!(
        Command::new("sh")
            .args(["-c", &format!("kill -{name} {}", child.id())])
            .status()
            .unwrap()
            .success()
    );
}
