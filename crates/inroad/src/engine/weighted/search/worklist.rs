//! A list of nodes that holds each at most once.

use crate::collections::BitSet;
use crate::model::Stop;
use crate::runtime::Meter;

#[derive(Debug, Default)]
pub(super) struct Worklist {
    nodes: Vec<u32>,
    members: BitSet,
}

impl Worklist {
    /// Makes it empty, with room for so many nodes. That costs no more than filling it did.
    pub fn reset(&mut self, meter: &mut Meter, nodes: usize) -> Result<(), Stop> {
        if 64 * self.members.0.len() < nodes {
            self.members = BitSet::new(meter, nodes)?;
        } else {
            self.nodes.iter().for_each(|&node| self.members.0[node as usize / 64] = 0);
        }
        self.nodes.clear();
        Ok(())
    }

    #[inline(always)]
    pub fn push(&mut self, meter: &mut Meter, node: usize) -> Result<(), Stop> {
        meter.reserve(&mut self.nodes, 1)?;
        if self.members.insert(node) {
            self.nodes.push(node as u32);
        }
        Ok(())
    }

    #[inline]
    pub fn pop(&mut self) -> Option<usize> {
        let node = self.nodes.pop()? as usize;
        self.members.remove(node);
        Some(node)
    }

    pub fn len(&self) -> usize {
        self.nodes.len()
    }

    pub fn is_empty(&self) -> bool {
        self.nodes.is_empty()
    }

    /// Its nodes in rising order.
    pub fn sorted(&mut self) -> &[u32] {
        let words = &self.members.0;
        if words.len() <= 4 * self.nodes.len() {
            self.nodes.clear();
            self.members.iter().for_each(|node| self.nodes.push(node as u32));
        } else {
            self.nodes.sort_unstable();
        }
        &self.nodes
    }

    /// Keeps the nodes that pass a test.
    pub fn retain(&mut self, mut keeps: impl FnMut(usize) -> bool) {
        self.nodes.retain(|&node| keeps(node as usize) || !self.members.remove(node as usize));
    }
}
