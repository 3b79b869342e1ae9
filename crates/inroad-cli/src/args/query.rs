//! The keys of a query, as flags.

use std::path::Path;

use clap::{Arg, ArgAction, ArgMatches, Args, Command, FromArgMatches, value_parser};
use inroad::query_keys::{Key, Value, ValueMut};
use inroad::{Direction, Objective, Origin, Place, Query, Question};
use inroad_io::given_place::{floorless_in, needs_floor};
use inroad_io::{Files, Locator, Scenario};

use super::values::{self, one_of};
use crate::exit::Failure;
use crate::input;

/// A flag for each key of [`Query`], under the same name.
#[derive(Debug)]
pub struct QueryArgs(ArgMatches);

impl Args for QueryArgs {
    fn augment_args(command: Command) -> Command {
        let default = Query::new();
        let mut keys: Vec<_> = flag_keys().collect();
        // Places come first in the help.
        keys.sort_by_key(|key| {
            !matches!(
                (key.get)(&default),
                Value::Place(_) | Value::OptionalPlace(_) | Value::Stops(_)
            )
        });
        let flags = keys.into_iter().map(|key| declare(key, (key.get)(&default)));
        command.next_help_heading("Query (each flag replaces the file's key)").args(flags)
    }

    fn augment_args_for_update(command: Command) -> Command {
        Self::augment_args(command)
    }
}

impl FromArgMatches for QueryArgs {
    fn from_arg_matches(matches: &ArgMatches) -> Result<Self, clap::Error> {
        Ok(Self(matches.clone()))
    }

    fn update_from_arg_matches(&mut self, matches: &ArgMatches) -> Result<(), clap::Error> {
        self.0.clone_from(matches);
        Ok(())
    }
}

fn flag_keys() -> impl Iterator<Item = &'static Key> {
    Key::ALL.iter().filter(|key| key.help.is_some())
}

/// The flag of a key that has this type of value.
fn declare(key: &Key, value: Value<'_>) -> Arg {
    let arg = Arg::new(key.name).long(key.name.replace('_', "-")).help(key.help);
    // A value that begins with a hyphen reaches its parser, which knows what to advise.
    let any = |name| arg.clone().value_name(name).allow_hyphen_values(true);
    match value {
        Value::Place(_) | Value::OptionalPlace(_) | Value::Stops(_) => {
            any("PLACE").value_parser(values::place).action(ArgAction::Append)
        }
        Value::Sources(_) => {
            any("PLACE=VALUE").value_parser(values::source).action(ArgAction::Append)
        }
        Value::Distance(_) => any("DISTANCE").value_parser(values::amount),
        Value::Effort(_) => any("EFFORT").value_parser(values::whole),
        Value::Time(_) => any("TIME").value_parser(values::cost),
        Value::Switch(_) => {
            let optional = arg.num_args(0..=1).require_equals(true).default_missing_value("true");
            optional.value_name("BOOL").value_parser(value_parser!(bool)).hide_possible_values(true)
        }
        Value::Objective(_) => {
            arg.value_name("MEASURES").value_parser(one_of(Objective::ALL, Objective::name))
        }
        Value::Items(_) => {
            arg.value_name("ITEM[=COUNT]").value_parser(values::holding).action(ArgAction::Append)
        }
        Value::Plan(_) => unreachable!("a plan is read from a file, by a flag of its own"),
        Value::Tick(_) => {
            arg.value_name("TICK").value_parser(value_parser!(i64)).allow_negative_numbers(true)
        }
        Value::Direction(_) => {
            arg.value_name("DIRECTION").value_parser(one_of(Direction::ALL, Direction::name))
        }
    }
}

impl QueryArgs {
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
        files: &dyn Files,
    ) -> Result<(), Failure> {
        let Scenario { world, query, georeference, .. } = scenario;
        for key in self.given() {
            self.read(key.name, (key.get_mut)(query));
            if let Some(cell) = floorless_in(world, (key.get)(query)) {
                let failure = Failure::new(needs_floor(world, cell)).about(&flag(key.name));
                let example = format!("{},{},{}", cell.x, cell.y, world.floors()[0]);
                return Err(failure.with_hint(format!("add the floor, as in {example}")));
            }
        }
        let unread = self.given().find(|key| !question.reads(key.name, query));
        let Some(key) = unread else {
            let locator = Locator::new(world, georeference.as_ref()).beside(Path::new(""), files);
            return locator
                .query(query)
                .map_err(|(key, error)| Failure::from(error).about(&flag(key)));
        };
        let failure = refusal(question, key.name);
        let is_replaced = question.reads(key.name, &Query::new().direction(query.direction));
        Err(if is_replaced {
            failure.with_hint("`source` takes its place: give one or the other")
        } else {
            failure
        })
    }

    /// Whether the flag of a key was given.
    pub fn has(&self, key: &str) -> bool {
        self.0.contains_id(key)
    }

    /// Leaves out of the help the flags that a corridor does not read.
    pub fn hide_for_corridor(arg: Arg) -> Arg {
        let (key, query) = (arg.get_id().as_str(), Query::new().direction(Direction::Through));
        let is_unread = Query::KEYS.contains(&key) && !Question::Field.reads(key, &query);
        if is_unread || ["direction", "flow"].contains(&key) { arg.hide(true) } else { arg }
    }

    /// Refuses a flag that the question never reads, before any file is read.
    pub fn check(&self, question: Question) -> Result<(), Failure> {
        let unread = self.given().find(|key| !may_read(question, key.name));
        unread.map_or(Ok(()), |key| Err(refusal(question, key.name)))
    }

    /// Points an error at the flag that caused it, or else at its line in the file.
    pub fn blame(&self, scenario: &Scenario, file: &Path, error: inroad::Error) -> Failure {
        let located = Failure::from(scenario.locate(error.clone()));
        let failure = match error.origin() {
            Origin::Query(key)
                if *key == "after" || self.given().any(|given| given.name == *key) =>
            {
                Failure { cause: format!("{}: {}", flag(key), error.message()), ..located }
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

    fn given(&self) -> impl Iterator<Item = &'static Key> {
        flag_keys().filter(|key| self.0.contains_id(key.name))
    }

    /// Replaces a value by that of a flag that was given.
    fn read(&self, key: &str, value: ValueMut<'_>) {
        match value {
            ValueMut::Place(value) => *value = any_of(self.all(key)),
            ValueMut::OptionalPlace(value) => *value = Some(any_of(self.all(key))),
            ValueMut::Stops(value) => *value = self.all(key),
            ValueMut::Sources(value) => *value = self.all::<(Place, f64)>(key).into(),
            ValueMut::Distance(value) => *value = self.all(key)[0],
            ValueMut::Switch(value) => *value = self.all(key)[0],
            ValueMut::Objective(value) => *value = self.all(key).pop(),
            ValueMut::Effort(value) => *value = self.all(key).pop(),
            ValueMut::Time(value) => *value = self.all(key).pop(),
            ValueMut::Tick(value) => *value = self.all(key)[0],
            ValueMut::Direction(value) => *value = self.all(key)[0],
            ValueMut::Plan(_) => unreachable!("no such flag is declared"),
            ValueMut::Items(counts) => {
                counts.clear();
                for (item, count) in self.all::<(String, u32)>(key) {
                    let held = counts.entry(item).or_default();
                    *held = held.saturating_add(count);
                }
            }
        }
    }

    fn all<T: Clone + Send + Sync + 'static>(&self, key: &str) -> Vec<T> {
        self.0.get_many(key).into_iter().flatten().cloned().collect()
    }
}

fn any_of(places: Vec<Place>) -> Place {
    <[Place; 1]>::try_from(places).map_or_else(Place::Any, |[place]| place)
}

/// The direction in which the question reads a key, if it does in any.
fn reading_direction(question: Question, key: &str) -> Option<Direction> {
    let reads = |&direction: &Direction| question.reads(key, &Query::new().direction(direction));
    Direction::ALL.iter().copied().find(reads)
}

fn may_read(question: Question, key: &str) -> bool {
    reading_direction(question, key).is_some()
}

fn refusal(question: Question, key: &str) -> Failure {
    let hint = match reading_direction(question, key) {
        Some(direction) => format!("it does with `--direction {direction}`"),
        None => {
            let readers = Question::ALL.iter().filter(|&&other| may_read(other, key));
            let readers: Vec<_> = readers.map(|other| format!("`{other}`")).collect();
            format!("it is for {}", readers.join(", "))
        }
    };
    Failure::new(format!("`{question}` does not read {}", flag(key))).with_hint(hint)
}

fn flag(key: &str) -> String {
    format!("--{}", key.replace('_', "-"))
}
