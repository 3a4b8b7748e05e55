//! A temporary folder in which to run and time command lines.

use std::fs;
use std::path::Path;
use std::process::{Command, Stdio};

use tempfile::TempDir;

use crate::stopwatch::duel;

pub const WALLFALL: &str = env!("CARGO_BIN_EXE_wallfall");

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
        let mut command = Command::new(if words[0] == "wallfall" { WALLFALL } else { words[0] });
        let search = std::env::var_os("PATH").unwrap_or_default();
        let search = [Path::new(WALLFALL).parent().unwrap().to_owned()]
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
        command.arg(WALLFALL).args(arguments.split(' ')).stdout(Stdio::null());
        let succeeded = command.status().is_ok_and(|status| status.success());
        let kib = fs::read_to_string(self.0.path().join("peak")).ok().filter(|_| succeeded);
        kib.and_then(|kib| kib.trim().parse::<f64>().ok())
            .map_or("needs GNU time".into(), |kib| format!("{:.1}", kib / 1024.0))
    }
}
