//! The time of each leg that a tour may have.
//!
//! The nodes are the cells to visit, then the start, then the goal. Where there are many, the search
//! from each is cut short, and a leg that it did not reach has only a lower bound until it is needed.

use std::collections::VecDeque;
use std::slice;

use rustc_hash::FxHashSet;

use super::legs::LegSearch;
use crate::collections::BitSet;
use crate::graph::{Clock, Sense};
use crate::model::{Cell, Stop};
use crate::runtime::Meter;
use crate::task::{Inventory, Outline, Task, features};

#[derive(Debug)]
pub(super) struct Times<'t> {
    task: &'t Task<'t>,
    walks: LegSearch<'t>,
    /// The number of cells to visit.
    pub cells: usize,
    /// Whether a leg between two cells to visit takes as long either way.
    pub symmetric: bool,
    pub are_whole: bool,
    /// By the node left, then by the node entered. A leg that no tour can have is infinite.
    legs: Vec<f64>,
    exact: BitSet,
    /// What is added to each leg from a node, and taken off each leg to it. That leaves the time of
    /// every tour as it is, and makes the legs symmetric where a step pays for the cell entered.
    potentials: Vec<f64>,
    /// For each cell to visit, how many cells of the map its search has settled, and how far it got.
    searched: Vec<(usize, f64)>,
    /// For each cell to visit, the position of its strongly connected component in every tour.
    ranks: Vec<u32>,
    is_visit: BitSet,
}

impl<'t> Times<'t> {
    /// Up to this many cells, each search runs to its end.
    const FEW: usize = 64;
    /// The cells of the map that the first searches from more than that settle in all.
    const FIRST_SEARCHES: usize = 1 << 23;

    /// `None` if there is no tour. Of the blocked cells it may cross those that are `cleared`, or
    /// with `None` all that a tool clears.
    pub fn new(
        meter: &mut Meter,
        task: &'t Task,
        cleared: Option<&'t FxHashSet<Cell>>,
    ) -> Result<Option<Self>, Stop> {
        let (grid, cells) = (&task.grid, task.visits.len());
        let walks = LegSearch::new(grid, cleared);
        if !task.visits.iter().all(|&cell| walks.can_stand_on(grid.node(cell))) {
            return Ok(None);
        }
        let has_any = |features| task.features().has_any(features);
        let is_even = !has_any(features! { VariedTimes })
            || has_any(features! { MeanTimes })
                && !has_any(features! { Penalties })
                && grid.world.rules().walk().is_none();
        let has_potentials = !is_even
            && !has_any(features! { UnequalSteps, CellSize, MeanTimes, Links })
            && (grid.clock == Clock::Whole || !has_slow_start(task));
        let entering = |cell| (grid.node(cell).time + grid.penalty(cell)).as_f64();
        let potential = |&cell| if has_potentials { entering(cell) / 2.0 } else { 0.0 };
        let nodes = cells + 2;
        let mut times = Self {
            task,
            walks,
            cells,
            symmetric: (is_even || has_potentials) && !has_any(features! { OneWay, OneWayLinks }),
            are_whole: grid.clock == Clock::Whole,
            legs: meter.filled(nodes * nodes, f64::NEG_INFINITY)?,
            exact: BitSet::new(meter, nodes * nodes)?,
            potentials: task.visits.iter().map(potential).chain([0.0; 2]).collect(),
            searched: vec![(0, 0.0); cells],
            ranks: vec![0; cells],
            is_visit: BitSet::new(meter, grid.area())?,
        };
        for &cell in &task.visits {
            times.is_visit.insert(grid.index(cell));
        }
        if !times.rank(meter)? {
            return Ok(None);
        }
        times.measure_ends(meter)?;
        let share = if cells <= Self::FEW { usize::MAX } else { Self::FIRST_SEARCHES / cells };
        (0..cells).try_for_each(|from| times.search(meter, from, share, |_| true))?;
        Ok(Some(times))
    }

    pub fn start(&self) -> usize {
        self.cells
    }

    pub fn goal(&self) -> usize {
        self.cells + 1
    }

    #[inline(always)]
    fn slot(&self, from: usize, to: usize) -> usize {
        from * (self.cells + 2) + to
    }

    /// The time of a leg, or a lower bound on it.
    #[inline(always)]
    pub fn at_least(&self, from: usize, to: usize) -> f64 {
        self.legs[self.slot(from, to)]
    }

    /// The time of a leg, or infinity if it has not been measured.
    #[inline(always)]
    pub fn at_most(&self, from: usize, to: usize) -> f64 {
        let slot = self.slot(from, to);
        if self.exact.contains(slot) { self.legs[slot] } else { f64::INFINITY }
    }

    /// The sum of the legs of an order, which runs from the start to the goal.
    pub fn length(&self, order: &[u32]) -> f64 {
        legs(order).map(|(from, to)| self.at_least(from, to)).sum()
    }

    /// The sum of the fastest leg from each node, which no tour beats.
    pub fn least_departures(&self) -> f64 {
        let rows = self.legs.chunks(self.cells + 2).take(self.goal());
        rows.map(|row| row.iter().copied().fold(f64::INFINITY, f64::min)).sum()
    }

    pub fn has_exact_legs(&self, order: &[u32]) -> bool {
        legs(order).all(|(from, to)| self.exact.contains(self.slot(from, to)))
    }

    pub fn measure_legs(&mut self, meter: &mut Meter, order: &[u32]) -> Result<(), Stop> {
        for (from, to) in legs(order) {
            if !self.exact.contains(self.slot(from, to)) {
                self.search(meter, from, 4 * self.searched[from].0, |found| found == to)?;
            }
        }
        Ok(())
    }

    /// Searches farther from each cell whose leg in this order is longer than its search has got,
    /// since a better leg may lie beyond. Returns whether there was one.
    pub fn widen_around(&mut self, meter: &mut Meter, order: &[u32]) -> Result<bool, Stop> {
        let mut widened = false;
        for (a, b) in legs(order) {
            for (from, to) in [(a, b), (b, a)] {
                let is_short = |&(_, radius): &(usize, f64)| radius < self.at_least(a, b);
                if let Some(&(settled, _)) =
                    self.searched.get(from).filter(|searched| is_short(searched))
                {
                    let is_any = to >= self.cells || self.ranks[from] != self.ranks[to];
                    self.search(meter, from, 2 * settled, |found| is_any || found == to)?;
                    widened = true;
                }
            }
        }
        Ok(widened)
    }

    /// The order that always goes on to the nearest cell that is left, unless there is no tour.
    pub fn nearest_neighbour_order(&mut self, meter: &mut Meter) -> Result<Option<Vec<u32>>, Stop> {
        let mut left: Vec<usize> = (0..self.cells).collect();
        left.sort_by_key(|&node| self.ranks[node]);
        let (mut order, mut is_left) = (vec![self.start() as u32], vec![true; self.cells]);
        while let (Some(&first), Some(&here)) = (left.first(), order.last()) {
            let (here, rank) = (here as usize, self.ranks[first]);
            let peers = &left[..left.partition_point(|&node| self.ranks[node] == rank)];
            meter.tick(peers.len() as u64 / 4 + 1)?;
            let nearest = |times: &Self| {
                let legs = peers.iter().map(|&node| times.at_most(here, node)).enumerate();
                legs.filter(|(_, time)| time.is_finite()).min_by(|a, b| a.1.total_cmp(&b.1))
            };
            if nearest(self).is_none() && here != self.start() {
                let ranks = self.ranks.clone();
                self.search(meter, here, 0, |node| is_left[node] && ranks[node] == rank)?;
            }
            let Some((position, _)) = nearest(self) else { return Ok(None) };
            is_left[left[position]] = false;
            order.push(left.remove(position) as u32);
        }
        order.push(self.goal() as u32);
        Ok(self.length(&order).is_finite().then_some(order))
    }

    /// The walks along an order, through no lock whose key is not yet held. A cell that they cannot
    /// reach in its turn is put off to the end.
    pub fn outline(&mut self, meter: &Meter, order: &[u32]) -> Result<Option<Outline>, Stop> {
        let outline = self.follow(&mut meter.for_finishing(), order);
        self.walks.set_keys(u64::MAX);
        outline
    }

    fn follow(&mut self, meter: &mut Meter, order: &[u32]) -> Result<Option<Outline>, Stop> {
        let task = self.task;
        let cells = order.iter().filter_map(|&node| task.visits.get(node as usize).copied());
        let (mut left, mut whole) = (VecDeque::from_iter(cells), Outline::default());
        let mut traveller: Option<(Cell, Inventory)> = None;
        loop {
            let from =
                traveller.as_ref().map_or(&task.sources[..], |state| slice::from_ref(&state.0));
            self.walks
                .set_keys(traveller.as_ref().map_or(task.items_held(), |(_, held)| held.items()));
            self.walks.start(meter, from, Sense::Traced)?;
            let is_end =
                |cell| left.front().map_or(task.targets[0].contains(cell), |&next| next == cell);
            let end = loop {
                match self.walks.settle(meter)? {
                    Some((cell, _)) if is_end(cell) => break cell,
                    Some(_) => {}
                    None => {
                        let Some(next) = left.iter().position(|&cell| self.walks.has_reached(cell))
                        else {
                            return Ok(None);
                        };
                        left.rotate_left(next);
                        break left[0];
                    }
                }
            };
            let leg = self.walks.outline(meter, end, &task.order)?;
            let (here, inventory) = traveller.get_or_insert_with(|| {
                whole.start = leg.start;
                (leg.start, Inventory::new(task, leg.start))
            });
            *here = end;
            inventory.pick_up(end);
            leg.segments.into_iter().for_each(|segment| whole.push(segment));
            if left.pop_front().is_none() {
                return Ok(Some(whole));
            }
        }
    }

    /// Sorts the cells by which reach which, as quicksort does. Returns false if of two cells
    /// neither reaches the other.
    fn rank(&mut self, meter: &mut Meter) -> Result<bool, Stop> {
        let is_reversible = !self.task.features().has_any(features! { OneWay, OneWayLinks });
        // Each group of cells comes with whether it is known to be one component.
        let (mut pending, mut rank) = (vec![(Vec::from_iter(0..self.cells), false)], 0);
        while let Some((group, is_component)) = pending.pop() {
            if is_component || group.len() == 1 {
                group.iter().for_each(|&node| self.ranks[node] = rank);
                rank += 1;
                continue;
            }
            let pivot = [self.task.visits[group[group.len() / 2]]];
            let ahead = self.sweep(meter, &pivot, Sense::Forward)?;
            let behind = if is_reversible {
                ahead.clone()
            } else {
                self.sweep(meter, &pivot, Sense::Backward)?
            };
            let mut parts = [(Vec::new(), false), (Vec::new(), true), (Vec::new(), false)];
            for node in group {
                match (ahead[node].is_finite(), behind[node].is_finite()) {
                    (false, false) => return Ok(false),
                    (true, false) => parts[0].0.push(node),
                    (true, true) => parts[1].0.push(node),
                    (false, true) => parts[2].0.push(node),
                }
            }
            pending.extend(parts.into_iter().filter(|(part, _)| !part.is_empty()));
        }
        Ok(true)
    }

    /// Fills in the legs from the start and to the goal, and rules out those that break the ranks.
    fn measure_ends(&mut self, meter: &mut Meter) -> Result<(), Stop> {
        let (task, start, goal) = (self.task, self.start(), self.goal());
        let first = self.sweep(meter, &task.sources, Sense::Forward)?;
        let last = self.sweep(meter, task.targets[0].cells(), Sense::Backward)?;
        let last_rank = self.ranks.iter().copied().max().unwrap_or(0);
        for (from, to) in (0..=goal).flat_map(|from| (0..=goal).map(move |to| (from, to))) {
            if to == 0 {
                meter.tick(goal as u64 / 8 + 1)?;
            }
            let time = match (self.ranks.get(from), self.ranks.get(to)) {
                (None, Some(0)) if from == start => first[to],
                (Some(&rank), None) if to == goal && rank == last_rank => last[from],
                (Some(&a), Some(&b)) if from != to && (a..=a + 1).contains(&b) => continue,
                _ => f64::INFINITY,
            };
            let slot = self.slot(from, to);
            self.legs[slot] = time + self.potentials[from] - self.potentials[to];
            self.exact.insert(slot);
        }
        Ok(())
    }

    /// The time from some cells to each cell to visit, or backward from each to them.
    fn sweep(&mut self, meter: &mut Meter, from: &[Cell], sense: Sense) -> Result<Vec<f64>, Stop> {
        let (mut times, mut left) = (vec![f64::INFINITY; self.cells], self.cells);
        self.walks.start(meter, from, sense)?;
        while left > 0
            && let Some((cell, time)) = self.walks.settle(meter)?
        {
            if let Some(node) = self.node_at(cell) {
                (times[node], left) = (time.as_f64(), left - 1);
            }
        }
        Ok(times)
    }

    /// Measures legs from a cell, until it has settled at `least` so many cells of the map and has
    /// met a node that is `wanted`. How far it got bounds the other legs.
    fn search(
        &mut self,
        meter: &mut Meter,
        from: usize,
        least: usize,
        wanted: impl Fn(usize) -> bool,
    ) -> Result<(), Stop> {
        let (task, here) = (self.task, self.task.visits[from]);
        let is_open = |times: &Self, to| !times.exact.contains(times.slot(from, to));
        let mut left = (0..self.cells).filter(|&to| is_open(self, to)).count();
        let (mut settled, mut radius, mut met) = (0, 0.0, false);
        self.walks.start(meter, &[here], Sense::Forward)?;
        while left > 0 && !(met && settled >= least) {
            let Some((cell, time)) = self.walks.settle(meter)? else { break };
            (settled, radius) = (settled + 1, time.as_f64());
            if let Some(to) = self.node_at(cell) {
                met |= wanted(to);
                if is_open(self, to) {
                    self.record(from, to, radius, true);
                    left -= 1;
                }
            }
        }
        meter.tick(self.cells as u64 / 2)?;
        for (to, there) in task.visits.iter().enumerate() {
            if is_open(self, to) {
                let direct =
                    task.grid.walk_time(here.x.abs_diff(there.x), here.y.abs_diff(there.y));
                let direct = if task.grid.links.is_none() { direct.as_f64() } else { 0.0 };
                self.record(from, to, direct.max(radius), false);
            }
        }
        let (before, radius) =
            (self.searched[from], if left == 0 { f64::INFINITY } else { radius });
        self.searched[from] = (settled.max(before.0), radius.max(before.1));
        Ok(())
    }

    fn record(&mut self, from: usize, to: usize, time: f64, is_exact: bool) {
        let time = time + self.potentials[from] - self.potentials[to];
        let back = self.symmetric.then(|| self.slot(to, from));
        for slot in back.into_iter().chain([self.slot(from, to)]) {
            self.legs[slot] = if is_exact { time } else { time.max(self.legs[slot]) };
            if is_exact {
                self.exact.insert(slot);
            }
        }
    }

    #[inline]
    fn node_at(&self, cell: Cell) -> Option<usize> {
        let is_visit = self.is_visit.contains(self.task.grid.index(cell));
        is_visit.then(|| self.task.visits.binary_search(&cell).ok())?
    }
}

/// Whether a cell to visit whose time a tour need not pay, since it may begin there, is so slow
/// that the rounding of that time would drown those that it does pay.
fn has_slow_start(task: &Task) -> bool {
    const MOST_RATIO: f64 = 64.0;
    let (mut unpaid, mut paid) = (0.0_f64, 0.0);
    for cell in &task.visits {
        let time = task.grid.node(*cell).time.as_f64();
        match task.sources.binary_search(cell) {
            Ok(_) => unpaid = unpaid.max(time),
            Err(_) => paid += time,
        }
    }
    unpaid > MOST_RATIO * paid
}

/// The pairs of nodes that follow each other in an order.
pub(super) fn legs(order: &[u32]) -> impl Iterator<Item = (usize, usize)> {
    order.windows(2).map(|pair| (pair[0] as usize, pair[1] as usize))
}

/// The nodes, from 0 to below `count`, with the so many least finite weights, the least first.
pub(super) fn nearest(most: usize, count: usize, weight: impl Fn(usize) -> f64) -> Vec<(f64, u32)> {
    let mut nearest: Vec<(f64, u32)> = Vec::with_capacity(most + 1);
    for node in 0..count {
        let weight = weight(node);
        if weight < nearest.get(most - 1).map_or(f64::INFINITY, |last| last.0) {
            nearest
                .insert(nearest.partition_point(|other| other.0 <= weight), (weight, node as u32));
            nearest.truncate(most);
        }
    }
    nearest
}
