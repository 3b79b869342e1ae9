//! A* over the jump points, whose octile walk does not depend on how good its bounds are.
//!
//! **Why.** It goes on until no node could even tie with the best walk, and a node that is reached
//! equally soon on several headings goes on from all of them. So whatever the order, each node of a
//! shortest walk is offered the same parents, and it chooses among them by length and place alone.
//! With four moves there are too many ties for that, and it takes the first walk that it proves.

use super::bitmap::Bitmap;
use super::gait::Gait;
use super::graph::{Edge, Graph, START};
use super::landmarks::Bounds;
use crate::collections::BucketQueue;
use crate::graph::{Fate, OpenList, Space, best_first};
use crate::model::{Cell, Heading, Stop};
use crate::platform::ones;
use crate::runtime::Meter;

/// The best known way to a node.
#[derive(Debug, Clone, Copy)]
struct Visit {
    length: u64,
    /// No way on to the goal is shorter.
    heuristic: u64,
    parent: u32,
    /// A bit for each side on which a walk of this length arrives, and for those yet to go on.
    arrivals: u8,
    waiting: u8,
}

const UNSEEN: Visit = Visit { length: u64::MAX, heuristic: 0, parent: 0, arrivals: 0, waiting: 0 };

/// The memory of a search, which the next one reuses.
#[derive(Debug, Default)]
pub(super) struct Search {
    visits: Visits,
    open: BucketQueue,
}

#[derive(Debug, Default)]
struct Visits {
    /// By node.
    all: Vec<Visit>,
    seen: Vec<u32>,
}

/// What a search is given of its goal.
pub(super) struct Destination<'d> {
    pub cell: Cell,
    pub bounds: Option<Bounds<'d>>,
    /// The graph whose nodes the bounds are of, if it is not the one that is searched.
    pub numbering: Option<&'d Graph>,
}

impl Destination<'_> {
    /// No walk from a node to it is shorter.
    #[inline(always)]
    fn heuristic(&self, bitmap: &Bitmap, graph: &Graph, node: usize) -> u64 {
        let direct = bitmap.1.distance(graph.cell(node), self.cell);
        let Some(bounds) = &self.bounds else { return direct };
        let node = match self.numbering {
            Some(other) => other.find(bitmap, graph.cell(node)).map(|node| node as usize),
            None => Some(node),
        };
        // A closure would not get the vector instructions.
        let Some(node) = node else { return direct };
        direct.max(bounds.at(node))
    }
}

/// What a search knows of its goal.
struct Goal<'g> {
    destination: &'g Destination<'g>,
    visit: Visit,
    /// No walk to it is shorter.
    least: u64,
}

impl Goal<'_> {
    /// A length's place in the queue, in fifths of a step or so. A node that comes too early by
    /// this rounding is just queued again.
    #[inline(always)]
    fn key(&self, length: u64) -> u64 {
        (length - self.least) >> 28
    }
}

impl Search {
    /// The last node of a shortest walk from [`START`], and the expansions that it took.
    #[inline(always)]
    pub fn run(
        &mut self,
        meter: &mut Meter,
        bitmap: &Bitmap,
        graph: &mut Graph,
        destination: &Destination,
    ) -> Result<(Option<usize>, usize), Stop> {
        let least = bitmap.1.distance(graph.cell(START), destination.cell);
        let goal = Goal { destination, visit: UNSEEN, least };
        self.visits.begin(meter)?;
        self.open.clear();
        self.open.push(meter, 0, START as u32)?;
        let visits = &mut self.visits;
        let mut space = JumpPoints { visits, bitmap, graph, goal, key: 0, expansions: 0 };
        best_first(meter, &mut space, &mut self.open)?;
        let JumpPoints { goal: Goal { visit, .. }, expansions, .. } = space;
        Ok(((visit.length != UNSEEN.length).then_some(visit.parent as usize), expansions))
    }

    /// The nodes of the walk to `last`, from there back to [`START`].
    pub fn walk(&self, last: usize) -> impl Iterator<Item = usize> {
        let parent = |&node: &usize| (node != START).then(|| self.visits.all[node].parent as usize);
        std::iter::successors(Some(last), parent)
    }
}

/// The space: a state is a node of the graph.
struct JumpPoints<'s> {
    visits: &'s mut Visits,
    bitmap: &'s Bitmap,
    graph: &'s mut Graph,
    goal: Goal<'s>,
    /// That of the node which was settled last.
    key: usize,
    expansions: usize,
}

impl Space for JumpPoints<'_> {
    type Key = usize;
    type State = u32;
    type Error = Stop;

    #[inline(always)]
    fn settle(&mut self, _: &mut Meter, key: usize, &node: &u32) -> Result<Fate, Stop> {
        self.key = key;
        let (Self { visits, bitmap, graph, goal, .. }, node) = (self, node as usize);
        // With four moves most corners tie, and all keys of one length are equal.
        let last_key = goal.key(goal.visit.length);
        if key as u64 > last_key || bitmap.1 == Gait::Four && key as u64 == last_key {
            return Ok(Fate::Found);
        }
        let (Visit { length, heuristic, .. }, here) = (visits.all[node], graph.cell(node));
        let end = goal.destination.cell;
        if heuristic != bitmap.1.distance(here, end) || !bitmap.leads_to(here, end) {
            return Ok(Fate::Expanded);
        }
        if visits.improves(graph, &goal.visit, length + heuristic, node) {
            (goal.visit.length, goal.visit.parent) = (length + heuristic, node as u32);
        }
        // No way on from here is shorter, or has an earlier last node.
        visits.all[node].waiting = 0;
        Ok(Fate::Dropped)
    }

    #[inline(always)]
    fn expand(
        &mut self,
        meter: &mut Meter,
        &node: &u32,
        open: &mut impl OpenList<usize, u32>,
    ) -> Result<(), Stop> {
        let (Self { visits, bitmap, graph, goal, key: floor, expansions }, node) =
            (self, node as usize);
        let (length, waiting) =
            (visits.all[node].length, std::mem::take(&mut visits.all[node].waiting));
        for side in ones(waiting.into()) {
            let range = graph.successors(meter, bitmap, node, Heading::SIDES[side])?;
            visits.make_room(meter, graph.len())?;
            for edge in graph.edges(range) {
                if length + edge.length <= visits.all[edge.to as usize].length
                    && let Some(key) = visits.relax(
                        meter,
                        (bitmap, graph),
                        goal,
                        node,
                        length + edge.length,
                        edge,
                    )?
                {
                    // A corner that the landmarks do not know may have a lower key than its parent.
                    open.push(meter, (key as usize).max(*floor), edge.to)?;
                }
            }
            *expansions += 1;
            meter.tick(6)?;
        }
        Ok(())
    }
}

impl Visits {
    fn begin(&mut self, meter: &mut Meter) -> Result<(), Stop> {
        self.seen.drain(..).for_each(|node| self.all[node as usize] = UNSEEN);
        self.make_room(meter, START + 1)?;
        self.all[START] = Visit { length: 0, waiting: 1, ..UNSEEN };
        Ok(())
    }

    #[inline(always)]
    fn make_room(&mut self, meter: &mut Meter, nodes: usize) -> Result<(), Stop> {
        if self.all.len() < nodes {
            let more = nodes - self.all.len();
            meter.reserve(&mut self.all, more)?;
            self.all.resize(nodes, UNSEEN);
        }
        Ok(())
    }

    /// Whether a way from `parent` is to be preferred. Of equal ones, the longest last jump wins.
    #[inline(always)]
    fn improves(&self, graph: &Graph, known: &Visit, length: u64, parent: usize) -> bool {
        let rank = |node: usize| (self.all[node].length, graph.cell(node).y, graph.cell(node).x);
        length < known.length
            || length == known.length && rank(parent) < rank(known.parent as usize)
    }

    /// Takes an edge that makes a walk no longer than the best known one. Returns the key with
    /// which its end must be queued, unless it is waiting already.
    #[inline(always)]
    fn relax(
        &mut self,
        meter: &mut Meter,
        (bitmap, graph): (&Bitmap, &Graph),
        goal: &Goal,
        parent: usize,
        length: u64,
        edge: &Edge,
    ) -> Result<Option<u64>, Stop> {
        let (node, arrival) = (edge.to as usize, 1 << edge.arrival as u8);
        let mut visit = self.all[node];
        if visit.length == UNSEEN.length {
            meter.push(&mut self.seen, edge.to)?;
            visit.heuristic = goal.destination.heuristic(bitmap, graph, node);
        }
        if self.improves(graph, &visit, length, parent) {
            visit.parent = parent as u32;
        }
        if length < visit.length {
            (visit.length, visit.arrivals, visit.waiting) = (length, 0, 0);
        }
        let mut key = None;
        if visit.arrivals & arrival == 0 {
            key = (visit.waiting == 0).then(|| goal.key(length + visit.heuristic));
            (visit.arrivals, visit.waiting) = (visit.arrivals | arrival, visit.waiting | arrival);
        }
        self.all[node] = visit;
        Ok(key)
    }
}
