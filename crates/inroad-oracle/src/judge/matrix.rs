//! Judges matrices.

use inroad::{Cell, Cost, Direction, Matrix, Measure, Question, Sources, Status};

use super::field::{agree, listed};
use super::{Verdict, ensure};
use crate::brute::{Explorer, Grid};
use crate::case::Case;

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
        let squares = listed(grid, &case.query.points).filter(|_| !grid.has_ring())?;
        let row = |&from: &usize| {
            let mut query =
                case.query.clone().start(grid.squares[from].cell).direction(Direction::From);
            (query.source, query.leave_blocked) = (Sources::default(), false);
            let field = Case { world: case.world.clone(), question: Question::Field, query };
            let grid = Grid::new(&field);
            let mut explorer =
                Explorer::new(&grid).filter(|explorer| explorer.can_start(1 << from))?;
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
