//! The lengths of steps, and which cells they pay for, where those are not the defaults.

use super::neighbourhood::distance;
use crate::model::{Heading, Moves, Rules, StepTime, World};

#[derive(Debug, Clone, Copy)]
pub(crate) struct Metric {
    /// Whether a move takes the mean of the times of its two cells.
    pub mean: bool,
    across: f64,
    down: f64,
    /// With four moves, the two steps that stand for a diagonal.
    diagonal: f64,
    /// By how much a knight's move is shorter than a diagonal and a step across, or a step down.
    savings: [f64; 2],
}

impl Metric {
    pub fn new(rules: &Rules) -> Self {
        Self::of_cells(rules, rules.cell_size())
    }

    /// One whose lengths are no more than those of a world's moves, which a
    /// [topography](super::Topography) measures.
    pub fn below(world: &World) -> Self {
        let rules = world.rules();
        Self::of_cells(rules, world.globe().map_or(rules.cell_size(), |globe| globe.least_cell()))
    }

    fn of_cells(rules: &Rules, (across, down): (f64, f64)) -> Self {
        // Unlike `hypot`, this gives the same bits on every system.
        let slant = |a: f64, b: f64| match a.max(b) {
            0.0 => 0.0,
            long => long * (1.0 + (a.min(b) / long).powi(2)).sqrt(),
        };
        let diagonal = match rules.moves() {
            Moves::Four => across + down,
            Moves::Eight | Moves::Hex => across,
            Moves::Octile | Moves::Sixteen => slant(across, down),
        };
        let savings = match rules.moves() {
            Moves::Sixteen => [
                diagonal + across - slant(2.0 * across, down),
                diagonal + down - slant(across, 2.0 * down),
            ],
            Moves::Four | Moves::Eight | Moves::Octile | Moves::Hex => [0.0; 2],
        };
        Self { mean: rules.step_time() == StepTime::Mean, across, down, diagonal, savings }
    }

    /// The one that `None` stands for.
    pub fn of_unit_cells(moves: Moves) -> Self {
        Self {
            mean: false,
            across: 1.0,
            down: 1.0,
            diagonal: distance(moves, 1, 1),
            savings: [0.0; 2],
        }
    }

    /// `None` for the defaults.
    pub fn of(rules: &Rules) -> Option<Self> {
        let is_default = rules.step_time() == StepTime::Entered && rules.cell_size() == (1.0, 1.0);
        (!is_default).then(|| Self::new(rules))
    }

    /// Whether whole times of cells give whole times of moves.
    pub fn is_whole(self) -> bool {
        !self.mean
            && [self.across, self.down, self.diagonal].iter().all(|length| length.fract() == 0.0)
    }

    #[inline]
    pub fn length(&self, heading: Heading) -> f64 {
        match heading {
            Heading::East | Heading::West => self.across,
            Heading::North | Heading::South => self.down,
            _ => self.diagonal,
        }
    }

    /// The length of the shortest walk across so many columns and rows, with a knight's moves too.
    #[inline]
    pub fn distance_with_knights(&self, columns: u32, rows: u32) -> f64 {
        let both = columns.min(rows);
        let [wide, tall] = [columns, rows].map(|steps| f64::from(both.min(steps - both)));
        self.distance(columns, rows) - wide * self.savings[0] - tall * self.savings[1]
    }

    /// The same between adjacent cells.
    #[inline]
    pub fn distance(&self, columns: u32, rows: u32) -> f64 {
        let both = columns.min(rows);
        f64::from(both) * self.diagonal
            + f64::from(columns - both) * self.across
            + f64::from(rows - both) * self.down
    }
}
