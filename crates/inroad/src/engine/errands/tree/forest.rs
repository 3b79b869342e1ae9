//! All cheapest trees at once, as the subtrees that they share and the ways to make each.

use super::graph::{NodeId, UseGraph};
use super::terminals::Set;
use crate::collections::Lists;
use crate::model::Stop;
use crate::runtime::Meter;

pub(super) type SubtreeId = u32;

/// One way to make a subtree.
#[derive(Debug, Clone, Copy)]
pub(super) enum Parts {
    Terminal,
    /// From one that hangs from a neighbour.
    Edge(SubtreeId),
    /// From two that hang from the same node.
    Meeting(SubtreeId, SubtreeId),
}

impl Parts {
    pub fn map(self, mut renumber: impl FnMut(SubtreeId) -> SubtreeId) -> Self {
        match self {
            Self::Terminal => self,
            Self::Edge(below) => Self::Edge(renumber(below)),
            Self::Meeting(one, other) => Self::Meeting(renumber(one), renumber(other)),
        }
    }
}

#[derive(Debug)]
pub(super) struct Subtree {
    /// It hangs from this node, and holds these terminals.
    pub node: NodeId,
    pub set: Set,
    /// With that of its node.
    pub effort: u64,
    pub ways: Vec<Parts>,
}

#[derive(Debug)]
pub(super) struct Forest {
    /// That of each whole tree.
    pub effort: u64,
    /// If uses must be paid for, [how much of each haul](super::purse::Purse::fetchable) can be fetched.
    pub fetchable: Vec<u32>,
    subtrees: Vec<Subtree>,
    /// The first so many are whole trees.
    tops: usize,
    /// Each comes after its parts.
    upward: Vec<SubtreeId>,
    /// All with their nodes, sorted.
    by_node: Vec<(NodeId, SubtreeId)>,
    /// By the index of a cell, those that hang from a use that changes it.
    over: Lists,
    /// The steps of one pass over it.
    size: u64,
}

/// That a tree has a use, or that it has not.
#[derive(Debug, Clone, Copy)]
pub(super) struct Decision {
    pub node: NodeId,
    pub is_made: bool,
}

/// Some of the trees. For each subtree, it has the terminals of those that it is a part of.
#[derive(Debug)]
pub(super) struct Selection(Vec<Set>);

impl Selection {
    /// It marks a subtree that is a part of any.
    const SELECTED: Set = 1 << (Set::BITS - 1);

    /// Whether a subtree may be in a selected tree that holds these terminals.
    #[inline]
    pub fn has(&self, subtree: SubtreeId, terminals: Set) -> bool {
        (terminals | Self::SELECTED) & !self.0[subtree as usize] == 0
    }
}

/// How well a tree suits: by the uses that it must have, then by those that it should. One with a use
/// that it must not have has none.
type Merit = Option<u64>;
const MUST: u64 = 1 << 32;

impl Forest {
    pub fn new(
        meter: &mut Meter,
        graph: &UseGraph,
        effort: u64,
        subtrees: Vec<Subtree>,
        tops: usize,
    ) -> Result<Self, Stop> {
        let mut upward: Vec<SubtreeId> = (0..subtrees.len() as u32).collect();
        upward.sort_by_key(|&id| {
            let Subtree { node, set, effort, .. } = subtrees[id as usize];
            (set.count_ones(), effort, graph.is_room(node))
        });
        let mut by_node: Vec<_> = subtrees.iter().map(|subtree| subtree.node).zip(0..).collect();
        by_node.sort_unstable();
        let uses = by_node.iter().filter(|&&(node, _)| !graph.is_room(node));
        let pairs =
            uses.flat_map(|&(node, id)| graph.changed_by(node).iter().map(move |&cell| (cell, id)));
        let over = Lists::from_pairs(meter, graph.area(), pairs)?;
        let size = subtrees.iter().map(|subtree| 1 + subtree.ways.len() as u64).sum::<u64>() / 2;
        Ok(Self { effort, fetchable: Vec::new(), subtrees, tops, upward, by_node, over, size })
    }

    /// Some uses of which nothing more is known. Nothing can be [selected](Self::select) from it.
    pub fn of_uses(meter: &mut Meter, graph: &UseGraph, uses: &[NodeId]) -> Result<Self, Stop> {
        let loose = |&node: &NodeId| Subtree { node, set: 0, effort: 0, ways: Vec::new() };
        let effort = uses.iter().map(|&node| graph.effort(node)).sum();
        Self::new(meter, graph, effort, uses.iter().map(loose).collect(), 0)
    }

    #[inline]
    pub fn get(&self, id: SubtreeId) -> &Subtree {
        &self.subtrees[id as usize]
    }

    /// The subtrees that hang from a use which changes the cell with this index.
    #[inline]
    pub fn over(&self, index: usize) -> &[SubtreeId] {
        &self.over[index]
    }

    fn hanging_from(&self, node: NodeId) -> impl Iterator<Item = usize> {
        let later = &self.by_node[self.by_node.partition_point(|&(other, _)| other < node)..];
        later.iter().take_while(move |&&(other, _)| other == node).map(|&(_, id)| id as usize)
    }

    /// The terminals that some tree holds.
    pub fn terminals(&self) -> Set {
        self.subtrees[..self.tops].iter().fold(0, |all, tree| all | tree.set)
    }

    pub fn everything(&self) -> Selection {
        Selection(vec![Set::MAX; self.subtrees.len()])
    }

    /// The trees that keep some decisions, if there are any.
    pub fn select(
        &self,
        meter: &mut Meter,
        decisions: &[Decision],
    ) -> Result<Option<Selection>, Stop> {
        meter.tick(self.size)?;
        Ok(self.best(decisions, &[], usize::MAX))
    }

    /// One of those that has the most `wanted` uses, with every subtree that hangs from its nodes.
    pub fn select_one(
        &self,
        meter: &mut Meter,
        decisions: &[Decision],
        wanted: &[NodeId],
    ) -> Result<Option<Selection>, Stop> {
        meter.tick(self.size)?;
        Ok(self.best(decisions, wanted, 1).map(|Selection(mut marks)| {
            for peers in self.by_node.chunk_by(|one, other| one.0 == other.0) {
                if peers.iter().any(|&(_, id)| marks[id as usize] != 0) {
                    peers.iter().for_each(|&(_, id)| marks[id as usize] = Set::MAX);
                }
            }
            Selection(marks)
        }))
    }

    /// The trees of the greatest merit, where at most so many of the ways that tie are followed.
    /// Merits can be added up since no cheapest tree has a use twice.
    fn best(&self, decisions: &[Decision], wanted: &[NodeId], ties: usize) -> Option<Selection> {
        let count = self.subtrees.len();
        let (mut of_node, mut needed) = (vec![Some(0); count], 0);
        for id in wanted.iter().flat_map(|&node| self.hanging_from(node)) {
            of_node[id] = Some(1);
        }
        for &Decision { node, is_made } in decisions {
            needed += if is_made { MUST } else { 0 };
            self.hanging_from(node).for_each(|id| of_node[id] = is_made.then_some(MUST));
        }
        // A subtree's merit leaves out that of its node, which the edge above it adds.
        let merit_of = |merits: &[Merit], parts: Parts| match parts {
            Parts::Terminal => Some(0),
            Parts::Edge(below) => Some(merits[below as usize]? + of_node[below as usize]?),
            Parts::Meeting(one, other) => Some(merits[one as usize]? + merits[other as usize]?),
        };
        let mut merits = vec![None; count];
        for &id in &self.upward {
            let ways = self.get(id).ways.iter();
            merits[id as usize] = ways.filter_map(|&parts| merit_of(&merits, parts)).max();
        }
        let best = merits[..self.tops].iter().copied().max()?.filter(|&best| best >= needed)?;

        let mut marks = vec![0; count];
        for top in (0..self.tops).filter(|&top| merits[top] == Some(best)).take(ties) {
            marks[top] = self.subtrees[top].set | Selection::SELECTED;
        }
        for &id in self.upward.iter().rev() {
            let (mark, merit) = (marks[id as usize], merits[id as usize]);
            let ways = self.get(id).ways.iter().filter(|&&parts| merit_of(&merits, parts) == merit);
            for &parts in ways.take(if mark == 0 { 0 } else { ties }) {
                match parts {
                    Parts::Terminal => {}
                    Parts::Edge(below) => marks[below as usize] |= mark,
                    Parts::Meeting(one, other) => {
                        marks[one as usize] |= mark;
                        marks[other as usize] |= mark;
                    }
                }
            }
        }
        Some(Selection(marks))
    }
}
