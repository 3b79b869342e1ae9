//! The move model: which steps a traveller may take, and how long they take.
//!
//! Every scalar search takes these steps, so a rule of movement is written here and nowhere else
//! among them. What depends on the traveller's past, such as the items held, is left to the search.

use super::compiled::Timing;
use super::neighbourhood::distance;
use super::{CompiledTerrain, Grid, Score, Weight};
use crate::model::{Cell, CutCorners, Heading, Measure, Moves};

/// A cell, with the terrain that it has when it is stood on.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Node<'g> {
    pub cell: Cell,
    pub terrain: &'g CompiledTerrain,
    /// The time to step into it.
    pub time: Weight,
}

/// A step between the node that a search expands and a neighbour.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Step<'g> {
    pub near: Node<'g>,
    pub far: Node<'g>,
    /// From `near` to `far`.
    pub heading: Heading,
    /// Whether the traveller steps from `far` to `near`, as in a search from the goal.
    pub backward: bool,
}

impl<'g> Step<'g> {
    #[inline(always)]
    pub fn forward(near: Node<'g>, heading: Heading, far: Node<'g>) -> Self {
        Self { near, far, heading, backward: false }
    }

    /// Whether the terrains of its ends let the traveller take it.
    #[inline(always)]
    pub fn is_allowed(&self) -> bool {
        let (near, far) = (self.near.terrain, self.far.terrain);
        let barred = if self.backward {
            u32::from(far.no_exits | near.no_entries) >> self.heading.reversed() as u8
        } else {
            u32::from(near.no_exits | far.no_entries) >> self.heading as u8
        };
        (u32::from(near.fragile & far.fragile) | barred) & 1 == 0
    }

    /// The one-way cell that forbids it, if one does. It must not be a knight's move.
    pub fn one_way_barrier(&self) -> Option<Cell> {
        let (left, entered, heading) = match self.backward {
            true => (self.far, self.near, self.heading.reversed()),
            false => (self.near, self.far, self.heading),
        };
        let bars = [(left.cell, left.terrain.no_exits), (entered.cell, entered.terrain.no_entries)];
        bars.into_iter().find(|(_, barred)| barred >> heading as u8 & 1 == 1).map(|(cell, _)| cell)
    }

    /// The same step, if it is still allowed once a tool has changed its far end.
    #[inline(always)]
    pub fn ending_on(self, far: Node<'g>) -> Option<Self> {
        Some(Self { far, ..self }).filter(Self::is_allowed)
    }

    /// Whether a network may take it. Nobody waits in one, so one of its ends must be plain.
    #[inline(always)]
    pub fn suits_network(&self) -> bool {
        self.near.terrain.plain | self.far.terrain.plain
    }

    /// The node that the traveller steps into.
    #[inline(always)]
    pub fn entered(&self) -> Node<'g> {
        if self.backward { self.near } else { self.far }
    }
}

impl Grid<'_> {
    /// A cell as it was at the start. If it was blocked, the node is a relaxation of whatever the
    /// tools can make of it: it forbids no step, and takes the least time.
    #[inline(always)]
    pub fn node(&self, cell: Cell) -> Node<'_> {
        let terrain = self.terrain(cell);
        Node { cell, terrain, time: self.time(cell, terrain) }
    }

    /// A cell that a tool has changed, or with `None` one that no tool has.
    #[inline(always)]
    pub fn node_after(&self, cell: Cell, tool: Option<usize>) -> Node<'_> {
        match tool.map(|tool| self.product(tool)) {
            Some(terrain) => Node { cell, terrain, time: terrain.time },
            None => self.node(cell),
        }
    }

    #[inline]
    pub fn headings(&self) -> &'static [Heading] {
        self.neighbourhood.headings
    }

    /// Whether a move may go with one of the [headings](Self::headings), or come back, if the terrains
    /// of its ends allow that.
    #[inline(always)]
    pub fn has_way(&self, cell: Cell, heading: Heading) -> bool {
        match self.topography {
            None => self.has_neighbour(cell, heading),
            Some(_) => self.has_way_overland(cell, heading),
        }
    }

    /// Whether the adjacent cell that way, for one of the headings, is a neighbour.
    #[inline(always)]
    pub fn has_neighbour(&self, cell: Cell, heading: Heading) -> bool {
        let plain = |dx, dy| self.terrain(self.shifted(cell, dx, dy)).plain;
        !heading.is_diagonal()
            || match self.corners {
                CutCorners::Never => plain(heading.dx(), 0) && plain(0, heading.dy()),
                CutCorners::One => plain(heading.dx(), 0) || plain(0, heading.dy()),
                CutCorners::Always => {
                    self.hexagons.as_ref().is_none_or(|hexagons| hexagons.has_step(cell, heading))
                }
            }
    }

    /// The compass point of a step from a cell to a neighbour. Among squares, that is its heading.
    #[inline]
    pub fn bearing(&self, cell: Cell, heading: Heading) -> Heading {
        self.hexagons.and_then(|hexagons| hexagons.bearing(cell, heading)).unwrap_or(heading)
    }

    /// The heading of the step from a cell that has this [bearing](Self::bearing).
    #[inline]
    pub fn heading_toward(&self, cell: Cell, bearing: Heading) -> Heading {
        let Some(hexagons) = &self.hexagons else { return bearing };
        hexagons.heading_toward(cell, bearing).unwrap_or(bearing)
    }

    /// The neighbours of a cell, whatever their terrain. A tool may be aimed at any of them.
    #[inline]
    pub fn neighbours(&self, cell: Cell) -> impl DoubleEndedIterator<Item = (Heading, Cell)> {
        let headings = self.neighbourhood.adjacent().iter();
        let beside = headings.map(move |&heading| (heading, self.beside(cell, heading)));
        beside.filter(move |&(heading, next)| self.holds(next) && self.has_neighbour(cell, heading))
    }

    /// The step with one of the headings, if its far end is walkable or can be made so.
    #[inline(always)]
    pub fn step<'g>(
        &'g self,
        near: Node<'g>,
        heading: Heading,
        backward: bool,
    ) -> Option<Step<'g>> {
        let step =
            Step { near, far: self.node(self.beside(near.cell, heading)), heading, backward };
        let open = step.far.terrain.passable() && step.is_allowed();
        (open && self.has_way(near.cell, heading)).then_some(step)
    }

    /// All such steps: out of a node, or if `backward` into it.
    #[inline]
    pub fn steps<'g>(
        &'g self,
        near: Node<'g>,
        backward: bool,
    ) -> impl DoubleEndedIterator<Item = Step<'g>> {
        self.headings().iter().filter_map(
            #[inline(always)]
            move |&heading| self.step(near, heading, backward),
        )
    }

    #[inline]
    pub fn steps_from<'g>(&'g self, from: Node<'g>) -> impl DoubleEndedIterator<Item = Step<'g>> {
        self.steps(from, false)
    }

    /// The time of the step alone, without a use or a wait before it.
    #[inline(always)]
    pub fn step_time(&self, step: &Step) -> Weight {
        let time = self.time_before_penalty(step);
        if self.penalties.is_none() { time } else { time + self.penalty(step.entered().cell) }
    }

    #[inline(always)]
    pub fn time_before_penalty(&self, step: &Step) -> Weight {
        if let Some(metric) = &self.metric {
            let (entered, left) =
                (step.entered(), if step.backward { step.far } else { step.near });
            let time = match metric.mean && left.terrain.timing != Timing::Borrowed {
                true => (left.time.as_f64() + entered.time.as_f64()) / 2.0,
                false => entered.time.as_f64(),
            };
            if let Some(topography) = &self.topography {
                let heading = if step.backward { step.heading.reversed() } else { step.heading };
                return self.time_overland(topography, (left.cell, heading), time);
            }
            return self.clock.weight(time * metric.length(step.heading));
        }
        let is_longer = step.heading.is_diagonal() && self.neighbourhood.is_euclidean;
        if is_longer {
            step.entered().time.scaled(step.heading.length())
        } else {
            step.entered().time
        }
    }

    /// The earliest arrival by a step for a traveller who is ready at `time`, and is able to wait.
    #[inline(always)]
    pub fn arrival(&self, step: &Step, time: Weight) -> Weight {
        let soonest = time + self.step_time(step);
        step.entered().terrain.timetable.map_or(soonest, |timetable| timetable.next_open(soonest))
    }

    /// The least in one measure that a step takes, with the use that clears its way if it needs one.
    #[inline(always)]
    pub fn step_cost(&self, step: &Step, measure: Measure) -> Weight {
        let Node { cell, terrain, .. } = step.entered();
        if terrain.walkable {
            return Score { effort: 0, time: self.step_time(step) }.get(measure);
        }
        let with_tool = |tool: usize| {
            let cleared = self.node_after(cell, Some(tool));
            let (near, far) =
                if step.backward { (cleared, step.far) } else { (step.near, cleared) };
            self.tools[tool]
                .cost()
                .delayed(self.step_time(&Step { near, far, ..*step }))
                .get(measure)
        };
        terrain.tools().map(with_tool).min().unwrap_or(Weight::INFINITE)
    }

    /// The length of a walk across so many columns and rows of an empty map, counted in cells. On
    /// hexagons it is a lower bound.
    #[inline]
    pub fn distance(&self, columns: u32, rows: u32) -> f64 {
        distance(self.moves, columns, rows)
    }

    /// The time of that walk over the fastest cells. No walk between the same cells takes less.
    #[inline(always)]
    pub fn walk_time(&self, columns: u32, rows: u32) -> Weight {
        if let Some(metric) = &self.metric {
            let time = self.least_time.as_f64();
            return self.clock.weight(match &self.topography {
                None => time * metric.distance(columns, rows),
                Some(it) => it.least_time(time, metric.distance_with_knights(columns, rows)),
            });
        }
        match self.moves {
            Moves::Four => self.least_time.times(columns + rows),
            Moves::Eight | Moves::Hex => self.least_time.times(columns.max(rows)),
            Moves::Octile | Moves::Sixteen => self.least_time.scaled(self.distance(columns, rows)),
        }
    }

    /// No step takes less.
    pub fn least_step_time(&self) -> Weight {
        self.walk_time(1, 0).min(self.walk_time(0, 1))
    }

    /// The [time of a walk](Self::walk_time) from a cell into the box between two corners.
    #[inline(always)]
    pub fn time_to_box(&self, cell: Cell, (least, most): (Cell, Cell)) -> Weight {
        if let Some(hexagons) = &self.hexagons {
            return self.walk_time(hexagons.steps_to_box(cell, (least, most)), 0);
        }
        let columns = (least.x - cell.x).max(cell.x - most.x).max(0);
        let rows = (least.y - cell.y).max(cell.y - most.y).max(0);
        self.walk_time(columns as u32, rows as u32)
    }

    /// The same for so many steps one way.
    #[inline]
    pub fn run_time(&self, heading: Heading, steps: u32) -> Weight {
        self.walk_time(steps * heading.dx().unsigned_abs(), steps * heading.dy().unsigned_abs())
    }
}
