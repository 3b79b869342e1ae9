//! Keeps the events of a plan, and searches again for each walk between two of them.
//!
//! An event is an action other than a move, or a move onto a cell that the plan cannot do without:
//! a waypoint, a cell with a schedule, or one with an item that is needed later. A new walk may pass
//! more waypoints and items than the old one, which never does harm.

use rustc_hash::FxHashSet;

use super::ground::{length_between, length_of};
use super::search::{Clearing, Labels, Request};
use crate::graph::{Score, Step, Targets, Weight, item_bit};
use crate::model::{Action, Cell, Heading, Moves, Plan, Use};
use crate::runtime::Meter;
use crate::task::{Feature, Inventory, Segment, Task, Traveller};

/// The plan with the best walks, or `None` if it stays as it is. Unless it `keeps_uses`, they may
/// be made elsewhere, which takes a much wider search.
pub(super) fn rewalk(
    search: &mut Labels,
    meter: &mut Meter,
    task: &Task,
    plan: &Plan,
    keeps_uses: bool,
) -> Option<Plan> {
    let actions: Vec<_> = plan.actions().collect();
    let most = Score { effort: plan.effort(), time: task.grid.clock.exact(plan.time()) };
    let traveller = Traveller::new(task, plan.start(), 0);
    let new = if !keeps_uses && is_one_walk(task, &actions) {
        let (sources, targets) = (&task.sources, task.goal()?);
        let headings = headings(plan.start(), plan.cells().skip(1))?;
        if sources.len() == 1
            && targets.single().is_some()
            && most.effort == 0
            && is_direct(task, &headings, most.time)
        {
            return None;
        }
        let clearing = Clearing::Anything;
        let request =
            Request { sources, targets, heading: None, keys: 0, lasting: 0, clearing, most };
        search.find(meter, &traveller, &request)?.0.realize(task)?
    } else {
        let inventory = Inventory::new(task, plan.start());
        let events = Events::of(task, plan.start(), &actions)?;
        Walker {
            search,
            meter,
            traveller,
            events,
            inventory,
            heading: None,
            in_stretches: keeps_uses,
        }
        .follow(&actions)?
    };
    let new_score = Score { effort: new.effort(), time: task.grid.clock.exact(new.time()) };
    // Each plan of a front stands for its own effort.
    let keeps_effort =
        new.effort() == most.effort || new.effort() < most.effort && !task.order.front;
    (keeps_effort && !most.time.is_less(new_score.time) && task.order.affords(new_score))
        .then_some(new)
}

/// Whether any walk from a start to the goal will do, with a use as part of the cost of a step.
fn is_one_walk(task: &Task, actions: &[Action]) -> bool {
    let is_simple = |action: &Action| matches!(action, Action::Move(_) | Action::Use(_));
    !(task.has_errands() || task.order.waits || task.has(Feature::WideTools))
        && task.limits.is_empty()
        && actions.iter().all(is_simple)
}

fn headings(mut here: Cell, cells: impl Iterator<Item = Cell>) -> Option<Vec<Heading>> {
    cells.map(|next| Heading::between(std::mem::replace(&mut here, next), next)).collect()
}

/// Whether a walk is as fast, as short and as straight as any on an empty map.
fn is_direct(task: &Task, headings: &[Heading], time: Weight) -> bool {
    let end = headings.iter().fold(Cell::default(), |cell, &heading| cell.step(heading));
    let (columns, rows) = (end.x.unsigned_abs(), end.y.unsigned_abs());
    let (short, long) = (columns.min(rows), columns.max(rows));
    let must_turn = match task.grid.moves {
        Moves::Four => short > 0,
        Moves::Eight | Moves::Octile => short > 0 && short < long,
        // Its headings alone do not tell where a walk over hexagons turns, nor are a knight's known.
        Moves::Hex | Moves::Sixteen => return false,
    };
    let length: u64 = headings.iter().map(|&heading| length_of(&task.grid, heading)).sum();
    length == length_between(&task.grid, Cell::default(), end)
        && headings.windows(2).filter(|pair| pair[0] != pair[1]).count() <= must_turn.into()
        && !task.grid.walk_time(columns, rows).beats(time)
}

/// Tells which cells of the old plan are events, when given them in order.
struct Events<'t> {
    task: &'t Task<'t>,
    /// The items that the plan spends, and those that it needs and does not hold yet.
    spent: u64,
    lacked: u64,
    waypoints_made: usize,
    /// The cells so far that gave an item, or were to be visited.
    passed: FxHashSet<Cell>,
}

impl<'t> Events<'t> {
    fn of(task: &'t Task, mut here: Cell, actions: &[Action]) -> Option<Self> {
        let (grid, mut spent, mut needed) = (&task.grid, 0, 0);
        for &action in actions {
            match action {
                Action::Use(used) => {
                    let tool = task.tool_of(used)?;
                    spent |= item_bit(grid.tools[tool].spends);
                    needed |= item_bit(grid.product(tool).needs);
                }
                Action::Link { link, to } => {
                    needed |= item_bit(task.link_of(link, here, to)?.needs)
                }
                _ => {}
            }
            here = action.destination().unwrap_or(here);
            needed |= item_bit(grid.terrain(here).needs);
        }
        let lacked = needed & !task.items_held();
        Some(Self { task, spent, lacked, waypoints_made: 0, passed: FxHashSet::default() })
    }

    /// Whether standing on this cell is an event.
    fn arrive(&mut self, cell: Cell) -> bool {
        let (task, gives) = (self.task, self.task.grid.terrain(cell).gives);
        let ahead = &task.waypoints()[self.waypoints_made..];
        let waypoints = ahead.iter().take_while(|waypoint| waypoint.contains(cell)).count();
        let is_wanted = item_bit(gives) & (self.spent | self.lacked) != 0;
        let is_new =
            (is_wanted || task.visits.binary_search(&cell).is_ok()) && self.passed.insert(cell);
        self.waypoints_made += waypoints;
        self.lacked &= !item_bit(gives);
        waypoints > 0 || is_new
    }
}

/// Writes the new plan.
struct Walker<'w, 't> {
    search: &'w mut Labels,
    meter: &'w mut Meter,
    traveller: Traveller<'t>,
    events: Events<'t>,
    /// What is sure to be held.
    inventory: Inventory<'t>,
    /// The bearing of the latest move.
    heading: Option<Heading>,
    /// Whether a long walk is searched a stretch at a time.
    in_stretches: bool,
}

impl Walker<'_, '_> {
    fn follow(mut self, actions: &[Action]) -> Option<Plan> {
        let (task, mut cells) = (self.traveller.task, Vec::new());
        self.events.arrive(self.traveller.here());
        let mut actions = actions.iter().copied().peekable();
        while let Some(action) = actions.next() {
            let mut arrival = action.destination();
            match action {
                Action::Move(to) => cells.push(to),
                // The region of a use depends on its aim alone, so the aim may be approached anew.
                Action::Use(used)
                    if !task.order.waits
                        && !self.traveller.look(used.aim).terrain.walkable
                        && actions.next_if_eq(&Action::Move(used.aim)).is_some() =>
                {
                    cells.push(used.aim);
                    self.walk(&mut cells, Some(used))?;
                    arrival = Some(used.aim);
                }
                _ => {
                    self.walk(&mut cells, None)?;
                    self.act(action)?;
                }
            }
            let Some(cell) = arrival else { continue };
            if self.events.arrive(cell) || self.traveller.look(cell).terrain.timetable.is_some() {
                self.walk(&mut cells, None)?;
                self.inventory.pick_up(cell);
            }
        }
        self.walk(&mut cells, None)?;
        Some(self.traveller.finish())
    }

    /// Takes an action that is no move.
    fn act(&mut self, action: Action) -> Option<()> {
        match action {
            Action::Use(used) => self.inventory.pay_for(self.traveller.task.tool_of(used)?)?,
            Action::Link { .. } => self.heading = None,
            Action::Wait(_) | Action::Move(_) => {}
        }
        self.traveller.repeat(action)
    }

    /// Walks to the last of some cells, by the best way, and empties the list. A use that clears
    /// that cell is made just before the last step.
    fn walk(&mut self, cells: &mut Vec<Cell>, used: Option<Use>) -> Option<()> {
        // A search takes time in the square of the walk's length.
        const LONG_WALK: usize = 1024;
        const STRETCH: usize = 256;
        let is_long = self.in_stretches && cells.len() > LONG_WALK;
        let mut stretches = cells.chunks(if is_long { STRETCH } else { usize::MAX }).peekable();
        while let Some(stretch) = stretches.next() {
            self.walk_stretch(stretch, used.filter(|_| stretches.peek().is_none()))?;
        }
        cells.clear();
        Some(())
    }

    fn walk_stretch(&mut self, cells: &[Cell], used: Option<Use>) -> Option<()> {
        let tool = used.and_then(|used| self.traveller.task.tool_of(used));
        let mut steps = headings(self.traveller.here(), cells.iter().copied())?;
        if let Some(better) = self.better_walk(&steps, tool) {
            steps = better;
        }
        let Some((&last, earlier)) = steps.split_last() else { return Some(()) };
        earlier.iter().try_for_each(|&heading| self.traveller.step(heading))?;
        used.into_iter().try_for_each(|used| self.act(Action::Use(used)))?;
        self.heading = Some(self.traveller.task.grid.bearing(self.traveller.here(), last));
        self.traveller.step(last)
    }

    fn better_walk(&mut self, old: &[Heading], tool: Option<usize>) -> Option<Vec<Heading>> {
        let (task, grid, start) =
            (self.traveller.task, &self.traveller.task.grid, self.traveller.here());
        let (mut near, mut time) = (self.traveller.look(start), Weight::ZERO);
        for &heading in old {
            let far = self.traveller.look(near.cell.step(heading));
            let far = if far.terrain.walkable { far } else { grid.node_after(far.cell, tool) };
            (time, near) = (time + grid.step_time(&Step::forward(near, heading, far)), far);
        }
        if is_direct(task, old, time) {
            return None;
        }
        let request = Request {
            sources: &[start],
            targets: &Targets::new(vec![near.cell]),
            heading: self.heading,
            keys: self.inventory.items(),
            lasting: !self.events.spent,
            clearing: tool.map_or(Clearing::Nothing, Clearing::Target),
            most: Score { effort: 0, time },
        };
        let (outline, score) = self.search.find(self.meter, &self.traveller, &request)?;
        let steps = outline.segments.into_iter().flat_map(|segment| match segment {
            Segment::Walk(heading, steps) => vec![heading; steps as usize],
            Segment::Cross { heading, .. } => vec![heading],
            Segment::Link { .. } => Vec::new(),
        });
        // Arriving early could miss a schedule.
        (!task.order.waits || score.time == time).then(|| steps.collect())
    }
}
