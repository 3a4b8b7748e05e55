//! Jobs done on many threads and handed over in order, in bounded memory.
//!
//! No thread is set aside to collect. A worker leaves its finished job in a reorder buffer, and
//! whoever finds the next job in order there delivers it, and any that follow. So nobody waits for
//! a turn, and each worker gets back its own buffers, still warm in its own cache.
//!
//! The pool knows jobs and slots only by number, so that it is compiled once and not for each caller.

use std::convert::Infallible;
use std::num::NonZeroUsize;
use std::ops::ControlFlow;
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
    // The jobs have their own lock, so that one that is slow to come delays no delivery.
    let jobs = Mutex::new(jobs.fuse().zip(0..));
    let slots: Vec<Slot<S>> = (0..workers * SLOTS_PER_WORKER).map(|_| Slot::default()).collect();
    let mut outcome = Ok(());
    ThreadPool::run(
        workers,
        &|worker| {
            let mut work = new_worker();
            worker.serve(&mut |slot| {
                let (job, number) = lock(&jobs).next()?;
                work(job, &mut lock(&slots[slot].0));
                Some(number)
            });
        },
        &mut |slot| {
            outcome = deliver(&mut lock(&slots[slot].0));
            if outcome.is_ok() { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
        },
    );
    outcome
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

/// The place for one result. Its lock is never contended, and it shares no cache line with another.
#[derive(Default)]
#[repr(align(128))]
struct Slot<S>(Mutex<S>);

/// Worker `w` owns the slots from `w * SLOTS_PER_WORKER` on.
type SlotIndex = usize;
type JobNumber = u64;
type Deliver<'a> = &'a mut (dyn FnMut(SlotIndex) -> ControlFlow<()> + Send);

struct ThreadPool<'a> {
    deliver: Mutex<Deliver<'a>>,
    buffer: Mutex<ReorderBuffer>,
    slot_returned: Condvar,
}

struct ReorderBuffer {
    delivered: JobNumber,
    /// A ring by job number, with a place for each slot: a job holds its slot until it is delivered.
    finished: Vec<Option<SlotIndex>>,
    /// Each worker's idle slots, the warmest last.
    spare: Vec<Vec<SlotIndex>>,
    waiting: usize,
    stopped: bool,
}

impl ReorderBuffer {
    fn new(workers: usize) -> Self {
        let slots_of = |worker| (worker * SLOTS_PER_WORKER..).take(SLOTS_PER_WORKER).collect();
        Self {
            delivered: 0,
            finished: vec![None; workers * SLOTS_PER_WORKER],
            spare: (0..workers).map(slots_of).collect(),
            waiting: 0,
            stopped: false,
        }
    }

    fn place_of(&mut self, job: JobNumber) -> &mut Option<SlotIndex> {
        let places = self.finished.len() as u64;
        &mut self.finished[(job % places) as usize]
    }
}

impl ThreadPool<'_> {
    /// Calls `start` on each worker's thread, and waits for them all.
    fn run(workers: usize, start: &(dyn Fn(Worker) + Sync), deliver: Deliver) {
        let pool = &ThreadPool {
            deliver: Mutex::new(deliver),
            buffer: Mutex::new(ReorderBuffer::new(workers)),
            slot_returned: Condvar::new(),
        };
        thread::scope(|scope| {
            for index in 1..workers {
                let serve = move || start(Worker { pool, index });
                // If the system has no more threads to give, those we have do all the jobs.
                if thread::Builder::new().spawn_scoped(scope, serve).is_err() {
                    break;
                }
            }
            start(Worker { pool, index: 0 });
        });
    }

    /// While a job is being delivered it is out of the buffer and `delivered` still names it, so no
    /// second worker can start delivering.
    fn deliver_ready<'a>(
        &'a self,
        mut buffer: MutexGuard<'a, ReorderBuffer>,
    ) -> MutexGuard<'a, ReorderBuffer> {
        while !buffer.stopped {
            let next = buffer.delivered;
            let Some(slot) = buffer.place_of(next).take() else { break };
            drop(buffer);
            let flow = (lock(&self.deliver))(slot);
            buffer = lock(&self.buffer);
            buffer.delivered += 1;
            buffer.spare[slot / SLOTS_PER_WORKER].push(slot);
            buffer.stopped |= flow.is_break();
            if buffer.waiting > 0 {
                self.slot_returned.notify_all();
            }
        }
        buffer
    }
}

struct Worker<'pool, 'deliver> {
    pool: &'pool ThreadPool<'deliver>,
    index: usize,
}

impl Worker<'_, '_> {
    /// `work` does the next job into a slot and gives that job's number, or `None` if none is left.
    fn serve(self, work: &mut dyn FnMut(SlotIndex) -> Option<JobNumber>) {
        let Self { pool, index } = self;
        // A panic must not leave the others waiting for a job that never comes.
        let _wake_the_others = OnDrop(|| {
            lock(&pool.buffer).stopped |= thread::panicking();
            pool.slot_returned.notify_all();
        });
        let mut buffer = lock(&pool.buffer);
        while !buffer.stopped {
            let Some(slot) = buffer.spare[index].pop() else {
                buffer.waiting += 1;
                buffer = pool.slot_returned.wait(buffer).unwrap_or_else(PoisonError::into_inner);
                buffer.waiting -= 1;
                continue;
            };
            drop(buffer);
            let Some(job) = work(slot) else { return };
            buffer = lock(&pool.buffer);
            *buffer.place_of(job) = Some(slot);
            buffer = pool.deliver_ready(buffer);
        }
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
