//! What a world tells of itself.

use inroad::interface::{Data, Form, Record, RuleSet, Table};
use inroad::{Answer as Found, Cell, Query, Route, Status, Terrain};
use inroad_io::answer::Report;
use inroad_io::items::misspelt;

use crate::answer::coordinates_of;
use crate::arrays::reading_order;
use crate::values::spell_out;
use crate::{Array, Request, Result, Values, World};

/// The reply to a request, if its operation is one that only looks.
pub fn look(operation: &str, request: &mut Request, world: &World) -> Result<Option<Data>> {
    let (map, dialect) = (world.snapshot(), request.dialect());
    Ok(Some(match operation {
        "outline" => outline(world),
        "slips" => misspelt(map.rules()).write(),
        "rules" => {
            spell_out(RuleSet::of(&map.rules().to_builder()).write(), RuleSet::SHAPE, dialect, true)
        }
        "query" => spell_out(query_keys(&map, &world.query)?.into(), Query::SHAPE, dialect, false),
        "places" => {
            let each =
                |cells: &[Cell]| Data::list(cells.iter().map(|&cell| coordinates_of(&map, cell)));
            Data::Table(map.places().map(|(name, cells)| (name, each(cells))).collect())
        }
        "symbols" => map.to_string().into(),
        "terrain" | "symbol" | "time" => {
            let cell = world.cell_of("cell", request.take("cell")?)?;
            match operation {
                "terrain" => {
                    spell_out(map.terrain(cell).cloned().write(), Terrain::SHAPE, dialect, false)
                }
                "symbol" => map.symbol(cell).write(),
                _ => map.time(cell).map_or(Data::Null, Data::Real),
            }
        }
        "cells_of" => {
            let cells = world.cells_of("place", request.take_in("place", Some(&map))?)?;
            request.give(Array::of_cells(&map, cells))
        }
        "sites" => {
            let sites = world.locator(&map).place(&mut request.take_in("place", Some(&map))?)?;
            Data::list(sites.into_iter().map(|site| {
                Data::list([site.id.write(), request.give(Array::of_cells(&map, site.cells))])
            }))
        }
        "terrain_ids" => {
            request.give(Array::of_written_grid(&map, 1, Values::Bytes, map.terrain_ids().into()))
        }
        "costs" => request.give(Array::of_grid(&map, 1, Values::Numbers, |costs| {
            for (cost, cell) in costs.iter_mut().zip(reading_order(&map)) {
                *cost = map.time(cell).unwrap_or(f64::INFINITY);
            }
        })?),
        "scenario" => world.scenario(&world.query).to_toml()?.into(),
        _ => return Ok(None),
    }))
}

/// What no edit changes.
pub fn outline(world: &World) -> Data {
    let map = world.snapshot();
    let georeference = world.georeference.as_ref().map(|georeference| {
        let transform = Data::list(georeference.transform().map(Data::Real));
        Table::from_iter([("transform", transform), ("crs", georeference.crs().write())])
    });
    Data::Table(Table::from_iter([
        ("width", map.width().into()),
        ("height", map.floor_height().into()),
        ("floors", map.floors().to_vec().write()),
        ("offset", Cell::from(world.offset).write()),
        ("georeference", georeference.write()),
    ]))
}

/// The keys that a query sets, with its plan to carry on `after` as the text of its JSON.
pub fn query_keys(world: &inroad::World, query: &Query) -> Result<Table> {
    let mut keys = query.to_table();
    if keys.remove("after").is_some() {
        let (mut route, mut json) = (Route::new(Status::Feasible), Vec::new());
        route.plan.clone_from(&query.after);
        Report::new(world, &Query::new(), &Found::Route(route)).write_json(&mut json)?;
        keys.push("after", String::from_utf8_lossy(&json).into_owned());
    }
    Ok(keys)
}
