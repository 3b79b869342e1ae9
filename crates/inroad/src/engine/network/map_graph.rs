//! The map as a graph with weights on its vertices, or else lengths on its edges. It is never
//! stored.

use super::instance::Instance;
use crate::graph::{Clock, Node, Score, Step, Weight};
use crate::model::{Cell, Measure, Stop};
use crate::runtime::Meter;

/// A cell as it is, or as [a tool](Instance::tool) changes it. A wide tool counts as if it changed
/// that cell alone.
///
/// A set of vertices may hold both layers of a cell. The first has every edge that the second has,
/// so it alone is then built.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) struct Vertex {
    pub cell: Cell,
    pub layer: u8,
}

impl From<Cell> for Vertex {
    fn from(cell: Cell) -> Self {
        Self { cell, layer: 0 }
    }
}

/// A step that a network may take.
#[derive(Debug, Clone, Copy)]
pub(super) struct Arc<'g> {
    pub edge: Step<'g>,
    pub to: Vertex,
    /// The [index](MapGraph::index) of `to`.
    pub index: usize,
}

const TERMINAL: u8 = 1;
const CHOSEN: u8 = 2;

/// The vertices that a search may use. A connected set of them that holds every group is a network,
/// and costs the sum of their weights, or of the lengths of a tree on them.
#[derive(Debug)]
pub(super) struct MapGraph<'g> {
    pub instance: &'g Instance<'g>,
    measure: Measure,
    /// [`TERMINAL`] and [`CHOSEN`], for each vertex.
    marks: Vec<u8>,
}

impl<'g> MapGraph<'g> {
    /// Every vertex, weighted by the measure that is minimized.
    pub fn new(instance: &'g Instance, meter: &mut Meter) -> Result<Self, Stop> {
        let marks = meter.zeroed(instance.grid.area() << u8::from(instance.layered))?;
        let mut graph = Self { instance, measure: instance.measure, marks };
        instance.groups.cells.iter().for_each(|&cell| graph.mark(cell.into(), TERMINAL));
        Ok(graph)
    }

    /// The vertices that are chosen or free, weighted by the other measure. No network among them
    /// costs more than the chosen ones do.
    pub fn restricted_to(mut self, chosen: &[Vertex]) -> Self {
        self.measure = if self.measure == Measure::Time { Measure::Effort } else { Measure::Time };
        chosen.iter().for_each(|&vertex| self.mark(vertex, CHOSEN));
        self
    }

    fn mark(&mut self, vertex: Vertex, mark: u8) {
        let index = self.index(vertex);
        self.marks[index] |= mark;
    }

    /// The kind of its weights.
    pub fn clock(&self) -> Clock {
        if self.measure == Measure::Time { self.instance.grid.clock } else { Clock::Whole }
    }

    /// Whether it is one of the cells to join.
    #[inline]
    pub fn is_terminal(&self, index: usize) -> bool {
        self.marks[index] & TERMINAL != 0
    }

    /// One more than the greatest [index](Self::index).
    pub fn size(&self) -> usize {
        self.marks.len()
    }

    /// A position in tables, in reading order.
    #[inline]
    pub fn index(&self, Vertex { cell, layer }: Vertex) -> usize {
        self.instance.grid.index(cell) << u8::from(self.instance.layered) | usize::from(layer)
    }

    #[inline]
    pub fn vertex(&self, index: usize) -> Vertex {
        let shift = u8::from(self.instance.layered);
        Vertex { cell: self.instance.grid.cell_at(index >> shift), layer: index as u8 & shift }
    }

    #[inline(always)]
    fn node(&self, Vertex { cell, layer }: Vertex) -> Node<'g> {
        self.instance.grid.node_after(cell, self.instance.tool(cell, layer))
    }

    /// What a vertex adds to the measure, or `None` if it may not be used.
    #[inline(always)]
    pub fn weight(&self, vertex: Vertex) -> Option<Weight> {
        let Instance { grid, measure, .. } = *self.instance;
        let marks = self.marks[self.index(vertex)];
        if marks & TERMINAL != 0 || self.instance.pays_for_steps {
            return Some(Weight::ZERO);
        }
        let tool = self.instance.tool(vertex.cell, vertex.layer);
        let score = tool.map_or(Score::default(), |tool| grid.tools[tool].cost());
        let score = score.delayed(grid.node_after(vertex.cell, tool).time);
        let allowed =
            self.measure == measure || marks & CHOSEN != 0 || score.get(measure) == Weight::ZERO;
        allowed.then(|| score.get(self.measure))
    }

    /// What an arc adds to the measure, apart from the weight of its end.
    #[inline(always)]
    pub fn length(&self, arc: &Arc) -> Weight {
        let Instance { grid, pays_for_steps, .. } = self.instance;
        if *pays_for_steps { grid.step_time(&arc.edge) } else { Weight::ZERO }
    }

    /// Visits the arcs out of a vertex, whether or not their ends have a [weight](Self::weight).
    #[inline(always)]
    pub fn for_each_arc(
        &self,
        from: Vertex,
        mut visit: impl FnMut(Arc<'g>) -> Result<(), Stop>,
    ) -> Result<(), Stop> {
        let (grid, near) = (self.instance.grid, self.node(from));
        for &heading in grid.headings() {
            let Some(mut edge) = grid.step(near, heading, false) else { continue };
            let (cell, blocked) = (edge.far.cell, !edge.far.terrain.walkable);
            for layer in 0..1 + u8::from(blocked & self.instance.layered) {
                if blocked {
                    let Some(tool) = self.instance.tool(cell, layer) else { break };
                    edge.far = grid.node_after(cell, Some(tool));
                }
                if edge.suits_network() {
                    let to = Vertex { cell, layer };
                    visit(Arc { edge, to, index: self.index(to) })?;
                }
            }
        }
        Ok(())
    }
}
