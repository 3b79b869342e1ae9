//! Keeps the tables of links through the edits that cannot change them, since to make one takes a
//! search of the map.

use super::{Cell, Place, Rules, World};

impl World {
    /// With more links than this, to test them at each edit would cost more than it saves.
    const MOST_TESTED_LINKS: usize = 256;

    /// Drops each table of links that depends on what a cell is. An edit calls this before it
    /// changes the cell, and after.
    pub(super) fn drop_links_through(&mut self, cell: Cell) {
        if !self.rules.links().is_empty() && self.links_depend_on(cell) {
            self.derived.link_table.take();
            let slots = self.units.0.get_mut().into_iter().flatten();
            slots.for_each(|slot| drop(slot.link_table.take()));
        }
    }

    fn links_depend_on(&self, cell: Cell) -> bool {
        let slots = self.units.0.get().into_iter().flatten().enumerate();
        let of_units = slots.filter(|(_, slot)| slot.link_table.get().is_some());
        let mut rules_of_tables = (of_units.map(|(unit, _)| self.rules.of_unit(unit)))
            .chain(self.derived.link_table.get().map(|_| &self.rules))
            .peekable();
        let links = self.rules.links();
        let mut places = links.iter().flat_map(|link| [&link.from, &link.to]);
        rules_of_tables.peek().is_some()
            && (links.len() > Self::MOST_TESTED_LINKS
                || places.any(|place| self.may_have(place, cell))
                || rules_of_tables.any(|rules| self.may_divide(rules, cell)))
    }

    /// Whether a cell is in a place, or would be if the place were on its floor.
    fn may_have(&self, place: &Place, cell: Cell) -> bool {
        let is_named =
            |name: &str| self.named_place(name).is_some_and(|named| named.position(cell).is_some());
        let has = |leaf: &Place| match leaf {
            &Place::Cell(listed) => listed == cell || listed == self.locate(cell).1,
            &Place::Symbol(symbol) => {
                self.symbol(cell) == Some(symbol) || is_named(symbol.encode_utf8(&mut [0; 4]))
            }
            Place::Named(name) => {
                let is_terrain = self.terrain(cell).is_some_and(|terrain| terrain.name == *name);
                is_terrain || is_named(name) || name == Place::ANYWHERE
            }
            Place::Outside => false,
            Place::Any(_) | Place::OnFloor(..) => true,
        };
        place.leaves().flatten().any(|leaf| match leaf {
            Place::OnFloor(inner, _) => inner.leaves().flatten().any(has),
            _ => has(leaf),
        })
    }

    /// Whether a cell's row or column is all solid, and so parts the map for the links' heuristic.
    fn may_divide(&self, rules: &Rules, cell: Cell) -> bool {
        let (width, height, ids) = (self.width(), self.height(), self.terrain_ids());
        let (x, y) = (cell.x as usize, cell.y as usize);
        // Open ground is likeliest near the cell, so each scan begins there.
        (x..width).chain(0..x).all(|x| rules.is_solid(ids[y * width + x]))
            || (y..height).chain(0..y).all(|y| rules.is_solid(ids[y * width + x]))
    }
}
