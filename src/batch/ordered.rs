//! Numbered jobs done on many threads and handed over in order, in bounded memory.
//!
//! No thread is set aside to collect. A worker leaves its finished job on a shelf, and whoever
//! finds the next job in order there delivers it, and any that follow. So nobody waits for a turn,
//! and each worker gets back its own buffers, still warm in its own cache.

use std::collections::BTreeMap;
use std::num::NonZeroUsize;
use std::sync::{Condvar, Mutex, MutexGuard, PoisonError};
use std::thread;

/// How many jobs a worker may finish ahead of the delivery before it has to wait.
const SLOTS_PER_WORKER: usize = 3;

/// Calls `work` for each job number below `jobs`, on up to `threads` threads with the caller's
/// among them, and `deliver` on each result in the order of the numbers.
///
/// A result lives in a slot that starts as `S::default()` and is reused as it was left. After the
/// first error from `deliver` no job is started or delivered.
pub fn run_in_order<S: Default + Send, E: Send>(
    jobs: u64,
    threads: NonZeroUsize,
    work: impl Fn(u64, &mut S) + Sync,
    deliver: impl FnMut(&mut S) -> Result<(), E> + Send,
) -> Result<(), E> {
    let workers = threads.get().min(usize::try_from(jobs).unwrap_or(usize::MAX)).max(1);
    let slots = || (0..SLOTS_PER_WORKER).map(|_| S::default()).collect();
    let line = Line {
        jobs,
        work,
        deliver: Mutex::new(deliver),
        slot_returned: Condvar::new(),
        shelf: Mutex::new(Shelf {
            started: 0,
            delivered: 0,
            finished: BTreeMap::new(),
            spare: (0..workers).map(|_| slots()).collect(),
            waiting: 0,
            stopped: false,
            error: None,
        }),
    };
    thread::scope(|scope| {
        let line = &line;
        for worker in 1..workers {
            // If the system has no more threads to give, those we have do all the jobs.
            if thread::Builder::new().spawn_scoped(scope, move || line.serve(worker)).is_err() {
                break;
            }
        }
        line.serve(0);
    });
    let error = lock(&line.shelf).error.take();
    error.map_or(Ok(()), Err)
}

struct Line<S, E, W, D> {
    jobs: u64,
    work: W,
    deliver: Mutex<D>,
    shelf: Mutex<Shelf<S, E>>,
    slot_returned: Condvar,
}

struct Shelf<S, E> {
    started: u64,
    delivered: u64,
    /// Results by job number, each with the worker whose slot it is.
    finished: BTreeMap<u64, (usize, S)>,
    /// Each worker's idle slots, the warmest last.
    spare: Vec<Vec<S>>,
    waiting: usize,
    stopped: bool,
    error: Option<E>,
}

impl<S, E, W: Fn(u64, &mut S), D: FnMut(&mut S) -> Result<(), E>> Line<S, E, W, D> {
    fn serve(&self, worker: usize) {
        // A panic must not leave the others waiting for a job that never comes.
        let _wake_the_others = OnDrop(|| {
            lock(&self.shelf).stopped |= thread::panicking();
            self.slot_returned.notify_all();
        });
        let mut shelf = lock(&self.shelf);
        while !shelf.stopped && shelf.started < self.jobs {
            let Some(mut slot) = shelf.spare[worker].pop() else {
                shelf.waiting += 1;
                shelf = self.slot_returned.wait(shelf).unwrap_or_else(PoisonError::into_inner);
                shelf.waiting -= 1;
                continue;
            };
            let job = shelf.started;
            shelf.started += 1;
            drop(shelf);
            (self.work)(job, &mut slot);
            shelf = lock(&self.shelf);
            shelf.finished.insert(job, (worker, slot));
            shelf = self.deliver_ready(shelf);
        }
    }

    /// While a job is being delivered it is off the shelf and `delivered` still names it, so no
    /// second worker can start delivering.
    fn deliver_ready<'a>(
        &'a self,
        mut shelf: MutexGuard<'a, Shelf<S, E>>,
    ) -> MutexGuard<'a, Shelf<S, E>> {
        while !shelf.stopped {
            let next = shelf.delivered;
            let Some((owner, mut slot)) = shelf.finished.remove(&next) else {
                break;
            };
            drop(shelf);
            let outcome = (lock(&self.deliver))(&mut slot);
            shelf = lock(&self.shelf);
            shelf.delivered += 1;
            shelf.spare[owner].push(slot);
            if let Err(error) = outcome {
                (shelf.stopped, shelf.error) = (true, Some(error));
            }
            if shelf.waiting > 0 {
                self.slot_returned.notify_all();
            }
        }
        shelf
    }
}

/// The scope passes any panic on, so poison has nothing more to tell.
fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

struct OnDrop<F: FnMut()>(F);

impl<F: FnMut()> Drop for OnDrop<F> {
    fn drop(&mut self) {
        (self.0)();
    }
}

#[cfg(test)]
mod tests {
    use std::sync::Barrier;
    use std::time::Duration;

    use super::*;

    fn threads(count: usize) -> NonZeroUsize {
        NonZeroUsize::new(count).unwrap()
    }

    #[test]
    fn delivers_every_job_in_order() {
        for (jobs, count) in [(0, 3), (1, 3), (500, 1), (500, 2), (500, 7)] {
            let mut seen = Vec::new();
            let work = |job, slot: &mut u64| {
                if job % 7 == 0 {
                    thread::yield_now();
                }
                *slot = job;
            };
            let outcome = run_in_order::<_, ()>(jobs, threads(count), work, |slot| {
                seen.push(*slot);
                Ok(())
            });
            assert_eq!((outcome, seen), (Ok(()), (0..jobs).collect()));
        }
    }

    #[test]
    fn a_worker_that_ran_out_of_slots_goes_on_after_the_delivery() {
        let (ahead, both) = (Barrier::new(2), Barrier::new(2));
        let work = |job, _: &mut ()| match job as usize {
            0 => {
                ahead.wait();
                // The other worker now shelves its last slot, and falls asleep.
                thread::sleep(Duration::from_millis(50));
            }
            SLOTS_PER_WORKER => _ = ahead.wait(),
            20 | 21 => _ = both.wait(),
            _ => {}
        };
        assert_eq!(run_in_order::<_, ()>(22, threads(2), work, |_| Ok(())), Ok(()));
    }

    #[test]
    fn the_first_error_stops_an_endless_run() {
        let deliver = |slot: &mut u64| if *slot < 40 { Ok(()) } else { Err(*slot) };
        let outcome = run_in_order(u64::MAX, threads(4), |job, slot| *slot = job, deliver);
        assert_eq!(outcome, Err(40));
    }

    #[test]
    #[should_panic]
    fn a_panic_in_a_job_is_passed_on_and_does_not_hang() {
        let work = |job, _: &mut ()| assert_ne!(job, 20);
        let _ = run_in_order::<_, ()>(u64::MAX, threads(3), work, |_| Ok(()));
    }
}
