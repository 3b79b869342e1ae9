//! Improves an order by 2-opt and by swapping neighbouring stretches of it, and leaves local optima
//! by double-bridge moves. It uses only legs that have been measured.

use std::ops::Range;

use super::times::{Times, nearest};
use crate::model::Stop;
use crate::runtime::Meter;

pub(super) struct LocalSearch<'s> {
    times: &'s Times<'s>,
    /// From the start to the goal, neither of which ever moves.
    order: &'s mut [u32],
    positions: Vec<usize>,
    /// For each node, its fastest legs.
    neighbours: Vec<Vec<(f64, u32)>>,
    /// The nodes around which a move may have become possible.
    work_list: Vec<u32>,
    is_listed: Vec<bool>,
    /// The positions that have changed, and the time that was gained by that.
    changed: Range<usize>,
    gain: f64,
    /// The length of the order at first.
    length: f64,
}

impl<'s> LocalSearch<'s> {
    const NEIGHBOURS: usize = 8;
    const KICKS_PER_NODE: usize = 40;
    /// The longest stretch that a kick moves.
    const STRETCH: usize = 24;
    /// A gain up to this share of the length may be rounding.
    const NOISE: f64 = 1e-12;
    /// A kick may add so many times the length. More would bring more rounding than that.
    const MOST_LOSS: f64 = 64.0;

    pub fn new(meter: &mut Meter, times: &'s Times, order: &'s mut [u32]) -> Result<Self, Stop> {
        let count = order.len();
        meter.tick((count * count / 4) as u64)?;
        let of = |from| nearest(Self::NEIGHBOURS, count, |to| times.at_most(from, to));
        let mut search = Self {
            times,
            positions: vec![0; count],
            neighbours: (0..count).map(of).collect(),
            work_list: Vec::new(),
            is_listed: vec![false; count],
            changed: count..0,
            gain: 0.0,
            length: times.length(order),
            order,
        };
        search.renumber(0..count);
        Ok(search)
    }

    /// Makes moves until none gains.
    pub fn descend(&mut self, meter: &mut Meter) -> Result<(), Stop> {
        (0..self.order.len() - 1).for_each(|position| self.list(position));
        self.settle(meter)
    }

    /// Kicks the order and descends, again and again, and keeps each result that is no worse.
    pub fn perturb(&mut self, meter: &mut Meter) -> Result<(), Stop> {
        let (mut kept, count) = (self.order.to_vec(), self.order.len());
        let kicks = if count > 5 { Self::KICKS_PER_NODE * count } else { 0 };
        for kick in 0..kicks {
            (self.changed, self.gain) = (count..0, 0.0);
            self.double_bridge(kick as u64);
            let result = self.settle(meter);
            let changed = self.changed.start.min(self.changed.end)..self.changed.end;
            if self.gain >= 0.0 {
                kept[changed.clone()].copy_from_slice(&self.order[changed]);
            } else {
                self.order[changed.clone()].copy_from_slice(&kept[changed.clone()]);
                self.renumber(changed);
            }
            result?;
        }
        Ok(())
    }

    fn settle(&mut self, meter: &mut Meter) -> Result<(), Stop> {
        while let Some(node) = self.work_list.pop() {
            self.is_listed[node as usize] = false;
            let position = self.positions[node as usize];
            let moved = self.two_opt(position).or_else(|| self.swap_stretches(position));
            meter.tick(20 + moved.unwrap_or(0) as u64 / 8)?;
        }
        Ok(())
    }

    /// The time from the node at one position to that at another.
    #[inline(always)]
    fn time(&self, from: usize, to: usize) -> f64 {
        self.times.at_most(self.order[from] as usize, self.order[to] as usize)
    }

    /// The leg that leaves a position.
    #[inline(always)]
    fn leg(&self, position: usize) -> f64 {
        self.time(position, position + 1)
    }

    /// The times and positions of the nearest nodes, as far as they are nearer than `below`.
    fn nearer(&self, position: usize, below: f64) -> impl Iterator<Item = (f64, usize)> {
        let neighbours = self.neighbours[self.order[position] as usize].iter();
        let nearer = neighbours.take_while(move |&&(time, _)| time < below);
        nearer.map(|&(time, node)| (time, self.positions[node as usize]))
    }

    /// Reverses a stretch that begins or ends beside a position, and returns its length.
    fn two_opt(&mut self, here: usize) -> Option<usize> {
        let last = self.order.len() - 1;
        let candidates = [0, 1].into_iter().filter(|&back| (back..last + back).contains(&here));
        let (a, b, gain) = candidates.filter(|_| self.times.symmetric).find_map(|back| {
            self.nearer(here, self.leg(here - back)).find_map(|(_, there)| {
                let (a, b) = (here.min(there).checked_sub(back)?, here.max(there) - back);
                let gain = (b < last && a + 1 < b).then(|| {
                    self.leg(a) + self.leg(b) - self.time(a, b) - self.time(a + 1, b + 1)
                })?;
                (gain > self.length * Self::NOISE).then_some((a, b, gain))
            })
        })?;
        self.order[a + 1..=b].reverse();
        Some(self.book(&[a, b], gain))
    }

    /// Replaces the leg from a position and two others, so that two stretches change places.
    fn swap_stretches(&mut self, a: usize) -> Option<usize> {
        let first_gain = (a + 1 < self.order.len()).then(|| self.leg(a))?;
        let (mut cuts, gain) = self.nearer(a, first_gain).find_map(|(time, after_b)| {
            let b = after_b - 1;
            let open = first_gain - time + self.leg(b);
            self.nearer(b, open).find_map(|(time, after_c)| {
                let c = after_c - 1;
                let is_cyclic = u8::from(a < b) + u8::from(b < c) + u8::from(c < a) == 2;
                let gain = is_cyclic.then(|| open - time + self.leg(c) - self.time(c, a + 1))?;
                (gain > self.length * Self::NOISE).then_some(([a, b, c], gain))
            })
        })?;
        cuts.sort_unstable();
        cuts.into_iter().for_each(|cut| self.list(cut));
        self.order[cuts[0] + 1..=cuts[2]].rotate_left(cuts[1] - cuts[0]);
        Some(self.book(&cuts, gain))
    }

    /// Reverses the order of three short stretches, which no single move undoes.
    fn double_bridge(&mut self, number: u64) {
        let legs = self.order.len() - 1;
        // Multiples of the golden ratio spread evenly, and are the same on every run.
        let mut fraction = (number + 1).wrapping_mul(0x9e37_79b9_7f4a_7c15);
        let mut below = |bound: usize| {
            let product = u128::from(fraction) * bound as u128;
            fraction = product as u64;
            (product >> 64) as usize
        };
        let [x, y, z] = [(); 3].map(|()| 1 + below(Self::STRETCH.min((legs - 1) / 3)));
        let a = below(legs - x - y - z);
        let cuts @ [_, b, c, d] = [a, a + x, a + x + y, a + x + y + z];
        let added = [(a, c), (d, b), (c, a), (b, d)].map(|(from, to)| self.time(from, to + 1));
        let gain = cuts.iter().map(|&cut| self.leg(cut)).sum::<f64>() - added.iter().sum::<f64>();
        if gain.is_finite() && -gain <= self.length * Self::MOST_LOSS {
            cuts.into_iter().for_each(|cut| self.list(cut));
            self.order[a + 1..=d].rotate_left(x + y);
            self.order[a + 1 + z..=d].rotate_left(x);
            self.book(&cuts, gain);
        }
    }

    /// Notes a move between the first cut and the last, and returns how many nodes it moved.
    fn book(&mut self, cuts: &[usize], gain: f64) -> usize {
        let moved = cuts[0] + 1..cuts[cuts.len() - 1] + 1;
        self.changed = self.changed.start.min(moved.start)..self.changed.end.max(moved.end);
        self.gain += gain;
        self.renumber(moved.clone());
        cuts.iter().for_each(|&cut| self.list(cut));
        moved.len()
    }

    /// Lists both nodes of the leg that leaves a position.
    fn list(&mut self, position: usize) {
        for &node in &self.order[position..=position + 1] {
            if !std::mem::replace(&mut self.is_listed[node as usize], true) {
                self.work_list.push(node);
            }
        }
    }

    fn renumber(&mut self, positions: Range<usize>) {
        positions.for_each(|position| self.positions[self.order[position] as usize] = position);
    }
}
