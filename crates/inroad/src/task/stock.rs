//! What a traveller has in hand: items, and the uses that are left of tools with a limit.

use super::Task;
use crate::graph::item_bit;

/// Every search and every plan counts with this, so the rules of gaining, needing and spending are
/// written here alone.
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub(crate) struct Stock {
    /// By *slot*: how many there are of each item, and then the uses left under each limit.
    counts: Box<[u32]>,
    /// A bit for each item whose count is not zero.
    items: u64,
}

impl Stock {
    /// That of a traveller who has not yet stood on the start.
    pub fn new(task: &Task) -> Self {
        let capacities = task.limits.iter().map(|limit| limit.capacity);
        let counts = task.holding.iter().copied().chain(capacities).collect();
        Self { counts, items: task.items_held() }
    }

    /// The slots from which each use of a tool takes one. A tool with none never runs out.
    #[inline]
    pub fn slots<'t>(task: &'t Task, tool: usize) -> impl Iterator<Item = usize> + use<'t> {
        let limits = (task.holding.len()..).zip(&task.limits);
        let binding = limits.filter(move |(_, limit)| limit.binds(tool)).map(|(slot, _)| slot);
        binding.chain(task.grid.tools[tool].spends.map(usize::from))
    }

    /// A bit for each item that is held.
    #[inline]
    pub fn items(&self) -> u64 {
        self.items
    }

    /// Whether it has what a lock or a link needs, if that needs anything.
    #[inline]
    pub fn holds(&self, item: Option<u8>) -> bool {
        item_bit(item) & !self.items == 0
    }

    /// How many of an item it has.
    #[inline]
    pub fn count(&self, item: u8) -> u32 {
        self.counts[usize::from(item)]
    }

    #[inline]
    pub fn gain(&mut self, item: u8) {
        let count = &mut self.counts[usize::from(item)];
        *count = count.saturating_add(1);
        self.items |= 1 << item;
    }

    /// Makes the count of an item 1 or 0.
    pub fn switch(&mut self, item: u8, is_on: bool) {
        self.counts[usize::from(item)] = is_on.into();
        self.items = self.items & !(1 << item) | u64::from(is_on) << item;
    }

    /// How often a tool can still be used, or `None` if it never runs out.
    #[inline]
    pub fn uses_left(&self, task: &Task, tool: usize) -> Option<u32> {
        Self::slots(task, tool).map(|slot| self.counts[slot]).min()
    }

    #[inline]
    pub fn can_use(&self, task: &Task, tool: usize) -> bool {
        self.uses_left(task, tool) != Some(0)
    }

    /// Whether a tool has run out for good, if only the items with these bits can still be gained.
    pub fn is_exhausted(&self, task: &Task, tool: usize, to_come: u64) -> bool {
        let can_grow = |slot: usize| slot < task.holding.len() && to_come >> slot & 1 == 1;
        Self::slots(task, tool).any(|slot| self.counts[slot] == 0 && !can_grow(slot))
    }

    /// Pays for so many uses of a tool, as far as it can.
    pub fn spend(&mut self, task: &Task, tool: usize, uses: u32) {
        for slot in Self::slots(task, tool) {
            self.counts[slot] = self.counts[slot].saturating_sub(uses);
            if self.counts[slot] == 0 && slot < task.holding.len() {
                self.items &= !(1 << slot);
            }
        }
    }

    /// Whether it has as much of everything as another.
    pub fn covers(&self, other: &Self) -> bool {
        self.counts.iter().zip(&other.counts).all(|(own, other)| own >= other)
    }

    /// How many items and uses it has in all.
    pub fn total(&self) -> u32 {
        self.counts.iter().copied().fold(0, u32::saturating_add)
    }

    /// The memory that it owns.
    pub fn bytes(&self) -> usize {
        size_of_val(&*self.counts)
    }
}
