//! Options that are read once, for many typed calls.

use inroad::Question;
use inroad::interface::Table;
use inroad_binding::{Job, Prepared, invalid};

use crate::boundary::{Freed, New, exports};
use crate::declaration::handle;
use crate::failure::Result;
use crate::json;
use crate::messages::with_request;
use crate::planner::{Caller, UNWATCHED};
use crate::world::World;

handle! {
    /// The options of a route or of a field in one world, which follow that world's edits.
    pub struct Query {
        question: Question,
        prepared: Prepared,
    }
}

impl Query {
    fn new(question: Question, world: &World, options: Option<&str>) -> Result<Self> {
        let options = json::options(options, "options")?;
        with_request(&UNWATCHED, Table::default(), Vec::new(), |request| {
            let mut job = Job::new(question, world.shared.clone(), options, request)?;
            // A summary is read from the plan.
            job.query.cost_only = false;
            Ok(Self { question, prepared: job.into() })
        })
    }

    /// Its job, for a function that asks this question.
    #[inline]
    pub(crate) fn job(&self, question: Question, caller: &Caller) -> Result<Job> {
        if self.question != question {
            let message = format!("it was made for a {}, not a {question}", self.question);
            return Err(invalid(message).about_key("query").into());
        }
        Ok(self.prepared.job(caller))
    }
}

exports!(
    /// Reads the options of routes. `options` is null, or a JSON object with the keys of a
    /// scenario's query, such as `{"unit": "rider", "avoid": "monsters"}`. It may also have the limits
    /// `timeout` in seconds, `work` in steps and `memory` in bytes.
    fn inroad_route_query(world: &World, options: Option<&str>, query: New<Query>) -> Result {
        Query::new(Question::Route, world, options).map(|made| query.set(made))
    }

    /// The same for ranges and fields, such as `{"direction": "to", "flow": true}`.
    fn inroad_field_query(world: &World, options: Option<&str>, query: New<Query>) -> Result {
        Query::new(Question::Field, world, options).map(|made| query.set(made))
    }

    /// Frees a query. Its searches stay usable.
    fn inroad_query_free(query: Freed<Query>) {
        drop(query);
    }
);
