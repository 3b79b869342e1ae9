//! Where the blocks stand, and what can still become of them.
//!
//! A table gives the pushes that bring a lone block from each cell to a place. With the blocks that
//! can never move again left out, a matching of blocks to the cells to cover bounds the pushes to come.

use std::collections::VecDeque;

use crate::collections::Interner;
use crate::graph::{Grid, Weight};
use crate::model::{Cell, Heading, Stop};
use crate::platform::ones;
use crate::runtime::Meter;
use crate::task::{Feature, Task};

/// So many of the cells to cover get a table each, and up to so many are matched exactly.
const MOST_TABLES: usize = 32;
const MOST_MATCHED: usize = 6;
/// For so many of the items that plates press, the pushes to press them are worked out together.
pub(super) const MOST_PLATES: usize = 4;
/// The pushes from a cell that has no way.
const NEVER: u32 = 1 << 24;

/// For each set of those items, no fewer pushes press them all, if only one after another. `None` if none do.
pub(super) type PlatePushes = [Option<u32>; 1 << MOST_PLATES];

/// The layouts that one search has met, numbered from 0.
#[derive(Debug)]
pub(super) struct Blocks<'t> {
    task: &'t Task<'t>,
    /// Each in reading order.
    layouts: Interner<Box<[Cell]>>,
    /// For each layout, no fewer pushes cover all cells.
    pushes: Vec<u32>,
    /// By index, the pushes to each of the first cells to cover.
    to_cover: Vec<Vec<u32>>,
    /// For each item that plates press, the pushes to the nearest of them.
    to_plates: Vec<(u8, Vec<u32>)>,
}

impl<'t> Blocks<'t> {
    pub fn new(task: &'t Task) -> Self {
        let (layouts, pushes, to_cover, to_plates) = Default::default();
        Self { task, layouts, pushes, to_cover, to_plates }
    }

    /// The layout at the start.
    pub fn initial(&mut self, meter: &mut Meter) -> Result<u32, Stop> {
        let (task, grid) = (self.task, &self.task.grid);
        if self.pushes.is_empty() && task.has(Feature::Blocks) {
            for &cell in task.cover.iter().take(MOST_TABLES) {
                self.to_cover.push(pushes_to(meter, grid, [cell])?);
            }
            for item in ones(grid.switched().pressed).map(|item| item as u8) {
                let presses =
                    |&cell: &Cell| grid.mechanism(grid.terrain(cell)).presses == Some(item);
                self.to_plates.push((item, pushes_to(meter, grid, grid.cells().filter(presses))?));
            }
        }
        self.intern(meter, task.blocks.as_slice().into())
    }

    #[inline]
    pub fn cells(&self, layout: u32) -> &[Cell] {
        &self.layouts[layout]
    }

    #[inline]
    pub fn holds(&self, layout: u32, cell: Cell) -> bool {
        self.cells(layout).binary_search(&cell).is_ok()
    }

    /// The layout once a block has gone to another cell, or with `None` into a pit.
    pub fn moved(
        &mut self,
        meter: &mut Meter,
        layout: u32,
        (from, to): (Cell, Option<Cell>),
    ) -> Result<u32, Stop> {
        let mut cells = self.cells(layout).to_vec();
        meter.tick(8 + cells.len() as u64)?;
        cells.retain(|&cell| cell != from);
        cells.extend(to);
        cells.sort_unstable();
        self.intern(meter, cells.into())
    }

    #[inline]
    pub fn covers(&self, layout: u32) -> bool {
        self.pushes[layout as usize] == 0
    }

    /// No fewer pushes cover all cells. `None` if none do.
    #[inline]
    pub fn pushes_left(&self, layout: u32) -> Option<u32> {
        Some(self.pushes[layout as usize]).filter(|&pushes| pushes < NEVER)
    }

    /// The least time of so many pushes, for a traveller who must first come to a block.
    #[inline]
    pub fn time_of_pushes(&self, layout: u32, position: Cell, pushes: u32) -> Weight {
        let grid = &self.task.grid;
        let each = grid.least_step_time();
        if pushes == 0 || self.task.has(Feature::Links) || self.task.has(Feature::Ice) {
            return each.times(pushes);
        }
        let walks = self.cells(layout).iter().map(|&cell| grid.time_to_box(position, (cell, cell)));
        walks.min().unwrap_or(each) + each.times(pushes - 1)
    }

    /// How many blocks stand on a plate of an item.
    #[inline]
    pub fn pressing(&self, layout: u32, item: u8) -> u32 {
        self.count_near_plates(layout, |other| other == item, 0)
    }

    /// How many stand on any plate.
    pub fn pressing_any(&self, layout: u32) -> u32 {
        self.count_near_plates(layout, |_| true, 0)
    }

    /// The items whose plates a block could be brought to from a cell, but is not on.
    pub fn plates_ahead(&self, block: Cell) -> impl Iterator<Item = u8> {
        let index = self.task.grid.index(block);
        let is_ahead = move |(_, table): &&(u8, Vec<u32>)| (1..NEVER).contains(&table[index]);
        self.to_plates.iter().filter(is_ahead).map(|&(item, _)| item)
    }

    pub fn pushes_to_press(&self, meter: &mut Meter, layout: u32) -> Result<PlatePushes, Stop> {
        let (grid, cells) = (&self.task.grid, self.cells(layout));
        let tables = &self.to_plates[..self.to_plates.len().min(MOST_PLATES)];
        let mut best = [NEVER; 1 << MOST_PLATES];
        best[0] = 0;
        if !tables.is_empty() {
            meter.tick(cells.len() as u64 * (8 << tables.len()))?;
            let frozen = frozen(grid, cells, |_| false);
            for &block in cells {
                let pushes = |at: usize| match tables[at].1[grid.index(block)] {
                    1.. if frozen.contains(&block) => NEVER,
                    pushes => pushes,
                };
                // One block may serve several plates, each on its way to the farthest.
                let before = best;
                for own in 1..1 << tables.len() {
                    let most = ones(own as u64).map(pushes).max().unwrap_or(0);
                    for others in (0..1 << tables.len()).filter(|others| others & own == 0) {
                        best[own | others] = best[own | others].min(before[others] + most);
                    }
                }
            }
        }
        Ok(best.map(|pushes| (pushes < NEVER).then_some(pushes)))
    }

    /// The pushes that bring the nearest block to a plate, summed over the items that plates press.
    /// An item to which none can be brought counts as very far.
    pub fn pushes_to_plates(&self, layout: u32) -> u32 {
        let nearest = |(_, table): &(u8, Vec<u32>)| {
            let pushes = self.cells(layout).iter().map(|&cell| table[self.task.grid.index(cell)]);
            pushes.min().unwrap_or(NEVER)
        };
        self.to_plates.iter().map(nearest).sum()
    }

    /// How many could ever come to stand on one, for each of some items.
    pub fn may_press(&self, layout: u32, items: impl Fn(u8) -> bool) -> u32 {
        self.count_near_plates(layout, items, NEVER - 1)
    }

    #[inline]
    fn count_near_plates(&self, layout: u32, items: impl Fn(u8) -> bool, pushes: u32) -> u32 {
        let count = |(_, table): &(u8, Vec<u32>)| {
            let is_near = |&&cell: &&Cell| table[self.task.grid.index(cell)] <= pushes;
            self.cells(layout).iter().filter(is_near).count() as u32
        };
        self.to_plates.iter().filter(|(item, _)| items(*item)).map(count).sum()
    }

    fn intern(&mut self, meter: &mut Meter, cells: Box<[Cell]>) -> Result<u32, Stop> {
        let bytes = size_of_val(&*cells);
        let (layout, is_new) = self.layouts.intern(meter, cells, bytes)?;
        if is_new {
            let pushes = self.pushes_for(meter, self.cells(layout))?.unwrap_or(NEVER);
            meter.push(&mut self.pushes, pushes)?;
        }
        Ok(layout)
    }

    /// No fewer pushes cover all cells with blocks that stand on these, in reading order.
    pub fn pushes_for(&self, meter: &mut Meter, cells: &[Cell]) -> Result<Option<u32>, Stop> {
        let is_done = self.task.cover.iter().all(|cell| cells.binary_search(cell).is_ok());
        meter.tick((cells.len() * (8 + 4 * self.to_cover.len())) as u64)?;
        let pushes = if is_done { 0 } else { self.least_pushes(cells).max(1) };
        Ok(Some(pushes).filter(|&pushes| pushes < NEVER))
    }

    /// Whether so many blocks leave none to spare, and one on this cell could cover nothing.
    #[inline]
    pub fn is_lost(&self, blocks: usize, cell: Cell) -> bool {
        let index = self.task.grid.index(cell);
        blocks == self.to_cover.len() && self.to_cover.iter().all(|table| table[index] == NEVER)
    }

    fn least_pushes(&self, cells: &[Cell]) -> u32 {
        let (grid, cover, tables) = (&self.task.grid, &self.task.cover, &self.to_cover);
        if cells.len() < cover.len() {
            return NEVER;
        }
        let is_tight = cells.len() == tables.len();
        let frozen = frozen(grid, cells, |cell| self.is_lost(cells.len(), cell));
        let pushes = |block: Cell, table: &Vec<u32>| match table[grid.index(block)] {
            1.. if frozen.contains(&block) => NEVER,
            pushes => pushes,
        };
        if tables.len() > MOST_MATCHED {
            let least = |all: &mut dyn Iterator<Item = u32>| all.min().unwrap_or(NEVER);
            let to_each =
                tables.iter().map(|to| least(&mut cells.iter().map(|&at| pushes(at, to))));
            let of_each =
                cells.iter().map(|&at| least(&mut tables.iter().map(|to| pushes(at, to))));
            return to_each.sum::<u32>().max(if is_tight { of_each.sum() } else { 0 });
        }
        // For each set of the cells to cover, the pushes that it takes with the blocks so far.
        let best = &mut [NEVER; 1 << MOST_MATCHED][..1 << tables.len()];
        best[0] = 0;
        for &block in cells {
            let mut own = [NEVER; MOST_MATCHED];
            own.iter_mut().zip(tables).for_each(|(own, table)| *own = pushes(block, table));
            for set in (1..best.len()).rev() {
                let with = ones(set as u64).map(|it| best[set ^ 1 << it] + own[it]);
                best[set] = with.fold(best[set], u32::min);
            }
        }
        best[best.len() - 1]
    }
}

/// The blocks of a task that cannot be brought to a cell to cover or to a plate, if it has any such.
pub(crate) fn dead_blocks(meter: &mut Meter, task: &Task) -> Result<Vec<Cell>, Stop> {
    let grid = &task.grid;
    if task.blocks.is_empty() || task.cover.is_empty() && grid.switched().pressed == 0 {
        return Ok(Vec::new());
    }
    let plates = grid.cells().filter(|&cell| grid.mechanism(grid.terrain(cell)).presses.is_some());
    let pushes = pushes_to(meter, grid, plates.chain(task.cover.iter().copied()))?;
    let frozen = frozen(grid, &task.blocks, |_| false);
    let is_dead = |block: &Cell| match pushes[grid.index(*block)] {
        0 => false,
        pushes => pushes == NEVER || frozen.contains(block),
    };
    Ok(task.blocks.iter().copied().filter(is_dead).collect())
}

/// Whether one of some blocks could be pushed into a doorway from the cell before it.
#[cfg(feature = "softlocks")]
pub(super) fn may_follow(
    meter: &mut Meter,
    grid: &Grid,
    (before, doorway): (Cell, Cell),
    mut blocks: impl Iterator<Item = Cell>,
) -> Result<bool, Stop> {
    meter.scoped(|meter| {
        let (near, far) = (pushes_to(meter, grid, [before])?, pushes_to(meter, grid, [doorway])?);
        Ok(blocks.any(|block| near[grid.index(block)] < far[grid.index(block)]))
    })
}

/// The blocks of which none can be the first to move, unless it goes to a cell where it `is_lost`.
fn frozen(grid: &Grid, blocks: &[Cell], is_lost: impl Fn(Cell) -> bool) -> Vec<Cell> {
    let mut frozen = blocks.to_vec();
    let has_ice = grid.terrains_in_play().any(|terrain| grid.is_slippery(terrain));
    loop {
        let can_go = |block: Cell, bearing: Heading| {
            let [to, from] = [bearing, bearing.reversed()].map(|way| grid.beyond(block, way));
            may_hold(grid, to)
                && grid.terrain(from).passable()
                && !frozen.contains(&to)
                && !frozen.contains(&from)
                && (has_ice || !is_lost(to))
        };
        let can_move = |&block: &Cell| grid.push_bearings().any(|bearing| can_go(block, bearing));
        let Some(position) = frozen.iter().position(can_move) else { return frozen };
        frozen.swap_remove(position);
    }
}

/// Whether a block could ever be pushed onto a cell.
#[inline]
pub(super) fn may_hold(grid: &Grid, cell: Cell) -> bool {
    grid.forms(grid.terrain(cell)).any(|form| form.bears_blocks)
}

/// By index, the fewest pushes that bring a block to one of some cells, with all else out of its way.
fn pushes_to(
    meter: &mut Meter,
    grid: &Grid,
    targets: impl IntoIterator<Item = Cell>,
) -> Result<Vec<u32>, Stop> {
    let mut pushes: Vec<u32> = meter.zeroed(grid.area())?;
    pushes.fill(NEVER);
    meter.tick(grid.area() as u64 / 4)?;
    let mut pending = VecDeque::from_iter(targets.into_iter().filter(|&cell| may_hold(grid, cell)));
    pending.iter().for_each(|&cell| pushes[grid.index(cell)] = 0);
    while let Some(end) = pending.pop_front() {
        let count = pushes[grid.index(end)] + 1;
        for back in grid.push_bearings() {
            let mut block = grid.beyond(end, back);
            while may_hold(grid, block) {
                meter.tick(4)?;
                let (index, behind) = (grid.index(block), grid.beyond(block, back));
                if pushes[index] == NEVER && grid.terrain(behind).passable() {
                    pushes[index] = count;
                    pending.push_back(block);
                }
                // It may have slid over this cell.
                if !grid.forms(grid.terrain(block)).any(|form| grid.is_slippery(form)) {
                    break;
                }
                block = behind;
            }
        }
    }
    Ok(pushes)
}
