//! A question that is ready to be asked, on any thread.

use std::sync::Arc;

use inroad::interface::{Data, Form, Record, Table};
use inroad::{Cell, Direction, Limits, Planner, Query, Question};
use inroad_io::answer::{Claim, blocked_goal};
use inroad_io::given::{amend, reading_direction};
use inroad_io::items::misspelt_holding;

use crate::{Answer, Budget, Host, Request, Result, World, invalid, range};

/// A question with its world, its query and its limits.
#[derive(Debug)]
pub struct Job {
    /// What is asked.
    pub question: Question,
    /// The world that it was asked of.
    pub world: Arc<World>,
    /// That world's map as it was then.
    pub map: Arc<inroad::World>,
    /// The world's own query, as the call has changed it.
    pub query: Query,
    /// The call's limits, with the host's way to interrupt.
    pub limits: Limits,
}

impl Job {
    /// A question with a request's arguments `world` and `options`.
    pub fn of(question: Question, request: &mut Request) -> Result<Self> {
        let (world, options) = (request.world()?, request.options()?);
        Self::new(question, world, options, request)
    }

    /// Reads the options of a call, each of which the question must read.
    pub fn new(
        question: Question,
        world: Arc<World>,
        options: Table,
        request: &mut Request,
    ) -> Result<Self> {
        if question == Question::Field && world.query == Query::new() {
            let map = world.snapshot();
            if let Some(query) = range::query(&map, &options) {
                let limits = Budget::default().limits(request.host);
                return Ok(Self { question, world, map, query, limits });
            }
        }
        let query = world.query.clone();
        Self::changing(query, question, world, options, request)
    }

    /// The route between two cells, with no other options than a `unit`, a name to `avoid` and
    /// `leave_blocked`. A game asks it too often to read it by the keys' declarations. It is `None`
    /// wherever the call needs more than the planner's own checks.
    pub fn between(
        world: &Arc<World>,
        (start, goal): (Cell, Cell),
        options: &Table,
        host: &dyn Host,
    ) -> Option<Self> {
        let (map, mut query) = (world.snapshot(), Query::new());
        if !map.floors().is_empty() || world.query != query {
            return None;
        }
        for (key, value) in &options.0 {
            match (&**key, value) {
                ("unit", Data::Text(name)) => query.unit = Some(name.clone()),
                ("avoid", Data::Text(name)) if name.starts_with(char::is_alphabetic) => {
                    query.avoid = Some(name.as_str().into())
                }
                ("leave_blocked", &Data::Flag(on)) => query.leave_blocked = on,
                _ => return None,
            }
        }
        (query.start, query.goal) = (start.into(), goal.into());
        let limits = host.watch(Limits::new(), None);
        Some(Self { question: Question::Route, world: world.clone(), map, query, limits })
    }

    /// Like [`new`](Self::new), for options that change another query than the world's own.
    pub(crate) fn changing(
        mut query: Query,
        question: Question,
        world: Arc<World>,
        mut options: Table,
        request: &mut Request,
    ) -> Result<Self> {
        let map = world.snapshot();
        let limits = request.budget(&mut options)?.limits(request.host);
        let given = request.split(&mut options, Query::FORM);
        request.refuse_any(&options, || {
            let is_read = |key: &&str| reading_direction(question, key).is_some();
            Query::KEYS.iter().copied().filter(is_read).chain(Budget::FORM.names()).collect()
        })?;
        let mut given = request.as_in_file(given, Query::FORM, Some(&map))?;
        read_after(&mut given, &map)?;
        if question == Question::Field {
            infer_direction(&mut given);
        }
        amend(&mut query, given, (question, &map), request.dialect())?;
        world.locator(&map).query(&mut query).map_err(|(key, error)| error.about_key(key))?;

        request.warnings.extend(misspelt_holding(map.rules(), &query));
        if question == Question::Field {
            request.warnings.extend(blocked_goal(&map, &query));
        }
        Ok(Self { question, world, map, query, limits })
    }

    /// Lets `search` use a planner under the job's limits.
    pub fn search<T>(
        &self,
        planner: &mut Planner,
        search: impl FnOnce(
            &mut Planner,
            &inroad::World,
            &Query,
        ) -> std::result::Result<T, inroad::Error>,
    ) -> Result<T> {
        let found = search(planner.set_limits(self.limits.clone()), &self.map, &self.query);
        found.map_err(|error| self.world.locate(&self.query, error))
    }

    /// Asks its question.
    pub fn run(self, planner: &mut Planner) -> Result<Answer> {
        let found =
            self.search(planner, |planner, map, query| planner.ask(self.question, map, query))?;
        Ok(self.answered(found))
    }

    /// The answer that holds what was found for it.
    pub fn answered(self, found: inroad::Answer) -> Answer {
        let (world, inputs) = (inroad::World::clone(&self.map), self.world.inputs.clone());
        Answer::of_inputs(world, self.query, found, inputs)
    }
}

/// A job that is read once and run many times. It keeps no snapshot, which would make each edit of
/// the world copy the map.
#[derive(Debug)]
pub struct Prepared {
    question: Question,
    world: Arc<World>,
    query: Query,
    limits: Limits,
}

impl From<Job> for Prepared {
    fn from(Job { question, world, query, limits, .. }: Job) -> Self {
        Self { question, world, query, limits }
    }
}

impl Prepared {
    /// The job again, on its world as that is now.
    #[inline]
    pub fn job(&self, host: &dyn Host) -> Job {
        Job {
            question: self.question,
            world: self.world.clone(),
            map: self.world.snapshot(),
            query: self.query.clone(),
            limits: host.watch(self.limits.clone(), None),
        }
    }
}

/// The plan to carry on `after` comes as the text of its JSON, which names tools and links.
pub(crate) fn read_after(keys: &mut Table, world: &inroad::World) -> Result<()> {
    if let Some((_, after)) = keys.0.iter_mut().find(|(key, _)| key == "after")
        && let Data::Text(json) = after
    {
        let plan = Claim::read_text(json).and_then(|claim| claim.plan(world));
        *after = plan.map_err(|error| invalid(error.to_string()).about_key("after"))?.write();
    }
    Ok(())
}

/// A field runs from the `start` or to the `goal` that is given, unless the call says which way.
fn infer_direction(keys: &mut Table) {
    let ends = [("start", Direction::From), ("goal", Direction::To)];
    let end = ends.into_iter().find(|(key, _)| keys.get(key).is_some());
    if let (None, Some((_, direction))) = (keys.get("direction"), end) {
        keys.push("direction", direction.write());
    }
}
