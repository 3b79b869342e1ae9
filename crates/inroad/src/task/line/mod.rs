//! The straight line of a plan, for [`smooth`](crate::Query::smooth).
//!
//! **Method.** Each stretch of the plan over the fastest plain [`ground`] is pulled [`taut`], and
//! walked again along that string. So the plan comes to stand on the corners that a straight line
//! turns at, which a plan with few turns seldom does. The [`segments`] of that string, and the
//! plan's other steps, are then joined wherever one straight segment is allowed and no slower.
//!
//! **Cost.** About linear in the plan, and a look at each row of cells that a stretch crosses.
//!
//! **Why the plan is no worse.** A taut string is the shortest way round the same obstacles, by any
//! measure of length, and so also by that of the moves. No event lies inside a stretch.

mod ground;
mod segments;
mod taut;

use fearless_simd::Level;
use rustc_hash::FxHashSet;

use super::{Task, Traveller};
use crate::model::{Action, Cell, Heading, Leg, Plan};
use ground::Ground;
use segments::{Joint, Segments};

/// A plan that is as good, with its line.
pub(crate) fn with_line(task: &Task, level: Level, plan: Plan) -> Plan {
    let Some((new, segments)) = Drawer::new(task, level, &plan).draw(&plan) else {
        let (cells, time) = (plan.cells().collect(), plan.time());
        return plan.with_line(cells, time);
    };
    // The same steps in another order may round another way.
    let [old_time, new_time] = [&plan, &new].map(|plan| task.grid.clock.exact(plan.time()));
    let new = if new_time.beats(old_time) { new } else { new.with_time(plan.time()) };
    let (cells, time) = segments.into_line(new.time());
    new.with_line(cells, time)
}

/// Follows a plan, and writes the new one with its segments.
struct Drawer<'t> {
    ground: Ground<'t>,
    traveller: Traveller<'t>,
    segments: Segments,
    /// The runs over even ground that the traveller has yet to take.
    stretch: Vec<(Heading, u32)>,
    /// The cell that those end on.
    here: Cell,
    waypoints_made: usize,
    /// The cells so far that gave an item, or were to be visited.
    passed: FxHashSet<Cell>,
}

impl<'t> Drawer<'t> {
    fn new(task: &'t Task<'t>, level: Level, plan: &Plan) -> Self {
        let (start, legs) = (plan.start(), plan.legs().len());
        // A line that leans a little takes a leg for each step or two.
        let steps = plan.runs().map(|(_, steps)| steps as usize).sum::<usize>();
        Self {
            ground: Ground::new(task, level),
            traveller: Traveller::new(task, start, legs + steps / 2),
            segments: Segments::new(task.grid.neighbourhood, start, legs),
            stretch: Vec::with_capacity(legs),
            here: start,
            waypoints_made: 0,
            passed: FxHashSet::default(),
        }
    }

    fn draw(mut self, plan: &Plan) -> Option<(Plan, Segments)> {
        let is_all_even = self.ground.is_all_even() && plan.uses().next().is_none();
        self.is_event(self.here);
        for &leg in plan.legs() {
            match leg {
                Leg::Run(heading, steps) if is_all_even => self.put_off(heading, steps),
                Leg::Run(heading, steps) => (0..steps).try_for_each(|_| self.step(heading))?,
                Leg::Other(Action::Move(to)) => {
                    self.step(self.traveller.task.grid.heading_of(self.here, to)?)?
                }
                Leg::Other(action) => self.act(action)?,
            }
        }
        self.pull_taut();
        self.segments.join(&self.ground);
        Some((self.traveller.finish(), self.segments))
    }

    fn put_off(&mut self, heading: Heading, steps: u32) {
        self.stretch.push((heading, steps));
        self.here = self.here.run(heading, steps);
    }

    fn step(&mut self, heading: Heading) -> Option<()> {
        if self.ground.can_tighten(self.here, heading) {
            self.put_off(heading, 1);
        } else {
            self.pull_taut();
            let time = self.take(Action::Move(self.here.step(heading)))?;
            self.segments.push(self.here, time, Joint::Loose);
        }
        if self.is_event(self.here) {
            self.pull_taut();
            self.segments.pin();
        }
        Some(())
    }

    /// Takes an action that is no move. The line keeps both of its ends.
    fn act(&mut self, action: Action) -> Option<()> {
        self.pull_taut();
        self.segments.pin();
        let time = self.take(action)?;
        match action.destination() {
            Some(to) => {
                self.is_event(to);
                self.segments.push(to, time, Joint::Pinned);
            }
            None => self.segments.stay(time),
        }
        Some(())
    }

    /// Lets the traveller act, and returns the time that this takes.
    fn take(&mut self, action: Action) -> Option<f64> {
        let time = self.traveller.time_of(action)?;
        self.traveller.repeat(action)?;
        self.here = self.traveller.here();
        Some(time.as_f64())
    }

    /// Walks the stretch so far along its taut string.
    fn pull_taut(&mut self) {
        if self.stretch.is_empty() {
            return;
        }
        for corner in taut::corners(&self.ground, self.traveller.here(), &self.stretch) {
            let time = self.ground.even_time(self.traveller.here(), corner);
            self.traveller.run_straight(corner);
            self.segments.push(
                corner,
                time,
                if corner == self.here { Joint::Loose } else { Joint::Taut },
            );
        }
        self.stretch.clear();
    }

    /// Whether to arrive on a cell gains an item or makes a stop.
    fn is_event(&mut self, cell: Cell) -> bool {
        let task = self.traveller.task;
        let ahead = &task.waypoints()[self.waypoints_made..];
        let waypoints = ahead.iter().take_while(|waypoint| waypoint.contains(cell)).count();
        self.waypoints_made += waypoints;
        let is_new = self.ground.gives_or_is_visited(cell) && self.passed.insert(cell);
        waypoints > 0 || is_new
    }
}
