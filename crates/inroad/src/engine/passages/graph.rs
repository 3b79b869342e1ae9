//! The regions of a map, and the fewest uses that dig from each to the cells and regions near it.

use crate::graph::{Blast as Footprint, CompiledTerrain, Components};
use crate::model::{Cell, MAX_TOOLS, Stop};
use crate::platform::ones;
use crate::runtime::Meter;
use crate::task::Task;

/// Connected cells that need the same item or none, and no tool that can run out.
#[derive(Debug, Clone, Default)]
pub(super) struct Region {
    pub needs: Option<u8>,
    /// Each cell that gives an item, with the item.
    pub gives: Vec<(Cell, u8)>,
    /// A bit for each region that one step leads to.
    pub neighbours: u64,
    /// For each region and tool that a tunnel leads to, the last dig of the shortest.
    pub passages: Vec<(usize, usize)>,
    /// Its cells that lie beside one that a scarce tool clears.
    border: Vec<Cell>,
}

/// The last use of a shortest tunnel from a region to a cell.
#[derive(Debug, Clone, Copy)]
pub(super) struct Dig {
    pub region: usize,
    pub cell: Cell,
    pub tool: usize,
    /// Of the whole tunnel.
    pub uses: u32,
    /// Where the use is made from, its footprint's corner, and its aim.
    pub from: Cell,
    pub at: Cell,
    pub aim: Cell,
    /// The dig of `from`, unless that is in the region.
    pub parent: Option<usize>,
}

/// What tunnels have come to a cell.
#[derive(Debug, Clone, Copy)]
struct Visitors {
    /// A bit for each region from which one ends on it.
    ends: u64,
    /// A bit for each region from which one was aimed at it.
    aims: u64,
    /// The uses of the three shortest.
    shortest: [u32; 3],
}

#[derive(Debug)]
pub(super) struct PassageGraph<'t> {
    task: &'t Task<'t>,
    components: Components,
    pub regions: Vec<Region>,
    pub digs: Vec<Dig>,
    /// A bit for each region near which a tunnel could branch, or change its tool.
    pub unsure: u64,
    /// For each tool, the most uses that any plan makes, or `None` if it cannot run out.
    most_uses: Vec<Option<u32>>,
    visitors: Vec<Visitors>,
}

impl<'t> PassageGraph<'t> {
    /// There is none if the map has more regions than a word has bits.
    pub fn new(meter: &mut Meter, task: &'t Task) -> Result<Option<Self>, Stop> {
        let grid = &task.grid;
        let most_uses: Vec<_> = (0..grid.tools.len()).map(|tool| most_uses(task, tool)).collect();
        let class = |terrain: &CompiledTerrain| {
            let is_free = terrain.walkable || terrain.tools().any(|tool| most_uses[tool].is_none());
            is_free.then(|| terrain.needs.map_or(u32::MAX, u32::from))
        };
        let classes: Vec<_> = grid.terrains.iter().map(class).collect();
        let (components, mut regions) = (Components::find(meter, grid, class)?, Vec::new());
        for cell in
            grid.cells().filter(|&cell| classes[usize::from(grid.terrain_id(cell))].is_some())
        {
            meter.tick(3)?;
            let (Some(number), terrain) = (components.of(cell), grid.terrain(cell)) else {
                continue;
            };
            if number == regions.len() {
                regions.push(Region { needs: terrain.needs, ..Region::default() });
            }
            let region = &mut regions[number];
            region.gives.extend(terrain.gives.map(|item| (cell, item)));
            let own = classes[usize::from(grid.terrain_id(cell))];
            for (_, next) in grid.neighbours(cell) {
                let other = classes[usize::from(grid.terrain_id(next))];
                if other.is_none() {
                    if grid.terrain(next).passable() && region.border.last() != Some(&cell) {
                        meter.push(&mut region.border, cell)?;
                    }
                } else if other != own || terrain.needs.is_some() {
                    region.neighbours |= components.of(next).map_or(0, |next| 1 << (next % 64));
                }
            }
            if regions.len() > 64 {
                return Ok(None);
            }
        }
        let visitors = Visitors { ends: 0, aims: 0, shortest: [u32::MAX; 3] };
        let (visitors, digs) = (meter.filled(grid.area(), visitors)?, Vec::new());
        let mut graph = Self { task, components, regions, digs, unsure: 0, most_uses, visitors };
        (0..graph.regions.len()).try_for_each(|region| graph.dig_around(meter, region))?;
        for dig in &graph.digs {
            // Three tunnels that meet share their last use.
            let Visitors { ends, shortest, .. } = graph.visitors[grid.index(dig.cell)];
            let together = shortest.into_iter().map(u64::from).sum::<u64>() - 2;
            if graph.most_uses[dig.tool].is_some_and(|most| together <= most.into()) {
                graph.unsure |= ends;
            }
        }
        Ok(Some(graph))
    }

    pub fn region(&self, cell: Cell) -> Option<usize> {
        self.components.of(cell)
    }

    /// A tool that clears a terrain and cannot run out.
    pub fn free_tool(&self, terrain: &CompiledTerrain) -> Option<usize> {
        terrain.tools().find(|&tool| self.most_uses[tool].is_none())
    }

    /// A bit for each region from which a tunnel could reach the cell with this index.
    pub fn regions_near(&self, index: usize) -> u64 {
        self.visitors[index].ends
    }

    /// For each place that a plan must stand on, a bit for each region that holds a cell of it.
    /// There are none if it might be cheaper to dig to such a cell.
    pub fn targets(&self) -> Option<Vec<u64>> {
        let Task { grid, targets, visits, .. } = self.task;
        let regions = |cells: &[Cell]| {
            let mut cells = cells.iter().filter(|&&cell| grid.terrain(cell).passable());
            cells.try_fold(0, |regions, &cell| Some(regions | 1 << self.region(cell)?))
        };
        targets.iter().map(|target| target.cells()).chain(visits.chunks(1)).map(regions).collect()
    }

    /// Breadth-first search by uses, through cells that belong to no region.
    fn dig_around(&mut self, meter: &mut Meter, region: usize) -> Result<(), Stop> {
        let (mut next, mut footprint) = (self.digs.len(), Footprint::default());
        for from in std::mem::take(&mut self.regions[region].border) {
            self.dig_from(meter, &mut footprint, region, from, None)?;
        }
        while let Some(dig) = self.digs.get(next) {
            self.dig_from(meter, &mut footprint, region, dig.cell, Some(next))?;
            next += 1;
        }
        Ok(())
    }

    fn dig_from(
        &mut self,
        meter: &mut Meter,
        footprint: &mut Footprint,
        region: usize,
        from: Cell,
        parent: Option<usize>,
    ) -> Result<(), Stop> {
        let (grid, bit, before) = (&self.task.grid, 1 << region, parent.map(|id| self.digs[id]));
        meter.tick(3)?;
        for (_, aim) in grid.neighbours(from) {
            let terrain = grid.terrain(aim);
            if terrain.walkable || self.free_tool(terrain).is_some() {
                if let Some((id, to)) = parent.zip(before.and_then(|_| self.region(aim))) {
                    self.add_passage(region, to, id);
                }
                continue;
            }
            let Some(tool) = terrain.tools().next() else { continue };
            let changes_tool = before.is_some_and(|before| before.tool != tool);
            if changes_tool || terrain.tools.count_ones() > 1 {
                self.unsure |= bit;
            }
            let uses = before.map_or(1, |before| before.uses + 1);
            let aims = &mut self.visitors[grid.index(aim)].aims;
            if changes_tool || Some(uses) > self.most_uses[tool] || *aims & bit != 0 {
                continue;
            }
            *aims |= bit;
            for at in Footprint::placements(grid, tool, aim) {
                footprint.spread(grid, tool, at, aim);
                meter.tick(2 + (grid.tools[tool].width * grid.tools[tool].height) as u64)?;
                for cell in footprint.cells().filter(|&cell| grid.terrain(cell).changed_by(tool)) {
                    if self.free_tool(grid.terrain(cell)).is_some() {
                        // The use may join that region to the tunnel as well.
                        self.unsure |= bit;
                        continue;
                    }
                    let Visitors { ends, shortest, .. } = &mut self.visitors[grid.index(cell)];
                    if *ends & bit == 0 {
                        *ends |= bit;
                        shortest[2] = shortest[2].min(uses);
                        shortest.sort_unstable();
                        let dig = Dig { region, cell, tool, uses, from, at, aim, parent };
                        meter.push(&mut self.digs, dig)?;
                    }
                }
            }
        }
        Ok(())
    }

    /// The first tunnel to arrive is the shortest.
    fn add_passage(&mut self, from: usize, to: usize, dig: usize) {
        let (passages, digs) = (&mut self.regions[from].passages, &self.digs);
        let is_alike = |&(end, old): &(usize, usize)| end == to && digs[old].tool == digs[dig].tool;
        if to != from && !passages.iter().any(is_alike) {
            passages.push((to, dig));
        }
    }

    /// The regions that can be walked to from these, with the keys that lie on the way.
    pub fn closure(&self, mut regions: u64) -> u64 {
        loop {
            let keys = self.keys(regions);
            let beside = ones(regions).fold(0, |all, region| all | self.regions[region].neighbours);
            let entered = ones(beside & !regions).filter(|&region| self.is_unlocked(region, keys));
            match entered.fold(0, |all, region| all | 1 << region) {
                0 => return regions,
                more => regions |= more,
            }
        }
    }

    /// A bit for each item that is held at the start, or lies in one of these regions.
    pub fn keys(&self, regions: u64) -> u64 {
        let items = ones(regions).flat_map(|region| &self.regions[region].gives);
        items.fold(self.task.items_held(), |keys, &(_, item)| keys | 1 << item)
    }

    pub fn is_unlocked(&self, region: usize, keys: u64) -> bool {
        self.regions[region].needs.is_none_or(|item| keys >> item & 1 == 1)
    }
}

/// The most uses of a tool in any plan, if it can run out.
fn most_uses(task: &Task, tool: usize) -> Option<u32> {
    let grid = &task.grid;
    let givers = |item| grid.cells().filter(move |&cell| grid.terrain(cell).gives == Some(item));
    let stock = grid.tools[tool].spends.map(|item| givers(item).count() as u64);
    uses_left(task, tool, &[0; MAX_TOOLS], stock.unwrap_or(0))
}

/// How often a tool can still be used, once each was used so often and so many of the item that
/// it spends were found. It is `None` if the tool cannot run out.
pub(super) fn uses_left(
    task: &Task,
    tool: usize,
    uses: &[u32; MAX_TOOLS],
    found: u64,
) -> Option<u32> {
    let tools = &task.grid.tools;
    let total = |weight: &dyn Fn(usize) -> u64| {
        (0..tools.len())
            .map(|tool| weight(tool) * u64::from(uses[tool]))
            .fold(0, u64::saturating_add)
    };
    let limits = task.limits.iter().filter(|limit| limit.binds(tool));
    let by_limits = limits.map(|it| u64::from(it.capacity) - total(&|tool| it.binds(tool).into()));
    let by_item = tools[tool].spends.map(|item| {
        let spent = total(&|tool| (tools[tool].spends == Some(item)).into());
        u64::from(task.holding[usize::from(item)]) + found - spent
    });
    let budget = Some(task.order.max_effort).filter(|&budget| budget != u64::MAX);
    let by_effort = budget.and_then(|most| {
        (most - total(&|tool| tools[tool].effort)).checked_div(tools[tool].effort)
    });
    let least = by_limits.chain(by_item).chain(by_effort).min();
    least.map(|left| u32::try_from(left).unwrap_or(u32::MAX))
}
