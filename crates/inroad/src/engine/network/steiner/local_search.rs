//! Local search.
//!
//! A *key* node of a tree is a terminal or a fork, and a *key path* is a path between two of them.
//! One move takes out two key paths of a key node, or a fork that is no terminal with its three.
//! That leaves three pieces, which are joined again as cheaply as they can be.

use std::collections::VecDeque;

use super::graph::{ArcId, Graph, MAX_COST, NodeId};
use super::paths::{Paths, START};
use super::tree::Tree;
use crate::collections::BitSet;
use crate::model::Stop;
use crate::runtime::Meter;

const PIECES: usize = 3;
const NO_PIECE: u8 = u8::MAX;

/// The tables of the search, which serve any number of trees in one graph.
pub(super) struct LocalSearch<'g> {
    graph: &'g Graph,
    /// Whether each arc is in the tree. Between moves that is connected, but may have a cycle.
    used: Vec<bool>,
    degrees: Vec<u32>,
    /// Every node that has been in the tree.
    members: Vec<NodeId>,
    /// The key nodes at which to try a move.
    pending: VecDeque<NodeId>,
    /// The piece of each node in `seeds`.
    pieces: Vec<u8>,
    /// The nodes of the pieces that lie near the move, with their distances along the tree.
    seeds: Vec<(NodeId, u64)>,
    searches: [Paths<'g>; PIECES],
    /// The arcs that the move has taken out.
    removed: Vec<ArcId>,
    /// The only nodes that new paths may use, if not all.
    pub allowed: Option<BitSet>,
}

/// A way to join the pieces: paths, each from a node back to a piece.
struct Repair {
    cost: u64,
    paths: [Option<(usize, NodeId)>; PIECES],
}

impl<'g> LocalSearch<'g> {
    pub fn new(graph: &'g Graph, meter: &mut Meter) -> Result<Self, Stop> {
        Ok(Self {
            graph,
            used: meter.filled(graph.arc_count(), false)?,
            degrees: meter.zeroed(graph.nodes.len())?,
            members: Vec::new(),
            pending: VecDeque::new(),
            pieces: meter.filled(graph.nodes.len(), NO_PIECE)?,
            seeds: Vec::new(),
            searches: [
                Paths::new(graph, meter)?,
                Paths::new(graph, meter)?,
                Paths::new(graph, meter)?,
            ],
            removed: Vec::new(),
            allowed: None,
        })
    }

    /// Takes a tree, and makes moves until none gains. Unless memory runs out, the result is ready
    /// to [`take`](Self::take), even after a limit has stopped this.
    pub fn improve(&mut self, tree: &Tree, meter: &mut Meter) -> Result<(), Stop> {
        tree.arcs.iter().try_for_each(|&id| self.add(id, meter))?;
        tree.nodes.iter().try_for_each(|&node| self.revisit(node))?;
        while let Some(node) = self.pending.pop_front() {
            self.try_moves(node, meter)?;
        }
        Ok(())
    }

    /// The improved tree.
    pub fn take(&mut self, meter: &mut Meter) -> Result<Tree, Stop> {
        let mut nodes = std::mem::take(&mut self.members);
        nodes.retain(|&node| std::mem::take(&mut self.degrees[node as usize]) > 0);
        for (id, _) in nodes.iter().flat_map(|&node| self.graph.around(node)) {
            self.used[id as usize] = false;
        }
        let improved = Tree::spanning(self.graph, &nodes, meter);
        nodes.clear();
        self.members = nodes;
        improved
    }

    fn is_key(&self, node: NodeId) -> bool {
        self.degrees[node as usize] > 2 || self.graph.is_terminal(node)
    }

    fn revisit(&mut self, node: NodeId) -> Result<(), Stop> {
        if self.is_key(node) {
            self.pending.try_reserve(1).map_err(|_| Stop::Memory)?;
            self.pending.push_back(node);
        }
        Ok(())
    }

    fn set(&mut self, id: ArcId, used: bool) {
        for id in [id, self.graph.arc(id).twin] {
            if std::mem::replace(&mut self.used[id as usize], used) != used {
                let degree = &mut self.degrees[self.graph.arc(id).other as usize];
                *degree = if used { *degree + 1 } else { *degree - 1 };
            }
        }
    }

    fn add(&mut self, id: ArcId, meter: &mut Meter) -> Result<(), Stop> {
        self.set(id, true);
        meter.push(&mut self.members, self.graph.arc(id).other)?;
        meter.push(&mut self.members, self.graph.owner(id))
    }

    fn used_arcs(&self, node: NodeId) -> impl Iterator<Item = ArcId> {
        self.graph.around(node).map(|(id, _)| id).filter(|&id| self.used[id as usize])
    }

    fn try_moves(&mut self, node: NodeId, meter: &mut Meter) -> Result<(), Stop> {
        meter.tick(1 + self.graph.around(node).len() as u64 / 4)?;
        let arcs: Vec<ArcId> = self.used_arcs(node).collect();
        if !self.is_key(node) || arcs.len() < 2 {
            return Ok(());
        }
        if arcs.len() == PIECES && !self.graph.is_terminal(node) {
            return self.try_move(node, &arcs, meter);
        }
        for first in 0..if arcs.len() == 2 { 1 } else { arcs.len() } {
            let pair = [arcs[first], arcs[(first + 1) % arcs.len()]];
            if self.is_key(node) && pair.iter().all(|&id| self.used[id as usize]) {
                self.try_move(node, &pair, meter)?;
            }
        }
        Ok(())
    }

    /// Takes out the key paths that begin with `arcs`, and puts in the best that can be found.
    fn try_move(&mut self, node: NodeId, arcs: &[ArcId], meter: &mut Meter) -> Result<(), Stop> {
        let mut anchors = [node; PIECES];
        let mut saved = if arcs.len() == PIECES { self.graph.weight(node) } else { 0 };
        for (anchor, &id) in anchors.iter_mut().zip(arcs) {
            *anchor = self.follow_key_path(id, &mut saved, meter)?;
        }
        let mut repair = Ok(None);
        let [one, two, three] = anchors;
        let distinct = one != two && two != three && one != three;
        let removed = std::mem::take(&mut self.removed);
        if distinct && !anchors[..arcs.len()].contains(&node) {
            removed.iter().for_each(|&id| self.set(id, false));
            repair = self.find_repair(anchors, saved, meter);
        }
        match &repair {
            Ok(Some(repair)) => self.apply(repair, anchors, repair.cost < saved, meter)?,
            _ => removed.iter().for_each(|&id| self.set(id, true)),
        }
        self.removed = removed;
        self.removed.clear();
        self.seeds.drain(..).for_each(|(seed, _)| self.pieces[seed as usize] = NO_PIECE);
        repair.map(drop)
    }

    /// Notes the arcs and the cost of a key path, and gives its far end.
    fn follow_key_path(
        &mut self,
        mut id: ArcId,
        cost: &mut u64,
        meter: &mut Meter,
    ) -> Result<NodeId, Stop> {
        loop {
            meter.tick(2)?;
            meter.push(&mut self.removed, id)?;
            let arc = self.graph.arc(id);
            *cost = (*cost + arc.length).min(MAX_COST);
            if self.is_key(arc.other) {
                return Ok(arc.other);
            }
            let Some(next) = self.used_arcs(arc.other).find(|&next| next != arc.twin) else {
                return Ok(arc.other);
            };
            *cost += self.graph.weight(arc.other);
            id = next;
        }
    }

    /// The cheapest way to join the pieces for at most `budget`.
    fn find_repair(
        &mut self,
        anchors: [NodeId; PIECES],
        budget: u64,
        meter: &mut Meter,
    ) -> Result<Option<Repair>, Stop> {
        self.find_seeds(anchors, budget.saturating_mul(2), meter)?;
        let mut nearest_ends = [(0, 0); PIECES];
        for (piece, end) in nearest_ends.iter_mut().enumerate() {
            let Some(nearest) = self.search_from(piece, budget, meter)? else { return Ok(None) };
            *end = nearest;
        }
        // Either two paths join the pieces in a row, or three meet at a centre.
        let first = (0..PIECES).min_by_key(|&piece| nearest_ends[piece].0).unwrap_or(0);
        let last = PIECES - first - usize::from(self.pieces[nearest_ends[first].1 as usize]);
        let paths =
            [Some((first, nearest_ends[first].1)), Some((last, nearest_ends[last].1)), None];
        let mut best = Repair { cost: nearest_ends[first].0 + nearest_ends[last].0, paths };
        let smallest = self.searches.iter().map(Paths::settled).min_by_key(|nodes| nodes.len());
        let is_common =
            |node: &&NodeId| self.searches.iter().all(|search| search.is_settled(**node));
        for &centre in smallest.unwrap_or_default().iter().filter(is_common) {
            let add = |sum: u64, search: &Paths| sum.saturating_add(search.distance(centre));
            let cost = self.searches.iter().fold(self.graph.weight(centre), add);
            if cost <= best.cost {
                best = Repair { cost, paths: std::array::from_fn(|piece| Some((piece, centre))) };
            }
        }
        Ok((best.cost <= budget).then_some(best))
    }

    /// Walks along the tree from each anchor, as far as `reach`.
    fn find_seeds(
        &mut self,
        anchors: [NodeId; PIECES],
        reach: u64,
        meter: &mut Meter,
    ) -> Result<(), Stop> {
        for (piece, anchor) in (0..).zip(anchors) {
            self.pieces[anchor as usize] = piece;
            meter.push(&mut self.seeds, (anchor, 0))?;
        }
        let mut next = 0;
        while let Some(&(node, distance)) = self.seeds.get(next) {
            next += 1;
            meter.tick(1 + self.graph.around(node).len() as u64 / 4)?;
            for (id, arc) in self.graph.around(node) {
                let other = arc.other as usize;
                if self.used[id as usize] && self.pieces[other] == NO_PIECE && distance <= reach {
                    self.pieces[other] = self.pieces[node as usize];
                    let further = distance + arc.length + self.graph.weight(arc.other);
                    meter.push(&mut self.seeds, (arc.other, further))?;
                }
            }
        }
        Ok(())
    }

    /// Searches from one piece to the nearest node of another. No centre worth having is further.
    /// A node's distance leaves out its own weight.
    fn search_from(
        &mut self,
        piece: usize,
        budget: u64,
        meter: &mut Meter,
    ) -> Result<Option<(u64, NodeId)>, Stop> {
        let search = &mut self.searches[piece];
        search.clear(meter)?;
        for &(seed, _) in &self.seeds {
            if usize::from(self.pieces[seed as usize]) == piece {
                search.relax(seed, 0, START, meter)?;
            }
        }
        while let Some((distance, node)) = search.settle(meter)? {
            let beyond = match self.pieces[node as usize] {
                NO_PIECE => distance + self.graph.weight(node),
                own if usize::from(own) == piece => distance,
                _ => return Ok(Some((distance, node))),
            };
            meter.tick(1 + self.graph.around(node).len() as u64 / 2)?;
            for (_, arc) in self.graph.around(node) {
                let is_allowed = self
                    .allowed
                    .as_ref()
                    .is_none_or(|allowed| allowed.contains(arc.other as usize));
                if is_allowed && beyond + arc.length <= budget {
                    search.relax(arc.other, beyond + arc.length, arc.twin, meter)?;
                }
            }
        }
        Ok(None)
    }

    fn apply(
        &mut self,
        repair: &Repair,
        anchors: [NodeId; PIECES],
        gains: bool,
        meter: &mut Meter,
    ) -> Result<(), Stop> {
        let mut ends = anchors.to_vec();
        for &(piece, mut node) in repair.paths.iter().flatten() {
            ends.push(node);
            while self.searches[piece].via(node) != START {
                let id = self.searches[piece].via(node);
                self.add(id, meter)?;
                node = self.graph.arc(id).other;
            }
            ends.push(node);
        }
        ends.sort_unstable();
        ends.dedup();
        ends.into_iter().filter(|_| gains).try_for_each(|end| self.revisit(end))
    }
}
