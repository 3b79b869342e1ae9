//! Drops the sites that a network can do without.

use std::ops::Range;

use rustc_hash::FxHashMap;

use super::sites::{Site, Sites};
use crate::model::Stop;
use crate::runtime::Meter;

/// Drops sites, none of them a cell to join, until the groups need every one that is left.
pub(super) fn trim(sites: &Sites, laid: Vec<Site>, meter: &mut Meter) -> Result<Vec<Site>, Stop> {
    let join = &sites.task.join;
    let groups = join.firsts.len() as u32;
    let mut nodes = FxHashMap::default();
    let mut distinct = meter.with_capacity(laid.len())?;
    for site in laid {
        meter.reserve_entry(&mut nodes)?;
        nodes.entry(sites.number(site)).or_insert_with(|| {
            distinct.push(site);
            groups + distinct.len() as u32 - 1
        });
    }
    let mut trimmer = Trimmer::new(groups, distinct.len(), meter)?;
    for &site in &distinct {
        meter.tick(16)?;
        sites.links(site, |link| {
            let node = match sites.is_joined(link.to) {
                true => join.cells.binary_search(&link.to.cell).ok().map(|at| join.groups[at]),
                false => nodes.get(&link.number).copied(),
            };
            node.map_or(Ok(()), |node| meter.push(&mut trimmer.neighbours, node))
        })?;
        trimmer.starts.push(trimmer.neighbours.len());
    }
    trimmer.decide(groups..groups + distinct.len() as u32, meter)?;
    let mut needed = trimmer.needed.into_iter().skip(groups as usize);
    distinct.retain(|_| needed.next() == Some(true));
    Ok(distinct)
}

/// Asks of each site in turn whether the groups are joined without it. Halving the sites, with
/// merges that can be undone, answers for all of them in about `n log² n` time.
///
/// Its nodes are the groups, then the sites.
struct Trimmer {
    groups: u32,
    /// Where each site's `neighbours` begin.
    starts: Vec<usize>,
    neighbours: Vec<u32>,
    needed: Vec<bool>,
    present: Vec<bool>,
    parents: Vec<u32>,
    /// For each leader: the number of nodes in its set, and of groups.
    sizes: Vec<(u32, u32)>,
    /// The leaders that were put under others, in order.
    history: Vec<u32>,
}

impl Trimmer {
    fn new(groups: u32, sites: usize, meter: &mut Meter) -> Result<Self, Stop> {
        let count = groups as usize + sites;
        let mut trimmer = Self {
            groups,
            starts: meter.with_capacity(sites + 1)?,
            neighbours: Vec::new(),
            needed: meter.filled(count, true)?,
            present: meter.with_capacity(count)?,
            parents: meter.with_capacity(count)?,
            sizes: meter.with_capacity(count)?,
            history: meter.with_capacity(count)?,
        };
        trimmer.starts.push(0);
        trimmer.parents.extend(0..count as u32);
        trimmer.present.extend((0..count as u32).map(|node| node < groups));
        trimmer.sizes.extend(trimmer.present.iter().map(|&group| (1, u32::from(group))));
        Ok(trimmer)
    }

    /// Decides on `range`, while every other site that is not yet dropped is present.
    fn decide(&mut self, range: Range<u32>, meter: &mut Meter) -> Result<(), Stop> {
        if range.len() <= 1 {
            let apart = self.sizes[self.leader(0) as usize].1 < self.groups;
            range.for_each(|node| self.needed[node as usize] = apart);
            return Ok(());
        }
        meter.tick(range.len() as u64)?;
        let middle = range.start.midpoint(range.end);
        let (low, high) = (range.start..middle, middle..range.end);
        for (asked, others) in [(low.clone(), high.clone()), (high, low)] {
            let merges = self.history.len();
            others.clone().for_each(|node| self.admit(node));
            self.decide(asked, meter)?;
            self.undo(merges);
            others.for_each(|node| self.present[node as usize] = false);
        }
        Ok(())
    }

    fn admit(&mut self, node: u32) {
        if !self.needed[node as usize] {
            return;
        }
        self.present[node as usize] = true;
        let site = (node - self.groups) as usize;
        for position in self.starts[site]..self.starts[site + 1] {
            let neighbour = self.neighbours[position];
            if self.present[neighbour as usize] {
                self.merge(node, neighbour);
            }
        }
    }

    fn leader(&self, mut node: u32) -> u32 {
        while self.parents[node as usize] != node {
            node = self.parents[node as usize];
        }
        node
    }

    fn merge(&mut self, one: u32, other: u32) {
        let mut leaders = [self.leader(one) as usize, self.leader(other) as usize];
        leaders.sort_by_key(|&leader| self.sizes[leader].0);
        let [small, large] = leaders;
        if small != large {
            self.parents[small] = large as u32;
            self.sizes[large].0 += self.sizes[small].0;
            self.sizes[large].1 += self.sizes[small].1;
            self.history.push(small as u32);
        }
    }

    fn undo(&mut self, merges: usize) {
        for small in self.history.drain(merges..).rev() {
            let large = std::mem::replace(&mut self.parents[small as usize], small) as usize;
            self.sizes[large].0 -= self.sizes[small as usize].0;
            self.sizes[large].1 -= self.sizes[small as usize].1;
        }
    }
}
