//! Jobs done on many threads and delivered in order, in bounded memory.
//!
//! There is no global pool: the threads end with the call, so it is safe to use after a `fork`.
//!
//! ```
//! use std::io::Write;
//! use wallfall::Board;
//! use wallfall::parallel::run_in_order;
//!
//! let mut out = Vec::new();
//! run_in_order(
//!     [0x7f, 0xff].into_iter(),
//!     std::thread::available_parallelism()?,
//!     || |walls, escapes: &mut bool| *escapes = Board::from_bits(walls).is_escapable(),
//!     |escapes| writeln!(out, "{escapes}"),
//! )?;
//! assert_eq!(out, b"true\nfalse\n");
//! # Ok::<(), std::io::Error>(())
//! ```

pub use crate::base::ordered::run_in_order;
