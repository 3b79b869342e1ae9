//! What one language alone can say: arrays as places, and JavaScript's names and numbers.

use std::mem::take;

use inroad::World;
use inroad::interface::{Cause, Data, Form, Key, Keys, Mismatch, Shape, Table};
use inroad_io::{Dialect, camel_case};

use crate::arrays::grid_shape;
use crate::{Array, Part, Values};

/// Rewrites the values of a request as a file would have them.
pub(crate) struct Adapter<'a> {
    pub dialect: Dialect,
    pub parts: &'a [Part],
    /// What gives an array its meaning.
    pub world: Option<&'a World>,
}

impl Adapter<'_> {
    pub fn adapt(&self, data: &mut Data, shape: Shape) -> Result<(), Mismatch> {
        if let Data::Part(position) = *data
            && let Some(Part::Bytes(bytes)) = self.parts.get(position)
        {
            *data = Data::Foreign(format!("b'{}'", bytes[..bytes.len().min(64)].escape_ascii()));
        }
        match (&mut *data, shape) {
            (&mut Data::Part(position), Shape::Place | Shape::List(_)) => {
                if let (Some(Part::Array(array)), Some(world)) =
                    (self.parts.get(position), self.world)
                {
                    *data = places_of(array, shape, world)?.unwrap_or(Data::Part(position));
                }
            }
            (_, Shape::Place | Shape::List(Shape::Place)) if self.dialect == Dialect::Python => {
                self.adapt_python_place(data)?;
            }
            (Data::Table(table), Shape::Record(keys)) if self.dialect == Dialect::JavaScript => {
                rename(table, keys)?;
            }
            _ if self.dialect != Dialect::Python => read_number_word(data, shape),
            _ => {}
        }
        Ok(())
    }

    /// Python marks a tuple of arrays as `$axes`, since `np.where` gives one. With few cells that is
    /// also the form of a tuple of other cells, so neither reading is safe.
    fn adapt_python_place(&self, data: &mut Data) -> Result<(), Mismatch> {
        const NO_INDEX: &str = "a place (pass an index of rows and columns as \
            np.column_stack(index[::-1]), and two cells as a list)";
        const NO_MASK: &str = "a place (a mask must be a NumPy array)";
        const NO_MAPPING: &str = "a place (a mapping's values would be lost: pass its keys)";
        let most_axes = self.world.map_or(2, |world| if world.floors().is_empty() { 2 } else { 3 });
        match data {
            Data::Table(table) if table.get("place").is_some() => {}
            Data::Table(table) => match table.remove("$axes") {
                Some(Data::List(axes)) if axes.len() > most_axes => *data = Data::List(axes),
                Some(axes) => return Err(Mismatch::wrong_type(NO_INDEX, axes)),
                None => return Err(Mismatch::wrong_type(NO_MAPPING, take(data))),
            },
            Data::Flag(_) => return Err(Mismatch::wrong_type(NO_MASK, take(data))),
            Data::Foreign(shown) if shown.starts_with('{') => {
                return Err(Mismatch::wrong_type(NO_MAPPING, take(data)));
            }
            _ => {}
        }
        Ok(())
    }
}

/// A request that came as JSON has words for the numbers that JSON lacks.
fn read_number_word(data: &mut Data, shape: Shape) {
    match (&mut *data, shape) {
        (Data::Text(word), Shape::Optional(Shape::Count)) if word == "Infinity" => {
            *data = Data::Null
        }
        (Data::Text(word), Shape::Number | Shape::Count | Shape::Whole)
            if ["Infinity", "-Infinity", "NaN"].contains(&word.as_str()) =>
        {
            *data = word.parse().map_or(Data::Null, Data::Real);
        }
        _ => {}
    }
}

/// Gives each option the name of its key. One that is `null` counts as not given.
fn rename(table: &mut Table, keys: &Keys) -> Result<(), Mismatch> {
    table.0.retain(|(_, value)| !matches!(value, Data::Null));
    for (name, _) in &mut table.0 {
        match keys.find(&|key| is_called(key, name, Dialect::JavaScript)) {
            Some(key) if key.name == name => {}
            Some(key) => *name = key.name.into(),
            None => return Err(Mismatch::new(Cause::UnknownKey(take(name), keys.names()))),
        }
    }
    Ok(())
}

/// What a program calls a key.
pub(crate) fn called(key: &Key, dialect: Dialect) -> String {
    match dialect {
        Dialect::JavaScript => camel_case(key.keyword).collect(),
        _ => key.keyword.into(),
    }
}

/// Whether a program calls a key by this name.
pub(crate) fn is_called(key: &Key, name: &str, dialect: Dialect) -> bool {
    match dialect {
        Dialect::JavaScript => camel_case(key.keyword).eq(name.chars()),
        _ => key.keyword == name,
    }
}

/// Names the keys of a value as a program does, and gives those that were left out their defaults
/// if `is_whole`. Records that have names become a list, since their order counts.
pub(crate) fn spell_out(data: Data, shape: Shape, dialect: Dialect, is_whole: bool) -> Data {
    let inner = |data, shape| spell_out(data, shape, dialect, is_whole);
    match (data, shape.if_given()) {
        (Data::Table(mut table), Shape::Record(keys)) => {
            // An inline record that is left out, such as a schedule, has no defaults either.
            let is_absent = |inner: &&Keys| table.names().all(|name| inner.get(name).is_none());
            let absent =
                Vec::from_iter(keys.fields.iter().filter_map(Key::inner_keys).filter(is_absent));
            let entry = |(key, default): (&Key, Data)| {
                let is_absent = absent.iter().any(|inner| inner.get(key.name).is_some());
                let has_default = is_whole && !key.is_required && key.usual.is_none() && !is_absent;
                let is_given = |value: &Data| *value != Data::Null;
                let value = table.remove(key.name).or(has_default.then_some(default));
                Some((called(key, dialect), inner(value.filter(is_given)?, key.shape)))
            };
            Data::Table(keys.all().into_iter().filter_map(entry).collect())
        }
        (Data::Table(named), Shape::ByName(keys)) => {
            Data::list(named.0.into_iter().map(|(name, record)| {
                let mut table = Table::read(record).unwrap_or_default();
                table.push("name", name);
                inner(table.into(), Shape::Record(keys))
            }))
        }
        (Data::List(items), Shape::List(item)) => {
            Data::list(items.into_iter().map(|data| inner(data, *item)))
        }
        (data, _) => data,
    }
}

/// What an array means where a place or a list is expected, if it means anything there.
fn places_of(array: &Array, shape: Shape, world: &World) -> Result<Option<Data>, Mismatch> {
    Ok(match (&array.values, shape) {
        (Values::Cells(flat), Shape::Place | Shape::List(Shape::Place)) => {
            let each = grid_shape(world).len();
            if flat.len() % each != 0 {
                let count = flat.len();
                return Err(Mismatch::invalid(format!(
                    "it has {count} numbers, and each cell takes {each}"
                )));
            }
            let cell = |numbers: &[i32]| match *numbers {
                [x, y] => Data::Pair(x, y),
                _ => Data::list(numbers.iter().map(Form::write)),
            };
            Some(Data::list(flat.chunks(each).map(cell)))
        }
        (Values::Bytes(mask), Shape::Place | Shape::List(Shape::Place)) => {
            let cells = marked(array, mask, world, |&flag| flag != 0)?.map(|(cell, _)| cell);
            // A mask is one place, even where a list is several.
            let place = Data::list(cells);
            Some(if matches!(shape, Shape::Place) { place } else { Data::list([place]) })
        }
        (Values::Numbers(values), Shape::List(Shape::Record(keys))) => {
            // A penalty of zero is none, but a source may well start there.
            let is_optional = keys.fields.iter().all(|key| key.is_required);
            let counts = |&value: &f64| value.is_finite() && !(is_optional && value == 0.0);
            let entry = |(cell, &value)| Data::list([cell, Data::Real(value)]);
            let entries: Vec<_> = marked(array, values, world, counts)?.map(entry).collect();
            if entries.is_empty() && !is_optional {
                return Err(Mismatch::invalid("it must be finite somewhere"));
            }
            Some(Data::List(entries))
        }
        _ => None,
    })
}

/// Each cell whose value passes a test, in an array that has one for each cell.
fn marked<'a, T>(
    array: &Array,
    values: &'a [T],
    world: &'a World,
    test: impl Fn(&T) -> bool,
) -> Result<impl Iterator<Item = (Data, &'a T)>, Mismatch> {
    let (given, shape) = (&array.shape, grid_shape(world));
    if *given != shape && *given != [shape.iter().product::<usize>()] {
        return Err(Mismatch::invalid(format!(
            "the array's shape is {given:?}, the map's {shape:?}"
        )));
    }
    let (width, height) = (world.width(), world.floor_height());
    let passing = values.iter().enumerate().filter(move |(_, value)| test(value));
    Ok(passing.filter_map(move |(index, value)| {
        let (x, y, floor) = (index % width, index / width % height, index / width / height);
        if world.floors().is_empty() {
            return Some((Data::Pair(x as i32, y as i32), value));
        }
        // An array also covers the padding of a smaller floor, which has no cells.
        let (own_width, own_height) = world.floor_size(floor)?;
        (x < own_width && y < own_height).then(|| (Data::list([x, y, floor]), value))
    }))
}
