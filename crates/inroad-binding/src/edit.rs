//! Changes to a world between questions.

use inroad::interface::{CellSizing, Data, RuleSet, Table};
use inroad::{Cell, Place};
use inroad_io::Georeference;
use inroad_io::given::require_floors;
use inroad_io::items::misspelt;

use crate::{Request, Result, World};

/// One change. If it is refused, the world stays as it was.
#[derive(Debug, Clone, PartialEq)]
pub enum Edit {
    /// Gives each cell of a place the terrain of this name.
    SetTerrain(Place, String),
    /// Gives each cell of a place a symbol, and its terrain.
    SetSymbol(Place, char),
    /// Gives each cell of a place a time of its own.
    SetTime(Place, f64),
    /// Gives a name to the cells of a place.
    SetPlace(String, Place),
    /// Adds a cell to a named place.
    AddToPlace(String, Place),
    /// Takes a cell out of a named place.
    RemoveFromPlace(String, Place),
    /// Moves one cell of a named place to another.
    MoveInPlace(String, Place, Place),
}

impl Edit {
    /// The edit that a request makes, if its operation is one.
    pub(crate) fn of(
        operation: &str,
        request: &mut Request,
        world: &World,
    ) -> Result<Option<Self>> {
        let map = world.snapshot();
        let place = |request: &mut Request, key| request.take_in::<Place>(key, Some(&map));
        Ok(Some(match operation {
            "set_terrain" => Self::SetTerrain(place(request, "place")?, request.take("name")?),
            "set_symbol" => Self::SetSymbol(place(request, "place")?, request.take("symbol")?),
            "set_time" => Self::SetTime(place(request, "place")?, time(request)?),
            "set_place" => Self::SetPlace(request.take("name")?, place(request, "place")?),
            "add_to_place" => Self::AddToPlace(request.take("name")?, place(request, "cell")?),
            "remove_from_place" => {
                Self::RemoveFromPlace(request.take("name")?, place(request, "cell")?)
            }
            "move_in_place" => Self::MoveInPlace(
                request.take("name")?,
                place(request, "cell")?,
                place(request, "to")?,
            ),
            _ => return Ok(None),
        }))
    }
}

/// A time as an array of costs has it, where false is blocked.
fn time(request: &mut Request) -> Result<f64> {
    match request.arguments.get("time") {
        Some(&Data::Flag(is_walkable)) => Ok(if is_walkable { 1.0 } else { f64::INFINITY }),
        _ => request.take("time"),
    }
}

impl World {
    /// Makes an edit, in time that follows what it changes. It returns false if a named place
    /// already had the cell to add, or lacked the cell to remove.
    pub fn edit(&self, edit: Edit) -> Result<bool> {
        let done = match edit {
            Edit::SetTerrain(place, name) => {
                let mut cells = self.cells_of("place", place)?.into_iter();
                self.change(|map| cells.try_for_each(|cell| map.set_terrain(cell, &name)))
            }
            Edit::SetSymbol(place, symbol) => {
                let mut cells = self.cells_of("place", place)?.into_iter();
                self.change(|map| cells.try_for_each(|cell| map.set_symbol(cell, symbol)))
            }
            Edit::SetTime(place, time) => {
                let mut cells = self.cells_of("place", place)?;
                self.change(|map| {
                    // A cell that will be refused goes first, so that nothing is left half done.
                    cells.sort_by_key(|&cell| takes_a_time(map, cell));
                    cells.into_iter().try_for_each(|cell| map.set_time(cell, time))
                })
            }
            Edit::SetPlace(name, place) => {
                let cells = self.cells_of("place", place)?;
                self.change(|map| map.set_place(name, cells))
            }
            Edit::AddToPlace(name, cell) => {
                let cell = self.cell_of("cell", cell)?;
                return Ok(self.change(|map| map.add_to_place(&name, cell))?);
            }
            Edit::RemoveFromPlace(name, cell) => {
                let cell = self.cell_of("cell", cell)?;
                return Ok(self.change(|map| map.remove_from_place(&name, cell))?);
            }
            Edit::MoveInPlace(name, from, to) => {
                let (from, to) = (self.cell_of("cell", from)?, self.cell_of("to", to)?);
                self.change(|map| map.move_in_place(&name, from, to))
            }
        };
        Ok(done.map(|()| true)?)
    }

    /// Changes the rules by some options. Each terrain, tool, link and unit replaces its namesake.
    pub(crate) fn set_rules(&self, mut options: Table, request: &mut Request) -> Result<()> {
        let (map, heights) = (self.snapshot(), request.heights(&mut options)?);
        let changes = read_rules(options, Some(&map), request)?;
        for link in changes.link.iter().flat_map(|links| &links.0) {
            require_floors(&map, "from", &link.from).and(require_floors(&map, "to", &link.to))?;
        }
        let has_cell_size = changes.settings.cell_size.is_some();
        let mut rules = changes.apply(map.rules().to_builder()).build()?;
        // As when it is read, a raster's slopes go by its own lengths, not by widths of cells.
        if let Some((width, height)) = self.georeference.as_ref().map(Georeference::cell_size)
            && rules.has_slopes()
            && !(has_cell_size || map.rules().has_slopes() || map.globe().is_some())
            && rules.cell_size().0 == 1.0
        {
            rules = rules.to_builder().cell_size(width, height).build()?;
        }
        let is_flattened = has_cell_size && map.globe().is_some();
        drop(map);
        request.warnings = misspelt(&rules);
        self.change(|map| {
            match heights {
                // Heights that are refused must leave the old rules.
                Some(heights) => {
                    let mut changed = map.clone();
                    changed.set_rules(rules)?;
                    heights.give_to(&mut changed).map_err(|error| error.about_key("elevation"))?;
                    *map = changed;
                }
                None => map.set_rules(rules)?,
            }
            if is_flattened { Ok(map.set_globe(None)?) } else { Ok(()) }
        })
    }
}

/// Reads the options that state rules.
pub(crate) fn read_rules(
    options: Table,
    world: Option<&inroad::World>,
    request: &Request,
) -> Result<RuleSet> {
    let rules: RuleSet = request.read(options, world)?;
    rules.check_items().map_err(|mismatch| request.error(mismatch))?;
    if rules.settings.cell_size == Some(CellSizing::OfFile) {
        let error = crate::invalid("\"file\" is for a raster that is being read: give a number");
        return Err(error.about_key("cell_size"));
    }
    Ok(rules)
}

/// Moves out of some options the rules that can be added to a world that is made.
pub(crate) fn split_tables(options: &mut Table, keywords: &[&str]) -> Table {
    let mut tables = options.split_off(|name| keywords.contains(&name));
    tables.0.retain(|(_, value)| *value != Data::Null);
    tables
}

/// Whether a cell is walkable, or a wall that a time makes floor again.
fn takes_a_time(world: &inroad::World, cell: Cell) -> bool {
    let id = world.terrain(cell).and_then(|terrain| world.rules().terrain_id(&terrain.name));
    world.time(cell).is_some() || world.own_time(cell) == id.map(|id| (id, f64::INFINITY))
}
