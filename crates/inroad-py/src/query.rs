//! Queries and limits, from keyword arguments and back.

use std::collections::BTreeMap;
use std::time::Duration;

use inroad::query_keys::{Key, Value, ValueMut};
use inroad::{
    Answer, Cell, Direction, Limits, Place, Plan, Query, Question, Route, Sources, Status, World,
};
use inroad_io::answer::{Claim, Report, blocked_goal};
use inroad_io::given_place::{floorless, floorless_in, needs_floor};
use inroad_io::items::misspelt_holding;
use numpy::{PyArrayDyn, PyArrayMethods, PyUntypedArray, PyUntypedArrayMethods};
use pyo3::IntoPyObjectExt;
use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;
use pyo3::types::{PyBytes, PyDict, PyMapping, PyString, PyTuple};

use crate::array::reading_order;
use crate::convert::{Amount, Argument, each_keyword, pair, unexpected};
use crate::error::OrRaise;
use crate::error::warn;

const LIMITS: [&str; 3] = ["timeout", "work", "memory"];
const A_PLACE: &str = "a cell (x, y), a symbol, a name, a boolean mask, or a list of these";
/// The library's own limit. It also ends the descent into a list that holds itself.
const DEEPEST_LIST: usize = 64;

/// Overrides `query` by some keywords, each of which the question must read.
pub fn read(
    question: Question,
    world: &World,
    mut query: Query,
    keywords: &Bound<'_, PyDict>,
) -> PyResult<(Query, Limits)> {
    let mut limits = Limits::new();
    let mut given = Vec::new();
    each_keyword(keywords, |argument| {
        if let Some(&key) = Query::KEYS.iter().find(|&&key| key == argument.key) {
            given.push(key);
            set_key(&mut query, argument, world)?;
            let cell = Key::named(key).and_then(|key| floorless_in(world, (key.get)(&query)));
            cell.map_or(Ok(()), |cell| Err(floor_needed(key, world, cell)))
        } else if LIMITS.contains(&argument.key) {
            set_limit(&mut limits, argument)
        } else {
            let known =
                Query::KEYS.iter().filter(|key| question.reads(key, &query)).copied().chain(LIMITS);
            Err(unexpected(argument.key, &known.collect::<Vec<_>>()))
        }
    })?;
    match given.into_iter().find(|key| !question.reads(key, &query)) {
        Some(key @ ("start" | "goal"))
            if question.reads("source", &query) && !query.source.is_empty() =>
        {
            Err(PyTypeError::new_err(format!(
                "`field` does not read `{key}` beside places with starting values"
            )))
        }
        Some(key @ ("start" | "goal")) if question == Question::Field => {
            Err(PyTypeError::new_err(format!(
                "with direction=\"{}\", `field` does not read `{key}`: \
                 a field runs \"from\" `start` or \"to\" `goal`",
                query.direction
            )))
        }
        Some(key) => Err(PyTypeError::new_err(format!("`{question}` does not read `{key}`"))),
        None => {
            warn(keywords.py(), misspelt_holding(world.rules(), &query))?;
            let note = (question == Question::Field).then(|| blocked_goal(world, &query));
            warn(keywords.py(), note.flatten().into_iter().collect())?;
            Ok((query, limits))
        }
    }
}

/// The keywords that each question may take, which the package's annotations must match.
#[pyfunction]
pub fn question_keywords() -> BTreeMap<&'static str, Vec<&'static str>> {
    let of = |question: Question| {
        let reads = |key, &direction| question.reads(key, &Query::new().direction(direction));
        let may_read = |&key: &&'static str| Direction::ALL.iter().any(|way| reads(key, way));
        (question.name(), Query::KEYS.iter().copied().filter(may_read).chain(LIMITS).collect())
    };
    Question::ALL.iter().copied().map(of).collect()
}

pub fn set_limit(limits: &mut Limits, argument: Argument) -> PyResult<()> {
    let before = limits.clone();
    *limits = match argument.key {
        _ if argument.value.is_none() => before,
        "work" => before.work(argument.count()?),
        "memory" => before.memory(argument.count()?),
        _ => match argument.number()? {
            seconds @ 0.0.. => {
                before.timeout(Duration::try_from_secs_f64(seconds).unwrap_or(Duration::MAX))
            }
            _ => return Err(argument.wrong_value("a number of seconds, 0 or more")),
        },
    };
    Ok(())
}

pub fn set_key(query: &mut Query, argument: Argument, world: &World) -> PyResult<()> {
    let key = Key::named(argument.key).ok_or_else(|| unexpected(argument.key, Query::KEYS))?;
    match (key.get_mut)(query) {
        ValueMut::Place(value) => *value = place(argument, Some(world))?,
        ValueMut::OptionalPlace(value) => {
            *value = argument.optional(|it| place(it, Some(world)))?
        }
        ValueMut::Stops(value) => *value = stops(argument, world)?,
        ValueMut::Sources(value) => *value = sources(argument, world)?,
        ValueMut::Distance(value) => *value = argument.number()?,
        ValueMut::Switch(value) => *value = argument.flag()?,
        ValueMut::Objective(value) => *value = argument.optional(Argument::named)?,
        ValueMut::Effort(value) => *value = argument.optional(Argument::count)?,
        ValueMut::Time(value) => {
            *value = argument.get::<Option<Amount>>("a number")?.map(Into::into)
        }
        ValueMut::Items(value) => *value = holding(argument)?.into_iter().collect(),
        ValueMut::Tick(value) => *value = argument.get("a whole number of 64 bits")?,
        ValueMut::Direction(value) => *value = argument.named()?,
        ValueMut::Plan(value) => *value = argument.optional(|it| read_plan(it, world))?,
    }
    Ok(())
}

/// The package has made any form of a plan into JSON.
fn read_plan(argument: Argument, world: &World) -> PyResult<Plan> {
    let claim = Claim::read_bytes(argument.key, argument.text()?.as_bytes()).or_raise()?;
    claim
        .plan(world)
        .map_err(|error| crate::error::Error::new_err(format!("`{}`: {error}", argument.key)))
}

fn written_plan(world: &World, plan: &Plan) -> PyResult<String> {
    let (mut route, mut json) = (Route::new(Status::Feasible), Vec::new());
    route.plan = Some(plan.clone());
    Report::new(world, &Query::new(), &Answer::Route(route)).write_json(&mut json)?;
    Ok(String::from_utf8(json)?)
}

fn holding(argument: Argument) -> PyResult<Vec<(String, u32)>> {
    const EXPECTED: &str = "a mapping from items to counts of 0 or more";
    let items = argument.value.cast::<PyMapping>().map_err(|_| argument.wrong_type(EXPECTED))?;
    Argument::new(argument.key, items.items()?.as_any()).get(EXPECTED)
}

/// A mapping from places to starting values, a list of such pairs, or an array of the map's shape.
fn sources(argument: Argument, world: &World) -> PyResult<Sources> {
    const EXPECTED: &str = "a mapping from places to numbers, or an array of floats like the map";
    if let Ok(array) = argument.value.cast::<PyArrayDyn<f64>>() {
        let shape = shape_of(world);
        if array.shape() != shape {
            return Err(argument.wrong_value(&format!("of the map's shape, {shape:?}")));
        }
        let values = array.try_readonly()?;
        let (width, height) = (world.width(), world.floor_height());
        let cells = (0..world.floors().len().max(1))
            .flat_map(|floor| reading_order(width, height).map(move |cell| (floor, cell)));
        let source = |((floor, cell), &value): ((usize, Cell), &f64)| {
            let place = Place::from(cell);
            (value.is_finite() && exists(world, floor, cell)).then(|| match world.floors() {
                [] => (place, value),
                _ => (place.on_floor(floor), value),
            })
        };
        let finite: Sources = cells.zip(values.as_array()).filter_map(source).collect();
        return if finite.is_empty() {
            Err(argument.wrong_value("finite somewhere"))
        } else {
            Ok(finite)
        };
    }
    let pairs = match argument.value.cast::<PyMapping>() {
        Ok(mapping) if mapping.is_empty()? => {
            return Err(argument.wrong_value("a mapping of one place or more"));
        }
        Ok(mapping) => mapping.items()?.into_any(),
        Err(_) => argument.value.clone(),
    };
    let pairs: Vec<(Bound<PyAny>, f64)> =
        pairs.extract().map_err(|_| argument.wrong_type(EXPECTED))?;
    pairs
        .iter()
        .map(|(at, value)| Ok((place(Argument::new(argument.key, at), Some(world))?, *value)))
        .collect()
}

/// A list of places. What can only be one place is one stop.
fn stops(argument: Argument, world: &World) -> PyResult<Vec<Place>> {
    match single(argument, Some(world))? {
        Some(stop) => Ok(vec![stop]),
        None => list(argument, Some(world), 0),
    }
}

/// A place that fits a world: each mask has its shape, and each cell names its floor.
pub fn place_in(argument: Argument, world: &World) -> PyResult<Place> {
    let place = place(argument, Some(world))?;
    floorless(world, &place).map_or(Ok(place), |cell| Err(floor_needed(argument.key, world, cell)))
}

pub fn floor_needed(key: &str, world: &World, cell: Cell) -> PyErr {
    let cause = needs_floor(world, cell);
    crate::error::Error::new_err(format!("`{key}`: {cause}: give it as (x, y, floor)"))
}

/// With a world, a mask must have its shape.
pub fn place(argument: Argument, world: Option<&World>) -> PyResult<Place> {
    nested(argument, world, 0)
}

fn nested(argument: Argument, world: Option<&World>, depth: usize) -> PyResult<Place> {
    if let (Ok(floor), Ok(place)) =
        (argument.value.getattr("floor"), argument.value.getattr("place"))
        && depth < DEEPEST_LIST
    {
        return Ok(nested(Argument::new(argument.key, &place), world, depth + 1)?.on_floor(floor));
    }
    single(argument, world)?.map_or_else(|| list(argument, world, depth).map(Place::Any), Ok)
}

fn list(argument: Argument, world: Option<&World>, depth: usize) -> PyResult<Vec<Place>> {
    if depth == DEEPEST_LIST {
        return Err(argument.wrong_value(&format!("nested at most {DEEPEST_LIST} deep")));
    }
    let items = argument.value.try_iter().map_err(|_| argument.wrong_type(A_PLACE))?;
    let read = |item: PyResult<Bound<PyAny>>| match item? {
        // The whole list shows better than one number what is wrong with a cell.
        item if item.try_iter().is_err() && !item.hasattr("place")? => {
            Err(argument.wrong_type(A_PLACE))
        }
        item => nested(Argument::new(argument.key, &item), world, depth + 1),
    };
    items.map(read).collect()
}

/// The place, unless it is a list.
fn single(argument: Argument, world: Option<&World>) -> PyResult<Option<Place>> {
    let value = argument.value;
    if let Ok(text) = value.cast::<PyString>() {
        Ok(Some(text.to_str()?.into()))
    } else if value.is_instance_of::<PyBytes>() {
        Err(argument.wrong_type(A_PLACE))
    } else if value.cast::<PyMapping>().is_ok() {
        Err(argument.wrong_type("a place (a mapping's values would be lost: pass its keys)"))
    } else if is_index(value, world) {
        Err(argument.wrong_type(
            "a place (pass an index of rows and columns as np.column_stack(index[::-1]), and two \
             cells as a list)",
        ))
    } else if value.extract::<[i128; 2]>().is_ok() {
        Ok(Some(argument.cell()?.into()))
    } else if let Some(place) = cell_on_floor(value) {
        Ok(Some(place))
    } else if value.cast::<PyArrayDyn<bool>>().is_ok_and(|mask| (2..=3).contains(&mask.ndim())) {
        cells_of_mask(argument, world).map(Some)
    } else {
        Ok(None)
    }
}

/// Whether it has the form that `np.where` returns. With few cells, that is also the form of a
/// tuple of other cells, so neither reading is safe.
fn is_index(value: &Bound<'_, PyAny>, world: Option<&World>) -> bool {
    let counts = 2..=world.map_or(2, |world| shape_of(world).len());
    let is_axis = |axis: Bound<PyAny>| axis.cast::<PyUntypedArray>().is_ok_and(|it| it.ndim() == 1);
    value
        .cast::<PyTuple>()
        .is_ok_and(|axes| counts.contains(&axes.len()) && axes.iter().all(is_axis))
}

/// The place of `(x, y, floor)`, where the floor is a position or a name.
pub fn cell_on_floor(value: &Bound<'_, PyAny>) -> Option<Place> {
    let [x, y, floor] = value.extract::<[Bound<PyAny>; 3]>().ok()?;
    let floor =
        floor.extract::<u32>().map(|it| it.to_string()).or_else(|_| floor.extract()).ok()?;
    let is_mask = value.extract::<[bool; 3]>().is_ok();
    (!is_mask)
        .then_some(Place::from(Cell::new(x.extract().ok()?, y.extract().ok()?)).on_floor(floor))
}

/// That of an array with a value for each cell.
fn shape_of(world: &World) -> Vec<usize> {
    let floors = Some(world.floors().len()).filter(|&count| count > 0);
    floors.into_iter().chain([world.floor_height(), world.width()]).collect()
}

/// An array also covers the padding of a smaller floor, which has no cells.
fn exists(world: &World, floor: usize, cell: Cell) -> bool {
    world
        .floor_size(floor)
        .is_some_and(|(width, height)| (cell.x as usize) < width && (cell.y as usize) < height)
}

fn cells_of_mask(argument: Argument, world: Option<&World>) -> PyResult<Place> {
    // A cell that a masked array hides is not set, whatever lies under its mask.
    let filled = argument.value.py().import("numpy.ma")?.getattr("filled")?;
    let mask = filled.call1((argument.value, false))?.cast_into::<PyArrayDyn<bool>>()?;
    let given = mask.shape();
    if let Some(world) = world {
        let shape = shape_of(world);
        if given != shape {
            let message =
                format!("`{}`: the mask's shape is {given:?}, the map's {shape:?}", argument.key);
            return Err(crate::error::Error::new_err(message));
        }
    }
    let (mask, axes) = (mask.try_readonly()?, given.len());
    let (view, (height, width)) = (mask.as_array(), (given[axes - 2], given[axes - 1]));
    let mut flags = view.iter();
    let exists = |floor, cell| world.is_none_or(|world| exists(world, floor, cell));
    let mut of_floor = |floor| -> Place {
        let cells = reading_order(width, height).zip(flags.by_ref());
        cells.filter_map(|(cell, &set)| (set && exists(floor, cell)).then_some(cell)).collect()
    };
    Ok(if axes == 2 {
        of_floor(0)
    } else {
        (0..given[0]).map(|floor| of_floor(floor).on_floor(floor)).collect()
    })
}

/// The keywords that make this query from the default one.
pub fn keywords<'py>(
    py: Python<'py>,
    world: &World,
    query: &Query,
) -> PyResult<Bound<'py, PyDict>> {
    let keywords = PyDict::new(py);
    for (key, value) in Key::set_in(query) {
        let value = match value {
            Value::Place(place) => written(py, place),
            Value::OptionalPlace(place) => {
                place.as_ref().map(|it| written(py, it)).transpose()?.into_bound_py_any(py)
            }
            Value::Stops(stops) => written(py, &Place::Any(stops.clone())),
            Value::Sources(sources) => {
                let pairs = sources.iter().map(|(place, value)| Ok((written(py, place)?, value)));
                pairs.collect::<PyResult<Vec<_>>>()?.into_bound_py_any(py)
            }
            Value::Distance(distance) => distance.into_bound_py_any(py),
            Value::Switch(on) => on.into_bound_py_any(py),
            Value::Objective(objective) => objective.map(|it| it.name()).into_bound_py_any(py),
            Value::Effort(effort) => effort.into_bound_py_any(py),
            Value::Time(time) => time.map(Amount::from).into_bound_py_any(py),
            Value::Items(counts) => counts.into_bound_py_any(py),
            Value::Tick(tick) => tick.into_bound_py_any(py),
            Value::Direction(direction) => direction.name().into_bound_py_any(py),
            Value::Plan(plan) => {
                plan.as_ref().map(|it| written_plan(world, it)).transpose()?.into_bound_py_any(py)
            }
        };
        keywords.set_item(key.name, value?)?;
    }
    Ok(keywords)
}

pub fn written<'py>(py: Python<'py>, place: &Place) -> PyResult<Bound<'py, PyAny>> {
    match place {
        Place::Cell(cell) => pair(*cell).into_bound_py_any(py),
        Place::Symbol(symbol) => symbol.into_bound_py_any(py),
        Place::Named(name) => name.into_bound_py_any(py),
        Place::Any(places) => {
            let places: PyResult<Vec<_>> = places.iter().map(|place| written(py, place)).collect();
            places?.into_bound_py_any(py)
        }
        Place::OnFloor(place, floor) => match **place {
            Place::Cell(cell) => (cell.x, cell.y, floor).into_bound_py_any(py),
            _ => py.import("inroad")?.getattr("OnFloor")?.call1((floor, written(py, place)?)),
        },
        other => other.to_string().into_bound_py_any(py),
    }
}
