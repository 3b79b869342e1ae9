//! The large lists that travel beside a request or a reply.

use inroad::interface::json::Point;
use inroad::interface::zeroed;
use inroad::{Cell, World};

use crate::Result;

/// Numbers with a shape, in the order in which the last axis runs fastest.
#[derive(Debug, Clone)]
pub struct Array {
    /// The length of each axis. A host whose arrays have just one gives that.
    pub shape: Vec<usize>,
    /// The numbers.
    pub values: Values,
}

/// The numbers of an [`Array`].
#[derive(Debug, Clone)]
pub enum Values {
    /// Terrain ids, or a mask.
    Bytes(Vec<u8>),
    /// Steps.
    Steps(Vec<i8>),
    /// Positions in a list.
    Positions(Vec<i32>),
    /// The coordinates of cells, one cell after another.
    Cells(Vec<i32>),
    /// Times or efforts.
    Numbers(Vec<f64>),
}

impl Array {
    /// A row for each cell.
    pub fn of_cells(world: &World, cells: impl IntoIterator<Item = Cell>) -> Self {
        let (flat, each) = coordinates(world, cells);
        Self { shape: vec![flat.len() / each, each], values: Values::Cells(flat) }
    }

    /// `depth` values for each cell of the map, which `write` gives in reading order. With floors, the
    /// first axis is the floor, and the rows between them are left out.
    pub fn of_grid<T: inroad::interface::Zeroable + Copy>(
        world: &World,
        depth: usize,
        kind: fn(Vec<T>) -> Values,
        write: impl FnOnce(&mut [T]),
    ) -> Result<Self> {
        let mut values = zeroed(world.width() * world.height() * depth)?;
        write(&mut values);
        Ok(Self::of_written_grid(world, depth, kind, values))
    }

    /// Like [`of_grid`](Self::of_grid), for values that are there already.
    pub fn of_written_grid<T: Copy>(
        world: &World,
        depth: usize,
        kind: fn(Vec<T>) -> Values,
        mut values: Vec<T>,
    ) -> Self {
        let (row, floors) = (world.width() * depth, world.floors().len().max(1));
        let area = row * world.floor_height();
        for floor in 1..floors {
            let first = floor * (area + row);
            values.copy_within(first..first + area, floor * area);
        }
        values.truncate(floors * area);
        let mut shape = grid_shape(world);
        shape.extend((depth > 1).then_some(depth));
        Self { shape, values: kind(values) }
    }
}

/// The coordinates of some cells, one cell after another, and how many each has.
pub fn coordinates<T: From<i32>>(
    world: &World,
    cells: impl IntoIterator<Item = Cell>,
) -> (Vec<T>, usize) {
    /// Enough for most routes of a game, which then allocate once.
    const USUAL: usize = 64;
    let mut flat = Vec::with_capacity(USUAL);
    if world.floors().is_empty() {
        cells.into_iter().for_each(|cell| flat.extend([T::from(cell.x), T::from(cell.y)]));
        return (flat, 2);
    }
    flat.extend(
        cells.into_iter().flat_map(|cell| Point::new(world, cell).coordinates()).map(T::from),
    );
    (flat, 3)
}

/// The cell of the map in a column and a row of a floor, if it has one there.
#[inline]
pub fn cell_at(world: &World, [x, y, floor]: [i64; 3]) -> Option<Cell> {
    let on_floor = Cell::new(x.try_into().ok()?, y.try_into().ok()?);
    let cell = world.floor_cell(floor.try_into().ok()?, on_floor)?;
    world.terrain(cell).map(|_| cell)
}

/// Like [`Array::of_grid`], into a caller's buffer that has room for exactly those values.
pub fn write_grid<T: Copy + inroad::interface::Zeroable>(
    world: &World,
    depth: usize,
    out: &mut [T],
    write: impl FnOnce(&mut [T]),
) -> Result<()> {
    if world.floors().is_empty() {
        write(out);
        return Ok(());
    }
    let row = world.width() * depth;
    let (area, mut values) = (row * world.floor_height(), zeroed(row * world.height())?);
    write(&mut values);
    for (floor, rows) in out.chunks_mut(area).zip(values.chunks(area + row)) {
        floor.copy_from_slice(&rows[..area]);
    }
    Ok(())
}

/// The shape of an array with a value for each cell.
pub(crate) fn grid_shape(world: &World) -> Vec<usize> {
    let floors = Some(world.floors().len()).filter(|&count| count > 0);
    floors.into_iter().chain([world.floor_height(), world.width()]).collect()
}

/// Each cell of the map, and of the rows between its floors.
pub(crate) fn reading_order(world: &World) -> impl Iterator<Item = Cell> + Clone + use<> {
    let (width, height) = (world.width() as i32, world.height() as i32);
    (0..height).flat_map(move |y| (0..width).map(move |x| Cell::new(x, y)))
}
