//! A world compiled for one query: its cells, and what they are made of.

use super::{Clock, CompiledTerrain, CompiledTool, Links, Metric, TerrainId, Timetable, Weight};
use crate::model::{Cell, CutCorners, Heading, Moves, Side, Sides, Times, Tool, World};

/// The map, with its ring if the question has one. Making it takes time in the number of terrains,
/// not of cells.
#[derive(Debug, Clone)]
pub(crate) struct Grid<'w> {
    pub world: &'w World,
    pub ring: bool,
    pub moves: Moves,
    pub corners: CutCorners,
    pub clock: Clock,
    /// `None` where a move takes just the time of the cell entered, or √2 times that.
    pub metric: Option<Metric>,
    /// Indexed by [`TerrainId`]. Only those that are in play are filled in.
    pub terrains: Vec<CompiledTerrain>,
    /// The tools that have something to change.
    pub tools: Vec<CompiledTool>,
    /// The links, if any leads somewhere.
    pub links: Option<Links<'w>>,
    /// No cell takes less time to enter.
    pub least_time: Weight,
    /// Whether every cell takes that time.
    pub uniform: bool,
    times: Option<&'w Times>,
}

impl<'w> Grid<'w> {
    pub fn new(world: &'w World, ring: bool, depart: i64) -> Self {
        let rules = world.rules();
        let metric = Metric::of(rules);
        let whole = rules.moves() != Moves::Octile
            && metric.is_none_or(Metric::is_whole)
            && world.fractional_time().is_none();
        let clock = if whole { Clock::Whole } else { Clock::Real };
        let compile_tool = |(id, tool): (usize, &Tool)| CompiledTool {
            id,
            into: rules.tool_refs()[id].into.into(),
            width: tool.size.0 as i32,
            height: tool.size.1 as i32,
            effort: tool.effort.into(),
            time: clock.weight(tool.time),
            limit: tool.limit,
            spends: rules.tool_refs()[id].spends,
        };
        let tools: Vec<_> = world.tools_in_play().map(compile_tool).collect();
        let tools_on = |id: usize| -> u16 {
            let on = rules.terrain_refs()[id].tools;
            (0..).zip(&tools).map(|(bit, tool)| (on >> tool.id & 1) << bit).sum()
        };
        let compile_terrain = |id: usize| {
            let (terrain, refs) = (&rules.terrains()[id], rules.terrain_refs()[id]);
            if terrain.blocked {
                return CompiledTerrain { tools: tools_on(id), ..CompiledTerrain::default() };
            }
            let was = terrain.was.as_deref().and_then(|name| rules.terrain_id(name));
            CompiledTerrain {
                walkable: true,
                plain: terrain.is_plain() && was.is_none(),
                fragile: terrain.fragile,
                no_exits: barred_headings(terrain.exits),
                no_entries: barred_headings(terrain.entries),
                time: clock.weight(terrain.time),
                timetable: terrain.schedule.and_then(|schedule| Timetable::new(schedule, depart)),
                needs: refs.needs,
                gives: refs.gives,
                tools: 0,
                former_tools: was.map_or(0, |was| tools_on(was.into())),
            }
        };
        let on_map = || world.present_terrains().map(|(id, _)| TerrainId::from(id));
        let in_play = || on_map().chain(tools.iter().map(|tool| tool.into)).map(usize::from);
        let outside = in_play().fold(0, usize::max) + 1;
        let mut terrains = vec![CompiledTerrain::default(); outside + 2];
        in_play().for_each(|id| terrains[id] = compile_terrain(id));
        let time = clock.weight(1.0);
        terrains[outside] =
            CompiledTerrain { walkable: true, plain: true, time, ..CompiledTerrain::default() };
        let (moves, corners, times) = (rules.moves(), rules.cut_corners(), world.cell_times());
        let (least_time, uniform) = (time, true);
        let mut grid = Self {
            world,
            ring,
            moves,
            corners,
            clock,
            metric,
            terrains,
            tools,
            links: world.link_table().ok().flatten().map(|table| Links {
                table,
                absent: 0,
                kept: 0,
            }),
            least_time,
            uniform,
            times,
        };
        grid.update_times();
        grid
    }

    /// Drops the tools that can be of no use.
    pub fn retain_tools(&mut self, useful: impl Fn(&Self, &CompiledTool) -> bool) {
        for tool in (0..self.tools.len()).rev() {
            if !useful(self, &self.tools[tool]) {
                self.tools.remove(tool);
                let below = (1 << tool) - 1;
                for terrain in &mut self.terrains {
                    for tools in [&mut terrain.tools, &mut terrain.former_tools] {
                        *tools = *tools & below | *tools >> 1 & !below;
                    }
                }
            }
        }
    }

    /// Makes each move take 1 and each use nothing, so that time counts the moves.
    pub fn count_moves(&mut self) {
        (self.clock, self.metric, self.times) = (Clock::Whole, None, None);
        if self.moves == Moves::Octile {
            self.moves = Moves::Eight;
        }
        self.terrains.iter_mut().for_each(|terrain| terrain.time = Weight::whole(1));
        self.tools.iter_mut().for_each(|tool| tool.time = Weight::ZERO);
    }

    /// Works out what follows from the terrains and tools, which must be done after they change.
    pub fn update_times(&mut self) {
        for id in (0..self.terrains.len()).take_while(|_| !self.tools.is_empty()) {
            let cleared = self.terrains[id].tools().map(|tool| self.product(tool).time).min();
            self.terrains[id].time = cleared.unwrap_or(self.terrains[id].time);
        }
        let widen = |(least, most): (Weight, Weight), time| (least.min(time), most.max(time));
        let (least, most) = match self.times {
            None => (self.terrains_in_play().map(|terrain| terrain.time))
                .fold((Weight::INFINITE, Weight::ZERO), widen),
            Some(times) => (0..self.tools.len())
                .map(|tool| self.product(tool).time)
                .chain(self.ring.then(|| self.clock.weight(1.0)))
                .fold((self.clock.weight(times.least), self.clock.weight(times.most)), widen),
        };
        (self.least_time, self.uniform) = (least.min(most), least >= most);
    }

    /// The number of [indices](Self::index).
    #[inline]
    pub fn area(&self) -> usize {
        self.stride() * (self.world.height() + 2)
    }

    /// The difference between the indices of two cells above each other.
    #[inline]
    pub fn stride(&self) -> usize {
        self.world.width() + 2
    }

    /// A number for a cell of the map or the ring, in reading order. It fits a `u32`.
    #[inline]
    pub fn index(&self, cell: Cell) -> usize {
        debug_assert!(
            self.world.holds(cell, true) || self.links.is_some(),
            "{cell} is beyond the ring"
        );
        (cell.y + 1) as usize * self.stride() + (cell.x + 1) as usize
    }

    #[inline]
    pub fn cell_at(&self, index: usize) -> Cell {
        let (index, stride) = (index as u32, self.stride() as u32);
        Cell::new((index % stride) as i32 - 1, (index / stride) as i32 - 1)
    }

    /// Whether a cell is on the map, or on the ring if there is one.
    #[inline]
    pub fn holds(&self, cell: Cell) -> bool {
        self.world.holds(cell, self.ring)
    }

    /// Every such cell, in reading order.
    pub fn cells(&self) -> impl DoubleEndedIterator<Item = Cell> + use<> {
        let (width, height) = (self.world.width() as i32, self.world.height() as i32);
        let margin = i32::from(self.ring);
        (-margin..height + margin)
            .flat_map(move |y| (-margin..width + margin).map(move |x| Cell::new(x, y)))
    }

    /// What any cell, however far off the map, was at the start.
    #[inline]
    pub fn terrain_id(&self, cell: Cell) -> TerrainId {
        match self.world.index(cell) {
            Some(index) => self.world.terrain_ids()[index].into(),
            None => (self.terrains.len() - 1 - usize::from(self.holds(cell))) as TerrainId,
        }
    }

    #[inline]
    pub fn terrain(&self, cell: Cell) -> &CompiledTerrain {
        &self.terrains[usize::from(self.terrain_id(cell))]
    }

    /// What a tool makes.
    #[inline]
    pub fn product(&self, tool: usize) -> &CompiledTerrain {
        &self.terrains[usize::from(self.tools[tool].into)]
    }

    /// The item for a lock that a plan has ended on, unless it is held for good.
    pub fn lock_underfoot(&self) -> Option<u8> {
        self.terrain(self.world.standing?).needs
    }

    /// The terrains of the cells there are at the start.
    pub fn terrains_present(&self) -> impl Iterator<Item = &CompiledTerrain> {
        let on_map = self.world.present_terrains().map(|(id, _)| &self.terrains[usize::from(id)]);
        on_map.chain(self.ring.then(|| &self.terrains[self.terrains.len() - 2]))
    }

    /// The terrains that can be stood on, now or after a use.
    pub fn terrains_in_play(&self) -> impl Iterator<Item = &CompiledTerrain> {
        let products = (0..self.tools.len()).map(|tool| self.product(tool));
        self.terrains_present().chain(products).filter(|terrain| terrain.walkable)
    }

    /// The time to step into a cell that had this terrain at the start.
    #[inline]
    pub fn time(&self, cell: Cell, terrain: &CompiledTerrain) -> Weight {
        let own = |times: &Times| Some(self.clock.weight(times.get(self.world.index(cell)?)));
        self.times.filter(|_| terrain.walkable).and_then(own).unwrap_or(terrain.time)
    }
}

/// A bit for each heading that has a direction which is not among these.
#[inline]
fn barred_headings(allowed: Sides) -> u8 {
    if allowed == Sides::ALL {
        return 0;
    }
    let is_barred = |it: &Heading| !Side::of_step(it.dx(), it.dy()).all(|it| allowed.contains(it));
    Heading::ALL.into_iter().filter(is_barred).map(|heading| 1 << heading as u8).sum()
}
