//! The exact search: dynamic programming over sets of terminals, after Dreyfus and Wagner.
//!
//! A *label* is the cheapest subtree that hangs from a node and holds a set of terminals. Sets are
//! taken by rising size. Each begins with the merges of smaller sets at one node, and spreads from
//! there by Dijkstra's search. Few labels survive two tests:
//!
//! - The rest of the tree must pay every multiplier of the other terminals, and those of this set's
//!   whose sets hold the node or another terminal. With the subtree, that must not pass the target.
//! - The subtree must not cost more than the [`SubtreeBound`] of its set.

use std::collections::hash_map::Entry;

use rustc_hash::FxHashMap;

use super::dual_ascent::Dual;
use super::eliminate::from_root;
use super::graph::{Graph, NodeId};
use super::paths::{FAR, Paths, START};
use super::rules::{Rule, note};
use super::set::{Set, members};
use super::subtree_bound::{SubtreeBound, TerminalPaths};
use super::tree::Tree;
use crate::model::Stop;
use crate::runtime::Meter;

/// Whether the search can take a graph: it needs a number for each node and terminal.
pub(super) fn fits(graph: &Graph) -> bool {
    let count = graph.terminals.len();
    count <= Set::BITS as usize && count * graph.nodes.len() <= 1 << 25
}

/// A subtree: its top node, and the one or two labels that it was made from, or [`START`].
#[derive(Debug, Clone, Copy)]
struct Label {
    node: NodeId,
    parts: [u32; 2],
}

/// A label as its node lists it.
#[derive(Debug, Clone, Copy)]
struct Listed {
    /// Without the weight of the top node.
    cost: u64,
    /// What it costs beyond the multipliers of its own terminals. It adds up in merges.
    excess: u64,
    label: u32,
    /// A position in [`Search::sets`].
    set: u32,
}

/// A way to begin a label.
#[derive(Debug, Clone, Copy)]
struct Merge {
    cost: u64,
    label: Label,
}

/// A set that has not had its turn.
#[derive(Debug, Clone)]
struct Pending {
    bound: SubtreeBound,
    merges: Vec<Merge>,
}

/// The cheapest tree, if one costs at most `gap` more than the bound.
pub(super) fn cheapest(
    graph: &Graph,
    dual: &Dual,
    multipliers: &[u64],
    gap: u64,
    paths: &mut Paths,
    meter: &mut Meter,
) -> Result<Option<Tree>, Stop> {
    let (count, nodes) = (graph.terminals.len(), graph.nodes.len());
    let before = from_root(graph, dual, gap, paths, meter)?;
    let total = |(terminal, &node): (usize, &NodeId)| multipliers[node as usize * count + terminal];
    let mut search = Search {
        graph,
        root: dual.root,
        gap,
        before,
        multipliers,
        totals: graph.terminals.iter().enumerate().map(total).collect(),
        terminal_paths: TerminalPaths::new(graph, paths, meter)?,
        sets: Vec::new(),
        paths,
        labels: Vec::new(),
        listed: meter.filled(nodes, Vec::new())?,
        pending: vec![FxHashMap::default(); count],
        caps: Vec::new(),
        fresh: Vec::new(),
    };
    search.run(meter)
}

struct Search<'a, 'g> {
    graph: &'a Graph,
    root: usize,
    gap: u64,
    /// The least slack from the root to each node.
    before: Vec<u64>,
    /// [Those of the dual](Dual::multipliers), and the sum of each terminal's.
    multipliers: &'a [u64],
    totals: Vec<u64>,
    terminal_paths: TerminalPaths,
    /// The sets that have had their turn, with their bounds.
    sets: Vec<(SubtreeBound, Set)>,
    paths: &'a mut Paths<'g>,
    labels: Vec<Label>,
    listed: Vec<Vec<Listed>>,
    /// By their size.
    pending: Vec<FxHashMap<Set, Pending>>,
    /// Each terminal of the current set, with the least depth of any terminal outside it.
    caps: Vec<(usize, u64)>,
    /// The labels of the current set, with their nodes.
    fresh: Vec<(NodeId, Listed)>,
}

impl Search<'_, '_> {
    fn run(&mut self, meter: &mut Meter) -> Result<Option<Tree>, Stop> {
        let terminals = &self.graph.terminals;
        for (terminal, &node) in terminals.iter().enumerate().filter(|entry| entry.0 != self.root) {
            let label = Label { node, parts: [START; 2] };
            let bound = self.terminal_paths.exit(1 << terminal);
            let merges = vec![Merge { cost: 0, label }];
            self.pending[1].insert(1 << terminal, Pending { bound, merges });
        }
        for size in 1..terminals.len() {
            let mut sets = meter.with_capacity(self.pending[size].len())?;
            let pending = std::mem::take(&mut self.pending[size]).into_iter();
            sets.extend(pending.filter(|(_, pending)| !pending.merges.is_empty()));
            sets.sort_unstable_by_key(|entry| entry.0);
            for (set, pending) in sets {
                self.make_labels(set, pending, meter)?;
                self.merge_labels(meter)?;
            }
        }
        let at_root = self.listed[terminals[self.root] as usize].last();
        let whole =
            at_root.filter(|tree| self.set_of(tree).count_ones() as usize == terminals.len() - 1);
        whole.map(|whole| self.unfold(whole.label, meter)).transpose()
    }

    #[inline]
    fn set_of(&self, listed: &Listed) -> Set {
        self.sets[listed.set as usize].1
    }

    /// The multipliers on a terminal's sets without a node.
    #[inline]
    fn depth(&self, terminal: usize, node: NodeId) -> u64 {
        let inside = self.multipliers[node as usize * self.totals.len() + terminal];
        self.totals[terminal].saturating_sub(inside)
    }

    fn find_caps(&mut self, set: Set, meter: &mut Meter) -> Result<(), Stop> {
        let terminals = &self.graph.terminals;
        let mut caps = std::mem::take(&mut self.caps);
        caps.clear();
        caps.extend(members(set).map(|terminal| (terminal, FAR)));
        for other in members(!set).take_while(|&other| other < terminals.len()) {
            for (terminal, cap) in &mut caps {
                *cap = self.depth(*terminal, terminals[other]).min(*cap);
            }
        }
        self.caps = caps;
        meter.tick(20 + (self.caps.len() * (terminals.len() - self.caps.len())) as u64 / 8)
    }

    /// The excess of a subtree of the current set, unless it is too costly.
    fn excess(&self, node: NodeId, cost: u64) -> Option<u64> {
        let (mut own, mut alone) = (0, 0);
        for &(terminal, cap) in &self.caps {
            let depth = self.depth(terminal, node);
            (own, alone) = (own + depth, alone + depth.min(cap));
        }
        let affordable = self.before[node as usize].saturating_add(cost) <= self.gap + alone;
        affordable.then(|| cost.saturating_sub(own))
    }

    /// Makes the labels of a set, from the cheapest.
    fn make_labels(&mut self, set: Set, pending: Pending, meter: &mut Meter) -> Result<(), Stop> {
        let (graph, Pending { mut bound, merges }) = (self.graph, pending);
        self.find_caps(set, meter)?;
        self.paths.clear(meter)?;
        meter.tick(merges.len() as u64)?;
        // A path comes from a merge, or from a label, which is numbered after the merges.
        for (via, merge) in (0..).zip(&merges) {
            self.paths.relax(merge.label.node, merge.cost, via, meter)?;
        }
        let exit = self.terminal_paths.exit(set);
        while let Some((cost, node)) = self.paths.settle(meter)? {
            if cost > bound.cost {
                note(Rule::LabelAboveBound);
                break;
            }
            meter.tick(3 + self.caps.len() as u64 / 8)?;
            let whole = cost + graph.weight(node);
            bound.lower_to(exit.plus(whole));
            if let Some(exit) = self.terminal_paths.exit_at(node, set) {
                bound.lower_to(exit.plus(cost));
            }
            let Some(excess) = self.excess(node, cost) else {
                note(Rule::CostlyLabel);
                continue;
            };
            let (via, label) = (self.paths.via(node), self.labels.len() as u32);
            let made = match via.checked_sub(merges.len() as u32) {
                Some(below) => Label { node, parts: [below, START] },
                None => merges[via as usize].label,
            };
            meter.push(&mut self.labels, made)?;
            let listed = Listed { cost, excess, label, set: self.sets.len() as u32 };
            meter.push(&mut self.fresh, (node, listed))?;
            meter.tick(2 + graph.around(node).len() as u64 / 2)?;
            let via = label.checked_add(merges.len() as u32).ok_or(Stop::Memory)?;
            for (_, arc) in graph.around(node) {
                self.paths.relax(arc.other, whole + arc.length, via, meter)?;
            }
        }
        meter.push(&mut self.sets, (bound, set))
    }

    /// Lists the fresh labels at their nodes, and merges each with those there before it.
    fn merge_labels(&mut self, meter: &mut Meter) -> Result<(), Stop> {
        if self.graph.is_large() {
            // In the order of their nodes, the lists lie near each other in memory.
            self.fresh.sort_unstable_by_key(|&(node, _)| node);
        }
        while let Some((node, new)) = self.fresh.pop() {
            let mut listed = std::mem::take(&mut self.listed[node as usize]);
            let gap = self.gap.saturating_sub(self.before[node as usize] + new.excess);
            meter.tick(10 + listed.len() as u64 / 2)?;
            let set = self.set_of(&new);
            for old in &listed {
                if self.set_of(old) & set != 0 {
                    continue;
                } else if old.excess > gap {
                    note(Rule::CostlyMerge);
                } else {
                    self.merge(node, [old, &new], meter)?;
                }
            }
            meter.push_short(&mut listed, new)?;
            self.listed[node as usize] = listed;
        }
        Ok(())
    }

    fn merge(&mut self, node: NodeId, parts: [&Listed; 2], meter: &mut Meter) -> Result<(), Stop> {
        meter.tick(5)?;
        let [one, other] = parts.map(|part| self.sets[part.set as usize]);
        let (set, cost) = (one.1 | other.1, parts[0].cost + parts[1].cost);
        let sets = &mut self.pending[set.count_ones() as usize];
        meter.reserve_entry(sets)?;
        let pending = match sets.entry(set) {
            Entry::Occupied(entry) => entry.into_mut(),
            Entry::Vacant(entry) => {
                let bound = self.terminal_paths.spanning(set, meter)?;
                entry.insert(Pending { bound, merges: Vec::new() })
            }
        };
        pending.bound.lower_to(SubtreeBound::sum(one, other));
        if cost > pending.bound.cost {
            note(Rule::MergeAboveBound);
            return Ok(());
        }
        let label = Label { node, parts: parts.map(|part| part.label) };
        meter.push(&mut pending.merges, Merge { cost, label })
    }

    fn unfold(&self, top: u32, meter: &mut Meter) -> Result<Tree, Stop> {
        let (mut nodes, mut stack) = (Vec::new(), vec![top]);
        while let Some(label) = stack.pop() {
            let Label { node, parts } = self.labels[label as usize];
            meter.push(&mut nodes, node)?;
            stack.extend(parts.into_iter().filter(|&part| part != START));
        }
        Tree::spanning(self.graph, &nodes, meter)
    }
}
