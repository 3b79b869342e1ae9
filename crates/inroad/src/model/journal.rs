//! The latest edits of a map, from which a table can catch up.

use std::collections::VecDeque;
use std::sync::atomic::{AtomicU64, Ordering};

use super::Cell;

#[derive(Debug, Clone)]
pub(super) struct Journal {
    revision: u64,
    /// The revision before each edit, and the cell that it changed.
    edits: VecDeque<(u64, Cell)>,
}

/// A number that no other state of any map has.
fn next_revision() -> u64 {
    static NEXT: AtomicU64 = AtomicU64::new(1);
    NEXT.fetch_add(1, Ordering::Relaxed)
}

impl Journal {
    /// How many edits a table can catch up with; after more it is built again.
    const LENGTH: usize = 4096;

    /// That of a map in which any cell may have changed.
    pub fn new() -> Self {
        Self { revision: next_revision(), edits: VecDeque::new() }
    }

    #[inline]
    pub fn revision(&self) -> u64 {
        self.revision
    }

    pub fn record(&mut self, cell: Cell) {
        if self.edits.len() == Self::LENGTH {
            self.edits.pop_front();
        }
        self.edits.push_back((self.revision, cell));
        self.revision = next_revision();
    }

    /// The cells edited since that revision, if they are all known.
    pub fn since(&self, revision: u64) -> Option<impl Iterator<Item = Cell>> {
        let first = if revision == self.revision {
            self.edits.len()
        } else {
            self.edits.binary_search_by_key(&revision, |&(before, _)| before).ok()?
        };
        Some(self.edits.range(first..).map(|&(_, cell)| cell))
    }
}
