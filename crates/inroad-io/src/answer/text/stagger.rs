//! The lines of text that show a row of hexagons.

use std::ops::RangeInclusive;

use inroad::Cell;

use crate::answer::hexagons::Hexagons;

/// One line of a map.
pub struct Line {
    /// Whether it begins half a cell further right.
    pub is_indented: bool,
    /// A cell that belongs to another line leaves a gap.
    pub cells: Vec<Option<Cell>>,
}

/// How many lines a row takes: two if columns are shifted, which is shown by a line of their own.
pub fn lines_per_row(hexagons: Option<Hexagons>) -> usize {
    1 + usize::from(hexagons.is_some_and(|hexagons| !hexagons.stagger.shifts_rows()))
}

/// The lines of some columns of a row.
pub fn lines(hexagons: Option<Hexagons>, columns: RangeInclusive<i32>, y: i32) -> Vec<Line> {
    let is_shifted = |cell| hexagons.is_some_and(|hexagons| hexagons.is_shifted(cell));
    let row = || columns.clone().map(move |x| Cell::new(x, y));
    if lines_per_row(hexagons) == 1 {
        return vec![Line {
            is_indented: is_shifted(Cell::new(0, y)),
            cells: row().map(Some).collect(),
        }];
    }
    let line = |is_lower| Line {
        is_indented: false,
        cells: row().map(|cell| (is_shifted(cell) == is_lower).then_some(cell)).collect(),
    };
    vec![line(false), line(true)]
}
