//! What makes a query invalid before any search.

use super::{Direction, Error, ErrorKind, Posed, Query, Question, World};

impl Query {
    /// Checks all that needs no place to be looked up.
    pub(crate) fn validate(&self, question: Question, world: &World) -> Result<(), Error> {
        // This looks a key up by its name, so it comes last in each test.
        let reads = |key| question.reads(key, self);
        let invalid = |key, message: String| Err(Error::query(ErrorKind::Invalid, key, message));
        if !(0.0..).contains(&self.within) && reads("within") {
            return invalid(
                "within",
                format!("{} is no distance: it must be 0 or more", self.within),
            );
        }
        if let Some(time) = self.max_time.filter(|_| reads("max_time"))
            && !(0.0..).contains(&time.as_f64())
        {
            return invalid("max_time", format!("{time} is no time: it must be 0 or more"));
        }
        if let Some(facing) = self.facing.filter(|_| reads("facing")) {
            facing.validate(world)?;
        }
        if self.flow && self.direction != Direction::To && reads("flow") {
            return invalid(
                "flow",
                "next steps lead to the goal: set `direction` to \"to\"".into(),
            );
        }
        if !self.source.is_empty() && reads("source") {
            self.source.validate()?;
        }
        let objective = self.objective(question, world);
        if matches!(
            question,
            Question::Field | Question::Matrix | Question::Connect | Question::Seal
        ) && objective.second().is_some()
        {
            return invalid(
                "minimize",
                format!("`{question}` has one measure: \"effort\" or \"time\""),
            );
        }
        world.link_table()?;
        world.check_blocks()?;
        world.check_elevation()?;
        Posed { world, query: self, question, remainder: None }.check_pairs()?;
        world.check_clock()
    }
}
