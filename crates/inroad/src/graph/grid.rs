//! A view compiled for one query: its cells, and what they are made of.

use super::compile::{Compiler, compile_tools};
use super::compiled::Timing;
use super::{
    Clock, CompiledTerrain, CompiledTool, Ground, Links, Metric, Neighbourhood, TerrainId,
    Topography, View, Weight,
};
use crate::model::{Body, Cell, CutCorners, Hexagons, Moves, PenaltyTable, Times, World};

/// The map, with its ring if the question has one. Making it takes time in the number of terrains,
/// not of cells.
#[derive(Debug, Clone)]
pub(crate) struct Grid<'w> {
    pub view: &'w View<'w>,
    pub world: &'w World,
    pub ring: bool,
    pub moves: Moves,
    pub neighbourhood: &'static Neighbourhood,
    /// `None` for squares.
    pub hexagons: Option<Hexagons>,
    /// Hexagons have no corners to cut, so with them it is `Always`.
    pub corners: CutCorners,
    pub body: Body,
    pub clock: Clock,
    /// `None` where a move takes just the time of the cell entered, or √2 times that.
    pub metric: Option<Metric>,
    /// If there is one, so is there a `metric`, whose lengths are then only a bound.
    pub topography: Option<Box<Topography<'w>>>,
    /// Indexed by [`TerrainId`]. Only those that are in play are filled in.
    pub terrains: Vec<CompiledTerrain>,
    /// The tools that have something to change.
    pub tools: Vec<CompiledTool>,
    /// The links, if any leads somewhere.
    pub links: Option<Links<'w>>,
    /// What some moves take on top of their time.
    pub penalties: Option<&'w PenaltyTable<'w>>,
    /// No cell takes less time to enter.
    pub least_time: Weight,
    /// Whether every cell takes that time, none has a penalty, and there is no relief.
    pub uniform: bool,
    /// The ids that some cell has, in order.
    pub present: &'w [TerrainId],
    times: Option<&'w Times>,
    /// The world's ids with its width and height, or none if the view has others. So the test that
    /// a cell is on the map also tells whether the view must be asked, and a plain one costs nothing.
    plain_ids: (&'w [u8], usize, usize),
}

impl<'w> Grid<'w> {
    pub fn new(view: &'w View<'w>, ring: bool, depart: i64) -> Self {
        let (world, rules) = (view.world, view.world.rules());
        let (topography, neighbourhood) = (Topography::of(world), Neighbourhood::of(rules.moves()));
        let metric =
            topography.as_ref().map(|_| Metric::below(world)).or_else(|| Metric::of(rules));
        let whole = !neighbourhood.is_euclidean
            && (topography.is_none() || rules.walk().is_none() && world.globe().is_none())
            && metric.is_none_or(Metric::is_whole)
            && world.has_whole_times()
            && view.penalties().is_none_or(|penalties| penalties.is_whole);
        let clock = if whole { Clock::Whole } else { Clock::Real };
        let (tools, present) = (compile_tools(view, clock), view.present());
        let first_tick =
            i128::from(depart) + i128::from(view.elapsed.as_whole().unwrap_or_default());
        let compiler = Compiler { world, tools: &tools, clock, first_tick };

        let in_play = || present.iter().copied().chain(tools.iter().map(|tool| tool.into));
        let outside = usize::from(in_play().fold(0, TerrainId::max)) + 1;
        let mut terrains = vec![CompiledTerrain::default(); outside + 2];
        for id in in_play() {
            terrains[usize::from(id)] = compiler.ground(view.ground(id));
        }
        let time = clock.weight(1.0);
        terrains[outside] =
            CompiledTerrain { walkable: true, plain: true, time, ..CompiledTerrain::default() };

        let links = world.link_table().ok().flatten().map(|table| {
            let has_blocked_start =
                terrains.iter().any(|terrain| terrain.timing == Timing::Borrowed);
            let are_parts_apart =
                !ring && !has_blocked_start && !topography.as_ref().is_some_and(|it| it.wraps);
            Links { table, absent: 0, kept: 0, are_parts_apart }
        });
        let hexagons = Hexagons::of(world);
        let mut grid = Self {
            view,
            world,
            ring,
            moves: rules.moves(),
            neighbourhood,
            hexagons,
            corners: if hexagons.is_some() { CutCorners::Always } else { rules.cut_corners() },
            body: rules.parts().body,
            clock,
            metric,
            topography,
            terrains,
            tools,
            links,
            penalties: view.penalties(),
            least_time: time,
            uniform: true,
            present,
            times: world.cell_times(),
            plain_ids: match view.moves_ids() {
                true => (&[], 0, 0),
                false => (world.terrain_ids(), world.width(), world.height()),
            },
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
        (self.clock, self.times, self.penalties) = (Clock::Whole, None, None);
        match &mut self.topography {
            Some(topography) => topography.counts_moves = true,
            None => self.metric = None,
        }
        self.moves = match self.moves {
            Moves::Four => Moves::Four,
            Moves::Eight | Moves::Octile => Moves::Eight,
            Moves::Sixteen => Moves::Sixteen,
            Moves::Hex => Moves::Hex,
        };
        self.neighbourhood = Neighbourhood::of(self.moves);
        self.terrains.iter_mut().for_each(|terrain| terrain.time = Weight::whole(1));
        self.tools.iter_mut().for_each(|tool| tool.time = Weight::ZERO);
    }

    /// Whether its view differs from the world in nothing but avoided cells and penalties.
    pub fn only_hinders(&self) -> bool {
        let is_own = |&id: &TerrainId| self.view.ground(id) == Ground::Terrain(id as u8);
        self.view.is_plain()
            || self.view.standing.is_none()
                && self.world.present_ids().iter().all(|id| self.present.contains(id) && is_own(id))
                && self.terrains.iter().all(|terrain| terrain.timing != Timing::Borrowed)
    }

    /// Drops the cells' own times, and what a view that [only hinders](Self::only_hinders) adds to
    /// the `plain` one.
    pub fn drop_hindrances(&mut self, plain: &'w View<'w>) {
        (self.view, self.present, self.times, self.penalties) =
            (plain, plain.present(), None, None);
        self.plain_ids = (self.world.terrain_ids(), self.world.width(), self.world.height());
    }

    /// Works out what follows from the terrains and tools, which must be done after they change.
    pub fn update_times(&mut self) {
        let has_blocks = self.world.rules().blocks().is_some();
        if !self.tools.is_empty() || has_blocks {
            for id in 0..self.terrains.len() {
                let cleared = self.forms(&self.terrains[id]).skip(1).map(|made| made.time).min();
                self.terrains[id].time = cleared.unwrap_or(self.terrains[id].time);
            }
        }
        let widen = |(least, most): (Weight, Weight), time| (least.min(time), most.max(time));
        let timed = |terrain: &&CompiledTerrain| match terrain.timing {
            Timing::Terrain => terrain.walkable,
            Timing::Cell => self.times.is_none(),
            Timing::Borrowed => false,
        };
        // A unit may have a time of its own for every terrain that it walks on.
        let is_read = |_: &_| self.terrains_present().any(|terrain| terrain.timing == Timing::Cell);
        let of_cells =
            self.times.filter(is_read).map_or((Weight::INFINITE, Weight::ZERO), |times| {
                (self.clock.weight(times.least), self.clock.weight(times.most))
            });
        // What a tool makes is not walkable if it is a lock that never opens.
        let products = (0..self.tools.len()).map(|tool| self.product(tool));
        let terrains =
            self.terrains_present().filter(timed).chain(products.filter(|made| made.walkable));
        let (least, most) = terrains.map(|terrain| terrain.time).fold(of_cells, widen);
        let pits = self.terrains_present().take_while(|_| has_blocks);
        let fillings = pits.filter_map(|pit| self.filling(pit));
        let (least, most) = fillings.map(|made| made.time).fold((least, most), widen);
        self.least_time = least.min(most);
        self.uniform = least >= most && self.penalties.is_none() && !self.has_relief();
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
        let (ids, width, height) = self.plain_ids;
        match cell.index(width, height) {
            Some(index) => ids[index].into(),
            None if width == 0 => self.terrain_id_in_view(cell),
            None => self.id_off_map(cell),
        }
    }

    #[inline(never)]
    fn terrain_id_in_view(&self, cell: Cell) -> TerrainId {
        match self.world.index(cell) {
            Some(index) => self.view.terrain_id(cell, index),
            None if self.holds(cell) => self.view.overlaid(cell).unwrap_or(self.id_off_map(cell)),
            None => self.id_off_map(cell),
        }
    }

    #[inline]
    fn id_off_map(&self, cell: Cell) -> TerrainId {
        (self.terrains.len() - 1 - usize::from(self.holds(cell))) as TerrainId
    }

    /// The terrains on the map with their ids in [`View::bytes`], for a vector kernel.
    #[inline]
    pub fn byte_terrains(&self) -> impl ExactSizeIterator<Item = (u8, &CompiledTerrain)> {
        debug_assert!(self.view.fits_bytes(false));
        self.present.iter().map(|&id| (id as u8, &self.terrains[usize::from(id)]))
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
        self.terrain(self.view.standing?).needs
    }

    /// The terrains of the cells there are at the start.
    pub fn terrains_present(&self) -> impl Iterator<Item = &CompiledTerrain> {
        let on_map = self.present.iter().map(|&id| &self.terrains[usize::from(id)]);
        on_map.chain(self.ring.then(|| self.ring_terrain()))
    }

    /// That of the ring's cells that are not avoided.
    #[inline]
    pub fn ring_terrain(&self) -> &CompiledTerrain {
        &self.terrains[self.terrains.len() - 2]
    }

    /// The terrains that can be stood on, now or after a use.
    pub fn terrains_in_play(&self) -> impl Iterator<Item = &CompiledTerrain> {
        let products = (0..self.tools.len()).map(|tool| self.product(tool));
        let fillings = self.terrains_present().filter_map(|terrain| self.filling(terrain));
        self.terrains_present().chain(products).chain(fillings).filter(|terrain| terrain.walkable)
    }

    /// Whether some walkable cell takes its terrain's time though the world has a table of times.
    #[cfg(feature = "fast-fields")]
    pub fn overrides_cell_times(&self) -> bool {
        let is_fixed =
            |terrain: &CompiledTerrain| terrain.walkable && terrain.timing != Timing::Cell;
        self.times.is_some() && self.terrains_present().any(is_fixed)
    }

    /// The times that the cells have of their own, where those count.
    #[inline]
    pub fn cell_times(&self) -> Option<&'w Times> {
        self.times
    }

    /// What a move that ends on a cell takes on top of its time.
    #[inline(always)]
    pub fn penalty(&self, cell: Cell) -> Weight {
        self.penalties.map_or(Weight::ZERO, |penalties| self.clock.weight(penalties.at(cell)))
    }

    /// The time to step into a cell that had this terrain at the start.
    #[inline]
    pub fn time(&self, cell: Cell, terrain: &CompiledTerrain) -> Weight {
        let own = |times: &Times| Some(self.clock.weight(times.get(self.world.index(cell)?)));
        self.times.filter(|_| terrain.timing == Timing::Cell).and_then(own).unwrap_or(terrain.time)
    }
}
