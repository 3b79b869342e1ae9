//! Axial coordinates of hexagons.

use inroad::Stagger;

use crate::boundary::{Out, exports};
use crate::failure::Result;
use crate::values::Cell;

exports!(
    /// Writes the axial coordinates of a hexagon, with q as `x` and r as `y`. The floor stays.
    /// `stagger` is "odd-r", "even-r", "odd-q" or "even-q".
    fn inroad_to_axial(cell: Cell, stagger: &str, axial: Out<Cell>) -> Result {
        let (x, y) = stagger.parse::<Stagger>()?.to_axial((cell.x, cell.y));
        axial.set(Cell { x, y, ..cell });
        Ok(())
    }

    /// Writes the cell that has such axial coordinates.
    fn inroad_from_axial(axial: Cell, stagger: &str, cell: Out<Cell>) -> Result {
        let inroad::Cell { x, y, .. } = stagger.parse::<Stagger>()?.from_axial((axial.x, axial.y));
        cell.set(Cell { x, y, ..axial });
        Ok(())
    }
);
