//! Finds every cheapest tree, by Dreyfus and Wagner's recursion over sets of terminals.
//!
//! A *subtree* hangs from a node and holds a set of terminals. It is a terminal, or hangs by one
//! edge from another subtree, which both make it a *branch*. Or else it is a smaller subtree and a
//! branch that hang from the same node. That branch is the one with the highest terminal, so each
//! tree is put together in one way.
//!
//! The [tolls](super::ascent) rule out most subtrees: the rest of the tree must pay for every cut
//! that holds the subtree's node, or a terminal that is not in it.

use rustc_hash::FxHashMap;

use super::ascent::Dual;
use super::forest::{Forest, Parts, Subtree, SubtreeId};
use super::graph::{Neighbours, NodeId, UseGraph, whole};
use super::purse::Purse;
use super::terminals::{Set, Terminals};
use crate::graph::{Dijkstra, Distances, Weight};
use crate::model::Stop;
use crate::runtime::Meter;

/// The cheapest subtree of some set that hangs from some node.
#[derive(Debug, Clone, Copy)]
struct Entry {
    set: Set,
    node: NodeId,
    /// Without the effort of that node.
    effort: u64,
    /// What that is beyond the tolls of its own terminals. It adds up where subtrees meet.
    excess: u64,
    is_branch: bool,
    /// The entry before it among all those of its node, and among the branches. 0 is none.
    earlier: [u32; 2],
}

const ALL: usize = 0;
const BRANCHES: usize = 1;

struct Search<'s> {
    graph: &'s UseGraph<'s>,
    terminals: &'s Terminals,
    dual: &'s Dual<'s>,
    /// How much more than the dual's bound a tree may take.
    gap: u64,
    slack_from_root: Vec<Weight>,
    /// For each required terminal and each other, the tolls of the first's cuts that miss the second.
    tolls_apart: Vec<Vec<u64>>,
    /// They are numbered from 1.
    entries: Vec<Entry>,
    /// For each node, its latest entry and its latest branch.
    latest: [Vec<u32>; 2],
    /// By their size, the sets that have yet to spread, with the nodes and efforts that they begin at.
    pending: Vec<FxHashMap<Set, Vec<(NodeId, u64)>>>,
    paths: Dijkstra,
    /// For the set that is spreading, the least effort with which it hangs from each node by an edge.
    by_edge: Distances,
    neighbours: Neighbours<'s>,
}

/// All trees of the least effort that the pickups pay for, if that is at most `gap` above the bound.
pub(super) fn cheapest(
    meter: &mut Meter,
    (graph, terminals, dual): (&UseGraph, &Terminals, &Dual),
    purse: Option<&Purse>,
    gap: u64,
) -> Result<Option<Forest>, Stop> {
    let required = &terminals.nodes[..terminals.required];
    let apart = |terminal, other: &Vec<NodeId>| {
        other.iter().map(|&node| dual.tolls_between(terminal, node)).max().unwrap_or(0)
    };
    let tolls_of = |terminal| required.iter().map(|other| apart(terminal, other)).collect();
    let mut search = Search {
        graph,
        terminals,
        dual,
        gap,
        slack_from_root: dual.slack_from_root(meter, gap)?,
        tolls_apart: (0..required.len()).map(tolls_of).collect(),
        entries: Vec::new(),
        latest: [meter.sparse(graph.len())?, meter.sparse(graph.len())?],
        pending: vec![FxHashMap::default(); terminals.nodes.len() + 1],
        paths: Dijkstra::default(),
        by_edge: Distances::default(),
        neighbours: Neighbours::new(meter, graph)?,
    };
    for (terminal, nodes) in terminals.nodes.iter().enumerate() {
        search.pending[1].insert(1 << terminal, nodes.iter().map(|&node| (node, 0)).collect());
    }
    for size in 1..search.pending.len() {
        let mut sets: Vec<_> = std::mem::take(&mut search.pending[size]).into_iter().collect();
        sets.sort_unstable_by_key(|&(set, _)| set);
        for (set, seeds) in sets {
            search.spread(meter, set, &seeds)?;
        }
    }
    search.into_forest(meter, purse)
}

impl Search<'_> {
    fn entry(&self, id: u32) -> &Entry {
        &self.entries[id as usize - 1]
    }

    /// The entries of one of a node's two lists, with their numbers.
    fn listed(&self, node: NodeId, list: usize) -> impl Iterator<Item = (u32, &Entry)> {
        let get = |id| (id != 0).then(|| (id, self.entry(id)));
        let first = get(self.latest[list][node as usize]);
        std::iter::successors(first, move |(_, entry)| get(entry.earlier[list]))
    }

    /// Makes the entries of a set, the cheapest first.
    fn spread(&mut self, meter: &mut Meter, set: Set, seeds: &[(NodeId, u64)]) -> Result<(), Stop> {
        let (graph, terminals) = (self.graph, self.terminals);
        // Each terminal of the set, with the tolls of those of its cuts that hold no other.
        let own_cuts = |terminal: usize| {
            let others = terminals.required_in(!set);
            (terminal, others.map(|other| self.tolls_apart[terminal][other]).min())
        };
        let own: Vec<_> = terminals.required_in(set).map(own_cuts).collect();
        meter.tick(30 + 4 * own.len() as u64)?;
        self.paths.reset(meter, graph.len())?;
        self.by_edge.reset(meter, graph.len())?;
        for &(node, effort) in seeds {
            self.paths.relax(meter, node as usize, Weight::whole(effort), ())?;
        }
        let mut made = Vec::new();
        while let Some((node, effort, ())) = self.paths.settle(meter)? {
            meter.tick(2 + own.len() as u64 / 4)?;
            let (node, effort) = (node as NodeId, whole(effort));
            let (mut tolls, mut own_tolls) = (0, 0);
            for &(terminal, most) in &own {
                let between = self.dual.tolls_between(terminal, node);
                (tolls, own_tolls) =
                    (tolls + between, own_tolls + between.min(most.unwrap_or(between)));
            }
            let before = whole(self.slack_from_root[node as usize]);
            if before.saturating_add(effort) > self.gap + own_tolls {
                continue;
            }
            made.push((node, effort, effort.saturating_sub(tolls)));
            // A tree takes in the terminals of each room that it passes, and ends at the root.
            if terminals.held_by(node) & !set != 0 || terminals.root == [node] {
                continue;
            }
            let onward = Weight::whole(effort + graph.effort(node));
            for &next in self.neighbours.of(meter, node)? {
                if self.slack_from_root[next as usize].is_finite() {
                    self.by_edge.lower(next as usize, onward);
                    self.paths.relax(meter, next as usize, onward, ())?;
                }
            }
        }
        for (node, effort, excess) in made {
            let is_branch =
                set.is_power_of_two() || self.by_edge.get(node as usize) == Weight::whole(effort);
            let earlier = [ALL, BRANCHES].map(|list| self.latest[list][node as usize]);
            self.add(meter, Entry { set, node, effort, excess, is_branch, earlier })?;
        }
        Ok(())
    }

    /// Lists an entry, and begins a larger subtree from it and each earlier one that it can meet.
    fn add(&mut self, meter: &mut Meter, new: Entry) -> Result<(), Stop> {
        let spent = whole(self.slack_from_root[new.node as usize]) + new.excess;
        let mut pending = std::mem::take(&mut self.pending);
        for (_, old) in self.listed(new.node, if new.is_branch { ALL } else { BRANCHES }) {
            meter.tick(1)?;
            let last = if old.set > new.set { old } else { &new };
            if old.set & new.set == 0 && last.is_branch && spent + old.excess <= self.gap {
                let sets = &mut pending[(old.set | new.set).count_ones() as usize];
                meter.tick(3)?;
                meter.reserve_entry(sets)?;
                let seeds = sets.entry(old.set | new.set).or_default();
                meter.push_short(seeds, (new.node, old.effort + new.effort))?;
            }
        }
        self.pending = pending;
        meter.push(&mut self.entries, new)?;
        for list in if new.is_branch { ALL..=BRANCHES } else { ALL..=ALL } {
            self.latest[list][new.node as usize] = self.entries.len() as u32;
        }
        Ok(())
    }

    /// Keeps the entries of which the cheapest whole trees are made.
    fn into_forest(
        mut self,
        meter: &mut Meter,
        purse: Option<&Purse>,
    ) -> Result<Option<Forest>, Stop> {
        let at_root = self.terminals.root.iter().flat_map(|&room| self.listed(room, ALL));
        let mut trees: Vec<_> =
            at_root.filter(|(_, tree)| self.terminals.required_set() & !tree.set == 0).collect();
        let mut fetchable = Vec::new();
        if let Some(purse) = purse {
            let efforts: Vec<_> = trees.iter().map(|(_, tree)| (tree.set, tree.effort)).collect();
            fetchable = purse.fetchable(meter, &efforts)?;
            trees.retain(|(_, tree)| {
                purse.pickups_for(tree.effort) <= fetchable[purse.haul_of(tree.set)]
            });
        }
        let Some(effort) = trees.iter().map(|(_, tree)| tree.effort).min() else { return Ok(None) };
        let mut kept: Vec<u32> =
            trees.iter().filter(|(_, tree)| tree.effort == effort).map(|&(id, _)| id).collect();
        let mut numbers: FxHashMap<u32, SubtreeId> = kept.iter().copied().zip(0..).collect();
        let (tops, mut subtrees) = (kept.len(), Vec::new());
        while let Some(&id) = kept.get(subtrees.len()) {
            let mut number = |part| {
                *numbers.entry(part).or_insert_with(|| {
                    kept.push(part);
                    kept.len() as SubtreeId - 1
                })
            };
            let entry @ Entry { set, node, effort, .. } = *self.entry(id);
            let ways = self.ways_to_make(meter, &entry)?;
            meter.charge_small(size_of_val(&*ways) + 64)?;
            let ways = ways.into_iter().map(|parts| parts.map(&mut number)).collect();
            let effort = effort + self.graph.effort(node);
            meter.push(&mut subtrees, Subtree { node, set, effort, ways })?;
        }
        let mut forest = Forest::new(meter, self.graph, effort, subtrees, tops)?;
        forest.fetchable = fetchable;
        Ok(Some(forest))
    }

    /// The ways to make an entry from others, at its effort.
    fn ways_to_make(&mut self, meter: &mut Meter, entry: &Entry) -> Result<Vec<Parts>, Stop> {
        let (Entry { set, node, effort, .. }, mut ways) = (*entry, Vec::new());
        if set.is_power_of_two()
            && self.terminals.nodes[set.trailing_zeros() as usize].binary_search(&node).is_ok()
        {
            return Ok(vec![Parts::Terminal]);
        }
        let beside =
            if entry.is_branch { self.neighbours.of(meter, node)?.to_vec() } else { vec![] };
        let mut find = |node, set, effort: Option<u64>| {
            for (id, entry) in self.listed(node, ALL) {
                meter.tick(1)?;
                if entry.set == set {
                    return Ok::<_, Stop>((Some(entry.effort) == effort).then_some(id));
                }
            }
            Ok(None)
        };
        for next in beside {
            let below = find(next, set, effort.checked_sub(self.graph.effort(next)))?;
            ways.extend(below.map(Parts::Edge));
        }
        for (id, branch) in self.listed(node, BRANCHES) {
            let rest = set & !branch.set;
            if branch.set & !set == 0 && (1..branch.set).contains(&rest) {
                let others = find(node, rest, effort.checked_sub(branch.effort))?;
                ways.extend(others.map(|others| Parts::Meeting(others, id)));
            }
        }
        Ok(ways)
    }
}
