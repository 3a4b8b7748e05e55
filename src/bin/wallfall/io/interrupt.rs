//! Tidies up on Ctrl-C. The handler needs a thread, so it is installed only on first use.

use std::collections::BTreeMap;
use std::sync::{Mutex, MutexGuard, Once, PoisonError, RwLock};

type Actions = BTreeMap<u64, Box<dyn Fn() + Send>>;

static ACTIONS: Mutex<Actions> = Mutex::new(BTreeMap::new());
static GATE: RwLock<()> = RwLock::new(());

/// Keeps an action registered until it is dropped.
#[must_use]
pub struct Cleanup(u64);

/// Runs `action` before the process ends on Ctrl-C, or on a request to terminate.
pub fn clean_up(action: impl Fn() + Send + 'static) -> Cleanup {
    install();
    let mut actions = actions();
    let key = actions.last_key_value().map_or(0, |(last, _)| last + 1);
    actions.insert(key, Box::new(action));
    Cleanup(key)
}

/// Holds Ctrl-C back until the guard is dropped, for starting something and registering its
/// clean-up in one step.
#[cfg(unix)]
pub fn postpone() -> impl Sized {
    install();
    GATE.read()
}

fn install() {
    static INSTALL: Once = Once::new();
    // Without a handler the signal still ends the process, only less tidily.
    INSTALL.call_once(|| _ = listen());
}

#[cfg(unix)]
fn listen() -> std::io::Result<()> {
    use signal_hook::consts::{SIGHUP, SIGINT, SIGQUIT, SIGTERM};

    // `nohup` has us ignore hang-ups, and a handler would undo that. Only Linux can say so safely.
    let status = std::fs::read_to_string("/proc/self/status").unwrap_or_default();
    let ignored = status
        .lines()
        .find_map(|line| u64::from_str_radix(line.strip_prefix("SigIgn:")?.trim(), 16).ok());
    let hang_up = ignored.is_none_or(|ignored| ignored >> (SIGHUP - 1) & 1 == 0).then_some(SIGHUP);
    let mut signals =
        signal_hook::iterator::Signals::new([SIGINT, SIGQUIT, SIGTERM].into_iter().chain(hang_up))?;
    std::thread::Builder::new().spawn(move || signals.forever().for_each(tidy_and_exit)).map(drop)
}

#[cfg(not(unix))]
fn listen() -> Result<(), ctrlc::Error> {
    const SIGINT: i32 = 2;
    ctrlc::set_handler(|| tidy_and_exit(SIGINT))
}

/// Exits with what a shell reports for a command that `signal` ended.
fn tidy_and_exit(signal: i32) {
    let (_gate, actions) = (GATE.write(), actions());
    actions.values().rev().for_each(|action| action());
    std::process::exit(128 + signal);
}

impl Drop for Cleanup {
    fn drop(&mut self) {
        actions().remove(&self.0);
    }
}

fn actions() -> MutexGuard<'static, Actions> {
    ACTIONS.lock().unwrap_or_else(PoisonError::into_inner)
}
