//! The layers that the settings `walls` and `walkable` name.

use crate::options::Options;

/// The layers and groups that the user names.
#[derive(Default, Clone)]
pub(crate) struct Choice {
    pub walls: Vec<String>,
    pub walkable: Vec<String>,
}

impl Choice {
    pub fn of(options: &Options) -> Self {
        Self { walls: options.walls.to_vec(), walkable: options.walkable.to_vec() }
    }

    pub fn is_empty(&self) -> bool {
        self.walls.is_empty() && self.walkable.is_empty()
    }
}
