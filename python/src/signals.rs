//! Lets Ctrl-C end a search.
//!
//! Python runs a signal's handler only when its main thread asks. So the engines' calls between rounds
//! ask now and then, if they come on the thread that called.

use std::num::NonZeroUsize;
use std::panic;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::sync::{Mutex, OnceLock};
use std::thread::{self, ThreadId};
use std::time::{Duration, Instant};

use pyo3::exceptions::PyMemoryError;
use pyo3::prelude::*;
use wallfall::grid::{Batch, RulesError, SizeError};

use crate::{detach_if_large, value_error};

/// Taking the GIL from a busy thread can take 5 ms, so it is done no more often than this.
const INTERVAL: Duration = Duration::from_millis(100);

pyo3::create_exception!(
    wallfall._native,
    CellError,
    pyo3::exceptions::PyValueError,
    "A fault in one cell: its grid's place in the block, its row and column, and the fault."
);

struct Signals {
    caller: ThreadId,
    /// `None` until the first check, so that a short search need not read the clock twice.
    next_poll: Mutex<Option<Instant>>,
    raised: OnceLock<PyErr>,
}

impl Signals {
    fn is_raised(&self) -> bool {
        if thread::current().id() == self.caller && self.is_due() {
            self.poll();
        }
        self.raised.get().is_some()
    }

    fn is_due(&self) -> bool {
        let (now, mut next) = (Instant::now(), self.next_poll.lock().expect("one thread takes it"));
        let is_due = next.is_some_and(|next| now >= next);
        if is_due || next.is_none() {
            *next = Some(now + INTERVAL);
        }
        is_due
    }

    fn poll(&self) {
        if let Err(error) = Python::attach(|py| py.check_signals()) {
            self.raised.get_or_init(|| error);
        }
    }

    /// The caller may finish its share long before the others, so it takes none, and only polls.
    fn wait_for<T: Send>(&self, work: &(dyn Fn() -> T + Sync)) -> T {
        thread::scope(|scope| {
            let (running, finished) = mpsc::channel::<()>();
            let worker = thread::Builder::new().spawn_scoped(scope, move || {
                let _running = running;
                work()
            });
            let Ok(worker) = worker else { return work() };
            while finished.recv_timeout(INTERVAL) == Err(RecvTimeoutError::Timeout) {
                self.poll();
            }
            worker.join().unwrap_or_else(|panic| panic::resume_unwind(panic))
        })
    }
}

/// Puts a `question` to a batch of so many `cells`, without the GIL if they are many.
pub fn run(
    py: Python<'_>,
    batch: Batch<'_>,
    cells: usize,
    threads: NonZeroUsize,
    question: &mut (dyn FnMut(&Batch<'_>) -> Result<(), RulesError> + Send),
) -> PyResult<()> {
    let signals = Signals {
        caller: thread::current().id(),
        next_poll: Mutex::new(None),
        raised: OnceLock::new(),
    };
    let is_cancelled = || signals.is_raised();
    let (batch, question) = (batch.threads(threads).cancel_if(&is_cancelled), Mutex::new(question));
    let work = || question.lock().expect("it is asked once")(&batch);
    let outcome = match threads.get() {
        1 => detach_if_large(py, cells, work),
        _ => py.detach(|| signals.wait_for(&work)),
    };
    signals.raised.into_inner().map_or_else(|| outcome.map_err(search_error), Err)
}

pub fn search_error(error: RulesError) -> PyErr {
    match error {
        RulesError::Size(SizeError::OutOfMemory { .. }) => {
            PyMemoryError::new_err(error.to_string())
        }
        RulesError::Cell { grid, cell, fault } => {
            CellError::new_err((grid, cell.row, cell.column, fault.to_string()))
        }
        _ => value_error(error),
    }
}
