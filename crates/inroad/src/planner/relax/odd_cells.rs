//! The cells that are not ordinary ground, and the tasks that do without them.
//!
//! *Ordinary* ground is plain, as fast as any, and has no penalty. A cell is *odd* if it is not
//! ordinary, though the world lets it be walked on.

use crate::graph::{CompiledTerrain, Grid, Node, View, Weight};
use crate::model::{Cell, Heading};
use crate::task::Task;

#[inline]
pub(super) fn is_ordinary(grid: &Grid, node: Node) -> bool {
    node.terrain.plain && node.time == grid.least_time && grid.penalty(node.cell) == Weight::ZERO
}

#[inline]
fn is_odd(grid: &Grid, node: Node) -> bool {
    if node.terrain.walkable {
        return !is_ordinary(grid, node);
    }
    grid.holds(node.cell) && grid.view.avoids(node.cell)
}

/// What a sample of the cells between the start and the goal shows.
#[derive(Debug, Clone, Copy)]
pub(super) struct Census {
    /// Whether those that a tool can change are too many to be taken as odd.
    pub walls_are_common: bool,
}

impl Census {
    const SAMPLES: u32 = 48;
    /// Cells are rare if there are so many ordinary ones for each.
    const RARITY: u32 = 12;
    /// How far round the box of the start and the goal it looks.
    const MARGIN: i32 = 8;

    /// There is none if odd cells are common, so that a relaxation would seldom help.
    pub fn take(task: &Task) -> Option<Self> {
        let (grid, (start, goal)) = (&task.grid, task.ends());
        let span = |a: i32, b: i32, cells: usize| {
            let first = (a.min(b) - Self::MARGIN).max(0);
            (first, ((a.max(b) + Self::MARGIN + 1).min(cells as i32) - first) as u64)
        };
        let (left, columns) = span(start.x, goal.x, grid.world.width());
        let (top, rows) = span(start.y, goal.y, grid.world.height());
        let (mut ordinary, mut odd, mut walls) = (0, 0, 0);
        for sample in 1..=Self::SAMPLES {
            // Multiples of two irrational fractions spread evenly, and keep step with no pattern.
            let share = |fraction: u32, of: u64| {
                ((u64::from(sample.wrapping_mul(fraction)) * of) >> 32) as i32
            };
            let cell =
                Cell::new(left + share(0xC13F_A9A9, columns), top + share(0x91E1_0DA6, rows));
            let node = grid.node(cell);
            ordinary += u32::from(is_ordinary(grid, node));
            odd += u32::from(is_odd(grid, node));
            walls += u32::from(node.terrain.tools != 0);
            if odd * Self::RARITY > Self::SAMPLES {
                return None;
            }
        }
        let is_rare = |count: u32| count <= 1 || count * Self::RARITY <= ordinary;
        is_rare(odd).then_some(Self { walls_are_common: !is_rare(walls) })
    }
}

/// What a relaxation makes of the cells that a tool can change.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Walls {
    Kept,
    Opened,
}

/// The task in which each odd cell, and whatever a tool makes, is ordinary ground.
pub(super) fn relaxed<'w>(task: &Task<'w>, plain: &'w View<'w>, walls: Walls) -> Task<'w> {
    let time = task.grid.least_time;
    let ground =
        CompiledTerrain { walkable: true, plain: true, time, ..CompiledTerrain::default() };
    task.derive(|relaxed| {
        relaxed.grid.drop_hindrances(plain);
        for terrain in &mut relaxed.grid.terrains {
            if terrain.walkable || terrain.passable() && walls == Walls::Opened {
                *terrain = ground;
            }
        }
        relaxed.grid.tools.iter_mut().for_each(|tool| tool.spends = None);
        relaxed.limits.clear();
        relaxed.holding.clear();
        relaxed.cost_only = false;
        if walls == Walls::Opened {
            Task::disarm(relaxed);
        }
    })
}

/// Some cells that are not ordinary, and the odd cells that join them. There are none if that takes
/// in the start, the goal, or too many for a detour to be as short.
pub(super) fn patches_around(task: &Task, mut cells: Vec<Cell>) -> Option<Vec<Cell>> {
    const MOST_CELLS: usize = 64;
    let (grid, mut next) = (&task.grid, 0);
    while let Some(&cell) = cells.get(next) {
        let is_end = task.sources.contains(&cell) || task.targets[0].contains(cell);
        if is_end || cells.len() > MOST_CELLS {
            return None;
        }
        for beside in Heading::SIDES.map(|side| grid.node(cell.step(side))) {
            if is_odd(grid, beside) && !cells.contains(&beside.cell) {
                cells.push(beside.cell);
            }
        }
        next += 1;
    }
    Some(cells)
}
