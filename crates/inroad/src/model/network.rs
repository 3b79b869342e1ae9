//! Cells that join places, and the uses that clear them.

use super::{Cell, Cost, Measure, Use};

/// Connected cells that include all of `join`, once some uses are made.
///
/// [`check::network`](crate::check::network) replays one.
#[derive(Debug, Clone, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Network {
    cells: Vec<Cell>,
    uses: Vec<(Cell, Use)>,
    edges: Vec<(Cell, Cell)>,
    effort: u64,
    time: Cost,
}

impl Network {
    /// A network with the measures that it claims. Nothing is checked.
    pub fn new(cells: Vec<Cell>, uses: Vec<(Cell, Use)>, effort: u64, time: Cost) -> Self {
        Self { cells, uses, edges: Vec::new(), effort, time }
    }

    /// The same network, with these [`edges`](Self::edges).
    #[must_use]
    pub fn with_edges(self, edges: Vec<(Cell, Cell)>) -> Self {
        Self { edges, ..self }
    }

    /// Its cells. Those of `join` may be left out.
    pub fn cells(&self) -> &[Cell] {
        &self.cells
    }

    /// Its uses in the order in which they can be made, each after the cell that it is made from.
    pub fn uses(&self) -> &[(Cell, Use)] {
        &self.uses
    }

    /// With [mean step times](crate::StepTime::Mean), the steps that it pays for: pairs of
    /// neighbours that form a tree on its cells and those of `join`. Otherwise there are none.
    pub fn edges(&self) -> &[(Cell, Cell)] {
        &self.edges
    }

    /// The sum of the effort of its uses.
    pub fn effort(&self) -> u64 {
        self.effort
    }

    /// The time of its uses, plus that of its cells outside `join`; or that of its edges.
    pub fn time(&self) -> Cost {
        self.time
    }

    /// Its effort or its time.
    pub fn cost(&self, measure: Measure) -> Cost {
        match measure {
            Measure::Effort => self.effort.into(),
            Measure::Time => self.time,
        }
    }
}
