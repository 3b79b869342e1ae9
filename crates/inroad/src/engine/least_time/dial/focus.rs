//! Which visits of a tick a search for one goal may leave out.

use super::search::{Visit, breadth_first_ticks};
use crate::model::Cell;
use crate::task::{Task, features};

/// How much further from the goal than the nearest of its tick a visit of the beam may be.
const BEAM_WIDTH: u32 = 28;
/// The ticks between two looks for visits that would miss a deadline. It is prime, so that it does not
/// keep step with the times of a map.
const LOOK_INTERVAL: u64 = 7;

#[derive(Debug, Clone, Copy)]
pub(super) enum Focus {
    /// Those that are nearest to the goal, for each credit. It is quick, and may miss the best way.
    /// It gives up after this tick, since a later deadline would rule out little.
    Beam(u64),
    /// Those that could reach the goal by this tick on an empty map. It misses no way that does.
    Deadline(u64),
}

/// The distance of an index from the goal.
#[derive(Debug, Clone, Copy)]
pub(super) struct Compass {
    /// The goal's column and row, counted as indices are.
    goal: (u32, u32),
    stride: u32,
    /// 2⁶⁴ divided by the stride and rounded up, which makes a division a multiplication.
    reciprocal: u64,
    /// No step takes fewer ticks.
    least_ticks: u64,
}

impl Compass {
    /// There is none unless the task has one goal, and no link that leads there sooner. A
    /// breadth-first search is too quick to gain by one.
    pub fn of(task: &Task) -> Option<Self> {
        let (Cell { x, y }, stride) = (task.ends().1, task.grid.stride() as u32);
        let least_ticks = task.grid.least_time.as_whole()?;
        let (goal, reciprocal) = ((x as u32 + 1, y as u32 + 1), u64::MAX / u64::from(stride) + 1);
        let applies = !task.features().has_any(features! { Links, SeveralGoals })
            && breadth_first_ticks(task).is_none();
        applies.then_some(Self { goal, stride, reciprocal, least_ticks })
    }

    #[inline(always)]
    fn gap(&self, index: u32) -> (u32, u32) {
        let row = ((u128::from(index) * u128::from(self.reciprocal)) >> 64) as u32;
        ((index - row * self.stride).abs_diff(self.goal.0), row.abs_diff(self.goal.1))
    }

    /// No way from an index to the goal takes fewer ticks.
    #[inline(always)]
    pub fn ticks_from(&self, index: u32) -> u64 {
        let (columns, rows) = self.gap(index);
        u64::from(columns + rows) * self.least_ticks
    }

    /// Counting the longer way twice keeps the beam near the diagonal, where it has most choice.
    #[inline(always)]
    fn rank(&self, visit: &Visit) -> u32 {
        let (columns, rows) = self.gap(visit.index);
        2 * (columns + rows) + columns.max(rows)
    }

    /// Keeps those visits of a tick that are in focus.
    pub fn narrow(&self, focus: Focus, tick: u64, visits: &mut Vec<Visit>) {
        match focus {
            Focus::Beam(last) if tick > last => visits.clear(),
            Focus::Beam(_) => {
                let mut nearest = [u32::MAX; 32];
                for visit in &*visits {
                    let least = &mut nearest[usize::from(visit.credit % 32)];
                    *least = self.rank(visit).min(*least);
                }
                keep(visits, |visit| {
                    self.rank(visit) - nearest[usize::from(visit.credit % 32)] <= BEAM_WIDTH
                });
            }
            // A visit that is too late has only such steps, so it may as well be dropped a little later.
            Focus::Deadline(_) if !tick.is_multiple_of(LOOK_INTERVAL) => {}
            Focus::Deadline(last) => {
                keep(visits, |visit| tick + self.ticks_from(visit.index) <= last)
            }
        }
    }
}

/// Like `retain`, with no branch to mispredict.
#[inline(always)]
fn keep(visits: &mut Vec<Visit>, wanted: impl Fn(&Visit) -> bool) {
    let mut kept = 0;
    for position in 0..visits.len() {
        let visit = visits[position];
        visits[kept] = visit;
        kept += usize::from(wanted(&visit));
    }
    visits.truncate(kept);
}
