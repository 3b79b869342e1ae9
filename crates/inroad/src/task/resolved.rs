//! A query about plans, resolved against its world and stripped of the rules that cannot matter.

use super::Order;
use crate::graph::{CompiledTerrain, Grid, NEVER, Targets, Ticks, item_bit};
use crate::model::{Cell, Direction, MAX_ITEMS, Moves, Query, Question, World};
use crate::model::{Error, ErrorKind};
use crate::platform::ones;

/// Tools that share a number of uses: one with a limit, or all that spend an item that is only held.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) struct UseLimit {
    pub tools: u16,
    pub capacity: u32,
}

/// What the engines for `route`, `tradeoffs` and `field` are given.
#[derive(Debug, Clone)]
pub(crate) struct Task<'w> {
    pub grid: Grid<'w>,
    /// Where the search begins: the usable starts, or the goal if it runs backward.
    pub sources: Vec<Cell>,
    pub backward: bool,
    /// The stops and then the goal; none for a field.
    pub targets: Vec<Targets>,
    pub order: Order,
    pub limits: Vec<UseLimit>,
    /// How many of each item are held at the start, if items matter.
    pub holding: Vec<u32>,
    /// No cell takes less time to enter.
    pub least_time: Ticks,
    /// Whether every cell takes that time.
    pub uniform: bool,
    pub has_fragile: bool,
    /// Whether the first measure is all that is wanted.
    pub cost_only: bool,
}

impl<'w> Task<'w> {
    pub fn new(world: &'w World, query: &Query, question: Question) -> Result<Self, Error> {
        query.validate(question, world)?;
        let ring = query.has_ring(question);
        let mut grid = Grid::new(world, ring, query.depart);
        let held = |item: &String| query.holding.get(item).copied().unwrap_or(0);
        let items = world.rules().items();
        let mut holding = [0; MAX_ITEMS];
        let holding = &mut holding[..items.len()];
        if !query.holding.is_empty() {
            holding.iter_mut().zip(items).for_each(|(count, item)| *count = held(item));
        }
        let backward = question == Question::Field && query.direction == Direction::To;
        let sources = if backward {
            refuse_backward(world)?;
            world.resolve(&query.goal, ring, "goal")?
        } else {
            usable_starts(&grid, query, holding)?
        };
        let mut targets = Vec::new();
        if question != Question::Field {
            for (place, key) in
                query.via.iter().map(|stop| (stop, "via")).chain([(&query.goal, "goal")])
            {
                targets.push(Targets::new(world.resolve(place, ring, key)?));
            }
        }
        let mut max_effort = query.max_effort.unwrap_or(u64::MAX);
        let (mut limits, items_matter) = simplify(&mut grid, holding, max_effort);
        limits.retain(|limit| {
            let budget = effort_of_pool(&grid, limit);
            max_effort = max_effort.min(budget.unwrap_or(u64::MAX));
            budget.is_none()
        });
        let order = Order {
            clock: grid.clock,
            objective: query.objective(question, world),
            front: question == Question::Tradeoffs,
            max_effort: if grid.tools.iter().any(|tool| tool.effort > 0) {
                max_effort
            } else {
                u64::MAX
            },
            max_time: query.max_time.map_or(NEVER, |time| grid.clock.budget(time)),
            waits: grid.terrains_in_play().any(|terrain| terrain.timetable.is_some()),
        };
        let (least_time, slowest) = grid.time_range();
        let has_fragile = grid.terrains_in_play().any(|terrain| terrain.fragile);
        let holding = if items_matter { holding.to_vec() } else { Vec::new() };
        let cost_only = question == Question::Route && query.cost_only;
        let uniform = least_time == slowest;
        Ok(Self {
            grid,
            sources,
            backward,
            targets,
            order,
            limits,
            holding,
            least_time,
            uniform,
            has_fragile,
            cost_only,
        })
    }

    /// The goal, unless this is a field.
    pub fn goal(&self) -> Option<&Targets> {
        self.targets.last()
    }

    /// The places to stand on before the goal.
    pub fn stops(&self) -> &[Targets] {
        self.targets.split_last().map_or(&[], |(_, stops)| stops)
    }

    /// A bit for each item that is held at the start.
    pub fn items_held(&self) -> u64 {
        items_in(&self.holding)
    }

    /// Whether a tool has a limit or spends an item.
    pub fn can_run_out(&self, tool: usize) -> bool {
        self.grid.tools[tool].spends.is_some()
            || self.limits.iter().any(|limit| limit.tools >> tool & 1 == 1)
    }

    /// Whether a plan may have to come back to where it has been: for an item, or from a stop.
    pub fn has_errands(&self) -> bool {
        !self.holding.is_empty() || self.targets.len() > 1
    }

    pub fn has_wide_tool(&self) -> bool {
        self.grid.tools.iter().any(|tool| tool.is_wide())
    }

    /// Whether no rule but blocked cells, times and tools is in play.
    pub fn is_static(&self) -> bool {
        !(self.has_errands() || self.order.waits || self.has_fragile)
    }

    /// Whether the time that a use takes may make a plan miss a schedule.
    pub fn uses_race_the_clock(&self) -> bool {
        self.order.waits && self.grid.tools.iter().any(|tool| tool.time > 0)
    }

    /// Whether a cell becomes the same whichever tool changes it.
    pub fn tools_agree(&self) -> bool {
        self.agree_where(|_| true)
    }

    /// Whether each use can be put off until just before the first step into a cell that it
    /// changes. Its region is the same from there, so that is so unless the clock or the order of
    /// overlapping uses matters.
    pub fn uses_can_wait(&self) -> bool {
        let wide =
            |terrain: &CompiledTerrain| terrain.tools().any(|tool| self.grid.tools[tool].is_wide());
        !self.uses_race_the_clock() && self.agree_where(wide)
    }

    fn agree_where(&self, matters: impl Fn(&CompiledTerrain) -> bool) -> bool {
        let grid = &self.grid;
        grid.terrains_present().filter(|terrain| matters(terrain)).all(|terrain| {
            let mut products = terrain.tools().map(|tool| grid.product(tool));
            products.next().is_none_or(|first| products.all(|other| other == first))
        })
    }

    /// Whether nothing on the map stops the region of this tool.
    pub fn is_unshielded(&self, tool: usize) -> bool {
        self.grid.terrains_present().all(|terrain| terrain.carries(tool))
    }

    /// Whether every footprint is crossed as on an empty map.
    pub fn crossings_are_straight(&self) -> bool {
        let tools = 0..self.grid.tools.len();
        self.uniform
            && self.grid.moves == Moves::Four
            && tools
                .into_iter()
                .all(|tool| self.is_unshielded(tool) && self.grid.product(tool).plain)
    }
}

fn items_in(holding: &[u32]) -> u64 {
    holding.iter().enumerate().map(|(item, &count)| u64::from(count > 0) << item).sum()
}

fn usable_starts(grid: &Grid, query: &Query, holding: &[u32]) -> Result<Vec<Cell>, Error> {
    let obstacle = |cell: Cell| match grid.terrain(cell) {
        CompiledTerrain { walkable: false, .. } => Some("is blocked"),
        CompiledTerrain { timetable: Some(timetable), .. } if timetable.slack(0).is_none() => {
            Some("is closed at the tick `depart`")
        }
        &CompiledTerrain { needs: Some(item), .. } if holding[usize::from(item)] == 0 => {
            Some("needs an item that is not in `holding`")
        }
        _ => None,
    };
    let mut starts = grid.world.resolve(&query.start, grid.ring, "start")?;
    let first = starts[0];
    starts.retain(|&cell| obstacle(cell).is_none());
    match obstacle(first).filter(|_| starts.is_empty()) {
        None => Ok(starts),
        Some(obstacle) => {
            let message = format!("no start cell can be stood on: {first} {obstacle}");
            Err(Error::query(ErrorKind::Invalid, "start", message))
        }
    }
}

fn refuse_backward(world: &World) -> Result<(), Error> {
    world.terrains_in_play().try_for_each(|terrain| {
        let rule = match (&terrain.schedule, &terrain.needs, &terrain.gives) {
            (Some(_), ..) => "schedules, and {} has a `period`",
            (_, Some(_), _) => "items, and {} has `needs`",
            (.., Some(_)) => "items, and {} has `gives`",
            _ => return Ok(()),
        };
        let rule = rule.replace("{}", &format!("{:?}", terrain.name));
        let message = format!("a field to the goal refuses {rule}");
        Err(Error::query(ErrorKind::Refused, "direction", message))
    })
}

/// Settles the locks that always or never open, drops the tools that cannot be used, and turns
/// items that are only held and spent into limits. Returns those, and whether any item is left.
fn simplify(grid: &mut Grid, holding: &[u32], max_effort: u64) -> (Vec<UseLimit>, bool) {
    if grid.tools.is_empty()
        && grid.terrains_present().all(|terrain| terrain.needs.or(terrain.gives).is_none())
    {
        return (Vec::new(), false);
    }
    let held = items_in(holding);
    let given = grid.terrains_present().fold(0, |given, terrain| given | item_bit(terrain.gives));
    let absent = !(held | given);
    grid.retain_tools(|grid, tool| {
        let needs = grid.terrains[usize::from(tool.into)].needs;
        tool.limit != Some(0)
            && tool.effort <= max_effort
            && (item_bit(tool.spends) | item_bit(needs)) & absent == 0
    });
    let spent = grid.tools.iter().fold(0, |spent, tool| spent | item_bit(tool.spends));
    for terrain in &mut grid.terrains {
        if item_bit(terrain.needs) & absent != 0 {
            *terrain = CompiledTerrain::default();
        } else if item_bit(terrain.needs) & held & !spent != 0 {
            terrain.needs = None;
        }
    }
    let needed =
        grid.terrains_in_play().fold(0, |needed, terrain| needed | item_bit(terrain.needs));
    for terrain in &mut grid.terrains {
        terrain.gives = terrain.gives.filter(|&item| (needed | spent) >> item & 1 == 1);
    }
    let tools = grid.tools.iter().enumerate();
    let mut limits: Vec<UseLimit> = tools
        .filter_map(|(id, tool)| Some(UseLimit { tools: 1 << id, capacity: tool.limit? }))
        .collect();
    for item in ones(spent & !given & !needed) {
        let mut limit = UseLimit { tools: 0, capacity: holding[item] };
        for (id, tool) in grid.tools.iter_mut().enumerate() {
            let spends = tool.spends.take_if(|spends| usize::from(*spends) == item);
            limit.tools |= u16::from(spends.is_some()) << id;
        }
        limits.push(limit);
    }
    (limits, needed != 0 || spent & given != 0)
}

/// The budget of effort that says the same as a pool, if its tools are all that take effort and
/// each takes the same.
fn effort_of_pool(grid: &Grid, limit: &UseLimit) -> Option<u64> {
    let effort = grid.tools[limit.tools.trailing_zeros() as usize].effort;
    let expected = |id: usize| if limit.tools >> id & 1 == 1 { effort } else { 0 };
    let same = grid.tools.iter().enumerate().all(|(id, tool)| tool.effort == expected(id));
    (same && effort > 0).then_some(effort * u64::from(limit.capacity))
}
