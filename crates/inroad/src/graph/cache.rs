//! Tables that are kept from one query to the next, for as long as they are true.

use crate::model::{Cell, Stop, World};

/// A value that was worked out from one revision of a world, and from a `K`.
#[derive(Debug)]
pub(crate) struct Cache<K, T> {
    source: Option<(u64, K)>,
    value: T,
}

impl<K, T: Default> Default for Cache<K, T> {
    fn default() -> Self {
        Self { source: None, value: T::default() }
    }
}

impl<K: PartialEq, T> Cache<K, T> {
    /// The value for this world and key. If it is stale, `update` makes it true first, and is told
    /// which cells have been edited, if that is known and is all that has changed.
    #[inline]
    pub fn get(
        &mut self,
        world: &World,
        key: K,
        update: impl FnOnce(&mut T, &K, Option<Vec<Cell>>) -> Result<(), Stop>,
    ) -> Result<&mut T, Stop> {
        let built_at = self.source.as_ref().filter(|(_, old)| *old == key).map(|source| source.0);
        if built_at != Some(world.revision()) {
            // If the update fails, the value is true of nothing.
            self.source = None;
            let edits = built_at.and_then(|revision| world.edits_since(revision));
            update(&mut self.value, &key, edits.map(Iterator::collect))?;
            self.source = Some((world.revision(), key));
        }
        Ok(&mut self.value)
    }
}
