//! When to try again an engine that has failed (exponential backoff).
//!
//! Nothing tells a grid that lanes are bad at but trying it. But a batch that has some tends to have
//! more, so after each failure in a row twice as many grids pass the lanes by.

/// The first pause, in blocks of lanes.
const FIRST_PAUSE: usize = 16;

#[derive(Clone)]
pub(super) struct Backoff {
    /// The grids in a block.
    lanes: usize,
    /// How many grids are still to pass the engine by, and how many will after its next failure.
    pause: usize,
    next_pause: usize,
}

impl Backoff {
    pub fn new(lanes: usize) -> Self {
        Self { lanes, pause: 0, next_pause: FIRST_PAUSE * lanes }
    }

    /// How many of the next `grids` are to pass the engine by. They are counted as gone.
    pub fn skip(&mut self, grids: usize) -> usize {
        let skipped = grids.min(self.pause);
        self.pause -= skipped;
        skipped
    }

    pub fn record_failure(&mut self) {
        self.pause = self.next_pause;
        self.next_pause = self.next_pause.saturating_mul(2);
    }

    pub fn record_success(&mut self) {
        *self = Self::new(self.lanes);
    }
}

#[cfg(test)]
mod tests {
    use super::Backoff;

    #[test]
    fn pauses_double_until_a_success() {
        let mut backoff = Backoff::new(2);
        assert_eq!(backoff.skip(100), 0);
        backoff.record_failure();
        assert_eq!([30, 30, 30].map(|grids| backoff.skip(grids)), [30, 2, 0]);
        backoff.record_failure();
        assert_eq!(backoff.skip(100), 64);
        backoff.record_success();
        backoff.record_failure();
        assert_eq!(backoff.skip(100), 32);
    }
}
