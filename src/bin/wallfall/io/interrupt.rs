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

/// Holds Ctrl-C back until the guard is dropped, for a step that must not be left half done, such
/// as starting something and registering its clean-up.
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

    // `nohup` and a script's `&` have us ignore some, and a handler would undo that. Only Linux
    // says which without `unsafe`.
    let status = std::fs::read_to_string("/proc/self/status").unwrap_or_default();
    let ignored = status
        .lines()
        .find_map(|line| u64::from_str_radix(line.strip_prefix("SigIgn:")?.trim(), 16).ok());
    let is_heeded = |signal: &i32| ignored.unwrap_or(0) >> (signal - 1) & 1 == 0;
    let mut heeded = [SIGHUP, SIGINT, SIGQUIT, SIGTERM].into_iter().filter(is_heeded);
    let mut signals = signal_hook::iterator::Signals::new([0; 0])?;
    let handle = signals.handle();
    // The thread comes first: with handlers and no thread, nothing would end the process.
    std::thread::Builder::new().spawn(move || signals.forever().for_each(clean_up_and_die))?;
    heeded.try_for_each(|signal| handle.add_signal(signal))
}

#[cfg(not(unix))]
fn listen() -> Result<(), ctrlc::Error> {
    const SIGINT: i32 = 2;
    ctrlc::set_handler(|| clean_up_and_die(SIGINT))
}

/// A shell stops its loop only if the command died of the signal, so an exit code will not do.
fn clean_up_and_die(signal: i32) {
    let (_gate, actions) = (GATE.write(), actions());
    actions.values().rev().for_each(|action| action());
    #[cfg(unix)]
    let _ = signal_hook::low_level::emulate_default_handler(signal);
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
