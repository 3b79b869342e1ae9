//! A flood that opens locks as it finds their keys, in time linear in the map.
//!
//! Every step can be taken back and a key is never lost, so whoever can reach some cells one by
//! one can visit them all, in any order. The flood takes tools as free and endless, and scheduled
//! cells as open: it is [exact](is_exact) where that is true, and never misses a cell.

use crate::collections::BitSet;
use crate::graph::{CompiledTerrain, Grid, NEVER, item_bit};
use crate::model::{Cell, Heading, MAX_ITEMS, Measure, Stop};
use crate::platform::ones;
use crate::runtime::Meter;
use crate::task::{Outline, Segment, Task};

/// Whether every cell that the flood finds can really be reached.
pub(crate) fn is_exact(task: &Task) -> bool {
    let grid = &task.grid;
    let carefree = |tool: usize| grid.tools[tool].spends.is_none() && grid.product(tool).plain;
    let order = &task.order;
    !order.waits
        && (order.max_effort, order.max_time) == (u64::MAX, NEVER)
        && task.limits.is_empty()
        && (0..grid.tools.len()).all(carefree)
}

/// The cells, by index, that can be reached from any start.
pub(crate) fn reach(meter: &mut Meter, task: &Task) -> Result<BitSet, Stop> {
    let mut flood = Flood::new(meter, task)?;
    while flood.next_start(meter)?.is_some() {}
    Ok(flood.ever)
}

/// A start from which every stop and the goal can be reached, and keys that are enough for that.
pub(crate) fn decide(meter: &mut Meter, task: &Task) -> Result<Option<(Cell, u64)>, Stop> {
    let mut flood = Flood::new(meter, task)?;
    while let Some(start) = flood.next_start(meter)? {
        if flood.unmet.is_empty() {
            return Ok(Some((start, flood.keys)));
        }
    }
    Ok(None)
}

/// The items of which the lack bars a cell, or 0 if it can be entered.
fn lacking(grid: &Grid, terrain: &CompiledTerrain, keys: u64) -> u64 {
    let mut lacked = item_bit(terrain.needs) & !keys;
    for tool in terrain.tools() {
        match (item_bit(grid.tools[tool].spends) | item_bit(grid.product(tool).needs)) & !keys {
            0 => return 0,
            items => lacked |= items,
        }
    }
    lacked
}

struct Flood<'t> {
    task: &'t Task<'t>,
    starts: std::slice::Iter<'t, Cell>,
    /// Reached from any start so far.
    ever: BitSet,
    /// Reached from the current start, and the words of that set that are not zero.
    seen: BitSet,
    words: Vec<u32>,
    stack: Vec<Cell>,
    keys: u64,
    /// For each item, the cells that wait for it.
    waiting: Vec<Vec<Cell>>,
    /// The targets that the current start has not reached.
    unmet: Vec<usize>,
}

impl<'t> Flood<'t> {
    fn new(meter: &mut Meter, task: &'t Task) -> Result<Self, Stop> {
        Ok(Self {
            task,
            starts: task.sources.iter(),
            ever: BitSet::new(meter, task.grid.area())?,
            seen: BitSet::new(meter, task.grid.area())?,
            words: Vec::new(),
            stack: Vec::new(),
            keys: 0,
            waiting: vec![Vec::new(); MAX_ITEMS],
            unmet: Vec::new(),
        })
    }

    /// Floods from the next start. One that an earlier start reached can reach nothing new.
    fn next_start(&mut self, meter: &mut Meter) -> Result<Option<Cell>, Stop> {
        let (task, grid) = (self.task, &self.task.grid);
        let is_new =
            |&&cell: &&Cell| grid.terrain(cell).passable() && !self.ever.contains(grid.index(cell));
        let Some(&start) = self.starts.find(is_new) else { return Ok(None) };
        self.words.drain(..).for_each(|word| self.seen.0[word as usize] = 0);
        self.waiting.iter_mut().for_each(Vec::clear);
        (self.keys, self.unmet) = (task.items_held(), (0..task.targets.len()).collect());
        self.enter(meter, start)?;
        // Keys count only once the flood runs dry, so that few needless ones are reported.
        while let found @ 1.. = self.spread(meter)? & !self.keys {
            self.keys |= found;
            for item in ones(found) {
                for cell in std::mem::take(&mut self.waiting[item]) {
                    self.enter(meter, cell)?;
                }
            }
        }
        Ok(Some(start))
    }

    /// Floods with the keys held. Returns those that it passed, or none once all targets are met.
    fn spread(&mut self, meter: &mut Meter) -> Result<u64, Stop> {
        let (task, grid) = (self.task, &self.task.grid);
        let mut found = 0;
        while let Some(cell) = self.stack.pop() {
            meter.tick(2 + self.unmet.len() as u64 / 2)?;
            let here = grid.terrain(cell);
            found |= item_bit(here.gives);
            self.unmet.retain(|&target| !task.targets[target].contains(cell));
            if self.unmet.is_empty() && !task.targets.is_empty() {
                return Ok(0);
            }
            for (_, next, terrain) in grid.neighbours(cell) {
                if !(here.fragile && terrain.fragile) {
                    self.enter(meter, next)?;
                }
            }
        }
        Ok(found)
    }

    #[inline]
    fn enter(&mut self, meter: &mut Meter, cell: Cell) -> Result<(), Stop> {
        let grid = &self.task.grid;
        let index = grid.index(cell);
        if self.seen.contains(index) {
            return Ok(());
        }
        if let lacked @ 1.. = lacking(grid, grid.terrain(cell), self.keys) {
            return ones(lacked).try_for_each(|item| meter.push(&mut self.waiting[item], cell));
        }
        if self.seen.0[index / 64] == 0 {
            meter.push(&mut self.words, (index / 64) as u32)?;
        }
        self.seen.insert(index);
        self.ever.insert(index);
        meter.push(&mut self.stack, cell)
    }
}

/// A way that always goes to the nearest of the `wanted` keys or the next target. The flood must
/// be exact, and have found those keys to be enough from this start.
pub(crate) fn walk(
    meter: &mut Meter,
    task: &Task,
    start: Cell,
    wanted: u64,
) -> Result<Option<Outline>, Stop> {
    let grid = &task.grid;
    let mut outline = Outline { start, segments: Vec::new() };
    let mut walker = Walker {
        task,
        arrivals: meter.filled(grid.area(), None)?,
        visited: Vec::new(),
        cleared: BitSet::new(meter, grid.area())?,
    };
    let (mut here, mut keys) = (start, task.items_held());
    let mut targets = task.targets.iter().peekable();
    loop {
        keys |= item_bit(grid.terrain(here).gives);
        while targets.next_if(|target| target.contains(here)).is_some() {}
        let Some(target) = targets.peek() else { return Ok(Some(outline)) };
        let is_end = |cell| {
            target.contains(cell) || item_bit(grid.terrain(cell).gives) & wanted & !keys != 0
        };
        let Some(end) = meter.scoped(|meter| walker.nearest(meter, here, keys, is_end))? else {
            return Ok(None);
        };
        let (first, mut cell) = (outline.segments.len(), end);
        while let Some(heading) = walker.arrivals[grid.index(cell)] {
            let cross = |tool| Segment::Cross { tool: tool as u8, heading, to: cell };
            let cheapest = grid.terrain(cell).tools().min_by_key(|&tool| grid.tools[tool].effort);
            meter.push(&mut outline.segments, cheapest.map_or(Segment::Walk(heading, 1), cross))?;
            walker.cleared.insert(grid.index(cell));
            cell = cell.step(heading.reversed());
        }
        outline.segments[first..].reverse();
        here = end;
    }
}

struct Walker<'t> {
    task: &'t Task<'t>,
    /// For each cell of the latest search, the step into it.
    arrivals: Vec<Option<Heading>>,
    visited: Vec<Cell>,
    /// The cells walked over so far, which take no more uses.
    cleared: BitSet,
}

impl Walker<'_> {
    /// The end that takes the fewest steps, or if effort counts most, the fewest uses.
    fn nearest(
        &mut self,
        meter: &mut Meter,
        from: Cell,
        keys: u64,
        is_end: impl Fn(Cell) -> bool,
    ) -> Result<Option<Cell>, Stop> {
        let grid = &self.task.grid;
        let frugal = self.task.order.first() == Measure::Effort;
        self.visited.drain(..).for_each(|cell| self.arrivals[grid.index(cell)] = None);
        let (mut now, mut later, mut position) = (vec![from], Vec::new(), 0);
        while let Some(&cell) = now.get(position) {
            if is_end(cell) {
                return Ok(Some(cell));
            }
            meter.tick(2)?;
            for (heading, next, terrain) in grid.neighbours(cell) {
                let index = grid.index(next);
                let barred = grid.terrain(cell).fragile && terrain.fragile
                    || item_bit(terrain.needs) & !keys != 0;
                if !barred && next != from && self.arrivals[index].is_none() {
                    meter.push(&mut self.visited, next)?;
                    self.arrivals[index] = Some(heading);
                    let costly = frugal && !terrain.walkable && !self.cleared.contains(index);
                    meter.push(if costly { &mut later } else { &mut now }, next)?;
                }
            }
            position += 1;
            if position == now.len() {
                (now, later, position) = (later, Vec::new(), 0);
            }
        }
        Ok(None)
    }
}
