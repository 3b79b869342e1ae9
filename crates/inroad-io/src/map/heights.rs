//! Heights that are yet to be given to a world.

use inroad::World;

use crate::Error;

/// A height for each cell.
#[derive(Debug, Clone)]
pub struct Heights {
    /// The length of each axis: floors, rows and columns, or the last two, or all in one.
    pub shape: Vec<usize>,
    /// In reading order, with NaN where there is none.
    pub values: Vec<f64>,
}

impl Heights {
    /// # Errors
    ///
    /// If the rows differ in length.
    pub fn of_rows(rows: &[Vec<f64>]) -> Result<Self, Error> {
        let width = rows.first().map_or(0, Vec::len);
        match rows.iter().enumerate().find(|(_, row)| row.len() != width) {
            Some((y, row)) => Err(Error::new(format!(
                "row {y} has {} heights, and the first has {width}",
                row.len()
            ))),
            None => Ok(Self { shape: vec![rows.len(), width], values: rows.concat() }),
        }
    }

    /// Makes them a world's elevation. With floors, they may leave out the rows between those.
    ///
    /// # Errors
    ///
    /// If they have another shape than the map, or one is too large.
    pub fn give_to(self, world: &mut World) -> Result<(), Error> {
        let (width, height) = (world.width(), world.height());
        let (floors, rows) = (world.floors().len().max(1), world.floor_height());
        let has_shape = |shape: &[usize]| self.shape == shape;
        let values = if has_shape(&[height, width]) || has_shape(&[height * width]) {
            self.values
        } else if has_shape(&[floors, rows, width])
            || has_shape(&[floors * rows, width])
            || has_shape(&[floors * rows * width])
        {
            Vec::from_iter(self.values.chunks(rows * width)).join(&vec![0.0; width][..])
        } else {
            let given = Vec::from_iter(self.shape.iter().rev().map(usize::to_string)).join("x");
            return Err(Error::new(format!(
                "it has {given} heights, and the map {width}x{height}"
            )));
        };
        Ok(world.set_elevation(values)?)
    }
}
