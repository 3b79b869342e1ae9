//! New worlds, and what they tell of themselves.

use std::sync::Arc;

use inroad::interface::{Data, Form, Table};
use inroad_binding::{Numbers, Part, Request, make, serve};

use crate::boundary::{Freed, New, Out, exports};
use crate::declaration::handle;
use crate::failure::Result;
use crate::json;
use crate::messages::with_request;
use crate::planner::UNWATCHED;
use crate::values::{Cell, Size};

handle! {
    /// A map with its rules. A search sees it as it was when that call began.
    pub struct World {
        pub(crate) shared: Arc<inroad_binding::World>,
    }
}

/// The world that an operation of the binding makes. Any notes of a reader follow it in the reply.
fn made<const N: usize>(
    operation: &str,
    arguments: [(&str, Data); N],
    parts: Vec<Part>,
) -> Result<World> {
    with_request(&UNWATCHED, Table::from_iter(arguments), parts, |request| {
        let reply = serve(operation, request, &mut inroad::Planner::new())?;
        let mut items = reply.into_items().unwrap_or_else(|world| vec![world]).into_iter();
        let Some(Part::World(shared)) = items.next().and_then(|world| request.part(&world)) else {
            unreachable!("`{operation}` makes a world");
        };
        request.warnings.extend(items.flat_map(Vec::<String>::read).flatten());
        Ok(World { shared })
    })
}

/// A world whose floors are each made of their part of a buffer.
fn from_grid<T>(
    (grid, name): (&[T], &str),
    size: Size,
    rules: Option<&str>,
    floor: impl Fn(&[T], inroad::Rules, Numbers) -> std::result::Result<inroad::World, inroad::Error>,
) -> Result<World> {
    size.require(grid.len(), 1, name)?;
    let arguments = Table::from_iter([("options", json::object(rules, "rules")?.into())]);
    let area = grid.len() / size.floors.max(1);
    let serve = |request: &mut Request| {
        let floors = Some(size.floors).filter(|&count| count > 1);
        let one =
            |position, rules, numbers| Ok(floor(&grid[position * area..][..area], rules, numbers)?);
        Ok(World { shared: make(request, floors, one)?.into() })
    };
    with_request(&UNWATCHED, arguments, Vec::new(), serve)
}

exports!(
    /// Makes a world from rows of symbols. `rules` is null, or a JSON object with the rules of a
    /// scenario, such as `{"moves": "octile"}`. Its tables are `terrains`, `tools`, `links` and `units`.
    fn inroad_world_from_text(text: &str, rules: Option<&str>, world: New<World>) -> Result {
        let arguments = [("text", text.into()), ("options", json::object(rules, "rules")?.into())];
        made("from_text", arguments, Vec::new()).map(|made| world.set(made))
    }

    /// Makes a world from the time to enter each cell. A negative or infinite time, or NaN, is
    /// blocked, and zero is free. `floors` is 1 for a single map.
    fn inroad_world_from_costs(
        #[length(length)] costs: &[f64],
        width: usize,
        height: usize,
        floors: usize,
        rules: Option<&str>,
        world: New<World>,
    ) -> Result {
        let floor = |costs: &[f64], rules, numbers: Numbers| {
            numbers.world((width, height), costs.iter().copied(), rules)
        };
        let size = Size { width, height, floors };
        from_grid((costs, "costs"), size, rules, floor).map(|made| world.set(made))
    }

    /// Makes a world from the position of each cell's terrain among the `terrains` of the rules.
    fn inroad_world_from_terrain_ids(
        #[length(length)] ids: &[u8],
        width: usize,
        height: usize,
        floors: usize,
        rules: Option<&str>,
        world: New<World>,
    ) -> Result {
        let floor = |ids: &[u8], rules, _| {
            inroad::World::from_terrain_ids(width, height, ids.into(), rules)
        };
        let size = Size { width, height, floors };
        from_grid((ids, "ids"), size, rules, floor).map(|made| world.set(made))
    }

    /// Makes a world of several floors, between which only links lead. `floors` is a JSON object
    /// with the symbols of each under its name, in order.
    fn inroad_world_from_floors(floors: &str, rules: Option<&str>, world: New<World>) -> Result {
        let (names, maps): (Vec<_>, _) =
            json::object(Some(floors), "floors")?.0.into_iter().unzip();
        let rules = json::object(rules, "rules")?.into();
        let arguments =
            [("names", names.write()), ("floors", Data::List(maps)), ("options", rules)];
        made("from_floors", arguments, Vec::new()).map(|made| world.set(made))
    }

    /// Reads a scenario or a map file of any format, with the files that it names. `options` is
    /// null, or a JSON object with rules and the settings of the format, such as `{"level": 0}`.
    fn inroad_world_read(path: &str, options: Option<&str>, world: New<World>) -> Result {
        let options = json::object(options, "options")?.into();
        made("read", [("path", path.into()), ("options", options)], Vec::new())
            .map(|made| world.set(made))
    }

    /// The same for the content of a file, whose `name` may tell its format. It opens nothing:
    /// `files` is null, or a JSON object with the text of each other file under its path.
    fn inroad_world_parse(
        #[length(length)] content: &[u8],
        name: &str,
        files: Option<&str>,
        options: Option<&str>,
        world: New<World>,
    ) -> Result {
        let arguments = [
            ("content", Data::Part(0)),
            ("path", name.into()),
            ("files", json::object(files, "files")?.into()),
            ("options", json::object(options, "options")?.into()),
        ];
        made("read", arguments, vec![content.to_vec().into()]).map(|made| world.set(made))
    }

    /// Makes a world that is edited apart from this one. They share their map until then.
    fn inroad_world_copy(world: &World, copy: New<World>) -> Result {
        copy.set(World { shared: world.shared.copy().into() });
        Ok(())
    }

    /// Frees a world. Its queries, searches and answers stay usable.
    fn inroad_world_free(world: Freed<World>) {
        drop(world);
    }

    /// Gives the size of a world, which no edit changes.
    fn inroad_world_size(world: &World, size: Out<Size>) -> Result {
        size.set(Size::of(&world.shared.snapshot()));
        Ok(())
    }

    /// Gives the time to enter a cell, or infinity if it is blocked.
    fn inroad_world_time(world: &World, cell: Cell, time: Out<f64>) -> Result {
        let map = world.shared.snapshot();
        time.set(map.time(cell.on(&map, "cell")?).unwrap_or(f64::INFINITY));
        Ok(())
    }
);
