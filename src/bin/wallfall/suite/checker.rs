//! A script that accepts any best route, in the way that each judge calls one.

use std::fs::File;
use std::io::Write;
use std::path::Path;

use anyhow::{Context, Result};

use super::FileNames;
use crate::problem::Problem;
use crate::problem::like::Grids;

pub fn script(grids: &Grids, layout: FileNames) -> Result<String> {
    let own = std::env::current_exe().context("cannot find wallfall itself")?;
    let own = shell_words::quote(own.to_str().unwrap_or("wallfall"));
    let check = format!("\"$wallfall\" {} --check-route", shell_words::join(grids.own_arguments()));
    let (usage, call) = match layout {
        FileNames::Oj => (
            "check INPUT OUTPUT [ANSWER]. It exits with 0 if OUTPUT is right.",
            format!("exec {check} \"$2\" -- \"$1\""),
        ),
        FileNames::Kattis => (
            "check INPUT ANSWER FEEDBACK_DIR < OUTPUT. It exits with 42 if OUTPUT is right, or 43.",
            format!(
                "\"$wallfall\" --version > /dev/null || exit\n\
                 {check} - -- \"$1\" > \"$3/judgemessage.txt\" 2>&1 && exit 42\n\
                 exit 43"
            ),
        ),
    };
    Ok(format!(
        "#!/bin/sh\n\
         # Accepts any best route.\n\
         # Usage: {usage}\n\
         wallfall={own}\n\
         [ -x \"$wallfall\" ] || wallfall=wallfall\n\
         {call}\n"
    ))
}

/// It never overwrites.
pub fn create(path: &Path, script: &str) -> Result<()> {
    let mut options = File::options();
    #[cfg(unix)]
    std::os::unix::fs::OpenOptionsExt::mode(&mut options, 0o777);
    let file = options.write(true).create_new(true).open(path);
    let written = file.and_then(|mut file| file.write_all(script.as_bytes()));
    written.with_context(|| format!("cannot write {}", path.display()))
}
