//! From a place to its cells.

use super::named_place::NamedPlace;
use super::{Cell, Error, ErrorKind, Link, MAX_VISITS, Place, World};

impl World {
    /// The cells of a place, in reading order. It takes time linear in the map for a terrain or
    /// its first symbol, and otherwise in the number of cells found.
    ///
    /// # Errors
    ///
    /// If the place has no cell, or names a cell off the map or something unknown.
    pub fn cells_of(&self, place: &Place) -> Result<Vec<Cell>, Error> {
        self.resolve(place, place.names_outside(), "place")
    }

    /// The cells of the place that a query gives for `key`.
    pub(crate) fn resolve(
        &self,
        place: &Place,
        ring: bool,
        key: &'static str,
    ) -> Result<Vec<Cell>, Error> {
        // The commonest place by far, in queries that are short enough for this to count.
        if let &Place::Cell(cell) = place
            && self.has_cell(cell, ring)
        {
            return Ok(vec![cell]);
        }
        let cells = self.look_up(place, Some(ring), key, usize::MAX)?;
        Self::some(cells, place, key)
    }

    /// The same for a key whose place may have no cell.
    pub(crate) fn resolve_any(
        &self,
        place: &Place,
        ring: bool,
        key: &'static str,
    ) -> Result<Vec<Cell>, Error> {
        self.look_up(place, Some(ring), key, usize::MAX)
    }

    /// The named place whose cells are just those of a place that is no list, if there is one.
    pub(super) fn named_place_meant_by(&self, leaf: &Place) -> Option<&NamedPlace> {
        match leaf {
            Place::Named(name) => self.named_place(name),
            &Place::Symbol(symbol)
                if self.rules().symbol_id(symbol).is_none_or(|id| !self.has_terrain(id)) =>
            {
                self.named_place(symbol.encode_utf8(&mut [0; 4]))
            }
            _ => None,
        }
    }

    /// The terrain whose cells are just those of a place that is no list, if there is one.
    pub(super) fn terrain_meant_by(&self, leaf: &Place) -> Option<u8> {
        match leaf {
            Place::Named(name) if self.place(name).is_none() => self.rules().terrain_id(name),
            &Place::Symbol(symbol) if self.place(symbol.encode_utf8(&mut [0; 4])).is_none() => {
                let id = self.rules().symbol_id(symbol)?;
                let mut symbols = self.rules().terrains()[usize::from(id)].symbols.chars();
                let is_unused = |other| self.map().marks.get(&other).is_none_or(Vec::is_empty);
                (symbols.next() == Some(symbol) && symbols.all(is_unused)).then_some(id)
            }
            _ => None,
        }
    }

    /// Like [`resolve`](Self::resolve), but those of a list in its order, and as often as it has them.
    pub(crate) fn resolve_in_order(
        &self,
        place: &Place,
        ring: bool,
        key: &'static str,
    ) -> Result<Vec<Cell>, Error> {
        let mut cells = Vec::new();
        for leaf in place.leaves() {
            let more = self.look_up(leaf.unwrap_or(place), Some(ring), key, usize::MAX)?;
            self.gather(&mut cells, more.into_iter())?;
        }
        Self::some(cells, place, key)
    }

    /// No more cells than this are found on the map for a place. Those that it lists itself are not
    /// counted.
    pub(crate) fn most_cells_of(&self, place: &Place) -> usize {
        let of_terrain = |id: Option<u8>| id.map_or(0, |id| self.count_of(id) as usize);
        let of_leaf = |leaf: &Place| match leaf {
            _ if self.is_anywhere(leaf) => self.terrain_ids().len(),
            Place::Named(name) if self.place(name).is_none() => {
                of_terrain(self.rules().terrain_id(name))
            }
            &Place::Symbol(symbol) => {
                let is_usual = |&id: &u8| self.rules().usual_symbol(id) == Some(symbol);
                let marked = self.map().marks.get(&symbol).map_or(0, Vec::len);
                marked + of_terrain(self.rules().symbol_id(symbol).filter(is_usual))
            }
            _ => 0,
        };
        let of_part = |part: &Place| match part {
            Place::OnFloor(place, _) => {
                place.leaves().flatten().map(of_leaf).fold(0, usize::saturating_add)
            }
            leaf => of_leaf(leaf),
        };
        place.leaves().flatten().map(of_part).fold(0, usize::saturating_add)
    }

    /// Whether a place is the name of the whole map.
    pub(crate) fn is_anywhere(&self, place: &Place) -> bool {
        let is_taken = |name| self.place(name).is_some() || self.rules().terrain_id(name).is_some();
        matches!(place, Place::Named(name) if name == Place::ANYWHERE && !is_taken(name))
    }

    /// The cells of the place that a query gives for `visit`.
    pub(crate) fn resolve_visits(&self, place: &Place, ring: bool) -> Result<Vec<Cell>, Error> {
        let cells = self.look_up(place, Some(ring), "visit", MAX_VISITS + 1)?;
        if cells.len() > MAX_VISITS {
            let message = format!("its cells are past the limit of {MAX_VISITS}");
            return Err(Error::query(ErrorKind::TooLarge, "visit", message));
        }
        Self::some(cells, place, "visit")
    }

    /// The cells that a link names for `from` or `to`, in reading order. They may be off the map.
    pub(crate) fn cells_of_link(&self, link: &Link, key: &'static str) -> Result<Vec<Cell>, Error> {
        let place = if key == "from" { &link.from } else { &link.to };
        (self.look_up(place, None, key, usize::MAX))
            .map_err(|error| link.error(error.kind(), key, error.message()))
    }

    pub(super) fn ends_of(&self, link: &Link, key: &'static str) -> Result<Vec<Cell>, Error> {
        let mut cells = self.cells_of_link(link, key)?;
        cells.retain(|&cell| self.time(cell).is_some());
        Ok(cells)
    }

    fn some(cells: Vec<Cell>, place: &Place, key: &'static str) -> Result<Vec<Cell>, Error> {
        if cells.is_empty() {
            let message = format!("no cell of the map is {place}");
            return Err(Error::query(ErrorKind::Invalid, key, message));
        }
        Ok(cells)
    }

    /// The cells of a place in reading order, but at `most` so many of each of its parts. Given
    /// whether there is a `ring`, it refuses a cell that is beyond it.
    fn look_up(
        &self,
        place: &Place,
        ring: Option<bool>,
        key: &'static str,
        most: usize,
    ) -> Result<Vec<Cell>, Error> {
        let error = |kind, message: String| Err(Error::query(kind, key, message));
        let cell_at = |index: u32| self.cell_at(index as usize);
        let mut cells = Vec::new();
        for leaf in place.leaves() {
            match leaf {
                Some(&Place::Cell(cell)) if ring.is_none_or(|ring| self.has_cell(cell, ring)) => {
                    cells.push(cell)
                }
                Some(&Place::Cell(cell)) => {
                    let (on_floor, extent) = (self.locate(cell).1, self.extent_near(cell));
                    return error(ErrorKind::Invalid, format!("{on_floor} is off {extent}"));
                }
                Some(&Place::Symbol(symbol)) => {
                    let named = self.place(symbol.encode_utf8(&mut [0; 4])).unwrap_or_default();
                    cells.extend_from_slice(named);
                    self.gather(
                        &mut cells,
                        self.indices_of_symbol(symbol).take(most).map(cell_at),
                    )?;
                }
                Some(Place::Named(name)) => match (self.place(name), self.rules().terrain_id(name))
                {
                    (Some(named), _) => cells.extend_from_slice(named),
                    (None, Some(id)) => self
                        .gather(&mut cells, self.indices_of_terrain(id).take(most).map(cell_at))?,
                    (None, None) if name == Place::ANYWHERE => {
                        let all = self.visible(0..self.terrain_ids().len() as u32);
                        self.gather(&mut cells, all.take(most).map(cell_at))?
                    }
                    (None, None) => {
                        return error(
                            ErrorKind::Unknown,
                            format!("no terrain or place is named {name:?}"),
                        );
                    }
                },
                Some(Place::OnFloor(place, floor)) => {
                    cells.extend(self.look_up_on_floor(place, floor, ring, key)?)
                }
                Some(Place::Outside) => self.gather(&mut cells, self.ring().take(most))?,
                Some(Place::Any(_)) | None => {
                    let message = format!("lists nest past the limit of {}", Place::MAX_DEPTH);
                    return error(ErrorKind::TooLarge, message);
                }
            }
        }
        cells.sort_unstable();
        cells.dedup();
        Ok(cells)
    }

    /// Like [`look_up`](Self::look_up), on one floor.
    fn look_up_on_floor(
        &self,
        place: &Place,
        floor: &str,
        ring: Option<bool>,
        key: &'static str,
    ) -> Result<Vec<Cell>, Error> {
        let error = |kind, message: String| Error::query(kind, key, message);
        let position = floor.parse().ok().filter(|&position| position < self.floors().len().max(1));
        let number = self.floors().iter().position(|name| name == floor).or(position);
        let number = number
            .ok_or_else(|| error(ErrorKind::Unknown, format!("no floor is named {floor:?}")))?;
        let on_floor = |cell| self.floor_cell(number, cell).filter(|&cell| !self.is_hidden(cell));
        let mut cells = Vec::new();
        for leaf in place.leaves() {
            match leaf {
                Some(&Place::Cell(cell)) => match on_floor(cell) {
                    None if ring.is_some() => {
                        let (width, height) = self.floor_size(number).unwrap_or_default();
                        let message = format!("{cell} is off the {width}x{height} floor {floor:?}");
                        return Err(error(ErrorKind::Invalid, message));
                    }
                    cell => cells.extend(cell),
                },
                Some(Place::OnFloor(..) | Place::Outside) | None => {
                    let message = "a floor holds cells, symbols and names, and lists of them";
                    return Err(error(ErrorKind::Invalid, message.into()));
                }
                Some(leaf) => {
                    let is_here =
                        |cell: &Cell| self.floor_cell(number, self.locate(*cell).1) == Some(*cell);
                    cells.extend(
                        self.look_up(leaf, ring, key, usize::MAX)?.into_iter().filter(is_here),
                    );
                }
            }
        }
        Ok(cells)
    }

    fn gather(&self, cells: &mut Vec<Cell>, more: impl Iterator<Item = Cell>) -> Result<(), Error> {
        for cell in more {
            cells.try_reserve(1).map_err(|_| self.out_of_memory())?;
            cells.push(cell);
        }
        Ok(())
    }

    /// Whether a cell is on the map, or on the ring if there is one.
    #[inline]
    pub(crate) fn holds(&self, cell: Cell, ring: bool) -> bool {
        let margin = i32::from(ring);
        (-margin..self.width() as i32 + margin).contains(&cell.x)
            && (-margin..self.height() as i32 + margin).contains(&cell.y)
    }

    /// The same, for a cell that is not hidden between floors.
    #[inline]
    pub(crate) fn has_cell(&self, cell: Cell, ring: bool) -> bool {
        self.holds(cell, ring) && !self.is_hidden(cell)
    }

    /// The cells of the ring, in reading order.
    pub(crate) fn ring(&self) -> impl Iterator<Item = Cell> {
        let (width, height) = (self.width() as i32, self.height() as i32);
        let row = move |y| (-1..=width).map(move |x| Cell::new(x, y));
        let sides = (0..height).flat_map(move |y| [Cell::new(-1, y), Cell::new(width, y)]);
        row(-1).chain(sides).chain(row(height))
    }
}
