//! The map as a small graph of regions, and of the breaches that tools can make between them.

use rustc_hash::FxHashMap;

use super::placements::Placements;
use super::regions::Regions;
use crate::collections::{BitSet, Interner};
use crate::graph::{Dijkstra, Grid, Targets, Weight};
use crate::model::{Cell, Stop};
use crate::runtime::Meter;
use crate::task::Task;

/// A larger graph is not worth its square table.
const MOST_NODES: usize = 4096;
const MOST_PLACEMENTS: usize = 1 << 19;
/// Of more cells to visit, only some are targets here.
const MOST_VISITS: usize = 64;

/// Its nodes are the regions, then the breaches, then the targets. A **breach** is all uses of one
/// tool that touch the same regions. Taking one use to open them all can only help a plan, and so
/// can taking one-way cells and links both ways. What is impossible here is impossible on the map.
#[derive(Debug)]
pub(super) struct AbstractGraph {
    pub regions: Regions,
    /// The tool of each breach.
    pub tools: Vec<usize>,
    /// The node of each placement.
    pub breaches: Vec<u32>,
    /// For each region and breach, the nodes that it touches.
    pub adjacent: Vec<BitSet>,
    /// For each target and node, the least effort from entering the node on, with all locks open.
    pub efforts: Vec<Vec<u64>>,
}

impl AbstractGraph {
    /// The graph, unless it would be too large.
    pub fn build(
        meter: &mut Meter,
        task: &Task,
        regions: Regions,
        placements: &mut Placements,
    ) -> Result<Option<Self>, Stop> {
        let grid = &task.grid;
        let changeable = || grid.cells().filter(|&cell| grid.terrain(cell).tools != 0);
        let footprints: i32 = grid.tools.iter().map(|tool| tool.width * tool.height).sum();
        if regions.all.len() > MOST_NODES
            || changeable().count() * footprints as usize > MOST_PLACEMENTS
        {
            return Ok(None);
        }
        changeable().try_for_each(|cell| placements.aimed_at(meter, cell).map(drop))?;

        let mut signatures = Interner::default();
        let mut breaches = Vec::new();
        let mut breaches_over: FxHashMap<usize, Vec<usize>> = FxHashMap::default();
        for placement in placements.all() {
            meter.tick(20 + 8 * placement.cells.len() as u64)?;
            let cells = placement.cells.iter().map(|&index| grid.cell_at(index as usize));
            let beside = cells.flat_map(|cell| either_way(grid, cell));
            let mut touched: Vec<usize> = beside.filter_map(|cell| regions.of(cell)).collect();
            touched.sort_unstable();
            touched.dedup();
            let node = regions.all.len()
                + signatures.intern(meter, (placement.tool, touched), 64)?.0 as usize;
            meter.push(&mut breaches, node as u32)?;
            for &index in &placement.cells {
                meter.reserve_entry(&mut breaches_over)?;
                let over = breaches_over.entry(index as usize).or_default();
                if !over.contains(&node) {
                    meter.charge_small(32)?;
                    over.push(node);
                }
            }
        }
        let first_target = regions.all.len() + signatures.len();
        let visits = task.visits.chunks(1).step_by(task.visits.len() / MOST_VISITS + 1);
        let targets: Vec<_> = visits.chain(task.targets.iter().map(Targets::cells)).collect();
        let nodes = first_target + targets.len();
        if nodes > MOST_NODES {
            return Ok(None);
        }

        let mut adjacent =
            (0..first_target).map(|_| BitSet::new(meter, nodes)).collect::<Result<Vec<_>, _>>()?;
        let nodes_of = |cell| {
            let region = regions.of(cell);
            let over = region.is_none().then(|| breaches_over.get(&grid.index(cell))).flatten();
            region.into_iter().chain(over.into_iter().flatten().copied())
        };
        for cell in grid.cells() {
            for node in nodes_of(cell) {
                meter.tick(6)?;
                for other in either_way(grid, cell).flat_map(nodes_of) {
                    adjacent[node].insert(other);
                }
            }
        }
        for link in (0..grid.link_count() as u32).filter_map(|id| grid.link(id)) {
            let sides = [link.from, link.to].map(|ends| {
                let mut touched: Vec<_> = ends.iter().filter_map(|&end| regions.of(end)).collect();
                touched.sort_unstable();
                touched.dedup();
                touched
            });
            for &from in &sides[0] {
                meter.tick(1 + sides[1].len() as u64 / 4)?;
                for &to in &sides[1] {
                    adjacent[from].insert(to);
                    adjacent[to].insert(from);
                }
            }
        }
        for (target, node) in targets.into_iter().zip(first_target..) {
            for holder in target.iter().flat_map(|&cell| nodes_of(cell)) {
                adjacent[holder].insert(node);
            }
        }
        let tools = (0..signatures.len() as u32).map(|breach| signatures[breach].0).collect();
        let mut graph = Self { regions, tools, breaches, adjacent, efforts: Vec::new() };
        for target in first_target..nodes {
            meter.tick((nodes * nodes / 64) as u64)?;
            graph.efforts.push(graph.efforts_to(meter, task, target)?);
        }
        Ok(Some(graph))
    }

    /// The tool of a node that is a breach.
    #[inline]
    pub fn tool(&self, node: usize) -> Option<usize> {
        self.tools.get(node.wrapping_sub(self.regions.all.len())).copied()
    }

    fn efforts_to(&self, meter: &mut Meter, task: &Task, target: usize) -> Result<Vec<u64>, Stop> {
        let toll =
            |node| Weight::whole(self.tool(node).map_or(0, |tool| task.grid.tools[tool].effort));
        let (nodes, mut search) = (self.adjacent.len(), Dijkstra::default());
        search.reset(meter, nodes)?;
        for node in (0..nodes).filter(|&node| self.adjacent[node].contains(target)) {
            search.relax(meter, node, toll(node), ())?;
        }
        while let Some((node, effort, ())) = search.settle(meter)? {
            for next in self.adjacent[node].iter().take_while(|&next| next < nodes) {
                search.relax(meter, next, effort + toll(next), ())?;
            }
        }
        let efforts = search.into_distances(nodes).into_iter();
        Ok(efforts.map(|effort| effort.as_whole().unwrap_or(u64::MAX)).collect())
    }
}

/// The cells to or from which there is a step.
fn either_way(grid: &Grid, cell: Cell) -> impl Iterator<Item = Cell> {
    let node = grid.node(cell);
    let edge =
        move |heading| grid.step(node, heading, false).or_else(|| grid.step(node, heading, true));
    grid.headings().iter().filter_map(move |&heading| Some(edge(heading)?.far.cell))
}
