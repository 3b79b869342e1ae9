//! Tests cells against a place, without a search of the map for all of its cells.

use rustc_hash::FxHashSet;

use super::sight::Sight;
use crate::model::{Cell, Error, Place, TOLERANCE, World};

/// A [`Place`] as a test of cells. It may be empty.
pub(super) struct PlaceTest<'w> {
    world: &'w World,
    ring: bool,
    cells: FxHashSet<Cell>,
    symbols: FxHashSet<char>,
    terrains: FxHashSet<u8>,
    outside: bool,
}

impl<'w> PlaceTest<'w> {
    pub fn new(
        world: &'w World,
        place: &Place,
        ring: bool,
        key: &'static str,
    ) -> Result<Self, Error> {
        Self::with(world, place, ring, || world.resolve(place, ring, key))
    }

    /// The same for a key whose place may have no cell.
    pub fn of_any(
        world: &'w World,
        place: &Place,
        ring: bool,
        key: &'static str,
    ) -> Result<Self, Error> {
        Self::with(world, place, ring, || world.resolve_any(place, ring, key))
    }

    fn with(
        world: &'w World,
        place: &Place,
        ring: bool,
        resolve: impl FnOnce() -> Result<Vec<Cell>, Error>,
    ) -> Result<Self, Error> {
        let (cells, symbols, terrains) = Default::default();
        let mut test = Self { world, ring, cells, symbols, terrains, outside: false };
        let parts = match place {
            Place::Any(parts) => parts,
            single => std::slice::from_ref(single),
        };
        // Nested lists and faulty places take the long way, which also words the error.
        if !parts.iter().all(|part| test.try_add(part)) {
            test.cells.extend(resolve()?);
        }
        Ok(test)
    }

    fn try_add(&mut self, part: &Place) -> bool {
        match part {
            &Place::Cell(cell) if self.world.has_cell(cell, self.ring) => self.cells.extend([cell]),
            &Place::Symbol(symbol) => {
                self.cells.extend(self.world.place(&symbol.to_string()).unwrap_or_default());
                self.symbols.insert(symbol);
            }
            Place::Named(name) => {
                match (self.world.place(name), self.world.rules().terrain_id(name)) {
                    (Some(cells), _) => self.cells.extend(cells),
                    (None, Some(id)) => self.terrains.extend([id]),
                    (None, None) if name == Place::ANYWHERE => self.terrains.extend(0..=u8::MAX),
                    (None, None) => return false,
                }
            }
            Place::Outside => self.outside = true,
            Place::Cell(_) | Place::Any(_) | Place::OnFloor(..) => return false,
        }
        true
    }

    pub fn contains(&self, cell: Cell) -> bool {
        self.cells.contains(&cell)
            || match self.world.visible_index(cell) {
                Some(index) => {
                    self.terrains.contains(&self.world.terrain_ids()[index])
                        || self.world.symbol(cell).is_some_and(|at| self.symbols.contains(&at))
                }
                None => self.outside && self.world.holds(cell, self.ring),
            }
    }

    /// Whether one of its cells is at most `reach` from a cell of the map or the ring.
    pub fn is_within(&self, reach: f64, from: Cell, sight: &Sight) -> bool {
        let reach = reach * (1.0 + TOLERANCE);
        let span = |centre: i32, length: usize| {
            let (centre, reach) = (f64::from(centre), reach.floor());
            (centre - reach).max(-1.0) as i32..=(centre + reach).min(length as f64) as i32
        };
        let floor = |cell| self.world.locate(cell).0;
        let near = |cell| floor(cell) == floor(from) && sight.distance(from, cell) <= reach;
        let width = self.world.width();
        let columns = if sight.wraps() { 0..=width as i32 - 1 } else { span(from.x, width) };
        span(from.y, self.world.height())
            .flat_map(|y| columns.clone().map(move |x| Cell::new(x, y)))
            .any(|cell| self.contains(cell) && near(cell))
    }
}
