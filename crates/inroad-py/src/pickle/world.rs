//! The state of a world.

use std::collections::BTreeMap;

use inroad::{Query, World};
use inroad_io::{Disk, Georeference};
use pyo3::prelude::*;
use pyo3::types::PyDict;

use super::own_times::{OwnTimes, present_time};
use super::{pack, unpack, unversioned, versioned};
use crate::array::reading_order;
use crate::convert::{Pair, cells, each_keyword, pairs};
use crate::error::OrRaise;
use crate::rules::Keywords;
use crate::{query, rules};

#[derive(IntoPyObject, FromPyObject)]
#[pyo3(from_item_all)]
struct State<'py> {
    rules: Bound<'py, PyDict>,
    width: usize,
    height: usize,
    terrain_ids: Vec<u8>,
    /// The cells whose symbol is not their terrain's first.
    symbols: BTreeMap<char, Vec<Pair>>,
    times: Option<Vec<u8>>,
    places: BTreeMap<String, Vec<Pair>>,
    #[pyo3(default)]
    floors: Vec<String>,
    /// Without them, a floor ends where only `void` is left.
    #[pyo3(default)]
    floor_sizes: Vec<(usize, usize)>,
    query: Bound<'py, PyDict>,
}

pub fn dump<'py>(py: Python<'py>, world: &World, query: &Query) -> PyResult<Bound<'py, PyAny>> {
    let (width, height) = (world.width(), world.height());
    let times = reading_order(width, height).map(|cell| present_time(world, cell));
    let unusual = world.rules().terrains().iter().flat_map(|it| it.symbols.chars().skip(1));
    let symbols = unusual.filter_map(|symbol| {
        let mut cells = world.cells_of(&symbol.into()).ok()?;
        cells.retain(|&cell| world.symbol(cell) == Some(symbol));
        Some((symbol, pairs(&cells)))
    });
    let state = State {
        rules: Keywords::brief(world.rules()).into_pyobject(py)?,
        width,
        height,
        terrain_ids: world.terrain_ids().into(),
        symbols: symbols.collect(),
        times: world.has_cell_times().then(|| pack(times.map(f64::to_bits))),
        places: world.places().map(|(name, cells)| (name.into(), pairs(cells))).collect(),
        floors: world.floors().into(),
        floor_sizes: (0..world.floors().len())
            .filter_map(|floor| world.floor_size(floor))
            .collect(),
        query: query::keywords(py, world, query)?,
    };
    versioned(py, state)
}

pub fn load(state: &Bound<'_, PyAny>) -> PyResult<(World, Query)> {
    let own_times = unversioned(state)?.call_method1("get", ("own_times",))?.extract()?;
    let state: State = unversioned(state)?.extract()?;
    let (rules, keywords) = (rules::new(&state.rules, &Disk)?, state.query.clone());
    let world = assemble(state, own_times, rules).or_raise()?;
    let mut query = Query::new();
    each_keyword(&keywords, |argument| query::set_key(&mut query, argument, &world))?;
    Ok((world, query))
}

/// Adds to a state what the map's editor calls cell (0, 0), if that is another cell.
pub fn with_offset(state: Bound<'_, PyAny>, offset: Pair) -> PyResult<Bound<'_, PyAny>> {
    if offset != (0, 0) {
        unversioned(&state)?.set_item("offset", offset)?;
    }
    Ok(state)
}

pub fn load_offset(state: &Bound<'_, PyAny>) -> PyResult<Pair> {
    unversioned(state)?.call_method1("get", ("offset", (0, 0)))?.extract()
}

/// Adds to a state what only later edits of the world can show.
pub fn with_own_times<'py>(state: Bound<'py, PyAny>, world: &World) -> PyResult<Bound<'py, PyAny>> {
    if world.has_cell_times() {
        unversioned(&state)?.set_item("own_times", OwnTimes::of(world))?;
    }
    Ok(state)
}

pub fn with_georeference<'py>(
    state: Bound<'py, PyAny>,
    georeference: Option<&Georeference>,
) -> PyResult<Bound<'py, PyAny>> {
    if let Some(georeference) = georeference {
        unversioned(&state)?.set_item("georeference", georeference.to_json())?;
    }
    Ok(state)
}

pub fn load_georeference(state: &Bound<'_, PyAny>) -> PyResult<Option<Georeference>> {
    let text: Option<String> =
        unversioned(state)?.call_method1("get", ("georeference",))?.extract()?;
    text.map(|text| Georeference::from_json(&text).ok_or_else(|| super::unknown(text))).transpose()
}

fn assemble(
    state: State,
    own_times: Option<OwnTimes>,
    rules: inroad::Rules,
) -> Result<World, inroad::Error> {
    let State { width, height, terrain_ids, symbols, times, places, floors, floor_sizes, .. } =
        state;
    let mut world = World::from_terrain_ids(width, height, terrain_ids, rules)?;
    for (symbol, marked) in symbols {
        marked.into_iter().try_for_each(|cell| world.set_symbol(cell, symbol))?;
    }
    if let Some(times) = times {
        let times = unpack(&times).map(f64::from_bits);
        let own_times = own_times.unwrap_or_else(|| OwnTimes::inferred(&world, times.clone()));
        own_times.restore(&mut world, times)?;
    }
    // An old pickle may have a place of this name, which no question could refer to.
    for (name, place) in places.into_iter().filter(|(name, _)| name != "outside") {
        world.set_place(name, cells(place))?;
    }
    if floor_sizes.is_empty() {
        world.set_floors(floors)?;
    } else {
        world.set_sized_floors(floors.into_iter().zip(floor_sizes))?;
    }
    Ok(world)
}
