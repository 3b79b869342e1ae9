//! The lengths of steps, and which cells they pay for, where those are not the defaults.

use super::neighbourhood::distance;
use crate::model::{Heading, Moves, Rules, StepTime};

#[derive(Debug, Clone, Copy)]
pub(crate) struct Metric {
    /// Whether a move takes the mean of the times of its two cells.
    pub mean: bool,
    across: f64,
    down: f64,
    /// With four moves, the two steps that stand for a diagonal.
    diagonal: f64,
}

impl Metric {
    pub fn new(rules: &Rules) -> Self {
        let (across, down) = rules.cell_size();
        let diagonal = match rules.moves() {
            Moves::Four => across + down,
            Moves::Eight | Moves::Hex => across,
            // Unlike `hypot`, this gives the same bits on every system.
            Moves::Octile => {
                across.max(down) * (1.0 + (across.min(down) / across.max(down)).powi(2)).sqrt()
            }
        };
        Self { mean: rules.step_time() == StepTime::Mean, across, down, diagonal }
    }

    /// The one that `None` stands for.
    pub fn of_unit_cells(moves: Moves) -> Self {
        Self { mean: false, across: 1.0, down: 1.0, diagonal: distance(moves, 1, 1) }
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

    /// The length of the shortest walk across so many columns and rows.
    #[inline]
    pub fn distance(&self, columns: u32, rows: u32) -> f64 {
        let both = columns.min(rows);
        f64::from(both) * self.diagonal
            + f64::from(columns - both) * self.across
            + f64::from(rows - both) * self.down
    }
}
