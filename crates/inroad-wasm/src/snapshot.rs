//! A world as bytes, which stand in for a long list of edits. They never leave the running program.

use inroad::{Cell, Query, Rules, World};
use inroad_io::{Georeference, Scenario};
use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::failure::Result;
use crate::host;
use crate::place::{reading_order, tabulate};

/// The cost of a blocked cell.
const BLOCKED: f64 = f64::INFINITY;

#[derive(Serialize, Deserialize)]
struct Snapshot {
    rules: Rules,
    width: usize,
    terrain_ids: Vec<u8>,
    /// The cells whose symbol is not their terrain's first.
    symbols: Vec<(Cell, char)>,
    times: Option<Vec<f64>>,
    places: Vec<(String, Vec<Cell>)>,
    floors: Vec<String>,
    query: Query,
    georeference: Option<String>,
}

pub fn send(scenario: &Scenario) -> Result<Value> {
    let world = &scenario.world;
    let unusual = |cell| {
        let symbol = world.symbol(cell)?;
        (!world.terrain(cell)?.symbols.starts_with(symbol)).then_some((cell, symbol))
    };
    let times = || tabulate(world, |cell| world.time(cell).unwrap_or(BLOCKED));
    // Only a world that was read has one, which keeps its code out of the smaller module.
    let georeference = scenario.georeference.as_ref().filter(|_| cfg!(feature = "files"));
    host::send(&postcard::to_allocvec(&Snapshot {
        rules: world.rules().clone(),
        width: world.width(),
        terrain_ids: world.terrain_ids().into(),
        symbols: reading_order(world).filter_map(unusual).collect(),
        times: world.has_cell_times().then(times).transpose()?,
        places: world.places().map(|(name, cells)| (name.into(), cells.into())).collect(),
        floors: world.floors().into(),
        query: scenario.query.clone(),
        georeference: georeference.map(Georeference::to_json),
    })?);
    Ok(Value::Null)
}

pub fn load(bytes: &[u8]) -> Result<Scenario> {
    let Snapshot { rules, width, terrain_ids, symbols, times, places, floors, query, georeference } =
        postcard::from_bytes(bytes)?;
    let mut world = World::from_terrain_ids(width, terrain_ids.len() / width, terrain_ids, rules)?;
    symbols.into_iter().try_for_each(|(cell, symbol)| world.set_symbol(cell, symbol))?;
    let times = reading_order(&world).zip(times.into_iter().flatten());
    for (cell, time) in times.filter(|&(_, time)| time != BLOCKED) {
        world.set_time(cell, time)?;
    }
    places.into_iter().try_for_each(|(name, cells)| world.set_place(name, cells))?;
    world.set_floors(floors)?;

    let mut scenario = Scenario::new(world, query);
    let georeference = georeference.filter(|_| cfg!(feature = "files"));
    scenario.georeference = georeference.and_then(|json| Georeference::from_json(&json));
    Ok(scenario)
}
