//! The long lists of an answer, which are made as they are written.

use serde::ser::{Serialize, SerializeSeq, Serializer};

use super::Point;
use super::value::{Context, Lazy, Value};
use crate::form::Shape;
use crate::model::{Cell, Cost, Field};

/// Something that a field has for each cell.
pub(super) trait Layer: Serialize + Sized {
    const SHAPE: Shape;

    fn at(field: &Field, cell: Cell) -> Self;
}

/// A value.
impl Layer for Option<Cost> {
    const SHAPE: Shape = Shape::Optional(&Shape::Number);

    #[inline]
    fn at(field: &Field, cell: Cell) -> Self {
        field.get(cell)
    }
}

/// The next step, as `[dx, dy]`.
impl Layer for Option<[i32; 2]> {
    const SHAPE: Shape = Shape::Optional(&Shape::Pair(&Shape::Whole));

    #[inline]
    fn at(field: &Field, cell: Cell) -> Self {
        field.next_offset(cell)
    }
}

/// The position of the nearest source.
impl Layer for Option<usize> {
    const SHAPE: Shape = Shape::Optional(&Shape::Count);

    #[inline]
    fn at(field: &Field, cell: Cell) -> Self {
        field.nearest_source(cell)
    }
}

/// A layer by row and column, or with floors by floor, row and column. That of a sparse field is
/// one list, in the order of its cells.
pub(super) struct Grid<'a, T>(&'a Field, std::marker::PhantomData<T>);

impl<'a, T> Grid<'a, T> {
    pub fn of(field: &'a Field, is_wanted: bool) -> Option<Self> {
        is_wanted.then_some(Self(field, std::marker::PhantomData))
    }
}

impl<T: Layer> Value for Grid<'_, T> {
    const SHAPE: Shape = Shape::Either(&[
        Shape::List(&Shape::List(&T::SHAPE)),
        Shape::List(&Shape::List(&Shape::List(&T::SHAPE))),
        Shape::List(&T::SHAPE),
    ]);

    fn write<S: Serializer>(&self, context: &impl Context, to: S) -> Result<S::Ok, S::Error> {
        let (world, field) = (context.world(), self.0);
        if field.is_sparse() {
            return to.collect_seq(field.cells().map(|(cell, _)| T::at(field, cell)));
        }
        let (width, height) = (world.width() as i32, world.floor_height() as i32);
        let row = move |y| Lazy(move || (0..width).map(move |x| T::at(field, Cell::new(x, y))));
        let floor = move |top: i32| Lazy(move || (top..top + height).map(row));
        match world.floors().len() as i32 {
            0 => floor(0).serialize(to),
            count => to.collect_seq((0..count).map(|position| floor(position * (height + 1)))),
        }
    }
}

/// `[x, y, value]` for each cell of a field that has a value, and then its floor if there are floors.
pub(super) struct ValuedCells<'a>(pub &'a Field);

impl Value for ValuedCells<'_> {
    const SHAPE: Shape = Shape::List(&Shape::List(&Shape::Number));

    fn write<S: Serializer>(&self, context: &impl Context, to: S) -> Result<S::Ok, S::Error> {
        let mut list = to.serialize_seq(None)?;
        for (cell, value) in self.0.cells() {
            add_measured(&mut list, Point::new(context.world(), cell), value)?;
        }
        list.end()
    }
}

/// `[x, y, length]` for each run along a row of some cells in reading order, and then its floor if
/// there are floors.
pub(super) struct Runs<'a>(pub &'a [Cell]);

impl Value for Runs<'_> {
    const SHAPE: Shape = Shape::List(&Shape::List(&Shape::Whole));

    fn write<S: Serializer>(&self, context: &impl Context, to: S) -> Result<S::Ok, S::Error> {
        let mut list = to.serialize_seq(None)?;
        for run in self.0.chunk_by(|left, right| left.y == right.y && left.x + 1 == right.x) {
            add_measured(&mut list, Point::new(context.world(), run[0]), run.len())?;
        }
        list.end()
    }
}

fn add_measured<S: SerializeSeq>(
    list: &mut S,
    Point(cell, floor): Point,
    measure: impl Serialize,
) -> Result<(), S::Error> {
    match floor {
        None => list.serialize_element(&(cell.x, cell.y, measure)),
        Some(floor) => list.serialize_element(&(cell.x, cell.y, measure, floor)),
    }
}
