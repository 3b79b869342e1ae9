//! A maximum preflow through the sites, by Goldberg and Tarjan's push-relabel method.
//!
//! Each vertex is two nodes. Arcs of the graph lead from an exit to an entrance, and have no
//! limit. The arc from a site's entrance to its own exit holds what a wall there costs.

use std::collections::VecDeque;

use super::amount::Amount;
use super::graph::{Graph, Vertex};
use crate::collections::BitSet;
use crate::graph::Weight;
use crate::model::Stop;
use crate::runtime::Meter;

/// The label of a node from which nothing more can flow to a sink.
const CUT_OFF: u32 = u32::MAX;
/// All labels are made exact again after one relabelling for so many nodes.
const NODES_PER_RELABEL: usize = 16;

const fn entrance(vertex: Vertex) -> usize {
    2 * vertex
}

const fn exit(vertex: Vertex) -> usize {
    2 * vertex + 1
}

/// Why a search gave up.
pub(super) enum Halt {
    Stopped(Stop),
    /// The type of amount is too narrow.
    Overflow,
}

impl From<Stop> for Halt {
    fn from(stop: Stop) -> Self {
        Self::Stopped(stop)
    }
}

pub(super) struct Preflow<'g, A> {
    graph: &'g Graph,
    /// By arc.
    flows: &'g mut [A],
    /// By vertex: what passes from its entrance to its exit, and for a site how much more can.
    through: &'g mut [A],
    room: &'g mut [A],
    /// By node.
    excess: &'g mut [A],
    /// By node: no path to a sink over arcs with room is shorter.
    labels: Vec<u32>,
    /// The nodes with an excess that may yet reach a sink.
    active: VecDeque<u32>,
    relabels: usize,
}

impl<'g, A: Amount> Preflow<'g, A> {
    /// The memory for all amounts. It is one block, since each may be rounded up to huge pages.
    pub fn store(meter: &mut Meter, graph: &Graph) -> Result<Vec<A>, Stop> {
        meter.zeroed(graph.arc_count() + 4 * graph.vertex_count())
    }

    /// Fills the `first` sites, which are those that the sources reach past no other, and moves as
    /// much of that as possible to the sinks.
    pub fn new(
        meter: &mut Meter,
        graph: &'g Graph,
        store: &'g mut [A],
        first: &[u32],
        price: impl Fn(Vertex) -> Weight,
    ) -> Result<Self, Halt> {
        let count = graph.vertex_count();
        let (flows, rest) = store.split_at_mut(graph.arc_count());
        let (excess, rest) = rest.split_at_mut(2 * count);
        let (through, room) = rest.split_at_mut(count);
        let mut preflow = Self {
            graph,
            flows,
            through,
            room,
            excess,
            labels: meter.zeroed(2 * count)?,
            active: VecDeque::new(),
            relabels: 0,
        };
        for site in (0..count).filter(|&vertex| graph.is_site(vertex)) {
            preflow.room[site] = A::from_weight(price(site)).ok_or(Halt::Overflow)?;
        }
        for site in first.iter().map(|&site| site as Vertex) {
            let amount = std::mem::take(&mut preflow.room[site]);
            preflow.through[site] = amount;
            preflow.deliver(exit(site), amount)?;
        }
        preflow.run(meter).map(|()| preflow)
    }

    fn run(&mut self, meter: &mut Meter) -> Result<(), Halt> {
        loop {
            let labelled = self.label_exactly(meter)?;
            self.active.retain(|&node| self.labels[node as usize] != CUT_OFF);
            if self.active.is_empty() {
                return Ok(());
            }
            self.relabels = 0;
            while self.relabels <= labelled / NODES_PER_RELABEL
                && let Some(node) = self.active.pop_front()
            {
                meter.tick(2)?;
                self.discharge(node as usize)?;
            }
        }
    }

    /// Pushes a node's excess to nodes with lower labels, and raises its own if some is left.
    #[inline]
    fn discharge(&mut self, node: usize) -> Result<(), Halt> {
        let (graph, vertex, label) = (self.graph, node / 2, self.labels[node]);
        let mut left = std::mem::take(&mut self.excess[node]);
        // The lowest label at the far end of an arc that still has room.
        let mut lowest = CUT_OFF;
        let mut leads_down = |labels: &[u32], far: usize| {
            lowest = if labels[far] < label { lowest } else { lowest.min(labels[far]) };
            labels[far] < label
        };
        if node == entrance(vertex) {
            if self.has_room(vertex) && leads_down(&self.labels, exit(vertex)) {
                let mut amount = left;
                if graph.is_site(vertex) {
                    amount = take(&mut self.room[vertex], left);
                }
                add(&mut self.through[vertex], amount)?;
                self.deliver(exit(vertex), amount)?;
                left = left - amount;
            }
            for (arc, from) in graph.arcs_in(vertex) {
                if !left.is_positive() {
                    break;
                }
                if self.flows[arc].is_positive() && leads_down(&self.labels, exit(from)) {
                    let amount = take(&mut self.flows[arc], left);
                    self.deliver(exit(from), amount)?;
                    left = left - amount;
                }
            }
        } else {
            for (arc, to) in graph.arcs_out(vertex) {
                if leads_down(&self.labels, entrance(to)) {
                    add(&mut self.flows[arc], left)?;
                    return self.deliver(entrance(to), left);
                }
            }
            if self.through[vertex].is_positive() && leads_down(&self.labels, entrance(vertex)) {
                let amount = take(&mut self.through[vertex], left);
                if graph.is_site(vertex) {
                    add(&mut self.room[vertex], amount)?;
                }
                self.deliver(entrance(vertex), amount)?;
                left = left - amount;
            }
        }
        if left.is_positive() {
            (self.excess[node], self.labels[node]) = (left, lowest.saturating_add(1));
            self.relabels += 1;
            if self.labels[node] != CUT_OFF {
                self.active.push_back(node as u32);
            }
        }
        Ok(())
    }

    #[inline(always)]
    fn deliver(&mut self, node: usize, amount: A) -> Result<(), Halt> {
        if self.graph.is_sink(node / 2) || !amount.is_positive() {
            return Ok(());
        }
        if !self.excess[node].is_positive() {
            self.active.push_back(node as u32);
        }
        add(&mut self.excess[node], amount)
    }

    #[inline(always)]
    fn has_room(&self, vertex: Vertex) -> bool {
        !self.graph.is_site(vertex) || self.room[vertex].is_positive()
    }

    /// A breadth-first search back from the sinks. Returns how many nodes it reached.
    fn label_exactly(&mut self, meter: &mut Meter) -> Result<usize, Stop> {
        let graph = self.graph;
        self.labels.fill(CUT_OFF);
        for &sink in graph.sinks() {
            self.labels[entrance(sink as Vertex)..][..2].fill(0);
        }
        // Entrances and exits take turns, since every arc joins one of each.
        let (mut entrances, mut exits) = (graph.sinks().to_vec(), Vec::new());
        let (mut label, mut labelled) = (0, 0);
        let reach = |labels: &mut [u32], next: &mut Vec<u32>, node: usize, label: u32| {
            if labels[node] == CUT_OFF {
                labels[node] = label;
                next.push((node / 2) as u32);
            }
        };
        while !entrances.is_empty() {
            meter.tick(2 * entrances.len() as u64)?;
            labelled += 2 * entrances.len();
            graph.gather_tails(&entrances, &mut exits, |tail, exists| {
                let slot = &mut self.labels[exit(tail)];
                let is_new = exists & (*slot == CUT_OFF);
                *slot = std::hint::select_unpredictable(is_new, label + 1, *slot);
                is_new
            });
            for vertex in entrances.drain(..).map(|vertex| vertex as Vertex) {
                if self.through[vertex].is_positive() {
                    reach(&mut self.labels, &mut exits, exit(vertex), label + 1);
                }
            }
            label += 2;
            for vertex in exits.drain(..).map(|vertex| vertex as Vertex) {
                if self.has_room(vertex) {
                    reach(&mut self.labels, &mut entrances, entrance(vertex), label);
                }
                if self.through[vertex].is_positive() {
                    for (arc, to) in graph.arcs_out(vertex) {
                        if self.flows[arc].is_positive() {
                            reach(&mut self.labels, &mut entrances, entrance(to), label);
                        }
                    }
                }
            }
        }
        Ok(labelled)
    }

    /// What each arc carries.
    pub fn into_flows(self) -> &'g mut [A] {
        self.flows
    }

    /// The minimum cut that is nearest to the sinks.
    pub fn last_cut(&self, meter: &mut Meter) -> Result<BitSet, Stop> {
        BitSet::from_fn(meter, self.graph.vertex_count(), |vertex| {
            self.labels[entrance(vertex)] == CUT_OFF && self.labels[exit(vertex)] != CUT_OFF
        })
    }

    /// The minimum cut that is nearest to the sources. An excess could flow back to them, which
    /// would leave room on its way, so it is on their side.
    pub fn first_cut(&self, meter: &mut Meter) -> Result<BitSet, Stop> {
        let (graph, nodes) = (self.graph, self.excess.len());
        let (mut reached, mut pending) = (BitSet::new(meter, nodes)?, Vec::new());
        let sources = graph.sources().iter().map(|&source| entrance(source as Vertex));
        for seed in sources.chain((0..nodes).filter(|&node| self.excess[node].is_positive())) {
            pending.extend(reached.insert(seed).then_some(seed as u32));
            while let Some(node) = pending.pop().map(|node| node as usize) {
                meter.tick(2)?;
                let vertex = node / 2;
                let mut reach = |far| pending.extend(reached.insert(far).then_some(far as u32));
                if node == entrance(vertex) {
                    let used =
                        graph.arcs_in(vertex).filter(|(arc, _)| self.flows[*arc].is_positive());
                    used.for_each(|(_, from)| reach(exit(from)));
                    if self.has_room(vertex) {
                        reach(exit(vertex));
                    }
                } else {
                    graph.arcs_out(vertex).for_each(|(_, to)| reach(entrance(to)));
                    if self.through[vertex].is_positive() {
                        reach(entrance(vertex));
                    }
                }
            }
        }
        BitSet::from_fn(meter, graph.vertex_count(), |vertex| {
            reached.contains(entrance(vertex)) && !reached.contains(exit(vertex))
        })
    }
}

/// Takes as much as it can from a store, but no more than is wanted.
#[inline(always)]
fn take<A: Amount>(store: &mut A, wanted: A) -> A {
    let amount = wanted.at_most(*store);
    *store = *store - amount;
    amount
}

#[inline(always)]
fn add<A: Amount>(store: &mut A, amount: A) -> Result<(), Halt> {
    *store = store.checked_add(amount).ok_or(Halt::Overflow)?;
    Ok(())
}
