//! All that a traveller has gained and done, apart from where and when.

use rustc_hash::FxHashMap;

use super::placements::Placement;
use crate::collections::Interner;
use crate::graph::{CompiledTerrain, Score};
use crate::model::{Cell, MAX_TOOLS, Stop};
use crate::platform::ones;
use crate::runtime::Meter;
use crate::task::Task;

/// What standing on cells has brought.
#[derive(Debug, Clone, Default, PartialEq, Eq, Hash)]
pub(super) struct Collected {
    /// How many stops are made.
    pub stops: usize,
    /// The items held of those that are never spent: only whether one is held matters.
    pub keys: u64,
    /// The emptied cells that gave an item that can be spent, in order, with that item.
    pub taken: Vec<(u32, u8)>,
}

/// What tools have done.
#[derive(Debug, Clone, Default, PartialEq, Eq, Hash)]
pub(super) struct Changes {
    /// The abstract_state at the start, which differs between starts that are apart.
    origin: u32,
    /// The changed cells, in order, with the tool that changed each.
    pub cells: Vec<(u32, u8)>,
    /// The uses of each tool that can run out.
    uses: [u32; MAX_TOOLS],
}

/// How some changes first came about.
#[derive(Debug, Clone, Copy)]
pub(super) struct History {
    /// The changes before the last use, and what it would cost to make that use later instead.
    pub before: Option<(u32, Score)>,
    pub abstract_state: u32,
    /// Equal for changes that differ only in where they were done.
    pub use_count: u32,
}

/// Numbers for the collected and changes met so far.
#[derive(Debug)]
pub(super) struct States<'t> {
    task: &'t Task<'t>,
    /// The items that some tool spends.
    spendable: u64,
    pub collected: Interner<Collected>,
    pub changes: Interner<Changes>,
    histories: Vec<History>,
    use_counts: Interner<Changes>,
    /// The changes after a placement is used, by the changes before.
    successors: FxHashMap<(u32, u32), u32>,
}

impl<'t> States<'t> {
    pub fn new(task: &'t Task) -> Self {
        let spent = task.grid.tools.iter().filter_map(|tool| tool.spends);
        Self {
            task,
            spendable: spent.fold(0, |items, item| items | 1 << item),
            collected: Interner::default(),
            changes: Interner::default(),
            histories: Vec::new(),
            use_counts: Interner::default(),
            successors: FxHashMap::default(),
        }
    }

    /// The collected and the changes before anything is stood on.
    pub fn initial(&mut self, meter: &mut Meter, abstract_state: u32) -> Result<(u32, u32), Stop> {
        let collected =
            Collected { keys: self.task.items_held() & !self.spendable, ..Collected::default() };
        let changes = Changes { origin: abstract_state, ..Changes::default() };
        Ok((
            self.collected.intern(meter, collected, 0)?.0,
            self.register(meter, changes, None, abstract_state)?,
        ))
    }

    #[inline]
    pub fn history(&self, changes: u32) -> History {
        self.histories[changes as usize]
    }

    /// The tool that has changed a cell.
    #[inline]
    pub fn change(&self, changes: u32, index: u32) -> Option<usize> {
        let changes = &self.changes[changes].cells;
        let position = changes.binary_search_by_key(&index, |&(index, _)| index).ok()?;
        Some(changes[position].1.into())
    }

    /// How many of an item are held; for a key, one at most.
    pub fn stock(&self, collected: u32, changes: u32, item: u8) -> u64 {
        let collected = &self.collected[collected];
        if self.spendable >> item & 1 == 0 {
            return collected.keys >> item & 1;
        }
        let found = collected.taken.iter().filter(|&&(_, given)| given == item).count() as u64;
        let uses = self.task.grid.tools.iter().zip(self.changes[changes].uses);
        let spent =
            uses.filter(|(tool, _)| tool.spends == Some(item)).map(|(_, uses)| u64::from(uses));
        u64::from(self.task.holding[usize::from(item)]) + found - spent.sum::<u64>()
    }

    /// A bit for each tool that has not run out.
    pub fn usable_tools(&self, collected: u32, changes: u32) -> u16 {
        let uses = &self.changes[changes].uses;
        let mut usable = 0;
        for (id, tool) in self.task.grid.tools.iter().enumerate() {
            usable |=
                u16::from(tool.spends.is_none_or(|item| self.stock(collected, changes, item) > 0))
                    << id;
        }
        for limit in &self.task.limits {
            if ones(limit.tools.into()).map(|tool| uses[tool]).sum::<u32>() >= limit.capacity {
                usable &= !limit.tools;
            }
        }
        usable
    }

    /// The collected after standing on a cell.
    #[inline]
    pub fn arrive(
        &mut self,
        meter: &mut Meter,
        collected: u32,
        cell: Cell,
        terrain: &CompiledTerrain,
    ) -> Result<u32, Stop> {
        let (old, stops) = (&self.collected[collected], self.task.stops());
        let made = stops[old.stops..].iter().take_while(|stop| stop.contains(cell)).count();
        if made == 0 && terrain.gives.is_none() {
            return Ok(collected);
        }
        let mut new = Collected { stops: old.stops + made, ..old.clone() };
        match terrain.gives {
            Some(item) if self.spendable >> item & 1 == 1 => {
                let taken = (self.task.grid.index(cell) as u32, item);
                if let Err(position) = new.taken.binary_search(&taken) {
                    new.taken.insert(position, taken);
                }
            }
            Some(item) => new.keys |= 1 << item,
            None => {}
        }
        meter.tick(8 + new.taken.len() as u64 / 4)?;
        let bytes = size_of_val(new.taken.as_slice());
        Ok(self.collected.intern(meter, new, bytes)?.0)
    }

    /// The changes after a use. Unless `remember`, only the use is counted, not what it changed.
    pub fn using(
        &mut self,
        meter: &mut Meter,
        changes: u32,
        (id, placement): (u32, &Placement),
        remember: bool,
        abstract_state: u32,
    ) -> Result<u32, Stop> {
        let key = (changes, if remember { id } else { u32::MAX - placement.tool as u32 });
        if let Some(&successor) = self.successors.get(&key) {
            return Ok(successor);
        }
        let compiled = &self.task.grid.tools[placement.tool];
        let mut new = self.changes[changes].clone();
        new.uses[placement.tool] += u32::from(self.task.can_run_out(placement.tool));
        let mut cost = Score::default();
        if remember {
            cost = compiled.cost();
            new.cells.reserve_exact(placement.cells.len());
            new.cells.extend(placement.cells.iter().map(|&index| (index, placement.tool as u8)));
            // The sort is stable, so a cell stays what the first use made it.
            new.cells.sort_by_key(|&(index, _)| index);
            new.cells.dedup_by_key(|&mut (index, _)| index);
        }
        meter.tick(30 + new.cells.len() as u64)?;
        let successor = self.register(meter, new, Some((changes, cost)), abstract_state)?;
        meter.reserve_entry(&mut self.successors)?;
        self.successors.insert(key, successor);
        Ok(successor)
    }

    fn register(
        &mut self,
        meter: &mut Meter,
        changes: Changes,
        before: Option<(u32, Score)>,
        abstract_state: u32,
    ) -> Result<u32, Stop> {
        let (bytes, use_count) =
            (size_of_val(changes.cells.as_slice()), Changes { cells: Vec::new(), ..changes });
        let (id, new) = self.changes.intern(meter, changes, bytes)?;
        if new {
            let use_count = self.use_counts.intern(meter, use_count, 0)?.0;
            meter.push(&mut self.histories, History { before, abstract_state, use_count })?;
        }
        Ok(id)
    }
}
