//! The places that a plan goes to, and the nodes that a tree must hold for them.

use super::graph::{NodeId, UseGraph};
use crate::graph::Targets;
use crate::model::{Cell, Stop};
use crate::platform::ones;
use crate::runtime::Meter;
use crate::task::Task;

/// A bit for each of some terminals. The root has none.
pub(super) type Set = u64;

/// The top bit of a set is left for other uses.
const MOST_TERMINALS: usize = Set::BITS as usize - 1;

/// Where a leg begins or ends.
#[derive(Debug)]
pub(super) struct Place {
    pub cells: Targets,
    pub terminal: Set,
    /// A bit for an item that can be had only here, and so not on the way here.
    pub lacking: u64,
}

#[derive(Debug)]
pub(super) struct Terminals {
    /// The start, the waypoints, the goal, the visits and the pickups, in this order.
    pub places: Vec<Place>,
    pub goal: usize,
    pub first_pickup: usize,
    /// A tree holds one of these rooms.
    pub root: Vec<NodeId>,
    /// The nodes of each other terminal.
    pub nodes: Vec<Vec<NodeId>>,
    /// A tree holds a node of each of the first so many. The others have only pickups.
    pub required: usize,
    /// For each room, the terminals that have no other node.
    in_room: Vec<Set>,
}

impl Terminals {
    /// There are none if they are too many.
    pub fn new(
        meter: &mut Meter,
        task: &Task,
        graph: &UseGraph,
        pickups: &[Cell],
    ) -> Result<Option<Self>, Stop> {
        let single = |&cell: &Cell| Targets::new(vec![cell]);
        let mut all = vec![Targets::new(task.sources.clone())];
        all.extend(task.targets.iter().cloned().chain(task.visits.iter().map(single)));
        let first_pickup = all.len();
        all.extend(pickups.iter().map(single));

        let nodes_of = |place: &Targets| {
            let holders = place.cells().iter().flat_map(|&cell| graph.holders(cell));
            let mut nodes: Vec<_> = holders.copied().collect();
            nodes.sort_unstable();
            nodes.dedup();
            nodes
        };
        meter.tick(all.iter().map(|place| place.cells().len() as u64).sum())?;
        let groups: Vec<_> = all.iter().map(nodes_of).collect();
        // No search spreads from the root, so it is best the room with the longest border.
        let border = |nodes: &&Vec<NodeId>| match nodes[..] {
            [room] if graph.is_room(room) => graph.border(room).len(),
            _ => 0,
        };
        let widest = groups[..first_pickup].iter().rev().max_by_key(border);
        let mut terminals = Self {
            places: Vec::new(),
            goal: task.targets.len(),
            first_pickup,
            root: widest.cloned().unwrap_or_default(),
            nodes: Vec::new(),
            required: 0,
            in_room: meter.zeroed(graph.rooms)?,
        };
        for (cells, nodes) in all.into_iter().zip(&groups) {
            let Some(terminal) = terminals.bit_for(graph, nodes) else { return Ok(None) };
            terminals.places.push(Place { cells, terminal, lacking: 0 });
            if terminals.places.len() == first_pickup {
                terminals.required = terminals.nodes.len();
            }
        }
        Ok(Some(terminals))
    }

    /// Places with the same nodes are one terminal.
    fn bit_for(&mut self, graph: &UseGraph, nodes: &[NodeId]) -> Option<Set> {
        if nodes == self.root {
            return Some(0);
        } else if let Some(known) = self.nodes.iter().position(|known| known == nodes) {
            return Some(1 << known);
        } else if self.nodes.len() == MOST_TERMINALS {
            return None;
        }
        let bit = 1 << self.nodes.len();
        self.nodes.push(nodes.to_vec());
        if let &[room] = nodes
            && graph.is_room(room)
        {
            self.in_room[room as usize] |= bit;
        }
        Some(bit)
    }

    /// Those of a terminal by its bit, or with none those of the root.
    pub fn nodes_of(&self, terminal: Set) -> &[NodeId] {
        self.nodes.get(terminal.trailing_zeros() as usize).unwrap_or(&self.root)
    }

    pub fn required_set(&self) -> Set {
        (1 << self.required) - 1
    }

    /// The terminals that have this node and no other, if it is a room.
    #[inline]
    pub fn held_by(&self, node: NodeId) -> Set {
        self.in_room.get(node as usize).copied().unwrap_or(0)
    }

    /// The required terminals of a set, by their numbers.
    pub fn required_in(&self, set: Set) -> impl Iterator<Item = usize> + use<> {
        ones(set & self.required_set())
    }
}
