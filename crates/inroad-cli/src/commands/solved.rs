//! What a question gave for one file.

use inroad::{Answer, WhyNot};
use inroad_io::Scenario;
use inroad_io::answer::Report;

/// A file with its answer.
pub struct Solved {
    pub scenario: Scenario,
    pub answer: Answer,
    pub why_not: Option<WhyNot>,
    /// Lines for standard error.
    pub notes: Vec<String>,
}

impl Solved {
    pub fn report(&self) -> Report<'_> {
        let Scenario { world, query, .. } = &self.scenario;
        Report::new(world, query, &self.answer).why_not(self.why_not.as_ref())
    }
}
