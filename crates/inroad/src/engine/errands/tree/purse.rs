//! What a plan can pay for, where every use spends an item that lies about.
//!
//! A pickup counts only if those before it pay for the way to it. That way takes at least the distance
//! to the pickup. It also takes at least what a whole tree does, less the ways on to its other places.

use super::graph::{Neighbours, NodeId, UseGraph, whole};
use super::terminals::{Set, Terminals};
use crate::graph::{Dijkstra, Weight};
use crate::model::{Cell, Stop};
use crate::platform::ones;
use crate::runtime::Meter;
use crate::task::Task;

/// More pickups than these count as held from the start.
const MOST_PICKUPS: usize = 12;
/// The ways on to more places than these are not measured.
const MOST_PLACES: usize = 4;

/// A bit for each of some pickups, in their order among the places.
pub(super) type Haul = usize;

#[derive(Debug)]
pub(super) struct Purse {
    held: u64,
    /// No use takes more effort.
    effort_of_a_use: u64,
    pub cells: Vec<Cell>,
    /// The terminal of each pickup, and the least effort to it from the start.
    pickups: Vec<(Set, u64)>,
    /// For each other place that a tree must hold, the least effort to it from each pickup.
    onward: Option<Vec<Vec<u64>>>,
}

impl Purse {
    /// There is one if all tools spend the same item. It has yet to be [measured](Self::measure).
    pub fn of(task: &Task) -> Option<Self> {
        let (grid, item) = (&task.grid, task.grid.tools.first()?.spends?);
        if grid.tools.iter().any(|tool| tool.spends != Some(item)) {
            return None;
        }
        let givers = grid.cells().filter(|&cell| grid.terrain(cell).gives == Some(item));
        let (mut cells, mut held) =
            (Vec::from_iter(givers), task.holding[usize::from(item)].into());
        if cells.len() > MOST_PICKUPS {
            held += std::mem::take(&mut cells).len() as u64;
        }
        let effort_of_a_use = grid.tools.iter().map(|tool| tool.effort).max()?;
        Some(Self { held, effort_of_a_use, cells, pickups: Vec::new(), onward: None })
    }

    pub fn measure(
        &mut self,
        meter: &mut Meter,
        graph: &UseGraph,
        terminals: &Terminals,
    ) -> Result<(), Stop> {
        let (start, places) = (terminals.places[0].terminal, &terminals.places);
        let rooms: Vec<_> = self.cells.iter().map(|&cell| graph.holders(cell)[0]).collect();
        let mut efforts_from = |terminal, most| {
            meter.scoped(|meter| efforts(meter, graph, terminals.nodes_of(terminal), &rooms, most))
        };
        let depths = efforts_from(start, self.most_effort())?;
        self.pickups = places[terminals.first_pickup..]
            .iter()
            .map(|place| place.terminal)
            .zip(depths)
            .collect();
        if terminals.required <= MOST_PLACES {
            let all = terminals.required_in(Set::MAX).map(|terminal| 1 << terminal).chain([0]);
            let most = self.cells.len() as u64 * self.effort_of_a_use;
            let others = all.filter(|&terminal| terminal != start);
            self.onward =
                Some(others.map(|other| efforts_from(other, most)).collect::<Result<_, _>>()?);
        }
        Ok(())
    }

    fn pays_for(&self, fetched: u32) -> u64 {
        (self.held + u64::from(fetched)).saturating_mul(self.effort_of_a_use)
    }

    /// No plan takes more.
    pub fn most_effort(&self) -> u64 {
        let mut depths: Vec<_> = self.pickups.iter().map(|&(_, depth)| depth).collect();
        depths.resize(self.cells.len(), 0);
        depths.sort_unstable();
        let fetch = |fetched, &depth: &u64| fetched + u32::from(depth <= self.pays_for(fetched));
        self.pays_for(depths.iter().fold(0, fetch))
    }

    /// How many pickups a plan of this effort must fetch.
    pub fn pickups_for(&self, effort: u64) -> u32 {
        effort.div_ceil(self.effort_of_a_use).saturating_sub(self.held) as u32
    }

    /// The pickups in the rooms of some terminals and the root.
    pub fn haul_of(&self, set: Set) -> Haul {
        let within = self.pickups.iter().map(|&(terminal, _)| Haul::from(terminal & !set == 0));
        within.enumerate().map(|(pickup, is_within)| is_within << pickup).sum()
    }

    /// For each haul, how many of its pickups a plan could fetch one after another. `trees` has the
    /// terminals and the effort of the cheapest whole tree of each set, up to some effort.
    pub fn fetchable(&self, meter: &mut Meter, trees: &[(Set, u64)]) -> Result<Vec<u32>, Stop> {
        let (count, all) = (self.pickups.len(), (1 << self.pickups.len()) - 1);
        meter.tick(((count + 1) << count) as u64)?;
        let mut least = vec![u64::MAX; all + 1];
        for &(set, effort) in trees {
            let known = &mut least[self.haul_of(set)];
            *known = effort.min(*known);
        }
        for haul in (0..=all).rev() {
            let larger = ones((all & !haul) as u64).map(|pickup| least[haul | 1 << pickup]);
            least[haul] = larger.fold(least[haul], u64::min);
        }
        let mut fetchable = vec![0; all + 1];
        for haul in 1..=all {
            let members = || ones(haul as u64);
            let nearest = |efforts: &Vec<u64>| members().map(|pickup| efforts[pickup]).min();
            let onward = self.onward.as_ref().map_or(u64::MAX, |onward| {
                onward.iter().filter_map(nearest).fold(0, u64::saturating_add)
            });
            let depths = members().map(|pickup| self.pickups[pickup].1);
            let effort = depths.fold(least[haul].saturating_sub(onward), u64::max);
            let before = members().map(|last| fetchable[haul ^ 1 << last]).max().unwrap_or(0);
            let is_paid = before + 1 == haul.count_ones() && effort <= self.pays_for(before);
            fetchable[haul] = before + u32::from(is_paid);
        }
        Ok(fetchable)
    }
}

/// The least effort from any of some nodes to each of some rooms, or the greatest number where that is
/// more than `most`.
fn efforts(
    meter: &mut Meter,
    graph: &UseGraph,
    from: &[NodeId],
    rooms: &[NodeId],
    most: u64,
) -> Result<Vec<u64>, Stop> {
    let (mut search, mut neighbours) = (Dijkstra::default(), Neighbours::new(meter, graph)?);
    search.reset(meter, graph.len())?;
    for &node in from {
        search.relax(meter, node as usize, Weight::whole(graph.effort(node)), ())?;
    }
    let mut sought = rooms.to_vec();
    while !sought.is_empty()
        && let Some((node, effort, ())) = search.settle(meter)?
    {
        sought.retain(|&room| room as usize != node);
        for &next in neighbours.of(meter, node as NodeId)? {
            let farther = effort + Weight::whole(graph.effort(next));
            if whole(farther) <= most {
                search.relax(meter, next as usize, farther, ())?;
            }
        }
    }
    Ok(rooms.iter().map(|&room| whole(search.distance(room as usize))).collect())
}
