//! The map as a graph of regions, within which walking changes nothing.
//!
//! A cell on which something depends is a region by itself: one that gives or needs an item, is to
//! be visited, can be changed, or where the tick matters. The other cells fall into strongly
//! connected components, each within the same stops and on one side of the goal.

use rustc_hash::FxHashMap;

use super::openers::{Openers, closes, forms};
use crate::graph::{Grid, Weight, item_bit, strong_components};
use crate::model::{Cell, Heading, Stop};
use crate::runtime::Meter;
use crate::task::{Feature, Task};

/// The kind of a cell that is a region by itself.
const ALONE: u32 = u32::MAX;

#[derive(Debug, Default)]
pub(super) struct Region {
    /// In reading order.
    pub cells: Vec<Cell>,
    /// One step into each region beside it; more if fragile ground makes them differ.
    pub steps: Vec<Border>,
    /// The directions of the links that can be taken from it.
    pub links: Vec<u32>,
    /// Its number among the cells that give an item or are to be visited.
    pub errand: Option<usize>,
    pub is_goal: bool,
    /// Whether the tick at which it is stood on can matter.
    pub is_timed: bool,
    /// Whether every hop that can ever be made from here on can be taken back, at any later time.
    pub is_reversible: bool,
}

#[derive(Debug, Clone, Copy)]
pub(super) struct Border {
    pub region: u32,
    /// Whether the cell left and the cell entered are fragile at the start.
    fragile: [bool; 2],
    pub from: Cell,
    pub heading: Heading,
}

#[derive(Debug)]
pub(super) struct Regions {
    pub all: Vec<Region>,
    /// For each direction of a link, a cell of each region that it leads to.
    pub landings: Vec<Vec<(u32, Cell)>>,
    pub errand_count: usize,
    /// One more than the region of each cell, by its index.
    numbers: Vec<u32>,
}

impl Regions {
    pub fn new(meter: &mut Meter, task: &Task, openers: &Openers) -> Result<Self, Stop> {
        let grid = &task.grid;
        let kinds = kinds(meter, task, openers)?;
        let passable = || grid.cells().filter(|&cell| grid.terrain(cell).passable());
        let alike = |index: usize, found: &mut Vec<u32>| {
            let edges = grid.steps_from(grid.node(grid.cell_at(index)));
            let far = edges.map(|edge| grid.index(edge.far.cell) as u32);
            found.extend(
                far.filter(|&far| kinds[index] != ALONE && kinds[far as usize] == kinds[index]),
            );
        };
        let indices = passable().map(|cell| grid.index(cell));
        let (numbers, count) = strong_components(meter, grid.area(), indices, alike)?;
        let mut all = meter.with_capacity(count)?;
        all.resize_with(count, Region::default);
        let mut regions = Self { all, landings: Vec::new(), errand_count: 0, numbers };
        for cell in passable() {
            meter.tick(4)?;
            regions.add_cell(meter, task, cell)?;
        }
        for region in &mut regions.all {
            region.steps.sort_by_key(Border::key);
            region.steps.dedup_by_key(|step| step.key());
            region.links.sort_unstable();
            region.links.dedup();
        }
        for id in 0..grid.link_count() as u32 {
            let ends = grid.link(id).into_iter().flat_map(|link| grid.landings(&link, false));
            let mut ends: Vec<_> = ends.map(|end| (regions.of(grid, end.cell), end.cell)).collect();
            ends.sort_unstable();
            ends.dedup_by_key(|&mut (region, _)| region);
            meter.push(&mut regions.landings, ends)?;
        }
        regions.find_reversible(meter, task)?;
        Ok(regions)
    }

    /// The region of a cell that can be stood on.
    #[inline]
    pub fn of(&self, grid: &Grid, cell: Cell) -> u32 {
        self.numbers[grid.index(cell)] - 1
    }

    #[inline]
    pub fn get(&self, region: u32) -> &Region {
        &self.all[region as usize]
    }

    fn add_cell(&mut self, meter: &mut Meter, task: &Task, cell: Cell) -> Result<(), Stop> {
        let (grid, number) = (&task.grid, self.of(&task.grid, cell));
        let region = &mut self.all[number as usize];
        if region.cells.is_empty() {
            region.is_goal = task.goal().is_some_and(|goal| goal.contains(cell));
            region.is_timed = is_timed(task, cell);
            region.errand = is_errand(task, cell).then_some(self.errand_count);
            self.errand_count += usize::from(region.errand.is_some());
        }
        meter.charge_small(2 * size_of::<Cell>())?;
        region.cells.push(cell);
        if region.is_goal && ends_at_goal(task) {
            return Ok(());
        }
        for edge in grid.steps_from(grid.node(cell)) {
            let far = self.numbers[grid.index(edge.far.cell)] - 1;
            if far != number {
                let fragile = [edge.near.terrain.fragile, edge.far.terrain.fragile];
                meter.charge_small(2 * size_of::<Border>())?;
                region.steps.push(Border {
                    region: far,
                    fragile,
                    from: cell,
                    heading: edge.heading,
                });
            }
        }
        region.links.extend(grid.links_at(cell, false).map(|link| link.id));
        Ok(())
    }

    /// Marks the regions that lead to no hop which might not be taken back.
    fn find_reversible(&mut self, meter: &mut Meter, task: &Task) -> Result<(), Stop> {
        let grid = &task.grid;
        let lost = grid.tools.iter().map(|tool| tool.spends).chain([grid.lock_underfoot()]);
        let fickle = lost.fold(0, |items, item| items | item_bit(item));
        let is_fickle = |item| item_bit(item) & fickle != 0;
        let step_returns = |number: u32, step: &Border| {
            let (far, [left, entered]) = (self.get(step.region), step.fragile);
            far.is_goal && ends_at_goal(task)
                || far.steps.binary_search_by_key(&(number, [entered, left]), Border::key).is_ok()
        };
        let link_returns = |&id: &u32| {
            grid.link(id).is_none_or(|it| {
                let both_ways = grid.world.rules().links()[it.link].both_ways || it.from == it.to;
                both_ways && !is_fickle(it.needs)
            })
        };
        // Links are numbered after the regions.
        let count = self.all.len();
        let mut predecessors = meter.filled(count + self.landings.len(), Vec::new())?;
        let mut pending = Vec::new();
        for (number, region) in (0..).zip(&self.all) {
            meter.tick(1 + region.steps.len() as u64)?;
            let steps = region.steps.iter().map(|step| step.region as usize);
            let links = region.links.iter().map(|&id| count + id as usize);
            steps.chain(links).for_each(|far| predecessors[far].push(number));
            let returns = !region.is_timed
                && !forms(grid, region.cells[0]).any(|form| is_fickle(form.needs))
                && region.steps.iter().all(|step| step_returns(number, step))
                && region.links.iter().all(link_returns);
            pending.extend((!returns).then_some(number));
        }
        for (hub, landings) in (count as u32..).zip(&self.landings) {
            landings.iter().for_each(|&(far, _)| predecessors[far as usize].push(hub));
        }
        self.all.iter_mut().for_each(|region| region.is_reversible = true);
        while let Some(number) = pending.pop().map(|number| number as usize) {
            self.all.get_mut(number).into_iter().for_each(|region| region.is_reversible = false);
            pending.append(&mut predecessors[number]);
        }
        Ok(())
    }
}

impl Border {
    fn key(&self) -> (u32, [bool; 2]) {
        (self.region, self.fragile)
    }
}

/// Whether the game is over as soon as the goal is stood on.
fn ends_at_goal(task: &Task) -> bool {
    task.waypoints().is_empty() && task.visits.is_empty()
}

fn is_errand(task: &Task, cell: Cell) -> bool {
    task.grid.terrain(cell).gives.is_some() || task.visits.binary_search(&cell).is_ok()
}

/// Whoever stands on a cell without a schedule can wait for any tick, and can step off one with a
/// schedule at any time. So the tick matters only on a scheduled cell from which another can be
/// reached at once, or a tool be used that takes time.
fn is_timed(task: &Task, cell: Cell) -> bool {
    let grid = &task.grid;
    let may_close = |cell| forms(grid, cell).any(closes);
    if !task.has(Feature::Schedules) || !may_close(cell) {
        return false;
    }
    let is_firm = |cell| forms(grid, cell).any(|form| closes(form) && !form.fragile);
    let has_slow_use = |aim| {
        let mut slow = grid.tools.iter().enumerate().filter(|(_, it)| it.time > Weight::ZERO);
        slow.any(|(id, tool)| tool.is_wide() || grid.terrain(aim).changed_by(id))
    };
    grid.is_link_end(cell)
        || grid.neighbours(cell).any(|(_, next)| {
            has_slow_use(next) || may_close(next) && (is_firm(cell) || is_firm(next))
        })
}

/// A number for each cell, by its index. Only cells of one kind may share a region.
fn kinds(meter: &mut Meter, task: &Task, openers: &Openers) -> Result<Vec<u32>, Stop> {
    let grid = &task.grid;
    let (mut kinds, mut count) = (meter.zeroed::<u32>(grid.area())?, 0);
    for place in &task.targets {
        let mut split = FxHashMap::default();
        for &cell in place.cells() {
            let kind = &mut kinds[grid.index(cell)];
            *kind = *split.entry(*kind).or_insert_with(|| {
                count += 1;
                count
            });
        }
    }
    for cell in grid.cells() {
        meter.tick(1)?;
        let terrain = grid.terrain(cell);
        let is_changeable = terrain.tools != 0 && openers.of(cell).is_none();
        if is_changeable || terrain.needs.is_some() || is_errand(task, cell) || is_timed(task, cell)
        {
            kinds[grid.index(cell)] = ALONE;
        }
    }
    Ok(kinds)
}
