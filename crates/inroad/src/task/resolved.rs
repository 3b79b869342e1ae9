//! A query resolved against its world: what every engine is given.

use super::simplify::{items_in, simplify};
use super::starts::{place_blocks, usable_starts};
use super::{Feature, Features, Order, UseLimit, features};
use crate::graph::{Clock, CompiledTerrain, Grid, Targets, View, Weight, item_bit};
use crate::model::{
    Cell, Compass, Cost, Direction, Error, Heading, MAX_ITEMS, Measure, Query, Question, Stop,
};
use crate::runtime::Meter;

/// What a source of a field starts with.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Seed {
    pub value: Weight,
    /// What an allocation calls it.
    pub number: u32,
}

#[derive(Debug, Clone)]
pub(crate) struct Task<'w> {
    pub grid: Grid<'w>,
    pub query: &'w Query,
    /// Whether it has been [derived](Self::derive), and so asks something other than the query.
    pub derived: bool,
    /// One of the first features.
    pub question: Feature,
    /// Where the search begins: the usable starts, the goal if it runs backward, or the cells that
    /// a network joins.
    pub sources: Vec<Cell>,
    /// Whether the search runs from the goal.
    pub backward: bool,
    /// One for each source of a field, if they differ in value or must be told apart.
    pub seeds: Vec<Seed>,
    /// The waypoints and then the goal; none for a field or a network.
    pub targets: Vec<Targets>,
    /// The cells to stand on in any order, in reading order.
    pub visits: Vec<Cell>,
    /// Where the blocks stand at the start, in reading order.
    pub blocks: Vec<Cell>,
    /// The cells that must hold a block at the end, in reading order.
    pub cover: Vec<Cell>,
    /// Where the walls of a seal may stand, unless that is anywhere.
    pub sites: Option<Vec<Cell>>,
    /// Cells that are taken as rock, whatever the grid says. No start or goal is among them.
    pub barred: Vec<Cell>,
    pub order: Order,
    pub limits: Vec<UseLimit>,
    /// How many of each item are held at the start, if items matter.
    pub holding: Vec<u32>,
    /// Whether the first measure is all that is wanted.
    pub cost_only: bool,
    /// Whether it is a relaxation in which turns take no time.
    pub ignores_turns: bool,
    /// Whether it asks what can be passed, so that a plan may end while it slides.
    pub may_end_sliding: bool,
    features: Features,
}

impl<'w> Task<'w> {
    pub fn new(view: &'w View<'w>, query: &'w Query, question: Question) -> Result<Self, Error> {
        let world = view.world;
        query.validate(question, world)?;
        let ring = query.has_ring(question);
        let mut grid = Grid::new(view, ring, query.depart);
        let items = world.rules().items();
        let holding = &mut [0; MAX_ITEMS][..items.len()];
        for (count, item) in holding.iter_mut().zip(items).filter(|_| !query.holding.is_empty()) {
            *count = query.holding.get(item).copied().unwrap_or(0);
        }
        if query.no_pickup && question.reads("no_pickup", query) {
            grid.terrains.iter_mut().for_each(|terrain| terrain.gives = None);
            grid.tools.iter_mut().for_each(|tool| tool.gives = None);
        }
        let blocks = match world.rules().blocks() {
            Some(_) => place_blocks(&mut grid)?,
            None => Vec::new(),
        };
        let sources = match (question, query.direction) {
            (Question::Connect, _) => world.resolve(&query.join, ring, "join")?,
            (Question::Field, Direction::To) => {
                world.positions_over(world.resolve(&query.goal, ring, "goal")?)
            }
            _ => usable_starts(&grid, (query, question), holding, &blocks)?,
        };
        let mut targets = Vec::new();
        if !matches!(question, Question::Field | Question::Matrix | Question::Connect) {
            let waypoints = query
                .via
                .iter()
                .filter(|_| question != Question::Seal)
                .map(|waypoint| (waypoint, "via"));
            for (place, key) in waypoints.chain([(&query.goal, "goal")]) {
                targets.push(Targets::new(world.positions_over(world.resolve(place, ring, key)?)));
            }
        }

        let visit = query.visit.as_ref().filter(|_| question.reads("visit", query));
        let visits = visit.map_or(Ok(Vec::new()), |place| world.resolve_visits(place, ring))?;

        let cover = query.cover.as_ref().filter(|_| question.reads("cover", query));
        let cover = cover.map_or(Ok(Vec::new()), |place| world.resolve(place, ring, "cover"))?;

        let sites = query
            .sites
            .as_ref()
            .filter(|&sites| question == Question::Seal && !world.is_anywhere(sites));
        let sites = sites.map(|place| world.resolve(place, true, "sites")).transpose()?;

        let budgeted = !matches!(question, Question::Connect | Question::Softlock | Question::Seal);
        let mut max_effort = query.max_effort.filter(|_| budgeted).unwrap_or(u64::MAX);
        let max_time = query.max_time.filter(|_| budgeted).map(|most| time_left(&grid, most));
        // A use may be what stops a block, and pushes share the budget of effort.
        let any_use_counts = question == Question::Softlock || !blocks.is_empty();
        let limits = simplify(&mut grid, holding, &mut max_effort, any_use_counts);
        let features = Features::of_world(&grid);
        let takes_effort = !blocks.is_empty() || grid.tools.iter().any(|tool| tool.effort > 0);
        let order = Order {
            objective: query.objective(question, world),
            front: question == Question::Tradeoffs,
            max_effort: if takes_effort { max_effort } else { u64::MAX },
            max_time: max_time.unwrap_or(Weight::INFINITE),
            waits: features.has(Feature::Schedules),
        };
        let holding = if features.has(Feature::Items) { holding.to_vec() } else { Vec::new() };
        let (question, cost_only) = match question {
            Question::Route => (Feature::Route, query.cost_only),
            Question::Tradeoffs => (Feature::Tradeoffs, false),
            Question::Field | Question::Matrix => (Feature::Field, false),
            Question::Connect => (Feature::Network, query.cost_only),
            Question::Softlock => (Feature::Softlock, false),
            Question::Seal => (Feature::Seal, false),
        };
        let derived = false;
        let task = Self {
            grid,
            query,
            derived,
            question,
            sources,
            backward: question == Feature::Field && query.direction == Direction::To,
            seeds: Vec::new(),
            targets,
            visits,
            blocks,
            cover,
            sites,
            barred: Vec::new(),
            order,
            limits,
            holding,
            cost_only,
            ignores_turns: false,
            may_end_sliding: false,
            features,
        };
        Ok(task.classified())
    }

    /// Adds the features of the query to those of the world.
    fn classified(mut self) -> Self {
        self.features = self.features.and(Features::of(&[self.question]));
        if self.grid.world.rules().turn_time() > 0.0 && self.minds_time() {
            self.features = self.features.and(features! { Turning });
        }
        if !self.blocks.is_empty() || !self.cover.is_empty() {
            self.features = self.features.and(features! { Blocks });
        }
        if self.backward {
            self.features = self.features.and(features! { Backward });
        }
        if !self.seeds.is_empty() {
            self.features = self.features.and(features! { Seeds });
        }
        if !self.barred.is_empty() {
            self.features = self.features.and(features! { BarredCells });
        }
        if !self.limits.is_empty() {
            self.features = self.features.and(features! { UseLimits });
        }
        self.features.add_query(
            self.query,
            (&self.sources, &self.targets, &self.visits),
            &self.order,
        );
        self
    }

    /// Whether the time that actions take bears on the answer.
    fn minds_time(&self) -> bool {
        match self.question {
            Feature::Route | Feature::Tradeoffs => !self.ignores_turns,
            Feature::Field | Feature::Reach => self.order.waits || !self.order.ignores_time(),
            _ => self.order.waits,
        }
    }

    /// A task that differs from this one as `edit` makes it.
    pub fn derive(&self, edit: impl FnOnce(&mut Self)) -> Self {
        let mut task = Self { derived: true, ..self.clone() };
        edit(&mut task);
        task.reclassified()
    }

    /// Takes its tools away, in a task that is being [derived](Self::derive).
    pub fn disarm(&mut self) {
        self.grid.retain_tools(|_, _| false);
        self.limits.clear();
        self.order.max_effort = u64::MAX;
    }

    /// The same task, with the goal widened by the query's `within`.
    pub fn widened(&self, meter: &mut Meter) -> Result<Self, Stop> {
        let mut task = self.clone();
        if let Some(goal) = task.targets.last_mut() {
            *goal = goal.widened(meter, &self.grid, self.query.within)?;
        }
        Ok(task.reclassified())
    }

    /// The same, or itself if `within` adds no cell.
    pub fn within_reach(self, meter: &mut Meter) -> Result<Self, Stop> {
        if self.query.within < 0.5 { Ok(self) } else { self.widened(meter) }
    }

    fn reclassified(mut self) -> Self {
        self.grid.update_times();
        self.targets.iter_mut().for_each(Targets::forget_heuristic);
        self.features = Features::of_world(&self.grid);
        self.order.waits = self.has(Feature::Schedules);
        self.classified()
    }

    #[inline]
    pub fn features(&self) -> Features {
        self.features
    }

    #[inline]
    pub fn has(&self, feature: Feature) -> bool {
        self.features.has(feature)
    }

    /// The bearing at the start, if one is given and counts.
    pub fn facing(&self) -> Option<Heading> {
        self.query.facing.filter(|_| self.has(Feature::Turning)).map(Compass::bearing)
    }

    /// The goal, if the question has one.
    pub fn goal(&self) -> Option<&Targets> {
        self.targets.last()
    }

    /// The places to stand on before the goal.
    pub fn waypoints(&self) -> &[Targets] {
        self.targets.split_last().map_or(&[], |(_, waypoints)| waypoints)
    }

    /// The start and the goal, for an engine that does not support several of either.
    pub fn ends(&self) -> (Cell, Cell) {
        (self.sources[0], self.targets[0].cells()[0])
    }

    /// What the source at a position starts with.
    #[inline]
    pub fn seed(&self, position: usize) -> Seed {
        self.seeds.get(position).copied().unwrap_or(Seed { value: Weight::ZERO, number: 0 })
    }

    /// Whether the values of a field may be fractions. It takes time in the number of seeds.
    pub fn has_real_values(&self) -> bool {
        self.order.first() == Measure::Time && self.grid.clock == Clock::Real
            || self.seeds.iter().any(|seed| seed.value.as_whole().is_none())
    }

    pub fn wants_allocation(&self) -> bool {
        self.query.allocation && !self.seeds.is_empty()
    }

    /// Whether the measure that does not come first has a budget.
    pub fn has_other_budget(&self) -> bool {
        self.has(match self.order.first() {
            Measure::Effort => Feature::TimeBudget,
            Measure::Time => Feature::EffortBudget,
        })
    }

    /// A bit for each item that is held at the start.
    pub fn items_held(&self) -> u64 {
        items_in(&self.holding)
    }

    /// A bit for each item of which more than one may be of use.
    pub fn counted_items(&self) -> u64 {
        let (grid, rules) = (&self.grid, self.grid.world.rules());
        let of_terrains = grid.terrains_in_play().filter_map(|terrain| terrain.counted);
        let of_tools = grid.tools.iter().filter(|tool| tool.needs != 0);
        let needs = of_terrains.map(|id| rules.terrain_counts(id));
        let needs = needs.chain(of_tools.map(|tool| rules.tool_counts(tool.id))).flatten();
        let by_links = grid.links.map_or(0, |links| links.table.counted);
        let switched = if self.has(Feature::Switches) { grid.switched().lowered } else { 0 };
        let spent =
            grid.tools.iter().fold(by_links | switched, |all, tool| all | item_bit(tool.spends));
        needs.fold(spent, |all, &(item, least)| all | u64::from(least > 1) << item)
    }

    /// Whether a tool has a limit or spends an item.
    pub fn can_run_out(&self, tool: usize) -> bool {
        self.grid.tools[tool].spends.is_some() || self.limits.iter().any(|limit| limit.binds(tool))
    }

    /// The most uses of the only tool, if they are limited.
    pub fn most_uses(&self) -> Option<u64> {
        let Some(tool) = self.grid.tools.first() else { return Some(0) };
        let by_effort = self
            .order
            .max_effort
            .checked_div(tool.effort)
            .filter(|_| self.has(Feature::EffortBudget));
        self.limits.iter().map(|limit| limit.capacity.into()).chain(by_effort).min()
    }

    /// Whether the map has too many cells for a search over sets of changes to prove much.
    pub fn is_large(&self) -> bool {
        self.grid.area() > 1 << 15
    }

    /// Whether a plan may have to come back to where it has been: for an item, a waypoint, a visit or a block.
    pub fn has_errands(&self) -> bool {
        self.features.has_any(features! { Items, Waypoints, Visits, Blocks })
    }

    /// Whether a walk over walkable cells is always allowed, and all that matters of it is its length.
    pub fn only_length_matters(&self) -> bool {
        self.features.is_within(features! {
            Route, Tradeoffs, Diagonals, UnequalSteps, CornerCutting, Ring, NotPlain, Tools,
            SeveralTools, WideTools, ToolTimes, VariedEfforts, UseLimits, SeveralStarts,
            SeveralGoals, LeastEffort, LeastTime, EffortBudget, TimeBudget, Links, OneWayLinks,
        })
    }

    /// Whether the time that a use takes may make a plan miss a schedule.
    pub fn uses_race_the_clock(&self) -> bool {
        self.has(Feature::Schedules) && self.has(Feature::ToolTimes)
    }

    /// Whether a cell becomes the same whichever tool changes it.
    pub fn tools_agree(&self) -> bool {
        self.grid.terrains_present().all(|terrain| self.products_agree(terrain, |made| *made))
    }

    /// Whether every tool makes plain terrain.
    pub fn tools_make_plain(&self) -> bool {
        (0..self.grid.tools.len()).all(|tool| self.grid.product(tool).plain)
    }

    /// Whether all that the tools can make of a terrain are alike in some respect.
    pub fn products_agree<T: PartialEq>(
        &self,
        terrain: &CompiledTerrain,
        respect: impl Fn(&CompiledTerrain) -> T,
    ) -> bool {
        let mut products = terrain.tools().map(|tool| respect(self.grid.product(tool)));
        products.next().is_none_or(|first| products.all(|other| other == first))
    }

    /// Whether each use can be put off until just before the first step into a cell that it
    /// changes. Its blast is the same from there, so that is so unless the clock or the order of
    /// overlapping uses matters.
    pub fn uses_can_wait(&self) -> bool {
        let is_wide = |tool: usize| self.grid.tools[tool].is_wide();
        let mut overlapped =
            self.grid.terrains_present().filter(|terrain| terrain.tools().any(is_wide));
        !self.uses_race_the_clock()
            && overlapped.all(|terrain| self.products_agree(terrain, |made| *made))
    }

    /// Whether nothing on the map stops the blast of this tool.
    pub fn is_unshielded(&self, tool: usize) -> bool {
        self.grid.terrains_present().all(|terrain| terrain.carries(tool))
    }

    /// Whether every footprint is crossed as on an empty map.
    pub fn crossings_are_straight(&self) -> bool {
        let is_open = |tool| self.is_unshielded(tool) && self.grid.product(tool).plain;
        !self.features.has_any(features! { VariedTimes, Diagonals, CellSize })
            && (0..self.grid.tools.len()).all(is_open)
    }
}

/// What is left of a budget of time after the plan so far.
fn time_left(grid: &Grid, most: Cost) -> Weight {
    let budget = grid.clock.budget(most);
    if grid.view.standing.is_none() {
        budget
    } else {
        grid.clock.exact(budget.cost().less(grid.view.elapsed))
    }
}
