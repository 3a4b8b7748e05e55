//! Jobs done on many threads and delivered in order, in bounded memory.

use std::num::NonZeroUsize;

use crate::base::ordered;

/// Does the `work` of each job, on up to `threads` threads with the caller's among them, and calls
/// `deliver` on each result in order.
///
/// A result is a buffer that starts as `B::default()`, and is reused as it was left. There is no
/// global pool: the threads end with the call, so it is safe to use after a `fork`.
///
/// # Errors
///
/// The first from either closure, in the order of the jobs. No later job is delivered.
///
/// ```
/// use std::io::Write;
/// use wallfall::Board;
/// use wallfall::parallel::run_in_order;
///
/// let mut out = Vec::new();
/// run_in_order(
///     [0x7f, 0xff].into_iter(),
///     std::thread::available_parallelism()?,
///     |walls, line: &mut Vec<u8>| {
///         line.clear();
///         writeln!(line, "{}", Board::from_bits(walls).verdict())
///     },
///     |line| out.write_all(line),
/// )?;
/// assert_eq!(out, b"escapable\ntrapped\n");
/// # Ok::<(), std::io::Error>(())
/// ```
pub fn run_in_order<J, B: Default + Send, E: Send>(
    jobs: impl Iterator<Item = J> + Send,
    threads: NonZeroUsize,
    work: impl Fn(J, &mut B) -> Result<(), E> + Sync,
    mut deliver: impl FnMut(&mut B) -> Result<(), E> + Send,
) -> Result<(), E> {
    ordered::run_in_order(
        jobs,
        threads,
        || |job, (buffer, error): &mut (B, Option<E>)| *error = work(job, buffer).err(),
        |(buffer, error)| error.take().map_or_else(|| deliver(buffer), Err),
    )
}
