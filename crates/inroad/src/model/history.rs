//! Earlier states of a [`World`] as plain data, for a language whose garbage collector must own them.

use super::World;
use super::map::Edit;
use super::world::Derived;

/// What takes back the edit of one cell or place. Its form may change in any release.
#[derive(Debug, Clone)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Inverse(Edit);

impl World {
    /// What takes it back to a clone of it, oldest first. There are none if the whole map may have
    /// changed since, or has been copied.
    #[doc(hidden)] // For the npm package alone.
    pub fn inverses_since(&self, clone: &Self) -> Option<Vec<Inverse>> {
        Some(self.map.inverses_since(&clone.map)?.into_iter().map(Inverse).collect())
    }

    /// The world as it was before its latest edits, whose inverses these are. As with any clone, the
    /// map is copied only if it is read.
    #[doc(hidden)] // For the npm package alone.
    #[must_use]
    pub fn taken_back(&self, inverses: Vec<Inverse>) -> Self {
        let mut earlier = self.clone();
        for Inverse(edit) in inverses.into_iter().rev() {
            earlier.map.take_back(edit);
            earlier.derived = Derived::default();
        }
        earlier
    }
}
