//! Replaces a few straight runs in a row by a more direct walk.

use std::ops::Add;

use super::ground::length_of;
use crate::graph::{Clock, Weight};
use crate::model::{Cell, Heading, Leg, Plan};
use crate::task::{Feature, Task};

/// What lets the tests be quicker.
#[derive(Debug, Clone, Copy)]
pub(super) struct Ground {
    /// All that matters of a walk is its length, and that it keeps to plain cells.
    pub featureless: bool,
    /// No walk can be made faster.
    pub best: bool,
    /// No walk can be made shorter, so only the order of its steps can change.
    pub taut: bool,
}

/// A straight walk.
#[derive(Debug, Clone, Copy)]
struct Run {
    heading: Heading,
    steps: u32,
    /// The last pass that changed it.
    pass: u32,
}

impl Run {
    fn end(&self, from: Cell) -> Cell {
        from.run(self.heading, self.steps)
    }
}

/// Wherever a whole walk, or two or three runs in a row, can be walked on a shorter line or
/// with fewer turns, and no later, does so. Only plain cells that give nothing and are no waypoint are left out or added,
/// so the plan stays valid.
pub(super) fn cut(task: &Task, plan: Plan, ground: Ground) -> Plan {
    // The first step of a walk would depend on which tool cleared the cell that it leaves.
    if task.has(Feature::MeanTimes) && !task.tools_agree() {
        return plan;
    }
    let (Ground { featureless, best, taut }, time) = (ground, task.grid.clock.exact(plan.time()));
    // With four moves, a best walk that turns back seldom ties with one that does not.
    let taut = taut || best && !task.grid.neighbourhood.has_diagonals();
    let mut walker = Walker { task, featureless, best, taut, time, first_time: time };
    let mut runs = Vec::new();
    let plan = plan.with_walks_replaced(|from, legs| {
        let run = |leg: &Leg| match *leg {
            Leg::Run(heading, steps) => Some(Run { heading, steps, pass: 0 }),
            Leg::Other(_) => None,
        };
        let all = legs.iter().filter_map(run);
        let may_be_direct = legs.len() > 2 && walker.may_be_direct(all.clone());

        runs.clear();
        runs.extend(all);
        if let Some(direct) = may_be_direct.then(|| walker.shortcut(from, &runs, 0)).flatten() {
            runs.clear();
            runs.extend(direct.into_iter().filter(|run| run.steps > 0));
        } else {
            // Each pass halves a staircase, so the work is the plan's length times its logarithm.
            let mut pass = 0;
            while walker.pass(from, &mut runs, pass) {
                pass += 1;
            }
        }
        legs.iter_mut().zip(&runs).for_each(|(leg, run)| *leg = Leg::Run(run.heading, run.steps));
        runs.len()
    });
    plan.with_time(walker.time.cost())
}

/// The parts in which two walks from a cell differ, and where those begin. To join the ends of three
/// runs is to swap the middle one with one of them.
fn differing(from: Cell, old: &[Run], new: [Run; 2]) -> (Cell, &[Run], [Run; 2]) {
    let way = |run: Run| (run.heading, run.steps);
    match *old {
        [a, b, c] if a.heading == c.heading && way(new[1]) == way(b) => {
            (a.end(from), &old[1..], [c, b])
        }
        [a, b, c] if a.heading == c.heading && way(new[0]) == way(b) => (from, &old[..2], [b, a]),
        _ => (from, old, new),
    }
}

struct Walker<'t> {
    task: &'t Task<'t>,
    featureless: bool,
    best: bool,
    taut: bool,
    /// The time of the whole plan, now and at first.
    time: Weight,
    first_time: Weight,
}

impl Walker<'_> {
    /// A walk that cannot be shortened is as long as a direct one only if it has two headings.
    fn may_be_direct(&self, runs: impl Iterator<Item = Run> + Clone) -> bool {
        !self.taut || runs.clone().zip(runs.skip(2)).all(|(a, b)| a.heading == b.heading)
    }

    /// Improves some runs where the last pass changed them. Returns whether it could.
    fn pass(&mut self, mut here: Cell, runs: &mut Vec<Run>, pass: u32) -> bool {
        // With four moves, two runs are as direct as can be.
        let pairs = !self.taut && self.task.grid.neighbourhood.has_diagonals();
        let (mut read, mut written, mut improved) = (0, 0, false);
        while let Some(&first) = runs.get(read) {
            let mut attempt = |count: usize| {
                let old = runs.get(read..read + count).filter(|old| self.promises(here, old, pass));
                Some((count, self.shortcut(here, old?, pass + 1)?))
            };
            let shortcut = attempt(3).or_else(|| if pairs { attempt(2) } else { None });
            let mut keep = |run: Run| {
                here = run.end(here);
                match runs[..written].last_mut() {
                    Some(last) if last.heading == run.heading => {
                        (last.steps, last.pass) = (last.steps + run.steps, pass + 1);
                    }
                    _ => (runs[written], written) = (run, written + 1),
                }
            };
            if let Some((count, new)) = shortcut {
                new.into_iter().filter(|run| run.steps > 0).for_each(keep);
                (read, improved) = (read + count, true);
            } else {
                keep(first);
                read += 1;
            }
        }
        runs.truncate(written);
        improved
    }

    /// A quick test that most runs without a [shortcut](Self::shortcut) fail.
    #[inline(always)]
    fn promises(&self, from: Cell, old: &[Run], pass: u32) -> bool {
        let (grid, middle) = (&self.task.grid, old[1].heading);
        let changed = old.iter().fold(false, |changed, run| changed | (run.pass == pass));
        if !(changed & (!self.taut | (old[0].heading == old[old.len() - 1].heading))) {
            return false;
        }
        // The middle heading must come first or last.
        let is_open = |cell| grid.terrain(cell).walkable;
        let to = old.iter().fold(from, |cell, run| run.end(cell));
        !self.taut && grid.neighbourhood.has_diagonals()
            || is_open(from.step(middle)) | is_open(to.step(middle.reversed()))
    }

    /// At most two runs that do better than `old`.
    fn shortcut(&mut self, from: Cell, old: &[Run], pass: u32) -> Option<[Run; 2]> {
        let to = old.iter().fold(from, |cell, run| run.end(cell));
        let [a, b] = self.direct(from, to, pass);
        let turns_less = usize::from(a.steps > 0) + usize::from(b.steps > 0) < old.len();
        let length = |run: &Run| length_of(&self.task.grid, run.heading) * u64::from(run.steps);
        if !turns_less && length(&a) + length(&b) >= old.iter().map(length).sum() {
            return None;
        }
        // Keeping the first heading lets the run before join up.
        let orders = if b.heading == old[0].heading { [[b, a], [a, b]] } else { [[a, b], [b, a]] };
        orders.into_iter().find(|&new| {
            let (from, old, ref new) = differing(from, old, new);
            let to = new[1].end(new[0].end(from));
            let times = if self.featureless {
                self.is_clear(from, new).then(|| (self.uniform_time(old), self.uniform_time(new)))
            } else if self.best && !self.may_tie(from, old, new) {
                None
            } else {
                self.time_of(from, new, to)
                    .and_then(|new| Some((self.time_of(from, old, to)?, new)))
            };
            times.is_some_and(|(old, new)| self.accept(old, new))
        })
    }

    /// A quick guess whether a new walk over varied ground is as fast as the best. It seldom is unless
    /// both keep to one patch, and then the opposite corners of the two take the same time.
    fn may_tie(&self, from: Cell, old: &[Run], [first, second]: &[Run; 2]) -> bool {
        const FEW_STEPS: u32 = 8;
        let time = |cell| self.task.grid.node(cell).time;
        first.steps + second.steps <= FEW_STEPS || time(first.end(from)) == time(old[0].end(from))
    }

    /// The two runs of a shortest walk on an empty map. Either may have no steps.
    fn direct(&self, from: Cell, to: Cell, pass: u32) -> [Run; 2] {
        let [first, second] = self.task.grid.neighbourhood.direct_runs(from, to);
        let run = |(heading, steps)| Run { heading, steps, pass };
        [run(first), run(second)]
    }

    /// Whether a walk on a featureless map is allowed. The shorter run is the cheaper to fail.
    fn is_clear(&self, from: Cell, [a, b]: &[Run; 2]) -> bool {
        let grid = &self.task.grid;
        let (ids, width) = (grid.world.terrain_ids(), grid.world.width() as isize);
        let is_open = |index: isize| grid.terrains[usize::from(ids[index as usize])].plain;
        let is_clear = |from: Cell, run: &Run| {
            let (across, down) = (run.heading.dx() as isize, run.heading.dy() as isize * width);
            let first = from.y as isize * width + from.x as isize;
            let mut cells = (0..run.steps as isize).map(|steps| first + steps * (across + down));
            if run.heading.is_diagonal() {
                cells.all(|at| {
                    is_open(at + across + down) & is_open(at + across) & is_open(at + down)
                })
            } else {
                cells.all(|at| is_open(at + across + down))
            }
        };
        let (first, second) = ((from, a), (a.end(from), b));
        let (short, long) = if b.steps < a.steps { (second, first) } else { (first, second) };
        is_clear(short.0, short.1) && is_clear(long.0, long.1)
    }

    fn uniform_time(&self, runs: &[Run]) -> Weight {
        let time = |run: &Run| self.task.grid.run_time(run.heading, run.steps);
        runs.iter().map(time).fold(Weight::ZERO, Weight::add)
    }

    /// The time of a walk to `to`, if it is allowed and nothing happens on the way.
    fn time_of(&self, from: Cell, runs: &[Run], to: Cell) -> Option<Weight> {
        let (grid, waypoints) = (&self.task.grid, self.task.waypoints());
        let mut left: u32 = runs.iter().map(|run| run.steps).sum();
        // A tool may have made `from` fragile, and a loop may be there to spend time.
        if left < 2 && !grid.terrain(to).plain {
            return None;
        }
        let (mut here, mut total) = (grid.node(from), Weight::ZERO);
        let has_stops = !(waypoints.is_empty() && self.task.visits.is_empty());
        let is_stop = |cell| {
            waypoints.iter().any(|waypoint| waypoint.contains(cell))
                || self.task.visits.binary_search(&cell).is_ok()
        };
        for run in runs {
            for _ in 0..run.steps {
                let edge = grid.step(here, run.heading, false)?;
                (here, total, left) = (edge.far, total + grid.step_time(&edge), left - 1);
                let uneventful = here.terrain.plain
                    && here.terrain.gives.is_none()
                    && !(has_stops && is_stop(here.cell));
                if !(uneventful || left == 0 && here.terrain.walkable) {
                    return None;
                }
            }
        }
        Some(total)
    }

    /// Whether a walk of time `new` may replace one of time `old`; if so, books the gain.
    fn accept(&mut self, old: Weight, new: Weight) -> bool {
        if !new.beats(old) {
            return !old.beats(new);
        }
        // Arriving early could miss a schedule.
        if self.task.order.waits {
            return false;
        }
        let whole = || Some(self.time.as_whole()? + new.as_whole()? - old.as_whole()?);
        // What is left of a real time after most of it is taken away is mostly rounding.
        let real = self.time.as_f64() - old.as_f64() + new.as_f64();
        let real = (real > self.first_time.as_f64() / 1024.0).then(|| Weight::real(real));
        let left =
            if self.task.grid.clock == Clock::Whole { whole().map(Weight::whole) } else { real };
        left.map(|time| self.time = time).is_some()
    }
}
