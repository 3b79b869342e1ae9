//! The state of a world.

use std::collections::BTreeMap;

use inroad::{Query, World};
use inroad_io::Georeference;
use pyo3::prelude::*;
use pyo3::types::PyDict;

use super::{pack, unpack, unversioned, versioned};
use crate::array::reading_order;
use crate::convert::{Pair, cells, each_keyword, pairs};
use crate::error::OrRaise;
use crate::rules::Keywords;
use crate::{query, rules};

/// The cost of a blocked cell.
const BLOCKED: f64 = f64::INFINITY;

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
    query: Bound<'py, PyDict>,
}

pub fn dump<'py>(py: Python<'py>, world: &World, query: &Query) -> PyResult<Bound<'py, PyAny>> {
    let (width, height) = (world.width(), world.height());
    let times = reading_order(width, height).map(|cell| world.time(cell).unwrap_or(BLOCKED));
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
        query: query::keywords(py, world, query)?,
    };
    versioned(py, state)
}

pub fn load(state: &Bound<'_, PyAny>) -> PyResult<(World, Query)> {
    let state: State = unversioned(state)?.extract()?;
    let (rules, keywords) = (rules::new(&state.rules)?, state.query.clone());
    let world = assemble(state, rules).or_raise()?;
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

fn assemble(state: State, rules: inroad::Rules) -> Result<World, inroad::Error> {
    let State { width, height, terrain_ids, symbols, times, places, floors, .. } = state;
    let mut world = World::from_terrain_ids(width, height, terrain_ids, rules.clone())?;
    let times = times.as_deref().map(|times| unpack(times).map(f64::from_bits));
    // A world of costs is made as it first was, which is faster and lets the same engines apply.
    let of_costs =
        times.clone().and_then(|times| World::from_costs(width, height, times, rules).ok());
    if let Some(of_costs) = of_costs {
        let terrains = std::mem::replace(&mut world, of_costs);
        copy_terrains(&terrains, &mut world)?;
    }
    for (symbol, marked) in symbols {
        marked.into_iter().try_for_each(|cell| world.set_symbol(cell, symbol))?;
    }
    for (cell, time) in reading_order(width, height).zip(times.into_iter().flatten()) {
        if time != BLOCKED && (!world.has_cell_times() || world.time(cell) != Some(time)) {
            world.set_time(cell, time)?;
        }
    }
    places.into_iter().try_for_each(|(name, place)| world.set_place(name, cells(place)))?;
    world.set_floors(floors).map(|()| world)
}

fn copy_terrains(from: &World, to: &mut World) -> Result<(), inroad::Error> {
    let all = reading_order(from.width(), from.height()).zip(from.terrain_ids()).enumerate();
    for (index, (cell, &id)) in all {
        if to.terrain_ids()[index] != id {
            to.set_terrain(cell, &from.rules().terrains()[usize::from(id)].name)?;
        }
    }
    Ok(())
}
