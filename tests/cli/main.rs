//! The command, as a user runs it.
#![cfg(feature = "cli")]

#[cfg(unix)]
mod bench;
#[path = "../common/mod.rs"]
mod common;
#[cfg(unix)]
mod docs;
mod grid;
mod make;
mod output;
mod published;
mod show;
mod solve;
#[cfg(unix)]
mod stress;
mod system;

use std::fs;
use std::path::PathBuf;

use common::command::wallfall;
use common::mixed_walls;
use wallfall::{Board, reference};

/// An escapable board, a trapped one, and one that takes 13 seconds.
const THREE: &str = "0x0002010000000000\n0x0003000000000000\n0x000000000000007f\n";

fn text(walls: &[u64]) -> String {
    walls
        .iter()
        .map(|&walls| format!("{}\n", Board::from_bits(walls)))
        .collect::<Vec<_>>()
        .join("\n")
}

fn verdicts(walls: &[u64]) -> String {
    walls
        .iter()
        .map(|&walls| if reference::dfs(Board::from_bits(walls)) { "1\n" } else { "0\n" })
        .collect()
}

struct Folder(tempfile::TempDir);

impl Folder {
    fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    fn write(&self, name: &str, content: impl AsRef<[u8]>) -> &Self {
        fs::write(self.path(name), content).unwrap();
        self
    }

    fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    fn len(&self) -> usize {
        fs::read_dir(&self.0).unwrap().count()
    }

    /// The command, run in this folder.
    fn wallfall(&self, arguments: &str) -> common::command::Wallfall {
        wallfall(arguments).with(|command| command.current_dir(&self.0))
    }
}
