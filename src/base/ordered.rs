//! Jobs done on many threads and handed over in order, in bounded memory.
//!
//! No thread is set aside to collect. A worker leaves its finished job in a reorder buffer, and
//! whoever finds the next job in order there delivers it, and any that follow. So nobody waits for
//! a turn, and each worker gets back its own buffers, still warm in its own cache.

use std::collections::BTreeMap;
use std::convert::Infallible;
use std::num::NonZeroUsize;
use std::sync::{Condvar, Mutex, MutexGuard, PoisonError};
use std::thread;

/// How many jobs a worker may finish ahead of the delivery before it has to wait.
const SLOTS_PER_WORKER: usize = 3;
/// More would only take memory.
pub(crate) const MAX_THREADS: usize = 1024;

/// Does each of `jobs`, on up to `threads` threads with the caller's among them, and calls
/// `deliver` on each result in order. Each thread works with its own closure from `new_worker`.
///
/// A result lives in a slot that starts as `S::default()` and is reused as it was left. After the
/// first error from `deliver` no job is started or delivered.
pub fn run_in_order<J, S: Default + Send, E: Send, W: FnMut(J, &mut S)>(
    jobs: impl Iterator<Item = J> + Send,
    threads: NonZeroUsize,
    new_worker: impl Fn() -> W + Sync,
    mut deliver: impl FnMut(&mut S) -> Result<(), E> + Send,
) -> Result<(), E> {
    let workers = threads.get().min(jobs.size_hint().1.unwrap_or(usize::MAX)).min(MAX_THREADS);
    if workers <= 1 {
        let (mut work, mut slot) = (new_worker(), S::default());
        return { jobs }.try_for_each(|job| {
            work(job, &mut slot);
            deliver(&mut slot)
        });
    }
    let slots = || (0..SLOTS_PER_WORKER).map(|_| S::default()).collect();
    let pool = ThreadPool {
        jobs: Mutex::new(jobs.fuse().zip(0..)),
        deliver: Mutex::new(deliver),
        slot_returned: Condvar::new(),
        buffer: Mutex::new(ReorderBuffer {
            delivered: 0,
            finished: BTreeMap::new(),
            spare: (0..workers).map(|_| slots()).collect(),
            waiting: 0,
            stopped: false,
            error: None,
        }),
    };
    thread::scope(|scope| {
        let (pool, new_worker) = (&pool, &new_worker);
        let serve = move |worker| pool.serve(worker, new_worker());
        for worker in 1..workers {
            // If the system has no more threads to give, those we have do all the jobs.
            if thread::Builder::new().spawn_scoped(scope, move || serve(worker)).is_err() {
                break;
            }
        }
        serve(0);
    });
    let error = lock(&pool.buffer).error.take();
    error.map_or(Ok(()), Err)
}

/// [`run_in_order`] for jobs that hold the place for their own results.
pub(crate) fn run_all<J, W: FnMut(J)>(
    jobs: impl Iterator<Item = J> + Send,
    threads: NonZeroUsize,
    new_worker: impl Fn() -> W + Sync,
) {
    let new_worker = || {
        let mut work = new_worker();
        move |job, (): &mut ()| work(job)
    };
    let Ok(()) = run_in_order(jobs, threads, new_worker, |()| Ok::<_, Infallible>(()));
}

struct ThreadPool<I, S, E, D> {
    /// Numbered. They have their own lock, so that a job that is slow to come delays no delivery.
    jobs: Mutex<I>,
    deliver: Mutex<D>,
    buffer: Mutex<ReorderBuffer<S, E>>,
    slot_returned: Condvar,
}

struct ReorderBuffer<S, E> {
    delivered: u64,
    /// Results by job number, each with the worker whose slot it is.
    finished: BTreeMap<u64, (usize, S)>,
    /// Each worker's idle slots, the warmest last.
    spare: Vec<Vec<S>>,
    waiting: usize,
    stopped: bool,
    error: Option<E>,
}

impl<J, I, S, E, D> ThreadPool<I, S, E, D>
where
    I: Iterator<Item = (J, u64)>,
    D: FnMut(&mut S) -> Result<(), E>,
{
    fn serve(&self, worker: usize, mut work: impl FnMut(J, &mut S)) {
        // A panic must not leave the others waiting for a job that never comes.
        let _wake_the_others = OnDrop(|| {
            lock(&self.buffer).stopped |= thread::panicking();
            self.slot_returned.notify_all();
        });
        let mut buffer = lock(&self.buffer);
        while !buffer.stopped {
            let Some(mut slot) = buffer.spare[worker].pop() else {
                buffer.waiting += 1;
                buffer = self.slot_returned.wait(buffer).unwrap_or_else(PoisonError::into_inner);
                buffer.waiting -= 1;
                continue;
            };
            drop(buffer);
            let Some((job, number)) = lock(&self.jobs).next() else { return };
            work(job, &mut slot);
            buffer = lock(&self.buffer);
            buffer.finished.insert(number, (worker, slot));
            buffer = self.deliver_ready(buffer);
        }
    }

    /// While a job is being delivered it is out of the buffer and `delivered` still names it, so no
    /// second worker can start delivering.
    fn deliver_ready<'a>(
        &'a self,
        mut buffer: MutexGuard<'a, ReorderBuffer<S, E>>,
    ) -> MutexGuard<'a, ReorderBuffer<S, E>> {
        while !buffer.stopped {
            let next = buffer.delivered;
            let Some((owner, mut slot)) = buffer.finished.remove(&next) else {
                break;
            };
            drop(buffer);
            let outcome = (lock(&self.deliver))(&mut slot);
            buffer = lock(&self.buffer);
            buffer.delivered += 1;
            buffer.spare[owner].push(slot);
            if let Err(error) = outcome {
                (buffer.stopped, buffer.error) = (true, Some(error));
            }
            if buffer.waiting > 0 {
                self.slot_returned.notify_all();
            }
        }
        buffer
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
            let outcome = run_in_order(
                0..jobs,
                threads(count),
                || work,
                |slot| {
                    seen.push(*slot);
                    Ok::<_, ()>(())
                },
            );
            assert_eq!((outcome, seen), (Ok(()), (0..jobs).collect()));
        }
    }

    #[test]
    fn a_worker_that_ran_out_of_slots_goes_on_after_the_delivery() {
        let (ahead, both) = (Barrier::new(2), Barrier::new(2));
        let work = |job, _: &mut ()| match job {
            0 => {
                ahead.wait();
                // The other worker now fills its last slot, and falls asleep.
                thread::sleep(Duration::from_millis(50));
            }
            SLOTS_PER_WORKER => _ = ahead.wait(),
            20 | 21 => _ = both.wait(),
            _ => {}
        };
        assert_eq!(run_in_order(0..22, threads(2), || work, |_| Ok(())), Ok::<_, ()>(()));
    }

    #[test]
    fn the_first_error_stops_an_endless_run() {
        let deliver = |slot: &mut u64| if *slot < 40 { Ok(()) } else { Err(*slot) };
        let outcome = run_in_order(0.., threads(4), || |job, slot: &mut u64| *slot = job, deliver);
        assert_eq!(outcome, Err(40));
    }

    #[test]
    #[should_panic]
    fn a_panic_in_a_job_is_passed_on_and_does_not_hang() {
        run_all(0_u64.., threads(3), || |job| assert_ne!(job, 20));
    }
}
