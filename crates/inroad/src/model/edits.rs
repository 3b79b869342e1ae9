//! Edits to a [`World`].

use std::sync::Arc;

use super::builder::{check_length, floor_and_wall};
use super::map::{Edit, Map, Marks};
use super::own_times::{OwnTime, OwnTimes};
use super::terrain_set::TerrainSet;
use super::times::{check_time, is_walkable};
use super::world::{Derived, UnitSlot, UnitSlots};
use super::{Cell, Error, ErrorKind, MAX_TERRAINS, Origin, Rules, Walk, World};
use crate::platform::{OutOfMemory, with_capacity};

impl World {
    /// Gives a cell the named terrain, with that terrain's first symbol. It takes that terrain's
    /// time too, unless the cell has a time of [its own](Self::set_time) for it.
    ///
    /// The first edit of a world takes time linear in its size, and later ones next to none.
    ///
    /// # Errors
    ///
    /// If the cell is off the map, or no terrain has that name.
    pub fn set_terrain(&mut self, cell: impl Into<Cell>, name: &str) -> Result<(), Error> {
        let cell = cell.into();
        let id = self.rules.terrain_id(name).ok_or_else(|| {
            self.error_at(cell, ErrorKind::Unknown, format!("no terrain is named {name:?}"))
        })?;
        let index = self.index_on_map(cell)?;
        self.replace(index, id, self.own_time_at(index), None)
    }

    /// Gives a cell a symbol, and the terrain that it stands for. It costs as much as
    /// [`set_terrain`](Self::set_terrain), plus at most a move of that symbol's list of cells.
    ///
    /// # Errors
    ///
    /// If the cell is off the map, or no terrain has that symbol.
    pub fn set_symbol(&mut self, cell: impl Into<Cell>, symbol: char) -> Result<(), Error> {
        let cell = cell.into();
        let id = self.rules.symbol_id(symbol).ok_or_else(|| {
            self.error_at(cell, ErrorKind::Unknown, format!("no terrain has the symbol {symbol:?}"))
        })?;
        let index = self.index_on_map(cell)?;
        let mark = (self.rules.usual_symbol(id) != Some(symbol)).then_some(symbol);
        self.replace(index, id, self.own_time_at(index), mark)
    }

    /// Gives a cell a time of its own, which holds whenever the cell has the terrain that it has now.
    ///
    /// As in [`from_costs`](Self::from_costs), a negative or infinite time, or NaN, makes the cell
    /// a `wall`. A later time makes such a wall `floor`.
    ///
    /// The first such edit takes time and memory linear in the map, as does one that needs more
    /// bytes a cell than any before. Others take next to none.
    ///
    /// ```
    /// let mut world = inroad::World::from_costs(3, 1, [1., 5., 1.], inroad::Rules::default())?;
    /// world.set_terrain((1, 0), "digit_2")?;
    /// assert_eq!(world.time((1, 0)), Some(2.));
    /// world.set_terrain((1, 0), "floor")?;
    /// assert_eq!(world.time((1, 0)), Some(5.));
    /// # Ok::<(), inroad::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If the cell is off the map or blocked in any other way, or the time is 2³² or more.
    pub fn set_time(&mut self, cell: impl Into<Cell>, time: f64) -> Result<(), Error> {
        let cell = cell.into();
        let index = self.index_on_map(cell)?;
        let id = self.terrain_ids()[index];
        if !is_walkable(time) {
            let (_, wall) = floor_and_wall(&self.rules)?;
            return self.replace(index, wall, Some((wall, f64::INFINITY)), None);
        }
        check_time(time).map_err(|(kind, message)| self.error_at(cell, kind, message))?;
        if !self.terrain_at(index).blocked {
            self.replace(index, id, Some((id, time)), self.mark(index))
        } else if self.own_time_at(index) == Some((id, f64::INFINITY)) {
            let (floor, _) = floor_and_wall(&self.rules)?;
            self.replace(index, floor, Some((floor, time)), None)
        } else {
            Err(self.error_at(cell, ErrorKind::Invalid, "it is blocked, so it has no time"))
        }
    }

    /// Replaces the [own time](Self::own_time) of every cell, in reading order, and changes no
    /// terrain. It takes time linear in the map.
    ///
    /// # Errors
    ///
    /// If `times` has another length than the map, an id has no terrain, or a time is neither
    /// infinite nor from 0 to below 2³². The world is then unchanged.
    pub fn set_own_times(
        &mut self,
        times: impl IntoIterator<Item = Option<(u8, f64)>>,
    ) -> Result<(), Error> {
        let (mut times, mut count, mut fault) = (times.into_iter(), 0, None);
        let table = OwnTimes::tabulate(self.terrain_ids(), self.rules.terrains(), |index| {
            let own = times.next().inspect(|_| count += 1)??;
            self.visible_index(self.cell_at(index))?;
            let checked = self.check_own_time(index, own);
            checked.map_err(|error| fault.get_or_insert(error)).ok().map(|()| own)
        });
        fault.map_or(Ok(()), Err)?;
        let table = table.map_err(|OutOfMemory| self.out_of_memory())?;
        check_length(self.width(), self.height(), count + usize::from(times.next().is_some()))?;
        self.overhaul().times = Some(table);
        Ok(())
    }

    /// Replaces the rules. Each cell keeps the name of its terrain, its symbol if that terrain
    /// still has it, and any time of its own. It takes time linear in the map.
    ///
    /// # Errors
    ///
    /// If a terrain on the map has no namesake in `rules`; the world is then unchanged.
    pub fn set_rules(&mut self, rules: Rules) -> Result<(), Error> {
        let (rules, filler) = self.floors.with_filler(rules, &self.rules)?;
        let rules = if self.has_gaps() { rules.with_bedrock()? } else { rules };
        let mut new_ids = [None; MAX_TERRAINS];
        for (new_id, terrain) in new_ids.iter_mut().zip(self.rules.terrains()) {
            *new_id = rules.terrain_id(&terrain.name);
        }
        let is_lost = |&(id, _): &(u8, _)| {
            new_ids[usize::from(id)].is_none() && self.indices_of_terrain(id).next().is_some()
        };
        if let Some((_, terrain)) = self.present_terrains().find(is_lost) {
            let message = format!("the map holds {:?}, which the rules lack", terrain.name);
            return Err(Error::new(ErrorKind::Unknown, Origin::Rules, message));
        }

        let no_memory = |OutOfMemory| self.out_of_memory();
        let mut cells = with_capacity(self.terrain_ids().len()).map_err(no_memory)?;
        cells.extend(
            self.terrain_ids().iter().map(|&id| new_ids[usize::from(id)].unwrap_or_default()),
        );
        let filler = self.floors.fill(&mut cells, self.width(), filler);
        let [old_neutral, neutral] = [&self.rules, &rules].map(|it| Walk::neutral_time(it.walk()));
        let renumbered = |index| {
            let (id, time) = self.own_time_at(index)?;
            let time = if time == old_neutral && self.is_bare_elevation() { neutral } else { time };
            Some((new_ids[usize::from(id)]?, time))
        };
        let tabulate = || OwnTimes::tabulate(&cells, rules.terrains(), renumbered);
        let times = self.has_cell_times().then(tabulate).transpose().map_err(no_memory)?;
        let (marks, present) = (self.marks_under(&rules, &new_ids), TerrainSet::of(&cells));
        let map = self.overhaul();
        (map.cells, map.present, map.times, map.marks) = (cells, present, times, marks);
        Arc::make_mut(&mut self.floors).filler = filler;
        (self.rules, self.units) = (rules, UnitSlots::default());
        self.block_gaps()
    }

    /// Changes a cell as a tool does: it takes the time of its new terrain, whatever its own was.
    pub(crate) fn clear(&mut self, cell: Cell, terrain: u8) -> Result<(), Error> {
        self.replace(self.index_on_map(cell)?, terrain, None, None)
    }

    /// The marks that keep each cell's symbol under other rules, where those allow it.
    fn marks_under(&self, rules: &Rules, new_ids: &[Option<u8>]) -> Marks {
        let needs_mark = |symbol: char, id: u8| {
            new_ids[usize::from(id)].is_some_and(|new| {
                rules.symbol_id(symbol) == Some(new) && rules.usual_symbol(new) != Some(symbol)
            })
        };
        let symbols = self.present_terrains().flat_map(|(id, terrain)| {
            terrain.symbols.chars().filter(move |&symbol| needs_mark(symbol, id))
        });
        symbols.map(|symbol| (symbol, self.indices_of_symbol(symbol).collect())).collect()
    }

    /// Gives a cell a terrain, an own time or none, and a symbol if not that terrain's first.
    fn replace(
        &mut self,
        index: usize,
        id: u8,
        own: Option<OwnTime>,
        mark: Option<char>,
    ) -> Result<(), Error> {
        if self.would_open_gap(index, id) {
            let message = "it has no height, so it stays blocked";
            return Err(self.error_at(self.cell_at(index), ErrorKind::Invalid, message));
        }
        self.release_map();
        if own.is_some() && !self.has_cell_times() {
            let times = OwnTimes::tabulate(self.terrain_ids(), self.rules.terrains(), |_| None);
            let times = times.map_err(|OutOfMemory| self.out_of_memory())?;
            self.map.get_mut(self.rules.terrains()).times = Some(times);
        }
        let cell = self.cell_at(index);
        self.drop_links_through(cell);
        self.edit_map(Edit::Cell { index, id, own, mark })?;
        self.drop_links_through(cell);
        self.derived.has_whole_times.take();
        Ok(())
    }

    /// Makes an edit that costs what it changes. The map must have been released.
    pub(super) fn edit_map(&mut self, edit: Edit) -> Result<(), Error> {
        self.map.edit(edit, self.rules.terrains()).map_err(|OutOfMemory| self.out_of_memory())
    }

    /// Drops what each unit sees, which would have an edit copy the map.
    pub(super) fn release_map(&mut self) {
        for slot in self.units.0.get_mut().into_iter().flatten() {
            if let Some(world) = slot.world.take() {
                slot.link_table = world.derived.link_table;
            }
        }
    }

    /// The map, for an edit that may change any cell.
    pub(super) fn overhaul(&mut self) -> &mut Map {
        for UnitSlot { world, link_table, .. } in self.units.0.get_mut().into_iter().flatten() {
            (*world, *link_table) = Default::default();
        }
        self.derived = Derived::default();
        let map = self.map.get_mut(self.rules.terrains());
        map.forget_edits();
        map
    }

    fn check_own_time(&self, index: usize, (id, time): OwnTime) -> Result<(), Error> {
        let checked = if usize::from(id) >= self.rules.terrains().len() {
            Err((ErrorKind::Unknown, format!("no terrain has the id {id}")))
        } else if time == f64::INFINITY {
            Ok(())
        } else {
            check_time(time)
        };
        checked.map_err(|(kind, message)| self.error_at(self.cell_at(index), kind, message))
    }

    pub(super) fn index_on_map(&self, cell: Cell) -> Result<usize, Error> {
        self.visible_index(cell).ok_or_else(|| {
            self.error_at(cell, ErrorKind::Invalid, format!("it is off {}", self.extent_near(cell)))
        })
    }
}
