//! `softlock`: whether a plan can get stuck, and the mistake that does it.

use super::Planner;
use super::dispatch::Dispatcher;
use super::outset::Outset;
use crate::check;
use crate::engine::report::Engine;
use crate::engine::strategy::Outcome;
use crate::model::{
    Action, Answer, Error, Objective, Plan, Query, Question, Softlock, Status, Stop, WhyNot, World,
};
use crate::runtime::{Limits, Meter};
use crate::task::{Incumbent, Task, Verdict};

impl Planner {
    /// Whether the traveller can get stuck: do something, however foolish, after which no actions
    /// finish the level. The game ends at the goal, once the waypoints are passed and the
    /// visits made.
    ///
    /// With one-way cells, links, and tools that never run out and make plain ground, it takes
    /// linear time. With items, limits, schedules or waypoints it is hard in general, and is searched
    /// until a [limit](Limits) is met.
    ///
    /// ```
    /// use inroad::{Planner, Query, Rules, Status, World};
    ///
    /// // There is one bomb, and two walls to spend it on.
    /// let world = World::from_text("#S#G", Rules::builtin().breaking(1, 1, Some(1)).build()?)?;
    /// let mut planner = Planner::new();
    /// let mistake = planner.softlock(&world, &Query::new())?.plan.unwrap();
    /// assert_eq!(mistake.uses().next().unwrap().aim, (0, 0).into());
    ///
    /// let route = planner.route(&world, &Query::new().after(mistake))?;
    /// assert_eq!(route.status, Status::Unreachable);
    /// # Ok::<(), inroad::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// As for [`route`](Self::route).
    pub fn softlock(&mut self, world: &World, query: &Query) -> Result<Softlock, Error> {
        let meter = Meter::new(&Limits { any_plan: true, ..self.limits.clone() });
        let mut dispatcher = self.dispatcher();
        dispatcher.context.meter = meter;
        if let Err(stop) = dispatcher.charge_places(world, query, Question::Softlock) {
            return Ok(Softlock { stopped: Some(stop), ..Softlock::new(Status::Unknown) });
        }
        let query = &query.as_read_by(Question::Softlock);
        let outset = Outset::new(world, query, Question::Softlock)?;
        let task = outset.task()?;
        let found = if outset.has_finished() {
            Ok(Verdict::Safe)
        } else if cfg!(feature = "softlocks") {
            Inquiry { dispatcher, world, query }.decide(&task)?
        } else {
            Err(dispatcher.give_up(&task))
        };
        Ok(match found {
            Ok(Verdict::Safe) => Softlock::new(Status::Safe),
            Ok(Verdict::Unreachable) => Softlock::new(Status::Unreachable),
            Ok(Verdict::Stuck(mut plan, traps)) => {
                // Turns strand nobody unless cells close, so an engine may have left them out.
                if task.grid.world.rules().turn_time() > 0.0 {
                    plan = check::measured(world, query, &plan).expect("a valid witness");
                }
                debug_assert_eq!(check::witness(world, query, &plan).err(), None, "{plan}");
                Softlock { plan: Some(plan), traps, ..Softlock::new(Status::Stuck) }
            }
            other => Softlock { stopped: other.err(), ..Softlock::new(Status::Unknown) },
        })
    }

    /// The reasons for an answer that `query` got: [why](Self::why_not) its goal is unreachable, or
    /// why it is so after the mistake of a [`softlock`](Self::softlock). Other answers have none.
    ///
    /// # Errors
    ///
    /// As for [`route`](Self::route).
    pub fn explain(
        &mut self,
        world: &World,
        query: &Query,
        answer: &Answer,
    ) -> Result<Option<WhyNot>, Error> {
        let Some(query) = query.for_reasons(answer) else { return Ok(None) };
        self.reasons(world, &query, Some(Status::Unreachable))
    }
}

/// Whether an engine tries every state, and may leave it to routes to find the mistake.
fn is_last_resort(engine: Engine) -> bool {
    matches!(engine, Engine::Exact | Engine::General)
}

/// Puts a task to the engines for soft-locks, and leaves to those for routes what they do better.
struct Inquiry<'a> {
    dispatcher: Dispatcher<'a>,
    world: &'a World,
    query: &'a Query,
}

impl Inquiry<'_> {
    fn decide(&mut self, task: &Task) -> Result<Result<Verdict, Stop>, Error> {
        let quick = self.ask_engines(task, |engine| !is_last_resort(engine));
        if !matches!(quick, Ok(Verdict::Unknown)) {
            return Ok(quick);
        }
        // To try every state is the slowest way to learn that no plan finishes.
        let is_solvable = self.can_finish(self.query)?;
        if is_solvable == Ok(false) {
            return Ok(Ok(Verdict::Unreachable));
        }
        #[cfg(feature = "softlocks")]
        if is_solvable.is_ok()
            && self.dispatcher.relaxes()
            && let Ok(Some(plan)) = self.squander(task)
            && self.can_finish(&self.query.continued(&plan))? == Ok(false)
            && let found @ Ok(_) = self.find_mistake(&plan)?
        {
            return Ok(found);
        }
        match self.ask_engines(task, is_last_resort) {
            Ok(Verdict::Doomed(plan)) => match is_solvable {
                Ok(_) => self.find_mistake(&plan),
                Err(stop) => Ok(Err(stop)),
            },
            Ok(Verdict::Unknown) => Ok(Err(self.dispatcher.give_up(task))),
            other => Ok(other),
        }
    }

    #[cfg(feature = "softlocks")]
    fn squander(&mut self, task: &Task) -> Result<Option<Plan>, Stop> {
        self.dispatcher.context.meter.scoped(|meter| {
            let task = task.clone().within_reach(meter)?;
            crate::engine::softlock::squander(meter, &task)
        })
    }

    fn ask_engines(&mut self, task: &Task, is_asked: fn(Engine) -> bool) -> Result<Verdict, Stop> {
        let task = task.clone().within_reach(&mut self.dispatcher.context.meter)?;
        let mut verdict = Verdict::Unknown;
        self.dispatcher.try_each(&task, |strategy, context| {
            if is_asked(strategy.profile().engine) {
                strategy.softlock(context, &task, &mut verdict)
            } else {
                Ok(Outcome::Declined)
            }
        })?;
        Ok(verdict)
    }

    /// Finds the mistake in a plan that is stuck on a level that can be finished, by asking for routes
    /// from moments of it. Whoever is stuck stays so, which is why halving finds the first such moment.
    fn find_mistake(&mut self, doomed: &Plan) -> Result<Result<Verdict, Stop>, Error> {
        let first = |count| Plan::new(doomed.start(), doomed.actions().take(count), 0, 0.into());
        let is_use = |(_, action): &(usize, Action)| matches!(action, Action::Use(_));
        let uses: Vec<_> = doomed.actions().enumerate().filter(is_use).map(|(at, _)| at).collect();
        let (mut least, mut most) = (0, doomed.actions().count());
        // A search stops at the first dead end that it sees, so the last action is the likeliest.
        if most > 0 && uses.last() != Some(&(most - 1)) {
            match self.can_finish(&self.query.continued(&first(most - 1)))? {
                Ok(true) => least = most,
                Ok(false) => most -= 1,
                Err(stop) => return Ok(Err(stop)),
            }
        }
        while least < most {
            // The mistake is most often a use, so the moments just after and before those go first.
            let between = uses.partition_point(|&at| at + 1 < least)
                ..uses.partition_point(|&at| at + 1 < most);
            let middle = if !between.is_empty() {
                uses[(between.start + between.end - 1) / 2] + 1
            } else if uses.binary_search(&(most - 1)).is_ok() {
                most - 1
            } else {
                least.midpoint(most)
            };
            match self.can_finish(&self.query.continued(&first(middle)))? {
                Ok(true) => least = middle + 1,
                Ok(false) => most = middle,
                Err(stop) => return Ok(Err(stop)),
            }
        }
        let plan = check::measured(self.world, self.query, &first(most));
        Ok(Ok(Verdict::Stuck(plan.expect("a part of a valid plan"), None)))
    }

    fn can_finish(&mut self, query: &Query) -> Result<Result<bool, Stop>, Error> {
        let query = query.clone().minimize(Objective::Effort).cost_only(true);
        let outset = Outset::new(self.world, &query, Question::Route)?;
        let task = outset.task()?;
        let mut incumbent = Incumbent::new(&task);
        let result = (task.within_reach(&mut self.dispatcher.context.meter))
            .and_then(|task| self.dispatcher.route(&task, &mut incumbent));
        Ok(if incumbent.best().is_some() { Ok(true) } else { result.map(|()| false) })
    }
}
