//! Failures kept as `hack-NNN.in` and `hack-NNN.out`, as `oj test` reads them.

use std::fs;
use std::io::ErrorKind;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};

use crate::case;
use crate::problem::Problem;

/// The saved cases, in the order of their files' names. Makes the folder if there is none.
pub fn load<P: Problem>(dir: &Path, problem: &P) -> Result<Vec<P::Case>> {
    fs::create_dir_all(dir).with_context(|| format!("cannot make {}", dir.display()))?;
    let mut cases = Vec::new();
    for path in inputs(dir)? {
        cases.extend(problem.load(&path)?);
    }
    Ok(cases)
}

/// Saves a failure under the first free number, unless it is there already. Returns its input file.
pub fn store(dir: &Path, input: &[u8], answers: &str) -> Result<PathBuf> {
    if let Some(same) =
        inputs(dir)?.into_iter().find(|path| fs::read(path).is_ok_and(|old| old == input))
    {
        return Ok(same);
    }
    let mut number = 0;
    loop {
        number += 1;
        let path = dir.join(format!("hack-{number:03}.in"));
        match case::create([(&path, input), (&path.with_extension("out"), answers.as_bytes())]) {
            Err(error) if error.kind() == ErrorKind::AlreadyExists => {}
            outcome => {
                return outcome
                    .with_context(|| format!("cannot save {}", path.display()))
                    .map(|()| path);
            }
        }
    }
}

fn inputs(dir: &Path) -> Result<Vec<PathBuf>> {
    let entries = fs::read_dir(dir).and_then(Iterator::collect::<Result<Vec<_>, _>>);
    let entries = entries.with_context(|| format!("cannot read {}", dir.display()))?;
    let is_saved = |name: &str| name.starts_with("hack-") && name.ends_with(".in");
    let mut paths: Vec<PathBuf> = entries
        .iter()
        .filter(|entry| is_saved(&entry.file_name().to_string_lossy()))
        .map(fs::DirEntry::path)
        .collect();
    paths.sort();
    Ok(paths)
}
