//! Edits to the named places of a [`World`].

use std::sync::Arc;

use super::map::Edit;
use super::named_place::{NamedPlace, Splice};
use super::{Cell, Error, ErrorKind, Origin, World};

impl World {
    /// Names some cells, so that a query can refer to them as [`Place::Named`](crate::Place).
    /// This replaces any place of that name, and goes before a terrain of that name. A place holds
    /// a cell once, however often it is given.
    ///
    /// A planner's tables outlast any edit of a place that no link names.
    ///
    /// # Errors
    ///
    /// If a cell is off the map, or the name is `outside`.
    pub fn set_place(
        &mut self,
        name: impl Into<String>,
        cells: impl IntoIterator<Item = Cell>,
    ) -> Result<(), Error> {
        let name = name.into();
        if name == "outside" {
            let message = "the name \"outside\" is kept for the ring around the map";
            return Err(Error::new(ErrorKind::Invalid, Origin::Map, message));
        }
        let cells: Vec<Cell> = cells.into_iter().collect();
        cells.iter().try_for_each(|&cell| self.index_on_map(cell).map(drop))?;
        self.edit_place(Edit::Place(name.into(), Some(NamedPlace::new(cells).into())))
    }

    /// Adds a cell to the end of a [named place](Self::set_place), in constant time. Returns whether
    /// the place lacked it.
    ///
    /// # Errors
    ///
    /// If the cell is off the map, or no place has that name.
    pub fn add_to_place(&mut self, name: &str, cell: impl Into<Cell>) -> Result<bool, Error> {
        let cell = cell.into();
        let (name, place) = self.place_to_edit(name, cell)?;
        if place.position(cell).is_some() {
            return Ok(false);
        }
        self.edit_place(Edit::Splice(name, Splice::Insert(place.cells().len(), cell)))
            .map(|()| true)
    }

    /// Takes a cell out of a [named place](Self::set_place), in constant time. The last cell takes
    /// its position. Returns whether the place had it.
    ///
    /// # Errors
    ///
    /// If the cell is off the map, or no place has that name.
    pub fn remove_from_place(&mut self, name: &str, cell: impl Into<Cell>) -> Result<bool, Error> {
        let cell = cell.into();
        let (name, place) = self.place_to_edit(name, cell)?;
        let Some(position) = place.position(cell) else { return Ok(false) };
        self.edit_place(Edit::Splice(name, Splice::Remove(position))).map(|()| true)
    }

    /// Moves one cell of a [named place](Self::set_place), in constant time. It keeps its position
    /// among the others.
    ///
    /// ```
    /// use inroad::{Cell, Planner, Query, Rules, World};
    ///
    /// let mut world = World::from_text("S.G\n...", Rules::default())?;
    /// world.set_place("monsters", [Cell::new(1, 1)])?;
    /// world.move_in_place("monsters", (1, 1), (1, 0))?;
    /// let route = Planner::new().route(&world, &Query::new().avoid("monsters"))?;
    /// assert_eq!(route.plan.unwrap().time(), 4);
    /// # Ok::<(), inroad::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If a cell is off the map, no place has that name, or the place lacks `from` or has `to` as
    /// another of its cells. The world is then unchanged.
    pub fn move_in_place(
        &mut self,
        name: &str,
        from: impl Into<Cell>,
        to: impl Into<Cell>,
    ) -> Result<(), Error> {
        let (from, to) = (from.into(), to.into());
        let (name, place) = self.place_to_edit(name, to)?;
        let invalid = |cell, message| Err(self.error_at(cell, ErrorKind::Invalid, message));
        match (place.position(from), place.position(to)) {
            (None, _) => invalid(from, format!("it is not in the place {name:?}")),
            (Some(position), None) => {
                self.edit_place(Edit::Splice(name, Splice::Replace(position, to)))
            }
            _ if from == to => Ok(()),
            _ => invalid(to, format!("it is in the place {name:?} already")),
        }
    }

    fn edit_place(&mut self, edit: Edit) -> Result<(), Error> {
        if matches!(&edit, Edit::Splice(name, _) | Edit::Place(name, _) if self.rules.links_name(name))
        {
            self.overhaul();
        }
        self.release_map();
        self.edit_map(edit)
    }

    fn place_to_edit(&self, name: &str, cell: Cell) -> Result<(Arc<str>, &NamedPlace), Error> {
        self.index_on_map(cell)?;
        let found = self.map().places.get_key_value(name);
        found.map(|(name, place)| (name.clone(), place)).ok_or_else(|| {
            let message =
                format!("no place is named {name:?}: make it first, if only with no cell");
            Error::new(ErrorKind::Unknown, Origin::Map, message)
        })
    }
}
