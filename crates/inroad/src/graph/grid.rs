//! A world as numbers, for one query.

use super::{Clock, Ticks, Timetable};
use crate::model::{Cell, CutCorners, Heading, Moves, Times, World};
use crate::platform::ones;

/// A terrain's id, or one of the two after the last in play: the ring, and nothing at all.
pub(crate) type TerrainId = u16;

/// A terrain as a search reads it.
#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub(crate) struct CompiledTerrain {
    pub walkable: bool,
    pub plain: bool,
    pub fragile: bool,
    pub time: Ticks,
    pub timetable: Option<Timetable>,
    pub needs: Option<u8>,
    pub gives: Option<u8>,
    /// A bit for each of [`Grid::tools`] that changes it.
    pub tools: u16,
}

impl CompiledTerrain {
    /// Whether a traveller could ever stand on it.
    #[inline]
    pub fn passable(&self) -> bool {
        self.walkable || self.tools != 0
    }

    /// Whether the region of a use of this tool spreads through it.
    #[inline]
    pub fn carries(&self, tool: usize) -> bool {
        self.plain || self.changed_by(tool)
    }

    #[inline]
    pub fn changed_by(&self, tool: usize) -> bool {
        self.tools >> tool & 1 == 1
    }

    /// The tools that change it.
    #[inline]
    pub fn tools(&self) -> impl Iterator<Item = usize> + use<> {
        ones(self.tools.into())
    }
}

/// The set that holds just this item, if there is one, as bits.
#[inline]
pub(crate) fn item_bit(item: Option<u8>) -> u64 {
    item.map_or(0, |item| 1 << item)
}

/// A tool as a search reads it.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) struct CompiledTool {
    /// Its id in the rules, for plans.
    pub id: usize,
    pub into: TerrainId,
    pub width: i32,
    pub height: i32,
    pub effort: u64,
    pub time: Ticks,
    pub limit: Option<u32>,
    pub spends: Option<u8>,
}

impl CompiledTool {
    pub fn is_wide(&self) -> bool {
        self.width * self.height > 1
    }
}

/// The map, with its ring if the question has one, and the rules of movement on it.
///
/// It takes time in the number of terrains to make, not of cells.
#[derive(Debug, Clone)]
pub(crate) struct Grid<'w> {
    pub world: &'w World,
    pub ring: bool,
    pub moves: Moves,
    pub corners: CutCorners,
    pub clock: Clock,
    /// Indexed by [`TerrainId`]. Only the terrains that are in play are filled in.
    pub terrains: Vec<CompiledTerrain>,
    /// The tools that have something to change.
    pub tools: Vec<CompiledTool>,
    times: Option<&'w Times>,
}

impl<'w> Grid<'w> {
    pub fn new(world: &'w World, ring: bool, depart: i64) -> Self {
        let rules = world.rules();
        let whole = rules.moves() != Moves::Octile && world.fractional_time().is_none();
        let clock = if whole { Clock::Whole } else { Clock::Real };
        let compiled = |(id, tool): (usize, &crate::Tool)| CompiledTool {
            id,
            into: rules.tool_refs()[id].into.into(),
            width: tool.size.0 as i32,
            height: tool.size.1 as i32,
            effort: tool.effort.into(),
            time: clock.ticks(tool.time),
            limit: tool.limit,
            spends: rules.tool_refs()[id].spends,
        };
        let tools: Vec<CompiledTool> = world.tools_in_play().map(compiled).collect();
        let terrain = |id: usize| {
            let (source, links) = (&rules.terrains()[id], rules.terrain_refs()[id]);
            if source.blocked {
                let bit = |(bit, tool): (usize, &CompiledTool)| (links.tools >> tool.id & 1) << bit;
                return CompiledTerrain {
                    tools: tools.iter().enumerate().map(bit).sum(),
                    ..CompiledTerrain::default()
                };
            }
            CompiledTerrain {
                walkable: true,
                plain: source.is_plain(),
                fragile: source.fragile,
                time: clock.ticks(source.time),
                timetable: source.schedule.and_then(|schedule| Timetable::new(schedule, depart)),
                needs: links.needs,
                gives: links.gives,
                tools: 0,
            }
        };
        let on_map = || world.present_terrains().map(|(id, _)| TerrainId::from(id));
        let in_play = || on_map().chain(tools.iter().map(|tool| tool.into)).map(usize::from);
        let outside = in_play().fold(0, usize::max) + 1;
        let mut terrains = vec![CompiledTerrain::default(); outside + 2];
        in_play().for_each(|id| terrains[id] = terrain(id));
        terrains[outside] = CompiledTerrain {
            walkable: true,
            plain: true,
            time: clock.ticks(1.0),
            ..CompiledTerrain::default()
        };
        let (moves, corners) = (rules.moves(), rules.cut_corners());
        Self { world, ring, moves, corners, clock, terrains, tools, times: world.cell_times() }
    }

    /// Drops the tools that can be of no use.
    pub fn retain_tools(&mut self, useful: impl Fn(&Self, &CompiledTool) -> bool) {
        for tool in (0..self.tools.len()).rev() {
            if !useful(self, &self.tools[tool]) {
                self.tools.remove(tool);
                let below = (1 << tool) - 1;
                for terrain in &mut self.terrains {
                    terrain.tools = terrain.tools & below | terrain.tools >> 1 & !below;
                }
            }
        }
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
        debug_assert!(self.world.holds(cell, true), "{cell} is beyond the ring");
        (cell.y + 1) as usize * self.stride() + (cell.x + 1) as usize
    }

    #[inline]
    pub fn cell_at(&self, index: usize) -> Cell {
        let (index, stride) = (index as u32, self.stride() as u32);
        Cell::new((index % stride) as i32 - 1, (index / stride) as i32 - 1)
    }

    /// Every cell, with those of the ring if there is one, in reading order.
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
            None => {
                (self.terrains.len() - 1 - usize::from(self.world.holds(cell, self.ring)))
                    as TerrainId
            }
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

    /// The least time to step into a cell of this kind once it is cleared, if a tool can clear it.
    #[inline]
    pub fn cleared_time(&self, terrain: &CompiledTerrain) -> Option<Ticks> {
        terrain.tools().map(|tool| self.product(tool).time).min()
    }

    /// The kinds of the cells there are at the start.
    pub fn terrains_present(&self) -> impl Iterator<Item = &CompiledTerrain> {
        let on_map = self.world.present_terrains().map(|(id, _)| &self.terrains[usize::from(id)]);
        on_map.chain(self.ring.then(|| &self.terrains[self.terrains.len() - 2]))
    }

    /// The kinds that can be stood on, now or after a use.
    pub fn terrains_in_play(&self) -> impl Iterator<Item = &CompiledTerrain> {
        let products = (0..self.tools.len()).map(|tool| self.product(tool));
        self.terrains_present().chain(products).filter(|terrain| terrain.walkable)
    }

    /// The time to step into a cell of this kind that was walkable at the start.
    #[inline]
    pub fn time(&self, cell: Cell, terrain: &CompiledTerrain) -> Ticks {
        match self.times {
            Some(times) => {
                self.world.index(cell).map_or(terrain.time, |at| self.clock.ticks(times.get(at)))
            }
            None => terrain.time,
        }
    }

    /// No cell takes less time to enter than the first of these, or more than the second.
    pub fn time_range(&self) -> (Ticks, Ticks) {
        let widen = |(least, most): (Ticks, Ticks), time: Ticks| (least.min(time), most.max(time));
        let (least, most) = match self.times {
            None => {
                self.terrains_in_play().map(|terrain| terrain.time).fold((Ticks::MAX, 0), widen)
            }
            Some(times) => (0..self.tools.len())
                .map(|tool| self.product(tool).time)
                .chain(self.ring.then(|| self.clock.ticks(1.0)))
                .fold((self.clock.ticks(times.least), self.clock.ticks(times.most)), widen),
        };
        (least.min(most), most)
    }

    /// The time of a step with this heading into a cell that takes `time`.
    #[inline]
    pub fn step_time(&self, time: Ticks, heading: Heading) -> Ticks {
        if self.moves == Moves::Octile && heading.is_diagonal() {
            Clock::diagonal(time)
        } else {
            time
        }
    }

    /// The length of a walk across so many columns and rows of an empty map.
    #[inline]
    pub fn distance(&self, columns: u32, rows: u32) -> f64 {
        let (short, long) = (f64::from(columns.min(rows)), f64::from(columns.max(rows)));
        match self.moves {
            Moves::Four => long + short,
            Moves::Eight => long,
            Moves::Octile => long + short * (std::f64::consts::SQRT_2 - 1.0),
        }
    }

    /// The time of that walk, if each cell takes `least_time`.
    #[inline]
    pub fn walk_time(&self, columns: u32, rows: u32, least_time: Ticks) -> Ticks {
        match (self.clock, self.moves) {
            (Clock::Real, _) => {
                (self.distance(columns, rows) * f64::from_bits(least_time)).to_bits()
            }
            (Clock::Whole, Moves::Four) => u64::from(columns + rows) * least_time,
            (Clock::Whole, _) => u64::from(columns.max(rows)) * least_time,
        }
    }

    #[inline]
    pub fn headings(&self) -> &'static [Heading] {
        if self.moves == Moves::Four { &Heading::SIDES } else { &Heading::ALL }
    }

    /// Whether the corner rule allows a step with one of the grid's headings.
    #[inline]
    pub fn allows(&self, from: Cell, heading: Heading) -> bool {
        let plain = |dx, dy| self.terrain(from.offset(dx, dy)).plain;
        !heading.is_diagonal()
            || match self.corners {
                CutCorners::Never => plain(heading.dx(), 0) && plain(0, heading.dy()),
                CutCorners::One => plain(heading.dx(), 0) || plain(0, heading.dy()),
                CutCorners::Always => true,
            }
    }

    /// The neighbours of a cell that are, or can be made, walkable.
    #[inline]
    pub fn neighbours(
        &self,
        from: Cell,
    ) -> impl DoubleEndedIterator<Item = (Heading, Cell, &CompiledTerrain)> {
        self.headings().iter().filter_map(move |&heading| {
            let cell = from.step(heading);
            let terrain = self.terrain(cell);
            (terrain.passable() && self.allows(from, heading)).then_some((heading, cell, terrain))
        })
    }
}
