//! What a valid plan or network does.

use crate::model::{Cell, Cost, Error, ErrorKind, Origin, World};

/// What a valid plan or network does to the map, and when.
#[derive(Debug, Clone, PartialEq)]
pub struct Replay {
    pub(super) changes: Vec<Change>,
    pub(super) times: Vec<Cost>,
}

/// One cell that a use changes.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Change {
    /// The position, from 0, of the plan's action or the network's use that makes it.
    pub action: usize,
    /// The cell.
    pub cell: Cell,
    /// The id of the terrain that it becomes.
    pub terrain: u8,
}

impl Replay {
    /// The changes, by action, and those of one action in reading order.
    pub fn changes(&self) -> &[Change] {
        &self.changes
    }

    /// The time that has passed after each of a plan's actions, or each of a network's uses.
    pub fn times(&self) -> &[Cost] {
        &self.times
    }

    /// Makes the changes in a world with the same size and terrains as the one replayed. Each
    /// costs one [`World::set_terrain`].
    ///
    /// ```
    /// use inroad::{Action, Cell, Plan, Query, Rules, Use, World, check};
    ///
    /// let mut world = World::from_text("S+G", Rules::default())?;
    /// let door = Cell::new(1, 0);
    /// let plan = Plan::new(Cell::new(0, 0), [Action::Use(Use::new(0, door, door))], 1, 0.into());
    /// check::partial_plan(&world, &Query::new(), &plan)?.apply(&mut world)?;
    /// assert_eq!(world.symbol(door), Some('.'));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If the world lacks a cell or terrain of the changes. It is then unchanged.
    pub fn apply(&self, world: &mut World) -> Result<(), Error> {
        let rules = world.rules().clone();
        let name = |change: &Change| {
            let terrain = rules.terrains().get(usize::from(change.terrain));
            let terrain = terrain.filter(|_| world.terrain(change.cell).is_some());
            terrain.map(|terrain| (change.cell, &terrain.name)).ok_or_else(|| {
                let message = "the change does not fit this world: it was replayed on another";
                Error::new(ErrorKind::Invalid, Origin::Cell(change.cell), message)
            })
        };
        let edits: Vec<_> = self.changes.iter().map(name).collect::<Result<_, _>>()?;
        edits.into_iter().try_for_each(|(cell, name)| world.set_terrain(cell, name))
    }
}
