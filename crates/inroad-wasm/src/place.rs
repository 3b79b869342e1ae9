//! Places and cells, from JSON and back.

use inroad::{Cell, Place, World};
use inroad_io::given_place::{floorless, needs_floor};
use serde_json::{Value, json};

use crate::failure::{Failure, Result};
use crate::host;
use crate::input::Input;

pub fn read(input: Input) -> Result<Place> {
    const A_PLACE: &str = "a place: [x, y], a symbol, a name, or an array of these";
    if let Value::String(text) = input.value {
        return Ok(text.as_str().into());
    }
    if input.value.get("place").is_some() {
        let input = input.only(&["place", "floor"])?;
        return Ok(read(input.get("place"))?.on_floor(input.get("floor").name()?));
    }
    match (is_cell(input), input.items().as_deref()) {
        (true, Some(&[x, y])) => cell(x, y, None),
        (true, Some(&[x, y, floor])) => cell(x, y, Some(floor)),
        (false, Some(_)) => input.list(read).map(Place::Any),
        _ => Err(input.expected(A_PLACE)),
    }
}

/// A place of a world, in which each cell must name its floor if there are several.
pub fn read_in(input: Input, world: &World) -> Result<Place> {
    let place = read(input)?;
    floorless(world, &place).map_or(Ok(place), |cell| Err(floor_needed(input, world, cell)))
}

pub fn floor_needed(input: Input, world: &World, cell: Cell) -> Failure {
    let cause = needs_floor(world, cell);
    Failure::value(format_args!("`{}`: {cause}: give it as [x, y, floor]", input.key))
}

/// Whether it is an array that is meant as one cell.
pub fn is_cell(input: Input) -> bool {
    input.value[0].is_number()
}

fn cell(x: Input, y: Input, floor: Option<Input>) -> Result<Place> {
    let place = Place::Cell(Cell::new(x.whole()?, y.whole()?));
    Ok(match floor {
        Some(floor) => place.on_floor(floor.name()?),
        None => place,
    })
}

pub fn write(place: &Place) -> Value {
    match place {
        Place::Cell(cell) => json!([cell.x, cell.y]),
        Place::Symbol(symbol) => symbol.to_string().into(),
        Place::Named(name) => name.as_str().into(),
        Place::Any(places) => places.iter().map(write).collect(),
        Place::OnFloor(place, floor) => match **place {
            Place::Cell(cell) => json!([cell.x, cell.y, floor]),
            _ => json!({ "place": write(place), "floor": floor }),
        },
        other => other.to_string().into(),
    }
}

/// A cell's x and y, and then its floor if the world has floors.
fn coordinates(world: &World, cell: Cell) -> impl Iterator<Item = i32> {
    let (floor, cell, count) = match world.floors() {
        [] => (0, cell, 2),
        _ => {
            let (floor, cell) = world.locate(cell);
            (floor as i32, cell, 3)
        }
    };
    [cell.x, cell.y, floor].into_iter().take(count)
}

pub fn write_cell(world: &World, cell: Cell) -> Value {
    coordinates(world, cell).collect()
}

/// Replies with the coordinates of some cells, one cell after another.
pub fn send_cells(world: &World, cells: impl Iterator<Item = Cell>) {
    let mut flat = Vec::new();
    cells.for_each(|cell| flat.extend(coordinates(world, cell)));
    host::send(&flat);
}

/// Replies with a value for each cell of the map, less the rows that lie between its floors.
pub fn send_grid<T: Copy>(world: &World, mut values: Vec<T>) {
    let (area, floors) = (world.floor_height() * world.width(), world.floors().len().max(1));
    for floor in 1..floors {
        let first = floor * (area + world.width());
        values.copy_within(first..first + area, floor * area);
    }
    host::send(&values[..floors * area]);
}

/// A value for each cell of the map, in reading order.
pub fn tabulate<T: Copy + Default>(world: &World, value: impl Fn(Cell) -> T) -> Result<Vec<T>> {
    let mut values = host::filled(world.terrain_ids().len(), T::default())?;
    values.iter_mut().zip(reading_order(world)).for_each(|(slot, cell)| *slot = value(cell));
    Ok(values)
}

pub fn reading_order(world: &World) -> impl Iterator<Item = Cell> + use<> {
    let (width, height) = (world.width() as i32, world.height() as i32);
    (0..height).flat_map(move |y| (0..width).map(move |x| Cell::new(x, y)))
}
