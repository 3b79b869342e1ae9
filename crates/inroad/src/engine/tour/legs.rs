//! The fastest walks between the cells of a tour.

use rustc_hash::FxHashSet;

use crate::graph::{Edge, Fate, Grid, Node, Sense, Walks, Weight};
use crate::model::{Cell, Stop};
use crate::runtime::Meter;
use crate::task::{Order, Outline, Segment};

/// One search after another, each of which costs only what it visits.
#[derive(Debug)]
pub(super) struct LegSearch<'t> {
    ground: Ground<'t>,
    walks: Walks,
}

/// Where a walk may go.
#[derive(Debug, Clone, Copy)]
struct Ground<'t> {
    grid: &'t Grid<'t>,
    /// The blocked cells that a walk may cross for nothing, unless that is all that a tool clears.
    cleared: Option<&'t FxHashSet<Cell>>,
    /// A bit for each item whose locks are open.
    keys: u64,
}

impl<'t> LegSearch<'t> {
    /// At first, all locks are open.
    pub fn new(grid: &'t Grid, cleared: Option<&'t FxHashSet<Cell>>) -> Self {
        Self { ground: Ground { grid, cleared, keys: u64::MAX }, walks: Walks::default() }
    }

    /// Opens just the locks of these items.
    pub fn set_keys(&mut self, keys: u64) {
        self.ground.keys = keys;
    }

    /// Begins a search from some cells, or to them.
    pub fn start(&mut self, meter: &mut Meter, cells: &[Cell], sense: Sense) -> Result<(), Stop> {
        let grid = self.ground.grid;
        self.walks.reset(meter, grid, sense)?;
        for &cell in cells.iter().filter(|&&cell| self.ground.can_stand_on(grid.node(cell))) {
            self.walks.add_source(meter, grid, cell, Weight::ZERO)?;
        }
        Ok(())
    }

    /// Whether a cell is walkable, or counts as cleared.
    pub fn can_stand_on(&self, node: Node) -> bool {
        self.ground.can_stand_on(node)
    }

    pub fn has_reached(&self, cell: Cell) -> bool {
        self.walks.distance(self.ground.grid, cell).is_finite()
    }

    /// The nearest cell that has not been given yet, with its time.
    pub fn settle(&mut self, meter: &mut Meter) -> Result<Option<(Cell, Weight)>, Stop> {
        let ground = self.ground;
        self.walks.find(
            meter,
            ground.grid,
            #[inline(always)]
            |edge, time| ground.allows(edge).then(|| time + ground.grid.edge_time(edge)),
            |_, _| Fate::Found,
        )
    }

    /// The walk that a traced search found to a settled cell, with the cheapest tool for each
    /// blocked cell on it.
    pub fn outline(&self, meter: &mut Meter, end: Cell, order: &Order) -> Result<Outline, Stop> {
        let grid = self.ground.grid;
        Outline::trace_back(meter, end, |to| {
            let (hop, from) = self.walks.last_hop(grid, to)?;
            if let Some(id) = hop.link {
                return Some((Segment::Link { id, to }, from));
            }
            let tools = grid.terrain(to).tools();
            let tool = tools.min_by_key(|&tool| order.priority(grid.tools[tool].cost()));
            Some((
                Segment::entering(grid.heading_of(from, to)?, to, tool.map(|tool| tool as u8)),
                from,
            ))
        })
    }
}

impl Ground<'_> {
    #[inline(always)]
    fn can_stand_on(self, Node { cell, terrain, .. }: Node) -> bool {
        terrain.walkable
            || terrain.passable() && self.cleared.is_none_or(|cells| cells.contains(&cell))
    }

    /// A link that needs an item counts as open, which only makes a bound weaker.
    #[inline(always)]
    fn allows(self, edge: &Edge) -> bool {
        match *edge {
            Edge::Board { .. } => true,
            Edge::Step(step) => self.can_stand_on(step.far) && edge.needs() & !self.keys == 0,
            Edge::Land(_) => edge.needs() & !self.keys == 0,
        }
    }
}
