//! All that a traveller has gained and done, apart from where and when.

use rustc_hash::FxHashMap;

use super::placements::Placement;
use crate::collections::{Interner, MapId, PersistentMaps};
use crate::graph::{CompiledTerrain, Score, item_bit};
use crate::model::{Cell, Stop};
use crate::platform::ones;
use crate::runtime::Meter;
use crate::task::Task;

/// What standing on cells has brought.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash)]
pub(super) struct Collected {
    /// How many stops are made.
    pub stops: usize,
    /// How many of the cells to visit were stood on.
    pub visits: usize,
    /// A bit for each item that was ever held. Of one that is never spent, nothing else matters.
    pub keys: u64,
    /// By index, the cells that were visited, or that gave an item that can be spent.
    taken: MapId,
    /// How many of each such item were found.
    found: MapId,
}

/// What tools have done.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash)]
struct Changes {
    /// The abstract state at the start, which differs between starts that are apart.
    origin: u32,
    /// By index, the tool that changed each cell.
    cells: MapId,
    /// The uses of each tool that can run out.
    uses: MapId,
}

/// Some changes, and how they first came about.
#[derive(Debug, Clone, Copy)]
pub(super) struct History {
    changes: Changes,
    /// The changes before the last use, and what it would cost to make that use later instead.
    pub before: Option<(u32, Score)>,
    pub abstract_state: u32,
    /// Equal for changes that count as alike in a search that merges them.
    pub class: u32,
}

/// Which changes a search takes as alike, keeping only the best way to each state. That makes it
/// fast, but may lose plans.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Merge {
    Nothing,
    /// Those that used up as much, and opened the same regions.
    ByRegions,
    /// Those that used up as much, wherever they are.
    ByUses,
}

/// Numbers for the collections and the changes met so far.
#[derive(Debug)]
pub(super) struct States<'t> {
    task: &'t Task<'t>,
    merge: Merge,
    /// The items that some tool spends.
    spendable: u64,
    maps: PersistentMaps,
    pub collected: Interner<Collected>,
    changes: FxHashMap<Changes, u32>,
    histories: Vec<History>,
    classes: Interner<(u32, MapId)>,
    /// The cells of the use at hand.
    indices: Vec<u32>,
}

impl<'t> States<'t> {
    pub fn new(task: &'t Task, merge: Merge) -> Self {
        let spendable = task.grid.tools.iter().fold(0, |items, tool| items | item_bit(tool.spends));
        let (maps, collected, changes, histories, classes, indices) = Default::default();
        Self { task, merge, spendable, maps, collected, changes, histories, classes, indices }
    }

    /// The collection and the changes before anything is stood on.
    pub fn initial(&mut self, meter: &mut Meter, abstract_state: u32) -> Result<(u32, u32), Stop> {
        let collected = Collected { keys: self.task.items_held(), ..Collected::default() };
        let changes = Changes { origin: abstract_state, ..Changes::default() };
        let collected = self.collected.intern(meter, collected, 0)?.0;
        Ok((collected, self.register(meter, changes, None, abstract_state)?))
    }

    #[inline]
    pub fn history(&self, changes: u32) -> &History {
        &self.histories[changes as usize]
    }

    /// The tool that has changed a cell.
    #[inline]
    pub fn change(&self, changes: u32, index: u32) -> Option<usize> {
        self.maps.get(self.history(changes).changes.cells, index).map(|tool| tool as usize)
    }

    /// The indices of the changed cells, in order.
    pub fn changed_cells(&self, changes: u32) -> Vec<u32> {
        let mut indices = Vec::new();
        self.maps.collect_keys(self.history(changes).changes.cells, &mut indices);
        indices
    }

    /// How often a tool that can run out was used.
    #[inline]
    pub fn uses(&self, changes: u32, tool: usize) -> u32 {
        self.maps.get(self.history(changes).changes.uses, tool as u32).unwrap_or(0)
    }

    /// Whether a cell to visit, or one that gives an item that can be spent, was stood on.
    pub fn has_taken(&self, collected: &Collected, cell: Cell) -> bool {
        self.maps.get(collected.taken, self.task.grid.index(cell) as u32).is_some()
    }

    /// Whether one or more of an item are held.
    pub fn holds(&self, collected: u32, changes: u32, item: u8) -> bool {
        let collected = &self.collected[collected];
        if self.spendable >> item & 1 == 0 {
            return collected.keys >> item & 1 == 1;
        }
        let found = self.maps.get(collected.found, item.into()).unwrap_or(0);
        let tools = self.task.grid.tools.iter().enumerate();
        let spenders = tools.filter(|(_, tool)| tool.spends == Some(item));
        let spent: u64 = spenders.map(|(tool, _)| u64::from(self.uses(changes, tool))).sum();
        u64::from(self.task.holding[usize::from(item)]) + u64::from(found) > spent
    }

    /// A bit for each tool that has not run out.
    pub fn usable_tools(&self, collected: u32, changes: u32) -> u16 {
        let mut usable = 0;
        for (id, tool) in self.task.grid.tools.iter().enumerate() {
            let in_stock = tool.spends.is_none_or(|item| self.holds(collected, changes, item));
            usable |= u16::from(in_stock) << id;
        }
        for limit in &self.task.limits {
            let uses: u32 = ones(limit.tools.into()).map(|tool| self.uses(changes, tool)).sum();
            if uses >= limit.capacity {
                usable &= !limit.tools;
            }
        }
        usable
    }

    /// A number that grows with each stop, and less with each visit and each item found.
    pub fn progress(&self, collected: u32) -> u64 {
        let Collected { stops, visits, keys, found, .. } = self.collected[collected];
        let found = ones(self.spendable).filter_map(|item| self.maps.get(found, item as u32));
        let items = found.sum::<u32>() + (keys & !self.spendable).count_ones();
        ((stops as u64) << 32) + visits as u64 + u64::from(items)
    }

    /// Whether all stops and visits are made.
    pub fn is_complete(&self, collected: u32) -> bool {
        let Collected { stops, visits, .. } = self.collected[collected];
        (stops, visits) == (self.task.waypoints().len(), self.task.visits.len())
    }

    /// The collection after standing on a cell.
    #[inline]
    pub fn arrive(
        &mut self,
        meter: &mut Meter,
        collected: u32,
        cell: Cell,
        terrain: &CompiledTerrain,
    ) -> Result<u32, Stop> {
        let (task, mut new) = (self.task, self.collected[collected]);
        let made =
            task.waypoints()[new.stops..].iter().take_while(|stop| stop.contains(cell)).count();
        let is_visit = task.visits.binary_search(&cell).is_ok();
        if made == 0 && terrain.gives.is_none() && !is_visit {
            return Ok(collected);
        }
        new.stops += made;
        new.keys |= item_bit(terrain.gives);
        let counted = terrain.gives.filter(|&item| self.spendable >> item & 1 == 1);
        if (is_visit || counted.is_some()) && !self.has_taken(&new, cell) {
            new.visits += usize::from(is_visit);
            new.taken = self.maps.insert(meter, new.taken, &[task.grid.index(cell) as u32], 0)?;
            if let Some(item) = counted {
                new.found = self.maps.increment(meter, new.found, item.into())?;
            }
        }
        meter.tick(8)?;
        Ok(self.collected.intern(meter, new, 0)?.0)
    }

    /// The changes after a use. Unless `remember`, only the use is counted, not what it changed.
    pub fn using(
        &mut self,
        meter: &mut Meter,
        changes: u32,
        placement: &Placement,
        remember: bool,
        abstract_state: u32,
    ) -> Result<u32, Stop> {
        let (tool, mut new) = (placement.tool, self.history(changes).changes);
        if self.task.can_run_out(tool) {
            new.uses = self.maps.increment(meter, new.uses, tool as u32)?;
        }
        let mut cost = Score::default();
        if remember {
            cost = self.task.grid.tools[tool].cost();
            // A cell stays what the first use made it.
            let is_unchanged = |&&index: &&u32| self.maps.get(new.cells, index).is_none();
            self.indices.clear();
            self.indices.extend(placement.cells.iter().filter(is_unchanged));
            new.cells = self.maps.insert(meter, new.cells, &self.indices, tool as u32)?;
        }
        meter.tick(16 + placement.cells.len() as u64)?;
        self.register(meter, new, Some((changes, cost)), abstract_state)
    }

    fn register(
        &mut self,
        meter: &mut Meter,
        changes: Changes,
        before: Option<(u32, Score)>,
        abstract_state: u32,
    ) -> Result<u32, Stop> {
        let fresh = self.histories.len() as u32;
        meter.reserve_entry(&mut self.changes)?;
        let id = *self.changes.entry(changes).or_insert(fresh);
        if id == fresh {
            let class = match self.merge {
                Merge::Nothing => id,
                Merge::ByRegions => {
                    self.classes.intern(meter, (abstract_state, changes.uses), 0)?.0
                }
                Merge::ByUses => self.classes.intern(meter, (changes.origin, changes.uses), 0)?.0,
            };
            meter.push(&mut self.histories, History { changes, before, abstract_state, class })?;
        }
        Ok(id)
    }
}
