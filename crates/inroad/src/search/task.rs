//! A query about plans, resolved against its world and stripped of the rules that cannot matter.

use super::{Board, Kind, NEVER, Order, Targets, Ticks, item_bit};
use crate::{Cell, Direction, Error, ErrorKind, MAX_ITEMS, Moves, Query, Question, World};

/// Tools that share a number of uses: one with a limit, or all that spend an item that is only held.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) struct Pool {
    pub tools: u16,
    pub capacity: u32,
}

/// What the engines for `route`, `tradeoffs` and `field` are given.
#[derive(Debug, Clone)]
pub(crate) struct Task<'w> {
    pub board: Board<'w>,
    /// Where the search begins: the usable starts, or the goal if it runs backward.
    pub sources: Vec<Cell>,
    pub backward: bool,
    /// The stops and then the goal; none for a field.
    pub targets: Vec<Targets>,
    pub order: Order,
    pub pools: Vec<Pool>,
    /// How many of each item are held at the start, if items matter.
    pub holding: Vec<u32>,
    /// No cell takes less time to enter.
    pub pace: Ticks,
    /// Whether every cell takes that time.
    pub even: bool,
    pub has_fragile: bool,
    /// Whether the first measure is all that is wanted.
    pub cost_only: bool,
}

impl<'w> Task<'w> {
    pub fn new(world: &'w World, query: &Query, question: Question) -> Result<Self, Error> {
        query.validate(question, world)?;
        let ring = query.has_ring(question);
        let mut board = Board::new(world, ring, query.depart);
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
            usable_starts(&board, query, holding)?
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
        let (mut pools, items_matter) = simplify(&mut board, holding, max_effort);
        pools.retain(|pool| {
            let budget = effort_of_pool(&board, pool);
            max_effort = max_effort.min(budget.unwrap_or(u64::MAX));
            budget.is_none()
        });
        let order = Order {
            clock: board.clock,
            objective: query.objective(question, world),
            front: question == Question::Tradeoffs,
            max_effort: if board.tools.iter().any(|tool| tool.effort > 0) {
                max_effort
            } else {
                u64::MAX
            },
            max_time: query.max_time.map_or(NEVER, |time| board.clock.budget(time)),
            waits: board.kinds_in_play().any(|kind| kind.timetable.is_some()),
        };
        let (pace, slowest) = board.time_range();
        let has_fragile = board.kinds_in_play().any(|kind| kind.fragile);
        let holding = if items_matter { holding.to_vec() } else { Vec::new() };
        let cost_only = question == Question::Route && query.cost_only;
        let even = pace == slowest;
        Ok(Self {
            board,
            sources,
            backward,
            targets,
            order,
            pools,
            holding,
            pace,
            even,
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
        self.board.tools[tool].spends.is_some()
            || self.pools.iter().any(|pool| pool.tools >> tool & 1 == 1)
    }

    /// Whether a plan may have to come back to where it has been: for an item, or from a stop.
    pub fn has_errands(&self) -> bool {
        !self.holding.is_empty() || self.targets.len() > 1
    }

    pub fn has_wide_tool(&self) -> bool {
        self.board.tools.iter().any(|tool| tool.is_wide())
    }

    /// Whether no rule but blocked cells, times and tools is in play.
    pub fn is_static(&self) -> bool {
        !(self.has_errands() || self.order.waits || self.has_fragile)
    }

    /// Whether the time that a use takes may make a plan miss a schedule.
    pub fn uses_race_the_clock(&self) -> bool {
        self.order.waits && self.board.tools.iter().any(|tool| tool.time > 0)
    }

    /// Whether a cell becomes the same whichever tool changes it.
    pub fn tools_agree(&self) -> bool {
        self.agree_where(|_| true)
    }

    /// Whether each use can be put off until just before the first step into a cell that it
    /// changes. Its region is the same from there, so that is so unless the clock or the order of
    /// overlapping uses matters.
    pub fn uses_can_wait(&self) -> bool {
        let wide = |kind: &Kind| kind.tools().any(|tool| self.board.tools[tool].is_wide());
        !self.uses_race_the_clock() && self.agree_where(wide)
    }

    fn agree_where(&self, matters: impl Fn(&Kind) -> bool) -> bool {
        let board = &self.board;
        board.kinds_present().filter(|kind| matters(kind)).all(|kind| {
            let mut products = kind.tools().map(|tool| board.product(tool));
            products.next().is_none_or(|first| products.all(|other| other == first))
        })
    }

    /// Whether nothing on the map stops the region of this tool.
    pub fn is_unshielded(&self, tool: usize) -> bool {
        self.board.kinds_present().all(|kind| kind.carries(tool))
    }

    /// Whether every footprint is crossed as on an empty map.
    pub fn crossings_are_straight(&self) -> bool {
        let tools = 0..self.board.tools.len();
        self.even
            && self.board.moves == Moves::Four
            && tools
                .into_iter()
                .all(|tool| self.is_unshielded(tool) && self.board.product(tool).plain)
    }
}

fn items_in(holding: &[u32]) -> u64 {
    holding.iter().enumerate().map(|(item, &count)| u64::from(count > 0) << item).sum()
}

fn usable_starts(board: &Board, query: &Query, holding: &[u32]) -> Result<Vec<Cell>, Error> {
    let obstacle = |cell: Cell| match board.kind(cell) {
        Kind { walkable: false, .. } => Some("is blocked"),
        Kind { timetable: Some(timetable), .. } if timetable.slack(0).is_none() => {
            Some("is closed at the tick `depart`")
        }
        &Kind { needs: Some(item), .. } if holding[usize::from(item)] == 0 => {
            Some("needs an item that is not in `holding`")
        }
        _ => None,
    };
    let mut starts = board.world.resolve(&query.start, board.ring, "start")?;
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
fn simplify(board: &mut Board, holding: &[u32], max_effort: u64) -> (Vec<Pool>, bool) {
    if board.tools.is_empty()
        && board.kinds_present().all(|kind| kind.needs.or(kind.gives).is_none())
    {
        return (Vec::new(), false);
    }
    let held = items_in(holding);
    let given = board.kinds_present().fold(0, |given, kind| given | item_bit(kind.gives));
    let absent = !(held | given);
    board.retain_tools(|board, tool| {
        let needs = board.kinds[usize::from(tool.into)].needs;
        tool.limit != Some(0)
            && tool.effort <= max_effort
            && (item_bit(tool.spends) | item_bit(needs)) & absent == 0
    });
    let spent = board.tools.iter().fold(0, |spent, tool| spent | item_bit(tool.spends));
    for kind in &mut board.kinds {
        if item_bit(kind.needs) & absent != 0 {
            *kind = Kind::default();
        } else if item_bit(kind.needs) & held & !spent != 0 {
            kind.needs = None;
        }
    }
    let needed = board.kinds_in_play().fold(0, |needed, kind| needed | item_bit(kind.needs));
    for kind in &mut board.kinds {
        kind.gives = kind.gives.filter(|&item| (needed | spent) >> item & 1 == 1);
    }
    let limits = board.tools.iter().enumerate();
    let mut pools: Vec<Pool> = limits
        .filter_map(|(id, tool)| Some(Pool { tools: 1 << id, capacity: tool.limit? }))
        .collect();
    for item in crate::store::ones(spent & !given & !needed) {
        let mut pool = Pool { tools: 0, capacity: holding[item] };
        for (id, tool) in board.tools.iter_mut().enumerate() {
            let spends = tool.spends.take_if(|spends| usize::from(*spends) == item);
            pool.tools |= u16::from(spends.is_some()) << id;
        }
        pools.push(pool);
    }
    (pools, needed != 0 || spent & given != 0)
}

/// The budget of effort that says the same as a pool, if its tools are all that take effort and
/// each takes the same.
fn effort_of_pool(board: &Board, pool: &Pool) -> Option<u64> {
    let effort = board.tools[pool.tools.trailing_zeros() as usize].effort;
    let expected = |id: usize| if pool.tools >> id & 1 == 1 { effort } else { 0 };
    let same = board.tools.iter().enumerate().all(|(id, tool)| tool.effort == expected(id));
    (same && effort > 0).then_some(effort * u64::from(pool.capacity))
}
