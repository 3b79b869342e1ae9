//! Tables that are kept from one query to the next, for as long as they are true.

use super::View;
use crate::model::{Cell, Home, Shelf, Stop, World};

/// A planner's hold on one kind of table. The table belongs to a world, and goes back to that
/// world's [shelf](crate::model::Shelf) when the planner turns to another.
#[derive(Debug)]
pub(crate) struct Cache<K: Send + 'static, T: Default + Send + 'static> {
    table: Table<K, T>,
    home: Home,
    /// Whether that is the shelf of a world, and not of a view that differs from it.
    is_of_world: bool,
}

/// A value that was worked out from one revision of a world, and from a `K`.
#[derive(Debug)]
struct Table<K, T> {
    source: Option<(u64, K)>,
    value: T,
}

impl<K: PartialEq + Send, T: Default + Send> Cache<K, T> {
    /// The value for this view and key. If it is stale, `update` makes it true first, and is told
    /// which cells have been edited, if that is known and is all that has changed.
    #[inline]
    pub fn get(
        &mut self,
        view: &View,
        key: K,
        update: impl FnOnce(&mut T, &K, Option<Vec<Cell>>) -> Result<(), Stop>,
    ) -> Result<&mut T, Stop> {
        self.on_shelf(view.world, view.shelf(), key, update)
    }

    /// The same for a table of the world as it is, whatever a query's view makes of it.
    #[inline]
    pub fn of_world(
        &mut self,
        world: &World,
        key: K,
        update: impl FnOnce(&mut T, &K, Option<Vec<Cell>>) -> Result<(), Stop>,
    ) -> Result<&mut T, Stop> {
        self.on_shelf(world, world.shelf(), key, update)
    }

    #[inline]
    fn on_shelf(
        &mut self,
        world: &World,
        shelf: &Shelf,
        key: K,
        update: impl FnOnce(&mut T, &K, Option<Vec<Cell>>) -> Result<(), Stop>,
    ) -> Result<&mut T, Stop> {
        if !shelf.is(&self.home) {
            self.turn_to(world, shelf);
        }
        let Table { source, value } = &mut self.table;
        let built_at = source.as_ref().filter(|(_, old)| *old == key).map(|source| source.0);
        if built_at != Some(world.revision()) {
            // If the update fails, the value is true of nothing.
            *source = None;
            let edits = built_at.and_then(|revision| world.edits_since(revision));
            update(value, &key, edits.map(Iterator::collect))?;
            *source = Some((world.revision(), key));
        }
        Ok(value)
    }

    #[cold]
    fn turn_to(&mut self, world: &World, shelf: &Shelf) {
        let is_of_world = std::ptr::eq(shelf, world.shelf());
        if let Some(table) = shelf.take() {
            self.put_back();
            self.table = table;
        } else if !(is_of_world && self.can_follow(world)) {
            self.put_back();
        }
        (self.home, self.is_of_world) = (shelf.home(), is_of_world);
    }

    /// Whether a world is an edited copy of the table's world. A program that copies a world to edit
    /// it seldom asks about the original again.
    fn can_follow(&self, world: &World) -> bool {
        let is_ancestor = |&(revision, _): &(u64, K)| {
            world.edits_since(revision).is_some_and(|mut edits| edits.next().is_some())
        };
        self.is_of_world && self.table.source.as_ref().is_some_and(is_ancestor)
    }
}

impl<K: Send, T: Default + Send> Cache<K, T> {
    /// If its world is gone, the table stays, so that its memory is used again.
    fn put_back(&mut self) {
        match self.home.shelf().filter(|_| self.table.source.is_some()) {
            Some(shelf) => shelf.put(std::mem::take(&mut self.table)),
            None => self.table.source = None,
        }
    }
}

impl<K: Send, T: Default + Send> Drop for Cache<K, T> {
    fn drop(&mut self) {
        self.put_back();
    }
}

impl<K: Send, T: Default + Send> Default for Cache<K, T> {
    fn default() -> Self {
        Self { table: Table::default(), home: Home::default(), is_of_world: false }
    }
}

impl<K, T: Default> Default for Table<K, T> {
    fn default() -> Self {
        Self { source: None, value: T::default() }
    }
}
