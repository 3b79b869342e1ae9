//! What a valid plan or network does.

use std::collections::{BTreeMap, BTreeSet};

use crate::model::{Cell, Compass, Cost, Error, ErrorKind, Origin, Place, World};

/// What a valid plan or network does to the map, and when.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Replay {
    pub(super) changes: Vec<Change>,
    /// How many of those the plan that it carries on from has made.
    pub(super) earlier: usize,
    pub(super) earlier_time: Cost,
    pub(super) times: Vec<Cost>,
    pub(super) facings: Vec<Option<Compass>>,
    /// Where they stand before its first action.
    pub(super) blocks: Vec<Cell>,
    pub(super) pushes: Vec<Push>,
    pub(super) switches: BTreeMap<String, u32>,
    pub(super) swings: Vec<Swing>,
}

/// All that a plan has done, as far as it bears on what can follow.
#[derive(Debug)]
pub(crate) struct Situation {
    pub cell: Cell,
    pub facing: Option<Compass>,
    pub is_sliding: bool,
    pub blocks: Vec<Cell>,
    pub effort: u64,
    pub time: Cost,
    /// For each tool, its uses.
    pub uses: Vec<u32>,
    /// How many of each item are held.
    pub items: Vec<(String, u64)>,
    /// The cells that have given their item.
    pub emptied: Vec<Cell>,
    pub changes: Vec<Change>,
    pub waypoints_made: usize,
    pub unvisited: Vec<Cell>,
    /// Whether it has finished at some moment.
    pub has_finished: bool,
}

/// One block that a move pushes.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Push {
    /// The position, from 0, of the move among the plan's actions.
    pub action: usize,
    /// The cell that the block stood on.
    pub from: Cell,
    /// The cell on which it comes to rest.
    pub to: Cell,
    /// Whether that is a pit, which it fills.
    pub is_lost: bool,
}

/// The gates of one terrain close, or open again.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Swing {
    /// How many of the plan's actions are done by then.
    pub actions: usize,
    /// The id of the terrain.
    pub terrain: u8,
    /// Whether its `needs` and `unless` let the traveller in from then on.
    pub is_open: bool,
}

/// One cell that a use changes, or a block fills.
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
        &self.changes[self.earlier..]
    }

    /// The changes of the plan that it carries on [`after`](crate::Query::after).
    pub fn earlier_changes(&self) -> &[Change] {
        &self.changes[..self.earlier]
    }

    /// The time that that plan has taken.
    pub fn earlier_time(&self) -> Cost {
        self.earlier_time
    }

    /// The time that has passed after each of a plan's actions, or each of a network's uses.
    pub fn times(&self) -> &[Cost] {
        &self.times
    }

    /// The direction that the traveller faces before a plan's first action, and after each. It is
    /// empty unless turns take time.
    pub fn facings(&self) -> &[Option<Compass>] {
        &self.facings
    }

    /// The blocks that a plan pushes, by action.
    pub fn pushes(&self) -> &[Push] {
        &self.pushes
    }

    /// The cells that hold a block once so many of a plan's actions are done, in reading order.
    pub fn blocks_after(&self, actions: usize) -> Vec<Cell> {
        let mut blocks = BTreeSet::from_iter(self.blocks.iter().copied());
        for push in self.pushes.iter().take_while(|push| push.action < actions) {
            blocks.remove(&push.from);
            blocks.extend((!push.is_lost).then_some(push.to));
        }
        blocks.into_iter().collect()
    }

    /// Each time that the gates of a terrain close or open, if the map has switches or plates. Those
    /// that are closed at the start have a swing before any action.
    pub fn swings(&self) -> &[Swing] {
        &self.swings
    }

    /// Each item that a switch changes, with its count when a plan ends. A query that begins there
    /// has them as its [`holding`](crate::Query::holding).
    pub fn switches(&self) -> &BTreeMap<String, u32> {
        &self.switches
    }

    /// Makes the changes in a world with the same size and terrains as the one replayed, the
    /// earlier ones too. Each costs one [`World::set_terrain`]. If the world has blocks, its rules then
    /// list the cells on which the plan has left them, which costs one [`World::set_rules`].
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
        let rules = world.rules();
        let edit = |change: &Change| {
            let terrain = rules.terrains().get(usize::from(change.terrain));
            let terrain = terrain.filter(|_| world.terrain(change.cell).is_some());
            terrain.map(|_| (change.cell, change.terrain)).ok_or_else(|| {
                let message = "the change does not fit this world: it was replayed on another";
                Error::new(ErrorKind::Invalid, Origin::Cell(change.cell), message)
            })
        };
        let edits: Vec<_> = self.changes.iter().map(edit).collect::<Result<_, _>>()?;
        edits.into_iter().try_for_each(|(cell, terrain)| world.clear(cell, terrain))?;
        if world.rules().blocks().is_none() {
            return Ok(());
        }
        let blocks = Place::from_iter(self.blocks_after(usize::MAX));
        world.set_rules(world.rules().to_builder().blocks(blocks).build()?)
    }
}
