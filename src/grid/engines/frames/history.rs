//! Copies of a plane at earlier seconds, for tracing a route.

use std::ops::Range;

use super::planes::{Spans, words_of};
use crate::grid::SizeError;
use crate::grid::memory::reserve;

/// Some blocks of a plane, outside which it had no cell.
#[derive(Clone, Default)]
pub struct Snapshot {
    spans: Spans,
    words: Vec<u64>,
}

impl Snapshot {
    pub fn word(&self, word: usize) -> u64 {
        self.runs()
            .find(|(run, _)| run.contains(&word))
            .map_or(0, |(run, words)| words[word - run.start])
    }

    /// Puts its blocks back.
    pub fn restore(&self, plane: &mut [u64]) {
        self.runs().for_each(|(run, words)| plane[run].copy_from_slice(words));
    }

    /// The words of each span, after their place in the plane.
    fn runs(&self) -> impl Iterator<Item = (Range<usize>, &[u64])> {
        let mut rest = &self.words[..];
        self.spans
            .iter()
            .map(words_of)
            .map_while(move |run| Some((run.clone(), rest.split_off(..run.len())?)))
    }
}

/// A list of snapshots that keeps their memory when it is cleared.
#[derive(Clone, Default)]
pub struct Snapshots {
    snapshots: Vec<Snapshot>,
    len: usize,
}

impl Snapshots {
    pub fn as_slice(&self) -> &[Snapshot] {
        &self.snapshots[..self.len]
    }

    pub fn clear(&mut self) {
        self.len = 0;
    }

    pub fn push(&mut self, plane: &[u64], spans: &[Range<usize>]) -> Result<(), SizeError> {
        if self.len == self.snapshots.len() {
            self.snapshots.push(Snapshot::default());
        }
        let snapshot = &mut self.snapshots[self.len];
        snapshot.spans.clear();
        snapshot.spans.extend_from_slice(spans);
        snapshot.words.clear();
        reserve(&mut snapshot.words, spans.iter().map(|span| words_of(span).len()).sum())?;
        spans.iter().for_each(|span| snapshot.words.extend(&plane[words_of(span)]));
        self.len += 1;
        Ok(())
    }

    /// Keeps the first, the third, and so on.
    pub fn halve(&mut self) {
        self.len = self.len.div_ceil(2);
        (1..self.len).for_each(|kept| self.snapshots.swap(kept, 2 * kept));
    }
}
