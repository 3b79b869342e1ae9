//! A better lower bound: an augmented Lagrangian for the directed cut relaxation.
//!
//! The linear programme gives each arc a *share* from 0 to 1, so that the shares which enter each
//! cut add up to one. Each cut has a multiplier. Here the multipliers of an arc's cuts may exceed
//! its cost: its share grows while they do, and shrinks while they do not. Each multiplier in turn
//! is set so that its cut gets a whole share, and [`separate`](super::separate) finds the missing
//! cuts.
//!
//! None of this need be exact, since [`Relaxation::certify`] turns whatever multipliers there are
//! into a true bound. It is all in fixed point, so every processor gives the same result.

use super::dual_ascent::{Crossing, Dual, Turn};
use super::graph::{ArcId, Graph, MAX_COST};
use super::paths::{Paths, START};
use crate::model::Stop;
use crate::runtime::Meter;

/// A whole share.
pub(super) const ONE: i32 = 1 << 16;

/// No arc counts as costing more than this, so that sums stay in range.
const MAX_ARC_COST: u64 = 1 << 29;

/// How often the shares move between two looks for new cuts.
const ADVANCES: usize = 3;
/// After this many sweeps without a multiplier, a cut is forgotten.
const MOST_IDLE: u32 = 4;
const NEWTON_STEPS: usize = 4;

/// The arcs that enter a set which holds a terminal and not the root.
#[derive(Debug, Clone, Copy)]
struct Cut {
    /// Where its arcs end in the pool. They begin where the previous cut's end.
    end: u32,
    /// A position in [`Graph::terminals`].
    terminal: u32,
    multiplier: i32,
    /// For how many sweeps it has had no multiplier.
    idle: u32,
}

#[derive(Debug)]
pub(super) struct Relaxation {
    /// The weight of one unit of a multiplier. A typical arc has a whole share at twice its cost.
    unit: u64,
    /// For each arc: its last share, plus its multipliers, less its cost. If positive, it is its
    /// share.
    raw_shares: Vec<i32>,
    last_shares: Vec<i32>,
    cuts: Vec<Cut>,
    /// The arcs of all cuts, one cut after another.
    pool: Vec<ArcId>,
    scratch: Vec<i32>,
}

impl Relaxation {
    /// `typical` is the cost of a typical arc of a good tree.
    pub fn new(graph: &Graph, typical: u64, meter: &mut Meter) -> Result<Self, Stop> {
        let unit = (typical / ONE as u64).max(1);
        let mut raw_shares = meter.with_capacity(graph.arc_count())?;
        for node in graph.ids() {
            meter.tick(2)?;
            let costs = graph.around(node).map(|(_, arc)| arc.length + graph.weight(node));
            raw_shares.extend(costs.map(|cost| -((cost / unit).min(MAX_ARC_COST) as i32)));
        }
        let last_shares = meter.filled(graph.arc_count(), 0)?;
        let (cuts, pool, scratch) = (Vec::new(), Vec::new(), Vec::new());
        Ok(Self { unit, raw_shares, last_shares, cuts, pool, scratch })
    }

    #[inline]
    pub fn raw_shares(&self) -> &[i32] {
        &self.raw_shares
    }

    /// Adopts the sets of one turn of an ascent, but no two that are nearly the same.
    pub fn adopt(&mut self, turn: Turn, meter: &mut Meter) -> Result<(), Stop> {
        let spacing = self.unit * ONE as u64 / 3;
        let (mut entering, mut rest, mut from) = (Vec::<Crossing>::new(), turn.crossings, 0);
        while from < turn.total {
            let (begun, later) = rest.split_at(rest.partition_point(|arc| arc.since <= from));
            entering.try_reserve(begun.len()).map_err(|_| Stop::Memory)?;
            entering.extend_from_slice(begun);
            entering.retain(|arc| arc.until > from);
            let next = later.iter().map(|arc| arc.since).find(|&since| since > from + spacing);
            let to = next.unwrap_or(turn.total);
            let spare = entering.iter().map(|arc| -self.raw_shares[arc.id as usize]).min();
            let multiplier =
                ((to - from) / self.unit).min((spare.unwrap_or(0) + ONE).max(0) as u64);
            self.add(turn.terminal, entering.iter().map(|arc| arc.id), multiplier as i32, meter)?;
            (rest, from) = (later, to);
        }
        Ok(())
    }

    /// Adds a cut that has too small a share, and raises its multiplier until it has a whole one.
    pub fn enforce(
        &mut self,
        terminal: u32,
        arcs: impl ExactSizeIterator<Item = ArcId>,
        meter: &mut Meter,
    ) -> Result<(), Stop> {
        self.add(terminal, arcs, 0, meter)?;
        self.balance(self.cuts.len() - 1);
        Ok(())
    }

    fn add(
        &mut self,
        terminal: u32,
        arcs: impl ExactSizeIterator<Item = ArcId>,
        multiplier: i32,
        meter: &mut Meter,
    ) -> Result<(), Stop> {
        meter.tick(4 + arcs.len() as u64)?;
        meter.reserve(&mut self.pool, arcs.len())?;
        self.scratch.clear();
        meter.reserve(&mut self.scratch, arcs.len())?;
        self.pool.extend(arcs.inspect(|&id| self.raw_shares[id as usize] += multiplier));
        meter.push(
            &mut self.cuts,
            Cut { end: self.pool.len() as u32, terminal, multiplier, idle: 0 },
        )
    }

    fn span(&self, cut: usize) -> std::ops::Range<usize> {
        cut.checked_sub(1).map_or(0, |before| self.cuts[before].end as usize)
            ..self.cuts[cut].end as usize
    }

    /// Moves a multiplier to where the shares of its cut add up to one, by Newton's method.
    fn balance(&mut self, cut: usize) {
        let (arcs, cut) = (&self.pool[self.span(cut)], &mut self.cuts[cut]);
        self.scratch.clear();
        self.scratch.extend(arcs.iter().map(|&id| self.raw_shares[id as usize]));
        let measure = |change: i32| {
            let shares = self.scratch.iter().map(|&raw_share| (raw_share + change).max(0));
            let (sum, count) = shares.fold((0, 0), |(sum, count), share| {
                (sum + u64::from(share as u32), count + i32::from(share > 0))
            });
            (sum.min(i32::MAX as u64) as i32, count)
        };
        let (sum, count) = measure(0);
        let mut change = match count {
            0 => ONE - self.scratch.iter().copied().max().unwrap_or(ONE),
            _ => (ONE - sum) / count,
        };
        if change > 0 {
            for _ in 0..NEWTON_STEPS {
                let (sum, count) = measure(change);
                change -= (sum - ONE) / count.max(1);
                if sum < ONE + ONE / 16 {
                    break;
                }
            }
        }
        change = change.max(-cut.multiplier);
        cut.multiplier += change;
        cut.idle = if cut.multiplier == 0 { cut.idle + 1 } else { 0 };
        if change != 0 {
            arcs.iter().for_each(|&id| self.raw_shares[id as usize] += change);
        }
    }

    /// Brings the multipliers and shares nearer to the best for the cuts that are known.
    pub fn optimize(&mut self, meter: &mut Meter) -> Result<(), Stop> {
        self.sweep(meter)?;
        for _ in 0..ADVANCES {
            self.advance(meter)?;
            self.sweep(meter)?;
        }
        self.purge();
        Ok(())
    }

    /// Balances every cut once.
    fn sweep(&mut self, meter: &mut Meter) -> Result<(), Stop> {
        for cut in 0..self.cuts.len() {
            meter.tick(4 + self.span(cut).len() as u64 / 6)?;
            self.balance(cut);
        }
        Ok(())
    }

    /// The proximal step: the current shares become the centre of the next.
    fn advance(&mut self, meter: &mut Meter) -> Result<(), Stop> {
        for (raw_share, last) in self.raw_shares.iter_mut().zip(&mut self.last_shares) {
            let share = (*raw_share).clamp(0, 2 * ONE);
            *raw_share += share - std::mem::replace(last, share);
        }
        meter.tick(self.raw_shares.len() as u64 / 16)
    }

    /// Forgets the cuts that have had no multiplier for a while.
    fn purge(&mut self) {
        let (mut start, mut kept) = (0, 0);
        self.cuts.retain_mut(|cut| {
            let arcs = std::mem::replace(&mut start, cut.end as usize)..cut.end as usize;
            if cut.idle < MOST_IDLE {
                kept += arcs.len();
                self.pool.copy_within(arcs.clone(), kept - arcs.len());
                cut.end = kept as u32;
            }
            cut.idle < MOST_IDLE
        });
        self.pool.truncate(kept);
    }

    /// The dual of these multipliers, each lowered until no arc has more than its cost.
    pub fn certify(
        &self,
        graph: &Graph,
        root: usize,
        paths: &mut Paths,
        meter: &mut Meter,
    ) -> Result<Dual, Stop> {
        let mut dual = Dual::new(graph, root, meter)?;
        let mut spare: Vec<i64> = meter.with_capacity(graph.arc_count())?;
        let multipliers_on = |id: usize, cost: u64| {
            i64::from(self.raw_shares[id] - self.last_shares[id])
                + (cost / self.unit).min(MAX_ARC_COST) as i64
        };
        spare.extend(
            dual.slack
                .iter()
                .enumerate()
                .map(|(id, &cost)| (cost / self.unit) as i64 - multipliers_on(id, cost)),
        );
        let mut multipliers: Vec<u64> = meter.with_capacity(self.cuts.len())?;
        for (index, cut) in self.cuts.iter().enumerate() {
            let arcs = &self.pool[self.span(index)];
            meter.tick(2 + arcs.len() as u64 / 4)?;
            let least = arcs.iter().map(|&id| spare[id as usize]).min().unwrap_or(0);
            let excess = (-least).clamp(0, cut.multiplier.into());
            let multiplier = (i64::from(cut.multiplier) - excess) as u64 * self.unit;
            for &id in arcs {
                spare[id as usize] += excess;
                dual.slack[id as usize] -= multiplier;
            }
            dual.bound = (dual.bound + multiplier).min(MAX_COST);
            multipliers.push(multiplier);
        }
        if super::subsets::fits(graph) && dual.bound < MAX_COST {
            self.itemize(graph, &multipliers, dual.itemize(graph, meter)?, paths, meter)?;
        }
        Ok(dual)
    }

    /// A node is inside all of a terminal's multipliers but those that a path from it must pay.
    fn itemize(
        &self,
        graph: &Graph,
        multipliers: &[u64],
        inside: &mut [u64],
        paths: &mut Paths,
        meter: &mut Meter,
    ) -> Result<(), Stop> {
        let mut charges: Vec<u64> = meter.zeroed(graph.arc_count())?;
        let count = graph.terminals.len();
        for terminal in 0..count as u32 {
            let own = || (0..self.cuts.len()).filter(|&cut| self.cuts[cut].terminal == terminal);
            let mut total = 0;
            for cut in own() {
                total += multipliers[cut];
                self.pool[self.span(cut)]
                    .iter()
                    .for_each(|&id| charges[id as usize] += multipliers[cut]);
            }
            paths.clear(meter)?;
            paths.relax(graph.terminals[terminal as usize], 0, START, meter)?;
            while let Some((depth, node)) = paths.settle(meter)?.filter(|next| next.0 < total) {
                meter.tick(3 + graph.around(node).len() as u64)?;
                inside[node as usize * count + terminal as usize] = total - depth;
                for (id, arc) in graph.around(node) {
                    paths.relax(arc.other, depth + charges[id as usize], START, meter)?;
                }
            }
            own()
                .flat_map(|cut| &self.pool[self.span(cut)])
                .for_each(|&id| charges[id as usize] = 0);
        }
        Ok(())
    }
}
