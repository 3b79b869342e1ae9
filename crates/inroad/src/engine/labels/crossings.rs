//! Where one use of a wide tool can take the traveller, and in what time.

use rustc_hash::FxHashMap;

use crate::graph::{CompiledTerrain, Node, Weight, Window};
use crate::model::{Cell, CutCorners, Heading, Stop};
use crate::runtime::Meter;
use crate::task::{Feature, Segment, Task};

/// How to price the walk across a hole.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Pricing {
    /// As if every cell that any tool changes were clear. No plan is faster.
    Relaxed,
    /// Through what this use alone clears. A plan is this fast if the tools agree.
    Feasible,
}

/// A cell of some blast, from the aim, and the time to walk there.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Landing {
    pub dx: i8,
    pub dy: i8,
    pub time: Weight,
}

/// An edge of the graph that forgets its holes, in four bytes.
#[derive(Debug, Clone, Copy)]
pub(crate) enum Move {
    Walk(Heading),
    /// A use, the step into its aim, and the walk from there to a [`Landing`].
    Cross {
        tool: u8,
        heading: Heading,
        dx: i8,
        dy: i8,
    },
}

impl Move {
    #[inline]
    pub fn end_from(self, start: Cell) -> Cell {
        match self {
            Self::Walk(heading) => start.step(heading),
            Self::Cross { heading, dx, dy, .. } => start.step(heading).offset(dx.into(), dy.into()),
        }
    }

    #[inline]
    pub fn start_from(self, end: Cell) -> Cell {
        let offset = self.end_from(Cell::new(0, 0));
        end.offset(-offset.x, -offset.y)
    }

    #[inline]
    pub fn segment_to(self, to: Cell) -> Segment {
        match self {
            Self::Walk(heading) => Segment::Walk(heading, 1),
            Self::Cross { tool, heading, .. } => Segment::Cross { tool, heading, to },
        }
    }
}

/// Works out landings, and remembers them by the pattern of terrain around the aim.
#[derive(Debug)]
pub(crate) struct Crossings<'t> {
    task: &'t Task<'t>,
    pricing: Pricing,
    /// Whether the walks lead to the aim, not from it.
    backward: bool,
    /// For each tool, its landings if they are the same wherever they are on the map.
    fixed: Vec<Option<Vec<Landing>>>,
    /// For each tool and terrain, a number that is equal for terrains that are crossed alike.
    classes: Vec<Vec<u16>>,
    known: FxHashMap<Vec<u16>, usize>,
    landings: Vec<Vec<Landing>>,
    pattern: Vec<u16>,
    window: Window,
}

impl<'t> Crossings<'t> {
    /// The most cells of windows to remember.
    const MOST_KNOWN: usize = 1 << 20;

    pub fn new(task: &'t Task, pricing: Pricing) -> Self {
        let grid = &task.grid;
        let tools = 0..if task.has(Feature::WideTools) { grid.tools.len() } else { 0 };
        let straight = task.has(Feature::WideTools) && task.crossings_are_straight();
        let fixed = |tool| {
            let untimed = task.order.ignores_time() && task.is_unshielded(tool);
            (straight || untimed).then(|| empty_map_landings(task, tool))
        };
        let corners_matter =
            grid.neighbourhood.has_diagonals() && grid.corners != CutCorners::Always;
        let classes = |tool| {
            let traits = |terrain: &CompiledTerrain| {
                let plain = terrain.plain && (corners_matter || pricing == Pricing::Feasible);
                (terrain.carries(tool), plain, terrain.passable().then_some(terrain.time))
            };
            let all: Vec<_> = grid.terrains.iter().map(traits).collect();
            all.iter()
                .map(|own| all.iter().take_while(|&other| other != own).count() as u16)
                .collect()
        };
        Self {
            task,
            pricing,
            backward: task.has(Feature::Backward),
            fixed: tools.clone().map(fixed).collect(),
            classes: tools.map(classes).collect(),
            known: FxHashMap::default(),
            landings: Vec::new(),
            pattern: Vec::new(),
            window: Window::default(),
        }
    }

    /// Those of a search from the goal, with relaxed prices.
    pub fn backward(task: &'t Task) -> Self {
        Self { backward: true, ..Self::new(task, Pricing::Relaxed) }
    }

    /// The landings of a use aimed at a cell, but for that cell. Some may be off the map, or
    /// walkable already.
    pub fn from(&mut self, meter: &mut Meter, tool: usize, aim: Cell) -> Result<&[Landing], Stop> {
        if !self.task.grid.tools[tool].is_wide() {
            return Ok(&[]);
        } else if self.fixed[tool].is_some() {
            return Ok(self.fixed[tool].as_deref().unwrap_or_default());
        }
        let grid = &self.task.grid;
        let (compiled, classes) = (&grid.tools[tool], &self.classes[tool]);
        self.pattern.clear();
        self.pattern.push(tool as u16);
        for dy in 1 - compiled.height..compiled.height {
            let pattern = |dx| classes[usize::from(grid.terrain_id(aim.offset(dx, dy)))];
            self.pattern.extend((1 - compiled.width..compiled.width).map(pattern));
        }
        let times_vary = grid.world.has_cell_times() || grid.penalties.is_some();
        if times_vary || self.known.len() * self.pattern.len() > Self::MOST_KNOWN {
            self.known.clear();
            self.landings.clear();
        }
        if let Some(&known) = self.known.get(&self.pattern) {
            return Ok(&self.landings[known]);
        }
        self.window.load(grid, tool, aim);
        let times = match self.pricing {
            Pricing::Relaxed if grid.topography.is_some() => self.least_times(aim),
            Pricing::Relaxed => self.relaxed_times(meter)?,
            Pricing::Feasible => self.feasible_times(meter, tool, aim)?,
        };
        let landing = |(cell, time): (Cell, Weight)| {
            let (dx, dy) = ((cell.x - aim.x) as i8, (cell.y - aim.y) as i8);
            (time.is_finite() && cell != aim).then_some(Landing { dx, dy, time })
        };
        let known = self.landings.len();
        self.known.insert(self.pattern.clone(), known);
        self.landings.push(self.window.cells().zip(times).filter_map(landing).collect());
        Ok(&self.landings[known])
    }

    /// Those of an empty map, which hold whatever the slopes and the row.
    fn least_times(&self, aim: Cell) -> Vec<Weight> {
        let (grid, reach) = (&self.task.grid, self.window.reach());
        let time = |cell| match self.window.has(&reach, cell) {
            true => grid.time_to_box(cell, (aim, aim)),
            false => Weight::INFINITE,
        };
        self.window.cells().map(time).collect()
    }

    /// A walk that leaves the window is no faster than its shadow on an open rim around it.
    fn relaxed_times(&mut self, meter: &mut Meter) -> Result<Vec<Weight>, Stop> {
        let grid = &self.task.grid;
        meter.tick(8 * self.pattern.len() as u64)?;
        let reach = self.window.reach();
        self.window.walk(meter, grid, self.backward, |window, cell| match grid.node(cell) {
            node if !window.covers(cell) => Some(Node { time: grid.least_time, ..node }),
            node => node.terrain.passable().then_some(node),
        })?;
        let window = &self.window;
        let time =
            |cell| if window.has(&reach, cell) { window.time_to(cell) } else { Weight::INFINITE };
        Ok(window.cells().map(time).collect())
    }

    fn feasible_times(
        &mut self,
        meter: &mut Meter,
        tool: usize,
        aim: Cell,
    ) -> Result<Vec<Weight>, Stop> {
        let grid = &self.task.grid;
        let mut times = vec![Weight::INFINITE; self.pattern.len() - 1];
        for at in self.window.placements_over(aim) {
            meter.tick(4 * self.pattern.len() as u64)?;
            let blast = self.window.blast(at);
            self.window.walk(meter, grid, self.backward, |window, cell| match grid.node(cell) {
                node if node.terrain.plain => window.covers(cell).then_some(node),
                _ => window.has(&blast, cell).then(|| grid.node_after(cell, Some(tool))),
            })?;
            for (time, cell) in times.iter_mut().zip(self.window.cells()) {
                if self.window.has(&blast, cell) {
                    *time = self.window.time_to(cell).min(*time);
                }
            }
        }
        Ok(times)
    }
}

fn empty_map_landings(task: &Task, tool: usize) -> Vec<Landing> {
    let (width, height) = (task.grid.tools[tool].width as i8, task.grid.tools[tool].height as i8);
    let offsets = (1 - height..height).flat_map(|dy| (1 - width..width).map(move |dx| (dx, dy)));
    let landing = |(dx, dy): (i8, i8)| {
        let time = task.grid.walk_time(dx.unsigned_abs().into(), dy.unsigned_abs().into());
        Landing { dx, dy, time }
    };
    offsets.filter(|&offset| offset != (0, 0)).map(landing).collect()
}
