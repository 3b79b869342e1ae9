//! Making, looking at and editing a world.

use inroad::{Cell, Place, Query, World};
use inroad_io::Scenario;
use inroad_io::items::misspelt;
use serde_json::{Value, json};

use crate::failure::{Failure, Result};
use crate::input::Input;
use crate::place::{self, send_cells, send_grid, tabulate};
use crate::{host, query, rules, snapshot};

pub fn make(request: Input) -> Result<Scenario> {
    let rules = || rules::new(request.get("options"));
    let (width, height) = (|| request.get("width").whole(), || request.get("height").whole());
    let world = match request.get("op").text()? {
        "text" => World::from_text(&String::from_utf8_lossy(&host::bytes(1)?), rules()?),
        "costs" => World::from_costs(width()?, height()?, host::numbers(1)?, rules()?),
        "terrainIds" => World::from_terrain_ids(width()?, height()?, host::bytes(1)?, rules()?),
        _ => {
            let floor = |(part, name)| Ok((name, snapshot::load(&host::bytes(part)?)?.world));
            let names = request.get("names").list(Input::string)?;
            World::from_floors((1..).zip(names).map(floor).collect::<Result<Vec<_>>>()?)
        }
    };
    Ok(Scenario::new(world?, Query::new()))
}

/// What no edit changes, and the notes of its making.
pub fn summary(scenario: &Scenario) -> Value {
    let world = &scenario.world;
    let slips = misspelt(world.rules());
    // A reader notes these too, but new rules can mend them.
    let notes = scenario.notes.iter().map(ToString::to_string);
    let notes: Vec<_> =
        notes.filter(|note| !slips.iter().any(|slip| note.ends_with(slip))).collect();
    let floor_sizes: Vec<_> = snapshot::floor_sizes(world).collect();
    let georeference = scenario.georeference.as_ref().filter(|_| cfg!(feature = "files"));
    json!({
        "width": world.width(),
        "height": world.floor_height(),
        "floors": world.floors(),
        "floorSizes": floor_sizes,
        "offset": scenario.offset,
        "georeference": georeference.map(|it| json!({ "transform": it.transform(), "crs": it.crs() })),
        "notes": notes,
        "slips": slips,
    })
}

pub fn look(scenario: &Scenario, request: Input) -> Result<Value> {
    let world = &scenario.world;
    match request.get("at").text()? {
        "rules" => return Ok(rules::write(world.rules())),
        "query" => return Ok(query::write(&scenario.query)),
        "text" => return Ok(world.to_string().into()),
        "places" => {
            let each = |cells: &[Cell]| -> Value {
                cells.iter().map(|&cell| place::write_cell(world, cell)).collect()
            };
            return Ok(world.places().map(|(name, cells)| (name, each(cells))).collect());
        }
        "cell" => {
            let [cell] = cells(scenario, request.get("cell"))?[..] else {
                return Err(request.get("cell").expected("one cell"));
            };
            let terrain = world.terrain(cell).map(|it| &it.name);
            let (symbol, time) = (world.symbol(cell), world.time(cell));
            return Ok(json!({ "terrain": terrain, "symbol": symbol, "time": time }));
        }
        "cells" => send_cells(world, cells(scenario, request.get("place"))?.into_iter()),
        "terrainIds" => send_grid(world, world.terrain_ids().into()),
        _ => send_grid(world, tabulate(world, |cell| world.time(cell).unwrap_or(f64::INFINITY))?),
    }
    Ok(Value::Null)
}

/// Replies to new rules with what looks like a slip in them.
///
/// An edit that fails may be half done. JavaScript then drops the world, and makes it again.
pub fn edit(scenario: &mut Scenario, request: Input) -> Result<Value> {
    let what = request.get("set").text()?;
    if what == "rules" {
        let (world, options) = (&mut scenario.world, request.get("options").only(&rules::KEYS)?);
        let rules = rules::amend(world.rules().to_builder(), options, &rules::KEYS)?;
        rules::check_links(world, options)?;
        world.set_rules(rules)?;
        return Ok(misspelt(world.rules()).into());
    }
    let mut cells = cells(scenario, request.get("place"))?.into_iter();
    let (world, to) = (&mut scenario.world, request.get(what));
    match what {
        "terrain" => to.text().map(|name| cells.try_for_each(|at| world.set_terrain(at, name))),
        "symbol" => to.symbol().map(|sign| cells.try_for_each(|at| world.set_symbol(at, sign))),
        "time" => to.cost().map(|time| cells.try_for_each(|at| world.set_time(at, time))),
        _ => to.text().map(|name| world.set_place(name, cells)),
    }?
    .map(|()| Value::Null)
    .map_err(Failure::from)
}

/// The cells of a place. Here an empty list is no error, as it is in a query.
fn cells(scenario: &Scenario, input: Input) -> Result<Vec<Cell>> {
    #[cfg_attr(not(feature = "files"), expect(unused_mut))]
    let mut place = place::read_in(input, &scenario.world)?;
    #[cfg(feature = "files")]
    if let Some(georeference) = &scenario.georeference {
        inroad_io::Locator::new(&scenario.world, Some(georeference)).place(&mut place)?;
    }
    match place {
        Place::Any(places) if places.is_empty() => Ok(Vec::new()),
        place => Ok(scenario.world.cells_of(&place)?),
    }
}
