//! The order in which a plan goes to its places, by Held and Karp's recursion.

use super::forest::Forest;
use super::purse::{Haul, Purse};
use super::terminals::Terminals;
use crate::graph::Weight;
use crate::model::Stop;
use crate::platform::ones;
use crate::runtime::Meter;

const MOST_STATES: usize = 1 << 18;

/// The orders to choose from: the waypoints in theirs, with all visits and enough pickups between.
#[derive(Debug)]
pub(super) struct Itineraries<'t> {
    terminals: &'t Terminals,
    /// The visits and then the pickups, by their positions among the places.
    loose: Vec<usize>,
    visits: usize,
    pickups_needed: u32,
    fetchable: &'t [u32],
}

impl<'t> Itineraries<'t> {
    /// Those of plans through a forest.
    pub fn new(terminals: &'t Terminals, purse: Option<&Purse>, forest: &'t Forest) -> Self {
        let loose: Vec<_> = (terminals.goal + 1..terminals.first_pickup).collect();
        let fetchable = &forest.fetchable;
        let mut all = Self { terminals, visits: loose.len(), loose, pickups_needed: 0, fetchable };
        if let Some(purse) = purse.filter(|_| !fetchable.is_empty())
            && let needed @ 1.. = purse.pickups_for(forest.effort)
        {
            let within = ones(purse.haul_of(forest.terminals()) as u64);
            all.loose.extend(within.map(|pickup| terminals.first_pickup + pickup));
            all.pickups_needed = needed;
            // To do without pickups is a relaxation.
            if !all.are_few() {
                all.loose.truncate(all.visits);
                all.pickups_needed = 0;
            }
        }
        all
    }

    /// Whether there is only one.
    pub fn is_fixed(&self) -> bool {
        self.loose.is_empty()
    }

    /// Whether the [best](Self::best) can be found.
    pub fn are_few(&self) -> bool {
        let count = self.loose.len();
        self.is_fixed() || count < 20 && (self.terminals.goal * (count + 1)) << count <= MOST_STATES
    }

    /// The places at which some leg ends.
    pub fn ends(&self) -> impl Iterator<Item = usize> {
        (1..=self.terminals.goal).chain(self.loose.iter().copied())
    }

    /// The fastest under some times of legs, if any is finite. Where they are too many, it is the one
    /// that always goes on to the nearest visit.
    pub fn best(
        &self,
        meter: &mut Meter,
        time: impl Fn(usize, usize) -> Weight,
    ) -> Result<Option<Vec<usize>>, Stop> {
        if self.are_few() && !self.is_fixed() {
            return meter.scoped(|meter| self.fastest(meter, time));
        }
        let (mut order, mut left) =
            ((0..self.terminals.goal).collect::<Vec<_>>(), self.loose.clone());
        while let Some(&here) = order.last()
            && let Some(next) = (0..left.len()).min_by_key(|&next| time(here, left[next]))
        {
            meter.tick(left.len() as u64)?;
            order.push(left.swap_remove(next));
        }
        order.push(self.terminals.goal);
        Ok(Some(order))
    }

    /// The pickups among the loose places with these bits.
    fn haul(&self, done: usize) -> Haul {
        let pickups = ones((done >> self.visits) as u64).map(|bit| self.loose[self.visits + bit]);
        pickups.map(|place| 1 << (place - self.terminals.first_pickup)).sum()
    }

    /// A state is the waypoints that are passed, the loose places that are done, and which came last.
    fn fastest(
        &self,
        meter: &mut Meter,
        time: impl Fn(usize, usize) -> Weight,
    ) -> Result<Option<Vec<usize>>, Stop> {
        let (Terminals { places, goal, .. }, count) = (self.terminals, self.loose.len());
        let state =
            |passed: usize, done: usize, last: usize| (passed << count | done) * (count + 1) + last;
        let place_of = |state: usize| {
            let passed = (state / (count + 1)) >> count;
            self.loose.get(state % (count + 1)).copied().unwrap_or(passed)
        };
        let pairs = (0..places.len()).flat_map(|from| (0..places.len()).map(move |to| (from, to)));
        let times: Vec<_> = pairs.map(|(from, to)| time(from, to)).collect();
        meter.tick(2 * times.len() as u64)?;

        let (finish, visits) = (state(*goal, 0, 0), (1 << self.visits) - 1);
        let mut best = meter.filled(finish + 1, (Weight::INFINITE, 0))?;
        best[count].0 = Weight::ZERO;
        for (passed, done) in
            (0..*goal).flat_map(|passed| (0..1 << count).map(move |done| (passed, done)))
        {
            let fetched = usize::count_ones(done >> self.visits);
            let may_fetch = |next: usize| {
                fetched < self.pickups_needed
                    && self.fetchable[self.haul(done | 1 << next)] > fetched
            };
            let undone = ones(!done as u64 & ((1 << count) - 1));
            let loose = undone.filter(|&next| next < self.visits || may_fetch(next));
            let loose = loose.map(|next| (self.loose[next], state(passed, done | 1 << next, next)));
            let onward = match passed + 1 < *goal {
                true => Some(state(passed + 1, done, count)),
                false => {
                    (done & visits == visits && fetched == self.pickups_needed).then_some(finish)
                }
            };
            for (to, next) in loose.chain(onward.map(|next| (passed + 1, next))) {
                for last in ones(done as u64 | 1 << count) {
                    let (from, here) =
                        (self.loose.get(last).unwrap_or(&passed), state(passed, done, last));
                    let through = best[here].0 + times[from * places.len() + to];
                    if through < best[next].0 {
                        best[next] = (through, here);
                    }
                }
            }
            meter.tick(1 + (count * count) as u64 / 16)?;
        }
        if !best[finish].0.is_finite() {
            return Ok(None);
        }
        let before = |&state: &usize| (state != count).then(|| best[state].1);
        let states = std::iter::successors(Some(best[finish].1), before);
        let mut order: Vec<_> = [*goal].into_iter().chain(states.map(place_of)).collect();
        order.reverse();
        Ok(Some(order))
    }
}
