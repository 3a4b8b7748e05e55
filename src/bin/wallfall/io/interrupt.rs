//! Tidies up on Ctrl-C. The handler needs a thread, so it is installed only on first use.

use std::collections::BTreeMap;
use std::sync::{Mutex, MutexGuard, Once, PoisonError, RwLock};

/// What a shell reports for a command that Ctrl-C ended.
const INTERRUPTED: i32 = 130;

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
    INSTALL.call_once(|| {
        // Without a handler the signal still ends the process, only less tidily.
        _ = ctrlc::set_handler(|| {
            let (_gate, actions) = (GATE.write(), actions());
            actions.values().rev().for_each(|action| action());
            std::process::exit(INTERRUPTED);
        });
    });
}

impl Drop for Cleanup {
    fn drop(&mut self) {
        actions().remove(&self.0);
    }
}

fn actions() -> MutexGuard<'static, Actions> {
    ACTIONS.lock().unwrap_or_else(PoisonError::into_inner)
}
