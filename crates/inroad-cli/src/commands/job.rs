//! A question, put to one file at a time.

use std::path::{Path, PathBuf};

use inroad::{Answer, Direction, Limits, Planner, Query, Question};
use inroad_io::{Reader, Scenario};

use super::after::After;
use super::outputs::{Output, Outputs};
use super::solved::{Reply, Solved};
use super::targets::Targets;
use super::{each, slack};
use crate::args::{AfterArgs, AskArgs, End};
use crate::budget::Budget;
use crate::exit::Failure;
use crate::input::Input;
use crate::reading::{Reading, tell_notes};

/// A question with all its flags, ready for any file.
pub struct Job {
    pub question: Question,
    pub reader: Reader,
    explains: bool,
    is_corridor: bool,
    /// How much more than the best route a corridor may take, as a share of it.
    slack: Option<f64>,
    each: Option<End>,
    after: After,
    pub args: AskArgs,
    pub outputs: Outputs,
}

impl Job {
    pub fn new(question: Question, mut args: AskArgs) -> Result<Self, Failure> {
        args.query.check(question)?;
        let (reader, draw) = (args.reading.reader(), args.draw.take());
        let job = Self {
            question,
            reader,
            explains: false,
            is_corridor: false,
            slack: None,
            each: None,
            after: After::NONE,
            args,
            outputs: Outputs::default(),
        };
        Ok(job.writing(Output::Picture, draw))
    }

    /// A field that runs through each cell, whatever the file says.
    pub fn corridor(args: AskArgs, slack: Option<f64>) -> Result<Self, Failure> {
        if args.query.has("direction") {
            return Err(
                Failure::new("`corridor` does not read --direction").with_hint("it is for `field`")
            );
        }
        Ok(Self { is_corridor: true, slack, ..Self::new(Question::Field, args)? })
    }

    pub fn after(self, args: &AfterArgs) -> Result<Self, Failure> {
        Ok(Self { after: After::new(args, &self.args.files)?, ..self })
    }

    pub fn for_each(self, each: Option<End>) -> Self {
        Self { each, ..self }
    }

    pub fn explaining(self, explains: bool) -> Self {
        Self { explains, ..self }
    }

    pub fn writing(mut self, output: Output, pattern: Option<PathBuf>) -> Self {
        self.outputs.add(output, pattern);
        self
    }

    /// Reads the files that all inputs share, to find their faults.
    pub fn read_common(&self, reading: &Reading) -> Result<(), Failure> {
        self.reader.read_rules_linked(reading)?;
        self.after.read(reading).map(drop)
    }

    /// Reads an input, and makes sure that the outputs suit it and replace none of its files.
    pub fn read(
        &self,
        reading: &Reading,
        input: &Input,
        targets: &Targets,
    ) -> Result<Scenario, Failure> {
        let mut scenario = self.open(reading, input)?;
        tell_notes(&scenario);
        self.complete(reading, &mut scenario)?;
        targets.spare(input, &reading.paths(), &maps_of(input, Some(&scenario)))?;
        self.outputs.check_scenario(&scenario, input)?;
        Ok(scenario)
    }

    /// Reads an input only to make sure that no output replaces one of its files. Its own faults
    /// are left for its turn.
    pub fn survey(
        &self,
        reading: &Reading,
        input: &Input,
        targets: &Targets,
    ) -> Result<(), Failure> {
        let mut scenario = self.open(reading, input).ok();
        if let Some(scenario) = &mut scenario {
            let _ = self.complete(reading, scenario);
        }
        targets.spare(input, &reading.paths(), &maps_of(input, scenario.as_ref()))
    }

    fn open(&self, reading: &Reading, input: &Input) -> Result<Scenario, Failure> {
        let reader = input.level.iter().fold(self.reader.clone(), Reader::level);
        reading.scenario(&reader, &input.path)
    }

    /// Adds the flags to the query.
    fn complete(&self, reading: &Reading, scenario: &mut Scenario) -> Result<(), Failure> {
        if self.is_corridor {
            (scenario.query.direction, scenario.query.flow) = (Direction::Through, false);
        }
        self.args.query.apply(self.question, scenario, reading)?;
        self.after.apply(reading, scenario)
    }

    pub fn solve(
        &self,
        planner: &mut Planner,
        scenario: Scenario,
        input: &Input,
        budget: Budget,
    ) -> Result<Solved, Failure> {
        let Scenario { world, query, .. } = &scenario;
        let blame = |error| self.args.query.blame(&scenario, &input.path, error);
        let ends = match self.each.and_then(|end| each::queries(&scenario, end)) {
            Some(ends) => ends.into_iter().map(Some).collect(),
            None => vec![None],
        };
        let (mut replies, mut notes) = (Vec::new(), Vec::new());
        for end in ends {
            replies.push(self.reply(planner, &scenario, end, budget, &mut notes).map_err(blame)?);
        }
        if self.question.reads("holding", query) {
            notes.extend(inroad_io::items::misspelt(world.rules()));
            notes.extend(idle_items(&scenario));
        }
        if self.question == Question::Field {
            notes.extend(inroad_io::answer::blocked_goal(world, query));
        }
        Ok(Solved { scenario, replies, notes })
    }

    /// Answers the query of an end, or else that of the scenario.
    fn reply(
        &self,
        planner: &mut Planner,
        scenario: &Scenario,
        end: Option<(String, Query)>,
        budget: Budget,
        notes: &mut Vec<String>,
    ) -> Result<Reply, inroad::Error> {
        let (search, world) = (&self.args.search, &scenario.world);
        let query = end.as_ref().map_or(&scenario.query, |(_, query)| query);
        planner.set_limits(search.limits(Limits::new(), budget));
        let answer = match (planner.ask(self.question, world, query)?, self.slack) {
            (Answer::Field(corridor), Some(share)) => {
                Answer::Field(slack::narrow(corridor, share)?)
            }
            (answer, _) => answer,
        };
        notes.extend(search.stages(planner));
        let why_not = self.explains.then(|| {
            planner.set_limits(search.limits(Limits::new(), budget));
            // The verdict stands even if its reasons cannot be found.
            planner.explain(world, query, &answer).ok().flatten()
        });
        Ok(Reply { end, answer, why_not: why_not.flatten() })
    }
}

/// The files that `--apply` may rewrite: the input, and the map that it names.
fn maps_of<'a>(input: &'a Input, scenario: Option<&'a Scenario>) -> Vec<&'a Path> {
    [input.file()].into_iter().chain(scenario.and_then(Scenario::map_file)).collect()
}

/// An item that changes nothing is allowed, but is more often a slip.
fn idle_items(Scenario { world, query, .. }: &Scenario) -> impl Iterator<Item = String> {
    let idle = query.holding.keys().filter(|item| !world.rules().items().contains(item));
    idle.map(|item| format!("holding {item:?} has no effect: no terrain or tool names that item"))
}
