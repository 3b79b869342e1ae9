//! A* with four moves that takes a whole row at a time.
//!
//! **Why it is exact.** Call a step *free* if it goes east or toward the target's row, and a
//! *detour* otherwise. The reverse of either is the other, so between two cells the walk with the
//! fewest detours is the shortest. Round `k` finds the cells that take `k` of them: one detour
//! from the last round's cells, then any free steps. Those never lead back to an earlier row of the
//! sweep, and along a row they are the carries of one addition.
//!
//! The rounds of two neighbours differ by at most one, so their parity tells which is the nearer.

use super::layout::Layout;
use super::turns::Steps;
use crate::model::{Cell, Heading};

pub(crate) struct DetourSearch<'m> {
    layout: Layout,
    source: Cell,
    target: Cell,
    open: &'m [u64],
    seen: &'m mut [u64],
    /// The cells of the latest round.
    frontier: &'m mut [u64],
    /// The cells of the odd rounds.
    odd: &'m mut [u64],
}

impl<'m> DetourSearch<'m> {
    /// The words of memory that it needs for each word of the map.
    pub const PLANES: usize = 3;

    /// A search between two open cells, in zeroed `memory`. It is fastest if the target is the
    /// further east.
    #[inline(always)]
    pub fn new(
        layout: Layout,
        open: &'m [u64],
        memory: &'m mut [u64],
        (source, target): (Cell, Cell),
    ) -> Self {
        let (seen, rest) = memory.split_at_mut(open.len());
        let (frontier, rest) = rest.split_at_mut(open.len());
        Self { layout, source, target, open, seen, frontier, odd: &mut rest[..open.len()] }
    }

    /// Runs until the target is reached, and counts the rows `swept`. Returns the steps of a
    /// shortest walk, if there is one.
    #[inline(always)]
    pub fn run(&mut self, swept: &mut u32) -> Option<u32> {
        let Self { layout, source, target, .. } = *self;
        let (mut top, mut bottom) = (source.y.min(target.y), source.y.max(target.y));
        let (word, bit) = layout.locate(target);
        for detours in 0.. {
            let parity = if detours % 2 == 1 { u64::MAX } else { 0 };
            for y in top..target.y {
                self.sweep(y, parity);
            }
            for y in (target.y..bottom + 1).rev() {
                self.sweep(y, parity);
            }
            *swept = swept.saturating_add(top.abs_diff(bottom) + 1);
            if self.seen[word] & bit != 0 {
                let free = target.x - source.x + (target.y - source.y).abs();
                return Some((free + 2 * detours) as u32);
            }
            while top < target.y && self.is_idle(top) {
                top += 1;
            }
            while bottom > target.y && self.is_idle(bottom) {
                bottom -= 1;
            }
            if self.is_idle(top) && self.is_idle(bottom) {
                break;
            }
            (top, bottom) = ((top - 1).max(0), (bottom + 1).min(layout.rows as i32 - 1));
        }
        None
    }

    #[inline(always)]
    fn is_idle(&self, y: i32) -> bool {
        self.frontier[self.layout.row(y)..][..self.layout.stride].iter().all(|&bits| bits == 0)
    }

    /// Takes a row through a round. The row that was swept before it enters it by a free step, and
    /// one that is still in the last round by a detour.
    #[inline(always)]
    fn sweep(&mut self, y: i32, parity: u64) {
        let (layout, (source_word, source_bit)) = (self.layout, self.layout.locate(self.source));
        let mut from_west = 0;
        for word in (0..layout.stride).map(|column| layout.row(y) + column) {
            let unseen = self.open[word] & !self.seen[word];
            let from_east = layout.beside(self.frontier, word, 1);
            let upright = self.frontier[word - layout.stride] | self.frontier[word + layout.stride];
            let start = if word == source_word { source_bit } else { 0 };
            let entered = (from_east | from_west | start | upright) & unseen;
            // Adding a bit to its run of ones clears the run from there eastward.
            let new = entered | unseen & !unseen.wrapping_add(entered);
            self.frontier[word] = new;
            self.seen[word] |= new;
            self.odd[word] |= new & parity;
            from_west = new >> 63;
        }
    }
}

/// After a run, the steps that lead nearer to the source.
impl Steps<4> for DetourSearch<'_> {
    #[inline(always)]
    fn layout(&self) -> Layout {
        self.layout
    }

    #[inline(always)]
    fn headings(&self) -> [Heading; 4] {
        Heading::SIDES
    }

    #[inline(always)]
    fn leaving(&self, word: usize, heading: Heading) -> u64 {
        let (layout, next) = (self.layout, self.layout.word_toward(word, heading));
        let undoes_free_step = match heading {
            Heading::South => word >= layout.row(self.target.y),
            Heading::North => word < layout.row(self.target.y + 1),
            _ => heading == Heading::West,
        };
        let other_round = self.odd[word] ^ layout.beside(self.odd, next, heading.dx());
        let nearer = if undoes_free_step { !other_round } else { other_round };
        nearer & layout.beside(self.seen, next, heading.dx())
    }
}
