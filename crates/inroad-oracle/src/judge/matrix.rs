//! Judges matrices.

use inroad::{Cell, Cost, Matrix, Measure, Status};

use super::field::{agree, listed};
use super::{Verdict, ensure};
use crate::brute::{Explorer, Grid};

/// The true measure from each point to each.
#[derive(Debug)]
pub struct Rows {
    measure: Measure,
    points: Vec<Cell>,
    rows: Vec<Vec<Option<f64>>>,
}

impl Rows {
    /// `None` for bad input.
    pub fn new(grid: &Grid) -> Option<Self> {
        let (case, measure) = (grid.case, grid.case.objective().first());
        let (squares, mut explorer) = (listed(grid, &case.query.points)?, Explorer::new(grid)?);
        let row = |&from: &usize| {
            (!grid.has_ring() && explorer.can_start(1 << from)).then_some(())?;
            let fronts = explorer.explore(1 << from, 0);
            Some(squares.iter().map(|&to| fronts[to].least(measure)).collect())
        };
        let rows = squares.iter().map(row).collect::<Option<_>>()?;
        Some(Self {
            measure,
            points: squares.iter().map(|&at| grid.squares[at].cell).collect(),
            rows,
        })
    }

    pub fn judge(&self, matrix: &Matrix) -> Verdict {
        ensure!(matrix.measure == self.measure, "it measures {}", matrix.measure);
        ensure!(matrix.points == self.points, "the points are {:?}", self.points);
        if matrix.status == Status::Unknown {
            ensure!(matrix.stopped.is_some() && matrix.rows.is_empty(), "unknown without cause");
            return Ok(());
        }
        let (given, truth) = (matrix.rows.concat(), self.rows.concat());
        let same =
            given.iter().zip(&truth).all(|(given, &value)| agree(given.map(Cost::as_f64), value));
        ensure!(same && given.len() == truth.len(), "the rows are {:?}", self.rows);
        Ok(())
    }
}
