//! Turns a connected set of vertices into a [`Network`], with its uses in an order that assembly.

use rustc_hash::FxHashMap;

use super::instance::Instance;
use super::map_graph::Vertex;
use super::spanning_tree::spanning_tree;
use crate::graph::{Blast, Node, Placement, Score, Step};
use crate::model::{Cell, Network, Stop, Use};
use crate::runtime::Meter;

/// For some blocked cells, a placement whose blast holds the cell.
pub(super) type Cover = FxHashMap<Cell, Placement>;

/// A bit for each layer in which a cell is chosen and not yet reached.
const WANTED: u8 = 0b11;
/// Above those bits: one more than the tool that has changed the cell, or zero.
const TOOL_SHIFT: u8 = 2;

/// The network of the `chosen` vertices, which with the cells to join must be connected. A [`Cell`]
/// converts to the vertex that is plain if any is.
///
/// A blocked cell is cleared as `cover` says, or else by the tool of its layer. Uses are made as a
/// breadth-first search from the cells to join comes to a cell that is still blocked, so each has
/// somebody standing beside it and changes something.
pub(super) fn assemble(
    instance: &Instance,
    chosen: impl IntoIterator<Item = Vertex>,
    cover: &Cover,
    meter: &mut Meter,
) -> Result<Network, Stop> {
    if instance.pays_for_steps {
        return spanning_tree(instance, chosen.into_iter().map(|vertex| vertex.cell), meter);
    }
    let grid = instance.grid;
    let mut assembly = Assembly {
        instance,
        cover,
        states: meter.zeroed(grid.area())?,
        blast: Blast::default(),
        uses: Vec::new(),
        score: Score::default(),
    };
    chosen
        .into_iter()
        .for_each(|vertex| assembly.states[grid.index(vertex.cell)] |= 1 << vertex.layer);
    instance.groups.cells.iter().for_each(|&cell| assembly.states[grid.index(cell)] = 0);

    // The list of cells is also the queue of the search.
    let (mut cells, mut expanded) = (Vec::new(), 0);
    let mut terminals = instance.groups.cells.iter().copied();
    while let Some(from) = terminals.next().or_else(|| {
        expanded += 1;
        cells.get(expanded - 1).copied()
    }) {
        for (heading, cell) in grid.neighbours(from) {
            if assembly.wanted(cell) {
                let edge = Step::forward(assembly.node(from), heading, assembly.node(cell));
                if assembly.enter(edge, meter)? {
                    meter.push(&mut cells, cell)?;
                }
            }
        }
    }
    Ok(Network::new(cells, assembly.uses, assembly.score.effort, assembly.score.time.cost()))
}

/// A network that is being built.
struct Assembly<'a> {
    instance: &'a Instance<'a>,
    cover: &'a Cover,
    states: Vec<u8>,
    blast: Blast,
    uses: Vec<(Cell, Use)>,
    score: Score,
}

impl<'a> Assembly<'a> {
    #[inline]
    fn wanted(&self, cell: Cell) -> bool {
        self.states[self.instance.grid.index(cell)] & WANTED != 0
    }

    /// A cell as the uses so far have left it.
    fn node(&self, cell: Cell) -> Node<'a> {
        let changed_by = self.states[self.instance.grid.index(cell)] >> TOOL_SHIFT;
        self.instance.grid.node_after(cell, usize::from(changed_by).checked_sub(1))
    }

    /// Adds the far end of an edge, and clears it if need be, unless no network may take the edge.
    fn enter(&mut self, mut edge: Step<'a>, meter: &mut Meter) -> Result<bool, Stop> {
        let (grid, cell) = (self.instance.grid, edge.far.cell);
        let mut placement = None;
        if !edge.far.terrain.walkable {
            placement = self.placement_for(cell);
            edge.far = grid.node_after(cell, placement.map(|placement| placement.tool));
        }
        if !(edge.far.terrain.walkable && edge.suits_network()) {
            return Ok(false);
        }
        if let Some(placement) = placement {
            self.make_use(placement, edge.near.cell, meter)?;
        }
        self.states[grid.index(cell)] &= !WANTED;
        self.score = self.score.delayed(edge.far.time);
        Ok(true)
    }

    /// How to clear a wanted cell. Without a cover, a wide tool goes where it clears the most
    /// wanted cells, of the placements that have the cell at a corner, mid-side or centre.
    fn placement_for(&mut self, cell: Cell) -> Option<Placement> {
        if let Some(&placement) = self.cover.get(&cell) {
            return Some(Placement { aim: cell, ..placement });
        }
        let grid = self.instance.grid;
        let layer = self.states[grid.index(cell)].trailing_zeros() as u8;
        let tool = self.instance.tool(cell, layer)?;
        let compiled = &grid.tools[tool];
        if !compiled.is_wide() {
            return Some(Placement { tool, at: cell, aim: cell });
        }
        let shifts = |length: i32| [0, length / 2, length - 1];
        let corners = shifts(compiled.height)
            .into_iter()
            .flat_map(|dy| shifts(compiled.width).map(|dx| cell.offset(-dx, -dy)));
        let at = corners.max_by_key(|&at| {
            self.blast.spread(grid, tool, at, cell);
            let blocked = |cell| !self.node(cell).terrain.walkable;
            self.blast.cells().filter(|&cell| self.wanted(cell) && blocked(cell)).count()
        })?;
        Some(Placement { tool, at, aim: cell })
    }

    fn make_use(
        &mut self,
        Placement { tool, at, aim }: Placement,
        from: Cell,
        meter: &mut Meter,
    ) -> Result<(), Stop> {
        let grid = self.instance.grid;
        let (compiled, changed) = (&grid.tools[tool], (tool as u8 + 1) << TOOL_SHIFT);
        if compiled.is_wide() {
            self.blast.spread(grid, tool, at, aim);
            for cell in self.blast.cells().filter(|&cell| !grid.terrain(cell).walkable) {
                let state = &mut self.states[grid.index(cell)];
                *state |= if *state >> TOOL_SHIFT == 0 { changed } else { 0 };
            }
        } else {
            self.states[grid.index(aim)] |= changed;
        }
        self.score = self.score + compiled.cost();
        meter.push(&mut self.uses, (from, Use::new(compiled.id, at, aim)))
    }
}
