//! A question, put to one file at a time.

use std::path::{Path, PathBuf};
use std::time::Instant;

use inroad::{Direction, Limits, Planner, Question};
use inroad_io::{Reader, Scenario};

use super::after::After;
use super::outputs::{Output, Outputs};
use super::solved::Solved;
use crate::args::{AfterArgs, AskArgs};
use crate::exit::Failure;
use crate::input;

/// A question with all its flags, ready for any file.
pub struct Job {
    pub question: Question,
    pub reader: Reader,
    explains: bool,
    is_corridor: bool,
    after: After,
    pub args: AskArgs,
    pub outputs: Outputs,
}

impl Job {
    pub fn new(question: Question, mut args: AskArgs) -> Result<Self, Failure> {
        args.query.check(question)?;
        let (reader, draw) = (args.reading.reader()?, args.draw.take());
        let job = Self {
            question,
            reader,
            explains: false,
            is_corridor: false,
            after: After::NONE,
            args,
            outputs: Outputs::default(),
        };
        Ok(job.writing(Output::Picture, draw))
    }

    /// A field that runs through each cell, whatever the file says.
    pub fn corridor(args: AskArgs) -> Result<Self, Failure> {
        if args.query.has("direction") {
            return Err(
                Failure::new("`corridor` does not read --direction").with_hint("it is for `field`")
            );
        }
        Ok(Self { is_corridor: true, ..Self::new(Question::Field, args)? })
    }

    pub fn after(self, args: &AfterArgs) -> Result<Self, Failure> {
        Ok(Self { after: After::read(args, &self.args.files)?, ..self })
    }

    pub fn explaining(self, explains: bool) -> Self {
        Self { explains, ..self }
    }

    pub fn writing(mut self, output: Output, pattern: Option<PathBuf>) -> Self {
        self.outputs.add(output, pattern);
        self
    }

    pub fn read(&self, file: &Path) -> Result<Scenario, Failure> {
        let mut scenario = input::scenario(&self.reader, file)?;
        if self.is_corridor {
            (scenario.query.direction, scenario.query.flow) = (Direction::Through, false);
        }
        self.args.query.apply(self.question, &mut scenario)?;
        self.after.apply(&mut scenario)?;
        self.outputs.check_scenario(&scenario, file)?;
        Ok(scenario)
    }

    pub fn solve(
        &self,
        planner: &mut Planner,
        scenario: Scenario,
        file: &Path,
        began: Instant,
    ) -> Result<Solved, Failure> {
        let (search, Scenario { world, query, .. }) = (&self.args.search, &scenario);
        planner.set_limits(search.limits(Limits::new(), began));
        let answer = planner
            .ask(self.question, world, query)
            .map_err(|error| self.args.query.blame(&scenario, file, error))?;
        let mut notes = search.stages(planner);
        if self.question.reads("holding", query) {
            notes.extend(inroad_io::items::misspelt(world.rules()));
            notes.extend(idle_items(&scenario));
        }
        if self.question == Question::Field {
            notes.extend(inroad_io::answer::blocked_goal(world, query));
        }
        let why_not = self.explains.then(|| {
            planner.set_limits(search.limits(Limits::new(), began));
            // The verdict stands even if its reasons cannot be found.
            planner.explain(world, query, &answer).ok().flatten()
        });
        Ok(Solved { answer, why_not: why_not.flatten(), notes, scenario })
    }
}

/// An item that changes nothing is allowed, but is more often a slip.
fn idle_items(Scenario { world, query, .. }: &Scenario) -> impl Iterator<Item = String> {
    let idle = query.holding.keys().filter(|item| !world.rules().items().contains(item));
    idle.map(|item| format!("holding {item:?} has no effect: no terrain or tool names that item"))
}
