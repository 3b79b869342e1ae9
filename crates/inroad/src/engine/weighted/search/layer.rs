//! Shortest distances that can be paused after any node, and repaired when edges change.
//!
//! It is Dijkstra's search, after Ramalingam and Reps's clearing of the nodes that have lost their
//! way. Whoever changes an edge makes its end a *suspect*.
//!
//! **Why it is exact.** A suspect keeps its distance only if it is a source, or if a node that is
//! strictly nearer still gives it as little. Otherwise it is cleared, and the nodes that may have
//! had their distances from it become suspects. So once there are none, each distance is that of
//! some way. And an edge that would lower a distance always ends on a node that is a suspect or is
//! cleared, or begins on one that is open. So once there are none of those, each is the least.

use std::convert::Infallible;

use super::Frame;
use super::costs::Costs;
use super::edges::Edges;
use super::worklist::Worklist;
use crate::collections::{RadixHeap, Ties};
use crate::graph::{Distances, Fate, OpenList, Space, Weight, best_first};
use crate::model::{Cell, Stop};
use crate::runtime::Meter;

#[derive(Debug, Default)]
pub(super) struct Layer {
    pub distances: Distances,
    /// The nodes that may have changed since the caller took them out, if it has asked for that.
    pub log: Worklist,
    keeps_log: bool,
    frame: Frame,
    suspects: Worklist,
    /// Nodes with no distance that an edge may give one.
    cleared: Vec<u32>,
    open: RadixHeap<Weight, Cell>,
}

impl Layer {
    /// What the meter counts for each node that is expanded.
    pub const STEPS_PER_NODE: u64 = 8;

    /// Takes every node's distance away. That costs no more than the last search did.
    pub fn reset(&mut self, meter: &mut Meter, frame: Frame, keeps_log: bool) -> Result<(), Stop> {
        (self.frame, self.keeps_log) = (frame, keeps_log);
        self.open.reset(Ties::Newest);
        self.cleared.clear();
        self.log.reset(meter, if keeps_log { frame.nodes } else { 0 })?;
        self.suspects.reset(meter, frame.nodes)?;
        self.distances.reset(meter, frame.nodes)
    }

    /// Gives the task's sources their distances, before the first [`run`](Self::run).
    pub fn add_sources(&mut self, meter: &mut Meter, costs: &impl Costs) -> Result<(), Stop> {
        let task = costs.task();
        for (position, &cell) in task.sources.iter().enumerate() {
            if task.grid.terrain(cell).passable() {
                self.offer(
                    meter,
                    cell,
                    costs.at_source(self.frame.node(cell), task.seed(position)),
                )?;
            }
        }
        Ok(())
    }

    /// Lowers a distance, if this one is less.
    pub fn offer(&mut self, meter: &mut Meter, cell: Cell, distance: Weight) -> Result<(), Stop> {
        let node = self.frame.node(cell);
        if self.distances.lower(node, distance) {
            self.open.push(meter, distance, cell)?;
            self.note(meter, node)?;
        }
        Ok(())
    }

    #[inline]
    pub fn suspect(&mut self, meter: &mut Meter, node: usize) -> Result<(), Stop> {
        self.suspects.push(meter, node)
    }

    #[inline]
    fn note(&mut self, meter: &mut Meter, node: usize) -> Result<(), Stop> {
        if self.keeps_log { self.log.push(meter, node) } else { Ok(()) }
    }

    /// Every distance below this is final.
    pub fn horizon(&self) -> Weight {
        if self.has_doubts() { Weight::ZERO } else { self.open.floor() }
    }

    /// Whether any node is a suspect, or is cleared.
    pub fn has_doubts(&self) -> bool {
        !self.suspects.is_empty() || !self.cleared.is_empty()
    }

    /// Makes every distance final. The meter is ticked only between nodes, so after any limit but
    /// that of memory a later call goes on from there.
    pub fn run(&mut self, meter: &mut Meter, costs: &impl Costs) -> Result<(), Stop> {
        if self.has_doubts() {
            self.rewind(meter)?;
            while let Some(node) = self.suspects.pop() {
                self.examine(meter, costs, node)?;
                meter.tick(Layer::STEPS_PER_NODE / 2)?;
            }
            while let Some(node) = self.cleared.pop() {
                let cell = self.frame.cell(node as usize);
                self.offer(meter, cell, self.best_offer(costs, cell))?;
                meter.tick(Layer::STEPS_PER_NODE)?;
            }
        }
        let Self { distances, log, keeps_log, frame, open, .. } = self;
        let mut space = Spread { costs, frame: *frame, distances, log: keeps_log.then_some(log) };
        best_first(meter, &mut space, open).map(drop)
    }

    /// Lets the open list take distances below those that have left it.
    fn rewind(&mut self, meter: &mut Meter) -> Result<(), Stop> {
        if self.open.floor() == Weight::ZERO {
            return Ok(());
        }
        let mut waiting = Vec::new();
        while let Some(entry) = self.open.pop(meter)? {
            meter.push(&mut waiting, entry)?;
        }
        self.open.reset(Ties::Newest);
        waiting.into_iter().try_for_each(|(distance, cell)| self.open.push(meter, distance, cell))
    }

    /// Clears a suspect, unless its distance still holds.
    fn examine<C: Costs>(&mut self, meter: &mut Meter, costs: &C, node: usize) -> Result<(), Stop> {
        let (cell, distance) = (self.frame.cell(node), self.distances.get(node));
        if C::MINDS_TIES {
            self.note(meter, node)?;
        }
        if !distance.is_finite() {
            return meter.push(&mut self.cleared, node as u32);
        }
        let offered = self.best_offer(costs, cell);
        if offered <= distance {
            return self.offer(meter, cell, offered);
        }
        self.distances.set(node, Weight::INFINITE);
        self.note(meter, node)?;
        meter.push(&mut self.cleared, node as u32)?;
        let Self { distances, suspects, frame, .. } = self;
        let edges = Edges::of(
            costs.task(),
            frame,
            cell,
            #[inline(always)]
            |next| {
                distances.get(next).is_finite()
                    && costs.bound(distance, [node, next]) <= distances.get(next)
            },
        );
        edges.outward(
            #[inline(always)]
            |edge, next| {
                let own = distances.get(next);
                let may_follow =
                    own.is_finite() && costs.extend(distance, &edge, [node, next]) <= own;
                if may_follow { suspects.push(meter, next) } else { Ok(()) }
            },
        )
    }

    /// The least that a node has as a source, or gets from those that are strictly nearer. Any
    /// other may have had its own distance from this node. What is more than it has may be left out.
    #[inline]
    fn best_offer(&self, costs: &impl Costs, cell: Cell) -> Weight {
        let (task, node) = (costs.task(), self.frame.node(cell));
        let (grid, distance) = (&task.grid, self.distances.get(node));
        let mut least = match task.sources.binary_search(&cell) {
            Ok(position) if grid.terrain(cell).passable() => {
                costs.at_source(node, task.seed(position))
            }
            _ => Weight::INFINITE,
        };
        let edges = Edges::of(
            task,
            &self.frame,
            cell,
            #[inline(always)]
            |from| {
                let before = self.distances.get(from);
                before < distance && costs.bound(before, [from, node]) <= distance
            },
        );
        let Ok(()) = edges.inward::<Infallible>(
            #[inline(always)]
            |edge, from| {
                let before = self.distances.get(from);
                if before < distance {
                    least = least.min(costs.extend(before, &edge, [from, node]));
                }
                Ok(())
            },
        );
        least
    }
}

/// The space of Dijkstra's search: a state is a cell or a hub.
struct Spread<'s, C> {
    costs: &'s C,
    frame: Frame,
    distances: &'s mut Distances,
    log: Option<&'s mut Worklist>,
}

impl<C: Costs> Spread<'_, C> {
    /// Whether an offer changes anything for a node with its `own` distance.
    #[inline(always)]
    fn matters(offered: Weight, own: Weight) -> bool {
        (offered < own) | (C::MINDS_TIES & (offered == own) & own.is_finite())
    }
}

impl<C: Costs> Space for Spread<'_, C> {
    type Key = Weight;
    type State = Cell;
    type Error = Stop;

    #[inline(always)]
    fn settle(&mut self, _: &mut Meter, key: Weight, &cell: &Cell) -> Result<Fate, Stop> {
        // A node is queued again each time that it improves, which leaves the old entry stale.
        Ok(Fate::of(false, key == self.distances.get(self.frame.node(cell))))
    }

    #[inline(always)]
    fn expand(
        &mut self,
        meter: &mut Meter,
        &cell: &Cell,
        open: &mut impl OpenList<Weight, Cell>,
    ) -> Result<(), Stop> {
        let Self { costs, frame, distances, log } = self;
        let (task, node) = (costs.task(), frame.node(cell));
        let distance = distances.get(node);
        let edges = Edges::of(
            task,
            frame,
            cell,
            #[inline(always)]
            |next| Self::matters(costs.bound(distance, [node, next]), distances.get(next)),
        );
        edges.outward(
            #[inline(always)]
            |edge, next| {
                let (offered, own) =
                    (costs.extend(distance, &edge, [node, next]), distances.get(next));
                if !Self::matters(offered, own) {
                    return Ok(());
                } else if offered < own {
                    distances.set(next, offered);
                    open.push(meter, offered, edge.end())?;
                }
                log.as_mut().map_or(Ok(()), |log| log.push(meter, next))
            },
        )?;
        meter.tick(Layer::STEPS_PER_NODE)
    }
}
