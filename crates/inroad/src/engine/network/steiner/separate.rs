//! Finds cuts whose shares add up to less than one, by maximum flows.

use super::graph::{Arc, ArcId, Graph, NodeId};
use super::random::Random;
use super::relaxation::{ONE, Relaxation};
use crate::model::Stop;
use crate::runtime::Meter;

/// Marks a node that is not in the set.
const OUTSIDE: ArcId = ArcId::MAX;
/// Marks a node that is in the set for good. Flow that gets there has arrived.
const CORE: ArcId = ArcId::MAX - 1;

/// A cut that this much enters is not worth enforcing.
const ENOUGH: i32 = ONE - ONE / 32;
/// A cut that less enters is enforced without a look for a worse one.
const CLEARLY_VIOLATED: i32 = ONE - ONE / 16;
/// An arc with a raw share above this is as good as tight.
const NEARLY_TIGHT: i32 = -ONE / 100;
/// The range of [`Separator::min_residual`].
const COARSEST: i32 = ONE / 8;
const FINEST: i32 = ONE / 512;
/// About the most cuts to add before their multipliers have settled.
const CUTS_IN_A_ROUND: usize = 8000;

pub(super) struct Separator<'g> {
    graph: &'g Graph,
    root: usize,
    /// The other terminals.
    order: Vec<u32>,
    /// The flow along each arc, which is minus that along its twin.
    flows: Vec<i32>,
    flowing: Vec<ArcId>,
    /// The flow that has reached the core.
    arrived: i32,
    /// An arc with no more residual capacity than this counts as full.
    min_residual: i32,
    /// The root, and the terminals that have had their turn: a violated cut around one of those was
    /// found then.
    sources: Vec<bool>,
    /// The nodes around the current terminal: its core, then those that can send flow there.
    set: Vec<NodeId>,
    core: usize,
    /// For each node: [`OUTSIDE`], [`CORE`], or the arc by which it sends flow on.
    onward: Vec<ArcId>,
    /// The arcs that enter the core, and where from.
    entering: Vec<(ArcId, NodeId)>,
}

impl<'g> Separator<'g> {
    pub fn new(graph: &'g Graph, root: usize, meter: &mut Meter) -> Result<Self, Stop> {
        let mut order = meter.with_capacity(graph.terminals.len())?;
        order.extend((0..graph.terminals.len() as u32).filter(|&other| other as usize != root));
        Ok(Self {
            graph,
            root,
            order,
            flows: meter.filled(graph.arc_count(), 0)?,
            flowing: Vec::new(),
            arrived: 0,
            min_residual: COARSEST,
            sources: meter.filled(graph.nodes.len(), false)?,
            set: meter.with_capacity(graph.nodes.len())?,
            core: 0,
            onward: meter.filled(graph.nodes.len(), OUTSIDE)?,
            entering: Vec::new(),
        })
    }

    /// Gives each terminal a turn, in a random order.
    pub fn separate(
        &mut self,
        relaxation: &mut Relaxation,
        random: &mut Random,
        meter: &mut Meter,
    ) -> Result<(), Stop> {
        let terminals = &self.graph.terminals;
        self.sources[terminals[self.root] as usize] = true;
        random.shuffle(&mut self.order);
        for turn in 0..self.order.len() {
            let terminal = self.order[turn];
            self.separate_terminal(terminal, relaxation, meter)?;
            self.sources[terminals[terminal as usize] as usize] = true;
            self.flowing.drain(..).for_each(|id| self.flows[id as usize] = 0);
            self.entering.clear();
            self.core = 0;
            self.shrink_to_core();
        }
        terminals.iter().for_each(|&node| self.sources[node as usize] = false);
        Ok(())
    }

    /// Grows a set around a terminal, and enforces each cut on the way that is violated.
    fn separate_terminal(
        &mut self,
        terminal: u32,
        relaxation: &mut Relaxation,
        meter: &mut Meter,
    ) -> Result<(), Stop> {
        self.admit(self.graph.terminals[terminal as usize], CORE);
        self.commit(meter)?;
        (self.arrived, self.min_residual) = (0, COARSEST);
        for _ in 0..(CUTS_IN_A_ROUND / self.graph.terminals.len()).clamp(8, 200) {
            if !self.find_cut(relaxation.raw_shares(), meter)? {
                break;
            }
            relaxation.enforce(terminal, self.entering.iter().map(|entry| entry.0), meter)?;
        }
        Ok(())
    }

    /// Grows the core, and tells whether its cut is violated. Flow is slow, so it is sent only when
    /// no cut is clearly violated without it, and in the largest amounts first.
    fn find_cut(&mut self, raw_shares: &[i32], meter: &mut Meter) -> Result<bool, Stop> {
        self.widen(raw_shares, meter)?;
        if self.capacity(raw_shares) < CLEARLY_VIOLATED.into() {
            return Ok(true);
        }
        loop {
            if let Some(source) = self.search(raw_shares, meter)? {
                self.arrived += self.augment(source, raw_shares, meter)?;
                if self.arrived >= ENOUGH {
                    return Ok(false);
                }
            } else if self.min_residual > FINEST
                && self.capacity(raw_shares) >= CLEARLY_VIOLATED.into()
            {
                self.min_residual /= 4;
            } else {
                break;
            }
            self.shrink_to_core();
        }
        self.min_residual = COARSEST.min(self.min_residual * 4);
        self.widen(raw_shares, meter)?;
        Ok(self.capacity(raw_shares) < ENOUGH.into())
    }

    /// The shares that enter the set.
    fn capacity(&self, raw_shares: &[i32]) -> i64 {
        let around = |&node: &NodeId| self.graph.around(node).map(|(id, arc)| (id, arc.other));
        let arcs =
            self.entering.iter().copied().chain(self.set[self.core..].iter().flat_map(around));
        let entering = arcs.filter(|&(_, from)| self.is_outside(from));
        entering.map(|(id, _)| i64::from(raw_shares[id as usize].max(0))).sum()
    }

    fn is_outside(&self, node: NodeId) -> bool {
        self.onward[node as usize] == OUTSIDE
    }

    fn admit(&mut self, node: NodeId, onward: ArcId) {
        self.onward[node as usize] = onward;
        self.set.push(node);
    }

    /// Shrinks the set to its core.
    fn shrink_to_core(&mut self) {
        self.set.drain(self.core..).for_each(|node| self.onward[node as usize] = OUTSIDE);
    }

    /// Makes all of the set its core.
    fn commit(&mut self, meter: &mut Meter) -> Result<(), Stop> {
        let onward = &mut self.onward;
        self.entering.retain(|&(_, from)| onward[from as usize] == OUTSIDE);
        for &node in &self.set[self.core..] {
            onward[node as usize] = CORE;
            let arcs = self.graph.around(node).map(|(id, arc)| (id, arc.other));
            meter.tick(1 + arcs.len() as u64 / 4)?;
            meter.reserve(&mut self.entering, arcs.len())?;
            self.entering.extend(arcs.filter(|&(_, from)| onward[from as usize] == OUTSIDE));
        }
        self.core = self.set.len();
        Ok(())
    }

    /// Offers each arc that enters the set to `admits`, and takes in the nodes that it accepts,
    /// until one is a source.
    #[inline]
    fn expand(
        &mut self,
        admits: impl Fn(&Self, ArcId, NodeId) -> bool,
        meter: &mut Meter,
    ) -> Result<Option<NodeId>, Stop> {
        let offer = |this: &mut Self, id: ArcId, from: NodeId| {
            let admitted = admits(this, id, from);
            if admitted {
                this.admit(from, id);
            }
            admitted && this.sources[from as usize]
        };
        meter.tick(self.entering.len() as u64 / 4)?;
        for position in 0..self.entering.len() {
            let (id, from) = self.entering[position];
            if offer(self, id, from) {
                return Ok(Some(from));
            }
        }
        let mut next = self.core;
        while let Some(&node) = self.set.get(next) {
            next += 1;
            meter.tick(1 + self.graph.around(node).len() as u64 / 4)?;
            for (id, arc) in self.graph.around(node) {
                if offer(self, id, arc.other) {
                    return Ok(Some(arc.other));
                }
            }
        }
        Ok(None)
    }

    fn residual(&self, id: ArcId, raw_shares: &[i32]) -> i32 {
        raw_shares[id as usize].max(0) - self.flows[id as usize]
    }

    /// Takes in the nodes that can send more flow to the core, until one is a source.
    fn search(&mut self, raw_shares: &[i32], meter: &mut Meter) -> Result<Option<NodeId>, Stop> {
        self.expand(
            |this, id, from| {
                this.residual(id, raw_shares) > this.min_residual && this.is_outside(from)
            },
            meter,
        )
    }

    fn augment(
        &mut self,
        source: NodeId,
        raw_shares: &[i32],
        meter: &mut Meter,
    ) -> Result<i32, Stop> {
        let (graph, onward) = (self.graph, &self.onward);
        let step = |node: NodeId| Some(onward[node as usize]).filter(|&id| id != CORE);
        let path = std::iter::successors(step(source), |&id| step(graph.owner(id)));
        let amount = path.clone().map(|id| self.residual(id, raw_shares)).min().unwrap_or(ONE);
        for id in path {
            meter.tick(1)?;
            for (id, change) in [(id, amount), (graph.arc(id).twin, -amount)] {
                if self.flows[id as usize] == 0 {
                    meter.push(&mut self.flowing, id)?;
                }
                self.flows[id as usize] += change;
            }
        }
        Ok(amount)
    }

    /// Commits the set, with the nodes from which a nearly tight arc leads to it, unless that lets
    /// more shares enter. A multiplier on the smaller set would only make those arcs tight.
    fn widen(&mut self, raw_shares: &[i32], meter: &mut Meter) -> Result<(), Stop> {
        let share = |id: ArcId| i64::from(raw_shares[id as usize].max(0));
        let admits = |this: &Self, id: ArcId, from: NodeId| {
            let gain = |(id, arc): (ArcId, Arc)| {
                if this.is_outside(arc.other) { share(id) } else { -share(arc.twin) }
            };
            raw_shares[id as usize] >= NEARLY_TIGHT
                && this.is_outside(from)
                && !this.sources[from as usize]
                && this.graph.around(from).map(gain).sum::<i64>() <= 0
        };
        self.expand(admits, meter)?;
        self.commit(meter)
    }
}
