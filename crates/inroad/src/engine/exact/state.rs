//! All that a traveller has gained and done, apart from where and when.

use rustc_hash::FxHashMap;

use super::placements::Placement;
use crate::collections::Interner;
use crate::graph::{CompiledTerrain, TerrainId};
use crate::model::{Cell, MAX_TOOLS, Stop};
use crate::platform::ones;
use crate::runtime::Meter;
use crate::task::{Score, Task};

/// What standing on cells has brought.
#[derive(Debug, Clone, Default, PartialEq, Eq, Hash)]
pub(super) struct Gains {
    /// How many stops are made.
    pub stops: usize,
    /// The items held of those that are never spent: only whether one is held matters.
    pub keys: u64,
    /// The emptied cells that gave an item that can be spent, in order, with that item.
    pub taken: Vec<(u32, u8)>,
}

/// What tools have done.
#[derive(Debug, Clone, Default, PartialEq, Eq, Hash)]
pub(super) struct Works {
    /// The outlook at the start, which differs between starts that are apart.
    origin: u32,
    /// The changed cells, in order, with what they are now.
    pub changes: Vec<(u32, TerrainId)>,
    /// The uses of each tool that can run out.
    uses: [u32; MAX_TOOLS],
}

/// How some works first came about.
#[derive(Debug, Clone, Copy)]
pub(super) struct History {
    /// The works before the last use, and what it would cost to make that use later instead.
    pub before: Option<(u32, Score)>,
    pub outlook: u32,
    /// Equal for works that differ only in where they were done.
    pub thrift: u32,
}

/// Numbers for the gains and works met so far.
#[derive(Debug)]
pub(super) struct States<'t> {
    task: &'t Task<'t>,
    /// The items that some tool spends.
    spendable: u64,
    pub gains: Interner<Gains>,
    pub works: Interner<Works>,
    histories: Vec<History>,
    thrifts: Interner<Works>,
    /// The works after a placement is used, by the works before.
    sequels: FxHashMap<(u32, u32), u32>,
}

impl<'t> States<'t> {
    pub fn new(task: &'t Task) -> Self {
        let spent = task.grid.tools.iter().filter_map(|tool| tool.spends);
        Self {
            task,
            spendable: spent.fold(0, |items, item| items | 1 << item),
            gains: Interner::default(),
            works: Interner::default(),
            histories: Vec::new(),
            thrifts: Interner::default(),
            sequels: FxHashMap::default(),
        }
    }

    /// The gains and the works before anything is stood on.
    pub fn initial(&mut self, meter: &mut Meter, outlook: u32) -> Result<(u32, u32), Stop> {
        let gains = Gains { keys: self.task.items_held() & !self.spendable, ..Gains::default() };
        let works = Works { origin: outlook, ..Works::default() };
        Ok((self.gains.intern(meter, gains, 0)?.0, self.register(meter, works, None, outlook)?))
    }

    #[inline]
    pub fn history(&self, works: u32) -> History {
        self.histories[works as usize]
    }

    /// What a cell that was blocked at the start has become.
    #[inline]
    pub fn change(&self, works: u32, index: u32) -> Option<&'t CompiledTerrain> {
        let changes = &self.works[works].changes;
        let position = changes.binary_search_by_key(&index, |&(index, _)| index).ok()?;
        Some(&self.task.grid.terrains[usize::from(changes[position].1)])
    }

    /// How many of an item are held; for a key, one at most.
    pub fn stock(&self, gains: u32, works: u32, item: u8) -> u64 {
        let gains = &self.gains[gains];
        if self.spendable >> item & 1 == 0 {
            return gains.keys >> item & 1;
        }
        let found = gains.taken.iter().filter(|&&(_, given)| given == item).count() as u64;
        let uses = self.task.grid.tools.iter().zip(self.works[works].uses);
        let spent =
            uses.filter(|(tool, _)| tool.spends == Some(item)).map(|(_, uses)| u64::from(uses));
        u64::from(self.task.holding[usize::from(item)]) + found - spent.sum::<u64>()
    }

    /// A bit for each tool that has not run out.
    pub fn usable_tools(&self, gains: u32, works: u32) -> u16 {
        let uses = &self.works[works].uses;
        let mut usable = 0;
        for (id, tool) in self.task.grid.tools.iter().enumerate() {
            usable |=
                u16::from(tool.spends.is_none_or(|item| self.stock(gains, works, item) > 0)) << id;
        }
        for limit in &self.task.limits {
            if ones(limit.tools.into()).map(|tool| uses[tool]).sum::<u32>() >= limit.capacity {
                usable &= !limit.tools;
            }
        }
        usable
    }

    /// The gains after standing on a cell.
    #[inline]
    pub fn arrive(
        &mut self,
        meter: &mut Meter,
        gains: u32,
        cell: Cell,
        terrain: &CompiledTerrain,
    ) -> Result<u32, Stop> {
        let (old, stops) = (&self.gains[gains], self.task.stops());
        let made = stops[old.stops..].iter().take_while(|stop| stop.contains(cell)).count();
        if made == 0 && terrain.gives.is_none() {
            return Ok(gains);
        }
        let mut new = Gains { stops: old.stops + made, ..old.clone() };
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
        Ok(self.gains.intern(meter, new, bytes)?.0)
    }

    /// The works after a use. Unless `remember`, only the use is counted, not what it changed.
    pub fn using(
        &mut self,
        meter: &mut Meter,
        works: u32,
        (id, placement): (u32, &Placement),
        remember: bool,
        outlook: u32,
    ) -> Result<u32, Stop> {
        let key = (works, if remember { id } else { u32::MAX - placement.tool as u32 });
        if let Some(&sequel) = self.sequels.get(&key) {
            return Ok(sequel);
        }
        let compiled = &self.task.grid.tools[placement.tool];
        let mut new = self.works[works].clone();
        new.uses[placement.tool] += u32::from(self.task.can_run_out(placement.tool));
        let mut cost = Score::default();
        if remember {
            cost = Score { effort: compiled.effort, time: compiled.time };
            new.changes.reserve_exact(placement.cells.len());
            new.changes.extend(placement.cells.iter().map(|&index| (index, compiled.into)));
            // The sort is stable, so a cell stays what the first use made it.
            new.changes.sort_by_key(|&(index, _)| index);
            new.changes.dedup_by_key(|&mut (index, _)| index);
        }
        meter.tick(30 + new.changes.len() as u64)?;
        let sequel = self.register(meter, new, Some((works, cost)), outlook)?;
        meter.reserve_entry(&mut self.sequels)?;
        self.sequels.insert(key, sequel);
        Ok(sequel)
    }

    fn register(
        &mut self,
        meter: &mut Meter,
        works: Works,
        before: Option<(u32, Score)>,
        outlook: u32,
    ) -> Result<u32, Stop> {
        let (bytes, thrift) =
            (size_of_val(works.changes.as_slice()), Works { changes: Vec::new(), ..works });
        let (id, new) = self.works.intern(meter, works, bytes)?;
        if new {
            let thrift = self.thrifts.intern(meter, thrift, 0)?.0;
            meter.push(&mut self.histories, History { before, outlook, thrift })?;
        }
        Ok(id)
    }
}
