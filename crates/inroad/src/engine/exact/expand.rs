//! What can be done next from a label.

use super::Guides;
use super::frontier::{Frontier, Label, Turn};
use super::legs::{Leg, is_idle};
use super::outlook::HOPELESS;
use super::state::States;
use super::timing::{self, Arrival, HORIZON, Transfer};
use crate::graph::{Clock, CompiledTerrain, NEVER, Ticks};
use crate::model::{Cell, Measure, Stop};
use crate::runtime::Meter;
use crate::task::{Incumbent, Score, Task};

/// What a search is after.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Style {
    /// The best plans, with proof.
    Thorough,
    /// Any plan of at most this effort, soon.
    Hasty(u64),
}

/// One run of the search.
pub(super) struct Search<'s, 't> {
    pub task: &'t Task<'t>,
    pub guides: &'s mut Guides<'t>,
    pub meter: &'s mut Meter,
    pub incumbent: &'s mut Incumbent,
    pub states: States<'t>,
    pub frontier: Frontier,
    style: Style,
    /// Whether an arrival was left out because it lies past the horizon.
    pub cut_short: bool,
}

/// The label being expanded.
struct Parent<'t> {
    id: u32,
    label: Label,
    footing: &'t CompiledTerrain,
    usable_tools: u16,
    /// Uses that lead to more effort than this in all are put off.
    allowance: u64,
    /// The least effort that such a use leads to.
    put_off: u64,
}

impl<'s, 't> Search<'s, 't> {
    pub fn start(
        guides: &'s mut Guides<'t>,
        meter: &'s mut Meter,
        incumbent: &'s mut Incumbent,
        style: Style,
    ) -> Result<Self, Stop> {
        let task = guides.task;
        let frontier = Frontier::new(task.order, style != Style::Thorough, guides.uses_can_wait);
        let states = States::new(task);
        let mut search =
            Self { task, guides, meter, incumbent, states, frontier, style, cut_short: false };
        for &cell in &task.sources {
            let prospect = search.guides.initial_prospect(search.meter, cell)?;
            let (gains, works) = search.states.initial(search.meter, prospect)?;
            let gains = search.states.arrive(search.meter, gains, cell, task.grid.terrain(cell))?;
            let (score, period) = (Score::default(), search.guides.common_period);
            let label = Label {
                cell,
                gains,
                works,
                score,
                period,
                parent: None,
                approach: cell,
                used: None,
                lapse: 0,
            };
            let rest = search.guides.effort_ahead(search.meter, prospect, task.order.max_effort)?;
            search.offer(label, task.grid.terrain(cell), rest)?;
        }
        Ok(search)
    }

    /// What a cell is, given some works.
    #[inline]
    fn terrain(&self, cell: Cell, works: u32) -> &'t CompiledTerrain {
        let (grid, terrain) = (&self.task.grid, self.task.grid.terrain(cell));
        if terrain.walkable {
            terrain
        } else {
            self.states.change(works, grid.index(cell) as u32).unwrap_or(terrain)
        }
    }

    /// What a label stands on, even if that change is forgotten.
    pub fn footing(&self, label: &Label) -> &'t CompiledTerrain {
        let made = |used| self.task.grid.product(self.guides.placements.get(used).tool);
        match label.used {
            Some(used) if label.cell != label.approach => made(used),
            _ => self.terrain(label.cell, label.works),
        }
    }

    /// The least score of a plan that goes on from a label and still takes `rest` effort.
    #[inline]
    pub fn least_score(&self, label: &Label, rest: u64) -> Option<Score> {
        let order = &self.task.order;
        let ahead = self.guides.compass.time_from(label.cell, self.states.gains[label.gains].stops);
        if ahead == NEVER || rest == HOPELESS {
            return None;
        }
        let least = Score {
            effort: label.score.effort + rest,
            time: order.clock.add(label.score.time, ahead),
        };
        (order.affords(least) && !self.incumbent.settle(least)).then_some(least)
    }

    pub fn expand(&mut self, Turn { id, key }: Turn) -> Result<(), Stop> {
        let (grid, label) = (&self.task.grid, self.frontier.label(id));
        let by_effort = self.style == Style::Thorough && self.task.order.first() == Measure::Effort;
        let allowance = match self.style {
            Style::Hasty(allowance) => allowance,
            Style::Thorough if by_effort => (key >> 64) as u64,
            Style::Thorough => self.task.order.max_effort,
        };
        let rest = self.effort_ahead(&label, allowance)?;
        let mut parent = Parent {
            id,
            label,
            footing: self.footing(&label),
            usable_tools: self.states.usable_tools(label.gains, label.works),
            allowance,
            put_off: label.score.effort.saturating_add(rest),
        };
        if parent.put_off <= allowance {
            parent.put_off = HOPELESS;
            for (heading, to, terrain) in grid.neighbours(label.cell).rev() {
                if self.guides.legs.is_some() && is_idle(self.task, to, terrain) {
                    continue;
                }
                self.enter(&mut parent, Leg { to, heading, time: 0 })?;
                if !self.guides.uses_can_wait {
                    self.use_in_place(&mut parent, to)?;
                }
            }
            self.follow_legs(&mut parent)?;
        }
        if by_effort
            && parent.put_off != HOPELESS
            && let Some(least) = self.least_score(&label, parent.put_off - label.score.effort)
        {
            self.frontier.schedule(self.meter, id, self.task.order.key(least))?;
        }
        Ok(())
    }

    fn effort_ahead(&mut self, label: &Label, allowance: u64) -> Result<u64, Stop> {
        let prospect = self.states.history(label.works).outlook;
        self.guides.effort_ahead(self.meter, prospect, allowance.saturating_sub(label.score.effort))
    }

    fn follow_legs(&mut self, parent: &mut Parent) -> Result<(), Stop> {
        let Some(legs) = &mut self.guides.legs else { return Ok(()) };
        let fan = legs.from(self.meter, parent.label.cell)?;
        fan.to_walkable.iter().try_for_each(|&leg| self.enter(parent, leg))?;
        if parent.usable_tools != 0 {
            return fan.to_blocked.iter().try_for_each(|&leg| self.enter(parent, leg));
        }
        for &(index, _) in &self.states.works.share(parent.label.works).changes {
            let cleared = self.task.grid.cell_at(index as usize);
            let legs = &fan.to_blocked[fan.to_blocked.partition_point(|leg| leg.to < cleared)..];
            legs.iter()
                .take_while(|leg| leg.to == cleared)
                .try_for_each(|&leg| self.enter(parent, leg))?;
        }
        Ok(())
    }

    /// Walks a leg and steps into its end, clearing that first if need be.
    #[inline]
    fn enter(&mut self, parent: &mut Parent, leg: Leg) -> Result<(), Stop> {
        self.meter.tick(1)?;
        let (grid, from) = (&self.task.grid, parent.label);
        let approach = leg.to.step(leg.heading.reversed());
        let child = Label {
            cell: leg.to,
            parent: Some(parent.id),
            approach,
            used: None,
            lapse: leg.time,
            ..from
        };
        let terrain = self.terrain(leg.to, from.works);
        if terrain.walkable {
            let time = if grid.terrain(leg.to).walkable {
                grid.time(leg.to, terrain)
            } else {
                terrain.time
            };
            return self.step(parent, child, terrain, grid.step_time(time, leg.heading));
        }
        if terrain.tools & parent.usable_tools == 0 || !self.guides.uses_can_wait {
            return Ok(());
        }
        for placement in self.guides.placements.aimed_at(self.meter, leg.to)? {
            let product = grid.product(self.guides.placements.get(placement).tool);
            // Coming back to a cell never pays if one could have waited on it, or just before it.
            let restless = product.timetable.is_some() && parent.footing.timetable.is_some();
            if let Some(child) =
                self.using(parent, child, placement, restless || !self.guides.forgets)?
            {
                self.step(parent, child, product, grid.step_time(product.time, leg.heading))?;
            }
        }
        Ok(())
    }

    fn use_in_place(&mut self, parent: &mut Parent, aim: Cell) -> Result<(), Stop> {
        let from = parent.label;
        for placement in self.guides.placements.aimed_at(self.meter, aim)? {
            let cells = &self.guides.placements.get(placement).cells;
            if cells.iter().all(|&index| self.states.change(from.works, index).is_some()) {
                continue;
            }
            let child = Label { parent: Some(parent.id), approach: from.cell, lapse: 0, ..from };
            let Some(mut child) = self.using(parent, child, placement, true)? else { continue };
            if parent
                .footing
                .timetable
                .is_none_or(|timetable| timetable.slack(from.score.time) >= Some(child.lapse))
            {
                child.score.time = self.task.order.clock.add(from.score.time, child.lapse);
                self.offer(child, parent.footing, 0)?;
            }
        }
        Ok(())
    }

    /// A child once it has made a use, unless that is impossible or put off.
    #[inline]
    fn using(
        &mut self,
        parent: &mut Parent,
        mut child: Label,
        id: u32,
        remember: bool,
    ) -> Result<Option<Label>, Stop> {
        self.meter.tick(1)?;
        let tool = self.guides.placements.get(id).tool;
        let compiled = &self.task.grid.tools[tool];
        if parent.usable_tools >> tool & 1 == 0 {
            return Ok(None);
        }
        child.score.effort += compiled.effort;
        let Some(left) = parent.allowance.checked_sub(child.score.effort) else {
            parent.put_off = parent.put_off.min(child.score.effort);
            return Ok(None);
        };
        let prospect =
            self.guides.prospect_after(self.meter, self.states.history(child.works).outlook, id)?;
        let rest = self.guides.effort_ahead(self.meter, prospect, left)?;
        if rest > left || rest == HOPELESS {
            parent.put_off = parent.put_off.min(child.score.effort.saturating_add(rest));
            return Ok(None);
        }
        let placement = (id, self.guides.placements.get(id));
        child.works = self.states.using(self.meter, child.works, placement, remember, prospect)?;
        child.lapse = self.task.order.clock.add(child.lapse, compiled.time);
        Ok(Some(Label { used: Some(id), ..child }))
    }

    /// Takes the last step of a child, into a cell of this kind, at each time worth trying.
    fn step(
        &mut self,
        parent: &Parent,
        mut child: Label,
        terrain: &CompiledTerrain,
        time: Ticks,
    ) -> Result<(), Stop> {
        let cracks =
            terrain.fragile && parent.footing.fragile && child.approach == parent.label.cell;
        if cracks
            || terrain
                .needs
                .is_some_and(|item| self.states.stock(child.gains, child.works, item) == 0)
        {
            return Ok(());
        }
        let clock = self.task.order.clock;
        child.lapse = clock.add(child.lapse, time);
        child.score.time = clock.add(parent.label.score.time, child.lapse);
        if clock == Clock::Whole && child.score.time >= HORIZON {
            self.cut_short = true;
            return Ok(());
        }
        child.gains = self.states.arrive(self.meter, child.gains, child.cell, terrain)?;
        let rest = self.effort_ahead(&child, parent.allowance)?;
        let arriving = |Arrival { time, period }| Label {
            score: Score { time, ..child.score },
            period,
            ..child
        };
        match (parent.footing.timetable, terrain.timetable) {
            (_, None) => self.offer(child, terrain, rest),
            (None, Some(to)) => {
                let mut arrivals =
                    timing::from_rest(child.score.time, to, self.guides.common_period);
                arrivals.try_for_each(|arrival| self.offer(arriving(arrival), terrain, rest))
            }
            (Some(left), Some(to)) => {
                let transfer = Transfer::new(parent.label.arrival(), left, child.lapse, to);
                self.cut_short |= transfer.is_cut_short();
                self.meter.tick(transfer.repeats)?;
                transfer
                    .arrivals()
                    .try_for_each(|arrival| self.offer(arriving(arrival), terrain, rest))
            }
        }
    }

    fn offer(&mut self, label: Label, terrain: &CompiledTerrain, rest: u64) -> Result<(), Stop> {
        let Some(least) = self.least_score(&label, rest) else { return self.meter.tick(1) };
        let key = match self.style {
            Style::Thorough => self.task.order.key(least),
            // The most gains first, then the least time, with what lies ahead counted twice.
            Style::Hasty(_) => {
                let gains = &self.states.gains[label.gains];
                let gained =
                    (gains.stops << 32) + gains.keys.count_ones() as usize + gains.taken.len();
                let ahead = self.guides.compass.time_from(label.cell, gains.stops);
                u128::from(!(gained as u64)) << 64
                    | u128::from(self.task.order.clock.add(least.time, ahead))
            }
        };
        self.frontier.offer(self.meter, &self.states, label, terrain.timetable, key)
    }
}
