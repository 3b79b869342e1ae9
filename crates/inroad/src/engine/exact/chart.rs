//! The map as a small graph of zones, and of the breaches that tools can make between them.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use rustc_hash::FxHashMap;

use super::placements::Placements;
use super::zones::Zones;
use crate::collections::{BitSet, Interner};
use crate::model::Stop;
use crate::runtime::Meter;
use crate::task::Task;

/// A larger graph is not worth its square table.
const MOST_NODES: usize = 4096;
const MOST_PLACEMENTS: usize = 1 << 19;

/// Its nodes are the zones, then the breaches, then the targets. A **breach** is all uses of one
/// tool that touch the same zones. Taking one use to open them all can only help a plan, so what
/// is impossible here is impossible on the map.
#[derive(Debug)]
pub(super) struct Chart {
    pub zones: Zones,
    /// The tool of each breach.
    pub tools: Vec<usize>,
    /// The node of each placement.
    pub breaches: Vec<u32>,
    /// For each zone and breach, the nodes that it touches.
    pub links: Vec<BitSet>,
    /// For each target and node, the least effort from entering the node on, with all locks open.
    pub efforts: Vec<Vec<u64>>,
}

impl Chart {
    /// The chart, unless it would be too large.
    pub fn draw(
        meter: &mut Meter,
        task: &Task,
        zones: Zones,
        placements: &mut Placements,
    ) -> Result<Option<Self>, Stop> {
        let grid = &task.grid;
        let changeable = || grid.cells().filter(|&cell| grid.terrain(cell).tools != 0);
        let footprints: i32 = grid.tools.iter().map(|tool| tool.width * tool.height).sum();
        if zones.all.len() > MOST_NODES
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
            let beside = cells.flat_map(|cell| grid.neighbours(cell));
            let mut touched: Vec<usize> =
                beside.filter_map(|(_, cell, _)| zones.of(grid.index(cell))).collect();
            touched.sort_unstable();
            touched.dedup();
            let node = zones.all.len()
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
        let first_target = zones.all.len() + signatures.len();
        let nodes = first_target + task.targets.len();
        if nodes > MOST_NODES {
            return Ok(None);
        }

        let mut links =
            (0..first_target).map(|_| BitSet::new(meter, nodes)).collect::<Result<Vec<_>, _>>()?;
        let nodes_of = |cell| {
            let index = grid.index(cell);
            let over = zones.of(index).is_none().then(|| breaches_over.get(&index)).flatten();
            zones.of(index).into_iter().chain(over.into_iter().flatten().copied())
        };
        for cell in grid.cells() {
            for node in nodes_of(cell) {
                meter.tick(6)?;
                for other in grid.neighbours(cell).flat_map(|(_, next, _)| nodes_of(next)) {
                    links[node].insert(other);
                }
            }
        }
        for (target, node) in task.targets.iter().zip(first_target..) {
            for holder in target.cells().iter().flat_map(|&cell| nodes_of(cell)) {
                links[holder].insert(node);
            }
        }
        let tools = (0..signatures.len() as u32).map(|breach| signatures[breach].0).collect();
        let mut chart = Self { zones, tools, breaches, links, efforts: Vec::new() };
        for target in first_target..nodes {
            meter.tick((nodes * nodes / 64) as u64)?;
            chart.efforts.push(chart.efforts_to(task, target));
        }
        Ok(Some(chart))
    }

    /// The tool of a node that is a breach.
    #[inline]
    pub fn tool(&self, node: usize) -> Option<usize> {
        self.tools.get(node.wrapping_sub(self.zones.all.len())).copied()
    }

    fn efforts_to(&self, task: &Task, target: usize) -> Vec<u64> {
        let toll = |node| self.tool(node).map_or(0, |tool| task.grid.tools[tool].effort);
        let mut efforts = vec![u64::MAX; self.links.len()];
        let holders = (0..self.links.len()).filter(|&node| self.links[node].contains(target));
        let mut queue: BinaryHeap<_> = holders.map(|node| Reverse((toll(node), node))).collect();
        while let Some(Reverse((effort, node))) = queue.pop() {
            if effort < efforts[node] {
                efforts[node] = effort;
                let unsettled = |&next: &usize| efforts.get(next) == Some(&u64::MAX);
                let beside = self.links[node].iter().filter(unsettled);
                queue.extend(beside.map(|next| Reverse((effort + toll(next), next))));
            }
        }
        efforts
    }
}
