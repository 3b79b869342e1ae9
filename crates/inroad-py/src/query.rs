//! Queries and limits, from keyword arguments and back.

use std::time::Duration;

use inroad::{Cell, Limits, Place, Query, Question, World};
use numpy::{PyArray2, PyArrayMethods, PyUntypedArrayMethods};
use pyo3::IntoPyObjectExt;
use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;
use pyo3::types::{PyBytes, PyDict, PyMapping, PyString};

use crate::convert::{Amount, Argument, each_keyword, pair, unexpected};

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
            set_key(&mut query, argument, world)
        } else if LIMITS.contains(&argument.key) {
            set_limit(&mut limits, argument)
        } else {
            let known =
                Query::KEYS.iter().filter(|key| question.reads(key, &query)).copied().chain(LIMITS);
            Err(unexpected(argument.key, &known.collect::<Vec<_>>()))
        }
    })?;
    match given.into_iter().find(|key| !question.reads(key, &query)) {
        Some(key @ ("start" | "goal")) if question == Question::Field => {
            Err(PyTypeError::new_err(format!(
                "with direction=\"{}\", `field` does not read `{key}`: \
                 a field runs \"from\" `start` or \"to\" `goal`",
                query.direction
            )))
        }
        Some(key) => Err(PyTypeError::new_err(format!("`{question}` does not read `{key}`"))),
        None => Ok((query, limits)),
    }
}

fn set_limit(limits: &mut Limits, argument: Argument) -> PyResult<()> {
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
    match argument.key {
        "start" => query.start = place(argument, world)?,
        "goal" => query.goal = place(argument, world)?,
        "join" => query.join = place(argument, world)?,
        "via" => query.via = stops(argument, world)?,
        "within" => query.within = argument.number()?,
        "nearest" => query.nearest = argument.flag()?,
        "minimize" => query.minimize = argument.optional(Argument::named)?,
        "max_effort" => query.max_effort = argument.optional(Argument::count)?,
        "max_time" => query.max_time = argument.get::<Option<Amount>>("a number")?.map(Into::into),
        "holding" => query.holding = holding(argument)?.into_iter().collect(),
        "depart" => query.depart = argument.get("a whole number of 64 bits")?,
        "direction" => query.direction = argument.named()?,
        "flow" => query.flow = argument.flag()?,
        "cost_only" => query.cost_only = argument.flag()?,
        key => return Err(unexpected(key, Query::KEYS)),
    }
    Ok(())
}

fn holding(argument: Argument) -> PyResult<Vec<(String, u32)>> {
    const EXPECTED: &str = "a mapping from items to counts of 0 or more";
    let items = argument.value.cast::<PyMapping>().map_err(|_| argument.wrong_type(EXPECTED))?;
    Argument::new(argument.key, items.items()?.as_any()).get(EXPECTED)
}

/// A list of places. What can only be one place is one stop.
fn stops(argument: Argument, world: &World) -> PyResult<Vec<Place>> {
    match single(argument, world)? {
        Some(stop) => Ok(vec![stop]),
        None => list(argument, world, 0),
    }
}

pub fn place(argument: Argument, world: &World) -> PyResult<Place> {
    nested(argument, world, 0)
}

fn nested(argument: Argument, world: &World, depth: usize) -> PyResult<Place> {
    single(argument, world)?.map_or_else(|| list(argument, world, depth).map(Place::Any), Ok)
}

fn list(argument: Argument, world: &World, depth: usize) -> PyResult<Vec<Place>> {
    if depth == DEEPEST_LIST {
        return Err(argument.wrong_value(&format!("nested at most {DEEPEST_LIST} deep")));
    }
    let items = argument.value.try_iter().map_err(|_| argument.wrong_type(A_PLACE))?;
    let read = |item: PyResult<Bound<PyAny>>| match item? {
        // The whole list shows better than one number what is wrong with a cell.
        item if item.try_iter().is_err() => Err(argument.wrong_type(A_PLACE)),
        item => nested(Argument::new(argument.key, &item), world, depth + 1),
    };
    items.map(read).collect()
}

/// The place, unless it is a list.
fn single(argument: Argument, world: &World) -> PyResult<Option<Place>> {
    let value = argument.value;
    if let Ok(text) = value.cast::<PyString>() {
        Ok(Some(text.to_str()?.into()))
    } else if value.is_instance_of::<PyBytes>() {
        Err(argument.wrong_type(A_PLACE))
    } else if value.extract::<[i128; 2]>().is_ok() {
        Ok(Some(argument.cell()?.into()))
    } else if let Ok(mask) = value.cast::<PyArray2<bool>>() {
        let (given, shape) = (mask.shape(), [world.height(), world.width()]);
        if given != shape {
            let message =
                format!("`{}`: the mask's shape is {given:?}, the map's {shape:?}", argument.key);
            return Err(crate::error::Error::new_err(message));
        }
        let mask = mask.try_readonly()?;
        let set = mask.as_array().into_iter().zip(crate::array::reading_order(shape[1], shape[0]));
        Ok(Some(set.filter_map(|(&set, cell): (_, Cell)| set.then_some(cell)).collect()))
    } else {
        Ok(None)
    }
}

/// The keywords that make this query from the default one.
pub fn keywords<'py>(py: Python<'py>, query: &Query) -> PyResult<Bound<'py, PyDict>> {
    let (usual, keywords) = (Query::new(), PyDict::new(py));
    macro_rules! put {
        ($($key:ident => $value:expr,)*) => {$(
            if query.$key != usual.$key {
                let $key = &query.$key;
                keywords.set_item(stringify!($key), $value)?;
            }
        )*};
    }
    put! {
        start => written(py, start)?,
        goal => written(py, goal)?,
        via => written(py, &Place::Any(via.clone()))?,
        within => within,
        nearest => nearest,
        minimize => minimize.map(|objective| objective.name()),
        max_effort => max_effort,
        max_time => max_time.map(Amount::from),
        holding => holding,
        depart => depart,
        direction => direction.name(),
        flow => flow,
        join => written(py, join)?,
        cost_only => cost_only,
    }
    Ok(keywords)
}

fn written<'py>(py: Python<'py>, place: &Place) -> PyResult<Bound<'py, PyAny>> {
    match place {
        Place::Cell(cell) => pair(*cell).into_bound_py_any(py),
        Place::Symbol(symbol) => symbol.into_bound_py_any(py),
        Place::Named(name) => name.into_bound_py_any(py),
        Place::Any(places) => {
            let places: PyResult<Vec<_>> = places.iter().map(|place| written(py, place)).collect();
            places?.into_bound_py_any(py)
        }
        other => other.to_string().into_bound_py_any(py),
    }
}
