//! A world as bytes, which stand in for a long list of edits. They never leave the running program.

use inroad::{Cell, Query, Rules, World};
use inroad_io::{Georeference, Scenario};
use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::failure::Result;
use crate::host;
use crate::place::{reading_order, tabulate};

#[derive(Serialize, Deserialize)]
struct Snapshot {
    rules: Rules,
    width: usize,
    terrain_ids: Vec<u8>,
    /// The cells whose symbol is not their terrain's first.
    symbols: Vec<(Cell, char)>,
    /// Each with the id of the terrain that it holds for.
    own_times: Option<Vec<Option<(u8, f64)>>>,
    places: Vec<(String, Vec<Cell>)>,
    floors: Vec<(String, (usize, usize))>,
    query: Query,
    georeference: Option<String>,
}

pub fn send(scenario: &Scenario) -> Result<Value> {
    let world = &scenario.world;
    let unusual = |cell| {
        let symbol = world.symbol(cell)?;
        (!world.terrain(cell)?.symbols.starts_with(symbol)).then_some((cell, symbol))
    };
    let own_times = || tabulate(world, |cell| world.own_time(cell));
    // Only a world that was read has one, which keeps its code out of the smaller module.
    let georeference = scenario.georeference.as_ref().filter(|_| cfg!(feature = "files"));
    host::send(&postcard::to_allocvec(&Snapshot {
        rules: world.rules().clone(),
        width: world.width(),
        terrain_ids: world.terrain_ids().into(),
        symbols: reading_order(world).filter_map(unusual).collect(),
        own_times: world.has_cell_times().then(own_times).transpose()?,
        places: world.places().map(|(name, cells)| (name.into(), cells.into())).collect(),
        floors: world.floors().iter().cloned().zip(floor_sizes(world)).collect(),
        query: scenario.query.clone(),
        georeference: georeference.map(Georeference::to_json),
    })?);
    Ok(Value::Null)
}

pub fn load(bytes: &[u8]) -> Result<Scenario> {
    let Snapshot {
        rules,
        width,
        terrain_ids,
        symbols,
        own_times,
        places,
        floors,
        query,
        georeference,
    } = postcard::from_bytes(bytes)?;
    let mut world = World::from_terrain_ids(width, terrain_ids.len() / width, terrain_ids, rules)?;
    symbols.into_iter().try_for_each(|(cell, symbol)| world.set_symbol(cell, symbol))?;
    own_times.map_or(Ok(()), |times| world.set_own_times(times))?;
    places.into_iter().try_for_each(|(name, cells)| world.set_place(name, cells))?;
    world.set_sized_floors(floors)?;

    let mut scenario = Scenario::new(world, query);
    let georeference = georeference.filter(|_| cfg!(feature = "files"));
    scenario.georeference = georeference.and_then(|json| Georeference::from_json(&json));
    Ok(scenario)
}

pub fn floor_sizes(world: &World) -> impl Iterator<Item = (usize, usize)> {
    (0..world.floors().len()).filter_map(|floor| world.floor_size(floor))
}
