//! A temporary folder in which to run and time command lines.

use std::fs;
use std::path::PathBuf;
use std::process::{Command, Stdio};
use std::sync::LazyLock;

use serde_json::Value;
use tempfile::TempDir;

use crate::stopwatch::duel;

/// The command. Cargo builds no other package's program for a bench, so the race asks for it.
pub static WALLFALL: LazyLock<PathBuf> = LazyLock::new(|| {
    let build = "build --release --quiet --bin wallfall --message-format json";
    let mut cargo = Command::new(env!("CARGO"));
    cargo.args(build.split(' ')).current_dir(crate::ROOT).stderr(Stdio::inherit());
    let output = cargo.output().unwrap();
    assert!(output.status.success(), "cargo {build}");
    let messages = serde_json::Deserializer::from_slice(&output.stdout).into_iter::<Value>();
    let command = messages.map(Result::unwrap).find(|built| built["target"]["kind"][0] == "bin");
    command.unwrap()["executable"].as_str().unwrap().into()
});

pub struct Scratch(pub TempDir);

impl Scratch {
    pub fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    /// A command line, with a shell only if it needs one.
    pub fn command(&self, line: &str) -> Command {
        let words: Vec<&str> = if line.contains(['|', '>']) {
            vec!["sh", "-c", line]
        } else {
            line.split(' ').collect()
        };
        let program = if words[0] == "wallfall" { WALLFALL.as_os_str() } else { words[0].as_ref() };
        let mut command = Command::new(program);
        let search = std::env::var_os("PATH").unwrap_or_default();
        let search = [WALLFALL.parent().unwrap().to_owned()]
            .into_iter()
            .chain(std::env::split_paths(&search));
        command.args(&words[1..]).current_dir(&self.0).stderr(Stdio::null());
        if words[0] == "sh" {
            command.env("PATH", std::env::join_paths(search).unwrap());
        }
        command
    }

    pub fn output(&self, line: &str) -> Vec<u8> {
        let output = self.command(line).output().unwrap();
        assert!(output.status.success(), "{line}");
        output.stdout
    }

    fn runner(&self, line: &str) -> impl FnMut() {
        let mut command = self.command(line);
        command.stdout(Stdio::null());
        move || assert!(command.status().unwrap().success())
    }

    pub fn duel(&self, laps: usize, work: &str, ours: &str, theirs: &str) {
        let quoted = |line: &str| format!("`{}`", line.replace('|', "\\|"));
        duel(
            laps,
            1,
            (&format!("{work}: {}", quoted(ours)), &mut self.runner(ours)),
            (&quoted(theirs), &mut self.runner(theirs)),
        );
    }

    /// The most MiB that `wallfall` with these `arguments` has resident.
    pub fn peak_memory(&self, arguments: &str) -> String {
        let mut command = self.command("/usr/bin/time -f %M -o peak");
        command.arg(&*WALLFALL).args(arguments.split(' ')).stdout(Stdio::null());
        let succeeded = command.status().is_ok_and(|status| status.success());
        let kib = fs::read_to_string(self.0.path().join("peak")).ok().filter(|_| succeeded);
        kib.and_then(|kib| kib.trim().parse::<f64>().ok())
            .map_or("needs GNU time".into(), |kib| format!("{:.1}", kib / 1024.0))
    }
}
