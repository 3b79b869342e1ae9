//! A lower bound on the time to the goal: that of the moves, plus that of the turns.

use crate::graph::{Bounds, Grid, Targets, Turns, Weight};
use crate::model::{Cell, Heading};
use crate::task::{Feature, Task};

/// Something for each side on which the goal may lie along one axis: behind, level or ahead.
type BySide<T> = [T; 3];
type ByNotch<T> = [T; Heading::COMPASS.len()];

const LEVEL: usize = 1;

pub(super) struct Heuristic<'s> {
    grid: &'s Grid<'s>,
    goal: &'s Targets,
    pub landmarks: Option<&'s Bounds<'s>>,
    /// The turns that even an empty map would take, by the sides across it and down it.
    turns: ByNotch<BySide<BySide<Weight>>>,
}

impl<'s> Heuristic<'s> {
    /// There is none without a goal, nor on ice, where a slide may be faster than any walk.
    pub fn new(task: &'s Task, turns: &Turns) -> Option<Self> {
        let (grid, goal) = (&task.grid, task.goal().filter(|_| !task.has(Feature::Ice))?);
        // A link or a joined edge may bring the traveller to the far side of the goal.
        let counts_turns = task.has(Feature::Turning) && grid.links.is_none() && !grid.wraps();
        let turns = counts_turns.then(|| least_turns(grid.world.bearings(), turns));
        Some(Self { grid, goal, landmarks: None, turns: turns.unwrap_or_default() })
    }

    /// The bound for a position or a hub, and the notch that the traveller faces there.
    #[inline(always)]
    pub fn time_from(&self, cell: Cell, notch: u8) -> Weight {
        let (grid, (least, most)) = (self.grid, self.goal.corners());
        let mut moves = self.goal.time_from(grid, cell);
        if let Some(landmarks) = self.landmarks
            && grid.link_of_hub(cell).is_none()
        {
            moves = moves.max(landmarks.consistent_time_from(grid.clock, cell));
        }
        let side = |at: i32, least, most| usize::from(at <= most) + usize::from(at < least);
        let (across, down) = (side(cell.x, least.x, most.x), side(cell.y, least.y, most.y));
        moves + self.turns[usize::from(notch)][across][down]
    }
}

/// Some move must gain on the goal across the map, and some move down it, in either order or at once.
fn least_turns(bearings: &[Heading], turns: &Turns) -> ByNotch<BySide<BySide<Weight>>> {
    let sides = |bearing: Heading| [bearing.dx(), bearing.dy()].map(|step| (step + 1) as usize);
    let lower = |least: &mut Weight, time: Weight| *least = time.min(*least);

    // The turn that it takes to gain along one axis alone.
    let mut to_gain: ByNotch<_> = [[[Weight::INFINITE, Weight::ZERO, Weight::INFINITE]; 2]; _];
    for (by_axis, &facing) in to_gain.iter_mut().zip(bearings) {
        for &bearing in bearings {
            for (by_side, side) in by_axis.iter_mut().zip(sides(bearing)) {
                lower(&mut by_side[side], turns.between(facing, bearing));
            }
        }
    }
    let mut least: ByNotch<_> = [[[Weight::INFINITE; 3]; 3]; _];
    for (table, &facing) in least.iter_mut().zip(bearings) {
        table[LEVEL][LEVEL] = Weight::ZERO;
        for (&first, [then_across, then_down]) in bearings.iter().zip(&to_gain) {
            let (time, [across, down]) = (turns.between(facing, first), sides(first));
            for side in 0..3 {
                lower(&mut table[across][side], time + then_down[side]);
                lower(&mut table[side][down], time + then_across[side]);
            }
        }
    }
    least
}
