//! The keys of a query, as flags.

use std::path::Path;

use clap::{Arg, ArgMatches, Args, Command, FromArgMatches};
use inroad::interface::{Record, Table};
use inroad::{Direction, Limits, Origin, Query, Question};
use inroad_io::given::{amend, reading_direction, refusal};
use inroad_io::{Dialect, Locator, Scenario};

use super::flags;
use crate::exit::Failure;
use crate::input;
use crate::reading::Reading;

/// A flag for each key of [`Query`], under the same name.
#[derive(Debug)]
pub struct QueryArgs(Table);

impl Args for QueryArgs {
    fn augment_args(command: Command) -> Command {
        let is_place = |flag: &Arg| flag.get_value_names().is_some_and(|names| names == ["PLACE"]);
        let (places, rest): (Vec<_>, Vec<_>) = flags::declare_all(Query::FORM).partition(is_place);
        command.next_help_heading(Self::HEADING).args(places).args(rest)
    }

    fn augment_args_for_update(command: Command) -> Command {
        Self::augment_args(command)
    }
}

impl FromArgMatches for QueryArgs {
    fn from_arg_matches(matches: &ArgMatches) -> Result<Self, clap::Error> {
        Ok(Self(flags::given(Query::FORM, matches)))
    }

    fn update_from_arg_matches(&mut self, matches: &ArgMatches) -> Result<(), clap::Error> {
        Self::from_arg_matches(matches).map(|read| *self = read)
    }
}

impl QueryArgs {
    pub const HEADING: &str =
        "Query (each flag replaces the file's key; a PLACE is X,Y, a symbol, a name or `outside`)";

    /// Replaces the keys of the scenario's query that were given.
    ///
    /// # Errors
    ///
    /// If the question would not read one of them, a cell lacks its floor, or a point in map
    /// coordinates is at fault.
    pub fn apply(
        &self,
        question: Question,
        scenario: &mut Scenario,
        reading: &Reading,
    ) -> Result<(), Failure> {
        let Scenario { world, query, georeference, ids, .. } = scenario;
        amend(query, self.0.clone(), (question, world), Dialect::Command)?;
        let limits = reading.budget.limit(Limits::new());
        let locator = Locator::new(world, georeference.as_ref()).beside(Path::new(""), reading);
        let located = (locator.within(&limits).query(query))
            .map_err(|(key, error)| Failure::from(error).about(&Dialect::Command.name(key)))?;
        ids.update(located, |key| self.has(key));
        Ok(())
    }

    /// Whether the flag of a key was given.
    pub fn has(&self, key: &str) -> bool {
        self.0.get(key).is_some()
    }

    /// Leaves out of the help the flags that a corridor does not read.
    pub fn hide_for_corridor(arg: Arg) -> Arg {
        let (key, query) = (arg.get_id().as_str(), Query::new().direction(Direction::Through));
        let is_unread = Query::KEYS.contains(&key) && !Question::Field.reads(key, &query);
        if is_unread || ["direction", "flow"].contains(&key) { arg.hide(true) } else { arg }
    }

    /// Refuses a flag that the question never reads, before any file is read.
    pub fn check(&self, question: Question) -> Result<(), Failure> {
        let unread = Query::KEYS.iter().find(|key| self.has(key) && !may_read(question, key));
        unread.map_or(Ok(()), |key| Err(refusal(question, key).into()))
    }

    /// Points an error at the flag that caused it, or else at its line in the file.
    pub fn blame(&self, scenario: &Scenario, file: &Path, error: inroad::Error) -> Failure {
        let located = Failure::from(scenario.locate(error.clone()));
        let failure = match error.origin() {
            Origin::Query(key) if *key == "after" || self.has(key) => {
                let cause = format!("{}: {}", Dialect::Command.name(key), error.message());
                Failure { cause, ..located }
            }
            _ => located,
        };
        failure.about(&input::name(file))
    }

    /// Leaves out of the help a flag that the question never reads.
    pub fn hide_unread(question: Question) -> impl Fn(Arg) -> Arg {
        move |arg| {
            let key = arg.get_id().as_str();
            if Query::KEYS.contains(&key) && !may_read(question, key) {
                arg.hide(true)
            } else {
                arg
            }
        }
    }
}

fn may_read(question: Question, key: &str) -> bool {
    reading_direction(question, key).is_some()
}
