//! What the terminal on stdout can do.

use std::io::{self, IsTerminal};

/// The columns of the terminal; else what `COLUMNS` says; else 80.
pub fn width() -> usize {
    let terminal = terminal_size::terminal_size_of(io::stdout()).map(|(width, _)| width.0.into());
    terminal.or_else(|| std::env::var("COLUMNS").ok()?.parse().ok()).unwrap_or(80)
}

/// The lines of the terminal; else 24.
pub fn height() -> usize {
    terminal_size::terminal_size_of(io::stdout()).map_or(24, |(_, height)| height.0.into())
}

/// Whether the cursor can be moved about in a picture of this size.
pub fn can_animate(lines: u16, columns: u16) -> bool {
    let size = terminal_size::terminal_size_of(io::stdout());
    io::stdout().is_terminal()
        && std::env::var_os("TERM").is_none_or(|name| name != "dumb")
        && size.is_none_or(|(width, height)| height.0 >= lines && width.0 >= columns)
}

/// Keeps typed keys from moving the cursor, until the guard is dropped or Ctrl-C ends the process.
#[cfg(unix)]
pub fn hide_typing() -> Option<impl Sized> {
    use rustix::termios::{self, LocalModes, OptionalActions, Termios};

    use super::interrupt;

    #[derive(Clone)]
    struct Modes(Termios);

    impl Modes {
        fn apply(&self) {
            // A background job that set them would be stopped.
            if termios::tcgetpgrp(io::stdout()) == Ok(rustix::process::getpgrp()) {
                _ = termios::tcsetattr(io::stdout(), OptionalActions::Now, &self.0);
            }
        }
    }

    struct Restore(Modes);

    impl Drop for Restore {
        fn drop(&mut self) {
            self.0.apply();
        }
    }

    let usual = Modes(termios::tcgetattr(io::stdout()).ok()?);
    let (mut quiet, restore) = (usual.clone(), Restore(usual.clone()));
    quiet.0.local_modes -= LocalModes::ECHO | LocalModes::ECHONL;
    let _no_interrupt_yet = interrupt::postpone();
    quiet.apply();
    Some((restore, interrupt::clean_up(move || usual.apply())))
}

/// The Windows console echoes only while a program reads.
#[cfg(not(unix))]
pub fn hide_typing() -> Option<impl Sized> {
    None::<()>
}
