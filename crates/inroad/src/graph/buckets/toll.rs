//! What the slow ground around a goal adds to every walk there.
//!
//! A walk must enter the goal, and from further away one of its neighbours too. The straight-line
//! bound takes both for the fastest ground, so what they take beyond that can be added to it.

use super::scale::Scale;
use crate::graph::{Grid, Weight};
use crate::model::{Cell, Heading};

/// The weight that is added to the bound of a cell that is no steps, one step or more from the goal.
#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub(super) struct Toll([i64; 3]);

impl Toll {
    /// That of a search with just one `goal`. One with several has none.
    #[inline]
    pub fn of(grid: &Grid, scale: &Scale, goal: Option<Cell>) -> Self {
        let time_of =
            |cell| Some(grid.node(cell)).filter(|node| node.terrain.walkable).map(|node| node.time);
        let Some((goal, time)) = goal.and_then(|goal| Some((goal, time_of(goal)?))) else {
            return Self::default();
        };
        // Beside a goal on the fastest ground there is nearly always more of it.
        if time == grid.least_time {
            return Self::default();
        }
        let beside = grid.headings().iter().filter_map(|&heading| time_of(goal.step(heading)));
        let beside = beside.reduce(|least, time| if time < least { time } else { least });
        let last = excess(grid, scale, time);
        Self([0, last, last + beside.map_or(0, |time| excess(grid, scale, time))])
    }

    /// For a cell that is so many columns and rows from the goal.
    #[inline(always)]
    pub fn at(&self, columns: u32, rows: u32) -> i64 {
        self.0[columns.max(rows).min(2) as usize]
    }
}

/// No step into a cell of this time weighs less than so much more than the same step on the fastest
/// ground. It is even.
fn excess(grid: &Grid, scale: &Scale, time: Weight) -> i64 {
    /// Below this, weights are exact but for their rounding.
    const EXACT: i64 = 1 << 48;
    const ROUNDING: i64 = 4;
    let least = grid.least_time.as_f64();
    let more = |heading| {
        let weight = |time| scale.stride(heading).weight(least * scale.share_left + time);
        weight(time.as_f64()) - weight(least)
    };
    // A diagonal is no shorter than the shorter side.
    (more(Heading::East).min(more(Heading::South)).min(EXACT) - ROUNDING).max(0)
}
