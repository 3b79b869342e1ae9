//! Turns a connected set of sites into a [`Network`], with its uses in an order that works.

use std::collections::VecDeque;

use rustc_hash::FxHashMap;

use super::sites::{Instance, Site};
use crate::graph::{Region, Weight};
use crate::model::{Cell, Network, Stop, Use};
use crate::runtime::Meter;

/// Where a wide tool is used.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) struct Placement {
    /// One of [`Grid::tools`](crate::graph::Grid::tools).
    pub tool: usize,
    pub at: Cell,
}

/// For some blocked cells, a placement whose region holds the cell.
pub(super) type Cover = FxHashMap<Cell, Placement>;

/// A bit for each layer in which a cell is chosen and not yet reached.
const WANTED: u8 = 0b11;
/// Above those bits: one more than the tool that has changed the cell, or zero.
const TOOL_SHIFT: u8 = 2;

/// The network of the `chosen` sites, which with the cells to join must be connected. A [`Cell`]
/// converts to the site that is plain if any is.
///
/// A blocked cell is cleared as `cover` says, or else by its offer. Uses are made as a flood from
/// the cells to join comes to a cell that is still blocked, so each has somebody standing beside
/// it and changes something.
pub(super) fn assemble(
    task: &Instance,
    chosen: impl IntoIterator<Item = Site>,
    cover: &Cover,
    meter: &mut Meter,
) -> Result<Network, Stop> {
    let grid = &task.grid;
    let mut works = Works {
        task,
        cover,
        states: meter.zeroed(grid.area())?,
        region: Region::default(),
        uses: Vec::new(),
        effort: 0,
        time: Weight::ZERO,
    };
    chosen.into_iter().for_each(|site| works.states[grid.index(site.cell)] |= 1 << site.layer);
    task.join.cells.iter().for_each(|&cell| works.states[grid.index(cell)] = 0);

    let mut cells = Vec::new();
    let mut frontier = VecDeque::new();
    let mut joined = task.join.cells.iter().map(|&cell| (cell, true));
    while let Some((from, plain)) = joined.next().or_else(|| frontier.pop_front()) {
        for &heading in grid.headings() {
            let cell = from.step(heading);
            if works.wanted(cell) && grid.has_neighbour(from, heading) {
                let Some(entered) = works.enter(from, plain, cell, meter)? else { continue };
                meter.push(&mut cells, cell)?;
                frontier.try_reserve(1).map_err(|_| Stop::Memory)?;
                frontier.push_back((cell, entered));
            }
        }
    }
    Ok(Network::new(cells, works.uses, works.effort, works.time.cost()))
}

/// A network that is being built.
struct Works<'a> {
    task: &'a Instance<'a>,
    cover: &'a Cover,
    states: Vec<u8>,
    region: Region,
    uses: Vec<(Cell, Use)>,
    effort: u64,
    time: Weight,
}

impl Works<'_> {
    #[inline]
    fn wanted(&self, cell: Cell) -> bool {
        let grid = &self.task.grid;
        grid.world.holds(cell, grid.ring) && self.states[grid.index(cell)] & WANTED != 0
    }

    /// The tool that has changed a cell.
    fn changer(&self, cell: Cell) -> Option<usize> {
        usize::from(self.states[self.task.grid.index(cell)] >> TOOL_SHIFT).checked_sub(1)
    }

    /// Adds a wanted cell, unless neither it nor its neighbour is plain. Tells whether it is.
    fn enter(
        &mut self,
        from: Cell,
        from_plain: bool,
        cell: Cell,
        meter: &mut Meter,
    ) -> Result<Option<bool>, Stop> {
        let (grid, terrain) = (&self.task.grid, self.task.grid.terrain(cell));
        if !terrain.walkable && self.changer(cell).is_none() {
            match self.placement_for(cell) {
                Some(placement) if from_plain || grid.product(placement.tool).plain => {
                    self.make(placement, from, cell, meter)?;
                }
                _ => return Ok(None),
            }
        }
        let (plain, time) = match self.changer(cell).map(|tool| grid.product(tool)) {
            Some(product) => (product.plain, product.time),
            None => (terrain.plain, grid.time(cell, terrain)),
        };
        if !(plain || from_plain) {
            return Ok(None);
        }
        self.states[grid.index(cell)] &= !WANTED;
        self.time = self.time + time;
        Ok(Some(plain))
    }

    /// How to clear a wanted cell. Without a cover, a wide tool goes where it clears the most
    /// wanted cells, of the placements that have the cell at a corner, mid-side or centre.
    fn placement_for(&mut self, cell: Cell) -> Option<Placement> {
        if let Some(&placement) = self.cover.get(&cell) {
            return Some(placement);
        }
        let grid = &self.task.grid;
        let layer = self.states[grid.index(cell)].trailing_zeros() as usize;
        let tool = self.task.offers.at(grid, cell)[layer]?.tool?;
        let compiled = &grid.tools[tool];
        if !compiled.is_wide() {
            return Some(Placement { tool, at: cell });
        }
        let shifts = |length: i32| [0, length / 2, length - 1];
        let corners = shifts(compiled.height)
            .into_iter()
            .flat_map(|dy| shifts(compiled.width).map(|dx| cell.offset(-dx, -dy)));
        let at = corners.max_by_key(|&at| {
            self.region.spread(grid, tool, at, cell);
            let blocked = |cell| !grid.terrain(cell).walkable && self.changer(cell).is_none();
            self.region.cells().filter(|&cell| self.wanted(cell) && blocked(cell)).count()
        })?;
        Some(Placement { tool, at })
    }

    fn make(
        &mut self,
        Placement { tool, at }: Placement,
        from: Cell,
        aim: Cell,
        meter: &mut Meter,
    ) -> Result<(), Stop> {
        let grid = &self.task.grid;
        let (compiled, changed) = (&grid.tools[tool], (tool as u8 + 1) << TOOL_SHIFT);
        if compiled.is_wide() {
            self.region.spread(grid, tool, at, aim);
            for cell in self.region.cells().filter(|&cell| !grid.terrain(cell).walkable) {
                let state = &mut self.states[grid.index(cell)];
                *state |= if *state >> TOOL_SHIFT == 0 { changed } else { 0 };
            }
        } else {
            self.states[grid.index(aim)] |= changed;
        }
        self.effort += compiled.effort;
        self.time = self.time + compiled.time;
        meter.push(&mut self.uses, (from, Use::new(compiled.id, at, aim)))
    }
}
