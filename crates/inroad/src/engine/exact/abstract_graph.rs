//! The map as a small graph of regions, and of the breaches that tools can make between them.

use rustc_hash::FxHashMap;

use super::placements::Placements;
use super::regions::Regions;
use crate::collections::{BitSet, Interner};
use crate::graph::{Dijkstra, Weight};
use crate::model::Stop;
use crate::runtime::Meter;
use crate::task::Task;

/// A larger graph is not worth its square table.
const MOST_NODES: usize = 4096;
const MOST_PLACEMENTS: usize = 1 << 19;

/// Its nodes are the regions, then the breaches, then the targets. A **breach** is all uses of one
/// tool that touch the same regions. Taking one use to open them all can only help a plan, so what
/// is impossible here is impossible on the map.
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
            let beside = cells.flat_map(|cell| grid.successors(grid.node(cell)));
            let mut touched: Vec<usize> =
                beside.filter_map(|edge| regions.of(edge.far.cell)).collect();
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
        let nodes = first_target + task.targets.len();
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
                for other in
                    grid.successors(grid.node(cell)).flat_map(|edge| nodes_of(edge.far.cell))
                {
                    adjacent[node].insert(other);
                }
            }
        }
        for (target, node) in task.targets.iter().zip(first_target..) {
            for holder in target.cells().iter().flat_map(|&cell| nodes_of(cell)) {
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
