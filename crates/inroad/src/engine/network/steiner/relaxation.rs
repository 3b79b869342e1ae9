//! A better lower bound: an augmented Lagrangian for the directed cut relaxation.
//!
//! The relaxation buys a *share* of each arc, so that the shares which enter each cut add up to
//! one. Here an arc may be overcharged by the tolls of its cuts, and its share grows while it is
//! and shrinks while it is not. Each toll in turn is set so that its cut gets a whole share, and
//! [`Separator`] finds the cuts that are missing.
//!
//! None of this need be exact, since [`Relaxation::certify`] turns whatever tolls there are into
//! a true bound. It is all in fixed point, so every processor gives the same result.

use super::dual::{Crossing, Dual, Turn};
use super::graph::{ArcId, Graph};
use super::paths::{Paths, START};
use crate::model::Stop;
use crate::runtime::Meter;

/// A whole share.
pub(super) const ONE: i32 = 1 << 16;

/// No arc counts as dearer than this, so that sums stay in range.
const DEAREST: u64 = 1 << 29;

/// How often the shares move between two looks for new cuts.
const ADVANCES: usize = 3;
/// After this many sweeps without a toll, a cut is forgotten.
const MOST_IDLE: u32 = 4;
const NEWTON_STEPS: usize = 4;

/// The arcs that enter a set which holds a terminal and not the root.
#[derive(Debug, Clone, Copy)]
struct Cut {
    /// Where its arcs end in the pool. They begin where the previous cut's end.
    end: u32,
    /// A position in [`Graph::terminals`].
    terminal: u32,
    toll: i32,
    /// For how many sweeps it has had no toll.
    idle: u32,
}

#[derive(Debug)]
pub(super) struct Relaxation {
    /// The weight of one unit of toll. To overcharge a typical arc by its cost buys a whole share.
    unit: u64,
    /// For each arc: its last share, plus its tolls, less its cost. If positive, it is its share.
    pressures: Vec<i32>,
    last_shares: Vec<i32>,
    cuts: Vec<Cut>,
    limit: Vec<ArcId>,
    scratch: Vec<i32>,
}

impl Relaxation {
    /// `typical` is the cost of a typical arc of a good tree.
    pub fn new(graph: &Graph, typical: u64, meter: &mut Meter) -> Result<Self, Stop> {
        let unit = (typical / ONE as u64).max(1);
        let mut pressures = meter.with_capacity(graph.arc_count())?;
        for node in graph.ids() {
            meter.tick(2)?;
            let costs = graph.around(node).map(|(_, arc)| arc.length + graph.weight(node));
            pressures.extend(costs.map(|cost| -((cost / unit).min(DEAREST) as i32)));
        }
        let last_shares = meter.filled(graph.arc_count(), 0)?;
        let (cuts, limit, scratch) = (Vec::new(), Vec::new(), Vec::new());
        Ok(Self { unit, pressures, last_shares, cuts, limit, scratch })
    }

    #[inline]
    pub fn pressures(&self) -> &[i32] {
        &self.pressures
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
            let spare = entering.iter().map(|arc| -self.pressures[arc.id as usize]).min();
            let toll = ((to - from) / self.unit).min((spare.unwrap_or(0) + ONE).max(0) as u64);
            self.add(turn.terminal, entering.iter().map(|arc| arc.id), toll as i32, meter)?;
            (rest, from) = (later, to);
        }
        Ok(())
    }

    /// Adds a cut that has too small a share, and raises its toll until it has a whole one.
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
        toll: i32,
        meter: &mut Meter,
    ) -> Result<(), Stop> {
        meter.tick(4 + arcs.len() as u64)?;
        meter.reserve(&mut self.limit, arcs.len())?;
        self.scratch.clear();
        meter.reserve(&mut self.scratch, arcs.len())?;
        self.limit.extend(arcs.inspect(|&id| self.pressures[id as usize] += toll));
        meter.push(&mut self.cuts, Cut { end: self.limit.len() as u32, terminal, toll, idle: 0 })
    }

    fn span(&self, cut: usize) -> std::ops::Range<usize> {
        cut.checked_sub(1).map_or(0, |before| self.cuts[before].end as usize)
            ..self.cuts[cut].end as usize
    }

    /// Moves a toll to where the shares of its cut add up to one, by Newton's method.
    fn balance(&mut self, cut: usize) {
        let (arcs, cut) = (&self.limit[self.span(cut)], &mut self.cuts[cut]);
        self.scratch.clear();
        self.scratch.extend(arcs.iter().map(|&id| self.pressures[id as usize]));
        let measure = |change: i32| {
            let shares = self.scratch.iter().map(|&pressure| (pressure + change).max(0));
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
        change = change.max(-cut.toll);
        cut.toll += change;
        cut.idle = if cut.toll == 0 { cut.idle + 1 } else { 0 };
        if change != 0 {
            arcs.iter().for_each(|&id| self.pressures[id as usize] += change);
        }
    }

    /// Brings the tolls and shares nearer to the best for the cuts that are known.
    pub fn settle(&mut self, meter: &mut Meter) -> Result<(), Stop> {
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

    /// Lets the shares follow the overcharges.
    fn advance(&mut self, meter: &mut Meter) -> Result<(), Stop> {
        for (pressure, last) in self.pressures.iter_mut().zip(&mut self.last_shares) {
            let share = (*pressure).clamp(0, 2 * ONE);
            *pressure += share - std::mem::replace(last, share);
        }
        meter.tick(self.pressures.len() as u64 / 16)
    }

    /// Forgets the cuts that have had no toll for a while.
    fn purge(&mut self) {
        let (mut start, mut kept) = (0, 0);
        self.cuts.retain_mut(|cut| {
            let arcs = std::mem::replace(&mut start, cut.end as usize)..cut.end as usize;
            if cut.idle < MOST_IDLE {
                kept += arcs.len();
                self.limit.copy_within(arcs.clone(), kept - arcs.len());
                cut.end = kept as u32;
            }
            cut.idle < MOST_IDLE
        });
        self.limit.truncate(kept);
    }

    /// The dual of these tolls, each cut down until no arc is overcharged.
    pub fn certify(
        &self,
        graph: &Graph,
        root: usize,
        paths: &mut Paths,
        meter: &mut Meter,
    ) -> Result<Dual, Stop> {
        let mut dual = Dual::new(graph, root, meter)?;
        let mut spare: Vec<i64> = meter.with_capacity(graph.arc_count())?;
        let tolls_on = |id: usize, cost: u64| {
            i64::from(self.pressures[id] - self.last_shares[id])
                + (cost / self.unit).min(DEAREST) as i64
        };
        spare.extend(
            dual.slack
                .iter()
                .enumerate()
                .map(|(id, &cost)| (cost / self.unit) as i64 - tolls_on(id, cost)),
        );
        let mut tolls: Vec<u64> = meter.with_capacity(self.cuts.len())?;
        for (index, cut) in self.cuts.iter().enumerate() {
            let arcs = &self.limit[self.span(index)];
            meter.tick(2 + arcs.len() as u64 / 4)?;
            let least = arcs.iter().map(|&id| spare[id as usize]).min().unwrap_or(0);
            let refund = (-least).clamp(0, cut.toll.into());
            let toll = (i64::from(cut.toll) - refund) as u64 * self.unit;
            for &id in arcs {
                spare[id as usize] += refund;
                dual.slack[id as usize] -= toll;
            }
            dual.bound = (dual.bound + toll).min(super::HEAVY);
            tolls.push(toll);
        }
        if super::subsets::fits(graph) && dual.bound < super::HEAVY {
            self.itemize(graph, &tolls, dual.itemize(graph, meter)?, paths, meter)?;
        }
        Ok(dual)
    }

    /// A node is inside all of a terminal's tolls but those that a path from it must pay.
    fn itemize(
        &self,
        graph: &Graph,
        tolls: &[u64],
        inside: &mut [u64],
        paths: &mut Paths,
        meter: &mut Meter,
    ) -> Result<(), Stop> {
        let mut charges: Vec<u64> = meter.zeroed(graph.arc_count())?;
        for (terminal, inside) in (0..).zip(inside.chunks_mut(graph.nodes.len())) {
            let own = || (0..self.cuts.len()).filter(|&cut| self.cuts[cut].terminal == terminal);
            let mut total = 0;
            for cut in own() {
                total += tolls[cut];
                self.limit[self.span(cut)]
                    .iter()
                    .for_each(|&id| charges[id as usize] += tolls[cut]);
            }
            paths.clear();
            paths.reach(graph.terminals[terminal as usize], 0, START, meter)?;
            while let Some((depth, node)) = paths.next(meter)?.filter(|next| next.0 < total) {
                meter.tick(3 + graph.around(node).len() as u64)?;
                inside[node as usize] = total - depth;
                for (id, arc) in graph.around(node) {
                    paths.reach(arc.other, depth + charges[id as usize], START, meter)?;
                }
            }
            own()
                .flat_map(|cut| &self.limit[self.span(cut)])
                .for_each(|&id| charges[id as usize] = 0);
        }
        Ok(())
    }
}
