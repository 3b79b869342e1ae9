//! What a question gave for one file.

use inroad::{Answer, Query, Status, WhyNot};
use inroad_io::Scenario;
use inroad_io::answer::Report;

use crate::exit::Exit;

/// A file with its answer, or with one for each of several ends.
pub struct Solved {
    pub scenario: Scenario,
    /// There is at least one.
    pub replies: Vec<Reply>,
    /// Lines for standard error.
    pub notes: Vec<String>,
}

pub struct Reply {
    /// The name and the query of the end that it is for.
    pub end: Option<(String, Query)>,
    pub answer: Answer,
    pub why_not: Option<WhyNot>,
}

impl Solved {
    pub fn reports(&self) -> impl Iterator<Item = Report<'_>> {
        self.replies.iter().map(|reply| self.report(reply))
    }

    pub fn report<'a>(&'a self, reply: &'a Reply) -> Report<'a> {
        let Scenario { world, query, ids, georeference, .. } = &self.scenario;
        let report = match &reply.end {
            Some((name, query)) => Report::new(world, query, &reply.answer).end(name).brief(true),
            None => Report::new(world, query, &reply.answer),
        };
        report.why_not(reply.why_not.as_ref()).ids(ids).georeference(georeference.as_ref())
    }

    /// The worst of its answers' statuses.
    pub fn status(&self) -> Status {
        let statuses = self.replies.iter().map(|reply| reply.answer.status());
        let worst = statuses.max_by_key(|&status| (Exit::from(status), status == Status::Feasible));
        worst.unwrap_or(Status::Unknown)
    }
}
