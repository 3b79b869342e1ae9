//! All that a traveller has gained and done, apart from where and when.
//!
//! A state is three numbers into tables whose maps share their structure. So it is copied, hashed
//! and compared at once, however many cells it has changed.

use rustc_hash::FxHashMap;

use crate::collections::{Interner, MapId, PersistentMaps};
use crate::graph::{CompiledTerrain, Node, item_bit};
use crate::model::{Cell, Mechanism, Stop};
use crate::runtime::Meter;
use crate::task::{Stock, Task};

/// A state of one [`States`]. Arrivals alter only what is collected, and uses only the changes, so
/// a search can compare states that differ in one of the two.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) struct TravellerState {
    pub collected: u32,
    pub changes: u32,
    /// It follows from the other two, unless there are switches.
    stock: u32,
}

/// What standing on cells has brought.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash)]
pub(crate) struct Collected {
    /// How many waypoints are passed.
    pub waypoints: usize,
    /// How many of the cells to visit were stood on.
    pub visits: u32,
    /// How many items were picked up. Of one that no tool spends, only the first counts.
    pub finds: u32,
    /// A bit for each item that was ever held.
    pub keys: u64,
    /// By index, the cells that were visited, or that gave a consumable item.
    taken: MapId,
}

/// What tools have done.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash)]
struct Changes {
    origin: u32,
    /// By index, a tool that makes what each changed cell has become.
    cells: MapId,
    /// How much was taken from each [slot](Stock::slots) of the stock.
    spent: MapId,
}

/// What turns one stock into another.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
enum Trade {
    Gain { item: u8 },
    Use { tool: u8 },
    Switch { item: u8, is_on: bool },
}

/// It stands in place of a tool for a pit that a block has filled.
const FILLED: usize = u8::MAX as usize;

/// The states that one search has met. Their parts are numbered from 0 as they are met.
#[derive(Debug)]
pub(crate) struct States<'t> {
    task: &'t Task<'t>,
    /// A bit for each item that a tool spends, or that is needed more than once.
    consumables: u64,
    maps: PersistentMaps,
    collected: Interner<Collected>,
    changes: Interner<Changes>,
    stocks: Interner<Stock>,
    /// For each stock, a bit for each tool that has not run out.
    usable_tools: Vec<u16>,
    /// There are few stocks, so each trade is worked out once.
    trades: FxHashMap<(u32, Trade), u32>,
    /// The cells that the use at hand changes.
    newly_changed: Vec<u32>,
}

impl<'t> States<'t> {
    pub fn new(task: &'t Task) -> Self {
        Self {
            task,
            consumables: task.counted_items(),
            maps: PersistentMaps::default(),
            collected: Interner::default(),
            changes: Interner::default(),
            stocks: Interner::default(),
            usable_tools: Vec::new(),
            trades: FxHashMap::default(),
            newly_changed: Vec::new(),
        }
    }

    /// The state before anything is stood on. No states of different origins are equal.
    pub fn initial(&mut self, meter: &mut Meter, origin: u32) -> Result<TravellerState, Stop> {
        let collected = Collected { keys: self.task.items_held(), ..Collected::default() };
        Ok(TravellerState {
            collected: self.collected.intern(meter, collected, 0)?.0,
            changes: self.changes.intern(meter, Changes { origin, ..Changes::default() }, 0)?.0,
            stock: self.intern_stock(meter, Stock::new(self.task))?,
        })
    }

    #[inline]
    pub fn collected(&self, state: TravellerState) -> &Collected {
        &self.collected[state.collected]
    }

    #[inline]
    pub fn stock(&self, state: TravellerState) -> &Stock {
        &self.stocks[state.stock]
    }

    /// A bit for each tool that has not run out.
    #[inline]
    pub fn usable_tools(&self, state: TravellerState) -> u16 {
        self.usable_tools[state.stock as usize]
    }

    /// Equal for states that have used up as much, whatever they have found.
    pub fn spent(&self, state: TravellerState) -> MapId {
        self.changes[state.changes].spent
    }

    /// How often a tool that can run out was used, or more if others draw on the same stock.
    pub fn uses(&self, state: TravellerState, tool: usize) -> u32 {
        let spent = |slot: usize| self.maps.get(self.spent(state), slot as u32).unwrap_or(0);
        Stock::slots(self.task, tool).map(spent).min().unwrap_or(0)
    }

    /// A tool that makes what the cell with this index has become, if it is changed.
    #[inline]
    pub fn change(&self, state: TravellerState, index: u32) -> Option<usize> {
        self.maps.get(self.changes[state.changes].cells, index).map(|tool| tool as usize)
    }

    /// Whether a use that would change these cells still changes any.
    #[inline]
    pub fn changes_any(&self, state: TravellerState, indices: &[u32]) -> bool {
        indices.iter().any(|&index| self.change(state, index).is_none())
    }

    /// The indices of the changed cells, in order.
    pub fn changed_cells(&self, state: TravellerState) -> Vec<u32> {
        let mut indices = Vec::new();
        self.maps.collect_keys(self.changes[state.changes].cells, &mut indices);
        indices
    }

    /// A cell as it is in a state.
    #[inline]
    pub fn node(&self, state: TravellerState, cell: Cell) -> Node<'t> {
        let (grid, node) = (&self.task.grid, self.task.grid.node(cell));
        if node.terrain.tools == 0 && node.terrain.filled.is_none() {
            return node;
        }
        match (self.change(state, grid.index(cell) as u32), grid.filling(node.terrain)) {
            (Some(FILLED), Some(terrain)) => Node { cell, terrain, time: terrain.time },
            (tool, _) => grid.node_after(cell, tool),
        }
    }

    /// Whether a cell to visit, or one that gives a consumable item, was stood on.
    #[inline]
    pub fn has_taken(&self, collected: &Collected, cell: Cell) -> bool {
        self.maps.get(collected.taken, self.task.grid.index(cell) as u32).is_some()
    }

    /// Whether only the goal is left.
    pub fn is_complete(&self, state: TravellerState) -> bool {
        let Collected { waypoints, visits, .. } = *self.collected(state);
        (waypoints, visits as usize) == (self.task.waypoints().len(), self.task.visits.len())
    }

    /// The state after standing on a cell of this terrain.
    #[inline]
    pub fn after_arrival(
        &mut self,
        meter: &mut Meter,
        state: TravellerState,
        cell: Cell,
        terrain: &CompiledTerrain,
    ) -> Result<TravellerState, Stop> {
        self.after_covering(meter, state, (cell, cell), terrain)
    }

    /// The same for one of the cells that a body covers in a position.
    #[inline]
    pub fn after_covering(
        &mut self,
        meter: &mut Meter,
        state: TravellerState,
        (position, cell): (Cell, Cell),
        terrain: &CompiledTerrain,
    ) -> Result<TravellerState, Stop> {
        let ahead = &self.task.waypoints()[self.collected(state).waypoints..];
        let passed = ahead.iter().take_while(|waypoint| waypoint.contains(position)).count();
        let is_visit = self.task.visits.binary_search(&cell).is_ok();
        if passed == 0 && terrain.gives.is_none() && !is_visit {
            return Ok(state);
        }
        meter.tick(8)?;
        let mut collected = *self.collected(state);
        // Of an item that is never spent one is as good as many, so it matters not where it lay.
        let is_consumable = item_bit(terrain.gives) & self.consumables != 0;
        let takes = (is_visit || is_consumable) && !self.has_taken(&collected, cell);
        let finds = takes && is_consumable || item_bit(terrain.gives) & !collected.keys != 0;
        if passed == 0 && !takes && !finds {
            return Ok(state);
        }
        collected.waypoints += passed;
        if takes {
            let index = self.task.grid.index(cell) as u32;
            collected.taken = self.maps.insert(meter, collected.taken, &[index], 0)?;
            collected.visits += u32::from(is_visit);
        }
        let mut stock = state.stock;
        if finds && let Some(item) = terrain.gives {
            collected.finds += 1;
            collected.keys |= 1 << item;
            stock = self.trade(meter, stock, Trade::Gain { item })?;
        }
        let collected = self.collected.intern(meter, collected, 0)?.0;
        Ok(TravellerState { collected, stock, ..state })
    }

    /// The state after an arrival has worked a switch.
    pub fn after_switching(
        &mut self,
        meter: &mut Meter,
        mut state: TravellerState,
        switch: &Mechanism,
    ) -> Result<TravellerState, Stop> {
        let keys =
            [(switch.toggles, None), (switch.sets, Some(true)), (switch.clears, Some(false))];
        for (item, wanted) in keys.into_iter().filter_map(|(item, on)| Some((item?, on))) {
            let is_on = self.stock(state).count(item) == 0;
            if wanted.is_none_or(|wanted| wanted == is_on) {
                state.stock = self.trade(meter, state.stock, Trade::Switch { item, is_on })?;
            }
        }
        Ok(state)
    }

    /// The state after a block has filled a pit.
    pub fn after_filling(
        &mut self,
        meter: &mut Meter,
        state: TravellerState,
        pit: Cell,
    ) -> Result<TravellerState, Stop> {
        let (mut changes, index) = (self.changes[state.changes], self.task.grid.index(pit) as u32);
        changes.cells = self.maps.insert(meter, changes.cells, &[index], FILLED as u32)?;
        Ok(TravellerState { changes: self.changes.intern(meter, changes, 0)?.0, ..state })
    }

    /// The state after a use of a tool that changes the cells with these indices, given in order.
    pub fn after_use(
        &mut self,
        meter: &mut Meter,
        state: TravellerState,
        tool: usize,
        indices: &[u32],
    ) -> Result<TravellerState, Stop> {
        meter.tick(16 + indices.len() as u64)?;
        let (mut changes, mut stock) = (self.changes[state.changes], state.stock);
        if self.task.can_run_out(tool) {
            for slot in Stock::slots(self.task, tool) {
                changes.spent = self.maps.increment(meter, changes.spent, slot as u32)?;
            }
            stock = self.trade(meter, stock, Trade::Use { tool: tool as u8 })?;
        }
        if let Some(item) = self.task.grid.tools[tool].gives {
            stock = self.trade(meter, stock, Trade::Gain { item })?;
        }
        // A cell stays what the first use made it.
        let is_unchanged = |&&index: &&u32| self.maps.get(changes.cells, index).is_none();
        self.newly_changed.clear();
        self.newly_changed.extend(indices.iter().filter(is_unchanged));
        // Of tools that make the same, the first stands for all.
        let tools = &self.task.grid.tools;
        let maker = tools.iter().position(|other| other.into == tools[tool].into).unwrap_or(tool);
        changes.cells =
            self.maps.insert(meter, changes.cells, &self.newly_changed, maker as u32)?;
        Ok(TravellerState { changes: self.changes.intern(meter, changes, 0)?.0, stock, ..state })
    }

    fn trade(&mut self, meter: &mut Meter, before: u32, trade: Trade) -> Result<u32, Stop> {
        if let Some(&after) = self.trades.get(&(before, trade)) {
            return Ok(after);
        }
        let mut stock = self.stocks[before].clone();
        match trade {
            Trade::Gain { item } => stock.gain(item),
            Trade::Switch { item, is_on } => stock.switch(item, is_on),
            Trade::Use { tool } => stock.spend(self.task, tool.into(), 1),
        }
        let after = self.intern_stock(meter, stock)?;
        meter.reserve_entry(&mut self.trades)?;
        self.trades.insert((before, trade), after);
        Ok(after)
    }

    fn intern_stock(&mut self, meter: &mut Meter, stock: Stock) -> Result<u32, Stop> {
        let usable = |tool| u16::from(stock.can_use(self.task, tool)) << tool;
        let (usable_tools, bytes) =
            ((0..self.task.grid.tools.len()).map(usable).sum(), stock.bytes());
        meter.tick(bytes as u64 / 4)?;
        let (number, is_new) = self.stocks.intern(meter, stock, bytes)?;
        if is_new {
            meter.push(&mut self.usable_tools, usable_tools)?;
        }
        Ok(number)
    }
}
