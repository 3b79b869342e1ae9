//! Edits of one cell or one named place, which are too quick to bear the cost of JSON.

use inroad_binding::invalid;

use crate::boundary::{Out, exports};
use crate::failure::Result;
use crate::values::Cell;
use crate::world::World;

exports!(
    /// Gives a cell the terrain of this name. Like each edit, it changes nothing if it fails.
    fn inroad_set_terrain(world: &World, cell: Cell, terrain: &str) -> Result {
        world.shared.change(|map| Ok(map.set_terrain(cell.on(map, "cell")?, terrain)?))
    }

    /// Gives a cell a symbol, which is a Unicode code point, and the terrain that it stands for.
    fn inroad_set_symbol(world: &World, cell: Cell, symbol: u32) -> Result {
        let unknown = || invalid(format!("{symbol:#x} is no character")).about_key("symbol");
        let symbol = char::from_u32(symbol).ok_or_else(unknown)?;
        world.shared.change(|map| Ok(map.set_symbol(cell.on(map, "cell")?, symbol)?))
    }

    /// Gives a cell a time of its own. A negative or infinite time, or NaN, makes it a wall.
    fn inroad_set_time(world: &World, cell: Cell, time: f64) -> Result {
        world.shared.change(|map| Ok(map.set_time(cell.on(map, "cell")?, time)?))
    }

    /// Names some cells, or none, so that a query can refer to them, as in `{"avoid": "monsters"}`.
    fn inroad_set_place(world: &World, name: &str, #[length(count)] cells: &[Cell]) -> Result {
        world.shared.change(|map| {
            let cells: Result<Vec<_>> = cells.iter().map(|cell| cell.on(map, "cells")).collect();
            Ok(map.set_place(name, cells?)?)
        })
    }

    /// Adds a cell to a named place, in constant time. `added` may be null.
    fn inroad_add_to_place(
        world: &World,
        name: &str,
        cell: Cell,
        added: Option<Out<bool>>,
    ) -> Result {
        world.shared.change(|map| {
            let is_new = map.add_to_place(name, cell.on(map, "cell")?)?;
            added.into_iter().for_each(|added| added.set(is_new));
            Ok(())
        })
    }

    /// Takes a cell out of a named place, in constant time. `removed` may be null.
    fn inroad_remove_from_place(
        world: &World,
        name: &str,
        cell: Cell,
        removed: Option<Out<bool>>,
    ) -> Result {
        world.shared.change(|map| {
            let was_there = map.remove_from_place(name, cell.on(map, "cell")?)?;
            removed.into_iter().for_each(|removed| removed.set(was_there));
            Ok(())
        })
    }

    /// Moves one cell of a named place, in constant time.
    fn inroad_move_in_place(world: &World, name: &str, from: Cell, to: Cell) -> Result {
        world.shared.change(|map| {
            let (from, to) = (from.on(map, "from")?, to.on(map, "to")?);
            Ok(map.move_in_place(name, from, to)?)
        })
    }
);
