//! The time still to come, from the best order in which to do the [`Errands`] that are left.
//!
//! Each leg between two of them is relaxed on its own, and Held and Karp's dynamic programme puts
//! the legs in order. Where a tool is scarce, that is done in two ways:
//!
//! - For a **bound**, each leg may cross as many walls as could have been broken by then, as if all
//!   earlier holes lay on its way.
//! - For an **estimate**, each crossing takes a use, as if no hole were ever met again. That may be
//!   too high, but it is far nearer the truth, and so leads to good plans.

use super::errands::{Errands, Purpose};
use super::relaxed_times::RelaxedTimes;
use crate::graph::Weight;
use crate::model::Stop;
use crate::platform::ones;
use crate::runtime::Meter;
use crate::state::{States, TravellerState};
use crate::task::Task;

/// The programme takes time and memory exponential in this.
const MOST_ERRANDS: usize = 11;
const MOST_AREA: usize = 1 << 16;

#[derive(Debug)]
pub(super) struct TourHeuristic {
    errands: Errands,
    /// To each errand.
    times: Vec<RelaxedTimes>,
    /// A bit for each errand that is a supply.
    supplies: usize,
    layers: usize,
    /// For each set of errands done, a bit for each that may come next.
    choices: Vec<u64>,
    /// By [`slot`](Self::slot), the time from an errand that was just done to the end.
    bounds: Vec<Weight>,
    estimates: Vec<Weight>,
}

impl TourHeuristic {
    /// There is none for a large map.
    pub fn new(meter: &mut Meter, task: &Task) -> Result<Option<Self>, Stop> {
        let grid = &task.grid;
        if grid.area() + grid.link_count() > MOST_AREA {
            return Ok(None);
        }
        let errands = Errands::choose(meter, task, MOST_ERRANDS)?;
        let (all, crossings, mut times) = (&errands.all, errands.crossings, Vec::new());
        for errand in all {
            let ends = errand.cells.iter().map(|&cell| (cell, Weight::ZERO));
            times.push(RelaxedTimes::new(meter, grid, ends, crossings, None)?);
        }
        let (count, layers) = (all.len(), crossings.map_or(0, |crossings| crossings.most) + 1);
        let bits =
            |test: &dyn Fn(usize) -> bool| (0..count).map(|bit| u64::from(test(bit)) << bit).sum();
        let supplies: u64 = bits(&|errand| all[errand].purpose == Purpose::Supply);
        let choices = (0..1 << (count - 1))
            .map(|done: usize| bits(&|next| done >> next & 1 == 0 && all[next].after & !done == 0))
            .collect();
        // The goal's own bit makes half of each table, in which all is done.
        let bounds = meter.filled((count * layers) << count, Weight::ZERO)?;
        let estimates = meter.filled(bounds.len(), Weight::ZERO)?;
        let supplies = supplies as usize;
        let mut tour = Self { errands, times, supplies, layers, choices, bounds, estimates };
        tour.solve(meter, task).map(|()| Some(tour))
    }

    fn solve(&mut self, meter: &mut Meter, task: &Task) -> Result<(), Stop> {
        let (count, layers) = (self.times.len(), self.layers);
        let mut legs = Vec::new();
        for from in &self.errands.all[..count - 1] {
            for to in &self.times {
                legs.extend((0..layers).map(|layer| to.least(&task.grid, &from.cells, layer)));
            }
        }
        for done in (0..self.choices.len()).rev() {
            for last in ones(done as u64) {
                meter.tick((count * layers * layers / 8 + 1) as u64)?;
                let leg =
                    |to: usize, crossings: usize| legs[(last * count + to) * layers + crossings];
                let slot = self.slot(done, last);
                self.bounds[slot] = self.bound_by(done, leg);
                for used in 0..=self.uses_allowed(done) {
                    self.estimates[slot + used] = self.estimate_by(done, used, leg);
                }
            }
        }
        Ok(())
    }

    /// A bit for each errand that is done in a state.
    pub fn errands_done(&self, states: &States, state: TravellerState) -> usize {
        let (all, collected) = (self.errands.all.iter().enumerate(), states.collected(state));
        all.map(|(bit, errand)| usize::from(errand.is_done(states, collected)) << bit).sum()
    }

    /// The tool whose uses the estimate counts.
    pub fn scarce_tool(&self) -> Option<usize> {
        self.errands.crossings.map(|crossings| crossings.tool)
    }

    /// No plan goes on faster from the cell with this index.
    #[inline]
    pub fn bound(&self, index: usize, done: usize) -> Weight {
        self.bound_by(done, |to, crossings| self.times[to].get(index, crossings))
    }

    /// The time from there if no hole is met again, once the scarce tool was used so often.
    #[inline]
    pub fn estimate(&self, index: usize, done: usize, used: usize) -> Weight {
        self.estimate_by(done, used, |to, crossings| self.times[to].get(index, crossings))
    }

    /// `leg` gives the time to a errand with so many crossings.
    #[inline]
    fn bound_by(&self, done: usize, leg: impl Fn(usize, usize) -> Weight) -> Weight {
        let crossings = self.uses_allowed(done);
        let through = |to| leg(to, crossings) + self.bounds[self.slot(done | 1 << to, to)];
        ones(self.choices[done]).map(through).min().unwrap_or(Weight::INFINITE)
    }

    #[inline]
    fn estimate_by(
        &self,
        done: usize,
        used: usize,
        leg: impl Fn(usize, usize) -> Weight,
    ) -> Weight {
        let (allowed, mut least) = (self.uses_allowed(done), Weight::INFINITE);
        let used = used.min(allowed);
        for to in ones(self.choices[done]) {
            let onward = &self.estimates[self.slot(done | 1 << to, to) + used..];
            let through = |crossings| leg(to, crossings) + onward[crossings];
            least = (0..=allowed - used).map(through).fold(least, Weight::min);
        }
        least
    }

    #[inline]
    fn uses_allowed(&self, done: usize) -> usize {
        self.errands.initial_uses + (done & self.supplies).count_ones() as usize
    }

    /// The place in the tables, with no use made.
    #[inline]
    fn slot(&self, done: usize, last: usize) -> usize {
        (done * self.times.len() + last) * self.layers
    }
}
